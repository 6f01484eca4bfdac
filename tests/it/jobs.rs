//! Jobs and CronJobs where a recording cannot reach: long waits, the calendar, dead nodes and size.

use itertools::Itertools;
use kubedrill::explore::{self, Options};
use kubedrill::outcome::Outcome;
use kubedrill::outcome::names::without_last_number;

use crate::common;

fn spec(fields: &str, image: &str, restart: &str) -> String {
    format!(
        "{{{fields} template: {{spec: {{restartPolicy: {restart}, \
         containers: [{{name: main, image: {image}}}]}}}}}}"
    )
}

fn job(fields: &str, image: &str, restart: &str) -> String {
    let spec = spec(fields, image, restart);
    format!("{{apiVersion: batch/v1, kind: Job, metadata: {{name: task}}, spec: {spec}}}")
}

fn cron_job(fields: &str, job_fields: &str, image: &str) -> String {
    let spec = spec(job_fields, image, "Never");
    format!(
        "{{apiVersion: batch/v1, kind: CronJob, metadata: {{name: tick}}, \
         spec: {{{fields}, jobTemplate: {{spec: {spec}}}}}}}"
    )
}

fn scenario(nodes: &str, object: &str, steps: &[&str]) -> String {
    let steps = steps.iter().map(|step| format!("  - {step}\n")).join("");
    format!(
        "nodes: [{nodes}]\nimages: {{done: completes, crash: crashes}}\n\
         objects: [{object}]\nsteps:\n{steps}"
    )
}

fn brief(outcome: &Outcome) -> String {
    let pods = outcome.pods.iter().map(|pod| (without_last_number(&pod.name), &pod.status));
    let counted = pods.sorted().dedup_with_count();
    let pods = counted.map(|(count, (name, status))| format!("{count} {name} {status}")).join(", ");
    if outcome.rejected { format!("refused: {}", outcome.message) } else { pods }
}

/// For each step, its outcomes' pods.
fn pods(nodes: &str, object: &str, steps: &[&str]) -> Vec<String> {
    let results = common::try_run(&scenario(nodes, object, steps)).unwrap();
    results
        .iter()
        .map(|step| step.outcomes.iter().map(brief).sorted().dedup().join(" | "))
        .collect()
}

#[test]
fn the_longest_wait_after_a_failure_is_exactly_ten_minutes() {
    // The seventh pod fails at 10 + 20 + 40 + 80 + 160 + 320 seconds.
    let steps = ["wait: 630s", "wait: 599s", "wait: 1s"];
    assert_eq!(
        pods("a", &job("backoffLimit: 8,", "crash", "Never"), &steps),
        [7, 7, 8].map(|count| format!("{count} task-* Error"))
    );
}

#[test]
fn a_failing_job_waits_twice_as_long_each_time_up_to_ten_minutes() {
    let steps = ["wait: 9s", "wait: 1s", "wait: 619s", "wait: 1s", "wait: 600s", "wait: 24h"];
    assert_eq!(
        pods("a", &job("backoffLimit: 8,", "crash", "Never"), &steps),
        [1, 2, 6, 7, 8, 9].map(|count| format!("{count} task-* Error"))
    );
}

#[test]
fn a_crash_loop_uses_up_the_default_limit_at_the_kubelets_pace() {
    let after = pods("a", &job("", "crash", "OnFailure"), &["wait: 309s", "wait: 1s"]);
    assert_eq!(after, ["1 task-* CrashLoopBackOff", ""]);
}

#[test]
fn a_pod_on_a_dead_node_is_replaced_only_if_the_policy_allows() {
    let after = |fields| {
        pods("a, b", &job(fields, "runs", "Never"), &["node-down: a", "wait: 7m"]).remove(1)
    };
    assert_eq!(after(""), "1 task-* Running | 1 task-* Running, 1 task-* Terminating");
    assert_eq!(after("podReplacementPolicy: Failed,"), "1 task-* Running | 1 task-* Terminating");
}

#[test]
fn a_policy_can_forgive_a_disruption() {
    let policy = "backoffLimit: 0, podFailurePolicy: \
                  {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]},";
    let after = |steps| pods("a", &job(policy, "runs", "Never"), steps).pop().unwrap();
    let taint = ["run: kubectl taint node a x:NoExecute", "wait: 1m"];
    assert_eq!(after(&taint), "1 task-* Pending");
    assert_eq!(after(&["run: kubectl drain a", "wait: 1m"]), "1 task-* Pending");
    assert_eq!(after(&["evict: task-#1", "wait: 1m"]), "1 task-* Evicted, 1 task-* Running");
    assert_eq!(after(&["run: kubectl delete pod task-#1", "wait: 1m"]), "");
}

