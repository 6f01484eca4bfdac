//! Services, and the endpoints that people write by hand for them.

use std::net::{IpAddr, Ipv4Addr};

use super::at::{At, Seen};
use super::container::{PROTOCOLS, port_or_name};
use super::pod::ip_address;
use super::{meta, network};
use crate::api::names;
use crate::api::service::{
    NODE_PORTS, has_node_ports, is_externally_accessible, needs_health_check,
};
use crate::value::Value;

/// What the allocators refuse, before validation runs. The cluster has IPv4 only, and its
/// Services live in 10.96.0.0/16.
pub(super) fn allocation(spec: At<'_>, old: Option<&Value>) {
    if old.is_none() && spec["type"].text() != "ExternalName" {
        let address = spec["clusterIP"].text();
        let policy = spec.field("ipFamilyPolicy");
        if address == "None" && !spec.has("selector") {
            return;
        }
        if policy.text() == "RequireDualStack" {
            policy.invalid("this cluster is not configured for dual-stack services");
        }
        for family in spec.field("ipFamilies").list().filter(|family| family.text() == "IPv6") {
            family.invalid("not configured on this cluster");
        }
        let in_range =
            |address: IpAddr| matches!(address, IpAddr::V4(v4) if v4.octets()[..2] == [10, 96]);
        if address.parse().is_ok_and(|address| !in_range(address)) {
            spec.field("clusterIPs").invalid(format_args!(
                "failed to allocate IP {address}: the provided IP ({address}) is not in the valid range. The range of valid IPs is 10.96.0.0/16"
            ));
        }
    }
    if has_node_ports(spec.map()) {
        let ports = spec.field("ports");
        let outside =
            |port: &At<'_>| port["nodePort"].as_int().is_some_and(|it| !NODE_PORTS.contains(&it));
        if let Some(port) = ports.list().find(outside) {
            port.field("nodePort").invalid(
                "provided port is not in the valid range. The range of valid ports is 30000-32767",
            );
        }
    }
}

pub(super) fn spec(spec: At<'_>, old: Option<&Value>) {
    let (sort, headless) = (spec["type"].text(), spec["clusterIP"].text() == "None");
    let addresses = spec.field("clusterIPs");
    if old.is_some_and(|old| !old["clusterIP"].is_null() && old["clusterIP"] != spec["clusterIP"])
        && sort != "ExternalName"
    {
        addresses.index(0).showing(&addresses).invalid("may not change once set");
    }
    if !headless && sort != "ExternalName" {
        spec.field("ports").require();
        addresses.list().for_each(|address| address.is(ip_address));
    }
    if headless && has_node_ports(spec.map()) {
        addresses.index(0).invalid(format_args!("may not be set to 'None' for {sort} services"));
    }
    if sort == "ExternalName" {
        if spec.has("clusterIP") {
            addresses.forbidden("may not be set for ExternalName services");
        }
        let name = spec.field("externalName");
        if name.require() {
            name.text_is(
                name.text().strip_suffix('.').unwrap_or(name.text()),
                names::dns_subdomain,
            );
        }
    }
    ports(spec.field("ports"), |port| {
        port_or_name(port.field("targetPort"));
    });
    meta::labels(spec.field("selector"));
    spec.field("sessionAffinity").one_of(&["ClientIP", "None"]);
    spec.field("sessionAffinityConfig").field("clientIP").with("timeoutSeconds", |seconds| {
        if !(1..=86400).contains(&seconds.int()) {
            seconds.invalid("must be greater than 0 and less than 86400");
        }
    });
    let mut families = Seen::new();
    spec.each("ipFamilies", |family| {
        family.one_of(&["IPv4", "IPv6"]);
        if families.repeats(family.to_str()) {
            family.duplicate();
        }
    });
    spec.field("ipFamilyPolicy").one_of(&["PreferDualStack", "RequireDualStack", "SingleStack"]);
    spec.each("externalIPs", routable);
    spec.field("type").one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    unique_ports(spec);
    traffic(spec);
}

