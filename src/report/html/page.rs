//! The shell of every page: one file that needs no network and may not use one.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::lang::Lang;

const BASE_STYLE: &str = include_str!("page.css");
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/// What surrounds a page's content. Style and script are `'static`, so that no user's text is either.
#[derive(Clone, Copy, Debug, Default)]
pub struct Page<'a> {
    pub lang: Lang,
    pub title: &'a str,
    /// Stylesheets that follow the shared one.
    pub styles: &'a [&'static str],
    /// Runs after the content is parsed. Without one, the page may run no script at all.
    pub script: Option<&'static str>,
}

impl Page<'_> {
    /// The whole document, with `content` inside its `<main>`.
    pub fn render(&self, content: Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang=(self.lang.tag()) {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content={
                        (POLICY) @if self.script.is_some() { "; script-src 'unsafe-inline'" }
                    };
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="referrer" content="no-referrer";
                    title { (self.title) }
                    style { (PreEscaped(BASE_STYLE)) @for style in self.styles { (PreEscaped(style)) } }
                }
                body {
                    main { (content) }
                    @if let Some(script) = self.script { script { (PreEscaped(script)) } }
                }
            }
            "\n"
        };
        page.into_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_page_with_a_script_may_run_one() {
        let page = Page { lang: Lang::Ko, title: "</title>", ..Page::default() };
        let plain = page.render(html! {});
        assert!(plain.contains(r#"<html lang="ko">"#) && plain.contains("<title>&lt;/title&gt;<"));
        assert!(plain.contains("default-src 'none'") && !plain.contains("script-src"));
        let scripted = Page { script: Some("1 < 2"), ..page }.render(html! {});
        assert!(scripted.contains("script-src") && scripted.contains("<script>1 < 2</script>"));
    }
}
