//! What students get: Markdown with an answer file, and a worksheet.
//!
//! Both are rendered from a [`Handout`], which is made from scenarios and never from their
//! outcomes, and has no place for an expectation or an explanation.

mod blank;
mod content;
mod fields;
mod giveaways;
mod guide;
mod markdown;
mod question;
mod seal;
mod stamp;
mod worksheet;

pub use content::{Block, Exercise, ShownStep};
pub use giveaways::{Giveaway, giveaways};
pub use seal::is_untouched;
pub use stamp::stamp;

use crate::lang::{Lang, plural, say};
use crate::scenario::Scenario;

pub const MARKDOWN_FILE: &str = "handout.md";
pub const ANSWER_FILE: &str = "answers.yaml";
pub const WORKSHEET_FILE: &str = "worksheet.html";
pub const FILES: [&str; 3] = [WORKSHEET_FILE, MARKDOWN_FILE, ANSWER_FILE];

/// All that students may see of some exercises.
pub struct Handout {
    lang: Lang,
    title: String,
    /// Keeps a student's work apart from that on other handouts. Rewording leaves it the same.
    identity: String,
    /// Whose it is, if it is one student's.
    student: Option<String>,
    exercises: Vec<Exercise>,
}

impl Handout {
    pub fn new<'s>(
        scenarios: impl IntoIterator<Item = &'s Scenario>,
        title: Option<&str>,
        student: Option<&str>,
        lang: Lang,
    ) -> Handout {
        let usual = lang.pick("Predict the cluster", "클러스터 상태 예측하기");
        let exercises: Vec<_> = scenarios.into_iter().map(|own| Exercise::new(own, lang)).collect();
        let tasks = exercises.iter().flat_map(|own| [&*own.id, &own.stamp]);
        let parts: Vec<_> = [title, student].into_iter().flatten().chain(tasks).collect();
        Handout {
            lang,
            title: title.unwrap_or(usual).into(),
            identity: seal::checksum(&parts.join("\n")),
            student: student.map(String::from),
            exercises,
        }
    }

    /// Each file's name and text.
    pub fn files(&self) -> [(&'static str, String); 3] {
        [
            (WORKSHEET_FILE, seal::markup(worksheet::render(self))),
            (MARKDOWN_FILE, seal::markup(markdown::render(self))),
            (ANSWER_FILE, seal::yaml(blank::render(self))),
        ]
    }

    fn questions(&self) -> impl Iterator<Item = &question::Question> {
        self.exercises.iter().flat_map(Exercise::questions)
    }

    /// How much there is to do, in one line.
    pub fn summary(&self) -> String {
        let (exercises, questions) = (self.exercises.len(), self.questions().count());
        let points = self.questions().map(|question| question.points).sum();
        let points = question::points(points, self.lang);
        let (es, qs) = (plural(exercises), plural(questions));
        say!(
            self.lang,
            "{exercises} exercise{es} · {questions} question{qs} · {points}",
            "실습 {exercises}개 · {questions}문항 · {points}"
        )
    }
}
