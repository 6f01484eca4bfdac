//! A step's trace as a few moves, each with its sentences and its picture.

use std::mem::discriminant;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::scene::{Scene, State};
use super::{MOST_SENTENCES, capped, duration, edits, selection, stillness};
use crate::api::Kind;
use crate::cluster::{Cluster, Rule, Turn, digest};
use crate::lang::{Lang, say};
use crate::outcome::Reason;
use crate::report::reasons::{is_decision, sentence, subjects};
use crate::scenario::{Action, Step};
use crate::value::{Map, Str};

/// Up to this many moves are all told. Of more, the repeats are summed up.
const MOST_MOVES: usize = 30;
/// How often one sort of move is told before it counts as a repeat.
const REPEATS_TOLD: usize = 3;
const LAST_MOVES_TOLD: usize = 4;
/// Fewer repeats in a row than this are told one by one.
const FEWEST_SUMMED_UP: usize = 4;

/// One way from the start of a step to an outcome.
pub struct Way {
    pub start: Scene,
    pub moves: Vec<Move>,
    /// With what the whole step changed marked.
    pub end: Scene,
    /// Why things stay as they are.
    pub stillness: Vec<String>,
}

#[derive(PartialEq)]
pub struct Move {
    /// How long after the step's start, once the clock has moved.
    pub time: Option<String>,
    pub sentences: Vec<String>,
    /// A rollout's counts after it.
    pub counts: Vec<String>,
    /// It only follows from a decision, or sums up repeats.
    pub is_routine: bool,
    pub scene: Scene,
}

/// Turns that are told as one move.
#[derive(Default)]
struct Run {
    /// The turns up to this one are done after it.
    end: usize,
    clock: i64,
    reasons: Vec<Reason>,
    edits: Vec<(Kind, String, Vec<Str>)>,
}

impl Run {
    fn is_routine(&self) -> bool {
        self.edits.is_empty() && !self.reasons.iter().any(is_decision)
    }

    /// Equal for runs that do the same sort of thing.
    fn sort(&self) -> u64 {
        let rules = self.reasons.iter().map(|reason| match &reason.rule {
            Rule::Batch(rule) => digest(&(0, discriminant(rule))),
            Rule::Stateful(rule) => digest(&(1, discriminant(rule))),
            Rule::Daemon(rule) => digest(&(2, discriminant(rule))),
            Rule::Autoscaler(rule) => digest(&(3, discriminant(rule))),
            Rule::Scaled { cause, .. } => digest(&(4, discriminant(cause))),
            rule => digest(&discriminant(rule)),
        });
        let kinds = self.edits.iter().map(|(kind, ..)| digest(kind));
        digest(&rules.chain(kinds).sorted().dedup().collect_vec())
    }

    fn take_in(&mut self, other: Run) {
        self.end = other.end;
        for mut reason in other.reasons {
            if !self.reasons.iter_mut().rev().any(|known| known.absorb(&mut reason)) {
                self.reasons.push(reason);
            }
        }
        for (kind, words, names) in other.edits {
            match self.edits.iter_mut().find(|known| known.0 == kind && known.1 == words) {
                Some(known) => known.2.extend(names),
                None => self.edits.push((kind, words, names)),
            }
        }
    }

    /// Whether `next` goes on with the same work.
    fn leads_to(&self, next: &Run) -> bool {
        let deed =
            |run: &Run| run.reasons.first().map(|first| (first.rule.clone(), first.by.clone()));
        let repeats = || self.sort() == next.sort() && deed(self) == deed(next);
        self.clock == next.clock && ((self.is_routine() && next.is_routine()) || repeats())
    }

    fn sentences(&self, lang: Lang) -> Vec<String> {
        let edits = self
            .edits
            .iter()
            .map(|(kind, words, names)| format!("{}: {words}.", subjects(*kind, names, lang)));
        let reasons = self.reasons.iter().map(|reason| sentence(reason, lang));
        capped(edits.chain(reasons).collect_vec().into_iter(), MOST_SENTENCES, lang)
    }
}

fn runs(cluster: &Cluster, step: &Step, turns: &[&Turn], lang: Lang) -> Vec<Run> {
    let mut entries = cluster.trace_of_step(step.number).into_iter();
    let mut runs: Vec<Run> = Vec::new();
    for (at, turn) in turns.iter().enumerate() {
        let mut reasons = entries.by_ref().take(turn.entries).map(Reason::of).collect_vec();
        // What a sentence does not name should not keep its subjects apart.
        for reason in &mut reasons {
            if !matches!(reason.rule, Rule::Adopted | Rule::Released) {
                reason.labels = Map::new();
            }
            if matches!(reason.rule, Rule::TooMany { .. } | Rule::OwnerGone | Rule::Orphaned) {
                reason.node = None;
            }
        }
        let is_command = at == 0 && !matches!(step.action, Action::Wait(_));
        let edits = turn.changes.iter().filter(|_| turn.entries == 0).filter_map(|change| {
            let (kind, words) = edits::describe(change, is_command, lang)?;
            Some((
                kind,
                words,
                vec![change.before.as_ref().or(change.after.as_ref())?.meta.name.clone()],
            ))
        });
        let mut run = Run { clock: turn.clock, ..Run::default() };
        run.take_in(Run { end: at + 1, clock: turn.clock, reasons, edits: edits.collect() });
        match runs.last_mut() {
            _ if run.reasons.is_empty() && run.edits.is_empty() => {}
            Some(last) if last.leads_to(&run) => last.take_in(run),
            _ => runs.push(run),
        }
    }
    runs
}

