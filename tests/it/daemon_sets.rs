//! DaemonSets: the search's shortcuts, alike nodes, and what no recording can time.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use kubedrill::explore::{self, Options};
use rayon::prelude::*;

use crate::common;

const UNLIKE: &str = "{name: a, labels: {rack: one}}, {name: b, labels: {rack: two}}";
const SURGE: &str = "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},";

fn scenario(nodes: &str, fields: &str, steps: &[&str]) -> String {
    let (set, steps) = (common::workload("DaemonSet", "agent", fields), common::steps(steps));
    format!("nodes: [{nodes}]\nimages: {{bad: pull-error}}\nobjects: [{set}]\n{steps}")
}

/// The last step's outcomes, each with how many pods have which image and status.
fn last(text: &str) -> Vec<String> {
    let outcomes = common::try_run(text).unwrap().pop().unwrap().outcomes;
    let briefs = outcomes.iter().map(|outcome| {
        let pods = outcome.pods.iter().map(|pod| format!("{} {}", pod.images[0], pod.status));
        pods.sorted().dedup_with_count().map(|(count, pod)| format!("{count} {pod}")).join(", ")
    });
    briefs.sorted().collect()
}

#[test]
fn one_order_finds_what_every_order_finds() {
    let (good, bad) = ("set image ds/agent main=v2", "set image ds/agent main=bad");
    let stories: [&[&str]; 5] = [
        &[good, bad, "rollout undo ds/agent"],
        &["node-down: b", good, "node-up: b"],
        &["taint node b x=y:NoSchedule", bad, "evict: agent-#any"],
        &["unready: agent-#any", good, "wait: 25s"],
        &["run stray --image=v0 --labels=app=agent", "label pod agent-#1 app-", good],
    ];
    let cases = iproduct!(["", SURGE, "minReadySeconds: 10,"], stories).collect_vec();
    cases.into_par_iter().for_each(|(fields, steps)| {
        let text = scenario(UNLIKE, fields, steps);
        let [cheap, full] = [false, true].map(|every_order| {
            let options = Options { every_order, ..Options::default() };
            let steps = explore::run(&common::scenario(&text), &options).unwrap();
            let rows = steps.iter().map(|step| {
                step.outcomes.iter().map(|each| common::rows(each, true)).collect::<BTreeSet<_>>()
            });
            rows.collect_vec()
        });
        assert_eq!(cheap, full, "{text}");
    });
}

#[test]
fn alike_nodes_give_one_outcome_and_unlike_ones_a_choice() {
    let steps = ["set image ds/agent main=v2", "set image ds/agent main=bad"];
    let many = (0..200).map(|number| format!("n{number}")).join(", ");
    assert_eq!(last(&scenario(&many, "", &steps)), ["1 bad ImagePullBackOff, 199 v2 Running"]);
    assert_eq!(last(&scenario(UNLIKE, SURGE, &steps)), ["1 bad ImagePullBackOff, 2 v2 Running"; 2]);
}

#[test]
fn a_rollout_stalls_wherever_it_meets_a_silent_node() {
    assert_eq!(
        last(&scenario("a, b, c", "", &["node-down: c", "set image ds/agent main=v2"])),
        [
            "1 v1 Running, 1 v1 Terminating, 1 v2 Running",
            "1 v1 Terminating, 2 v2 Running",
            "2 v1 Running, 1 v1 Terminating"
        ]
    );
}

#[test]
fn a_node_whose_pods_keep_failing_backs_off() {
    let evict = "evict: agent-#any";
    assert_eq!(last(&scenario("a", "", &[evict; 2])), ["1 v1 Running"]);
    assert_eq!(last(&scenario("a", "", &[evict; 3])), ["1 v1 Evicted", "1 v1 Running"]);
    // The replacement was born before the wait, or in it.
    assert_eq!(last(&scenario("a", "", &[evict, evict, evict, "wait: 2s"])), ["1 v1 Running"; 2]);
}
