//! A scenario told step by step, as the controllers saw it.

mod edits;
mod moves;
mod scene;
mod selection;
mod slides;
mod stillness;
mod text;

use itertools::Itertools;

use crate::explore::{Exploration, Options, StepResult};
use crate::lang::{Lang, say};
use crate::outcome::{Outcome, expect};
use crate::scenario::{Action, Scenario, Step};
use crate::source::Diagnostic;
use moves::{Move, Way};

/// Further outcomes of a step are only counted.
const MOST_OUTCOMES: usize = 4;
/// Further sentences of one move are only counted.
const MOST_SENTENCES: usize = 6;
/// Further lines of kubectl's are only counted.
const MOST_PRINTED_LINES: usize = 10;

/// The steps of a scenario in one language, ready to be rendered.
pub struct Story<'a> {
    scenario: &'a Scenario,
    lang: Lang,
    chapters: Vec<Chapter<'a>>,
    /// Why the step after the last one told cannot be run.
    pub halt: Option<Diagnostic>,
}

/// One step.
struct Chapter<'a> {
    step: &'a Step,
    /// One way to each of the first outcomes; never empty.
    ways: Vec<Way>,
    outcomes: Vec<Outcome>,
    /// How many moves all the ways begin with.
    shared: usize,
    fails_expect: bool,
}

impl<'a> Story<'a> {
    /// Tells every step, or `only` the one with that id or number.
    pub fn of(scenario: &'a Scenario, only: Option<&str>, lang: Lang) -> Result<Self, Diagnostic> {
        let only = only.map(|id| number_of(scenario, id)).transpose()?;
        let options = Options { output: true, trace: true, turns: true, ..Options::default() };
        let mut exploration = Exploration::start(scenario, options)?;
        let mut story = Story { scenario, lang, chapters: Vec::new(), halt: None };
        for step in scenario.steps.iter().filter(|step| only.is_none_or(|last| step.number <= last))
        {
            match exploration.step(step) {
                Ok(_) if only.is_some_and(|number| number != step.number) => {}
                Ok(result) => story.chapters.push(Chapter::of(step, result, lang)),
                Err(problem) if story.chapters.is_empty() => return Err(problem),
                Err(problem) => return Ok(Story { halt: Some(problem), ..story }),
            }
        }
        Ok(story)
    }

    fn title(&self) -> String {
        let Scenario { title, id, variant, .. } = self.scenario;
        let title = title.as_ref().map_or(id.as_str(), |title| title.get(self.lang));
        if self.scenario.has_parameters() { format!("{title} ({variant})") } else { title.into() }
    }
}

fn number_of(scenario: &Scenario, id: &str) -> Result<u32, Diagnostic> {
    let steps = || scenario.steps.iter();
    let by_number = || steps().find(|step| id.parse() == Ok(step.number));
    let found = steps().find(|step| step.id == id).or_else(by_number);
    found.map(|step| step.number).ok_or_else(|| {
        Diagnostic::new(&scenario.path, None, format!("there is no step `{id}`"))
            .with_fix(format!("its steps are {}", steps().map(|step| &step.id).join(", ")))
    })
}

impl<'a> Chapter<'a> {
    fn of(step: &'a Step, StepResult { outcomes, clusters, .. }: StepResult, lang: Lang) -> Self {
        let (ways, shared) = Way::all(&clusters[..clusters.len().min(MOST_OUTCOMES)], step, lang);
        let unmet = step.expect.as_ref().and_then(|wanted| expect::first_unmet(wanted, &outcomes));
        Chapter { step, ways, shared, fails_expect: unmet.is_some(), outcomes }
    }

    fn heading(&self, lang: Lang) -> String {
        let (number, id) = (self.step.number, &self.step.id);
        let id = if *id == number.to_string() { String::new() } else { format!(" · {id}") };
        say!(lang, "Step {number}{id}", "{number}단계{id}")
    }

    fn shared_moves(&self) -> &[Move] {
        &self.ways[0].moves[..self.shared]
    }

    /// What is said where the outcomes part; nothing for a step with one.
    fn fork(&self, lang: Lang) -> Option<String> {
        let (all, told) = (self.outcomes.len(), self.ways.len());
        let mut words = match self.ways.iter().all(|way| way.start == self.ways[0].start) {
            true => say!(
                lang,
                "Here the ways part: this step can end in {all} ways.",
                "여기서 갈립니다. 이 단계는 {all}가지로 끝날 수 있습니다."
            ),
            false => say!(
                lang,
                "This step can end in {all} ways, and earlier steps left it more than one start.",
                "이 단계는 {all}가지로 끝날 수 있고, 앞 단계의 결과에 따라 시작 상태도 다릅니다."
            ),
        };
        if told < all {
            words += &say!(lang, " The first {told} follow.", " 처음 {told}가지만 보입니다.");
        }
        (all > 1).then_some(words)
    }

    fn outcome_name(&self, at: usize, lang: Lang) -> String {
        let (number, all) = (at + 1, self.outcomes.len());
        say!(lang, "Outcome {number} of {all}", "경우 {number}/{all}")
    }

    /// What is said at the end of one way.
    fn closing(&self, at: usize, lang: Lang) -> Vec<String> {
        let (outcome, mut lines) = (&self.outcomes[at], Vec::new());
        if outcome.rejected {
            lines.push(say!(lang, "The command failed.", "명령이 실패했습니다."));
        }
        lines.extend_from_slice(&self.ways[at].stillness);
        for row in &outcome.path {
            let (kind, name, most, fewest) =
                (row.kind, &row.name, row.most_pods, row.fewest_available);
            lines.push(say!(
                lang,
                "Over every order, {kind}/{name} has at most {most} pods and at least {fewest} available.",
                "{kind}/{name}: 어떤 순서로 진행되어도 파드는 최대 {most}개, 사용 가능한 파드는 최소 {fewest}개입니다."
            ));
        }
        if self.fails_expect && at + 1 == self.ways.len() {
            lines.push(say!(
                lang,
                "This step's `expect` does not hold; `kubedrill run` shows the difference.",
                "이 단계의 `expect`가 맞지 않습니다. 차이는 `kubedrill run`으로 볼 수 있습니다."
            ));
        }
        lines
    }

    /// The first lines of what kubectl printed.
    fn printed(&self, at: usize, lang: Lang) -> Vec<String> {
        let Outcome { output, message, .. } = &self.outcomes[at];
        let lines = message.lines().chain(output.lines()).collect_vec();
        capped(lines.into_iter().map(String::from), MOST_PRINTED_LINES, lang)
    }
}

/// The first `most` lines, and one that counts the rest.
fn capped(lines: impl ExactSizeIterator<Item = String>, most: usize, lang: Lang) -> Vec<String> {
    match lines.len().saturating_sub(most) {
        0 | 1 => lines.collect(),
        more => {
            lines.take(most).chain([say!(lang, "… and {more} more", "… 외 {more}건")]).collect()
        }
    }
}

/// Seconds as a `wait` step writes them.
fn duration(seconds: i64) -> String {
    Action::Wait(seconds.unsigned_abs()).to_string().trim_start_matches("wait ").into()
}
