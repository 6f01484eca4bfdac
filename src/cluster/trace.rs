//! Who wrote what, and by which rule. Events, feedback and explanations all read this.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Cluster, Halt, Object, Stamp};
use crate::limits;
use crate::value::Str;

/// The reason for a write.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// Status and annotations, which the trace leaves out.
    Bookkeeping,
    /// A controller took an orphan that its selector matches.
    Adopted,
    /// A controller let go of something that its selector no longer matches.
    Released,
    /// A pod was created, since fewer were active than wanted.
    TooFew {
        active: u32,
        wanted: i64,
    },
    /// A pod was deleted, since more were active than wanted.
    TooMany {
        active: u32,
        wanted: i64,
        rank: SurplusRank,
    },
    /// The API server refused a controller's pod, or a Deployment's ReplicaSet. The subject is the
    /// controller.
    CreateRefused {
        message: Str,
    },
    /// A Deployment made a ReplicaSet for a template that had none.
    NewTemplate {
        replicas: i64,
    },
    /// A Deployment resized a ReplicaSet.
    Scaled {
        from: i64,
        to: i64,
        cause: ScaleCause,
    },
    /// A Deployment deleted a ReplicaSet past `revisionHistoryLimit`.
    HistoryPruned,
    Stateful(super::StatefulRule),
    Daemon(super::DaemonRule),
    Batch(super::BatchRule),
    Autoscaler(super::AutoscalerRule),
    /// The garbage collector deleted something whose owners are gone or going.
    OwnerGone,
    /// The garbage collector cut a dependent loose.
    Orphaned,
    /// The garbage collector let an owner go, having dealt with its dependents.
    DependentsDone,
    /// Deleted along with its namespace.
    NamespaceDeleted,
    Scheduled,
    Unschedulable {
        message: Str,
    },
    /// The scheduler deleted the pod to make room for one of higher priority.
    Preempted {
        by: Str,
        uid: super::Uid,
    },
    /// The kubelet ran the pod's containers, or tried to; its status tells how it went.
    Started,
    /// The kubelet stopped a deleted pod.
    Stopped,
    /// The kubelet refused a pod that was bound past the scheduler.
    KubeletRefused,
    /// A node went unheard for too long. The subject is the node, or a pod on it.
    NodeLost,
    /// A lost node, or a pod on it, is heard from again.
    NodeBack,
    /// A NoExecute taint drove the pod off its node.
    TaintEvicted {
        taint: Str,
    },
    /// The pod was bound to a node that does not exist.
    NodeMissing,
    /// A claim got a volume that fits it, or a new one.
    ClaimBound {
        volume: Str,
    },
}

/// Why a Deployment resized a ReplicaSet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScaleCause {
    /// To follow the Deployment's `replicas`.
    Replicas,
    /// To share a change of `replicas` among several ReplicaSets.
    Proportional,
    /// Up, as far as `maxSurge` allows.
    Surge,
    /// Down, by its pods that are not available anyway.
    Unhealthy,
    /// Down, as far as `maxUnavailable` allows.
    Unavailable,
    /// To zero, before the new pods of a Recreate rollout come.
    Recreate,
}

/// What put a surplus pod ahead of those that stayed, in the order that Kubernetes asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurplusRank {
    /// None stayed.
    All,
    Unscheduled,
    Pending,
    NotReady,
    DeletionCost,
    CrowdedNode,
    Restarts,
    Younger,
    /// Nothing: Kubernetes goes by UID.
    Tie,
}

/// One write and its reason.
#[derive(Clone, Debug)]
pub struct Entry {
    pub at: Stamp,
    /// The number of the scenario step.
    pub step: u32,
    /// The workload that acted; none for the scheduler, kubelets and the like.
    pub by: Option<Arc<Object>>,
    /// As written, or as last seen if the write removed it.
    pub subject: Arc<Object>,
    pub rule: Rule,
}

/// One object across one write; none before its creation, and none after its removal.
#[derive(Clone, Debug)]
pub struct Edit {
    pub before: Option<Arc<Object>>,
    pub after: Option<Arc<Object>>,
}

/// What a client or one controller changed at once.
#[derive(Clone, Debug)]
pub struct Turn {
    pub clock: i64,
    /// How many entries of the trace it made; none for a client, or for bookkeeping.
    pub entries: usize,
    pub changes: Vec<Edit>,
    step: u32,
    entries_so_far: usize,
}

