//! From the types, names, selectors and files on a command line to the objects they mean.

use std::sync::Arc;

use itertools::Itertools;

use super::context::Context;
use super::failure::{Failure, refuse};
use super::field_selector::FieldSelector;
use super::line::Targets;
use crate::api::{Kind, Reason, Refusal, Selector};
use crate::cluster::Object;
use crate::value::{Str, Value};

/// One object that a command is about. It need not exist. Mirrors `resource.Info`.
#[derive(Clone, Debug)]
pub struct Target {
    pub kind: Kind,
    /// Empty for a kind that has none.
    pub namespace: Str,
    pub name: Str,
    /// The file that it came from.
    pub file: Option<Str>,
    /// What the file or a generator says about it; null if it was only named.
    pub manifest: Value,
}

/// The targets of a command, and what could not be read in its files.
#[derive(Debug, Default)]
pub struct Found {
    pub targets: Vec<Target>,
    pub unreadable: Vec<Failure>,
}

impl Found {
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.unreadable.is_empty()
    }
}

impl Target {
    pub fn new(kind: Kind, namespace: &str, name: &str) -> Target {
        let namespace = if kind.namespaced() { namespace.into() } else { Str::default() };
        Target { kind, namespace, name: name.into(), file: None, manifest: Value::Null }
    }

    pub fn of(object: &Object) -> Target {
        Target::new(object.kind(), &object.meta.namespace, object.name())
    }

    /// `deployments/web`.
    pub fn path(&self) -> String {
        format!("{}/{}", self.kind.plural(), self.name)
    }

    /// Whether the name can stand in a URL. Mirrors `rest.Request.Name`.
    pub fn check_name(&self) -> Result<(), Failure> {
        let name = self.name.as_str();
        match name.chars().find(|letter| matches!(letter, '/' | '%')) {
            Some(letter) => refuse!("invalid resource name {name:?}: [may not contain '{letter}']"),
            None if name.is_empty() => refuse!("resource name may not be empty"),
            None => Ok(()),
        }
    }
}

/// `/v1, Resource=pods`, as Go prints a `GroupVersionResource`.
pub fn versioned_resource(kind: Kind) -> String {
    format!("{}/{}, Resource={}", kind.group(), kind.version(), kind.plural())
}

/// `apps/v1, Kind=Deployment`, as Go prints a `GroupVersionKind`.
pub fn versioned_kind(kind: Kind) -> String {
    format!("{}/{}, Kind={}", kind.group(), kind.version(), kind.name())
}

/// The answer to a URL that nothing serves.
pub fn no_such_url() -> Failure {
    Refusal::new(Reason::NotFound, "the server could not find the requested resource").into()
}

