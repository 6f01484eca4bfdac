//! The Endpoints and EndpointSlices that a cluster makes for its Services.

use std::sync::Arc;

use itertools::Itertools;

use super::pod_status::address;
use super::{Backend, Cluster, Meta, Object};
use crate::api::{Kind, keys};
use crate::map;
use crate::value::{Map, Value};

/// The controller's default `--max-endpoints-per-slice`.
const SLICE_SIZE: usize = 100;

impl Cluster {
    /// Stores them for a command that reads them, which then must [`Cluster::rewind`].
    pub fn publish_endpoints(&mut self) {
        let mut drafts = Vec::new();
        for service in self.all(Kind::Service) {
            let Some(backends) = self.backends(service) else { continue };
            let groups = by_ports(service, backends);
            drafts.push((endpoints(service, &groups), service.meta.created));
            drafts.extend(
                slices(service, &groups).into_iter().map(|slice| (slice, service.meta.created)),
            );
        }
        for (draft, created) in drafts {
            // The controller takes over an Endpoints object that was written by hand.
            if let Some(written) = self.get(draft.kind(), &draft.meta.namespace, draft.name()) {
                self.store.remove(written.id);
            }
            let mut stored = Object::clone(&self.insert(draft));
            stored.meta.created = created;
            self.store.replace(Arc::new(stored));
        }
    }
}

/// Some pods, and the Service's ports as those pods number them.
type Group<'a> = (Vec<Value>, Vec<Backend<'a>>);

fn by_ports<'a>(service: &Object, backends: Vec<Backend<'a>>) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for backend in backends {
        let resolve = |port: &Value| {
            let mut own =
                map! { "port" => backend.port(port)?, "protocol" => port["protocol"].clone() };
            port["name"].as_str().into_iter().for_each(|name| own.insert("name", name));
            Some(own.into())
        };
        let ports = service.content["spec"]["ports"].items().iter().filter_map(resolve).collect();
        match groups.iter_mut().find(|(known, _)| *known == ports) {
            Some((_, members)) => members.push(backend),
            None => groups.push((ports, vec![backend])),
        }
    }
    groups
}

fn meta(service: &Object, own_labels: &[(&str, &str)]) -> Meta {
    let mut labels = service.meta.labels.clone();
    let is_headless = service.content["spec"]["clusterIP"].text() == "None";
    let headless = is_headless.then_some(("service.kubernetes.io/headless", ""));
    own_labels.iter().copied().chain(headless).for_each(|(key, value)| labels.insert(key, value));
    Meta { namespace: service.meta.namespace.clone(), labels, ..Meta::default() }
}

/// What both kinds say of a pod, but for its address.
fn reference(service: &Object, pod: &Object) -> Map {
    let (meta, spec) = (&pod.meta, &pod.pod_spec().value);
    let mut fields = map! { "targetRef" => map! {
        "kind" => "Pod", "name" => meta.name.clone(), "namespace" => meta.namespace.clone(), "uid" => meta.uid.to_string(),
    } };
    pod.pod().node.iter().for_each(|node| fields.insert("nodeName", node.clone()));
    if spec["subdomain"].text() == service.name() && !spec["hostname"].is_null() {
        fields.insert("hostname", spec["hostname"].clone());
    }
    fields
}

/// Mirrors the endpoints controller's `syncService`.
fn endpoints(service: &Object, groups: &[Group]) -> Object {
    let has_ports = !service.content["spec"]["ports"].items().is_empty();
    let reachable = groups.iter().filter(|(ports, _)| !has_ports || !ports.is_empty());
    let subsets = reachable.filter_map(|(ports, backends)| {
        let mut subset = Map::new();
        for backend in backends.iter().filter(|each| each.ready || !each.pod.meta.is_deleting()) {
            let mut entry = reference(service, backend.pod);
            entry.insert("ip", address(backend.pod));
            let list = if backend.ready { "addresses" } else { "notReadyAddresses" };
            subset.entry(list).items_mut().push(entry.into());
        }
        let is_listed = !subset.is_empty();
        if has_ports {
            subset.insert("ports", ports.clone());
        }
        is_listed.then(|| Value::from(subset))
    });
    let subsets = subsets.collect_vec();
    let content = if subsets.is_empty() {
        Map::new()
    } else {
        map! { "subsets" => subsets }
    };
    let meta = meta(service, &[("endpoints.kubernetes.io/managed-by", "endpoint-controller")]);
    Object::draft(Kind::Endpoints, Meta { name: service.meta.name.clone(), ..meta }, content)
}

/// A Service without pods keeps one empty slice.
fn slices(service: &Object, groups: &[Group]) -> Vec<Object> {
    let endpoint = |&Backend { pod, ready }: &Backend| {
        let mut entry = reference(service, pod);
        entry.insert("addresses", Value::from_iter([address(pod)]));
        let (serving, terminating) = (pod.pod().is_ready(), pod.meta.is_deleting());
        entry.insert(
            "conditions",
            map! { "ready" => ready, "serving" => serving, "terminating" => terminating },
        );
        entry
    };
    let named = |port: &Value| {
        let mut port = port.map().clone();
        port.insert("name", port["name"].to_str());
        port
    };
    let contents = groups.iter().flat_map(|(ports, backends)| {
        backends.chunks(SLICE_SIZE).map(move |chunk| -> (Value, Value) {
            (ports.iter().map(named).collect(), chunk.iter().map(endpoint).collect())
        })
    });
    let slice = |(ports, endpoints)| {
        let labels = [
            ("endpointslice.kubernetes.io/managed-by", "endpointslice-controller.k8s.io"),
            (keys::SERVICE_NAME, service.name()),
        ];
        let meta = Meta {
            generate_name: smol_str::format_smolstr!("{}-", service.name()),
            owners: Arc::new([service.controller_ref()]),
            ..meta(service, &labels)
        };
        let content = map! { "addressType" => "IPv4", "endpoints" => endpoints, "ports" => ports };
        Object::draft(Kind::EndpointSlice, meta, content)
    };
    contents.pad_using(1, |_| (Value::Null, Value::Null)).map(slice).collect()
}
