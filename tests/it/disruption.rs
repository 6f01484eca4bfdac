//! Drains and quotas beyond the recordings: every choice, long waits, and the search's shortcuts.

use std::collections::BTreeSet;

use itertools::Itertools;
use kubedrill::explore::{self, Options};
use rayon::prelude::*;

use crate::common::{self, last_outcomes, try_run};

fn workload(kind: &str, name: &str, replicas: u32) -> String {
    common::workload(kind, name, &format!("replicas: {replicas},"))
}

/// Node `b` starts closed. Steps are `run` lines unless they name an action.
fn scenario(objects: &[String], steps: &[&str]) -> String {
    let (objects, steps) = (objects.join(", "), common::steps(steps));
    format!(
        "nodes: [a, {{name: b, taints: [{{key: spare, effect: NoSchedule}}]}}]\n\
         objects: [{objects}]\n{steps}"
    )
}

const OPEN_B: &str = "taint node b spare-";
const ONE_AT_A_TIME: &str = "create pdb web --selector=app=web --max-unavailable=1";

/// For each last outcome, how many pods pass the test.
fn counts(text: &str, test: impl Fn(&kubedrill::outcome::PodRow) -> bool) -> Vec<usize> {
    let outcomes = try_run(text).unwrap().pop().unwrap().outcomes;
    let count =
        |outcome: &kubedrill::outcome::Outcome| outcome.pods.iter().filter(|pod| test(pod)).count();
    outcomes.iter().map(count).sorted().collect()
}

#[test]
fn a_silent_node_is_noticed_after_40_to_60_seconds() {
    for (seconds, ready) in [(39, &[1][..]), (40, &[0, 1]), (59, &[0, 1]), (60, &[0])] {
        let steps = ["run x --image=v1", "node-down: a", &format!("wait: {seconds}s")];
        assert_eq!(counts(&scenario(&[], &steps), |pod| pod.ready), ready, "{seconds}s");
    }
}

#[test]
fn any_pod_may_be_the_one_that_a_budget_lets_go() {
    let pods = ["x", "y", "z"].map(|name| format!("run {name} --image=v1 -l app=web"));
    let budget = "create pdb web --selector=app=web --min-available=2";
    let steps = [&*pods[0], &pods[1], &pods[2], budget, "drain a --force --timeout=20s"];
    let outcomes = last_outcomes(&scenario(&[], &steps));
    let left = outcomes.iter().map(|rows| rows[1..].iter().map(|row| &row[..1]).join(""));
    assert_eq!(left.sorted().collect_vec(), ["xy", "xz", "yz"]);
}

#[test]
fn a_short_time_out_leaves_open_how_far_a_drain_gets() {
    let moved = |drain| {
        let text = scenario(&[workload("Deployment", "web", 4)], &[OPEN_B, ONE_AT_A_TIME, drain]);
        counts(&text, |pod| pod.born == 3)
    };
    assert_eq!(moved("drain a --timeout=4s"), [1, 2, 3, 4]);
    assert_eq!(moved("drain a --timeout=8s"), [2, 3, 4]);
    assert_eq!(moved("drain a --timeout=1m"), [4]);
}

#[test]
fn a_drain_of_many_alike_pods_has_one_outcome() {
    let text = scenario(&[workload("Deployment", "web", 100)], &[OPEN_B, ONE_AT_A_TIME, "drain a"]);
    assert_eq!(counts(&text, |pod| pod.born == 3), [100]);
}

#[test]
fn a_drain_that_would_never_end_is_invalid() {
    let fault = |steps: &[&str]| {
        try_run(&scenario(&[workload("Deployment", "web", 2)], steps)).unwrap_err().to_string()
    };
    assert!(fault(&[ONE_AT_A_TIME, "drain a"]).contains("budget never lets pod web-#1-#"));
    assert!(fault(&["node-down: a", "drain a"]).contains("stays Terminating"));
}

#[test]
fn a_drain_can_give_up_on_the_pods_of_a_dead_node() {
    let steps = [OPEN_B, "node-down: a", "drain a --skip-wait-for-delete-timeout=10"];
    let text = scenario(&[workload("Deployment", "web", 2)], &steps);
    assert!(last_outcomes(&text).iter().all(|rows| rows[0] != "rejected"));
    assert_eq!(counts(&text, |pod| pod.status == "Terminating").iter().all_equal_value(), Ok(&2));
}

#[test]
fn rivals_share_the_last_places_in_every_way() {
    let both = format!(
        "apply: [{}, {}]",
        workload("ReplicaSet", "x", 2),
        workload("Deployment", "web", 2)
    );
    let text = scenario(&[], &["create quota q --hard=pods=2", &both]);
    assert_eq!(counts(&text, |pod| pod.name.starts_with('x')), [0, 1, 2]);
    assert_eq!(counts(&text, |_| true), [2, 2, 2]);
}

#[test]
fn a_refused_write_is_retried_once_there_is_room() {
    let objects = [workload("Deployment", "web", 3)];
    for hard in ["pods=3", "count/replicasets.apps=1"] {
        let quota = format!("create quota q --hard={hard}");
        let steps = [&*quota, "set image deploy/web main=v2", "delete quota q"];
        let updated = |steps| counts(&scenario(&objects, steps), |pod| pod.images[0] == "v2");
        assert_eq!([updated(&steps[..2]), updated(&steps)], [[0], [3]], "{hard}");
    }
}

#[test]
fn a_stuck_pod_holds_its_place_for_a_while() {
    let running = |wait| {
        let delete = "delete pod web-#any --wait=false";
        let steps = [OPEN_B, "create quota q --hard=pods=1", "node-down: a", delete, wait];
        let text = scenario(&[workload("ReplicaSet", "web", 1)], &steps);
        counts(&text, |pod| pod.born > 0).into_iter().dedup().collect_vec()
    };
    assert_eq!([running("wait: 30s"), running("wait: 7m")], [[0], [1]]);
}

#[test]
fn a_quota_with_room_adds_no_orders_to_a_large_rollout() {
    let steps = ["create quota q --hard=pods=200", "set image deploy/web main=v2"];
    let text = scenario(&[workload("Deployment", "web", 100)], &steps);
    assert_eq!(counts(&text, |pod| pod.images[0] == "v2"), [100]);
}

#[test]
fn shortcuts_under_a_quota_lose_no_outcome() {
    let objects = [workload("Deployment", "web", 2), workload("ReplicaSet", "api", 1)];
    let changes = [
        "set image deploy/web main=v2",
        "scale rs api --replicas=3",
        "delete pods --all --wait=false",
    ];
    let cases = (2..=5).cartesian_product(changes.into_iter().permutations(2)).collect_vec();
    cases.into_par_iter().for_each(|(pods, changes)| {
        let quota = format!("create quota q --hard=pods={pods}");
        let text = scenario(&objects, &[&quota, changes[0], changes[1]]);
        let [quick, full] = [false, true].map(|every_order| {
            let options = Options { every_order, ..Options::default() };
            let last = explore::run(&common::scenario(&text), &options).unwrap().pop().unwrap();
            last.outcomes.iter().map(|each| common::rows(each, false)).collect::<BTreeSet<_>>()
        });
        assert_eq!(quick, full, "{text}");
    });
}
