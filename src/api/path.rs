//! Field paths that cost nothing until they are printed.

use std::fmt;

/// `spec.containers[0].name`, as a list linked through the stack.
#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    Root,
    Field(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
    Key(&'a Path<'a>, &'a str),
}

impl Path<'_> {
    /// Only the field names, which is how Go's decoder names a place.
    pub fn field_names(&self) -> Vec<&str> {
        match self {
            Path::Root => Vec::new(),
            Path::Field(parent, name) => [parent.field_names(), vec![name]].concat(),
            Path::Index(parent, _) | Path::Key(parent, _) => parent.field_names(),
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Path::Root => Ok(()),
            Path::Field(Path::Root, name) => out.write_str(name),
            Path::Field(parent, name) => write!(out, "{parent}.{name}"),
            Path::Index(parent, index) => write!(out, "{parent}[{index}]"),
            Path::Key(parent, key) => write!(out, "{parent}[{key}]"),
        }
    }
}
