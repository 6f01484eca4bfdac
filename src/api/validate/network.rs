//! Ingresses and NetworkPolicies.

use std::net::IpAddr;

use super::at::At;
use super::container::{PROTOCOLS, port_or_name};
use super::meta;
use crate::api::names;

pub(super) fn domain_prefixed_path(text: &str) -> Vec<String> {
    match text.split_once('/') {
        Some((domain, path)) if !path.is_empty() => names::dns_subdomain(domain),
        _ => vec!["must be a domain-prefixed path (such as \"acme.io/foo\")".to_owned()],
    }
}

/// A network as its address, aligned left, and the length of its prefix.
fn parse_cidr(text: &str) -> Option<(u128, u32)> {
    let (address, prefix) = text.split_once('/')?;
    let (bits, width) = match address.parse().ok()? {
        IpAddr::V4(address) => (u128::from(address.to_bits()) << 96, 32),
        IpAddr::V6(address) => (address.to_bits(), 128),
    };
    prefix.parse().ok().filter(|prefix| *prefix <= width).map(|prefix| (bits, prefix))
}

pub(super) fn cidr(text: &str) -> Vec<String> {
    match parse_cidr(text) {
        Some(_) => vec![],
        None => vec!["must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)".to_owned()],
    }
}

pub(super) fn ingress(ingress: At<'_>, is_new: bool) {
    let (spec, metadata) = (ingress.field("spec"), ingress.showing(&ingress["metadata"]));
    metadata.field("annotations").with("kubernetes.io/ingress.class", |class| {
        if is_new && spec.has("ingressClassName") && spec["ingressClassName"] != *class {
            class.invalid("must match `ingressClassName` when both are specified");
        }
    });
    if !spec.has("rules") && !spec.has("defaultBackend") {
        spec.invalid_as(
            spec["rules"].clone(),
            "either `defaultBackend` or `rules` must be specified",
        );
    }
    spec.with("defaultBackend", backend);
    spec.each("rules", |rule| {
        rule.with("host", |name| {
            if name.text().parse::<IpAddr>().is_ok() {
                name.invalid("must be a DNS name, not an IP address");
            }
            host(name);
        });
        rule.with("http", |http| {
            http.field("paths").require();
            http.each("paths", http_path);
        });
    });
    spec.each("tls", |tls| {
        tls.each("hosts", host);
        tls.field("secretName").if_set_is(names::dns_subdomain);
    });
    spec.field("ingressClassName").if_set_is(names::dns_subdomain);
}

fn host(name: At<'_>) {
    name.text_is(name.text().strip_prefix("*.").unwrap_or(name.text()), names::dns_subdomain);
}

fn http_path(rule: At<'_>) {
    let (sort, path) = (rule.field("pathType"), rule.field("path"));
    if !sort.is_set() {
        return sort.required("pathType must be specified");
    }
    sort.one_of(&["Exact", "ImplementationSpecific", "Prefix"]);
    let literal = matches!(sort.text(), "Exact" | "Prefix");
    if (literal || path.is_set()) && !path.text().starts_with('/') {
        path.invalid_as(path.text(), "must be an absolute path");
    }
    if literal {
        for part in ["//", "/./", "/../", "%2f", "%2F"]
            .into_iter()
            .filter(|part| path.text().contains(part))
        {
            path.invalid(format_args!("must not contain '{part}'"));
        }
        for end in ["/..", "/."].into_iter().filter(|end| path.text().ends_with(end)) {
            path.invalid(format_args!("cannot end with '{end}'"));
        }
    }
    backend(rule.field("backend"));
}

fn backend(backend: At<'_>) {
    match (backend.get("resource"), backend.get("service")) {
        (Some(_), Some(_)) => {
            backend.invalid_as("", "cannot set both resource and service backends")
        }
        (None, None) => backend.invalid_as("", "resource or service backend is required"),
        (Some(resource), None) => resource.require_all(&["kind", "name"]),
        (None, Some(service)) => {
            service.field("name").require_is(names::dns_1035_label);
            let port = service.field("port");
            match (port.get("name"), port.get("number")) {
                (Some(_), Some(_)) => {
                    backend.invalid_as("", "cannot set both port name & port number")
                }
                (None, None) => backend.required("port name or number is required"),
                (Some(port), None) | (None, Some(port)) => port_or_name(port),
            }
        }
    }
}

pub(super) fn policy(spec: At<'_>) {
    meta::label_selector(spec.field("podSelector"));
    for (direction, peers) in [("ingress", "from"), ("egress", "to")] {
        spec.each(direction, |rule| {
            rule.each("ports", policy_port);
            rule.each(peers, peer);
        });
    }
    if spec["policyTypes"].items().len() > 2 {
        return spec.field("policyTypes").invalid("may not specify more than two policyTypes");
    }
    spec.each("policyTypes", |sort| sort.one_of(&["Ingress", "Egress"]));
}

fn policy_port(rule: At<'_>) {
    rule.field("protocol").one_of(PROTOCOLS);
    rule.with("port", port_or_name);
    rule.with("endPort", |end| match rule["port"].as_int() {
        Some(start) if end.int() < start => {
            end.invalid_as(start, "must be greater than or equal to `port`")
        }
        Some(_) => end.port(),
        None if rule.has("port") => end.invalid("may not be specified when `port` is non-numeric"),
        None => end.invalid("may not be specified when `port` is not specified"),
    });
}

fn peer(peer: At<'_>) {
    meta::label_selector(peer.field("podSelector"));
    meta::label_selector(peer.field("namespaceSelector"));
    peer.with("ipBlock", |block| {
        block.field("cidr").require_is(cidr);
        let Some((network, prefix)) = parse_cidr(block["cidr"].text()) else { return };
        block.each("except", |hole| {
            hole.is(cidr);
            if parse_cidr(hole.text()).is_some_and(|(bits, length)| {
                length <= prefix || (bits ^ network).leading_zeros() < prefix
            }) {
                hole.invalid("must be a strict subset of `cidr`");
            }
        });
    });
    if peer.map().is_empty() {
        peer.required("must specify a peer");
    } else if peer.has("ipBlock") && peer.map().len() > 1 {
        peer.forbidden("may not specify both ipBlock and another peer");
    }
}
