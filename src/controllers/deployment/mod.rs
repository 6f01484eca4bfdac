//! The Deployment controller: a ReplicaSet per template, and the moves between them.

mod revisions;
mod rollout;
mod scaling;
mod status;

use std::sync::Arc;

pub use status::is_complete;

use super::claim::Claim;
use super::pod_control::status_rule;
use super::{Blocked, Move, Plan, Ties};
use crate::api::{self, keys};
use crate::cluster::{Belief, Cluster, DeploymentStatus, Effect, Halt, Object, Rule, Write};

/// A Deployment's `strategy`, resolved against its `replicas`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub rolling: bool,
    pub max_surge: i64,
    pub max_unavailable: i64,
}

impl Strategy {
    /// Mirrors `ResolveFenceposts`: surge rounds up, unavailability down, and one must allow a move.
    pub fn of(deployment: &Object) -> Strategy {
        let strategy = &deployment.content["spec"]["strategy"];
        if strategy["type"].text() == "Recreate" {
            return Strategy { rolling: false, max_surge: 0, max_unavailable: 0 };
        }
        let (limits, replicas) = (&strategy["rollingUpdate"], deployment.workload().replicas);
        let max_surge = api::scaled(&limits["maxSurge"], replicas, true);
        let unavailable = api::scaled(&limits["maxUnavailable"], replicas, false);
        let max_unavailable = unavailable.max(i64::from(max_surge == 0)).min(replicas);
        Strategy { rolling: true, max_surge, max_unavailable }
    }
}

pub fn is_paused(deployment: &Object) -> bool {
    deployment.content["spec"]["paused"].is_true()
}

/// Mirrors `FindNewReplicaSet`: of sets listed oldest first, the first with the current template.
pub fn new_replica_set<'a>(
    deployment: &Object,
    sets: impl IntoIterator<Item = &'a Arc<Object>>,
) -> Option<usize> {
    let wanted = deployment.workload().template.digest();
    sets.into_iter().position(|set| set.workload().template.digest() == wanted)
}

/// Mirrors `isScalingEvent`: some active ReplicaSet was last sized for another `replicas`.
pub fn is_scaling_event<'a>(
    deployment: &Object,
    sets: impl IntoIterator<Item = &'a Arc<Object>>,
) -> bool {
    let mut active = sets.into_iter().filter(|set| size(set) > 0);
    active.any(|set| scaling::sized_for(set).is_some_and(|desired| desired != size(deployment)))
}

fn size(workload: &Object) -> i64 {
    workload.workload().replicas
}

fn available(set: &Object) -> i64 {
    set.replica_status().available.into()
}

/// One sync of one Deployment. `sets` follows the writes made so far.
struct Pass<'a> {
    cluster: &'a Cluster,
    deployment: &'a Object,
    replicas: i64,
    strategy: Strategy,
    /// Oldest first.
    sets: Vec<Arc<Object>>,
    /// The index of the set with the current template.
    new: Option<usize>,
    status: DeploymentStatus,
    writes: Move,
    /// The old pods may stop only after the sync that their ReplicaSets' statuses set off.
    may_doze: bool,
    /// The API server has refused the new ReplicaSet.
    is_refused: bool,
}

/// Mirrors `syncDeployment`. Claiming and creating end a pass; the next one goes on from there.
pub(super) fn sync(cluster: &Cluster, deployment: &Object, ties: Ties) -> Result<Plan, Halt> {
    let claim = Claim::of(cluster, deployment);
    if !claim.is_settled() {
        return Ok(claim.plan(cluster, deployment));
    }
    if deployment.meta.annotations.contains(keys::ROLLBACK_TO) {
        return Err(Halt::Unmodelled(format!("the annotation {}", keys::ROLLBACK_TO)));
    }
    let mut pass = Pass {
        cluster,
        deployment,
        replicas: size(deployment),
        strategy: Strategy::of(deployment),
        new: new_replica_set(deployment, claim.kept.iter().copied()),
        sets: claim.kept.into_iter().cloned().collect(),
        status: deployment.deployment_status().clone(),
        writes: Move::new(),
        may_doze: false,
        is_refused: false,
    };
    pass.sync_revision();
    let mut deadline = None;
    if deployment.meta.is_deleting() {
        pass.count_replicas();
    } else if pass.note_pause() || is_scaling_event(deployment, &pass.sets) {
        pass.scale();
        if is_paused(deployment) {
            pass.prune_history();
        }
        pass.count_replicas();
    } else {
        let rolls = pass.strategy.rolling && !cluster.believes(Belief::RolloutIsAllAtOnce);
        let is_idle = if rolls { pass.roll(ties) } else { pass.recreate() };
        if pass.is_refused {
            return Ok(pass.finish().blocked(Some(Blocked::OnAnything)));
        }
        deadline = pass.track_progress();
        if is_idle && is_complete(deployment, &pass.status) {
            pass.prune_history();
        }
    }
    Ok(pass.finish().waking_at(deadline))
}

impl Pass<'_> {
    /// The indexes of the sets with other templates, oldest first.
    fn old(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let new = self.new;
        (0..self.sets.len()).filter(move |at| Some(*at) != new)
    }

    fn total_size(&self) -> i64 {
        self.sets.iter().map(|set| size(set)).sum()
    }

    fn update_set(&mut self, at: usize, set: Object, rule: Rule) {
        self.sets[at] = Arc::new(set);
        self.writes.push(Write { effect: Effect::Update(self.sets[at].clone()), rule });
    }

    fn finish(mut self) -> Plan {
        let dozing = self.may_doze.then(|| {
            let dozing = Some(self.deployment.meta.generation);
            let report = self.report(DeploymentStatus { dozing, ..self.status.clone() });
            self.writes.iter().cloned().chain(report).collect()
        });
        self.writes.extend(self.report(self.status.clone()));
        Plan::any_of([self.writes].into_iter().chain(dozing))
    }

    /// The write of the Deployment's own status and revision, if either is new.
    fn report(&self, status: DeploymentStatus) -> Option<Write> {
        let shown = &self.deployment.meta.annotations[keys::REVISION];
        let revision = self
            .new
            .map(|at| &self.sets[at].meta.annotations[keys::REVISION])
            .filter(|latest| *latest != shown);
        (revision.is_some() || status != *self.deployment.deployment_status()).then(|| {
            let rule = status_rule(&self.deployment.deployment_status().failure, &status.failure);
            Write::change(self.deployment, rule, |copy| {
                *copy.deployment_status_mut() = status;
                if let Some(revision) = revision {
                    copy.meta.annotations.insert(keys::REVISION, revision.clone());
                }
            })
        })
    }
}
