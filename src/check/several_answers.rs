//! Why a question has several right answers, and what would leave it with one.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::cluster::{Rule, SurplusRank};
use crate::explore::StepResult;
use crate::grade::{Cell, Question, Truth};
use crate::outcome::difference::row_text;
use crate::outcome::names::stem;
use crate::outcome::{Reason, difference};
use crate::report::Finding;
use crate::scenario::{Action, Asked, Field, Row, Scenario, Step};
use crate::source::Diagnostic;

/// A reason why outcomes part, and its remedy.
type Fork = (String, &'static str);

pub(super) fn diagnose(
    scenario: &Scenario,
    step: &Step,
    question: &Question,
    results: &[StepResult],
) -> Finding {
    let agree = |fields: &[Field]| question.truths.iter().map(|it| seen(it, fields)).all_equal();
    let (sure, mut differing): (Vec<_>, Vec<_>) =
        question.asked.fields().partition(|field| agree(&[*field]));
    if differing.contains(&Field::Pods) {
        differing.retain(|field| !field.is_of_a_pod());
    }

    let mut forks = Vec::new();
    for (origin, result) in origins(scenario, &results[..step.number as usize]) {
        let told = |(why, remedy)| (format!("in step {}, {why}", origin.id), remedy);
        forks.extend(forks_in(origin, result).into_iter().map(told));
    }
    if differing.contains(&Field::Node) {
        let remedy = "pin the pods with a `nodeSelector`";
        forks.push(("the scheduler may choose among nodes".into(), remedy));
    }

    let mut cause = format!("step {} has {} right answers", step.id, question.truths.len());
    if !differing.is_empty() {
        cause += &format!(", which differ in {}", differing.iter().map(|it| it.name()).join(", "));
    }
    if !forks.is_empty() {
        cause += &format!(": {}", forks.iter().map(|(why, _)| why).join("; "));
    }
    let mut remedies = forks.iter().map(|(_, remedy)| remedy.to_string()).unique().collect_vec();
    if sure.iter().any(|field| *field != Field::Rejected) && agree(&sure) {
        let sure = sure.iter().map(|field| field.name()).join(", ");
        remedies.push(format!("ask only what is sure, with `ask: {{fields: [{sure}]}}`"));
    }
    remedies.push("keep it with `allow: [several-answers]`: each answer earns full marks".into());
    let diagnostic =
        Diagnostic::new(&scenario.path, step.span, cause).with_fix(remedies.join("; or "));
    Finding { diagnostic, lines: samples(question) }
}

/// The first few right answers, each without the rows that all share.
fn samples(question: &Question) -> Vec<difference::Line> {
    const SHOWN: usize = 4;
    let rows = |truth: &Truth| {
        let rows = truth.tables().into_iter().flatten().map(|row| row_text(row, row.count.into()));
        rows.chain([format!("rejected: {}", truth.rejected)]).collect_vec()
    };
    let all = question.truths.iter().map(rows).collect_vec();
    let line = |(own, number): (&Vec<String>, usize)| {
        let own = own.iter().filter(|row| !all.iter().all(|other| other.contains(row)));
        let own = own.cloned().pad_using(1, |_| "only what all answers have".into()).join(", ");
        difference::Line { side: difference::Side::Both, text: format!("answer {number}: {own}") }
    };
    all.iter().zip(1..).take(SHOWN).map(line).collect()
}

/// The answer that `truth` would want if only `fields` were asked, as counted rows.
fn seen(truth: &Truth, fields: &[Field]) -> BTreeMap<String, u64> {
    let asked: Asked = fields.iter().copied().collect();
    let pods = truth.pods.iter().filter(|_| asked.has(Field::Pods)).map(|row| {
        let name = row.name.as_ref().map(|name| stem(name).0.into());
        let mut row = Row { name, ..row.clone() };
        Cell::keep_asked(&mut row, &asked);
        row
    });
    let tables = [
        (Field::Controllers, &truth.controllers),
        (Field::Endpoints, &truth.endpoints),
        (Field::Path, &truth.path),
    ];
    let others =
        tables.into_iter().filter(|(field, _)| asked.has(*field)).flat_map(|(_, rows)| rows);
    let is_refused = asked.has(Field::Rejected) && truth.rejected;
    let mut counts = BTreeMap::from([(String::new(), u64::from(is_refused))]);
    for row in pods.chain(others.cloned()) {
        *counts.entry(row_text(&row, 1)).or_default() += u64::from(row.count);
    }
    counts
}

/// The steps that added outcomes since there last was only one.
fn origins<'a>(
    scenario: &'a Scenario,
    results: &'a [StepResult],
) -> impl Iterator<Item = (&'a Step, &'a StepResult)> {
    let count = |at: usize| results[at].outcomes.len();
    let first = (0..results.len()).rfind(|at| count(*at) == 1).map_or(0, |at| at + 1);
    let adds = move |at: &usize| *at == first || count(*at) > count(at - 1);
    (first..results.len()).filter(adds).map(|at| (&scenario.steps[at], &results[at]))
}

