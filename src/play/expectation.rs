//! A session as a scenario file, with what happened written down as each step's `expect`.

use itertools::Itertools;

use super::document::Doc;
use super::draft::Draft;
use super::{problem, tree, unplaced};
use crate::explore::{self, Options, StepResult};
use crate::grade;
use crate::kubectl::line::Verb;
use crate::outcome::names::without_last_number;
use crate::outcome::{Outcome, PodRow, expect, shown_owner};
use crate::scenario::{Action, Scenario, Step};
use crate::source::Diagnostic;

/// Past this many rows, only a question and the last change list them: nobody would read the rest.
const MOST_ROWS: usize = 50;

/// `kubedrill check` tells the rest.
const MOST_FAULTS: usize = 3;

/// A pod's fields beyond its name and owner, each written where it tells something apart.
const DETAILS: [&str; 5] = ["status", "ready", "labels", "images", "born"];

pub fn only_reads(step: &Step) -> bool {
    use Verb::{Describe, Get, RolloutHistory, RolloutStatus, Wait};
    let Action::Run { command, .. } = &step.action else { return false };
    matches!(command.parsed(), Some((Get | Describe | RolloutHistory | RolloutStatus | Wait, _)))
}

/// The file that a session is saved as.
pub struct Saved {
    pub text: String,
    /// The number of the step that was made a question for want of any.
    pub asked: Option<usize>,
    /// What keeps it from serving as an exercise. It is saved all the same, so that no work is lost.
    pub faults: Vec<String>,
}

pub fn scenario_file(draft: &Draft) -> Result<Saved, String> {
    if draft.steps.is_empty() {
        return Err(problem("there is no step to save", "type a command first"));
    }
    let (mut draft, scenario, mut faults) = (draft.clone(), draft.read()?, Vec::new());
    let steps = &scenario.steps;
    let last_change = steps.iter().rposition(|step| !only_reads(step)).unwrap_or(steps.len() - 1);
    let asked = steps.iter().all(|step| step.ask.is_none()).then_some(last_change);
    asked.inspect(|&at| draft.steps[at].set("ask", Doc::bare(true)));
    if draft.steps.iter().any(|step| step.get("ask").is_some_and(|ask| ask.get("fields").is_some()))
    {
        faults.extend(grade::questions(&scenario).err().map(|it| unplaced([it])));
    }
    let variants = scenario.variants().map(|own| expectations(own, last_change, &mut faults));
    let variants = variants.collect_vec();
    for (at, doc) in draft.steps.iter_mut().enumerate() {
        // An `expect` must hold in every variant.
        let own = variants.iter().map(|all| all.get(at).and_then(Option::as_ref));
        if let Ok(Some(shared)) = own.dedup().exactly_one() {
            doc.set("expect", shared.clone());
        }
    }
    faults.truncate(MOST_FAULTS);
    Ok(Saved { text: draft.comments.add_to(&draft.write()), asked: asked.map(|at| at + 1), faults })
}

/// The `expect` to add to each step of one variant, as far as that can be run.
fn expectations(
    scenario: &Scenario,
    last_change: usize,
    faults: &mut Vec<String>,
) -> Vec<Option<Doc>> {
    let output = scenario.steps.iter().flat_map(|step| &step.expect).any(expect::reads_output);
    let mut fault = |found| faults.push(unplaced([scenario.in_variant(found)]));
    let results = explore::run(scenario, &Options { output, ..Options::default() });
    let steps = scenario.steps.iter().zip(results.map_err(&mut fault).unwrap_or_default());
    let steps = steps.enumerate().map(|(at, (step, StepResult { outcomes, .. }))| {
        if let Some(own) = &step.expect {
            if expect::first_unmet(own, &outcomes).is_some() {
                let cause =
                    format!("step {} does not meet the `expect` that it came with", step.id);
                fault(Diagnostic::new(&scenario.path, None, cause));
            }
            return None;
        }
        let is_short = || outcomes.iter().all(is_short);
        let lists = !only_reads(step) && (step.ask.is_some() || at == last_change || is_short());
        (lists || outcomes.iter().any(|it| it.rejected)).then(|| expectation(&outcomes, lists))
    });
    steps.collect()
}

