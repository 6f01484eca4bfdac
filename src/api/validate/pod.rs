//! Pods and pod templates (upstream's `ValidatePodSpec`, `ValidatePodUpdate`).

use std::net::IpAddr;

use rustc_hash::FxHashSet;

use super::at::{At, Seen};
use super::{annotations, container, meta, placement, resources, security, volume};
use crate::api::names;
use crate::api::rules::edit;
use crate::value::{Map, Value};

pub(super) const CONTAINER_LISTS: [&str; 2] = ["containers", "initContainers"];

pub(super) fn containers(spec: &Value) -> impl Iterator<Item = &Value> {
    CONTAINER_LISTS.into_iter().flat_map(|list| spec[list].items())
}

pub(super) fn pod(spec: At<'_>, old: Option<&Value>) {
    pod_spec(spec);
    for list in CONTAINER_LISTS {
        spec.each(list, |container| {
            let image = container.field("image");
            if image.text().trim() != image.text() {
                image.invalid("must not have leading or trailing whitespace");
            }
        });
    }
    if let Some(old) = old {
        return update(spec, old);
    }
    spec.forbid("ephemeralContainers", "cannot be set on create");
    if spec.has("schedulingGates") {
        spec.forbid("nodeName", "cannot be set until all schedulingGates have been cleared");
    }
}

pub(super) fn template(template: At<'_>, old: Option<&Value>) {
    if old == Some(template.value) {
        return;
    }
    // Upstream leaves `metadata` out of these two paths.
    let metadata = template.showing(&template["metadata"]);
    meta::labels(metadata.field("labels"));
    meta::annotations(metadata.field("annotations"));
    annotations::of_pod(metadata.field("annotations"), &template["spec"]);
    let spec = template.field("spec");
    pod_spec(spec);
    spec.forbid("ephemeralContainers", "ephemeral containers not allowed in pod template");
}

