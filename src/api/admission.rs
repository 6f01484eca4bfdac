//! What the default admission plugins add to a pod: ServiceAccount, DefaultTolerationSeconds
//! and Priority.

use std::sync::LazyLock;

use super::defaults::POD_ONLY;
use super::rules::{apply, edit, fill, inherit};
use crate::api::keys;
use crate::map;
use crate::value::{Map, Value};

// The real suffix is random.
const TOKEN_VOLUME_NAME: &str = "kube-api-access-xxxxx";
const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

static TOKEN_MOUNT: LazyLock<Value> = LazyLock::new(|| {
    map! { "name" => TOKEN_VOLUME_NAME, "mountPath" => TOKEN_PATH, "readOnly" => true }.into()
});

static TOKEN_VOLUME: LazyLock<Value> = LazyLock::new(|| {
    let items = |item: Map| Value::from_iter([item]);
    let certificate = items(map! { "key" => "ca.crt", "path" => "ca.crt" });
    let field = map! { "apiVersion" => "v1", "fieldPath" => "metadata.namespace" };
    let sources = Value::from_iter([
        map! { "serviceAccountToken" => map! { "expirationSeconds" => 3607, "path" => "token" } },
        map! { "configMap" => map! { "name" => "kube-root-ca.crt", "items" => certificate } },
        map! { "downwardAPI" => map! { "items" => items(map! { "path" => "namespace", "fieldRef" => field }) } },
    ]);
    let projected = map! { "defaultMode" => 0o644, "sources" => sources };
    map! { "name" => TOKEN_VOLUME_NAME, "projected" => projected }.into()
});

static TOLERATIONS: LazyLock<[Value; 2]> = LazyLock::new(|| {
    [keys::NOT_READY, keys::UNREACHABLE].map(|key| {
        map! { "key" => key, "operator" => "Exists", "effect" => "NoExecute", "tolerationSeconds" => 300 }.into()
    })
});

/// Turns a defaulted template's spec into a new pod's. Doing it twice changes nothing.
///
/// The `priority` of a class other than the two built-in ones is left for the cluster to look up.
pub fn admit_pod_spec(spec: &mut Value) {
    let spec = spec.map_mut();
    apply(spec, POD_ONLY);
    fill(spec, "serviceAccountName", || "default");
    fill(spec, "serviceAccount", || "default");
    if spec["automountServiceAccountToken"].as_bool() != Some(false) {
        mount_token(spec);
    }
    add_tolerations(spec);
    let priority = match spec["priorityClassName"].text() {
        "" => 0,
        "system-cluster-critical" => 2_000_000_000,
        "system-node-critical" => 2_000_001_000,
        _ => return,
    };
    fill(spec, "priority", || priority);
    fill(spec, "preemptionPolicy", || "PreemptLowerPriority");
}

/// The part of admission that also runs on an update.
pub(super) fn readmit_pod_spec(spec: &mut Map, old: &Value) {
    add_tolerations(spec);
    for key in ["priority", "preemptionPolicy"] {
        inherit(spec, key, &old[key]);
    }
}

fn mount_token(spec: &mut Map) {
    let mut mounted = false;
    for list in ["initContainers", "containers"] {
        edit(spec, list, |container| {
            if !container["volumeMounts"]
                .items()
                .iter()
                .any(|mount| mount["mountPath"].text() == TOKEN_PATH)
            {
                container.entry("volumeMounts").items_mut().push(TOKEN_MOUNT.clone());
                mounted = true;
            }
        });
    }
    if mounted
        && !spec["volumes"].items().iter().any(|volume| volume["name"].text() == TOKEN_VOLUME_NAME)
    {
        spec.entry("volumes").items_mut().push(TOKEN_VOLUME.clone());
    }
}

fn add_tolerations(spec: &mut Map) {
    for default in &*TOLERATIONS {
        let covers = |own: &Value| {
            ["key", "effect"].iter().all(|key| own[key].is_null() || own[key] == default[key])
        };
        if !spec["tolerations"].items().iter().any(covers) {
            spec.entry("tolerations").items_mut().push(default.clone());
        }
    }
}
