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
mod worksheet;

pub use content::{Block, Exercise, ShownStep};
pub use giveaways::{Giveaway, giveaways};
pub use seal::is_untouched;

use crate::lang::Lang;
use crate::scenario::Scenario;

pub const MARKDOWN_FILE: &str = "handout.md";
pub const ANSWER_FILE: &str = "answers.yaml";
pub const WORKSHEET_FILE: &str = "worksheet.html";

/// All that students may see of some exercises.
pub struct Handout {
    lang: Lang,
    title: String,
    /// Keeps a student's work apart from that on other handouts. Rewording leaves it the same.
    identity: String,
    exercises: Vec<Exercise>,
}

impl Handout {
    pub fn new(scenarios: &[Scenario], title: Option<&str>, lang: Lang) -> Handout {
        let usual = lang.pick("Predict the cluster", "클러스터 상태 예측하기");
        let tasks: String = scenarios.iter().map(content::task).collect();
        Handout {
            lang,
            title: title.unwrap_or(usual).into(),
            identity: seal::checksum(&format!("{}\n{tasks}", title.unwrap_or_default())),
            exercises: scenarios.iter().map(|scenario| Exercise::new(scenario, lang)).collect(),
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
        let plural = |count| if count == 1 { "" } else { "s" };
        let (es, qs) = (plural(exercises), plural(questions));
        self.lang.pick(
            format!("{exercises} exercise{es} · {questions} question{qs} · {points}"),
            format!("실습 {exercises}개 · {questions}문항 · {points}"),
        )
    }
}
