//! ResourceQuotas: what each object is charged, and how many more are admitted.
//!
//! Usage follows from the objects, so it is worked out when asked for and never stored.

use itertools::Itertools;

use super::pod_status::qos_class;
use super::{Cluster, Object, Pace};
use crate::api::quantity::Quantity;
use crate::api::{Kind, Requirement, containers, usage};
use crate::map;
use crate::value::{Map, Value};

/// The quota controller counts everything anew every five minutes.
const NEXT_RECOUNT: (i64, i64) = (0, 300);
const OF_STORAGE_CLASS: &str = ".storageclass.storage.k8s.io/";

/// A quota's bounds, by the name of the resource.
pub fn hard_limits(quota: &Object) -> impl Iterator<Item = (&str, Quantity)> {
    let hard = quota.content["spec"]["hard"].map().iter();
    hard.filter_map(|(name, amount)| Some((name.as_str(), Quantity::read(amount).ok()?)))
}

/// What an object counts for in one line of a quota. Mirrors the evaluators' `Usage`.
pub fn charge(quota: &Object, resource: &str, object: &Object) -> Option<Quantity> {
    if Some(object.kind()) != charged_kind(resource) || !is_in_scope(quota, object) {
        return None;
    }
    let spec = &object.content["spec"];
    let count = |count: usize| Quantity::read(&Value::Int(count as i64)).ok();
    match (object.kind(), resource) {
        (_, "services.loadbalancers") => count((spec["type"].text() == "LoadBalancer").into()),
        (_, "services.nodeports") => count(node_ports(spec)),
        _ if resource.starts_with("count/") => count(1),
        (Kind::Pod, _) if resource != "pods" => {
            let (list, name) = requirement(resource);
            usage::of_pod(spec, list, name)
        }
        (Kind::PersistentVolumeClaim, _) => {
            let (class, resource) = resource.split_once(OF_STORAGE_CLASS).unwrap_or(("", resource));
            match resource {
                _ if !class.is_empty() && class != spec["storageClassName"].text() => None,
                "persistentvolumeclaims" => count(1),
                _ => Quantity::read(&spec["resources"]["requests"]["storage"]).ok(),
            }
        }
        _ => count(1),
    }
}

/// The kind that a line of a quota is about.
fn charged_kind(resource: &str) -> Option<Kind> {
    if let Some(counted) = resource.strip_prefix("count/") {
        return Kind::from_word(counted).filter(|kind| kind.resource() == counted);
    }
    Some(match resource {
        "configmaps" => Kind::ConfigMap,
        "secrets" => Kind::Secret,
        "replicationcontrollers" => Kind::ReplicationController,
        "resourcequotas" => Kind::ResourceQuota,
        "services" | "services.loadbalancers" | "services.nodeports" => Kind::Service,
        "persistentvolumeclaims" | "requests.storage" => Kind::PersistentVolumeClaim,
        _ if resource.contains(OF_STORAGE_CLASS) => Kind::PersistentVolumeClaim,
        // An extended resource is bounded by its requests alone.
        _ if resource.contains('/') && !resource.starts_with("requests.") => return None,
        _ => Kind::Pod,
    })
}

/// `limits.cpu` as a container's list and the name in it. A bare name means requests.
fn requirement(resource: &str) -> (&str, &str) {
    let prefixed =
        resource.split_once('.').filter(|(list, _)| matches!(*list, "requests" | "limits"));
    prefixed.unwrap_or(("requests", resource))
}

fn node_ports(service: &Value) -> usize {
    let ports = service["ports"].items().iter();
    match service["type"].text() {
        "LoadBalancer" if service["allocateLoadBalancerNodePorts"].as_bool() == Some(false) => {
            ports.filter(|port| !port["nodePort"].is_null()).count()
        }
        "NodePort" | "LoadBalancer" => ports.count(),
        _ => 0,
    }
}

/// Mirrors `podMatchesScopeFunc` and `pvcMatchesScopeFunc`.
fn is_in_scope(quota: &Object, object: &Object) -> bool {
    let (own, spec) = (&quota.content["spec"], &object.content["spec"]);
    let holds = |scope: &str, expression: &Value| {
        let names = |field: &str| match expression {
            Value::Null => !spec[field].is_null(),
            _ => Requirement::from_expression(expression).holds(spec[field].as_str()),
        };
        match (object.kind(), scope) {
            (Kind::Pod, "Terminating") => !spec["activeDeadlineSeconds"].is_null(),
            (Kind::Pod, "NotTerminating") => spec["activeDeadlineSeconds"].is_null(),
            (Kind::Pod, "BestEffort") => qos_class(object) == "BestEffort",
            (Kind::Pod, "NotBestEffort") => qos_class(object) != "BestEffort",
            (Kind::Pod, "PriorityClass") => names("priorityClassName"),
            (Kind::Pod, "CrossNamespacePodAffinity") => looks_across_namespaces(&spec["affinity"]),
            (Kind::PersistentVolumeClaim, "VolumeAttributesClass") => {
                names("volumeAttributesClassName")
            }
            _ => false,
        }
    };
    let mut expressions = own["scopeSelector"]["matchExpressions"].items().iter();
    own["scopes"].items().iter().all(|scope| holds(scope.text(), &Value::Null))
        && expressions.all(|expression| holds(expression["scopeName"].text(), expression))
}

