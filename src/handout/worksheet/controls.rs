//! The controls in which a question is answered.

use maud::{Markup, html};

use crate::handout::fields::{self, Input};
use crate::handout::question::{self, Column, Question, Table};
use crate::lang::Lang;

/// `place` is unique on the page. `follows` tells that the exercise has an earlier question.
pub fn question(question: &Question, place: &str, follows: bool, lang: Lang) -> Markup {
    let choices = [
        ("false", lang.pick("No, it succeeds", "아니요, 성공합니다")),
        ("true", lang.pick("Yes, it is refused", "예, 거부됩니다")),
    ];
    html! {
        div.head {
            h4 { (lang.pick("Your prediction", "나의 예측")) }
            span.muted { (question.worth(lang)) }
            span.state.begun { (lang.pick("Incomplete", "작성 중")) }
            span.state.done { (lang.pick("Filled in", "작성 완료")) }
        }
        @if question.rejected {
            fieldset {
                legend { (fields::is_it_refused(lang)) }
                div.actions { @for (value, text) in choices {
                    label.choice { input.rejected type="radio" name=(place) value=(value); (text) }
                } }
            }
        }
        @if follows && !question.tables.is_empty() {
            button.copy type="button" { (lang.pick("Start from my previous answer", "앞 문항의 답 가져오기")) }
        }
        @if !question.label_keys.is_empty() {
            p { (question::only_labels(lang)) @for key in &question.label_keys { " " code { (key) } } }
        }
        @for own in &question.tables { (table(own, place, lang)) }
    }
}

fn table(table: &Table, place: &str, lang: Lang) -> Markup {
    let list = |column: &Column| format!("{place}-{}-{}", table.key, column.term.key);
    html! {
        fieldset data-table=(table.key) {
            legend { (table.label) }
            ol.rows {}
            div.actions {
                button.add type="button" { "+ " (lang.pick("Add a row", "행 추가")) }
                label.choice { input.none type="checkbox"; (lang.pick("There are none", "하나도 없음")) }
            }
            template { li {
                @for column in &table.columns { (cell(column, &list(column))) }
                button.remove type="button" aria-label=(lang.pick("Remove this row", "이 행 삭제")) { "×" }
            } }
            @for column in &table.columns {
                @if let Input::Text { offered, .. } = &column.input {
                    datalist id=(list(column)) { @for text in offered.split_whitespace() { option value=(text) {} } }
                }
            }
        }
    }
}

fn cell(Column { term, input }: &Column, list: &str) -> Markup {
    html! {
        label class={ "cell " (term.key) } {
            span { (term.label) }
            @match input {
                Input::Text { pattern, hint, .. } => {
                    input data-key=(term.key) type="text" list=(list) pattern=(pattern) placeholder=(hint)
                        required autocapitalize="off" autocorrect="off" spellcheck="false";
                }
                Input::Count => {
                    input data-key=(term.key) type="text" inputmode="numeric" autocomplete="off"
                        pattern=r"\s*\d{1,9}\s*" required;
                }
                Input::Choice(choices) => {
                    select data-key=(term.key) required {
                        option value="" {}
                        @for (value, text) in choices { option value=(value) { (text) } }
                    }
                }
            }
        }
    }
}
