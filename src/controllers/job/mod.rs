//! Jobs: count the pods that have ended, decide the Job's own end, and start or stop pods.

mod backoff;
mod ending;
mod manage;
mod new_pods;
mod policy;
mod removal;
mod spec;

use std::sync::Arc;

pub use backoff::next_restart;
pub(super) use new_pods::replace_finished;
use spec::JobSpec;

use super::claim::Claim;
use super::pod_control::status_rule;
use super::{Blocked, Move, Plan, Task, Ties, cron_job};
use crate::api::Kind;
use crate::cluster::{
    BatchRule, Cluster, Containers, DeleteOptions, Ending, Halt, JobStatus, Object, Phase,
    Propagation, Rule, TRACKING_FINALIZER, Write,
};

/// One sync under way.
struct Pass<'a> {
    cluster: &'a Cluster,
    job: &'a Object,
    spec: JobSpec<'a>,
    /// Leaves out those that have ended and been counted.
    pods: Vec<&'a Object>,
    active: Vec<&'a Object>,
    /// What the status becomes.
    status: JobStatus,
}

/// Whether the Job controller still looks after this Job.
pub fn is_managed(job: &Object) -> bool {
    job.job_status().finished.is_none()
        && matches!(job.content["spec"]["managedBy"].text(), "" | "kubernetes.io/job-controller")
}

/// Mirrors `syncJob`.
pub(super) fn sync(cluster: &Cluster, job: &Object) -> Result<Plan, Halt> {
    if !is_managed(job) {
        return Ok(expire(cluster, job));
    }
    let claim = Claim::of(cluster, job);
    if !claim.is_settled() {
        return Ok(claim.plan(cluster, job));
    }
    if awaits_pods(cluster, &claim.kept)? || cron_job::is_replacing(cluster, job) {
        return Ok(Plan::default());
    }
    let pods: Vec<&Object> = claim.kept.iter().map(|pod| &***pod).collect();
    let active = pods.iter().copied().filter(|pod| pod.is_active_pod()).collect();
    let status = job.job_status().clone();
    Pass { cluster, job, spec: JobSpec::of(job), pods, active, status }.run()
}

