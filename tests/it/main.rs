//! The integration tests, as one binary.

mod commands;
mod grade_command;
mod run_command;
mod sandbox;
mod snapshots;
