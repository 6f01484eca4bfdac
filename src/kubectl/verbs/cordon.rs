//! `kubectl cordon` and `kubectl uncordon`.

use super::nested;
use crate::api::Kind;
use crate::api::patch::PatchType;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::{Target, versioned_resource};

/// Mirrors `DrainCmdOptions.RunCordonOrUncordon`.
pub fn run(context: &mut Context, cordon: bool) -> Result<(), Failure> {
    let (operation, no_operation) = if cordon {
        ("cordoned", "already cordoned")
    } else {
        ("uncordoned", "already uncordoned")
    };
    let patch = nested(&["spec", "unschedulable"], cordon.then_some(true));
    for node in nodes(context)? {
        if context.get(&node)?["spec"]["unschedulable"].is_true() == cordon {
            context.report_as_is(&node, no_operation)?;
        } else {
            let written = context.patch(&node, PatchType::Merge, &patch)?;
            context.report(&node, &written, operation)?;
        }
    }
    Ok(())
}

/// The nodes on the command line, which must all exist. Mirrors `DrainCmdOptions.Complete`.
pub fn nodes(context: &Context) -> Result<Vec<Target>, Failure> {
    let words = &context.args.words;
    match (words.is_empty(), context.args.has("selector")) {
        (true, true) => return context.select(Kind::Node),
        (true, false) => {
            return Err(context.misuse(format_args!("USAGE: {} NODE [flags]", context.verb.path())));
        }
        (false, true) => {
            return Err(
                context.misuse("error: cannot specify both a node name and a --selector option")
            );
        }
        (false, false) => {}
    }
    let node = |word: &str| {
        let (resource, name) = word.split_once('/').unwrap_or(("node", word));
        let target = Target::new(context.kind(resource)?, context.namespace(), name);
        context.object(&target)?;
        if target.kind != Kind::Node {
            refuse!("expected resource of type node, got {:?}", versioned_resource(target.kind));
        }
        Ok(target)
    };
    words.iter().map(|word| node(word)).collect()
}
