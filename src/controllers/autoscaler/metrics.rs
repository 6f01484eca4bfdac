//! The metrics server's part: each pod's share of a load, and the errors where nothing measures.

use std::sync::Arc;

use crate::api::{containers, quantity, usage};
use crate::cluster::{Cluster, Containers, Object, Phase};
use crate::controllers::kubelet;
use crate::value::{Str, Value};

/// `--horizontal-pod-autoscaler-cpu-initialization-period`.
const WARM_UP_SECONDS: i64 = 300;

/// How a pod enters the calculation (`groupPods`).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sample {
    /// It uses this many thousandths of a core.
    Uses(i64),
    Unready,
    /// It should have a metric and has none.
    Missing,
    Ignored,
}

/// When a pod that lost its readiness late starts to count as if it were ready.
pub fn counts_from(cluster: &Cluster, pod: &Object) -> Option<i64> {
    (pod.pod().lapsed && is_measured(cluster, pod)).then(|| pod.bound_at().clock + WARM_UP_SECONDS)
}

fn is_measured(cluster: &Cluster, pod: &Object) -> bool {
    matches!(pod.pod().containers, Containers::Running { .. })
        && cluster.node_of(pod).is_some_and(|node| kubelet::is_up(node))
}

/// The ready pods share the load evenly, each up to its limit. The others idle.
pub fn sample<'a>(
    cluster: &Cluster,
    pods: &[&'a Arc<Object>],
    load: i64,
) -> Vec<(&'a Object, Sample)> {
    let serves =
        |pod: &Object| pod.is_active_pod() && pod.pod().is_ready() && is_measured(cluster, pod);
    let serving = pods.iter().filter(|pod| serves(pod)).count() as i64;
    let (mut left, mut to_serve) = (load, serving);
    let mut sample = |pod: &Object| match pod.pod().phase {
        _ if pod.meta.is_deleting() => Sample::Ignored,
        Phase::Failed => Sample::Ignored,
        Phase::Pending => Sample::Unready,
        _ if !is_measured(cluster, pod) => Sample::Missing,
        _ if serves(pod) => {
            let share = left / to_serve;
            (left, to_serve) = (left - share, to_serve - 1);
            Sample::Uses(limit(pod).map_or(share, |limit| share.min(limit)))
        }
        _ if counts_from(cluster, pod).is_some_and(|at| at <= cluster.now().clock) => {
            Sample::Uses(0)
        }
        _ => Sample::Unready,
    };
    pods.iter().map(|pod| (&***pod, sample(pod))).collect()
}

fn cpu(holder: &Value, list: &str) -> Option<i64> {
    quantity::milli(&holder["resources"][list]["cpu"]).map(|milli| milli.min(1 << 40) as i64)
}

fn limit(pod: &Object) -> Option<i64> {
    let spec = &pod.content["spec"];
    cpu(spec, "limits").or_else(|| containers::lasting(spec).map(|it| cpu(it, "limits")).sum())
}

/// Mirrors `calculateRequests`.
pub fn request(pod: &Object) -> Result<i64, String> {
    let spec = &pod.content["spec"];
    if !spec["resources"]["requests"].is_null() {
        let of_containers = || usage::of_containers(spec, "requests", "cpu");
        let request = cpu(spec, "requests").or_else(|| Some(of_containers()?.milli() as i64));
        return request
            .ok_or_else(|| format!("missing pod-level request for cpu in Pod {}", pod.name()));
    }
    let request = |container: &Value| {
        cpu(container, "requests").ok_or_else(|| {
            let name = container["name"].text();
            format!("missing request for cpu in container {name} of Pod {}", pod.name())
        })
    };
    containers::lasting(spec).map(request).sum()
}

/// Why a metric gives no size.
#[derive(Hash)]
pub struct Unmeasured {
    pub reason: &'static str,
    pub message: Str,
    /// How the summary of all metrics' errors leads up to the message.
    pub lead: Str,
}

impl Unmeasured {
    /// For a Resource or a ContainerResource metric.
    pub fn resource(metric: &Value, why: &str) -> Unmeasured {
        let (source, reason, what) = match (&metric["resource"], &metric["containerResource"]) {
            (Value::Null, source) => (
                source,
                "FailedGetContainerResourceMetric",
                format!("{} container", source["container"].text()),
            ),
            (source, _) => {
                (source, "FailedGetResourceMetric", format!("{} resource", source["name"].text()))
            }
        };
        let measure =
            if source["target"]["averageValue"].is_null() { "utilization" } else { "usage" };
        let message = format!("failed to get {} {measure}: {why}", source["name"].text()).into();
        Unmeasured { reason, message, lead: format!("failed to get {what} metric value").into() }
    }
}

/// The error of a cluster that has no metrics server of any kind.
pub fn unserved(metric: &Value, autoscaler: &Object) -> Unmeasured {
    const NOT_FOUND: &str = "the server could not find the requested resource";
    const NO_CUSTOM: &str = "unable to fetch metrics from custom metrics API: \
        no custom metrics API (custom.metrics.k8s.io) registered";
    let namespace = &autoscaler.meta.namespace;
    let name = |source: &str| metric[source]["metric"]["name"].text();
    let (reason, lead, message) = match metric["type"].text() {
        "Pods" => (
            "FailedGetPodsMetric",
            "failed to get pods metric value".into(),
            format!("unable to get metric {}: {NO_CUSTOM}", name("pods")),
        ),
        "Object" => {
            let [kind, object] =
                ["kind", "name"].map(|key| metric["object"]["describedObject"][key].text());
            let name = name("object");
            (
                "FailedGetObjectMetric",
                "failed to get object metric value".into(),
                format!("unable to get metric {name}: {kind} on {namespace} {object}/{NO_CUSTOM}"),
            )
        }
        "External" => {
            let name = name("external");
            (
                "FailedGetExternalMetric",
                format!(
                    "failed to get {name} external metric value: failed to get {name} external metric"
                ),
                format!(
                    "unable to get external metric {namespace}/{name}/nil: unable to fetch metrics \
                     from external metrics API: {NOT_FOUND} (get {name}.external.metrics.k8s.io)"
                ),
            )
        }
        _ => {
            let sources = [&metric["resource"], &metric["containerResource"]];
            let name = sources.map(|source| source["name"].text()).concat();
            let why = format!(
                "unable to get metrics for resource {name}: unable to fetch metrics from resource \
                 metrics API: {NOT_FOUND} (get pods.metrics.k8s.io)"
            );
            return Unmeasured::resource(metric, &why);
        }
    };
    Unmeasured { reason, message: message.into(), lead: lead.into() }
}
