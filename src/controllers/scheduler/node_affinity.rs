//! `nodeSelector` and node affinity.

use crate::api::{Requirement, keys};
use crate::cluster::Object;
use crate::value::Value;

/// Mirrors `GetRequiredNodeAffinity(pod).Match`.
pub fn is_required_met(spec: &Value, node: &Object) -> bool {
    let required = &spec["affinity"]["nodeAffinity"][keys::REQUIRED_TERMS];
    spec["nodeSelector"].map().iter().all(|(key, value)| node.meta.labels.get(key) == Some(value))
        && matches_node_selector(required, node)
}

/// Whether any term of a NodeSelector matches. A selector that is absent allows every node.
pub fn matches_node_selector(selector: &Value, node: &Object) -> bool {
    selector.is_null()
        || selector["nodeSelectorTerms"].items().iter().any(|term| matches(term, node))
}

/// Whether each required term lists nodes by name, and none lists this one (`PreFilter`).
pub fn names_other_nodes(spec: &Value, node: &Object) -> bool {
    let required = &spec["affinity"]["nodeAffinity"][keys::REQUIRED_TERMS];
    let leaves_out = |field: &Value| {
        field["operator"].text() == "In"
            && field["values"].items().iter().all(|name| name.text() != node.name())
    };
    let terms = required["nodeSelectorTerms"].items();
    !terms.is_empty() && terms.iter().all(|term| term["matchFields"].items().iter().any(leaves_out))
}

/// The sum of the weights of the preferred terms that a node matches.
pub fn preference(spec: &Value, node: &Object) -> i64 {
    let terms = spec["affinity"]["nodeAffinity"][keys::PREFERRED_TERMS].items();
    let met = terms.iter().filter(|term| matches(&term["preference"], node));
    met.filter_map(|term| term["weight"].as_int()).sum()
}

/// An empty term matches no node.
fn matches(term: &Value, node: &Object) -> bool {
    let (expressions, fields) = (term["matchExpressions"].items(), term["matchFields"].items());
    let holds = |expression: &Value, value: Option<&str>| {
        Requirement::from_expression(expression).holds(value)
    };
    expressions.len() + fields.len() > 0
        && expressions.iter().all(|each| holds(each, node.meta.labels[each["key"].text()].as_str()))
        && fields.iter().all(|each| holds(each, Some(node.name())))
}
