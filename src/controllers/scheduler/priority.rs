//! A pod's priority, and whose turn it is in the scheduler's queue.

use crate::api::Kind;
use crate::cluster::{Cluster, Object};
use crate::value::Value;

/// A field that the Priority admission plugin copies from the pod's class, or the default class.
fn setting<'a>(cluster: &'a Cluster, pod: &'a Object, own: &str, of_class: &str) -> &'a Value {
    let spec = &pod.content["spec"];
    let class = match spec["priorityClassName"].as_str() {
        Some(name) => cluster.get(Kind::PriorityClass, "", name),
        None => cluster.all(Kind::PriorityClass).find(|class| {
            class.content["globalDefault"].is_true() && class.id.is_older_than(pod.id)
        }),
    };
    class.map_or(&spec[own], |class| &class.content[of_class])
}

pub fn of(cluster: &Cluster, pod: &Object) -> i64 {
    setting(cluster, pod, "priority", "value").as_int().unwrap_or(0)
}

pub fn may_preempt(cluster: &Cluster, pod: &Object) -> bool {
    setting(cluster, pod, "preemptionPolicy", "preemptionPolicy").text() != "Never"
}

/// Whether two pods, present or to come, may have unequal priorities.
pub fn priorities_may_differ(cluster: &Cluster) -> bool {
    cluster.objects().any(|object| {
        let spec = object
            .as_workload()
            .map_or(&object.content["spec"], |spec| &spec.template.value["spec"]);
        object.content["globalDefault"].is_true() || !spec["priorityClassName"].is_null()
    })
}

/// Whether the scheduler surely tries `first` before `second`, when it has both to try.
pub fn goes_before(cluster: &Cluster, first: &Object, second: &Object) -> bool {
    let (own, other) = (of(cluster, first), of(cluster, second));
    if own != other {
        return own > other;
    }
    // Controllers make their pods side by side, and kubectl one after another.
    let is_older = first.meta.created < second.meta.created
        || (first.meta.owners.is_empty() && first.id.is_older_than(origin(cluster, second).id));
    is_older && !may_be_backing_off(cluster, first)
}

fn origin<'a>(cluster: &'a Cluster, pod: &'a Object) -> &'a Object {
    let owners = std::iter::successors(Some(pod), |each| Some(&**cluster.controller_of(each)?));
    owners.take(3).last().unwrap_or(pod)
}

/// A pod that lost to another seconds ago waits longer for its next try than a newer one does.
fn may_be_backing_off(cluster: &Cluster, pod: &Object) -> bool {
    let now = cluster.now();
    pod.pod().unschedulable
        && cluster.all(Kind::Pod).any(|winner| {
            winner.pod().scheduled.is_some_and(|bound| {
                bound.clock == now.clock
                    && bound > pod.meta.created.max(winner.meta.created)
                    && bound < now
            })
        })
}
