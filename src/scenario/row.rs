//! One row of a predicted table, in a form where rows that mean the same are equal.

use std::cmp::Ordering;
use std::fmt;

use super::cells::{
    COUNT, or_none, read_born, read_labels, read_name, read_node, read_owner, read_ready_column,
    rows,
};
use super::forms::{PodForm, WorkloadForm};
use super::{Asked, Field, Findings};
use crate::api::Kind;
use crate::source::Span;
use crate::value::{Map, Str};
use crate::yaml::Node;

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
    /// Whether kubectl's READY column counts all containers, if `ready` is given in that form. It
    /// does on a silent node too, and behind a readiness gate, where the pod is not ready.
    pub ready_column: Option<bool>,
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
            ready_column: None,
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
        let ready_column = ready.and_then(read_ready_column);
        Row {
            kind: None,
            labels: reading.keep(Field::Labels, labels).map(|labels| read_labels(findings, labels)),
            images: image.or(images).map(|images| findings.words(images, "an image")),
            status: status.and_then(|status| findings.typed_word(status, "`status`")).map(Str::new),
            ready: ready_column.or_else(|| findings.flag(ready?, "`ready`")),
            ready_column,
            node: or_none(node, |node| read_node(findings, node)),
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
        let [count, namespace] = [count, namespace].map(|cell| cell.filter(|cell| !cell.is_null()));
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
