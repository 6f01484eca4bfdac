//! How a command fails, and what kubectl prints about it.

use std::fmt;

use itertools::Itertools;

use super::read::PrintError;
use crate::api::{self, Reason, Refusal};
use crate::cluster::Halt;

/// Why a command stopped. It displays as Go's `err.Error()`.
#[derive(Debug)]
pub enum Failure {
    /// kubectl's own complaint.
    Client(String),
    Server(Refusal),
    /// Two or more, from a verb that goes on after an error.
    Several(Vec<Failure>),
    /// No outcome at all: the scenario is invalid.
    Halt(Halt),
}

/// Returns kubectl's own complaint, formatted.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::kubectl::failure::Failure::Client(format!($($message)*)))
    };
}
pub(super) use refuse;

impl Failure {
    /// For the API server's work where kubectl does it by itself.
    pub fn of_client(error: api::Error) -> Failure {
        match error {
            api::Error::Refused(refusal) => Failure::Client(refusal.message),
            unmodelled => unmodelled.into(),
        }
    }

    /// The real kubectl would do `what`, which kubedrill cannot.
    pub fn unmodelled(what: impl Into<String>) -> Failure {
        Failure::Halt(Halt::Unmodelled(what.into()))
    }

    /// The scenario cannot be answered as written, or not within the limits.
    pub fn invalid(cause: String, fix: &str) -> Failure {
        Failure::Halt(Halt::Invalid { cause, fix: fix.into() })
    }

    /// Success if there are no failures. A halt outweighs the others.
    pub fn all(mut failures: Vec<Failure>) -> Result<(), Failure> {
        match failures.iter().position(|failure| matches!(failure, Failure::Halt(_))) {
            Some(at) => Err(failures.swap_remove(at)),
            None if failures.len() > 1 => Err(Failure::Several(failures)),
            None => failures.pop().map_or(Ok(()), Err),
        }
    }

    pub fn reason(&self) -> Option<Reason> {
        if let Failure::Server(refusal) = self { Some(refusal.reason) } else { None }
    }

    /// Rewrites the text, after which it no longer counts as the server's answer.
    pub fn wrap(self, text: impl FnOnce(&Failure) -> String) -> Failure {
        if matches!(self, Failure::Halt(_)) { self } else { Failure::Client(text(&self)) }
    }

    /// Says what was being done to which file, if there is one. Mirrors `AddSourceToErr`.
    pub fn when(self, doing: impl fmt::Display, file: Option<&str>) -> Failure {
        let Some(file) = file else { return self };
        let message = format!("error when {doing} {file:?}: {self}");
        match self {
            Failure::Server(refusal) => Failure::Server(Refusal { message, ..refusal }),
            other => other.wrap(|_| message),
        }
    }

    /// What goes to standard error. Mirrors `checkErr`.
    pub fn into_message(self) -> Result<String, Halt> {
        let mut message = match self {
            Failure::Halt(halt) => return Err(halt),
            Failure::Server(refusal) if refusal.reason == Reason::Invalid => invalid(&refusal),
            Failure::Client(text) if !text.starts_with("error: ") => format!("error: {text}"),
            Failure::Several(failures) => failures.iter().map(|one| one.line() + "\n").collect(),
            other => other.line(),
        };
        if !message.ends_with('\n') {
            message.push('\n');
        }
        Ok(message)
    }

    /// Mirrors `messageForError`.
    fn line(&self) -> String {
        match self.reason() {
            None => self.to_string(),
            Some(Reason::Unknown) => format!("Error from server: {self}"),
            Some(reason) => format!("Error from server ({reason}): {self}"),
        }
    }

    fn leaves(&self) -> Vec<String> {
        match self {
            Failure::Several(failures) => failures.iter().flat_map(Failure::leaves).collect(),
            one => vec![one.to_string()],
        }
    }
}

fn invalid(refusal: &Refusal) -> String {
    let Some(details) = &refusal.invalid else {
        // The details that the server sends with a bad patch are not touched by `when`.
        let message = &refusal.message;
        let cause =
            message.rsplit_once("\": error when patching ").map_or(&**message, |(_, rest)| {
                rest.split_once("\": ").map_or(rest, |(_, cause)| cause)
            });
        return format!("The request is invalid: {cause}");
    };
    let heading = format!("The {} {:?} is invalid: ", details.kind.name(), details.name);
    match details.causes.iter().unique().collect_vec().as_slice() {
        [cause] => format!("{heading}{cause}"),
        causes => format!("{heading}\n* {}", causes.iter().join("\n* ")),
    }
}

/// Messages as Go's `Aggregate` shows them: one bare, several in brackets.
pub fn aggregate(messages: &[String]) -> String {
    let list = messages.iter().unique().join(", ");
    if messages.iter().all_equal() { list } else { format!("[{list}]") }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Client(text) => out.write_str(text),
            Failure::Server(refusal) => refusal.fmt(out),
            Failure::Several(_) => out.write_str(&aggregate(&self.leaves())),
            Failure::Halt(halt) => write!(out, "{halt:?}"),
        }
    }
}

impl From<String> for Failure {
    fn from(text: String) -> Self {
        Failure::Client(text)
    }
}

impl From<&str> for Failure {
    fn from(text: &str) -> Self {
        Failure::Client(text.into())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Failure::Server(refusal)
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Failure::Halt(halt)
    }
}

impl From<api::Error> for Failure {
    fn from(error: api::Error) -> Self {
        match error {
            api::Error::Refused(refusal) => Failure::Server(refusal),
            api::Error::Unmodelled(what) => Failure::unmodelled(what),
        }
    }
}

impl From<PrintError> for Failure {
    fn from(error: PrintError) -> Self {
        match error {
            PrintError::Refused(text) => Failure::Client(text),
            PrintError::Unmodelled(what) => Failure::unmodelled(what),
        }
    }
}
