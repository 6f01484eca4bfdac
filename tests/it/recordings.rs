//! Holds kubedrill against what a real control plane did: `tests/recordings/*/NAME.recorded`.
//!
//! Every recorded outcome must be among kubedrill's. Unless the scenario is tagged `uncertain`,
//! kubedrill gives no other. Where there is one, it prints what kubectl printed.
//! Nodes count under the tag `placement`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use itertools::{EitherOrBoth, Itertools};
use kubedrill::explore::{self, Options};
use kubedrill::outcome::Outcome;
use kubedrill::recording::{RecordedStep, Recording, in_node_order};
use rayon::prelude::*;
use regex_lite::Regex;
use walkdir::WalkDir;

use crate::common;

/// Sorted lines, with `*` for what differs from run to run.
fn shape<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    static VARYING: LazyLock<Regex> = LazyLock::new(|| {
        let patterns = [
            r"\b\d+(\.\d+){3}\b",
            r"\w{3}, \d\d \w{3} \d{4} [\d:]+ \+0000|\d{4}-\d\d-\d\dT[\d:]+Z",
            r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{32}\b|\b[4-9bcdf]{7,10}\b",
            r"\b(\d+[smhd])+\b",
            r"kube-api-access-\w+|inline\.json|STDIN|\b(patched|edited)\b",
            r#"#\d+\b|resourceVersion"?: "\d+""#,
        ];
        Regex::new(&patterns.join("|")).unwrap()
    });
    let shape_of = |line| VARYING.replace_all(line, "*").split_whitespace().join(" ");
    lines.map(shape_of).filter(|line| !line.is_empty()).sorted().collect()
}

/// The lines that only one side printed.
fn text_difference(ours: &Outcome, real: &RecordedStep) -> Vec<String> {
    let streams = [(&ours.output, &real.output), (&ours.message, &real.message)].into_iter();
    let pairs = streams.flat_map(|(ours, real)| {
        shape(ours.lines())
            .into_iter()
            .merge_join_by(shape(real.iter().map(String::as_str)), Ord::cmp)
    });
    let lonely = pairs.filter_map(|pair| match pair {
        EitherOrBoth::Left(line) => Some(format!("ours: {line}")),
        EitherOrBoth::Right(line) => Some(format!("real: {line}")),
        EitherOrBoth::Both(..) => None,
    });
    lonely.collect()
}

fn disagreement(recording: &Path) -> Option<String> {
    let scenario = common::scenario(&fs::read_to_string(recording.with_extension("yaml")).unwrap());
    let has_tag = |tag| scenario.tags.iter().any(|known| known == tag);
    let results = match explore::run(&scenario, &Options { output: true, ..Options::default() }) {
        Ok(results) => results,
        Err(fault) => return Some(fault.to_string()),
    };
    let text = fs::read_to_string(recording).unwrap();
    let recorded = Recording::parse(&recording.to_string_lossy(), &text).unwrap();
    assert!(recorded.is_of(&scenario), "{}", recording.display());
    assert_eq!(Recording::parse("again", &recorded.to_string()).as_ref(), Ok(&recorded));
    results.iter().zip(&recorded.steps).zip(&scenario.steps).find_map(|((result, real), step)| {
        let ours: BTreeSet<_> =
            result.placements().map(|each| recorded.comparable(&scenario, each)).collect();
        let theirs: BTreeSet<_> =
            real.outcomes.iter().map(|rows| in_node_order(&scenario, rows)).collect();
        if !theirs.is_subset(&ours) || (!has_tag("uncertain") && ours != theirs) {
            return Some(format!("step {}: real {theirs:#?}\nours {ours:#?}", step.number));
        }
        let ([only], false) = (&result.outcomes[..], real.text_not_kept) else { return None };
        let difference = text_difference(only, real).join("\n");
        (!difference.is_empty())
            .then(|| format!("step {} ({})\n{difference}", step.number, step.action))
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
