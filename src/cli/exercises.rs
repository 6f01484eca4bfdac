//! The exercises that can be trusted to give a key, for every command that needs one.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::scenarios::{self, Collection, Found};
use super::terminal::Terminal;
use crate::check::expectations::unexpected_refusals;
use crate::explore::StepResult;
use crate::report::{Finding, Palette, text};
use crate::scenario::Scenario;
use crate::source::Diagnostic;

/// What `prepare` makes of each exercise that has a question, unless any exercise has a mistake.
///
/// `prepare` gets the results of each variant.
/// `others` are the command's own inputs and outputs, which may lie among the exercises.
pub fn load<T: Send>(
    paths: &[PathBuf],
    others: &[&Path],
    terminal: &Terminal,
    prepare: impl Fn(Scenario, Vec<Vec<StepResult>>) -> T + Sync,
) -> Result<Vec<T>, String> {
    let mut all = Collection::find(paths);
    let others: FxHashSet<_> = others.iter().map(|other| scenarios::absolute(other)).collect();
    all.files.retain(|file| {
        let mut below_root = file.absolute.ancestors().take_while(|up| *up != file.root.folder);
        !below_root.any(|path| others.contains(path))
    });
    let exercises = terminal.each(&all.files, |file| {
        let scenario =
            all.read(file)?.map_err(|all| all.into_iter().map(Finding::from).collect_vec());
        Some(scenario.and_then(|scenario| {
            let results = checked_results(&scenario)?;
            let asks = scenario.steps.iter().any(|step| step.ask.is_some());
            Ok(asks.then(|| prepare(scenario, results)))
        }))
    })?;
    if exercises.iter().all(Option::is_none) {
        return Err(scenarios::none_found(paths));
    }

    let (mut prepared, mut findings) = (Vec::new(), Vec::<Finding>::new());
    let mut ids: FxHashMap<_, &Found> = FxHashMap::default();
    for (file, exercise) in all.files.iter().zip(exercises) {
        match exercise {
            Some(Ok(Some(own))) => match ids.insert(file.id(), file) {
                None => prepared.push(own),
                Some(other) => findings.push(shared_id(file, other).into()),
            },
            Some(Err(own)) => findings.extend(own),
            _ => {}
        }
    }
    if !findings.is_empty() {
        let findings = text::findings(&findings, "", Palette::PLAIN);
        Err(format!(
            "nothing was done: a mistake in an exercise must not become the key\n{findings}"
        ))
    } else if prepared.is_empty() {
        Err("no exercise has a question\n  fix: add `ask: true` to a step".into())
    } else {
        Ok(prepared)
    }
}

pub fn shared_id(file: &Found, other: &Found) -> Diagnostic {
    let cause =
        format!("{} has the same id, so answers cannot tell them apart", other.path.display());
    Diagnostic::new(&file.path.to_string_lossy(), None, cause).with_fix("rename one of the two")
}

/// The results of an exercise that meets its expectations and has no unexpected refusal.
fn checked_results(scenario: &Scenario) -> Result<Vec<Vec<StepResult>>, Vec<Finding>> {
    let (results, mut findings) =
        scenarios::run_variants(scenario, false).map_err(|problem| vec![problem.into()])?;
    let refusals = scenario.variants().zip(&results).flat_map(|(own, results)| {
        unexpected_refusals(own, results)
            .map(move |(_, finding)| scenarios::in_variant(own, finding))
    });
    findings.extend(scenarios::once_per_place(scenario, refusals));
    if findings.is_empty() { Ok(results) } else { Err(findings) }
}
