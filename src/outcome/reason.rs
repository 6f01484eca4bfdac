//! Why a step ended as it did: its trace, with like writes told once.

use super::Owner;
use crate::api::Kind;
use crate::cluster::{Cluster, Entry, Object, Rule};
use crate::value::{Map, Str};

/// One or more writes that one actor made in a row, by one rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub rule: Rule,
    /// The workload that acted; none for the scheduler, kubelets and the like.
    pub by: Option<Owner>,
    /// That workload's selector, as kubectl prints it.
    pub selector: Str,
    /// The kind of the objects that were written.
    pub kind: Kind,
    /// Their names; never empty.
    pub names: Vec<Str>,
    /// Their labels at the time.
    pub labels: Map,
    /// Their controller at the time.
    pub owner: Option<Owner>,
    /// For pods, their node.
    pub node: Option<Str>,
    /// For pods, their STATUS at the time.
    pub status: &'static str,
    /// Seconds on the virtual clock.
    pub clock: i64,
}

impl Reason {
    /// The reason for one write.
    pub fn of(entry: &Entry) -> Reason {
        let subject = &entry.subject;
        let pod = Some(subject).filter(|subject| subject.kind() == Kind::Pod);
        let spec = entry.by.as_deref().and_then(Object::as_workload);
        let named =
            |by: &Object| Owner { kind: by.kind().name().into(), name: by.meta.name.clone() };
        Reason {
            rule: entry.rule.clone(),
            by: entry.by.as_deref().map(named),
            selector: spec.map_or_else(Str::default, |spec| spec.selector.to_string().into()),
            kind: subject.kind(),
            names: vec![subject.meta.name.clone()],
            labels: subject.meta.labels.clone(),
            owner: super::observe::owner(subject),
            node: pod.and_then(|pod| pod.pod().node.clone()),
            status: pod.map_or("", |pod| pod.status_column()),
            clock: entry.at.clock,
        }
    }

    /// Takes over the names of `other`, if nothing else tells the two apart.
    pub fn absorb(&mut self, other: &mut Reason) -> bool {
        let mut names = (std::mem::take(&mut self.names), std::mem::take(&mut other.names));
        let is_alike = self == other;
        if is_alike {
            names.0.append(&mut names.1);
        }
        (self.names, other.names) = names;
        is_alike
    }
}

/// The reasons for the writes of step `number`, in order. Empty unless the cluster keeps a trace.
pub fn reasons(cluster: &Cluster, number: u32) -> Vec<Reason> {
    let mut reasons: Vec<Reason> = Vec::new();
    for entry in cluster.trace_of_step(number) {
        let mut reason = Reason::of(entry);
        if !reasons.last_mut().is_some_and(|last| last.absorb(&mut reason)) {
            reasons.push(reason);
        }
    }
    reasons
}
