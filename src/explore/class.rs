//! Which tasks concern alike pods, so that only the first of them need be offered.

use crate::api::Kind;
use crate::cluster::{Cluster, digest};
use crate::controllers::Task;

#[derive(Clone, Copy)]
pub struct Class {
    /// Equal for the same task on alike pods in one place.
    pub here: u64,
    /// The same, wherever they are.
    pub anywhere: u64,
}

impl Class {
    pub fn of(cluster: &Cluster, task: Task) -> Option<Class> {
        let pod = cluster.by_id(task.subject().filter(|id| id.kind == Kind::Pod)?)?;
        let status = pod.pod();
        let anywhere = digest(&(std::mem::discriminant(&task), pod.likeness()));
        let here = digest(&(anywhere, &status.node, &status.nominated, &status.verdict));
        Some(Class { here, anywhere })
    }
}
