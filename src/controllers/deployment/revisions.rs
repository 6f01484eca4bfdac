//! A Deployment's ReplicaSets as its history: creating, numbering and pruning them.

use std::sync::Arc;

use smol_str::{ToSmolStr, format_smolstr};

use super::{Pass, size};
use crate::api::{Error, Kind, Refusal, keys};
use crate::cluster::{Belief, Meta, Naming, Object, Progress, Rule, Write, digest};
use crate::controllers::history::hash_label;
use crate::map;
use crate::value::{Map, Value};

/// A ReplicaSet's revision; 0 if it has none.
pub fn revision(set: &Object) -> i64 {
    set.meta.annotations[keys::REVISION].text().parse().unwrap_or(0)
}

impl Pass<'_> {
    fn next_revision(&self) -> i64 {
        self.old().map(|at| revision(&self.sets[at])).max().unwrap_or(0).saturating_add(1)
    }

    fn hand_down_annotations(&self, annotations: &mut Map) {
        for (key, value) in self.deployment.meta.annotations.iter() {
            if !keys::DEPLOYMENT_OWN.contains(&key.as_str()) && annotations[key] != *value {
                annotations.insert(key.clone(), value.clone());
            }
        }
    }

    /// Mirrors `getNewReplicaSet` for a set that exists: it becomes the latest revision.
    pub(super) fn sync_revision(&mut self) {
        let Some(at) = self.new else { return };
        let set = &self.sets[at];
        let mut annotations = set.meta.annotations.clone();
        self.hand_down_annotations(&mut annotations);
        let next = self.next_revision();
        if revision(set) < next {
            if let Some(earlier) = set.meta.annotations[keys::REVISION].as_str() {
                let history = set.meta.annotations[keys::REVISION_HISTORY].as_str();
                annotations.insert(
                    keys::REVISION_HISTORY,
                    history.into_iter().chain([earlier]).collect::<Vec<_>>().join(","),
                );
            }
            annotations.insert(keys::REVISION, next.to_smolstr());
        }
        let min_ready = self.deployment.workload().min_ready_seconds;
        if annotations != set.meta.annotations || min_ready != set.workload().min_ready_seconds {
            let mut copy = Object::clone(set);
            copy.meta.annotations = annotations;
            copy.set_spec_field("minReadySeconds", (min_ready > 0).then_some(min_ready));
            self.update_set(at, copy, Rule::Bookkeeping);
        }
        if self.status.progress.is_none() {
            self.note_progress(Progress::FoundNewReplicaSet);
        }
    }

    /// Mirrors `getNewReplicaSet` for a set that does not. A taken name counts as a hash collision.
    pub(super) fn create_replica_set(&mut self, replicas: i64) {
        let (deployment, namespace) = (self.deployment, &self.deployment.meta.namespace);
        let hash = digest(&(deployment.workload().template.digest(), self.status.collisions));
        let name = self.cluster.hashed_name(Kind::ReplicaSet, namespace, deployment.name(), hash);
        if self.cluster.get(Kind::ReplicaSet, namespace, &name).is_some() {
            self.status.collisions += 1;
            return;
        }
        let own = &deployment.content["spec"];
        let mut spec = Value::from(map! {
            "replicas" => replicas,
            "selector" => own["selector"].clone(),
            "template" => own["template"].clone(),
        });
        if let Some(min_ready) = own["minReadySeconds"].as_int() {
            spec.map_mut().insert("minReadySeconds", min_ready);
        }
        let label = Value::from(hash_label(hash));
        *spec.at_mut(&["selector", "matchLabels", keys::TEMPLATE_HASH]) = label.clone();
        *spec.at_mut(&["template", "metadata", "labels", keys::TEMPLATE_HASH]) = label;

        let mut meta = Meta {
            namespace: namespace.clone(),
            labels: spec["template"]["metadata"]["labels"].map().clone(),
            annotations: map! { keys::REVISION => self.next_revision().to_smolstr() },
            owners: Arc::new([deployment.controller_ref()]),
            ..Meta::default()
        };
        self.hand_down_annotations(&mut meta.annotations);
        self.note_sizing(&mut meta.annotations);
        let draft = Object::draft(Kind::ReplicaSet, meta, map! { "spec" => spec });
        match self.cluster.admit(&draft, &name, 1).map_err(|refused| refused.error) {
            Ok(()) => {
                let rule = Rule::NewTemplate { replicas };
                self.writes.push(Write::create(draft, Naming::Hashed(hash), rule));
                self.note_progress(Progress::NewReplicaSetCreated);
            }
            Err(Error::Refused(Refusal { message, .. }) | Error::Unmodelled(message)) => self
                .note_refusal(format_smolstr!(
                    "Failed to create new replica set {name:?}: {message}"
                )),
        }
    }

    /// Mirrors `cleanupDeployment`.
    pub(super) fn prune_history(&mut self) {
        let limit = self.deployment.content["spec"]["revisionHistoryLimit"].as_int();
        let keeps_none = self.cluster.believes(Belief::OldReplicaSetIsDeleted);
        let limit = limit.filter(|_| !keeps_none).unwrap_or(0) as usize;
        if self.sets.len() <= limit {
            return;
        }
        let mut old: Vec<_> =
            self.old().map(|at| &self.sets[at]).filter(|set| !set.meta.is_deleting()).collect();
        old.sort_by_key(|set| revision(set));
        old.truncate(old.len().saturating_sub(limit));
        for set in old {
            let status = set.replica_status();
            if size(set) == 0 && status.replicas == 0 && status.observed {
                self.writes.push(Write::delete(set, Rule::HistoryPruned));
            }
        }
    }
}
