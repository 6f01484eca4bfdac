//! A cluster as a command meets it: with controllers that run while the command does.

use super::{Cluster, Object};
use crate::api::Kind;
use crate::limits;
use crate::value::Value;

/// Why a step has no outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Kubernetes acts on this, and kubedrill does not model it. Names the thing.
    Unmodelled(String),
    /// The scenario cannot be answered as written, or not within the limits.
    Invalid { cause: String, fix: String },
    /// Another branch of the search has come to the same state, and goes on from there.
    Merged,
}

impl Halt {
    /// Refuses a `decision` of which [`Cluster::has_too_many`] ways.
    pub fn too_many_ways(decision: &str, fix: &str) -> Halt {
        let cause = format!(
            "{decision} can go too many ways to follow within the limits of {} ways, {} pods and \
             nodes in them, and {} units of work",
            limits::CHOICES,
            limits::CHOICE_OBJECTS,
            limits::SEARCH_WORK
        );
        Halt::Invalid { cause, fix: fix.into() }
    }

    /// Refuses at once a workload whose pods, made one by one, would run into the limit on objects.
    pub fn if_too_many_pods(workload: &Object, pods: usize) -> Result<(), Halt> {
        if pods <= limits::CLUSTER_OBJECTS {
            return Ok(());
        }
        let (name, limit) = (workload.name(), limits::CLUSTER_OBJECTS);
        Err(Halt::Invalid {
            cause: format!("{name} asks for {pods} pods, over the limit of {limit} objects"),
            fix: "ask for fewer".into(),
        })
    }
}

/// How a wait ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waited {
    Done,
    TimedOut,
    /// There is no time-out, and nothing more will ever happen.
    Never,
}

/// Commands hand every [`Halt`] straight up.
pub trait Session {
    fn cluster(&self) -> &Cluster;

    fn cluster_mut(&mut self) -> &mut Cluster;

    /// Lets controllers react to a command's earlier writes, where they could get in first.
    /// `manifest` is what will be written, or a patch; null for a delete. Look objects up afterwards.
    fn before_write(
        &mut self,
        kind: Kind,
        namespace: &str,
        name: &str,
        manifest: &Value,
    ) -> Result<(), Halt>;

    /// Which of `ways`, from 0, a command takes where it may go several.
    fn choose(&mut self, _ways: usize) -> Result<usize, Halt> {
        Ok(0)
    }

    /// Lets the cluster settle and the clock move until `done` holds, which is also asked first.
    fn wait_until(
        &mut self,
        timeout_seconds: Option<i64>,
        done: &mut dyn FnMut(&Cluster) -> bool,
    ) -> Result<Waited, Halt>;

    /// Lets the cluster settle, and moves the clock by exactly this much.
    fn sleep(&mut self, seconds: i64) -> Result<(), Halt> {
        self.wait_until(Some(seconds), &mut |_| false).map(drop)
    }
}
