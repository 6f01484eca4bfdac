//! What the search promises beyond the recordings: all outcomes, each once, or a clear error.

use crate::common::{self, last_outcomes, try_run};

fn workload(kind: &str, name: &str, replicas: u32, image: &str) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: {kind}, metadata: {{name: {name}}}, spec: {{replicas: {replicas}, \
         selector: {{matchLabels: {{app: web}}}}, template: {{metadata: {{labels: {{app: web}}}}, \
         spec: {{containers: [{{name: main, image: '{image}'}}]}}}}}}}}"
    )
}

/// A scenario that starts with `web`, and whose steps are `run` lines unless they name an action.
fn scenario(head: &str, kind: &str, replicas: u32, steps: &[&str]) -> String {
    let steps = common::steps(steps);
    format!("{head}\nobjects: [{}]\n{steps}", workload(kind, "web", replicas, "app:1"))
}

fn counts(text: &str) -> Vec<usize> {
    try_run(text).unwrap().iter().map(|step| step.outcomes.len()).collect()
}

#[test]
fn either_of_two_claimants_may_adopt_an_orphan() {
    let rival = format!("apply: {}", workload("ReplicaSet", "rival", 1, "app:2"));
    let steps = [
        &*rival,
        "run solo --image=app:3 --overrides='{\"metadata\":{\"annotations\":\
        {\"controller.kubernetes.io/pod-deletion-cost\":\"9\"}}}'",
        "label pod solo app=web",
    ];
    let outcomes = last_outcomes(&scenario("", "ReplicaSet", 1, &steps));
    let solo = outcomes.iter().flatten().filter(|row| row.starts_with("solo"));
    let mut owners: Vec<_> = solo.map(|row| row.split(' ').nth(1).unwrap()).collect();
    owners.sort();
    assert_eq!(owners, ["owner=ReplicaSet/rival", "owner=ReplicaSet/web"]);
}

#[test]
fn a_tie_between_alike_pods_is_one_outcome_and_between_others_several() {
    assert_eq!(counts(&scenario("", "ReplicaSet", 5, &["scale rs web --replicas=2"])), [1]);
    let steps = ["scale rs web --replicas=4", "scale rs web --replicas=2"];
    assert_eq!(counts(&scenario("", "ReplicaSet", 2, &steps)), [1, 3]);
}

#[test]
fn a_handle_that_may_have_lost_a_tie_is_invalid() {
    for first in ["scale rs web --replicas=2", "delete pod web-#any"] {
        let fault =
            try_run(&scenario("", "ReplicaSet", 3, &[first, "delete pod web-#2"])).unwrap_err();
        assert!(fault.contains("test.yaml:5:") && fault.contains("web-#any"), "{fault}");
    }
}

#[test]
fn alike_nodes_count_once_until_a_step_tells_them_apart() {
    let steps = ["get pods", "taint node a repair=yes:NoExecute"];
    assert_eq!(counts(&scenario("nodes: [a, b, c]", "ReplicaSet", 1, &steps)), [1, 2]);
}

#[test]
fn a_wait_that_ends_while_a_node_may_be_noticed_gives_both() {
    let steps = [
        "node-down: a",
        "wait: 39s",
        "wait: 6s",
        "wait: 15s",
        "wait: 279s",
        "wait: 11s",
        "wait: 10s",
    ];
    assert_eq!(counts(&scenario("nodes: [a, b]", "ReplicaSet", 2, &steps)), [1, 1, 2, 1, 1, 2, 2]);
}

#[test]
fn large_rollouts_stay_within_the_budget() {
    let steps = ["set image deployment/web main=app:2", "set image deployment/web main=bad"];
    let head = "images: {bad: pull-error}";
    let [stuck] = &last_outcomes(&scenario(head, "Deployment", 100, &steps))[..] else { panic!() };
    assert!(stuck[4].ends_with("app:2 Running ready born=1 x75"), "{stuck:?}");
    assert!(stuck[5].ends_with("bad ImagePullBackOff born=2 x50"), "{stuck:?}");
    assert_eq!(counts(&scenario("nodes: [a, b, c]", "Deployment", 100, &steps[..1])), [1]);
}

#[test]
fn an_endless_fight_and_an_oversized_cluster_are_errors() {
    let pinned = "patch rs web -p '{\"spec\":{\"template\":{\"spec\":{\"nodeName\":\"node-1\"}}}}'";
    let fight =
        try_run(&scenario("", "ReplicaSet", 1, &[pinned, "taint node node-1 a=b:NoExecute"]));
    assert!(fight.unwrap_err().contains("never settles"));
    let huge = try_run(&scenario("", "ReplicaSet", 2_000_000_000, &["get pods"]));
    assert!(huge.unwrap_err().contains("400000 objects"));
}

#[test]
fn a_refused_pod_is_made_once_its_service_account_exists() {
    let account = "patch rs web -p '{\"spec\":{\"replicas\":2,\"template\":{\"spec\":{\"serviceAccountName\":\"app\"}}}}'";
    let steps =
        try_run(&scenario("", "ReplicaSet", 0, &[account, "create serviceaccount app"])).unwrap();
    assert_eq!([0, 1].map(|at| steps[at].outcomes[0].pods.len()), [0, 2]);
}

#[test]
fn any_pod_of_a_deployment_needs_its_replica_set() {
    let fault = try_run(&scenario("", "Deployment", 1, &["delete pod web-#any"])).unwrap_err();
    assert!(fault.contains("web-#1-#any"), "{fault}");
}
