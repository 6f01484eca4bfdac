//! Files and image behaviours that nothing uses, which is often a slip in a name.

use std::borrow::Cow;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Remark, Review};
use crate::scenario::{Code, Findings, Scenario, Source, quoted};
use crate::source::{Diagnostic, Span};
use crate::yaml;

/// The files that a scenario reads, under `files` or beside it.
pub fn files_read(scenario: &Scenario) -> impl Iterator<Item = &Path> {
    scenario.sources().filter_map(|source| match source {
        Source::File { name, .. } => Some(Path::new(name.trim_start_matches("./"))),
        _ => None,
    })
}

/// The keys of the map `key` at the top of a scenario's text, with their places.
fn declared(text: &str, key: &str) -> Vec<(String, Span)> {
    let root = yaml::documents(text).flatten().find(|document| !document.is_null());
    let Some(map) = root.as_ref().and_then(|root| root.get(key)) else { return Vec::new() };
    let entries = Findings::new("").entries(map, key);
    entries.into_iter().map(|(name, span, _)| (name.into(), span)).collect()
}

pub(super) fn review(review: &mut Review, scenario: &Scenario, text: &str) {
    let read: FxHashSet<_> = files_read(scenario).collect();
    for (name, span) in declared(text, "files") {
        // A name with a placeholder is read under another name.
        let is_filled_in = scenario.has_parameters() && name.contains("<<");
        if !is_filled_in && !read.contains(Path::new(name.trim_start_matches("./"))) {
            let cause =
                format!("nothing reads the file {}, so students never see it", quoted(&name));
            let found = Diagnostic::new(&scenario.path, span, cause);
            let fix = "apply it in a step, list it under `objects`, or remove it";
            review.add(scenario, Code::UnusedFile, None, found.with_fix(fix));
        }
    }
    let texts = scenario.sources().map(|source| match source {
        Source::File { text, .. } => Cow::from(text.as_str()),
        Source::Manifest(value) | Source::Edit(value) => yaml::write(value).into(),
    });
    let texts = texts.chain(scenario.steps.iter().map(|step| step.action.to_string().into()));
    let texts: Vec<_> = texts.collect();
    let is_gap = |letter: char| !letter.is_alphanumeric() && !"-_.:/@".contains(letter);
    let words: FxHashSet<_> = texts.iter().flat_map(|text| text.split(is_gap)).collect();
    let places = declared(text, "images");
    for (at, (image, _)) in scenario.images.iter().enumerate() {
        if !words.contains(image.as_str()) {
            let cause = format!("no manifest or command has the image {}", quoted(image));
            let found = Diagnostic::new(&scenario.path, places.get(at).map(|it| it.1), cause);
            let fix = "spell it as the manifest does, tag included, or remove it";
            review.add(scenario, Code::UnusedImage, None, found.with_fix(fix));
        }
    }
}

/// The review of a manifest that no scenario reads.
pub fn manifest(path: &str) -> Review {
    let found = Diagnostic::new(path, Span::START, "no scenario reads this manifest")
        .with_fix("apply it in a step, list it under `objects`, or remove it");
    let remarks = vec![Remark::new(Code::UnusedFile, None, found)];
    Review { path: path.into(), remarks, ..Review::default() }
}
