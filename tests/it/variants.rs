//! A variant for each student, from `handout` to `grade`, and the stamps that guard the way.

use std::process::Command;

use kubedrill::grade::Secret;
use serde_json::Value;

use crate::common::scenario;
use crate::parameters::SCALE;
use crate::sandbox::{Sandbox, finish};

const SECRET: &str = "sample course secret";
const APPS: [&str; 3] = ["web", "shop", "mail"];
const GRADE: &str = "grade e --submissions in --roster class.csv --secret-file secret";
const HAND_OUT: &str = "handout e --out out --roster class.csv --secret-file secret";

/// Worked out with Python's `hmac`, from the formula in docs/handouts.md.
const PINNED: [(&str, usize); 8] = [
    ("20270001", 2),
    ("20270002", 0),
    ("20270003", 1),
    ("20270004", 1),
    ("20270005", 5),
    ("42", 4),
    ("kim@example.edu", 5),
    ("학생", 2),
];

fn students() -> impl Iterator<Item = (&'static str, usize)> {
    PINNED[..5].iter().copied()
}

fn right_answer(variant: usize) -> String {
    let (app, count) = (APPS[variant / 2], [5, 8][variant % 2]);
    format!("[{{name: {app}-*, count: {count}, owner: rs/{app}-*}}]")
}

/// `student`'s blank answer file, with the right answer to `variant`.
fn filled(sandbox: &Sandbox, student: &str, variant: usize) -> String {
    let blank = sandbox.read(&format!("out/{student}/answers.yaml"));
    blank.replace("      pods:\n", &format!("      pods: {}\n", right_answer(variant)))
}

/// Five students who were handed their variants, and answered them right.
fn course() -> Sandbox {
    let sandbox = Sandbox::new();
    let rows = students().zip(101..).map(|((id, _), lms)| format!("Sample {lms},{lms},{id},,A,\n"));
    let header = "Student,ID,SIS User ID,SIS Login ID,Section,Week (7)\nPoints Possible,,,,,1\n";
    sandbox.write("class.csv", header.to_owned() + &rows.collect::<String>());
    sandbox.write("e/scale.yaml", SCALE).write("secret", SECRET).run(HAND_OUT).has(0, &[]);
    for ((id, variant), lms) in students().zip(101..) {
        let name = format!("in/sample{lms}_{lms}_9{lms}_answers.yaml");
        sandbox.write(&name, filled(&sandbox, id, variant));
    }
    sandbox
}

fn scores(report: &Value) -> Vec<f64> {
    let students = report["students"].as_array().unwrap();
    students.iter().map(|student| student["score"].as_f64().unwrap()).collect()
}

#[test]
fn the_derivation_is_pinned_however_the_secret_or_the_id_was_saved() {
    let any = scenario(SCALE).variant;
    for saved in [SECRET.into(), format!("{SECRET}\n"), format!("\u{feff}{SECRET} \r\n\r\n")] {
        let secret = Secret::new(&saved).unwrap();
        let variant = |student| secret.variant(student, "scale", &any);
        assert_eq!(PINNED.map(|(id, _)| (id, variant(id))), PINNED);
        assert_eq!([variant("0042"), variant("Kim@Example.edu")], [PINNED[5].1, PINNED[6].1]);
    }
}

#[test]
fn each_student_sees_and_is_marked_on_their_own_variant_alone() {
    let sandbox = course();
    let graded = sandbox.run(&format!("{GRADE} --format json --out marks --assignment Week"));
    assert_eq!(scores(&graded.has(0, &[]).json()), [1.0; 5]);
    assert!(!graded.stderr.contains("warning") && !graded.stdout.contains(SECRET), "{graded:?}");
    for (id, variant) in students() {
        let files = ["handout.md", "worksheet.html"].map(|name| format!("out/{id}/{name}"));
        for file in files.into_iter().chain([format!("marks/feedback/{id}.html")]) {
            let text = sandbox.read(&file);
            let shown = APPS.map(|app| text.contains(&format!("deployment {app}")));
            assert_eq!(shown, [0, 1, 2].map(|app| app == variant / 2), "{file}");
            assert!(!text.contains(SECRET) && !text.contains("&lt;&lt;"));
        }
    }
    let mut by_variable =
        sandbox.command("grade e --submissions in --roster class.csv --format json");
    assert_eq!(finish(by_variable.env("KUBEDRILL_SECRET", SECRET)).stdout, graded.stdout);
}

#[test]
fn parameters_need_a_secret_and_a_roster() {
    let sandbox = course();
    for command in ["handout e --out other", "grade e --submissions in", "autograder e"] {
        sandbox.run(&format!("{command} --roster class.csv")).has(2, &["give --secret-file"]);
        sandbox.run(&format!("{command} --secret-file secret")).has(2, &["give --roster"]);
        let slip = sandbox.run(&format!("{command} --roster class.csv --secret-file hunter2"));
        assert!(!slip.has(2, &["--secret-file: no such file"]).stderr.contains("hunter2"));
    }
    sandbox.write("secret", "\r\n").run(GRADE).has(2, &["the file is empty"]);
}

#[test]
fn a_wrong_secret_gives_no_marks_with_or_without_stamps() {
    let sandbox = course();
    sandbox.write("secret", "another secret");
    let refused = sandbox.run(&format!("{GRADE} --out marks"));
    assert!(refused.has(2, &["`scale`, in ", "another variant"]).stdout.is_empty());
    assert!(!sandbox.path("marks").exists());

    for (id, variant) in students() {
        let typed = format!("answers: {{scale: {{up: {{pods: {}}}}}}}", right_answer(variant));
        sandbox.write(&format!("typed/{id}.yaml"), typed);
    }
    let grade = GRADE.replace(" in ", " typed ") + " --format json";
    sandbox.run(&grade).has(2, &["without a stamp, the answers fit another variant"]);
    assert_eq!(scores(&sandbox.write("secret", SECRET).run(&grade).json()), [1.0; 5]);
}

