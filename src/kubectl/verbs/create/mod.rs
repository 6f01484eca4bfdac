//! `kubectl create`: from files, and what its generators share.

mod data;
mod deployment;
mod job;
mod policy;
mod role_binding;
mod service;

pub use data::{config_map, registry_secret, secret};
pub use deployment::deployment;
pub use job::{cron_job, job};
pub use policy::{disruption_budget, priority_class, quota};
pub use role_binding::role_binding;
pub use service::service;

use super::generator::{generated, submit};
use super::refuse_arguments;
use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::Target;

use crate::map;
use crate::value::{Map, Value};

/// Mirrors `CreateOptions.RunCreate`.
pub fn from_files(context: &mut Context) -> Result<(), Failure> {
    refuse_arguments(context)?;
    let found = context.read_files()?;
    if found.is_empty() {
        refuse!("no objects passed to create");
    }
    context.visit(found, |context, mut target| {
        context.record(&mut target.manifest);
        let written =
            submit(context, &target).map_err(|why| why.when("creating", target.file.as_deref()))?;
        context.report(&target, &written, "created")
    })
}

pub fn namespace(context: &mut Context) -> Result<(), Failure> {
    let body = map! { "spec" => map! {}, "status" => map! {} };
    let target = generated(context, Kind::Namespace, name(context)?, body);
    let written = submit(context, &target)?;
    context.report(&target, &written, "created")
}

pub fn service_account(context: &mut Context) -> Result<(), Failure> {
    let target = generated(context, Kind::ServiceAccount, name(context)?, map! {});
    finish(context, &target, "serviceaccount:")
}

/// Mirrors `NameFromCommandArgs`.
fn name<'a>(context: &Context<'a>) -> Result<&'a str, Failure> {
    match context.args.dash.unwrap_or(context.args.words.len()) {
        1 => Ok(&context.args.words[0]),
        count => Err(context.misuse(format_args!("exactly one NAME is required, got {count}"))),
    }
}

/// Creates and reports what a generator made; `what` is how its error names it.
fn finish(context: &mut Context, target: &Target, what: &str) -> Result<(), Failure> {
    let written = submit(context, target)
        .map_err(|why| why.wrap(|why| format!("failed to create {what} {why}")))?;
    context.report(target, &written, "created")
}

/// A generator's container, which runs the words after the object's name if there are any.
fn container(context: &Context, name: &str, image: &str) -> Map {
    let mut container = map! { "name" => name, "image" => image, "resources" => map! {} };
    if let [_, command @ ..] = &context.args.words[..]
        && !command.is_empty()
    {
        container.insert("command", Value::from_iter(command.iter().cloned()));
    }
    container
}
