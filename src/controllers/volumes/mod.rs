//! Binding claims to volumes, provisioning, reclaiming, and the finalizers that protect both.
//!
//! The provisioner of every class is taken to be installed, and to succeed.

mod placement;

use itertools::Itertools;
use smol_str::format_smolstr;

use placement::reaches;
pub use placement::{claims_objection, reaches_volumes};

use super::{Blocked, Move, Plan, scheduler};
use crate::api::{Kind, Selector, quantity};
use crate::cluster::{
    ASSUMED_CLASS, CLAIM_PROTECTION, Cluster, Meta, NO_PROVISIONER, Naming, Object, Rule,
    VOLUME_PROTECTION, Write,
};
use crate::map;
use crate::value::{Map, Str, Value};

const BIND_COMPLETED: &str = "pv.kubernetes.io/bind-completed";
const BOUND_BY_CONTROLLER: &str = "pv.kubernetes.io/bound-by-controller";
const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";

/// The fields of a StorageClass, if it exists.
fn class(cluster: &Cluster, name: &str) -> Option<Map> {
    let assumed = || map! { "provisioner" => "example.com/assumed", "reclaimPolicy" => "Delete" };
    let defined = cluster.get(Kind::StorageClass, "", name).map(|class| class.content.clone());
    defined.or_else(|| (name == ASSUMED_CLASS).then(assumed))
}

fn provisioning_class(cluster: &Cluster, name: &str) -> Option<Map> {
    class(cluster, name).filter(|class| class["provisioner"].text() != NO_PROVISIONER)
}

fn waits_for_a_pod(cluster: &Cluster, claim: &Object) -> bool {
    claim.content["spec"]["volumeName"].is_null()
        && class(cluster, claim.storage_class())
            .is_some_and(|class| class["volumeBindingMode"].text() == "WaitForFirstConsumer")
}

/// Mirrors `syncUnboundClaim`, and the PVC protection controller.
pub(super) fn sync_claim(cluster: &Cluster, claim: &Object) -> Plan {
    if claim.meta.is_deleting() {
        if cluster.users_of(claim).any(|pod| pod.pod().node.is_some()) {
            return Plan::default().blocked(Some(Blocked::OnAnything));
        }
        return release(claim, CLAIM_PROTECTION);
    }
    if let Some(volume) = cluster.volume_of(claim) {
        return Plan::of(expand(claim, volume));
    }
    let waits = waits_for_a_pod(cluster, claim);
    let blocked = Some(if waits { Blocked::OnAnything } else { Blocked::OnSetup });
    // It is the scheduler that picks a volume for a waiting claim, so `nodeName` leaves it unbound.
    let consumer = waits.then(|| cluster.users_of(claim).find(|pod| pod.pod().node.is_none()));
    let is_reachable = |volume: &Object| match consumer {
        None => true,
        Some(pod) => pod.is_some_and(|pod| {
            scheduler::eligible_nodes(cluster, pod.pod_spec()).any(|node| reaches(node, volume))
        }),
    };
    let candidates = cluster
        .all(Kind::PersistentVolume)
        .filter(|volume| fits(claim, volume) && is_reachable(volume));
    let best = candidates.min_set_by_key(|volume| {
        let spec = &volume.content["spec"];
        let size = quantity::milli(&spec["capacity"]["storage"]);
        (spec["claimRef"].is_null(), spec["accessModes"].items().len(), size)
    });
    if best.is_empty() {
        let may_provision = consumer.is_none_or(|pod| pod.is_some());
        return Plan::any_of(may_provision.then(|| provision(cluster, claim)).flatten())
            .blocked(blocked);
    }
    // Of equal volumes, only where they lie shows in the pods.
    let best = best.into_iter().unique_by(|volume| &volume.content["spec"]["nodeAffinity"]);
    Plan::any_of(best.flat_map(|volume| {
        // Claims that were already waiting are retried in no set order.
        let rivals = cluster.all(Kind::PersistentVolumeClaim).filter(move |rival| {
            rival.id != claim.id
                && rival.meta.created < volume.meta.created
                && rival.content["spec"]["volumeName"].is_null()
                && !waits_for_a_pod(cluster, rival)
                && fits(rival, volume)
        });
        rivals.map(|rival| &**rival).chain([claim]).map(|winner| bind(winner, volume))
    }))
}

/// Grows a provisioned volume to what its claim asks for. Nothing grows one that was made by hand.
fn expand(claim: &Object, volume: &Object) -> Option<Write> {
    let (wanted, size) =
        (claim.requested_storage(), &volume.content["spec"]["capacity"]["storage"]);
    let grow =
        |copy: &mut Object| copy.set_spec_field("capacity", map! { "storage" => wanted.clone() });
    (volume.meta.annotations.contains(PROVISIONED_BY)
        && quantity::milli(wanted) > quantity::milli(size))
    .then(|| Write::change(volume, Rule::Bookkeeping, grow))
}

