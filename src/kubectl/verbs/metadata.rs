//! `kubectl label` and `kubectl annotate`.

use itertools::Itertools;

use super::{nested, require_objects, split_changes};
use crate::api::names;
use crate::api::patch::PatchType;
use crate::kubectl::context::{CHANGE_CAUSE, Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::line::is_change;
use crate::kubectl::resolve::Target;
use crate::value::{Map, Str, Value};

/// Mirrors `LabelOptions.RunLabel`.
pub fn label(context: &mut Context) -> Result<(), Failure> {
    let (objects, words) = split_changes(&context.args.words, "label", is_change)?;
    for word in words {
        let value = word.split_once('=').map_or("", |(_, value)| value);
        let problems = names::label_value(value);
        if value.contains('=') {
            refuse!("invalid label spec: {word}");
        } else if !problems.is_empty() {
            refuse!("invalid label value: {word:?}: {}", problems.join(";"));
        }
    }
    let changes = read_changes(words)
        .map_err(|_| "can not both modify and remove a label in the same command")?;
    let overwrite = context.args.is_on("overwrite");
    change_each(context, objects, "label", &changes, |context, labels| {
        if context.dry_run != DryRun::Client && !context.is_local() {
            for (key, _) in
                changes.iter().filter(|(key, value)| value.is_null() && !labels.contains(key))
            {
                context.say(format_args!("label {key:?} not found."));
            }
        }
        let clashes = clashes(labels, &changes).filter(|_| !overwrite);
        Failure::all(
            clashes.map(|(_, clash)| format!("{clash}, and --overwrite is false").into()).collect(),
        )?;
        // kubectl tells the two kinds of change apart by the length of the JSON.
        let punctuation = r#""":"","#.len();
        let size = |key: &str, value: &Value| {
            value.as_str().map_or(0, |text| key.len() + text.len() + punctuation)
        };
        let before: usize = changes.iter().map(|(key, _)| size(key, &labels[key])).sum();
        let after: usize = changes.iter().map(|(key, value)| size(key, value)).sum();
        Ok(if changes.iter().all(|(key, value)| labels[key] == *value) {
            "not labeled"
        } else if !overwrite && after < before {
            "unlabeled"
        } else {
            "labeled"
        })
    })
}

/// Mirrors `AnnotateOptions.RunAnnotate`.
pub fn annotate(context: &mut Context) -> Result<(), Failure> {
    let (objects, words) = split_changes(&context.args.words, "annotation", is_change)?;
    let changes = read_changes(words).map_err(|keys| {
        format!(
            "can not both modify and remove the following annotation(s) in the same command: {keys}"
        )
    })?;
    change_each(context, objects, "annotation", &changes, |context, annotations| {
        let clashes = clashes(annotations, &changes).filter(|(key, _)| *key != CHANGE_CAUSE);
        let clashes = clashes.map(|(_, clash)| clash).join("; ");
        if !clashes.is_empty() && !context.args.is_on("overwrite") {
            refuse!(
                "--overwrite is false but found the following declared annotation(s): {clashes}"
            );
        }
        Ok("annotated")
    })
}

/// `KEY=VALUE` and `KEY-` as a merge patch. The error lists the keys that are in both forms.
fn read_changes(words: &[Str]) -> Result<Map, String> {
    let mut changes: Map = words.iter().filter_map(|word| word.split_once('=')).collect();
    let removed =
        words.iter().filter(|word| !word.contains('=')).filter_map(|word| word.strip_suffix('-'));
    let both = removed.clone().filter(|key| changes.contains(key)).join(", ");
    removed.for_each(|key| changes.insert(key, Value::Null));
    if both.is_empty() { Ok(changes) } else { Err(both) }
}

/// The keys that would get another value.
fn clashes<'a>(current: &'a Map, changes: &'a Map) -> impl Iterator<Item = (&'a Str, String)> {
    changes.iter().filter_map(|(key, value)| {
        let old = current.get(key).filter(|old| !value.is_null() && *old != value)?;
        Some((key, format!("'{key}' already has a value ({})", old.text())))
    })
}

/// `check` sees each object's present entries, and names the operation.
fn change_each(
    context: &mut Context,
    objects: &[Str],
    what: &str,
    changes: &Map,
    check: impl Fn(&mut Context, &Map) -> Result<&'static str, Failure>,
) -> Result<(), Failure> {
    let list = context.args.is_on("list");
    if list && context.printer.is_some() {
        refuse!("--list and --output may not be specified together");
    }
    let (field, sample) = if what == "label" { ("labels", "pod") } else { ("annotations", "rsrc") };
    if context.is_local() && !objects.is_empty() {
        refuse!(
            "can only use local files by -f {sample}.yaml or --filename={sample}.json when --local=true is set"
        );
    } else if context.is_local() && !context.args.has("filename") {
        refuse!(
            "one or more files must be specified as -f {sample}.yaml or --filename={sample}.json"
        );
    }
    require_objects(context, objects)?;
    if changes.is_empty() && !list {
        refuse!("at least one {what} update is required");
    }

    let mut patch = nested(&["metadata", field], changes.clone());
    context.record(&mut patch);
    let found = context.find(objects)?;
    let single =
        found.targets.len() == 1 && !context.args.is_on("all") && !context.args.has("selector");
    context.visit(found, |context, target| {
        let object = context.get(&target)?;
        let entries = object["metadata"][field].map();
        let operation = check(context, entries)?;
        if list {
            let mut entries: Map =
                entries.entries().iter().chain(changes.entries()).cloned().collect();
            entries.retain(|_, value| !value.is_null());
            print_list(context, &target, field, &entries, single);
            return Ok(());
        }
        let written = context.patch(&target, PatchType::Merge, &patch)?;
        context.report(&target, &written, operation)
    })
}

fn print_list(context: &mut Context, target: &Target, field: &str, entries: &Map, single: bool) {
    let Target { kind, name, .. } = target;
    if !single {
        context.say(format_args!("Listing {field} for {}.{}/{name}:", kind.name(), kind.group()));
    }
    for (key, value) in entries.texts() {
        context.say(format_args!("{}{key}={value}", if single { "" } else { " " }));
    }
}
