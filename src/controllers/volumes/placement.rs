//! What a pod's claims mean for where it can run.

use std::sync::Arc;

use super::{provisioning_class, waits_for_a_pod};
use crate::api::Kind;
use crate::cluster::{Cluster, Object};
use crate::controllers::scheduler;

/// Whether a node can mount a volume.
pub fn reaches(node: &Object, volume: &Object) -> bool {
    scheduler::matches_node_selector(&volume.content["spec"]["nodeAffinity"]["required"], node)
}

/// Why a pod's claims keep it off every node (`VolumeBinding.PreFilter`).
pub fn claims_objection(cluster: &Cluster, pod: &Object) -> Option<String> {
    const UNBOUND: &str = "pod has unbound immediate PersistentVolumeClaims";
    pod.content["spec"]["volumes"].items().iter().find_map(|volume| {
        let template = &volume["ephemeral"]["volumeClaimTemplate"]["spec"];
        if !template.is_null() {
            let class = template["storageClassName"].as_str().unwrap_or(cluster.default_class());
            return provisioning_class(cluster, class).is_none().then(|| UNBOUND.into());
        }
        let name = volume["persistentVolumeClaim"]["claimName"].as_str()?;
        let Some(claim) = cluster.get(Kind::PersistentVolumeClaim, &pod.meta.namespace, name) else {
            return Some(format!("persistentvolumeclaim {name:?} not found"));
        };
        let is_exclusive = claim.content["spec"]["accessModes"].items().contains(&"ReadWriteOncePod".into());
        let holds_it = |other: &Arc<Object>| {
            other.id != pod.id && other.pod().node.is_some() && !other.pod().phase.has_ended()
        };
        match cluster.volume_of(claim) {
            _ if claim.meta.is_deleting() => Some(format!("persistentvolumeclaim {name:?} is being deleted")),
            None if waits_for_a_pod(cluster, claim) => {
                Some("node(s) didn't find available persistent volumes to bind".into())
            }
            None => Some(UNBOUND.into()),
            Some(_) => (is_exclusive && cluster.users_of(claim).any(holds_it)).then(|| {
                "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode \
                 already in-use by another pod"
                    .into()
            }),
        }
    })
}

/// Whether a node can mount the volumes of all of a pod's bound claims.
pub fn reaches_volumes(cluster: &Cluster, pod: &Object, node: &Object) -> bool {
    let claims = pod
        .claim_names()
        .filter_map(|name| cluster.get(Kind::PersistentVolumeClaim, &pod.meta.namespace, name));
    claims.filter_map(|claim| cluster.volume_of(claim)).all(|volume| reaches(node, volume))
}
