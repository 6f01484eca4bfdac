//! Which wrong beliefs a scenario gives an occasion to matter.
//!
//! A run under a belief is the real run until the switched rule first applies. So where the real
//! run never comes near that rule, the other is spared. In doubt there is an occasion.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::api::{Kind, Requirement, Selector};
use crate::cluster::{Belief, GENERATED_LABELS, Object, Rule, SurplusRank, Uid};
use crate::explore::Exploration;
use crate::kubectl::Command;
use crate::kubectl::line::Verb;
use crate::scenario::Action;
use crate::value::{Map, Str};

/// What the real run has shown so far.
#[derive(Default)]
pub(super) struct Occasions {
    signs: FxHashSet<Sign>,
    kinds: FxHashSet<Kind>,
    /// The digest of each workload's first template.
    templates: FxHashMap<Uid, u64>,
    selectors: FxHashSet<(Kind, Uid, Arc<Selector>)>,
    /// The kind, labels and controller of all that a workload can own.
    owned: FxHashSet<(Kind, Map, Option<Uid>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Adoption,
    Release,
    /// A scale-down spares some pods.
    Ranking,
    /// The garbage collector has work.
    OwnerDeleted,
    NewTemplate,
    /// A command may delete something.
    Deletion,
    /// A command may say what becomes of the dependents of what it deletes.
    Cascade,
    /// A selector has `NotIn` or `!=`.
    Negation,
    /// The selector of a command or a Service has several conditions.
    Conjunction,
    /// A template may have a label that its selector does not name.
    SpareLabel,
    Taint,
    Unready,
    DeadNode,
    TimePasses,
}

impl Occasions {
    fn note(&mut self, sign: Sign, is_shown: bool) {
        if is_shown {
            self.signs.insert(sign);
        }
    }

    pub fn note_action(&mut self, action: &Action) {
        self.note(Sign::Unready, matches!(action, Action::Unready(_)));
        self.note(Sign::DeadNode, matches!(action, Action::NodeDown(_)));
        if let Action::Run { command, .. } = action {
            self.note_command(command);
        }
    }

    fn note_command(&mut self, command: &Command) {
        let Some((verb, args)) = command.parsed() else { return };
        let deletes = matches!(verb, Verb::Delete | Verb::Drain | Verb::RollingUpdate)
            || ["force", "prune", "rm"].into_iter().any(|flag| args.has(flag));
        self.note(Sign::Deletion, deletes);
        self.note(Sign::Cascade, verb == Verb::RollingUpdate || args.has("cascade"));
        // What a dry run would create is never seen.
        self.note(Sign::SpareLabel, args.has("dry-run"));
        self.note(Sign::Negation, args.has("dry-run"));
        for selector in args.all("selector").flat_map(Selector::parse) {
            self.note(Sign::Negation, negates(&selector));
            self.note(Sign::Conjunction, selector.requirements().len() > 1);
        }
    }

    /// Takes in the states after the step `number`, and the trace, which has what came and went.
    pub fn note_states(&mut self, exploration: &Exploration, number: u32) {
        for cluster in exploration.clusters() {
            self.note(Sign::TimePasses, cluster.now().clock > 0);
            cluster.objects().for_each(|object| self.note_object(object));
            for entry in cluster.trace_of_step(number) {
                self.signs.extend(sign_of(&entry.rule));
                entry.by.iter().chain([&entry.subject]).for_each(|object| self.note_object(object));
            }
        }
    }

    fn note_object(&mut self, object: &Object) {
        let (kind, meta) = (object.kind(), &object.meta);
        self.kinds.insert(kind);
        match kind {
            Kind::Node => self.note(Sign::Taint, !object.taints().is_empty()),
            Kind::Service => {
                self.note(Sign::Conjunction, object.content["spec"]["selector"].map().len() > 1);
            }
            Kind::Pod | Kind::ReplicaSet | Kind::ControllerRevision => {
                let controller = meta.controller().map(|owner| owner.uid);
                self.owned.insert((kind, meta.labels.clone(), controller));
            }
            _ => {}
        }
        let Some(spec) = object.as_workload() else { return };
        let template = spec.template.digest();
        let is_new = *self.templates.entry(meta.uid).or_insert(template) != template;
        self.note(Sign::NewTemplate, is_new);
        self.note(Sign::Negation, negates(&spec.selector));
        let mut keys = spec.template.labels().iter().map(|(key, _)| key);
        self.note(Sign::SpareLabel, keys.any(|key| !spec.selector.names_key(key)));
        self.selectors.insert((kind, meta.uid, spec.selector.clone()));
    }

    /// The beliefs under which some step may end otherwise.
    pub fn beliefs(&self) -> Vec<Belief> {
        Belief::ALL.iter().copied().filter(|&belief| self.may_matter(belief)).collect()
    }

