//! The default StorageClass, and the provisioner that gives its claims a volume.

use kubedrill::api::Kind;
use kubedrill::live::Stop;
use kubedrill::value::Value;
use serde_json::json;

use crate::api::Api;

const PROVISIONER: &str = "kubedrill.invalid/rig";

pub fn add_default_class(api: &Api) -> Result<(), Stop> {
    let annotations = json!({"storageclass.kubernetes.io/is-default-class": "true"});
    let metadata = json!({"name": "standard", "annotations": annotations});
    api.create(Kind::StorageClass, json!({"metadata": metadata, "provisioner": PROVISIONER}))
}

/// Makes the volume for a claim that the volume controller has handed over. That then binds it.
pub fn provision(api: &Api, claim: &Value) -> Result<(), Stop> {
    let (meta, spec) = (&claim["metadata"], &claim["spec"]);
    let asked = meta["annotations"]["volume.kubernetes.io/storage-provisioner"].text();
    if asked != PROVISIONER || !spec["volumeName"].is_null() {
        return Ok(());
    }
    let volume = json!({
        "metadata": {
            "name": format!("pvc-{}", meta["uid"].text()),
            "annotations": {"pv.kubernetes.io/provisioned-by": PROVISIONER},
        },
        "spec": {
            "capacity": {"storage": spec["resources"]["requests"]["storage"]},
            "accessModes": spec["accessModes"],
            "volumeMode": spec["volumeMode"],
            "storageClassName": spec["storageClassName"],
            "persistentVolumeReclaimPolicy": "Delete",
            "claimRef": {"namespace": meta["namespace"], "name": meta["name"], "uid": meta["uid"]},
            "hostPath": {"path": "/never-mounted"},
        },
    });
    api.create(Kind::PersistentVolume, volume)
}

/// Deletes a provisioned volume whose claim has gone.
pub fn reclaim(api: &Api, volume: &Value) -> Result<(), Stop> {
    let maker = volume["metadata"]["annotations"]["pv.kubernetes.io/provisioned-by"].text();
    if maker == PROVISIONER && volume["status"]["phase"].text() == "Released" {
        api.delete(Kind::PersistentVolume, volume)?;
    }
    Ok(())
}
