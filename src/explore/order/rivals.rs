//! Which families compete for places on the nodes, so that the order of their moves matters.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::api::{Kind, quantity};
use crate::cluster::{Cluster, Id, Object, PodSpec, Pull, digest};
use crate::controllers::{deployment, scarcity, scheduler};
use crate::explore::family::{family, family_of_task};
use crate::explore::mood::{self, Mood, size};
use crate::explore::world::World;
use crate::limits;
use crate::value::Map;

#[derive(Clone, PartialEq)]
pub enum Rivals {
    Everybody,
    Only(Vec<Id>),
}

/// What, besides an even spread, rivals may be competing over.
#[derive(Clone, Copy, Default)]
pub struct Stakes {
    pub quotas: bool,
    pub priorities: bool,
    /// What a pod holds until it is gone: a node's room, a host port, or a place by affinity.
    pub room: bool,
}

impl Stakes {
    pub fn of(cluster: &Cluster) -> Stakes {
        let holds_room = |group: &Group| {
            let needs = group.spec.needs();
            !needs.ports.is_empty() || !needs.terms.is_empty()
        };
        Stakes {
            quotas: cluster.all(Kind::ResourceQuota).next().is_some(),
            priorities: scheduler::priorities_may_differ(cluster),
            room: cluster.all(Kind::Node).any(|node| scheduler::is_limited(node))
                || (cluster.has_placement_rules() && groups(cluster).iter().any(holds_room)),
        }
    }
}

/// Alike pods of one family, which exist or may come to.
struct Group<'a> {
    family: Id,
    labels: &'a Map,
    spec: &'a PodSpec,
    count: i64,
    /// A DaemonSet's pods never meet, unless its update surges.
    is_one_per_node: bool,
}

#[derive(PartialEq)]
enum Supply {
    /// No node ever turns a pod away for want of room.
    Plenty,
    /// Some node may, but never all.
    Enough,
    Short,
}

impl Rivals {
    pub fn includes(&self, family: Id) -> bool {
        match self {
            Rivals::Everybody => true,
            Rivals::Only(families) => families.contains(&family),
        }
    }

    pub fn is_nobody(&self) -> bool {
        matches!(self, Rivals::Only(families) if families.is_empty())
    }

    pub fn find(world: &World, sees_placement: bool) -> Rivals {
        let cluster = &world.cluster;
        if vie_for_a_quota(cluster) {
            return Rivals::Everybody;
        }
        let nodes = || cluster.all(Kind::Node);
        let is_limited = nodes().any(|node| scheduler::is_limited(node));
        if !is_limited && !cluster.has_placement_rules() {
            return Rivals::Only(Vec::new());
        }
        let groups = groups(cluster);
        let supply = if is_limited { supply(cluster, &groups) } else { Supply::Plenty };
        // Scores decide which node a pod gets, but never whether it gets one.
        let scores_count = nodes().nth(1).is_some()
            && (sees_placement || busy_pods(world) <= limits::SCORED_RACE_PODS);
        let shares_load =
            supply == Supply::Enough || nodes().any(|node| scheduler::is_scored(node));
        if supply == Supply::Short || (scores_count && shares_load) {
            return Rivals::Everybody;
        }
        let mut families = Vec::new();
        for one in groups.iter().filter(|one| one.spec.has_placement_rules()) {
            for other in groups.iter().filter(|other| minds(one, other, scores_count)) {
                families.extend([one.family, other.family]);
            }
        }
        Rivals::Only(families.into_iter().unique().collect())
    }
}

/// A lone rollout that is sure to finish within the quotas has no rival.
fn vie_for_a_quota(cluster: &Cluster) -> bool {
    let is_only_delayed = |root: &Arc<Object>| {
        mood::of(cluster, root) == Mood::Converging && scarcity::can_only_delay(cluster, root)
    };
    cluster.all(Kind::ResourceQuota).map(|quota| &quota.meta.namespace).dedup().any(|namespace| {
        scarcity::is_scarce(cluster, namespace)
            && !cluster.all_in(Kind::Deployment, namespace).any(is_only_delayed)
    })
}

