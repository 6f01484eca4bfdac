//! The functions at the crate's root.

use kubedrill::Status;

use crate::sandbox::{ADOPTED, NOT_ADOPTED, Sandbox, adoption};

#[test]
fn a_folder_gets_the_verdicts_and_outcomes_that_the_command_gives() {
    let sandbox = Sandbox::new();
    sandbox.write("s/a.yaml", adoption(&format!("expect: {ADOPTED}")));
    sandbox.write("s/b.yaml", adoption(&format!("expect: {NOT_ADOPTED}")));
    sandbox.write("s/c.yaml", adoption("")).write("s/d.yaml", "stpes: []");
    let verdicts = kubedrill::run(sandbox.path("s")).unwrap();
    let statuses: Vec<_> = verdicts.iter().map(|verdict| verdict.status).collect();
    assert_eq!(statuses, [Status::Passed, Status::Failed, Status::Unchecked, Status::Invalid]);
    assert!(verdicts[1].findings.contains("+ stray"), "{}", verdicts[1].findings);
    assert!(verdicts[3].findings.contains("stpes") && verdicts[3].steps.is_empty());
    let report = sandbox.run("run s --format json").json();
    let outcomes = serde_json::to_value(&verdicts[0].steps[0].outcomes).unwrap();
    assert_eq!(outcomes, report["scenarios"][0]["steps"][0]["outcomes"]);
}

#[test]
fn endpoints_and_paths_are_those_of_the_report() {
    let sandbox = Sandbox::new();
    let text = "steps:
      - run: kubectl create deployment web --image=a --replicas=2
      - run: kubectl expose deployment web --port=80
      - {run: kubectl set image deployment/web a=b, ask: {fields: [path]}}";
    let report = sandbox.write("a.yaml", text).run("run a.yaml --format json").json();
    let outcomes = &kubedrill::run_text("a.yaml", text).steps[2].outcomes;
    assert_eq!((outcomes[0].endpoints[0].pods.len(), outcomes[0].path[0].most_pods), (2, 3));
    assert_eq!(serde_json::json!(outcomes), report["scenarios"][0]["steps"][2]["outcomes"]);
}

#[test]
fn a_missing_snapshot_fails_and_an_empty_folder_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("scenarios/a.yaml", adoption("")).write("snapshots/.keep", "");
    assert_eq!(kubedrill::run(sandbox.path("scenarios")).unwrap()[0].status, Status::Failed);
    let error = kubedrill::run(sandbox.path("snapshots")).unwrap_err();
    assert!(error.to_string().starts_with("no scenario found"), "{error}");
}

#[test]
fn a_text_reads_manifests_in_its_own_folder_alone() {
    let sandbox = Sandbox::new();
    let map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: m}}";
    sandbox.write("in/map.yaml", map).write("map.yaml", map);
    let status = |name: &str| {
        let text = format!("\u{feff}steps:\r\n  - run: kubectl apply -f {name}\r\n");
        kubedrill::run_text(sandbox.path("in/a.yaml"), &text).status
    };
    assert_eq!([status("map.yaml"), status("../map.yaml")], [Status::Unchecked, Status::Invalid]);
}

#[test]
fn grades_have_marks_and_misconceptions_and_never_a_doubtful_key() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", adoption("ask: {points: 100}"));
    sandbox.write("in/right.yaml", format!("answers: {{a: {{adopt: {ADOPTED}}}}}"));
    sandbox.write("in/wrong.yaml", format!("answers: {{a: {{adopt: {NOT_ADOPTED}}}}}"));
    let grade = || kubedrill::grade(sandbox.path("a.yaml"), sandbox.path("in"));
    sandbox.write("in/essay.docx", "");
    let kubedrill::Grades { students: grades, warnings, .. } = grade().unwrap();
    assert!(matches!(&warnings[..], [only] if only.contains("essay.docx")), "{warnings:?}");
    let scores: Vec<_> = grades.iter().map(|own| (&*own.student, own.score, own.max)).collect();
    assert_eq!(scores, [("right", 100.0, 100.0), ("wrong", 54.16, 100.0)]);
    assert_eq!(grades[1].questions[0].question, "a/adopt");
    assert!(grades[1].questions[0].misconceptions.contains(&"owns-only-what-it-created"));
    sandbox.write("a.yaml", adoption(&format!("ask: true\n    expect: {NOT_ADOPTED}")));
    assert!(grade().unwrap_err().to_string().contains("fails its expect"));
}
