//! The claims that a StatefulSet makes from `volumeClaimTemplates`, and who owns them.

use std::sync::Arc;

use smol_str::format_smolstr;

use super::{Pass, identity};
use crate::api::{Error, Kind};
use crate::cluster::{Halt, Meta, Naming, Object, OwnerRef, Rule, StatefulRule, Write};
use crate::controllers::Move;
use crate::map;
use crate::value::{Str, Value};

pub(super) fn templates(set: &Object) -> &[Value] {
    set.content["spec"]["volumeClaimTemplates"].items()
}

/// Mirrors `getPersistentVolumeClaimName`.
pub(super) fn name(set: &Object, template: &Value, ordinal: usize) -> Str {
    format_smolstr!("{}-{}-{ordinal}", template["metadata"]["name"].text(), set.name())
}

impl<'a> Pass<'a> {
    fn claim(&self, name: &str) -> Option<&'a Arc<Object>> {
        self.cluster.get(Kind::PersistentVolumeClaim, &self.set.meta.namespace, name)
    }

    /// Mirrors `storageMatches`.
    pub(super) fn has_volumes(&self, ordinal: usize, pod: &Object) -> bool {
        templates(self.set).iter().all(|template| {
            let claim = name(self.set, template, ordinal);
            pod.pod_spec().value["volumes"].items().iter().any(|volume| {
                volume["name"] == template["metadata"]["name"]
                    && volume["persistentVolumeClaim"]["claimName"].text() == claim
            })
        })
    }

    /// The claims that a pod lacks; none where one stands in its way.
    /// Mirrors `createPersistentVolumeClaims`.
    pub(super) fn create_claims(
        &mut self,
        ordinal: usize,
        pod: &Str,
    ) -> Result<Option<Move>, Halt> {
        let mut writes = Move::new();
        for template in templates(self.set) {
            let name = name(self.set, template, ordinal);
            let refusal = match self.claim(&name) {
                Some(claim) if claim.meta.is_deleting() => format!("pvc {name} is being deleted"),
                Some(_) => continue,
                None => match self.draft_claim(template, &name) {
                    Ok(draft) => {
                        let rule = Rule::Stateful(StatefulRule::ClaimMissing { pod: pod.clone() });
                        writes.push(Write::create(draft, Naming::Given, rule));
                        continue;
                    }
                    Err(Error::Refused(refusal)) => {
                        format!("failed to create PVC {name}: {}", refusal.message)
                    }
                    Err(Error::Unmodelled(what)) => return Err(Halt::Unmodelled(what)),
                },
            };
            self.refuse("create", pod, refusal.into());
            self.writes.append(&mut writes);
            return Ok(None);
        }
        Ok(Some(writes))
    }

    /// Mirrors `getPersistentVolumeClaims`.
    fn draft_claim(&self, template: &Value, name: &Str) -> Result<Object, Error> {
        let mut meta = Meta {
            name: name.clone(),
            namespace: self.set.meta.namespace.clone(),
            labels: template["metadata"]["labels"].map().clone(),
            annotations: template["metadata"]["annotations"].map().clone(),
            owners: self.claim_owner(None).into_iter().collect(),
            ..Meta::default()
        };
        for (key, value) in self.spec["selector"]["matchLabels"].map().iter() {
            meta.labels.insert(key.clone(), value.clone());
        }
        let content = map! { "spec" => template["spec"].clone() };
        let draft = Object::draft(Kind::PersistentVolumeClaim, meta, content);
        self.cluster.admit(&draft, name, 1).map_err(|refused| refused.error)?;
        Ok(draft)
    }

    /// Whose deletion takes a claim along, by `persistentVolumeClaimRetentionPolicy`.
    fn claim_owner(&self, condemned: Option<&Object>) -> Option<OwnerRef> {
        let deletes =
            |when: &str| self.spec["persistentVolumeClaimRetentionPolicy"][when].text() == "Delete";
        let pod = condemned.filter(|_| deletes("whenScaled"));
        pod.or(deletes("whenDeleted").then_some(self.set)).map(Object::controller_ref)
    }

    /// Mirrors `UpdatePodClaimForRetentionPolicy`. A claim that something else controls is kept.
    pub(super) fn apply_retention(&mut self, ordinal: usize, condemned: Option<&Object>) {
        let set = self.set;
        let is_ours = |owner: &&OwnerRef| {
            owner.uid == set.meta.uid
                || (owner.known_kind == Some(Kind::Pod)
                    && owner.name == identity::name(set, ordinal))
        };
        for template in templates(set) {
            let Some(claim) = self.claim(&name(set, template, ordinal)) else { continue };
            let is_free = claim.meta.controller().is_none_or(|owner| is_ours(&owner));
            let wanted = self.claim_owner(condemned).filter(|_| is_free);
            if !claim.meta.owners.iter().filter(is_ours).eq(&wanted) {
                let others = claim.meta.owners.iter().filter(|owner| !is_ours(owner)).cloned();
                let reassign =
                    |copy: &mut Object| copy.meta.owners = others.chain(wanted).collect();
                self.writes.push(Write::change(claim, Rule::Bookkeeping, reassign));
            }
        }
    }
}
