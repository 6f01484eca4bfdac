//! The pods behind a Service. No controller reads them, so they are worked out when looked at.

use super::{Cluster, Containers, Object};
use crate::api::{Kind, Selector, containers};
use crate::value::Value;

/// A pod that a Service's EndpointSlices list.
#[derive(Clone, Copy)]
pub struct Backend<'a> {
    pub pod: &'a Object,
    /// The endpoint's `ready` condition, by which traffic is sent.
    pub ready: bool,
}

impl Backend<'_> {
    pub fn address(&self) -> String {
        super::pod_status::address(self.pod)
    }

    /// The pod's own number for one of the Service's ports. Mirrors `FindPort`.
    pub fn port(&self, port: &Value) -> Option<i64> {
        let target = &port["targetPort"];
        target.as_int().or_else(|| {
            let mut own = containers::lasting(&self.pod.content["spec"])
                .flat_map(|container| container["ports"].items());
            own.find(|own| own["name"] == *target && own["protocol"] == port["protocol"])?
                ["containerPort"]
                .as_int()
        })
    }

    /// Whether the Service sends it traffic on some port, or has no port and only names it in DNS.
    pub fn serves(&self, service: &Object) -> bool {
        let ports = service.content["spec"]["ports"].items();
        self.ready && (ports.is_empty() || ports.iter().any(|port| self.port(port).is_some()))
    }
}

impl Cluster {
    /// Oldest first; `None` for a Service that the EndpointSlice controller passes over.
    /// Mirrors `ShouldPodBeInEndpoints` and `podToEndpoint`.
    pub fn backends<'a>(&'a self, service: &'a Object) -> Option<Vec<Backend<'a>>> {
        let spec = &service.content["spec"];
        let labels = spec["selector"].map();
        if labels.is_empty() || spec["type"].text() == "ExternalName" {
            return None;
        }
        let selector = Selector::from_map(labels);
        let publishes_all = spec["publishNotReadyAddresses"].is_true();
        let has_address = |pod: &Object| match pod.pod().containers {
            Containers::Unreported | Containers::Waiting("ContainerCreating") => false,
            _ => !pod.pod().phase.has_ended(),
        };
        let pods = self.all_in(Kind::Pod, &service.meta.namespace);
        let listed =
            pods.filter(|pod| self.selects(&selector, &pod.meta.labels) && has_address(pod));
        let is_ready = |pod: &Object| pod.pod().is_ready() && !pod.meta.is_deleting();
        Some(listed.map(|pod| Backend { pod, ready: publishes_all || is_ready(pod) }).collect())
    }
}
