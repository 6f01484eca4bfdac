//! `kubedrill run`: finding scenarios, expectations, formats and exit codes.

use std::process::Stdio;

use itertools::Itertools;
use serde_json::json;

use crate::sandbox::{ADOPTED, Ended, NOT_ADOPTED, Sandbox, adoption, finish};

const MANIFEST: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n";

/// A folder `s` with a scenario of each status, and a manifest.
fn one_of_each() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("s/a-passes.yaml", adoption(&format!("expect: {ADOPTED}")))
        .write("s/b-fails.yaml", adoption(&format!("expect: {NOT_ADOPTED}")))
        .write("s/c-invalid.yaml", adoption("expect: {pdos: []}"))
        .write("s/deep/d-unchecked.YML", "steps: [{wait: 1s}]")
        .write("s/manifest.yaml", MANIFEST)
        .write("s/.github/workflow.yaml", "on: push");
    sandbox
}

fn field_of_each(ended: &Ended, field: &str) -> Vec<String> {
    let report = ended.json();
    let scenarios = report["scenarios"].as_array().unwrap();
    scenarios.iter().map(|scenario| scenario[field].as_str().unwrap().to_owned()).collect()
}

fn code_for(expect: &str) -> i32 {
    Sandbox::new().write("a.yaml", adoption(&format!("expect: {expect}"))).run("run a.yaml").code
}

#[test]
fn an_invalid_scenario_does_not_stop_the_others_and_the_worst_sets_the_exit_code() {
    let sandbox = one_of_each();
    let all = sandbox.run("run s --format json");
    assert_eq!(
        field_of_each(all.has(2, &[]), "status"),
        ["passed", "failed", "invalid", "unchecked"]
    );
    sandbox.run("run s/a-passes.yaml s/deep").has(0, &["1 passed, 1 unchecked"]);
    sandbox.run("run s/a-passes.yaml s/b-fails.yaml").has(1, &["1 passed, 1 failed"]);
    sandbox.run("run s/c-invalid.yaml").has(2, &["s/c-invalid.yaml:14:", "did you mean `pods`?"]);
}

#[test]
fn json_has_the_documented_shape() {
    let report = one_of_each().run("run s/a-passes.yaml --format json").json();
    let scenario = &report["scenarios"][0];
    assert_eq!([&scenario["id"], &scenario["path"]], ["a-passes", "s/a-passes.yaml"]);
    assert!(scenario["error"].is_null());
    let outcome = &scenario["steps"][0]["outcomes"][0];
    assert_eq!(outcome["output"], "replicaset.apps/web created\n");
    assert_eq!(
        outcome["pods"][1],
        json!({"name": "web-#1", "namespace": "default", "owner": "ReplicaSet/web",
               "labels": {"app": "web"}, "images": ["nginx"], "status": "Running",
               "ready": true, "node": "node-1", "born": 1})
    );
    assert_eq!(
        outcome["workloads"],
        json!([{"name": "ReplicaSet/web", "namespace": "default", "owner": null, "desired": 3}])
    );
}

#[test]
fn a_failure_shows_its_line_and_a_diff() {
    let diff = "\
    - stray     owner: none
    + stray     owner: ReplicaSet/web
      web-* x2  owner: ReplicaSet/web
    - web-*     owner: ReplicaSet/web
";
    one_of_each().run("run s/b-fails.yaml").has(1, &["s/b-fails.yaml:5:5: step adopt", diff]);
}

#[test]
fn rows_are_assigned_to_pods_and_account_for_each_exactly_once() {
    assert_eq!(code_for("{pods: [{count: 2, owner: rs/web}, {name: stray}]}"), 0);
    assert_eq!(code_for("{pods: [{count: 2}, {image: httpd, born: 0, ready: true}]}"), 0);
    assert_eq!(code_for("{pods: [stray, 'web-*', 'web-#1']}"), 0);
    assert_eq!(code_for("{workloads: [{name: rs/web, owner: none, desired: 3}]}"), 0);
    assert_eq!(code_for("{output: [web created]}"), 0);
    for wrong in [
        "{pods: [stray, 'web-*']}",
        "{pods: [stray, 'web-#1', 'web-#1']}",
        "{pods: [stray, {name: web-*, count: 2000000000}]}",
        "{pods: [{count: 3, labels: {app: api}}]}",
        "{pods: [{count: 3, image: nginx}]}",
        "{pods: [{count: 3, status: Pending}]}",
        "{pods: [{count: 3, node: none}]}",
        "{pods: [{count: 3, namespace: other}]}",
        "{workloads: [{name: deployment/web}]}",
        "{workloads: [{name: rs/web, desired: 2}]}",
        "{rejected: true}",
        "{output: [deleted]}",
    ] {
        assert_eq!(code_for(wrong), 1, "{wrong}");
    }
}

#[test]
fn an_expect_must_hold_in_every_outcome() {
    let scale = |expect: &str| {
        let step = format!(
            "\n  - wait: 1h\n  - run: kubectl scale rs web --replicas=2\n    expect: {expect}"
        );
        Sandbox::new().write("a.yaml", adoption(&step)).run("run a.yaml")
    };
    let (kept, lost) = ("{pods: [stray, web-*]}", "{pods: [{name: web-*, count: 2}]}");
    scale(kept).has(1, &["of 2", "any-of"]);
    scale(&format!("{{any-of: [{kept}, {lost}]}}")).has(0, &[]);
}

