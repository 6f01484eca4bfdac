//! Markdown as HTML that can neither run nor load anything.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

/// An author's Markdown. Raw HTML stays text, an image becomes a link to it, and a link is kept
/// only if it leads to the web or to mail. Headings start at `<h4>`, below the page's own.
pub fn markdown(text: &str) -> Markup {
    // For each link that is open, whether it was kept.
    let mut links: Vec<bool> = Vec::new();
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(raw) | Event::InlineHtml(raw) => Some(Event::Text(raw)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::CodeBlock)),
        Event::Start(
            Tag::Link { link_type, dest_url, title, id }
            | Tag::Image { link_type, dest_url, title, id },
        ) => {
            let is_safe = link_type == LinkType::Email || is_web_or_mail(&dest_url);
            let kept = is_safe && !links.contains(&true);
            links.push(kept);
            kept.then_some(Event::Start(Tag::Link { link_type, dest_url, title, id }))
        }
        Event::End(TagEnd::Link | TagEnd::Image) => {
            links.pop()?.then_some(Event::End(TagEnd::Link))
        }
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Some(Event::Start(Tag::Heading { level: lowered(level), id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(lowered(level)))),
        other => Some(other),
    });
    let mut out = String::with_capacity(text.len() + 16);
    pulldown_cmark::html::push_html(&mut out, events);
    PreEscaped(out)
}

/// One of kubedrill's own sentences, where only backticks are markup: `web-*` holds no emphasis.
pub fn code_spans(text: &str) -> Markup {
    html! {
        @for (at, part) in text.split('`').enumerate() {
            @if at % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

pub fn is_web_or_mail(url: &str) -> bool {
    let scheme = url.split_once(':').map_or("", |(scheme, _)| scheme);
    ["https", "http", "mailto"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe))
}

fn lowered(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from(level as usize + 3).unwrap_or(HeadingLevel::H6)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered(text: &str) -> String {
        markdown(text).into_string().trim_end().into()
    }

    #[test]
    fn raw_html_stays_text() {
        assert_eq!(
            rendered("owner: <none> **a**"),
            "<p>owner: &lt;none&gt; <strong>a</strong></p>"
        );
        assert_eq!(
            rendered("<script>x</script>"),
            "<pre><code>&lt;script&gt;x&lt;/script&gt;</code></pre>"
        );
    }

    #[test]
    fn only_links_to_the_web_or_mail_are_kept() {
        for url in ["javascript:x", "JaVa&#115;cript:x", "data:text/html,x", "file:///a", "b.html"]
        {
            assert_eq!(rendered(&format!("[a]({url}) ![b]({url})")), "<p>a b</p>", "{url}");
        }
        assert_eq!(rendered("<javascript:x>"), "<p>javascript:x</p>");
        let link = r#"<p><a href="https://example.com/a">a</a></p>"#;
        assert_eq!(rendered("[a](https://example.com/a)"), link);
        assert_eq!(rendered("![a](https://example.com/a)"), link);
        assert_eq!(rendered("[![a](https://example.com/b)](https://example.com/a)"), link);
    }

    #[test]
    fn headings_stay_below_those_of_the_page() {
        assert_eq!(rendered("# a\n#### b"), "<h4>a</h4>\n<h6>b</h6>");
    }

    #[test]
    fn sentences_mark_up_nothing_but_code() {
        assert_eq!(code_spans("*a* `<b>-*`").0, "*a* <code>&lt;b&gt;-*</code>");
    }
}