fn unique_ports(spec: At<'_>) {
    let (mut node_ports, mut numbers) = (Seen::new(), Seen::new());
    spec.each("ports", |port| {
        let protocol = port["protocol"].to_str();
        port.with("nodePort", |number| {
            if spec["type"].text() == "ClusterIP" {
                number.forbidden("may not be used when `type` is 'ClusterIP'");
            }
            if node_ports.repeats((protocol.clone(), number.int())) {
                number.duplicate();
            }
        });
        if numbers.repeats((protocol, port["port"].as_int())) {
            port.duplicate();
        }
    });
}

fn traffic(spec: At<'_>) {
    // Upstream writes this path with a capital.
    let ranges = spec.field("LoadBalancerSourceRanges");
    let ranges = ranges.showing(&spec["loadBalancerSourceRanges"]);
    ranges.list().for_each(|range| range.text_is(range.text().trim(), network::cidr));
    let balancer_only =
        [ranges, spec.field("loadBalancerClass"), spec.field("allocateLoadBalancerNodePorts")];
    for field in
        balancer_only.iter().filter(|field| field.is_set() && spec["type"].text() != "LoadBalancer")
    {
        field.forbidden("may only be used when `type` is 'LoadBalancer'");
    }
    spec.with("externalTrafficPolicy", |policy| match is_externally_accessible(spec.map()) {
        true => policy.one_of(&["Cluster", "Local"]),
        false => policy.invalid("may only be set for externally-accessible services"),
    });
    if !needs_health_check(spec.map()) {
        spec.with("healthCheckNodePort", |port| {
            port.invalid("may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'");
        });
    }
    spec.field("internalTrafficPolicy").one_of(&["Cluster", "Local"]);
    spec.field("trafficDistribution").one_of(&["PreferClose", "PreferSameZone", "PreferSameNode"]);
}

/// The checks that the ports of Services and of Endpoints share, then `more`.
fn ports(ports: At<'_>, more: impl Fn(At<'_>)) {
    let mut seen = Seen::new();
    for port in ports.list() {
        let name = port.field("name");
        if name.is_set() || ports.items().len() > 1 {
            name.require_is(names::dns_label);
        }
        if name.is_set() && seen.repeats(name.to_str()) {
            name.duplicate();
        }
        port.field("port").port();
        port.field("protocol").one_of(PROTOCOLS);
        more(port);
        port.field("appProtocol").if_set_is(names::qualified_name);
    }
}

/// Mirrors `ValidateEndpointIP`.
fn routable(address: At<'_>) {
    address.is(ip_address);
    match address.text().parse::<Ipv4Addr>() {
        Ok(ip) if ip.is_unspecified() => {
            address.invalid(format_args!("may not be unspecified ({ip})"))
        }
        Ok(ip) if ip.is_loopback() => {
            address.invalid("may not be in the loopback range (127.0.0.0/8, ::1/128)")
        }
        Ok(ip) if ip.is_link_local() => {
            address.invalid("may not be in the link-local range (169.254.0.0/16, fe80::/10)")
        }
        _ => {}
    }
}

pub(super) fn endpoint_subset(subset: At<'_>) {
    if !subset.has("addresses") && !subset.has("notReadyAddresses") {
        subset.required("must specify `addresses` or `notReadyAddresses`");
    }
    for list in ["addresses", "notReadyAddresses"] {
        subset.each(list, |address| {
            routable(address.field("ip"));
            address.field("hostname").if_set_is(names::dns_label);
        });
    }
    ports(subset.field("ports"), |_| {});
}

pub(super) fn endpoint_slice(slice: At<'_>, old: Option<&Value>) {
    slice.field("addressType").require_one_of(&["FQDN", "IPv4", "IPv6"]);
    slice.each("endpoints", |endpoint| {
        if !endpoint.has("addresses") {
            endpoint.field("addresses").required("must contain at least 1 address");
        }
        if slice["addressType"].text() != "FQDN" {
            endpoint.each("addresses", routable);
        }
    });
    let mut seen = Seen::new();
    slice.each("ports", |port| {
        let name = port.field("name");
        if !name.text().is_empty() {
            name.is(names::dns_label);
        }
        if seen.repeats(name.to_str()) {
            name.duplicate();
        }
        port.field("protocol").one_of(PROTOCOLS);
    });
    old.inspect(|old| slice.immutable("addressType", old));
}
