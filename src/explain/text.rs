//! A story as text for a terminal.

use std::fmt::Write;

use anstyle::Style;
use itertools::Itertools;

use super::moves::Move;
use super::scene::Scene;
use super::{Chapter, Story, capped};
use crate::outcome::table::{Columns, printable};
use crate::report::html::picture::{Flag, Thing};
use crate::report::{BOLD, Palette, YELLOW};

const DIM: Style = Style::new().dimmed();
const PLAIN: Style = Style::new();
const MOST_ROWS: usize = 30;

struct Writer<'a> {
    story: &'a Story<'a>,
    palette: Palette,
    out: String,
}

impl Story<'_> {
    pub fn text(&self, palette: Palette) -> String {
        let mut writer = Writer { story: self, palette, out: String::new() };
        writer.line(0, BOLD, &self.title());
        if let Some(first) = self.chapters.first() {
            writer.scene(0, self.lang.pick("At the start:", "시작 상태:"), &first.ways[0].start);
        }
        self.chapters.iter().for_each(|chapter| writer.chapter(chapter));
        writer.out
    }
}

impl Writer<'_> {
    fn line(&mut self, indent: usize, style: Style, text: &str) {
        let _ = writeln!(self.out, "{:indent$}{}", "", self.palette.paint(style, printable(text)));
    }

    fn chapter(&mut self, chapter: &Chapter) {
        let lang = self.story.lang;
        self.out.push('\n');
        self.line(0, BOLD, &format!("{}: {}", chapter.heading(lang), chapter.step.action));
        self.moves(2, 0, chapter.shared_moves());
        let fork = chapter.fork(lang);
        fork.iter().for_each(|words| self.line(2, YELLOW, words));
        let indent = if fork.is_some() { 4 } else { 2 };
        for (at, way) in chapter.ways.iter().enumerate() {
            if fork.is_some() {
                self.line(2, BOLD, &chapter.outcome_name(at, lang));
            }
            self.moves(indent, chapter.shared, &way.moves[chapter.shared..]);
            chapter
                .printed(at, lang)
                .iter()
                .for_each(|line| self.line(indent, DIM, &format!("| {line}")));
            chapter.closing(at, lang).iter().for_each(|line| self.line(indent, YELLOW, line));
            if fork.is_some() || way.end != way.start {
                self.scene(indent, lang.pick("Result:", "결과:"), &way.end);
            }
        }
        for line in chapter.step.explanation.iter().flat_map(|prose| prose.get(lang).lines()) {
            self.line(2, PLAIN, &format!("> {line}"));
        }
    }

    fn moves(&mut self, indent: usize, told: usize, moves: &[Move]) {
        for (number, each) in (told + 1..).zip(moves) {
            let time = each.time.as_ref().map_or(String::new(), |time| format!("[{time}] "));
            let mut lead = format!("{number:>2}. {time}");
            let (blank, style) =
                (" ".repeat(lead.chars().count()), if each.is_routine { DIM } else { PLAIN });
            for sentence in &each.sentences {
                let lead = std::mem::replace(&mut lead, blank.clone());
                self.line(indent, style, &format!("{lead}{sentence}"));
            }
            each.counts
                .iter()
                .for_each(|counts| self.line(indent, DIM, &format!("{blank}= {counts}")));
        }
    }

    fn scene(&mut self, indent: usize, caption: &str, scene: &Scene) {
        let things = scene.controllers.iter().chain(&scene.pods).chain(&scene.nodes);
        let rows = things.map(row).collect_vec();
        let columns = Columns::fitting(&rows);
        let lines = rows.iter().map(|row| {
            let mut line = String::new();
            columns.write(&mut line, row);
            line
        });
        if !rows.is_empty() {
            self.line(indent, BOLD, caption);
        }
        for line in capped(lines, MOST_ROWS, self.story.lang) {
            self.line(indent + 2, PLAIN, &line);
        }
    }
}

fn row(thing: &Thing) -> [String; 4] {
    let mark = match thing.flag {
        Some(Flag::Came(_)) => "+",
        Some(Flag::Went(_)) => "-",
        Some(_) => "~",
        None => "",
    };
    let count = if thing.count == 1 { String::new() } else { format!(" x{}", thing.count) };
    let name = format!("{}/{}{count}", thing.kind.as_deref().unwrap_or("Pod"), thing.name);
    let owner = thing.owner.iter().flatten().map(|owner| format!("owner: {owner}")).collect();
    let namespace = thing.namespace.iter().map(|namespace| format!("namespace: {namespace}"));
    [mark.into(), name, owner, namespace.chain(thing.facts.iter().cloned()).join("  ")]
}
