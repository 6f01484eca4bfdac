//! StatefulSets: one pod for each ordinal, made, removed and updated in order.

mod claims;
mod identity;
mod mistaken;
mod replicas;
mod stride;

use std::ops::Range;
use std::sync::Arc;

pub use identity::is_member;

use super::claim::Claim;
use super::history::History;
use super::{Blocked, Move, Plan};
use crate::api::keys;
use crate::cluster::{
    Belief, Cluster, Halt, Object, Rule, StatefulRule, StatefulStatus, Stride, Write,
};
use crate::value::Value;

/// With a longer name, whether the revision's name fits into a label depends on its hash.
const LONGEST_NAME: usize = 52;

/// One sync of a set.
struct Pass<'a> {
    cluster: &'a Cluster,
    set: &'a Object,
    spec: &'a Value,
    /// The revision of the last finished rollout, and that of the present template.
    current: &'a Object,
    update: &'a Object,
    ordinals: Range<usize>,
    /// The pod of each of those ordinals.
    replicas: Vec<Option<&'a Object>>,
    /// The pods of other ordinals, the highest first.
    condemned: Vec<(usize, &'a Object)>,
    /// OrderedReady: one pod at a time.
    ordered: bool,
    writes: Move,
    /// Creations of which any one may come first.
    rivals: Vec<Move>,
    /// Whether the missing pods are such rivals, once that is known.
    is_contested: Option<bool>,
    obstacle: Option<StatefulRule>,
    stride: Option<Stride>,
}

pub fn is_parallel(set: &Object) -> bool {
    set.content["spec"]["podManagementPolicy"].text() == "Parallel"
}

fn revision_of(pod: &Object) -> &str {
    pod.meta.labels[keys::REVISION_HASH].text()
}

/// Mirrors `StatefulSetController.sync` and `UpdateStatefulSet`.
pub(super) fn sync(cluster: &Cluster, set: &Object) -> Result<Plan, Halt> {
    if set.name().len() > LONGEST_NAME {
        let what = format!("a StatefulSet whose name has more than {LONGEST_NAME} characters");
        return Err(Halt::Unmodelled(what));
    }
    Halt::if_too_many_pods(set, set.workload().replicas as usize)?;
    if let Some(plan) = stride::go_on(cluster, set)? {
        return Ok(plan);
    }
    let claim = Claim::of(cluster, set);
    if !claim.is_settled() {
        return Ok(claim.plan(cluster, set));
    }
    let history = match History::of(cluster, set) {
        Ok(history) => history,
        Err(first) => return Ok(*first),
    };
    let mut pass = Pass::new(cluster, set, &history);
    pass.sort(&claim.kept);
    if !set.meta.is_deleting() && pass.keep_replicas()? && pass.remove_condemned() {
        pass.roll();
    }
    Ok(pass.finish(&history, &claim.kept))
}

