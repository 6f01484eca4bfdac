//! `kubectl create job` and `kubectl create cronjob`.

use super::{container, finish, generated, name};
use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::Target;
use crate::map;
use crate::value::Map;

/// Mirrors `CreateJobOptions.Run`.
pub fn job(context: &mut Context) -> Result<(), Failure> {
    let (args, name) = (context.args, name(context)?);
    let target = match (args.text("image"), args.text("from")) {
        (Some(_), None) => {
            let body = map! { "spec" => job_spec(context, name, "Never"), "status" => map! {} };
            generated(context, Kind::Job, name, body)
        }
        (None, Some(_)) if args.words.len() > 1 => refuse!("cannot specify --from and command"),
        (None, Some(source)) => from_cron_job(context, name, source)?,
        _ => refuse!("either --image or --from must be specified"),
    };
    finish(context, &target, "job:")
}

/// Mirrors `CreateCronJobOptions.Run`.
pub fn cron_job(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    context.require(&["image", "schedule"])?;
    let name = name(context)?;
    let restart = args.text("restart").unwrap_or("OnFailure");
    let job =
        map! { "metadata" => map! { "name" => name }, "spec" => job_spec(context, name, restart) };
    let spec = map! { "jobTemplate" => job, "schedule" => args.text("schedule").unwrap_or("") };
    let target =
        generated(context, Kind::CronJob, name, map! { "spec" => spec, "status" => map! {} });
    finish(context, &target, "cronjob:")
}

fn job_spec(context: &Context, name: &str, restart: &str) -> Map {
    let container = container(context, name, context.args.text("image").unwrap_or(""));
    let pod = map! { "containers" => vec![container.into()], "restartPolicy" => restart };
    map! { "template" => map! { "metadata" => map! {}, "spec" => pod } }
}

/// Mirrors `createJobFromCronJob`: the CronJob controls the Job, but its deletion does not wait for it.
fn from_cron_job(context: &mut Context, name: &str, source: &str) -> Result<Target, Failure> {
    let found = context.find(&[source.into()])?;
    let [source] = &found.targets[..] else { refuse!("from must be an existing cronjob") };
    let cron_job = context.manifest(source)?;
    if source.kind != Kind::CronJob {
        refuse!("unknown object type *v1.{}", source.kind.name());
    }
    let template = &cron_job["spec"]["jobTemplate"];
    let body = map! { "spec" => template["spec"].clone(), "status" => map! {} };
    let mut target = generated(context, Kind::Job, name, body);
    let mut annotations = map! { "cronjob.kubernetes.io/instantiate" => "manual" };
    for (key, value) in template["metadata"]["annotations"].map().iter() {
        annotations.insert(key.clone(), value.clone());
    }
    let owner = map! {
        "apiVersion" => Kind::CronJob.api_version(),
        "controller" => true,
        "kind" => Kind::CronJob.name(),
        "name" => cron_job["metadata"]["name"].clone(),
        "uid" => cron_job["metadata"]["uid"].clone(),
    };
    let metadata = target.manifest.at_mut(&["metadata"]).map_mut();
    metadata.insert("annotations", annotations);
    metadata.insert("ownerReferences", vec![owner.into()]);
    if let Some(labels) = template["metadata"]["labels"].as_map() {
        metadata.insert("labels", labels.clone());
    }
    Ok(target)
}
