//! The stated limits are the real ones, and input past them is refused.

use std::collections::BTreeMap;

use itertools::Itertools;
use kubedrill::kubectl::NoFiles;
use kubedrill::limits;
use kubedrill::lms::Roster;
use kubedrill::scenario::Scenario;
use regex_lite::Regex;
use serde_json::json;

use crate::common::{steps, try_run};
use crate::sandbox::Sandbox;

/// The value of a product or a shift of numbers and `known` constants.
fn evaluate(expression: &str, known: &BTreeMap<&str, f64>) -> f64 {
    if let Some((number, shift)) = expression.split_once(" << ") {
        return evaluate(number, known) * evaluate(shift, known).exp2();
    }
    let factor = |word: &str| word.replace('_', "").parse().unwrap_or_else(|_| known[word]);
    expression.split(" * ").map(factor).product()
}

#[test]
fn the_page_states_every_limit() {
    let mut real = BTreeMap::new();
    let constant = Regex::new(r"pub const (\w+): \w+ = (.*);").unwrap();
    for found in constant.captures_iter(include_str!("../../src/limits.rs")) {
        real.insert(found.get(1).unwrap().as_str(), evaluate(&found[2], &real));
    }
    let row = Regex::new(r"\| ([\d,]+) ?(\w*) \| `(\w+)` \|").unwrap();
    let stated = row.captures_iter(include_str!("../../docs/limits.md")).map(|found| {
        let unit = match &found[2] {
            "MiB" => 1 << 20,
            "GiB" => 1 << 30,
            "days" => 24 * 3600,
            _ => 1,
        };
        let number: f64 = found[1].replace(',', "").parse().unwrap();
        (found.get(3).unwrap().as_str(), number * f64::from(unit))
    });
    assert_eq!(stated.collect::<BTreeMap<_, _>>(), real);
    assert_eq!(real["FILE_BYTES"], limits::FILE_BYTES as f64);
}

#[test]
fn two_billion_pods_are_refused_for_every_kind() {
    let template =
        "template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}";
    let replicas = format!("replicas: 2000000000, {template}");
    let selected = format!("selector: {{matchLabels: {{a: b}}}}, {replicas}");
    let job = template.replace("spec: {", "spec: {restartPolicy: Never, ");
    for (version, kind, spec) in [
        ("v1", "ReplicationController", replicas),
        ("apps/v1", "ReplicaSet", selected.clone()),
        ("apps/v1", "Deployment", selected.clone()),
        ("apps/v1", "StatefulSet", format!("podManagementPolicy: Parallel, {selected}")),
        ("apps/v1", "StatefulSet", selected),
        ("batch/v1", "Job", format!("parallelism: 2000000000, {job}")),
        ("batch/v1", "Job", format!("completions: 2000000000, {job}")),
    ] {
        let apply = format!(
            "apply: {{apiVersion: {version}, kind: {kind}, metadata: {{name: w}}, spec: {{{spec}}}}}"
        );
        let refusal = try_run(&steps(&[&apply])).unwrap_err();
        assert!(refusal.contains("400000 objects"), "{kind}: {refusal}");
    }
}

#[test]
fn a_json_patch_cannot_double_an_object_without_end() {
    let is_rejected = |paths: Vec<String>| {
        let copy = |path| json!({"op": "copy", "from": "/metadata", "path": path});
        let patch = json!(paths.iter().map(copy).collect_vec());
        let line = format!("patch configmap c --type=json -p '{patch}'");
        try_run(&steps(&["create configmap c", &line])).map(|all| all[1].outcomes[0].rejected)
    };
    let wider = |copies| (0..copies).map(|at| format!("/metadata/a{at}")).collect();
    assert_eq!(is_rejected(wider(3)), Ok(false));
    assert_eq!(is_rejected(wider(40)), Ok(true));
    let deeper = (0..8).map(|at| format!("/metadata{}", "/a".repeat(1 << at)));
    assert!(is_rejected(deeper.collect()).unwrap_err().contains("over 100 levels deep"));
}

#[test]
fn mistakes_past_the_limit_are_counted() {
    let text = format!("tags: [{}]\nsteps: [{{wait: 1s}}]", "{},".repeat(limits::FINDINGS + 7));
    let found = Scenario::read("a.yaml", &text, &NoFiles).unwrap_err();
    assert_eq!(found.len(), limits::FINDINGS + 1);
    assert_eq!(found[limits::FINDINGS].cause, "7 more mistakes are not listed");
}

#[test]
fn a_file_of_too_many_values_is_refused() {
    let text = format!("steps:\n{}", "- a\n".repeat(limits::YAML_VALUES));
    let found = Scenario::read("a.yaml", &text, &NoFiles).unwrap_err();
    assert_eq!(found[0].cause, "the file is over the limit of 2000000 values");
}