#[test]
fn finding_no_scenario_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("m/manifest.yaml", MANIFEST);
    sandbox.run("run m").has(2, &["no scenario found in m"]);
    sandbox.run("run m --shard 2/2").has(2, &["no scenario found in m"]);
    sandbox.run("run m/manifest.yaml").has(2, &["is a manifest"]);
    sandbox.run("run absent").has(2, &["absent: no such file"]);
    one_of_each().run("run s --filter zzz").has(2, &["no scenario matches --filter zzz"]);
}

#[test]
fn filters_tags_and_shards_select_scenarios() {
    let sandbox = one_of_each();
    let ids = |options: &str| {
        field_of_each(&sandbox.run(&format!("run s --format json {options}")), "id")
    };
    assert_eq!(ids("--filter passes --filter deep/"), ["a-passes", "d-unchecked"]);
    assert_eq!(ids("--tag adoption"), ["a-passes", "b-fails", "c-invalid"]);
    let shards = ["1/3", "2/3", "3/3"].map(|shard| ids(&format!("--shard {shard}")));
    assert_eq!(shards.concat().into_iter().sorted().collect_vec(), ids("s/a-passes.yaml"));
    sandbox.run("run s --shard 9/9").has(0, &["0 passed"]);
    sandbox.run("run s --shard 0/3").has(2, &["K from 1 to N"]);
}

#[test]
fn the_number_of_threads_does_not_change_the_report() {
    let sandbox = one_of_each();
    for format in ["text", "json", "junit"] {
        let on = |jobs: u8| sandbox.run(&format!("run s --format {format} --jobs {jobs}"));
        assert_eq!(on(1), on(4));
    }
}

#[test]
fn junit_and_annotations_carry_failures() {
    let sandbox = one_of_each();
    sandbox.write("s/e<&,.yaml", "steps: [{wiat: 1s}]");
    let ended = sandbox.run("run s --format junit --annotations");
    ended.has(
        2,
        &["::error file=s/b-fails.yaml,line=5,col=5,title=", "%0A- stray", "file=s/e<&%2C.yaml"],
    );
    let report = quick_junit::Report::deserialize_from_str(&ended.stdout).unwrap();
    assert_eq!((report.tests, report.failures, report.errors), (5, 1, 2));
    assert_eq!(report.test_suites[0].test_cases[4].name.as_str(), "s/e<&,.yaml");
}

#[test]
fn colour_follows_the_flag_and_no_color_and_never_comes_from_a_file() {
    let sandbox = one_of_each();
    sandbox.write("s/f\x1b[2J.yaml", adoption(r#"expect: {pods: ["\e[31m"], output: "\e]0;x\a"}"#));
    let is_coloured = |line: &str, variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        finish(sandbox.command(line).envs(variables)).stdout.contains('\x1b')
    };
    assert!(!is_coloured("run s", &[]));
    assert!(is_coloured("run s --color always", &[]));
    assert!(is_coloured("run s", &["CLICOLOR_FORCE"]));
    assert!(!is_coloured("run s", &["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = one_of_each();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended = finish(sandbox.command("run s/a-passes.yaml").stdout(Stdio::from(writer)));
    assert_eq!((ended.code, ended.stderr.as_str()), (0, ""));
}

#[test]
fn a_scenario_reads_files_only_in_its_own_folder_and_those_given() {
    let sandbox = Sandbox::new();
    let applies = |name: &str| {
        format!("steps: [{{run: kubectl apply -f {name}, expect: {{output: settings}}}}]")
    };
    sandbox
        .write("course/common/m.yaml", MANIFEST)
        .write("course/week/up.yaml", applies("../common"));
    sandbox.run("run course").has(0, &["1 passed"]);
    sandbox.run("run course/week").has(2, &["leads outside"]);
    #[cfg(unix)]
    {
        sandbox.write("course/week/linked.yaml", applies("m.yaml"));
        std::os::unix::fs::symlink("../common/m.yaml", sandbox.path("course/week/m.yaml")).unwrap();
        sandbox.run("run course/week/linked.yaml").has(2, &["leads outside"]);
    }
}

#[test]
fn special_and_oversized_files_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("s/a.yaml", "objects: [big.json]\nsteps: [{wait: 1s}]");
    std::fs::File::create(sandbox.path("s/big.json")).unwrap().set_len(1 << 30).unwrap();
    sandbox.run("run s").has(2, &["big.json", "over the limit"]);
    #[cfg(unix)]
    {
        let _socket = std::os::unix::net::UnixListener::bind(sandbox.path("s/b.yaml")).unwrap();
        sandbox.run("run s").has(2, &["s/b.yaml: cannot be read: it is not an ordinary file"]);
    }
}

#[test]
fn every_help_shows_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").has(0, &["Examples:\n  kubedrill "]).stdout.clone();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.get(2..)?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.contains(&"autograder"), "{help}");
    for name in names {
        sandbox
            .run(&format!("{name} --help"))
            .has(0, &["Examples:\n  ", &format!("kubedrill {name}")]);
    }
}
