//! The scheduler: filter the nodes, score the rest, and offer every node that ties for best.

mod batch;
mod filter;
mod fleeting;
mod node_affinity;
mod parking;
mod pod_affinity;
mod preemption;
mod priority;
mod room;
mod spread;
mod survey;
mod topology;

use std::sync::Arc;

use itertools::Itertools;

pub use filter::kubelet_objection;
pub use fleeting::bind_racers;
pub use node_affinity::{is_required_met, matches_node_selector};
pub use priority::{goes_before, priorities_may_differ};
pub use room::{capacity, is_limited, is_scored};

use super::{Blocked, Move, Plan, kubelet, volumes};
use crate::api::{Kind, keys};
use crate::cluster::{Cluster, Halt, Id, Object, Parked, PodSpec, Pull, Rule, Write};
use crate::value::Str;
use filter::Objection;
use preemption::Verdict;
use survey::Survey;
use topology::Scene;

/// How much one move of the scheduler does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    One,
    /// The pod and all that are like it, since nothing can come between them.
    Alike,
    /// The same, in a Deployment's rollout that is sure to finish: its old pods leave no trace.
    Rollout {
        new_set: Id,
    },
}

pub fn schedule(cluster: &Cluster, pod: &Object, reach: Reach) -> Result<Plan, Halt> {
    if pod.pod().node.is_some() || !pod.is_active_pod() || !is_ours(pod.pod_spec()) {
        return Ok(Plan::default());
    }
    filter::refuse_unmodelled(pod.pod_spec())?;
    if let Some(why) = volumes::claims_objection(cluster, pod) {
        let nodes = cluster.all(Kind::Node).count();
        let message = format!("0/{nodes} nodes are available: {why}.");
        let is_news = pod.pod().verdict.as_deref() != Some(&message);
        let plan = Plan::of(is_news.then(|| report(pod, &message, None, None)));
        return Ok(plan.blocked(Some(Blocked::OnAnything)));
    }
    let bind_to = |pod: &Object, node: &Object| bind(cluster, pod, &node.meta.name, None);
    if let Some(node) = only_place(cluster, pod) {
        let is_copy = |other: &Object| Arc::ptr_eq(other.pod_spec(), pod.pod_spec());
        let is_fresh = |other: &Object| other.is_active_pod() && !other.pod().unschedulable;
        let pods = along_with(cluster, pod, reach, |other| is_copy(other) && is_fresh(other));
        return Ok(Plan::of(pods.into_iter().map(|pod| bind_to(pod, node))));
    }
    if let Some(pin) = Scene::at_pin(cluster, pod)
        && !pod.pod().unschedulable
        && Survey::new(&pin).feasible(&[0]) == [0]
    {
        return Ok(Plan::of([bind_to(pod, pin.nodes[0])]));
    }
    let scene = Scene::new(cluster, pod);
    let survey = Survey::new(&scene);
    let pods = along_with(cluster, pod, reach, |other| {
        pod.pod().nominated.is_none() && other.likeness() == pod.likeness()
    });
    let objections = survey.objections(&vec![0; scene.nodes.len()]);
    if objections.iter().all(Option::is_some) {
        return without_a_node(&scene, &pods, &objections.into_iter().flatten().collect_vec());
    }
    if let Some(plan) = parking::overlook(cluster, pod) {
        return Ok(plan);
    }
    let mut feasible = scene.nodes.iter().zip(&objections).filter(|(_, why)| why.is_none());
    if let Some((node, _)) =
        feasible.find(|(node, _)| pod.pod().nominated.as_deref() == Some(node.name()))
    {
        return Ok(Plan::of([bind_to(pod, node)]));
    }
    if reach != Reach::One
        && let Some(writes) = fleeting::bind_batch(&scene, &survey, &pods)
    {
        return Ok(Plan::any_of([writes]));
    }
    Ok(Plan::any_of(placements(&scene, &survey, pods.len(), reach)?.into_iter().map(|added| {
        // Round by round, as spreading goes.
        let seats = added.iter().enumerate();
        let seats = seats.flat_map(|(at, count)| (0..*count).map(move |round| (round, at)));
        let seated = pods.iter().zip(seats.sorted());
        seated.map(|(pod, (_, at))| bind_to(pod, scene.nodes[at])).collect()
    })))
}

