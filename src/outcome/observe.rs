//! What can be seen of a settled cluster.

use std::cmp::Ordering;

use super::{Outcome, Owner, PodRow, ServiceRow, WorkloadRow};
use crate::api::Kind;
use crate::cluster::{Belief, Cluster, Containers, Object, split_handle};
use crate::kubectl::Reply;
use crate::value::Str;

const WORKLOADS: [Kind; 7] = [
    Kind::CronJob,
    Kind::DaemonSet,
    Kind::Deployment,
    Kind::Job,
    Kind::ReplicaSet,
    Kind::ReplicationController,
    Kind::StatefulSet,
];

/// Rows are sorted by namespace and name, with `#2` before `#10`.
pub fn observe(cluster: &Cluster, reply: Reply) -> Outcome {
    let mut pods: Vec<_> = in_order(cluster, Kind::Pod).map(pod_row).collect();
    let workloads = WORKLOADS.into_iter().flat_map(|kind| in_order(cluster, kind));
    let mut workloads: Vec<_> = workloads.map(workload_row).collect();
    if cluster.believes(Belief::DeploymentOwnsPods) {
        skip_replica_sets(&mut pods, &mut workloads);
    }
    Outcome {
        rejected: reply.rejected,
        output: reply.output,
        message: reply.message,
        pods,
        workloads,
        endpoints: service_rows(cluster),
        path: Vec::new(),
    }
}

/// Sorting references, not rows, spares a large cluster a second copy of its rows.
fn in_order(cluster: &Cluster, kind: Kind) -> impl Iterator<Item = &Object> {
    let mut objects: Vec<&Object> = cluster.all(kind).map(|object| &**object).collect();
    objects.sort_by(|a, b| {
        a.meta.namespace.cmp(&b.meta.namespace).then_with(|| by_name(a.name(), b.name()))
    });
    objects.into_iter()
}

fn service_rows(cluster: &Cluster) -> Vec<ServiceRow> {
    let rows = cluster.all(Kind::Service).map(|service| {
        let backends = cluster.backends(service).unwrap_or_default();
        let serving = backends.iter().filter(|backend| backend.serves(service));
        let mut pods: Vec<_> = serving.map(|backend| backend.pod.meta.name.clone()).collect();
        pods.sort_by(|a, b| by_name(a, b));
        let (service, namespace) = (service.meta.name.clone(), service.meta.namespace.clone());
        ServiceRow { service, namespace, pods }
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|a, b| (&a.namespace, &a.service).cmp(&(&b.namespace, &b.service)));
    rows
}

/// Hands a Deployment's pods to it, and leaves out its ReplicaSets.
fn skip_replica_sets(pods: &mut [PodRow], workloads: &mut Vec<WorkloadRow>) {
    let sets = workloads.extract_if(.., |row| row.kind == Kind::ReplicaSet && row.owner.is_some());
    for set in sets {
        let is_set = |owner: &Owner| owner.kind == set.kind.name() && owner.name == set.name;
        for pod in pods.iter_mut().filter(|pod| pod.namespace == set.namespace) {
            if pod.owner.as_ref().is_some_and(is_set) {
                pod.owner = set.owner.clone();
            }
        }
    }
}

fn by_name(a: &str, b: &str) -> Ordering {
    let parts = |name| split_handle(name).unwrap_or((name, 0));
    parts(a).cmp(&parts(b))
}

pub(super) fn owner(object: &Object) -> Option<Owner> {
    object
        .meta
        .controller()
        .map(|owner| Owner { kind: owner.kind.clone(), name: owner.name.clone() })
}

fn pod_row(pod: &Object) -> PodRow {
    PodRow {
        name: pod.meta.name.clone(),
        namespace: pod.meta.namespace.clone(),
        owner: owner(pod),
        labels: pod.meta.labels.clone(),
        images: pod.pod_spec().images.clone(),
        status: Str::new_static(pod.status_column()),
        ready: pod.pod().is_ready(),
        ready_column: pod.pod().containers == Containers::Running { ready: true },
        node: pod.pod().node.clone(),
        born: pod.meta.born,
    }
}

fn workload_row(workload: &Object) -> WorkloadRow {
    WorkloadRow {
        kind: workload.kind(),
        name: workload.meta.name.clone(),
        namespace: workload.meta.namespace.clone(),
        owner: owner(workload),
        desired: workload.content["spec"]["replicas"].as_int(),
    }
}
