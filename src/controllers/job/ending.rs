//! When a Job's end is certain, in the order that `syncJob` asks.

use super::Pass;
use super::policy::Action;
use super::spec::number;
use crate::cluster::Ending;

impl Pass<'_> {
    /// An end that does not wait for the active pods.
    pub(super) fn early_ending(&self) -> Option<Ending> {
        let (spec, status) = (&self.spec, &self.status);
        let mut failed = status.failed;
        for pod in self.tracked().filter(|pod| spec.has_failed(pod)) {
            match self.action(pod) {
                Action::FailJob(message) => return Some(Ending::PodFailurePolicy(message)),
                action => failed += u32::from(action != Action::Ignore),
            }
        }
        let limit = number(&spec.value["backoffLimit"]).unwrap_or(u32::MAX);
        let lost = status.failed_indexes.count();
        if failed > limit || self.restarts() >= u64::from(limit.max(1)) {
            Some(Ending::BackoffLimitExceeded)
        } else if self.deadline().is_some_and(|due| due <= self.cluster.now().clock) {
            Some(Ending::DeadlineExceeded)
        } else if number(&spec.value["maxFailedIndexes"]).is_some_and(|most| lost > most) {
            Some(Ending::MaxFailedIndexesExceeded)
        } else if lost > 0 && Some(lost + status.succeeded) >= spec.completions {
            Some(Ending::FailedIndexes)
        } else {
            self.success_rule().map(Ending::SuccessPolicy)
        }
    }

    /// A work queue is done once one pod has succeeded and all have stopped.
    pub(super) fn is_complete(&self) -> bool {
        self.active.is_empty() && self.status.succeeded >= self.spec.completions.unwrap_or(1)
    }

    /// The clock reading at which `activeDeadlineSeconds` runs out.
    pub(super) fn deadline(&self) -> Option<i64> {
        let started = self.status.started.filter(|_| !self.spec.suspend)?;
        Some(started.clock.saturating_add(self.spec.value["activeDeadlineSeconds"].as_int()?))
    }

    /// What `pastBackoffLimitOnFailure` adds up.
    fn restarts(&self) -> u64 {
        if self.spec.value["template"]["spec"]["restartPolicy"].text() != "OnFailure" {
            return 0;
        }
        let running = self.pods.iter().filter(|pod| !pod.pod().phase.has_ended());
        running.map(|pod| u64::from(pod.pod().restarts) * pod.pod_spec().images.len() as u64).sum()
    }
}
