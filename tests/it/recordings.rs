//! Holds kubedrill against what a real control plane did: `tests/recordings/*/NAME.recorded`.
//!
//! Every recorded outcome must be among kubedrill's. Unless the scenario is tagged `uncertain`,
//! kubedrill gives no other, and prints what kubectl printed. Nodes count under the tag `placement`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use kubedrill::explore::{self, Options};
use kubedrill::outcome::Outcome;
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::common;

#[derive(Default)]
struct Recorded<'a> {
    output: Vec<&'a str>,
    message: Vec<&'a str>,
    outcomes: Vec<Vec<String>>,
}

fn parse(text: &str) -> Vec<Recorded<'_>> {
    let mut steps: Vec<Recorded> = Vec::new();
    for line in text.lines().skip(1) {
        if line.starts_with("step ") {
            steps.push(Recorded::default());
            continue;
        }
        let (step, earlier) = steps.split_last_mut().unwrap();
        match line.split_at(2) {
            ("> ", text) => step.output.push(text),
            ("! ", text) => step.message.push(text),
            ("  ", row) => step.outcomes.last_mut().unwrap().push(row.into()),
            _ if line == "outcome" => step.outcomes.push(Vec::new()),
            _ if line == "as before" => step.outcomes = earlier.last().unwrap().outcomes.clone(),
            _ => panic!("unreadable line: {line}"),
        }
    }
    steps
}

/// Lines in sorted order, with every run of digits as `0`: ages, addresses and `#N` vary.
fn shape<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let shape_of = |line: &str| {
        let words = line.split_whitespace().map(|word| {
            let is_age = word.ends_with(['s', 'm', 'h'])
                && word.starts_with(|first: char| first.is_ascii_digit());
            let is_address = word.split('.').filter(|part| part.parse::<u8>().is_ok()).count() == 4;
            match word.rsplit_once('#') {
                _ if is_age || is_address => "*".to_owned(),
                Some((stem, rest)) => {
                    format!("{stem}*{}", rest.trim_start_matches(|c: char| c.is_ascii_digit()))
                }
                None => word.to_owned(),
            }
        });
        words
            .collect::<Vec<_>>()
            .join(" ")
            .replace("inline.json", "STDIN")
            .replace(" patched", " edited")
    };
    let mut shapes: Vec<_> = lines.map(shape_of).filter(|line| !line.is_empty()).collect();
    shapes.sort();
    shapes
}

fn prints_alike(ours: &Outcome, real: &Recorded) -> bool {
    shape(ours.output.lines()) == shape(real.output.iter().copied())
        && shape(ours.message.lines()) == shape(real.message.iter().copied())
}

fn disagreement(recording: &Path) -> Option<String> {
    let scenario = common::scenario(&fs::read_to_string(recording.with_extension("yaml")).unwrap());
    let has_tag = |tag| scenario.tags.iter().any(|known| known == tag);
    let results = match explore::run(&scenario, &Options { output: true, ..Options::default() }) {
        Ok(results) => results,
        Err(fault) => return Some(fault.to_string()),
    };
    let text = fs::read_to_string(recording).unwrap();
    let recorded = parse(&text);
    assert_eq!(results.len(), recorded.len(), "{}", recording.display());
    results.iter().zip(recorded).zip(&scenario.steps).find_map(|((result, real), step)| {
        let ours: BTreeSet<_> =
            result.outcomes.iter().map(|each| common::rows(each, has_tag("placement"))).collect();
        let theirs: BTreeSet<_> = real.outcomes.iter().cloned().collect();
        if !theirs.is_subset(&ours) || (!has_tag("uncertain") && ours != theirs) {
            return Some(format!("step {}: real {theirs:#?}\nours {ours:#?}", step.number));
        }
        let first = &result.outcomes[0];
        (result.outcomes.len() == 1 && !prints_alike(first, &real)).then(|| {
            let real = [real.output, real.message].concat().join("\n");
            format!(
                "step {} ({}) printed\n{real}\nours\n{}{}",
                step.number, step.action, first.output, first.message
            )
        })
    })
}

#[test]
fn every_recording_agrees() {
    let files = WalkDir::new("tests/recordings")
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let recordings: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "recorded")).collect();
    assert!(recordings.len() > 100);
    let faults: Vec<_> = recordings
        .par_iter()
        .filter_map(|path| Some(format!("{}: {}", path.display(), disagreement(path)?)))
        .collect();
    assert!(faults.is_empty(), "{} disagree:\n\n{}", faults.len(), faults.join("\n\n"));
}
