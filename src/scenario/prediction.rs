//! What an author expects or a student predicts after a step, and what a question asks.

use super::{Findings, Row};
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::value::Str;
use crate::yaml::Node;

/// A statement about one outcome. What is `None` or empty was not stated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    pub span: Span,
    /// Left out, it means that the command is not refused.
    pub rejected: Option<bool>,
    /// Accounts for every pod, each exactly once.
    pub pods: Option<Vec<Row>>,
    /// Accounts for every controller, each exactly once.
    pub workloads: Option<Vec<Row>>,
    /// Texts that each occur in what kubectl prints on standard output.
    pub output: Vec<Str>,
    /// Texts that each occur in what kubectl prints on standard error.
    pub message: Vec<Str>,
}

/// A step's `expect`: every outcome must match one of the alternatives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expect {
    pub span: Span,
    pub any_of: Vec<Prediction>,
}

/// What makes a step a question.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub span: Span,
    pub points: f64,
}

impl Prediction {
    /// A student's answer to one question, from the file at `path`.
    /// A key left blank was not answered.
    pub fn read(path: &str, node: &Node) -> Result<Prediction, Vec<Diagnostic>> {
        let mut findings = Findings::new(path);
        let prediction = Prediction::read_into(&mut findings, node, "an answer");
        findings.finish(prediction)
    }

    fn read_into(findings: &mut Findings, node: &Node, what: &str) -> Prediction {
        let found_before = findings.count();
        let keys = ["rejected", "pods", "workloads", "output", "message"];
        let [rejected, pods, workloads, output, message] =
            findings.fields(node, what, keys).map(|value| value.filter(|value| !value.is_null()));
        let prediction = Prediction {
            span: node.span,
            rejected: rejected.and_then(|flag| findings.flag(flag, "`rejected`")),
            pods: pods.map(|rows| Row::read_pods(findings, rows)),
            workloads: workloads.map(|rows| Row::read_workloads(findings, rows)),
            output: output.map_or(Vec::new(), |texts| findings.words(texts, "`output`")),
            message: message.map_or(Vec::new(), |texts| findings.words(texts, "`message`")),
        };
        if prediction.states_nothing() && findings.count() == found_before {
            let fix = "state `pods`, `workloads` or `rejected`; `pods: []` says there are no pods";
            findings.add(node.span, format!("{what} that asserts nothing"), fix);
        }
        prediction
    }

    fn states_nothing(&self) -> bool {
        self.rejected.is_none()
            && self.pods.is_none()
            && self.workloads.is_none()
            && self.output.is_empty()
            && self.message.is_empty()
    }
}

impl Expect {
    pub(super) fn read(findings: &mut Findings, node: &Node) -> Expect {
        let alternatives = match node.entries().unwrap_or_default().iter().find(is_any_of) {
            Some([_, list]) => {
                findings.fields(node, "an `expect` with `any-of`", ["any-of"]);
                list.items().filter(|items| !items.is_empty()).unwrap_or_else(|| {
                    let fix = "list the alternatives under it, each starting with `- `";
                    findings.add(list.span, "an `any-of` that asserts nothing", fix);
                    &[]
                })
            }
            None => std::slice::from_ref(node),
        };
        let read = |alternative: &Node| {
            // A forgotten table must not pass as an unchecked one.
            for [key, value] in alternative.entries().unwrap_or_default() {
                if let (Some(name), true) = (key.text(), value.is_null()) {
                    let fix = "give it a value, or remove it; `[]` is an empty list";
                    findings.add(key.span, format!("a blank `{name}` asserts nothing"), fix);
                }
            }
            Prediction::read_into(findings, alternative, "an `expect`")
        };
        Expect { span: node.span, any_of: alternatives.iter().map(read).collect() }
    }
}

/// Near misses count, so that `any_of` gets its "did you mean".
fn is_any_of([key, _]: &&[Node; 2]) -> bool {
    key.text().is_some_and(|name| name.starts_with("any"))
}

impl Ask {
    /// `None` for `ask: false`.
    pub(super) fn read(findings: &mut Findings, node: &Node) -> Option<Ask> {
        const WANTED: &str = "a number from 0 to a million, such as 2 or 0.5";
        let one_point = Ask { span: node.span, points: 1.0 };
        if node.text().is_some_and(|text| text.starts_with(char::is_alphabetic)) {
            return findings.flag(node, "`ask`")?.then_some(one_point);
        } else if node.entries().is_none() {
            return findings.mistyped(node, "`ask`", "`ask: true` or `ask: {points: 2}`");
        }
        let [Some(written)] = findings.fields(node, "`ask`", ["points"]) else {
            return Some(one_point);
        };
        match findings.number(written, "`points`", WANTED)? {
            points if (0.0..=limits::POINTS).contains(&points) => Some(Ask { points, ..one_point }),
            _ => findings.mistyped(written, "`points`", WANTED),
        }
    }
}
