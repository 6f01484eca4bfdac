//! `kubedrill play`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use clap::Args;
use rustyline::error::ReadlineError;

use super::disk::{self, ScenarioFiles};
use super::language::Language;
use super::play_input::{Input, LineEditor, STDIN, Tab};
use super::terminal::{self, Terminal};
use super::{Exit, new, play_quiz, walk};
use crate::kubectl::Files;
use crate::play::{Entry, Prompt, Response, Saved, Script, Session};
use crate::report::printable_lines;
use crate::value::Str;

const EXAMPLES: &str = "\
Examples:
  kubedrill play --nodes 3 --image nginx:typo=pull-error
  kubedrill play --save scale.yaml < commands.txt
  kubedrill play --quiz scale.yaml

At the prompt, `help` lists the commands. With piped lines, the exit status is 2 if any failed.";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// A scenario to go on from, after its last step
    file: Option<PathBuf>,

    /// Asks FILE's questions one by one, and marks each answer at once
    #[arg(long, requires = "file", conflicts_with_all = ["save", "nodes", "image"])]
    quiz: bool,

    /// Writes the session to this scenario file when it ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Lets --save replace a file
    #[arg(long, requires = "save")]
    force: bool,

    /// How many nodes, or their names with commas [default: 1]
    #[arg(long, value_name = "COUNT|NAMES")]
    nodes: Option<String>,

    /// What an image does: pull-error, never-ready, crashes or completes
    #[arg(long, value_name = "IMAGE=BEHAVIOUR")]
    image: Vec<String>,

    #[command(flatten)]
    language: Language,

    #[command(flatten)]
    terminal: Terminal,
}

/// The files in the first scenario's folder, and then those in the current one.
struct Folders<'a>([ScenarioFiles<'a>; 2]);

impl Files for Folders<'_> {
    fn read(&self, name: &str, recursive: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        self.0[0].read(name, recursive).or_else(|_| self.0[1].read(name, recursive))
    }
}

struct Sitting<'a> {
    options: &'a Play,
    prompt: Prompt,
    files: Folders<'a>,
    /// The file that was saved last and its text, which may be replaced unasked while it is so.
    saved: Option<(PathBuf, String)>,
    /// The snapshot that was written with it.
    snapshot: Option<PathBuf>,
}

impl Play {
    pub fn execute(self) -> Result<Exit, String> {
        if let (true, Some(path)) = (self.quiz, &self.file) {
            return play_quiz::hold(path, self.language.get(), &self.terminal);
        }
        let here = Path::new(".");
        let given = Vec::from_iter(here.canonicalize());
        let folders = [self.file.as_deref().map_or(here, disk::folder_of), here];
        let files = Folders(folders.map(|folder| ScenarioFiles { folder, given: &given }));
        let session = match &self.file {
            Some(path) => {
                let text = disk::read_text(path).map_err(|problem| problem.to_string())?;
                // Only what the user types may read the current folder.
                let own = ScenarioFiles { folder: disk::folder_of(path), given: &[] };
                Session::from_file(&path.to_string_lossy(), &text, &own)?
            }
            None => Session::empty()?,
        };
        if let Some(variant) = session.variant() {
            let note = format!("this is the variant {variant}; typed steps are saved for all");
            terminal::complain("note", &note);
        }
        let prompt = Prompt::new(session, self.terminal.palette());
        let mut sitting = Sitting { options: &self, prompt, files, saved: None, snapshot: None };
        let nodes = self.nodes.iter().map(|nodes| format!("nodes {nodes}"));
        for text in nodes.chain(self.image.iter().map(|image| format!("image {image}"))) {
            sitting.prompt.enter(Entry { text, ..Entry::default() }, &sitting.files)?;
        }
        if let Some(path) = &self.save {
            sitting.check_target(path, self.force)?;
        }
        if self.file.is_some() {
            self.terminal.print(&[sitting.prompt.tree()])?;
        }
        match Input::open()? {
            Input::Typed(mut editor) => sitting.converse(&mut editor),
            Input::Piped(text) => sitting.follow(&text),
        }
    }
}

