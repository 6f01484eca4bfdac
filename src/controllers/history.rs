//! The ControllerRevisions of a StatefulSet or a DaemonSet: one for each template that it has had.

use std::sync::Arc;

use super::{Blocked, Plan};
use crate::api::{Kind, keys};
use crate::cluster::{Cluster, Meta, Naming, Object, Rule, Write, digest};
use crate::map;
use crate::value::{Str, Value};

/// A workload's revisions, once they are in order.
pub struct History<'a> {
    owner: &'a Object,
    /// By number, the lowest first.
    pub revisions: Vec<&'a Arc<Object>>,
    /// The one that holds the workload's present template.
    pub latest: &'a Arc<Object>,
}

/// A hash in the look of Kubernetes' own: ten characters, no vowels.
pub(super) fn hash_label(mut hash: u64) -> Str {
    let next = |_| {
        let digit = hash % 10;
        hash /= 10;
        char::from(b"456789bcdf"[digit as usize])
    };
    (0..10).map(next).collect()
}

pub fn number(revision: &Object) -> i64 {
    revision.content["revision"].as_int().unwrap_or(0)
}

/// The pod template that a revision holds.
pub fn template(revision: &Object) -> Value {
    let mut template = revision.content["data"]["spec"]["template"].clone();
    template.map_mut().remove("$patch");
    template
}

fn holds(revision: &Object, wanted: &Value) -> bool {
    let stored = revision.content["data"]["spec"]["template"].map().iter();
    stored.filter(|(key, _)| *key != "$patch").eq(wanted.map().iter())
}

/// The revision label of the pods that `owner` makes from a revision.
pub fn pod_label<'a>(owner: &Object, revision: &'a Object) -> &'a str {
    match owner.kind() {
        Kind::StatefulSet => revision.name(),
        _ => revision.meta.labels[keys::REVISION_HASH].text(),
    }
}

impl<'a> History<'a> {
    /// The history, or what must be done before it is in order.
    /// Mirrors `getStatefulSetRevisions`, and the DaemonSet controller's `constructHistory`.
    pub fn of(cluster: &'a Cluster, owner: &'a Object) -> Result<History<'a>, Box<Plan>> {
        let first = |writes: Vec<Write>| Err(Box::new(Plan::of(writes)));
        let (mut revisions, claims) = claim(cluster, owner);
        if !claims.is_empty() {
            return first(claims);
        }
        revisions.sort_by_key(|revision| number(revision));
        let wanted = &owner.workload().template.value;
        let next = revisions.last().map_or(1, |last| number(last).saturating_add(1));
        let latest = match revisions.iter().rfind(|revision| holds(revision, wanted)) {
            Some(earlier) if number(earlier) < next - 1 => {
                let renumber = |copy: &mut Object| copy.content.insert("revision", next);
                return first(vec![Write::change(earlier, Rule::Bookkeeping, renumber)]);
            }
            Some(latest) => *latest,
            None => find_or_create(cluster, owner, next)?,
        };
        Ok(History { owner, revisions, latest })
    }

    /// The revision whose pods carry this revision label.
    pub fn labelled(&self, label: &str) -> Option<&'a Arc<Object>> {
        self.revisions.iter().copied().find(|each| pod_label(self.owner, each) == label)
    }

    /// Deletes the oldest revisions past `revisionHistoryLimit`, but none whose pod label is in use.
    /// Mirrors `truncateHistory`, and the DaemonSet controller's `cleanupHistory`.
    pub fn prune(&self, is_in_use: impl Fn(&str) -> bool) -> Vec<Write> {
        let limit = self.owner.content["spec"]["revisionHistoryLimit"].as_int().unwrap_or(10);
        let Some(limit) =
            usize::try_from(limit).ok().filter(|kept| self.revisions.len() > kept + 1)
        else {
            return Vec::new();
        };
        let old = self.revisions.iter().filter(|each| each.id != self.latest.id);
        let unused: Vec<_> =
            old.clone().filter(|each| !is_in_use(pod_label(self.owner, each))).collect();
        // Only a StatefulSet leaves those in use out of the count.
        let counted =
            if self.owner.kind() == Kind::StatefulSet { unused.len() } else { old.count() };
        let surplus = unused.into_iter().take(counted.saturating_sub(limit));
        let surplus = surplus.filter(|each| !each.meta.is_deleting());
        surplus.map(|each| Write::delete(each, Rule::Bookkeeping)).collect()
    }
}

