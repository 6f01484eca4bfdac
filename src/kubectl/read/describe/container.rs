//! The containers of a pod or template. Mirrors `describeContainers`.

use itertools::Itertools;

use super::page::Page;
use crate::api::quantity;
use crate::go;
use crate::kubectl::read::text::{count, find, or_none, scalar, title_case};
use crate::kubectl::read::time::date;
use crate::value::Value;

/// Describes init containers and containers. `pod` is null for a template, which is indented.
pub fn all(page: &mut Page, spec: &Value, pod: &Value) {
    for (title, containers, statuses) in [
        ("Init Containers", "initContainers", "initContainerStatuses"),
        ("Containers", "containers", "containerStatuses"),
    ] {
        if !spec[containers].items().is_empty() {
            page.heading(usize::from(pod.is_null()), title, false);
        }
        for container in spec[containers].items() {
            page.line(
                1,
                format_args!(
                    "{}{}:",
                    if pod.is_null() { " " } else { "" },
                    container["name"].text()
                ),
            );
            describe(
                page,
                container,
                find(&pod["status"][statuses], "name", container["name"].text()),
                pod,
            );
        }
    }
}

fn describe(page: &mut Page, container: &Value, status: &Value, pod: &Value) {
    if status.is_null() {
        page.field(2, "Image", container["image"].text());
    } else {
        page.field(2, "Container ID", status["containerID"].text());
        page.field(2, "Image", container["image"].text());
        page.field(2, "Image ID", status["imageID"].text());
    }
    ports(page, container["ports"].items());
    seccomp_profile(page, container, [2, 3]);
    for (title, field) in [("Command", "command"), ("Args", "args")] {
        if !container[field].items().is_empty() {
            page.heading(2, title, false);
        }
        container[field]
            .items()
            .iter()
            .flat_map(|word| word.text().split('\n'))
            .for_each(|line| page.line(3, line));
    }
    if !status.is_null() {
        state(page, &status["state"]);
        page.field(2, "Ready", title_case(status["ready"].is_true()));
        page.field(2, "Restart Count", count(&status["restartCount"]));
    }
    resources(page, 2, &container["resources"]);
    for (title, field) in [
        ("Liveness", "livenessProbe"),
        ("Readiness", "readinessProbe"),
        ("Startup", "startupProbe"),
    ] {
        if !container[field].is_null() {
            page.field(2, title, probe(&container[field]));
        }
    }
    environment_sources(page, container["envFrom"].items());
    page.heading(2, "Environment", container["env"].items().is_empty());
    for variable in container["env"].items() {
        if let Some(value) = variable_value(variable, container, pod) {
            page.field(3, variable["name"].text(), value);
        }
    }
    mounts(page, container);
}

pub fn seccomp_profile(page: &mut Page, holder: &Value, levels: [usize; 2]) {
    let profile = &holder["securityContext"]["seccompProfile"];
    page.optional(levels[0], "SeccompProfile", &profile["type"]);
    page.optional(levels[1], "LocalhostProfile", &profile["localhostProfile"]);
}

pub fn resources(page: &mut Page, level: usize, resources: &Value) {
    page.quantities(level, "Limits", &resources["limits"]);
    page.quantities(level, "Requests", &resources["requests"]);
}

fn ports(page: &mut Page, ports: &[Value]) {
    for (title, field) in [("Port", "containerPort"), ("Host Port", "hostPort")] {
        let mut texts = ports.iter().map(|port| {
            let name = port["name"].as_str().map(|name| format!(" ({name})")).unwrap_or_default();
            format!("{}/{}{name}", count(&port[field]), port["protocol"].text())
        });
        page.field(
            2,
            &[title, if ports.len() > 1 { "s" } else { "" }].concat(),
            or_none(texts.join(", ")),
        );
    }
}

fn state(page: &mut Page, state: &Value) {
    let (running, waiting, terminated) =
        (&state["running"], &state["waiting"], &state["terminated"]);
    if !running.is_null() {
        page.field(2, "State", "Running");
        page.field(3, "Started", date(&running["startedAt"]));
    } else if !waiting.is_null() {
        page.field(2, "State", "Waiting");
        page.optional(3, "Reason", &waiting["reason"]);
    } else if !terminated.is_null() {
        page.field(2, "State", "Terminated");
        page.optional(3, "Reason", &terminated["reason"]);
        page.field(3, "Exit Code", count(&terminated["exitCode"]));
        page.field(3, "Started", date(&terminated["startedAt"]));
        page.field(3, "Finished", date(&terminated["finishedAt"]));
    }
}

