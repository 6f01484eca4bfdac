//! A session as a scenario file, with what happened written down as each step's `expect`.

use itertools::Itertools;

use super::document::Doc;
use super::draft::Draft;
use super::{problem, tree, unplaced};
use crate::explore::{Exploration, Options};
use crate::grade;
use crate::kubectl::line::Verb;
use crate::outcome::names::without_last_number;
use crate::outcome::{Outcome, PodRow, expect, shown_owner};
use crate::scenario::{Action, Step};

/// Past this many rows, only a question and the last change list them: nobody would read the rest.
const MOST_ROWS: usize = 50;

/// A pod's fields beyond its name and owner, each written where it tells something apart.
const DETAILS: [&str; 5] = ["status", "ready", "labels", "images", "born"];

pub fn only_reads(step: &Step) -> bool {
    use Verb::{Describe, Get, RolloutHistory, RolloutStatus, Wait};
    let Action::Run { command, .. } = &step.action else { return false };
    matches!(command.parsed(), Some((Get | Describe | RolloutHistory | RolloutStatus | Wait, _)))
}

/// The file's text, and the number of the step that was made a question for want of any.
pub fn scenario_file(draft: &Draft) -> Result<(String, Option<usize>), String> {
    if draft.steps.is_empty() {
        return Err(problem("there is no step to save", "type a command first"));
    }
    draft.check_savable()?;
    let (mut draft, scenario) = (draft.clone(), draft.read()?);
    let steps = &scenario.steps;
    let last_change = steps.iter().rposition(|step| !only_reads(step)).unwrap_or(steps.len() - 1);
    let asked = steps.iter().all(|step| step.ask.is_none()).then_some(last_change);
    asked.inspect(|&at| draft.steps[at].set("ask", Doc::bare(true)));
    if draft.steps.iter().any(|step| step.get("ask").is_some_and(|ask| ask.get("fields").is_some()))
    {
        grade::questions(&scenario).map_err(|it| unplaced([it]))?;
    }
    let output = steps.iter().flat_map(|step| &step.expect).any(expect::reads_output);
    let options = Options { output, ..Options::default() };
    let mut exploration = Exploration::start(&scenario, options).map_err(|it| unplaced([it]))?;
    for (at, (step, doc)) in steps.iter().zip(&mut draft.steps).enumerate() {
        let outcomes = exploration.step(step).map_err(|it| unplaced([it]))?.outcomes;
        if let Some(own) = &step.expect {
            if expect::first_unmet(own, &outcomes).is_some() {
                let cause =
                    format!("step {} does not meet the `expect` that it came with", step.id);
                return Err(problem(cause, "`undo` back past it, or correct the file"));
            }
            continue;
        }
        let is_short = || outcomes.iter().all(is_short);
        let lists = !only_reads(step) && (step.ask.is_some() || at == last_change || is_short());
        if lists || outcomes.iter().any(|outcome| outcome.rejected) {
            doc.set("expect", expectation(&outcomes, lists));
        }
    }
    Ok((draft.write(), asked.map(|at| at + 1)))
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
        let value = match detail {
            "status" => Doc::text(&pod.status),
            "ready" => Doc::bare(pod.ready),
            "labels" => Doc::map(tree::own_labels(pod).map(|(key, value)| (key, Doc::text(value)))),
            "images" => Doc::text(pod.images.join(",")),
            _ => Doc::bare(pod.born),
        };
        match (detail, &*pod.images) {
            ("images", [_]) => row.set("image", value),
            ("images", all) => row.set(detail, Doc::List(all.iter().map(Doc::text).collect())),
            _ => row.set(detail, value),
        }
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
