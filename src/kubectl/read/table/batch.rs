//! The tables of Jobs and CronJobs.

use super::Table;
use super::workloads::containers;
use crate::kubectl::read::text::{NONE, count, label_selector, or_none, title_case};
use crate::kubectl::read::time::Now;
use crate::value::Value;

pub const JOB: Table = Table {
    titles: "NAME,STATUS,COMPLETIONS,DURATION,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells: |job, now| {
        let (spec, status) = (&job["spec"], &job["status"]);
        let succeeded = count(&status["succeeded"]);
        let completions = match (spec["completions"].as_int(), count(&spec["parallelism"])) {
            (Some(completions), _) => format!("{succeeded}/{completions}"),
            (None, ..=1) => format!("{succeeded}/1"),
            (None, parallelism) => format!("{succeeded}/1 of {parallelism}"),
        };
        let end = Now::at(&status["completionTime"]).unwrap_or(now);
        let duration = status["startTime"].as_str().map(|_| end.since(&status["startTime"]));
        let cells = [state(job).into(), completions, duration.unwrap_or_default(), now.age(job)];
        cells.into_iter().chain(wide_cells(spec)).collect()
    },
};

pub const CRON_JOB: Table = Table {
    titles: "NAME,SCHEDULE,TIMEZONE,SUSPEND,ACTIVE,LAST SCHEDULE,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells: |cron_job, now| {
        let (spec, status) = (&cron_job["spec"], &cron_job["status"]);
        let last = &status["lastScheduleTime"];
        let cells = [
            spec["schedule"].text().into(),
            or_none(spec["timeZone"].text()),
            title_case(spec["suspend"].is_true()).into(),
            status["active"].items().len().to_string(),
            if last.is_null() { NONE.into() } else { now.since(last) },
            now.age(cron_job),
        ];
        cells.into_iter().chain(wide_cells(&spec["jobTemplate"]["spec"])).collect()
    },
};

fn state(job: &Value) -> &'static str {
    let conditions = job["status"]["conditions"].items();
    let holds = |state: &&str| match *state {
        "Terminating" => !job["metadata"]["deletionTimestamp"].is_null(),
        kind => {
            conditions.iter().any(|it| it["type"].text() == kind && it["status"].text() == "True")
        }
    };
    let states =
        ["Complete", "Failed", "Terminating", "Suspended", "FailureTarget", "SuccessCriteriaMet"];
    states.into_iter().find(holds).unwrap_or("Running")
}

fn wide_cells(spec: &Value) -> impl Iterator<Item = String> {
    containers(&spec["template"]).into_iter().chain([label_selector(&spec["selector"])])
}
