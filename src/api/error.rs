//! The API server's refusals, as values.

use std::fmt;

use itertools::Itertools;

use super::Kind;
use crate::value::Str;

/// Why a write did not happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Real Kubernetes refuses it too: an outcome.
    Refused(Refusal),
    /// Real Kubernetes would act on something that kubedrill does not model, named here.
    Unmodelled(String),
}

/// The `reason` of a `Status`; it displays as kubectl prints it in parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    NotFound,
    AlreadyExists,
    Forbidden,
    Conflict,
    BadRequest,
    Invalid,
    MethodNotAllowed,
    /// The server gave no reason, and kubectl prints none.
    Unknown,
}

/// A `Status` that reports failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub reason: Reason,
    pub message: String,
    pub invalid: Option<Box<Invalid>>,
}

/// The details of a refusal for invalid fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub kind: Kind,
    pub name: Str,
    pub causes: Vec<FieldError>,
}

/// One wrong field; it displays as `spec.replicas: Invalid value: -1: must be …`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FieldError {
    pub field: String,
    pub message: String,
}

impl Refusal {
    /// A refusal with no details.
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        Refusal { reason, message: message.into(), invalid: None }
    }

    /// No object has that name.
    pub fn not_found(kind: Kind, name: &str) -> Self {
        Self::new(Reason::NotFound, format!("{} {name:?} not found", kind.resource()))
    }

    /// The name is taken.
    pub fn already_exists(kind: Kind, name: &str) -> Self {
        Self::new(Reason::AlreadyExists, format!("{} {name:?} already exists", kind.resource()))
    }

    /// Admission says no.
    pub fn forbidden(kind: Kind, name: &str, why: impl fmt::Display) -> Self {
        let message = match name {
            "" => format!("{} is forbidden: {why}", kind.resource()),
            _ => format!("{} {name:?} is forbidden: {why}", kind.resource()),
        };
        Self::new(Reason::Forbidden, message)
    }

    /// A precondition does not hold.
    pub fn conflict(kind: Kind, name: &str, why: impl fmt::Display) -> Self {
        let resource = kind.resource();
        let message = format!("Operation cannot be fulfilled on {resource} {name:?}: {why}");
        Self::new(Reason::Conflict, message)
    }

    /// The request cannot be read.
    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(Reason::BadRequest, message)
    }

    /// Validation failed.
    pub fn invalid(kind: Kind, name: &str, causes: Vec<FieldError>) -> Self {
        let list = causes.iter().unique().join(", ");
        let list = if causes.iter().all_equal() { list } else { format!("[{list}]") };
        Refusal {
            reason: Reason::Invalid,
            message: format!("{} {name:?} is invalid: {list}", kind.group_kind()),
            invalid: Some(Box::new(Invalid { kind, name: name.into(), causes })),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Error::Refused(refusal)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Refused(refusal) => refusal.fmt(out),
            Error::Unmodelled(what) => write!(out, "kubedrill does not model {what}"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Reason::Unknown { Ok(()) } else { fmt::Debug::fmt(self, out) }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.field, self.message)
    }
}
