//! The promises that marks make, on hand-built outcomes.

use itertools::Itertools;

use super::*;
use crate::api::Kind;
use crate::kubectl::NoFiles;
use crate::outcome::{Outcome, Owner, PodRow, WorkloadRow};
use crate::scenario::Scenario;

/// Pods as `(name, the ReplicaSet that owns it or "")`.
fn outcome(pods: &[(&str, &str)]) -> Outcome {
    let pod = |&(name, owner): &(&str, &str)| PodRow {
        name: name.into(),
        namespace: "default".into(),
        owner: (!owner.is_empty()).then(|| Owner { kind: "ReplicaSet".into(), name: owner.into() }),
        ..PodRow::default()
    };
    let owners = pods.iter().map(|(_, owner)| *owner).filter(|owner| !owner.is_empty()).unique();
    Outcome {
        pods: pods.iter().map(pod).collect(),
        workloads: owners.map(|name| workload(Kind::ReplicaSet, name)).collect(),
        ..Outcome::default()
    }
}

fn workload(kind: Kind, name: &str) -> WorkloadRow {
    WorkloadRow { kind, name: name.into(), namespace: "default".into(), owner: None, desired: None }
}

/// Exercise `e`, whose steps `1`, `2`... are worth 100 points each and have these outcomes.
fn key(steps: &[&[Outcome]]) -> Key {
    let text = format!("steps:\n{}", "- {wait: 1s, ask: {points: 100}}\n".repeat(steps.len()));
    let scenario = Scenario::read("e.yaml", &text, &NoFiles).unwrap();
    let mut earlier = families::Families::default();
    let questions = scenario.steps.iter().zip(steps).map(|(step, outcomes)| {
        let mut question = Question::new(&scenario, step, step.ask.as_ref().unwrap());
        earlier.watch(outcomes);
        let truth =
            |outcome: &Outcome| Truth::of(outcome.clone(), &question.asked, step.number, &earlier);
        question.truths = outcomes.iter().map(truth).collect();
        question
    });
    Key::new(questions.collect())
}

fn grade(key: &Key, text: &str) -> Student {
    Student::grade(key, Submission::new("class/0042.yaml", Ok(text)), Detail::Full)
}

/// The score of `answer` to the last question.
fn score(key: &Key, answer: &str) -> f64 {
    grade(key, &format!("answers: {{e: {{{}: {answer}}}}}", key.questions().len())).score
}

fn adoption() -> Key {
    key(&[&[outcome(&[("stray", "web"), ("web-#1", "web"), ("web-#2", "web")])]])
}

#[test]
fn answers_that_mean_the_same_score_the_same() {
    for pods in [
        "{name: stray, owner: ReplicaSet/web}, {name: web-*, count: 2, owner: ReplicaSet/web}",
        "{name: web-*, owner: rs/web}, {name: stray, owner: web}, {name: web-*, owner: replicaset/web}",
        "{name: 'web-#7', count: 2, owner: web, status: Wrong}, {name: pod/stray, owner: web}",
    ] {
        assert_eq!(score(&adoption(), &format!("{{pods: [{pods}]}}")), 100.0, "{pods}");
    }
}

#[test]
fn the_documented_examples_hold() {
    for (pods, expected) in [
        ("{name: stray, owner: none}, {name: web-*, count: 2, owner: web}", 83.33),
        ("{name: web-*, count: 2, owner: web}", 66.66),
        ("{name: stray, owner: none}, {name: web-*, count: 3, owner: web}", 54.16),
        ("stray, {name: web-*, count: 2}", 50.0),
        ("{name: '*', count: 3, owner: web}", 0.0),
        ("{count: 3, owner: web}", 0.0),
        ("{name: web-*, count: 2000000000, owner: web}", 0.0),
    ] {
        assert_eq!(score(&adoption(), &format!("{{pods: [{pods}]}}")), expected, "{pods}");
    }
}

#[test]
fn a_refusal_is_half_of_a_question_where_either_side_has_one() {
    let refused = key(&[&[Outcome { rejected: true, ..outcome(&[]) }]]);
    assert_eq!(score(&refused, "{rejected: true, pods: []}"), 100.0);
    assert_eq!(score(&refused, "{rejected: true}"), 50.0);
    assert_eq!(score(&refused, "{pods: []}"), 50.0);
    let accepted = key(&[&[outcome(&[])]]);
    assert_eq!(score(&accepted, "{pods: []}"), 100.0);
    assert_eq!(score(&accepted, "{rejected: true, pods: []}"), 50.0);
    assert_eq!(score(&accepted, "{rejected: false}"), 0.0);
}

#[test]
fn any_outcome_earns_full_marks_but_listing_them_does_not() {
    let tie = key(&[&[outcome(&[("a", "")]), outcome(&[("b", "")])]]);
    assert_eq!(score(&tie, "{pods: [{name: a, owner: none}]}"), 100.0);
    assert_eq!(score(&tie, "{pods: [{name: b, owner: null}]}"), 100.0);
    assert_eq!(score(&tie, "{pods: [{name: a, owner: none}, {name: b, owner: none}]}"), 25.0);
    assert_eq!(score(&tie, "{any-of: [{pods: [{name: a, owner: none}]}]}"), 0.0);
}

