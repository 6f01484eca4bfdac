//! A story as slides. Links and CSS show one at a time; the script adds keys and fitting.

use maud::{Markup, html};

use super::moves::Move;
use super::scene::Scene;
use super::{Chapter, Story};
use crate::lang::Lang;
use crate::outcome::table::printable;
use crate::report::html::picture::{PICTURE_STYLE, Tree, row_of};
use crate::report::html::{Page, code_spans, markdown};
use crate::report::printable_lines;
use crate::scenario::Source;
use crate::yaml;

/// The weights of a picture past which it is drawn ever smaller.
const FULL: usize = 6;
const CROWDED: usize = 13;
const PACKED: usize = 22;

struct Slide<'a> {
    /// Where in its step it stands.
    label: String,
    words: Markup,
    scene: &'a Scene,
}

impl Story<'_> {
    /// A self-contained page.
    pub fn slides(&self) -> String {
        let (lang, title) = (self.lang, self.title());
        let title = printable(&title);
        let decks: Vec<_> = self.chapters.iter().map(|chapter| chapter.slides(lang)).collect();
        // The cover is slide 0, and the last entry is one past the end.
        let mut firsts = vec![1];
        decks.iter().for_each(|deck| firsts.push(firsts[firsts.len() - 1] + deck.len()));
        let link = |to: usize, rel: &str, words: &str| {
            html! {
                @if to < firsts[decks.len()] { a href={ "#s" (to) } rel=(rel) { (words) } }
            }
        };
        let next = lang.pick("Next →", "다음 →");
        let content = html! {
            section.slide.cover #s0 {
                div.words {
                    h1 { (title) }
                    @if let Some(prose) = &self.scenario.description { (markdown(prose.get(lang))) }
                }
                ol.contents {
                    @for (chapter, first) in self.chapters.iter().zip(&firsts) {
                        li value=(chapter.step.number) { a href={ "#s" (first) } { (chapter.command()) } }
                    }
                }
                nav {
                    span { (lang.pick(
                        "→ next move · ← back · R result · Home contents",
                        "→ 다음 · ← 이전 · R 결과 · Home 목차",
                    )) }
                    (link(1, "next", next))
                }
            }
            @for ((chapter, deck), first) in self.chapters.iter().zip(&decks).zip(&firsts) {
                @for (at, slide) in (*first..).zip(deck) {
                    section.slide id={ "s" (at) } {
                        header {
                            h2 { (printable(&chapter.heading(lang))) }
                            p.action { (chapter.command()) }
                        }
                        div.words { p.label { (slide.label) } (slide.words) }
                        (stage(slide.scene, deck, lang))
                        nav {
                            a href="#s0" rel="contents" { (title) }
                            (link(at - 1, "prev", lang.pick("← Back", "← 이전")))
                            @if at + 1 < first + deck.len() {
                                (link(first + deck.len() - 1, "last", lang.pick("Result", "결과")))
                            }
                            (link(at + 1, "next", next))
                        }
                    }
                }
            }
        };
        let styles = &[PICTURE_STYLE, include_str!("slides.css")];
        Page { lang, title: &title, styles, script: Some(include_str!("slides.js")) }
            .render(content)
    }
}

impl Chapter<'_> {
    fn command(&self) -> String {
        printable(&self.step.action.to_string()).into()
    }

    fn slides(&self, lang: Lang) -> Vec<Slide<'_>> {
        let label = lang.pick("What will happen?", "어떻게 될까요?").into();
        let mut deck =
            vec![Slide { label, words: self.question(lang), scene: &self.ways[0].start }];
        deck.extend(moves("", 0, self.shared_moves(), lang));
        let fork = self.fork(lang);
        if let Some(words) = &fork {
            let (label, scene) = (
                lang.pick("Several outcomes", "여러 가지 경우").into(),
                deck[deck.len() - 1].scene,
            );
            deck.push(Slide { label, words: html! { p { (words) } }, scene });
        }
        for (at, way) in self.ways.iter().enumerate() {
            let lead = fork.as_ref().map_or(String::new(), |_| self.outcome_name(at, lang) + " · ");
            deck.extend(moves(&lead, self.shared, &way.moves[self.shared..], lang));
            let printed = self.printed(at, lang);
            let words = html! {
                @for line in self.closing(at, lang) { p { (code_spans(&printable(&line))) } }
                @if let Some(prose) = &self.step.explanation { div.prose { (markdown(prose.get(lang))) } }
                @if !printed.is_empty() { pre { (printable_lines(&printed.join("\n"), "")) } }
            };
            deck.push(Slide {
                label: lead + lang.pick("Result", "결과"), words, scene: &way.end
            });
        }
        deck
    }

    /// What a student knows before the step.
    fn question(&self, lang: Lang) -> Markup {
        html! {
            @if let Some(note) = &self.step.note { div.prose { (markdown(note.get(lang))) } }
            @for source in &self.step.sources {
                @match source {
                    Source::File { name, text } => pre { b { "# " (printable(name)) } "\n" (printable_lines(text, "")) },
                    Source::Manifest(value) | Source::Edit(value) => pre { (printable_lines(&yaml::write(value), "")) },
                }
            }
        }
    }
}

fn moves<'a>(lead: &str, told: usize, moves: &'a [Move], lang: Lang) -> Vec<Slide<'a>> {
    let slides = (told + 1..).zip(moves).map(|(number, each)| {
        let time = each.time.as_ref().map_or(String::new(), |time| format!(" · {time}"));
        let words = html! {
            div.many[each.sentences.len() > 2] { @for sentence in &each.sentences { p { (printable(sentence)) } } }
            @for counts in &each.counts { p.counts { (printable(counts)) } }
        };
        let label = format!("{lead}{} {number}{time}", lang.pick("Move", "동작"));
        Slide { label, words, scene: &each.scene }
    });
    slides.collect()
}

/// All the pictures of a `deck` are drawn to one scale, so that nothing jumps.
fn stage(scene: &Scene, deck: &[Slide], lang: Lang) -> Markup {
    let Scene { controllers, pods, nodes } = scene;
    let weight = deck.iter().map(|slide| slide.scene.weight()).max().unwrap_or(0);
    let footer = html! {
        @if controllers.is_empty() && pods.is_empty() { p.empty { (lang.pick("No pods", "파드 없음")) } }
        @if !nodes.is_empty() { div.apart.nodes { (row_of(nodes, lang)) } }
    };
    let tree = Tree::new(controllers.clone(), pods.clone());
    html! {
        div.stage.full[weight > FULL].crowded[weight > CROWDED].packed[weight > PACKED] {
            (tree.draw("", footer, lang))
        }
    }
}
