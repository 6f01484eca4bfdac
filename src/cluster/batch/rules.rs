//! The reasons for the writes of the Job and CronJob controllers, and the events that they record.

use super::Ending;
use crate::value::Str;

#[derive(Clone, Debug, PartialEq)]
pub enum BatchRule {
    /// A pod was created for work that is left.
    WorkLeft {
        active: u32,
        wanted: u32,
        succeeded: u32,
    },
    /// A pod was deleted, since the Job has no use for so many, or for its index.
    Surplus {
        wanted: u32,
    },
    /// A pod was deleted, since its Job is suspended.
    Paused,
    /// A pod was deleted, since its Job's end is certain.
    CutShort(Ending),
    /// A Job counted a pod as failed, and creates no other for this many seconds.
    BackedOff {
        seconds: i64,
    },
    Suspended,
    Resumed,
    Finished(Ending),
    /// A finished Job was deleted after `ttlSecondsAfterFinished`.
    Expired,
    /// A CronJob created a Job.
    Due,
    /// A CronJob holds a run back under `concurrencyPolicy: Forbid`.
    Forbidden,
    /// The API server refused a CronJob's Job.
    JobRefused {
        message: Str,
    },
    /// A CronJob deleted a Job under `concurrencyPolicy: Replace`.
    Replaced,
    /// A CronJob deleted a Job past its history limit.
    Pruned,
    /// A CronJob saw that one of its active Jobs has finished, or with no verdict, is gone.
    RunOver {
        job: Str,
        success: Option<bool>,
    },
    /// A CronJob saw a Job of its own that it did not start.
    Unexpected {
        job: Str,
    },
}

impl BatchRule {
    /// Whether its event is a warning, with the reason and the message. `name` is the subject's.
    #[rustfmt::skip]
    pub(in crate::cluster) fn event(&self, name: &str) -> Option<(bool, &'static str, String)> {
        use BatchRule::*;
        Some(match self {
            BackedOff { .. } | Expired => return None,
            WorkLeft { .. } => (false, "SuccessfulCreate", format!("Created pod: {name}")),
            Surplus { .. } | Paused | CutShort(_) => (false, "SuccessfulDelete", format!("Deleted pod: {name}")),
            Suspended => (false, "Suspended", "Job suspended".into()),
            Resumed => (false, "Resumed", "Job resumed".into()),
            Finished(ending) if ending.is_success() => (false, "Completed", "Job completed".into()),
            Finished(ending) => {
                let (reason, message) = ending.explained();
                (true, reason, message)
            }
            Due => (false, "SuccessfulCreate", format!("Created job {name}")),
            Forbidden => (false, "JobAlreadyActive", "Not starting job because prior execution is running and concurrency policy is Forbid".into()),
            JobRefused { message } => (true, "FailedCreate", format!("Error creating job: {message}")),
            Replaced | Pruned => (false, "SuccessfulDelete", format!("Deleted job {name}")),
            RunOver { job, success: None } => (false, "MissingJob", format!("Active job went missing: {job}")),
            RunOver { job, success: Some(success) } => {
                let condition = if *success { "Complete" } else { "Failed" };
                (false, "SawCompletedJob", format!("Saw completed job: {job}, condition: {condition}"))
            }
            Unexpected { job } => (true, "UnexpectedJob", format!("Saw a job that the controller did not create or forgot: {job}")),
        })
    }
}
