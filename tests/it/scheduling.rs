//! The scheduler's shortcuts, and the kubelet's refusals, which no recording can show.

use std::collections::BTreeSet;

use kubedrill::explore::{self, Options};

use crate::common;

fn deployment(name: &str, replicas: u32, spec: &str, container: &str) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {name}}}, spec: {{\
         replicas: {replicas}, selector: {{matchLabels: {{app: {name}}}}}, template: {{\
         metadata: {{labels: {{app: {name}}}}}, \
         spec: {{{spec} containers: [{{{container} name: c, image: v1}}]}}}}}}}}"
    )
}

const ONE_CPU: &str = "resources: {requests: {cpu: 1}},";
const PORT: &str = "ports: [{containerPort: 80, hostPort: 80}],";

#[test]
fn batches_and_rivals_lose_no_outcome() {
    let apart = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: \
                 [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}]}},";
    let zoned = "{name: a, labels: {topology.kubernetes.io/zone: p}}, \
                 {name: b, labels: {topology.kubernetes.io/zone: q}}, c";
    for (nodes, spec, container) in [
        ("{name: a, cpu: 2}", "", ONE_CPU),
        ("{name: a, cpu: 64}", "", ONE_CPU),
        ("a, b", "", PORT),
        ("a, b", apart, ""),
        (zoned, "", ""),
        ("a, b, {name: c, labels: {disk: ssd}}", "", ""),
    ] {
        let (web, db) = (deployment("web", 2, spec, container), deployment("db", 1, "", container));
        let text = format!(
            "nodes: [{nodes}]\nsteps:\n- apply: [{web}, {db}]\n\
             - run: kubectl set image deploy/db c=v2\n- run: kubectl scale deploy/web --replicas=3"
        );
        let [cheap, full] = [false, true].map(|every_order| {
            let options = Options { every_order, ..Options::default() };
            let steps = explore::run(&common::scenario(&text), &options).unwrap();
            let views = steps.iter().map(|step| {
                let rows = step.outcomes.iter().map(|each| common::rows(each, false));
                (step.outcomes.len(), rows.collect::<BTreeSet<_>>())
            });
            views.collect::<Vec<_>>()
        });
        assert_eq!(cheap, full, "{text}");
    }
}

#[test]
fn a_kubelet_refuses_a_bound_pod_that_does_not_fit() {
    for (room, container, reason) in [
        ("cpu: 1", ONE_CPU, "OutOfcpu"),
        ("pods: 1", "", "OutOfpods"),
        ("cpu: 1", PORT, "NodePorts"),
    ] {
        let [first, second] = ["first", "second"].map(|name| {
            format!(
                "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, \
                 spec: {{nodeName: a, containers: [{{{container} name: c, image: v1}}]}}}}"
            )
        });
        let text =
            format!("nodes: [{{name: a, {room}}}]\nobjects: [{first}]\nsteps: [apply: {second}]");
        let steps = explore::run(&common::scenario(&text), &Options::default()).unwrap();
        let statuses: Vec<_> = steps[0].outcomes[0].pods.iter().map(|pod| &*pod.status).collect();
        assert_eq!(statuses, ["Running", reason]);
    }
}
