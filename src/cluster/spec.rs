//! The parts of a spec that controllers read often, worked out once and shared.

use std::sync::{Arc, OnceLock};

use super::{Needs, digest, needs};
use crate::api::{self, Kind, Selector, keys};
use crate::value::{Map, Str, Value};

const REQUIRED_NODE_TERMS: [&str; 4] =
    ["affinity", "nodeAffinity", keys::REQUIRED_TERMS, "nodeSelectorTerms"];

/// The labels that controllers add to their pods.
pub const GENERATED_LABELS: [&str; 10] = [
    keys::TEMPLATE_HASH,
    keys::POD_GENERATION,
    keys::REVISION_HASH,
    keys::POD_NAME,
    keys::POD_INDEX,
    keys::LEGACY_JOB_UID,
    keys::LEGACY_JOB_NAME,
    keys::JOB_UID,
    keys::JOB_NAME,
    keys::COMPLETION_INDEX,
];

/// A typed view of an object's `spec`.
#[derive(Clone, Debug)]
pub enum Spec {
    Pod(Arc<PodSpec>),
    Workload(Arc<WorkloadSpec>),
    Other,
}

/// A pod's spec as the API server stores it.
#[derive(Debug)]
pub struct PodSpec {
    pub value: Value,
    /// Of the regular containers, in order.
    pub images: Arc<[Str]>,
    needs: OnceLock<Needs>,
    has_placement_rules: bool,
    digest: OnceLock<u64>,
    /// The digest of the spec that this one is a pinned copy of.
    unpinned: Option<u64>,
}

/// A pod template.
#[derive(Debug)]
pub struct Template {
    pub value: Value,
    pod: OnceLock<Arc<PodSpec>>,
    digest: OnceLock<u64>,
}

/// What all kinds with a selector and a pod template have in common.
#[derive(Clone, Debug)]
pub struct WorkloadSpec {
    /// Zero for a kind that has no `replicas`.
    pub replicas: i64,
    pub selector: Arc<Selector>,
    pub template: Arc<Template>,
    pub min_ready_seconds: i64,
}

impl Spec {
    /// Shares with the `earlier` version whatever has not changed.
    pub(super) fn read(kind: Kind, spec: &Value, earlier: Option<(&Spec, &Value)>) -> Spec {
        match (kind, earlier) {
            (_, Some((view, before))) if before == spec => view.clone(),
            (Kind::Pod, _) => Spec::Pod(PodSpec::new(spec.clone())),
            (
                Kind::ReplicationController
                | Kind::ReplicaSet
                | Kind::Deployment
                | Kind::StatefulSet
                | Kind::DaemonSet
                | Kind::Job,
                _,
            ) => Spec::Workload(Arc::new(WorkloadSpec::read(kind, spec, earlier))),
            _ => Spec::Other,
        }
    }
}

impl WorkloadSpec {
    fn read(kind: Kind, spec: &Value, earlier: Option<(&Spec, &Value)>) -> WorkloadSpec {
        let unchanged = |field: &str| match earlier {
            Some((Spec::Workload(view), before)) if before[field] == spec[field] => Some(view),
            _ => None,
        };
        let selector = match (unchanged("selector"), kind) {
            (Some(view), _) => view.selector.clone(),
            (None, Kind::ReplicationController) => {
                Selector::from_map(spec["selector"].map()).into()
            }
            (None, _) => Selector::from_label_selector(&spec["selector"]).into(),
        };
        WorkloadSpec {
            replicas: spec["replicas"].as_int().unwrap_or(0),
            selector,
            template: unchanged("template").map_or_else(
                || Template::new(spec["template"].clone()),
                |view| view.template.clone(),
            ),
            min_ready_seconds: spec["minReadySeconds"].as_int().unwrap_or(0),
        }
    }
}

impl PodSpec {
    pub fn new(value: Value) -> Arc<PodSpec> {
        let images =
            value["containers"].items().iter().map(|each| each["image"].to_str()).collect();
        Arc::new(PodSpec {
            has_placement_rules: needs::has_placement_rules(&value),
            value,
            images,
            needs: OnceLock::new(),
            digest: OnceLock::new(),
            unpinned: None,
        })
    }

    /// A copy that requires one node, by name (`ReplaceDaemonSetPodNodeNameNodeAffinity`).
    pub fn pinned_to(&self, node: &str) -> Arc<PodSpec> {
        let values = Value::from_iter([node]);
        let field =
            crate::map! { "key" => "metadata.name", "operator" => "In", "values" => values };
        let term = crate::map! { "matchFields" => Value::from_iter([field]) };
        let mut value = self.value.clone();
        *value.at_mut(&REQUIRED_NODE_TERMS) = Value::from_iter([term]);
        let (images, unpinned) = (self.images.clone(), self.digest());
        let digest = digest(&(unpinned, node)).into();
        Arc::new(PodSpec {
            value,
            images,
            needs: OnceLock::new(),
            has_placement_rules: self.has_placement_rules,
            digest,
            unpinned: Some(unpinned),
        })
    }

    /// The node that its affinity requires by name (`GetTargetNodeName`).
    pub fn pinned_node(&self) -> Option<&str> {
        let terms = self.value.at(&REQUIRED_NODE_TERMS).items().iter();
        let mut fields = terms.flat_map(|term| term["matchFields"].items());
        fields.find(|field| field["operator"].text() == "In")?["values"].items().first()?.as_str()
    }

    /// The same, if no other term offers another node.
    pub fn only_node(&self) -> Option<&str> {
        self.pinned_node().filter(|_| self.value.at(&REQUIRED_NODE_TERMS).items().len() == 1)
    }

    /// Equal for the pods of one DaemonSet revision, whose pins say nothing once they are bound.
    pub(super) fn digest_once_bound(&self) -> u64 {
        self.unpinned.unwrap_or_else(|| self.digest())
    }

    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| digest(&self.value))
    }

    pub fn needs(&self) -> &Needs {
        self.needs.get_or_init(|| Needs::read(self))
    }

    /// Whether it ties the pod's place to that of other pods.
    pub fn has_placement_rules(&self) -> bool {
        self.has_placement_rules
    }
}

impl Template {
    pub fn new(value: Value) -> Arc<Template> {
        Arc::new(Template { value, pod: OnceLock::new(), digest: OnceLock::new() })
    }

    pub fn labels(&self) -> &Map {
        self.value["metadata"]["labels"].map()
    }

    pub(super) fn has_placement_rules(&self) -> bool {
        let spec = &self.value["spec"];
        // On the host's network, a pod's ports become host ports.
        spec["hostNetwork"].is_true() || needs::has_placement_rules(spec)
    }

    /// The spec that pods made from this template are stored with.
    pub fn pod_spec(&self) -> &Arc<PodSpec> {
        self.pod.get_or_init(|| {
            let mut spec = self.value["spec"].clone();
            api::admit_pod_spec(&mut spec);
            PodSpec::new(spec)
        })
    }

    /// Equal for templates that differ at most in the hash label (`EqualIgnoreHash`).
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let metadata = self.value["metadata"].map().iter().filter(|(key, _)| *key != "labels");
            let labels = self.labels().iter().filter(|(key, _)| *key != keys::TEMPLATE_HASH);
            let fold = |sum: u64, entry| digest(&(sum, entry));
            labels.fold(digest(&metadata.fold(digest(&self.value["spec"]), fold)), fold)
        })
    }
}
