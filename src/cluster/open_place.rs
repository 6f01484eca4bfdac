//! Giving a node to pods whose place was left open, as if they had been bound there all along.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Cluster, Object};
use crate::value::Str;

impl Object {
    /// A copy of a pod, on one of the nodes that it could be on.
    pub fn fixed_on(&self, node: &Str) -> Arc<Object> {
        let mut copy = self.clone();
        let status = copy.pod_mut();
        (status.node, status.could_be_on) = (Some(node.clone()), None);
        Arc::new(copy)
    }
}

impl Cluster {
    /// Stores pods from [`Object::fixed_on`] in a settled cluster. No controller is woken.
    pub fn fix_places(&mut self, pods: &[&Arc<Object>]) {
        pods.iter().for_each(|pod| self.store.replace(Arc::clone(pod)));
        self.store.changes.clear();
        if !self.setting.trace {
            return;
        }
        let Some(since) = pods.iter().map(|pod| pod.bound_at().clock).min() else { return };
        let nodes: FxHashMap<_, _> = pods.iter().map(|pod| (pod.id, &pod.pod().node)).collect();
        self.amend_trace(since, |version| {
            if let Some(Some(node)) = nodes.get(&version.id)
                && version.pod().node.as_ref().is_some_and(|stand_in| stand_in != node)
            {
                *version = version.fixed_on(node);
            }
        });
    }
}
