//! Adoption and release, the same for every controller (`BaseControllerRefManager.ClaimObject`).

use std::sync::Arc;

use itertools::Either;
use rustc_hash::FxHashSet;

use super::{Move, Plan};
use crate::api::Kind;
use crate::cluster::{Belief, Cluster, Object, Rule, Write};
use crate::value::Map;

/// The kinds that own pods directly.
pub const POD_OWNERS: [Kind; 5] =
    [Kind::DaemonSet, Kind::Job, Kind::StatefulSet, Kind::ReplicaSet, Kind::ReplicationController];

/// The kind of the objects that a workload claims.
pub fn claimed_kind(owner: &Object) -> Kind {
    if owner.kind() == Kind::Deployment { Kind::ReplicaSet } else { Kind::Pod }
}

/// A ReplicaSet does not even look at pods that have ended or are being deleted.
fn considers(owner: &Object, object: &Object) -> bool {
    !matches!(owner.kind(), Kind::ReplicaSet | Kind::ReplicationController)
        || object.is_active_pod()
}

/// A StatefulSet owns only pods that are named after it.
fn fits(cluster: &Cluster, owner: &Object, object: &Object) -> bool {
    owner.kind() != Kind::StatefulSet
        || object.kind() != Kind::Pod
        || super::stateful_set::is_member(cluster, owner, object)
}

fn would_adopt(cluster: &Cluster, owner: &Object, object: &Object) -> bool {
    !owner.meta.is_deleting()
        && !object.meta.is_deleting()
        && considers(owner, object)
        && (owner.kind() != Kind::Job || super::job::is_managed(owner))
        && fits(cluster, owner, object)
        && cluster.workload_selects(owner, &object.meta.labels)
        && !cluster.believes(Belief::OwnsOnlyWhatItCreated)
}

/// The workloads that would adopt `object` if it had no controller.
pub fn claimants<'a>(
    cluster: &'a Cluster,
    object: &'a Object,
) -> impl Iterator<Item = &'a Arc<Object>> {
    let kinds: &[Kind] = match object.kind() {
        Kind::Pod => &POD_OWNERS,
        Kind::ReplicaSet => &[Kind::Deployment],
        Kind::ControllerRevision => &[Kind::StatefulSet, Kind::DaemonSet],
        _ => &[],
    };
    let owners = kinds.iter().flat_map(|kind| cluster.all_in(*kind, &object.meta.namespace));
    owners.filter(|owner| would_adopt(cluster, owner, object))
}

/// How a workload's selector divides what it could own.
pub struct Claim<'a> {
    /// Owned, and still selected.
    pub kept: Vec<&'a Arc<Object>>,
    pub to_release: Vec<&'a Arc<Object>>,
    pub to_adopt: Vec<&'a Arc<Object>>,
}

impl<'a> Claim<'a> {
    pub fn of(cluster: &'a Cluster, owner: &'a Object) -> Claim<'a> {
        let kind = claimed_kind(owner);
        let owned = match owner.kind() {
            Kind::Job => {
                Either::Left(cluster.open_pods(owner).filter(|_| super::job::is_managed(owner)))
            }
            _ => Either::Right(cluster.controlled(owner, kind)),
        };
        let owned = owned.filter(|object| considers(owner, object));
        // Pods of one template share their labels, so the last verdict mostly holds for the next.
        let mut last: Option<(&Map, bool)> = None;
        let (kept, mut to_release): (Vec<_>, Vec<_>) = owned.partition(|object| {
            let labels = &object.meta.labels;
            last.take_if(|(known, _)| !known.is_shared_with(labels));
            let (_, selected) =
                last.get_or_insert_with(|| (labels, cluster.workload_selects(owner, labels)));
            (*selected && fits(cluster, owner, object))
                || cluster.believes(Belief::OwnershipIsPermanent)
        });
        if owner.meta.is_deleting() {
            to_release.clear();
        }
        let orphans = cluster.orphans(kind, &owner.meta.namespace);
        let to_adopt = orphans.filter(|object| would_adopt(cluster, owner, object)).collect();
        Claim { kept, to_release, to_adopt }
    }

    pub fn is_settled(&self) -> bool {
        self.to_release.is_empty() && self.to_adopt.is_empty()
    }

    /// The writes that settle it. Contested orphans go one at a time, as rivals may share them out.
    pub(super) fn plan(&self, cluster: &Cluster, owner: &Object) -> Plan {
        let track = |copy: &mut Object, on| {
            if owner.kind() == Kind::Job {
                copy.meta.set_finalizer(crate::cluster::TRACKING_FINALIZER, on);
            }
        };
        let adopt = |object: &Object| {
            Write::change(object, Rule::Adopted, |copy| {
                copy.meta.add_owner(owner.controller_ref());
                track(copy, true)
            })
        };
        let release = |object: &Object| {
            Write::change(object, Rule::Released, |copy| {
                copy.meta.remove_owner(owner.meta.uid);
                track(copy, false)
            })
        };
        let (contested, free): (Vec<&Arc<Object>>, Vec<_>) =
            self.to_adopt.iter().partition(|object| claimants(cluster, object).nth(1).is_some());
        let releases = self.to_release.iter().map(|object| release(object));
        let sure: Move = releases.chain(free.iter().map(|object| adopt(object))).collect();
        if !sure.is_empty() {
            return Plan::any_of([sure]);
        }
        let mut seen = FxHashSet::default();
        let distinct = contested.into_iter().filter(|object| {
            let node = (object.kind() == Kind::Pod).then(|| &object.pod().node);
            seen.insert((object.likeness(), node))
        });
        Plan::any_of(distinct.map(|object| Move::from_iter([adopt(object)])))
    }
}
