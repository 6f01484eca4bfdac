//! What a class's marks say about the class and about each question.
//!
//! Only graded students count: not the missing or the excused.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Answer, Class, Mark, Status, Student};
use crate::cluster::Belief;

/// How many wrong answers are kept per question.
const COMMONEST: usize = 5;

#[derive(Clone, Debug)]
pub struct Statistics {
    /// How many students count.
    pub students: usize,
    /// Of the final scores; `None` without students.
    pub summary: Option<Summary>,
    /// Students per tenth of the maximum. Full marks lie in the last.
    pub distribution: [usize; 10],
    /// One per question of the key, in its order.
    pub questions: Vec<QuestionStatistics>,
    /// Each with how many students showed it at least once, the commonest first.
    pub misconceptions: Vec<(Belief, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub mean: f64,
    pub median: f64,
    /// The standard deviation of the class itself, not of a sample.
    pub deviation: f64,
    pub lowest: f64,
    pub highest: f64,
}

/// These rest on the formula's marks, before any adjustment.
#[derive(Clone, Debug)]
pub struct QuestionStatistics {
    pub right: usize,
    pub wrong: usize,
    pub unreadable: usize,
    pub blank: usize,
    /// The mean share of the points, so high for an easy question. `None` if it is worth nothing.
    pub difficulty: Option<f64>,
    /// The correlation of its marks with the sum of the other questions that are not void, from
    /// -1 to 1. `None` where either is the same for everyone.
    pub discrimination: Option<f64>,
    /// The commonest first. Empty unless marks were made with [`super::Detail::Full`].
    pub wrong_answers: Vec<WrongAnswer>,
}

#[derive(Clone, Debug)]
pub struct WrongAnswer {
    /// How many students of one variant gave it.
    pub count: usize,
    /// The mark of one who gave it, with its score, diff and misconceptions.
    pub example: Mark,
}

impl Statistics {
    pub fn of(class: &Class) -> Statistics {
        let students = class.with_status(Status::Graded).collect_vec();
        let scores = students.iter().map(|s| s.score).sorted_by(f64::total_cmp).collect_vec();
        let mut distribution = [0; 10];
        for score in &scores {
            distribution[((score / class.max * 10.0 + 1e-9) as usize).min(9)] += 1;
        }
        let counted = |mark: &Mark| if mark.is_void() { 0.0 } else { mark.raw_score };
        let totals =
            students.iter().map(|s| s.marks.iter().map(counted).sum::<f64>()).collect_vec();
        let questions = class.key.questions().iter().enumerate().map(|(at, question)| {
            let marks = students.iter().map(|student| &student.marks[at]).collect_vec();
            let rests = marks.iter().zip(&totals).map(|(mark, total)| total - counted(mark));
            QuestionStatistics::of(&marks, question.points, &rests.collect_vec())
        });
        Statistics {
            students: students.len(),
            summary: Summary::of(&scores),
            distribution,
            questions: questions.collect(),
            misconceptions: commonest(students.iter().flat_map(|student| shown_by(student))),
        }
    }
}

fn shown_by(student: &Student) -> impl Iterator<Item = Belief> {
    student.marks.iter().flat_map(Mark::misconceptions).copied().sorted().dedup()
}

impl Summary {
    fn of(sorted: &[f64]) -> Option<Summary> {
        Some(Summary {
            lowest: *sorted.first()?,
            highest: *sorted.last()?,
            mean: mean(sorted),
            median: (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0,
            deviation: covariance(sorted, sorted).sqrt(),
        })
    }
}

impl QuestionStatistics {
    fn of(marks: &[&Mark], points: f64, rests: &[f64]) -> QuestionStatistics {
        let count = |answer| marks.iter().filter(|mark| mark.answer == answer).count();
        let scores = marks.iter().map(|mark| mark.raw_score).collect_vec();
        let [own, others] = [&scores[..], rests].map(|values| covariance(values, values));
        let wrong = marks.iter().filter(|mark| mark.answer == Answer::Wrong);
        let alike =
            wrong.filter_map(|mark| Some(((&mark.review()?.canonical, mark.variant), *mark)));
        let alike = alike.into_group_map().into_iter();
        let wrong_answers = alike.sorted_by_key(|(lines, marks)| (Reverse(marks.len()), *lines));
        let wrong_answers = wrong_answers.take(COMMONEST).map(|(_, marks)| WrongAnswer {
            count: marks.len(),
            example: Mark { score: marks[0].raw_score, adjusted: None, ..marks[0].clone() },
        });
        QuestionStatistics {
            right: count(Answer::Right),
            wrong: count(Answer::Wrong),
            unreadable: count(Answer::Unreadable),
            blank: count(Answer::Blank),
            difficulty: Some(mean(&scores) / points).filter(|share| share.is_finite()),
            discrimination: (own > 1e-12 && others > 1e-12)
                .then(|| (covariance(&scores, rests) / (own * others).sqrt()).clamp(-1.0, 1.0)),
            wrong_answers: wrong_answers.collect(),
        }
    }
}

fn commonest(beliefs: impl Iterator<Item = Belief>) -> Vec<(Belief, usize)> {
    let counts = beliefs.counts().into_iter();
    counts.sorted_by_key(|&(belief, count)| (Reverse(count), belief)).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn covariance(xs: &[f64], ys: &[f64]) -> f64 {
    let (mean_x, mean_y) = (mean(xs), mean(ys));
    xs.iter().zip(ys).map(|(x, y)| (x - mean_x) * (y - mean_y)).sum::<f64>() / xs.len() as f64
}
