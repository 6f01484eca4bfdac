//! What a cluster holds before a scenario starts.

use std::sync::Arc;

use super::{Cluster, Meta, Object, Room, Setting, Stamp};
use crate::api::{self, Kind, keys};
use crate::map;
use crate::value::{Map, Str, Value};

const NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

/// A node that a scenario asks for.
#[derive(Clone, Debug, Default)]
pub struct NodeSetup {
    pub name: Str,
    pub labels: Map,
    /// A list, or null.
    pub taints: Value,
    pub room: Room,
}

fn draft(kind: Kind, namespace: &str, name: &str, content: Map) -> Object {
    let meta = Meta { name: name.into(), namespace: namespace.into(), ..Meta::default() };
    Object::draft(kind, meta, content)
}

thread_local! {
    // One per thread, so that threads do not contend for its reference counts.
    static BARE: Cluster = Cluster::bare();
}

impl Cluster {
    pub fn new(setting: Setting, nodes: impl IntoIterator<Item = NodeSetup>) -> Cluster {
        let mut cluster = BARE.with(Cluster::clone);
        cluster.setting = Arc::new(setting);
        for NodeSetup { name, labels, taints, room } in nodes {
            let spec = if taints.items().is_empty() {
                Map::new()
            } else {
                map! { "taints" => taints }
            };
            let mut node = draft(Kind::Node, "", &name, map! { "spec" => spec });
            let standard = map! { keys::HOSTNAME => name, "kubernetes.io/os" => "linux" };
            node.meta.labels = [standard.entries(), labels.entries()].concat().into();
            // The node lifecycle and TTL controllers add these to every node.
            let system = node.meta.labels["kubernetes.io/os"].clone();
            node.meta.labels.insert("beta.kubernetes.io/os", system);
            node.meta.annotations.insert("node.alpha.kubernetes.io/ttl", "0");
            node.node_status_mut().room = room;
            cluster.insert(node);
        }
        cluster
    }

    /// What every namespace is given, and given again if it is deleted.
    pub fn namespace_furniture(namespace: &str) -> [Object; 2] {
        let certificate = map! { "data" => map! { "ca.crt" => "(the cluster's certificate)\n" } };
        [
            draft(Kind::ServiceAccount, namespace, "default", Map::new()),
            draft(Kind::ConfigMap, namespace, "kube-root-ca.crt", certificate),
        ]
    }

    fn bare() -> Cluster {
        let mut cluster = Cluster {
            store: Default::default(),
            handles: Default::default(),
            trace: Default::default(),
            setting: Default::default(),
            now: Stamp::default(),
            step: 0,
            loads: Vec::new(),
            pace: None,
        };
        for name in NAMESPACES {
            let mut manifest = Value::from(map! { "metadata" => map! { "name" => name } });
            api::default(Kind::Namespace, &mut manifest);
            api::prepare(Kind::Namespace, &mut manifest, None, "");
            let mut namespace =
                draft(Kind::Namespace, "", name, map! { "spec" => manifest["spec"].clone() });
            namespace.meta.read(&manifest["metadata"]);
            cluster.insert(namespace);
            for furniture in Cluster::namespace_furniture(name) {
                cluster.insert(furniture);
            }
        }
        for (name, value) in
            [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)]
        {
            let content = map! { "preemptionPolicy" => "PreemptLowerPriority", "value" => value };
            cluster.insert(draft(Kind::PriorityClass, "", name, content));
        }
        cluster.store.changes.clear();
        cluster
    }
}
