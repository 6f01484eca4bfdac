//! `kubectl rolling-update` as kubectl 1.17, the last to have it, ran it: choosing the next controller.

mod updater;

use super::nested;
use crate::api::patch::PatchType;
use crate::api::{Kind, Selector};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::{Target, versioned_kind};
use crate::value::{Str, Value};
use updater::{Cleanup, DESIRED, ORIGINAL, SOURCE, annotate, annotation, replicas, source_id};

const NEXT: &str = "kubectl.kubernetes.io/next-controller-id";
const CONTAINERS: [&str; 4] = ["spec", "template", "spec", "containers"];

/// Mirrors `RollingUpdateOptions.Run`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    context.warn(r#"Command "rolling-update" is deprecated, use "rollout" instead"#);
    check_usage(context)?;
    let args = context.args;
    let (old, given_name) = (controller(context, &args.words[0]), args.words.get(1));
    let old_object = match context.get(&old) {
        Err(_) if args.has("image") && given_name.is_none() => {
            return finish_renaming(context, &old);
        }
        result => result?,
    };
    let next_name = given_name.map_or(annotation(&old_object, NEXT), |name| name.as_str());
    let next = controller(context, next_name);
    let cleanup = if given_name.is_some() { Cleanup::Delete } else { Cleanup::Rename };
    let new = if args.is_on("rollback") {
        roll_back(context, &old, &next)?;
        next
    } else {
        let new = match args.text("image") {
            Some(image) => with_image(context, &old, &old_object, next, image)?,
            None => from_file(context, &old_object)?,
        };
        let new = open(context, &old, new)?;
        if args.has("image") {
            annotate(context, &old, NEXT, new.name.clone())?;
        }
        updater::roll(context, &old, &new, cleanup)?;
        new
    };
    match given_name {
        None => context.report_as_is(&old, "rolling updated"),
        Some(_) => {
            context.object(&new)?;
            context.report_as_is(&new, &format!("rolling updated to {:?}", new.name))
        }
    }
}

/// Mirrors `validateArguments`.
fn check_usage(context: &Context) -> Result<(), Failure> {
    let args = context.args;
    let (files, image, rollback) =
        (args.list("filename").count(), args.text("image").is_some(), args.is_on("rollback"));
    let rules = [
        (
            args.has("deployment-label-key") && args.text("deployment-label-key").is_none(),
            "--deployment-label-key can not be empty",
        ),
        (files > 1, "May only specify a single filename for new controller"),
        (
            !rollback && files == 0 && !image,
            "Must specify --filename or --image for new controller",
        ),
        (!rollback && files > 0 && image, "--filename and --image can not both be specified"),
        (rollback && (files > 0 || image), "Don't specify --filename or --image on rollback"),
        (args.words.is_empty(), "Must specify the controller to update"),
    ];
    Failure::all(
        rules.iter().filter(|(broken, _)| *broken).map(|(_, rule)| context.misuse(rule)).collect(),
    )
}

fn controller(context: &Context, name: &str) -> Target {
    Target::new(Kind::ReplicationController, context.namespace(), name)
}

/// An earlier run deleted the old controller and got no further. Mirrors `FindSourceController`.
fn finish_renaming(context: &mut Context, old: &Target) -> Result<(), Failure> {
    let successor = context
        .matching(old.kind, &old.namespace, &Selector::default())
        .map(|object| object.to_value())
        .find(|object| annotation(object, SOURCE).starts_with(old.name.as_str()));
    let Some(successor) = successor else {
        refuse!(
            "couldn't find a replication controller with source id == {}/{}",
            old.namespace,
            old.name
        );
    };
    updater::rename(context, &controller(context, successor["metadata"]["name"].text()), old)
}

fn from_file(context: &Context, old: &Value) -> Result<Target, Failure> {
    let file = context.args.text("filename").unwrap_or("");
    let found = context.read_files()?;
    Failure::all(found.unreadable)?;
    let mut new = match <[Target; 1]>::try_from(found.targets) {
        Ok([new]) => new,
        Err(none) if none.is_empty() => refuse!("please make sure {file} exists and is not empty"),
        Err(_) => refuse!("{file} specifies multiple items"),
    };
    if new.kind != Kind::ReplicationController {
        refuse!("{file} contains a {} not a ReplicationController", versioned_kind(new.kind));
    }
    if new.manifest["spec"]["replicas"].is_null() {
        *new.manifest.at_mut(&["spec", "replicas"]) = replicas(old).into();
    }
    Ok(new)
}

/// The controller of an update under way, or a copy of the old one with the new image.
/// Mirrors `CreateNewControllerFromCurrentController`.
fn with_image(
    context: &mut Context,
    old: &Target,
    old_object: &Value,
    mut next: Target,
    image: &str,
) -> Result<Target, Failure> {
    let key = context.args.text("deployment-label-key").unwrap_or("deployment");
    let hash =
        |salt| format!("{:016x}{:016x}", context.arbitrary(salt), context.arbitrary(salt + 1));
    let (new_hash, old_hash) = (hash(0), hash(2) + "-orig");
    if let Ok(existing) = context.get(&next) {
        let current = first_image(&existing);
        if current != image {
            refuse!(
                "Found existing in-progress update to image ({current}).\n\
                 Either continue in-progress update with --image={current} or rollback with --rollback"
            );
        }
        context.say(format_args!("Found existing update in progress ({}), resuming.", next.name));
        next.manifest = existing;
    } else {
        next.manifest = updater::copy(old_object, &next.name);
        set_image(context, &mut next.manifest, image)?;
        *next.manifest.at_mut(&["spec", "selector", key]) = new_hash.as_str().into();
        *next.manifest.at_mut(&["spec", "template", "metadata", "labels", key]) = new_hash.into();
        if next.name.is_empty() {
            // The hash in the real name covers the resource version, so it never comes back.
            *next.manifest.at_mut(&["metadata", "generateName"]) = format!("{}-", old.name).into();
        }
    }
    if old_object["spec"]["selector"][key].is_null() {
        add_label(context, old, old_object, key, &old_hash)?;
    }
    Ok(next)
}

