//! One question on a student's page. What is the same for everyone is rendered once.

use maud::{Markup, html};

use super::words::{number, text};
use super::{comparison, markdown, misconception};
use crate::grade::{Adjusted, Answer, Mark, Part, Question};
use crate::lang::{Lang, say};

pub struct Card<'a> {
    question: &'a Question,
    /// Counts from 1.
    place: usize,
    lang: Lang,
    title: Markup,
    prompt: Markup,
    closing: Markup,
}

/// The question's number, exercise and id.
pub fn title(question: &Question, place: usize, lang: Lang) -> Markup {
    let exercise = question.title.as_ref().map_or(&*question.scenario, |title| title.get(lang));
    html! { div { h3 { (place) ". " (exercise) } span.muted { (text(&question.name())) } } }
}

impl<'a> Card<'a> {
    pub fn new(question: &'a Question, place: usize, lang: Lang) -> Self {
        let count = question.truths.len();
        let prompt = html! {
            @if let Some(note) = &question.note { (markdown(note.get(lang))) }
            pre.command lang="en" { (question.action.as_str()) }
        };
        let closing = html! {
            @if count > 1 {
                p.muted { (say!(lang, "A real cluster can end this step in {count} ways, and each earns full marks. An answer is marked on the one closest to it.", "실제 클러스터에서 이 단계의 결과는 {count}가지이며, 어느 것을 답해도 만점입니다. 답과 가장 가까운 결과를 기준으로 채점합니다.")) }
            }
            @if let Some(explanation) = &question.explanation {
                div.note { h4 { (lang.pick("Explanation", "해설")) } (markdown(explanation.get(lang))) }
            }
        };
        Card { question, place, lang, title: title(question, place, lang), prompt, closing }
    }

    /// A link to the card, with its score.
    pub fn link(&self, mark: &Mark) -> Markup {
        let label = html! { (self.lang.pick("Q", "")) (self.place) (self.lang.pick(": ", "번: ")) };
        html! { a href={ "#q" (self.place) } { (self.badge(mark, label)) } }
    }

    fn badge(&self, mark: &Mark, label: Markup) -> Markup {
        let (tone, sign) = match mark.score {
            _ if mark.is_void() => ("", ""),
            score if score >= self.question.points && mark.answer != Answer::Wrong => {
                ("good", "✓ ")
            }
            score if score > 0.0 => ("warn", ""),
            _ => ("bad", ""),
        };
        html! {
            span class={ "badge " (tone) } {
                (label)
                @if mark.is_void() { (self.lang.pick("void", "무효")) }
                @else { (sign) (mark.score) " / " (self.question.points) }
            }
        }
    }

    pub fn render(&self, mark: &Mark) -> Markup {
        let Card { question, lang, .. } = *self;
        html! {
            section.card id={ "q" (self.place) } {
                div.head { (self.title) (self.badge(mark, html! {})) }
                (self.prompt)
                @if let Some(adjusted) = &mark.adjusted { (adjustment(adjusted, mark.raw_score, lang)) }
                @match mark.answer {
                    Answer::Wrong => {
                        (comparison::side_by_side(question, mark, lang.pick("Your prediction", "내 예측"), lang))
                        (misconception::notes(mark.misconceptions(), &mark.truth(question).reasons, lang))
                        @if let Some(review) = mark.review() { (self.working(&review.parts, mark.raw_score)) }
                    },
                    answer => {
                        p { (verdict(answer, lang)) }
                        (comparison::outcome(question, mark.truth(question), lang))
                    },
                }
                (self.closing)
            }
        }
    }

    fn working(&self, parts: &[Part], score: f64) -> Markup {
        let (lang, points) = (self.lang, self.question.points);
        html! {
            h4 { (lang.pick("How it was marked", "채점 내역")) }
            table.working {
                thead { tr {
                    td {}
                    @for head in lang.pick(["Right", "Extra", "Points"], ["맞힌 수", "초과", "점수"]) { th.number { (head) } }
                } }
                @for part in parts {
                    tr {
                        th scope="row" { (part.name(lang)) }
                        td.number { (part.right) " / " (part.real) }
                        td.number { (part.extra) }
                        td.number { (number(part.earned * points)) " / " (number(part.worth * points)) }
                    }
                }
            }
            p.muted {
                @if parts.iter().any(|part| part.extra > 0) {
                    (lang.pick("Predicting what does not exist lowers each part. ", "실제로는 없는 것을 적으면 각 항목의 점수가 깎입니다. "))
                }
                @if self.question.all_or_nothing {
                    (lang.pick("This question is all or nothing: ", "이 문항에는 부분 점수가 없습니다: "))
                } @else { (lang.pick("The sum, rounded down: ", "합계(소수 셋째 자리에서 버림): ")) }
                b { (score) }
            }
        }
    }
}

fn verdict(answer: Answer, lang: Lang) -> &'static str {
    match answer {
        Answer::Right => lang.pick("Your prediction is right.", "정확히 예측했습니다."),
        Answer::Unreadable => lang.pick(
            "Your answer could not be read. The top of this page says why.",
            "답을 읽을 수 없었습니다. 이유는 이 페이지 위쪽에 있습니다.",
        ),
        _ => lang.pick("No answer was found.", "답을 찾지 못했습니다."),
    }
}

fn adjustment(adjusted: &Adjusted, raw: f64, lang: Lang) -> Markup {
    let (what, reason) = match adjusted {
        Adjusted::Void(reason) => (
            lang.pick(
                "This question counts for nobody.",
                "이 문항은 모든 학생의 채점에서 제외되었습니다.",
            )
            .into(),
            reason,
        ),
        Adjusted::Override(reason) => (
            say!(
                lang,
                "Your instructor changed this mark from {raw}.",
                "교수자가 점수를 조정했습니다(조정 전 {raw}점)."
            ),
            reason,
        ),
    };
    html! { p.note { b { (what) } " " (reason.as_str()) } }
}
