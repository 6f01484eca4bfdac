//! `kubedrill init` and `kubedrill new`, and the path of docs/authoring.md.

use crate::sandbox::Sandbox;

#[test]
fn a_new_course_runs_and_grades_with_a_new_exercise_in_it() {
    let sandbox = Sandbox::new();
    sandbox.run("init c").has(0, &["cd c"]);
    sandbox.run("new c/scenarios/week/mine").has(0, &["c/snapshots/week/mine.snap", "--update"]);
    let link = "# yaml-language-server: $schema=../../scenario.schema.json\n";
    assert!(sandbox.read("c/scenarios/week/mine.yaml").starts_with(link));
    assert_eq!(sandbox.read("c/scenario.schema.json"), sandbox.run("schema").stdout);
    sandbox.run("run c/scenarios").has(0, &["passed    c/scenarios/week/mine.yaml"]);
    sandbox
        .run("grade c/scenarios/01-replicas --submissions c/samples/answers")
        .has(0, &["sample-a"]);
}

#[test]
fn the_documented_answer_to_a_new_exercise_earns_full_marks() {
    let page = include_str!("../../docs/authoring.md");
    let answer = page.split("=handed-in/me.yaml\n").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::new();
    sandbox.run("new mine.yaml").has(0, &["wrote scenario.schema.json"]);
    sandbox.run("check mine.yaml").has(0, &["0 errors, 0 warnings"]);
    sandbox.run("handout mine.yaml --out week-1").has(0, &[]);
    sandbox.run("check --answers week-1/answers.yaml").has(0, &["[unanswered]", "[no-student]"]);
    sandbox.write("in/me.yaml", answer);
    sandbox.run("check --answers in/me.yaml mine.yaml").has(0, &["0 errors, 0 warnings"]);
    sandbox.run("grade mine.yaml --submissions in").has(0, &["2 of 2"]);
}

#[test]
fn nothing_is_overwritten_and_nothing_is_half_written() {
    let sandbox = Sandbox::new();
    sandbox.write("c/README.md", "mine").write("a.yaml", "mine");
    sandbox.run("init c").has(2, &["c/README.md exists"]);
    sandbox.run("init a.yaml").has(2, &["cannot write"]);
    sandbox.run("new a.yaml").has(2, &["a.yaml exists"]);
    sandbox.run("new c").has(2, &["is a folder"]);
    assert_eq!(sandbox.path("c").read_dir().unwrap().count(), 1);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2);
    sandbox.write("scenario.schema.json", "mine").run("new b.yaml").has(0, &[]);
    for name in ["c/README.md", "a.yaml", "scenario.schema.json"] {
        assert_eq!(sandbox.read(name), "mine");
    }
}

#[test]
fn a_chapter_graded_alone_counts_the_other_exercises() {
    let sandbox = Sandbox::new();
    sandbox.run("new mine.yaml").has(0, &[]);
    sandbox.write(
        "in/me.yaml",
        "answers: {one: {}, two: {}, three: {}, four: {}, five: {}, mine: {}}",
    );
    let graded = sandbox.run("grade mine.yaml --submissions in");
    let told = format!("{}{}", graded.stdout, graded.stderr);
    assert!(told.contains("unknown exercises: `one`, `two`, `three` and 2 more"), "{told}");
}

#[test]
fn the_answers_schema_has_every_key_of_a_blank_answer_file() {
    let sandbox = Sandbox::new();
    sandbox.run("new mine.yaml").has(0, &[]);
    sandbox.run("handout mine.yaml --out sheet").has(0, &[]);
    let blank: serde_json::Value =
        serde_yaml::from_str(&sandbox.read("sheet/answers.yaml")).unwrap();
    let schema = sandbox.run("schema answers").json();
    for key in blank.as_object().unwrap().keys() {
        assert!(schema["properties"][key]["description"].is_string(), "{key}");
    }
    for key in blank["answers"]["mine"]["delete"].as_object().unwrap().keys() {
        let allowed = &schema["definitions"]["PredictionForm"]["properties"][key];
        assert!(allowed.to_string().contains(r#"{"type":"null"}"#), "{key}: {allowed}");
    }
}
