//! LimitRanges: the requests and limits that they fill in, and the bounds that they set.

use itertools::Itertools;

use super::{Cluster, Object};
use crate::api::quantity::Quantity;
use crate::api::{Error, Kind, containers, usage};
use crate::value::Value;

const ANNOTATION: &str = "kubernetes.io/limit-ranger";

/// A range's defaults for containers, from its field `default` or `defaultRequest`.
fn defaults<'a>(range: &'a Object, field: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let limits = range.content["spec"]["limits"].items().iter();
    limits
        .filter(|limit| limit["type"].text() == "Container")
        .flat_map(move |limit| limit[field].map().texts())
}

/// What breaks one entry of a range, given the amounts by list and resource.
fn breaches(limit: &Value, amount: impl Fn(&str, &str) -> Option<Quantity>) -> Vec<String> {
    let per = limit["type"].text();
    let mut found = Vec::new();
    for field in ["min", "max", "maxLimitRequestRatio"] {
        for (resource, written) in limit[field].map().iter() {
            let Ok(bound) = Quantity::read(written).map(Quantity::milli) else { continue };
            let request = ("request", amount("requests", resource));
            let most = ("limit", amount("limits", resource));
            let (rule, breach) = match field {
                "min" => ("minimum", beyond([request, most], |amount| amount < bound)),
                "max" if per == "PersistentVolumeClaim" => {
                    ("maximum", beyond([request, most], |amount| amount > bound))
                }
                "max" => ("maximum", beyond([most, request], |amount| amount > bound)),
                _ => ("", out_of_ratio(request.1, most.1, bound)),
            };
            let about = match rule {
                "" => format!("{resource} max limit to request ratio"),
                _ => format!("{rule} {resource} usage"),
            };
            found.extend(breach.map(|how| format!("{about} per {per} is {}{how}", written.text())));
        }
    }
    found
}

/// The first amount must be stated, and neither may be out of bounds.
fn beyond(amounts: [(&str, Option<Quantity>); 2], is_out: impl Fn(i128) -> bool) -> Option<String> {
    if let (word, None) = amounts[0] {
        return Some(format!(".  No {word} is specified"));
    }
    amounts.into_iter().find_map(|(word, amount)| {
        let amount = amount.filter(|amount| is_out(amount.milli()))?;
        Some(format!(", but {word} is {}", amount.canonical()))
    })
}

fn out_of_ratio(request: Option<Quantity>, limit: Option<Quantity>, bound: i128) -> Option<String> {
    match [request, limit].map(|amount| amount.map_or(0, Quantity::milli)) {
        [0, _] => Some(", but no request is specified or request is 0".into()),
        [_, 0] => Some(", but no limit is specified or limit is 0".into()),
        [request, limit] => (limit * 1000 > bound.saturating_mul(request))
            .then(|| format!(", but provided ratio is {:.6}", limit as f64 / request as f64)),
    }
}

impl Cluster {
    /// Fills in a pod's manifest, and tells if that changed it. Mirrors `mergePodResourceRequirements`.
    pub(super) fn fill_in_limits(&self, namespace: &str, pod: &mut Value) -> Result<bool, Error> {
        let ranges = self.all_in(Kind::LimitRange, namespace);
        if ranges.clone().next().is_none() {
            return Ok(false);
        }
        let mut notes = Vec::new();
        for (list, role) in [("containers", "container"), ("initContainers", "init container")] {
            let Some(containers) = pod.at_mut(&["spec"]).map_mut().get_mut(list) else { continue };
            for container in containers.items_mut() {
                for (field, bound, word) in
                    [("defaultRequest", "requests", "request"), ("default", "limits", "limit")]
                {
                    let offered = ranges.clone().flat_map(|range| defaults(range, field));
                    let lacks =
                        |(name, _): &(&str, &str)| container["resources"][bound][*name].is_null();
                    let filled = offered.filter(lacks).sorted().dedup().collect_vec();
                    if let Some((name, _)) = filled.iter().duplicates_by(|(name, _)| name).next() {
                        return Err(Error::Unmodelled(format!(
                            "two LimitRanges with different defaults for {name}, of which Kubernetes takes either"
                        )));
                    }
                    for (name, amount) in &filled {
                        *container.at_mut(&["resources", bound, name]) = (*amount).into();
                    }
                    if !filled.is_empty() {
                        let names = filled.iter().map(|(name, _)| name).join(", ");
                        notes.push(format!(
                            "{names} {word} for {role} {}",
                            container["name"].text()
                        ));
                    }
                }
            }
        }
        if !notes.is_empty() {
            *pod.at_mut(&["metadata", "annotations", ANNOTATION]) =
                format!("LimitRanger plugin set: {}", notes.join("; ")).into();
        }
        Ok(!notes.is_empty())
    }

    /// A pod's draft with the defaults filled in, if it lacks any.
    pub(super) fn with_limits(&self, draft: &Object) -> Result<Option<Object>, Error> {
        if draft.kind() != Kind::Pod || self.all(Kind::LimitRange).next().is_none() {
            return Ok(None);
        }
        let mut manifest = draft.to_value();
        Ok(self.fill_in_limits(&draft.meta.namespace, &mut manifest)?.then(|| {
            let mut pod = draft.clone();
            pod.meta.annotations = manifest["metadata"]["annotations"].map().clone();
            pod.set_content(crate::map! { "spec" => manifest["spec"].clone() });
            pod
        }))
    }

    /// Why the first range that a pod or a claim breaks refuses it. Mirrors `PodValidateLimitFunc`.
    pub(super) fn limit_objection(&self, draft: &Object) -> Option<String> {
        let spec = &draft.content["spec"];
        let stated = |holder: &Value, list: &str, name: &str| {
            Quantity::read(&holder["resources"][list][name]).ok()
        };
        let of_entry = |limit: &Value| match (draft.kind(), limit["type"].text()) {
            (Kind::Pod, "Container") => containers::all(spec)
                .flat_map(|each| breaches(limit, |list, name| stated(each, list, name)))
                .collect(),
            (Kind::Pod, "Pod") => breaches(limit, |list, name| usage::of_pod(spec, list, name)),
            (Kind::PersistentVolumeClaim, "PersistentVolumeClaim") => {
                breaches(limit, |list, name| stated(spec, list, name))
            }
            _ => Vec::new(),
        };
        self.all_in(Kind::LimitRange, &draft.meta.namespace).find_map(|range| {
            let limits = range.content["spec"]["limits"].items().iter();
            match &limits.flat_map(of_entry).unique().collect_vec()[..] {
                [] => None,
                [only] => Some(only.clone()),
                several => Some(format!("[{}]", several.join(", "))),
            }
        })
    }
}
