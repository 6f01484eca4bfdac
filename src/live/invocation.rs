//! A parsed command as arguments and files for the real kubectl.
//!
//! The arguments are written anew from what was parsed, so kubectl gets what was checked.

use std::fs;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use serde_json::Deserializer;

use super::{Observer, Stage, Stop, image};
use crate::api::Kind;
use crate::kubectl::line::{Args, is_change, is_global_flag};
use crate::kubectl::{Command, Reply};
use crate::scenario::{Action, Source};
use crate::value::{Str, Value};

/// The flags of `kubectl edit` that `kubectl patch` has too.
const EDIT_FLAGS: [&str; 5] = ["filename", "recursive", "namespace", "output", "record"];

/// The pod that a kubelet's action is about.
pub fn pod_of(action: &Action) -> Option<&Str> {
    match action {
        Action::Ready(pod) | Action::Unready(pod) | Action::Evict(pod) => Some(pod),
        Action::Exit { pod, .. } => Some(pod),
        _ => None,
    }
}

/// The words after `kubectl` in a line that does not parse, unless one could name a cluster or a file.
pub fn typed_words(line: &str) -> Option<Vec<String>> {
    let is_plain = |word: &String| match word.strip_prefix("--") {
        Some(flag) => !is_global_flag(&flag.split('=').next().unwrap_or(flag).replace('_', "-")),
        None => !word.starts_with('-') || !word.contains('s'),
    };
    let words = shlex::split(line)?.split_off(1);
    words.iter().all(|word| is_plain(word) && !word.contains("://")).then_some(words)
}

/// The arguments that name types and objects. Mirrors `GetResourcesAndPairs`.
pub fn resource_words<'a>(verb: &str, args: &'a Args) -> &'a [Str] {
    if verb == "run" || verb.starts_with("create") {
        return &[];
    }
    let takes_pairs = ["label", "annotate", "set image", "set env"].contains(&verb);
    let end = match verb {
        "set selector" | "set serviceaccount" => Some(args.words.len().saturating_sub(1)),
        _ => args.words.iter().position(|word| takes_pairs && is_change(word)),
    };
    &args.words[..end.unwrap_or(args.words.len())]
}

/// A file's name as a path that stays in the step's folder and that kubectl takes for no URL.
fn local_name(name: &str) -> String {
    let is_odd = |letter: char| !letter.is_alphanumeric() && !"._-".contains(letter);
    let parts = name.split('/').map(|part| match part {
        ".." => "_parent".into(),
        "" => ".".into(),
        part => part.replace(is_odd, "_"),
    });
    parts.collect_vec().join("/")
}

/// Hands commands to one stage's kubectl.
pub struct Invoker<'a> {
    pub stage: &'a dyn Stage,
    pub observer: &'a Observer,
    pub image: Option<&'a str>,
    pub limit: Duration,
}

impl Invoker<'_> {
    pub fn invoke(&self, command: &Command, line: &str, sources: &[Source]) -> Result<Reply, Stop> {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        let Some((verb, args)) = command.parsed() else {
            let words = typed_words(line).filter(|_| self.stage.takes_raw_text());
            return self.run(words.ok_or(Stop::Skipped("a line does not parse".into()))?, folder);
        };
        self.write_files(command, sources, folder)?;
        let mut words = self.words(verb.path(), args, command, sources);
        let detour = self.image.zip(image::detour(verb.path()));
        let is_dry = args.text("dry-run").is_some_and(|how| !["none", "false"].contains(&how));
        let Some((image, (dry_run, writer))) = detour.filter(|_| !is_dry && !args.is_on("local"))
        else {
            return self.run(words, folder);
        };
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end..end, [format!("--dry-run={dry_run}"), "--output=json".into()]);
        let tried = self.run(words, folder)?;
        let objects = Deserializer::from_str(&tried.output).into_iter::<Value>();
        let objects = objects.map_while(Result::ok).update(|each| image::stand_in(image, each));
        let objects = objects.map(|object| object.to_json()).join("\n");
        if objects.is_empty() {
            return Ok(tried);
        }
        fs::write(folder.join("stand-in.json"), objects)?;
        let mut words = vec![writer.into(), "--filename=stand-in.json".into()];
        words.extend(args.text("namespace").map(|name| format!("--namespace={name}")));
        let written = self.run(words, folder)?;
        Ok(Reply { rejected: tried.rejected || written.rejected, ..written })
    }

    fn run(&self, mut words: Vec<String>, folder: &Path) -> Result<Reply, Stop> {
        words.splice(..0, self.stage.namespace().map(|name| format!("--namespace={name}")));
        self.stage.kubectl().run(&words, folder, self.limit)
    }

    fn real(&self, command: &Command, text: &str) -> String {
        self.observer.seen().with_real_names(command.namespace(), text)
    }

    fn words(&self, verb: &str, args: &Args, command: &Command, sources: &[Source]) -> Vec<String> {
        let edit = sources.iter().find_map(|source| match source {
            Source::Edit(patch) => Some(self.real(command, &patch.to_json())),
            _ => None,
        });
        let mut words = match &edit {
            Some(patch) => vec!["patch".into(), "--type=merge".into(), format!("--patch={patch}")],
            None => verb.split(' ').map(String::from).collect(),
        };
        let flags = args.flags.iter();
        for (flag, value) in flags.filter(|(flag, _)| edit.is_none() || EDIT_FLAGS.contains(flag)) {
            let files = value.split(',').filter(|name| !name.is_empty());
            let value = match *flag {
                "filename" | "from-env-file" => files.map(local_name).join(","),
                "patch-file" => local_name(value),
                "from-file" => {
                    files.map(|file| file.split('=').map(local_name).join("=")).join(",")
                }
                _ => self.real(command, value),
            };
            words.push(format!("--{flag}={value}"));
        }
        let mut rest = args.words.iter().map(|word| self.real(command, word)).collect_vec();
        // A cluster can add kinds to `all`, cluster-scoped ones too. With a name it is refused.
        if let [types, names @ ..] = resource_words(verb, args)
            && (types != "all" || names.is_empty())
        {
            let all = Kind::ALL_CATEGORY.iter().map(|kind| kind.resource()).join(",");
            rest[0] =
                rest[0].split(',').map(|word| if word == "all" { &all } else { word }).join(",");
        }
        args.dash.into_iter().for_each(|at| rest.insert(at, "--".into()));
        words.extend(rest);
        words
    }

    fn write_files(
        &self,
        command: &Command,
        sources: &[Source],
        folder: &Path,
    ) -> Result<(), Stop> {
        let write = |name: &str, text: &str| {
            let path = folder.join(local_name(name));
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, self.real(command, text))
        };
        let mut typed = Vec::new();
        for source in sources {
            let Source::File { name, text } = source else { continue };
            write(name, text)?;
            typed.push(name);
        }
        let keeps_text = self.stage.takes_raw_text() && self.image.is_none();
        for (name, documents) in command.documents().into_group_map() {
            let parsed: Result<Vec<Value>, _> = documents.into_iter().cloned().collect();
            let Some(mut manifests) = parsed.ok().filter(|_| !keeps_text || !typed.contains(&name))
            else {
                continue;
            };
            // A file that is named twice has its documents listed twice.
            manifests
                .truncate(manifests.len() / typed.iter().filter(|n| **n == name).count().max(1));
            if let Some(image) = self.image {
                manifests.iter_mut().for_each(|manifest| image::stand_in(image, manifest));
            }
            write(name, &manifests.iter().map(Value::to_json).join("\n"))?;
        }
        Ok(())
    }
}