fn looks_across_namespaces(affinity: &Value) -> bool {
    let lists =
        ["podAffinity", "podAntiAffinity"].into_iter().flat_map(|side| affinity[side].map().iter());
    let mut terms =
        lists.flat_map(|(_, list)| list.items()).flat_map(|term| [term, &term["podAffinityTerm"]]);
    terms.any(|term| !term["namespaces"].items().is_empty() || !term["namespaceSelector"].is_null())
}

/// Mirrors `podEvaluator.Constraints`: under a bound on CPU or memory, every container states it.
fn unstated(quota: &Object, pod: &Object) -> Option<String> {
    if !is_in_scope(quota, pod) || !pod.content["spec"]["resources"].map().is_empty() {
        return None;
    }
    let mut missing = hard_limits(quota).filter_map(|(resource, _)| {
        let (list, name @ ("cpu" | "memory")) = requirement(resource) else { return None };
        let silent = containers::all(&pod.content["spec"])
            .filter(|each| each["resources"][list][name].is_null());
        let names = silent.map(|container| container["name"].text()).sorted().join(",");
        (!names.is_empty()).then(|| format!("{resource} for: {names}"))
    });
    let missing = missing.join("; ");
    (!missing.is_empty()).then(|| format!("failed quota: {}: must specify {missing}", quota.name()))
}

impl Cluster {
    /// When quotas stop counting a deleted pod that no kubelet removes (`QuotaV1Pod`).
    pub fn written_off_at(&self, pod: &Object) -> Option<i64> {
        let wait = match i64::from(pod.meta.grace_seconds) {
            0 => 0,
            grace => 2 * grace + self.pace.unwrap_or(Pace::Earliest).within(NEXT_RECOUNT),
        };
        Some(pod.meta.deleted?.clock + wait)
    }

    /// The sum of the charges in one line of a quota, if there are any.
    pub fn used(&self, quota: &Object, resource: &str) -> Option<Quantity> {
        let is_over = |pod: &Object| {
            pod.pod().phase.has_ended()
                || self.written_off_at(pod).is_some_and(|due| due <= self.now.clock)
        };
        let kind = charged_kind(resource)?;
        self.all_in(kind, &quota.meta.namespace)
            .filter(|object| kind != Kind::Pod || resource == "count/pods" || !is_over(object))
            .filter_map(|object| charge(quota, resource, object))
            .reduce(Quantity::plus)
    }

    /// How many copies of a draft the quotas admit and why not the next, unless all `copies` fit.
    /// `old` is what the draft replaces. Mirrors `CheckRequest`.
    pub(super) fn quota_objection(
        &self,
        draft: &Object,
        old: Option<&Object>,
        copies: u32,
    ) -> Option<(u32, String)> {
        self.all(Kind::ResourceQuota).next()?;
        let quotas = self.list(Kind::ResourceQuota, Some(&draft.meta.namespace));
        if draft.kind() == Kind::Pod
            && let Some(why) = quotas.iter().find_map(|quota| unstated(quota, draft))
        {
            return Some((0, why));
        }
        let objections = quotas.iter().filter_map(|quota| self.exceeded(quota, draft, old, copies));
        objections.min_by_key(|(admitted, _)| *admitted)
    }

    fn exceeded(
        &self,
        quota: &Object,
        draft: &Object,
        old: Option<&Object>,
        copies: u32,
    ) -> Option<(u32, String)> {
        let lines = hard_limits(quota).filter_map(|(resource, hard)| {
            let mut asked = charge(quota, resource, draft)?;
            if let Some(before) = old.and_then(|old| charge(quota, resource, old)) {
                asked = asked.plus(before.times(-1));
            }
            let used = self.used(quota, resource).unwrap_or(asked.times(0));
            let each = Some(asked.milli()).filter(|each| *each > 0)?;
            let fit = (hard.milli() - used.milli()).max(0) / each;
            (fit < copies.into())
                .then(|| (fit as u32, resource, [asked, used.plus(asked.times(fit)), hard]))
        });
        let tightest = lines.min_set_by_key(|(fit, ..)| *fit);
        let [asked, used, hard] = [0, 1, 2].map(|column| {
            let mut pairs = tightest.iter().map(|(_, resource, amounts)| {
                format!("{resource}={}", amounts[column].canonical())
            });
            pairs.join(",")
        });
        let name = quota.name();
        let why =
            format!("exceeded quota: {name}, requested: {asked}, used: {used}, limited: {hard}");
        Some((tightest.first()?.0, why))
    }

    pub(super) fn quota_status(&self, quota: &Object) -> Map {
        let hard = quota.content["spec"]["hard"].map();
        if hard.is_empty() {
            return Map::new();
        }
        let counted = hard.iter().filter(|(resource, _)| charged_kind(resource).is_some());
        let used = counted.map(|(resource, _)| {
            (resource.clone(), self.used(quota, resource).map_or("0".into(), Quantity::canonical))
        });
        map! { "hard" => hard.clone(), "used" => used.collect::<Map>() }
    }
}
