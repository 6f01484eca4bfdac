//! Fills in `<<name>>` and `<<count + 1>>`, in a scenario and in the files that it reads.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::parameters::is_name;
use super::{Findings, Variant, quoted};
use crate::kubectl::Files;
use crate::limits;
use crate::source::did_you_mean;
use crate::value::Str;
use crate::yaml::{Content, Node};

const OPERATORS: [char; 3] = ['+', '-', '*'];

/// How many faults get their exact place. Finding it reads the file again.
const PLACED_FAULTS: usize = 20;

/// A placeholder that cannot be filled in.
struct Fault {
    /// The lines of the text above it.
    lines_above: usize,
    cause: String,
    fix: String,
}

/// What filling in has met, over all variants.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) names: RefCell<FxHashSet<Str>>,
    pub(super) bytes: Cell<usize>,
}

/// One variant's values. As [`Files`], it serves the files on `disk` filled in.
pub(super) struct Filler<'a> {
    pub(super) variant: &'a Variant,
    pub(super) disk: &'a dyn Files,
    pub(super) usage: &'a Usage,
}

impl Filler<'_> {
    /// `node` as if the values had been typed there. Every value keeps its place in the file.
    pub(super) fn node<'n>(
        &self,
        findings: &mut Findings,
        source: &str,
        node: &Node<'n>,
    ) -> Node<'n> {
        self.spend(size_of::<Node>());
        let mut all =
            |nodes: &[Node<'n>]| nodes.iter().map(|own| self.node(findings, source, own)).collect();
        let content = match &node.content {
            Content::List(items) => Content::List(all(items)),
            Content::Map(children) => Content::Map(all(children)),
            Content::Scalar(text, style) => match self.text(text) {
                Ok(Some(filled)) => Content::Scalar(filled.into(), *style),
                Ok(None) => node.content.clone(),
                Err((typed, Fault { cause, fix, .. })) => {
                    let is_early = findings.count() < PLACED_FAULTS;
                    let span = if is_early { node.span.of_next(typed, source) } else { node.span };
                    findings.add(span, cause, fix);
                    node.content.clone()
                }
            },
        };
        Node { span: node.span, content }
    }

    fn spend(&self, bytes: usize) {
        self.usage.bytes.set(self.usage.bytes.get() + bytes);
    }

    /// `text` filled in, or `None` if it has no placeholder. An error holds the one at fault.
    fn text<'t>(&self, text: &'t str) -> Result<Option<String>, (&'t str, Fault)> {
        self.spend(text.len());
        let (mut filled, mut copied) = (String::new(), 0);
        let mut searched = 0;
        while let Some(close) = text[searched..].find(">>").map(|at| searched + at) {
            let open = text[searched..close].rfind("<<").map(|at| searched + at);
            searched = close + 2;
            let Some(open) = open.filter(|open| self.is_placeholder(&text[open + 2..close])) else {
                continue;
            };
            let value = self.evaluate(&text[open + 2..close]).map_err(|(cause, fix)| {
                let lines_above = text[..open].matches('\n').count();
                (&text[open..searched], Fault { lines_above, cause, fix })
            })?;
            self.spend(value.len());
            // Past the limit the scenario is refused, so the text need not grow.
            if self.usage.bytes.get() <= limits::VARIANT_BYTES {
                filled.extend([&text[copied..open], &value]);
            }
            copied = searched;
        }
        Ok((copied > 0).then(|| filled + &text[copied..]))
    }

    /// Whether `inside` is names and numbers joined by operators. A shell's `<<EOF >>log` is not.
    fn is_placeholder(&self, inside: &str) -> bool {
        let terms = || inside.split(OPERATORS).map(|term| term.trim_matches(' '));
        let is_named = |term: &str| term.split('.').all(is_name);
        let is_here_document = |term: &str| {
            term.bytes().all(|letter| letter.is_ascii_uppercase() || letter == b'_')
                && !self.variant.values().any(|(name, _)| name.eq_ignore_ascii_case(term))
        };
        terms().all(|term| is_named(term) || term.parse::<u32>().is_ok())
            && terms().any(|term| is_named(term) && !is_here_document(term))
    }

    fn evaluate(&self, inside: &str) -> Result<Str, (String, String)> {
        if !inside.contains(OPERATORS) {
            return self.value(inside.trim()).cloned();
        }
        let overflow =
            || (format!("{} is too large", quoted(inside)), "use smaller numbers".into());
        let mut sum = 0i64;
        for addend in inside.replace('-', "+-").split('+') {
            let mut product: i64 = if addend.starts_with('-') { -1 } else { 1 };
            for term in addend.trim_start_matches('-').split('*') {
                product = product.checked_mul(self.number(term.trim())?).ok_or_else(overflow)?;
            }
            sum = sum.checked_add(product).ok_or_else(overflow)?;
        }
        Ok(sum.to_string().into())
    }

    fn number(&self, term: &str) -> Result<i64, (String, String)> {
        term.parse().or_else(|_| {
            let value = self.value(term)?;
            value.parse().map_err(|_| {
                let cause = format!("{} is {}, not a whole number", quoted(term), quoted(value));
                (cause, format!("to join text, write it outside: `<<{term}>>-1`"))
            })
        })
    }

    fn value(&self, name: &str) -> Result<&Str, (String, String)> {
        if let Some((name, value)) = self.variant.values().find(|(own, _)| *own == name) {
            self.usage.names.borrow_mut().insert(name.clone());
            return Ok(value);
        }
        let known = || self.variant.values().map(|(name, _)| name.as_str());
        let fix = match did_you_mean(name, known()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("add it to `parameters`, or use one of: {}", known().join(", ")),
        };
        Err((format!("unknown parameter: {}", quoted(name)), fix))
    }
}

impl Files for Filler<'_> {
    fn read(&self, name: &str, recursive: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        let mut files = self.disk.read(name, recursive)?;
        for (name, text) in &mut files {
            let filled = self.text(text).map_err(|(_, Fault { lines_above, cause, fix })| {
                format!("{name}:{}: {cause}; {fix}", lines_above + 1)
            })?;
            if let Some(filled) = filled {
                *text = filled.into();
            }
        }
        Ok(files)
    }
}
