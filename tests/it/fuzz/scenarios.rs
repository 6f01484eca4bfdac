//! Changed command lines, manifests and scenarios, read and run through the library.

use std::fs;

use itertools::Itertools;
use kubedrill::explore::{self, Options};
use kubedrill::kubectl::NoFiles;
use kubedrill::scenario::Scenario;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::fuzz;
use super::mutation::mutated;
use crate::common::steps;

/// A scenario gives outcomes, or says what is wrong with it.
fn runs_or_is_refused(text: &str) {
    let options = Options { output: true, ..Options::default() };
    match Scenario::read("fuzz.yaml", text, &NoFiles).map(|it| explore::run(&it, &options)) {
        Ok(Ok(steps)) => assert!(steps.iter().all(|step| !step.outcomes.is_empty())),
        Ok(Err(problem)) => assert!(!problem.cause.is_empty()),
        Err(problems) => assert!(!problems.is_empty()),
    }
}

fn scenarios_in(folder: &str) -> Vec<String> {
    let paths =
        WalkDir::new(folder).sort_by_file_name().into_iter().map(|it| it.unwrap().into_path());
    let paths = paths.filter(|path| path.extension().is_some_and(|ending| ending == "yaml"));
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn command_lines_with_their_selectors_paths_patches_schedules_and_quantities() {
    let lines = include_str!("lines.txt").lines().collect_vec();
    let after = steps(&["wait: 3m", "describe all,quota,pdb,nodes", "get all"]);
    let scenario = |rng: &mut fastrand::Rng| {
        let line = rng.choice(&lines).unwrap();
        let step = json!({"run": format!("kubectl {}", mutated(rng, line))});
        format!("{}  - {step}\n{}", include_str!("cluster.yaml"), &after["steps:\n".len()..])
    };
    fuzz(200, scenario, runs_or_is_refused);
}

#[test]
fn manifests_of_every_kind() {
    let lines = include_str!("../../../src/api/tests/verdicts.txt").lines();
    let manifests = lines.filter(|line| line.starts_with('{')).collect_vec();
    let scenario = |rng: &mut fastrand::Rng| {
        let valid = *rng.choice(&manifests).unwrap();
        let parsed: Value = serde_json::from_str(valid).unwrap();
        let (kind, changed) = (parsed["kind"].as_str().unwrap(), mutated(rng, valid));
        let [first, second] = if rng.bool() { [valid, &changed] } else { [&changed, valid] };
        let lines = [
            "apply -f first.json",
            "run one --image=i",
            "wait: 3m",
            &format!("describe {kind}"),
            "apply -f second.json",
            &format!("get {kind} -o wide"),
            &format!("delete {kind} --all --wait=false"),
        ];
        format!("files: {}\n{}", json!({"first.json": first, "second.json": second}), steps(&lines))
    };
    fuzz(200, scenario, runs_or_is_refused);
}

#[test]
fn whole_scenarios() {
    let all = [scenarios_in("scenarios"), scenarios_in("tests/recordings")].concat();
    let scenario = |rng: &mut fastrand::Rng| {
        let valid = rng.choice(&all).unwrap();
        mutated(rng, valid)
    };
    fuzz(100, scenario, runs_or_is_refused);
}

#[test]
fn parameters_and_placeholders() {
    let valid = "parameters:
  app: [web, 파드]
  size: [{start: 2, end: 5}, {start: 1, end: 0}]
title: <<app>> at <<size.start - 1>>
steps:
  - run: kubectl create deployment d --image=<<app>> --replicas=<<size.end + 1>>
    expect: {pods: [{name: d-*, count: <<size.end + 1>>}]}
";
    fuzz(200, |rng| mutated(rng, valid), runs_or_is_refused);
}
