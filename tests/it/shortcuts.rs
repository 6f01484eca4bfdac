//! Shortcuts of the search that bear on where pods land, held against a search of every order.

use itertools::Itertools;
use kubedrill::explore::{self, Options};
use rayon::prelude::*;

use crate::common::{self, cron_job, job, workload};

fn scenario(nodes: &str, objects: &[String], steps: &[&str]) -> String {
    format!(
        "nodes: [{nodes}]\nimages: {{done: completes, boom: crashes, bad: pull-error}}\n\
         objects: [{}]\n{}",
        objects.join(", "),
        common::steps(steps)
    )
}

/// The pods on each node, and whether that is the node called `named`.
type Placement = Vec<(bool, Vec<String>)>;

/// Each step's outcomes.
fn placements(text: &str, every_order: bool) -> Vec<Vec<Placement>> {
    let options = Options { every_order, ..Options::default() };
    let steps = explore::run(&common::scenario(text), &options);
    let by_node = |outcome: &kubedrill::outcome::Outcome| {
        let pods = outcome.pods.iter().map(|pod| {
            let row = format!("{:?} {} {} {}", pod.owner, pod.images[0], pod.status, pod.born);
            (pod.node.clone(), row)
        });
        let nodes = pods.sorted().into_group_map().into_iter();
        nodes.map(|(node, rows)| (node.as_deref() == Some("named"), rows)).sorted().collect()
    };
    let steps = steps.unwrap_or_else(|fault| panic!("{fault}\n{text}")).into_iter();
    steps.map(|step| step.placements().map(by_node).sorted().collect()).collect()
}

fn assert_exact(texts: Vec<String>) {
    texts.par_iter().for_each(|text| {
        assert_eq!(placements(text, false), placements(text, true), "{text}");
    });
}

fn with_pod_spec(manifest: String, spec: &str) -> String {
    manifest.replace("containers:", &format!("{spec} containers:"))
}

fn with_cpu(manifest: String) -> String {
    manifest.replace("name: main,", "name: main, resources: {requests: {cpu: 1}},")
}

#[test]
fn places_that_are_left_open_are_dealt_in_every_way() {
    let web = workload("ReplicaSet", "web", "replicas: 1,");
    let indexed =
        job(3, 2, "done").replace("completions:", "completionMode: Indexed, completions:");
    let workloads = [
        with_cpu(job(5, 2, "done")),
        job(3, 3, "done"),
        indexed,
        job(1, 1, "boom").replace("completions:", "backoffLimit: 2, completions:"),
        cron_job("done", "successfulJobsHistoryLimit: 2,"),
    ];
    let clusters = [
        "a, b, c",
        "a, b, {name: named, labels: {disk: ssd}}",
        "{name: a, cpu: 2}, {name: b, cpu: 2}, {name: c, cpu: 2}",
        "{name: a, cpu: 4}, {name: b, cpu: 4}, {name: named, cpu: 3}",
        "{name: a, pods: 2}, {name: b, pods: 2}",
        "a, b, {name: named, taints: [{key: k, effect: PreferNoSchedule}]}",
    ];
    let texts = workloads.iter().cartesian_product(clusters).map(|(batch, nodes)| {
        let steps = [&format!("apply: {batch}"), "wait: 25s", "wait: 4m"];
        scenario(nodes, std::slice::from_ref(&web), &steps)
    });
    assert_exact(texts.collect());
}

#[test]
fn no_state_is_lost_where_the_pods_with_open_places_are_gone() {
    let brief =
        job(2, 2, "done").replace("completions:", "ttlSecondsAfterFinished: 0, completions:");
    let web = workload("ReplicaSet", "web", "replicas: 1,");
    let text = scenario("a, b, named", &[web], &[&format!("apply: {brief}"), "cordon named"]);
    assert_eq!(placements(&text, false)[0].len(), 2);
    assert_exact(vec![text]);
}

#[test]
fn a_pod_may_be_parked_or_find_that_its_rival_has_gone() {
    let shuns = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: \
                 [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: api}}}]}},";
    let web = |replicas| with_pod_spec(workload("ReplicaSet", "web", replicas), shuns);
    let api = workload("ReplicaSet", "api", "replicas: 1,");
    let swap = format!("apply: [{}, {api}]", web("replicas: 0,"));
    let text = scenario("a", &[web("replicas: 1,")], &[&swap]);
    assert_eq!(placements(&text, false)[0].len(), 2);
    assert_exact(vec![text]);
}

