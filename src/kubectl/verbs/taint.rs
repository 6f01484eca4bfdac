//! `kubectl taint`.

use itertools::Itertools;

use super::{nested, split_changes};
use crate::api::patch::PatchType;
use crate::api::{Kind, keys, names};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::{Found, Target};
use crate::map;
use crate::value::{Str, Value};

/// `KEY[=VALUE][:EFFECT]`; what is left out is empty.
#[derive(Clone, Copy)]
struct Taint<'a> {
    key: &'a str,
    value: &'a str,
    effect: &'a str,
}

/// Mirrors `TaintOptions.RunTaint`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let is_taint = |word: &str| word.contains(['=', ':']) || word.ends_with('-');
    let (objects, words) = split_changes(&context.args.words, "taint", is_taint)?;
    let Some((resource, names)) = objects.split_first() else {
        refuse!("one or more resources must be specified as <resource> <name>");
    };
    if words.is_empty() {
        refuse!("at least one taint update is required");
    }
    let (added, removed) = read_taints(words).map_err(|why| context.misuse(why))?;
    if context.kind(resource)? != Kind::Node {
        refuse!("invalid resource type {resource}, only node types are supported");
    }
    let both = removed.iter().filter(|old| added.iter().any(|new| old.covers(&new.to_value())));
    let both = both.map(|taint| format!("{}={}", taint.key, taint.effect)).join(", ");
    if !both.is_empty() {
        refuse!(
            "can not both modify and remove the following taint(s) in the same command: {both}"
        );
    }
    let targets = match names {
        _ if context.args.is_on("all") && context.args.text("selector").is_some() => {
            refuse!("setting 'all' parameter with a non empty selector is prohibited")
        }
        _ if context.args.is_on("all") || context.args.text("selector").is_some() => {
            context.select(Kind::Node)?
        }
        [] => {
            refuse!("at least one resource name must be specified since 'all' parameter is not set")
        }
        _ => names.iter().map(|name| Target::new(Kind::Node, "", name)).collect(),
    };
    context.visit(Found { targets, ..Found::default() }, |context, node| {
        retaint(context, &node, &added, &removed)
    })
}

/// Mirrors `updateTaints` and `reorganizeTaints`.
fn retaint(
    context: &mut Context,
    node: &Target,
    added: &[Taint],
    removed: &[Taint],
) -> Result<(), Failure> {
    let (object, overwrite) = (context.get(node)?, context.args.is_on("overwrite"));
    let old = object["spec"]["taints"].items();
    let present = added
        .iter()
        .filter(|new| old.iter().any(|old| new.covers(old)))
        .map(|new| new.key)
        .join(",");
    if !overwrite && !present.is_empty() {
        refuse!(
            "node {} already has {present} taint(s) with same effect(s) and --overwrite is false",
            node.name
        );
    }
    let kept = old.iter().filter(|old| !added.iter().any(|new| new.covers(old)));
    let mut taints: Vec<Value> =
        added.iter().map(|new| new.to_value()).chain(kept.cloned()).collect();
    let operation = match (taints.len() > old.len(), removed.is_empty()) {
        _ if overwrite => "modified",
        (true, false) => "modified",
        (true, true) => "tainted",
        (false, _) => "untainted",
    };
    let mut missing = Vec::new();
    for taint in removed {
        if taints.extract_if(.., |present| taint.covers(present)).count() == 0 {
            let colon = if taint.effect.is_empty() { "" } else { ":" };
            missing
                .push(format!("taint \"{}{colon}{}\" not found", taint.key, taint.effect).into());
        }
    }
    Failure::all(missing)?;
    let written = context.patch(node, PatchType::Merge, &nested(&["spec", "taints"], taints))?;
    context.report(node, &written, operation)
}

/// The taints to add, and those to remove. Mirrors `parseTaints`.
fn read_taints(words: &[Str]) -> Result<(Vec<Taint<'_>>, Vec<Taint<'_>>), String> {
    let (mut added, mut removed) = (Vec::<Taint>::new(), Vec::new());
    for word in words {
        if let Some(text) = word.strip_suffix('-') {
            removed.push(Taint::parse(text)?);
            continue;
        }
        let taint @ Taint { key, value, effect } = Taint::parse(word)?;
        if effect.is_empty() {
            return Err(format!("invalid taint spec: {word}"));
        } else if added.iter().any(|earlier| (earlier.key, earlier.effect) == (key, effect)) {
            return Err(format!(
                "duplicated taints with the same key and effect: {{{key} {value} {effect} <nil>}}"
            ));
        }
        added.push(taint);
    }
    Ok((added, removed))
}

impl<'a> Taint<'a> {
    fn parse(text: &'a str) -> Result<Self, String> {
        let taint = match text.split_once(':') {
            None => Taint { key: text, value: "", effect: "" },
            Some((pair, effect)) if effect.contains(':') || pair.matches('=').count() > 1 => {
                return Err(format!("invalid taint spec: {text}"));
            }
            Some((pair, effect)) if keys::TAINT_EFFECTS.contains(&effect) => {
                let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
                Taint { key, value, effect }
            }
            Some((_, effect)) => {
                return Err(format!("invalid taint effect: {effect}, unsupported taint effect"));
            }
        };
        match [names::label_value(taint.value), names::qualified_name(taint.key)]
            .iter()
            .find(|list| !list.is_empty())
        {
            Some(problems) => Err(format!("invalid taint spec: {text}, {}", problems.join("; "))),
            None => Ok(taint),
        }
    }

    /// Whether a node's taint has this key, and this effect if one is given.
    fn covers(&self, taint: &Value) -> bool {
        taint["key"].text() == self.key
            && (self.effect.is_empty() || taint["effect"].text() == self.effect)
    }

    fn to_value(self) -> Value {
        let mut taint = map! { "key" => self.key, "effect" => self.effect };
        if !self.value.is_empty() {
            taint.insert("value", self.value);
        }
        taint.into()
    }
}