impl<'a> Pass<'a> {
    fn new(cluster: &'a Cluster, set: &'a Object, history: &History<'a>) -> Pass<'a> {
        let spec = &set.content["spec"];
        let start = spec["ordinals"]["start"].as_int().unwrap_or(0) as usize;
        let ordinals = start..start + set.workload().replicas as usize;
        let update = history.latest;
        let current = history.labelled(&set.stateful_status().current_revision).unwrap_or(update);
        let bursts = current.id != update.id && cluster.believes(Belief::RolloutIsAllAtOnce);
        Pass {
            cluster,
            set,
            spec,
            current,
            update,
            ordinals,
            replicas: Vec::new(),
            condemned: Vec::new(),
            ordered: !is_parallel(set) && !bursts,
            writes: Move::new(),
            rivals: Vec::new(),
            is_contested: None,
            obstacle: None,
            stride: None,
        }
    }

    fn sort(&mut self, pods: &[&'a Arc<Object>]) {
        self.replicas = vec![None; self.ordinals.len()];
        for pod in pods {
            let Some(ordinal) = identity::ordinal(self.cluster, self.set, pod) else { continue };
            match ordinal.checked_sub(self.ordinals.start).and_then(|at| self.replicas.get_mut(at))
            {
                Some(place) => *place = Some(pod),
                None => self.condemned.push((ordinal, pod)),
            }
        }
        self.condemned.sort_unstable_by_key(|(ordinal, _)| std::cmp::Reverse(*ordinal));
    }

    fn is_available(&self, pod: &Object) -> bool {
        !pod.meta.is_deleting()
            && self.cluster.is_available(pod, self.set.workload().min_ready_seconds)
    }

    fn rolls(&self) -> bool {
        self.spec["updateStrategy"]["type"].text() == "RollingUpdate"
    }

    fn partition(&self) -> Option<usize> {
        self.spec["updateStrategy"]["rollingUpdate"]["partition"].as_int().map(|at| at as usize)
    }

    fn delete(&mut self, pod: &Object, rule: StatefulRule) {
        if !pod.meta.is_deleting() {
            self.writes.push(Write::delete(pod, Rule::Stateful(rule)));
        }
    }

    /// Mirrors `processCondemned`, and tells whether the sync goes on.
    fn remove_condemned(&mut self) -> bool {
        let condemned = std::mem::take(&mut self.condemned);
        let before = self.writes.len();
        // The scheduler can place this sync's new pods before its deletions arrive.
        if !self.ordered && before > 0 && condemned.iter().any(|(_, pod)| !pod.meta.is_deleting()) {
            return false;
        }
        for (ordinal, pod) in &condemned {
            self.apply_retention(*ordinal, Some(pod));
        }
        if self.writes.len() > before {
            return false;
        }
        if !self.ordered {
            condemned.iter().for_each(|(_, pod)| self.delete(pod, StatefulRule::OutOfRange));
            return true;
        }
        let Some(((ordinal, highest), lower)) = condemned.split_first() else { return true };
        // An unavailable pod goes only if it is the lowest such.
        if self.is_available(highest) || lower.iter().all(|(_, pod)| self.is_available(pod)) {
            self.delete(highest, StatefulRule::OutOfRange);
            self.stride = Some(Stride::Removed(*ordinal));
        }
        false
    }

    /// The end of `updateStatefulSet`: the highest outdated pod goes, once all above it are
    /// available. `maxUnavailable` is behind a feature gate that is off.
    fn roll(&mut self) {
        if self.roll_as_believed() || !self.rolls() {
            return;
        }
        for at in (self.partition().unwrap_or(0)..self.replicas.len()).rev() {
            let Some(pod) = self.replicas[at] else { return };
            if revision_of(pod) != self.update.name() && !pod.pod().phase.has_ended() {
                let is_all_well =
                    self.writes.is_empty() && self.replicas.iter().all(Option::is_some);
                self.stride = is_all_well.then_some(Stride::Replaced(self.ordinals.start + at));
                return self.delete(pod, StatefulRule::Outdated);
            }
            if !self.is_available(pod) {
                return;
            }
        }
    }

    /// Adds the status (`completeRollingUpdate`) and the pruning of history.
    fn finish(mut self, history: &History, pods: &[&Arc<Object>]) -> Plan {
        let is_complete = self.rolls()
            && pods.len() == self.ordinals.len()
            && pods.iter().all(|pod| {
                revision_of(pod) == self.update.name()
                    && pod.pod().is_ready()
                    && !pod.meta.is_deleting()
            });
        let current = if is_complete { self.update } else { self.current };
        let strides = pods.len().max(self.ordinals.len()) >= stride::FEWEST_PODS
            && !self.writes.is_empty()
            && self.obstacle.is_none()
            && !self.is_misled();
        let status = StatefulStatus {
            stride: self.stride.filter(|_| strides),
            observed_generation: self.set.meta.generation,
            current_revision: current.meta.name.clone(),
            update_revision: self.update.meta.name.clone(),
            filled: self.filled(),
            obstacle: self.obstacle.take(),
        };
        let blocked = status.obstacle.is_some().then_some(Blocked::OnAnything);
        let known = self.set.stateful_status();
        if !self.rivals.is_empty() && self.writes.is_empty() && status.filled == known.filled {
            return Plan::any_of(self.rivals);
        }
        if status != *known {
            let news = status.obstacle.clone().filter(|_| status.obstacle != known.obstacle);
            let rule = news.map_or(Rule::Bookkeeping, Rule::Stateful);
            let report = |copy: &mut Object| *copy.stateful_status_mut() = status;
            self.writes.push(Write::change(self.set, rule, report));
        }
        self.writes.extend(history.prune(|revision| {
            revision == current.name() || pods.iter().any(|pod| revision_of(pod) == revision)
        }));
        let min_ready = self.set.workload().min_ready_seconds;
        let available = pods.iter().filter_map(|pod| pod.pod().available_at(min_ready));
        let next = available.filter(|due| *due > self.cluster.now().clock).min();
        Plan::any_of([self.writes]).waking_at(next).blocked(blocked)
    }
}
