//! Whole writes, checked against what a real 1.34 API server answered.

mod messages;
mod patches;
mod verdicts;

use super::*;
use crate::value::Value;

fn yaml(text: &str) -> Value {
    crate::yaml::manifests(&format!("---\n{text}")).remove(0).unwrap()
}

fn kind_of(object: &Value) -> Kind {
    Kind::find(object["apiVersion"].text(), object["kind"].text()).unwrap()
}

/// The stored form of a create, or of an update of `old`.
fn write(manifest: &Value, old: Option<&Value>) -> Result<Value, Error> {
    let kind = kind_of(manifest);
    let mut object = decode(kind, manifest, Validation::Strict)?.value;
    default(kind, &mut object);
    if kind == Kind::Pod && old.is_none() {
        admit_pod_spec(object.at_mut(&["spec"]));
    }
    prepare(kind, &mut object, old, "uid");
    validate(kind, &object, old).map(|()| object)
}

/// A Deployment whose pods have this spec.
fn deployment(pod_spec: &str) -> Value {
    yaml(&format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web}}, spec: {{
          selector: {{matchLabels: {{app: web}}}},
          template: {{metadata: {{labels: {{app: web}}}}, spec: {pod_spec}}}}}}}"
    ))
}
