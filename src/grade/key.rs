//! The answer key: every question of a set of exercises, and where to find each.

use rustc_hash::FxHashMap;

use super::{Exercise, Mark, Question, Secret};
use crate::value::Str;

/// Every question of a set of exercises.
#[derive(Debug)]
pub struct Key {
    questions: Vec<Question>,
    exercises: Vec<Exercise>,
    pub(super) exercise_places: FxHashMap<Str, usize>,
    /// Scenario id, then step id, to the place in `questions`.
    pub(super) places: FxHashMap<Str, FxHashMap<Str, usize>>,
}

impl Key {
    /// The key to `questions`, whose scenario ids name one scenario each.
    pub fn new(questions: Vec<Question>) -> Key {
        let mut places: FxHashMap<Str, FxHashMap<Str, usize>> = FxHashMap::default();
        for (at, question) in questions.iter().enumerate() {
            places.entry(question.scenario.clone()).or_default().insert(question.step.clone(), at);
        }
        Key { questions, places, exercises: Vec::new(), exercise_places: FxHashMap::default() }
    }

    /// The key to whole exercises, each with the questions of its first variant.
    pub fn of_exercises(all: Vec<(Exercise, Vec<Question>)>) -> Key {
        let (mut exercises, mut questions) = (Vec::new(), Vec::new());
        for (mut exercise, own) in all {
            exercise.places = questions.len()..questions.len() + own.len();
            exercises.push(exercise);
            questions.extend(own);
        }
        let exercise_places = exercises.iter().map(|own| own.id.clone()).zip(0..).collect();
        Key { exercises, exercise_places, ..Key::new(questions) }
    }

    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    /// The place of `student`'s variant of each exercise.
    pub fn variants_of(&self, secret: &Secret, student: &str) -> Vec<usize> {
        let place = |own: &Exercise| {
            own.variants.first().map_or(0, |any| secret.variant(student, &own.id, &any.variant))
        };
        self.exercises.iter().map(place).collect()
    }

    /// Makes a further variant of the exercise at `exercise` ready for marking.
    pub fn add_variant(&mut self, exercise: usize, variant: usize, questions: Vec<Question>) {
        let firsts = &mut self.questions[self.exercises[exercise].places.clone()];
        for (first, question) in firsts.iter_mut().zip(questions) {
            first.other_variants.insert(variant, question);
        }
    }

    /// A blank mark for each question. `variants` has a place per exercise, or none for the first.
    pub(super) fn blank_marks(&self, variants: &[usize]) -> Vec<Mark> {
        let mut marks = vec![Mark::default(); self.questions.len()];
        for (exercise, &variant) in self.exercises.iter().zip(variants) {
            let own = &mut marks[exercise.places.clone()];
            own.iter_mut().for_each(|mark| mark.variant = variant as u32);
        }
        marks
    }

    /// Those of each exercise's first variant; [`Question::as_put`] gives a student's own.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// The score of a fully right answer file, before any question is voided.
    pub fn max(&self) -> f64 {
        super::total(self.questions.iter().map(|question| question.points))
    }
}