/// The revisions that `owner` controls and selects, and the adoptions and releases that are due.
fn claim<'a>(cluster: &'a Cluster, owner: &'a Object) -> (Vec<&'a Arc<Object>>, Vec<Write>) {
    let selects = |each: &&Arc<Object>| owner.workload().selector.matches(&each.meta.labels);
    let (kept, strays): (Vec<_>, Vec<_>) =
        cluster.controlled(owner, Kind::ControllerRevision).partition(selects);
    if owner.meta.is_deleting() {
        return (kept, Vec::new());
    }
    let orphans = cluster.orphans(Kind::ControllerRevision, &owner.meta.namespace);
    let adoptions = orphans.filter(selects).filter(|each| !each.meta.is_deleting()).map(|each| {
        Write::change(each, Rule::Bookkeeping, |copy| copy.meta.add_owner(owner.controller_ref()))
    });
    // A StatefulSet merely stops seeing a revision that it does not select.
    let releases = strays.into_iter().filter(|_| owner.kind() == Kind::DaemonSet).map(|each| {
        Write::change(each, Rule::Bookkeeping, |copy| copy.meta.remove_owner(owner.meta.uid))
    });
    (kept, adoptions.chain(releases).collect())
}

/// Mirrors `CreateControllerRevision`: a taken name serves if it holds the same template, and is
/// a hash collision otherwise.
fn find_or_create<'a>(
    cluster: &'a Cluster,
    owner: &Object,
    number: i64,
) -> Result<&'a Arc<Object>, Box<Plan>> {
    let (kind, namespace) = (Kind::ControllerRevision, &owner.meta.namespace);
    let wanted = &owner.workload().template.value;
    let mut hash = digest(wanted);
    loop {
        let name = cluster.hashed_name(kind, namespace, owner.name(), hash);
        match cluster.get(kind, namespace, &name) {
            Some(taken) if holds(taken, wanted) => return Ok(taken),
            Some(_) => hash = digest(&hash),
            None if owner.meta.is_deleting() => return Err(Box::default()),
            None => {
                let draft = draft(owner, hash, number);
                return Err(Box::new(match cluster.admit(&draft, &name, 1) {
                    Ok(()) => {
                        Plan::of([Write::create(draft, Naming::Hashed(hash), Rule::Bookkeeping)])
                    }
                    Err(_) => Plan::default().blocked(Some(Blocked::OnAnything)),
                }));
            }
        }
    }
}

fn draft(owner: &Object, hash: u64, number: i64) -> Object {
    let template = &owner.workload().template;
    let mut meta = Meta {
        namespace: owner.meta.namespace.clone(),
        labels: template.labels().clone(),
        annotations: owner.meta.annotations.clone(),
        owners: Arc::new([owner.controller_ref()]),
        ..Meta::default()
    };
    let is_stateful = owner.kind() == Kind::StatefulSet;
    let key = if is_stateful { "controller.kubernetes.io/hash" } else { keys::REVISION_HASH };
    meta.labels.insert(key, hash_label(hash));
    // The data is the strategic merge patch that brings the template back.
    let mut patch = template.value.clone();
    patch.map_mut().insert("$patch", "replace");
    let data = map! { "spec" => map! { "template" => patch } };
    Object::draft(Kind::ControllerRevision, meta, map! { "data" => data, "revision" => number })
}