/// The runs of each move: one, or many repeats. The run at `deciding` is always told.
fn fold(runs: &[Run], deciding: usize) -> Vec<Range<usize>> {
    let mut seen: FxHashMap<u64, usize> = FxHashMap::default();
    let is_told = runs.iter().enumerate().map(|(at, run)| {
        let times = *seen.entry(run.sort()).and_modify(|times| *times += 1).or_insert(1);
        let is_last = at + LAST_MOVES_TOLD >= runs.len();
        (at..at + 1, runs.len() <= MOST_MOVES || times <= REPEATS_TOLD || is_last || at == deciding)
    });
    let folded = is_told.coalesce(|a, b| match a.1 || b.1 {
        true => Err((a, b)),
        false => Ok((a.0.start..b.0.end, false)),
    });
    let split = |range: Range<usize>| {
        let length = if range.len() < FEWEST_SUMMED_UP { 1 } else { range.len() };
        range.step_by(length).map(move |start| start..start + length)
    };
    folded.flat_map(|(range, _)| split(range)).collect()
}

fn summary(count: usize, turns: &[&Turn], lang: Lang) -> String {
    let pods = turns.iter().flat_map(|turn| &turn.changes).filter(|change| {
        change.before.iter().chain(&change.after).any(|object| object.kind() == Kind::Pod)
    });
    let came = pods.clone().filter(|change| change.before.is_none()).count();
    let went = pods.filter(|change| change.after.is_none()).count();
    say!(
        lang,
        "… {count} more moves of the same sorts (pods created: {came}, removed: {went}).",
        "… 같은 종류의 동작이 {count}번 더 이어집니다(파드 생성 {came}개, 제거 {went}개)."
    )
}

impl Way {
    /// The way to each of `ends`, and how many moves they all begin with.
    pub fn all(ends: &[Cluster], step: &Step, lang: Lang) -> (Vec<Way>, usize) {
        let turns = ends.iter().map(|end| end.turns_of_step(step.number)).collect_vec();
        let runs = ends.iter().zip(&turns).map(|(end, turns)| runs(end, step, turns, lang));
        let runs = runs.collect_vec();
        let told = |at: usize| {
            runs.iter()
                .map(move |runs| runs.get(at).map(|run| (run.clock, &run.reasons, &run.edits)))
        };
        let deciding = (0..runs[0].len()).take_while(|at| told(*at).all_equal()).count();
        let ways = itertools::izip!(ends, &turns, &runs)
            .map(|(end, turns, runs)| Way::of(end, step, turns, (runs, deciding), lang))
            .collect_vec();
        let is_shared = |at: &usize| ways.iter().map(|way| way.moves.get(*at)).all_equal();
        let shared = (0..ways[0].moves.len()).take_while(is_shared).count();
        (ways, shared)
    }

    fn of(
        end: &Cluster,
        step: &Step,
        turns: &[&Turn],
        (runs, deciding): (&[Run], usize),
        lang: Lang,
    ) -> Way {
        let start = State::before(end, turns);
        let began = match step.action {
            Action::Wait(seconds) => end.now().clock - seconds as i64,
            _ => turns.first().map_or(0, |turn| turn.clock),
        };
        // The selectors are asked once the command has written, before any controller has.
        let by_command = turns
            .first()
            .filter(|turn| turn.entries == 0 && !matches!(step.action, Action::Wait(_)));
        let written = by_command.map_or(&[][..], |turn| &turn.changes);
        let (mut state, mut done, mut moves) = (start.clone(), 0, Vec::new());
        for range in fold(runs, deciding) {
            let (run, before) = (&runs[range.end - 1], state.clone());
            let passed = &turns[std::mem::replace(&mut done, run.end)..run.end];
            passed.iter().for_each(|turn| state.apply(&turn.changes));
            let is_summary = range.len() > 1;
            let clocks = [runs[range.start].clock, run.clock].into_iter().dedup();
            let mut times = clocks.map(|clock| format!("+{}", duration(clock - began)));
            let time = (run.clock > began).then(|| times.join(" … "));
            moves.push(Move {
                time: time.clone(),
                sentences: match is_summary {
                    true => vec![summary(range.len(), passed, lang)],
                    false => run.sentences(lang),
                },
                counts: state.rollout_counts(&before, lang),
                is_routine: is_summary || run.is_routine(),
                scene: Scene::of(&before, &state, lang),
            });
            let sentences = match range.start {
                0 => selection::views(&state, written, lang),
                _ => Vec::new(),
            };
            if !sentences.is_empty() {
                let scene = Scene::of(&before, &state, lang);
                moves.push(Move { time, sentences, counts: Vec::new(), is_routine: false, scene });
            }
        }
        let has_decision = runs.iter().flat_map(|run| &run.reasons).any(is_decision);
        let mut stillness = stillness::causes(end, written, has_decision, lang);
        if stillness.is_empty() && runs.iter().all(|run| run.reasons.is_empty()) {
            stillness.push(say!(
                lang,
                "No controller had anything to do.",
                "어느 컨트롤러도 할 일이 없었습니다."
            ));
        }
        let end = Scene::of(&start, &State::before(end, &[]), lang);
        Way { start: Scene::of(&start, &start, lang), moves, end, stillness }
    }
}
