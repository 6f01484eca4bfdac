//! Each limit of the search is reached, and named. Most are halved, to be reached quickly.

use itertools::Itertools;
use kubedrill::explore::{self, Exploration, Options};
use kubedrill::limits;

use crate::common::{self, cron_job, job, workload};

fn scenario(nodes: usize, room: &str, objects: &[String], steps: &[&str]) -> String {
    let nodes = (0..nodes).map(|at| format!("{{name: n{at}, {room}}}")).join(", ");
    let (objects, steps) = (objects.join(", "), common::steps(steps));
    format!("nodes: [{nodes}]\nimages: {{done: completes}}\nobjects: [{objects}]\n{steps}")
}

fn run(text: &str, halvings: u32) -> Result<usize, String> {
    let steps = explore::run(&common::scenario(text), &Options { halvings, ..Options::default() });
    Ok(steps.map_err(|fault| fault.cause)?.pop().unwrap().outcomes.len())
}

fn assert_refused(text: &str, halvings: u32, words: &str) {
    let refusal = run(text, halvings).unwrap_err();
    assert!(refusal.contains(words), "{refusal}\n{text}");
}

fn replicas(kind: &str, name: &str, count: usize) -> String {
    workload(kind, name, &format!("replicas: {count},"))
}

/// One `apply` of pods that differ only in name, which a workload `web` selects.
fn named_pods(count: usize) -> String {
    let pod = |at| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: p{at}, labels: {{app: web}}}}, \
             spec: {{containers: [{{name: main, image: v1}}]}}}}"
        )
    };
    format!("apply: [{}]", (0..count).map(pod).join(", "))
}

#[test]
fn states_are_limited_by_their_number_and_their_size() {
    let doubled = |times| {
        let steps = (0..times).map(|at| format!("run p{at} --image=v1")).collect_vec();
        scenario(2, "", &[], &steps.iter().map(String::as_str).collect_vec())
    };
    assert_eq!(run(&doubled(7), 8), Ok(64));
    assert_refused(&doubled(8), 8, &format!("more than {} states", limits::STATES >> 8));
    let adopt = format!("apply: {}", replicas("ReplicaSet", "web", 3));
    let large = scenario(1, "", &[replicas("ReplicaSet", "db", 2_000)], &[&named_pods(6), &adopt]);
    assert_refused(&large, 8, "more than 7 states");
}

#[test]
fn a_long_job_is_refused_by_the_count_of_its_splits() {
    let split = |completions| scenario(3, "", &[job(completions, 10, "done")], &["get jobs"]);
    // The partitions of 50 into at most three parts.
    assert_eq!(run(&split(50), 0), Ok(234));
    assert_refused(&split(2_000), 0, "states in this step");
}

#[test]
fn the_rows_of_all_steps_count_together() {
    let waits =
        |count| scenario(1, "", &[replicas("ReplicaSet", "web", 99)], &vec!["wait: 1s"; count]);
    let limit = limits::OUTCOME_ROWS >> 10;
    assert_eq!(run(&waits(limit / 100), 10), Ok(1));
    assert_refused(&waits(limit / 100 + 1), 10, &format!("limit of {limit} pods and workloads"));
}

#[test]
fn a_cron_job_may_have_only_so_many_jobs() {
    let limit = limits::JOBS_PER_CRON_JOB >> 6;
    for (image, spec) in [("v1", ""), ("done", "successfulJobsHistoryLimit: 9999,")] {
        let runs = |count| scenario(1, "", &[cron_job(image, spec)], &[&format!("wait: {count}m")]);
        assert_eq!(run(&runs(limit), 6), Ok(1));
        assert_refused(&runs(limit + 1), 6, &format!("limit of {limit} Jobs"));
    }
}

