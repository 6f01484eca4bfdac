//! One row of a predicted table, in a form where rows that mean the same are equal.

use std::cmp::Ordering;
use std::fmt;

use super::findings::quoted;
use super::forms::{PodForm, WorkloadForm};
use super::{Asked, Field, Findings};
use crate::api::Kind;
use crate::source::{Span, did_you_mean};
use crate::value::{Map, Str};
use crate::yaml::Node;

pub(super) const COUNT: &str = "a whole number from 0 to 4294967295";

/// The kinds that a misspelt kind is compared with.
const CONTROLLERS: [&str; 7] = [
    "ReplicaSet",
    "ReplicationController",
    "Deployment",
    "StatefulSet",
    "DaemonSet",
    "Job",
    "CronJob",
];

/// `count` pods or controllers. An outer `None` was not stated; an inner one is "has none".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    pub span: Span,
    pub count: u32,
    /// As typed, without its kind. A final `*` stands for the generated part.
    pub name: Option<Str>,
    /// A controller's kind, unless its name was bare.
    pub kind: Option<Kind>,
    pub namespace: Option<Str>,
    pub owner: Option<Option<Reference>>,
    /// Every value is a string. In an `expect`, the pod may have others too.
    pub labels: Option<Map>,
    pub images: Option<Vec<Str>>,
    pub status: Option<Str>,
    pub ready: Option<bool>,
    pub node: Option<Option<Str>>,
    pub born: Option<Born>,
    pub desired: Option<Option<i64>>,
    /// The Service that these pods are endpoints of.
    pub service: Option<Str>,
    pub most_pods: Option<u32>,
    pub fewest_available: Option<u32>,
}

/// When a pod was created.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Born {
    /// In the step of this number; 0 for the initial objects.
    In(u32),
    /// Before the step of this number, which the row is about.
    Survivor(u32),
    /// In the step of this number, which the row is about.
    New(u32),
}

impl Born {
    /// What a pod that was created in step `born` is, after `step`.
    pub fn seen_from(step: u32, born: u32) -> Born {
        match born.cmp(&step) {
            Ordering::Less => Born::Survivor(step),
            Ordering::Equal => Born::New(step),
            Ordering::Greater => Born::In(born),
        }
    }

    pub fn holds(self, born: u32) -> bool {
        match self {
            Born::In(step) | Born::New(step) => born == step,
            Born::Survivor(step) => born < step,
        }
    }
}

impl fmt::Display for Born {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Born::In(step) => step.fmt(out),
            Born::Survivor(_) => out.write_str("survivor"),
            Born::New(_) => out.write_str("new"),
        }
    }
}

/// The step that rows are about, and how much of them is read.
#[derive(Clone, Copy, Debug)]
pub struct Reading<'a> {
    pub step: u32,
    /// For an answer. What is not asked is not read, so that it cannot cost anything.
    pub asked: Option<&'a Asked>,
}

impl Reading<'_> {
    /// Reads every field.
    pub fn all(step: u32) -> Self {
        Reading { step, asked: None }
    }

    pub(super) fn keep<T>(self, field: Field, cell: Option<T>) -> Option<T> {
        cell.filter(|_| self.asked.is_none_or(|asked| asked.has(field)))
    }
}

/// An owner, as `ReplicaSet/web` or a bare `web`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// The kind's own name, however it was spelt; `None` for a bare name.
    pub kind: Option<Str>,
    pub name: Str,
}

impl fmt::Display for Reference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.iter().try_for_each(|kind| write!(out, "{kind}/"))?;
        out.write_str(&self.name)
    }
}

impl Row {
    /// One row that states nothing.
    pub fn new(span: Span) -> Row {
        Row {
            span,
            count: 1,
            name: None,
            kind: None,
            namespace: None,
            owner: None,
            labels: None,
            images: None,
            status: None,
            ready: None,
            node: None,
            born: None,
            desired: None,
            service: None,
            most_pods: None,
            fewest_available: None,
        }
    }

