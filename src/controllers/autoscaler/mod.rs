//! HorizontalPodAutoscalers: when one syncs. Only the syncs that can change something are run.

mod calculator;
mod limits;
mod metrics;
mod reading;
mod reconcile;

use reading::Reading;

use super::Plan;
use crate::cluster::{Cluster, Halt, Object, Rule, Write, digest};

/// `--horizontal-pod-autoscaler-sync-period`. The first sync waits this long too.
const SYNC_SECONDS: i64 = 15;

pub fn poll(cluster: &Cluster, autoscaler: &Object) -> Result<Plan, Halt> {
    let (now, memory) = (cluster.now(), &autoscaler.autoscaler_status().memory);
    let first = autoscaler.meta.created.clock + SYNC_SECONDS;
    if now.clock < first {
        return Ok(Plan::default().waking_at(Some(first)));
    }
    let (reading, changes_at) = Reading::take(cluster, autoscaler)?;
    let seen = digest(&(&reading, &autoscaler.content));
    let Some(synced) = memory.synced.filter(|_| memory.next_sync.is_none_or(|at| now.clock < at))
    else {
        return Ok(Plan::of(reconcile::reconcile(cluster, autoscaler, reading, seen)));
    };
    if seen == memory.seen {
        return Ok(Plan::default().waking_at(memory.next_sync).waking_at(changes_at));
    }
    let next_sync = if now.pauses == synced.pauses {
        now.clock + SYNC_SECONDS - (now.clock - synced.clock) % SYNC_SECONDS
    } else {
        // Pauses have passed that the clock leaves out, so the sync may be at any point of its period.
        let Some(pace) = cluster.pace() else { return Ok(Plan::choose_pace()) };
        let pending = memory.next_sync.filter(|_| memory.is_behind);
        pace.within((now.clock + 1, pending.unwrap_or(now.clock + SYNC_SECONDS)))
    };
    Ok(Plan::of([Write::change(autoscaler, Rule::Bookkeeping, |copy| {
        let memory = &mut copy.autoscaler_status_mut().memory;
        (memory.seen, memory.is_behind, memory.next_sync) = (seen, true, Some(next_sync));
    })]))
}
