//! The admission plugins that are on by default and bear on which pods exist.

use super::{Cluster, Id, Object};
use crate::api::{self, Error, Kind, Refusal};
use crate::value::{Str, Value};

/// Why not all of some new objects may be created.
#[derive(Debug)]
pub struct Refused {
    /// How many may be, before the first is refused.
    pub admitted: u32,
    pub error: Error,
}

fn forbidden(kind: Kind, name: &str, why: &str) -> Error {
    Error::Refused(Refusal::forbidden(kind, name, why))
}

impl Cluster {
    /// The plugins that run before validation, on a client's manifest.
    pub(super) fn admit_manifest(
        &self,
        kind: Kind,
        namespace: &str,
        manifest: &mut Value,
    ) -> Result<(), Error> {
        if kind.namespaced() && self.get(Kind::Namespace, "", namespace).is_none() {
            return Err(Error::Refused(Refusal::not_found(Kind::Namespace, namespace)));
        }
        match kind {
            Kind::Pod => {
                api::admit_pod_spec(manifest.at_mut(&["spec"]));
                self.fill_in_limits(namespace, manifest)?;
            }
            Kind::Service => self.check_allocations(manifest, None)?,
            Kind::Node => {
                return Err(Error::Unmodelled(
                    "creating a Node; list it under `nodes` instead".into(),
                ));
            }
            _ => {}
        }
        Ok(())
    }

    /// Refuses a Service that asks for a cluster IP or a node port which another one has.
    pub(super) fn check_allocations(&self, service: &Value, own: Option<Id>) -> Result<(), Error> {
        let others = self.all(Kind::Service).filter(|other| Some(other.id) != own);
        api::check_allocations(service, others.map(|other| &other.content["spec"]))
            .map_err(Error::Refused)
    }

    /// Whether `copies` of a draft may be created. A refusal calls it `name`.
    pub fn admit(&self, draft: &Object, name: &str, copies: u32) -> Result<(), Refused> {
        let refused = |error| Refused { admitted: 0, error };
        self.admit_one(draft, name).map_err(refused)?;
        // From here on the server has generated the name.
        let is_prefix = draft.meta.name.is_empty() && name == draft.meta.generate_name;
        let name = &Str::from_iter([name, if is_prefix { "xxxxx" } else { "" }]);
        if draft.kind() == Kind::Pod {
            self.enforce_pod_security(draft, name).map_err(refused)?;
        }
        let limited = self.with_limits(draft).map_err(refused)?;
        if let Some(pod) = &limited {
            let mut manifest = pod.to_value();
            *manifest.at_mut(&["metadata", "name"]) = name.clone().into();
            api::validate(Kind::Pod, &manifest, None).map_err(refused)?;
        }
        match self.policy_objection(limited.as_ref().unwrap_or(draft), None, copies) {
            None => Ok(()),
            Some((admitted, why)) => {
                Err(Refused { admitted, error: forbidden(draft.kind(), name, &why) })
            }
        }
    }

    /// Of updates, only those of a Service or a claim can ask for more.
    pub(super) fn admit_update(&self, new: &Object, old: &Object) -> Result<(), Error> {
        if let Some(why) = self.resize_objection(new, old) {
            return Err(forbidden(new.kind(), new.name(), why));
        }
        let can_grow = matches!(new.kind(), Kind::Service | Kind::PersistentVolumeClaim);
        let objection = can_grow.then(|| self.policy_objection(new, Some(old), 1)).flatten();
        objection.map_or(Ok(()), |(_, why)| Err(forbidden(new.kind(), new.name(), &why)))
    }

    fn policy_objection(
        &self,
        new: &Object,
        old: Option<&Object>,
        copies: u32,
    ) -> Option<(u32, String)> {
        let out_of_range = self.limit_objection(new).map(|why| (0, why));
        out_of_range.or_else(|| self.quota_objection(new, old, copies))
    }

    /// A controller's draft as it is stored.
    pub fn as_admitted(&self, draft: Object) -> Object {
        self.with_limits(&draft).ok().flatten().unwrap_or(draft)
    }

    fn admit_one(&self, draft: &Object, name: &str) -> Result<(), Error> {
        let (kind, namespace) = (draft.kind(), draft.meta.namespace.as_str());
        let home = self.get(Kind::Namespace, "", namespace);
        if home.is_some_and(|home| home.meta.is_deleting()) {
            let why = format!(
                "unable to create new content in namespace {namespace} because it is being terminated"
            );
            return Err(forbidden(kind, name, &why));
        }
        if kind != Kind::Pod {
            return Ok(());
        }
        let spec = &draft.content["spec"];
        let account = spec["serviceAccountName"].text();
        if account != "default" && self.get(Kind::ServiceAccount, namespace, account).is_none() {
            let why = format!(
                "error looking up service account {namespace}/{account}: serviceaccount \"{account}\" not found"
            );
            return Err(forbidden(kind, name, &why));
        }
        if let Some(class) = spec["priorityClassName"].as_str()
            && self.get(Kind::PriorityClass, "", class).is_none()
        {
            return Err(forbidden(
                kind,
                name,
                &format!("no PriorityClass with name {class} was found"),
            ));
        }
        if let Some(class) = spec["runtimeClassName"].as_str() {
            let Some(found) = self.get(Kind::RuntimeClass, "", class) else {
                return Err(forbidden(
                    kind,
                    name,
                    &format!("pod rejected: RuntimeClass \"{class}\" not found"),
                ));
            };
            if found.content.contains("scheduling") || found.content.contains("overhead") {
                return Err(Error::Unmodelled(
                    "a RuntimeClass with `scheduling` or `overhead`".into(),
                ));
            }
        }
        Ok(())
    }
}
