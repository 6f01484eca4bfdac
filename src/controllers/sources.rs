//! The ConfigMaps, Secrets and claims that a kubelet needs before it can start a pod.

use crate::api::Kind;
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

/// The STATUS of a pod that cannot start for want of a volume. Volumes come before images.
pub fn missing_volume(cluster: &Cluster, pod: &Object) -> Option<&'static str> {
    let spec = &pod.content["spec"];
    let is_mounted = |volume: &&Value| {
        let mounts = pod.pod_spec().containers().flat_map(|container| {
            container["volumeMounts"].items().iter().chain(container["volumeDevices"].items())
        });
        mounts.into_iter().any(|mount| mount["name"] == volume["name"])
    };
    let lacks = |kind, source: &Value, field| {
        let keys = source["items"].items().iter().map(|item| item["key"].text());
        is_missing(cluster, pod, kind, source, field, keys)
    };
    let lacks_claim = |name| {
        let claim = cluster.get(Kind::PersistentVolumeClaim, &pod.meta.namespace, name);
        claim.is_none_or(|claim| cluster.volume_of(claim).is_none())
    };
    // The kubelet does not wait for a volume that no container mounts.
    let is_held = spec["volumes"].items().iter().filter(is_mounted).any(|volume| {
        lacks(Kind::ConfigMap, &volume["configMap"], "name")
            || lacks(Kind::Secret, &volume["secret"], "secretName")
            || volume["persistentVolumeClaim"]["claimName"].as_str().is_some_and(lacks_claim)
            || volume["projected"]["sources"].items().iter().any(|source| {
                lacks(Kind::ConfigMap, &source["configMap"], "name")
                    || lacks(Kind::Secret, &source["secret"], "name")
            })
    });
    is_held
        .then(|| NOT_STARTED.get(spec["initContainers"].items().len()).copied().unwrap_or("Init:0"))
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
