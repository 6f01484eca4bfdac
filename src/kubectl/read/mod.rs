//! The verbs that only read (`get`, `describe`), and the output formats of every verb.

mod align;
mod batches;
mod describe;
mod endpoints;
mod get;
mod item;
mod jsonpath;
mod metric;
mod printer;
mod sort;
mod storage;
mod table;
mod text;
mod time;

pub(super) use align::Layout;
pub(super) use describe::{describe, pod_template};
pub(super) use endpoints::with_endpoints;
pub(super) use get::get;
pub(super) use jsonpath::{JsonPath, relaxed};
pub(super) use printer::{PrintError, PrintFlags, Printer};

use super::context::Context;

fn missing_type(verb: &str) -> String {
    format!(
        "You must specify the type of resource to {verb}. \
         Use \"kubectl api-resources\" for a complete list of supported resources."
    )
}

fn say_none_found(context: &mut Context, in_namespace: bool) {
    match in_namespace {
        true => {
            context.warn(format_args!("No resources found in {} namespace.", context.namespace()))
        }
        false => context.warn("No resources found"),
    }
}
