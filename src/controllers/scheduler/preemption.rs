//! Which pods of lower priority make way for one that fits nowhere (`DefaultPreemption`).

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::filter::{self, Objection};
use super::priority;
use super::survey::Survey;
use super::topology::Scene;
use crate::api::{Kind, Selector};
use crate::cluster::{Halt, Object, Stamp, Work};

/// A node, and the pods that would have to leave it, the most important first.
pub type Candidate<'a> = (usize, Vec<&'a Object>);

pub enum Verdict<'a> {
    /// The equally good ways to make room.
    Preempt(Vec<Candidate<'a>>),
    /// Its victims are still stopping.
    Wait,
    /// With the scheduler's words for why.
    Hopeless(String),
}

/// Mirrors `MoreImportantPod`; the lowest is the most important.
fn importance(scene: &Scene, pod: &Object) -> (Reverse<i64>, Stamp) {
    (Reverse(priority::of(scene.cluster, pod)), pod.bound_at())
}

pub fn consider<'a>(scene: &Scene<'a>, objections: &[Objection]) -> Result<Verdict<'a>, Halt> {
    let Scene { cluster, pod, .. } = *scene;
    if !priority::may_preempt(cluster, pod) {
        return Ok(Verdict::Hopeless("not eligible due to preemptionPolicy=Never.".into()));
    }
    let own = priority::of(cluster, pod);
    let (mut candidates, mut reasons) = (Vec::new(), Vec::new());
    let mut lesser_on = vec![Vec::new(); objections.len()];
    for (at, other) in scene.residents() {
        lesser_on[*at].extend((priority::of(cluster, other) < own).then_some(*other));
    }
    for (at, (objection, lesser)) in objections.iter().zip(lesser_on).enumerate() {
        if !objection.yields_to_preemption() {
            reasons.push("Preemption is not helpful for scheduling".to_owned());
        } else if lesser.is_empty() {
            reasons.push("No preemption victims found for incoming pod".to_owned());
        } else if pod.pod().nominated.as_deref() == Some(scene.nodes[at].name())
            && lesser.iter().any(|victim| victim.meta.is_deleting())
        {
            return Ok(Verdict::Wait);
        } else if let Some(objection) = objection_without(scene, at, &lesser) {
            reasons.extend(objection.reasons(pod.pod_spec().needs()));
        } else {
            refuse_budgets(scene, &lesser)?;
            candidates.extend(victims(scene, at, lesser)?.into_iter().map(|gone| (at, gone)));
        }
    }
    if candidates.is_empty() {
        return Ok(Verdict::Hopeless(filter::histogram(objections.len(), reasons)));
    }
    // Mirrors `pickOneNodeForPreemption`, whose sum of priorities also counts the victims.
    let harm = |(_, gone): &Candidate| {
        let (Reverse(highest), started) = importance(scene, gone[0]);
        let sum: i64 = gone.iter().map(|each| priority::of(cluster, each) + (1 << 31)).sum();
        (highest, sum, gone.len(), Reverse(started))
    };
    // A node's own tie may fall either way, so each stands unless another node always beats it.
    let worst = candidates.iter().map(|each| (each.0, harm(each))).into_grouping_map().max();
    let bar = worst.into_values().min();
    candidates.retain(|each| Some(harm(each)) <= bar);
    Ok(Verdict::Preempt(candidates))
}

fn objection_without(scene: &Scene, at: usize, gone: &[&Object]) -> Option<Objection> {
    Survey::new(&scene.without(gone)).objections(&vec![0; scene.nodes.len()]).swap_remove(at)
}

/// Mirrors `SelectVictimsOnNode`: with all of them gone, spare each that leaves room enough.
/// Pods that started in one step may be taken in any order.
fn victims<'a>(
    scene: &Scene<'a>,
    at: usize,
    mut lesser: Vec<&'a Object>,
) -> Result<Vec<Vec<&'a Object>>, Halt> {
    lesser.sort_by_key(|pod| importance(scene, pod));
    let sum = |pods: &[&Object]| pods.iter().map(|pod| pod.likeness()).fold(0, u64::wrapping_add);
    let mut ways = vec![(Vec::new(), lesser.clone())];
    for _ in &lesser {
        let (mut next, mut seen) = (Vec::new(), FxHashSet::default());
        for (gone, open) in &ways {
            let first = importance(scene, open[0]);
            let tied = open.iter().take_while(|pod| importance(scene, pod) == first);
            for (nth, pod) in tied.enumerate().unique_by(|(_, pod)| pod.likeness()) {
                let (mut gone, mut open) = (Vec::clone(gone), open.clone());
                open.remove(nth);
                if objection_without(scene, at, &[&gone[..], &open[..]].concat()).is_some() {
                    gone.push(*pod);
                }
                scene.cluster.count(Work::Visit, 2 * lesser.len());
                if seen.insert((sum(&gone), sum(&open))) {
                    next.push((gone, open));
                }
                if scene.cluster.has_too_many(next.len(), lesser.len()) {
                    let fix = "use fewer pods of lower priority, or start them in separate steps";
                    return Err(Halt::too_many_ways("a preemption", fix));
                }
            }
        }
        ways = next;
    }
    Ok(ways.into_iter().map(|(gone, _)| gone).collect())
}

/// A budget changes whom the scheduler picks, though never whether it preempts.
fn refuse_budgets(scene: &Scene, lesser: &[&Object]) -> Result<(), Halt> {
    let is_covered = |pod: &&Object| {
        scene.cluster.all_in(Kind::PodDisruptionBudget, &pod.meta.namespace).any(|budget| {
            Selector::from_label_selector(&budget.content["spec"]["selector"])
                .matches(&pod.meta.labels)
        })
    };
    match lesser.iter().any(is_covered) {
        true => Err(Halt::Unmodelled("preempting pods that a PodDisruptionBudget covers".into())),
        false => Ok(()),
    }
}
