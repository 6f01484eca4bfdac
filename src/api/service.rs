//! Gives a Service its cluster IP and node ports, and keeps them across updates.
//!
//! Real ones are random; these follow from the name, so that every run prints the same.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::rules::{edit, fill, inherit};
use super::{FieldError, Kind, Refusal};
use crate::value::{Map, Value};

/// The API server's default `--service-node-port-range`.
pub(super) const NODE_PORTS: RangeInclusive<i64> = 30000..=32767;

pub(super) fn has_node_ports(spec: &Map) -> bool {
    matches!(spec["type"].text(), "NodePort" | "LoadBalancer")
}

pub(super) fn is_externally_accessible(spec: &Map) -> bool {
    has_node_ports(spec) || spec["type"].text() == "ClusterIP" && spec.contains("externalIPs")
}

pub(super) fn needs_health_check(spec: &Map) -> bool {
    spec["type"].text() == "LoadBalancer" && spec["externalTrafficPolicy"].text() == "Local"
}

/// Refuses a Service that asks for a cluster IP or a node port which one of the `others`' specs holds.
/// It runs before `prepare` adds ports of its own choosing.
pub fn check_allocations<'a>(
    service: &Value,
    others: impl Iterator<Item = &'a Value> + Clone,
) -> Result<(), Refusal> {
    let refuse = |field, message| {
        let causes = vec![FieldError { field, message }];
        Err(Refusal::invalid(Kind::Service, service["metadata"]["name"].text(), causes))
    };
    let address = service["spec"]["clusterIP"].text();
    if !matches!(address, "" | "None")
        && others.clone().any(|spec| spec["clusterIP"].text() == address)
    {
        let why = format!("failed to allocate IP {address}: provided IP is already allocated");
        return refuse("spec.clusterIPs".into(), format!("Invalid value: [{address:?}]: {why}"));
    }
    let wanted = service["spec"]["ports"].items();
    let taken =
        others.flat_map(|spec| spec["ports"].items()).filter_map(|port| port["nodePort"].as_int());
    let clash = |number| {
        Some((wanted.iter().position(|port| port["nodePort"].as_int() == Some(number))?, number))
    };
    let Some((index, number)) = taken.filter_map(clash).min() else { return Ok(()) };
    let message = format!("Invalid value: {number}: provided port is already allocated");
    refuse(format!("spec.ports[{index}].nodePort"), message)
}

pub(super) fn allocate(service: &mut Map, old: Option<&Value>) {
    let seed = FxBuildHasher.hash_one(service["metadata"]["name"].text()) >> 8;
    let spec = service.entry("spec").map_mut();
    if let Some(old) = old {
        carry_over(spec, old["spec"].map());
    }
    if spec["type"].text() == "ExternalName" {
        return;
    }
    fill(spec, "clusterIP", || format!("10.96.{}.{}", seed % 255 + 1, (seed >> 8) % 254 + 1));
    let address = spec["clusterIP"].clone();
    fill(spec, "clusterIPs", || vec![address]);
    if spec["clusterIP"].text() == "None"
        && !spec.contains("selector")
        && !spec.contains("ipFamilyPolicy")
    {
        spec.insert("ipFamilyPolicy", "RequireDualStack");
        fill(spec, "ipFamilies", || Value::from_iter(["IPv4", "IPv6"]));
    }
    fill(spec, "ipFamilies", || Value::from_iter(["IPv4"]));
    fill(spec, "ipFamilyPolicy", || "SingleStack");
    let taken: FxHashSet<_> =
        spec["ports"].items().iter().filter_map(|port| port["nodePort"].as_int()).collect();
    let offset = (seed % NODE_PORTS.count() as u64) as usize;
    let all = NODE_PORTS.skip(offset).chain(NODE_PORTS.take(offset));
    let mut free = all.filter(|port| !taken.contains(port));
    let mut free_port = || free.next();
    if has_node_ports(spec) && spec["allocateLoadBalancerNodePorts"].as_bool() != Some(false) {
        edit(spec, "ports", |port| fill(port, "nodePort", &mut free_port));
    }
    if needs_health_check(spec) {
        fill(spec, "healthCheckNodePort", free_port);
    }
}

/// Mirrors `patchAllocatedValues` and `dropTypeDependentFields`.
fn carry_over(spec: &mut Map, old: &Map) {
    let has_address = |spec: &Map| spec["type"].text() != "ExternalName";
    let is_balancer = |spec: &Map| spec["type"].text() == "LoadBalancer";
    let mut follow = |needed: &dyn Fn(&Map) -> bool, keys: &[&'static str]| {
        for &key in keys.iter().filter(|_| needed(old)) {
            if needed(spec) {
                inherit(spec, key, &old[key]);
            } else if spec[key] == old[key] {
                spec.remove(key);
            }
        }
    };
    follow(
        &has_address,
        &["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy"],
    );
    follow(&is_balancer, &["allocateLoadBalancerNodePorts", "loadBalancerClass"]);
    follow(&is_externally_accessible, &["externalTrafficPolicy"]);
    follow(&needs_health_check, &["healthCheckNodePort"]);
    if spec["clusterIP"] != old["clusterIP"] && spec["clusterIPs"] == old["clusterIPs"] {
        spec.remove("clusterIPs");
    }
    let (ports, old_ports, keeps) =
        (spec["ports"].clone(), old["ports"].items(), has_node_ports(spec));
    let uses =
        |ports: &[Value], number: &Value| ports.iter().any(|port| port["nodePort"] == *number);
    edit(spec, "ports", |port| {
        let before = old_ports.iter().find(|before| before["name"] == port["name"]);
        match before.map(|before| &before["nodePort"]) {
            Some(number) if keeps && !uses(ports.items(), number) => {
                inherit(port, "nodePort", number)
            }
            _ if !keeps && uses(old_ports, &port["nodePort"]) => drop(port.remove("nodePort")),
            _ => {}
        }
    });
}
