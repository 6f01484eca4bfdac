//! Keys that know the questions and none of the answers, for checking a file's form.

use super::{Key, Question, Truth};
use crate::api::Kind;
use crate::outcome::{Outcome, PathRow, ServiceRow};
use crate::scenario::{Action, Ask, Field, Findings, Scenario, Step};
use crate::source::Span;
use crate::value::Str;
use crate::yaml::Node;

impl Key {
    /// The questions of `scenarios`, which are not run.
    pub fn without_answers(scenarios: &[Scenario]) -> Key {
        let questions = scenarios.iter().flat_map(|scenario| {
            let steps = scenario.steps.iter();
            steps.filter_map(|step| Some(blank(Question::new(scenario, step, step.ask.as_ref()?))))
        });
        Key::new(questions.collect())
    }

    /// A question that asks everything, for each place under a file's `answers`.
    pub fn named_in(answers: Option<&Node>) -> Key {
        let mut findings = Findings::new("");
        let ask = Ask {
            span: Span::START,
            points: 1.0,
            all_or_nothing: false,
            asked: Field::all().collect(),
        };
        let mut key = Vec::new();
        let mut scenario = Scenario::default();
        let mut ids = Vec::new();
        for (id, _, steps) in answers.map_or(Vec::new(), |all| findings.entries(all, "")) {
            scenario.id = id.into();
            for (id, span, _) in findings.entries(steps, "") {
                key.push(blank(Question::new(&scenario, &idle_step(id, span), &ask)));
            }
            ids.push(scenario.id.clone());
        }
        let mut key = Key::new(key);
        for id in ids {
            key.places.entry(id).or_default();
        }
        key
    }
}

fn idle_step(id: &str, span: Span) -> Step {
    Step {
        id: id.into(),
        number: 1,
        span,
        note: None,
        explanation: None,
        action: Action::Wait(0),
        sources: Vec::new(),
        expect: None,
        ask: None,
        allow: Vec::new(),
    }
}

/// Gives a question one Service and one path, so that an answer may leave their names out, as it
/// may where there really is only one.
fn blank(mut question: Question) -> Question {
    let (name, namespace) = (Str::new_static("any"), Str::new_static("default"));
    let service =
        ServiceRow { service: name.clone(), namespace: namespace.clone(), pods: Vec::new() };
    let path =
        PathRow { kind: Kind::Deployment, name, namespace, most_pods: 0, fewest_available: 0 };
    let outcome = Outcome { endpoints: vec![service], path: vec![path], ..Outcome::default() };
    question.truths =
        vec![Truth::of(outcome, &question.asked, question.number, &Default::default())];
    question
}
