//! Which families compete for an orphan, so that the order of their moves matters.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::api::{Kind, keys};
use crate::cluster::{Cluster, Id, ORPHAN_FINALIZER, Object};
use crate::controllers::Task;
use crate::controllers::claim::{Claim, claimants};
use crate::explore::family::{family, family_of_task};
use crate::explore::mood;
use crate::explore::world::World;

type Families = SmallVec<[Id; 4]>;

/// The Deployments that may yet make the ReplicaSet which a pod's hash label belongs to.
fn later_claimants<'a>(
    cluster: &'a Cluster,
    pod: &'a Object,
) -> impl Iterator<Item = &'a Arc<Object>> {
    let labels = &pod.meta.labels;
    cluster.all_in(Kind::Deployment, &pod.meta.namespace).filter(|root| {
        pod.kind() == Kind::Pod
            && labels.contains(keys::TEMPLATE_HASH)
            && root.workload().selector.matches(labels)
            && mood::new_set(cluster, root).is_none_or(|set| set.meta.is_deleting())
    })
}

/// The groups of families that pending adoptions and releases link, as last found.
#[derive(Clone, Default)]
pub struct Claimants(Vec<Families>);

impl Claimants {
    /// The group that goes next; empty if nothing is pending. The others have not moved since they
    /// were found, so they are looked at again only if this one has come to involve an outsider.
    pub fn next_group(&mut self, world: &World) -> Families {
        let due = || world.agenda.due.iter().copied();
        while let Some(known) = self.0.pop() {
            let is_known = |id: &Id| known.contains(id);
            let own = due().filter(|task| {
                family_of_task(&world.cluster, *task).is_some_and(|root| is_known(&root.id))
            });
            let groups = linked(&world.cluster, own);
            if !groups.iter().flatten().all(is_known) {
                break;
            } else if let Some(group) = groups.last().cloned() {
                self.0.extend(groups);
                return group;
            }
        }
        self.0 = linked(&world.cluster, due());
        self.0.last().cloned().unwrap_or_default()
    }
}

/// The groups that `tasks` link. That of the last task is last.
fn linked(cluster: &Cluster, tasks: impl Iterator<Item = Task>) -> Vec<Families> {
    let mut groups: Vec<Families> = Vec::new();
    for mut group in tasks.filter_map(|task| involved(cluster, task)) {
        let overlaps = |other: &mut Families| other.iter().any(|id| group.contains(id));
        let joined: Families = groups.extract_if(.., overlaps).flatten().collect();
        group.extend(joined);
        group.sort_unstable();
        group.dedup();
        groups.push(group);
    }
    groups
}

/// The families that have a part in what a task would adopt or release, if there is any.
fn involved(cluster: &Cluster, task: Task) -> Option<Families> {
    let (Task::Collect(id) | Task::Sync(id) | Task::Oversee(id)) = task else { return None };
    let owner = cluster.by_id(id)?;
    let loose: Vec<_> = match task {
        Task::Collect(_) => {
            let orphans = owner.meta.is_deleting() && owner.meta.has_finalizer(ORPHAN_FINALIZER);
            orphans.then(|| cluster.dependents(owner.meta.uid))?.collect()
        }
        _ => {
            let claim = owner.as_workload().map(|_| Claim::of(cluster, owner))?;
            [claim.to_adopt, claim.to_release].concat()
        }
    };
    loose.first()?;
    let are_alike = |one: &&&Arc<Object>, other: &&&Arc<Object>| {
        one.meta.anonymous
            && other.meta.anonymous
            && one.meta.labels == other.meta.labels
            && one.is_active_pod()
            && other.is_active_pod()
    };
    let rivals = loose
        .iter()
        .dedup_by(are_alike)
        .flat_map(|object| claimants(cluster, object).chain(later_claimants(cluster, object)));
    let all = rivals.chain(loose.iter().copied()).chain([owner]);
    Some(all.map(|object| family(cluster, object).id).dedup().collect())
}
