//! A kubectl command line, its effect on a cluster, and what it prints.

mod command;
mod context;
mod failure;
mod field_selector;
mod files;
mod from_files;
pub mod line;
mod manifests;
mod read;
mod resolve;
mod server;
#[cfg(test)]
mod tests;
mod verbs;

pub use command::Command;
pub use files::{Files, NoFiles};

/// Why a command line makes its scenario invalid. What the real kubectl refuses is not of this
/// kind: it is a rejected [`Reply`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub cause: String,
    pub fix: Option<String>,
}

impl Invalid {
    fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Invalid { cause: cause.into(), fix: Some(fix.into()) }
    }
}

/// What a command printed, and whether it exited with a failure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reply {
    pub rejected: bool,
    /// Standard output.
    pub output: String,
    /// Standard error.
    pub message: String,
}