    fn may_matter(&self, belief: Belief) -> bool {
        let shows = |signs: &[Sign]| signs.iter().any(|sign| self.signs.contains(sign));
        let has = |kind| self.kinds.contains(&kind);
        // A Deployment that adopts a ReplicaSet may find its template outdated.
        let rolls_out = has(Kind::Deployment) && shows(&[Sign::NewTemplate, Sign::Adoption]);
        let has_unowned = shows(&[Sign::Adoption, Sign::Release])
            || self.owned.iter().any(|(kind, _, controller)| {
                controller.is_none() && (*kind != Kind::ReplicaSet || has(Kind::Deployment))
            });
        match belief {
            Belief::ReplicasIsOneShot => {
                has(Kind::ReplicaSet) || has(Kind::ReplicationController) || has(Kind::StatefulSet)
            }
            Belief::OwnsOnlyWhatItCreated => shows(&[Sign::Adoption]),
            Belief::OwnershipIsPermanent => shows(&[Sign::Release]),
            Belief::ControllersStealPods => self.selects_anothers(),
            Belief::TemplateChangeUpdatesPods => {
                rolls_out || shows(&[Sign::NewTemplate]) || has(Kind::StatefulSet)
            }
            Belief::DeletedPodComesBack => shows(&[Sign::Deletion]),
            Belief::BarePodComesBack => shows(&[Sign::Deletion]) && has_unowned,
            Belief::StatefulSetPodGetsNewName => has(Kind::StatefulSet),
            Belief::UnreadyPodIsReplaced => shows(&[Sign::Unready]),
            Belief::ScaleDownTakesNewest => shows(&[Sign::Ranking]),
            Belief::NotInNeedsTheKey => shows(&[Sign::Negation]),
            Belief::LabelsMustEqualSelector => shows(&[Sign::SpareLabel]) || self.has_spare_label(),
            Belief::OneLabelIsEnough => {
                let is_long = |(.., own): &(_, _, Arc<Selector>)| own.requirements().len() > 1;
                shows(&[Sign::Conjunction]) || (has_unowned && self.selectors.iter().any(is_long))
            }
            Belief::DeletingControllerLeavesPods => shows(&[Sign::OwnerDeleted]),
            Belief::OrphaningDeletesPods => shows(&[Sign::Cascade]),
            Belief::DeploymentOwnsPods => has(Kind::Deployment),
            Belief::CordonEvicts | Belief::NoScheduleEvicts => shows(&[Sign::Taint]),
            Belief::RolloutIsAllAtOnce => rolls_out || has(Kind::StatefulSet),
            Belief::OldReplicaSetIsDeleted => rolls_out,
            Belief::FailedRolloutRollsBack => rolls_out && shows(&[Sign::TimePasses]),
            Belief::DeadNodeIsEmptiedAtOnce => shows(&[Sign::DeadNode]),
            Belief::FinishedJobPodIsReplaced => has(Kind::Job),
        }
    }

    /// Whether a ReplicaSet's or a ReplicationController's selector fits another's pod.
    fn selects_anothers(&self) -> bool {
        let mut sets = self.selectors.iter();
        sets.any(|(kind, uid, selector)| {
            let pods = self.owned.iter().filter(|(kind, ..)| *kind == Kind::Pod);
            let mut others = pods.filter(|(.., by)| by.is_some_and(|by| by != *uid));
            matches!(kind, Kind::ReplicaSet | Kind::ReplicationController)
                && others.any(|(_, labels, _)| selector.matches(labels))
        })
    }

    /// Whether a workload selects something with a label that its selector does not name.
    fn has_spare_label(&self) -> bool {
        self.selectors.iter().any(|(.., selector)| {
            let is_spare =
                |key: &Str| !GENERATED_LABELS.contains(&&**key) && !selector.names_key(key);
            let mut selected = self.owned.iter().filter(|(_, labels, _)| selector.matches(labels));
            selected.any(|(_, labels, _)| labels.iter().any(|(key, _)| is_spare(key)))
        })
    }
}

fn sign_of(rule: &Rule) -> Option<Sign> {
    match rule {
        Rule::Adopted => Some(Sign::Adoption),
        Rule::Released => Some(Sign::Release),
        Rule::TooMany { rank, .. } if *rank != SurplusRank::All => Some(Sign::Ranking),
        Rule::OwnerGone | Rule::Orphaned | Rule::DependentsDone | Rule::NamespaceDeleted => {
            Some(Sign::OwnerDeleted)
        }
        _ => None,
    }
}

fn negates(selector: &Selector) -> bool {
    selector.requirements().iter().any(Requirement::negates)
}
