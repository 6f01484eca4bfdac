//! A parsed command line together with its files.

use std::sync::Arc;

use super::context::Context;
use super::files::{self, Document, Files};
use super::line::{self, Args, BadLine, Verb};
use super::manifests::one_or_list;
use super::{Invalid, Reply, verbs};
use crate::cluster::{Halt, Session};
use crate::value::{Str, Value};
use crate::yaml::Unread;

const ANY: &str = "-#any";

/// One kubectl command, ready to run any number of times.
#[derive(Clone, Debug)]
pub struct Command {
    /// The verb, or what kubectl prints when it refuses the line without asking the server.
    verb: Result<Verb, String>,
    pub(super) args: Args,
    /// The documents of every `-f`, in order.
    pub(super) documents: Arc<[Document]>,
    /// The name and text of each file that another flag reads.
    attachments: Vec<(Str, Str)>,
    /// What the user changes in the editor, as a JSON merge patch.
    pub(super) edit: Option<Value>,
}

impl Command {
    /// Reads `line` as a shell and kubectl would, and the files that it names.
    pub fn parse(line: &str, edit: Option<Value>, files: &dyn Files) -> Result<Command, Invalid> {
        let (verb, args) = match line::parse(line) {
            Ok(parsed) => parsed,
            Err(BadLine::Invalid(invalid)) => return Err(invalid),
            Err(BadLine::Refused(message)) => return Ok(Command::new(Err(message), Vec::new())),
        };
        match (verb == Verb::Edit, edit.is_some()) {
            (true, false) => {
                let fix = "add `edit:` to the step, with the change as a JSON merge patch";
                return Err(Invalid::new("`kubectl edit` does not say what is changed", fix));
            }
            (false, true) => {
                return Err(Invalid::new("`edit:` goes with `kubectl edit` only", "remove it"));
            }
            _ => {}
        }
        let mut documents = Vec::new();
        for name in args.list("filename") {
            documents.append(&mut files::documents(files, name, args.is_on("recursive"))?);
        }
        let from_files = args.list("from-file").map(|source| source.rsplit('=').next());
        let names = from_files.flatten().chain(args.list("from-env-file"));
        let attachments = names
            .chain(args.all("patch-file"))
            .map(|name| Ok((name.into(), files::text(files, name)?)))
            .collect::<Result<_, Invalid>>()?;
        Ok(Command { args, attachments, edit, ..Command::new(Ok(verb), documents) })
    }

    /// `kubectl apply -f` of manifests that are in no file.
    pub fn apply_inline(manifests: Vec<Value>) -> Command {
        const FILE: Str = Str::new_static("inline.json");
        Command::apply(FILE, vec![Document { file: FILE, content: Ok(one_or_list(manifests)) }])
    }

    /// `kubectl apply -f NAME`.
    pub fn apply_file(name: &str, files: &dyn Files) -> Result<Command, Invalid> {
        Ok(Command::apply(name.into(), files::documents(files, name, false)?))
    }

    fn apply(file: Str, documents: Vec<Document>) -> Command {
        let mut command = Command::new(Ok(Verb::Apply), documents);
        command.args.flags.push(("filename", file));
        command
    }

    fn new(verb: Result<Verb, String>, documents: Vec<Document>) -> Command {
        let (args, attachments) = Default::default();
        Command { verb, args, documents: documents.into(), attachments, edit: None }
    }

    /// Runs the command. Without `print`, what it would print on standard output is left out.
    pub fn execute(&self, session: &mut dyn Session, print: bool) -> Result<Reply, Halt> {
        let verb = match &self.verb {
            Ok(verb) => *verb,
            Err(message) => {
                return Ok(Reply { rejected: true, message: message.clone(), ..Reply::default() });
            }
        };
        let mut context = Context::new(self, verb, session, print);
        if let Err(failure) = verbs::execute(&mut context) {
            context.reply.rejected = true;
            context.reply.message += &failure.into_message()?;
        }
        Ok(context.reply)
    }

    /// The verb and what follows it, unless kubectl refuses the line.
    pub fn parsed(&self) -> Option<(Verb, &Args)> {
        Some((*self.verb.as_ref().ok()?, &self.args))
    }

    /// What kubectl prints, if it refuses the line without asking the server.
    pub fn refusal(&self) -> Option<&str> {
        self.verb.as_ref().err().map(String::as_str)
    }

    /// The documents of every `-f`, each after the name of its file.
    pub fn documents(&self) -> impl Iterator<Item = (&Str, &Result<Value, Unread>)> {
        self.documents.iter().map(|document| (&document.file, &document.content))
    }

    /// The namespace that `-n` names, or `default`.
    pub fn namespace(&self) -> &str {
        self.args.text("namespace").unwrap_or("default")
    }

    /// Whether what the command prints may hold events.
    pub fn reads_events(&self) -> bool {
        let is_events = |word: &str| {
            let resource = word.split(['/', '.']).next().unwrap_or(word);
            ["ev", "event", "events"].iter().any(|name| resource.eq_ignore_ascii_case(name))
        };
        match self.verb {
            Ok(Verb::Describe) => true,
            Ok(Verb::Get) => self.args.words.iter().flat_map(|w| w.split(',')).any(is_events),
            _ => false,
        }
    }

    /// The distinct prefixes of the line's `PREFIX-#any` handles.
    pub fn any_handles(&self) -> Vec<Str> {
        let values = self.args.flags.iter().map(|(_, value)| value);
        let mut prefixes = Vec::new();
        for word in self.args.words.iter().chain(values).filter(|word| word.contains('#')) {
            for prefix in word.split(is_separator).filter_map(|part| part.strip_suffix(ANY)) {
                if !prefixes.iter().any(|known| known == prefix) {
                    prefixes.push(Str::new(prefix));
                }
            }
        }
        prefixes
    }

    /// This command with the pod `name` in place of `PREFIX-#any`.
    pub fn with_pod(&self, prefix: &str, name: &str) -> Command {
        let mut command = self.clone();
        let Args { words, flags, .. } = &mut command.args;
        let values = flags.iter_mut().map(|(_, value)| value);
        for word in words.iter_mut().chain(values).filter(|word| word.contains(ANY)) {
            let parts = word.split_inclusive(is_separator).flat_map(|part| {
                match part.strip_prefix(prefix).and_then(|rest| rest.strip_prefix(ANY)) {
                    Some(separator) => [name, separator],
                    None => [part, ""],
                }
            });
            *word = parts.collect();
        }
        command
    }

    /// The text of a file that `--patch-file`, `--from-file` or `--from-env-file` names.
    pub fn attachment(&self, name: &str) -> &str {
        self.attachments.iter().find(|(known, _)| known == name).map_or("", |(_, text)| text)
    }
}

fn is_separator(letter: char) -> bool {
    matches!(letter, '/' | '=' | ',')
}
