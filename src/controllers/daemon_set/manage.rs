//! Giving each node the pod that it should have, and no other (`manage`, `podsShouldBeOnNode`).

use itertools::Itertools;

use super::{Site, Survey, Work};
use crate::cluster::{DaemonRule, Object, Phase, split_handle};

/// What a sync may do before it thinks of updates; never no way at all.
pub fn ways<'a>(survey: &'a Survey<'a>) -> Vec<Work<'a>> {
    let (mut work, surges) = (Work::default(), survey.surges());
    for site in &survey.sites {
        if !site.may_keep {
            // A bound pod of a node that is gone is left to the pod garbage collector.
            let pods =
                site.live_pods().filter(|pod| site.node.is_some() || pod.pod().node.is_none());
            work.deletions.extend(pods.map(|pod| (pod, DaemonRule::Ineligible)));
            continue;
        }
        let succeeded = site.live_pods().filter(|pod| pod.pod().phase == Phase::Succeeded);
        work.deletions.extend(succeeded.map(|pod| (pod, DaemonRule::Ended)));
        let running = || site.live_pods().filter(|pod| pod.is_active_pod());
        match running().count() {
            // Without surge, even a pod that is being deleted holds the node's place.
            0 if site.should_run && (surges || site.pods.is_empty()) => {
                work.creations.push((site, DaemonRule::Missing { node: site.name.into() }));
            }
            0 | 1 => {}
            _ => {
                let ways = surplus(survey, running().collect());
                if ways.len() > 1 {
                    return ways;
                }
                work.deletions.extend(ways.into_iter().flat_map(|way| way.deletions));
            }
        }
    }
    let (cluster, set) = (survey.cluster, survey.set);
    if work.creations.len() < 2 || !cluster.awaits_handle(&set.meta.namespace, set.name()) {
        return vec![work];
    }
    // A step names a pod by its number, and any node may get that one.
    let classes = cluster.node_classes();
    let class = |(site, _): &&(&Site, _)| classes.of(site.name);
    let first = |creation: &(&'a Site<'a>, DaemonRule)| Work {
        creations: vec![creation.clone()],
        deletions: work.deletions.clone(),
    };
    work.creations.iter().unique_by(class).map(first).collect()
}

/// The ways to thin out the several pods that run on one node.
fn surplus<'a>(survey: &Survey, pods: Vec<&'a Object>) -> Vec<Work<'a>> {
    let delete = |deletions| Work { deletions, creations: Vec::new() };
    let (new, old): (Vec<&Object>, Vec<_>) =
        pods.iter().partition(|pod| !survey.surges() || survey.has_hash(pod));
    if let ([new], [old]) = (&new[..], &old[..]) {
        let is_done = !old.pod().is_ready() || survey.is_available(new);
        return vec![delete(Vec::from_iter(is_done.then_some((*old, DaemonRule::Superseded))))];
    }
    let alike = if new.len() > 1 { new } else { old };
    let keepers = alike.iter().filter(|pod| !alike.iter().any(|other| surely_outranks(other, pod)));
    let keep = |keeper: &&Object| {
        let others = alike.iter().filter(|pod| pod.id != keeper.id);
        delete(others.map(|pod| (*pod, DaemonRule::Duplicate)).collect())
    };
    keepers.unique_by(|pod| pod.likeness()).map(keep).collect()
}

/// Pods of one second go by name, but two pods of one step may or may not share their second.
fn surely_outranks(one: &Object, other: &Object) -> bool {
    let rank = |pod: &Object| (pod.pod().node.is_none(), pod.meta.created);
    let hides = |pod: &Object, rival: &Object| {
        split_handle(pod.name()).is_some_and(|(prefix, _)| rival.name().starts_with(prefix))
    };
    let by_name = one.name() < other.name() && !hides(one, other) && !hides(other, one);
    rank(one) < rank(other) || (rank(one) == rank(other) && one.id < other.id && by_name)
}
