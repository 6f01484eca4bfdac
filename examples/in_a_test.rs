//! Runs scenarios from Rust tests: `cargo test --example in_a_test`.
#![cfg(test)]

use kubedrill::Status;

#[test]
fn the_exercises_on_selectors_pass() -> Result<(), kubedrill::Error> {
    for verdict in kubedrill::run("scenarios/02-selectors")? {
        assert_eq!(verdict.status, Status::Passed, "{}", verdict.findings);
    }
    Ok(())
}

#[test]
fn a_deleted_pod_is_replaced() {
    let scenario = "
steps:
  - run: kubectl create deployment web --image=nginx --replicas=2
  - run: kubectl delete pod web-#1-#any
";
    let verdict = kubedrill::run_text("replace.yaml", scenario);
    for outcome in &verdict.steps[1].outcomes {
        let born: Vec<u32> = outcome.pods.iter().map(|pod| pod.born).collect();
        assert_eq!(born, [1, 2]);
    }
}
