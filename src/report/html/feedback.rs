//! A student's own page. It holds no path, and none of the flags, which can name a classmate.

use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::charts::bar;
use super::question::Card;
use super::words::{items, problem, text};
use super::{Page, RESULT_STYLES};
use crate::grade::{Class, Status, Student};
use crate::lang::Lang;

const MOST_PROBLEMS: usize = 50;

/// Renders the pages of one class, on any thread. Marks need `Detail::Full`.
pub struct Feedback<'a> {
    /// For each question, a card per variant.
    cards: Vec<FxHashMap<usize, Card<'a>>>,
    lang: Lang,
}

impl<'a> Feedback<'a> {
    pub fn new(class: &Class<'a>, lang: Lang) -> Self {
        let cards = class.key.questions().iter().zip(1..);
        let cards = cards.map(|(question, at)| {
            question.variants().map(|(place, own)| (place, Card::new(own, at, lang))).collect()
        });
        Feedback { cards: cards.collect(), lang }
    }

    pub fn page(&self, student: &Student) -> String {
        let lang = self.lang;
        let heading = lang.pick("Feedback", "채점 결과");
        // Whoever has not handed in may yet do so, and must not be given the key.
        let shown = if student.file.is_empty() { &[][..] } else { &self.cards };
        let cards =
            || shown.iter().zip(&student.marks).map(|(all, mark)| (&all[&mark.variant()], mark));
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
                ul.contents { @for (card, mark) in cards() { li { (card.link(mark)) } } }
                (notices(student, lang))
            }
            @if !shown.is_empty() { h2.unseen { (lang.pick("Questions", "문항")) } }
            @for (card, mark) in cards() { (card.render(mark)) }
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
