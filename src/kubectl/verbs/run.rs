//! `kubectl run`.

use super::delete::read_options;
use super::forms::{check_env_name, is_image_reference, parse_labels, parse_number, variable};
use super::generator::{apply_overrides, generated, submit};
use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};

use crate::map;
use crate::value::{Map, Str, Value};

/// Mirrors `RunOptions.Run` and the `BasicPod` generator.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    context.require(&["image"])?;
    // They are for `--rm` alone, but are checked without it.
    read_options(context)?;
    let Some((name, words)) = args.words.split_first().filter(|_| args.dash != Some(0)) else {
        return Err(context.misuse("NAME is required for run"));
    };
    if args.seconds("pod-running-timeout").is_some_and(|seconds| seconds <= 0) {
        return Err(context.misuse("--pod-running-timeout must be higher than zero"));
    }
    let container = container(context, name, words)?;
    let port = container["ports"].items().first().map(|port| port["containerPort"].clone());
    if args.is_on("expose") && port.is_none() {
        return Err(context.misuse("--port must be set when exposing a service"));
    }
    let restart = args.text("restart").unwrap_or("Always");
    if !matches!(restart, "Always" | "OnFailure" | "Never") {
        return Err(context.misuse(format_args!("invalid restart policy: {restart}")));
    }
    let given_labels = args.text("labels").map(parse_labels).transpose()?;
    let labels = given_labels.clone().unwrap_or_else(|| map! { "run" => name.clone() });
    let spec = map! {
        "containers" => vec![container.into()],
        "dnsPolicy" => "ClusterFirst",
        "restartPolicy" => restart,
    };
    let mut pod = generated(context, Kind::Pod, name, map! { "spec" => spec, "status" => map! {} });
    *pod.manifest.at_mut(&["metadata", "labels"]) = labels.clone().into();
    for pair in args.all("annotations") {
        let Some((key, value)) = pair.split_once('=').filter(|(key, _)| !key.is_empty()) else {
            refuse!("invalid annotations format: {pair}");
        };
        *pod.manifest.at_mut(&["metadata", "annotations", key]) = value.into();
    }
    apply_overrides(context, &mut pod)?;
    context.record(&mut pod.manifest);
    let written = submit(context, &pod)?;
    let exposed = match port.filter(|_| args.is_on("expose")) {
        Some(port) => expose(context, name, port, given_labels, labels),
        None => Ok(()),
    };
    context.report(&pod, &written, "created")?;
    exposed
}

fn container(context: &Context, name: &Str, words: &[Str]) -> Result<Map, Failure> {
    let args = context.args;
    let Some(image) = args.text("image") else { refuse!("--image is required") };
    if !is_image_reference(image) {
        refuse!("Invalid image name {image:?}: invalid reference format");
    }
    let mut container = map! { "name" => name.clone(), "image" => image, "resources" => map! {} };
    match args.text("image-pull-policy") {
        Some(policy @ ("Always" | "IfNotPresent" | "Never")) => {
            container.insert("imagePullPolicy", policy)
        }
        Some(other) => {
            return Err(context.misuse(format_args!("invalid image pull policy: {other}")));
        }
        None => {}
    }
    if !words.is_empty() {
        let field = if args.is_on("command") { "command" } else { "args" };
        container.insert(field, Value::from_iter(words.iter().cloned()));
    }
    for pair in args.all("env") {
        let Some((name, value)) =
            pair.split_once('=').filter(|(name, _)| check_env_name(name).is_ok())
        else {
            refuse!("invalid env: {pair}");
        };
        container.entry("env").items_mut().push(variable(name, value).into());
    }
    if let Some(port) = args.text("port") {
        container.insert("ports", vec![map! { "containerPort" => parse_number(port)? }.into()]);
    }
    if args.is_on("privileged") {
        container.insert("securityContext", map! { "privileged" => true });
    }
    Ok(container)
}

fn expose(
    context: &mut Context,
    name: &str,
    port: Value,
    labels: Option<Map>,
    selector: Map,
) -> Result<(), Failure> {
    let ports =
        vec![map! { "protocol" => "TCP", "port" => port.clone(), "targetPort" => port }.into()];
    let body = map! {
        "spec" => map! { "ports" => ports, "selector" => selector },
        "status" => map! { "loadBalancer" => map! {} },
    };
    let mut service = generated(context, Kind::Service, name, body);
    if let Some(labels) = labels {
        *service.manifest.at_mut(&["metadata", "labels"]) = labels.into();
    }
    let written = submit(context, &service)?;
    context.report(&service, &written, "created")
}
