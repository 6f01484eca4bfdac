//! The integration tests, as one binary.

mod autoscalers;
mod beliefs;
mod claims;
mod commands;
mod common;
mod course;
mod daemon_sets;
mod disruption;
mod explain;
mod exploration;
mod grade_command;
mod handout;
mod invariants;
mod jobs;
mod lms;
mod marks;
mod pages;
mod play;
mod parameters;
mod printing;
#[path = "../../examples/random/generator/mod.rs"]
mod random_scenario;
mod recordings;
mod rollout_path;
mod run_command;
mod sandbox;
mod scale;
mod scheduling;
mod services;
mod snapshots;
mod sources;
mod stateful_sets;
mod variants;
mod verify;
mod watch;
