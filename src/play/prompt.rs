//! What each typed command does to a session, and what it prints.

use itertools::Itertools;

use super::document::Doc;
use super::expectation::{self, Saved, only_reads};
use super::shelf::tidy;
use super::tree::{self, Extent, View};
use super::vocabulary::{HELP, OTHERS, PROSE, words};
use super::{
    Completions, Entry, Session, action, pod_names, problem, replace_argument, split_word,
};
use crate::api::Kind;
use crate::cluster::digest;
use crate::kubectl::{Command, Files, NoFiles, Reply};
use crate::outcome::{Outcome, observe};
use crate::report::{Palette, printable_lines};
use crate::source::did_you_mean;
use crate::yaml;

/// What the caller is to do after a command.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    /// Print this, which is safe for a terminal.
    Print(String),
    Save {
        path: Option<String>,
        force: bool,
    },
    Quit,
}

pub struct Prompt {
    session: Session,
    palette: Palette,
    /// Real-looking names of pods that were changed, each with the number of the step.
    spent: Vec<(usize, String)>,
    /// The digest of the draft as it was last saved or loaded.
    saved: u64,
    /// What was drawn after the last step.
    drawn: String,
}

impl Prompt {
    pub fn new(session: Session, palette: Palette) -> Prompt {
        let mut prompt =
            Prompt { session, palette, spent: Vec::new(), saved: 0, drawn: String::new() };
        prompt.mark_saved();
        prompt
    }

    /// Reads ahead in a script.
    pub fn foresee(&mut self, entries: &[Entry]) {
        let reaches_cluster = |entry: &&Entry| {
            let word = split_word(&entry.text).0;
            !PROSE.contains(&word) && !OTHERS.contains(&word)
        };
        let texts = entries.iter().filter(reaches_cluster);
        let mut texts = texts.flat_map(|entry| entry.input.iter().flatten().chain([&entry.text]));
        self.session.foresee(texts.join("\n"));
    }

    pub fn completions(&self) -> Completions {
        Completions::of(&self.session)
    }

    pub fn has_unsaved_work(&self) -> bool {
        !self.session.draft.steps.is_empty() && self.saved != digest(&self.session.draft.write())
    }

    pub fn mark_saved(&mut self) {
        self.saved = digest(&self.session.draft.write());
    }

    pub fn scenario_file(&self) -> Result<Saved, String> {
        expectation::scenario_file(&self.session.draft)
    }

    /// The cluster as it is now.
    pub fn tree(&self) -> String {
        self.draw_now(tree::BRIEF)
    }

    /// Does one command. An error says what is wrong with it, and nothing has changed.
    pub fn enter(&mut self, entry: Entry, disk: &dyn Files) -> Result<Response, String> {
        let input = entry.input.transpose()?;
        let (word, rest) = split_word(&entry.text);
        let word = word.strip_suffix(':').unwrap_or(word);
        let session = &mut self.session;
        let quiet = |()| String::new();
        let text = match (word, rest) {
            ("quit" | "exit" | "q", "") => return Ok(Response::Quit),
            ("save", _) => return save(rest),
            ("help" | "?", _) => HELP.into(),
            ("tree", "") => self.draw_now(tree::WHOLE),
            ("steps", "") => self.steps(),
            ("undo", "") => self.undo()?,
            ("title" | "description" | "note" | "explanation" | "id", "") => {
                return Err(problem(format!("`{word}` has no text"), "write it on the same line"));
            }
            ("title" | "description", _) => {
                session.draft.head.set(word, Doc::text(rest));
                String::new()
            }
            ("id" | "note" | "explanation", _) => {
                session.annotate(word, Doc::text(rest)).map(quiet)?
            }
            ("ask", _) => session.annotate(word, action::ask(rest)).map(quiet)?,
            ("nodes", _) => self.set_cluster("nodes", action::nodes(rest)?)?,
            ("image", _) => {
                let images = action::images(session.draft.head.get("images"), rest)?;
                self.set_cluster("images", images)?
            }
            ("cat", _) => self.cat(rest, input, disk)?,
            _ if action::is_action(word, rest) => {
                let line = format!("{word} {rest}");
                let step = |line: &str| action::step(word, split_word(line).1);
                self.step(&line, Some(Kind::Pod), step, disk)?
            }
            _ => self.kubectl(&entry.text, input, disk)?,
        };
        Ok(Response::Print(text))
    }

    fn set_cluster(&mut self, key: &str, value: Doc) -> Result<String, String> {
        self.session.set_cluster(key, value)?;
        Ok(if self.session.draft.steps.is_empty() { String::new() } else { self.tree() })
    }

    fn undo(&mut self) -> Result<String, String> {
        let action = self.session.undo().ok_or("there is no step to undo")?;
        self.spent.retain(|(number, _)| *number <= self.session.draft.steps.len());
        Ok(safe(&format!("undone: {action}")) + &self.tree())
    }

    fn steps(&self) -> String {
        let steps = self.session.scenario.steps.iter().zip(&self.session.draft.steps);
        let lines = steps.map(|(step, doc)| {
            let id =
                doc.get("id").and_then(Doc::as_str).map_or(String::new(), |id| format!(" ({id})"));
            let asks = doc.get("ask").is_some_and(|ask| ask.as_str() != Some("false"));
            let mark = if asks { "  [question]" } else { "" };
            safe(&format!("{:>3}{id}  {}{mark}", step.number, step.action))
        });
        lines.collect()
    }

