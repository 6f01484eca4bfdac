//! The API server's `delete`: grace periods and the garbage collector's finalizers.

use std::sync::Arc;

use super::{Cluster, Id, Object};
use crate::api::{self, Kind, Refusal};

pub const ORPHAN_FINALIZER: &str = "orphan";
pub const FOREGROUND_FINALIZER: &str = "foregroundDeletion";

/// What happens to the dependents of a deleted object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    Background,
    Foreground,
    Orphan,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DeleteOptions {
    /// None leaves it to the finalizers that the object already has.
    pub propagation: Option<Propagation>,
    /// None takes the pod's own.
    pub grace_seconds: Option<i64>,
    pub dry_run: bool,
}

/// Mirrors `podStrategy.CheckGracefulDelete`: only a pod that a kubelet may be running waits.
fn grace_seconds(object: &Object, asked: Option<i64>) -> u32 {
    if object.kind() != Kind::Pod || object.pod().node.is_none() || object.pod().phase.has_ended() {
        return 0;
    }
    let own = object.content["spec"]["terminationGracePeriodSeconds"].as_int();
    match asked.or(own).unwrap_or(0) {
        ..0 => 1,
        seconds => seconds.try_into().unwrap_or(u32::MAX),
    }
}

impl Cluster {
    /// Deletes an object, or marks it as being deleted. An id that is gone is left alone.
    pub fn delete(&mut self, id: Id, options: DeleteOptions) -> Result<(), api::Error> {
        let Some(object) = self.by_id(id).cloned() else { return Ok(()) };
        let name = object.name();
        let protection = match (id.kind, name) {
            (Kind::Namespace, "default" | "kube-system" | "kube-public") => {
                Some("this namespace may not be deleted")
            }
            (Kind::PriorityClass, _) if name.starts_with("system-") => {
                Some("this is a system priority class and cannot be deleted")
            }
            _ => None,
        };
        if let Some(why) = protection {
            return Err(api::Error::Refused(Refusal::forbidden(id.kind, name, why)));
        }
        if !options.dry_run {
            self.delete_as_believed(&object, options);
        }
        Ok(())
    }

    /// Mirrors `rest.BeforeDelete` and `deletionFinalizersForGarbageCollection`.
    pub(super) fn begin_deletion(&mut self, object: &Object, options: DeleteOptions) {
        let mut meta = object.meta.clone();
        if meta.is_deleting() && meta.grace_seconds > 0 {
            // A second delete can only shorten the wait.
            match options.grace_seconds.and_then(|asked| u32::try_from(asked).ok()) {
                Some(asked) if asked < meta.grace_seconds => meta.grace_seconds = asked,
                _ => return,
            }
        } else if !meta.is_deleting() {
            meta.deleted = Some(self.now);
            meta.grace_seconds = grace_seconds(object, options.grace_seconds);
            meta.generation += 1;
        }
        if let Some(propagation) = options.propagation {
            meta.set_finalizer(ORPHAN_FINALIZER, propagation == Propagation::Orphan);
            meta.set_finalizer(FOREGROUND_FINALIZER, propagation == Propagation::Foreground);
        }
        self.store_version(Arc::new(Object { meta, ..object.clone() }));
    }
}
