//! Wrong beliefs about Kubernetes. A cluster that holds one runs the same controllers with that
//! one rule switched, which shows what a student who holds it would predict.

use super::{Cluster, DeleteOptions, Object, Propagation};
use crate::api::{self, Kind, Refusal, Requirement, Selector};
use crate::value::Map;

macro_rules! beliefs {
    ($($variant:ident = $id:literal,)*) => {
        /// A misconception. `report::reasons::belief_text` says what each one is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Belief {
            $($variant,)*
        }

        impl Belief {
            pub const ALL: &[Belief] = &[$(Belief::$variant,)*];

            /// Its name in reports, which never changes.
            pub fn id(self) -> &'static str {
                match self {
                    $(Belief::$variant => $id,)*
                }
            }
        }
    };
}

beliefs! {
    ReplicasIsOneShot = "replicas-is-one-shot",
    OwnsOnlyWhatItCreated = "owns-only-what-it-created",
    OwnershipIsPermanent = "ownership-is-permanent",
    ControllersStealPods = "controllers-steal-pods",
    TemplateChangeUpdatesPods = "template-change-updates-pods",
    DeletedPodComesBack = "deleted-pod-comes-back",
    StatefulSetPodGetsNewName = "statefulset-pod-gets-new-name",
    BarePodComesBack = "bare-pod-comes-back",
    UnreadyPodIsReplaced = "unready-pod-is-replaced",
    ScaleDownTakesNewest = "scale-down-takes-newest",
    NotInNeedsTheKey = "notin-needs-the-key",
    LabelsMustEqualSelector = "labels-must-equal-selector",
    OneLabelIsEnough = "one-label-is-enough",
    DeletingControllerLeavesPods = "deleting-controller-leaves-pods",
    OrphaningDeletesPods = "orphaning-deletes-pods",
    DeploymentOwnsPods = "deployment-owns-pods",
    CordonEvicts = "cordon-evicts",
    NoScheduleEvicts = "noschedule-evicts",
    RolloutIsAllAtOnce = "rollout-is-all-at-once",
    OldReplicaSetIsDeleted = "old-replicaset-is-deleted",
    FailedRolloutRollsBack = "failed-rollout-rolls-back",
    DeadNodeIsEmptiedAtOnce = "dead-node-is-emptied-at-once",
    FinishedJobPodIsReplaced = "finished-job-pod-is-replaced",
}

impl Cluster {
    /// Whether the cluster runs under this wrong belief.
    pub fn believes(&self, belief: Belief) -> bool {
        self.setting.belief == Some(belief)
    }

    /// Whether a selector picks these labels, as far as this cluster believes.
    pub fn selects(&self, selector: &Selector, labels: &Map) -> bool {
        let holds = |rule: &Requirement| rule.holds(labels[&*rule.key].as_str());
        let lacks_key = |rule: &Requirement| rule.negates() && !labels.contains(&rule.key);
        let rules = selector.requirements();
        match self.setting.belief {
            Some(Belief::NotInNeedsTheKey) if rules.iter().any(lacks_key) => false,
            Some(Belief::OneLabelIsEnough) if rules.iter().any(holds) => true,
            _ => selector.matches(labels),
        }
    }

    /// Whether a workload's selector picks these labels, as far as this cluster believes.
    pub fn workload_selects(&self, workload: &Object, labels: &Map) -> bool {
        let spec = workload.workload();
        if self.setting.belief.is_none() || labels == spec.template.labels() {
            // Under any belief a controller knows its own pods, or it would make them without end.
            return spec.selector.matches(labels);
        }
        let is_expected = |key: &str| {
            super::GENERATED_LABELS.contains(&key)
                || spec.template.labels().contains(key)
                || spec.selector.names_key(key)
        };
        self.selects(&spec.selector, labels)
            && (!self.believes(Belief::LabelsMustEqualSelector)
                || labels.iter().all(|(key, _)| is_expected(key)))
    }

    /// Refuses a new workload whose template the belief says that its selector misses.
    pub(super) fn refuse_as_believed(&self, draft: &Object) -> Result<(), api::Error> {
        // Students are told that the initial objects exist.
        let Some(spec) =
            draft.as_workload().filter(|_| self.setting.belief.is_some() && self.step > 0)
        else {
            return Ok(());
        };
        let labels = spec.template.labels();
        let has_more = self.believes(Belief::LabelsMustEqualSelector)
            && draft.kind() != Kind::Job
            && labels.iter().any(|(key, _)| !spec.selector.names_key(key));
        if has_more || !self.selects(&spec.selector, labels) {
            let why = "`selector` does not match template `labels`";
            return Err(api::Error::Refused(Refusal::bad_request(why)));
        }
        Ok(())
    }

    /// A client's delete, as far as this cluster believes.
    pub(super) fn delete_as_believed(&mut self, object: &Object, mut options: DeleteOptions) {
        let comes_back = match object.meta.controller() {
            Some(_) => Belief::DeletedPodComesBack,
            None => Belief::BarePodComesBack,
        };
        if object.kind() == Kind::Pod && self.believes(comes_back) {
            self.store.remove(object.id);
            self.store.insert(object.clone());
            return;
        }
        if self.believes(Belief::OrphaningDeletesPods) {
            options.propagation = Some(Propagation::Background);
        }
        self.begin_deletion(object, options);
    }
}
