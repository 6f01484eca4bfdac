//! What a question asks for, and what it is worth.

use super::Findings;
use super::forms::AskForm;
use super::wording::quoted;
use crate::cluster::GENERATED_LABELS;
use crate::limits;
use crate::source::{Span, did_you_mean};
use crate::value::Str;
use crate::yaml::Node;

/// What makes a step a question.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub span: Span,
    pub points: f64,
    /// Whether an answer that is not fully right earns nothing.
    pub all_or_nothing: bool,
    pub asked: Asked,
}

/// One thing that a question can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    /// Which pods exist.
    Pods,
    Owners,
    Labels,
    Images,
    Status,
    Ready,
    Node,
    /// Whether a pod is a `survivor`, or `new` in this step.
    Born,
    /// The `workloads` table, with each controller's `owner` and `desired`.
    Controllers,
    /// The pods that each Service sends traffic to.
    Endpoints,
    /// The most pods, and the fewest available, that each workload has during the step.
    Path,
    Rejected,
}

/// Each field's own name, then the other words for it.
pub(super) const NAMES: [(Field, &[&str]); 12] = [
    (Field::Pods, &["pods", "pod", "name", "names", "count", "existence"]),
    (Field::Owners, &["owners", "owner", "ownership"]),
    (Field::Labels, &["labels", "label"]),
    (Field::Images, &["images", "image"]),
    (Field::Status, &["status", "statuses"]),
    (Field::Ready, &["ready", "readiness"]),
    (Field::Node, &["node", "nodes"]),
    (Field::Born, &["born", "survivor", "survivors", "replacement", "replacements"]),
    (Field::Controllers, &["controllers", "workloads", "workload", "desired"]),
    (Field::Endpoints, &["endpoints", "endpoint", "services"]),
    (Field::Path, &["path", "most-pods", "fewest-available"]),
    (Field::Rejected, &["rejected", "refused", "refusal"]),
];

impl Field {
    pub fn all() -> impl Iterator<Item = Field> + Clone {
        NAMES.iter().map(|(field, _)| *field)
    }

    /// Its name in `fields`.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1[0]
    }

    /// Whether it is a column of the pod table, which then is asked too.
    pub fn is_of_a_pod(self) -> bool {
        Field::Pods < self && self <= Field::Born
    }

    fn read(findings: &mut Findings, node: &Node, word: &str) -> Option<Field> {
        let all = || NAMES.iter().flat_map(|(field, words)| words.iter().map(|own| (*field, *own)));
        let called = |word: &str| Some(all().find(|(_, own)| own.eq_ignore_ascii_case(word))?.0);
        called(word).or_else(|| {
            let near = did_you_mean(word, all().map(|(_, own)| own)).and_then(called);
            let fix = match near {
                Some(near) => format!("did you mean `{}`?", near.name()),
                None => format!("use some of: {}", NAMES.map(|(_, words)| words[0]).join(", ")),
            };
            findings.add(node.span, format!("unknown field to ask: {}", quoted(word)), fix);
            None
        })
    }
}

/// The fields that a question asks for. By default: pods, owners and `rejected`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asked {
    fields: u32,
    /// The label keys that the author named. If none, every label that is not generated.
    pub label_keys: Vec<Str>,
    /// More keys that are not asked, because a command gave them a hash as their value.
    pub hashed_label_keys: Vec<Str>,
}

impl Default for Asked {
    fn default() -> Self {
        [Field::Owners, Field::Rejected].into_iter().collect()
    }
}

impl FromIterator<Field> for Asked {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        let bits =
            |field: Field| 1 << field as u32 | u32::from(field.is_of_a_pod()) << Field::Pods as u32;
        let fields = fields.into_iter().fold(0, |all, field| all | bits(field));
        Asked { fields, label_keys: Vec::new(), hashed_label_keys: Vec::new() }
    }
}

impl Asked {
    pub fn has(&self, field: Field) -> bool {
        self.fields & 1 << field as u32 != 0
    }

    /// In the order of a table's columns.
    pub fn fields(&self) -> impl Iterator<Item = Field> + Clone + '_ {
        Field::all().filter(|field| self.has(*field))
    }

    /// Whether the label with this key counts, where labels are asked.
    pub fn has_label(&self, key: &str) -> bool {
        let is_in = |keys: &[Str]| keys.iter().any(|own| own == key);
        !GENERATED_LABELS.contains(&key)
            && !is_in(&self.hashed_label_keys)
            && (self.label_keys.is_empty() || is_in(&self.label_keys))
    }

    fn read(findings: &mut Findings, fields: Option<&Node>, labels: Option<&Node>) -> Asked {
        let mut chosen: Vec<Field> = match fields {
            Some(node) => {
                let words = listed(findings, node, "`fields`");
                words.iter().filter_map(|word| Field::read(findings, node, word)).collect()
            }
            None => Asked::default().fields().collect(),
        };
        let mut label_keys = Vec::new();
        if let Some(node) = labels {
            chosen.push(Field::Labels);
            label_keys = listed(findings, node, "`labels`");
            for key in &label_keys {
                if GENERATED_LABELS.contains(&key.as_str()) {
                    let cause = format!("the label {} is generated, so not asked", quoted(key));
                    findings.add(node.span, cause, "remove it");
                } else if key == "true" || key == "false" || key.contains('=') {
                    let wanted = "label keys, such as [app, tier], or `labels` under `fields`";
                    findings.mistyped::<()>(node, "`labels`", wanted);
                }
            }
        }
        Asked { label_keys, ..chosen.into_iter().collect() }
    }
}

/// The words of a list, or of one text with commas.
fn listed(findings: &mut Findings, node: &Node, what: &str) -> Vec<Str> {
    if node.items().is_some_and(<[_]>::is_empty) {
        findings.add(node.span, format!("{what} is empty"), "list at least one, or remove it");
    }
    let texts = findings.words(node, what);
    texts.iter().flat_map(|text| text.split(',')).map(|word| word.trim().into()).collect()
}

impl Ask {
    /// `None` for `ask: false`.
    pub(super) fn read(findings: &mut Findings, node: &Node) -> Option<Ask> {
        let plain =
            Ask { span: node.span, points: 1.0, all_or_nothing: false, asked: Asked::default() };
        if node.text().is_some_and(|text| text.starts_with(char::is_alphabetic)) {
            return findings.flag(node, "`ask`")?.then_some(plain);
        } else if node.entries().is_none() {
            let wanted = "`ask: true`, `ask: {points: 2}` or `ask: {fields: [pods, images]}`";
            return findings.mistyped(node, "`ask`", wanted);
        }
        let [points, fields, labels, strict] = findings.fields(node, "`ask`", AskForm::KEYS);
        let strict = strict.and_then(|flag| findings.flag(flag, "`all-or-nothing`"));
        Some(Ask {
            asked: Asked::read(findings, fields, labels),
            all_or_nothing: strict.unwrap_or(false),
            points: points
                .map_or(Some(plain.points), |points| findings.points(points, "`points`"))?,
            ..plain
        })
    }
}

impl Findings<'_> {
    /// A number of points.
    pub fn points(&mut self, node: &Node, what: &str) -> Option<f64> {
        const WANTED: &str = "a number from 0 to a million, such as 2 or 0.5";
        match self.number(node, what, WANTED)? {
            points if (0.0..=limits::POINTS).contains(&points) => Some(points),
            _ => self.mistyped(node, what, WANTED),
        }
    }
}