fn probe(probe: &Value) -> String {
    let address = |target: &Value| format!("{}:{}", target["host"].text(), scalar(&target["port"]));
    let (http, grpc) = (&probe["httpGet"], &probe["grpc"]);
    let action = if !probe["exec"].is_null() {
        format!("exec {}", go::plain(&probe["exec"]["command"]))
    } else if !http.is_null() {
        format!(
            "http-get {}://{}{}",
            http["scheme"].text().to_lowercase(),
            address(http),
            url_path(http["path"].text())
        )
    } else if !grpc.is_null() {
        format!("grpc <pod>:{} {}", count(&grpc["port"]), grpc["service"].text())
    } else {
        format!("tcp-socket {}", address(&probe["tcpSocket"]))
    };
    let [delay, timeout, period, success, failure] = [
        "initialDelaySeconds",
        "timeoutSeconds",
        "periodSeconds",
        "successThreshold",
        "failureThreshold",
    ]
    .map(|field| count(&probe[field]));
    format!(
        "{action} delay={delay}s timeout={timeout}s period={period}s #success={success} #failure={failure}"
    )
}

/// A path as Go's `URL.String` writes it, which escapes even a `?`.
fn url_path(path: &str) -> String {
    let escaped = path.strip_prefix('/').unwrap_or(path).bytes().map(|byte| {
        if byte.is_ascii_alphanumeric() || b"-_.~$&+,/:;=@".contains(&byte) {
            char::from(byte).into()
        } else {
            format!("%{byte:02X}")
        }
    });
    format!("/{}", escaped.format(""))
}

fn environment_sources(page: &mut Page, sources: &[Value]) {
    if !sources.is_empty() {
        page.heading(2, "Environment Variables from", false);
    }
    for source in sources {
        let (kind, field) = if source["secretRef"].is_null() {
            ("ConfigMap", "configMapRef")
        } else {
            ("Secret", "secretRef")
        };
        let prefix = source["prefix"]
            .as_str()
            .map(|prefix| format!(" with prefix '{prefix}'"))
            .unwrap_or_default();
        let (name, optional) = (source[field]["name"].text(), source[field]["optional"].is_true());
        page.line(3, format_args!("{name}\t{kind}{prefix}\tOptional: {optional}"));
    }
}

fn variable_value(variable: &Value, container: &Value, pod: &Value) -> Option<String> {
    let Some((source, reference)) = variable["valueFrom"].map().iter().next() else {
        return Some(variable["value"].text().replace('\n', "\n      \t"));
    };
    let key_of = |holder| {
        let (key, name, optional) =
            (reference["key"].text(), reference["name"].text(), reference["optional"].is_true());
        format!("<set to the key '{key}' {holder} '{name}'>\tOptional: {optional}")
    };
    Some(match source.as_str() {
        "secretKeyRef" => key_of("in secret"),
        "configMapKeyRef" => key_of("of config map"),
        "fieldRef" => {
            let path = reference["fieldPath"].text();
            format!(
                "{} ({}:{path})",
                metadata_field(&pod["metadata"], path),
                reference["apiVersion"].text()
            )
        }
        "resourceFieldRef" => {
            format!("{} ({})", resource_field(container, reference), reference["resource"].text())
        }
        _ => return None,
    })
}

/// Mirrors `EnvValueRetriever`, which can look up only these two.
fn metadata_field<'v>(metadata: &'v Value, path: &str) -> &'v str {
    match path {
        "metadata.name" => metadata["name"].text(),
        "metadata.namespace" => metadata["namespace"].text(),
        _ => "",
    }
}

/// Mirrors `ExtractContainerResourceValue`.
fn resource_field(container: &Value, reference: &Value) -> String {
    let (bound, resource) = reference["resource"].text().split_once('.').unwrap_or_default();
    let milli = |value| {
        quantity::milli(value)
            .and_then(|milli| u128::try_from(milli).ok())
            .filter(|milli| *milli > 0)
    };
    match milli(&container["resources"][bound][resource]) {
        Some(amount) => amount.div_ceil(milli(&reference["divisor"]).unwrap_or(1000)).to_string(),
        None if bound == "limits" && matches!(resource, "cpu" | "memory") => {
            "node allocatable".into()
        }
        None => "0".into(),
    }
}

fn mounts(page: &mut Page, container: &Value) {
    let sorted = |list: &str, by: &'static str| {
        container[list].items().iter().sorted_by_key(move |item| item[by].text())
    };
    let no_mounts = container["volumeMounts"].items().is_empty();
    page.heading(2, "Mounts", no_mounts);
    for mount in sorted("volumeMounts", "mountPath") {
        let access = if mount["readOnly"].is_true() { "ro" } else { "rw" };
        let path =
            mount["subPath"].as_str().map(|path| format!(",path={path:?}")).unwrap_or_default();
        page.line(
            3,
            format_args!(
                "{} from {} ({access}{path})",
                mount["mountPath"].text(),
                mount["name"].text()
            ),
        );
    }
    if !container["volumeDevices"].items().is_empty() {
        page.heading(2, "Devices", no_mounts);
    }
    for device in sorted("volumeDevices", "devicePath") {
        page.line(
            3,
            format_args!("{} from {}", device["devicePath"].text(), device["name"].text()),
        );
    }
}
