//! Keeping a pod for each of a StatefulSet's ordinals.

use std::sync::Arc;

use super::{Pass, identity, revision_of};
use crate::api::{Kind, keys};
use crate::cluster::{Halt, Object, Phase, Rule, StatefulRule, Stride, Template, Write};
use crate::controllers::history;
use crate::controllers::pod_control::create_pods;
use crate::value::Str;

/// Upstream's `MaxBatchSize`.
const LARGEST_BATCH: usize = 500;

/// The template that pods below some place are made from.
pub(super) struct HeldBack {
    below: usize,
    template: Arc<Template>,
}

impl Pass<'_> {
    /// Mirrors `runForAll` over `processReplica`, and tells whether the sync goes on.
    pub(super) fn keep_replicas(&mut self) -> Result<bool, Halt> {
        let mut held_back = None;
        // A parallel set works in batches of 1, 2, 4 and so on, and stops after one that fails.
        let (mut batch, mut batch_end) = (1, 1);
        for at in 0..self.replicas.len() {
            if at == batch_end {
                if self.obstacle.is_some() || !self.rivals.is_empty() {
                    break;
                }
                batch = LARGEST_BATCH.min(batch * 2);
                batch_end += batch;
            }
            let is_settled = match self.replicas[at] {
                Some(pod) => self.maintain(self.ordinals.start + at, pod)?,
                None if self.has_fired() => true,
                None => {
                    self.create(at, held_back.get_or_insert_with(|| self.held_back()))?;
                    // Without a partition, each pod's revision depends on all the others.
                    let is_plain = self.partition().is_some()
                        || self.current.id == self.update.id
                        || !self.rolls();
                    self.stride = (self.ordered && is_plain)
                        .then_some(Stride::Created(self.ordinals.start + at));
                    false
                }
            };
            if self.ordered && !is_settled {
                return Ok(false);
            }
        }
        Ok(self.obstacle.is_none() && self.rivals.is_empty())
    }

    /// Mirrors `newVersionedStatefulSetPod`. A strategy that gives only its type has no partition;
    /// there, the number of pods that are still at the current revision stands in for it.
    pub(super) fn held_back(&self) -> Option<HeldBack> {
        if self.current.id == self.update.id || !self.rolls() {
            return None;
        }
        let below = self.partition().unwrap_or_else(|| {
            let condemned = self.condemned.iter().map(|(_, pod)| pod);
            let pods = self.replicas.iter().flatten().chain(condemned);
            pods.filter(|pod| !pod.meta.is_deleting() && revision_of(pod) == self.current.name())
                .count()
        });
        (below > 0)
            .then(|| HeldBack { below, template: Template::new(history::template(self.current)) })
    }

    /// Mirrors `CreateStatefulPod`: first the claims, then the pod.
    pub(super) fn create(&mut self, at: usize, held_back: &Option<HeldBack>) -> Result<(), Halt> {
        let (cluster, ordinal) = (self.cluster, self.ordinals.start + at);
        let earlier = held_back.as_ref().filter(|held_back| at < held_back.below);
        let (template, revision) = match earlier {
            Some(earlier) => (&earlier.template, self.current),
            None => (&self.set.workload().template, self.update),
        };
        let draft = identity::draft(self.set, template, revision, ordinal);
        let (namespace, name) = (&self.set.meta.namespace, draft.meta.name.clone());
        let rule = Rule::Stateful(StatefulRule::Missing { held_back: earlier.is_some() });
        let Some(mut writes) = self.create_claims(ordinal, &name)? else { return Ok(()) };
        if self.renames(at, &draft, &rule) {
            self.writes.append(&mut writes);
            return Ok(());
        }
        // Within a batch, who comes first decides who gets which node, or the last of a quota.
        let is_race = !self.ordered
            && *self.is_contested.get_or_insert_with(|| {
                let missing = self.replicas.iter().filter(|pod| pod.is_none()).count() as u32;
                missing > 1
                    && (cluster.all(Kind::Node).nth(1).is_some()
                        || cluster.admit(&draft, &name, missing).is_err())
            });
        let creation = create_pods(cluster, draft, 1, rule)?;
        if let Some(message) = creation.refusal {
            self.refuse("create", &name, message);
        } else if cluster.get(Kind::Pod, namespace, &name).is_some() {
            self.obstacle.get_or_insert(StatefulRule::NameTaken { pod: name });
        } else {
            self.apply_retention(ordinal, None);
            writes.extend(creation.write);
            if is_race {
                self.rivals.push(std::mem::take(&mut writes));
            }
        }
        self.writes.append(&mut writes);
        Ok(())
    }

    /// Looks after a pod that exists, and tells whether the next may have its turn.
    fn maintain(&mut self, ordinal: usize, pod: &Object) -> Result<bool, Halt> {
        if pod.pod().phase.has_ended() {
            self.delete(pod, StatefulRule::Ended);
            return Ok(false);
        }
        let lacks_volumes = !self.has_volumes(ordinal, pod);
        let has_turn = !self.ordered || self.is_available(pod);
        if pod.pod().phase == Phase::Pending || (has_turn && lacks_volumes) {
            let claims = self.create_claims(ordinal, &pod.meta.name)?;
            self.writes.extend(claims.unwrap_or_default());
        }
        if !has_turn {
            return Ok(false);
        }
        if lacks_volumes {
            let message = format!(
                "Pod {:?} is invalid: spec: Forbidden: pod updates may not change its volumes",
                pod.name()
            );
            self.refuse("update", &pod.meta.name, message.into());
            return Ok(false);
        }
        self.apply_retention(ordinal, None);
        if pod.meta.labels[keys::POD_NAME].text() != pod.name() {
            let relabel = |copy: &mut Object| identity::label(&mut copy.meta, ordinal);
            self.writes.push(Write::change(pod, Rule::Bookkeeping, relabel));
        }
        Ok(true)
    }

    pub(super) fn refuse(&mut self, verb: &'static str, pod: &Str, message: Str) {
        self.obstacle.get_or_insert(StatefulRule::Refused { verb, pod: pod.clone(), message });
    }
}
