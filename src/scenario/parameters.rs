//! A scenario's `parameters`, and one choice for each: a variant.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::{Findings, quoted};
use crate::limits;
use crate::source::Span;
use crate::value::Str;
use crate::yaml::Node;

/// One entry of `parameters`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: Str,
    pub span: Span,
    /// What placeholders call its values: its own name, or `name.field` for each field.
    pub(super) fields: Vec<Str>,
    /// For each choice, a value per field.
    pub(super) choices: Vec<Vec<Str>>,
}

impl Parameter {
    /// How many choices it has.
    pub fn choices(&self) -> usize {
        self.choices.len()
    }
}

/// One choice for each parameter. A scenario without parameters has one, which is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    pub parameters: Arc<[Parameter]>,
    /// The place of each parameter's choice, from 0.
    pub choices: Vec<usize>,
}

impl Variant {
    /// Every combination, with the last parameter changing fastest.
    pub(super) fn all(parameters: Vec<Parameter>) -> Vec<Variant> {
        let parameters: Arc<[Parameter]> = parameters.into();
        let combinations = parameters.iter().map(|own| 0..own.choices()).multi_cartesian_product();
        combinations.map(|choices| Variant { parameters: parameters.clone(), choices }).collect()
    }

    /// The place among all variants of the one that has the choices which `choose` makes.
    pub fn place_of(&self, choose: impl Fn(&Parameter) -> usize) -> usize {
        self.parameters.iter().fold(0, |place, own| place * own.choices() + choose(own))
    }

    /// Each name that a placeholder can hold, with its value.
    pub fn values(&self) -> impl Iterator<Item = (&Str, &Str)> {
        let chosen = self.parameters.iter().zip(&self.choices);
        chosen.flat_map(|(own, &choice)| own.fields.iter().zip(&own.choices[choice]))
    }
}

impl fmt::Display for Variant {
    /// As in `app=web, replicas=3`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.values().map(|(name, value)| format!("{name}={value}"));
        write!(out, "{}", pairs.format(", "))
    }
}

pub(super) fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// The parameters that `node` declares.
pub(super) fn read(findings: &mut Findings, node: &Node) -> Vec<Parameter> {
    let entries = findings.entries(node, "`parameters`");
    if entries.len() > limits::PARAMETERS {
        let cause = format!("`parameters` is over the limit of {} entries", limits::PARAMETERS);
        findings.add(node.span, cause, "list fewer");
        return Vec::new();
    }
    let parameters: Vec<_> = entries
        .into_iter()
        .filter_map(|(name, span, choices)| read_one(findings, name, span, choices))
        .collect();
    if parameters.iter().map(Parameter::choices).fold(1, usize::saturating_mul) > limits::VARIANTS {
        let product = parameters.iter().map(Parameter::choices).join(" x ");
        let cause = format!("{product} variants are over the limit of {}", limits::VARIANTS);
        let fix = "list fewer choices, or let one choice set several values: [{a: 1, b: 2}, …]";
        findings.add(node.span, cause, fix);
    }
    parameters
}

fn read_one(findings: &mut Findings, name: &str, span: Span, list: &Node) -> Option<Parameter> {
    check_name(findings, name, span)?;
    let what = format!("the choices of {}", quoted(name));
    if list.items().is_none_or(<[_]>::is_empty) {
        findings.add(list.span, format!("{what} are not listed"), "write a list, such as [2, 3]");
        return None;
    }
    let mut parameter = Parameter { name: name.into(), span, fields: vec![], choices: vec![] };
    for item in findings.list_up_to(list, &what, limits::VARIANTS) {
        let (fields, values): (Vec<_>, Vec<_>) =
            read_choice(findings, name, item)?.into_iter().sorted().unzip();
        if parameter.choices.is_empty() {
            parameter.fields = fields;
        } else if parameter.fields != fields {
            let cause = "this choice does not set the same values as the first";
            findings.add(item.span, cause, format!("set {}", parameter.fields.join(", ")));
        } else if parameter.choices.contains(&values) {
            findings.add(item.span, "this choice is listed twice", "remove one");
        }
        parameter.choices.push(values);
    }
    Some(parameter)
}

/// The names that one choice sets, with their values.
fn read_choice(findings: &mut Findings, name: &str, item: &Node) -> Option<Vec<(Str, Str)>> {
    match item.entries().map(<[_]>::len) {
        None => return Some(vec![(name.into(), read_value(findings, item)?)]),
        Some(1..=limits::PARAMETERS) => {}
        Some(_) => {
            let wanted = format!("a map of 1 to {} values", limits::PARAMETERS);
            findings.add(
                item.span,
                "a choice with no values or too many",
                format!("write {wanted}"),
            );
            return None;
        }
    }
    let fields = findings.entries(item, "a choice").into_iter().map(|(field, span, value)| {
        check_name(findings, field, span)?;
        Some((format!("{name}.{field}").into(), read_value(findings, value)?))
    });
    fields.collect()
}

fn read_value(findings: &mut Findings, node: &Node) -> Option<Str> {
    // On one line, so that no line of a manifest moves.
    let fits = |text: &&str| {
        (1..=limits::CHOICE_BYTES).contains(&text.len()) && !text.contains(char::is_control)
    };
    let wanted = format!("a word or a number: one line of 1 to {} bytes", limits::CHOICE_BYTES);
    node.text().filter(fits).map(Str::new).or_else(|| findings.mistyped(node, "a choice", &wanted))
}

fn check_name(findings: &mut Findings, name: &str, span: Span) -> Option<()> {
    if !is_name(name) {
        let fix = "start with a letter, and use letters, digits and `_`; a `-` would subtract";
        findings.add(span, format!("{} cannot name a parameter", quoted(name)), fix);
    }
    is_name(name).then_some(())
}
