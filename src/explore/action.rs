//! Doing one action of a scenario to every world.

use std::iter::repeat_n;
use std::sync::Arc;

use itertools::Itertools;

use super::budget::check_states;
use super::replay;
use super::settle::{Search, Visited};
use super::world::World;
use crate::api::Kind;
use crate::cluster::{Cluster, Halt, Object, Write};
use crate::controllers::kubelet::{self, Incident};
use crate::controllers::{Move, Task, node_lifecycle};
use crate::kubectl::{Command, Reply};
use crate::scenario::Action;
use crate::value::Str;

/// Worlds after an action, each with what the command replied there.
pub type Ends = Vec<(World, Reply)>;

/// Does a step's action. The worlds that it returns have yet to settle.
pub fn perform(
    action: &Action,
    worlds: Vec<World>,
    print: bool,
    search: &mut Search,
) -> Result<Ends, Halt> {
    let (pod, incident) = match action {
        Action::Run { command, .. } | Action::Apply { command, .. } => {
            return run(command, worlds, print, search);
        }
        Action::Wait(seconds) => return wait(worlds, *seconds as i64, search),
        Action::NodeDown(name) => return set_silent(worlds, name, true),
        Action::NodeUp(name) => return set_silent(worlds, name, false),
        Action::Load { kind, name, millicores } => {
            return worlds.into_iter().map(|world| load(world, *kind, name, *millicores)).collect();
        }
        Action::Ready(pod) => (pod, Incident::Probe { passes: true }),
        Action::Unready(pod) => (pod, Incident::Probe { passes: false }),
        Action::Exit { pod, code } => (pod, Incident::Exit { code: *code }),
        Action::Evict(pod) => (pod, Incident::Eviction),
    };
    let mut ends = Vec::new();
    let all = worlds.len();
    for (nth, world) in worlds.into_iter().enumerate() {
        search.budget.begin_state(nth, all);
        let writes = suffer(&world.cluster, pod, incident)?;
        search.budget.pay_for_way(&world.cluster)?;
        for (world, write) in repeat_n(world, writes.len()).zip(writes) {
            search.budget.pay_for_search(&world.cluster)?;
            ends.push(after(world, write)?);
        }
    }
    Ok(ends)
}

pub fn run(
    command: &Command,
    worlds: Vec<World>,
    print: bool,
    search: &mut Search,
) -> Result<Ends, Halt> {
    let prefixes = command.any_handles();
    let (mut ends, all) = (Vec::with_capacity(worlds.len()), worlds.len());
    for (nth, world) in worlds.into_iter().enumerate() {
        search.budget.begin_state(nth, all);
        if prefixes.is_empty() {
            replay::execute(command, world, print, search, &mut ends)?;
            continue;
        }
        let mut variants = vec![command.clone()];
        for prefix in &prefixes {
            let pods = any_of(&world.cluster, Some(command.namespace()), prefix);
            if pods.is_empty() {
                // The handle stays, and the command does not find it.
                refuse_deployment_prefix(&world.cluster, command.namespace(), prefix)?;
                continue;
            }
            check_states(&world.cluster, variants.len() * pods.len())?;
            let pairs = variants.iter().cartesian_product(pods);
            variants = pairs.map(|(variant, pod)| variant.with_pod(prefix, pod.name())).collect();
        }
        search.budget.pay_for_way(&world.cluster)?;
        for (variant, world) in variants.iter().zip(repeat_n(world, variants.len())) {
            replay::execute(variant, world, print, search, &mut ends)?;
        }
    }
    Ok(ends)
}

/// A Deployment's pods have two generated parts, which is easy to forget.
fn refuse_deployment_prefix(cluster: &Cluster, namespace: &str, prefix: &str) -> Result<(), Halt> {
    let has = |kind| cluster.get(kind, namespace, prefix).is_some();
    if !has(Kind::Deployment) || has(Kind::ReplicaSet) || has(Kind::ReplicationController) {
        return Ok(());
    }
    Err(Halt::Invalid {
        cause: format!(
            "{prefix}-#any names no pod: a Deployment's pods are named after its ReplicaSets"
        ),
        fix: format!("write {prefix}-#1-#any for a pod of its first ReplicaSet"),
    })
}

/// One of each sort of pod that `PREFIX-#any` can be.
fn any_of<'a>(cluster: &'a Cluster, namespace: Option<&str>, prefix: &str) -> Vec<&'a Arc<Object>> {
    let has_prefix = |pod: &Object| {
        let number = pod.name().strip_prefix(prefix).and_then(|rest| rest.strip_prefix("-#"));
        number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let nodes = cluster.node_classes();
    cluster
        .all(Kind::Pod)
        .filter(|pod| has_prefix(pod) && !pod.meta.is_deleting())
        .filter(|pod| namespace.is_none_or(|namespace| pod.meta.namespace == namespace))
        .unique_by(|pod| (pod.likeness(), pod.pod().node.as_deref().map(|node| nodes.of(node))))
        .collect()
}

