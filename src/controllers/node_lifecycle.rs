//! The node lifecycle controller: noticing a silent node, and the taints that follow conditions.

use std::sync::Arc;

use itertools::Itertools;

use super::taints::{self, NO_EXECUTE, NO_SCHEDULE};
use super::{Move, Plan};
use crate::api::{Kind, keys};
use crate::cluster::{Cluster, Object, Rule, Write};
use crate::map;
use crate::value::Value;

/// The 50 s of grace run from the last heartbeat, up to 10 s earlier, and both it and
/// their end are noticed by a check that runs every 5 s.
const SILENCE_NOTICED: (i64, i64) = (40, 60);
/// Zones above this size are slowed down by a partial outage; smaller ones stop evicting.
const LARGE_ZONE: usize = 50;

/// Taints that mirror a condition. The controller removes them while the condition is absent.
const CONDITION_TAINTS: [&str; 7] = [
    keys::UNREACHABLE,
    keys::UNSCHEDULABLE,
    keys::NOT_READY,
    keys::MEMORY_PRESSURE,
    keys::DISK_PRESSURE,
    keys::PID_PRESSURE,
    keys::NETWORK_UNAVAILABLE,
];

/// The write that silences a node's kubelet, or brings it back.
pub fn set_silent(cluster: &Cluster, node: &Object, silent: bool) -> Write {
    let was_lost = node.node_status().lost_since.is_some();
    let rule = if was_lost && !silent { Rule::NodeBack } else { Rule::Bookkeeping };
    Write::change(node, rule, |copy| {
        let status = copy.node_status_mut();
        if silent {
            status.silent_since.get_or_insert(cluster.now().clock);
        } else {
            (status.silent_since, status.lost_since, status.taint_slipped) = (None, None, false);
        }
    })
}

/// Mirrors `monitorNodeHealth`, `doNoScheduleTaintingPass` and `doNoExecuteTaintingPass`.
pub(super) fn monitor(cluster: &Cluster) -> Plan {
    let unnoticed = cluster.all(Kind::Node).filter(|node| !is_lost(node));
    let silent = unnoticed.filter_map(|node| Some((node.node_status().silent_since?, node)));
    let mut wake_at = None;
    if let Some((since, node)) = silent.min_by_key(|(since, _)| *since) {
        let Some(pace) = cluster.pace() else { return Plan::choose_pace() };
        let due = since + pace.within(SILENCE_NOTICED);
        if due <= cluster.now().clock {
            // Losing the last node stops all evictions, but its own taint can get out first.
            let is_last =
                cluster.all(Kind::Node).all(|other| other.id == node.id || is_lost(other));
            // The search takes the last way first, and prints what it finds first: the usual one.
            let ways: &[bool] = if is_last { &[true, false] } else { &[false] };
            return Plan::any_of(ways.iter().map(|slipped| mark_lost(cluster, node, *slipped)));
        }
        wake_at = Some(due);
    }
    let all_lost = cluster.all(Kind::Node).all(|node| is_lost(node));
    let turn = if all_lost { None } else { next_to_taint(cluster) };
    let now = cluster.now().clock;
    let writes = cluster.all(Kind::Node).filter_map(|node| {
        let its_turn = turn.is_some_and(|(due, next)| next.id == node.id && due <= now);
        let evicting = node.node_status().taint_slipped
            || (is_lost(node) && !all_lost && (its_turn || evicting_since(node).is_some()));
        retaint(node, evicting, now)
    });
    Plan::of(writes).waking_at(wake_at).waking_at(turn.map(|(due, _)| due).filter(|due| *due > now))
}

pub(super) fn is_lost(node: &Object) -> bool {
    node.node_status().lost_since.is_some()
}

fn evicting_since(node: &Object) -> Option<i64> {
    node.node_status()
        .evicting_since
        .iter()
        .find(|(key, _)| key == keys::UNREACHABLE)
        .map(|(_, since)| *since)
}