fn forks_in(step: &Step, result: &StepResult) -> Vec<Fork> {
    let reasons = || result.reasons.iter().flatten();
    let actors = |is_it: fn(&Rule) -> bool| {
        let by = reasons().filter(|it| is_it(&it.rule)).filter_map(|it| it.by.as_ref());
        by.map(ToString::to_string).sorted().dedup().collect_vec()
    };
    let mut forks = Vec::new();
    if step.action.to_string().contains("-#any") {
        let remedy = "select the pod by a label, or use `#any` while the pods are still alike";
        forks.push(("`#any` can be pods that differ".into(), remedy));
    }
    let adopters = actors(|rule| *rule == Rule::Adopted);
    let adoptions = result.reasons.iter().map(|own| {
        let adopted = own.iter().filter(|reason| reason.rule == Rule::Adopted);
        adopted.flat_map(each_write).sorted().collect_vec()
    });
    if !adoptions.into_iter().all_equal() {
        forks.push(match &adopters[..] {
            [one] => (
                format!("{one} may act before or after a pod is there to adopt"),
                "create the pods and their controller in steps of their own",
            ),
            several => (
                format!("{} race to adopt the same pods", several.join(" and ")),
                "give each controller a distinct selector",
            ),
        });
    }
    let choosers = actors(|rule| {
        use SurplusRank::{CrowdedNode, Tie, Younger};
        matches!(rule, Rule::TooMany { rank: Tie | Younger | CrowdedNode, .. })
    });
    if !choosers.is_empty() {
        forks.push((
            format!("{} may delete any of several pods that rank alike", choosers.join(" or ")),
            "give the pod that should go a lower controller.kubernetes.io/pod-deletion-cost \
             annotation; or put a `wait: 10m` between the steps that create the pods, so that \
             one is surely over twice as old",
        ));
    }
    let is_scarce = |reason: &Reason| {
        use Rule::{CreateRefused, Preempted, Unschedulable};
        matches!(reason.rule, CreateRefused { .. } | Preempted { .. } | Unschedulable { .. })
    };
    if reasons().any(is_scarce) {
        let remedy = "make room for all, or start one workload per step";
        forks.push(("pods compete for room or quota".into(), remedy));
    }
    if forks.is_empty() {
        forks.push(match step.action {
            Action::Wait(_) => (
                "what the timers do depends on their order, or on where the pods are".into(),
                "`wait` until all of it is over, or pin the pods with a `nodeSelector`",
            ),
            _ if scatters(result) => (
                "the outcome depends on which node each pod is on".into(),
                "pin the pods with a `nodeSelector`, or use fewer nodes",
            ),
            _ => (
                "the controllers can act in several orders".into(),
                "split the step so that it makes one change (`kubedrill explain` shows the orders)",
            ),
        });
    }
    forks
}

fn each_write(reason: &Reason) -> impl Iterator<Item = (Option<String>, &str)> {
    reason.names.iter().map(|name| (reason.by.as_ref().map(ToString::to_string), stem(name).0))
}

fn scatters(result: &StepResult) -> bool {
    let pods = result.outcomes.iter().flat_map(|outcome| &outcome.pods);
    !pods.filter_map(|pod| pod.node.as_ref()).all_equal()
}
