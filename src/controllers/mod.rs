//! The controllers, the scheduler and the kubelets.
//!
//! Each reads the cluster and proposes writes. Where Kubernetes may go several ways it proposes
//! them all, and `explore` chooses.

mod agenda;
mod autoscaler;
pub mod claim;
mod cron_job;
pub mod daemon_set;
pub mod deployment;
mod garbage_collector;
pub mod history;
mod job;
pub mod kubelet;
mod mistaken;
mod namespace;
pub mod node_lifecycle;
mod pod_control;
pub mod pod_eviction;
mod replica_set;
mod scale_down;
pub mod scarcity;
pub mod scheduler;
mod sources;
pub mod stateful_set;
pub mod taints;
pub mod volumes;
mod wake;

use smallvec::{SmallVec, smallvec};

pub use agenda::Agenda;
pub use scale_down::DELETION_COST;

use crate::api::Kind;
use crate::cluster::{Cluster, Effect, Halt, Id, Pace, Rule, Write};

/// A rollout of up to this many rounds always goes through each of them.
const FEW_ROUNDS: i64 = 50;

/// Something that a controller should look at. Where order does not matter, the lowest goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Task {
    /// The node lifecycle controller, on all nodes.
    MonitorNodes,
    /// The garbage collector, on one object.
    Collect(Id),
    /// Whether a pod must leave its node.
    Evict(Id),
    Kubelet(Id),
    Schedule(Id),
    /// The controller of an object's own kind, for kinds that own pods.
    Sync(Id),
    /// The same, for kinds that act through other objects.
    Oversee(Id),
}

impl Task {
    /// The task of an object's own controller.
    pub fn sync(id: Id) -> Task {
        if claim::POD_OWNERS.contains(&id.kind) { Task::Sync(id) } else { Task::Oversee(id) }
    }

    pub fn subject(self) -> Option<Id> {
        match self {
            Task::MonitorNodes => None,
            Task::Collect(id)
            | Task::Evict(id)
            | Task::Kubelet(id)
            | Task::Schedule(id)
            | Task::Sync(id)
            | Task::Oversee(id) => Some(id),
        }
    }
}

/// Writes that happen together.
pub type Move = SmallVec<[Write; 1]>;

/// What a task would do now.
#[derive(Debug, Default)]
pub struct Plan {
    /// The alternatives; none where there is nothing to do.
    pub moves: SmallVec<[Move; 1]>,
    /// The clock reading at which to look again.
    pub wake_at: Option<i64>,
    /// Set where it is held up by something other than its own objects.
    pub blocked: Option<Blocked>,
}

/// What must change before a held-up task is worth another try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocked {
    /// Anything but pods and workloads: a node, a ServiceAccount, a ConfigMap.
    OnSetup,
    /// That, or anything coming, going or being relabelled.
    OnAnything,
}

/// Whether the caller needs every way to break a tie between pods that are to be deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    All,
    /// All of those pods are deleted sooner or later.
    Any,
}

impl Ties {
    /// Whether a rollout that is sure to finish may replace all its `pods` in one round, and not
    /// `per_round` at a time. Each round looks at every pod, so many rounds take quadratic time.
    /// The end is the same if the old pods cannot sway where the new ones go.
    fn allow_leap(self, cluster: &Cluster, pods: i64, per_round: i64) -> bool {
        let setting = cluster.setting();
        self == Ties::Any
            && pods > per_round * FEW_ROUNDS
            && !setting.trace
            && setting.named_handles.is_empty()
            && !cluster.all(Kind::Node).any(|node| scheduler::is_limited(node))
    }
}

impl Plan {
    fn of(writes: impl IntoIterator<Item = Write>) -> Plan {
        Plan::any_of([writes.into_iter().collect()])
    }

    fn any_of(moves: impl IntoIterator<Item = Move>) -> Plan {
        let moves = moves.into_iter().filter(|writes| !writes.is_empty()).collect();
        Plan { moves, ..Plan::default() }
    }

    /// `writes` once the clock has reached `due`.
    fn at<W: IntoIterator<Item = Write>>(
        cluster: &Cluster,
        due: i64,
        writes: impl FnOnce() -> W,
    ) -> Plan {
        if due <= cluster.now().clock {
            Plan::of(writes())
        } else {
            Plan::default().waking_at(Some(due))
        }
    }

    fn choose_pace() -> Plan {
        let set =
            |pace| smallvec![Write { effect: Effect::SetPace(pace), rule: Rule::Bookkeeping }];
        Plan::any_of([set(Pace::Earliest), set(Pace::Latest)])
    }

    fn waking_at(mut self, due: Option<i64>) -> Plan {
        self.wake_at = self.wake_at.into_iter().chain(due).min();
        self
    }

    fn blocked(mut self, blocked: Option<Blocked>) -> Plan {
        self.blocked = blocked;
        self
    }
}

/// What `task` would do to the cluster as it stands.
pub fn plan(cluster: &Cluster, task: Task, ties: Ties) -> Result<Plan, Halt> {
    if let Some(plan) =
        cluster.setting().belief.and_then(|held| mistaken::plan(cluster, held, task))
    {
        return Ok(plan);
    }
    let Some(id) = task.subject() else { return Ok(node_lifecycle::monitor(cluster)) };
    let Some(object) = cluster.by_id(id) else { return Ok(Plan::default()) };
    match (task, id.kind) {
        (Task::Collect(_), _) => Ok(garbage_collector::collect(cluster, object)),
        (Task::Evict(_), _) => Ok(pod_eviction::review(cluster, object)),
        (Task::Kubelet(_), _) => kubelet::sync(cluster, object),
        (Task::Schedule(_), _) => scheduler::schedule(cluster, object, scheduler::Reach::One),
        (_, Kind::ReplicaSet | Kind::ReplicationController) => {
            replica_set::sync(cluster, object, ties)
        }
        (_, Kind::StatefulSet) => stateful_set::sync(cluster, object),
        (_, Kind::DaemonSet) => daemon_set::sync(cluster, object, ties),
        (_, Kind::Job) => job::sync(cluster, object),
        (_, Kind::CronJob) => cron_job::sync(cluster, object),
        (_, Kind::Pod) => Ok(job::sync_stray(cluster, object)),
        (_, Kind::Deployment) => deployment::sync(cluster, object, ties),
        (_, Kind::HorizontalPodAutoscaler) => autoscaler::poll(cluster, object),
        (_, Kind::PersistentVolumeClaim) => Ok(volumes::sync_claim(cluster, object)),
        (_, Kind::PersistentVolume) => Ok(volumes::sync_volume(cluster, object)),
        (_, Kind::Namespace) => Ok(namespace::sync(cluster, object)),
        _ => Ok(Plan::default()),
    }
}
