//! Finds the steps that tell students part of an answer: by a handle, a note or a comment.

mod prose;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::content::shown_steps;
use crate::cluster::split_handle;
use crate::explore::StepResult;
use crate::scenario::{Scenario, Source, Step, quoted};
use crate::source::Diagnostic;
use crate::value::Str;
use prose::Facts;

/// Something in a handout that tells part of the answer to `question`.
#[derive(Clone, Debug)]
pub struct Giveaway<'s> {
    pub step: &'s Step,
    pub question: &'s Step,
    clue: Clue<'s>,
}

#[derive(Clone, Debug)]
enum Clue<'s> {
    /// `web-#3` in a step says that `web` has made three objects by then.
    Handle(Str),
    Note(&'s str),
    Comment {
        file: &'s str,
        text: &'s str,
    },
}

/// The giveaways among the steps that a handout shows. `results` are those of the steps, in order.
pub fn giveaways<'s>(scenario: &'s Scenario, results: &[StepResult]) -> Vec<Giveaway<'s>> {
    let steps = shown_steps(scenario);
    let Some(first) = steps.iter().find(|step| step.ask.is_some()) else { return Vec::new() };
    let mut last_asked: FxHashMap<&str, &Step> = FxHashMap::default();
    let (mut found, mut facts, mut latest) = (Vec::new(), Facts::default(), first);
    for (step, result) in steps.iter().zip(results) {
        let asked_about = |handle: &str| {
            let own = series(handle).collect_vec();
            own.iter().rev().find_map(|own| last_asked.get(*own)).copied()
        };
        let handles = step.handles();
        for handle in &handles {
            let clue = Clue::Handle(handle.clone());
            found.extend(asked_about(handle).map(|question| Giveaway { step, question, clue }));
        }

        // What stands before the first step is told with the first question.
        let initial = scenario.objects.iter().filter(|_| step.number == first.number);
        let sources = initial.flat_map(|initial| &initial.sources).chain(&step.sources);
        let clues = prose_clues(step, sources);
        let earlier = |text: &str| {
            let is_new = |word: &&str| !handles.iter().any(|handle| handle == word);
            let numbered = prose::words(text).filter(|word| split_handle(word).is_some());
            numbered.filter(is_new).find_map(asked_about).or_else(|| facts.stated_in(text))
        };
        let earlier = clues.iter().map(|(text, _)| earlier(text)).collect_vec();
        facts.learn(step, result);
        latest = if step.ask.is_some() { step } else { latest };
        let told = clues.into_iter().zip(earlier).filter_map(|((text, clue), earlier)| {
            let announced = prose::announces_answer(text).then_some(latest);
            let question = earlier.or_else(|| facts.stated_in(text)).or(announced)?;
            Some(Giveaway { step, question, clue })
        });
        found.extend(told.unique_by(|it| (it.question.number, std::mem::discriminant(&it.clue))));

        for outcome in result.outcomes.iter().filter(|_| step.ask.is_some()) {
            let pods = outcome.pods.iter().map(|pod| &pod.name);
            let names = pods.chain(outcome.workloads.iter().map(|workload| &workload.name));
            last_asked.extend(names.flat_map(|name| series(name)).map(|series| (series, step)));
        }
    }
    found
}

/// The sentences that students read at a step.
fn prose_clues<'s>(
    step: &'s Step,
    sources: impl Iterator<Item = &'s Source>,
) -> Vec<(&'s str, Clue<'s>)> {
    let comments = sources.flat_map(prose::comments);
    let comments = comments.map(|(file, text)| (text, Clue::Comment { file, text }));
    prose::note(step).map(|text| (text, Clue::Note(text))).chain(comments).collect()
}

/// The prefixes that a name's numbers count within: `web-` and `web-#1-` for `web-#1-#3`.
fn series(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('#').map(|(at, _)| &name[..at])
}

impl Giveaway<'_> {
    pub fn diagnostic(&self, path: &str) -> Diagnostic {
        const MOVE: &str = "move it to the question's `explanation`, which is shown after grading";
        let Giveaway { step, question, clue } = self;
        let (what, fix) = match clue {
            Clue::Handle(handle) => {
                let any = split_handle(handle).filter(|(prefix, _)| !prefix.contains('#'));
                let any = any.map_or(String::new(), |(prefix, _)| {
                    format!("for a pod, write `{prefix}#any`; or ")
                });
                let fix = "select by label, or move the step to an exercise of its own";
                (format!("step {} names {handle}", step.id), any + fix)
            }
            Clue::Note(text) => {
                (format!("the note of step {} says {}", step.id, quoted(text.trim())), MOVE.into())
            }
            Clue::Comment { file, text } => {
                (format!("a comment in {file} says {}", quoted(text.trim())), MOVE.into())
            }
        };
        let cause = format!("{what}, which gives away part of the answer to step {}", question.id);
        Diagnostic::new(path, step.span, cause).with_fix(fix)
    }
}
