//! Reviews as text and as JSON.

use std::fmt::Write;

use clap::ValueEnum;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Remark, Review, untested};
use crate::cluster::Belief;
use crate::lang::counted;
use crate::outcome::difference::Side;
use crate::outcome::table::printable;
use crate::report::{Palette, RED, YELLOW, printable_lines};
use crate::source::Span;

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

impl Format {
    /// The report on some exercises.
    pub fn exercises(self, reviews: &[Review], palette: Palette) -> String {
        match self {
            Format::Text => exercises_text(reviews, palette),
            Format::Json => written(&exercises_json(reviews)),
        }
    }

    /// The report on an answer file.
    pub fn answers(self, reviews: &[Review], palette: Palette) -> String {
        match self {
            Format::Text => answers_text(reviews, palette),
            Format::Json => written(&findings_json(reviews)),
        }
    }
}

fn written(report: &Value) -> String {
    crate::report::json::printable(&format!("{report:#}\n"))
}

fn remarks(reviews: &[Review]) -> impl Iterator<Item = &Remark> {
    reviews.iter().flat_map(|review| &review.remarks)
}

/// How many errors there are, and how many warnings.
pub fn counts(reviews: &[Review]) -> (usize, usize) {
    let errors = remarks(reviews).filter(|remark| remark.code.is_error()).count();
    (errors, remarks(reviews).count() - errors)
}

fn severity(remark: &Remark) -> &'static str {
    if remark.code.is_error() { "error" } else { "warning" }
}

fn ids(beliefs: &[Belief]) -> Vec<&'static str> {
    beliefs.iter().map(|belief| belief.id()).collect()
}

fn findings_text(reviews: &[Review], palette: Palette) -> String {
    let mut out = String::new();
    for remark in remarks(reviews) {
        let colour = if remark.code.is_error() { RED } else { YELLOW };
        let label = format!("{}[{}]", severity(remark), remark.code.id());
        let label = palette.paint(colour.bold(), label);
        let text = printable_lines(&remark.finding.diagnostic.to_string(), "");
        let _ = writeln!(out, "{label} {text}");
        palette.write_lines(&mut out, "  ", &remark.finding.lines);
        out.push('\n');
    }
    out
}

fn totals(reviews: &[Review]) -> String {
    let (errors, warnings) = counts(reviews);
    format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))
}

/// What each question catches, then the findings, which so stay in sight, then the totals.
fn exercises_text(reviews: &[Review], palette: Palette) -> String {
    let mut out = String::new();
    for review in reviews.iter().filter(|review| !review.questions.is_empty()) {
        let _ = writeln!(out, "{}", printable(&review.path));
        for question in &review.questions {
            let catches = ids(&question.catches).into_iter().pad_using(1, |_| "nothing").join(", ");
            let _ = writeln!(out, "  step {} catches {catches}", printable(&question.step));
            if let Some(spread) = question.spread {
                let variants = counted(spread.variants, "variant");
                let answers = counted(spread.different_answers, "answer");
                let beyond = spread.different_beyond_names;
                let _ = writeln!(
                    out,
                    "    {variants}: {answers}, {beyond} if names, labels and images are left out"
                );
            }
        }
    }
    if !out.is_empty() {
        let _ = match &ids(&untested(reviews))[..] {
            [] => writeln!(out, "\nEvery misconception is tested.\n"),
            ids => {
                let lines = ids.chunks(3).map(|ids| ids.join(", ")).join(",\n  ");
                writeln!(out, "\nNever tested:\n  {lines}\n")
            }
        };
    }
    out += &findings_text(reviews, palette);
    let exercises = counted(reviews.iter().filter(|it| it.id.is_some()).count(), "exercise");
    let questions = counted(reviews.iter().map(|it| it.questions.len()).sum(), "question");
    let _ = write!(out, "{exercises}, {questions}: {}", totals(reviews));
    let allowed: usize = reviews.iter().map(|review| review.allowed).sum();
    out + &if allowed > 0 { format!(", {allowed} allowed\n") } else { "\n".into() }
}

fn answers_text(reviews: &[Review], palette: Palette) -> String {
    let (findings, totals) = (findings_text(reviews, palette), totals(reviews));
    format!("{findings}{totals}. Only the form was checked, not whether an answer is right.\n")
}

fn finding_json(review: &Review, remark: &Remark) -> Value {
    let diagnostic = &remark.finding.diagnostic;
    let Span { line, column } = diagnostic.span.unwrap_or(Span::START);
    let details = remark.finding.lines.iter().map(|line| match line.side {
        Side::Both => line.text.clone(),
        Side::Predicted => format!("- {}", line.text),
        Side::Actual => format!("+ {}", line.text),
    });
    json!({
        "code": remark.code.id(), "severity": severity(remark),
        "file": diagnostic.path, "line": line, "column": column,
        "scenario": review.id, "step": remark.step,
        "cause": diagnostic.cause, "fix": diagnostic.fix, "details": details.collect_vec(),
    })
}

fn findings_json(reviews: &[Review]) -> Value {
    let findings = reviews
        .iter()
        .flat_map(|review| review.remarks.iter().map(move |remark| finding_json(review, remark)));
    let (errors, warnings) = counts(reviews);
    json!({"errors": errors, "warnings": warnings, "findings": findings.collect_vec()})
}

fn exercises_json(reviews: &[Review]) -> Value {
    let questions = reviews.iter().flat_map(|review| {
        review.questions.iter().map(move |question| {
            json!({
                "scenario": review.id, "step": question.step,
                "file": review.path, "line": question.line,
                "answers": question.answers, "catches": ids(&question.catches),
                "spread": question.spread,
            })
        })
    });
    let mut report = findings_json(reviews);
    report["allowed"] = reviews.iter().map(|review| review.allowed).sum::<usize>().into();
    report["questions"] = questions.collect();
    report["untested"] = ids(&untested(reviews)).into();
    report
}
