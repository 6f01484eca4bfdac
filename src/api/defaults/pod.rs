//! The defaults of a pod's spec, its containers and its volumes.

use super::{CLAIM, PORTS, copy_missing};
use crate::api::rules::Rule::{self, Call, Flag, In, Int, Make, Text};
use crate::api::rules::{apply, edit, edit_at, fill, inherit};
use crate::api::usage;
use crate::value::{Map, Value};

const FIELD_REF: Rule = In("fieldRef", &[Text("apiVersion", "v1")]);
const HTTP_GET: Rule = In("httpGet", &[Text("path", "/"), Text("scheme", "HTTP")]);
const FILE_MODE: Rule = Int("defaultMode", 0o644);

pub(super) const POD_SPEC: &[Rule] = &[
    In("containers", CONTAINER),
    In("initContainers", CONTAINER),
    In("volumes", VOLUME),
    Text("dnsPolicy", "ClusterFirst"),
    Text("restartPolicy", "Always"),
    Text("schedulerName", "default-scheduler"),
    Make("securityContext", &[]),
    Int("terminationGracePeriodSeconds", 30),
    Call(service_account_alias),
];

/// Defaults that a pod gets and a template does not.
pub(in crate::api) const POD_ONLY: &[Rule] = &[
    In("containers", REQUESTS),
    In("initContainers", REQUESTS),
    Flag("enableServiceLinks", true),
    Call(host_ports),
    Call(pod_requests),
    Call(|spec| {
        if spec["terminationGracePeriodSeconds"].as_int().is_some_and(i64::is_negative) {
            spec.insert("terminationGracePeriodSeconds", 1);
        }
    }),
];
const REQUESTS: &[Rule] =
    &[In("resources", &[Call(|resources| copy_missing(resources, "limits", "requests"))])];

const CONTAINER: &[Rule] = &[
    Call(pull_policy),
    Text("terminationMessagePath", "/dev/termination-log"),
    Text("terminationMessagePolicy", "File"),
    PORTS,
    In("env", &[In("valueFrom", &[FIELD_REF])]),
    In("livenessProbe", PROBE),
    In("readinessProbe", PROBE),
    In("startupProbe", PROBE),
    In("lifecycle", &[In("postStart", &[HTTP_GET]), In("preStop", &[HTTP_GET])]),
];

const PROBE: &[Rule] = &[
    Int("timeoutSeconds", 1),
    Int("periodSeconds", 10),
    Int("successThreshold", 1),
    Int("failureThreshold", 3),
    HTTP_GET,
    In("grpc", &[Text("service", "")]),
];

const VOLUME: &[Rule] = &[
    Call(|volume| {
        if volume.iter().all(|(key, _)| key == "name") {
            volume.insert("emptyDir", Map::new());
        }
    }),
    In("secret", &[FILE_MODE]),
    In("configMap", &[FILE_MODE]),
    In("downwardAPI", &[FILE_MODE, In("items", &[FIELD_REF])]),
    In("projected", &[FILE_MODE, In("sources", PROJECTION)]),
    In("ephemeral", &[In("volumeClaimTemplate", CLAIM)]),
    Call(|volume| apply(volume, DISKS)),
];

const PROJECTION: &[Rule] = &[
    In("downwardAPI", &[In("items", &[FIELD_REF])]),
    In("serviceAccountToken", &[Int("expirationSeconds", 3600)]),
];

pub(super) const DISKS: &[Rule] = &[
    In("hostPath", &[Text("type", "")]),
    In("iscsi", &[Text("iscsiInterface", "default")]),
    In("rbd", &[Text("pool", "rbd"), Text("user", "admin"), Text("keyring", "/etc/ceph/keyring")]),
    In("scaleIO", &[Text("storageMode", "ThinProvisioned"), Text("fsType", "xfs")]),
    In(
        "azureDisk",
        &[
            Text("cachingMode", "ReadWrite"),
            Text("kind", "Shared"),
            Text("fsType", "ext4"),
            Flag("readOnly", false),
        ],
    ),
];

fn pull_policy(container: &mut Map) {
    if container.contains("imagePullPolicy") {
        return;
    }
    let image = container["image"].text();
    let (name, pinned) = image.split_once('@').map_or((image, false), |(name, _)| (name, true));
    let last = name.rsplit('/').next().unwrap_or(name);
    let (repository, latest) =
        last.split_once(':').map_or((last, !pinned), |(it, tag)| (it, tag == "latest"));
    // A reference that does not parse has no tag at all.
    let parses = !repository.is_empty()
        && repository
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b'-'));
    container.insert("imagePullPolicy", if latest && parses { "Always" } else { "IfNotPresent" });
}

fn service_account_alias(spec: &mut Map) {
    let Some(name) = spec.get("serviceAccountName").or(spec.get("serviceAccount")).cloned() else {
        return;
    };
    for key in ["serviceAccount", "serviceAccountName"] {
        if spec[key] != name {
            spec.insert(key, name.clone());
        }
    }
}

/// A pod with limits of its own requests what its containers do, or else those limits.
fn pod_requests(spec: &mut Map) {
    if spec["resources"]["limits"].is_null() {
        return;
    }
    let pod = Value::from(spec.clone());
    edit(spec, "resources", |resources| {
        for name in ["cpu", "memory"] {
            if let Some(total) = usage::of_containers(&pod, "requests", name) {
                fill(resources.entry("requests").map_mut(), name, || total.canonical());
            }
        }
        copy_missing(resources, "limits", "requests");
    });
}

fn host_ports(spec: &mut Map) {
    if spec["hostNetwork"].is_true() {
        for list in ["containers", "initContainers"] {
            edit_at(spec, &[list, "ports"], &mut |port| {
                inherit(port, "hostPort", &port["containerPort"].clone())
            });
        }
    }
}
