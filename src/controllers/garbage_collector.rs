//! The garbage collector: background, foreground and orphaning deletion.

use super::Plan;
use crate::cluster::{
    Cluster, DeleteOptions, FOREGROUND_FINALIZER, ORPHAN_FINALIZER, Object, OwnerRef, Propagation,
    Rule, Write,
};

pub fn collect(cluster: &Cluster, object: &Object) -> Plan {
    if !object.meta.is_deleting() {
        return follow_owners(cluster, object);
    }
    let uid = object.meta.uid;
    let let_go = |finalizer| {
        Write::change(object, Rule::DependentsDone, |copy| {
            copy.meta.set_finalizer(finalizer, false)
        })
    };
    if object.meta.has_finalizer(ORPHAN_FINALIZER) {
        let orphan = |dependent| {
            Write::change(dependent, Rule::Orphaned, |copy| copy.meta.remove_owner(uid))
        };
        let orphans = cluster.dependents(uid).map(|dependent| orphan(dependent));
        return Plan::of(orphans.chain([let_go(ORPHAN_FINALIZER)]));
    }
    let blocks = |owner: &OwnerRef| owner.uid == uid && owner.block_owner_deletion;
    let is_done = object.meta.has_finalizer(FOREGROUND_FINALIZER)
        && !cluster.dependents(uid).any(|dependent| dependent.meta.owners.iter().any(blocks));
    Plan::of(is_done.then(|| let_go(FOREGROUND_FINALIZER)))
}

/// Mirrors `attemptToDeleteItem`.
fn follow_owners(cluster: &Cluster, object: &Object) -> Plan {
    let (mut lost, mut solid, mut awaited) = (Vec::new(), false, false);
    for reference in object.meta.owners.iter() {
        // It can neither look up an unknown kind, nor a namespaced owner of a cluster-wide object.
        if reference.known_kind.is_none_or(|kind| kind.namespaced() && !object.kind().namespaced())
        {
            return Plan::default();
        }
        match cluster.owner(object, reference) {
            Some(owner)
                if owner.meta.is_deleting() && owner.meta.has_finalizer(FOREGROUND_FINALIZER) =>
            {
                awaited = true;
                lost.push(reference.uid);
            }
            Some(_) => solid = true,
            None => lost.push(reference.uid),
        }
    }
    if lost.is_empty() {
        return Plan::default();
    }
    if solid {
        let forget = |copy: &mut Object| lost.iter().for_each(|uid| copy.meta.remove_owner(*uid));
        return Plan::of([Write::change(object, Rule::Orphaned, forget)]);
    }
    let passes_on = awaited && cluster.dependents(object.meta.uid).next().is_some();
    let options = DeleteOptions {
        propagation: passes_on.then_some(Propagation::Foreground),
        ..Default::default()
    };
    Plan::of([Write::delete_with(object, options, Rule::OwnerGone)])
}
