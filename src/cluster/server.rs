//! The API server's `create`, `update` and `patch`, as a client meets them.

use std::sync::Arc;

use super::{Cluster, Id, Meta, Object};
use crate::api::patch::PatchType;
use crate::api::{self, Decoded, Error, Kind, Refusal, Validation};
use crate::value::{Map, Str, Value};

#[derive(Clone, Copy, Debug)]
pub struct WriteOptions {
    pub validation: Validation,
    pub dry_run: bool,
}

impl Default for WriteOptions {
    /// The server's own default, which holds where kubectl sends none.
    fn default() -> Self {
        WriteOptions { validation: Validation::Warn, dry_run: false }
    }
}

/// An accepted write.
#[derive(Debug)]
pub struct Written {
    pub object: Arc<Object>,
    /// False where the object came out as it was.
    pub changed: bool,
    pub warnings: Vec<String>,
}

fn content_of(mut manifest: Value) -> Map {
    let mut content = std::mem::take(manifest.map_mut());
    content.retain(|key, _| !matches!(key.as_str(), "apiVersion" | "kind" | "metadata" | "status"));
    content
}

fn refuse<T>(refusal: Refusal) -> Result<T, Error> {
    Err(Error::Refused(refusal))
}

/// Defaults a manifest, and puts it in the namespace of the request.
fn complete(
    kind: Kind,
    namespace: &str,
    decoded: Result<Decoded, Refusal>,
) -> Result<Decoded, Error> {
    let mut decoded = decoded.map_err(Error::Refused)?;
    api::default(kind, &mut decoded.value);
    let metadata = decoded.value.at_mut(&["metadata"]).map_mut();
    if !kind.namespaced() {
        metadata.remove("namespace");
    } else if metadata["namespace"].text().is_empty() {
        metadata.insert("namespace", namespace);
    } else if metadata["namespace"].text() != namespace {
        return refuse(Refusal::bad_request(
            "the namespace of the provided object does not match the namespace sent on the request",
        ));
    }
    Ok(decoded)
}

impl Cluster {
    pub fn create(
        &mut self,
        kind: Kind,
        namespace: &str,
        manifest: &Value,
        options: WriteOptions,
    ) -> Result<Written, Error> {
        let namespace = if kind.namespaced() { namespace } else { "" };
        let Decoded { mut value, mut warnings } =
            complete(kind, namespace, api::decode(kind, manifest, options.validation))?;
        let metadata = value.at_mut(&["metadata"]).map_mut();
        metadata.retain(|key, _| !key.starts_with("deletion"));
        let given = metadata["name"].to_str();
        let name = match metadata["generateName"].text() {
            prefix if given.is_empty() && !prefix.is_empty() => {
                self.next_name(kind, namespace, prefix)
            }
            _ => given.clone(),
        };
        if !name.is_empty() {
            metadata.insert("name", name.clone());
        }
        self.admit_manifest(kind, namespace, &mut value)?;
        let uid = if kind == Kind::Job || kind == Kind::Service {
            self.next_uid(kind, namespace, &name).to_string()
        } else {
            String::new()
        };
        api::prepare(kind, &mut value, None, &uid);
        api::validate(kind, &value, None)?;
        if given.contains('#') && !self.is_handle(kind, namespace, &given) {
            return Err(Error::Unmodelled(format!(
                "the name {given}: `#` stands for a generated part, so a manifest cannot choose it"
            )));
        }

        let mut meta = Meta { name: given, namespace: namespace.into(), ..Meta::default() };
        meta.read(&value["metadata"]);
        let mut draft = Object::draft(kind, meta, content_of(value));
        self.admit(&draft, &name, 1).map_err(|refused| refused.error)?;
        warnings.extend(self.review_pod_security(&draft, None)?);
        self.refuse_as_believed(&draft)?;
        self.refuse_taken_name(kind, namespace, &name)?;
        self.make_room(1)?;
        let object = if options.dry_run {
            (draft.meta.name, draft.meta.created) = (name, self.now);
            Arc::new(draft)
        } else {
            self.insert(draft)
        };
        Ok(Written { object, changed: true, warnings })
    }