#[test]
fn a_classmates_handout_is_flagged_and_kept_out_of_the_lms() {
    let sandbox = course();
    let (other, variant) = students().find(|(_, variant)| *variant != PINNED[0].1).unwrap();
    sandbox.write("in/sample101_101_9101_answers.yaml", filled(&sandbox, other, variant));
    let canvas = format!("{GRADE} --format canvas --assignment Week");
    let held = sandbox.run(&canvas);
    held.has(0, &["`scale`, in 1 of 5 files (20270001)", "go into no LMS's file: 20270001"]);
    assert!(!held.stdout.contains("20270001") && held.stdout.contains("20270002"));
    assert!(sandbox.run(&format!("{canvas} --accept-mismatch")).stdout.contains("20270001"));
    sandbox.run(&format!("{GRADE} --out marks")).has(0, &["variant: app="]);
    assert!(sandbox.read("marks/report.html").contains(&format!("app={}", APPS[PINNED[0].1 / 2])));
}

#[test]
fn a_changed_question_is_noticed_and_a_reworded_one_is_not() {
    let sandbox = course();
    sandbox.write("before.json", sandbox.run(&format!("{GRADE} --format json")).stdout);
    let reworded = SCALE.replace("maeks", "makes").replace("kubectl scale", "kubectl  scale");
    sandbox.write("e/scale.yaml", format!("description: New.\n{reworded}"));
    assert_eq!(sandbox.run(GRADE).has(0, &[]).stderr, "");

    sandbox.write("e/scale.yaml", SCALE.replace("end: 7", "end: 8").replace("end: 4", "end: 5"));
    sandbox.run(GRADE).has(2, &["in 5 of 5 files", "changed since the handout"]);
    let regrade = format!("{GRADE} --accept-mismatch --against before.json");
    sandbox.run(&regrade).has(0, &["marks moved: 5", "(key changed)"]);
}

#[test]
fn an_exercise_without_parameters_is_stamped_too() {
    const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n\
                       spec: {containers: [{name: c, image: nginx}]}\n";
    const STEPS: &str = "steps: [{run: kubectl apply -f pod.yaml, ask: true}]\n";
    let sandbox = Sandbox::new();
    sandbox
        .write("e/a.yaml", STEPS)
        .write("e/pod.yaml", POD)
        .run("handout e --out out")
        .has(0, &[]);
    let blank = sandbox.read("out/answers.yaml");
    // Handouts that students hold must stay valid in later releases.
    assert!(blank.contains("a: \"e84d0cb0\""), "{blank}");
    sandbox.write(
        "in/1.yaml",
        blank.replace("      pods:\n", "      pods: [{name: a, owner: none}]\n"),
    );
    let grade = || sandbox.run("grade e --submissions in");

    sandbox.write("e/pod.yaml", format!("# A pod.\n{POD}").replace('\n', "\r\n"));
    assert_eq!(grade().has(0, &["1 of 1"]).stderr, "");
    sandbox.write("e/b.yaml", STEPS);
    grade().has(0, &["`b`, in 1 of 1 files (1): it was not in the handout"]);
    sandbox.write("e/a.yaml", format!("images: {{nginx: crashes}}\n{STEPS}"));
    grade().has(0, &["`a`, in 1 of 1 files (1): the questions have changed"]);
}

#[test]
fn a_moodle_student_keeps_their_variant_from_one_worksheet_to_the_next() {
    let worksheet = |number| {
        format!(
            "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n\
             Participant {number},Sample Kim,kim@example.edu,Submitted,,10\n"
        )
    };
    let sandbox = course();
    sandbox.write("class.csv", worksheet(11)).run(HAND_OUT).has(0, &[]);
    let answers = filled(&sandbox, "kim_example_edu", PINNED[6].1);
    sandbox.write("moodle/Sample Kim_75_assignsubmission_file/a.yaml", answers);
    let grade = GRADE.replace(" in ", " moodle ") + " --format json";
    let graded = sandbox.write("class.csv", worksheet(75)).run(&grade);
    assert_eq!((scores(&graded.json()), &*graded.stderr), (vec![1.0], ""));
}

#[cfg(target_os = "linux")]
#[test]
fn the_autograder_marks_the_variant_of_whoever_gradescope_names() {
    let sandbox = course();
    sandbox.run("autograder e --roster class.csv --secret-file secret").has(0, &[]);
    let zip = std::fs::File::open(sandbox.path("autograder.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(sandbox.path("a/source")).unwrap();
    let (id, variant) = students().find(|(_, variant)| *variant != PINNED[0].1).unwrap();
    sandbox.write("a/submission/answers.yaml", filled(&sandbox, id, variant));
    for (sid, is_right, said) in
        [(id, true, "was read"), (PINNED[0].0, false, "another variant"), ("7", false, "roster")]
    {
        let metadata = format!(r#"{{"users": [{{"email": "s@example.edu", "sid": "{sid}"}}]}}"#);
        sandbox.write("a/submission_metadata.json", metadata);
        finish(Command::new("bash").arg(sandbox.path("a/source/run_autograder"))).has(0, &[]);
        let results: Value = serde_json::from_str(&sandbox.read("a/results/results.json")).unwrap();
        assert_eq!(results["score"] == 1.0, is_right, "{results}");
        assert!(results["tests"][0]["output"].as_str().unwrap().contains(said), "{results}");
    }
}
