//! From the names that a real cluster generates to handles, and back.

use rustc_hash::FxHashMap;

use super::view::controller;
use crate::api::{Kind, keys};
use crate::value::{Str, Value};

/// How much of a `generateName` the API server keeps.
const PREFIX_LENGTH: usize = 58;

/// How many random letters it adds.
const RANDOM_LENGTH: usize = 5;

/// An object with a generated name.
struct Bearer {
    kind: Kind,
    namespace: Str,
    /// The real one, which may hold a generated name itself.
    prefix: Str,
    number: u32,
}

#[derive(Default)]
pub struct Handles {
    /// By real name.
    generated: FxHashMap<Str, Vec<Bearer>>,
    /// The last number given, by kind, namespace and prefix.
    last: FxHashMap<(Kind, Str, Str), u32>,
}

/// What stands before the generated part of the object's name, if it has one.
fn prefix(kind: Kind, object: &Value) -> Option<&str> {
    let meta = &object["metadata"];
    let name = meta["name"].text();
    if let Some(asked) = meta["generateName"].as_str() {
        let random = name.strip_prefix(asked.get(..PREFIX_LENGTH).unwrap_or(asked))?;
        // A StatefulSet's pods have a `generateName` too, and an ordinal in its place.
        let is_ordinal = meta["labels"][keys::POD_NAME].text() == name;
        return (random.len() == RANDOM_LENGTH && !is_ordinal)
            .then(|| asked.strip_suffix('-').unwrap_or(asked));
    }
    let owner = controller(object)?["name"].text();
    let suffix = name.strip_prefix(owner)?.strip_prefix('-')?;
    let is_generated = match kind {
        Kind::ReplicaSet => meta["labels"][keys::TEMPLATE_HASH].text() == suffix,
        Kind::Job => is_scheduled(object),
        _ => kind == Kind::ControllerRevision,
    };
    is_generated.then_some(owner)
}

/// Whether a CronJob's schedule made this Job.
pub fn is_scheduled(job: &Value) -> bool {
    job["metadata"]["annotations"].map().contains(keys::SCHEDULED_FOR)
}

/// `text` with each run of the letters of names replaced where `replace` says so.
pub fn replace_names(text: &str, mut replace: impl FnMut(&str) -> Option<String>) -> String {
    let ends_name = |letter: char| !letter.is_ascii_alphanumeric() && !"-.#".contains(letter);
    let mut replaced = String::with_capacity(text.len());
    for piece in text.split_inclusive(ends_name) {
        let name = piece.trim_end_matches(ends_name).trim_end_matches('.');
        replaced += replace(name).as_deref().unwrap_or(name);
        replaced += &piece[name.len()..];
    }
    replaced
}

impl Handles {
    /// Numbers a new object. A name that comes back keeps its number.
    pub fn note(&mut self, kind: Kind, object: &Value) {
        let Some(prefix) = prefix(kind, object) else { return };
        let namespace = object["metadata"]["namespace"].to_str();
        let known = self.generated.entry(object["metadata"]["name"].to_str()).or_default();
        if known.iter().all(|other| other.namespace != namespace) {
            let last = self.last.entry((kind, namespace.clone(), prefix.into())).or_default();
            *last += 1;
            known.push(Bearer { kind, namespace, prefix: prefix.into(), number: *last });
        }
    }

    /// The handle of a generated name. Without a namespace, that of its first bearer.
    pub fn find(&self, namespace: Option<&str>, name: &str) -> Option<String> {
        let mut known = self.generated.get(name)?.iter();
        let Bearer { namespace, prefix, number, .. } =
            known.find(|other| namespace.is_none_or(|wanted| wanted == other.namespace))?;
        let find = |name| self.find(Some(namespace), name);
        // The pods of an Indexed Job have their index between the Job's name and their own part.
        let indexed = || {
            let (job, index) = prefix.rsplit_once('-')?;
            Some(format!("{}-{index}", find(job)?))
        };
        let prefix = find(prefix).or_else(indexed).unwrap_or_else(|| prefix.to_string());
        Some(format!("{prefix}-#{number}"))
    }

    /// The handle of a name, or else the name.
    pub fn shown(&self, namespace: &str, name: &str) -> Str {
        self.find(Some(namespace), name).map_or_else(|| name.into(), Str::from)
    }

    /// The real name behind a numbered handle. A Service's slices and a set's revisions can have the
    /// handle of a ReplicaSet or a pod, which a command is far likelier to mean.
    pub fn real(&self, namespace: &str, handle: &str) -> Option<&Str> {
        let is_it = |name: &&Str| self.find(Some(namespace), name).as_deref() == Some(handle);
        let is_byproduct = |name: &&Str| {
            let mut kinds = self.generated[*name].iter().map(|bearer| bearer.kind);
            kinds.any(|kind| matches!(kind, Kind::EndpointSlice | Kind::ControllerRevision))
        };
        self.generated.keys().filter(is_it).min_by_key(is_byproduct)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map;

    #[test]
    fn a_handle_means_the_pod_and_not_the_slice_that_shares_it() {
        let object = |name: &str| {
            let metadata = map! { "name" => name, "generateName" => "web-", "namespace" => "n" };
            Value::from(map! { "metadata" => metadata })
        };
        for (slice, pod) in [("web-bbbbb", "web-ccccc"), ("web-ccccc", "web-bbbbb")] {
            let mut handles = Handles::default();
            handles.note(Kind::EndpointSlice, &object(slice));
            handles.note(Kind::Pod, &object(pod));
            assert_eq!(handles.real("n", "web-#1").unwrap(), pod);
        }
    }
}
