//! What the verbs that make up an object share: `create`, `run`, `expose` and `autoscale`.

use super::last_applied;
use crate::api::patch::{self, PatchType};
use crate::api::{Kind, Validation};
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::line::Verb;
use crate::kubectl::resolve::Target;
use crate::kubectl::server::Written;
use crate::map;
use crate::value::{Map, Value};

/// A new object: `body` with its type and name.
pub fn generated(context: &Context, kind: Kind, name: &str, mut body: Map) -> Target {
    let mut metadata = map! { "name" => name };
    if let Some(namespace) = context.args.text("namespace").filter(|_| kind.namespaced()) {
        metadata.insert("namespace", namespace);
    }
    body.insert("apiVersion", kind.api_version());
    body.insert("kind", kind.name());
    body.insert("metadata", metadata);
    Target { manifest: body.into(), ..Target::new(kind, context.namespace(), name) }
}

/// Creates the target's manifest, heeding `--save-config`.
pub fn submit(context: &mut Context, target: &Target) -> Result<Written, Failure> {
    let mut manifest = target.manifest.clone();
    // Only `create` gets as far as the annotation in a dry run on the client.
    if context.dry_run != DryRun::Client
        || !matches!(context.verb, Verb::Autoscale | Verb::Expose | Verb::Run)
    {
        last_applied::refresh(&mut manifest, context.args.is_on("save-config"));
    }
    context.create(target, &manifest)
}

/// Heeds `--overrides`.
pub fn apply_overrides(context: &mut Context, target: &mut Target) -> Result<(), Failure> {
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
        .map_err(Failure::of_client)?;
    let [version, kind] = ["apiVersion", "kind"].map(|field| target.manifest[field].text());
    if Kind::find(version, kind).is_none() {
        refuse!(
            "no kind {kind:?} is registered for version {version:?} in scheme \"pkg/scheme/scheme.go:28\""
        );
    }
    // kubectl reads the result into its own type, which drops unknown fields in silence.
    context.validation = Validation::Ignore;
    Ok(())
}