    fn refuse_taken_name(&self, kind: Kind, namespace: &str, name: &Str) -> Result<(), Error> {
        let Some(existing) = self.get(kind, namespace, name) else { return Ok(()) };
        let mut refusal = Refusal::already_exists(kind, name);
        if existing.meta.is_deleting() {
            refusal.message.insert_str(0, "object is being deleted: ");
        }
        refuse(refusal)
    }

    pub fn update(
        &mut self,
        id: Id,
        manifest: &Value,
        options: WriteOptions,
    ) -> Result<Written, Error> {
        let old = self.stored(id)?;
        let decoded = api::decode(id.kind, manifest, options.validation);
        self.update_from(&old, &old.to_value(), decoded, options)
    }

    pub fn patch(
        &mut self,
        id: Id,
        patch_type: PatchType,
        patch: &Value,
        options: WriteOptions,
    ) -> Result<Written, Error> {
        let old = self.stored(id)?;
        let current = old.to_value();
        let patched = api::patch::apply(id.kind, patch_type, &current, patch)?;
        let decoded =
            api::decode_patched(id.kind, &patched, &current, patch_type, patch, options.validation);
        self.update_from(&old, &current, decoded, options)
    }

    fn stored(&self, id: Id) -> Result<Arc<Object>, Error> {
        self.by_id(id).cloned().ok_or_else(|| Error::Refused(Refusal::not_found(id.kind, "")))
    }

    fn update_from(
        &mut self,
        old: &Arc<Object>,
        current: &Value,
        decoded: Result<Decoded, Refusal>,
        options: WriteOptions,
    ) -> Result<Written, Error> {
        let kind = old.kind();
        let Decoded { mut value, mut warnings } = complete(kind, &old.meta.namespace, decoded)?;
        check_identity(old, &value["metadata"])?;
        let metadata = value.at_mut(&["metadata"]).map_mut();
        metadata.retain(|key, _| {
            !matches!(key.as_str(), "uid" | "creationTimestamp" | "generation" | "resourceVersion")
        });
        for (key, kept) in current["metadata"].map().iter() {
            if key.starts_with("deletion") {
                metadata.insert(key.clone(), kept.clone());
            }
        }
        if kind == Kind::Service {
            self.check_allocations(&value, Some(old.id))?;
        }
        api::prepare(kind, &mut value, Some(current), "");
        let claim = (kind == Kind::PersistentVolumeClaim).then(|| self.manifest(old));
        api::validate(kind, &value, Some(claim.as_ref().unwrap_or(current)))?;

        let mut object = Object::clone(old);
        object.meta.read(&value["metadata"]);
        let mut content = content_of(value);
        // A pod's binding lives in its status, and an untouched spec stays shared.
        if kind == Kind::Pod && content["spec"] == current["spec"] {
            content = old.content.clone();
        } else if kind == Kind::Pod && old.content["spec"]["nodeName"].is_null() {
            content.entry("spec").map_mut().remove("nodeName");
        }
        let changed = object.meta != old.meta || content != old.content;
        object.set_content(content);
        self.admit_update(&object, old)?;
        warnings.extend(self.review_pod_security(&object, Some(old))?);
        let object = Arc::new(object);
        if changed && !options.dry_run {
            self.store_version(object.clone());
        }
        Ok(Written { object, changed, warnings })
    }
}

/// An update must be of the same object, and of its latest version.
fn check_identity(old: &Object, metadata: &Value) -> Result<(), Error> {
    let (kind, name) = (old.kind(), metadata["name"].text());
    if name != old.name() {
        return refuse(Refusal::bad_request(format!(
            "the name of the object ({name}) does not match the name on the URL ({})",
            old.name()
        )));
    }
    let uid = metadata["uid"].text();
    if !uid.is_empty() && uid != old.meta.uid.to_string() {
        let why = format!(
            "Precondition failed: UID in precondition: {uid}, UID in object meta: {}",
            old.meta.uid
        );
        return refuse(Refusal::conflict(kind, old.name(), &why));
    }
    // A scenario cannot know a version, so one that it states is stale.
    if !matches!(metadata["resourceVersion"].text(), "" | "0") {
        let why = "the object has been modified; please apply your changes to the latest version and try again";
        return refuse(Refusal::conflict(kind, old.name(), why));
    }
    Ok(())
}
