//! A scenario's `nodes`.

use rustc_hash::FxHashSet;

use super::Findings;
use super::forms::{NodeForm, TaintForm};
use super::wording::quoted;
use crate::api::keys::TAINT_EFFECTS;
use crate::api::{names, quantity};
use crate::source::Span;
use crate::value::{Map, Str, Value};
use crate::yaml::Node;
use crate::{limits, map};

/// One node of the cluster. Room that is not given is unlimited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodeSpec {
    pub name: Str,
    /// The author's labels, without the two that every node has.
    pub labels: Map,
    /// The node's `spec.taints`: a list, or null.
    pub taints: Value,
    pub cpu: Option<Str>,
    pub memory: Option<Str>,
    pub pods: Option<Str>,
}

pub(super) fn read(findings: &mut Findings, list: Option<&Node>) -> Vec<NodeSpec> {
    let Some(list) = list.filter(|list| !list.is_null()) else {
        return vec![NodeSpec { name: Str::new_static("node-1"), ..NodeSpec::default() }];
    };
    let mut seen = FxHashSet::default();
    let mut nodes = Vec::new();
    for item in findings.list_up_to(list, "`nodes`", limits::NODES) {
        let Some(node) = read_node(findings, item) else { continue };
        if !seen.insert(node.name.clone()) {
            let cause = format!("two nodes are named {}", quoted(&node.name));
            findings.add(item.span, cause, "rename or remove one");
        }
        nodes.push(node);
    }
    nodes
}

fn read_node(findings: &mut Findings, item: &Node) -> Option<NodeSpec> {
    let keys = NodeForm::KEYS;
    let [name, labels, taints, cpu, memory, pods] = findings.fields_or_name(item, "a node", keys);
    let pods = pods.and_then(|pods| findings.number::<u32>(pods, "`pods`", "a whole number"));
    let unnamed = NodeSpec {
        name: Str::default(),
        labels: labels.map_or(Map::new(), |labels| read_labels(findings, labels)),
        taints: taints.map(|taints| read_taints(findings, taints)).into(),
        cpu: cpu.and_then(|cpu| read_quantity(findings, cpu, "`cpu`", "a quantity: 2 or 500m")),
        memory: memory
            .and_then(|size| read_quantity(findings, size, "`memory`", "a quantity: 4Gi")),
        pods: pods.map(|pods| pods.to_string().into()),
    };
    let name = findings.required(item, name, "name")?;
    let word = findings.word(name, "a node's name")?;
    check(findings, name.span, "node name", word, names::dns_subdomain);
    Some(NodeSpec { name: word.into(), ..unnamed })
}

fn check(findings: &mut Findings, span: Span, what: &str, text: &str, format: names::Format) {
    if let Some(rule) = format(text).into_iter().next() {
        findings.add(span, format!("Kubernetes refuses the {what} {}", quoted(text)), rule);
    }
}

fn read_labels(findings: &mut Findings, labels: &Node) -> Map {
    let entries = findings.entries(labels, "`labels`").into_iter();
    let label = |(key, span, value)| {
        let text = findings.text(value, "a label")?;
        check(findings, span, "label key", key, names::qualified_name);
        check(findings, span, "label value", text, names::label_value);
        Some((key, text))
    };
    entries.filter_map(label).collect()
}

fn read_quantity(findings: &mut Findings, node: &Node, what: &str, wanted: &str) -> Option<Str> {
    let is_valid = |text: &&str| quantity::milli(&(*text).into()).is_some_and(|milli| milli >= 0);
    node.text().filter(is_valid).map(Str::new).or_else(|| findings.mistyped(node, what, wanted))
}

fn read_taints(findings: &mut Findings, list: &Node) -> Vec<Value> {
    let mut seen = FxHashSet::default();
    let mut taints = Vec::new();
    for item in findings.list(list, "`taints`") {
        let Some((key, value, effect)) = read_taint(findings, item) else { continue };
        check(findings, item.span, "taint key", key, names::qualified_name);
        check(findings, item.span, "taint value", value, names::label_value);
        if !TAINT_EFFECTS.contains(&effect) {
            findings.unknown(item.span, "taint effect", effect, TAINT_EFFECTS);
        } else if !seen.insert((key, effect)) {
            findings.add(item.span, "two taints have the same key and effect", "remove one");
        }
        let mut taint = map! { "key" => key, "effect" => effect };
        if !value.is_empty() {
            taint.insert("value", value);
        }
        taints.push(taint.into());
    }
    taints
}

/// A map, or `key=value:Effect` as `kubectl taint` takes it.
fn read_taint<'n>(findings: &mut Findings, item: &'n Node) -> Option<(&'n str, &'n str, &'n str)> {
    if let Some(text) = item.text() {
        let Some((pair, effect)) = text.rsplit_once(':') else {
            return findings.mistyped(item, "a taint", "key=value:NoSchedule, or a map");
        };
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        return Some((key, value, effect));
    }
    let [key, value, effect] = findings.fields(item, "a taint", TaintForm::KEYS);
    let (key, effect) =
        (findings.required(item, key, "key"), findings.required(item, effect, "effect"));
    let value = value.map_or(Some(""), |value| findings.text(value, "`value`"));
    Some((findings.word(key?, "`key`")?, value?, findings.word(effect?, "`effect`")?))
}