/// The write for each pod that `name` can be. A name in `default` hides those elsewhere.
fn suffer(cluster: &Cluster, name: &str, incident: Incident) -> Result<Vec<Write>, Halt> {
    let mut pods = match name.strip_suffix("-#any") {
        Some(prefix) => any_of(cluster, None, prefix),
        None => cluster.all(Kind::Pod).filter(|pod| pod.name() == name).collect(),
    };
    if pods.iter().any(|pod| pod.meta.namespace == "default") {
        pods.retain(|pod| pod.meta.namespace == "default");
    }
    if !pods.iter().map(|pod| &pod.meta.namespace).all_equal() {
        let fix = "give the pods different names".into();
        return Err(Halt::Invalid { cause: format!("{name} is a pod in several namespaces"), fix });
    }
    let (writes, mut refusals): (Vec<_>, Vec<_>) =
        pods.iter().map(|pod| kubelet::suffer(cluster, pod, incident)).partition_result();
    if !writes.is_empty() {
        return Ok(writes);
    }
    let running = cluster.all(Kind::Pod).filter(|pod| pod.pod().is_ready()).map(|pod| pod.name());
    let running = running.take(8).join(", ");
    Err(Halt::Invalid {
        cause: format!(
            "this cannot happen to pod {name}: {}",
            refusals.pop().unwrap_or("there is none")
        ),
        fix: if running.is_empty() {
            "name a running pod".into()
        } else {
            format!("name a running pod: {running}")
        },
    })
}

fn set_silent(worlds: Vec<World>, name: &Str, silent: bool) -> Result<Ends, Halt> {
    let silence = |world: World| {
        let node = world.cluster.get(Kind::Node, "", name).ok_or_else(|| Halt::Invalid {
            cause: format!("node {name} has been deleted"),
            fix: "name a node that still exists".into(),
        })?;
        let write = node_lifecycle::set_silent(&world.cluster, node, silent);
        after(world, write)
    };
    worlds.into_iter().map(silence).collect()
}

/// A name in `default` hides those elsewhere.
fn load(mut world: World, kind: Kind, name: &str, millicores: i64) -> Result<(World, Reply), Halt> {
    let named = world.cluster.all(kind).filter(|workload| workload.name() == name).collect_vec();
    let target = match (world.cluster.get(kind, "default", name), &named[..]) {
        (Some(target), _) | (_, &[target]) => target.clone(),
        (_, []) => {
            let cause = format!("there is no {kind} {name} to put the load on");
            return Err(Halt::Invalid { cause, fix: "name one that exists at this step".into() });
        }
        _ => {
            let cause = format!("{name} is a {kind} in several namespaces");
            return Err(Halt::Invalid { cause, fix: "give them different names".into() });
        }
    };
    world.cluster.set_load(&target, millicores);
    world.agenda.wake_autoscalers(&world.cluster);
    Ok((world, Reply::default()))
}

fn after(mut world: World, write: Write) -> Result<(World, Reply), Halt> {
    world.commit(Task::MonitorNodes, Move::from_iter([write]))?;
    Ok((world, Reply::default()))
}

/// Moves all clocks from timer to timer together, so that worlds which meet again are merged.
fn wait(worlds: Vec<World>, seconds: i64, search: &mut Search) -> Result<Ends, Halt> {
    let mut ends = Vec::new();
    let next_timer = |worlds: &[World]| worlds.iter().filter_map(|it| it.agenda.next_timer()).min();
    let by_clock = worlds.into_iter().into_group_map_by(|world| world.cluster.now().clock);
    for (start, mut worlds) in by_clock.into_iter().sorted_by_key(|(start, _)| *start) {
        let (end, total, mut timers) = (start + seconds, search.budget.total(), 0);
        while let Some(due) = next_timer(&worlds).filter(|due| *due <= end) {
            search.budget.foresee_wait(total, timers, due - start, seconds);
            timers += 1;
            let (mut visited, all) = (Visited::default(), worlds.len());
            for (nth, mut world) in std::mem::take(&mut worlds).into_iter().enumerate() {
                world.move_clock_to(due);
                search.budget.begin_state(nth, all);
                search.budget.is_on_first_way &= ends.is_empty();
                search.settle_openly(world, &mut visited, &mut worlds)?;
            }
            worlds = search.merge(worlds)?;
        }
        for mut world in worlds {
            world.move_clock_to(end);
            ends.push((world, Reply::default()));
        }
    }
    Ok(ends)
}
