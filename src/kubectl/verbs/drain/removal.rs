//! Evicting the pods of one node side by side, and waiting until they are gone.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::filter::seconds_to_skip;
use crate::cluster::{Cluster, DeleteOptions, Eviction, Object, Waited};
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::Failure;
use crate::kubectl::line::duration;
use crate::limits;

pub const TOO_LATE: &str = "context deadline exceeded";
const RETRY_SECONDS: i64 = 5;

type Pods = Vec<Arc<Object>>;

struct Removal<'a, 'c> {
    context: &'a mut Context<'c>,
    /// The clock reading at which `--timeout` runs out.
    deadline: Option<i64>,
    /// Not yet evicted.
    pending: Pods,
    /// Evicted or deleted, and not yet seen to be gone.
    leaving: Pods,
    failures: Vec<Failure>,
}

pub fn announce(context: &mut Context, pod: &Object) {
    let note = context.dry_run_note();
    context.say(format_args!("evicting pod {}/{}{note}", pod.meta.namespace, pod.name()));
}

/// Mirrors `DeleteOrEvictPods`.
pub fn remove(context: &mut Context, pods: Pods) -> Result<(), Failure> {
    let timeout = context.timeout();
    let longest = timeout.or(context.args.int("skip-wait-for-delete-timeout"));
    if longest > Some(limits::COMMAND_WAIT_SECONDS) {
        let hours = limits::COMMAND_WAIT_SECONDS / 3600;
        let cause = format!("the drain's time-out is over the limit of {hours}h");
        return Err(Failure::invalid(cause, "give a shorter --timeout"));
    }
    let deadline = timeout.map(|seconds| context.now() + seconds);
    let mut removal =
        Removal { context, deadline, pending: pods, leaving: Vec::new(), failures: Vec::new() };
    if removal.context.args.is_on("disable-eviction") {
        std::mem::take(&mut removal.pending).into_iter().try_for_each(|pod| removal.delete(pod))?;
    }
    removal.evict_all()?;
    removal.wait_for_leaving()?;
    removal.finish()
}

fn eviction_error(pod: &Object) -> String {
    format!("error when evicting pods/{:?} -n {:?}", pod.name(), pod.meta.namespace)
}

fn answers(cluster: &Cluster, pods: &Pods) -> Vec<Eviction> {
    cluster.evictions(pods.iter().filter_map(|pod| cluster.by_id(pod.id)))
}

fn for_ever(what: String, fix: &str) -> Failure {
    let hours = limits::COMMAND_WAIT_SECONDS / 3600;
    let cause =
        format!("`kubectl drain` would wait for ever, or past the limit of {hours}h: {what}");
    Failure::invalid(cause, fix)
}

impl Removal<'_, '_> {
    fn time_left(&self) -> Option<i64> {
        self.deadline.map(|deadline| deadline - self.context.now())
    }

    fn has_time(&self) -> bool {
        self.time_left().is_none_or(|left| left > 0)
    }

    /// Mirrors the loop in `evictPods`, for all pods at once.
    fn evict_all(&mut self) -> Result<(), Failure> {
        let mut may_be_quick = self.is_time_tight();
        while !self.pending.is_empty() && self.has_time() {
            self.pending.iter().for_each(|pod| announce(self.context, pod));
            // Evictions that collide on a budget are retried by the server within half a second,
            // when a replacement may be ready. Only their number counts, so they all come first.
            while self.evict_some()? && may_be_quick {
                self.context.session.sleep(0)?;
                if self.context.session.choose(2)? == 0 {
                    break;
                }
            }
            may_be_quick = false;
            self.report_refusals();
            if !self.pending.is_empty() {
                self.wait_for_retry()?;
            }
        }
        Ok(())
    }

    /// Whether the time-out may come before the budgets have let every pod go in its turn.
    fn is_time_tight(&self) -> bool {
        let charged =
            answers(self.context.cluster(), &self.pending).into_iter().filter_map(|answer| {
                let Eviction::Charged { budget, allowed } = answer else { return None };
                Some((budget, allowed))
            });
        let rounds =
            charged.counts().into_iter().map(|((_, allowed), pods)| pods.div_ceil(allowed));
        let retries = rounds.max().unwrap_or(1) - 1;
        self.time_left().is_some_and(|left| left <= retries as i64 * RETRY_SECONDS + 1)
    }

    /// Asks once for each pending pod, and tells whether some lost their budget to others.
    fn evict_some(&mut self) -> Result<bool, Failure> {
        let cluster = self.context.cluster();
        let pods =
            self.pending.drain(..).filter_map(|pod| cluster.by_id(pod.id).cloned()).collect();
        let answers = answers(cluster, &pods);
        let mut rivals = BTreeMap::<_, Pods>::new();
        for (pod, answer) in pods.into_iter().zip(answers) {
            match answer {
                Eviction::Charged { budget, allowed } if self.context.dry_run == DryRun::None => {
                    rivals.entry((budget, allowed)).or_default().push(pod)
                }
                Eviction::Free | Eviction::Charged { .. } => self.delete(pod)?,
                Eviction::Refused => self.pending.push(pod),
                Eviction::Ambiguous => self.failures.push(Failure::Client(format!(
                    "{}: This pod has more than one PodDisruptionBudget, which the eviction \
                     subresource does not support.",
                    eviction_error(&pod)
                ))),
            }
        }
        let refused = self.pending.len();
        rivals.into_iter().try_for_each(|((_, allowed), pods)| self.share_out(allowed, pods))?;
        Ok(self.pending.len() > refused)
    }

