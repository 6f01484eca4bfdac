//! A Markdown page as its fenced blocks, links and anchors.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    pub anchors: Vec<String>,
}

pub struct Block {
    pub line: usize,
    /// What follows the opening fence, such as `yaml scenario file=a.yaml`.
    pub info: String,
    pub text: String,
}

impl Block {
    /// The words after the fence that are no marks, such as `yaml scenario`.
    pub fn kind(&self) -> String {
        self.info.split(' ').filter(|word| !word.contains('=')).join(" ")
    }

    /// The value of the mark `name=value`.
    pub fn mark(&self, name: &str) -> Option<&str> {
        self.info.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
    }
}

impl Page {
    /// The project's pages, and the one that `kubedrill init` writes.
    pub fn all() -> Vec<Page> {
        let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
        let docs = docs.filter(|path| path.extension().is_some_and(|own| own == "md")).sorted();
        let others = ["README.md", "CHANGELOG.md", "src/cli/init/README.md"].map(PathBuf::from);
        docs.chain(others).map(|path| Page::read(&path)).collect()
    }

    pub fn read(path: &Path) -> Page {
        let markdown = fs::read_to_string(path).unwrap();
        let mut page = Page { path: path.to_owned(), ..Page::default() };
        let mut text = String::new();
        for (event, range) in Parser::new_ext(&markdown, Options::ENABLE_TABLES).into_offset_iter()
        {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    let info = match kind {
                        CodeBlockKind::Fenced(info) => info.to_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                    let line = markdown[..range.start].matches('\n').count() + 1;
                    page.blocks.push(Block { line, info, text: String::new() });
                    text.clear();
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Text(part) | Event::Code(part) => text += &part,
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.last_mut().unwrap().text = text.clone()
                }
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                _ => {}
            }
        }
        page
    }
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    heading.to_lowercase().replace(' ', "-").chars().filter(kept).collect()
}
