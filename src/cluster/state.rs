//! What controllers and kubelets report: each kind's `status`, typed.

use std::sync::Arc;

use super::Stamp;
use crate::value::Str;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Status {
    #[default]
    None,
    Pod(PodStatus),
    /// Of a ReplicaSet or a ReplicationController.
    Replicas(ReplicaStatus),
    Stateful(Box<super::StatefulStatus>),
    Deployment(DeploymentStatus),
    Job(Box<super::JobStatus>),
    CronJob(Box<super::CronJobStatus>),
    DaemonSet(Box<super::DaemonSetStatus>),
    Autoscaler(Box<super::AutoscalerStatus>),
    Node(Box<NodeStatus>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    #[default]
    Pending,
    Running,
    Succeeded,
    Failed,
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Phase::Pending => "Pending",
            Phase::Running => "Running",
            Phase::Succeeded => "Succeeded",
            Phase::Failed => "Failed",
        }
    }

    pub fn has_ended(self) -> bool {
        matches!(self, Phase::Succeeded | Phase::Failed)
    }
}

/// The state of a pod's containers, which all share one fate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Containers {
    /// No kubelet has reported on them.
    #[default]
    Unreported,
    Waiting(&'static str),
    Running {
        ready: bool,
    },
    Terminated {
        code: i32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PodStatus {
    /// `spec.nodeName`, kept here so that pods on different nodes share one spec.
    pub node: Option<Str>,
    /// While its place is left open: the nodes, any of which `node` stands for.
    pub could_be_on: Option<Arc<Vec<Str>>>,
    /// When the scheduler bound it.
    pub scheduled: Option<Stamp>,
    pub phase: Phase,
    pub containers: Containers,
    /// Set while the Ready condition is true.
    pub ready_since: Option<Stamp>,
    /// It is not ready, and stopped being so over 30 s after it started.
    pub lapsed: bool,
    pub restarts: u32,
    /// `status.reason`, such as `Evicted`.
    pub reason: Option<&'static str>,
    /// The reason of the DisruptionTarget condition: the cluster ended it, not its own fault.
    pub disruption: Option<&'static str>,
    /// When the containers last changed state.
    pub changed: Stamp,
    /// The scheduler has tried, and found no node.
    pub unschedulable: bool,
    /// The scheduler's words for why.
    pub verdict: Option<Arc<str>>,
    pub parked: Option<Box<Parked>>,
    /// The node on which it has preempted other pods.
    pub nominated: Option<Arc<str>>,
    /// Stands for the images that the kubelet last started.
    pub started_images: u64,
}

/// An unschedulable pod that only a change of nodes, or time, brings back to the scheduler.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parked {
    pub since: i64,
    /// Stands for the nodes as they were then.
    pub nodes: u64,
    /// The coming of a pod that its affinity asks for brings it back too.
    pub lacks_company: bool,
}

impl PodStatus {
    pub fn is_ready(&self) -> bool {
        self.ready_since.is_some()
    }

    /// The clock reading from which the pod counts as available, if it is ready.
    pub fn available_at(&self, min_ready_seconds: i64) -> Option<i64> {
        self.ready_since.map(|since| since.clock + min_ready_seconds)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReplicaStatus {
    pub replicas: u32,
    pub ready: u32,
    pub available: u32,
    /// False from a change of the spec until the controller has seen it.
    pub observed: bool,
    /// Why pods cannot be created: the ReplicaFailure condition.
    pub failure: Option<Str>,
    /// What the controller remembers under a wrong belief; otherwise zero.
    pub memory: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DeploymentStatus {
    /// The generation in which the counts were last taken.
    pub observed_generation: u32,
    pub replicas: u32,
    pub updated: u32,
    pub ready: u32,
    pub available: u32,
    pub unavailable: u32,
    /// The Available condition.
    pub minimum_available: bool,
    /// The reason of the Progressing condition.
    pub progress: Option<Progress>,
    /// Its message, where the reason is [`Progress::ReplicaSetCreateError`].
    pub failure: Option<Str>,
    /// The clock reading at which that condition was last updated.
    pub progressed_at: i64,
    /// The generation in which a Recreate rollout missed that its old pods had gone.
    pub dozing: Option<u32>,
    pub collisions: u32,
}

/// The reasons of a Deployment's Progressing condition, by their upstream names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Progress {
    NewReplicaSetCreated,
    ReplicaSetCreateError,
    FoundNewReplicaSet,
    ReplicaSetUpdated,
    NewReplicaSetAvailable,
    ProgressDeadlineExceeded,
    DeploymentPaused,
    DeploymentResumed,
}

/// What a node can hold, in thousandths; `None` is unlimited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Room {
    pub cpu: Option<i128>,
    pub memory: Option<i128>,
    pub pods: Option<i128>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeStatus {
    pub room: Room,
    /// The clock reading at which its kubelet fell silent.
    pub silent_since: Option<i64>,
    /// The clock reading at which its Ready condition became Unknown.
    pub lost_since: Option<i64>,
    /// It was the last node to be lost, and got the NoExecute taint all the same.
    pub taint_slipped: bool,
    /// When each NoExecute taint came, by key; tolerations count from there.
    pub evicting_since: Vec<(Str, i64)>,
}
