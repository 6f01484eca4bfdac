//! The pods that a Job makes from its template.

use rustc_hash::FxHashSet;
use smol_str::format_smolstr;

use super::backoff::{FAILURES, IGNORED_FAILURES, handed_on};
use super::spec::JobSpec;
use crate::api::{Kind, keys};
use crate::cluster::{Behaviour, Cluster, Naming, Object, Rule, TRACKING_FINALIZER, Write};
use crate::controllers::Plan;
use crate::map;
use crate::value::Value;

const INDEX_VARIABLE: &str = "JOB_COMPLETION_INDEX";

pub fn plain(job: &Object) -> Object {
    let mut pod = Object::pod_from(&job.workload().template, job);
    pod.meta.set_finalizer(TRACKING_FINALIZER, true);
    pod
}

/// A pod that has its index in its name, host name, labels, annotations and environment.
pub fn indexed(job: &Object, index: u32) -> Object {
    let mut pod = plain(job);
    pod.meta.generate_name = format_smolstr!("{}-{index}-", job.name());
    pod.meta.labels.insert(keys::COMPLETION_INDEX, index.to_string());
    pod.meta.annotations.insert(keys::COMPLETION_INDEX, index.to_string());
    let mut spec = pod.content["spec"].map().clone();
    spec.insert("hostname", format!("{}-{index}", job.name()));
    let path = format!("metadata.labels['{}']", keys::COMPLETION_INDEX);
    let source = map! { "fieldRef" => map! { "apiVersion" => "v1", "fieldPath" => path } };
    let variable = Value::from(map! { "name" => INDEX_VARIABLE, "valueFrom" => source });
    for list in ["initContainers", "containers"] {
        for container in spec.get_mut(list).into_iter().flat_map(|list| list.items_mut()) {
            let env = container.map_mut().entry("env").items_mut();
            if !env.iter().any(|known| known["name"].text() == INDEX_VARIABLE) {
                env.push(variable.clone());
            }
        }
    }
    pod.set_content(map! { "spec" => spec });
    pod
}

/// Mirrors `addIndexFailureCountAnnotation`. `before` is the pod that failed, and whether it counts.
pub fn hand_on_failures(pod: &mut Object, before: Option<(&Object, bool)>) {
    let total = |annotation, counted| {
        before.map_or(0, |(last, counts)| {
            handed_on(last, annotation).saturating_add((counts == counted).into())
        })
    };
    pod.meta.annotations.insert(FAILURES, total(FAILURES, true).to_string());
    let ignored = total(IGNORED_FAILURES, false);
    if ignored > 0 {
        pod.meta.annotations.insert(IGNORED_FAILURES, ignored.to_string());
    }
}

/// Under a wrong belief, a complete Job makes up for each pod that has exited or is gone. One whose
/// image completes at once is left be, as replacing it would never end.
pub fn replace_finished(cluster: &Cluster, job: &Object) -> Plan {
    let (spec, status) = (JobSpec::of(job), job.job_status());
    if status.success() != Some(true) {
        return Plan::default();
    }
    let standing = cluster.controlled(job, Kind::Pod).filter(|pod| {
        let is_fresh = pod.meta.created == cluster.now();
        let completes = cluster.behaviour(pod.pod_spec()) == Behaviour::Completes;
        pod.is_active_pod() || is_fresh || (completes && !pod.meta.is_deleting())
    });
    let create = |pod, count| Write::create(pod, Naming::Generated(count), Rule::Bookkeeping);
    let Some(end) = spec.indexes() else {
        let missing = status.succeeded.saturating_sub(standing.count() as u32);
        return Plan::of((missing > 0).then(|| create(plain(job), missing)));
    };
    let taken: FxHashSet<_> = standing.filter_map(|pod| spec.index_of(pod)).collect();
    let done = (0..end).filter(|index| status.completed_indexes.contains(*index));
    Plan::of(
        done.filter(|index| !taken.contains(index)).map(|index| create(indexed(job, index), 1)),
    )
}
