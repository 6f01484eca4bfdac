//! A student's own page. It holds no path, and none of the flags, which can name a classmate.

use std::borrow::Cow;
use std::sync::OnceLock;

use itertools::Itertools;
use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::charts::bar;
use super::question::Card;
use super::words::{items, problem, text};
use super::{Page, RESULT_STYLES};
use crate::grade::{Answer, Class, Mark, Status, Student};
use crate::lang::Lang;

const MOST_PROBLEMS: usize = 50;
/// Of each question, so many of the commonest marks are rendered once and kept.
const MOST_KEPT: usize = 200;

/// Renders the pages of one class, on any thread. Marks need `Detail::Full`.
pub struct Feedback<'a> {
    questions: Vec<Cards<'a>>,
    lang: Lang,
}

/// One question on all the pages.
struct Cards<'a> {
    by_variant: FxHashMap<usize, Card<'a>>,
    common: FxHashMap<Look, OnceLock<Shown>>,
}

/// A mark's link at the top of the page, and its card.
type Shown = [Markup; 2];

/// Equal for the marks of a class that are shown alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look {
    variant: usize,
    answer: Answer,
    truth: usize,
    /// The address of the review, which those who gave one wrong answer share.
    review: Option<usize>,
}

impl Look {
    /// `None` for a mark that the instructor changed.
    fn of(mark: &Mark) -> Option<Look> {
        let review = mark.review().map(|review| std::ptr::from_ref(review).addr());
        let (variant, answer, truth) = (mark.variant(), mark.answer, mark.truth_place());
        mark.adjusted.is_none().then_some(Look { variant, answer, truth, review })
    }
}

impl Cards<'_> {
    fn show(&self, mark: &Mark) -> Cow<'_, Shown> {
        let card = &self.by_variant[&mark.variant()];
        let render = || [card.link(mark), card.render(mark)];
        match Look::of(mark).and_then(|look| self.common.get(&look)) {
            Some(kept) => Cow::Borrowed(kept.get_or_init(render)),
            None => Cow::Owned(render()),
        }
    }
}

impl<'a> Feedback<'a> {
    pub fn new(class: &'a Class, lang: Lang) -> Self {
        let mut counts = vec![FxHashMap::<Look, usize>::default(); class.key.questions().len()];
        for student in &class.students {
            for (counts, mark) in counts.iter_mut().zip(&student.marks) {
                let Some(look) = Look::of(mark) else { continue };
                *counts.entry(look).or_default() += 1;
            }
        }
        let questions = class.key.questions().iter().zip(counts).zip(1..);
        let questions = questions.map(|((question, counts), number)| {
            let cards = question.variants().map(|(at, own)| (at, Card::new(own, number, lang)));
            let repeated = counts.into_iter().filter(|(_, count)| *count > 1);
            let common = repeated.k_largest_by_key(MOST_KEPT, |(_, count)| *count);
            let common = common.map(|(look, _)| (look, OnceLock::new()));
            Cards { by_variant: cards.collect(), common: common.collect() }
        });
        Feedback { questions: questions.collect(), lang }
    }

    pub fn page(&self, student: &Student) -> String {
        let lang = self.lang;
        let heading = lang.pick("Feedback", "채점 결과");
        // Whoever has not handed in may yet do so, and must not be given the key.
        let marks = if student.file.is_empty() { &[][..] } else { &student.marks };
        let shown = self.questions.iter().zip(marks).map(|(cards, mark)| cards.show(mark));
        let shown = shown.collect_vec();
        let content = html! {
            header.card {
                div.head {
                    div {
                        p.eyebrow { (heading) @if student.name.is_some() { " · " (text(&student.id)) } }
                        h1 { (text(student.name.as_ref().unwrap_or(&student.id))) }
                    }
                    p.total {
                        @if student.status == Status::Excused { (lang.pick("Excused", "면제")) }
                        @else { b { (student.score) } " / " (student.max) }
                    }
                }
                @if student.status != Status::Excused { (bar(student.score / student.max)) }
                ul.contents { @for [link, _] in shown.iter().map(|both| &**both) { li { (link) } } }
                (notices(student, lang))
            }
            @if !shown.is_empty() { h2.unseen { (lang.pick("Questions", "문항")) } }
            @for [_, card] in shown.iter().map(|both| &**both) { (card) }
        };
        let title = format!("{heading}: {}", student.id);
        Page { lang, title: &title, styles: RESULT_STYLES, script: None }.render(content)
    }
}

fn notices(student: &Student, lang: Lang) -> Markup {
    html! {
        @if student.status == Status::Missing {
            p.note.warn { (lang.pick("No answer file was found for you.", "제출한 답안 파일을 찾지 못했습니다.")) }
        }
        @if let Some(reason) = &student.reason {
            p.note { b { (lang.pick("Your instructor's decision: ", "교수자의 결정: ")) } (reason.as_str()) }
        }
        @if student.late_penalty > 0.0 {
            p.note { b { (lang.pick("Handed in late: ", "지각 제출 감점: ")) } "−" (student.late_penalty) }
        }
        @if !student.problems.is_empty() || !student.flags.is_empty() {
            div.note.warn {
                b { (lang.pick("Problems with your file", "답안 파일의 문제")) }
                ul {
                    (items(&student.problems, MOST_PROBLEMS, lang, |each| problem(each, lang)))
                    @if !student.flags.is_empty() {
                        li { (lang.pick(
                            "There is a doubt about your submission, such as a second file, another id or another handout. Your instructor has the details.",
                            "파일이 둘 이상이거나 학번이나 문제지가 다른 경우처럼 제출물에 확인할 점이 있습니다. 자세한 내용은 교수자에게 문의하세요.",
                        )) }
                    }
                }
            }
        }
    }
}
