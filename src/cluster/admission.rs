//! The admission plugins that are on by default and bear on which pods exist.

use super::{Cluster, Id, Object};
use crate::api::{self, Error, Kind, Refusal};
use crate::value::Value;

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
            Kind::Pod => api::admit_pod_spec(manifest.at_mut(&["spec"])),
            Kind::Service => self.check_allocations(manifest, None)?,
            Kind::Node => {
                return Err(Error::Unmodelled(
                    "creating a Node; list it under `nodes` instead".into(),
                ));
            }
            Kind::HorizontalPodAutoscaler | Kind::ResourceQuota | Kind::LimitRange => {
                return Err(Error::Unmodelled(format!("the kind {}", kind.name())));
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
    pub fn admit(&self, draft: &Object, name: &str, _copies: u32) -> Result<(), Refused> {
        self.admit_one(draft, name).map_err(|error| Refused { admitted: 0, error })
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
        let level =
            home.map_or("", |home| home.meta.labels["pod-security.kubernetes.io/enforce"].text());
        if !matches!(level, "" | "privileged") {
            return Err(Error::Unmodelled(format!("Pod Security admission at the level {level}")));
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
