//! ReplicaSets and ReplicationControllers: claim, create or delete the difference, report.

use std::sync::Arc;

use smallvec::SmallVec;

use super::claim::Claim;
use super::pod_control::{create_pods, status_rule};
use super::{Blocked, Move, Plan, Ties, mistaken, scale_down};
use crate::cluster::{Belief, Cluster, Halt, Object, ReplicaStatus, Rule, Write};
use crate::value::Str;

/// Mirrors `syncReplicaSet` and `manageReplicas`.
pub fn sync(cluster: &Cluster, set: &Object, ties: Ties) -> Result<Plan, Halt> {
    let claim = Claim::of(cluster, set);
    if !claim.is_settled() {
        return Ok(claim.plan(cluster, set));
    }
    let (spec, pods) = (set.workload(), claim.kept);
    let (active, wanted) = (pods.len() as u32, spec.replicas);
    let has_fired = cluster.believes(Belief::ReplicasIsOneShot)
        && set.replica_status().memory == mistaken::memory(cluster, set);
    let missing = if set.meta.is_deleting() || has_fired { 0 } else { wanted - i64::from(active) };

    let mut failure = None;
    let mut moves = SmallVec::<[Move; 1]>::new();
    if missing > 0 {
        let draft = Object::pod_from(&spec.template, set);
        let creation =
            create_pods(cluster, draft, missing as u32, Rule::TooFew { active, wanted })?;
        failure = creation.refusal;
        moves.push(creation.write.into_iter().collect());
    } else if missing < 0 {
        for victims in
            scale_down::choose(cluster, set, &pods, missing.unsigned_abs() as usize, ties)?
        {
            let delete = |(pod, rank)| Write::delete(pod, Rule::TooMany { active, wanted, rank });
            moves.push(victims.into_iter().map(delete).collect());
        }
    }

    // As upstream, the status counts the pods from before this sync's own writes.
    let blocked = failure.is_some().then_some(Blocked::OnAnything);
    let (status, next_available) = status_of(cluster, set, &pods, failure);
    if status != *set.replica_status() {
        let rule = status_rule(&set.replica_status().failure, &status.failure);
        if moves.is_empty() {
            moves.push(Move::new());
        }
        for writes in &mut moves {
            writes.push(Write::change(set, rule.clone(), |copy| {
                *copy.replica_status_mut() = status.clone()
            }));
        }
    }
    Ok(Plan::any_of(moves).waking_at(next_available).blocked(blocked))
}

/// Mirrors `calculateStatus`, and tells when the next pod turns available.
fn status_of(
    cluster: &Cluster,
    set: &Object,
    pods: &[&Arc<Object>],
    failure: Option<Str>,
) -> (ReplicaStatus, Option<i64>) {
    let replicas = pods.len() as u32;
    let memory = mistaken::memory(cluster, set);
    let mut status =
        ReplicaStatus { replicas, observed: true, failure, memory, ..Default::default() };
    let mut next_available = None;
    let min_ready = set.workload().min_ready_seconds;
    for due in pods.iter().filter_map(|pod| pod.pod().available_at(min_ready)) {
        status.ready += 1;
        if due <= cluster.now().clock {
            status.available += 1;
        } else if next_available.is_none_or(|next| due < next) {
            next_available = Some(due);
        }
    }
    (status, next_available)
}