#[test]
fn each_decision_is_limited_in_its_ways() {
    let adopt = format!("apply: {}", replicas("ReplicaSet", "web", 5));
    let ties = scenario(1, "", &[], &[&named_pods(10), &adopt]);
    assert_eq!(run(&ties, 0), Ok(252));
    assert_refused(&ties, 7, "a scale-down can go too many ways");

    let unlike = |objects: &[String], step| {
        let nodes = (0..12).map(|at| format!("{{name: n{at}, labels: {{at: v{at}}}}}")).join(", ");
        let (objects, steps) = (objects.join(", "), common::steps(&[step]));
        format!("nodes: [{nodes}]\nimages: {{bad: pull-error}}\nobjects: [{objects}]\n{steps}")
    };
    let placed = |count| unlike(&[replicas("ReplicaSet", "web", count)], "get rs");
    assert_refused(&placed(6), 7, "placing these pods can go too many ways");
    // Twelve ways are few, but not of this many pods each.
    assert_eq!(run(&placed(13), 7), Ok(12));
    assert_refused(&placed(1_201), 7, "placing these pods can go too many ways");
    let agent =
        workload("DaemonSet", "web", "updateStrategy: {rollingUpdate: {maxUnavailable: 6}},");
    assert_refused(&unlike(&[agent], "set image ds/web main=bad"), 7, "DaemonSet web's choice");

    let high = "create priorityclass high --value=1";
    let urgent = r#"run urgent --image=v1 --overrides='{"spec":{"priorityClassName":"high"}}'"#;
    let full = scenario(1, "pods: 12", &[], &[high, &named_pods(12), urgent]);
    assert_refused(&full, 7, "a preemption can go too many ways");
}

#[test]
fn the_budget_covers_orders_and_names_scores_where_they_are_the_cause() {
    let sets = (0..6).map(|at| replicas("ReplicaSet", &format!("w{at}"), 9)).join(", ");
    let rivals = ["create quota q --hard=pods=30", &format!("apply: [{sets}]")];
    assert_refused(&scenario(1, "", &[], &rivals), 7, "ran out of budget");
    let web = [replicas("Deployment", "web", 12)];
    let seen = scenario(3, "cpu: 4", &web, &["set image deploy/web main=v2", "drain n1"]);
    assert_refused(&seen, 7, "scores can change in too many orders");
}

#[test]
fn the_budget_is_for_the_whole_scenario_and_survives_a_pause() {
    let mut steps = vec!["wait: 1s"; 200];
    let pods = named_pods(7);
    steps[0] = &pods;
    let scenario = common::scenario(&scenario(2, "", &[], &steps));
    let options = Options { halvings: 7, ..Options::default() };
    let refusal = explore::run(&scenario, &options).unwrap_err();
    assert!(refusal.cause.contains("ran out of budget"), "{refusal}");

    let mut paused = Exploration::start(&scenario, options).unwrap().paused();
    let stepped = scenario.steps.iter().try_for_each(|step| {
        let mut exploration = paused.resume(&scenario);
        exploration.step(step)?;
        paused = exploration.paused();
        Ok::<_, kubedrill::source::Diagnostic>(())
    });
    assert_eq!(stepped.unwrap_err().to_string(), refusal.to_string());
}

#[test]
fn a_search_whose_end_is_in_sight_may_pass_the_fixed_budget() {
    let rollout = |rounds| {
        let updates = (0..rounds).map(|at| format!("set image deploy/web main=v{}", at + 2));
        let steps = [named_pods(6).replace("app: web", "app: db")].into_iter().chain(updates);
        let steps = steps.collect_vec();
        let steps = steps.iter().map(String::as_str).collect_vec();
        scenario(2, "", &[replicas("Deployment", "web", 4)], &steps)
    };
    assert_eq!(run(&rollout(3), 7), Ok(32));
    assert_refused(&rollout(30), 7, "ran out of budget");
}

#[test]
fn a_race_among_few_pods_gets_the_larger_budget() {
    let web = [replicas("Deployment", "web", 4)];
    let text = scenario(3, "cpu: 4", &web, &["set image deploy/web main=v2"]);
    assert!(run(&text, 6).is_ok());
    assert_refused(&text, 9, "ran out of budget");
}

#[test]
fn a_tie_among_many_alike_nodes_has_no_dead_ends() {
    let steps = ["scale rs/web --replicas=2"];
    assert_eq!(run(&scenario(200, "", &[replicas("ReplicaSet", "web", 400)], &steps), 0), Ok(2));
}

#[test]
fn work_that_does_not_branch_is_never_over_budget() {
    let text = scenario(3, "", &[cron_job("done", "")], &["wait: 24h"]);
    // The ways to group the three Jobs that are kept by their nodes.
    assert_eq!(run(&text, 8), Ok(5));
}
