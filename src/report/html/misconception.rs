//! A named misconception: what the student expected, what happened, and the controller's reason.

use maud::{Markup, html};

use super::code_spans;
use crate::cluster::Belief;
use crate::lang::Lang;
use crate::outcome::Reason;
use crate::report::reasons::{belief_text, evidence, sentence};

/// A note for each of `beliefs`, which all predict the answer. `reasons` is the step's trace.
pub fn notes(beliefs: &[Belief], reasons: &[Reason], lang: Lang) -> Markup {
    html! {
        @if !beliefs.is_empty() {
            h4 { (lang.pick("A likely misconception", "이렇게 생각했을 수 있습니다")) }
        }
        @if beliefs.len() > 1 {
            p.muted { (lang.pick(
                "Each of these beliefs leads to your answer. Only you know which was yours.",
                "아래의 어느 쪽으로 생각해도 같은 답이 나옵니다. 자신의 생각과 가까운 것을 확인해 보세요.",
            )) }
        }
        @for &belief in beliefs { (note(belief, reasons, lang)) }
    }
}

fn note(belief: Belief, reasons: &[Reason], lang: Lang) -> Markup {
    let (words, moves) = (belief_text(belief, lang), evidence(belief, reasons));
    html! {
        div.note.warn {
            dl {
                dt { (lang.pick("You expected", "예상한 것")) }
                dd { b { (code_spans(words.belief)) } " " code { (belief.id()) } }
                dt { (lang.pick("In Kubernetes", "실제 동작")) }
                dd { (code_spans(words.fact)) }
                @if !moves.is_empty() {
                    dt { (lang.pick("In this step", "이 단계에서는")) }
                    dd { @for reason in moves { p { (code_spans(&sentence(reason, lang))) } } }
                }
            }
        }
    }
}