fn bind(cluster: &Cluster, pod: &Object, node: &Str, could_be_on: Option<&Arc<Vec<Str>>>) -> Write {
    Write::change(pod, Rule::Scheduled, |copy| {
        let status = copy.pod_mut();
        (status.node, status.scheduled) = (Some(node.clone()), Some(cluster.now()));
        (status.unschedulable, status.verdict, status.nominated) = (false, None, None);
        (status.parked, status.could_be_on) = (None, could_be_on.cloned());
    })
}

/// The cluster's only node, if it takes any number of copies of a new pod.
fn only_place<'a>(cluster: &'a Cluster, pod: &Object) -> Option<&'a Object> {
    let (spec, node) = (pod.pod_spec(), cluster.all(Kind::Node).exactly_one().ok()?);
    let takes_all = !cluster.has_placement_rules()
        && !pod.pod().unschedulable
        && !is_limited(node)
        && spec.needs().devices.is_empty()
        && filter::objection(spec, node).is_none()
        && volumes::reaches_volumes(cluster, pod, node);
    takes_all.then_some(node)
}

/// The pod, and as far as the move reaches, the unbound pods of its controller that are `alike`.
fn along_with<'a>(
    cluster: &'a Cluster,
    pod: &'a Object,
    reach: Reach,
    is_alike: impl Fn(&Object) -> bool,
) -> Vec<&'a Object> {
    let may_share = reach != Reach::One && pod.meta.anonymous;
    let Some(owner) = may_share.then(|| cluster.controller_of(pod)).flatten() else {
        return vec![pod];
    };
    // A long Job has far more pods that have ended.
    let siblings = match owner.kind() {
        Kind::Job => itertools::Either::Left(cluster.open_pods(owner)),
        _ => itertools::Either::Right(cluster.controlled(owner, Kind::Pod)),
    };
    let unbound = siblings.filter(|other| other.id != pod.id && other.pod().node.is_none());
    std::iter::once(pod).chain(unbound.map(Arc::as_ref).filter(|other| is_alike(other))).collect()
}

fn placements(
    scene: &Scene,
    survey: &Survey,
    pods: usize,
    reach: Reach,
) -> Result<Vec<batch::Placement>, Halt> {
    let Scene { cluster, pod, ref nodes, .. } = *scene;
    let new_set = match reach {
        Reach::Rollout { new_set } => cluster.by_id(new_set),
        _ => None,
    };
    let deployment = new_set.and_then(|set| cluster.controller_of(set));
    let is_doomed = |other: &Object| {
        let Some((new, deployment)) = new_set.zip(deployment) else { return false };
        let is_old = |set: &Arc<Object>| {
            set.id != new.id
                && set.meta.controller().is_some_and(|of| of.uid == deployment.meta.uid)
        };
        other.meta.finalizers.is_empty() && cluster.controller_of(other).is_some_and(is_old)
    };
    // Spreading fills the nodes round by round, so only the last round's ties show in the end.
    let has_a_round_left = || {
        let Some((new, deployment)) = new_set.zip(deployment) else { return false };
        let made = cluster.active_pods(new).count();
        deployment.workload().replicas >= (made + nodes.len()) as i64
            && survey.has_no_favourite()
            && pod.pod_spec().needs().spreads.is_empty()
            && nodes.iter().all(|node| !node.meta.labels.contains(keys::ZONE))
    };
    if nodes.len() == 1 || is_doomed(pod) || has_a_round_left() {
        return Ok(vec![batch::first(survey, nodes.len(), pods)]);
    }
    // Once all are ready, nothing shows which of the rollout's batches a pod came in.
    let is_twin = |other: &Object| {
        let (one, two) = (&pod.meta, &other.meta);
        new_set.is_some()
            && (one.anonymous && two.anonymous && other.is_active_pod())
            && (one.created, &one.labels, &one.annotations, &one.owners, &one.finalizers)
                == (two.created, &two.labels, &two.annotations, &two.owners, &two.finalizers)
            && pod.pod_spec().digest() == other.pod_spec().digest()
    };
    batch::all(cluster, survey, pods, |are_level| {
        let classes =
            cluster.node_classes_without(|other| is_doomed(other) || (are_level && is_twin(other)));
        nodes.iter().map(|node| classes.of(node.name())).collect()
    })
}

