//! A scenario test-runner and grader for Kubernetes controllers.
//!
//! Modules are listed in dependency order: each imports only from those above it.

pub mod value;

// Go's text forms
mod go;

// Reading
pub mod lang;
pub mod limits;
pub mod source;
pub mod yaml;

// Kubernetes' types
pub mod api;

// The cluster
pub mod cluster;
pub mod controllers;

// Commands
pub mod kubectl;

// Scenarios
pub mod scenario;
pub mod schema;

// Outcomes
pub mod explore;
pub mod outcome;

// Results
pub mod recording;
pub mod snapshot;

pub mod grade;
pub mod lms;

pub mod report;

pub mod explain;
pub mod handout;
pub mod play;

pub mod check;

// A real cluster
pub mod live;

// The command line
pub mod cli;