    /// `cat <<EOF | kubectl …`, or `cat <<EOF > FILE`, which makes a file for this session only.
    fn cat(
        &mut self,
        rest: &str,
        input: Option<String>,
        disk: &dyn Files,
    ) -> Result<String, String> {
        match (rest.split_at_checked(1).map(|(sign, rest)| (sign, rest.trim())), input) {
            (Some(("|", line)), Some(input)) => self.kubectl(line, Some(input), disk),
            (Some((">", name)), Some(input)) if !name.is_empty() && !name.contains([' ', '>']) => {
                self.session.written.insert(tidy(name).into(), input.into());
                Ok(safe(&format!(
                    "{name} is kept for this session; nothing is written to the disk"
                )))
            }
            _ => {
                let fix = "write `cat <<EOF | kubectl apply -f -` or `cat <<EOF > FILE`";
                Err(problem("`cat` works only with a heredoc here", fix))
            }
        }
    }

    fn kubectl(
        &mut self,
        line: &str,
        input: Option<String>,
        disk: &dyn Files,
    ) -> Result<String, String> {
        let (first, rest) = split_word(line);
        let mut line =
            format!("kubectl {}", if matches!(first, "kubectl" | "k") { rest } else { line });
        let verb = split_word(split_word(&line).1).0.to_owned();
        if let Some(message) = Command::parse(&line, None, &NoFiles).ok().and_then(mistyped) {
            return Err(match did_you_mean(first, words()).filter(|_| first == verb) {
                Some(near) if message.starts_with("unknown command") => {
                    problem(message, format!("if `{near}` is meant, see `help`"))
                }
                _ => message,
            });
        }
        let (mut edit, mut piped) = (None, None);
        match input {
            Some(patch) if verb == "edit" => {
                let nodes =
                    yaml::parse(&patch).map_err(|error| error.in_file("heredoc").to_string())?;
                edit = nodes.first().map(Doc::of);
            }
            None if verb == "edit" => {
                let fix = "add `<<EOF`, then the change, such as `spec: {replicas: 2}`, then `EOF`";
                return Err(problem("there is no editor here", fix));
            }
            Some(text) => {
                let file = piped.insert(self.name_for(&text));
                line = line.replace(" -f-", " -f -");
                let reading = replace_argument(&line, "-", file);
                if reading == line {
                    return Err(problem("the command does not read the heredoc", "add `-f -`"));
                }
                line = reading;
                self.session.written.insert(file.as_str().into(), text.into());
            }
            None => {}
        }
        let step = |line: &str| {
            Ok(Doc::map(
                [("run", Doc::text(line))].into_iter().chain(edit.clone().map(|it| ("edit", it))),
            ))
        };
        // What `create` and `run` name is new.
        let kind = matches!(verb.as_str(), "create" | "run").then_some(Kind::Node);
        let printed = self.step(&line, kind, step, disk);
        // A later `-f .` must not find it.
        if let Some(file) = piped {
            self.session.written.remove(file.as_str());
        }
        printed
    }

    /// A name for the file that stands in for standard input.
    fn name_for(&self, text: &str) -> String {
        let first = yaml::manifests(text).into_iter().flatten().next().unwrap_or_default();
        let name = first["metadata"]["name"].text();
        let is_plain =
            !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
        let number = self.session.draft.steps.len() + 1;
        format!("step-{number}-{}.yaml", if is_plain { name } else { "manifest" })
    }

    fn step(
        &mut self,
        line: &str,
        kind: Option<Kind>,
        step: impl Fn(&str) -> Result<Doc, String>,
        disk: &dyn Files,
    ) -> Result<String, String> {
        let is_spent = |name: &str| self.spent.iter().any(|(_, own)| own == name);
        let (line, mappings) = pod_names::with_handles(&self.session, line, kind, is_spent)?;
        let outcomes = self.session.step(step(&line)?, disk)?;
        let steps = &self.session.scenario.steps;
        let reads = steps.last().is_some_and(only_reads);
        let mut out = String::new();
        for (name, handle) in mappings {
            out += &safe(&format!("({name} is read as {handle})"));
            self.spent.extend((!reads && handle.ends_with("#any")).then_some((steps.len(), name)));
        }
        out += &(safe(&outcomes[0].output) + &safe(&outcomes[0].message));
        if outcomes[0].rejected {
            out += "(refused; it is kept as a step, and `undo` takes it back)\n";
        }
        let drawn = self.draw(&outcomes, tree::BRIEF);
        let is_same = outcomes.len() > 1 && drawn == self.drawn;
        self.drawn = drawn;
        Ok(out + &if is_same { self.draw(&outcomes, tree::FIRST) } else { self.drawn.clone() })
    }

    fn draw(&self, outcomes: &[Outcome], extent: Extent) -> String {
        let shows_nodes = self.session.scenario.nodes.len() > 1;
        View { extent, shows_nodes, palette: self.palette }.draw(outcomes)
    }

    fn draw_now(&self, extent: Extent) -> String {
        let outcomes = self.session.clusters().map(|cluster| observe(cluster, Reply::default()));
        self.draw(&outcomes.unique_by(tree::likeness).collect_vec(), extent)
    }
}

/// What kubectl says to a line whose verb or flags it does not know.
fn mistyped(command: Command) -> Option<String> {
    let message = command.refusal()?.trim_end().replace('\t', "  ");
    Some(message.strip_prefix("error: ").unwrap_or(&message).into())
}

fn save(rest: &str) -> Result<Response, String> {
    let mut words = shlex::split(rest).unwrap_or_else(|| vec![rest.into()]);
    let force = words.extract_if(.., |word| word == "--force").count() > 0;
    match words.into_iter().at_most_one() {
        Ok(path) if !path.as_ref().is_some_and(|path| path.starts_with('-')) => {
            Ok(Response::Save { path, force })
        }
        _ => Err(problem("`save` takes one file", "write `save [--force] FILE`")),
    }
}

/// Whole lines that are safe to print.
pub fn safe(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        printable_lines(&text.replace('\t', "    "), "") + "\n"
    }
}
