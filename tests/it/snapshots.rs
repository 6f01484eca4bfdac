//! The shipped snapshots through insta, and how `kubedrill run` keeps snapshots.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use kubedrill::kubectl::Files;
use kubedrill::scenario::Scenario;
use kubedrill::value::Str;
use kubedrill::{explore, snapshot};
use walkdir::WalkDir;

use crate::sandbox::{Sandbox, adoption, finish};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// The files beside a scenario.
struct Beside<'a>(&'a Path);

impl Files for Beside<'_> {
    fn read(&self, name: &str, _: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        let text = fs::read_to_string(self.0.with_file_name(name));
        Ok(vec![(name.into(), text.map_err(|error| format!("{name}: {error}"))?.into())])
    }
}

#[test]
fn insta_agrees_with_the_snapshot_of_every_exercise() {
    let scenarios = Path::new(PROJECT).join("scenarios");
    let mut asserted = 0;
    for entry in WalkDir::new(&scenarios).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "yaml") {
            continue;
        }
        let (name, text) = (path.to_string_lossy(), fs::read_to_string(&path).unwrap());
        let Some(read) = Scenario::read_unless_manifest(&name, &text, &Beside(&path)) else {
            continue;
        };
        let scenario = read.unwrap();
        let run = |variant| explore::run(variant, &Default::default()).unwrap();
        let results: Vec<_> = scenario.variants().map(run).collect();
        let chapter = path.parent().unwrap().strip_prefix(&scenarios).unwrap();
        insta::with_settings!({
            snapshot_path => Path::new(PROJECT).join("snapshots").join(chapter),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(scenario.id.as_str(), snapshot::render_variants(&scenario, &results));
        });
        asserted += 1;
    }
    assert!(asserted >= 15, "only {asserted} exercises");
}

#[test]
fn every_exercise_passes_and_no_snapshot_is_orphaned() {
    let report =
        finish(Sandbox::new().command("run scenarios --format json").current_dir(PROJECT)).json();
    for scenario in report["scenarios"].as_array().unwrap() {
        assert_eq!(scenario["status"], "passed", "{} {}", scenario["error"], scenario["failures"]);
    }
    assert_eq!(report["orphaned_snapshots"], serde_json::json!([]));
}

#[test]
fn only_update_writes_and_then_a_change_fails_at_its_step() {
    let sandbox = Sandbox::new();
    sandbox.write("scenarios/week/a.yaml", adoption(""));
    sandbox.run("run scenarios").has(0, &["1 unchecked"]);
    assert!(!sandbox.path("snapshots").exists());

    sandbox.run("run scenarios --update").has(0, &["1 snapshot written"]);
    let stored = sandbox.read("snapshots/week/a.snap");
    sandbox.write("snapshots/week/a.snap", stored.replace('\n', "\r\n"));
    for path in ["scenarios", "scenarios/week", "./scenarios/week/../week/a.yaml"] {
        sandbox.run(&format!("run {path}")).has(0, &["1 passed\n"]);
    }
    finish(sandbox.command("run .").current_dir(sandbox.path("scenarios/week")))
        .has(0, &["1 passed\n"]);

    sandbox.write("scenarios/week/a.yaml", adoption("").replace("replicas: 3", "replicas: 4"));
    sandbox
        .run("run scenarios")
        .has(1, &["a.yaml:5:5", "-   web-* x2", "+   web-* x3", "--update"]);
    sandbox.write("scenarios/new.yaml", adoption(""));
    sandbox.run("run scenarios/new.yaml").has(1, &["snapshots/new.snap is missing"]);
}

#[test]
fn several_outcomes_show_their_common_rows_once() {
    let sandbox = Sandbox::new();
    let steps = "\n  - wait: 1h\n  - run: kubectl scale rs web --replicas=2\n  - run: kubectl delete pod nobody";
    sandbox
        .write("a.yaml", adoption(steps))
        .run("run a.yaml --update --snapshots kept")
        .has(0, &[]);
    let expected = "\
---
source: kubedrill run
---
step adopt: apply ReplicaSet/web
  NAME            OWNER           STATUS     BORN  IMAGES  LABELS
  stray           ReplicaSet/web  Running    0     httpd   app=web
  web-* x2        ReplicaSet/web  Running    1     nginx   app=web
  ReplicaSet/web  none            desired 3

step 2: wait 1h
  no change

step 3: kubectl scale rs web --replicas=2
  NAME            OWNER           STATUS     BORN  IMAGES  LABELS
  web-*           ReplicaSet/web  Running    1     nginx   app=web
  ReplicaSet/web  none            desired 2
  -- outcome 1 of 2: also
  stray           ReplicaSet/web  Running    0     httpd   app=web
  -- outcome 2 of 2: also
  web-*           ReplicaSet/web  Running    1     nginx   app=web

step 4: kubectl delete pod nobody
  rejected
  no change
";
    assert_eq!(sandbox.read("kept/a.snap"), expected);
}

#[test]
fn a_snapshot_holds_nothing_arbitrary() {
    let sandbox = Sandbox::new();
    let text =
        "nodes: [n1, n2]\nsteps: [{run: kubectl create deployment web --image=nginx --replicas=2}]";
    sandbox.write("scenarios/a.yaml", text).run("run scenarios --update").has(0, &[]);
    let stored = sandbox.read("snapshots/a.snap");
    assert!(stored.contains("web-#1-* x2") && stored.contains("n1 or alike"), "{stored}");
    assert!(!stored.contains("hash"), "{stored}");
}

#[test]
fn an_orphan_is_reported_only_where_the_whole_folder_ran_and_is_never_deleted() {
    let sandbox = Sandbox::new();
    sandbox.write("scenarios/week/a.yaml", adoption("")).write("snapshots/gone.snap", "old");
    for line in ["run scenarios --update", "run scenarios", "run ."] {
        sandbox.run(line).has(0, &["orphaned  snapshots/gone.snap", "1 orphaned"]);
    }
    for part in
        ["scenarios/week", "scenarios/week/a.yaml", "scenarios --filter a", "scenarios --shard 1/1"]
    {
        sandbox.run(&format!("run {part}")).has(0, &["1 passed\n"]);
    }
}

#[test]
fn update_needs_a_place_of_its_own_for_each_snapshot() {
    let sandbox = Sandbox::new();
    sandbox.write("x/a.yaml", adoption("")).write("y/a.yaml", adoption(""));
    sandbox.run("run x --update").has(2, &["--snapshots DIR"]);
    sandbox
        .run("run x y --update --snapshots kept")
        .has(2, &["is already the snapshot of x/a.yaml"]);
}