impl Sitting<'_> {
    fn say(&self, line: &str) -> Result<(), String> {
        self.options.terminal.print(&[&printable_lines(line, ""), "\n"])
    }

    /// Does a command, and tells whether it asks to quit.
    fn enter(&mut self, entry: Entry) -> Result<bool, String> {
        match self.prompt.enter(entry, &self.files)? {
            Response::Print(text) => self.options.terminal.print(&[text])?,
            Response::Save { path, force } => {
                let last = self.saved.as_ref().map(|(path, _)| path).or(self.options.save.as_ref());
                let path = path.map(PathBuf::from).or(last.cloned());
                self.save(
                    &path.ok_or("`save` has no file yet\n  fix: write `save NAME.yaml`")?,
                    force,
                )?;
            }
            Response::Quit => return Ok(true),
        }
        Ok(false)
    }

    fn follow(&mut self, text: &str) -> Result<Exit, String> {
        let mut script = Script::default();
        let mut entries: Vec<Entry> = text.lines().filter_map(|line| script.feed(line)).collect();
        entries.extend(script.finish());
        self.prompt.foresee(&entries);
        let mut failed = 0;
        for entry in entries {
            let heredoc = if entry.input.is_some() { "  (with a heredoc)" } else { "" };
            self.say(&format!("$ {}{heredoc}", entry.text))?;
            let line = entry.line;
            match self.enter(entry) {
                Ok(true) => break,
                Ok(false) => {}
                Err(why) => {
                    terminal::complain("error", &format!("{STDIN}:{line}: {why}"));
                    failed += 1;
                }
            }
        }
        if script.skipped > 0 {
            terminal::complain(
                "note",
                &format!("lines taken for pasted output: {}", script.skipped),
            );
        }
        if failed > 0 {
            terminal::complain(
                "error",
                &format!("commands that failed and are left out: {failed}"),
            );
        }
        self.save_at_the_end()?;
        if self.prompt.has_unsaved_work() {
            terminal::complain("note", "these steps are not saved; `--save FILE` keeps them");
        }
        Ok(Exit::of(failed > 0, false))
    }

    fn converse(&mut self, editor: &mut LineEditor) -> Result<Exit, String> {
        self.say("A simulated Kubernetes 1.34 cluster. Type a kubectl command, or `help`.")?;
        let (mut script, mut is_warned) = (Script::default(), false);
        loop {
            editor.set_helper(Some(Tab(self.prompt.completions())));
            let typed = match editor.readline(if script.is_open() { "> " } else { "kubedrill> " }) {
                Ok(typed) => typed,
                Err(ReadlineError::Eof) if !script.is_open() => "quit".into(),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => {
                    script.finish();
                    continue;
                }
                Err(error) => {
                    self.save_at_the_end()?;
                    return Err(format!("cannot read the terminal: {error}"));
                }
            };
            for entry in typed.split('\n').filter_map(|line| script.feed(line)) {
                let quits = self.enter(entry).map_err(|why| terminal::complain("error", &why));
                if quits == Ok(true) && self.may_quit(is_warned)? {
                    return Ok(Exit::Success);
                }
                is_warned = quits == Ok(true);
            }
            script.end_paste();
        }
    }

    fn may_quit(&mut self, is_warned: bool) -> Result<bool, String> {
        if let Err(why) = self.save_at_the_end() {
            terminal::complain("error", &why);
        }
        let may_quit = is_warned || !self.prompt.has_unsaved_work();
        if !may_quit {
            self.say(
                "The steps are not saved. `save FILE` keeps them, and `quit` again drops them.",
            )?;
        }
        Ok(may_quit)
    }

    fn save_at_the_end(&mut self) -> Result<(), String> {
        let Play { save, force, .. } = self.options;
        save.as_ref().map_or(Ok(()), |path| self.save(path, *force))
    }

    fn check_target(&self, path: &Path, force: bool) -> Result<(), String> {
        let is_own = self.saved.as_ref().is_some_and(|(own, text)| {
            own == path && disk::read_text(path).is_ok_and(|now| now == *text)
        });
        let (cause, fix) = if !walk::has_extension(path, &["yaml", "yml"]) {
            ("would not be found as a scenario", "end its name with .yaml")
        } else if path.symlink_metadata().is_ok() && !force && !is_own {
            ("exists already", "choose another name, or add --force to replace it")
        } else {
            return Ok(());
        };
        Err(format!("{} {cause}\n  fix: {fix}", path.display()))
    }

    fn save(&mut self, path: &Path, force: bool) -> Result<(), String> {
        self.check_target(path, force)?;
        let (Saved { text, asked, faults }, shown) = (self.prompt.scenario_file()?, path.display());
        disk::write_whole(path, &text).map_err(|problem| problem.to_string())?;
        self.prompt.mark_saved();
        self.saved = Some((path.to_owned(), text));
        if !faults.is_empty() {
            let faults = faults.join("\n");
            return Err(format!("{shown} is saved, but is no sound exercise yet:\n{faults}"));
        }
        self.snapshot = new::write_snapshot(path, self.snapshot.as_deref())
            .map_err(|why| format!("{shown} is saved, but not its snapshot: {why}"))?;
        if let Some(snapshot) = &self.snapshot {
            self.say(&format!("Wrote its snapshot, {}.", snapshot.display()))?;
        }
        if let Some(number) = asked {
            self.say(&format!("No step was marked with `ask`, so step {number} is the question."))?;
        }
        self.say(&format!("Saved {shown}. Try it: kubedrill play --quiz {shown}"))
    }
}