fn first_image(controller: &Value) -> &str {
    controller.at(&CONTAINERS).items().first().map_or("", |first| first["image"].text())
}

/// Gives the image to the only container of a controller's template, or to the one named.
fn set_image(context: &Context, controller: &mut Value, image: &str) -> Result<(), Failure> {
    let is_unchanged = first_image(controller) == image;
    let containers = controller.at_mut(&CONTAINERS).items_mut();
    let container = match (context.args.text("container"), containers.as_mut_slice()) {
        (None, [only]) => only,
        (None, _) => {
            refuse!("must specify container to update when updating a multi-container pod")
        }
        (Some(name), all) => all
            .iter_mut()
            .find(|container| container["name"].text() == name)
            .ok_or_else(|| format!("container {name} not found in pod"))?,
    };
    if is_unchanged {
        let Some(policy) = context.args.text("image-pull-policy") else {
            refuse!(
                "--image-pull-policy (Always|Never|IfNotPresent) must be provided when --image is the same as existing container image"
            );
        };
        container.map_mut().insert("imagePullPolicy", policy);
    }
    container.map_mut().insert("image", image);
    Ok(())
}

/// Narrows the old controller's selector without losing a pod.
/// Mirrors `AddDeploymentKeyToReplicationController`.
fn add_label(
    context: &mut Context,
    old: &Target,
    old_object: &Value,
    key: &str,
    value: &str,
) -> Result<(), Failure> {
    context.patch(
        old,
        PatchType::Merge,
        &nested(&["spec", "template", "metadata", "labels", key], value),
    )?;
    let selector = Selector::from_map(old_object["spec"]["selector"].map());
    let pods = context.matching(Kind::Pod, &old.namespace, &selector);
    let pods: Vec<_> = pods.map(|pod| Target::of(pod)).collect();
    for pod in pods {
        context.patch(&pod, PatchType::Merge, &nested(&["metadata", "labels", key], value))?;
    }
    context.patch(old, PatchType::Merge, &nested(&["spec", "selector", key], value)).map(drop)
}

/// Creates the new controller with no pods, unless an earlier run did.
/// Mirrors `getOrCreateTargetControllerWithClient`.
fn open(context: &mut Context, old: &Target, mut new: Target) -> Result<Target, Failure> {
    let (file, old_object) = (context.args.text("filename").unwrap_or(""), context.get(old)?);
    if new.name == old.name {
        refuse!(
            "{file} cannot have the same name as the existing ReplicationController {}",
            old.name
        );
    }
    let selector = new.manifest["spec"]["selector"].map();
    let differs = |(key, value): (&Str, &Value)| selector.get(key).is_some_and(|new| new != value);
    if !old_object["spec"]["selector"].map().iter().any(differs) {
        refuse!(
            "{file} must specify a matching key with non-equal value in Selector for {}",
            old.name
        );
    }
    let source = source_id(context.object(old)?);
    if let Ok(existing) = context.get(&new) {
        if annotation(&existing, SOURCE) != source {
            let annotations = &existing["metadata"]["annotations"];
            refuse!(
                "Missing/unexpected annotations for controller {}, expected {source} : {annotations}",
                new.name
            );
        }
        context.say(format_args!("Continuing update with existing controller {}.", new.name));
        return Ok(new);
    }
    let desired = replicas(&new.manifest);
    if desired <= 0 {
        refuse!(
            "Invalid controller spec for {}; required: > 0 replicas, actual: {desired}",
            new.name
        );
    }
    *new.manifest.at_mut(&["metadata", "annotations", DESIRED]) = desired.to_string().into();
    *new.manifest.at_mut(&["metadata", "annotations", SOURCE]) = source.into();
    *new.manifest.at_mut(&["spec", "replicas"]) = 0.into();
    new.name = context.create(&new, &new.manifest)?.name;
    context.say(format_args!("Created {}", new.name));
    Ok(new)
}

/// Rolls from `next` back to `old`. Mirrors `AbortRollingUpdate`.
fn roll_back(context: &mut Context, old: &Target, next: &Target) -> Result<(), Failure> {
    let Ok(source) = context.object(next).map(|object| source_id(object)) else {
        refuse!("Could not find {} to rollback.", next.name)
    };
    let size = annotation(&context.get(old)?, ORIGINAL).to_owned();
    if size.is_empty() {
        refuse!("couldn't find original replica count of {:?}", old.name);
    }
    context.say(format_args!("Setting {:?} replicas to {size}", old.name));
    annotate(context, old, SOURCE, source)?;
    annotate(context, old, DESIRED, size)?;
    context.say(format_args!("Continuing update with existing controller {}.", old.name));
    updater::roll(context, next, old, Cleanup::Delete)
}