#[test]
fn pods_that_became_ready_together_tie() {
    let indexed = job("completionMode: Indexed, completions: 2, parallelism: 2,", "runs", "Never");
    let lower = r#"run: kubectl patch job task -p '{"spec":{"parallelism":1}}'"#;
    assert_eq!(pods("a", &indexed, &[lower]), ["1 task-0-* Running | 1 task-1-* Running"]);
}

#[test]
fn a_long_job_settles() {
    let long = job("completions: 2000, parallelism: 3,", "done", "Never");
    let wait = ["run: kubectl wait --for=condition=complete job/task"];
    assert_eq!(pods("a", &long, &wait), ["2000 task-* Completed"]);
}

#[test]
fn a_schedule_counts_from_monday_midnight_in_its_own_zone() {
    let after = |fields, steps| pods("a", &cron_job(fields, "", "runs"), steps);
    let first = ["", "1 tick-#1-* Running"];
    assert_eq!(after("schedule: '0 0 * * TUE'", &["wait: 23h59m59s", "wait: 1s"]), first);
    let seoul = "schedule: '30 9 5 1 *', timeZone: Asia/Seoul";
    assert_eq!(after(seoul, &["wait: 29m", "wait: 1m"]), first);
}

#[test]
fn a_long_wait_keeps_only_the_history() {
    let every_minute = cron_job("schedule: '* * * * *'", "", "done");
    for nodes in ["a", "a, b, c"] {
        assert_eq!(
            pods(nodes, &every_minute, &["wait: 10h"]),
            ["1 tick-#598-* Completed, 1 tick-#599-* Completed, 1 tick-#600-* Completed"]
        );
    }
}

#[test]
fn an_indexed_run_has_names_that_can_be_written_to() {
    let indexed =
        cron_job("schedule: '@hourly'", "completionMode: Indexed, completions: 1,", "runs");
    let after = pods("a", &indexed, &["wait: 1h", "run: kubectl label pod tick-#1-0-#1 seen=yes"]);
    assert_eq!(after[1], "1 tick-#1-0-* Running");
}

#[test]
fn the_shortcuts_lose_no_outcome() {
    let every_minute = "schedule: '* * * * *', successfulJobsHistoryLimit: 1, concurrencyPolicy";
    let objects = [
        job("completions: 3, parallelism: 2,", "done", "Never"),
        job("parallelism: 2, backoffLimit: 2,", "crash", "Never"),
        job("parallelism: 2, backoffLimit: 3,", "crash", "OnFailure"),
        job(
            "parallelism: 2, activeDeadlineSeconds: 70, ttlSecondsAfterFinished: 0,",
            "runs",
            "Never",
        ),
        job(
            "completionMode: Indexed, completions: 3, parallelism: 2, backoffLimitPerIndex: 1,",
            "crash",
            "Never",
        ),
        cron_job(&format!("{every_minute}: Allow"), "", "done"),
        cron_job(&format!("{every_minute}: Forbid"), "activeDeadlineSeconds: 60,", "runs"),
        cron_job(&format!("{every_minute}: Replace"), "activeDeadlineSeconds: 60,", "runs"),
    ];
    for (object, cascade) in
        objects.iter().cartesian_product(["background", "foreground", "orphan"])
    {
        let delete = format!("run: kubectl delete cronjobs,jobs --all --cascade={cascade}");
        let steps =
            ["wait: 1m", "run: kubectl delete pods --all --wait=false", "wait: 1m", &delete];
        let text = scenario("a", object, &steps);
        let [quick, full] = [false, true].map(|every_order| {
            let options = Options { every_order, ..Options::default() };
            let results = explore::run(&common::scenario(&text), &options).unwrap();
            let rows = |outcomes: &[Outcome]| {
                outcomes.iter().map(|each| common::rows(each, false)).sorted().dedup().collect_vec()
            };
            results.iter().map(|step| rows(&step.outcomes)).collect_vec()
        });
        assert_eq!(quick, full, "{text}");
    }
}
