//! The fields of a Job's spec that its controller reads, and what they make of a pod.

use crate::api::keys;
use crate::cluster::{Object, Phase};
use crate::value::Value;

pub struct JobSpec<'a> {
    pub value: &'a Value,
    /// None for a work queue.
    pub completions: Option<u32>,
    pub parallelism: u32,
    pub suspend: bool,
    pub limit_per_index: Option<u32>,
    /// Whether a deleted pod is replaced only once it has stopped (`onlyReplaceFailedPods`).
    pub awaits_stop: bool,
    indexed: bool,
}

pub fn number(value: &Value) -> Option<u32> {
    value.as_int()?.try_into().ok()
}

impl<'a> JobSpec<'a> {
    pub fn of(job: &'a Object) -> Self {
        let value = &job.content["spec"];
        JobSpec {
            value,
            completions: number(&value["completions"]),
            parallelism: number(&value["parallelism"]).unwrap_or(1),
            suspend: value["suspend"].is_true(),
            limit_per_index: number(&value["backoffLimitPerIndex"]),
            awaits_stop: value["podReplacementPolicy"].text() == "Failed",
            indexed: value["completionMode"].text() == "Indexed",
        }
    }

    /// How many indexes there are, if the Job is Indexed.
    pub fn indexes(&self) -> Option<u32> {
        self.completions.filter(|_| self.indexed)
    }

    /// A pod's index, if the Job has that index.
    pub fn index_of(&self, pod: &Object) -> Option<u32> {
        let end = self.indexes()?;
        pod.meta.annotations[keys::COMPLETION_INDEX]
            .text()
            .parse()
            .ok()
            .filter(|index| *index < end)
    }

    pub fn has_place_for(&self, pod: &Object) -> bool {
        !self.indexed || self.index_of(pod).is_some()
    }

    /// Mirrors `isPodFailed`.
    pub fn has_failed(&self, pod: &Object) -> bool {
        match pod.pod().phase {
            Phase::Failed => true,
            Phase::Succeeded => false,
            _ => pod.meta.is_deleting() && !self.awaits_stop,
        }
    }
}
