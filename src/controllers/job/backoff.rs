//! How long a Job waits after failures, as a whole or per index, and how long its kubelet does.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Pass;
use super::policy::Action;
use crate::api::Kind;
use crate::cluster::{Containers, Object, Phase};

/// The annotations by which a pod hands the failures of its index on to the next.
pub const FAILURES: &str = "batch.kubernetes.io/job-index-failure-count";
pub const IGNORED_FAILURES: &str = "batch.kubernetes.io/job-index-ignored-failure-count";

const FIRST_DELAY: i64 = 10;
const LONGEST_DELAY: i64 = 600;
const LONGEST_RESTART_DELAY: i64 = 300;

fn delay(failures: u32, longest: i64) -> i64 {
    (FIRST_DELAY << failures.saturating_sub(1).min(16)).min(longest)
}

/// When the kubelet next restarts the crashing containers of a Job's pod. No other controller
/// counts restarts.
pub fn next_restart(pod: &Object) -> Option<i64> {
    let status = pod.pod();
    let counts = status.containers == Containers::Waiting("CrashLoopBackOff")
        && pod.meta.controller()?.known_kind == Some(Kind::Job);
    counts.then(|| status.changed.clock + delay(status.restarts, LONGEST_RESTART_DELAY))
}

/// Mirrors `getFinishedTime`: a pod on a lost node ended when it was last ready.
fn ended_at(pod: &Object) -> i64 {
    let status = pod.pod();
    let has_stopped = status.containers != Containers::Unreported && !status.is_ready();
    if has_stopped { status.changed } else { pod.meta.deleted.unwrap_or(pod.meta.created) }.clock
}

pub fn handed_on(pod: &Object, annotation: &str) -> u32 {
    pod.meta.annotations[annotation].text().parse().unwrap_or(0)
}

fn earlier_failures(pod: &Object) -> u32 {
    handed_on(pod, FAILURES).saturating_add(handed_on(pod, IGNORED_FAILURES))
}

/// When the index of this failed pod may have another (`getRemainingTimePerIndex`).
pub fn heir_due(pod: &Object) -> i64 {
    ended_at(pod) + delay(earlier_failures(pod).saturating_add(1), LONGEST_DELAY)
}

impl<'a> Pass<'a> {
    /// Mirrors `newBackoffRecord`, or with a limit per index, `calculateFailedIndexes`.
    pub(super) fn note_failures(&mut self) {
        let mut failed: Vec<_> = self.tracked().filter(|pod| self.spec.has_failed(pod)).collect();
        if let Some((limit, end)) = self.spec.limit_per_index.zip(self.spec.indexes()) {
            failed.retain(|pod| match self.action(pod) {
                Action::FailIndex => true,
                Action::Ignore => false,
                _ => handed_on(pod, FAILURES) >= limit,
            });
            let indexes = failed.iter().filter_map(|pod| self.spec.index_of(pod));
            indexes.for_each(|index| self.status.failed_indexes.insert(index));
            return self.status.failed_indexes.truncate(end);
        }
        let successes = self.tracked().filter(|pod| pod.pod().phase == Phase::Succeeded);
        if let Some(success) = successes.map(ended_at).max() {
            (self.status.failures_in_a_row, self.status.last_failure) = (0, 0);
            failed.retain(|pod| ended_at(pod) > success);
        }
        if let Some(last) = failed.iter().map(|pod| ended_at(pod)).max() {
            self.status.failures_in_a_row += failed.len() as u32;
            self.status.last_failure = last;
        }
    }

    /// The clock reading before which the Job creates no pod, if that is still to come.
    pub(super) fn backed_off_until(&self) -> Option<i64> {
        let failures = self.status.failures_in_a_row;
        let due = self.status.last_failure + delay(failures, LONGEST_DELAY);
        (failures > 0 && due > self.cluster.now().clock).then_some(due)
    }

    pub(super) fn active_indexes(&self) -> FxHashSet<u32> {
        self.active.iter().filter_map(|pod| self.spec.index_of(pod)).collect()
    }

    /// By index, the failed pod that is kept until another has taken over its count
    /// (`getPodsWithDelayedDeletionPerIndex`).
    pub(super) fn awaiting_heir(&self) -> FxHashMap<u32, &'a Object> {
        let mut last = FxHashMap::default();
        if self.spec.limit_per_index.is_none() {
            return last;
        }
        let (status, active) = (&self.status, self.active_indexes());
        for pod in self.tracked() {
            if let Some(index) = self.spec.index_of(pod)
                && !active.contains(&index)
                && !status.completed_indexes.contains(index)
                && !status.failed_indexes.contains(index)
            {
                let known = last.entry(index).or_insert(pod);
                if earlier_failures(known) <= earlier_failures(pod) {
                    *known = pod;
                }
            }
        }
        last
    }
}