fn pod_spec(spec: At<'_>) {
    let volumes = volume::volumes(spec);
    if !spec.has("containers") {
        spec.field("containers").required("");
    }
    let mut container_names = Seen::new();
    for list in CONTAINER_LISTS {
        let containers = spec.field(list);
        for (at, value) in containers.list().zip(spec.value[list].items()) {
            container::container(at, &volumes, &spec, list == "initContainers");
            if container_names.repeats(value["name"].text()) {
                at.field("name").showing(&value["name"].text().into()).duplicate();
            }
        }
        host_ports(containers, spec["hostNetwork"].is_true(), list == "containers");
    }
    resources::of_pod(spec);
    spec.field("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    spec.field("dnsPolicy").one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    meta::labels(spec.field("nodeSelector"));
    security::pod(spec);
    spec.with("affinity", placement::affinity);
    dns(spec);
    spec.each("readinessGates", |gate| gate.field("conditionType").is(names::qualified_name));
    let mut gates = Seen::new();
    spec.each("schedulingGates", |gate| {
        let name = gate.showing(&gate["name"]);
        name.is(names::qualified_name);
        if gates.repeats(name.to_str()) {
            name.duplicate();
        }
    });
    placement::spread_constraints(spec.field("topologySpreadConstraints"));
    for name in ["serviceAccountName", "nodeName"] {
        spec.field(name).if_set_is(names::dns_subdomain);
    }
    spec.with("activeDeadlineSeconds", |seconds| seconds.between(1..=i32::MAX.into()));
    for name in ["hostname", "subdomain"] {
        spec.field(name).if_set_is(names::dns_label);
    }
    spec.each("tolerations", placement::toleration);
    spec.each("hostAliases", |alias| {
        alias.field("ip").is(ip_address);
        alias.each("hostnames", |name| name.is(names::dns_subdomain));
    });
    for name in ["priorityClassName", "runtimeClassName"] {
        spec.field(name).if_set_is(names::dns_subdomain);
    }
    spec.field("preemptionPolicy").one_of(&["PreemptLowerPriority", "Never"]);
    spec.with("os", |os| match os["name"].text() {
        "" => os.field("name").required(""),
        _ => os.showing(&os["name"]).one_of(&["linux", "windows"]),
    });
}

pub(super) fn ip_address(text: &str) -> Vec<String> {
    // Fields from before 1.33 still accept leading zeros.
    let padded = || text.split('.').map(str::parse::<u8>).map(|part| part.is_ok()).eq([true; 4]);
    if text.parse::<IpAddr>().is_ok() || padded() {
        return vec![];
    }
    vec!["must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)".to_owned()]
}

/// Init containers run one at a time, so only containers that run `together` can clash.
fn host_ports(containers: At<'_>, host_network: bool, together: bool) {
    let mut taken = Seen::new();
    for container in containers.list() {
        if !together {
            taken = Seen::new();
        }
        container.each("ports", |port| {
            let Some(number) = port.get("hostPort") else { return };
            let id = smol_str::format_smolstr!(
                "{}/{}/{}",
                port["protocol"].text(),
                port["hostIP"].text(),
                number.int()
            );
            if taken.repeats(id.clone()) {
                number.showing(&id.into()).duplicate();
            }
            if host_network && together && *number != port["containerPort"] {
                number.invalid("must match `containerPort` when `hostNetwork` is true");
            }
        });
    }
}

fn dns(spec: At<'_>) {
    let config = spec.field("dnsConfig");
    let servers = config.field("nameservers");
    if spec["dnsPolicy"].text() == "None" {
        if !config.is_set() {
            config.required("must provide `dnsConfig` when `dnsPolicy` is None");
        } else if !servers.is_set() {
            servers.required("must provide at least one DNS nameserver when `dnsPolicy` is None");
        }
    }
    if servers.items().len() > 3 {
        servers.invalid("must not have more than 3 nameservers");
    }
    servers.list().for_each(|server| server.is(ip_address));
    config.each("searches", |search| {
        let domain = search.text().strip_suffix('.').unwrap_or(search.text());
        if search.text() != "." && !names::dns_subdomain(&domain.replace('_', "a")).is_empty() {
            search.text_is(domain, names::dns_subdomain);
        }
    });
    config.each("options", |option| {
        if !option.has("name") {
            option.required("must not be empty");
        }
    });
}

fn update(spec: At<'_>, old: &Value) {
    for list in CONTAINER_LISTS {
        if spec[list].items().len() != old[list].items().len() {
            return spec.field(list).forbidden("pod updates may not add or remove containers");
        }
    }
    let deadline = spec.field("activeDeadlineSeconds");
    match (deadline.as_int(), old["activeDeadlineSeconds"].as_int()) {
        (Some(now), Some(before)) if now > before => {
            return deadline.invalid("must be less than or equal to previous value");
        }
        (None, Some(_)) => deadline.invalid("must not update from a positive integer to nil value"),
        _ => {}
    }
    if !tolerated(old).is_subset(&tolerated(&spec)) {
        spec.field("tolerations")
            .forbidden("existing toleration can not be modified except its tolerationSeconds");
    }
    spec.each("schedulingGates", |gate| {
        if !old["schedulingGates"].items().contains(&gate) {
            let name = gate.field("name");
            name.forbidden(format_args!(
                "only deletion is allowed, but found new scheduling gate '{}'",
                name.text()
            ));
        }
    });
    let gated = !old["schedulingGates"].is_null();
    if gated
        && old["nodeSelector"].map().iter().any(|(key, value)| spec["nodeSelector"][key] != *value)
    {
        spec.field("nodeSelector")
            .invalid("only additions to spec.nodeSelector are allowed (no mutations or deletions)");
    }
    if fixed_part(&spec, gated) != fixed_part(old, gated) {
        spec.forbidden(
            "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)",
        );
    }
}

/// A pod's tolerations, without their `tolerationSeconds`.
fn tolerated(spec: &Value) -> FxHashSet<[&Value; 4]> {
    let tolerations = spec["tolerations"].items().iter();
    tolerations.map(|it| ["key", "operator", "value", "effect"].map(|name| &it[name])).collect()
}

/// A pod's spec without the fields that an update may change.
fn fixed_part(spec: &Value, gated: bool) -> Map {
    let mut fixed = spec.map().clone();
    for list in CONTAINER_LISTS {
        edit(&mut fixed, list, |container| drop(container.remove("image")));
    }
    fixed.retain(|key, _| {
        !matches!(key.as_str(), "activeDeadlineSeconds" | "tolerations" | "schedulingGates")
    });
    if gated {
        fixed.remove("nodeSelector");
        fixed.entry("affinity").map_mut().remove("nodeAffinity");
    }
    fixed
}
