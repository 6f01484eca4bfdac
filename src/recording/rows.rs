//! An outcome as sorted lines, without what Kubernetes picks at random.

use std::collections::BTreeMap;

use itertools::{EitherOrBoth, Itertools};

use crate::outcome::Outcome;
use crate::outcome::difference::{Line, Side};
use crate::outcome::names::without_last_number;
use crate::scenario::Scenario;

/// One outcome. Two are the same if their rows are equal.
pub type Rows = Vec<String>;

pub(super) const ENDPOINTS: &str = " endpoints=";
const ON_NODE: &str = " on=";

/// Whether the scenario has the tag that makes its pods' nodes count.
pub fn compares_nodes(scenario: &Scenario) -> bool {
    scenario.tags.iter().any(|tag| tag == "placement")
}

fn or_dash(value: &Option<impl ToString>) -> String {
    value.as_ref().map_or("-".into(), ToString::to_string)
}

fn scope(namespace: &str) -> String {
    if namespace == "default" { String::new() } else { format!("{namespace}/") }
}

pub fn rows(outcome: &Outcome, with_nodes: bool) -> Rows {
    let pods = outcome.pods.iter().map(|pod| {
        format!(
            "{}{} owner={} [{}] {} {}{} born={}{}",
            scope(&pod.namespace),
            without_last_number(&pod.name),
            or_dash(&pod.owner),
            pod.lasting_labels(),
            pod.images.join("+"),
            pod.status,
            if pod.ready { " ready" } else { "" },
            pod.born,
            if with_nodes { format!("{ON_NODE}{}", or_dash(&pod.node)) } else { String::new() },
        )
    });
    let workloads = outcome.workloads.iter().map(|each| {
        let (scope, kind) = (scope(&each.namespace), each.kind.name());
        let (owner, desired) = (or_dash(&each.owner), or_dash(&each.desired));
        format!("{scope}{kind}/{} owner={owner} desired={desired}", each.name)
    });
    let all = pods.chain(workloads).chain(outcome.rejected.then(|| "rejected".into()));
    let counted = all.sorted().dedup_with_count();
    counted.map(|(count, row)| if count > 1 { format!("{row} x{count}") } else { row }).collect()
}

/// The rows by which a scenario's outcomes are compared.
pub fn compared(scenario: &Scenario, outcome: &Outcome) -> Rows {
    let mut all = rows(outcome, compares_nodes(scenario));
    all.extend(outcome.endpoints.iter().map(|each| {
        let pods = each.pods.iter().map(without_last_number).sorted().join(",");
        format!("{}Service/{}{ENDPOINTS}[{pods}]", scope(&each.namespace), each.service)
    }));
    in_node_order(scenario, &all)
}

/// The same rows for all outcomes that differ only by swapping alike nodes.
pub fn in_node_order(scenario: &Scenario, rows: &[String]) -> Rows {
    let mut ordered = Vec::new();
    let mut by_node = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        match row.rsplit_once(ON_NODE) {
            Some((pod, rest)) => {
                let (node, count) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
                by_node.entry(node).or_default().push((pod, count));
            }
            None => ordered.push(row.clone()),
        }
    }
    for nodes in scenario.alike_nodes() {
        let loads = nodes.iter().filter_map(|node| by_node.remove(node.as_str()));
        let loads = loads.map(|load| load.into_iter().sorted().collect_vec()).sorted();
        by_node.extend(nodes.iter().map(|node| node.as_str()).zip(loads));
    }
    for (node, load) in by_node {
        ordered.extend(load.iter().map(|(pod, count)| format!("{pod}{ON_NODE}{node}{count}")));
    }
    ordered.sort();
    ordered
}

/// The diff of `real` against the nearest of `ours`, or `None` if it is among them.
pub fn difference(ours: &[Rows], real: &Rows) -> Option<Vec<Line>> {
    let against = |ours: &Rows| {
        let pairs = ours.iter().merge_join_by(real, Ord::cmp);
        let lines = pairs.map(|pair| match pair {
            EitherOrBoth::Left(row) => Line { side: Side::Predicted, text: row.clone() },
            EitherOrBoth::Right(row) => Line { side: Side::Actual, text: row.clone() },
            EitherOrBoth::Both(row, _) => Line { side: Side::Both, text: row.clone() },
        });
        lines.collect_vec()
    };
    let distance = |lines: &Vec<Line>| lines.iter().filter(|line| line.side != Side::Both).count();
    ours.iter().map(against).min_by_key(distance).filter(|lines| distance(lines) > 0)
}
