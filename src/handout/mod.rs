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
pub use giveaways::giveaways;
pub use seal::is_untouched;
pub use stamp::stamp;

use std::borrow::Cow;

use itertools::chain;

use crate::grade::total;
use crate::lang::{Lang, plural, say};

pub const ANSWER_FILE: &str = "answers.yaml";

/// One of the files of a handout.
#[derive(Clone, Copy)]
pub enum File {
    Worksheet,
    Markdown,
    Answers,
}

impl File {
    pub const ALL: [File; 3] = [File::Worksheet, File::Markdown, File::Answers];

    pub fn name(self) -> &'static str {
        match self {
            File::Worksheet => "worksheet.html",
            File::Markdown => "handout.md",
            File::Answers => ANSWER_FILE,
        }
    }
}

/// One exercise as it stands in each file. It is rendered once, for all the students who get it.
pub struct Chapter<'a> {
    exercise: &'a Exercise,
    html: String,
    markdown: String,
    blanks: String,
}

impl<'a> Chapter<'a> {
    /// `number` is its place in the handout, from 1.
    pub fn new(exercise: &'a Exercise, number: usize, lang: Lang) -> Self {
        Chapter {
            exercise,
            html: worksheet::exercise(exercise, number, lang).into(),
            markdown: markdown::exercise(exercise, number, lang),
            blanks: blank::exercise(exercise),
        }
    }
}

/// All that students may see of some exercises.
pub struct Handout<'a> {
    pub lang: Lang,
    pub title: Option<&'a str>,
    /// Whose it is, if it is one student's.
    pub student: Option<&'a str>,
    pub chapters: Vec<&'a Chapter<'a>>,
}

impl Handout<'_> {
    /// The text of a file, in pieces.
    pub fn text(&self, file: File) -> Vec<Cow<'_, str>> {
        let (start, end) = match file {
            File::Worksheet => worksheet::frame(self),
            File::Markdown => (markdown::start(self), String::new()),
            File::Answers => (blank::start(self), String::new()),
        };
        let chapters = self.chapters.iter().map(|chapter| match file {
            File::Worksheet => Cow::from(&chapter.html),
            File::Markdown => Cow::from(&chapter.markdown),
            File::Answers => Cow::from(&chapter.blanks),
        });
        let mut pieces: Vec<_> = chain!([start.into()], chapters, [end.into()]).collect();
        pieces.push(seal::last_line(file, &pieces).into());
        pieces
    }

    fn title(&self) -> &str {
        self.title.unwrap_or(self.lang.pick("Predict the cluster", "클러스터 상태 예측하기"))
    }

    /// Keeps a student's work apart from that on other handouts. Rewording leaves it the same.
    fn identity(&self) -> String {
        let tasks = self.exercises().flat_map(|own| [&*own.id, &own.stamp]);
        let parts: Vec<_> = chain!(self.title, self.student, tasks).collect();
        seal::checksum(&[parts.join("\n")])
    }

    fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.chapters.iter().map(|chapter| chapter.exercise)
    }

    fn questions(&self) -> impl Iterator<Item = &question::Question> {
        self.exercises().flat_map(Exercise::questions)
    }

    /// How much there is to do, in one line.
    pub fn summary(&self) -> String {
        let (exercises, questions) = (self.chapters.len(), self.questions().count());
        let points = total(self.questions().map(|question| question.points));
        let points = question::points(points, self.lang);
        let (es, qs) = (plural(exercises), plural(questions));
        say!(
            self.lang,
            "{exercises} exercise{es} · {questions} question{qs} · {points}",
            "실습 {exercises}개 · {questions}문항 · {points}"
        )
    }
}
