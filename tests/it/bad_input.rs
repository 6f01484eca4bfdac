//! Scenarios from someone else, and rosters as people save them.

use crate::sandbox::{ADOPTED, Sandbox, adoption};

const PRIVATE: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {name: private}}";

fn class(roster: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("e.yaml", adoption("ask: true")).write("roster.csv", roster);
    sandbox.write("in/0042.yaml", format!("answers: {{e: {{adopt: {ADOPTED}}}}}"));
    sandbox
}

const GRADE: &str = "grade e.yaml --submissions in --roster roster.csv";

#[test]
fn no_command_lets_a_scenario_read_outside_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("private.yaml", PRIVATE);
    for line in [
        "apply -f ../private.yaml",
        &format!("apply -f '{}'", sandbox.path("private.yaml").display()),
        "apply -f ..",
        "create configmap c --from-file=../private.yaml",
        "create configmap c --from-env-file=../private.yaml",
        "patch node node-1 --patch-file=../private.yaml",
    ] {
        sandbox.write("given/e.yaml", format!("steps:\n- run: kubectl {line}\n  ask: true"));
        for command in [
            "run",
            "play",
            "play --quiz",
            "explain",
            "handout --out out",
            "autograder",
            "verify --offline",
        ] {
            sandbox.run(&format!("{command} given/e.yaml")).has(2, &["leads outside"]);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_autograder_packs_the_file_that_the_exercise_read() {
    let sandbox = Sandbox::new();
    sandbox.write("m.yaml", PRIVATE).write("stub", "\x7fELF").write("given/a/b/keep", "");
    sandbox.write("given/m.yaml", PRIVATE.replace("private", "shared"));
    sandbox.write("given/e.yaml", "steps: [{run: kubectl apply -f link/../../m.yaml, ask: true}]");
    std::os::unix::fs::symlink("a/b", sandbox.path("given/link")).unwrap();
    sandbox.run("autograder given --binary stub").has(0, &[]);
    let zip = std::fs::read(sandbox.path("autograder.zip")).unwrap();
    let stored = String::from_utf8_lossy(&zip);
    assert!(stored.contains("name: shared") && !stored.contains("name: private"));
}

#[test]
fn a_markdown_fence_around_a_roster_is_no_student() {
    let report =
        class("```csv\nid,name\n0042,Sample One\n```\n").run(&format!("{GRADE} --format json"));
    assert_eq!(report.json()["students"].as_array().unwrap().len(), 1);
}

#[test]
fn a_moodle_worksheet_may_be_reordered_or_have_a_row_of_notes() {
    for (roster, filled) in [
        (
            "Grade,ID number,Full name,Maximum Grade,Identifier\n,0042,Sample One,10,Participant 7\n",
            "10,0042,Sample One,10,Participant 7",
        ),
        (
            "Identifier,Full name,ID number,Grade,Maximum Grade\n,,,(points),\nParticipant 7,Sample One,0042,,10\n",
            "Participant 7,Sample One,0042,10,10",
        ),
    ] {
        let sandbox = class(roster);
        sandbox.run(&format!("{GRADE} --out out")).has(0, &[]);
        assert_eq!(sandbox.read("out/moodle.csv").lines().skip(1).collect::<Vec<_>>(), [filled]);
    }
}

#[test]
fn a_name_in_an_lms_file_is_neither_a_formula_nor_a_terminal_code() {
    let roster =
        "Identifier,Full name,ID number,Grade,Maximum Grade\nParticipant 7,=A1\u{1b}[2J,0042,,10\n";
    class(roster).run(&format!("{GRADE} --format moodle")).has(0, &[",'=A1\u{fffd}[2J,"]);
}

#[test]
fn an_answer_indented_with_tabs_is_told_so() {
    let sandbox = class("id\n0042\n");
    sandbox.write("in/0042.yaml", "answers:\n\te:\n\t\tadopt: {pods: []}\n");
    sandbox.run(GRADE).has(0, &["indent with spaces, not tabs"]);
}

#[cfg(unix)]
#[test]
fn a_comment_in_a_moodle_worksheet_has_no_terminal_code() {
    let sandbox = class(
        "Identifier,ID number,Grade,Maximum Grade,Feedback comments\nParticipant 7,0042,,10,\n",
    );
    sandbox.write("\u{1b}c.yaml", adoption("ask: true"));
    sandbox
        .run(&format!("{GRADE} --format moodle \u{1b}c.yaml"))
        .has(0, &["; \u{fffd}c/adopt 0/1"]);
}
