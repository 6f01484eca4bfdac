//! How much of a resource a pod's containers need together.

use super::quantity::Quantity;
use crate::value::Value;

/// The most that is needed at any one time, if any container states an amount (upstream's
/// `AggregateContainerRequests`). `list` is `requests` or `limits`.
pub fn of_containers(pod_spec: &Value, list: &str, resource: &str) -> Option<Quantity> {
    at_peak(pod_spec, |container| Quantity::read(&container["resources"][list][resource]).ok())
}

/// The same, for any way to read a container's amount.
pub fn at_peak(pod_spec: &Value, amount: impl Fn(&Value) -> Option<Quantity>) -> Option<Quantity> {
    let sum =
        |a: Option<Quantity>, b: Option<Quantity>| a.into_iter().chain(b).reduce(Quantity::plus);
    let larger = |a: Option<Quantity>, b: Option<Quantity>| {
        a.into_iter().chain(b).max_by_key(|it| it.milli())
    };
    // An init container runs beside the sidecars that started before it.
    let (mut sidecars, mut peak) = (None, None);
    for container in pod_spec["initContainers"].items() {
        let running = sum(sidecars, amount(container));
        peak = larger(peak, running);
        if super::containers::is_sidecar(container) {
            sidecars = running;
        }
    }
    larger(peak, pod_spec["containers"].items().iter().map(amount).fold(sidecars, sum))
}

/// The pod's own amount where it states one, else that of its containers.
pub fn of_pod(pod_spec: &Value, list: &str, resource: &str) -> Option<Quantity> {
    let own = Quantity::read(&pod_spec["resources"][list][resource]).ok();
    own.or_else(|| of_containers(pod_spec, list, resource))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sidecars_add_to_init_containers_and_to_the_rest() {
        let spec = Value::from_json(
            r#"{"initContainers": [{"restartPolicy": "Always", "resources": {"requests": {"cpu": "1", "memory": "1Gi"}}},
                                   {"resources": {"requests": {"cpu": "3"}}}],
                "containers": [{"resources": {"requests": {"cpu": "500m", "memory": "1Gi"}}}]}"#,
        );
        let total =
            |name| of_containers(spec.as_ref().unwrap(), "requests", name).map(Quantity::canonical);
        assert_eq!(
            [total("cpu"), total("memory"), total("gpu")],
            [Some("4".into()), Some("2Gi".into()), None]
        );
    }
}