#[test]
fn a_roster_may_have_many_empty_columns_but_not_too_many_cells() {
    let read = |text: String| Roster::read("a.csv", &text).map_err(|problem| problem.cause);
    let wide = format!("id\n42{}", ",".repeat(16_383));
    assert_eq!(read(wide.clone()).unwrap().people[0].id, "42");
    assert_eq!(read(wide + "x").unwrap_err(), "the roster is over the limit of 5000 columns");
    let long = format!("id\n{}", "1\n".repeat(limits::ROSTER_ROWS + 1));
    assert_eq!(read(long).unwrap_err(), "the roster is over the limit of 200000 rows");
}

#[test]
fn a_header_below_too_many_title_rows_is_said_to_be_out_of_reach() {
    let read = |titles| Roster::read("a.csv", &format!("{}id\n42\n", "Title\n".repeat(titles)));
    assert_eq!(read(limits::ROSTER_TITLE_ROWS - 1).unwrap().people[0].id, "42");
    assert!(read(limits::ROSTER_TITLE_ROWS).err().unwrap().cause.contains("the first 50 rows"));
}

#[test]
fn a_manifest_past_a_limit_makes_the_scenario_invalid() {
    let aliases = |value: String, uses| format!("a: &a {value}\nb: [{}]", "*a,".repeat(uses));
    // Each `\'` takes a pass of its own over the whole text.
    let respelt = format!("a: [{}]\nb: {}", r#""\'","#.repeat(40), "x".repeat(1 << 20));
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", steps(&["apply -f m.yaml"]));
    for (manifest, texts) in [
        (aliases(format!("[{}]", "x,".repeat(1000)), 1000), ["1000000 values", "of large values"]),
        (aliases("x".repeat(1 << 20), 65), ["limit of 64 MiB", "of long text"]),
        ("[".repeat(101) + &"]".repeat(101), ["max depth of 100", "less deeply"]),
        (r#"{"a":"#.repeat(200) + "1" + &"}".repeat(200), ["max depth of 100", "less deeply"]),
        (respelt, ["limit of 32 MiB", "as JSON"]),
    ] {
        sandbox.write("m.yaml", manifest).run("run a.yaml").has(2, &texts);
    }
}

#[test]
fn a_jsonpath_that_visits_too_much_is_refused() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: p}, \
                  spec: {containers: [{name: c, image: i, args: [a]}]}}";
    let zeros = ["0"; 1500].join(",");
    let get = format!("get pod p -o 'jsonpath={{.spec.containers[{zeros}].args[{zeros}]}}'");
    let refusal = try_run(&steps(&[&format!("apply: {pod}"), &get])).unwrap_err();
    assert!(refusal.contains("visits more than 2000000 values"), "{refusal}");
}

#[test]
fn a_time_out_is_kept_or_refused_but_never_cut_short() {
    let run = |line: &str| try_run(&steps(&["run p --image=i", line, "get pod p --no-headers"]));
    let wait = |goal, timeout| run(&format!("wait pod/p --for={goal} --timeout={timeout}"));
    assert!(!wait("condition=Ready", "9000h").unwrap()[1].outcomes[0].rejected);
    assert!(wait("delete", "9000h").unwrap_err().contains("past the limit of 8784h"));
    assert!(wait("delete", "8784h").unwrap()[1].outcomes[0].rejected);
    // kubectl takes a negative time-out for a week.
    let week = wait("delete", "-1s").unwrap();
    assert!(week[1].outcomes[0].rejected && week[2].outcomes[0].output.ends_with(" 7d\n"));
    assert!(run("delete pod p --timeout=-1s").unwrap_err().contains("a negative --timeout"));
    for flag in ["timeout=169h", "skip-wait-for-delete-timeout=999999999"] {
        let refusal = run(&format!("drain node-1 --force --{flag}")).unwrap_err();
        assert!(refusal.contains("over the limit of 168h"), "{refusal}");
    }
}

#[test]
fn an_oversized_report_or_answer_gets_a_fix_that_can_help() {
    let sandbox = Sandbox::new();
    sandbox.write("e/a.yaml", steps(&["run p --image=i"]) + "    ask: true\n");
    for (name, limit) in [("old.json", limits::REPORT_BYTES), ("in/s.yaml", limits::FILE_BYTES)] {
        sandbox.write(name, "");
        std::fs::File::create(sandbox.path(name)).unwrap().set_len(limit as u64 + 1).unwrap();
    }
    let report = sandbox.run("grade e --submissions in --against old.json");
    report.has(2, &["limit of 1024 MiB", "grade fewer students"]);
    let answer = format!("{:?}", sandbox.run("grade e --submissions in"));
    assert!(answer.contains("limit of 16 MiB") && !answer.contains("split"), "{answer}");
}
