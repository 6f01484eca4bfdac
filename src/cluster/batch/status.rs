//! The `status` of a Job and of a CronJob, written out as JSON.

use crate::api::Kind;
use crate::cluster::status::{condition, counts, explained};
use crate::cluster::{Object, Stamp};
use crate::map;
use crate::value::{Map, Value};

pub fn job_status(job: &Object) -> Map {
    let status = job.job_status();
    if !status.observed {
        return Map::new();
    }
    let mut fields = counts([
        ("active", status.active),
        ("failed", status.failed),
        ("succeeded", status.succeeded),
    ]);
    fields.insert("ready", status.ready);
    fields.insert("terminating", status.terminating);
    fields.insert("uncountedTerminatedPods", Map::new());
    set_time(&mut fields, "startTime", status.started);
    set_time(
        &mut fields,
        "completionTime",
        status.finished.filter(|_| status.success() == Some(true)),
    );
    if status.completed_indexes.count() > 0 {
        fields.insert("completedIndexes", status.completed_indexes.to_string());
    }
    if !job.content["spec"]["backoffLimitPerIndex"].is_null() {
        fields.insert("failedIndexes", status.failed_indexes.to_string());
    }

    let mut conditions: Vec<Value> = Vec::new();
    let mut add = |kind, truth, since: Stamp, reason, message: &str| {
        let mut entry = explained(condition(kind, truth, since), reason, message);
        entry.insert("lastProbeTime", since.to_rfc3339());
        conditions.push(entry.into());
    };
    match status.suspended {
        Some((true, since)) => add("Suspended", "True", since, "JobSuspended", "Job suspended"),
        Some((false, since)) => add("Suspended", "False", since, "JobResumed", "Job resumed"),
        None => {}
    }
    if let Some((ending, since)) = &status.ending {
        let (reason, message) = ending.explained();
        let (certain, over) = match ending.is_success() {
            true => ("SuccessCriteriaMet", "Complete"),
            false => ("FailureTarget", "Failed"),
        };
        add(certain, "True", *since, reason, &message);
        if let Some(finished) = status.finished {
            add(over, "True", finished, reason, &message);
        }
    }
    if !conditions.is_empty() {
        fields.insert("conditions", conditions);
    }
    fields
}

pub fn cron_job_status(cron_job: &Object) -> Map {
    let status = cron_job.cron_job_status();
    let mut fields = Map::new();
    if !status.active.is_empty() {
        let references = status.active.iter().map(|(name, uid)| {
            map! {
                "apiVersion" => Kind::Job.api_version(),
                "kind" => Kind::Job.name(),
                "name" => name.clone(),
                "namespace" => cron_job.meta.namespace.clone(),
                "uid" => uid.to_string(),
            }
        });
        fields.insert("active", references.collect::<Value>());
    }
    set_time(&mut fields, "lastScheduleTime", status.last_schedule);
    set_time(&mut fields, "lastSuccessfulTime", status.last_success);
    fields
}

fn set_time(fields: &mut Map, key: &'static str, time: Option<Stamp>) {
    if let Some(time) = time {
        fields.insert(key, time.to_rfc3339());
    }
}