/// Whether the place of one group's pods can depend on where the other's are.
fn minds(one: &Group, other: &Group, scores_count: bool) -> bool {
    let needs = one.spec.needs();
    let terms =
        needs.terms.iter().map(|term| (!matches!(term.pull, Pull::Preferred(_)), &term.selector));
    let mut rules =
        terms.chain(needs.spreads.iter().map(|spread| (spread.is_hard, &spread.selector)));
    let are_one_per_node = one.family == other.family && one.is_one_per_node;
    (!are_one_per_node && needs.clashes(other.spec.needs()))
        || rules
            .any(|(is_hard, selector)| (is_hard || scores_count) && selector.matches(other.labels))
}

fn groups(cluster: &Cluster) -> Vec<Group<'_>> {
    let mut groups = FxHashMap::default();
    for object in cluster.objects() {
        let root = family(cluster, object);
        let (labels, spec, count) = match object.as_workload() {
            Some(workload) if root.id == object.id => (
                workload.template.labels(),
                workload.template.pod_spec(),
                most_pods(cluster, object),
            ),
            Some(workload) => {
                let missing =
                    most_pods(cluster, object) - cluster.active_pods(object).count() as i64;
                (workload.template.labels(), workload.template.pod_spec(), missing.max(0))
            }
            None if object.kind() == Kind::Pod && !object.pod().phase.has_ended() => {
                (&object.meta.labels, object.pod_spec(), 1)
            }
            None => continue,
        };
        let surge = &root.content["spec"]["updateStrategy"]["rollingUpdate"]["maxSurge"];
        let is_one_per_node =
            root.kind() == Kind::DaemonSet && quantity::scaled(surge, 100, true) == 0;
        let key = digest(&(root.id, labels, spec.digest()));
        groups
            .entry(key)
            .or_insert(Group { family: root.id, labels, spec, count: 0, is_one_per_node })
            .count += count;
    }
    groups.into_values().collect()
}

/// How many pods a workload may want at one time.
fn most_pods(cluster: &Cluster, root: &Object) -> i64 {
    match root.kind() {
        Kind::Deployment => size(root) + deployment::Strategy::of(root).max_surge,
        Kind::DaemonSet => cluster.all(Kind::Node).count() as i64,
        Kind::Job => root.content["spec"]["parallelism"].as_int().unwrap_or(1),
        _ => root.as_workload().map_or(1, |workload| workload.replicas),
    }
}

/// The pods of the families that have work to do.
fn busy_pods(world: &World) -> i64 {
    let cluster = &world.cluster;
    let roots = world.agenda.due.iter().filter_map(|task| family_of_task(cluster, *task));
    let pods = |root: &Object| match root.kind() {
        Kind::Pod => 1,
        Kind::Deployment => size(root),
        _ => root.as_workload().map_or(0, |_| most_pods(cluster, root)),
    };
    roots.unique_by(|root| root.id).map(pods).sum()
}

/// Judges by every pod that exists or may come to, as if all were there together.
fn supply(cluster: &Cluster, groups: &[Group]) -> Supply {
    let mut full_nodes = 0;
    for resource in 0..3 {
        let request = |group: &Group| group.spec.needs().requests[resource];
        let total: i128 = groups.iter().map(|group| request(group) * i128::from(group.count)).sum();
        let rooms = cluster.all(Kind::Node).map(|node| scheduler::capacity(node)[resource]);
        let smallest = rooms.min().unwrap_or(0);
        if total > smallest {
            let slack = smallest - groups.iter().map(request).max().unwrap_or(0);
            if slack < 0 {
                return Supply::Short;
            }
            full_nodes += total / (slack + 1);
        }
    }
    let has_a_node_left =
        |group: &Group| scheduler::eligible_nodes(cluster, group.spec).count() as i128 > full_nodes;
    match full_nodes {
        0 => Supply::Plenty,
        _ if groups.iter().all(has_a_node_left) => Supply::Enough,
        _ => Supply::Short,
    }
}
