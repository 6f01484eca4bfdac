//! `kubedrill grade`: what it refuses, what it survives, and its formats.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{ADOPTED, NOT_ADOPTED, Sandbox, adoption, finish};

const GRADE: &str = "grade course --submissions class";

pub fn course() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("course/e.yaml", adoption("ask: {points: 2}"));
    sandbox
}

pub fn sheet(answer: &str) -> String {
    format!("answers:\n  e:\n    adopt: {answer}\n")
}

fn students(sandbox: &Sandbox) -> Vec<Value> {
    let report = sandbox.run(&format!("{GRADE} --format json")).has(0, &[]).json();
    report["students"].as_array().unwrap().clone()
}

#[test]
fn json_has_the_documented_shape() {
    let sandbox = course();
    sandbox.write("class/x.yaml", format!("student: 0042\n{}", sheet(NOT_ADOPTED)));
    let graded = students(&sandbox);
    let question = json!({"scenario": "e", "step": "adopt", "score": 1.08, "max": 2.0,
        "answer": "wrong", "misconceptions": ["owns-only-what-it-created"],
        "fingerprint": graded[0]["questions"][0]["fingerprint"].as_u64().unwrap()});
    let student = json!({"id": "0042", "name": null, "file": "class/x.yaml", "status": "graded",
        "score": 1.08, "max": 2.0, "raw_score": 1.08, "late_penalty": 0.0, "problems": [],
        "questions": [question]});
    assert_eq!(graded, [student]);
}

#[test]
fn text_shows_each_wrong_answer_as_a_diff_on_any_number_of_threads() {
    let sandbox = course();
    sandbox.write("class/a.yaml", sheet(ADOPTED)).write("class/b.yaml", sheet(NOT_ADOPTED));
    let on = |jobs: u8| sandbox.run(&format!("{GRADE} --jobs {jobs}"));
    on(1).has(0, &["b (class/b.yaml)\n  e/adopt: 1.08 of 2\n    - stray", "a        2 of 2"]);
    assert_eq!(on(1), on(4));
}

#[test]
fn however_a_file_was_saved_it_earns_the_same() {
    let sandbox = course();
    let marked = format!("\u{feff}{}", sheet(ADOPTED).replace('\n', "\r\n"));
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    sandbox.write("class/a.YAML", &marked).write("class/deep/b.yml", wide);
    sandbox.write("class/c.yaml", format!("```yaml\n{}```\n", sheet(ADOPTED)));
    sandbox.write("class/d.yaml", sheet(ADOPTED).replace(' ', "\u{a0}"));
    let scores = students(&sandbox).iter().map(|student| student["score"].clone()).collect_vec();
    assert_eq!(scores, [2.0; 4]);
}

