//! Where `play` gets its lines: a terminal with history and completion, or a pipe.

use std::io::{self, IsTerminal, Read};

use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use crate::play::Completions;
use crate::{limits, source};

pub type LineEditor = Editor<Tab, DefaultHistory>;

pub enum Input {
    Typed(Box<LineEditor>),
    Piped(String),
}

/// The name that messages give to standard input.
pub const STDIN: &str = "<stdin>";

impl Input {
    pub fn open() -> Result<Input, String> {
        if io::stdin().is_terminal() {
            let config =
                Config::builder().completion_type(CompletionType::List).auto_add_history(true);
            let editor = LineEditor::with_config(config.build());
            let editor = editor.map_err(|error| format!("cannot use the terminal: {error}"))?;
            return Ok(Input::Typed(Box::new(editor)));
        }
        let mut bytes = Vec::new();
        // One byte past the limit is enough for `decode` to refuse it.
        let read = io::stdin().take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| format!("cannot read standard input: {error}"))?;
        let text = source::decode(STDIN, &bytes).map_err(|problem| problem.to_string())?;
        Ok(Input::Piped(text.replace("\r\n", "\n").replace('\r', "\n")))
    }
}

pub struct Tab(pub Completions);

impl Completer for Tab {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, mut words) = self.0.complete(&line[..at]);
        if Completions::wants_file(&line[..at]) {
            let (_, paths) = FilenameCompleter::new().complete_path(line, at)?;
            words.extend(paths.into_iter().map(|path| path.replacement));
        }
        if let [only] = &mut words[..]
            && !only.ends_with('/')
            && !only.starts_with('-')
        {
            only.push(' ');
        }
        Ok((start, words))
    }
}

impl Hinter for Tab {
    type Hint = String;
}

impl Highlighter for Tab {}

impl Validator for Tab {}

impl Helper for Tab {}
