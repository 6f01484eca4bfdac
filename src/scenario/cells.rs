//! Reads the cells of a predicted table, in the spellings that people use.

use super::wording::quoted;
use super::{Born, Findings, Reference};
use crate::api::Kind;
use crate::source::did_you_mean;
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

pub(super) fn is_none(node: &Node) -> bool {
    let is_word =
        |text: &str| ["none", "<none>"].iter().any(|word| text.eq_ignore_ascii_case(word));
    node.is_null() || node.text().is_some_and(is_word)
}

pub(super) fn or_none<T>(
    cell: Option<&Node>,
    read: impl FnOnce(&Node) -> Option<T>,
) -> Option<Option<T>> {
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
    let (kind, name) = match word.bytes().position(|byte| byte == b'/') {
        Some(slash) => (Some(word[..slash].trim_end()), word[slash + 1..].trim_start()),
        None => (None, word),
    };
    let has_gap = name.bytes().any(|byte| matches!(byte, b'/' | b' '));
    if kind == Some("") || name.is_empty() || has_gap || name.starts_with("name:") {
        return findings.mistyped(node, what, "a name such as web-*, or KIND/NAME");
    }
    let has_inner_star = |name: &str| name.bytes().rev().skip(1).any(|byte| byte == b'*');
    if !has_inner_star(name) {
        return Some((kind, name));
    }
    // One `*` stands for a Deployment's hash and the pod's suffix together: `web-*-*` is `web-*`.
    let name = match name.rsplit_once('-') {
        Some((start, last)) if start.ends_with("-*") && (last == "*" || last.starts_with('#')) => {
            start
        }
        _ => name,
    };
    if has_inner_star(name) {
        let fix = "write one `*`, at the end: it stands for the whole generated part";
        findings.add(node.span, format!("a `*` inside the name {}", quoted(name)), fix);
    }
    Some((kind, name))
}

/// As kubectl reads the word, except that a short name may have capitals too: `RS`.
pub(super) fn kind_called(word: &str) -> Option<Kind> {
    Kind::from_word(word).or_else(|| Kind::from_word(&word.to_ascii_lowercase()))
}

pub(super) fn read_name(findings: &mut Findings, node: &Node) -> Option<(Option<Kind>, Str)> {
    let (word, name) = split(findings, node, "`name`")?;
    let kind = word.and_then(kind_called);
    if let (Some(word), None) = (word, kind) {
        findings.unknown(node.span, "kind", word, &CONTROLLERS);
    }
    Some((kind, name.into()))
}

pub(super) fn read_owner(findings: &mut Findings, node: &Node) -> Option<Reference> {
    let (word, name) = split(findings, node, "`owner`")?;
    // A controller reference may name any kind, so only a near miss is taken for a slip.
    let kind = word.map(|word| match kind_called(word) {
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
pub(super) fn read_labels(findings: &mut Findings, node: &Node) -> Map {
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
            let label = |(key, _, value): (_, _, &Node)| match value.is_null() {
                true => Some((key, Str::default())),
                false => Some((key, findings.text(value, "a label")?.into())),
            };
            entries.map(label).collect()
        }
    }
    .unwrap_or_default()
}

pub(super) fn read_born(findings: &mut Findings, node: &Node, step: u32) -> Option<Born> {
    match node.text().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
        "survivor" | "survived" | "old" => Some(Born::Survivor(step)),
        "new" | "replacement" => Some(Born::New(step)),
        _ => findings.number(node, "`born`", "`survivor`, `new`, or a step's number").map(Born::In),
    }
}

/// A node's name, which may come as `node/NAME`.
pub(super) fn read_node(findings: &mut Findings, node: &Node) -> Option<Str> {
    let word = findings.typed_word(node, "`node`")?;
    let named = word.split_once('/').filter(|(kind, _)| kind_called(kind) == Some(Kind::Node));
    Some(named.map_or(word, |(_, name)| name).into())
}

/// Whether kubectl's READY column, such as `1/2`, counts all containers. None for anything else.
pub(super) fn read_ready_column(node: &Node) -> Option<bool> {
    let (ready, all) = node.text()?.split_once('/')?;
    let (ready, all) = (ready.parse::<u32>().ok()?, all.parse::<u32>().ok()?);
    (ready <= all).then_some(ready == all)
}