    /// Any of the pods may be the first to reach their budget. Alike ones are not told apart.
    fn share_out(&mut self, allowed: usize, mut pods: Pods) -> Result<(), Failure> {
        let (mut places, mut others) = (allowed.min(pods.len()), pods.len());
        pods.sort_by_cached_key(|pod| pod.likeness());
        for alike in pods.chunk_by(|a, b| a.likeness() == b.likeness()) {
            others -= alike.len();
            let fewest = places.saturating_sub(others);
            let going =
                fewest + self.context.session.choose(places.min(alike.len()) - fewest + 1)?;
            places -= going;
            alike[..going].iter().try_for_each(|pod| self.delete(pod.clone()))?;
            self.pending.extend_from_slice(&alike[going..]);
        }
        Ok(())
    }

    fn delete(&mut self, pod: Arc<Object>) -> Result<(), Failure> {
        let args = self.context.args;
        let grace_seconds = args.int("grace-period").filter(|seconds| *seconds >= 0);
        let dry_run = self.context.dry_run == DryRun::Server;
        let options = DeleteOptions { propagation: None, grace_seconds, dry_run };
        let request = if args.is_on("disable-eviction") { Cluster::delete } else { Cluster::evict };
        request(self.context.session.cluster_mut(), pod.id, options)?;
        // kubectl waits even for a pod that it only pretended to delete.
        if !dry_run || args.is_on("disable-eviction") {
            self.leaving.push(pod);
        }
        Ok(())
    }

    fn report_refusals(&mut self) {
        for pod in &self.pending {
            self.context.warn(format_args!(
                "{} (will retry after 5s): Cannot evict pod as it would violate the pod's \
                 disruption budget.",
                eviction_error(pod)
            ));
        }
    }

    /// Moves the clock to the first retry that can succeed, or to the first past the time-out.
    fn wait_for_retry(&mut self) -> Result<(), Failure> {
        let (start, left, pending) = (self.context.now(), self.time_left(), &self.pending);
        let waited = self.context.session.wait_until(left, &mut |cluster| {
            let refused =
                answers(cluster, pending).into_iter().filter(|it| *it == Eviction::Refused);
            refused.count() < pending.len()
        })?;
        if waited == Waited::Never {
            return Err(for_ever(
                format!("a disruption budget never lets pod {} go", pending[0].name()),
                "add a --timeout, or give the budget room first",
            ));
        }
        let passed = self.context.now() - start;
        let rounds = ((passed + RETRY_SECONDS - 1) / RETRY_SECONDS).max(1);
        for _ in 1..rounds {
            self.pending.iter().for_each(|pod| announce(self.context, pod));
            self.report_refusals();
        }
        if left.is_none_or(|left| left > 1) {
            self.report_gone();
        }
        Ok(self.context.session.sleep(rounds * RETRY_SECONDS - passed)?)
    }

    /// Mirrors `waitForDelete`, which looks at once and then every second.
    fn wait_for_leaving(&mut self) -> Result<(), Failure> {
        if self.pending.is_empty() {
            self.report_gone();
        }
        while let Some(pod) = self.leaving.first().cloned()
            && self.time_left().is_none_or(|left| left > 1)
        {
            self.context.session.sleep(0)?;
            let limit = self.time_left().into_iter().chain(self.seconds_to_skip(&pod)).min();
            let is_gone = &mut |cluster: &Cluster| cluster.by_id(pod.id).is_none();
            if self.context.session.wait_until(limit, is_gone)? == Waited::Never {
                return Err(for_ever(
                    format!("pod {} stays Terminating", pod.name()),
                    "add a --timeout, or --skip-wait-for-delete-timeout",
                ));
            }
            self.report_gone();
        }
        let rest = self.time_left().filter(|left| *left > 0 && !self.leaving.is_empty());
        Ok(rest.map_or(Ok(()), |seconds| self.context.session.sleep(seconds))?)
    }

    fn patience(&self) -> Option<i64> {
        self.context.args.int("skip-wait-for-delete-timeout")
    }

    fn seconds_to_skip(&self, pod: &Object) -> Option<i64> {
        let cluster = self.context.cluster();
        seconds_to_skip(cluster, cluster.by_id(pod.id)?, self.patience())
    }

    fn report_gone(&mut self) {
        let verb = if self.context.args.is_on("disable-eviction") { "deleted" } else { "evicted" };
        for pod in std::mem::take(&mut self.leaving) {
            let name = pod.name();
            if self.context.cluster().by_id(pod.id).is_none() {
                self.context.say(format_args!("pod/{name} {verb}"));
            } else if let (Some(0), Some(seconds)) = (self.seconds_to_skip(&pod), self.patience()) {
                self.context.say(format_args!(
                    "pod {name:?} has DeletionTimestamp older than {seconds} seconds, skipping"
                ));
            } else {
                self.leaving.push(pod);
            }
        }
    }

    /// What is still pending or leaving has run out of time.
    fn finish(mut self) -> Result<(), Failure> {
        if self.context.args.is_on("disable-eviction") && !self.leaving.is_empty() {
            return Err(TOO_LATE.into());
        }
        let timeout = duration::show(self.context.args.seconds("timeout").unwrap_or(0));
        for pod in &self.pending {
            announce(self.context, pod);
            let why = format!("{}: global timeout reached: {timeout}", eviction_error(pod));
            self.failures.push(why.into());
        }
        self.failures.extend(self.leaving.iter().map(|pod| {
            let (name, namespace) = (pod.name(), &pod.meta.namespace);
            Failure::Client(format!(
                "error when waiting for pod {name:?} in namespace {namespace:?} to terminate: {TOO_LATE}"
            ))
        }));
        Failure::all(self.failures)
    }
}