    pub(super) fn read_pods(findings: &mut Findings, table: &Node, reading: Reading) -> Vec<Row> {
        let rows = rows(findings, table, "`pods`");
        rows.iter().map(|row| Row::read_pod(findings, row, reading)).collect()
    }

    pub(super) fn read_workloads(findings: &mut Findings, table: &Node) -> Vec<Row> {
        let rows = rows(findings, table, "`workloads`");
        rows.iter().map(|row| Row::read_workload(findings, row)).collect()
    }

    fn read_pod(findings: &mut Findings, row: &Node, reading: Reading) -> Row {
        let keys = PodForm::KEYS;
        let [name, count, namespace, owner, labels, image, images, status, ready, node, born] =
            findings.fields_or_name(row, "a pod row", keys);
        // In an answer a blank cell is left unanswered, except where null means "none".
        let filled = |field, cell| {
            let is_filled = |cell: &&Node| reading.asked.is_none() || !cell.is_null();
            reading.keep(field, cell).filter(is_filled)
        };
        let (image, images) = (filled(Field::Images, image), filled(Field::Images, images));
        let (status, ready) = (filled(Field::Status, status), filled(Field::Ready, ready));
        let (owner, node) = (reading.keep(Field::Owners, owner), reading.keep(Field::Node, node));
        if let (Some(_), Some(images)) = (image, images) {
            findings.add(images.span, "a row with both `image` and `images`", "keep one of them");
        }
        let shared = Row::read_shared(findings, row, [name, count, namespace, owner]);
        if let Some(kind) = shared.kind.filter(|kind| *kind != Kind::Pod) {
            let cause = format!("a {} is not a pod", kind.name());
            findings.add(row.span, cause, "move the row to `workloads`");
        }
        Row {
            kind: None,
            labels: reading.keep(Field::Labels, labels).map(|labels| read_labels(findings, labels)),
            images: image.or(images).map(|images| findings.words(images, "an image")),
            status: status.and_then(|status| findings.typed_word(status, "`status`")).map(Str::new),
            ready: ready.and_then(|ready| read_ready(findings, ready)),
            node: or_none(node, |node| findings.typed_word(node, "`node`").map(Str::new)),
            born: filled(Field::Born, born)
                .and_then(|born| read_born(findings, born, reading.step)),
            ..shared
        }
    }

    fn read_workload(findings: &mut Findings, row: &Node) -> Row {
        let keys = WorkloadForm::KEYS;
        let [name, count, namespace, owner, desired] =
            findings.fields_or_name(row, "a workload row", keys);
        let desired =
            or_none(desired, |desired| findings.number::<u32>(desired, "`desired`", COUNT));
        Row {
            desired: desired.map(|desired| desired.map(i64::from)),
            ..Row::read_shared(findings, row, [name, count, namespace, owner])
        }
    }

    pub(super) fn read_shared(
        findings: &mut Findings,
        row: &Node,
        cells: [Option<&Node>; 4],
    ) -> Row {
        let [name, count, namespace, owner] = cells;
        let (kind, name) = name.and_then(|name| read_name(findings, name)).unzip();
        Row {
            name,
            kind: kind.flatten(),
            count: count.and_then(|count| findings.number(count, "`count`", COUNT)).unwrap_or(1),
            namespace: namespace.and_then(|name| findings.word(name, "`namespace`")).map(Str::new),
            owner: or_none(owner, |owner| read_owner(findings, owner)),
            ..Row::new(row.span)
        }
    }
}

pub(super) fn is_none(node: &Node) -> bool {
    let is_word =
        |text: &str| ["none", "<none>"].iter().any(|word| text.eq_ignore_ascii_case(word));
    node.is_null() || node.text().is_some_and(is_word)
}

fn or_none<T>(cell: Option<&Node>, read: impl FnOnce(&Node) -> Option<T>) -> Option<Option<T>> {
    cell.map(|cell| if is_none(cell) { None } else { read(cell) })
}

