//! Converts a HorizontalPodAutoscaler between `autoscaling/v1` and `v2`, the stored version.

use crate::map;
use crate::value::Value;

pub(super) const V1: &str = "autoscaling/v1";
pub(super) const CPU_TARGET: &str = "targetCPUUtilizationPercentage";

/// The `metrics` that aim at a share of the requested CPU.
pub(super) fn cpu_metrics(percent: Value) -> Value {
    let target = map! { "type" => "Utilization", "averageUtilization" => percent };
    let resource = map! { "name" => "cpu", "target" => target };
    Value::from_iter([map! { "type" => "Resource", "resource" => resource }])
}

pub(super) fn to_v2(autoscaler: &mut Value) {
    if autoscaler["apiVersion"].text() != V1 {
        return;
    }
    autoscaler.map_mut().insert("apiVersion", "autoscaling/v2");
    let spec = autoscaler.at_mut(&["spec"]).map_mut();
    if let Some(percent) = spec.remove(CPU_TARGET) {
        spec.insert("metrics", cpu_metrics(percent));
    }
}

pub(super) fn to_v1(autoscaler: &mut Value) {
    autoscaler.map_mut().insert("apiVersion", V1);
    let spec = autoscaler.at_mut(&["spec"]).map_mut();
    spec.remove("behavior");
    let metrics = spec.remove("metrics").unwrap_or_default();
    let cpu = metrics
        .items()
        .iter()
        .map(|metric| &metric["resource"])
        .find(|it| it["name"].text() == "cpu");
    if let Some(percent) = cpu.and_then(|cpu| cpu["target"]["averageUtilization"].as_int()) {
        spec.insert(CPU_TARGET, percent);
    }
}
