//! A cursor over an object that records field errors in upstream's words (`field.Error`).

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::{Deref, RangeInclusive};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::api::names::Format;
use crate::api::path::Path;
use crate::api::{FieldError, quantity};
use crate::value::Value;

/// A value, where it is, and the list that errors go to.
#[derive(Clone, Copy)]
pub(super) struct At<'a> {
    pub value: &'a Value,
    path: Path<'a>,
    errors: &'a RefCell<Vec<FieldError>>,
}

impl Deref for At<'_> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value
    }
}

impl<'a> At<'a> {
    pub fn root(value: &'a Value, errors: &'a RefCell<Vec<FieldError>>) -> Self {
        At { value, path: Path::Root, errors }
    }

    // Inlined, as `get`, `with`, `each` and `has` are, so that the map looks up a literal key.
    #[inline(always)]
    pub fn field<'b>(&'b self, name: &'b str) -> At<'b> {
        At { value: &self.value[name], path: Path::Field(&self.path, name), errors: self.errors }
    }

    pub fn key<'b>(&'b self, key: &'b str) -> At<'b> {
        At { path: Path::Key(&self.path, key), ..self.field(key) }
    }

    pub fn index(&self, index: usize) -> At<'_> {
        let value = self.value.items().get(index).unwrap_or(&Value::Null);
        At { value, path: Path::Index(&self.path, index), errors: self.errors }
    }

    /// Another value, reported at this path.
    pub fn showing<'b>(&'b self, value: &'b Value) -> At<'b> {
        At { value, ..*self }
    }

    /// The field, if it is set.
    #[inline(always)]
    pub fn get<'b>(&'b self, name: &'b str) -> Option<At<'b>> {
        Some(self.field(name)).filter(At::is_set)
    }

    /// Runs `check` on the field if it is set.
    #[inline(always)]
    pub fn with(&self, name: &str, check: impl FnOnce(At<'_>)) {
        self.get(name).map(check);
    }

    /// Runs `check` on each item of a list field.
    #[inline(always)]
    pub fn each(&self, name: &str, check: impl FnMut(At<'_>)) {
        self.field(name).list().for_each(check);
    }

    /// As [`At::each`], where upstream reports each item at this path.
    pub fn items_unindexed(&self, name: &str, mut check: impl FnMut(At<'_>)) {
        self.value[name].items().iter().for_each(|item| check(self.showing(item)));
    }

    /// Whether `check` reports nothing.
    pub fn passes(&self, check: impl FnOnce(At<'_>)) -> bool {
        let before = self.error_count();
        check(*self);
        self.error_count() == before
    }

    pub fn list(&self) -> impl Iterator<Item = At<'_>> {
        (0..self.value.items().len()).map(|index| self.index(index))
    }

    pub fn is_set(&self) -> bool {
        !self.value.is_null()
    }

    #[inline(always)]
    pub fn has(&self, name: &str) -> bool {
        self.value.map().contains(name)
    }

    pub fn int(&self) -> i64 {
        self.value.as_int().unwrap_or(0)
    }

    pub fn error_count(&self) -> usize {
        self.errors.borrow().len()
    }

    #[cold]
    pub fn report(&self, headline: impl Display, detail: impl Display) {
        let detail = detail.to_string();
        let separator = if detail.is_empty() { "" } else { ": " };
        let message = format!("{headline}{separator}{detail}");
        self.errors.borrow_mut().push(FieldError { field: self.path.to_string(), message });
    }

    pub fn invalid(&self, detail: impl Display) {
        self.report(format_args!("Invalid value: {}", self.value), detail);
    }

    /// As [`At::invalid`], showing another value.
    pub fn invalid_as(&self, shown: impl Into<Value>, detail: impl Display) {
        self.showing(&shown.into()).invalid(detail);
    }

    pub fn required(&self, detail: impl Display) {
        self.report("Required value", detail);
    }

    pub fn forbidden(&self, detail: impl Display) {
        self.report("Forbidden", detail);
    }

    pub fn duplicate(&self) {
        self.report(format_args!("Duplicate value: {}", self.value), "");
    }

    pub fn unsupported(&self, supported: &[&str]) {
        let supported = supported.iter().map(|it| format!("{it:?}")).join(", ");
        self.report(
            format_args!("Unsupported value: {:?}", self.text()),
            format_args!("supported values: {supported}"),
        );
    }

    /// Reports an absent or empty value; true if there is one.
    pub fn require(&self) -> bool {
        let present = self.is_set() && self.as_str() != Some("");
        if !present {
            self.required("");
        }
        present
    }

    pub fn require_all(&self, names: &[&str]) {
        names.iter().for_each(|name| _ = self.field(name).require());
    }

    /// Reports the field if it is set.
    pub fn forbid(&self, name: &str, detail: impl Display) {
        self.with(name, |field| field.forbidden(detail));
    }

    /// If set, it must be one of these.
    #[inline]
    pub fn one_of(&self, supported: &[&str]) {
        if self.is_set() && !supported.contains(&self.text()) {
            self.unsupported(supported);
        }
    }

    pub fn require_one_of(&self, supported: &[&str]) {
        if self.require() {
            self.one_of(supported);
        }
    }

    pub fn text_is(&self, text: &str, format: Format) {
        format(text).into_iter().for_each(|why| self.invalid_as(text, why));
    }

    /// It must have the format, even if it is absent.
    pub fn is(&self, format: Format) {
        self.text_is(self.text(), format);
    }

    pub fn if_set_is(&self, format: Format) {
        if self.is_set() {
            self.is(format);
        }
    }

    pub fn require_is(&self, format: Format) {
        if self.require() {
            self.is(format);
        }
    }

    pub fn non_negative(&self) {
        if self.int() < 0 {
            self.invalid("must be greater than or equal to 0");
        }
    }

    pub fn all_non_negative(&self, names: &[&str]) {
        names.iter().for_each(|name| self.field(name).non_negative());
    }

    pub fn non_negative_quantity(&self) {
        if quantity::milli(self).is_some_and(|amount| amount < 0) {
            self.invalid("must be greater than or equal to 0");
        }
    }

    /// If set, it must be above zero.
    pub fn positive(&self, detail: &str) {
        if self.is_set()
            && self.as_int().map(i128::from).or_else(|| quantity::milli(self)) <= Some(0)
        {
            self.invalid(detail);
        }
    }

    /// It must be in the range, even if it is absent.
    pub fn between(&self, range: RangeInclusive<i64>) {
        if !range.contains(&self.int()) {
            self.invalid_as(
                self.int(),
                format_args!("must be between {} and {}, inclusive", range.start(), range.end()),
            );
        }
    }

    pub fn port(&self) {
        self.between(1..=65535);
    }

    /// The field must be as it is in `old`, which stands where this value does.
    pub fn immutable(&self, name: &str, old: &Value) {
        if self[name] != old[name] {
            self.field(name).invalid("field is immutable");
        }
    }

    /// Of `names`, the first that is set; each further one is forbidden.
    pub fn at_most_one<'n>(&self, names: &[&'n str], detail: &str) -> Option<&'n str> {
        let mut set = names.iter().filter(|name| self.has(name));
        let first = set.next().copied();
        set.for_each(|name| self.forbid(name, detail));
        first
    }
}

/// A set that does not allocate while it is small.
pub(super) struct Seen<T>(SmallVec<[T; 8]>, FxHashSet<T>);

impl<T: Eq + std::hash::Hash> Seen<T> {
    pub fn new() -> Self {
        Seen(SmallVec::new(), FxHashSet::default())
    }

    pub fn contains(&self, item: &T) -> bool {
        self.0.contains(item) || self.1.contains(item)
    }

    /// Adds the item; true if it was there already.
    pub fn repeats(&mut self, item: T) -> bool {
        let repeated = self.contains(&item);
        if self.0.len() < self.0.inline_size() {
            self.0.push(item);
        } else {
            self.1.insert(item);
        }
        repeated
    }
}
