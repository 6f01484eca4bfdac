//! An answer and an outcome as ownership pictures.

use itertools::Itertools;
use maud::{Markup, html};

use super::picture::{Flag, Thing, Tree, row_of};
use super::words::text;
use crate::grade::{Mark, Question, Truth};
use crate::lang::Lang;
use crate::outcome::difference::row_text;
use crate::outcome::names::covers;
use crate::scenario::{Field, Reference, Row};
use crate::value::Str;

const LISTS: [Field; 2] = [Field::Endpoints, Field::Path];
/// Of what kubectl says when it refuses a command.
const MOST_MESSAGE_LINES: usize = 8;

/// What happened, with nothing to hold it against.
pub fn outcome(question: &Question, truth: &Truth, lang: Lang) -> Markup {
    let plain = |rows: &[Row]| rows.iter().map(|row| thing(row, row.count.into(), None)).collect();
    let lists = [&truth.endpoints, &truth.path].map(|rows| Some(plain(rows)));
    let things = [plain(&truth.controllers), plain(&truth.pods)];
    actual(question, truth, things, listed(question, lists, lang), lang)
}

/// A wrong answer, under `caption`, beside the outcome that it was marked on.
pub fn side_by_side(question: &Question, mark: &Mark, caption: &str, lang: Lang) -> Markup {
    let Some(review) = mark.review() else { return html! {} };
    let tables = [Field::Controllers, Field::Pods].map(|field| mark.agreement(question, field));
    let wrong = Flag::Surplus(lang.pick("not so", "실제와 다름"));
    let missed = Flag::Lacking(lang.pick("not predicted", "예측에 없음"));
    let [mut controllers, mut pods] =
        tables.each_ref().map(|table| flagged(&table.predicted, wrong));
    name_kinds(&mut controllers, &mut pods, mark.truth(question));
    let real = tables.each_ref().map(|table| flagged(&table.actual, missed));
    let answer = &review.predicted;
    let is_empty = answer.pods.as_ref().map(|_| pods.is_empty());
    let [endpoints, path] = LISTS.map(|field| mark.agreement(question, field));
    let stated = [(&answer.endpoints, &endpoints), (&answer.path, &path)]
        .map(|(rows, table)| rows.as_ref().map(|_| flagged(&table.predicted, wrong)));
    let real_lists = [&endpoints, &path].map(|table| Some(flagged(&table.actual, missed)));
    let real_lists = listed(question, real_lists, lang);
    let footer = html! {
        (listed(question, stated, lang))
        (footer(question, answer.rejected == Some(true), is_empty, lang))
    };
    html! {
        div.pair {
            (Tree::new(controllers, pods).draw(caption, footer, lang))
            (actual(question, mark.truth(question), real, real_lists, lang))
        }
    }
}

/// Gives a bare name the one kind that fits it, so that `web` and `rs/web` are one box.
fn name_kinds(controllers: &mut [Thing], pods: &mut [Thing], truth: &Truth) {
    let fill = |kind: &mut Option<Str>, name: &str| {
        let fitting = truth.outcome.workloads.iter().filter(|each| covers(name, &each.name));
        let kinds = fitting.map(|each| each.kind.name());
        *kind = kind.take().or_else(|| kinds.dedup().exactly_one().ok().map(Str::from));
    };
    controllers.iter_mut().for_each(|thing| fill(&mut thing.kind, &thing.name));
    let owners =
        controllers.iter_mut().chain(pods).filter_map(|thing| thing.owner.as_mut()?.as_mut());
    owners.for_each(|owner| fill(&mut owner.kind, &owner.name));
}

fn actual(
    question: &Question,
    truth: &Truth,
    [mut controllers, pods]: [Vec<Thing>; 2],
    lists: Markup,
    lang: Lang,
) -> Markup {
    if question.asked.has(Field::Owners) && !question.asked.has(Field::Controllers) {
        controllers = surroundings(truth);
    }
    let footer = html! {
        (lists)
        (footer(question, truth.rejected, Some(pods.is_empty()), lang))
        @if truth.rejected {
            pre.command { @for line in truth.outcome.message.lines().take(MOST_MESSAGE_LINES) { (text(line)) "\n" } }
        }
    };
    Tree::new(controllers, pods).draw(lang.pick("What happened", "실제 결과"), footer, lang)
}

/// The controllers around the pods, which were not asked but show how the pods are held.
fn surroundings(truth: &Truth) -> Vec<Thing> {
    let shown = truth.pods.iter().any(|pod| pod.namespace.is_some());
    let things = truth.outcome.workloads.iter().map(|workload| Thing {
        kind: Some(workload.kind.name().into()),
        name: workload.name.clone(),
        namespace: shown.then(|| workload.namespace.clone()),
        owner: Some(
            workload.owner.clone().map(|by| Reference { kind: Some(by.kind), name: by.name }),
        ),
        count: 1,
        ..Thing::default()
    });
    things.collect()
}

/// The tables that are no part of the ownership tree, each `None` where it was left out.
fn listed(question: &Question, lists: [Option<Vec<Thing>>; 2], lang: Lang) -> Markup {
    let titles =
        lang.pick(["Endpoints", "During the step"], ["엔드포인트", "단계가 진행되는 동안"]);
    html! {
        @for (field, title, list) in itertools::izip!(LISTS, titles, lists) {
            @if question.asked.has(field) {
                p { b { (title) } @match &list {
                    None => (lang.pick(": not stated", ": 적지 않음")),
                    Some(things) if things.is_empty() => (lang.pick(": none", ": 없음")),
                    Some(_) => {},
                } }
                @if let Some(things) = list.filter(|things| !things.is_empty()) { (row_of(&things, lang)) }
            }
        }
    }
}

/// What a picture cannot draw. `no_pods` is `None` where the table was left out.
fn footer(question: &Question, rejected: bool, no_pods: Option<bool>, lang: Lang) -> Markup {
    let asks_pods = question.asked.has(Field::Pods);
    html! {
        @if asks_pods && no_pods != Some(false) {
            p { @if no_pods.is_some() { (lang.pick("No pods.", "파드가 없습니다.")) }
                @else { (lang.pick("The pods are not stated.", "파드를 적지 않았습니다.")) } }
        }
        @if rejected { p { b { (lang.pick("The command is refused.", "명령이 거부됩니다.")) } } }
        @else if !asks_pods && question.asked.has(Field::Rejected) {
            p { (lang.pick("The command goes through.", "명령이 실행됩니다.")) }
        }
    }
}

/// Each row's agreeing part, then the rest of it under `flag`.
fn flagged(rows: &[(&Row, u64)], flag: Flag) -> Vec<Thing> {
    let parts = rows.iter().flat_map(|&(row, agreed)| {
        [(row, agreed, None), (row, u64::from(row.count) - agreed, Some(flag))]
    });
    parts.filter(|part| part.1 > 0).map(|(row, count, flag)| thing(row, count, flag)).collect()
}

fn thing(row: &Row, count: u64, flag: Option<Flag>) -> Thing {
    let rest =
        Row { name: Some("".into()), kind: None, namespace: None, owner: None, ..row.clone() };
    Thing {
        kind: row.kind.map(|kind| kind.name().into()),
        name: row.name.clone().unwrap_or_else(|| "?".into()),
        namespace: row.namespace.clone(),
        owner: row.owner.clone(),
        count,
        facts: row_text(&rest, 1).split_terminator("  ").map(String::from).collect(),
        flag,
    }
}
