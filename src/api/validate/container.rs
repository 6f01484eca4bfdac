//! One container: ports, environment, mounts, probes and hooks (`validateContainerCommon`).

use super::at::{At, Seen};
use super::{resources, security, volume};
use crate::api::names;
use crate::value::{Str, Value};

pub(super) const PROTOCOLS: &[&str] = &["SCTP", "TCP", "UDP"];
const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
const ENV_FIELDS: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

pub(super) fn container(container: At<'_>, volumes: &Seen<Str>, pod: &Value, init: bool) {
    container.field("name").require_is(names::dns_label);
    container.field("image").require();
    container.field("terminationMessagePolicy").one_of(&["File", "FallbackToLogsOnError"]);
    ports(container);
    container.each("env", variable);
    container.with("envFrom", env_from);
    mounts(container, volumes);
    container.field("imagePullPolicy").one_of(&["Always", "IfNotPresent", "Never"]);
    container.with("resources", |at| resources::requirements(at, pod));
    container.with("resizePolicy", |policies| {
        let mut seen = Seen::new();
        for policy in policies.list() {
            if seen.repeats(policy["resourceName"].to_str()) {
                policy.showing(&policy["resourceName"]).duplicate();
            }
            policies.showing(&policy["resourceName"]).require_one_of(&["cpu", "memory"]);
            policies
                .showing(&policy["restartPolicy"])
                .require_one_of(&["NotRequired", "RestartContainer"]);
        }
    });
    container.with("securityContext", |context| security::container(context, pod));

    if init && container["restartPolicy"].text() != "Always" {
        for name in std::iter::once("lifecycle").chain(PROBES) {
            container
                .forbid(name, "may not be set for init containers without restartPolicy=Always");
        }
        return;
    }
    let grace = pod["terminationGracePeriodSeconds"].as_int().unwrap_or(0);
    container.with("lifecycle", |hooks| {
        for name in ["postStart", "preStop"] {
            hooks.with(name, |hook| handler(hook, grace));
        }
    });
    for name in PROBES {
        container.with(name, |at| probe(at, name == "readinessProbe"));
    }
}

fn ports(container: At<'_>) {
    let mut seen = Seen::new();
    container.each("ports", |port| {
        port.with("name", |name| {
            if name.passes(|name| name.is(names::port_name)) && seen.repeats(name.to_str()) {
                name.duplicate();
            }
        });
        if port.field("containerPort").require() {
            port.field("containerPort").port();
        }
        port.with("hostPort", |number| number.port());
        port.field("protocol").one_of(PROTOCOLS);
    });
}

fn variable(variable: At<'_>) {
    variable.field("name").require_is(names::env_name);
    let Some(from) = variable.get("valueFrom") else { return };
    from.with("fieldRef", |selector| field_ref(selector, ENV_FIELDS));
    from.with("resourceFieldRef", resources::field_ref);
    for name in ["configMapKeyRef", "secretKeyRef"] {
        from.with(name, |selector| {
            selector.field("name").is(names::dns_subdomain);
            selector.field("key").require_is(names::config_key);
        });
    }
    let complaint = match from.map().len() {
        0 => {
            "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`"
        }
        _ if variable.has("value") => "may not be specified when `value` is not empty",
        1 => return,
        _ => "may not have more than one field specified at a time",
    };
    from.invalid_as("", complaint);
}

/// Mirrors `validateObjectFieldSelector`.
pub(super) fn field_ref(selector: At<'_>, supported: &[&str]) {
    let path = selector.field("fieldPath");
    if !path.require() {
        return;
    }
    let unconvertible =
        |why: String| path.invalid(format_args!("error converting fieldPath: {why}"));
    let (version, text) = (selector["apiVersion"].text(), path.text());
    match text.strip_suffix("']").and_then(|rest| rest.split_once("['")) {
        _ if version != "v1" => unconvertible(format!("unsupported pod version: {version}")),
        Some(("metadata.labels", key)) => selector.text_is(key, names::qualified_name),
        Some(("metadata.annotations", key)) => {
            selector.text_is(&key.to_lowercase(), names::qualified_name)
        }
        Some(_) => unconvertible(format!("field label does not support subscript: {text}")),
        None if text == "spec.host" && supported.contains(&"spec.nodeName") => {}
        None if ENV_FIELDS.contains(&text)
            || volume::FILE_FIELDS.contains(&text)
            || ["spec.restartPolicy", "spec.schedulerName", "status.phase"].contains(&text) =>
        {
            path.one_of(supported);
        }
        None => unconvertible(format!("field label not supported: {text}")),
    }
}

