//! `kubectl set selector`.

use itertools::Itertools;

use crate::api::Kind;
use crate::api::patch::PatchType;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::verbs::forms::label_selector;
use crate::kubectl::verbs::{nested, require_objects};
use crate::value::{Map, Value};

/// Mirrors `SetSelectorOptions.RunSelector`.
pub fn selector(context: &mut Context) -> Result<(), Failure> {
    let Some((text, objects)) = context.args.words.split_last() else {
        refuse!("one selector is required")
    };
    let selector = label_selector(text)?;
    require_objects(context, objects)?;
    let found = context.find(objects)?;
    let (objects, missing) = context.fetch(found);
    let mut failures = context.each(objects, |context, (target, object)| {
        if target.kind != Kind::Service {
            refuse!("setting a selector is only supported for Services");
        } else if let expressions @ [_, ..] = selector["matchExpressions"].items() {
            let shown = expressions.iter().map(as_go_prints).join(" ");
            refuse!("match expression [{shown}] not supported on this object");
        }
        let old = object["spec"]["selector"].map().iter();
        let mut labels: Map = old.map(|(key, _)| (key.clone(), Value::Null)).collect();
        for (key, value) in selector["matchLabels"].map().iter() {
            labels.insert(key.clone(), value.clone());
        }
        let mut patch = nested(&["spec", "selector"], labels);
        context.record(&mut patch);
        let written = context.patch(&target, PatchType::Merge, &patch)?;
        context.report(&target, &written, "selector updated")
    })?;
    failures.extend(missing.err());
    Failure::all(failures)
}

fn as_go_prints(expression: &Value) -> String {
    let values = expression["values"].items().iter().map(Value::text).join(" ");
    format!("{{{} {} [{values}]}}", expression["key"].text(), expression["operator"].text())
}
