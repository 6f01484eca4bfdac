//! Jobs and CronJobs.

use itertools::Itertools;

use super::page::Page;
use super::{Surroundings, pod};
use crate::kubectl::read::text::{UNSET, count, label_selector, or_none, scalar, title_case};
use crate::kubectl::read::time::{Now, date};
use crate::value::Value;

/// A list of indexes is cut at the first comma from here on.
const INDEXES_WIDTH: usize = 50;

/// Mirrors `describeJob`.
pub fn job(page: &mut Page, job: &Value, around: &Surroundings) {
    let (spec, status) = (&job["spec"], &job["status"]);
    page.name(job);
    page.field(0, "Selector", label_selector(&spec["selector"]));
    page.labels_and_annotations(job);
    page.controlled_by(job);
    sizes(page, spec);
    for (title, field) in [
        ("Completion Mode", "completionMode"),
        ("Suspend", "suspend"),
        ("Backoff Limit", "backoffLimit"),
        ("TTL Seconds After Finished", "ttlSecondsAfterFinished"),
    ] {
        if !spec[field].is_null() {
            page.field(0, title, scalar(&spec[field]));
        }
    }
    for (title, field) in [("Start Time", "startTime"), ("Completed At", "completionTime")] {
        if !status[field].is_null() {
            page.field(0, title, date(&status[field]));
        }
    }
    if let Some(end) = Now::at(&status["completionTime"]) {
        page.field(0, "Duration", end.since(&status["startTime"]));
    }
    deadline(page, spec);
    let [active, succeeded, failed] =
        ["active", "succeeded", "failed"].map(|it| count(&status[it]));
    let ready = status["ready"].as_int().map_or(String::new(), |ready| format!(" ({ready} Ready)"));
    let pods = format!("{active} Active{ready} / {succeeded} Succeeded / {failed} Failed");
    page.field(0, "Pods Statuses", pods);
    if spec["completionMode"].text() == "Indexed" {
        let all = status["completedIndexes"].text();
        let cut = all.match_indices(',').find(|(at, _)| *at >= INDEXES_WIDTH);
        let shown = cut.map_or(all.into(), |(at, _)| format!("{}...", &all[..=at]));
        page.field(0, "Completed Indexes", or_none(shown));
    }
    pod::template(page, &spec["template"]);
    around.events(page, job);
}

/// Mirrors `describeCronJob`.
pub fn cron_job(page: &mut Page, cron_job: &Value, around: &Surroundings) {
    let (spec, status) = (&cron_job["spec"], &cron_job["status"]);
    page.name(cron_job);
    page.labels_and_annotations(cron_job);
    page.field(0, "Schedule", spec["schedule"].text());
    page.field(0, "Concurrency Policy", spec["concurrencyPolicy"].text());
    page.field(0, "Suspend", title_case(spec["suspend"].is_true()));
    page.field(0, "Successful Job History Limit", count(&spec["successfulJobsHistoryLimit"]));
    page.field(0, "Failed Job History Limit", count(&spec["failedJobsHistoryLimit"]));
    let patience = &spec["startingDeadlineSeconds"];
    page.field(0, "Starting Deadline Seconds", or_unset(patience, |it| format!("{}s", count(it))));
    let job = &spec["jobTemplate"]["spec"];
    page.field(0, "Selector", or_unset(&job["selector"], label_selector));
    sizes(page, job);
    deadline(page, job);
    pod::template(page, &job["template"]);
    page.field(0, "Last Schedule Time", or_unset(&status["lastScheduleTime"], date));
    let active = status["active"].items().iter().map(|job| job["name"].text()).join(", ");
    page.field(0, "Active Jobs", or_none(active));
    around.events(page, cron_job);
}

fn or_unset(value: &Value, show: impl Fn(&Value) -> String) -> String {
    if value.is_null() { UNSET.into() } else { show(value) }
}

fn sizes(page: &mut Page, spec: &Value) {
    for (title, field) in [("Parallelism", "parallelism"), ("Completions", "completions")] {
        page.field(0, title, or_unset(&spec[field], |it| count(it).to_string()));
    }
}

fn deadline(page: &mut Page, spec: &Value) {
    if let Some(seconds) = spec["activeDeadlineSeconds"].as_int() {
        page.field(0, "Active Deadline Seconds", format_args!("{seconds}s"));
    }
}
