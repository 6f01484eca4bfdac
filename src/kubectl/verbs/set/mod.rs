//! `kubectl set`: what its verbs share.

mod env;
mod image;
mod resources;
mod selector;
mod service_account;

pub use env::env;
pub use image::image;
pub use resources::resources;
pub use selector::selector;
pub use service_account::service_account;

use super::{nested, require_objects};
use crate::api::Kind;
use crate::api::patch::PatchType;
use crate::kubectl::context::Context;
use crate::kubectl::failure::Failure;
use crate::kubectl::resolve::Target;
use crate::value::{Map, Str, Value};

/// What a verb prints about its write.
struct Wording {
    operation: &'static str,
    /// Stands between `failed to patch` and the server's message.
    failure: &'static str,
    /// What ends the command once the first object is written.
    refusal: Option<&'static str>,
}

/// Lets `change` rewrite each object's containers, then its init containers, and writes those that
/// differ. What `change` returns in `Ok` is reported and stops nothing. Mirrors `CalculatePatches`.
fn change_containers(
    context: &mut Context,
    objects: &[Str],
    wording: Wording,
    mut change: impl FnMut(&mut Context, &Target, &mut [Value]) -> Result<Vec<Failure>, Failure>,
) -> Result<(), Failure> {
    require_objects(context, objects)?;
    let found = context.find(objects)?;
    let (objects, missing) = context.fetch(found);
    missing?;
    let (mut complaints, mut refusal) = (Vec::new(), None);
    let mut failures = context.each(objects, |context, (target, object)| {
        if refusal.is_some() {
            return Ok(());
        }
        let path = pod_spec_path(&target)?;
        let spec = object.at(&path);
        let count = spec["containers"].items().len();
        let mut containers = [spec["containers"].items(), spec["initContainers"].items()].concat();
        complaints.append(
            &mut change(context, &target, &mut containers).map_err(|why| about(&target, why))?,
        );
        let mut lists = Map::new();
        for (field, list) in
            [("containers", &containers[..count]), ("initContainers", &containers[count..])]
        {
            if list != spec[field].items() {
                lists.insert(field, list.to_vec());
            }
        }
        let mut patch = if lists.is_empty() { Value::Null } else { nested(&path, lists) };
        context.record(&mut patch);
        if patch.is_null() || context.args.is_on("list") {
            return Ok(());
        }
        let written = context.patch(&target, PatchType::Merge, &patch);
        let written = written
            .map_err(|why| why.wrap(|why| format!("failed to patch {} {why}", wording.failure)))?;
        refusal = wording.refusal;
        refusal.map_or_else(|| context.report(&target, &written, wording.operation), |_| Ok(()))
    })?;
    match refusal {
        Some(refusal) => Err(refusal.into()),
        None if context.args.is_on("list") => Ok(()),
        None => {
            complaints.append(&mut failures);
            Failure::all(complaints)
        }
    }
}

fn about(target: &Target, why: Failure) -> Failure {
    why.wrap(|why| format!("error: {} {why}\n", target.path()))
}

fn pod_spec_path(target: &Target) -> Result<Vec<&'static str>, Failure> {
    let kind = target.kind;
    match kind.template_path() {
        _ if kind == Kind::Pod => Ok(vec!["spec"]),
        Some(path) => Ok([path, &["spec"]].concat()),
        None => {
            let (version, name) = (kind.version(), kind.name());
            let why = format!(
                "the object is not a pod or does not have a pod template: *{version}.{name}"
            );
            Err(about(target, why.into()))
        }
    }
}

/// The containers that `-c` names, where `*` stands for any text. Mirrors `selectContainers`.
fn selected<'a>(context: &Context, containers: &'a mut [Value]) -> Vec<&'a mut Value> {
    let pattern = context.args.text("containers").unwrap_or("*");
    let matches = |name: &str| {
        let Some((first, rest)) = pattern.split_once('*') else { return name == pattern };
        let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
        let inner = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
        let skip = |inner, part| str::split_once(inner, part).map(|(_, after)| after);
        inner.and_then(|inner| middle.split('*').try_fold(inner, skip)).is_some()
    };
    containers.iter_mut().filter(|container| matches(container["name"].text())).collect()
}
