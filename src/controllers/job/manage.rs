//! Bringing a Job's active pods to the number that it wants (`manageJob`).

use super::{Pass, backoff, is_tracked, new_pods, removal, untrack};
use crate::cluster::{BatchRule, Halt, Naming, Object, Rule, Write};
use crate::controllers::pod_control::{Creation, create_pods};
use crate::controllers::{Move, Plan};
use crate::limits;

impl Pass<'_> {
    pub(super) fn manage(&mut self) -> Result<Plan, Halt> {
        let (spec, succeeded) = (&self.spec, self.status.succeeded);
        Halt::if_too_many_pods(self.job, spec.completions.unwrap_or(0) as usize)?;
        let active = self.active.len() as u32;
        let wanted = match spec.completions {
            _ if spec.suspend => 0,
            Some(completions) => completions.saturating_sub(succeeded).min(spec.parallelism),
            None if succeeded > 0 => active,
            None => spec.parallelism,
        };
        let ways =
            removal::choose(self.cluster, spec, &self.active, active.saturating_sub(wanted))?;
        if ways.iter().any(|pods| !pods.is_empty()) {
            let rule = if spec.suspend { BatchRule::Paused } else { BatchRule::Surplus { wanted } };
            let remove = |pod: &Object| {
                // Without its finalizer a pod does not count as failed.
                let uncounted = is_tracked(pod).then(|| untrack(pod, Rule::Bookkeeping));
                uncounted.into_iter().chain([Write::delete(pod, Rule::Batch(rule.clone()))])
            };
            let moves = ways.iter().map(|pods| pods.iter().flat_map(|pod| remove(pod)).collect());
            return Ok(Plan::any_of(moves));
        }
        let stopping = if spec.awaits_stop { self.status.terminating } else { 0 };
        // More than that are refused anyway, so they need not be drafted.
        let missing = wanted.saturating_sub(active + stopping).min(limits::CLUSTER_OBJECTS as u32);
        if missing == 0 {
            return Ok(Plan::default());
        }
        let rule = Rule::Batch(BatchRule::WorkLeft { active, wanted, succeeded });
        let plan = match (self.backed_off_until(), spec.indexes()) {
            (Some(due), _) => Plan::default().waking_at(Some(due)),
            (None, Some(end)) => self.create_indexed(missing, end, rule)?,
            (None, None) => Plan::of(self.create(missing, rule)?.write),
        };
        if plan.moves.is_empty() && plan.wake_at.is_some() {
            // Upstream reports no active pod while it backs off, whatever runs.
            self.status.active = 0;
        }
        Ok(plan)
    }

    fn create(&mut self, count: u32, rule: Rule) -> Result<Creation, Halt> {
        let creation = create_pods(self.cluster, new_pods::plain(self.job), count, rule)?;
        self.status.refusal = creation.refusal.clone();
        Ok(creation)
    }

    /// Mirrors `firstPendingIndexes` and `getPodCreationInfoForIndependentIndexes`.
    fn create_indexed(&mut self, missing: u32, end: u32, rule: Rule) -> Result<Plan, Halt> {
        let (status, active, last) = (&self.status, self.active_indexes(), self.awaiting_heir());
        let (mut pending, mut next) = (Vec::new(), 0);
        while next < end && pending.len() < missing as usize {
            let open =
                status.failed_indexes.first_absent(status.completed_indexes.first_absent(next));
            pending.extend((open == next && !active.contains(&next)).then_some(next));
            next = open.max(next + 1);
        }
        let now = self.cluster.now().clock;
        let due = |index: &u32| last.get(index).map_or(now, |pod| backoff::heir_due(pod));
        let later = pending.iter().map(due).filter(|due| *due > now).min();
        pending.retain(|index| due(index) <= now);

        let admitted = match pending.len() as u32 {
            0 => 0,
            count => self.create(count, rule.clone())?.count as usize,
        };
        let writes = pending[..admitted].iter().map(|index| {
            let mut pod = new_pods::indexed(self.job, *index);
            if self.spec.limit_per_index.is_some() {
                let before = last.get(index).map(|pod| (*pod, self.counts(pod)));
                new_pods::hand_on_failures(&mut pod, before);
            }
            Write::create(pod, Naming::Generated(1), rule.clone())
        });
        Ok(Plan::any_of([writes.collect::<Move>()]).waking_at(later))
    }
}
