//! What an author expects or a student predicts after a step.

use super::forms::{AlternativesForm, PredictionForm};
use super::keyed_rows::{read_endpoints, read_path};
use super::{Field, Findings, Reading, Row};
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
    /// Accounts for every endpoint of every Service, each exactly once.
    pub endpoints: Option<Vec<Row>>,
    /// The extremes of some workloads during the step.
    pub path: Option<Vec<Row>>,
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

impl Prediction {
    /// A student's answer to one question, from the file at `path`.
    /// A key left blank was not answered.
    pub fn read(path: &str, node: &Node, reading: Reading) -> Result<Prediction, Vec<Diagnostic>> {
        let mut findings = Findings::new(path);
        let prediction = Prediction::read_into(&mut findings, node, "an answer", reading);
        findings.finish(prediction)
    }

    fn read_into(findings: &mut Findings, node: &Node, what: &str, reading: Reading) -> Prediction {
        let found_before = findings.count();
        let keys = PredictionForm::KEYS;
        let values =
            findings.fields(node, what, keys).map(|value| value.filter(|value| !value.is_null()));
        let [rejected, pods, workloads, endpoints, path, output, message, controllers] = values;
        if let (Some(_), Some(second)) = (workloads, controllers) {
            findings.add(second.span, "both `workloads` and `controllers`", "keep one of them");
        }
        let is_empty = |texts: Option<&Node>| texts.is_none_or(|t| matches!(t.items(), Some([])));
        let has_table =
            rejected.or(pods).or(workloads).or(controllers).or(endpoints).or(path).is_some();
        if !has_table && is_empty(output) && is_empty(message) && findings.count() == found_before {
            let fix = "state `pods`, `workloads` or `rejected`; `pods: []` says there are no pods";
            findings.add(node.span, format!("{what} that asserts nothing"), fix);
        }
        let mut texts = |texts: Option<&Node>, what| {
            let texts = texts.filter(|_| reading.asked.is_none());
            texts.map_or(Vec::new(), |texts| findings.words(texts, what))
        };
        let (output, message) = (texts(output, "`output`"), texts(message, "`message`"));
        let rejected = reading.keep(Field::Rejected, rejected);
        let pods = reading.keep(Field::Pods, pods);
        let workloads = reading.keep(Field::Controllers, workloads.or(controllers));
        Prediction {
            span: node.span,
            rejected: rejected.and_then(|flag| findings.flag(flag, "`rejected`")),
            pods: pods.map(|rows| Row::read_pods(findings, rows, reading)),
            workloads: workloads.map(|rows| Row::read_workloads(findings, rows)),
            endpoints: reading
                .keep(Field::Endpoints, endpoints)
                .map(|rows| read_endpoints(findings, rows)),
            path: reading.keep(Field::Path, path).map(|rows| read_path(findings, rows, reading)),
            output,
            message,
        }
    }
}

impl Expect {
    pub(super) fn read(findings: &mut Findings, node: &Node, step: u32) -> Expect {
        let alternatives = match node.entries().unwrap_or_default().iter().find(is_any_of) {
            Some([_, list]) => {
                findings.fields(node, "an `expect` with `any-of`", AlternativesForm::KEYS);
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
            Prediction::read_into(findings, alternative, "an `expect`", Reading::all(step))
        };
        Expect { span: node.span, any_of: alternatives.iter().map(read).collect() }
    }
}

/// Near misses count, so that `any_of` gets its "did you mean".
fn is_any_of([key, _]: &&[Node; 2]) -> bool {
    key.text().is_some_and(|name| name.starts_with("any"))
}
