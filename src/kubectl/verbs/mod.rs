//! The verbs that write or wait, a file each.

mod apply;
mod autoscale;
mod cordon;
mod create;
mod delete;
mod drain;
mod edit;
mod expose;
mod forms;
mod generator;
mod last_applied;
mod metadata;
mod patch;
mod replace;
mod rolling_update;
mod rollout;
mod run;
mod scale;
mod set;
mod taint;
mod wait;

use super::context::Context;
use super::failure::{Failure, refuse};
use super::line::Verb;
use super::read;
use crate::value::{Str, Value};

pub fn execute(context: &mut Context) -> Result<(), Failure> {
    context.read_common_flags()?;
    match context.verb {
        Verb::Annotate => metadata::annotate(context),
        Verb::Apply => apply::run(context),
        Verb::Autoscale => autoscale::run(context),
        Verb::Cordon => cordon::run(context, true),
        Verb::Create => create::from_files(context),
        Verb::CreateConfigMap => create::config_map(context),
        Verb::CreateDeployment => create::deployment(context),
        Verb::CreateCronJob => create::cron_job(context),
        Verb::CreateJob => create::job(context),
        Verb::CreateNamespace => create::namespace(context),
        Verb::CreateBudget => create::disruption_budget(context),
        Verb::CreatePriorityClass => create::priority_class(context),
        Verb::CreateQuota => create::quota(context),
        Verb::CreateRegistrySecret => create::registry_secret(context),
        Verb::CreateRoleBinding => create::role_binding(context),
        Verb::CreateSecret => create::secret(context),
        Verb::CreateService(service_type) => create::service(context, service_type),
        Verb::CreateServiceAccount => create::service_account(context),
        Verb::Delete => delete::run(context),
        Verb::Describe => read::with_endpoints(context, read::describe),
        Verb::Drain => drain::run(context),
        Verb::Edit => edit::run(context),
        Verb::Expose => expose::run(context),
        Verb::Get => read::with_endpoints(context, read::get),
        Verb::Label => metadata::label(context),
        Verb::Patch => patch::run(context),
        Verb::Replace => replace::run(context),
        Verb::RollingUpdate => rolling_update::run(context),
        Verb::RolloutHistory => rollout::history(context),
        Verb::RolloutPause => rollout::pause(context, true),
        Verb::RolloutRestart => rollout::restart(context),
        Verb::RolloutResume => rollout::pause(context, false),
        Verb::RolloutStatus => rollout::status(context),
        Verb::RolloutUndo => rollout::undo(context),
        Verb::Run => run::run(context),
        Verb::Scale => scale::run(context),
        Verb::SetEnv => set::env(context),
        Verb::SetImage => set::image(context),
        Verb::SetResources => set::resources(context),
        Verb::SetSelector => set::selector(context),
        Verb::SetServiceAccount => set::service_account(context),
        Verb::Taint => taint::run(context),
        Verb::Uncordon => cordon::run(context, false),
        Verb::Wait => wait::run(context),
    }
}

/// The words that name objects, and the changes after them. Mirrors `GetResourcesAndPairs`.
fn split_changes<'a>(
    words: &'a [Str],
    what: &str,
    is_change: fn(&str) -> bool,
) -> Result<(&'a [Str], &'a [Str]), Failure> {
    let (objects, changes) =
        words.split_at(words.iter().take_while(|word| !is_change(word)).count());
    match changes.iter().find(|word| !is_change(word)) {
        Some(word) => refuse!("all resources must be specified before {what} changes: {word}"),
        None => Ok((objects, changes)),
    }
}

fn require_objects(context: &Context, words: &[Str]) -> Result<(), Failure> {
    if words.is_empty() && !context.args.has("filename") {
        refuse!(
            "one or more resources must be specified as <resource> <name> or <resource>/<name>"
        );
    }
    Ok(())
}

/// The arguments after `apply` or `create`, which take none.
fn refuse_arguments(context: &Context) -> Result<(), Failure> {
    match context.args.words.as_slice() {
        [] => Ok(()),
        words => Err(context.misuse(format_args!("Unexpected args: [{}]", words.join(" ")))),
    }
}

/// `value` at the end of `path`, as a merge patch that sets it.
fn nested(path: &[&str], value: impl Into<Value>) -> Value {
    let mut patch = Value::Null;
    *patch.at_mut(path) = value.into();
    patch
}
