//! What the cluster keeps about Jobs and CronJobs: their status, and the reasons for their writes.

mod indexes;
mod rules;
mod status;

pub use indexes::Indexes;
pub use rules::BatchRule;
pub(super) use status::{cron_job_status, job_status};

use super::{Cluster, Meta, Object, Stamp, Uid};
use crate::api::{self, Kind};
use crate::map;
use crate::value::{Str, Value};

/// Keeps a pod until its Job has counted it.
pub const TRACKING_FINALIZER: &str = "batch.kubernetes.io/job-tracking";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct JobStatus {
    /// False until the Job controller has looked at it.
    pub observed: bool,
    pub started: Option<Stamp>,
    pub active: u32,
    pub ready: u32,
    pub terminating: u32,
    pub succeeded: u32,
    pub failed: u32,
    pub completed_indexes: Indexes,
    pub failed_indexes: Indexes,
    /// The Suspended condition and its latest change, once it has ever been true.
    pub suspended: Option<(bool, Stamp)>,
    /// How the Job ends, and since when that is certain.
    pub ending: Option<(Ending, Stamp)>,
    /// When the last pod had stopped after that.
    pub finished: Option<Stamp>,
    /// The failures since the latest success, which set the back-off.
    pub failures_in_a_row: u32,
    /// The clock reading of the latest of them.
    pub last_failure: i64,
    /// Why pods cannot be created.
    pub refusal: Option<Str>,
}

impl JobStatus {
    /// Whether it succeeded, once it has finished.
    pub fn success(&self) -> Option<bool> {
        self.finished.and(self.ending.as_ref()).map(|(ending, _)| ending.is_success())
    }
}

/// Why a Job ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    CompletionsReached,
    /// With the number of the rule that was met.
    SuccessPolicy(usize),
    BackoffLimitExceeded,
    DeadlineExceeded,
    /// With the condition's message.
    PodFailurePolicy(Str),
    MaxFailedIndexesExceeded,
    FailedIndexes,
}

impl Ending {
    pub fn is_success(&self) -> bool {
        matches!(self, Ending::CompletionsReached | Ending::SuccessPolicy(_))
    }

    /// The reason and the message of the Job's conditions.
    #[rustfmt::skip]
    fn explained(&self) -> (&'static str, String) {
        match self {
            Ending::CompletionsReached => ("CompletionsReached", "Reached expected number of succeeded pods".into()),
            Ending::SuccessPolicy(rule) => ("SuccessPolicy", format!("Matched rules at index {rule}")),
            Ending::BackoffLimitExceeded => ("BackoffLimitExceeded", "Job has reached the specified backoff limit".into()),
            Ending::DeadlineExceeded => ("DeadlineExceeded", "Job was active longer than specified deadline".into()),
            Ending::PodFailurePolicy(message) => ("PodFailurePolicy", message.to_string()),
            Ending::MaxFailedIndexesExceeded => ("MaxFailedIndexesExceeded", "Job has exceeded the specified maximal number of failed indexes".into()),
            Ending::FailedIndexes => ("FailedIndexes", "Job has failed indexes".into()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CronJobStatus {
    /// The unfinished Jobs that it started. One made by hand is never among them.
    pub active: Vec<(Str, Uid)>,
    /// The time that its latest Job was due.
    pub last_schedule: Option<Stamp>,
    pub last_success: Option<Stamp>,
    /// The unfinished Jobs made by hand that it has warned of.
    pub unexpected: Vec<Uid>,
    /// The clock reading of the run that it has reported as held up.
    pub held_up: Option<i64>,
}

impl Cluster {
    /// A Job from a CronJob's template, as it will be stored (`getJobFromTemplate2`).
    pub fn job_from(&self, cron_job: &Object, name: &str) -> Object {
        let namespace = &cron_job.meta.namespace;
        let template = &cron_job.content["spec"]["jobTemplate"];
        let mut metadata = template["metadata"].map().clone();
        metadata.retain(|key, _| matches!(key.as_str(), "labels" | "annotations"));
        metadata.insert("name", name);
        let mut job =
            Value::from(map! { "metadata" => metadata, "spec" => template["spec"].clone() });
        api::default(Kind::Job, &mut job);
        let uid = self.next_uid(Kind::Job, namespace, name);
        api::prepare(Kind::Job, &mut job, None, &uid.to_string());
        let mut meta = Meta { uid, namespace: namespace.clone(), ..Meta::default() };
        meta.read(&job["metadata"]);
        meta.add_owner(cron_job.controller_ref());
        Object::draft(Kind::Job, meta, map! { "spec" => job["spec"].clone() })
    }
}