fn is_short(outcome: &Outcome) -> bool {
    let names = outcome.pods.iter().map(|pod| without_last_number(&pod.name)).dedup();
    outcome.workloads.len() + names.take(MOST_ROWS + 1).count() <= MOST_ROWS
}

fn expectation(outcomes: &[Outcome], lists: bool) -> Doc {
    let alternatives = |details: &[&str]| {
        let all = outcomes.iter().map(|outcome| alternative(outcome, lists.then_some(details)));
        all.sorted().dedup().collect_vec()
    };
    let rows = |all: &[Doc]| -> usize {
        let count =
            |one: &Doc| if let Some(Doc::List(rows)) = one.get("pods") { rows.len() } else { 0 };
        all.iter().map(|one| 1 + count(one)).sum()
    };
    let pods = || outcomes.iter().flat_map(|outcome| &outcome.pods);
    let (mut details, mut best) = (Vec::new(), alternatives(&[]));
    for detail in DETAILS {
        let is_news = match detail {
            "status" => pods().any(|pod| pod.status != "Running"),
            "ready" => pods().any(|pod| pod.status == "Running" && !pod.ready),
            _ => false,
        };
        let fuller = alternatives(&[&details[..], &[detail]].concat());
        if is_news || rows(&fuller) > rows(&best) {
            details.push(detail);
            best = fuller;
        }
    }
    if best.len() == 1 { best.remove(0) } else { Doc::map([("any-of", Doc::List(best))]) }
}

/// Without `details`, only whether the command is refused.
fn alternative(outcome: &Outcome, details: Option<&[&str]>) -> Doc {
    let mut doc = Doc::map([]);
    if outcome.rejected || details.is_none() {
        doc.set("rejected", Doc::bare(outcome.rejected));
    }
    let Some(details) = details else { return doc };
    doc.set("pods", counted(outcome.pods.iter().map(|pod| pod_row(pod, details))));
    let workloads = outcome.workloads.iter().map(|workload| {
        let name = format!("{}/{}", workload.kind.name(), workload.name);
        let mut row = named(&name, &workload.namespace);
        row.set("owner", Doc::text(shown_owner(workload.owner.as_ref())));
        workload.desired.inspect(|desired| row.set("desired", Doc::bare(desired)));
        row
    });
    doc.set("workloads", counted(workloads));
    if !outcome.endpoints.is_empty() {
        let rows = outcome.endpoints.iter().flat_map(|service| {
            service.pods.iter().map(|pod| {
                let mut row = named(&without_last_number(pod), &service.namespace);
                row.set("service", Doc::text(&service.service));
                row
            })
        });
        doc.set("endpoints", counted(rows));
    }
    doc
}

fn named(name: &str, namespace: &str) -> Doc {
    let namespace = (namespace != "default").then(|| ("namespace", Doc::text(namespace)));
    Doc::map([("name", Doc::text(name))].into_iter().chain(namespace))
}

fn pod_row(pod: &PodRow, details: &[&str]) -> Doc {
    let mut row = named(&without_last_number(&pod.name), &pod.namespace);
    row.set("owner", Doc::text(shown_owner(pod.owner.as_ref())));
    for &detail in details {
        let (key, value) = match (detail, &*pod.images) {
            ("status", _) => (detail, Doc::text(&pod.status)),
            ("ready", _) => (detail, Doc::bare(pod.ready)),
            ("labels", _) => {
                let labels = tree::own_labels(pod).map(|(key, value)| (key, Doc::text(value)));
                (detail, Doc::map(labels))
            }
            ("images", [only]) => ("image", Doc::text(only)),
            ("images", all) => (detail, Doc::List(all.iter().map(Doc::text).collect())),
            _ => (detail, Doc::bare(pod.born)),
        };
        row.set(key, value);
    }
    row
}

fn counted(rows: impl Iterator<Item = Doc>) -> Doc {
    let rows = rows.sorted().dedup_with_count().map(|(count, mut row)| {
        if count > 1 {
            row.set("count", Doc::bare(count));
        }
        row.order(&["service", "name", "count", "*"]);
        row
    });
    Doc::List(rows.collect())
}
