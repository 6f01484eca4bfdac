//! The handout as one HTML page. Its script only moves answers in and out of the controls.

mod controls;
mod words;

use std::sync::LazyLock;

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

use super::content::{Block, Exercise};
use super::{Handout, guide, question};
use crate::lang::Lang;
use crate::limits;
use crate::report::html::{Page, code_spans, markdown};

/// The modules in one scope, since a page opened from a file cannot import any.
static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let modules =
        [include_str!("answer-file.js"), include_str!("question.js"), include_str!("main.js")];
    let lines = modules.iter().flat_map(|module| module.lines());
    let mut own = lines.filter(|line| !line.starts_with("import ") && !line.starts_with("export "));
    format!("\"use strict\";\n{{\n{}\n}}", own.join("\n"))
});

/// The page before the exercises, and after them.
pub fn frame(handout: &Handout) -> (String, String) {
    // No user's text can read so, since it is escaped.
    const EXERCISES: &str = "<!-- exercises -->";
    let (lang, title) = (handout.lang, handout.title());
    let content = html! {
        div #worksheet data-handout=(handout.identity()) {
            header {
                h1 { (title) }
                p.muted { (handout.summary()) }
            }
            noscript { p.note.warn { (words::no_script(lang)) } }
            p #unsaved .note.warn role="alert" hidden { (words::unsaved(lang)) }
            (student_card(handout.student, lang))
            (guide_card(handout))
            @if handout.chapters.len() > 1 {
                nav.card aria-labelledby="contents" {
                    h2 #contents { (lang.pick("Exercises", "실습 목록")) }
                    ol { @for (exercise, number) in handout.exercises().zip(1..) {
                        li { a href={ "#exercise-" (number) } { (exercise.title) } }
                    } }
                }
            }
            (PreEscaped(EXERCISES))
            (bar(handout.questions().count(), lang))
            div #words hidden {
                @for (name, text) in words::of_script(lang) { span data-name=(name) { (text) } }
            }
        }
    };
    let styles = &[include_str!("style.css")];
    let page = Page { lang, title, styles, script: Some(SCRIPT.as_str()) }.render(content);
    let (start, end) = page.split_once(EXERCISES).expect("it was put there");
    (start.into(), end.into())
}

fn student_card(student: Option<&str>, lang: Lang) -> Markup {
    html! {
        section.card.student {
            p { (words::how_to(lang)) }
            div.actions {
                label.cell {
                    span { (lang.pick("Student id", "학번")) }
                    input #student type="text" value=[student] readonly[student.is_some()] autocomplete="off" autocapitalize="off" spellcheck="false";
                }
                button #load type="button" { (lang.pick("Load an answer file", "답안 파일 불러오기")) }
                button #clear type="button" { (lang.pick("Erase my work", "모두 지우기")) }
                input #picker type="file" data-limit=(limits::FILE_BYTES) hidden;
            }
        }
    }
}

fn guide_card(handout: &Handout) -> Markup {
    let lang = handout.lang;
    html! {
        details.card.guide open {
            summary { h2 { (guide::heading(lang)) } }
            div.topics {
                @for (heading, sentences) in guide::sections(lang) {
                    section {
                        h3 { (heading) }
                        ul { @for sentence in sentences { li { (code_spans(sentence)) } } }
                    }
                }
            }
            h3 { (question::legend_heading(lang)) }
            dl { @for term in question::legend(handout.questions(), lang) {
                dt { (term.label) } dd { (code_spans(term.meaning)) }
            } }
        }
    }
}

pub fn exercise(exercise: &Exercise, number: usize, lang: Lang) -> Markup {
    let first_question = exercise.steps.iter().position(|step| step.question.is_some());
    html! {
        article.exercise id={ "exercise-" (number) } data-id=(exercise.id.as_str()) data-stamp=(exercise.stamp) {
            h2 { span.badge { (number) } " " span { (exercise.title) } }
            @if let Some(text) = &exercise.description { (markdown(text)) }
            section.card {
                h3 { (guide::setting_heading(lang)) }
                @for own in &exercise.setting { (block(own, lang)) }
            }
            @for (at, step) in exercise.steps.iter().enumerate() {
                @let place = format!("step-{number}-{at}");
                section.card {
                    h3 id=(place) {
                        (step.heading)
                        @if step.id != (at + 1).to_string() { " " code.muted { (step.id) } }
                    }
                    @if let Some(text) = &step.note { div.note { (markdown(text)) } }
                    @for own in &step.blocks { (block(own, lang)) }
                    @if let Some(question) = &step.question {
                        div.question role="group" aria-labelledby=(place)
                            data-exercise=(exercise.id) data-step=(step.id) {
                            (controls::question(question, &place, first_question != Some(at), lang))
                        }
                    }
                }
            }
        }
    }
}

fn block(block: &Block, lang: Lang) -> Markup {
    html! {
        @match block {
            Block::Sentence(text) => p { (code_spans(text)) },
            Block::Glossary(rows) => dl {
                @for (head, text) in rows { dt { code { (head) } } dd { (code_spans(text)) } }
            },
            Block::Table { columns, rows } => div.scroll { table {
                thead { tr { @for (head, _) in columns { th scope="col" { (head) } } } }
                tbody { @for row in rows { tr { @for (pieces, (_, empty)) in row.iter().zip(columns) {
                    td {
                        @if pieces.is_empty() { span.muted { (empty) } }
                        @for piece in pieces { code { (piece) } " " }
                    }
                } } } }
            } },
            Block::Command(line) => pre.command { code { (line) } },
            Block::Listing { name, text } => figure {
                @if let Some(name) = name { figcaption { (name) } }
                pre { code { (text) } }
            },
            Block::SeenAbove(name) => p.muted { code { (name) } " " (guide::seen_above(lang)) },
        }
    }
}

fn bar(questions: usize, lang: Lang) -> Markup {
    html! {
        footer.bar {
            p #said role="status" {}
            label {
                span { span #done { "0" } " / " (questions) " " (lang.pick("filled in", "작성 완료")) }
                progress value="0" max=(questions) {}
            }
            button #download type="button" { (lang.pick("Download answers", "답안 내려받기")) }
        }
    }
}
