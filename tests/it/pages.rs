//! The feedback pages and the class report.

use std::collections::BTreeMap;

use kubedrill::grade::{Class, Detail, Key, Student, Submission, questions};
use kubedrill::lang::Lang;
use kubedrill::report::html::{Feedback, class_report};
use regex_lite::Regex;

use crate::common::scenario;
use crate::sandbox::{ADOPTED, NOT_ADOPTED, adoption};

fn sheet(answer: &str) -> String {
    format!("answers:\n  test:\n    adopt: {answer}\n")
}

/// Each student's page by id, and the `report`.
fn graded(files: &[(&str, String)], lang: Lang) -> BTreeMap<String, String> {
    let exercise = scenario(&adoption("ask: {points: 2}\n    explanation: It **adopts**."));
    let key = Key::new(questions(&exercise).unwrap());
    let files = files.iter().map(|(name, text)| {
        let path = format!("private-folder/{name}.yaml");
        Student::grade(&key, Submission::new(&path, Ok(text)), Detail::Full)
    });
    let class = Class::assemble(&key, files.collect(), None, Vec::new());
    let feedback = Feedback::new(&class, lang);
    let pages = class.students.iter().map(|each| (each.id.to_string(), feedback.page(each)));
    pages.chain([("report".into(), class_report(&class, lang))]).collect()
}

/// Asserts that a reader of the page finds each of `texts`.
#[track_caller]
fn shows(page: &str, texts: &[&str]) {
    let content = page.split_once("<main>").unwrap().1;
    let words = Regex::new(r"(<[^>]*>|\s)+").unwrap().replace_all(content, " ");
    for text in texts {
        assert!(words.contains(text), "no {text:?} in {words}");
    }
}

#[test]
fn a_wrong_answer_is_drawn_beside_what_happened_and_its_belief_is_named() {
    let pages = graded(&[("a", sheet(NOT_ADOPTED)), ("b", sheet(ADOPTED))], Lang::En);
    let wrong = &pages["a"];
    shows(wrong, &["apply ReplicaSet/web", "No owner stray ✗", "stray +", "It adopts"]);
    shows(wrong, &["A controller owns only what it created."]);
    let right = &pages["b"];
    shows(right, &["2 / 2", "ReplicaSet web stray web-* × 2"]);
    assert!(!right.contains('✗') && !right.contains("owns only"));
}

#[test]
fn korean_pages_keep_commands_in_english() {
    let pages = graded(&[("a", sheet(NOT_ADOPTED))], Lang::Ko);
    let texts = ["apply ReplicaSet/web", "내 예측", "컨트롤러는 자기가 만든 것만 소유한다."];
    shows(&pages["a"], &texts);
    shows(&pages["report"], &["점수 분포", "변별도"]);
}

#[test]
fn no_page_names_a_classmate_or_a_path() {
    let files = [
        ("a", format!("student: s1\n{}", sheet("{pods: 3}"))),
        ("classmate", format!("student: s1\n{}", sheet("{pods: 4}"))),
        ("s2", "answers: [".into()),
        ("s3", sheet("{pods: [{name: theirs, owner: none}]}")),
    ];
    let pages = graded(&files, Lang::En);
    for id in ["s1", "s2"] {
        let page = &pages[id];
        shows(page, &["Problems with your file"]);
        for secret in ["classmate", "private-folder", "test.yaml", "theirs", "s3"] {
            assert!(!page.contains(secret), "{id} is shown {secret}");
        }
    }
    shows(&pages["report"], &["classmate"]);
}

#[test]
fn markup_in_an_answer_stays_text() {
    let answer = r#"{pods: [{name: "<img src=x>", owner: "<img>\u202e"}]}"#;
    let files = [("a", sheet(answer) + "  <img>: {}\n"), ("b", sheet(answer))];
    let pages = graded(&files, Lang::En);
    for page in [&pages["a"], &pages["report"]] {
        assert!(page.contains("&lt;img") && !page.contains("<img") && !page.contains('\u{202e}'));
    }
}

#[test]
fn the_report_counts_the_class_whatever_its_size() {
    let names: Vec<String> = (0..300).map(|at| format!("s{at}")).collect();
    let answer = |at| sheet(if at % 3 == 0 { NOT_ADOPTED } else { ADOPTED });
    let files: Vec<_> = names.iter().enumerate().map(|(at, id)| (&**id, answer(at))).collect();
    let large = &graded(&files, Lang::En)["report"];
    shows(large, &["Graded 300", "90–100%: 200", "owns only what it created. 100 (33%)"]);
    let single = &graded(&files[..1], Lang::En)["report"];
    shows(single, &["Graded 1"]);
    shows(&graded(&[], Lang::En)["report"], &["Graded 0"]);
    assert!(!single.contains("NaN") && large.len() < single.len() + 1000);
}

#[test]
fn two_spellings_of_one_owner_are_one_box() {
    let answer = "{pods: [{name: stray, owner: web}, {name: web-*, owner: rs/web}]}";
    let pages = graded(&[("a", sheet(answer))], Lang::En);
    shows(&pages["a"], &["ReplicaSet web stray web-* What happened"]);
}

#[test]
fn an_exercise_that_is_not_being_graded_asks_nothing_of_the_student_that_only_staff_can_do() {
    let pages = graded(&[("a", sheet(ADOPTED) + "  week-2: {}\n  week-3: {}\n")], Lang::En);
    shows(&pages["a"], &["unknown exercises", "not being graded costs nothing"]);
}

#[test]
fn a_page_is_the_same_whoever_else_gave_its_answers() {
    let answers = [NOT_ADOPTED, NOT_ADOPTED, "{pods: []}", "{pods: []}", ADOPTED, ADOPTED, "", "3"];
    let files: Vec<_> = "a b c d e f g h".split(' ').zip(answers.map(sheet)).collect();
    let together = graded(&files, Lang::En);
    for file in files.chunks(1) {
        assert_eq!(graded(file, Lang::En)[file[0].0], together[file[0].0], "{file:?}");
    }
}
