//! The status that a kubelet reports for a pod, and what keeps it from starting one.

use kubedrill::api::Kind;
use kubedrill::cluster::Behaviour;
use kubedrill::live::{Stop, collection};
use kubedrill::value::Value;
use serde_json::{Value as Json, json};

use crate::api::{Api, now};

/// What has become of all of a pod's containers.
#[derive(Clone, Copy)]
pub enum State {
    Waiting(&'static str),
    Running {
        ready: bool,
    },
    Exited {
        code: i32,
    },
    /// The kubelet has given the pod up, for this reason.
    Failed(&'static str),
}

pub fn has_ended(pod: &Value) -> bool {
    ["Succeeded", "Failed"].contains(&pod["status"]["phase"].text())
}

pub fn images(containers: &Value) -> impl Iterator<Item = &str> {
    containers.items().iter().map(|container| container["image"].text())
}

/// The state of a pod whose containers exit, or `None` if they are started again.
pub fn after_exit(pod: &Value, code: i32) -> Option<State> {
    let policy = pod["spec"]["restartPolicy"].text();
    (policy == "Never" || (policy == "OnFailure" && code == 0)).then_some(State::Exited { code })
}

/// The state of a pod whose containers have just been started.
pub fn after_start(pod: &Value, behaviour: Behaviour) -> State {
    let exits = |code| after_exit(pod, code).unwrap_or(State::Waiting("CrashLoopBackOff"));
    match behaviour {
        Behaviour::PullError => State::Waiting("ImagePullBackOff"),
        Behaviour::Crashes => exits(1),
        Behaviour::Completes => exits(0),
        behaviour => State::Running { ready: behaviour == Behaviour::Runs },
    }
}

/// The patch of the pod's status that reports `state`.
pub fn report(pod: &Value, state: State, restarts: bool) -> Json {
    let (before, now) = (&pod["status"], now());
    let terminated = |code| {
        let reason = if code == 0 { "Completed" } else { "Error" };
        json!({"terminated": {"exitCode": code, "reason": reason, "finishedAt": now}})
    };
    let (phase, of_containers) = match state {
        State::Waiting(reason @ "CrashLoopBackOff") => {
            ("Running", json!({"waiting": {"reason": reason}}))
        }
        State::Waiting(reason) => (before["phase"].text(), json!({"waiting": {"reason": reason}})),
        State::Running { .. } => ("Running", json!({"running": {"startedAt": now}})),
        State::Exited { code: 0 } => ("Succeeded", terminated(0)),
        State::Exited { code } => ("Failed", terminated(code)),
        State::Failed(_) => ("Failed", terminated(137)),
    };
    let ready = matches!(state, State::Running { ready: true });
    let count =
        before["containerStatuses"].items().first().and_then(|c| c["restartCount"].as_int());
    let statuses = |list: &str, state: &Json, ready: bool, count: i64| -> Vec<Json> {
        let status = |container: &Value| {
            json!({
                "name": container["name"], "image": container["image"], "imageID": "",
                "state": state, "ready": ready, "restartCount": count,
            })
        };
        pod["spec"][list].items().iter().map(status).collect()
    };
    let condition = |(kind, holds): (&str, bool)| {
        let status = if holds { "True" } else { "False" };
        let mut earlier = before["conditions"].items().iter();
        let same =
            earlier.find(|each| each["type"].text() == kind && each["status"].text() == status);
        let since = same.and_then(|each| each["lastTransitionTime"].as_str()).unwrap_or(&now);
        json!({"type": kind, "status": status, "lastTransitionTime": since})
    };
    let has_gates = !pod["spec"]["readinessGates"].items().is_empty();
    let conditions = [
        ("PodScheduled", true),
        ("Initialized", true),
        ("ContainersReady", ready),
        ("Ready", ready && !has_gates),
    ];
    // Nothing connects to the address. It need only differ from those of the pods beside it.
    let serial = u16::from_str_radix(&pod["metadata"]["uid"].text()[..4], 16).unwrap_or(1);
    let address = format!("10.244.{}.{}", serial >> 8, serial & 255);
    json!({"metadata": {"uid": pod["metadata"]["uid"]}, "status": {
        "phase": phase,
        "reason": if let State::Failed(reason) = state { Some(reason) } else { None },
        "conditions": conditions.map(condition),
        "initContainerStatuses": statuses("initContainers", &terminated(0), true, 0),
        "containerStatuses":
            statuses("containers", &of_containers, ready, count.unwrap_or(0) + i64::from(restarts)),
        "podIP": address,
        "podIPs": [{"ip": address}],
        "startTime": before["startTime"].as_str().unwrap_or(&now),
    }})
}

/// A ConfigMap or a Secret that a pod refers to, and the field that holds its name.
type Reference<'a> = (Kind, &'a Value, &'static str);

fn is_missing(api: &Api, pod: &Value, references: Vec<Reference>) -> Result<bool, Stop> {
    for (kind, reference, field) in references {
        let Some(name) = reference[field].as_str().filter(|_| !reference["optional"].is_true())
        else {
            continue;
        };
        let path = collection(kind, pod["metadata"]["namespace"].as_str());
        let Some(source) = api.get(&format!("{path}/{name}"))? else { return Ok(true) };
        let mut keys = reference["items"].items().iter().chain([reference]);
        let lacks = |key| source["data"][key].is_null() && source["binaryData"][key].is_null();
        if keys.any(|each| each["key"].as_str().is_some_and(lacks)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a volume of the pod cannot be set up. The service account's own is taken to be there.
pub fn lacks_volume(api: &Api, pod: &Value) -> Result<bool, Stop> {
    let volumes = pod["spec"]["volumes"].items().iter();
    let mut references = Vec::new();
    for volume in volumes.filter(|volume| !volume["name"].text().starts_with("kube-api-access-")) {
        references.push((Kind::ConfigMap, &volume["configMap"], "name"));
        references.push((Kind::Secret, &volume["secret"], "secretName"));
        references.push((
            Kind::PersistentVolumeClaim,
            &volume["persistentVolumeClaim"],
            "claimName",
        ));
        for source in volume["projected"]["sources"].items() {
            references.push((Kind::ConfigMap, &source["configMap"], "name"));
            references.push((Kind::Secret, &source["secret"], "name"));
        }
    }
    is_missing(api, pod, references)
}

/// Whether a variable of one of the containers in `list` has no source.
pub fn lacks_variable(api: &Api, pod: &Value, list: &str) -> Result<bool, Stop> {
    let mut references = Vec::new();
    for container in pod["spec"][list].items() {
        for from in container["envFrom"].items() {
            references.push((Kind::ConfigMap, &from["configMapRef"], "name"));
            references.push((Kind::Secret, &from["secretRef"], "name"));
        }
        for from in container["env"].items().iter().map(|variable| &variable["valueFrom"]) {
            references.push((Kind::ConfigMap, &from["configMapKeyRef"], "name"));
            references.push((Kind::Secret, &from["secretKeyRef"], "name"));
        }
    }
    is_missing(api, pod, references)
}
