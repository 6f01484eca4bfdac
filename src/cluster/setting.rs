//! What a scenario fixes about its cluster.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Belief, digest};
use crate::value::Str;

/// What a container image does once a kubelet starts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Behaviour {
    #[default]
    Runs,
    PullError,
    NeverReady,
    /// Exits 1 at once.
    Crashes,
    /// Exits 0 at once.
    Completes,
}

/// What stays the same through a scenario.
#[derive(Debug, Default)]
pub struct Setting {
    pub images: Vec<(Str, Behaviour)>,
    /// Handles that some step names. Only those pods are told apart from their like.
    pub named_handles: FxHashSet<Str>,
    /// A number for each node, equal for those that nothing in the scenario tells apart.
    pub node_sorts: FxHashMap<Str, u64>,
    /// Whether to keep the reason for each write.
    pub trace: bool,
    /// Whether the trace also keeps what each turn changed, so that a step can be replayed.
    pub turns: bool,
    /// The one rule that is switched, if the cluster stands for a misconception.
    pub belief: Option<Belief>,
    /// How many times the limits of the search are halved.
    pub halvings: u32,
}

impl Setting {
    /// A name that is no node's is a sort of its own.
    pub fn sort_of_node(&self, name: &str) -> u64 {
        self.node_sorts.get(name).copied().unwrap_or_else(|| digest(&name))
    }

    /// A limit of the search, as it holds in this scenario.
    pub fn limit(&self, stated: usize) -> usize {
        stated >> self.halvings
    }
}
