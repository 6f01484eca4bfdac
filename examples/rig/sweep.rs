//! Takes a control plane back to how it started, which is far quicker than starting another.

use std::collections::BTreeMap;

use kubedrill::api::Kind;
use kubedrill::live::{self, Stop, collection};
use kubedrill::value::{Str, Value};
use serde_json::{Value as Json, json};

use crate::api::{Api, path_of};

/// What a control plane held when it started: each object's content, by UID.
pub struct Baseline(BTreeMap<Str, Value>);

/// Every object that a scenario can have made, controllers first so that they make no more.
fn objects(api: &Api) -> Result<Vec<(Kind, Value)>, Stop> {
    let mut kinds: Vec<_> = Kind::ALL.iter().copied().filter(|kind| kind.is_modelled()).collect();
    kinds.sort_by_key(|kind| {
        (kind.template_path().is_none(), *kind == Kind::ReplicaSet, !kind.namespaced())
    });
    let mut objects = Vec::new();
    for kind in kinds {
        objects.extend(api.list(kind)?["items"].items().iter().map(|each| (kind, each.clone())));
    }
    // The API server renews its own lease, and may take it late.
    objects.retain(|(_, each)| {
        !each["metadata"]["labels"].map().contains("apiserver.kubernetes.io/identity")
    });
    Ok(objects)
}

/// An object without what the control plane keeps changing.
fn content(object: &Value) -> Value {
    let mut content = object.clone();
    let meta = &object["metadata"];
    let kept = ["labels", "annotations", "finalizers", "deletionTimestamp"];
    content
        .map_mut()
        .insert("metadata", kept.iter().map(|key| meta[*key].clone()).collect::<Value>());
    content.map_mut().retain(|key, _| {
        key != "status" && (key != "rules" || object["aggregationRule"].is_null())
    });
    content
}

fn uid(object: &Value) -> Str {
    object["metadata"]["uid"].to_str()
}

impl Baseline {
    pub fn take(api: &Api) -> Result<Baseline, Stop> {
        Ok(Baseline(objects(api)?.iter().map(|(_, each)| (uid(each), content(each))).collect()))
    }

    /// Removes all that is new. False if something that was there at the start has changed.
    pub fn restore(&self, api: &Api) -> Result<bool, Stop> {
        let mut is_intact = true;
        live::wait_for("the cluster to be emptied", || {
            let all = objects(api)?.into_iter();
            let (old, new): (Vec<_>, Vec<_>) =
                all.partition(|(_, each)| self.0.contains_key(&uid(each)));
            is_intact = old.len() == self.0.len()
                && old.iter().all(|(_, each)| self.0[&uid(each)] == content(each));
            new.iter().try_for_each(|(kind, object)| remove(api, *kind, object))?;
            Ok(new.is_empty() || !is_intact)
        })?;
        api.call("DELETE", &collection(Kind::Event, Some("default")), Json::Null)?;
        Ok(is_intact)
    }
}

/// Deletes an object without waiting for any finalizer.
fn remove(api: &Api, kind: Kind, object: &Value) -> Result<(), Stop> {
    let (path, meta) = (path_of(kind, object), &object["metadata"]);
    api.delete(kind, object)?;
    if !meta["finalizers"].is_null() {
        api.call("PATCH", &path, json!({"metadata": {"finalizers": null}}))?;
    }
    // On a later pass than that which deleted it, and so after all that it held.
    if kind == Kind::Namespace && !meta["deletionTimestamp"].is_null() {
        let mut finalized = object.clone();
        finalized.map_mut().remove("spec");
        api.call("PUT", &format!("{path}/finalize"), json!(finalized))?;
    }
    Ok(())
}
