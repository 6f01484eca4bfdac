//! The init container, if any, that keeps a pod's own containers from starting.

use super::sources;
use crate::api::containers::is_sidecar;
use crate::cluster::{Behaviour, Cluster, Containers, Halt, Object};
use crate::value::Value;

const PULL_ERROR: &str = "Init:ImagePullBackOff";
pub const CRASH_LOOP: &str = "Init:CrashLoopBackOff";

/// Why a pod's containers do not start.
#[derive(Clone, Copy)]
pub struct Obstacle {
    /// kubectl's STATUS while the pod waits.
    pub shown: &'static str,
    /// The position of the init container that the pod does not get past.
    pub at_init: Option<u32>,
}

fn of(pod: &Object) -> &[Value] {
    pod.content["spec"]["initContainers"].items()
}

/// How many of a pod's init containers its kubelet is done with. None of those runs again.
fn passed(pod: &Object) -> usize {
    match (pod.pod().at_init, pod.pod().containers) {
        (Some(at), _) => at as usize,
        (None, Containers::Unreported) => 0,
        (None, _) => of(pod).len(),
    }
}

/// Whether one of a pod's init containers has run, so that its volumes are in place.
pub fn have_begun(pod: &Object) -> bool {
    pod.pod().restarts > 0 || passed(pod) > 0
}

/// Init containers go in order, and each needs its image, then its variables, then to succeed.
pub fn obstacle(cluster: &Cluster, pod: &Object) -> Option<Obstacle> {
    of(pod).iter().zip(0..).skip(passed(pod)).find_map(|(container, at)| {
        let shown = match cluster.listed_behaviour(container["image"].text()) {
            Some(Behaviour::PullError) => PULL_ERROR,
            _ if sources::lacks_variable(cluster, pod, container) => sources::INIT_CONFIG_ERROR,
            Some(Behaviour::Crashes) => CRASH_LOOP,
            _ => return None,
        };
        Some(Obstacle { shown, at_init: Some(at) })
    })
}

/// Refuses a pod whose init containers do something that is not modelled.
pub fn check(cluster: &Cluster, pod: &Object) -> Result<(), Halt> {
    if cluster.setting().images.is_empty() {
        return Ok(());
    }
    let refuse = |what: &str| Err(Halt::Unmodelled(format!("{what} (pod {})", pod.name())));
    let first_unusual = of(pod).iter().enumerate().find_map(|(at, container)| {
        let behaviour = cluster.listed_behaviour(container["image"].text())?;
        (behaviour != Behaviour::Completes || is_sidecar(container)).then_some((at, behaviour))
    });
    let has_changed = match pod.pod().containers {
        Containers::Waiting(PULL_ERROR) => {
            first_unusual != Some((passed(pod), Behaviour::PullError))
        }
        Containers::Waiting(CRASH_LOOP) => first_unusual != Some((passed(pod), Behaviour::Crashes)),
        _ => first_unusual.is_some_and(|(at, _)| at < passed(pod)),
    };
    let never_restarts = || pod.content["spec"]["restartPolicy"].text() == "Never";
    match first_unusual {
        _ if has_changed => refuse("a change of an init container's behaviour in a started pod"),
        Some((at, _)) if is_sidecar(&of(pod)[at]) => {
            refuse("a sidecar whose image is listed under `images`")
        }
        Some((_, Behaviour::NeverReady)) => refuse("an init container that is `never-ready`"),
        Some((at, Behaviour::Crashes))
            if never_restarts() && of(pod)[..at].iter().any(is_sidecar) =>
        {
            refuse("an init container that fails for good while a sidecar runs")
        }
        _ => Ok(()),
    }
}
