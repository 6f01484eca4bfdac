//! What the API server knows of claims, volumes and their classes.

use std::sync::Arc;

use super::{Cluster, Object};
use crate::api::{Kind, keys, quantity};
use crate::value::{Map, Value};
use crate::{lang, map};

/// The default StorageClass that a cluster is assumed to have. It is no object, so that a manifest
/// may define a class of this name.
pub const ASSUMED_CLASS: &str = "standard";

pub const CLAIM_PROTECTION: &str = "kubernetes.io/pvc-protection";
pub const VOLUME_PROTECTION: &str = "kubernetes.io/pv-protection";

/// The provisioner of a class whose volumes are all made by hand.
pub const NO_PROVISIONER: &str = "kubernetes.io/no-provisioner";

impl Object {
    /// The class of a claim or a volume; empty for none.
    pub fn storage_class(&self) -> &str {
        let annotated = self.meta.annotations[keys::STORAGE_CLASS].as_str();
        annotated.unwrap_or(self.content["spec"]["storageClassName"].text())
    }

    /// The size that a claim asks for.
    pub fn requested_storage(&self) -> &Value {
        &self.content["spec"]["resources"]["requests"]["storage"]
    }

    /// The names of the claims that a pod mounts.
    pub fn claim_names(&self) -> impl Iterator<Item = &str> {
        let volumes = self.content["spec"]["volumes"].items().iter();
        volumes.filter_map(|volume| volume["persistentVolumeClaim"]["claimName"].as_str())
    }
}

impl Cluster {
    /// The admission plugins DefaultStorageClass and StorageObjectInUseProtection.
    pub(super) fn admit_storage(&self, draft: &mut Object) {
        match draft.kind() {
            Kind::PersistentVolume => draft.meta.set_finalizer(VOLUME_PROTECTION, true),
            Kind::PersistentVolumeClaim => {
                draft.meta.set_finalizer(CLAIM_PROTECTION, true);
                if draft.content["spec"]["storageClassName"].is_null()
                    && !draft.meta.annotations.contains(keys::STORAGE_CLASS)
                {
                    draft.set_spec_field("storageClassName", self.default_class());
                }
            }
            _ => {}
        }
    }

    /// The admission plugin PersistentVolumeClaimResize.
    pub(super) fn resize_objection(&self, new: &Object, old: &Object) -> Option<&'static str> {
        let grows = new.kind() == Kind::PersistentVolumeClaim
            && quantity::milli(new.requested_storage()) > quantity::milli(old.requested_storage());
        let may_grow = || {
            self.get(Kind::StorageClass, "", old.storage_class())
                .is_some_and(|class| class.content["allowVolumeExpansion"].is_true())
        };
        (grows && !may_grow()).then_some(
            "only dynamically provisioned pvc can be resized and the storageclass that provisions \
             the pvc must support resize",
        )
    }

    /// The event that is repeated while a claim waits: whether it warns, its reason and its message.
    pub(super) fn pending_claim_event(
        &self,
        claim: &Object,
    ) -> Option<(bool, &'static str, String)> {
        if !claim.content["spec"]["volumeName"].is_null() {
            return None;
        }
        let name = claim.storage_class();
        let failed = |message| Some((true, "ProvisioningFailed", message));
        let Some(class) = self.get(Kind::StorageClass, "", name) else {
            const NO_CLASS: &str =
                "no persistent volumes available for this claim and no storage class is set";
            return match name {
                "" => Some((false, "FailedBinding", NO_CLASS.into())),
                ASSUMED_CLASS => None,
                _ => failed(format!("storageclass.storage.k8s.io {name:?} not found")),
            };
        };
        if class.content["volumeBindingMode"].text() != "WaitForFirstConsumer" {
            let is_manual = class.content["provisioner"].text() == NO_PROVISIONER;
            return failed(format!("no volume plugin matched name: {NO_PROVISIONER}"))
                .filter(|_| is_manual);
        }
        let waiting = self.users_of(claim).filter(|pod| pod.pod().node.is_none());
        let waiting: Vec<_> = waiting.map(|pod| pod.name()).collect();
        let plural = lang::plural(waiting.len());
        Some(if waiting.is_empty() {
            let message = "waiting for first consumer to be created before binding";
            (false, "WaitForFirstConsumer", message.into())
        } else {
            let message = format!("waiting for pod{plural} {} to be scheduled", waiting.join(","));
            (false, "WaitForPodScheduled", message)
        })
    }

    /// The pods that mount a claim.
    pub fn users_of<'a>(&'a self, claim: &'a Object) -> impl Iterator<Item = &'a Arc<Object>> {
        let pods = self.all_in(Kind::Pod, &claim.meta.namespace);
        pods.filter(|pod| pod.claim_names().any(|name| name == claim.name()))
    }

    /// Of several default classes, the newest counts.
    pub fn default_class(&self) -> &str {
        let is_default = |class: &&Arc<Object>| keys::mark_default_class(&class.meta.annotations);
        self.all(Kind::StorageClass)
            .filter(is_default)
            .last()
            .map_or(ASSUMED_CLASS, |class| class.name())
    }

    /// The volume that a claim is bound to.
    pub fn volume_of(&self, claim: &Object) -> Option<&Arc<Object>> {
        let volume =
            self.get(Kind::PersistentVolume, "", claim.content["spec"]["volumeName"].as_str()?)?;
        (self.claim_of(volume)?.id == claim.id).then_some(volume)
    }

    /// The claim that a volume is bound to, if it still exists.
    pub fn claim_of(&self, volume: &Object) -> Option<&Arc<Object>> {
        let reference = &volume.content["spec"]["claimRef"];
        self.get(
            Kind::PersistentVolumeClaim,
            reference["namespace"].text(),
            reference["name"].text(),
        )
        .filter(|claim| reference["uid"].text() == claim.meta.uid.to_string())
    }

    /// The `status` of a claim or a volume.
    pub(super) fn storage_status(&self, object: &Object) -> Map {
        let phase = match object.kind() {
            Kind::PersistentVolumeClaim => match self.volume_of(object) {
                None => "Pending",
                Some(volume) => {
                    let spec: &Value = &volume.content["spec"];
                    return map! {
                        "accessModes" => spec["accessModes"].clone(),
                        "capacity" => spec["capacity"].clone(),
                        "phase" => "Bound",
                    };
                }
            },
            _ if object.content["spec"]["claimRef"]["uid"].is_null() => "Available",
            _ if self.claim_of(object).is_some() => "Bound",
            _ => "Released",
        };
        map! { "phase" => phase }
    }
}
