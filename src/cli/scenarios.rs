//! Finding scenario files, reading them, and running them against their expectations.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::disk::{self, ScenarioFiles};
use super::walk;
use crate::check::expectations::unmet;
use crate::explore::{self, StepResult};
use crate::handout::{ANSWER_FILE, is_untouched};
use crate::outcome::expect;
use crate::report::Finding;
use crate::scenario::Scenario;
use crate::source::Diagnostic;
use crate::value::Str;

/// A path on the command line.
pub struct Root {
    /// The absolute path of the folder, or of the folder that holds the file.
    pub folder: PathBuf,
    pub is_folder: bool,
}

/// A YAML file that may be a scenario.
pub struct Found {
    /// As it was given, or under the folder as that was given.
    pub path: PathBuf,
    pub absolute: PathBuf,
    pub root: Arc<Root>,
    /// Why it cannot be run, if that is known without reading it.
    pub problem: Option<Diagnostic>,
}

impl Found {
    pub fn id(&self) -> Str {
        id_of(&self.path)
    }

    /// The one way to read it, since a link that leads outside must not be opened.
    pub fn text(&self) -> Result<String, Diagnostic> {
        self.problem.clone().map_or_else(|| disk::read_text(&self.path), Err)
    }
}

/// The id of the scenario at `path`, known even if that cannot be read.
pub fn id_of(path: &Path) -> Str {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The files that the paths on the command line name, each once, in the order given.
pub struct Collection {
    pub files: Vec<Found>,
    pub roots: Vec<Arc<Root>>,
    /// The given folders with links resolved: scenarios may read files in them.
    pub readable: Vec<PathBuf>,
}

/// `path` from the file system's root. Links stay, so that a folder keeps the name it was given.
pub fn absolute(path: &Path) -> PathBuf {
    let goes_up = path.components().any(|part| part == Component::ParentDir);
    let absolute = if goes_up { path.canonicalize() } else { std::path::absolute(path) };
    absolute.unwrap_or_else(|_| path.to_owned())
}

impl Collection {
    pub fn find(paths: &[PathBuf]) -> Collection {
        let mut all = Collection { files: Vec::new(), roots: Vec::new(), readable: Vec::new() };
        let named = paths.iter().flat_map(|path| path.canonicalize()).collect_vec();
        for given in paths {
            let (is_folder, whole) = (given.is_dir(), absolute(given));
            let folder = if is_folder { &whole } else { disk::folder_of(&whole) }.to_owned();
            let root = Arc::new(Root { folder, is_folder });
            all.roots.push(root.clone());
            if !is_folder {
                all.files.push(Found { path: given.clone(), absolute: whole, root, problem: None });
                continue;
            }
            all.readable.extend(given.canonicalize());
            for entry in walk::files_within(given, &named) {
                let (path, problem) = match entry {
                    Ok(entry) => (entry.into_path(), None),
                    Err((path, problem)) => (path, Some(problem)),
                };
                let hides_files = problem.is_some() && path.is_dir();
                if hides_files || walk::has_extension(&path, &["yaml", "yml"]) {
                    let absolute = whole.join(path.strip_prefix(given).unwrap_or(&path));
                    all.files.push(Found { path, absolute, root: root.clone(), problem });
                }
            }
        }
        if paths.len() > 1 {
            let mut seen = FxHashSet::default();
            all.files.retain(|file| seen.insert(file.absolute.clone()));
        }
        all
    }

    /// The scenario in `file`, or `None` for a manifest or a handout met while walking a folder.
    pub fn read(&self, file: &Found) -> Option<Result<Scenario, Vec<Diagnostic>>> {
        let text = match file.text() {
            Ok(text) => text,
            Err(problem) => return Some(Err(vec![problem])),
        };
        let path = file.path.to_string_lossy();
        let files = ScenarioFiles { folder: disk::folder_of(&file.path), given: &self.readable };
        match file.root.is_folder {
            true if file.path.ends_with(ANSWER_FILE) && is_untouched(&text) => None,
            true => Scenario::read_unless_manifest(&path, &text, &files),
            false => Some(Scenario::read(&path, &text, &files)),
        }
    }
}

/// The message for paths that hold no scenario.
pub fn none_found(paths: &[PathBuf]) -> String {
    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let fix = "a scenario is a .yaml file with `steps:`, and with no `apiVersion` or `kind` on top";
    format!("no scenario found in {}\n  fix: {fix}", paths.join(", "))
}

/// As [`run`], for each variant in order. What goes wrong names its variant.
pub fn run_variants(
    scenario: &Scenario,
    output: bool,
) -> Result<(Vec<Vec<StepResult>>, Vec<Finding>), Diagnostic> {
    if !scenario.has_parameters() {
        return run(scenario, output).map(|(results, findings)| (vec![results], findings));
    }
    let variants = scenario.variants().collect_vec();
    let ran: Vec<_> = variants.par_iter().map(|own| run(own, output)).collect();
    let (mut results, mut findings) = (Vec::new(), Vec::new());
    for (own, ran) in variants.into_iter().zip(ran) {
        let (steps, unmet) = ran.map_err(|problem| own.in_variant(problem))?;
        results.push(steps);
        findings.extend(unmet.into_iter().map(|finding| in_variant(own, finding)));
    }
    Ok((results, once_per_place(scenario, findings)))
}

/// `finding`, saying in which variant it arose.
pub fn in_variant(variant: &Scenario, finding: Finding) -> Finding {
    Finding { diagnostic: variant.in_variant(finding.diagnostic), ..finding }
}

/// The first variant's finding at each place, with a count of the others.
pub fn once_per_place(
    scenario: &Scenario,
    findings: impl IntoIterator<Item = Finding>,
) -> Vec<Finding> {
    if !scenario.has_parameters() {
        return findings.into_iter().collect();
    }
    let place = |finding: &Finding| finding.diagnostic.span;
    let places = findings.into_iter().sorted_by_key(place).chunk_by(place);
    let firsts = places.into_iter().filter_map(|(_, mut alike)| {
        let mut first = alike.next()?;
        match alike.count() {
            0 => {}
            1 => first.diagnostic.cause += "; so does 1 more variant",
            more => first.diagnostic.cause += &format!("; so do {more} more variants"),
        }
        Some(first)
    });
    firsts.collect()
}

/// Every step's outcomes, and the expectations that they do not meet.
///
/// kubectl's output is rendered only if `output` or an expectation asks for it.
pub fn run(
    scenario: &Scenario,
    output: bool,
) -> Result<(Vec<StepResult>, Vec<Finding>), Diagnostic> {
    let mut expectations = scenario.steps.iter().filter_map(|step| step.expect.as_ref());
    let output = output || expectations.any(expect::reads_output);
    let results = explore::run(scenario, &explore::Options { output, ..Default::default() })?;
    let findings = unmet(scenario, &results).into_iter().map(|(_, finding)| finding).collect();
    Ok((results, findings))
}
