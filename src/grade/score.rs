//! The one formula that turns an answer into a score. `docs/grading.md` states it for people.

use super::key::{Question, Truth};
use super::{Detail, Mark};
use crate::outcome::difference::{self, Line, Side};
use crate::outcome::matching::{is_owner, pair};
use crate::outcome::pairing::{Link, Pairing};
use crate::scenario::{Prediction, Row};

// A pair and a right owner each raise the ownership share by one pod, but only the pair raises
// the existence share, so it weighs more.
const PAIRED: i64 = 3;
const PAIRED_WITH_RIGHT_OWNER: i64 = PAIRED + 2;

/// Marks `answer` against the outcome that serves it best.
pub fn mark(question: &Question, answer: &Prediction, detail: Detail) -> Mark {
    let mut best: Option<(f64, &Truth, Option<Pairing>)> = None;
    for truth in &question.truths {
        let pairing = answer.pods.as_deref().map(|rows| pair_pods(rows, truth));
        let share = share(answer, truth, pairing.as_ref());
        if share == 1.0 {
            return Mark { score: question.points, answered: true, lines: Vec::new() };
        } else if best.as_ref().is_none_or(|(known, ..)| share > *known) {
            best = Some((share, truth, pairing));
        }
    }
    let Some((share, truth, pairing)) = best else { return Mark::default() };
    // Rounded down, so that only a fully right answer shows full marks.
    let hundredths = (question.points * share * 100.0 + 1e-9).floor();
    let most = (question.points * 100.0 - 1e-6).floor().max(0.0);
    let lines = match detail {
        Detail::Scores => Vec::new(),
        Detail::Differences => differences(answer, truth, pairing.as_ref()),
    };
    Mark { score: hundredths.min(most) / 100.0, answered: true, lines }
}

fn pair_pods(rows: &[Row], truth: &Truth) -> Pairing {
    pair(rows, &truth.groups, |row, at| {
        let pod = &truth.groups[at].pod;
        let elsewhere = row.namespace.as_ref().is_some_and(|stated| *stated != pod.namespace);
        if row.name.is_none() || (truth.spans_namespaces && elsewhere) {
            return 0;
        }
        let right_owner = row.owner.as_ref().is_some_and(|stated| {
            let has_star = stated.as_ref().is_some_and(|owner| owner.name.ends_with('*'));
            !(has_star && truth.owner_needs_number[at])
                && is_owner(stated.as_ref(), pod.owner.as_ref(), &truth.workloads)
        });
        if right_owner { PAIRED_WITH_RIGHT_OWNER } else { PAIRED }
    })
}

fn has_right_owner(link: &&Link) -> bool {
    link.weight == PAIRED_WITH_RIGHT_OWNER
}

/// The part of the points that an answer earns on one outcome, from 0 to 1.
fn share(answer: &Prediction, truth: &Truth, pairing: Option<&Pairing>) -> f64 {
    let pods = pairing.map_or(0.0, pod_share);
    // Most commands go through, so saying that one does earns nothing by itself.
    match (answer.rejected.unwrap_or(false), truth.rejected) {
        (false, false) => pods,
        (true, true) => (pods + 1.0) / 2.0,
        _ => pods / 2.0,
    }
}

fn pod_share(pairing: &Pairing) -> f64 {
    let paired: u64 = pairing.links.iter().map(|link| link.paired).sum();
    let owned: u64 = pairing.links.iter().filter(has_right_owner).map(|link| link.paired).sum();
    let extra: u64 = pairing.spare_rows.iter().sum();
    let real = paired + pairing.spare_groups.iter().sum::<u64>();
    if real == 0 {
        return f64::from(extra == 0);
    }
    let existence = paired as f64 / (real + extra) as f64;
    // Each extra pod cancels a right owner, so listing a pod once per possible owner gains nothing.
    let ownership = owned.saturating_sub(extra) as f64 / real as f64;
    (existence + ownership) / 2.0
}

fn differences(answer: &Prediction, truth: &Truth, pairing: Option<&Pairing>) -> Vec<Line> {
    let mut lines = Vec::new();
    if answer.rejected.unwrap_or(false) != truth.rejected {
        lines.extend(difference::refusal(truth.rejected));
    }
    if answer.pods.is_none() {
        lines.push(Line { side: Side::Predicted, text: "(no `pods` given)".into() });
    }
    let rows = answer.pods.as_deref().unwrap_or_default();
    let agreed = pairing.iter().flat_map(|pairing| &pairing.links).filter(has_right_owner);
    let namespace = Row { namespace: Some(Default::default()), ..Row::new(answer.span) };
    let shown = truth.spans_namespaces.then_some(namespace);
    lines.extend(difference::table(rows, &truth.groups, agreed, shown.as_slice()));
    lines
}
