//! What Tab offers: verbs, flags, kinds and names.

use itertools::Itertools;

use super::{Session, vocabulary};
use crate::api::Kind;
use crate::cluster::split_handle;
use crate::kubectl::line::Verb;

/// The names in a session at one moment.
#[derive(Default)]
pub struct Completions {
    objects: Vec<(Kind, String)>,
    files: Vec<String>,
}

impl Completions {
    pub(super) fn of(session: &Session) -> Completions {
        let mut objects = Vec::new();
        for object in session.clusters().take(1).flat_map(|cluster| cluster.objects()) {
            objects.push((object.kind(), object.name().to_owned()));
            let handle = split_handle(object.name()).filter(|_| object.kind() == Kind::Pod);
            objects.extend(handle.map(|(stem, _)| (Kind::Pod, format!("{stem}#any"))));
        }
        Completions { objects, files: session.written.keys().map(ToString::to_string).collect() }
    }

    /// Whether the last word of `line` names a file.
    pub fn wants_file(line: &str) -> bool {
        let mut words = line.rsplit([' ', '=']).skip(1);
        words.next().is_some_and(|word| ["-f", "--filename", "save", "--force"].contains(&word))
    }

    /// Where the last word of `line` starts, and what it can become.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let start = line.rfind([' ', '=']).map_or(0, |at| at + 1);
        let (before, typed) = line.split_at(start);
        let is_prefix = |word: &&str| ["$", "kubectl", "k"].contains(word);
        let words = before.split([' ', '=']).filter(|word| !word.is_empty()).skip_while(is_prefix);
        let all = match Completions::wants_file(line) {
            true => self.files.clone(),
            false => self.candidates(&words.collect_vec(), typed, before.trim().is_empty()),
        };
        (start, all.into_iter().filter(|word| word.starts_with(typed)).sorted().dedup().collect())
    }

    fn names(&self, kind: Kind) -> Vec<String> {
        self.objects.iter().filter(|(own, _)| *own == kind).map(|(_, name)| name.clone()).collect()
    }

    fn candidates(&self, words: &[&str], typed: &str, is_first: bool) -> Vec<String> {
        let path = |verb: &Verb| verb.path().split(' ').collect_vec();
        if typed.starts_with('-') {
            let verbs = Verb::all().filter(|verb| words.starts_with(&path(verb)));
            let verb = verbs.max_by_key(|verb| verb.path().len());
            return verb
                .into_iter()
                .flat_map(Verb::flags)
                .map(|flag| format!("--{flag}"))
                .collect();
        } else if let Some((word, _)) = typed.split_once('/') {
            let names = Kind::from_word(word).map(|kind| self.names(kind)).unwrap_or_default();
            return names.iter().map(|name| format!("{word}/{name}")).collect();
        }
        let next = Verb::all().map(|verb| path(&verb)).filter(|path| path.starts_with(words));
        let next = next.filter_map(|path| path.get(words.len()).copied());
        let own = vocabulary::words().chain(["kubectl"]).filter(|_| is_first);
        let next = next.map(String::from).chain(own.map(String::from)).collect_vec();
        let kind = match words {
            _ if !next.is_empty() => return next,
            [.., "-n" | "--namespace"] => Some(Kind::Namespace),
            ["node-down" | "node-up" | "cordon" | "uncordon" | "drain", ..] => Some(Kind::Node),
            ["ready" | "unready" | "evict" | "exit"] => Some(Kind::Pod),
            _ => words.iter().find_map(|word| Kind::from_word(word)),
        };
        let kinds = Kind::ALL.iter().filter(|kind| kind.is_modelled());
        kind.map_or_else(
            || kinds.map(|kind| kind.plural().into()).collect(),
            |kind| self.names(kind),
        )
    }
}