/// Preempts for the pod, or else reports why it and its like must wait.
fn without_a_node(scene: &Scene, pods: &[&Object], objections: &[Objection]) -> Result<Plan, Halt> {
    let pod = scene.pod;
    let summary = filter::summary(objections, pod.pod_spec().needs());
    let plan = match preemption::consider(scene, objections)? {
        Verdict::Wait => Plan::default(),
        Verdict::Hopeless(why) => {
            let message = format!("{summary} no new claims to deallocate, preemption: {why}");
            let parked = parking::park(scene.cluster, pod, objections);
            let is_news =
                pod.pod().verdict.as_deref() != Some(&message) || pod.pod().parked != parked;
            let told = pods.iter().filter(|_| is_news);
            Plan::of(told.map(|pod| report(pod, &message, None, parked.clone())))
        }
        Verdict::Preempt(candidates) => Plan::any_of(candidates.into_iter().map(|(at, gone)| {
            let evict = |victim: &Object| {
                let rule = Rule::Preempted { by: pod.meta.name.clone(), uid: pod.meta.uid };
                let mark =
                    |copy: &mut Object| copy.pod_mut().disruption = Some("PreemptionByScheduler");
                [Write::change(victim, Rule::Bookkeeping, mark), Write::delete(victim, rule)]
            };
            let running = gone.into_iter().filter(|victim| !victim.meta.is_deleting());
            running
                .flat_map(evict)
                .chain([report(pod, &summary, Some(scene.nodes[at]), None)])
                .collect::<Move>()
        })),
    };
    let minds_pods = objections.iter().any(Objection::depends_on_pods);
    Ok(plan.blocked(Some(if minds_pods { Blocked::OnAnything } else { Blocked::OnSetup })))
}

/// The write that says why a pod must wait.
fn report(
    pod: &Object,
    message: &str,
    nominated: Option<&Object>,
    parked: Option<Box<Parked>>,
) -> Write {
    Write::change(pod, Rule::Unschedulable { message: message.into() }, |copy| {
        let status = copy.pod_mut();
        (status.unschedulable, status.verdict) = (true, Some(message.into()));
        status.parked = parked;
        status.nominated = nominated.map(|node| node.name().into());
    })
}

/// A gated pod, or one that names another scheduler, stays Pending.
fn is_ours(spec: &PodSpec) -> bool {
    spec.value["schedulerName"].text() == "default-scheduler"
        && spec.value["schedulingGates"].items().is_empty()
}

/// The nodes that could take a pod with this spec, were there no other pods.
pub fn eligible_nodes<'a>(
    cluster: &'a Cluster,
    spec: &'a PodSpec,
) -> impl Iterator<Item = &'a Object> {
    cluster.all(Kind::Node).map(|node| &**node).filter(|node| {
        spec.value["nodeName"].as_str().is_none_or(|name| name == node.name())
            && filter::objection(spec, node).is_none()
            && room::Load::empty(node).objection(spec.needs()).is_none()
    })
}

/// Whether a new pod with this spec, if it has no rivals, is sure to be bound to a node whose
/// kubelet keeps it running.
pub fn is_sure_to_place(cluster: &Cluster, spec: &PodSpec) -> bool {
    let mut eligible = eligible_nodes(cluster, spec).peekable();
    is_ours(spec)
        && spec.value["nodeName"].is_null()
        && spec.needs().terms.iter().all(|term| term.pull != Pull::Required)
        && spec.needs().spreads.iter().all(|spread| !spread.is_hard)
        && eligible.peek().is_some()
        && eligible.all(keeps_its_pods)
}

fn keeps_its_pods(node: &Object) -> bool {
    kubelet::is_up(node) && !node.taints().iter().any(super::taints::evicts)
}
