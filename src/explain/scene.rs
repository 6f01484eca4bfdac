//! The cluster at one moment of a step, and what a picture of it shows.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use itertools::Itertools;

use crate::api::Kind;
use crate::cluster::{Cluster, Edit, GENERATED_LABELS, Id, Object, Turn, Uid};
use crate::controllers::claim::POD_OWNERS;
use crate::lang::{Lang, say};
use crate::outcome::shown_labels;
use crate::report::html::picture::{Flag, Thing};
use crate::scenario::Reference;

/// Past this many pods of one owner, alike ones are drawn as one.
const MOST_SINGLE_PODS: usize = 6;

pub fn is_drawn(kind: Kind) -> bool {
    matches!(kind, Kind::Pod | Kind::Node | Kind::Deployment | Kind::CronJob)
        || POD_OWNERS.contains(&kind)
}

/// Every object at one moment.
#[derive(Clone)]
pub struct State(BTreeMap<Id, Arc<Object>>);

impl State {
    /// What `end` held before its latest `turns`.
    pub fn before(end: &Cluster, turns: &[&Turn]) -> State {
        let mut state = State(end.objects().map(|object| (object.id, object.clone())).collect());
        let changes = turns.iter().flat_map(|turn| &turn.changes);
        changes.rev().for_each(|change| state.swap(&change.after, &change.before));
        state
    }

    pub fn apply(&mut self, changes: &[Edit]) {
        changes.iter().for_each(|change| self.swap(&change.before, &change.after));
    }

    fn swap(&mut self, from: &Option<Arc<Object>>, to: &Option<Arc<Object>>) {
        if let Some(from) = from {
            self.0.remove(&from.id);
        }
        self.0.extend(to.iter().map(|to| (to.id, to.clone())));
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> + Clone {
        self.0.values().map(|object| &**object)
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Object> + Clone {
        self.objects().filter(move |object| object.kind() == kind)
    }

    fn version_of(&self, object: &Object) -> Option<&Object> {
        self.0.get(&object.id).map(|own| &**own).filter(|own| own.meta.uid == object.meta.uid)
    }

    /// A line for each Deployment with several ReplicaSets whose counts differ from `before`.
    pub fn rollout_counts(&self, before: &State, lang: Lang) -> Vec<String> {
        let (now, earlier) = (self.dependents(), before.dependents());
        let changed = self.all(Kind::Deployment).filter_map(|deployment| {
            let line = counts(deployment, &now, lang)?;
            (counts(deployment, &earlier, lang).as_ref() != Some(&line)).then_some(line)
        });
        changed.collect()
    }

    fn dependents(&self) -> Dependents<'_> {
        let owned = self.objects().filter_map(|own| Some((own.meta.controller()?.uid, own)));
        owned.into_group_map()
    }
}

/// Objects by the UID of their controller.
type Dependents<'a> = HashMap<Uid, Vec<&'a Object>>;

fn counts(deployment: &Object, dependents: &Dependents, lang: Lang) -> Option<String> {
    let below = |owner: &Object, kind: Kind| {
        let all = dependents.get(&owner.meta.uid).into_iter().flatten().copied();
        all.filter(move |object| object.kind() == kind)
    };
    let sets = below(deployment, Kind::ReplicaSet);
    sets.clone().nth(1)?;
    let active = sets.clone().flat_map(|set| below(set, Kind::Pod));
    let active = active.filter(|pod| pod.is_active_pod()).collect_vec();
    let (pods, ready) = (active.len(), active.iter().filter(|pod| pod.pod().is_ready()).count());
    let sizes = sets.map(|set| format!("{}: {}", set.name(), set.workload().replicas)).join(", ");
    Some(say!(
        lang,
        "replicas {sizes} · pods {pods} · ready {ready}",
        "replicas {sizes} · 파드 {pods} · 준비됨 {ready}"
    ))
}

pub fn controls(owner: &Object, object: &Object) -> bool {
    object.meta.controller().is_some_and(|known| known.uid == owner.meta.uid)
}

/// The labels that no controller has added.
pub fn own_labels(object: &Object) -> String {
    shown_labels(object.meta.labels.texts().filter(|(key, _)| !GENERATED_LABELS.contains(key)))
}

pub fn pod_state(pod: &Object, lang: Lang) -> String {
    match pod.status_column() {
        "Running" if !pod.pod().is_ready() => {
            say!(lang, "Running (not ready)", "Running (준비 안 됨)")
        }
        status => status.into(),
    }
}

pub fn taints(node: &Object) -> Vec<String> {
    let shown = node.taints().iter().map(|taint| {
        let key = taint["key"].text().trim_start_matches("node.kubernetes.io/");
        format!("{key}:{}", taint["effect"].text())
    });
    shown.collect()
}

/// What is drawn, with what differs from an earlier moment flagged.
#[derive(PartialEq)]
pub struct Scene {
    pub controllers: Vec<Thing>,
    pub pods: Vec<Thing>,
    /// Empty for one node that is in order.
    pub nodes: Vec<Thing>,
}

impl Scene {
    /// Roughly how much room its picture takes.
    pub fn weight(&self) -> usize {
        self.controllers.len() * 2 + self.pods.len() + self.nodes.len()
    }