fn env_from(sources: At<'_>) {
    for source in sources.list() {
        source.field("prefix").if_set_is(names::env_name);
        for name in ["configMapRef", "secretRef"] {
            source.with(name, |reference| reference.field("name").require_is(names::dns_subdomain));
        }
        match (source.has("configMapRef"), source.has("secretRef")) {
            (false, false) => {
                sources.invalid_as("", "must specify one of: `configMapRef` or `secretRef`")
            }
            (true, true) => {
                sources.invalid_as("", "may not have more than one field specified at a time")
            }
            _ => {}
        }
    }
}

fn mounts(container: At<'_>, volumes: &Seen<Str>) {
    let mut paths = Seen::new();
    let mut check = |mount: At<'_>, path_field: &str| {
        let (name, path) = (mount.field("name"), mount.field(path_field));
        name.require();
        if !volumes.contains(&name.to_str()) {
            name.report(format_args!("Not found: {:?}", name.text()), "");
        }
        path.require();
        if paths.repeats(path.to_str()) {
            path.invalid_as(path.text(), "must be unique");
        }
    };
    let list = container.field("volumeMounts");
    for mount in list.list() {
        check(mount, "mountPath");
        // Upstream leaves the index out of these paths.
        let unindexed = list.showing(&mount);
        unindexed.with("subPath", volume::descending_path);
        if mount.has("subPath") {
            mount.with("subPathExpr", |it| {
                it.invalid("subPathExpr and subPath are mutually exclusive")
            });
        }
        unindexed.with("subPathExpr", volume::descending_path);
        let propagation = unindexed.field("mountPropagation");
        propagation.one_of(&["Bidirectional", "HostToContainer", "None"]);
        if propagation.text() == "Bidirectional"
            && !container["securityContext"]["privileged"].is_true()
        {
            propagation.forbidden(
                "Bidirectional mount propagation is available only to privileged containers",
            );
        }
        let recursive = unindexed.field("recursiveReadOnly");
        recursive.one_of(&["Disabled", "Enabled", "IfPossible"]);
        if matches!(recursive.text(), "Enabled" | "IfPossible") && !mount["readOnly"].is_true() {
            recursive.forbidden("may only be specified when readOnly is true");
        }
    }
    container.each("volumeDevices", |device| check(device, "devicePath"));
}

fn probe(probe: At<'_>, readiness: bool) {
    handler(probe, 0);
    probe.all_non_negative(&[
        "initialDelaySeconds",
        "timeoutSeconds",
        "periodSeconds",
        "successThreshold",
        "failureThreshold",
    ]);
    let grace = probe.field("terminationGracePeriodSeconds");
    grace.positive("must be greater than 0");
    if readiness && grace.is_set() {
        grace.invalid("must not be set for readinessProbes");
    }
    if !readiness && probe.field("successThreshold").int() != 1 {
        probe.field("successThreshold").invalid("must be 1");
    }
}

fn handler(handler: At<'_>, grace: i64) {
    const ACTIONS: &[&str] = &["exec", "httpGet", "tcpSocket", "grpc", "sleep"];
    let Some(name) = handler.at_most_one(ACTIONS, "may not specify more than 1 handler type")
    else {
        return handler.required("must specify a handler type");
    };
    let action = handler.field(name);
    match name {
        "exec" => action.require_all(&["command"]),
        "sleep" => {
            let seconds = action.field("seconds").int();
            if !(0..=grace).contains(&seconds) {
                action.invalid_as(
                    seconds,
                    format_args!(
                        "must be non-negative and less than terminationGracePeriodSeconds ({grace})"
                    ),
                );
            }
        }
        _ => {
            port_or_name(action.field("port"));
            action.field("scheme").one_of(&["HTTP", "HTTPS"]);
            let headers = action.field("httpHeaders");
            headers
                .items()
                .iter()
                .for_each(|header| headers.text_is(header["name"].text(), names::header_name));
        }
    }
}

pub(super) fn port_or_name(port: At<'_>) {
    if port.as_str().is_some() { port.is(names::port_name) } else { port.port() }
}
