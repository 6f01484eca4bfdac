//! One sync of an autoscaler (`reconcileAutoscaler`).

use std::cmp::Ordering;

use super::SYNC_SECONDS;
use super::calculator::Proposal;
use super::limits::Limits;
use super::metrics::Unmeasured;
use super::reading::{Finding, Reading, bounds};
use crate::cluster::{
    AutoscalerRule, AutoscalerStatus, Cluster, Condition, Object, RescaleCause, Rule, Stamp, Write,
};
use crate::value::Str;

const ABLE: &str = "AbleToScale";
const ACTIVE: &str = "ScalingActive";
const NOT_COMPUTED: &str = "FailedComputeMetricsReplicas";

/// A sync under way.
struct Pass<'a> {
    autoscaler: &'a Object,
    status: AutoscalerStatus,
    now: Stamp,
}

pub fn reconcile(
    cluster: &Cluster,
    autoscaler: &Object,
    reading: Reading,
    seen: u64,
) -> Vec<Write> {
    let (known, now) = (autoscaler.autoscaler_status(), cluster.now());
    let mut pass = Pass { autoscaler, status: known.clone(), now };
    pass.begin();
    let mut writes = Vec::new();
    match reading {
        Reading::NoTarget(why) => {
            let message =
                format!("the HPA controller was unable to get the target's current scale: {why}");
            pass.set(ABLE, false, ("FailedGetScale", &message));
            pass.status.warnings.push(("FailedGetScale", why));
        }
        Reading::Target { id, replicas: from, finding } => {
            if let (Some((to, cause)), Some(target)) = (pass.size(from, finding), cluster.by_id(id))
            {
                let message =
                    format!("the HPA controller was able to update the target scale to {to}");
                pass.set(ABLE, true, ("SucceededRescale", &message));
                pass.status.last_scaled = Some(now);
                pass.status.memory.changes.push((to - from, now.clock));
                let rule = Rule::Autoscaler(AutoscalerRule::Rescaled { from, to, cause });
                writes
                    .push(Write::change(target, rule, |copy| copy.set_spec_field("replicas", to)));
            }
        }
    }
    let status = pass.end(seen, !writes.is_empty());
    let fresh = status.warnings.iter().filter(|_| status.warnings != known.warnings).cloned();
    let rules = fresh.map(|(reason, message)| AutoscalerRule::Stuck { reason, message });
    writes.extend(rules.map(Rule::Autoscaler).chain([Rule::Bookkeeping]).map(|rule| {
        Write::change(autoscaler, rule, |copy| *copy.autoscaler_status_mut() = status.clone())
    }));
    writes
}

impl Pass<'_> {
    fn begin(&mut self) {
        self.status.warnings.clear();
        let memory = &mut self.status.memory;
        let before = self.now.clock - SYNC_SECONDS;
        memory.recommended.extend(memory.standing.take().map(|size| (size, before)));
    }

    /// Forgets what no longer matters. While anything still does, the next sync may differ.
    fn end(mut self, seen: u64, has_rescaled: bool) -> AutoscalerStatus {
        let now = self.now.clock;
        let [window, period] = self.limits().lifetimes();
        let memory = &mut self.status.memory;
        memory.recommended.retain(|(size, at)| now - at < window && Some(*size) != memory.standing);
        memory.changes.retain(|(_, at)| now - at < period);
        let is_busy = has_rescaled || memory.recommended.len() + memory.changes.len() > 0;
        memory.next_sync = is_busy.then_some(now + SYNC_SECONDS);
        (memory.synced, memory.seen, memory.is_behind) = (Some(self.now), seen, false);
        self.status
    }

    fn limits(&self) -> Limits<'_> {
        let (memory, current) = (&self.status.memory, self.status.current);
        Limits { autoscaler: self.autoscaler, memory, now: self.now.clock, current }
    }

    fn set(&mut self, kind: &'static str, holds: bool, (reason, message): (&'static str, &str)) {
        self.status.set(Condition {
            kind,
            holds,
            reason,
            message: message.into(),
            since: self.now,
        });
    }

    /// The new size and its cause, if the size is to change.
    fn size(&mut self, current: i64, finding: Finding) -> Option<(i64, RescaleCause)> {
        let got = "the HPA controller was able to get the target's current scale";
        self.set(ABLE, true, ("SucceededGetScale", got));
        (self.status.current, self.status.usages) = (current, Vec::new());
        let memory = &mut self.status.memory;
        if !std::mem::replace(&mut memory.has_begun, true) {
            memory.recommended.push((current, self.now.clock));
        }
        memory.has_selected |= !matches!(finding, Finding::OutOfBounds);
        let [least, most] = bounds(self.autoscaler);
        let (desired, cause) = match finding {
            Finding::OutOfBounds if current == 0 => {
                let why = "scaling is disabled since the replica count of the target is zero";
                self.set(ACTIVE, false, ("ScalingDisabled", why));
                (0, RescaleCause::BelowMin)
            }
            Finding::OutOfBounds if current > most => (most, RescaleCause::AboveMax),
            Finding::OutOfBounds => (least, RescaleCause::BelowMin),
            Finding::Ambiguous(why) => {
                self.set(ACTIVE, false, ("AmbiguousSelector", &why));
                self.status.warnings =
                    vec![("AmbiguousSelector", why.clone()), (NOT_COMPUTED, why)];
                return None;
            }
            Finding::Measured(results) => {
                let proposal = self.choose(&results)?;
                self.recommend(proposal)
            }
        };
        self.status.desired = desired;
        (desired != current).then_some((desired, cause))
    }

    /// Mirrors `computeReplicasForMetrics`: the largest wins, but none shrinks while one fails.
    fn choose<'r>(&mut self, results: &'r [Result<Proposal, Unmeasured>]) -> Option<&'r Proposal> {
        self.status.usages = results.iter().map(|it| Some(it.as_ref().ok()?.usage)).collect();
        let errors: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
        self.status.warnings = errors.iter().map(|it| (it.reason, it.message.clone())).collect();
        let largest = results.iter().flatten().rev().max_by_key(|proposal| proposal.replicas);
        if let Some(Unmeasured { reason, message, lead }) = errors.first()
            && largest.is_none_or(|proposal| proposal.replicas < self.status.current)
        {
            let why = format!("the HPA was unable to compute the replica count: {message}");
            self.set(ACTIVE, false, (reason, &why));
            let (bad, all) = (errors.len(), results.len());
            let summary = format!(
                "invalid metrics ({bad} invalid out of {all}), first error is: {lead}: {message}"
            );
            self.status.warnings.push((NOT_COMPUTED, Str::from(summary)));
            return None;
        }
        largest
    }

    /// Mirrors `normalizeDesiredReplicas`, with and without `behavior`.
    fn recommend(&mut self, proposal: &Proposal) -> (i64, RescaleCause) {
        let (wanted, metric) = (proposal.replicas, proposal.metric());
        let found =
            format!("the HPA was able to successfully calculate a replica count from {metric}");
        self.set(ACTIVE, true, ("ValidMetricFound", &found));
        let (stable, stability) = self.limits().stabilize(wanted);
        let (desired, limit) = self.limits().restrain(stable);
        self.set(ABLE, true, stability);
        self.set("ScalingLimited", desired != stable, limit);
        self.status.memory.standing = Some(wanted);
        let cause = match wanted.cmp(&self.status.current) {
            Ordering::Greater => RescaleCause::AboveTarget(metric),
            Ordering::Less => RescaleCause::BelowTarget,
            Ordering::Equal => RescaleCause::Earlier,
        };
        (desired, cause)
    }
}