    pub fn of(before: &State, now: &State, lang: Lang) -> Scene {
        let has_nodes = before.all(Kind::Node).nth(1).is_some();
        let draw = |object: &Object| thing(object, has_nodes, lang);
        let gone = before.objects().filter(|object| now.version_of(object).is_none());
        let mut scene = Scene { controllers: Vec::new(), pods: Vec::new(), nodes: Vec::new() };
        let all = gone.chain(now.objects()).filter(|object| is_drawn(object.kind()));
        for object in all.sorted_by_key(|object| object.id) {
            let mut thing = draw(object);
            thing.flag = match (before.version_of(object).map(draw), now.version_of(object)) {
                (None, _) => Some(Flag::Came(lang.pick("new", "생성"))),
                (_, None) => Some(Flag::Went(lang.pick("gone", "삭제"))),
                (Some(old), _) if old.owner != thing.owner => {
                    Some(Flag::Changed(match thing.owner {
                        Some(Some(_)) => lang.pick("adopted", "입양"),
                        _ => lang.pick("released", "놓아줌"),
                    }))
                }
                (Some(old), _) => {
                    (old != thing).then_some(Flag::Changed(lang.pick("changed", "변경")))
                }
            };
            // What is gone has no status.
            if object.kind() == Kind::Pod && now.version_of(object).is_none() {
                thing.facts.remove(0);
            }
            match object.kind() {
                Kind::Pod => scene.pods.push(thing),
                Kind::Node if !has_nodes && thing.facts.is_empty() && thing.flag.is_none() => {}
                Kind::Node => scene.nodes.push(thing),
                _ => scene.controllers.push(thing),
            }
        }
        scene.pods = grouped(scene.pods);
        scene
    }
}

fn thing(object: &Object, has_nodes: bool, lang: Lang) -> Thing {
    let (kind, meta, spec) = (object.kind(), &object.meta, &object.content["spec"]);
    let mut facts = Vec::new();
    if kind == Kind::Pod {
        let node = object.pod().node.iter().filter(|_| has_nodes).map(|node| format!(" · {node}"));
        facts.push(pod_state(object, lang) + &node.collect::<String>());
        facts.extend([own_labels(object), object.pod_spec().images.iter().join(",")]);
    } else if kind == Kind::Node {
        facts.extend(object.node_status().silent_since.map(|_| say!(lang, "silent", "응답 없음")));
        facts.extend(taints(object));
    } else {
        facts.extend(spec["replicas"].as_int().map(|replicas| format!("replicas: {replicas}")));
        facts.extend(spec["schedule"].as_str().map(|schedule| format!("schedule: {schedule}")));
        if let Some(workload) = object.as_workload() {
            // A selector that was generated, or copied from the owner, tells nothing new.
            if kind != Kind::Job && meta.controller().is_none() {
                facts.push(format!("selector: {}", workload.selector));
            }
            facts.push(format!("image: {}", workload.template.pod_spec().images.iter().join(",")));
        }
        facts.extend(
            ["paused", "suspend"].into_iter().filter(|key| spec[*key].is_true()).map(String::from),
        );
        facts.extend(meta.is_deleting().then(|| "Terminating".into()));
    }
    facts.retain(|fact| !fact.is_empty());
    let owner = meta
        .controller()
        .map(|owner| Reference { kind: Some(owner.kind.clone()), name: owner.name.clone() });
    Thing {
        kind: (kind != Kind::Pod).then(|| kind.name().into()),
        name: meta.name.clone(),
        namespace: Some(meta.namespace.clone())
            .filter(|name| !matches!(name.as_str(), "" | "default")),
        owner: Some(owner),
        count: 1,
        facts,
        flag: None,
    }
}

fn grouped(pods: Vec<Thing>) -> Vec<Thing> {
    let siblings = pods.iter().counts_by(|pod| pod.owner.clone());
    let mut places = rustc_hash::FxHashMap::default();
    let mut groups: Vec<Thing> = Vec::new();
    for pod in pods {
        let stem = pod.name.rsplit_once('-').filter(|_| siblings[&pod.owner] > MOST_SINGLE_PODS);
        let name = stem.map_or(pod.name.to_string(), |(stem, _)| format!("{stem}-*"));
        let key =
            (name.clone(), pod.namespace.clone(), pod.owner.clone(), pod.facts.clone(), pod.flag);
        let place = *places.entry(key).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => (group.name, group.count) = (name.into(), group.count + 1),
            None => groups.push(pod),
        }
    }
    groups
}
