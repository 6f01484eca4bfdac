//! Holds the bundled course to what `docs/course.md` says of it.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use kubedrill::cluster::Belief;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::sandbox::{Ended, Sandbox, finish};

/// The exercises that the rig cannot run, in the order of their paths.
const UNRECORDED: [&str; 2] = ["before-deployments", "busy-and-idle"];

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

fn id_of(exercise: &Path) -> &str {
    exercise.file_stem().unwrap().to_str().unwrap()
}

fn run_in_project(line: &str) -> Ended {
    finish(Sandbox::new().command(line).current_dir(env!("CARGO_MANIFEST_DIR")))
}

#[test]
fn check_finds_nothing_and_every_misconception_is_caught() {
    let report = run_in_project("check scenarios --format json").has(0, &[]).json();
    assert_eq!(report["findings"], json!([]));
    let questions = report["questions"].as_array().unwrap();
    let caught = questions.iter().flat_map(|it| it["catches"].as_array().unwrap()).collect_vec();
    for belief in Belief::ALL {
        assert!(caught.contains(&&json!(belief.id())), "no question catches {}", belief.id());
    }
}

#[test]
fn every_exercise_agrees_with_its_recording() {
    let sandbox = Sandbox::new();
    let (exercises, recordings) = (files_in("scenarios"), files_in("tests/course"));
    for path in exercises.iter().chain(&recordings) {
        sandbox.write(path.file_name().unwrap().to_str().unwrap(), fs::read(path).unwrap());
    }
    let ids = exercises.iter().map(|path| id_of(path));
    let unrecorded = ids.filter(|id| !sandbox.path(&format!("{id}.recorded")).exists());
    assert_eq!(unrecorded.collect_vec(), UNRECORDED);
    let totals = format!("{} passed, {} skipped", recordings.len(), UNRECORDED.len());
    sandbox.run("verify . --offline").has(0, &[&totals]);
}

#[test]
fn every_text_is_in_both_languages_and_every_question_is_explained() {
    let has_hangul = |text: &str| text.chars().any(|letter| ('가'..='힣').contains(&letter));
    for path in files_in("scenarios") {
        let exercise: Value = serde_yaml::from_slice(&fs::read(&path).unwrap()).unwrap();
        let mut texts = vec![&exercise["title"], &exercise["description"]];
        for step in exercise["steps"].as_array().unwrap() {
            texts.extend(step.get("note"));
            if step.get("ask").is_some() {
                assert!(step.get("expect").is_some(), "{}: {step}", path.display());
                texts.push(&step["explanation"]);
            }
        }
        for text in texts {
            let scripts = ["en", "ko"].map(|language| text[language].as_str().map(has_hangul));
            assert_eq!(scripts, [Some(false), Some(true)], "{}: {text}", path.display());
        }
    }
}

#[test]
fn the_course_page_lists_each_exercise_in_its_chapter() {
    let page = fs::read_to_string("docs/course.md").unwrap();
    for path in files_in("scenarios") {
        let link = format!("(../scenarios/{})", id_of(path.parent().unwrap()));
        let name = format!("`{}`", id_of(&path));
        assert!(page.lines().any(|row| row.contains(&link) && row.contains(&name)), "{name}");
    }
}
