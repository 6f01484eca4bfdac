//! Which pods a drain removes, which it leaves, and which make it refuse.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::api::{Kind, Refusal, Selector};
use crate::cluster::{Cluster, Object};
use crate::kubectl::context::Context;
use crate::kubectl::failure::Failure;

/// The pods of a node.
pub struct Sorted {
    /// Those to remove.
    pub pods: Vec<Arc<Object>>,
    pub warnings: Vec<String>,
    pub errors: Vec<Failure>,
}

enum Verdict {
    /// With a warning, unless that is empty.
    Remove(&'static str),
    Leave(&'static str),
    Refuse(String),
}

/// Mirrors `GetPodsForDeletion`.
pub fn sort(context: &Context, node: &str, selector: &Selector) -> Sorted {
    let mut pods = Vec::new();
    let [mut warnings, mut errors] = [(); 2].map(|()| BTreeMap::<String, Vec<String>>::new());
    let cluster = context.cluster();
    let bound =
        cluster.get(Kind::Node, "", node).into_iter().flat_map(|node| cluster.pods_on(node));
    let selected = bound.filter(|pod| selector.matches(&pod.meta.labels));
    for pod in selected.sorted_by_key(|pod| (&pod.meta.namespace, &pod.meta.name)) {
        let (list, text) = match verdict(context, pod) {
            Verdict::Remove(warning) => {
                pods.push(pod.clone());
                (&mut warnings, warning.into())
            }
            Verdict::Leave(warning) => (&mut warnings, warning.into()),
            Verdict::Refuse(why) => (&mut errors, format!("cannot delete {why}")),
        };
        if !text.is_empty() {
            list.entry(text).or_default().push(format!("{}/{}", pod.meta.namespace, pod.name()));
        }
    }
    let line = |(text, names): (String, Vec<String>)| format!("{text}: {}", names.join(", "));
    Sorted {
        pods,
        warnings: warnings.into_iter().map(line).collect(),
        errors: errors.into_iter().map(|entry| line(entry).into()).collect(),
    }
}

/// How long until `--skip-wait-for-delete-timeout` gives up on a deleted pod (`shouldSkipPod`).
pub fn seconds_to_skip(cluster: &Cluster, pod: &Object, patience: Option<i64>) -> Option<i64> {
    let overdue =
        cluster.now().seconds_since(pod.meta.deleted?) - i64::from(pod.meta.grace_seconds);
    Some(patience.filter(|seconds| *seconds > 0)?.saturating_add(1).saturating_sub(overdue).max(0))
}

/// Mirrors the filters of `makeFilters`. The last one that is asked has the say, so a pod that
/// passes them all is warned of only for having no controller.
fn verdict(context: &Context, pod: &Object) -> Verdict {
    let (cluster, args) = (context.cluster(), context.args);
    if seconds_to_skip(cluster, pod, args.int("skip-wait-for-delete-timeout")) == Some(0) {
        return Verdict::Leave("");
    }
    let has_ended = pod.pod().phase.has_ended();
    let controller = pod.meta.controller();
    if let Some(set) = controller.filter(|of| !has_ended && of.known_kind == Some(Kind::DaemonSet))
    {
        match cluster.get(Kind::DaemonSet, &pod.meta.namespace, &set.name) {
            None if args.is_on("force") => {}
            None => return Verdict::Refuse(Refusal::not_found(Kind::DaemonSet, &set.name).message),
            Some(_) if args.is_on("ignore-daemonsets") => {
                return Verdict::Leave("ignoring DaemonSet-managed Pods");
            }
            Some(_) => {
                let why = "DaemonSet-managed Pods (use --ignore-daemonsets to ignore)";
                return Verdict::Refuse(why.into());
            }
        }
    }
    let mut volumes = pod.content["spec"]["volumes"].items().iter();
    if pod.meta.annotations.contains("kubernetes.io/config.mirror") {
        Verdict::Leave("")
    } else if has_ended {
        Verdict::Remove("")
    } else if volumes.any(|each| !each["emptyDir"].is_null()) && !args.is_on("delete-emptydir-data")
    {
        Verdict::Refuse("Pods with local storage (use --delete-emptydir-data to override)".into())
    } else if controller.is_some() {
        Verdict::Remove("")
    } else if args.is_on("force") {
        Verdict::Remove("deleting Pods that declare no controller")
    } else {
        // kubectl does say "cannot delete" twice.
        let why = "cannot delete Pods that declare no controller (use --force to override)";
        Verdict::Refuse(why.into())
    }
}