impl Context<'_> {
    /// The objects that `words` and the flags name. A type alone is refused.
    pub fn find(&self, words: &[Str]) -> Result<Found, Failure> {
        if self.is_local() && !words.is_empty() {
            refuse!(
                "you must specify resources by --filename when --local is set.\n\
                 Example resource specifications include:\n   '-f rsrc.yaml'\n   '--filename=rsrc.json'"
            );
        }
        self.resolve(Targets::parse(words, self.verb, self.args)?)
    }

    /// As [`Context::find`], but a type alone means all of its objects.
    pub fn find_or_list(&self, words: &[Str]) -> Result<Found, Failure> {
        match Targets::parse(words, self.verb, self.args)? {
            Targets::Bare(types) => self.resolve(Targets::Selected(types)),
            targets => self.resolve(targets),
        }
    }

    /// Mirrors `Builder.Do`.
    pub fn resolve(&self, targets: Targets) -> Result<Found, Failure> {
        let mut found = Found::default();
        match targets {
            Targets::Files => return self.read_files(),
            Targets::Named(pairs) => {
                for (word, name) in pairs {
                    let kind = self.kind(word)?;
                    if kind.namespaced() && self.args.is_on("all-namespaces") {
                        refuse!("a resource cannot be retrieved by name across all namespaces");
                    }
                    found.targets.push(Target::new(kind, self.namespace(), name));
                }
            }
            Targets::Selected(types) => {
                let kinds = self.kinds(&types)?.into_iter();
                found.targets = kinds
                    .map(|kind| self.select(kind))
                    .process_results(|lists| itertools::concat(lists))?;
            }
            Targets::Bare(types) => {
                self.kinds(&types)?;
                refuse!("resource(s) were provided, but no name was specified");
            }
        }
        Ok(found)
    }

    /// The kind that a word such as `rs` names.
    pub fn kind(&self, word: &str) -> Result<Kind, Failure> {
        if let Some(kind) = Kind::from_word(word) {
            return Ok(kind);
        }
        self.check_not_custom(word)?;
        refuse!(
            "the server doesn't have a resource type {:?}",
            word.split('.').next().unwrap_or(word)
        )
    }

    /// The kinds that `words` name, with `all` spelled out.
    pub fn kinds(&self, words: &[&str]) -> Result<Vec<Kind>, Failure> {
        let mut kinds = Vec::new();
        for &word in words {
            let named = if word == "all" { Kind::ALL_CATEGORY } else { &[self.kind(word)?] };
            for kind in named {
                if !kinds.contains(kind) {
                    kinds.push(*kind);
                }
            }
        }
        Ok(kinds)
    }

    /// An unknown type is a sure refusal only while no definition could have added it.
    pub fn check_not_custom(&self, word: &str) -> Result<(), Failure> {
        match self.cluster().all(Kind::CustomResourceDefinition).next() {
            Some(_) => Err(Failure::unmodelled(format!("custom resources ({word})"))),
            None => Ok(()),
        }
    }

    /// `-l` and `--field-selector` for a list of `kind`, or the server's complaint about them.
    pub fn selectors(&self, kind: Kind) -> Result<(Selector, FieldSelector<'_>), Failure> {
        let labels = self.verb.selector(self.args).unwrap_or("");
        let fields = self.args.trimmed("field-selector").unwrap_or("");
        let both =
            Selector::parse(labels).and_then(|l| Ok((l, FieldSelector::parse(kind, fields)?)));
        both.map_err(|why| {
            let resource = versioned_resource(kind);
            Failure::Server(Refusal::bad_request(format!(
                "Unable to find {resource:?} that match label selector {labels:?}, field selector {fields:?}: {why}"
            )))
        })
    }

    /// The namespace that lists are limited to; none with `-A`.
    pub fn scope(&self) -> Option<&str> {
        (!self.args.is_on("all-namespaces")).then(|| self.namespace())
    }

    /// The objects of `kind` that `-n`, `-A`, `-l` and `--field-selector` let through.
    pub fn list(&self, kind: Kind) -> Result<Vec<&Arc<Object>>, Failure> {
        let (labels, fields) = self.selectors(kind)?;
        let cluster = self.cluster();
        let mut objects = cluster.list(kind, self.scope());
        objects.retain(|object| {
            cluster.selects(&labels, &object.meta.labels)
                && (fields.is_empty() || fields.matches(&cluster.manifest(object)))
        });
        Ok(objects)
    }

    /// As [`Context::list`], to act on.
    pub fn select(&self, kind: Kind) -> Result<Vec<Target>, Failure> {
        Ok(self.list(kind)?.into_iter().map(|object| Target::of(object)).collect())
    }

    /// Calls `act` on every target, whatever fails. Mirrors `ContinueOnErrorVisitor`.
    pub fn visit(
        &mut self,
        found: Found,
        act: impl FnMut(&mut Self, Target) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut failures = self.each(found.targets, act)?;
        failures.extend(Failure::all(found.unreadable).err());
        Failure::all(failures)
    }

    /// What goes wrong when `act` is called on each item. Only a halt ends the round.
    pub fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut act: impl FnMut(&mut Self, T) -> Result<(), Failure>,
    ) -> Result<Vec<Failure>, Failure> {
        let mut failures = Vec::new();
        for item in items {
            match act(self, item) {
                Err(halt @ Failure::Halt(_)) => return Err(halt),
                result => failures.extend(result.err()),
            }
        }
        Ok(failures)
    }

    /// The targets that exist, each with its object, and the complaint about the rest.
    /// Mirrors `Result.Infos`.
    pub fn fetch(&mut self, found: Found) -> (Vec<(Target, Value)>, Result<(), Failure>) {
        let mut objects = Vec::with_capacity(found.targets.len());
        let missing = self.visit(found, |context, target| {
            let object = context.get(&target)?;
            objects.push((target, object));
            Ok(())
        });
        (objects, missing)
    }
}
