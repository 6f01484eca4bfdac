//! A scenario test-runner and grader for Kubernetes controllers.
//!
//! [`run`] checks scenario files as `kubedrill run` does, [`run_text`] checks one that is given as
//! text, and [`grade()`] marks answer files as `kubedrill grade` does. A Rust test can then read
//! each [`Verdict`] and [`Outcome`], as `examples/in_a_test.rs` does.
//!
//! The API is the items on this page. The modules are public only for the project's own tests,
//! examples and benchmark: they are no API, and any release may change them.

// Modules are listed in dependency order: each imports only from those above it.

#[doc(hidden)]
pub mod value;

// Go's text forms
mod go;

// Reading
#[doc(hidden)]
pub mod lang;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod yaml;

// Kubernetes' types
#[doc(hidden)]
pub mod api;

// The cluster
#[doc(hidden)]
pub mod cluster;
#[doc(hidden)]
pub mod controllers;

// Commands
#[doc(hidden)]
pub mod kubectl;

// Scenarios
#[doc(hidden)]
pub mod scenario;
#[doc(hidden)]
pub mod schema;

// Outcomes
#[doc(hidden)]
pub mod outcome;

#[doc(hidden)]
pub mod explore;

// Results
#[doc(hidden)]
pub mod recording;
#[doc(hidden)]
pub mod snapshot;

#[doc(hidden)]
pub mod grade;
#[doc(hidden)]
pub mod lms;

#[doc(hidden)]
pub mod report;

#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod handout;
#[doc(hidden)]
pub mod play;

#[doc(hidden)]
pub mod check;

// A real cluster
#[doc(hidden)]
pub mod live;

// The command line
#[doc(hidden)]
pub mod cli;

#[doc(inline)]
pub use cli::grade::library::{Grade, Grades, QuestionGrade, grade};
#[doc(inline)]
pub use cli::library::rows::{Outcome, PathRow, PodRow, ServiceRow, WorkloadRow};
#[doc(inline)]
pub use cli::library::{Error, StepOutcomes, Verdict, run, run_text};
#[doc(inline)]
pub use report::Status;
