//! A DaemonSet's pods node by node, and which nodes should have one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{daemon_pod, resync};
use crate::api::{self, Kind, TEMPLATE_GENERATION, keys};
use crate::cluster::{Cluster, DaemonSetStatus, Object};
use crate::controllers::scheduler::is_required_met;
use crate::controllers::taints::{self, NO_EXECUTE, NO_SCHEDULE};
use crate::value::{Str, Value};

/// A node, or the name of one that pods still point to.
pub struct Site<'a> {
    pub name: &'a str,
    pub node: Option<&'a Object>,
    /// It should get a pod if it has none.
    pub should_run: bool,
    /// It may keep the pod that it has.
    pub may_keep: bool,
    /// Bound ones first, then the oldest (`podByCreationTimestampAndPhase`).
    pub pods: Vec<&'a Object>,
}

impl<'a> Site<'a> {
    /// Mirrors `NodeShouldRunDaemonPod`.
    fn of(node: &'a Object, spec: &Value) -> Site<'a> {
        let bears = |effect| taints::untolerated(spec, node.taints(), &[effect]).next().is_none();
        let may_keep = spec["nodeName"].as_str().is_none_or(|named| named == node.name())
            && is_required_met(spec, node)
            && bears(NO_EXECUTE);
        let should_run = may_keep && bears(NO_SCHEDULE);
        Site { name: node.name(), node: Some(node), should_run, may_keep, pods: Vec::new() }
    }

    /// Those that are not being deleted.
    pub fn live_pods(&self) -> impl Iterator<Item = &'a Object> + Clone {
        self.pods.iter().copied().filter(|pod| !pod.meta.is_deleting())
    }
}

/// Whether a change of a node brings a sync: only if a pod must come or go there, or some are
/// misscheduled. So the status lags behind a NoSchedule taint or a deleted node
/// (`syncNodeUpdate`).
pub fn heeds(cluster: &Cluster, set: &Object, node: &Object) -> bool {
    let site = Site::of(node, &daemon_pod::tolerant_spec(set));
    let mut pods = cluster.controlled(set, Kind::Pod);
    let has_pod = pods.any(|pod| pod.pod().node.as_deref() == Some(site.name));
    let must_review = !site.may_keep || set.daemon_set_status().misscheduled > 0;
    cluster.by_id(node.id).is_some() && if has_pod { must_review } else { site.should_run }
}

pub struct Survey<'a> {
    pub cluster: &'a Cluster,
    pub set: &'a Object,
    /// The labels of a pod that is made from the present template.
    pub hash: &'a str,
    pub generation: &'a str,
    pub sites: Vec<Site<'a>>,
}

impl<'a> Survey<'a> {
    /// Mirrors `getNodesToDaemonPods`.
    pub fn new(
        cluster: &'a Cluster,
        set: &'a Object,
        hash: &'a str,
        pods: &[&'a Arc<Object>],
    ) -> Survey<'a> {
        let spec = daemon_pod::tolerant_spec(set);
        let mut sites: Vec<_> = cluster.all(Kind::Node).map(|node| Site::of(node, &spec)).collect();
        let mut places: FxHashMap<_, _> = sites.iter().map(|site| site.name).zip(0..).collect();
        for pod in
            pods.iter().filter(|pod| !(pod.meta.is_deleting() && pod.pod().phase.has_ended()))
        {
            let bound = pod.pod().node.as_deref();
            let Some(name) = bound.or_else(|| pod.pod_spec().pinned_node()) else { continue };
            let place = *places.entry(name).or_insert_with(|| {
                let pods = Vec::new();
                sites.push(Site { name, node: None, should_run: false, may_keep: false, pods });
                sites.len() - 1
            });
            sites[place].pods.push(pod);
        }
        for site in &mut sites {
            site.pods.sort_by_key(|pod| (pod.pod().node.is_none(), pod.meta.created));
        }
        let generation = set.meta.annotations[TEMPLATE_GENERATION].text();
        Survey { cluster, set, hash, generation, sites }
    }

    pub fn is_rolling(&self) -> bool {
        self.set.content["spec"]["updateStrategy"]["type"].text() == "RollingUpdate"
    }

    /// `maxSurge` or `maxUnavailable` for this many nodes. Both round up.
    pub(super) fn allowance(&self, field: &str, nodes: usize) -> usize {
        let limit = &self.set.content["spec"]["updateStrategy"]["rollingUpdate"][field];
        if self.is_rolling() { api::scaled(limit, nodes as i64, true) as usize } else { 0 }
    }

    /// Mirrors `AllowsSurge`.
    pub fn surges(&self) -> bool {
        self.allowance("maxSurge", 1) > 0
    }

    pub(super) fn desired(&self) -> usize {
        self.sites.iter().filter(|site| site.should_run).count()
    }

    pub(super) fn has_hash(&self, pod: &Object) -> bool {
        pod.meta.labels[keys::REVISION_HASH].as_str() == Some(self.hash)
    }

    /// Mirrors `IsPodUpdated`: either label will do.
    pub fn is_updated(&self, pod: &Object) -> bool {
        self.has_hash(pod)
            || pod.meta.labels[keys::POD_GENERATION].as_str() == Some(self.generation)
    }

    pub(super) fn is_available(&self, pod: &Object) -> bool {
        resync::is_available(self.cluster, self.set, pod)
    }

    /// A pod as the next one for `site` will be.
    pub fn draft(&self, site: &Site) -> Object {
        daemon_pod::draft(&daemon_pod::template(self), self.set, site.name)
    }

    /// Mirrors `updateDaemonSetStatus`.
    pub(super) fn status(&self, failure: Option<Str>) -> DaemonSetStatus {
        let (known, observed_generation) = (self.set.daemon_set_status(), self.set.meta.generation);
        let mut status = DaemonSetStatus { observed_generation, failure, ..Default::default() };
        if known.observed_generation == observed_generation {
            status.back_offs = known.back_offs.clone();
        }
        let mut pods = self.sites.iter().flat_map(|site| &site.pods);
        let is_waiting = pods.any(|pod| pod.pod().is_ready() && !self.is_available(pod));
        status.resync = resync::next(self.cluster, self.set, is_waiting);
        for site in self.sites.iter().filter(|site| site.node.is_some()) {
            status.desired += u32::from(site.should_run);
            match site.pods.first() {
                Some(pod) if site.should_run => {
                    status.current += 1;
                    status.ready += u32::from(pod.pod().is_ready());
                    status.available += u32::from(self.is_available(pod));
                    status.updated += u32::from(self.is_updated(pod));
                }
                Some(_) => status.misscheduled += 1,
                None => {}
            }
        }
        status
    }
}
