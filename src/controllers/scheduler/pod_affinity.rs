//! Affinity and anti-affinity between pods (the `InterPodAffinity` plugin).

use std::collections::BTreeMap;

use itertools::Itertools;

use super::filter::Objection;
use super::topology::{Scene, Tally};
use crate::api::{Kind, Selector};
use crate::cluster::{Cluster, Object, Pull, Term, Work};

#[derive(Default)]
pub struct PodAffinity {
    /// One per required term, of the pods that match all of them.
    wanted: Vec<Tally>,
    shunned: Vec<Tally>,
    /// Of the pods whose own anti-affinity selects this one.
    shunning: Vec<Tally>,
    preferred: Vec<Tally>,
}

/// Whether a term of `holder` selects `other`.
fn selects(cluster: &Cluster, holder: &Object, term: &Term, other: &Object) -> bool {
    let (listed, selector) = (term.value["namespaces"].items(), &term.value["namespaceSelector"]);
    let home = other.meta.namespace.as_str();
    let is_in_reach = || match (listed, selector.is_null()) {
        ([], true) => holder.meta.namespace == home,
        _ => {
            listed.iter().any(|name| name.text() == home)
                || cluster.get(Kind::Namespace, "", home).is_some_and(|home| {
                    Selector::from_label_selector(selector).matches(&home.meta.labels)
                })
        }
    };
    term.selector.matches(&other.meta.labels) && is_in_reach()
}

fn key(term: &Term) -> &str {
    term.value["topologyKey"].text()
}

fn terms(pod: &Object) -> &[Term] {
    &pod.pod_spec().needs().terms
}

/// Whether `other` is what all the required terms of `pod` ask for.
pub fn is_company(cluster: &Cluster, pod: &Object, other: &Object) -> bool {
    let mut required = terms(pod).iter().filter(|term| term.pull == Pull::Required);
    required.all(|term| selects(cluster, pod, term, other))
}

/// Whether some node has such a pod.
pub fn has_company(cluster: &Cluster, pod: &Object) -> bool {
    let is_placed = |other: &Object| other.pod().node.is_some() && !other.pod().phase.has_ended();
    cluster.all(Kind::Pod).any(|other| is_placed(other) && is_company(cluster, pod, other))
}

impl PodAffinity {
    pub fn new(scene: &Scene) -> PodAffinity {
        let Scene { cluster, pod, .. } = *scene;
        if !cluster.has_placement_rules() {
            return PodAffinity::default();
        }
        let own = |pull| terms(pod).iter().filter(move |term| term.pull == pull);
        let tally = |term: &Term, counts: &dyn Fn(&Object) -> bool| {
            Tally::new(scene, key(term), counts(pod).into()).counting(scene, counts)
        };
        let matches_all = |other: &Object| is_company(cluster, pod, other);

        // By whether it forbids, and by topology key.
        let mut sums = BTreeMap::new();
        let mut weigh = |at: Option<usize>, other| {
            let outward = terms(pod).iter().filter(|term| {
                matches!(term.pull, Pull::Preferred(_)) && selects(cluster, pod, term, other)
            });
            let inward = terms(other).iter().filter(|term| selects(cluster, other, term, pod));
            for term in outward.chain(inward) {
                let weight = if let Pull::Preferred(weight) = term.pull { weight } else { 1 };
                let sum = sums
                    .entry((term.pull == Pull::Forbidden, key(term)))
                    .or_insert_with(|| Tally::new(scene, key(term), 0));
                *at.map_or(&mut sum.per_copy, |at| &mut sum.per_node[at]) += weight;
            }
        };
        cluster.count(Work::Visit, scene.residents().len() * (1 + terms(pod).len()));
        weigh(None, pod);
        scene.residents().iter().for_each(|(at, other)| weigh(Some(*at), other));
        let (shunning, preferred) = sums.into_iter().partition_map(|((forbids, _), sum)| {
            if forbids { itertools::Either::Left(sum) } else { itertools::Either::Right(sum) }
        });
        PodAffinity {
            wanted: own(Pull::Required).map(|term| tally(term, &matches_all)).collect(),
            shunned: own(Pull::Forbidden)
                .map(|term| tally(term, &|other| selects(cluster, pod, term, other)))
                .collect(),
            shunning,
            preferred,
        }
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        [&self.wanted, &self.shunned, &self.shunning, &self.preferred].into_iter().flatten()
    }

    /// Objects to those nodes that nothing has objected to yet.
    pub fn filter(&self, added: &[u32], objections: &mut [Option<Objection>]) {
        let wanted = self.wanted.iter().map(|tally| tally.totals(added)).collect_vec();
        // Or else the first pod of a group that keeps together could never start.
        let is_first = self.wanted.iter().all(|tally| tally.per_copy > 0)
            && wanted.iter().flatten().all(|total| total.unwrap_or(0) == 0);
        let mut object =
            |totals: &[Option<i64>], fails: &dyn Fn(Option<i64>) -> bool, why: Objection| {
                for (objection, total) in objections.iter_mut().zip(totals) {
                    if objection.is_none() && fails(*total) {
                        *objection = Some(why.clone());
                    }
                }
            };
        for totals in &wanted {
            object(
                totals,
                &|total| total.is_none_or(|pods| pods == 0 && !is_first),
                Objection::Affinity,
            );
        }
        for (tallies, why) in
            [(&self.shunned, Objection::AntiAffinity), (&self.shunning, Objection::Shunned)]
        {
            for tally in tallies {
                object(&tally.totals(added), &|total| total > Some(0), why.clone());
            }
        }
    }

    /// From 0 to 100, for each of the `feasible` nodes.
    pub fn scores(&self, added: &[u32], feasible: &[usize]) -> Vec<i64> {
        let mut sums = vec![0; feasible.len()];
        for totals in self.preferred.iter().map(|tally| tally.totals(added)) {
            sums.iter_mut().zip(feasible).for_each(|(sum, at)| *sum += totals[*at].unwrap_or(0));
        }
        let (least, most) = sums.iter().copied().minmax().into_option().unwrap_or_default();
        let range = (most - least).max(1) as f64;
        sums.into_iter().map(|sum| (100.0 * ((sum - least) as f64 / range)) as i64).collect()
    }
}