pub(super) fn rows<'n, 'a>(
    findings: &mut Findings,
    table: &'n Node<'a>,
    what: &str,
) -> &'n [Node<'a>] {
    if is_none(table) { &[] } else { findings.list(table, what) }
}

/// Splits `kind/name`, or gives a bare name.
fn split<'n>(
    findings: &mut Findings,
    node: &'n Node,
    what: &str,
) -> Option<(Option<&'n str>, &'n str)> {
    let word = findings.typed_word(node, what)?;
    let (kind, name) = match word.split_once('/') {
        Some((kind, name)) => (Some(kind.trim_end()), name.trim_start()),
        None => (None, word),
    };
    if kind == Some("") || name.is_empty() || name.contains(['/', ' ']) || name.starts_with("name:")
    {
        return findings.mistyped(node, what, "a name such as web-*, or KIND/NAME");
    }
    // One `*` stands for a Deployment's hash and the pod's suffix together: `web-*-*` is `web-*`.
    let name = match name.rsplit_once('-') {
        Some((start, last)) if start.ends_with("-*") && (last == "*" || last.starts_with('#')) => {
            start
        }
        _ => name,
    };
    if name.strip_suffix('*').unwrap_or(name).contains('*') {
        let fix = "write one `*`, at the end: it stands for the whole generated part";
        findings.add(node.span, format!("a `*` inside the name {}", quoted(name)), fix);
    }
    Some((kind, name))
}

pub(super) fn read_name(findings: &mut Findings, node: &Node) -> Option<(Option<Kind>, Str)> {
    let (word, name) = split(findings, node, "`name`")?;
    let kind = word.and_then(Kind::from_word);
    if let (Some(word), None) = (word, kind) {
        findings.unknown(node.span, "kind", word, &CONTROLLERS);
    }
    Some((kind, name.into()))
}

fn read_owner(findings: &mut Findings, node: &Node) -> Option<Reference> {
    let (word, name) = split(findings, node, "`owner`")?;
    // A controller reference may name any kind, so only a near miss is taken for a slip.
    let kind = word.map(|word| match Kind::from_word(word) {
        Some(kind) => Str::new_static(kind.name()),
        None => {
            if did_you_mean(word, CONTROLLERS).is_some() {
                findings.unknown(node.span, "kind", word, &CONTROLLERS);
            }
            word.into()
        }
    });
    Some(Reference { kind, name: name.into() })
}

/// A map, or `app=web,tier=db` as `--show-labels` prints it.
fn read_labels(findings: &mut Findings, node: &Node) -> Map {
    match node.text() {
        _ if is_none(node) => Some(Map::new()),
        Some(text) => {
            let pairs = text.split(',').map(|pair| pair.split_once('='));
            let labels = pairs.map(|pair| pair.map(|(key, value)| (key.trim(), value.trim())));
            let labels: Option<Map> = labels.collect();
            labels.or_else(|| findings.mistyped(node, "`labels`", "a map, such as {app: web}"))
        }
        None => {
            let entries = findings.entries(node, "`labels`").into_iter();
            entries.map(|(key, _, value)| Some((key, findings.text(value, "a label")?))).collect()
        }
    }
    .unwrap_or_default()
}

fn read_born(findings: &mut Findings, node: &Node, step: u32) -> Option<Born> {
    match node.text().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
        "survivor" | "survived" | "old" => Some(Born::Survivor(step)),
        "new" | "replacement" => Some(Born::New(step)),
        _ => findings.number(node, "`born`", "`survivor`, `new`, or a step's number").map(Born::In),
    }
}

/// A flag, or kubectl's READY column, such as `1/2`.
fn read_ready(findings: &mut Findings, node: &Node) -> Option<bool> {
    let column = node.text().and_then(|text| text.split_once('/'));
    match column.map(|(ready, all)| (ready.parse::<u32>(), all.parse::<u32>())) {
        Some((Ok(ready), Ok(all))) if ready <= all => Some(ready == all),
        _ => findings.flag(node, "`ready`"),
    }
}