pub(super) fn mark_lost(cluster: &Cluster, node: &Object, taint_slipped: bool) -> Move {
    let now = cluster.now().clock;
    let lose = |copy: &mut Object| {
        let status = copy.node_status_mut();
        (status.lost_since, status.taint_slipped) = (Some(now), taint_slipped);
    };
    let ready = cluster.pods_on(node).filter(|pod| pod.pod().is_ready());
    let unready = ready.map(|pod| {
        Write::change(pod, Rule::NodeLost, |copy| {
            (copy.pod_mut().ready_since, copy.pod_mut().changed) = (None, cluster.now())
        })
    });
    [Write::change(node, Rule::NodeLost, lose)].into_iter().chain(unready).collect()
}

/// The lost node that is next to get the NoExecute taint, and when. Each zone has its own rate.
fn next_to_taint(cluster: &Cluster) -> Option<(i64, &Arc<Object>)> {
    cluster.all(Kind::Node).find(|node| is_lost(node))?;
    let zones = cluster.all(Kind::Node).into_group_map_by(|node| {
        ["topology.kubernetes.io/region", keys::ZONE].map(|key| node.meta.labels[key].text())
    });
    let turns = zones.into_values().filter_map(|nodes| {
        let lost = nodes.iter().filter(|node| is_lost(node)).count();
        let partial_outage = lost > 2 && lost < nodes.len() && lost * 100 >= nodes.len() * 55;
        let interval = match partial_outage {
            false => 10,
            true if nodes.len() > LARGE_ZONE => 100,
            true => return None,
        };
        let free_at = nodes
            .iter()
            .filter_map(|node| evicting_since(node))
            .max()
            .map_or(0, |last| last + interval);
        let waiting = nodes.into_iter().filter(|node| evicting_since(node).is_none());
        let (since, node) = waiting
            .filter_map(|node| Some((node.node_status().lost_since?, node)))
            .min_by_key(|(since, _)| *since)?;
        Some((since.max(free_at), node))
    });
    turns.min_by_key(|(due, node)| (*due, node.id))
}

/// The write that makes a node's taints agree with its conditions, if they do not.
fn retaint(node: &Object, evicting: bool, now: i64) -> Option<Write> {
    let wanted = [
        (keys::UNSCHEDULABLE, NO_SCHEDULE, node.content["spec"]["unschedulable"].is_true()),
        (keys::UNREACHABLE, NO_SCHEDULE, is_lost(node)),
        (keys::UNREACHABLE, NO_EXECUTE, evicting),
    ];
    let is = |taint: &Value, key: &str, effect: &str| {
        taint["key"].text() == key && taint["effect"].text() == effect
    };
    let is_managed = |taint: &Value| {
        CONDITION_TAINTS.iter().any(|key| is(taint, key, NO_SCHEDULE))
            || is(taint, keys::UNREACHABLE, NO_EXECUTE)
    };
    let wanted = wanted.into_iter().filter(|(.., holds)| *holds);
    let mut all = node.taints().to_vec();
    all.retain(|taint| {
        !is_managed(taint) || wanted.clone().any(|(key, effect, _)| is(taint, key, effect))
    });
    for (key, effect, _) in wanted {
        if !all.iter().any(|taint| is(taint, key, effect)) {
            all.push(map! { "effect" => effect, "key" => key }.into());
        }
    }
    let known = &node.node_status().evicting_since;
    let since = |taint: &Value| {
        let earlier = known.iter().find(|(key, _)| key == taint["key"].text());
        earlier.cloned().unwrap_or((taint["key"].to_str(), now))
    };
    let evicting_since: Vec<_> =
        all.iter().filter(|taint| taints::evicts(taint)).map(since).collect();
    (all != node.taints() || evicting_since != *known).then(|| {
        Write::change(node, Rule::Bookkeeping, |copy| {
            copy.set_spec_field("taints", (!all.is_empty()).then_some(all));
            copy.node_status_mut().evicting_since = evicting_since;
        })
    })
}
