//! A Deployment's status, and its progress deadline.

use super::{Pass, is_paused, size};
use crate::cluster::{DeploymentStatus, Object, Progress};
use crate::value::Str;

/// Mirrors `DeploymentComplete`.
pub fn is_complete(deployment: &Object, status: &DeploymentStatus) -> bool {
    [status.updated, status.replicas, status.available]
        .iter()
        .all(|count| i64::from(*count) == size(deployment))
}

/// Mirrors `DeploymentProgressing`.
fn has_progressed(before: &DeploymentStatus, after: &DeploymentStatus) -> bool {
    after.updated > before.updated
        || after.replicas - after.updated < before.replicas - before.updated
        || after.ready > before.ready
        || after.available > before.available
}

impl Pass<'_> {
    pub(super) fn note_progress(&mut self, progress: Progress) {
        self.status.progress = Some(progress);
        self.status.progressed_at = self.cluster.now().clock;
        self.status.failure = None;
    }

    /// Ends the sync as an error would, so that the counts stay as they were.
    pub(super) fn note_refusal(&mut self, message: Str) {
        self.is_refused = true;
        if self.status.failure.as_ref() != Some(&message) {
            self.note_progress(Progress::ReplicaSetCreateError);
            self.status.failure = Some(message);
        }
    }

    /// Mirrors `checkPausedConditions`, which stops the deadline. Tells whether it is paused.
    pub(super) fn note_pause(&mut self) -> bool {
        let paused = is_paused(self.deployment);
        match (self.status.progress, paused) {
            (Some(Progress::DeploymentPaused), false) => {
                self.note_progress(Progress::DeploymentResumed)
            }
            (Some(Progress::ProgressDeadlineExceeded | Progress::DeploymentPaused), _)
            | (_, false) => {}
            (_, true) => self.note_progress(Progress::DeploymentPaused),
        }
        paused
    }

    /// Mirrors `calculateStatus`.
    pub(super) fn count_replicas(&mut self) {
        let statuses = || self.sets.iter().map(|set| set.replica_status());
        let available: u32 = statuses().map(|status| status.available).sum();
        self.status = DeploymentStatus {
            observed_generation: self.deployment.meta.generation,
            replicas: statuses().map(|status| status.replicas).sum(),
            updated: self.new.map_or(0, |at| self.sets[at].replica_status().replicas),
            ready: statuses().map(|status| status.ready).sum(),
            available,
            unavailable: (self.total_size() - i64::from(available)).try_into().unwrap_or(0),
            minimum_available: i64::from(available)
                >= self.replicas - self.strategy.max_unavailable,
            ..self.status.clone()
        };
    }

    /// The clock reading by which the rollout must have progressed again.
    pub(super) fn deadline(&self) -> Option<i64> {
        let allowed = self.deployment.content["spec"]["progressDeadlineSeconds"].as_int();
        Some(self.status.progressed_at + allowed.filter(|seconds| *seconds < i32::MAX.into())?)
    }

    /// Mirrors `syncRolloutStatus`. Returns the clock reading at which the rollout counts as stuck.
    pub(super) fn track_progress(&mut self) -> Option<i64> {
        self.count_replicas();
        let was_complete = self.status.progress == Some(Progress::NewReplicaSetAvailable);
        if was_complete && self.status.replicas == self.status.updated {
            return None;
        }
        if is_complete(self.deployment, &self.status) {
            self.note_progress(Progress::NewReplicaSetAvailable);
        } else if has_progressed(self.deployment.deployment_status(), &self.status) {
            self.note_progress(Progress::ReplicaSetUpdated);
        }
        if let Progress::NewReplicaSetAvailable | Progress::ProgressDeadlineExceeded =
            self.status.progress?
        {
            return None;
        }
        let due = self.deadline()?;
        if due <= self.cluster.now().clock {
            self.note_progress(Progress::ProgressDeadlineExceeded);
            return None;
        }
        Some(due)
    }
}
