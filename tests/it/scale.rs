//! Large clusters and long waits stay within the search's budget, and lose no outcome.

use kubedrill::explore::{self, Options};

use crate::common;

fn workload(kind: &str, spec: &str) -> String {
    format!("objects: [{}]\n", common::workload(kind, "web", spec))
}

fn scenario(nodes: usize, room: &str, objects: &str, steps: &[&str]) -> String {
    let nodes: String = (0..nodes).map(|at| format!("- {{name: n{at}, {room}}}\n")).collect();
    format!("nodes:\n{nodes}{objects}{}", common::steps(steps))
}

/// The outcomes of the last step, each as its rows with their nodes.
fn placed(text: &str, options: Options) -> Vec<Vec<String>> {
    let steps = explore::run(&common::scenario(text), &options).unwrap();
    let outcomes = steps[steps.len() - 1].outcomes.iter();
    outcomes.map(|each| common::rows(each, true)).collect()
}

#[test]
fn a_rollout_fills_many_alike_nodes_evenly() {
    for (nodes, room) in [(300, ""), (40, "pods: 110")] {
        let web = workload("Deployment", &format!("replicas: {},", nodes * 2));
        let text = scenario(nodes, room, &web, &["set image deploy/web main=v2"]);
        let steps = common::try_run(&text).unwrap();
        let [outcome] = &steps[0].outcomes[..] else { panic!("several outcomes on {nodes} nodes") };
        for node in (0..nodes).map(|at| format!("n{at}")) {
            let pods = outcome.pods.iter().filter(|pod| pod.node.as_deref() == Some(&node));
            assert_eq!(pods.count(), 2, "{node}");
        }
    }
}

#[test]
fn whole_rounds_give_what_single_pods_give() {
    for (nodes, first, then) in [(2, 1, 4), (3, 2, 4), (4, 2, 5)] {
        let scale = format!("scale rs/web --replicas={then}");
        let web = workload("ReplicaSet", &format!("replicas: {first},"));
        let steps = ["cordon n0", "scale rs/web --replicas=3", "uncordon n0", &scale];
        let text = scenario(nodes, "", &web, &steps);
        // With a limit on pods, every tie is followed.
        let limited = scenario(nodes, "pods: 110", &web, &steps);
        let every_order = Options { every_order: true, ..Options::default() };
        let count = placed(&text, Options::default()).len();
        assert_eq!(count, placed(&text, every_order).len(), "{text}");
        assert_eq!(count, placed(&limited, Options::default()).len(), "{text}");
    }
}

#[test]
fn a_leap_ends_where_the_rounds_of_a_rollout_end() {
    let one_by_one = "rollingUpdate: {maxSurge: 1, maxUnavailable: 0}";
    for (nodes, kind, spec) in [
        (3, "Deployment", format!("replicas: 61, strategy: {{{one_by_one}}},")),
        (60, "DaemonSet", String::new()),
        (60, "DaemonSet", format!("updateStrategy: {{{one_by_one}}},")),
    ] {
        let update = format!("set image {kind}/web main=v2");
        let text = scenario(nodes, "", &workload(kind, &spec), &["cordon n1", &update]);
        // A trace tells of every round.
        let traced = Options { trace: true, ..Options::default() };
        let [leapt, walked] = [Options::default(), traced].map(|options| {
            let steps = explore::run(&common::scenario(&text), &options).unwrap();
            let outcomes = steps[1].outcomes.iter().map(|each| {
                let mut nodes: Vec<_> = each.pods.iter().map(|pod| pod.node.clone()).collect();
                nodes.sort();
                (common::rows(each, false), nodes)
            });
            outcomes.collect::<Vec<_>>()
        });
        assert_eq!(leapt, walked, "{text}");
    }
}

#[test]
fn placement_counts_up_to_the_last_step_that_clears_a_node() {
    let web = workload("Deployment", "replicas: 40,");
    let update = "set image deploy/web main=v2";
    assert!(common::try_run(&scenario(2, "cpu: 8", &web, &[update])).is_ok());
    let sees = |steps: &[&str]| {
        let scenario = common::scenario(&scenario(2, "cpu: 8", &web, steps));
        [0, 1, 2].map(|step| scenario.sees_placement(step))
    };
    assert_eq!(sees(&[update, "label node n1 a=b"]), [false; 3]);
    assert_eq!(sees(&[update, "drain n1"]), [true, true, false]);
    assert_eq!(sees(&["delete node n1", update]), [true, false, false]);
}

#[test]
fn states_that_share_a_search_lose_no_split_of_a_stateful_set() {
    let web = workload("StatefulSet", "replicas: 7,");
    let text = scenario(3, "", &web, &["set image sts/web main=v2"]);
    // Counted apart: each pod in turn leaves its node, and goes to one with the fewest.
    assert_eq!(common::last_outcomes(&text).len(), 72);
}