#[test]
fn nothing_that_students_hand_in_stops_the_batch_or_is_dropped() {
    let sandbox = course();
    sandbox
        .write("class/a.yaml", sheet(ADOPTED))
        .write("class/a-again.yaml", format!("student: a\n{}", sheet(NOT_ADOPTED)))
        .write("class/broken.yaml", "answers:\n  e: [\n")
        .write("class/empty.yaml", "")
        .write("class/photo.yaml", [0xff, 0xd8, 0xff, 0])
        .write("class/essay.docx", "");
    let graded = students(&sandbox);
    let scores = graded.iter().map(|student| format!("{} {}", student["id"], student["score"]));
    let expected = r#""a" 2.0, "broken" 0.0, "empty" 0.0, "photo" 0.0"#;
    assert_eq!(scores.format(", ").to_string(), expected);
    assert!(graded.iter().all(|student| student["problems"].as_array().unwrap().len() == 1));
    sandbox.run(GRADE).has(0, &["same student id", "class/broken.yaml:", "essay.docx: not graded"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_classmates_file_earns_nothing() {
    let sandbox = course();
    sandbox.write("class/a.yaml", sheet(ADOPTED));
    std::os::unix::fs::symlink("a.yaml", sandbox.path("class/b.yaml")).unwrap();
    assert_eq!(students(&sandbox)[1]["score"], 0.0);
}

#[test]
fn csv_keeps_hangul_and_runs_no_formula() {
    let sandbox = course();
    sandbox
        .write("class/학생.yaml", sheet(ADOPTED))
        .write("class/x.yaml", format!("student: '=1+1;@x'\n{}", sheet(NOT_ADOPTED)));
    let expected = "\u{feff}student,name,score,max,e/adopt,late penalty,status,file,problems\r\n\
                    '=1+1;'@x,,1.08,2,1.08,,graded,class/x.yaml,\r\n\
                    학생,,2,2,2,,graded,class/학생.yaml,\r\n";
    assert_eq!(sandbox.run(&format!("{GRADE} --format csv")).stdout, expected);
}

#[test]
fn a_mistake_in_an_exercise_never_becomes_the_key() {
    let refused = "ask: true\n  - run: kubectl scale rs wbe --replicas=1";
    let grade = |rest: &str| {
        course().write("course/e.yaml", adoption(rest)).write("class/a.yaml", "").run(GRADE)
    };
    for (rest, cause) in [
        (refused, "step 2 is refused"),
        (&format!("ask: true\n    expect: {NOT_ADOPTED}"), "fails its expect"),
        ("aks: true", "did you mean `ask`?"),
        ("", "no exercise has a question"),
    ] {
        assert_eq!(grade(rest).has(2, &[cause]).stdout, "");
    }
    grade(&format!("{refused}\n    expect: {{rejected: true}}")).has(0, &[]);

    let sandbox = course();
    sandbox.run(GRADE).has(2, &["class: no such file or folder"]);
    sandbox.write("class/a.yaml", "").write("course/more/e.yaml", adoption("ask: true"));
    sandbox.run(GRADE).has(2, &["has the same id"]);
}

#[test]
fn submissions_may_lie_among_the_exercises() {
    let sandbox = course();
    sandbox.write("course/class/a.yaml", sheet(ADOPTED));
    sandbox.run("grade course --submissions course/class").has(0, &["2 of 2"]);
}

#[test]
fn the_sample_class_is_graded_as_its_files_say() {
    let mut command =
        Sandbox::new().command("grade scenarios --submissions samples/answers --format json");
    let report = finish(command.current_dir(env!("CARGO_MANIFEST_DIR"))).has(0, &[]).json();
    let slips = |student: &Value| {
        let questions = student["questions"].as_array().unwrap().iter();
        let wrong = questions.filter(|question| question["answer"] == "wrong");
        (wrong.count(), student["problems"].as_array().unwrap().len())
    };
    let students = report["students"].as_array().unwrap();
    assert_eq!(students.iter().map(slips).collect_vec(), [(0, 0), (2, 0), (2, 1)]);
}

#[test]
fn gradescope_shows_no_void_question() {
    let sandbox = course();
    sandbox.write("class/a.yaml", sheet(ADOPTED)).write("void.yaml", "void: e/adopt");
    let tests = |rest: &str| {
        let results = sandbox.run(&format!("{GRADE} --format gradescope{rest}")).json();
        results["tests"].as_array().unwrap().iter().filter(|it| it["max_score"] == 2.0).count()
    };
    assert_eq!([tests(""), tests(" --adjustments void.yaml")], [1, 0]);
}

#[test]
fn a_fenced_answer_file_is_checked_as_a_plain_one_and_json_holds_no_terminal_code() {
    let sandbox = course();
    sandbox.write("a.yaml", "```yaml\nanswers:\n  \"e\\x9b\":\n    adopt:\n```\n");
    let report = sandbox.run("check --answers a.yaml --format json");
    report.has(0, &["does not say whose it is", "e\\u009b/adopt is not answered"]);
}
