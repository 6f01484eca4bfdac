//! What a StatefulSet does only under a wrong belief.

use super::{Pass, identity, revision_of};
use crate::api::Kind;
use crate::cluster::{Belief, Naming, Object, Rule, StatefulRule, Write};
use crate::controllers::Move;
use crate::value::Str;

impl Pass<'_> {
    /// Whether a belief changes how the set goes through its ordinals.
    pub(super) fn is_misled(&self) -> bool {
        use Belief::*;
        [
            ReplicasIsOneShot,
            StatefulSetPodGetsNewName,
            TemplateChangeUpdatesPods,
            RolloutIsAllAtOnce,
        ]
        .into_iter()
        .any(|belief| self.cluster.believes(belief))
    }

    /// How many of its ordinals have had a pod, where a belief needs to know.
    pub(super) fn filled(&self) -> usize {
        if !self.is_misled() {
            return 0;
        }
        let present = self.replicas.iter().rposition(Option::is_some).map_or(0, |at| at + 1);
        present.max(self.set.stateful_status().filled).min(self.replicas.len())
    }

    /// Whether `replicas` is an order that has been carried out.
    pub(super) fn has_fired(&self) -> bool {
        self.cluster.believes(Belief::ReplicasIsOneShot)
            && self.set.stateful_status().filled == self.replicas.len()
            && self.current.id == self.update.id
    }

    /// Makes a replacement under a new name. Believers differ: a random one, or the next number.
    pub(super) fn renames(&mut self, at: usize, draft: &Object, rule: &Rule) -> bool {
        let (cluster, set) = (self.cluster, self.set);
        let holder = |name: &str| cluster.get(Kind::Pod, &set.meta.namespace, name);
        if !cluster.believes(Belief::StatefulSetPodGetsNewName)
            || (at >= set.stateful_status().filled && holder(draft.name()).is_none())
        {
            return false;
        }
        let numbered = (self.ordinals.end..).map(|next| identity::name(set, next));
        let next = numbered.into_iter().find(|name| holder(name).is_none()).unwrap_or_default();
        // One way serves for all of a set's pods, or a rollout would try every mixture.
        let pods = || self.replicas.iter().flatten();
        let has_random = pods().any(|pod| pod.name().contains('#'));
        let has_numbered = (self.ordinals.end..self.ordinals.end + self.ordinals.len())
            .any(|number| holder(&identity::name(set, number)).is_some());
        let ways = [
            (Str::default(), Naming::Generated(1), has_random || !has_numbered),
            (next, Naming::Given, !has_random),
        ];
        if self.rivals.is_empty() {
            for (name, naming, _) in ways.into_iter().filter(|(.., is_open)| *is_open) {
                let mut pod = draft.clone();
                pod.meta.name = name;
                self.rivals.push(Move::from_iter([Write::create(pod, naming, rule.clone())]));
            }
        }
        true
    }

    /// Updates the outdated pods in place, or deletes them all at once; false if neither is believed.
    pub(super) fn roll_as_believed(&mut self) -> bool {
        let in_place = self.cluster.believes(Belief::TemplateChangeUpdatesPods);
        let at_once = self.rolls() && self.cluster.believes(Belief::RolloutIsAllAtOnce);
        if !in_place && !at_once {
            return false;
        }
        for at in self.partition().unwrap_or(0)..self.replicas.len() {
            let outdated = self.replicas[at].filter(|pod| revision_of(pod) != self.update.name());
            let Some(pod) = outdated else { continue };
            if at_once {
                self.delete(pod, StatefulRule::Outdated);
                continue;
            }
            let template = &self.set.workload().template;
            let new = identity::draft(self.set, template, self.update, self.ordinals.start + at);
            self.writes.push(Write::change(pod, Rule::Bookkeeping, |copy| {
                copy.meta.labels = new.meta.labels;
                copy.set_content(new.content);
            }));
        }
        true
    }
}
