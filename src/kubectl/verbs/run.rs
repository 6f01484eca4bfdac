//! `kubectl run`.

use super::create::{generated, submit};
use super::set::check_env_name;
use crate::api::patch::{self, PatchType};
use crate::api::{Kind, Validation};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::Target;
use crate::map;
use crate::value::{Map, Str, Value};

/// Mirrors `RunOptions.Run` and the `BasicPod` generator.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    if !args.has("image") {
        refuse!(r#"required flag(s) "image" not set"#);
    }
    let Some((name, words)) = args.words.split_first().filter(|_| args.dash != Some(0)) else {
        return Err(context.misuse("NAME is required for run"));
    };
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
    let spec = map! { "containers" => vec![container.into()], "restartPolicy" => restart, "dnsPolicy" => "ClusterFirst" };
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
        container.entry("env").items_mut().push(map! { "name" => name, "value" => value }.into());
    }
    if let Some(port) = args.text("port") {
        let port: i64 =
            port.parse().map_err(|_| format!("strconv.Atoi: parsing {port:?}: invalid syntax"))?;
        if port > 0 {
            container.insert("ports", vec![map! { "containerPort" => port }.into()]);
        }
    }
    if args.is_on("privileged") {
        container.insert("securityContext", map! { "privileged" => true });
    }
    Ok(container)
}

/// Mirrors `generate.ParseLabels`.
pub(super) fn parse_labels(text: &str) -> Result<Map, Failure> {
    let pair = |part| match str::split_once(part, '=') {
        Some(("", _)) => refuse!("unexpected empty label key"),
        Some((key, value)) if !value.contains('=') => Ok((key, value)),
        _ => refuse!("unexpected label spec: {part}"),
    };
    text.split(',').map(pair).collect()
}

pub(super) fn apply_overrides(context: &mut Context, target: &mut Target) -> Result<(), Failure> {
    let Some(overrides) = context.args.text("overrides") else { return Ok(()) };
    let type_name = context.args.text("override-type").unwrap_or("merge");
    let patch_type = match type_name {
        "merge" => PatchType::Merge,
        "strategic" => PatchType::Strategic,
        "json" => PatchType::Json,
        _ => refuse!("invalid override type: {type_name}"),
    };
    let overrides = Value::from_json(overrides).map_err(|_| "Invalid JSON Patch")?;
    target.manifest = patch::apply(target.kind, patch_type, &target.manifest, &overrides)
        .map_err(|refusal| refusal.message)?;
    // kubectl reads the result into its own type, which drops unknown fields in silence.
    context.validation = Validation::Ignore;
    Ok(())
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

/// The grammar of `[HOST[:PORT]/]PATH[:TAG][@DIGEST]`, as in `reference.ReferenceRegexp`.
fn is_image_reference(image: &str) -> bool {
    let made_of = |text: &str, others: &str| {
        !text.is_empty()
            && text.chars().all(|letter| letter.is_ascii_alphanumeric() || others.contains(letter))
    };
    let is_lower = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    let is_component = |text: &str| {
        let is_separator =
            |gap: &str| matches!(gap, "." | "_" | "__") || gap.bytes().all(|byte| byte == b'-');
        text.starts_with(is_lower)
            && text.ends_with(is_lower)
            && text.split(is_lower).all(is_separator)
    };
    let is_host = |text: &str| {
        let (host, port) = text.split_once(':').unwrap_or((text, "0"));
        let is_label = |label: &str| made_of(label, "-") && label.trim_matches('-') == label;
        host.split('.').all(is_label) && port.parse::<u64>().is_ok()
    };
    let is_digest = |text: &str| {
        text.split_once(':').is_some_and(|(algorithm, hex)| {
            made_of(algorithm, "-_+.")
                && hex.len() >= 32
                && hex.bytes().all(|byte| byte.is_ascii_hexdigit())
        })
    };
    let (rest, digest) =
        image.split_once('@').map_or((image, None), |(rest, digest)| (rest, Some(digest)));
    let (name, tag) =
        rest.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).unwrap_or((rest, "latest"));
    let path =
        name.split_once('/').filter(|(first, _)| is_host(first)).map_or(name, |(_, path)| path);
    path.split('/').all(is_component)
        && (made_of(tag, "_.-") && tag.len() <= 128 && !tag.starts_with(['.', '-']))
        && digest.is_none_or(is_digest)
}

#[cfg(test)]
mod tests {
    use super::is_image_reference;

    #[test]
    fn image_references_follow_the_registry_grammar() {
        let digest = format!("a/b@sha256:{}", "0f".repeat(32));
        for good in ["nginx", "nginx:1.27-Alpine", "Host.io:5000/a__b/c--d:_x", &digest] {
            assert!(is_image_reference(good), "{good}");
        }
        for bad in
            ["Nginx", "nginx:", "nginx:-1", "a//b", "a..b", "a b", "nginx:1:2", "a@sha256:0f"]
        {
            assert!(!is_image_reference(bad), "{bad}");
        }
    }
}