#[test]
fn the_trace_tells_of_the_node_that_a_pod_was_dealt() {
    let text = scenario("a, b, c", &[], &[&format!("apply: {}", job(4, 2, "done"))]);
    let options = Options { trace: true, turns: true, ..Options::default() };
    let step = explore::run(&common::scenario(&text), &options).unwrap().remove(0);
    assert_eq!(step.clusters.len(), 4);
    for cluster in &step.clusters {
        let turns = cluster.turns_of_step(1);
        let edits = turns.iter().flat_map(|turn| &turn.changes).flat_map(|edit| &edit.after);
        let versions = cluster.trace().into_iter().map(|entry| &entry.subject).chain(edits);
        let pods = versions.filter(|each| each.kind() == kubedrill::api::Kind::Pod);
        let bound = pods.filter(|pod| pod.pod().node.is_some()).collect_vec();
        assert!(bound.len() >= 16);
        for pod in bound {
            assert_eq!(pod.pod().node, cluster.by_id(pod.id).unwrap().pod().node);
        }
    }
}

#[test]
fn a_contended_rollout_lands_wherever_every_order_does() {
    let selector = "labelSelector: {matchLabels: {app: web}}, topologyKey: kubernetes.io/hostname";
    let spread = |when| {
        format!(
            "topologySpreadConstraints: [{{maxSkew: 1, whenUnsatisfiable: {when}, {selector}}}],"
        )
    };
    let apart = format!(
        "affinity: {{podAntiAffinity: {{preferredDuringSchedulingIgnoredDuringExecution: \
         [{{weight: 100, podAffinityTerm: {{{selector}}}}}]}}}},"
    );
    let cases = [
        ("a, b", spread("DoNotSchedule")),
        ("a, named", spread("ScheduleAnyway")),
        ("a, b", apart),
        ("{name: a, cpu: 2}, {name: b, cpu: 2}", String::new()),
        ("a, b", String::new()),
    ];
    let texts = cases.iter().cartesian_product(["v2", "bad"]).map(|((nodes, spec), image)| {
        let web = workload(
            "Deployment",
            "web",
            "replicas: 3, strategy: {rollingUpdate: {maxUnavailable: 1}},",
        );
        let update = format!("set image deploy/web main={image}");
        let steps = ["label node named a=b", &update];
        let steps = &steps[usize::from(!nodes.contains("named"))..];
        scenario(nodes, &[with_pod_spec(with_cpu(web), spec)], steps)
    });
    assert_exact(texts.collect());
}

#[test]
fn scaling_a_stuck_rollout_lets_old_and_new_pods_come_in_any_order() {
    let web = with_cpu(workload("Deployment", "web", "replicas: 4, minReadySeconds: 5,"));
    let steps =
        ["unready: web-#1-#any", "set image deploy/web main=bad", "scale deploy/web --replicas=5"];
    assert_exact(vec![scenario("{name: a, cpu: 3}, {name: b, cpu: 3}", &[web], &steps)]);
}

#[test]
fn a_quota_that_is_overdrawn_stops_a_rollout_with_any_old_pod_left() {
    let spec = "replicas: 2, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 1}},";
    let objects = [workload("Deployment", "web", spec), workload("ReplicaSet", "api", "")];
    let steps = ["create quota q --hard=pods=2", "set image deploy/web main=v2"];
    let text = scenario("a, b", &objects, &steps);
    assert_eq!(placements(&text, false)[1].len(), 2);
    assert_exact(vec![text]);
}

#[test]
fn a_quota_that_only_delays_a_rollout_adds_no_orders() {
    let rollout = |replicas, pods, bounds| {
        let spec = format!("replicas: {replicas}, strategy: {{rollingUpdate: {{{bounds}}}}},");
        let quota = format!("create quota q --hard=pods={pods}");
        let steps = [&*quota, "set image deploy/web main=v2"];
        scenario("a, b", &[workload("Deployment", "web", &spec)], &steps)
    };
    let bounds = ["maxSurge: 2, maxUnavailable: 0", "maxSurge: 2, maxUnavailable: 1"];
    assert_exact(
        (1..=3).cartesian_product(bounds).map(|(pods, it)| rollout(2, pods, it)).collect(),
    );
    assert_eq!(placements(&rollout(60, 61, ""), false)[1].len(), 1);
}
