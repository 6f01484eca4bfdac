//! When a DaemonSet looks again at pods that are waiting out `minReadySeconds`.
//!
//! Its queue holds one timer, the earliest. A pod that is not yet available when that fires waits
//! for a whole `minReadySeconds` more, unless something else brings a sync.

use crate::cluster::{Cluster, Object, Resync, Stamp};

/// Whether a pod has been ready for long enough, at the moment of this sync.
pub fn is_available(cluster: &Cluster, set: &Object, pod: &Object) -> bool {
    let (now, wait) = (cluster.now(), set.workload().min_ready_seconds);
    // The clock leaves out the pauses by which the timer is ahead of a later step's pod.
    let is_early = |ready: Stamp| {
        set.daemon_set_status().resync.is_some_and(|timer| {
            (timer.due == now.clock || timer.set_at == now) && timer.pauses < ready.pauses
        })
    };
    pod.pod().ready_since.is_some_and(|ready| {
        let due = ready.clock + wait;
        due < now.clock || (due == now.clock && (wait == 0 || !is_early(ready)))
    })
}

/// The timer after a sync, given whether any pod is ready but not available.
pub fn next(cluster: &Cluster, set: &Object, is_waiting: bool) -> Option<Resync> {
    let (now, known) = (cluster.now(), set.daemon_set_status().resync);
    let pauses = known.filter(|timer| timer.due == now.clock).map_or(now.pauses, |it| it.pauses);
    let fresh = Resync { due: now.clock + set.workload().min_ready_seconds, set_at: now, pauses };
    let pending = known.filter(|timer| timer.due > now.clock);
    pending.into_iter().chain(is_waiting.then_some(fresh)).min_by_key(|timer| timer.due)
}