#[test]
fn a_star_is_a_precise_owner_only_while_there_has_been_one() {
    let first = outcome(&[("web-#1-#1", "web-#1")]);
    let mut second = first.clone();
    second.workloads.push(workload(Kind::ReplicaSet, "web-#2"));
    let star = "{pods: [{name: web-*, owner: ReplicaSet/web-*}]}";
    let (first, second) = ([first], [second]);
    assert_eq!(score(&key(&[&first]), star), 100.0);
    assert_eq!(score(&key(&[&second]), star), 50.0);
    assert_eq!(score(&key(&[&second, &first]), star), 50.0);
    assert_eq!(score(&key(&[&second]), "{pods: [{name: web-*, owner: 'rs/web-#1'}]}"), 100.0);
}

#[test]
fn a_bare_owner_that_two_kinds_fit_is_not_right() {
    let mut both = outcome(&[("web-#1", "web")]);
    both.workloads.push(workload(Kind::ReplicationController, "web"));
    assert_eq!(score(&key(&[&[both]]), "{pods: [{name: web-*, owner: web}]}"), 50.0);
}

#[test]
fn one_slip_among_very_many_pods_is_not_full_marks() {
    let names = (1..=50_000).map(|number| format!("web-#{number}")).collect_vec();
    let key = key(&[&[outcome(&names.iter().map(|name| (name.as_str(), "web")).collect_vec())]]);
    assert_eq!(score(&key, "{pods: [{name: web-*, count: 49999, owner: web}]}"), 99.99);
}

#[test]
fn an_unreadable_answer_costs_only_itself_and_every_slip_is_listed() {
    let key = key(&[&[outcome(&[])], &[outcome(&[])]]);
    let text = "answers:\n  e:\n    1: {pdos: []}\n    2: {pods: []}\n    3: {pods: []}\n  f: {}\n";
    let student = grade(&key, text);
    assert_eq!((student.id.as_str(), student.score), ("0042", 100.0));
    let lines = student.problems.iter().map(|problem| problem.span.unwrap().line);
    assert_eq!(lines.collect_vec(), [3, 5, 6]);
    assert_eq!(grade(&key, "student: 007\nanswers: {}").id, "007");
}

#[test]
fn marks_are_full_only_when_right_and_vagueness_never_pays() {
    type Pods = Vec<(&'static str, &'static str)>;
    const OWNERS: [&str; 3] = ["", "x", "y"];
    let mut random = fastrand::Rng::with_seed(2);
    let pods = |random: &mut fastrand::Rng| -> Pods {
        let pod = |random: &mut fastrand::Rng| {
            (["a", "b", "x-#1"][random.usize(..3)], OWNERS[random.usize(..3)])
        };
        (0..random.usize(1..5)).map(|_| pod(random)).sorted().collect()
    };
    let row = |(name, owner): &(&str, &str)| match *owner {
        "?" => format!("{{name: '{name}'}}"),
        "" => format!("{{name: '{name}', owner: none}}"),
        _ => format!("{{name: '{name}', owner: {owner}}}"),
    };
    for _ in 0..1000 {
        let (real, honest) = (pods(&mut random), pods(&mut random));
        let key = key(&[&[outcome(&real)]]);
        let score =
            |pods: &Pods| score(&key, &format!("{{pods: [{}]}}", pods.iter().map(row).join(", ")));
        let earned = score(&honest);
        assert_eq!(earned == 100.0, real == honest, "{real:?} {honest:?}");

        let mut shuffled = honest.clone();
        random.shuffle(&mut shuffled);
        assert_eq!(score(&shuffled), earned, "{real:?} {shuffled:?}");

        let mut silent = honest.clone();
        silent[0].1 = "?";
        assert!(score(&silent) <= earned, "{real:?} {silent:?}");

        // More rows than there are pods of that name can only be hedging.
        let named = |pods: &Pods| pods.iter().filter(|pod| pod.0 == honest[0].0).count();
        if named(&honest) >= named(&real) {
            let hedged = honest.iter().copied().chain(OWNERS.map(|owner| (honest[0].0, owner)));
            assert!(score(&hedged.collect()) <= earned, "{real:?} {honest:?}");
        }
    }
}

#[test]
fn an_answer_that_was_marked_before_keeps_its_own_meaning_and_problems() {
    let key = key(&[&[outcome(&[("a", "")])]]);
    for (pods, expected) in [
        ("[{name: a, owner: null}]", 100.0),
        ("[{name: a, owner: 'null'}]", 50.0),
        ("[[name, a, owner, null]]", 0.0),
        ("[{name: a, owner: null}]", 100.0),
    ] {
        assert_eq!(score(&key, &format!("{{pods: {pods}}}")), expected, "{pods}");
    }
    for line in [1, 3] {
        let text = "\n".repeat(line - 1) + "answers: {e: {1: {pods: [{owner: none}]}}}";
        assert_eq!(grade(&key, &text).problems[0].span.unwrap().line as usize, line);
    }
    let wrong = Submission::new("a.yaml", Ok("answers: {e: {1: {pods: []}}}"));
    let has_lines =
        |detail| !Student::grade(&key, wrong.clone(), detail).marks[0].lines().is_empty();
    assert_eq!([Detail::Scores, Detail::Differences].map(has_lines), [false, true]);
}
