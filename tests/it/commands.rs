//! Commands whose course takes minutes on a real cluster, or needs an editor.

use itertools::Itertools;
use kubedrill::explore::{self, Options};
use kubedrill::kubectl::NoFiles;
use kubedrill::outcome::Outcome;
use kubedrill::scenario::Scenario;
use kubedrill::source::Diagnostic;

use crate::common;

const START: &str = "
images: {sick: never-ready}
objects:
  - apiVersion: v1
    kind: ReplicationController
    metadata: {name: rc}
    spec:
      replicas: 2
      template: {metadata: {labels: {app: rc}}, spec: {containers: [{name: main, image: old}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: held, finalizers: [example.com/hold]}
    spec: {containers: [{name: main, image: nginx}]}
steps:
";

/// The one outcome of each `run: kubectl …` step.
fn run<const N: usize>(steps: [&str; N]) -> Result<[Outcome; N], Diagnostic> {
    let text = START.to_owned() + &steps.map(|step| format!("  - run: kubectl {step}\n")).concat();
    let scenario = Scenario::read("commands.yaml", &text, &NoFiles).unwrap();
    let results = explore::run(&scenario, &Options { output: true, ..Options::default() })?;
    Ok(std::array::from_fn(|step| {
        assert_eq!(results[step].outcomes.len(), 1, "{}", steps[step]);
        results[step].outcomes[0].clone()
    }))
}

fn pods_with(outcome: &Outcome, image: &str) -> usize {
    outcome.pods.iter().filter(|pod| pod.images[0] == image).count()
}

#[test]
fn a_stuck_rolling_update_keeps_the_old_pods_and_can_be_rolled_back() {
    let [stuck, other, back] = run([
        "rolling-update rc --image=sick",
        "rolling-update rc --image=other",
        "rolling-update rc --rollback",
    ])
    .unwrap();
    assert!(stuck.message.ends_with("timed out waiting for any update progress to be made\n"));
    assert_eq!((pods_with(&stuck, "old"), pods_with(&stuck, "sick")), (2, 1));
    assert!(other.message.contains("Found existing in-progress update to image (sick)"));
    assert!(!back.rejected);
    assert_eq!(
        (pods_with(&back, "old"), pods_with(&back, "sick"), back.workloads.len()),
        (2, 0, 1)
    );
}

#[test]
fn rollout_status_waits_for_its_time_out_or_the_progress_deadline() {
    let [_, _, look, short, long, history] = run([
        "create deploy web --image=nginx --replicas=3",
        "set image deploy/web nginx=sick --record",
        "rollout status deploy/web --watch=false",
        "rollout status deploy/web --timeout=10s",
        "rollout status deploy/web",
        "rollout history deploy/web",
    ])
    .unwrap();
    assert!(!look.rejected);
    assert!(look.output.ends_with("1 out of 3 new replicas have been updated...\n"));
    assert_eq!(short.message, "error: timed out waiting for the condition\n");
    assert_eq!(long.message, "error: deployment \"web\" exceeded its progress deadline\n");
    assert!(
        history
            .output
            .contains("2         kubectl set image deploy/web nginx=sick --record=true\n")
    );
}

#[test]
fn a_wait_without_end_is_invalid_and_one_with_a_time_out_is_refused() {
    let endless = run(["delete pod held"]).unwrap_err();
    assert_eq!(
        endless.cause,
        "`kubectl delete` would wait for pods/held for ever, or past the limit of 168h"
    );
    assert!(endless.fix.unwrap().contains("--wait=false"));
    let [timed] = run(["delete pod held --timeout=5s"]).unwrap();
    assert_eq!(timed.output, "pod \"held\" deleted from default namespace\n");
    assert_eq!(timed.message, "error: timed out waiting for the condition on pods/held\n");
}

#[test]
fn wait_compares_what_a_json_path_finds() {
    let [met, unmet, nested] = run([
        r#"wait pod/held --for=jsonpath='{.status.conditions[?(@.type=="Ready")].status}'=True"#,
        "wait rc/rc --for=jsonpath=status.replicas=3",
        "wait rc/rc --for=jsonpath={.status}=3",
    ])
    .unwrap();
    assert_eq!(met.output, "pod/held condition met\n");
    assert!(unmet.message.contains("timed out"));
    assert!(nested.message.contains("nested object"));
}

#[test]
fn edit_is_strict_and_notices_no_change() {
    let [same, mistyped, renamed, edited] = run([
        "edit rc rc\n    edit: {spec: {replicas: 2}}",
        "edit rc rc\n    edit: {spec: {replica: 3}}",
        "edit rc rc\n    edit: {metadata: {name: other}}",
        "edit rc rc\n    edit: {spec: {replicas: 3}}",
    ])
    .unwrap();
    assert_eq!((same.rejected, &*same.message), (false, "Edit cancelled, no changes made.\n"));
    assert!(mistyped.rejected && mistyped.message.contains("unknown field \"spec.replica\""));
    assert_eq!(renamed.message, "error: At least one of apiVersion, kind and name was changed\n");
    assert_eq!(
        (&*edited.output, pods_with(&edited, "old")),
        ("replicationcontroller/rc edited\n", 3)
    );
}

#[test]
fn edit_prints_as_its_output_flag_asks() {
    let [edited] = run(["edit rc rc -o json\n    edit: {spec: {replicas: 3}}"]).unwrap();
    assert!(edited.output.contains("\"replicas\": 3"), "{}", edited.output);
}

/// Each pod goes 40 to 80 seconds after it was made, so the second 30 seconds after the first.
#[test]
fn delete_has_one_time_out_for_all_its_objects() {
    let stranded = |name| {
        format!(
            "apply: {{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, \
             spec: {{nodeName: missing, containers: [{{name: main, image: v1}}]}}}}"
        )
    };
    let refusals = |delete| {
        let steps = common::steps(&[&stranded("a"), "wait: 30s", &stranded("b"), delete]);
        let outcomes = common::try_run(&steps).unwrap().pop().unwrap().outcomes;
        outcomes.iter().map(|outcome| outcome.rejected).all_equal_value().ok()
    };
    assert_eq!(refusals("delete pods a b --timeout=35s"), Some(true));
    assert_eq!(refusals("delete pods a b --timeout=85s"), Some(false));
}

#[test]
fn a_field_manager_that_the_server_refuses_is_not_passed_over() {
    let fault = run([&format!("label rc rc a=b --field-manager={}", "m".repeat(129))]).unwrap_err();
    assert!(fault.cause.contains("--field-manager"), "{fault}");
}
