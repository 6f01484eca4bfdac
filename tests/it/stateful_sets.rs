//! StatefulSets: the search's shortcuts, large sets, and what each misconception makes of one.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use kubedrill::cluster::Belief;
use kubedrill::explore::{self, Options};
use kubedrill::outcome::Outcome;
use kubedrill::outcome::names::without_last_number;
use rayon::prelude::*;

use crate::common;

const PARALLEL: &str = "podManagementPolicy: Parallel,";

fn scenario(replicas: usize, fields: &str, steps: &[&str]) -> String {
    let set = common::workload("StatefulSet", "db", &format!("replicas: {replicas}, {fields}"));
    format!("images: {{bad: pull-error}}\nobjects: [{set}]\n{}", common::steps(steps))
}

fn run(text: &str, options: Options) -> Vec<Vec<Outcome>> {
    let steps = explore::run(&common::scenario(text), &options);
    let steps = steps.unwrap_or_else(|fault| panic!("{fault}\n{text}"));
    steps.into_iter().map(|step| step.outcomes.to_vec()).collect()
}

/// The last step's outcomes, each pod as `name:image:born`.
fn last(text: &str, belief: Option<Belief>) -> Vec<String> {
    let brief = |outcome: &Outcome| {
        let pods = outcome.pods.iter();
        pods.map(|pod| format!("{}:{}:{}", without_last_number(&pod.name), pod.images[0], pod.born))
            .sorted()
            .join(" ")
    };
    let outcomes = run(text, Options { belief, ..Options::default() }).pop().unwrap();
    outcomes.iter().map(brief).sorted().dedup().collect()
}

#[test]
fn one_order_finds_what_every_order_finds() {
    let strategies = [
        "",
        "updateStrategy: {type: RollingUpdate},",
        "updateStrategy: {type: OnDelete},",
        "updateStrategy: {rollingUpdate: {partition: 1}},",
    ];
    let stories: [&[&str]; 3] = [
        &["set image sts/db main=bad", "delete pod db-0", "rollout undo sts/db", "delete pod db-1"],
        &["unready: db-1", "set image sts/db main=v2", "scale sts/db --replicas=3", "evict: db-0"],
        &["label pod db-0 app-", "scale sts/db --replicas=3", "delete sts db --cascade=foreground"],
    ];
    let cases = iproduct!(["", PARALLEL], strategies, stories).collect_vec();
    cases.into_par_iter().for_each(|(policy, strategy, steps)| {
        let text = scenario(2, &format!("{policy} {strategy}"), steps);
        let [cheap, full] = [false, true].map(|every_order| {
            let steps = run(&text, Options { every_order, ..Options::default() });
            let rows = |outcomes: &Vec<Outcome>| -> BTreeSet<_> {
                outcomes.iter().map(|each| common::rows(each, false)).collect()
            };
            steps.iter().map(rows).collect_vec()
        });
        assert_eq!(cheap, full, "{text}");
    });
}

#[test]
fn a_large_set_rolls_down_to_its_partition_and_shrinks() {
    for policy in ["", PARALLEL] {
        let fields = format!("{policy} updateStrategy: {{rollingUpdate: {{partition: 100}}}},");
        let text =
            scenario(500, &fields, &["set image sts/db main=v2", "scale sts/db --replicas=200"]);
        let pod = |at| if at < 100 { format!("db-{at}:v1:0") } else { format!("db-{at}:v2:1") };
        assert_eq!(last(&text, None), [(0..200).map(pod).sorted().join(" ")]);
    }
}

#[test]
fn each_belief_predicts_what_its_holder_would() {
    let (update, delete) = ("set image sts/db main=v2", "delete pod db-0");
    let cases: [(Belief, &str, &[&str]); 8] = [
        (Belief::ReplicasIsOneShot, delete, &["db-1:v1:0"]),
        (Belief::ReplicasIsOneShot, update, &["db-0:v2:1 db-1:v2:1"]),
        (Belief::DeletedPodComesBack, delete, &["db-0:v1:0 db-1:v1:0"]),
        (Belief::TemplateChangeUpdatesPods, update, &["db-0:v2:0 db-1:v2:0"]),
        (Belief::RolloutIsAllAtOnce, "set image sts/db main=bad", &["db-0:bad:1 db-1:bad:1"]),
        (Belief::UnreadyPodIsReplaced, "unready: db-0", &["db-0:v1:1 db-1:v1:0"]),
        (Belief::DeletingControllerLeavesPods, "delete sts db", &["db-0:v1:0 db-1:v1:0"]),
        (
            Belief::StatefulSetPodGetsNewName,
            update,
            &["db-*:v2:1 db-*:v2:1", "db-2:v2:1 db-3:v2:1"],
        ),
    ];
    for (belief, step, expected) in cases {
        assert_eq!(last(&scenario(2, "", &[step]), Some(belief)), expected, "{}", belief.id());
    }
}

#[test]
fn no_belief_changes_plain_scaling() {
    for (&belief, policy) in iproduct!(Belief::ALL, ["", PARALLEL]) {
        let text = scenario(2, policy, &["scale sts/db --replicas=1", "scale sts/db --replicas=3"]);
        assert_eq!(last(&text, Some(belief)), ["db-0:v1:0 db-1:v1:2 db-2:v1:2"], "{}", belief.id());
    }
}
