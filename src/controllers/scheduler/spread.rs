//! Topology spread constraints, a pod's own or the default ones (the `PodTopologySpread` plugin).

use std::sync::Arc;

use itertools::Itertools;

use super::filter::Objection;
use super::node_affinity;
use super::topology::{Scene, Tally};
use crate::api::{Kind, Selector, keys};
use crate::cluster::{Cluster, Object};
use crate::controllers::taints::{self, NO_EXECUTE, NO_SCHEDULE};
use crate::map;
use crate::value::Value;

/// The system default constraints: topology key and `maxSkew`.
const DEFAULTS: [(&str, i64); 2] = [(keys::HOSTNAME, 3), (keys::ZONE, 5)];

struct Constraint {
    tally: Tally,
    /// The nodes whose pods and domains count.
    included: Vec<bool>,
    max_skew: i64,
    has_too_few_domains: bool,
    is_per_node: bool,
}

#[derive(Default)]
pub struct Spreading {
    hard: Vec<Constraint>,
    soft: Vec<Constraint>,
    /// Under the default constraints, a node without a zone is scored all the same.
    is_default: bool,
}

impl Constraint {
    fn new(scene: &Scene, rule: &Value, selector: &Selector, needed_keys: &[&str]) -> Constraint {
        let (pod, key) = (scene.pod, rule["topologyKey"].text());
        let spec = &pod.content["spec"];
        let includes = |node: &&Object| {
            let mut repelling =
                taints::untolerated(spec, node.taints(), &[NO_SCHEDULE, NO_EXECUTE]);
            needed_keys.iter().all(|key| node.meta.labels.contains(key))
                && (rule["nodeAffinityPolicy"].text() == "Ignore"
                    || node_affinity::is_required_met(spec, node))
                && (rule["nodeTaintsPolicy"].text() != "Honor" || repelling.next().is_none())
        };
        let included = scene.nodes.iter().map(includes).collect_vec();
        let is_peer = |other: &Object| {
            !selector.is_empty()
                && other.meta.namespace == pod.meta.namespace
                && !other.meta.is_deleting()
                && selector.matches(&other.meta.labels)
        };
        let mut tally = Tally::new(scene, key, is_peer(pod).into());
        if tally.domains.iter().any(Option::is_some) {
            tally = tally.counting(scene, is_peer);
        }
        tally
            .per_node
            .iter_mut()
            .zip(&included)
            .for_each(|(pods, counts)| *pods *= i64::from(*counts));
        let domains =
            || tally.domains.iter().zip(&included).filter(|(_, counts)| **counts).unique();
        Constraint {
            has_too_few_domains: rule["minDomains"]
                .as_int()
                .is_some_and(|least| (domains().count() as i64) < least),
            max_skew: rule["maxSkew"].as_int().unwrap_or(1),
            is_per_node: key == keys::HOSTNAME,
            tally,
            included,
        }
    }
}

/// What a pod's Services and its controller all select (`DefaultSelector`).
fn default_selector(cluster: &Cluster, pod: &Object) -> Selector {
    let services = cluster.all_in(Kind::Service, &pod.meta.namespace);
    let services = services
        .map(|service| Selector::from_map(service.content["spec"]["selector"].map()))
        .filter(|selector| selector.matches(&pod.meta.labels));
    let spreads = |owner: &&Arc<Object>| {
        matches!(owner.kind(), Kind::ReplicationController | Kind::ReplicaSet | Kind::StatefulSet)
    };
    let owner = cluster.controller_of(pod).filter(spreads);
    let selectors = services.chain(owner.map(|owner| Selector::clone(&owner.workload().selector)));
    selectors.flat_map(|selector| selector.requirements().to_vec()).collect()
}

impl Spreading {
    pub fn new(scene: &Scene) -> Spreading {
        let own = &scene.pod.pod_spec().needs().spreads;
        if own.is_empty() {
            return if scene.nodes.len() > 1 {
                Spreading::by_default(scene)
            } else {
                Spreading::default()
            };
        }
        let [hard, soft] = [true, false].map(|is_hard| {
            let rules = own.iter().filter(|rule| rule.is_hard == is_hard);
            let keys = rules.clone().map(|rule| rule.value["topologyKey"].text()).collect_vec();
            rules.map(|rule| Constraint::new(scene, &rule.value, &rule.selector, &keys)).collect()
        });
        Spreading { hard, soft, is_default: false }
    }

    fn by_default(scene: &Scene) -> Spreading {
        let selector = default_selector(scene.cluster, scene.pod);
        let soft = DEFAULTS.into_iter().filter(|_| !selector.is_empty()).map(|(key, skew)| {
            let rule = map! { "topologyKey" => key, "maxSkew" => skew };
            Constraint::new(scene, &rule.into(), &selector, &[])
        });
        Spreading { hard: Vec::new(), soft: soft.collect(), is_default: true }
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.hard.iter().chain(&self.soft).map(|constraint| &constraint.tally)
    }

    /// The pods that count on each node, if the default spreading over nodes is all there is.
    /// Its weight is above 1, so one pod more always gives a lower score.
    pub fn peers_per_node(&self) -> Option<&[i64]> {
        let [nodes, zones] = &self.soft[..] else { return None };
        let is_plain = self.is_default
            && nodes.tally.per_copy == 1
            && nodes.tally.domains.iter().enumerate().all(|(at, domain)| *domain == Some(at))
            && zones.tally.domains.iter().all(Option::is_none);
        is_plain.then_some(&nodes.tally.per_node)
    }

    /// Objects to those nodes that nothing has objected to yet.
    pub fn filter(&self, added: &[u32], objections: &mut [Option<Objection>]) {
        for rule in &self.hard {
            let totals = rule.tally.totals(added);
            let counted = totals.iter().zip(&rule.included).filter(|(_, counts)| **counts);
            let least = counted.filter_map(|(total, _)| *total).min();
            let least = least.filter(|_| !rule.has_too_few_domains).unwrap_or(0);
            for (objection, total) in objections.iter_mut().zip(totals) {
                *objection = objection.take().or(match total {
                    None => Some(Objection::SpreadLabel),
                    Some(pods) => (pods + rule.tally.per_copy - least > rule.max_skew)
                        .then_some(Objection::Skew),
                });
            }
        }
    }

    /// From 0 to 100, for each of the `feasible` nodes (`Score` and `NormalizeScore`).
    pub fn scores(&self, added: &[u32], feasible: &[usize]) -> Vec<i64> {
        let is_scored = |at: &usize| {
            self.is_default || self.soft.iter().all(|rule| rule.tally.domains[*at].is_some())
        };
        let mut crowding = vec![0.0; added.len()];
        let scored = feasible.iter().copied().filter(is_scored);
        for rule in &self.soft {
            let domains = match rule.is_per_node {
                true => scored.clone().count(),
                false => scored.clone().map(|at| rule.tally.domains[at]).dedup().unique().count(),
            };
            let (weight, totals) = (((domains + 2) as f64).ln(), rule.tally.totals(added));
            for (sum, total) in crowding.iter_mut().zip(totals) {
                *sum += total.map_or(0.0, |pods| pods as f64 * weight + (rule.max_skew - 1) as f64);
            }
        }
        let of = |at: usize| (crowding[at] + 0.5) as i64;
        let (least, most) = scored.map(of).minmax().into_option().unwrap_or_default();
        let score = |at: &usize| match most {
            _ if !is_scored(at) => 0,
            0 => 100,
            _ => 100 * (most + least - of(*at)) / most,
        };
        feasible.iter().map(score).collect()
    }
}