/// The controller reacts to its pods a second late (`SyncJobBatchPeriod`), so whatever happens to
/// them at once comes first. That write wakes the Job again.
fn awaits_pods(cluster: &Cluster, pods: &[&Arc<Object>]) -> Result<bool, Halt> {
    for pod in pods {
        let status = pod.pod();
        let task = match (&status.node, status.containers) {
            (None, _) if !status.unschedulable => Task::Schedule(pod.id),
            (None, _) => continue,
            (_, Containers::Running { .. }) if !pod.meta.is_deleting() => continue,
            _ => Task::Kubelet(pod.id),
        };
        if !super::plan(cluster, task, Ties::Any)?.moves.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Mirrors the TTL-after-finished controller's `processJob`.
fn expire(cluster: &Cluster, job: &Object) -> Plan {
    let finished = job.job_status().finished.filter(|_| !job.meta.is_deleting());
    let ttl = job.content["spec"]["ttlSecondsAfterFinished"].as_int();
    let Some((finished, ttl)) = finished.zip(ttl) else { return Plan::default() };
    let options =
        DeleteOptions { propagation: Some(Propagation::Foreground), ..Default::default() };
    Plan::at(cluster, finished.clock + ttl, || {
        [Write::delete_with(job, options, Rule::Batch(BatchRule::Expired))]
    })
}

/// Whether a pod has the tracking finalizer, and no Job that would ever take it off.
pub(super) fn is_stray(cluster: &Cluster, pod: &Object) -> bool {
    is_tracked(pod)
        && cluster
            .controller_of(pod)
            .is_none_or(|job| job.kind() != Kind::Job || job.job_status().finished.is_some())
}

/// Mirrors `syncOrphanPod`.
pub(super) fn sync_stray(cluster: &Cluster, pod: &Object) -> Plan {
    Plan::of(is_stray(cluster, pod).then(|| untrack(pod, Rule::Bookkeeping)))
}

fn is_tracked(pod: &Object) -> bool {
    pod.meta.has_finalizer(TRACKING_FINALIZER)
}

fn untrack(pod: &Object, rule: Rule) -> Write {
    Write::change(pod, rule, |copy| copy.meta.set_finalizer(TRACKING_FINALIZER, false))
}

impl<'a> Pass<'a> {
    fn run(mut self) -> Result<Plan, Halt> {
        let now = self.cluster.now();
        let terminating = |pod: &&&Object| pod.meta.is_deleting() && !pod.pod().phase.has_ended();
        self.status.observed = true;
        self.status.refusal = None;
        self.status.terminating = self.pods.iter().filter(terminating).count() as u32;
        self.status.active = self.active.len() as u32;
        self.status.ready = self.active.iter().filter(|pod| pod.pod().is_ready()).count() as u32;
        if !self.spec.suspend {
            self.status.started.get_or_insert(now);
        }
        self.count_successes();
        self.note_failures();
        if self.status.ending.is_none() {
            self.status.ending = self.early_ending().map(|ending| (ending, now));
        }

        let mut plan = match &self.status.ending {
            Some((ending, _)) => {
                let rule = Rule::Batch(BatchRule::CutShort(ending.clone()));
                Plan::of(self.active.iter().map(|pod| Write::delete(pod, rule.clone())))
            }
            None if self.job.meta.is_deleting() => Plan::default(),
            None => self.manage()?,
        };
        let deadline = self.deadline().filter(|_| self.status.ending.is_none());
        // The API server refuses such a status, and no finalizer comes off before it is stored.
        if self.status.ready > self.status.active {
            return Ok(plan.waking_at(deadline));
        }
        // Pods that come or go now are counted by the sync that they bring about.
        let is_quiet = plan.moves.is_empty();
        if is_quiet && self.status.ending.is_none() && self.is_complete() {
            self.status.ending = Some((Ending::CompletionsReached, now));
        }
        let counted = self.let_go();
        let report = self.report(is_quiet);
        if is_quiet {
            plan.moves.push(Move::new());
        }
        let has_news = self.status != *self.job.job_status();
        for writes in &mut plan.moves {
            // These come first, since a pod may also be deleted.
            writes.insert_many(0, counted.iter().map(|(pod, rule)| untrack(pod, rule.clone())));
            writes.extend(has_news.then(|| {
                Write::change(self.job, report.clone(), |copy| {
                    *copy.job_status_mut() = self.status.clone()
                })
            }));
        }
        plan.moves.retain(|writes| !writes.is_empty());
        // A resumed Job has just been given a new start.
        let deadline = self.deadline().filter(|_| self.status.ending.is_none());
        let blocked = self.status.refusal.is_some().then_some(Blocked::OnAnything);
        Ok(plan.waking_at(deadline).blocked(blocked))
    }

    /// The pods that have yet to be counted, without those whose index the Job does not have.
    fn tracked(&self) -> impl Iterator<Item = &'a Object> + Clone {
        self.pods.iter().copied().filter(|pod| is_tracked(pod) && self.spec.has_place_for(pod))
    }

    fn count_successes(&mut self) {
        let succeeded: Vec<_> =
            self.tracked().filter(|pod| pod.pod().phase == Phase::Succeeded).collect();
        let status = &mut self.status;
        status.succeeded += succeeded.len() as u32;
        if let Some(completions) = self.spec.indexes() {
            let indexes = succeeded.iter().filter_map(|pod| self.spec.index_of(pod));
            indexes.for_each(|index| status.completed_indexes.insert(index));
            status.completed_indexes.truncate(completions);
            status.succeeded = status.completed_indexes.count();
        }
    }

    /// The pods whose finalizer comes off, counting those that failed
    /// (`trackJobStatusAndRemoveFinalizers`).
    fn let_go(&mut self) -> Vec<(&'a Object, Rule)> {
        let ending = self.status.ending.as_ref().map(|(ending, _)| ending);
        let is_over = ending.is_some() || self.job.meta.is_deleting();
        let is_failing = ending.is_some_and(|ending| !ending.is_success());
        let awaiting_heir = self.awaiting_heir();
        let mut counted = Vec::new();
        for pod in self.pods.iter().copied().filter(|pod| is_tracked(pod)) {
            let has_succeeded = pod.pod().phase == Phase::Succeeded;
            let has_failed = self.spec.has_failed(pod);
            let last = self.spec.index_of(pod).and_then(|index| awaiting_heir.get(&index));
            let is_held = last.is_some_and(|last| last.id == pod.id);
            if !(is_over || has_succeeded || (has_failed && !is_held)) {
                continue;
            }
            let is_failure = !has_succeeded && (has_failed || is_failing);
            if is_failure && self.spec.has_place_for(pod) && self.counts(pod) {
                self.status.failed += 1;
            }
            let delay = self.backed_off_until().filter(|_| has_failed && !is_over);
            let rule = delay.map_or(Rule::Bookkeeping, |due| {
                Rule::Batch(BatchRule::BackedOff { seconds: due - self.cluster.now().clock })
            });
            counted.push((pod, rule));
        }
        counted
    }

    /// Sets the Job's conditions, and gives the rule for its new status.
    fn report(&mut self, is_quiet: bool) -> Rule {
        let (status, now) = (&mut self.status, self.cluster.now());
        let was_suspended = status.suspended.is_some_and(|(holds, _)| holds);
        match &status.ending {
            Some((ending, _)) if is_quiet && status.terminating == 0 => {
                status.finished = Some(now);
                Rule::Batch(BatchRule::Finished(ending.clone()))
            }
            None if was_suspended != self.spec.suspend && !self.job.meta.is_deleting() => {
                status.suspended = Some((self.spec.suspend, now));
                if self.spec.suspend {
                    return Rule::Batch(BatchRule::Suspended);
                }
                status.started = Some(now);
                Rule::Batch(BatchRule::Resumed)
            }
            None => status_rule(&self.job.job_status().refusal, &status.refusal),
            Some(_) => Rule::Bookkeeping,
        }
    }
}
