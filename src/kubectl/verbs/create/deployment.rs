//! `kubectl create deployment`.

use super::{container, finish, generated, name};
use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::map;

/// Mirrors `CreateDeploymentOptions.createDeployment`.
pub fn deployment(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    context.require(&["image"])?;
    let name = name(context)?;
    let command = &args.words[1..];
    let mut containers = Vec::new();
    for (index, image) in args.list("image").enumerate() {
        if index > 0 && !command.is_empty() {
            refuse!("cannot specify multiple --image options and command");
        }
        let name = container_name(context, image, index);
        let mut container = container(context, &name, image);
        if let Some(port) = args.int("port").filter(|port| index == 0 && *port >= 0) {
            container.insert("ports", vec![map! { "containerPort" => port }.into()]);
        }
        containers.push(container.into());
    }
    let labels = map! { "app" => name };
    let spec = map! {
        "replicas" => args.int("replicas").unwrap_or(1),
        "selector" => map! { "matchLabels" => labels.clone() },
        "strategy" => map! {},
        "template" => map! {
            "metadata" => map! { "labels" => labels.clone() },
            "spec" => map! { "containers" => containers },
        },
    };
    let mut target =
        generated(context, Kind::Deployment, name, map! { "spec" => spec, "status" => map! {} });
    *target.manifest.at_mut(&["metadata", "labels"]) = labels.into();
    finish(context, &target, "deployment:")
}

/// The last part of the image's path. Mirrors `buildPodSpec` and `sanitizeAndUniquify`.
fn container_name(context: &Context, image: &str, index: usize) -> String {
    let last = image.rsplit('/').next().unwrap_or(image);
    let name = last.split([':', '@']).next().unwrap_or(last);
    if !name.contains(['_', '.']) {
        return name.into();
    }
    format!("{}-{:05x}", name.replace(['_', '.'], "-"), context.arbitrary(index) >> 44)
}
