//! Adoption and garbage collection, where an object is on its way out or has a second owner.

use crate::common::{steps, try_run};

const HELD: &str = "apply: {apiVersion: apps/v1, kind: ReplicaSet, \
    metadata: {name: held, labels: {app: web}, finalizers: [example.com/hold]}, \
    spec: {replicas: 1, selector: {matchLabels: {app: web}}, \
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: v1}]}}}}";
const DELETE_HELD: &str = "delete rs held --wait=false";
const STRAY: &str = "run stray --image=v1 -l app=web";

/// The names of an object's owners after `lines`.
fn owners(object: &str, lines: &[&str]) -> String {
    let get = format!("get {object} -o 'jsonpath={{.metadata.ownerReferences[*].name}}'");
    let last = try_run(&steps(&[lines, &[&get]].concat())).unwrap().pop().unwrap();
    let [only] = &last.outcomes[..] else { panic!("several outcomes of {lines:?}") };
    assert!(!only.rejected, "{}", only.message);
    only.output.to_string()
}

#[test]
fn an_orphan_that_is_being_deleted_is_not_adopted() {
    let create = "create deployment web --image=v2";
    assert_eq!(owners("rs/held", &[HELD, create]), "web");
    assert_eq!(owners("rs/held", &[HELD, DELETE_HELD, create]), "");
}

#[test]
fn a_controller_that_is_being_deleted_adopts_nothing() {
    assert_eq!(owners("pod/stray", &[STRAY, HELD]), "held");
    assert_eq!(owners("pod/stray", &[HELD, DELETE_HELD, STRAY]), "");
}

#[test]
fn an_object_with_one_owner_left_only_forgets_the_other() {
    let gone = r#"{"apiVersion":"v1","kind":"ConfigMap","name":"gone","uid":"11111111-2222-3333-4444-555555555555"}"#;
    let add = format!(
        r#"patch pod stray --type=json -p '[{{"op":"add","path":"/metadata/ownerReferences/-","value":{gone}}}]'"#
    );
    assert_eq!(owners("pod/stray", &[STRAY, HELD, &add]), "held");
}
