//! What `get` and `describe` do where a recording cannot tell: ages, limits, and what is not modelled.

use kubedrill::explore::{self, Options};
use kubedrill::kubectl::NoFiles;
use kubedrill::outcome::Outcome;
use kubedrill::scenario::Scenario;

/// The outcome of the last step, after a Deployment `web` was created.
fn last(steps: &[&str], output: bool) -> Result<Outcome, String> {
    let lines: String = steps.iter().map(|step| format!("  - {step}\n")).collect();
    let text = format!("steps:\n  - run: kubectl create deployment web --image=nginx\n{lines}");
    let scenario = Scenario::read("printing.yaml", &text, &NoFiles).unwrap();
    let results = explore::run(&scenario, &Options { output, ..Options::default() });
    Ok(results.map_err(|invalid| invalid.cause)?.pop().unwrap().outcomes.remove(0))
}

fn printed(steps: &[&str]) -> String {
    last(steps, true).unwrap().output
}

#[test]
fn columns_are_aligned_on_handles_and_ages_follow_the_clock() {
    assert_eq!(
        printed(&["wait: 3h", "run: kubectl get pods --all-namespaces --watch"]),
        "NAMESPACE   NAME        READY   STATUS    RESTARTS   AGE\n\
         default     web-#1-#1   1/1     Running   0          3h\n"
    );
}

#[test]
fn events_are_forgotten_after_an_hour() {
    let describe = "run: kubectl describe deployment web";
    assert!(
        printed(&["wait: 59m", describe]).ends_with("Scaled up replica set web-#1 from 0 to 1\n")
    );
    assert!(printed(&["wait: 1h", describe]).ends_with("Events:          <none>\n"));
}

#[test]
fn the_verdict_does_not_depend_on_whether_anybody_reads_the_text() {
    for (command, rejected) in [
        ("get pods", false),
        ("get pods nobody", true),
        ("get pods nobody --ignore-not-found", false),
        ("get pods -o jsonpath={.items[0].kind}", false),
        ("get pods -o jsonpath={.items[1].kind}", true),
        ("get pods -o custom-columns=A:.spec.containers[1]", true),
        ("get pods -o name --sort-by=.nothing", true),
        ("get pods --field-selector=spec.image=nginx", true),
        ("get tokenreviews", true),
        ("describe pod web", false),
        ("describe pod/web", true),
    ] {
        for output in [false, true] {
            let outcome = last(&[&format!("run: kubectl {command}")], output).unwrap();
            assert_eq!(outcome.rejected, rejected, "{command}");
        }
    }
}

#[test]
fn what_is_not_modelled_is_named_and_never_shown_as_empty() {
    let class = "apply: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: safe}, handler: safe}";
    for (command, named) in [
        ("get clusterroles -o name", "clusterroles"),
        ("get runtimeclasses", "the table of runtimeclasses"),
        ("describe runtimeclass safe", "describe runtimeclasses"),
        ("get pods -o go-template={{.kind}}", "go-template"),
    ] {
        for output in [false, true] {
            let cause = last(&[class, &format!("run: kubectl {command}")], output).unwrap_err();
            assert!(cause.contains(named), "{cause}");
        }
    }
}

#[test]
fn a_cell_cannot_drive_the_terminal() {
    let stored =
        r#"apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: art}, data: {a: "\e[2J"}}"#;
    assert!(printed(&[stored, "run: kubectl describe cm art"]).contains("\n^[[2J\n"));
    assert_eq!(
        printed(&[stored, "run: kubectl get cm art -o custom-columns=A:.data.a"]),
        "A\n^[[2J\n"
    );
}

#[test]
fn a_pods_row_agrees_with_its_manifest() {
    let pod = |name: &str, image: &str, spec: &str| {
        format!(
            "  - {{apiVersion: v1, kind: Pod, metadata: {{name: {name}, finalizers: [a.io/hold]}}, \
             spec: {{{spec} initContainers: [{{name: side, image: v1, restartPolicy: Always}}], \
             containers: [{{name: a, image: {image}}}, {{name: b, image: v1}}]}}}}\n"
        )
    };
    let pods = [
        pod("ended", "short", "restartPolicy: Never,"),
        pod("gated", "v1", "schedulingGates: [{name: a.io/wait}],"),
        pod("leaving", "v1", "nodeSelector: {a: b},"),
        pod("open", "v1", "readinessGates: [{conditionType: PodScheduled}],"),
        pod("sick", "sick", ""),
    ];
    let steps = crate::common::steps(&[
        "delete pods ended leaving --wait=false",
        "get pods -o wide --no-headers",
        "get pods -o custom-columns=IP:.status.podIP,NODE:.spec.nodeName --no-headers",
    ]);
    let images = "images: {short: completes, sick: never-ready}";
    let results =
        crate::common::try_run(&format!("{images}\nobjects:\n{}{steps}", pods.concat())).unwrap();
    let columns = |step: usize, wanted: &[usize]| -> Vec<String> {
        let rows = results[step].outcomes[0]
            .output
            .lines()
            .map(|row| Vec::from_iter(row.split_whitespace()));
        rows.map(|cells| Vec::from_iter(wanted.iter().map(|at| cells[*at])).join(" ")).collect()
    };
    assert_eq!(
        columns(1, &[0, 1, 2, 8]),
        [
            "ended 0/3 Completed <none>",
            "gated 0/3 SchedulingGated <none>",
            "leaving 0/3 Terminating <none>",
            "open 3/3 Running 1/1",
            "sick 1/3 Running <none>",
        ]
    );
    assert_eq!(columns(1, &[5, 6]), columns(2, &[0, 1]));
}
