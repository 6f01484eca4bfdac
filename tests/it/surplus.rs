//! Which pod a scale-down takes, and which ReplicaSet a Deployment's history drops.

use itertools::Itertools;
use kubedrill::outcome::PodRow;

use crate::common::{steps, try_run};

fn replica_set(name: &str, replicas: u32, meta: &str, spec: &str) -> String {
    format!(
        "apply: {{apiVersion: apps/v1, kind: ReplicaSet, metadata: {{{meta} name: {name}}}, \
         spec: {{replicas: {replicas}, selector: {{matchLabels: {{app: {name}}}}}, template: {{\
         metadata: {{labels: {{app: {name}}}}}, spec: {{{spec} containers: [{{name: c, image: v1}}]}}}}}}}}"
    )
}

/// Every pod that the ReplicaSet `web` can keep, when it is scaled to one after `lines`.
fn survivors(nodes: &str, lines: &[&str]) -> Vec<PodRow> {
    let steps = steps(&[lines, &["scale rs web --replicas=1"]].concat());
    let outcomes = try_run(&format!("nodes: [{nodes}]\n{steps}")).unwrap().pop().unwrap().outcomes;
    let pods = outcomes.iter().flat_map(|outcome| outcome.pods.iter());
    pods.filter(|pod| pod.name.starts_with("web")).cloned().collect()
}

#[test]
fn the_pods_of_a_sibling_replica_set_crowd_a_node_too() {
    let owned = "ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, \
                 uid: 11111111-2222-3333-4444-555555555555, controller: true}],";
    for (crowded, other) in [("a", "b"), ("b", "a")] {
        let sibling = replica_set("old", 1, owned, &format!("nodeName: {crowded},"));
        let kept = survivors("a, b", &[&replica_set("web", 2, owned, ""), &sibling]);
        assert_eq!(kept.iter().map(|pod| pod.node.as_deref()).collect_vec(), [Some(other)]);
    }
}

#[test]
fn of_ready_pods_the_one_that_turned_ready_last_goes_however_old_it_is() {
    let set = replica_set("web", 1, "", "");
    let aged = [&set, "wait: 8h", "scale rs web --replicas=2", "wait: 1h"];
    let births = |more: &[&str]| {
        survivors("a", &[&aged, more].concat()).iter().map(|pod| pod.born).collect_vec()
    };
    assert_eq!(births(&[]), [1]);
    assert_eq!(births(&["unready: web-#1", "ready: web-#1", "wait: 1m"]), [3]);
}

#[test]
fn history_drops_the_lowest_revision_and_not_the_oldest_replica_set() {
    let lines = [
        "create deployment web --image=app:1",
        r#"patch deployment web -p '{"spec":{"revisionHistoryLimit":2}}'"#,
        "set image deployment/web app=app:2",
        "set image deployment/web app=app:3",
        "rollout undo deployment/web --to-revision=1",
        "set image deployment/web app=app:4",
        "get rs -o 'jsonpath={.items[*].spec.template.spec.containers[0].image}'",
    ];
    let last = try_run(&steps(&lines)).unwrap().pop().unwrap();
    assert_eq!(last.outcomes[0].output.split(' ').sorted().join(" "), "app:1 app:3 app:4");
}
