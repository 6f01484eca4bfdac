//! The ConfigMaps, Secrets and claims that a kubelet needs before it can start a pod.

use crate::api::{Kind, containers};
use crate::cluster::{Cluster, Object};
use crate::value::Value;

const CONFIG_ERROR: &str = "CreateContainerConfigError";

/// kubectl's STATUS for a pod that has yet to start, by the number of its init containers.
const NOT_STARTED: [&str; 9] = [
    "ContainerCreating",
    "Init:0/1",
    "Init:0/2",
    "Init:0/3",
    "Init:0/4",
    "Init:0/5",
    "Init:0/6",
    "Init:0/7",
    "Init:0/8",
];

/// Stands for that STATUS where a pod has more init containers than are listed.
pub const UNNAMED_WAIT: &str = "Init:";

/// The STATUS of a pod that cannot start for want of a volume. Volumes come before images.
pub fn missing_volume(cluster: &Cluster, pod: &Object) -> Option<&'static str> {
    let spec = &pod.content["spec"];
    // The kubelet does not wait for a volume that no container mounts.
    let is_mounted = |volume: &Value| {
        let mut mounts = containers::all(spec).flat_map(|container| {
            container["volumeMounts"].items().iter().chain(container["volumeDevices"].items())
        });
        mounts.any(|mount| mount["name"] == volume["name"])
    };
    let mut volumes = spec["volumes"].items().iter();
    let is_held = volumes
        .any(|volume| lacks_source(cluster, pod, volume, "secretName") && is_mounted(volume));
    is_held.then(|| {
        NOT_STARTED.get(spec["initContainers"].items().len()).copied().unwrap_or(UNNAMED_WAIT)
    })
}

/// Of a volume, or one part of a projected volume. The two name a Secret by different fields.
fn lacks_source(cluster: &Cluster, pod: &Object, volume: &Value, secret_field: &str) -> bool {
    volume.map().iter().any(|(sort, source)| {
        let keys = source["items"].items().iter().map(|item| item["key"].text());
        match sort.as_str() {
            "configMap" => is_missing(cluster, pod, Kind::ConfigMap, source, "name", keys),
            "secret" => is_missing(cluster, pod, Kind::Secret, source, secret_field, keys),
            "projected" => source["sources"]
                .items()
                .iter()
                .any(|part| lacks_source(cluster, pod, part, "name")),
            "persistentVolumeClaim" => cluster
                .get(Kind::PersistentVolumeClaim, &pod.meta.namespace, source["claimName"].text())
                .is_none_or(|claim| cluster.volume_of(claim).is_none()),
            _ => false,
        }
    })
}

/// The STATUS of a pod that cannot start for want of an environment variable's source.
pub fn missing_variable(cluster: &Cluster, pod: &Object) -> Option<&'static str> {
    let lacks = |kind, source: &Value| {
        is_missing(cluster, pod, kind, source, "name", source["key"].as_str().into_iter())
    };
    let is_held = |container: &Value| {
        let mut single = container["env"].items().iter().map(|variable| &variable["valueFrom"]);
        container["envFrom"].items().iter().any(|from| {
            lacks(Kind::ConfigMap, &from["configMapRef"]) || lacks(Kind::Secret, &from["secretRef"])
        }) || single.any(|from| {
            lacks(Kind::ConfigMap, &from["configMapKeyRef"])
                || lacks(Kind::Secret, &from["secretKeyRef"])
        })
    };
    let holds_any = |list| pod.content["spec"][list].items().iter().any(is_held);
    if holds_any("initContainers") {
        return Some("Init:CreateContainerConfigError");
    }
    holds_any("containers").then_some(CONFIG_ERROR)
}

/// Whether a pod waits in a STATUS that one of the two functions above gave it.
pub fn is_wait(status: &str) -> bool {
    status.starts_with("Init:") || status == NOT_STARTED[0] || status == CONFIG_ERROR
}

/// Whether a required source, which `field` names, or one of its `keys` does not exist.
fn is_missing<'a>(
    cluster: &Cluster,
    pod: &Object,
    kind: Kind,
    source: &Value,
    field: &str,
    mut keys: impl Iterator<Item = &'a str>,
) -> bool {
    let Some(name) = source[field].as_str().filter(|_| !source["optional"].is_true()) else {
        return false;
    };
    cluster.get(kind, &pod.meta.namespace, name).is_none_or(|found| {
        let has = |key| {
            ["data", "binaryData"].iter().any(|part| found.content[*part].map().contains(key))
        };
        !keys.all(has)
    })
}
