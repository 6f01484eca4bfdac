//! A scenario with `parameters`, read once for each of its variants.

use super::placeholders::{Filler, Usage};
use super::read::read_root;
use super::{Findings, Scenario, Step, Variant, parameters, quoted};
use crate::kubectl::Files;
use crate::limits;
use crate::source::Diagnostic;
use crate::yaml::{Content, Node};

pub(super) const KEY: &str = "parameters";

impl Scenario {
    /// Every variant of a scenario as it was read, itself first. All have the same step ids and
    /// points. Without parameters there is one.
    pub fn variants(&self) -> impl Iterator<Item = &Scenario> + Clone {
        std::iter::once(self).chain(&self.other_variants)
    }

    /// As [`Scenario::variants`], taken apart.
    pub fn into_variants(mut self) -> Vec<Scenario> {
        let others = std::mem::take(&mut self.other_variants);
        std::iter::once(self).chain(others).collect()
    }

    pub fn has_parameters(&self) -> bool {
        !self.variant.parameters.is_empty()
    }

    /// `problem`, saying in which variant it arose, if there are parameters.
    pub fn in_variant(&self, problem: Diagnostic) -> Diagnostic {
        name_variant(&self.variant, problem)
    }
}

fn name_variant(variant: &Variant, mut problem: Diagnostic) -> Diagnostic {
    if !variant.parameters.is_empty() {
        problem.cause = format!("with {variant}: {}", problem.cause);
    }
    problem
}

/// The first variant, which holds the others. `declared` is the value of `parameters` in `root`.
pub(super) fn read(
    path: &str,
    text: &str,
    root: &Node,
    declared: &Node,
    disk: &dyn Files,
) -> Result<Scenario, Vec<Diagnostic>> {
    let mut findings = Findings::new(path);
    let parameters = parameters::read(&mut findings, declared);
    let variants = Variant::all(findings.finish(parameters)?);
    let (template, usage, count) = (without_parameters(root), Usage::default(), variants.len());
    let mut all: Vec<Scenario> = Vec::with_capacity(count);
    for variant in variants {
        let filler = Filler { variant: &variant, disk, usage: &usage };
        // Variants are of much the same size, so the first tells whether all will fit.
        let check_size = |findings: &mut Findings| {
            if usage.bytes.get() / (all.len() + 1) > limits::VARIANT_BYTES / count {
                let limit = limits::VARIANT_BYTES >> 20;
                let cause =
                    format!("the {count} variants are over the limit of {limit} MiB in all");
                findings.add(declared.span, cause, "list fewer choices, or shorten the scenario");
            }
        };
        let mut findings = Findings::new(path);
        let filled = filler.node(&mut findings, text, &template);
        check_size(&mut findings);
        findings.finish(())?;

        let mut findings = Findings::new(path);
        let scenario = read_root(&mut findings, path, &filled, &filler);
        check_size(&mut findings);
        if let Some(first) = all.first().filter(|_| findings.count() == 0) {
            check_same_questions(&mut findings, first, &scenario);
        }
        let scenario = findings.finish(scenario).map_err(|problems| {
            problems.into_iter().map(|own| name_variant(&variant, own)).collect::<Vec<_>>()
        })?;
        all.push(Scenario { variant, ..scenario });
    }
    let mut first = all.remove(0);
    first.other_variants = all;
    let mut findings = Findings::new(path);
    check_all_used(&mut findings, &first.variant, &usage);
    findings.finish(first)
}

/// `root` with the value of `parameters` left out, since choices are never filled in.
fn without_parameters<'a>(root: &Node<'a>) -> Node<'a> {
    let entries = root.entries().unwrap_or_default().iter().flat_map(|[key, value]| {
        let kept = if key.text() == Some(KEY) { key } else { value };
        [key.clone(), kept.clone()]
    });
    Node { span: root.span, content: Content::Map(entries.collect()) }
}

/// One class gets one gradebook, so every student has the same questions for the same points.
fn check_same_questions(findings: &mut Findings, first: &Scenario, other: &Scenario) {
    let points = |step: &Step| step.ask.as_ref().map(|ask| ask.points);
    for (first, step) in first.steps.iter().zip(&other.steps) {
        if first.id != step.id || points(first) != points(step) {
            let cause = "a step's id and points must be the same in every variant";
            findings.add(step.span, cause, "take the placeholder out of `id` or `ask`");
        }
    }
}

fn check_all_used(findings: &mut Findings, variant: &Variant, usage: &Usage) {
    let used = usage.names.borrow();
    for parameter in variant.parameters.iter() {
        for name in parameter.fields.iter().filter(|name| !used.contains(*name)) {
            let fix = format!("write `<<{name}>>` where its value belongs, or remove it");
            findings.add(
                parameter.span,
                format!("the parameter {} is never used", quoted(name)),
                fix,
            );
        }
    }
}
