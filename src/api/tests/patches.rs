//! Strategic patches, and the three-way patch of `kubectl apply`.

use super::*;

fn stored(pod_spec: &str) -> Value {
    write(&deployment(pod_spec), None).unwrap()
}

fn patched(current: &Value, patch: &Value) -> Value {
    patch::apply(Kind::Deployment, PatchType::Strategic, current, patch).unwrap()
}

fn container_names(deployment: &Value) -> Vec<&str> {
    let containers = deployment.at(&["spec", "template", "spec", "containers"]).items();
    containers.iter().map(|container| container["name"].text()).collect()
}

fn apply_patch(last: &Value, wanted: &Value, current: &Value) -> Value {
    patch::three_way(Kind::Deployment, last, wanted, current, true).unwrap()
}

#[test]
fn a_patch_puts_a_new_container_first() {
    let current = stored("{containers: [{name: a, image: a}]}");
    let after = patched(&current, &deployment("{containers: [{name: b, image: b}]}"));
    assert_eq!(container_names(&after), ["b", "a"]);
}

#[test]
fn a_container_without_a_name_cannot_be_merged() {
    let current = stored("{containers: [{name: a, image: a}]}");
    let patch = deployment("{containers: [{image: b}]}");
    let patched = patch::apply(Kind::Deployment, PatchType::Strategic, &current, &patch);
    let Err(crate::api::Error::Refused(refusal)) = patched else { panic!("{patched:?}") };
    assert_eq!(refusal.message, "map: map[image:b] does not contain declared merge key: name");
}

#[test]
fn a_wrong_type_in_a_strategic_patch_has_its_own_words() {
    let patch = yaml("spec: {paused: 'true'}");
    let current = stored("{containers: [{name: a, image: a}]}");
    let after = patched(&current, &patch);
    let decoded = decode_patched(
        Kind::Deployment,
        &after,
        &current,
        PatchType::Strategic,
        &patch,
        Validation::Strict,
    );
    assert_eq!(
        decoded.unwrap_err().message,
        r#"patch: Invalid value: "map[spec:map[paused:true]]": unrecognized type: bool"#
    );
}

#[test]
fn a_json_patch_reaches_across_the_object_and_leaves_the_rest_shared() {
    let current = stored("{containers: [{name: a, image: a}, {name: b, image: b}]}");
    let apply = |patch| patch::apply(Kind::Deployment, PatchType::Json, &current, &yaml(patch));
    let after = apply(
        "[{op: remove, path: /spec/template/spec/containers/-2},
          {op: copy, from: /spec/template/metadata/labels/app, path: /spec/template/spec/hostname}]",
    );
    let after = after.unwrap();
    assert_eq!(container_names(&after), ["b"]);
    assert_eq!(after["spec"]["template"]["spec"]["hostname"].text(), "web");
    let labels = |object: &Value| object["spec"]["selector"]["matchLabels"].map().clone();
    assert!(labels(&after).is_shared_with(&labels(&current)));
    let after = apply("[{op: add, path: /spec/selector/matchLabels/a~1b, value: c}]").unwrap();
    assert_eq!(labels(&after)["a/b"].text(), "c");
    assert!(apply("[{op: add, path: /metadata/labels/a, value: b}]").is_err());
    assert!(apply("[{op: add, path: spec/paused, value: true}]").is_err());
    assert!(
        apply("[{op: remove, path: /spec/strategy}, {op: remove, path: /spec/strategy/type}]")
            .is_err()
    );
}

#[test]
fn directives_delete_items_and_retain_keys() {
    let mut current =
        stored("{containers: [{name: a, image: a}, {name: b, image: b}, {name: c, image: c}]}");
    *current.at_mut(&["metadata", "finalizers"]) = yaml("[x/a, x/b, x/c]");
    let patch = yaml(
        "{metadata: {$deleteFromPrimitiveList/finalizers: [x/c, x/a]},
          spec: {replicas: null, strategy: {$retainKeys: [type], type: Recreate},
            template: {spec: {containers: [{name: c, $patch: delete}, {name: a, $patch: delete}]}}}}",
    );
    let after = patched(&current, &patch);
    assert_eq!(after["metadata"]["finalizers"], yaml("[x/b]"));
    assert_eq!(after["spec"]["strategy"], yaml("type: Recreate"));
    assert!(!after["spec"].map().contains("replicas"));
    assert_eq!(container_names(&after), ["b"]);
}

#[test]
fn applying_the_same_file_again_patches_nothing() {
    let spec = "{containers: [{name: a, image: a, resources: {}, ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]}]}";
    assert_eq!(apply_patch(&deployment(spec), &deployment(spec), &stored(spec)).to_json(), "{}");
}

#[test]
fn apply_removes_only_what_it_applied() {
    let last = deployment("{hostname: h, containers: [{name: a, image: a}]}");
    let wanted = deployment("{containers: [{name: b, image: b}]}");
    let current = stored(
        "{hostname: h, subdomain: s, containers: [{name: a, image: a}, {name: side, image: s}]}",
    );
    let after = patched(&current, &apply_patch(&last, &wanted, &current));
    let spec = after.at(&["spec", "template", "spec"]);
    assert_eq!((spec["hostname"].as_str(), spec["subdomain"].as_str()), (None, Some("s")));
    assert_eq!(container_names(&after), ["side", "b"]);
}

#[test]
fn apply_clears_the_defaults_of_another_strategy() {
    let spec = "{containers: [{name: a, image: a}]}";
    let mut wanted = deployment(spec);
    *wanted.at_mut(&["spec", "strategy", "type"]) = "Recreate".into();
    let after = patched(&stored(spec), &apply_patch(&deployment(spec), &wanted, &stored(spec)));
    assert_eq!(after["spec"]["strategy"], yaml("type: Recreate"));
}

#[test]
fn without_overwrite_a_field_changed_by_others_conflicts() {
    let [one, two, three] = [1, 2, 3]
        .map(|tag| deployment(&format!("{{containers: [{{name: a, image: 'a:{tag}'}}]}}")));
    assert!(patch::three_way(Kind::Deployment, &one, &two, &one, false).is_ok());
    let conflict = patch::three_way(Kind::Deployment, &one, &two, &three, false).unwrap_err();
    assert!(conflict.contains("conflicts with changes made from original to current"));
}
