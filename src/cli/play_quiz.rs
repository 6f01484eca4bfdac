//! `kubedrill play --quiz`.

use std::path::Path;

use super::play_input::{Input, LineEditor};
use super::terminal::Terminal;
use super::{Exit, exercises};
use crate::grade;
use crate::lang::Lang;
use crate::play::quiz::{Learner, Quiz};
use crate::report::printable_lines;

struct AtPrompt<'a> {
    terminal: &'a Terminal,
    editor: Option<Box<LineEditor>>,
    piped: std::str::Lines<'a>,
    failure: Result<(), String>,
}

impl Learner for AtPrompt<'_> {
    fn show(&mut self, text: &str) {
        if self.failure.is_ok() {
            self.failure = self.terminal.print(&[text]);
        }
    }

    fn answer(&mut self, prompt: &str) -> Option<String> {
        if let Some(editor) = &mut self.editor {
            return editor.readline(prompt).ok();
        }
        let line = self.piped.next()?;
        self.show(&format!("{prompt}{}\n", printable_lines(line, "")));
        Some(line.into())
    }
}

pub fn hold(path: &Path, lang: Lang, terminal: &Terminal) -> Result<Exit, String> {
    if path.is_dir() {
        return Err(format!("{} is a folder\n  fix: name one exercise in it", path.display()));
    }
    let (scenario, questions) =
        exercises::load(&[path.to_owned()], &[], terminal, |scenario, _| {
            let questions = grade::questions(&scenario);
            (scenario, questions)
        })?
        .remove(0);
    let questions = questions.map_err(|problem| problem.to_string())?;
    let (editor, text) = match Input::open()? {
        Input::Typed(editor) => (Some(editor), String::new()),
        Input::Piped(text) => (None, text),
    };
    let mut learner = AtPrompt { terminal, editor, piped: text.lines(), failure: Ok(()) };
    Quiz { learner: &mut learner, lang, palette: terminal.palette() }.hold(&scenario, questions);
    learner.failure.map(|()| Exit::Success)
}