/// Mirrors `FindMatchingVolume` and `checkVolumeSatisfyClaim`.
fn fits(claim: &Object, volume: &Object) -> bool {
    let (wanted, offered) = (&claim.content["spec"], &volume.content["spec"]);
    let holder = &offered["claimRef"];
    let is_reserved_for_it = holder["uid"].is_null()
        && holder["name"].text() == claim.name()
        && holder["namespace"].text() == claim.meta.namespace;
    let is_selected = || match wanted["volumeName"].as_str() {
        Some(_) => true,
        None => {
            wanted["selector"].is_null()
                || Selector::from_label_selector(&wanted["selector"]).matches(&volume.meta.labels)
        }
    };
    let modes = offered["accessModes"].items();
    !volume.meta.is_deleting()
        && !claim.meta.is_deleting()
        && wanted["volumeName"].as_str().is_none_or(|name| name == volume.name())
        && wanted["volumeMode"] == offered["volumeMode"]
        && wanted["accessModes"].items().iter().all(|mode| modes.contains(mode))
        && (is_reserved_for_it
            || (holder.is_null()
                && claim.storage_class() == volume.storage_class()
                && is_selected()))
        && quantity::milli(claim.requested_storage())
            <= quantity::milli(&offered["capacity"]["storage"])
}

fn reference(claim: &Object) -> Map {
    map! {
        "apiVersion" => "v1",
        "kind" => claim.kind().name(),
        "name" => claim.name(),
        "namespace" => claim.meta.namespace.clone(),
        "uid" => claim.meta.uid.to_string(),
    }
}

fn point_at(claim: &Object, volume: Str) -> Write {
    let rule = Rule::ClaimBound { volume: volume.clone() };
    Write::change(claim, rule, |copy| {
        copy.meta.annotations.insert(BIND_COMPLETED, "yes");
        if claim.content["spec"]["volumeName"].is_null() {
            copy.meta.annotations.insert(BOUND_BY_CONTROLLER, "yes");
        }
        copy.set_spec_field("volumeName", volume)
    })
}

fn bind(claim: &Object, volume: &Object) -> Move {
    let reserve = |copy: &mut Object| {
        if volume.content["spec"]["claimRef"].is_null() {
            copy.meta.annotations.insert(BOUND_BY_CONTROLLER, "yes");
        }
        copy.set_spec_field("claimRef", reference(claim))
    };
    let reserved = Write::change(volume, Rule::Bookkeeping, reserve);
    Move::from_iter([reserved, point_at(claim, volume.meta.name.clone())])
}

fn provision(cluster: &Cluster, claim: &Object) -> Option<Move> {
    let wanted = &claim.content["spec"];
    // Provisioners turn down a claim with a selector.
    let is_open = wanted["volumeName"].is_null() && wanted["selector"].is_null();
    let class = provisioning_class(cluster, claim.storage_class()).filter(|_| is_open)?;
    let name = format_smolstr!("pvc-{}", claim.meta.uid);
    let annotations = map! { PROVISIONED_BY => class["provisioner"].clone() };
    let spec = map! {
        "accessModes" => wanted["accessModes"].clone(),
        "capacity" => map! { "storage" => claim.requested_storage().clone() },
        "claimRef" => reference(claim),
        "csi" => map! { "driver" => "example.com", "volumeHandle" => name.clone() },
        "persistentVolumeReclaimPolicy" => class["reclaimPolicy"].clone(),
        "storageClassName" => claim.storage_class(),
        "volumeMode" => wanted["volumeMode"].clone(),
    };
    let meta = Meta { name: name.clone(), annotations, ..Meta::default() };
    let volume = Object::draft(Kind::PersistentVolume, meta, map! { "spec" => spec });
    Some(Move::from_iter([
        Write::create(volume, Naming::Given, Rule::Bookkeeping),
        point_at(claim, name),
    ]))
}

/// Mirrors `reclaimVolume`, and the PV protection controller.
pub(super) fn sync_volume(cluster: &Cluster, volume: &Object) -> Plan {
    let spec = &volume.content["spec"];
    if cluster.claim_of(volume).is_some() {
        return Plan::default();
    } else if volume.meta.is_deleting() {
        return release(volume, VOLUME_PROTECTION);
    } else if spec["claimRef"]["uid"].is_null() {
        return Plan::default();
    }
    Plan::of(match spec["persistentVolumeReclaimPolicy"].text() {
        "Delete" if volume.meta.annotations.contains(PROVISIONED_BY) => {
            Some(Write::delete(volume, Rule::Bookkeeping))
        }
        "Recycle" => Some(Write::change(volume, Rule::Bookkeeping, |copy| {
            copy.meta.annotations.remove(BOUND_BY_CONTROLLER);
            copy.set_spec_field("claimRef", Value::Null)
        })),
        _ => None,
    })
}

fn release(object: &Object, finalizer: &str) -> Plan {
    let let_go = |copy: &mut Object| copy.meta.set_finalizer(finalizer, false);
    let is_held = object.meta.has_finalizer(finalizer);
    Plan::of(is_held.then(|| Write::change(object, Rule::Bookkeeping, let_go)))
}
