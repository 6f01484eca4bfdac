//! What must hold of every settled cluster, on seeded random scenarios.

use std::collections::BTreeSet;

use kubedrill::api::Kind;
use kubedrill::cluster::{Cluster, Effect};
use kubedrill::controllers::{self, Task, Ties};
use kubedrill::explore::{self, Exploration, Options};
use kubedrill::scenario::Scenario;
use rayon::prelude::*;

use crate::common;
use crate::random_scenario::Generator;

fn seeds(quick: u64) -> std::ops::Range<u64> {
    0..std::env::var("KUBEDRILL_SEEDS").map_or(quick, |count| count.parse().unwrap())
}

/// Scenarios over all kinds, without those whose steps name a pod that is not there.
fn mixed(count: u64, most_replicas: u32) -> impl ParallelIterator<Item = (String, Scenario)> {
    seeds(count).into_par_iter().filter_map(move |seed| {
        let text = Generator::new(seed, most_replicas).mixed(5);
        let scenario = common::scenario(&text);
        match explore::run(&scenario, &Options::default()) {
            Ok(_) => Some((text, scenario)),
            Err(fault) if fault.to_string().contains("cannot happen to pod") => None,
            Err(fault) => panic!("{fault}\n{text}"),
        }
    })
}

fn rivals(
    count: u64,
    most_replicas: u32,
    steps: usize,
) -> impl ParallelIterator<Item = (String, Scenario)> {
    seeds(count).into_par_iter().map(move |seed| {
        let text = Generator::new(seed, most_replicas).rivals(steps);
        let scenario = common::scenario(&text);
        (text, scenario)
    })
}

fn for_every_settled_cluster(
    scenarios: impl ParallelIterator<Item = (String, Scenario)>,
    holds: impl Fn(&Cluster) -> bool + Sync,
) {
    scenarios.for_each(|(text, scenario)| {
        let mut exploration = Exploration::start(&scenario, Options::default()).unwrap();
        for step in &scenario.steps {
            exploration.step(step).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
            assert!(exploration.clusters().all(&holds), "after step {} of\n{text}", step.number);
        }
    });
}

#[test]
fn a_pod_has_at_most_one_controller_and_it_exists() {
    for_every_settled_cluster(rivals(150, 4, 8).chain(mixed(150, 3)), |cluster| {
        cluster.all(Kind::Pod).all(|pod| {
            let controllers = pod.meta.owners.iter().filter(|owner| owner.controller).count();
            controllers == usize::from(cluster.controller_of(pod).is_some())
        })
    });
}

#[test]
fn a_settled_replica_set_owns_exactly_its_count() {
    for_every_settled_cluster(rivals(150, 4, 8), |cluster| {
        cluster.all(Kind::ReplicaSet).chain(cluster.all(Kind::ReplicationController)).all(|set| {
            let spec = set.workload();
            let pods: Vec<_> = cluster.controlled(set, Kind::Pod).collect();
            pods.len() as i64 == spec.replicas
                && pods.iter().all(|pod| spec.selector.matches(&pod.meta.labels))
        })
    });
}

/// Asks every controller about every object, so it also finds a wake-up that was missed.
#[test]
fn settling_again_changes_nothing() {
    for_every_settled_cluster(rivals(150, 4, 8).chain(mixed(150, 3)), |cluster| {
        let tasks = cluster.objects().flat_map(|object| match object.kind() {
            Kind::Pod if object.pod().node.is_none() => {
                vec![Task::Collect(object.id), Task::Schedule(object.id)]
            }
            Kind::Pod => [Task::Collect, Task::Evict, Task::Kubelet, Task::Schedule]
                .map(|task| task(object.id))
                .to_vec(),
            _ => vec![Task::Collect(object.id), Task::sync(object.id)],
        });
        let moves = tasks
            .chain([Task::MonitorNodes])
            .flat_map(|task| controllers::plan(cluster, task, Ties::All).unwrap().moves);
        // A real DaemonSet's counts stay stale too, after a change of nodes that moves no pod.
        moves.flatten().all(
            |write| matches!(write.effect, Effect::Update(set) if set.kind() == Kind::DaemonSet),
        )
    });
}

#[test]
fn the_cheap_search_finds_what_a_search_of_every_order_finds() {
    rivals(60, 2, 7).chain(mixed(60, 2)).for_each(|(text, scenario)| {
        let [cheap, full] = [false, true].map(|every_order| {
            let steps = explore::run(&scenario, &Options { every_order, ..Options::default() });
            let steps = steps.unwrap_or_else(|fault| panic!("{fault}\n{text}")).into_iter();
            let views = steps.map(|step| {
                let rows: BTreeSet<_> =
                    step.outcomes.iter().map(|each| common::rows(each, false)).collect();
                (step.outcomes.len(), rows)
            });
            views.collect::<Vec<_>>()
        });
        for (number, (cheap, full)) in cheap.iter().zip(&full).enumerate() {
            assert!(
                cheap == full,
                "step {} of\n{text}\ncheap: {cheap:#?}\nfull: {full:#?}",
                number + 1
            );
        }
    });
}
