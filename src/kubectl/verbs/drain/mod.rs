//! `kubectl drain`: cordon the nodes, then empty one after another.

mod filter;
mod removal;

use super::cordon;
use crate::api::Selector;
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use filter::Sorted;
use removal::TOO_LATE;

/// Mirrors `DrainCmdOptions.RunDrain`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let Ok(selector) = Selector::parse(context.args.text("pod-selector").unwrap_or("")) else {
        refuse!("--pod-selector=<pod_selector> must be a valid label selector");
    };
    let nodes = cordon::nodes(context)?;
    cordon::run(context, true)?;
    let (mut failures, mut remaining) = (Vec::new(), String::new());
    for node in &nodes {
        match empty(context, &node.name, &selector) {
            Ok(()) => context.report_as_is(node, "drained")?,
            Err(halt @ Failure::Halt(_)) => return Err(halt),
            Err(why) => {
                context.warn(format_args!(
                    "error: unable to drain node {:?} due to error: {why}, continuing command...",
                    node.name
                ));
                remaining += &format!("\n {}", node.name);
                match why {
                    Failure::Several(each) => failures.extend(each),
                    one => failures.push(one),
                }
            }
        }
    }
    if failures.is_empty() {
        return Ok(());
    }
    context.warn(format_args!("There are pending nodes to be drained:{remaining}"));
    if context.args.is_on("disable-eviction")
        && matches!(&failures[..], [only] if only.to_string() == TOO_LATE)
    {
        return Failure::all(failures);
    }
    // Any other single cause is printed as a list, without `error:` before it.
    Err(Failure::Several(failures))
}

/// Mirrors `deleteOrEvictPodsSimple`.
fn empty(context: &mut Context, node: &str, selector: &Selector) -> Result<(), Failure> {
    let Sorted { pods, warnings, errors } = filter::sort(context, node, selector);
    Failure::all(errors)?;
    if !warnings.is_empty() {
        context.warn(format_args!("Warning: {}", warnings.join("; ")));
    }
    if context.dry_run == DryRun::Client {
        pods.iter().for_each(|pod| removal::announce(context, pod));
        return Ok(());
    }
    let result = removal::remove(context, pods);
    if let Err(why @ (Failure::Client(_) | Failure::Several(_))) = &result {
        let left = filter::sort(context, node, selector).pods;
        if !left.is_empty() {
            context.warn(format_args!(
                "There are pending pods in node {node:?} when an error occurred: {why}"
            ));
        }
        left.iter().for_each(|pod| context.warn(format_args!("pod/{}", pod.name())));
    }
    result
}
