//! Short texts that several pages share.

use maud::{Markup, html};

use crate::lang::{Lang, say};
use crate::outcome::table::printable;
use crate::source::Diagnostic;

/// A longer text from an answer file is cut.
const LONGEST_TEXT: usize = 400;

/// A user's one-line text. What would reorder or hide its surroundings is spelt out.
pub fn text(text: &str) -> Markup {
    let end = text.char_indices().nth(LONGEST_TEXT).map(|(at, _)| at);
    html! { (printable(&text[..end.unwrap_or(text.len())])) @if end.is_some() { "…" } }
}

/// A number with at most two decimals.
pub fn number(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 100.0).round() / 100.0 + 0.0
}

/// The end of a list that was cut.
fn more(count: usize, lang: Lang) -> String {
    say!(lang, "and {count} more", "외 {count}건")
}

/// The `<li>`s of the first `most` of `all`, and one that counts the rest.
pub fn items<T>(all: &[T], most: usize, lang: Lang, draw: impl Fn(&T) -> Markup) -> Markup {
    html! {
        @for item in all.iter().take(most) { li { (draw(item)) } }
        @if all.len() > most { li.muted { (more(all.len() - most, lang)) } }
    }
}

/// A problem's line, cause and fix, without its path.
pub fn problem(problem: &Diagnostic, lang: Lang) -> Markup {
    html! {
        @if let Some(span) = problem.span {
            b { (lang.pick("Line ", "")) (span.line) (lang.pick(": ", "행: ")) }
        }
        span lang="en" {
            (text(&problem.cause))
            @if let Some(fix) = &problem.fix { br; span.muted { "fix: " (text(fix)) } }
        }
    }
}
