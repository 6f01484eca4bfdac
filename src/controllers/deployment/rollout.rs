//! The two strategies for moving pods to a new template.

use super::{Pass, available, size};
use crate::api::Kind;
use crate::cluster::{Object, ScaleCause};
use crate::controllers::Ties;

impl Pass<'_> {
    /// Mirrors `rolloutRolling`. Tells whether there was nothing to do.
    pub(super) fn roll(&mut self, ties: Ties) -> bool {
        let Some(new) = self.new else {
            self.create_replica_set(self.surged_size(0));
            return false;
        };
        let current = size(&self.sets[new]);
        let per_round = self.strategy.max_surge + self.strategy.max_unavailable;
        let leaps = ties.allow_leap(self.cluster, self.replicas - current, per_round)
            && !self.cluster.has_placement_rules();
        let resized = if current >= self.replicas || leaps {
            self.resize(new, self.replicas, ScaleCause::Replicas)
        } else {
            self.resize(new, self.surged_size(current), ScaleCause::Surge)
        };
        !resized && !self.scale_down_old(new)
    }

    /// Mirrors `NewRSNewReplicas`.
    fn surged_size(&self, current: i64) -> i64 {
        let room = (self.most_replicas() - self.total_size()).max(0);
        (current + room).min(self.replicas)
    }

    /// Mirrors `reconcileOldReplicaSets`. Tells whether any set shrank.
    fn scale_down_old(&mut self, new: usize) -> bool {
        let min_available = self.replicas - self.strategy.max_unavailable;
        let new_unavailable = size(&self.sets[new]) - available(&self.sets[new]);
        let mut slack = self.total_size() - min_available - new_unavailable;
        if slack <= 0 {
            return false;
        }
        let active: Vec<_> = self.old().filter(|at| size(&self.sets[*at]) > 0).collect();
        let mut shrank = false;
        for &at in &active {
            let cut = slack.min(size(&self.sets[at]) - available(&self.sets[at]));
            // A status that lags behind the size makes `cleanupUnhealthyReplicas` give up.
            if cut < 0 {
                return shrank;
            }
            shrank |= self.resize(at, size(&self.sets[at]) - cut, ScaleCause::Unhealthy);
            slack -= cut;
        }
        let all_available: i64 =
            active.iter().chain([&new]).map(|at| available(&self.sets[*at])).sum();
        let mut spare = (all_available - min_available).max(0);
        for at in active {
            let cut = spare.min(size(&self.sets[at]));
            shrank |= self.resize(at, size(&self.sets[at]) - cut, ScaleCause::Unavailable);
            spare -= cut;
        }
        shrank
    }

    /// Mirrors `rolloutRecreate`. Tells whether there was nothing to do.
    pub(super) fn recreate(&mut self) -> bool {
        let mut shrank = false;
        for at in self.old() {
            shrank |= self.resize(at, 0, ScaleCause::Recreate);
        }
        // A pod's removal wakes the controller only if no pod is left, and ended ones count there.
        let old_pods = self.old().flat_map(|at| self.cluster.controlled(&self.sets[at], Kind::Pod));
        let (ended, running): (Vec<_>, Vec<_>) = old_pods
            .filter(|pod| !pod.meta.is_deleting() && pod.pod().node.is_some())
            .partition(|pod| pod.pod().phase.has_ended());
        self.may_doze = shrank && !ended.is_empty() && !running.is_empty();
        let is_roused =
            ended.is_empty() || self.deadline().is_some_and(|due| due <= self.cluster.now().clock);
        self.status
            .dozing
            .take_if(|generation| is_roused || *generation != self.deployment.meta.generation);
        if shrank
            || self.status.dozing.is_some()
            || self.old().any(|at| self.still_runs_pods(&self.sets[at]))
        {
            return false;
        }
        match self.new {
            Some(new) => !self.resize(new, self.replicas, ScaleCause::Replicas),
            None => {
                self.create_replica_set(self.replicas);
                false
            }
        }
    }

    /// Mirrors `oldPodsRunning`: terminating pods count until they have ended.
    fn still_runs_pods(&self, set: &Object) -> bool {
        set.replica_status().replicas > 0
            || self.cluster.controlled(set, Kind::Pod).any(|pod| !pod.pod().phase.has_ended())
    }
}
