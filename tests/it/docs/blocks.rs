//! Checks one fenced block as what its fence says that it is.

use std::collections::BTreeSet;

use itertools::Itertools;
use kubedrill::grade::Adjustments;
use kubedrill::kubectl::NoFiles;
use kubedrill::scenario::Scenario;
use regex_lite::Regex;
use serde_json::Value;

use super::course::Course;
use super::page::Block;

/// What went wrong, for a person.
type Checked = Result<(), String>;

pub fn check(block: &Block, course: &mut Course) -> Checked {
    let text = &*block.text;
    if block.mark("needs").is_some() {
        return check_options(text, course);
    }
    let file = block.mark("file").unwrap_or("example.yaml");
    let exit = block.mark("exit").map_or(0, |code| code.parse().unwrap());
    let mut saved_and = |command: &str| {
        course.write(file, text);
        run(&format!("kubedrill {command} {file}"), "", exit, course).map(drop)
    };
    match &*block.kind() {
        "yaml scenario" => saved_and("run"),
        "yaml answers" => saved_and("check --answers"),
        "yaml adjustments" => read(Adjustments::read(file, text)),
        "yaml step" => text.lines().try_for_each(|line| read_in_step(&format!("    {line}"))),
        "yaml expect" => {
            text.lines().try_for_each(|line| read_in_step(&format!("    expect:\n      {line}")))
        }
        "yaml workflow" => run_workflow(text, course),
        "sh" => run(text, "", exit, course).map(drop),
        "console" => replay(text, exit, course),
        "json run" => has_real_keys(text, "run scenarios/02-selectors", course),
        "json grade" => {
            has_real_keys(text, "grade scenarios/02-selectors --submissions downloads", course)
        }
        "rust" => ensure(include_str!("../../../examples/in_a_test.rs").contains(text), || {
            "this is no part of examples/in_a_test.rs".into()
        }),
        "text formula" => Ok(()),
        other => Err(format!("`{other}` is no kind of block that docs/architecture.md lists")),
    }
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(fault()) }
}

fn read<T>(result: Result<T, Vec<kubedrill::source::Diagnostic>>) -> Checked {
    result.map(drop).map_err(|problems| problems.iter().join("\n"))
}

fn read_in_step(lines: &str) -> Checked {
    let text = format!("steps:\n  - run: kubectl get pods\n{lines}\n");
    read(Scenario::read("example.yaml", &text, &NoFiles))
}

/// What `script` prints, if it ends with the status `exit`.
fn run(script: &str, typed: &str, exit: i32, course: &mut Course) -> Result<String, String> {
    // `cargo test` is what is running now.
    let lines = script.lines().filter(|line| !line.starts_with("cargo test "));
    let script = lines.map(|line| line.replace("cargo run --release --", "kubedrill")).join("\n");
    let ended = course.shell(&script, typed);
    ensure(ended.code == exit, || {
        format!("{script}\nexits with {}:\n{}", ended.code, ended.stdout)
    })?;
    Ok(ended.stdout)
}

/// Of commands that cannot run here, kubedrill must at least know the options.
fn check_options(text: &str, course: &mut Course) -> Checked {
    let mut commands = text.lines().map(|line| line.trim_start_matches("$ "));
    commands.try_for_each(|line| match line.starts_with("kubedrill ") {
        true => run(&format!("{line} --help"), "", 0, course).map(drop),
        false => Ok(()),
    })
}

/// Runs each `$ ` line, types what follows a prompt, and compares the rest. `...` is any lines.
fn replay(text: &str, exit: i32, course: &mut Course) -> Checked {
    let text = format!("\n{}", text.trim_end());
    ensure(text.starts_with("\n$ "), || "a console block starts with `$ `".into())?;
    text.split("\n$ ").skip(1).try_for_each(|part| {
        let (command, rest) = part.split_once('\n').unwrap_or((part, ""));
        let (mut typed, mut pattern) = (String::new(), String::new());
        for line in rest.lines() {
            match line.strip_prefix("kubedrill> ") {
                Some(input) => {
                    typed += &format!("{input}\n");
                    // Without a terminal, the prompt repeats each line after a `$`.
                    pattern += &regex_lite::escape(&format!("$ {input}\n"));
                }
                None if line == "..." => pattern += "(?:.*\n)*",
                None => pattern += &format!("{}\n", regex_lite::escape(line)),
            }
        }
        let printed = run(command, &typed, exit, course)?;
        let is_shown = Regex::new(&format!("^{pattern}$")).unwrap().is_match(&printed);
        ensure(is_shown, || format!("{command}\nprints:\n{printed}"))
    })
}

/// Runs the steps of a GitHub workflow that call kubedrill.
fn run_workflow(text: &str, course: &mut Course) -> Checked {
    let workflow: Value = serde_yaml::from_str(text).map_err(|error| error.to_string())?;
    let jobs = workflow["jobs"].as_object().into_iter().flat_map(|jobs| jobs.values());
    let steps = jobs.filter_map(|job| job["steps"].as_array()).flatten();
    let scripts = steps.filter_map(|step| step["run"].as_str());
    let script = scripts.filter(|script| script.starts_with("kubedrill ")).join("\n");
    ensure(!script.is_empty(), || "no step calls kubedrill".into())?;
    run(&script, "", 0, course).map(drop)
}

/// A sample of a JSON report has the keys of a real one, and no others.
fn has_real_keys(text: &str, command: &str, course: &mut Course) -> Checked {
    let real = run(&format!("kubedrill {command} --format json"), "", 0, course)?;
    let [shown, real] = [text, &real].map(serde_json::from_str::<Value>);
    let (shown, real) = (shown.map_err(|error| error.to_string())?, real.unwrap());
    let differing = keys(&shown).symmetric_difference(&keys(&real)).join(", ");
    ensure(differing.is_empty(), || format!("only one of the sample and a report has {differing}"))
}

fn keys(value: &Value) -> BTreeSet<&str> {
    match value {
        Value::Array(items) => items.iter().flat_map(keys).collect(),
        Value::Object(fields) => {
            let below = fields.iter().filter(|(key, _)| *key != "labels");
            let below = below.flat_map(|(_, value)| keys(value));
            fields.keys().map(String::as_str).chain(below).collect()
        }
        _ => BTreeSet::new(),
    }
}
