//! Files and image behaviours that nothing uses, which is often a slip in a name.

use std::borrow::Cow;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Remark, Review, first_document};
use crate::cluster::Behaviour;
use crate::scenario::{Code, Findings, Scenario, Source, quoted};
use crate::source::{Diagnostic, Span};
use crate::value::{Str, Value};
use crate::yaml::{self, Node};

/// The files that a scenario reads, under `files` or beside it.
pub fn files_read(scenario: &Scenario) -> impl Iterator<Item = &Path> {
    scenario.sources().filter_map(|source| match source {
        Source::File { name, .. } => Some(Path::new(name.trim_start_matches("./"))),
        _ => None,
    })
}

const READ_IT: &str = "apply it in a step, list it under `objects`, or remove it";

/// The keys of the map `key` at the top of a scenario, with their places.
fn declared<'n>(root: Option<&'n Node>, key: &str) -> Vec<(&'n str, Span)> {
    let Some(map) = root.and_then(|root| root.get(key)) else { return Vec::new() };
    let entries = Findings::new("").entries(map, key);
    entries.into_iter().map(|(name, span, _)| (name, span)).collect()
}

pub(super) fn review(review: &mut Review, scenario: &Scenario, text: &str) {
    let root = first_document(text);
    let read: FxHashSet<_> = files_read(scenario).collect();
    for (name, span) in declared(root.as_ref(), "files") {
        // A name with a placeholder is read under another name.
        let is_filled_in = scenario.has_parameters() && name.contains("<<");
        if !is_filled_in && !read.contains(Path::new(name.trim_start_matches("./"))) {
            let cause =
                format!("nothing reads the file {}, so students never see it", quoted(name));
            let found = Diagnostic::new(&scenario.path, span, cause);
            review.add(scenario, Code::UnusedFile, None, found.with_fix(READ_IT));
        }
    }
    if !scenario.images.is_empty() {
        review_images(review, scenario, &declared(root.as_ref(), "images"));
    }
}

fn review_images(review: &mut Review, scenario: &Scenario, places: &[(&str, Span)]) {
    let texts = scenario.sources().map(|source| match source {
        Source::File { text, .. } => Cow::from(text.as_str()),
        Source::Manifest(value) | Source::Edit(value) => yaml::write(value).into(),
    });
    let texts = texts.chain(scenario.steps.iter().map(|step| step.action.to_string().into()));
    let texts: Vec<_> = texts.collect();
    let is_gap = |letter: char| !letter.is_alphanumeric() && !"-_.:/@".contains(letter);
    let words: FxHashSet<_> = texts.iter().flat_map(|text| text.split(is_gap)).collect();
    let documents = texts.iter().filter(|text| text.contains("initContainers"));
    let documents = documents.flat_map(|text| yaml::parse(text).unwrap_or_default());
    let of_init: Vec<_> =
        documents.flat_map(|it| it.to_value()).flat_map(|it| init_images(&it)).collect();
    for (at, (image, behaviour)) in scenario.images.iter().enumerate() {
        let (cause, fix) = if !words.contains(image.as_str()) {
            (
                "no manifest or command has the image",
                "spell it as the manifest does, tag included, or remove it",
            )
        } else if *behaviour != Behaviour::Completes && of_init.contains(image) {
            (
                "init containers are taken to succeed, even one with the image",
                "give only regular containers that image",
            )
        } else {
            continue;
        };
        let cause = format!("{cause} {}", quoted(image));
        let found = Diagnostic::new(&scenario.path, places.get(at).map(|it| it.1), cause);
        review.add(scenario, Code::UnusedImage, None, found.with_fix(fix));
    }
}

/// The images of the init containers anywhere in a manifest.
fn init_images(value: &Value) -> Vec<Str> {
    let own = value["initContainers"].items().iter().map(|container| container["image"].to_str());
    let children = value.map().iter().map(|(_, child)| child).chain(value.items());
    own.chain(children.flat_map(init_images)).collect()
}

/// The review of a manifest that no scenario reads.
pub fn manifest(path: &str) -> Review {
    let found =
        Diagnostic::new(path, Span::START, "no scenario reads this manifest").with_fix(READ_IT);
    let remarks = vec![Remark::new(Code::UnusedFile, None, found)];
    Review { path: path.into(), remarks, ..Review::default() }
}
