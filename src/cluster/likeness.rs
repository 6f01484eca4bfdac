//! Digests that are equal for pods, nodes and whole clusters that no later step can tell apart.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxHashMap;

use super::{Cluster, Object, PodStatus, Spec, Status, Work};
use crate::api::{Kind, keys};

/// A 64-bit digest, mixed well enough that sums of digests stand for multisets.
pub fn digest(value: &impl Hash) -> u64 {
    foldhash::quality::FixedState::with_seed(0x6b75_6265).hash_one(value)
}

/// FNV-1a from `start`. For what is saved: it is the same on every platform and in every release.
pub fn lasting_digest(start: u32, bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(start, |digest, byte| (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Object {
    /// Leaves out the last `#N` and the node of a pod, and the name of a node.
    pub fn likeness(&self) -> u64 {
        *self.likeness.get_or_init(|| {
            let meta = &self.meta;
            let history = (meta.created, meta.deleted, meta.grace_seconds > 0, &meta.finalizers);
            let shared = digest(&(self.kind(), history, &meta.annotations, &meta.owners));
            let name = if meta.anonymous { &meta.generate_name } else { &meta.name };
            let own = digest(&(shared, &meta.namespace, name, meta.anonymous, &meta.labels));
            match (&self.status, &self.spec) {
                (Status::Pod(status), Spec::Pod(spec)) => {
                    let placeless =
                        PodStatus { node: None, nominated: None, verdict: None, ..status.clone() };
                    let is_bound = status.node.is_some();
                    let spec = if is_bound { spec.digest_once_bound() } else { spec.digest() };
                    digest(&(own, spec, placeless, is_bound, status.nominated.is_some()))
                }
                (Status::Node(status), _) => {
                    let is_name = |key, value| key == keys::HOSTNAME && value == self.name();
                    let labels = meta.labels.texts().filter(|(key, value)| !is_name(*key, *value));
                    digest(&(shared, labels.collect::<Vec<_>>(), &self.content, status))
                }
                // Its counts follow from its ReplicaSets' at the next sync.
                (Status::Deployment(status), _) => {
                    let progress =
                        (status.progress, status.progressed_at, status.collisions, status.dozing);
                    digest(&(own, &self.content, progress))
                }
                // The same goes for all but the count that a Deployment decides by.
                (Status::Replicas(status), _) => digest(&(own, &self.content, status.available)),
                (Status::DaemonSet(status), _) => {
                    digest(&(own, &self.content, &status.back_offs, status.resync))
                }
                (status, _) => digest(&(own, &self.content, status)),
            }
        })
    }
}

/// A digest per node name, equal for nodes that could trade places along with their pods.
pub struct NodeClasses<'a>(FxHashMap<&'a str, u64>);

impl NodeClasses<'_> {
    pub fn of(&self, node: &str) -> u64 {
        self.0.get(node).copied().unwrap_or_else(|| digest(&node))
    }
}

impl Cluster {
    pub fn node_classes(&self) -> NodeClasses<'_> {
        self.node_classes_without(|_| false)
    }

    /// The classes as they will be once some pods have left.
    pub fn node_classes_without(&self, leaves: impl Fn(&Object) -> bool) -> NodeClasses<'_> {
        self.node_classes_by(|pod| if leaves(pod) { 0 } else { pod.likeness() })
    }

    /// `weight` is what a pod adds to its node's class.
    fn node_classes_by(&self, mut weight: impl FnMut(&Object) -> u64) -> NodeClasses<'_> {
        let mut classes = FxHashMap::default();
        for node in self.all(Kind::Node) {
            let sort = self.setting.sort_of_node(node.name());
            classes.insert(node.name(), digest(&(node.likeness(), sort)));
        }
        for pod in self.all(Kind::Pod) {
            let place = pod.pod().node.as_deref().or(pod.pod().nominated.as_deref());
            let mut put_on = |node| {
                let class = classes.entry(node).or_insert_with(|| digest(&node));
                *class = class.wrapping_add(weight(pod));
            };
            match (&pod.pod().could_be_on, place.or_else(|| pod.pod_spec().pinned_node())) {
                (Some(nodes), _) => nodes.iter().for_each(|node| put_on(node.as_str())),
                (None, node) => node.into_iter().for_each(put_on),
            }
        }
        NodeClasses(classes)
    }

    /// Equal for two states that differ only by trading alike pods or alike nodes.
    pub fn likeness(&self) -> u64 {
        self.likeness_blurring(|_| false)
    }

    /// The same, and also by trading the places of `blurred` pods of one controller and spec.
    pub fn likeness_blurring(&self, blurred: impl Fn(&Object) -> bool) -> u64 {
        let is_placed = |object: &Object| match &object.status {
            Status::Pod(status) => status.node.is_some(),
            status => matches!(status, Status::Node(_)),
        };
        let others = self.objects().filter(|object| !is_placed(object)).map(|each| each.likeness());
        let mut placeless = 0_u64;
        let classes = self.node_classes_by(|pod| {
            if !blurred(pod) {
                return pod.likeness();
            }
            placeless = placeless.wrapping_add(pod.likeness());
            digest(&(pod.meta.controller().map(|owner| owner.uid), pod.pod_spec().digest()))
        });
        self.count(Work::Comparison, self.object_count());
        let sum = others.chain(classes.0.values().map(digest)).fold(placeless, u64::wrapping_add);
        digest(&(sum, self.handles.likeness, self.now, self.pace))
    }
}
