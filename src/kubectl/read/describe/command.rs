//! `kubectl describe`: which objects it describes. Mirrors `DescribeOptions.Run`.

use super::{Surroundings, describer};
use crate::api::Reason;
use crate::kubectl::context::Context;
use crate::kubectl::failure::Failure;
use crate::kubectl::read::batches::{check_readable, look_up};
use crate::kubectl::read::{missing_type, say_none_found};

pub fn describe(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    if args.words.is_empty() && !args.has("filename") {
        return Err(missing_type("describe").into());
    }
    let found = context.find_or_list(&args.words)?;
    let cluster = context.cluster();
    let (mut objects, mut failures) = (Vec::new(), found.unreadable);
    for target in &found.targets {
        check_readable(cluster, target.kind)?;
        match look_up(context, target) {
            Ok(object) => objects.push(object),
            Err(missing) => failures.push(missing),
        }
    }

    // `describe TYPE NAME` falls back on every object whose name starts so.
    let mut by_prefix = false;
    if let ([_, _], [target], [failure]) = (&args.words[..], &found.targets[..], &failures[..])
        && failure.reason() == Some(Reason::NotFound)
    {
        objects = cluster.list(target.kind, Some(&target.namespace));
        objects.retain(|object| object.name().starts_with(target.name.as_str()));
        by_prefix = !objects.is_empty();
    }

    let around = context
        .print
        .then(|| Surroundings::new(cluster, &objects, args.switch("show-events").unwrap_or(true)));
    let mut text = String::new();
    for object in &objects {
        let describer = describer(object)?;
        let Some(around) = &around else { continue };
        if !by_prefix && !text.is_empty() {
            text += "\n\n";
        }
        text += &around.describe(object, describer);
        if by_prefix {
            text += "\n";
        }
    }
    if objects.is_empty() && failures.is_empty() {
        say_none_found(context, !args.is_on("all-namespaces"));
    }
    context.reply.output = text;
    if by_prefix { Ok(()) } else { Failure::all(failures) }
}
