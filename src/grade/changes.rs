//! Whose marks moved since an earlier JSON report, and why.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Class, Mark, Status, Student};
use crate::source::Diagnostic;
use crate::value::Str;

/// What an earlier `grade --format json` said.
#[derive(Debug, Deserialize)]
pub struct Earlier {
    students: Vec<EarlierStudent>,
    questions: Vec<EarlierQuestion>,
}

#[derive(Debug, Deserialize)]
struct EarlierStudent {
    id: Str,
    status: Status,
    score: f64,
    max: f64,
    late_penalty: f64,
    reason: Option<Str>,
    questions: Vec<EarlierMark>,
}

#[derive(Debug, Deserialize)]
struct EarlierMark {
    score: f64,
    max: f64,
    fingerprint: u32,
    /// The key of the student's variant, where the exercise has parameters.
    key_fingerprint: Option<u32>,
    adjusted: Option<serde::de::IgnoredAny>,
}

#[derive(Debug, Deserialize)]
struct EarlierQuestion {
    scenario: Str,
    step: Str,
    points: f64,
    fingerprint: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Answer,
    /// The right answers, or what is asked; also a question that came or went.
    Key,
    Points,
    Adjustment,
    Late,
    /// Nothing else changed, so kubedrill itself marks differently.
    Marking,
}

/// A student's status, score and maximum.
pub type Standing = (Status, f64, f64);

/// One student whose marks moved. `None` on a side means not in that report.
#[derive(Debug)]
pub struct Change {
    pub id: Str,
    pub before: Option<Standing>,
    pub after: Option<Standing>,
    pub moves: Vec<Move>,
}

/// A question's score, the late penalty or the whole score, before and after.
#[derive(Debug)]
pub struct Move {
    pub question: Option<String>,
    pub before: f64,
    pub after: f64,
    pub causes: Vec<Cause>,
}

/// A question of either report, with its place in each.
struct Joined {
    name: String,
    was_at: Option<usize>,
    is_at: Option<usize>,
    key_changed: bool,
    points_changed: bool,
}

impl Earlier {
    pub fn read(path: &str, text: &str) -> Result<Earlier, Diagnostic> {
        serde_json::from_str(text).map_err(|error| {
            Diagnostic::new(path, None, format!("not a report of marks: {error}"))
                .with_fix("give a file that `kubedrill grade --format json` wrote")
        })
    }

    /// By student id.
    pub fn changes(&self, class: &Class) -> Vec<Change> {
        let questions = self.join(class);
        let mut old: FxHashMap<_, _> = self.students.iter().map(|old| (&old.id, old)).collect();
        let standing = |old: &EarlierStudent| (old.status, old.score, old.max);
        let mut changes = Vec::new();
        for new in &class.students {
            let old = old.remove(&new.id);
            let (before, after) = (old.map(standing), Some((new.status, new.score, new.max)));
            let moves = old.map_or(Vec::new(), |old| moves(&questions, class, old, new));
            if before != after || !moves.is_empty() {
                changes.push(Change { id: new.id.clone(), before, after, moves });
            }
        }
        changes.extend(old.into_values().map(|old| Change {
            id: old.id.clone(),
            before: Some(standing(old)),
            after: None,
            moves: Vec::new(),
        }));
        changes.sort_by(|a, b| a.id.cmp(&b.id));
        changes
    }

    fn join(&self, class: &Class) -> Vec<Joined> {
        let lone = |name, was_at, is_at| Joined {
            name,
            was_at,
            is_at,
            key_changed: true,
            points_changed: false,
        };
        let (mut joined, mut places) = (Vec::new(), FxHashMap::default());
        for (at, EarlierQuestion { scenario, step, .. }) in self.questions.iter().enumerate() {
            joined.push(lone(format!("{scenario}/{step}"), Some(at), None));
            places.insert((scenario, step), at);
        }
        for (at, new) in class.key.questions().iter().enumerate() {
            let Some(&place) = places.get(&(&new.scenario, &new.step)) else {
                joined.push(lone(new.name(), None, Some(at)));
                continue;
            };
            let (old, both) = (&self.questions[place], &mut joined[place]);
            both.is_at = Some(at);
            both.key_changed = old.fingerprint != new.fingerprint();
            both.points_changed = old.points != new.points;
        }
        joined
    }
}

impl Joined {
    /// How one student's mark on this question moved, if it did.
    fn moved(&self, class: &Class, old: &EarlierStudent, new: &Student) -> Option<Move> {
        let was = self.was_at.and_then(|at| old.questions.get(at));
        let is = self.is_at.map(|at| &new.marks[at]);
        let question = self.is_at.map(|at| class.key.questions()[at].as_put(&new.marks[at]));
        let (before, after) = (was.map_or(0.0, |was| was.score), is.map_or(0.0, |is| is.score));
        let counted = question.filter(|_| !is.is_some_and(Mark::is_void));
        let max = counted.map_or(0.0, |question| question.points);
        if before == after && was.map_or(0.0, |was| was.max) == max {
            return None;
        }
        let is_adjusted = was.is_some_and(|was| was.adjusted.is_some())
            || is.is_some_and(|is| is.adjusted.is_some());
        let key_changed = match was.and_then(|was| was.key_fingerprint).zip(question) {
            Some((before, now)) => before != now.fingerprint(),
            None => self.key_changed || question.is_some_and(|now| now.variant.is_some()),
        };
        let causes = [
            (Cause::Answer, was.zip(is).is_some_and(|(was, is)| was.fingerprint != is.fingerprint)),
            (Cause::Key, key_changed),
            (Cause::Points, self.points_changed),
            (Cause::Adjustment, is_adjusted),
        ];
        let causes = causes.into_iter().filter_map(|(cause, holds)| holds.then_some(cause));
        let causes = causes.pad_using(1, |_| Cause::Marking).collect();
        Some(Move { question: Some(self.name.clone()), before, after, causes })
    }
}

fn moves(questions: &[Joined], class: &Class, old: &EarlierStudent, new: &Student) -> Vec<Move> {
    let mut moves = questions.iter().filter_map(|own| own.moved(class, old, new)).collect_vec();
    let mut add = |before, after, cause| {
        moves.push(Move { question: None, before, after, causes: vec![cause] });
    };
    if old.late_penalty != new.late_penalty {
        // Unlike a minus sign, this leaves no -0.
        add(0.0 - old.late_penalty, 0.0 - new.late_penalty, Cause::Late);
    }
    if old.score != new.score && (old.reason.is_some() || new.reason.is_some()) {
        add(old.score, new.score, Cause::Adjustment);
    }
    moves
}