/// Branches of a search share the entries from before they parted.
#[derive(Clone, Debug, Default)]
pub(super) struct Trace {
    /// Both are newest first.
    entries: rpds::ListSync<Entry>,
    turns: rpds::ListSync<Turn>,
}

fn amend_latest<T: Clone>(
    list: &mut rpds::ListSync<T>,
    is_recent: impl Fn(&T) -> bool,
    amend: impl Fn(&mut T),
) {
    let recent: Vec<T> = list.iter().take_while(|item| is_recent(item)).cloned().collect();
    for _ in &recent {
        list.drop_first_mut();
    }
    for mut item in recent.into_iter().rev() {
        amend(&mut item);
        list.push_front_mut(item);
    }
}

impl Cluster {
    /// Every entry so far, oldest first. Empty unless the setting asks for a trace.
    pub fn trace(&self) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.trace.entries.iter().collect();
        entries.reverse();
        entries
    }

    /// The entries of the latest step, which is `number`, oldest first.
    pub fn trace_of_step(&self, number: u32) -> Vec<&Entry> {
        let latest = self.trace.entries.iter().take_while(|entry| entry.step == number);
        let mut entries: Vec<_> = latest.collect();
        entries.reverse();
        entries
    }

    /// The turns of the latest step, which is `number`, oldest first, if the setting keeps them.
    pub fn turns_of_step(&self, number: u32) -> Vec<&Turn> {
        let mut turns: Vec<_> =
            self.trace.turns.iter().take_while(|turn| turn.step == number).collect();
        turns.reverse();
        turns
    }

    /// Refuses to keep more turns than the limit, since each holds on to old versions of objects.
    pub fn check_turns(&self) -> Result<(), Halt> {
        if self.trace.turns.len() <= limits::EXPLAINED_TURNS {
            return Ok(());
        }
        Err(Halt::Invalid {
            cause: format!(
                "the moves up to here are over the limit of {} that `explain` can replay",
                limits::EXPLAINED_TURNS
            ),
            fix: "explain it with a shorter `wait` or fewer replicas; `run` has no such limit"
                .into(),
        })
    }

    /// Closes a turn with the unseen changes.
    pub(super) fn record_turn(&mut self) {
        if !self.setting.turns {
            return;
        }
        let entries_so_far = self.trace.entries.len();
        let entries =
            entries_so_far - self.trace.turns.first().map_or(0, |last| last.entries_so_far);
        if entries > 0 || !self.changes().is_empty() {
            // Of several writes to one object, each ends where the next one starts.
            let mut later = FxHashMap::default();
            let edits = self.changes().iter().rev().map(|change| {
                let next = later.insert(change.id, change.before.clone());
                let after = next.unwrap_or_else(|| self.by_id(change.id).cloned());
                Edit { before: change.before.clone(), after }
            });
            let mut changes: Vec<_> = edits.collect();
            changes.reverse();
            let (clock, step) = (self.now.clock, self.step);
            self.trace.turns.push_front_mut(Turn { clock, entries, changes, step, entries_so_far });
        }
    }

    /// Changes each version of an object that this step's trace holds from a clock reading on.
    pub(super) fn amend_trace(&mut self, since: i64, amend: impl Fn(&mut Arc<Object>)) {
        let now = self.step;
        let is_recent = |step, clock| step == now && clock >= since;
        let Trace { entries, turns } = &mut self.trace;
        amend_latest(
            entries,
            |entry| is_recent(entry.step, entry.at.clock),
            |entry| amend(&mut entry.subject),
        );
        amend_latest(
            turns,
            |turn| is_recent(turn.step, turn.clock),
            |turn| {
                let edits = turn.changes.iter_mut();
                edits
                    .flat_map(|edit| edit.before.iter_mut().chain(&mut edit.after))
                    .for_each(&amend)
            },
        );
    }

    pub(super) fn record(&mut self, by: Option<&Arc<Object>>, subject: &Arc<Object>, rule: &Rule) {
        if self.setting.trace && *rule != Rule::Bookkeeping {
            let (by, subject, rule) = (by.cloned(), subject.clone(), rule.clone());
            self.trace.entries.push_front_mut(Entry {
                at: self.now,
                step: self.step,
                by,
                subject,
                rule,
            });
        }
    }
}
