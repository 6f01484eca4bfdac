//! The handout as Markdown, in which nothing that an author wrote can break out of its place.

use itertools::Itertools;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::content::{Block, Exercise, ShownStep};
use super::question::{self, Question};
use super::{ANSWER_FILE, Handout, fields, guide};
use crate::lang::{Lang, say};
use crate::report::html::is_web_or_mail;

/// All that stands before the first exercise.
pub fn start(handout: &Handout) -> String {
    let lang = handout.lang;
    let mut parts = vec![format!("# {}", escaped(handout.title())), handout.summary()];
    let student = |id| format!("{}: {}", lang.pick("Student id", "학번"), code(id));
    parts.extend(handout.student.map(student));
    parts.push(say!(
        lang,
        "Write your student id and your answers in `{ANSWER_FILE}`, and hand that file in.",
        "`{ANSWER_FILE}`에 학번과 답을 적어 그 파일을 제출하세요."
    ));
    parts.push(format!("## {}", guide::heading(lang)));
    for (heading, sentences) in guide::sections(lang) {
        parts.extend([format!("### {heading}"), bullets(sentences)]);
    }
    parts.push(format!("### {}", question::legend_heading(lang)));
    let legend = question::legend(handout.questions(), lang);
    parts.push(bullets(legend.iter().map(|term| format!("`{}`: {}", term.key, term.meaning))));
    parts.join("\n\n") + "\n\n"
}

pub fn exercise(exercise: &Exercise, number: usize, lang: Lang) -> String {
    let title = format!("## {number}. {} ({})", escaped(&exercise.title), code(&exercise.id));
    let mut parts = vec![title];
    parts.extend(exercise.description.as_deref().map(quoted));
    parts.push(format!("### {}", guide::setting_heading(lang)));
    parts.extend(exercise.setting.iter().map(|own| block(own, lang)));
    for ShownStep { id, heading, note, blocks, question } in &exercise.steps {
        parts.push(format!("### {heading} ({})", code(id)));
        parts.extend(note.as_deref().map(quoted));
        parts.extend(blocks.iter().map(|own| block(own, lang)));
        parts.extend(question.as_ref().map(|question| asked(question, lang)));
    }
    parts.join("\n\n") + "\n\n"
}

fn asked(question: &Question, lang: Lang) -> String {
    let rejected = fields::rejected(lang);
    let rejected =
        question.rejected.then(|| format!("`{}`: {}", rejected.key, fields::is_it_refused(lang)));
    let tables = question.tables.iter().map(|table| {
        let columns = table.columns.iter().map(|column| format!("`{}`", column.term.key));
        format!("`{}`: {} ({})", table.key, table.label, columns.format(", "))
    });
    let keys = question.label_keys.iter().map(|key| code(key)).join(", ");
    let labels = (!keys.is_empty()).then(|| format!("{} {keys}", question::only_labels(lang)));
    let list = bullets(rejected.into_iter().chain(tables).chain(labels));
    format!("**{}** ({})\n\n{list}", lang.pick("Question", "문항"), question.worth(lang))
}

fn block(block: &Block, lang: Lang) -> String {
    match block {
        Block::Sentence(text) => (*text).into(),
        Block::Glossary(rows) => {
            bullets(rows.iter().map(|(head, text)| format!("{}: {text}", code(head))))
        }
        Block::Table { columns, rows } => {
            let head = columns.iter().map(|(head, _)| head).join(" | ");
            let cell = |(pieces, (_, empty)): (&Vec<String>, &(&str, &str))| match pieces.len() {
                0 => (*empty).to_owned(),
                _ => pieces.iter().map(|piece| code(piece).replace('|', "\\|")).join(", "),
            };
            let rows = rows.iter().map(|row| row.iter().zip(columns).map(cell).join(" | "));
            let lines = [head, vec!["---"; columns.len()].join(" | ")].into_iter().chain(rows);
            lines.map(|line| format!("| {line} |")).join("\n")
        }
        Block::Command(line) => fenced("text", line),
        Block::Listing { name: None, text } => fenced("yaml", text),
        Block::Listing { name: Some(name), text } => {
            format!("{}:\n\n{}", code(name), fenced("yaml", text))
        }
        Block::SeenAbove(name) => format!("{}: {}", code(name), guide::seen_above(lang)),
    }
}

fn bullets(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    items.into_iter().map(|item| format!("- {}", item.as_ref())).join("\n")
}

/// More backticks than `text` has in a row, and at least `least`.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn fenced(language: &str, text: &str) -> String {
    let fence = backticks(text, 3);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end_matches(['\r', '\n']))
}

fn code(text: &str) -> String {
    let (ticks, pad) = (backticks(text, 1), if text.contains('`') { " " } else { "" });
    format!("{ticks}{pad}{}{pad}{ticks}", text.replace(char::is_control, " "))
}

/// Plain text on one line.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        match letter {
            '<' => out.push_str("&lt;"),
            '&' => out.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '~' | '|' | '$' => {
                out.extend(['\\', letter])
            }
            _ => out.push(if letter.is_control() { ' ' } else { letter }),
        }
    }
    out
}

/// An author's Markdown, in a block quote, whose end closes a fence that was left open. Text with
/// raw HTML, an image, or a link that leads neither to the web nor to mail is shown as typed.
fn quoted(text: &str) -> String {
    let quote = |text: &str| {
        let text = text.replace("\r\n", "\n");
        text.split(['\n', '\r']).map(|line| format!("> {line}")).join("\n")
    };
    let as_markdown = quote(text);
    let mut events = Parser::new_ext(&as_markdown, Options::ENABLE_TABLES);
    // A link's definition reaches beyond the quote, into other authors' texts.
    let defines = events.reference_definitions().iter().any(|(_, to)| !is_web_or_mail(&to.dest));
    let is_active = events.any(|event| match event {
        Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => true,
        Event::Start(Tag::Link { dest_url, .. }) => !is_web_or_mail(&dest_url),
        _ => false,
    });
    if defines || is_active { quote(&text.lines().map(escaped).join("\n")) } else { as_markdown }
}
