//! What watches have told of one scenario's objects.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::Stop;
use super::handles::{self, Handles};
use super::view::{View, is_deleting};
use crate::api::Kind;
use crate::cluster::split_handle;
use crate::outcome::Outcome;
use crate::value::{Str, Value};

/// The kinds that an outcome shows, that have generated names, or that pods wait for.
pub const WATCHED: [Kind; 12] = [
    Kind::Pod,
    Kind::ReplicationController,
    Kind::ReplicaSet,
    Kind::Deployment,
    Kind::StatefulSet,
    Kind::DaemonSet,
    Kind::Job,
    Kind::CronJob,
    Kind::ControllerRevision,
    Kind::Service,
    Kind::EndpointSlice,
    Kind::PersistentVolumeClaim,
];

/// The path of a kind's objects in one namespace, or in all.
pub fn collection(kind: Kind, namespace: Option<&str>) -> String {
    let root = if kind.group().is_empty() { "api" } else { "apis" };
    let scope = namespace.map(|name| format!("/namespaces/{name}")).unwrap_or_default();
    format!("/{root}/{}{scope}/{}", kind.api_version(), kind.plural())
}

#[derive(Default)]
pub struct Observer(Mutex<Seen>);

struct Living {
    kind: Kind,
    object: Value,
    born: u32,
}

#[derive(Default)]
pub(super) struct Seen {
    /// The namespace that stands for `default`.
    pub home: Option<Str>,
    pub step: u32,
    pub changed: Option<Instant>,
    /// The steps in which a CronJob's schedule made a Job.
    pub cron_steps: Vec<u32>,
    lost: Option<String>,
    /// By UID.
    living: BTreeMap<Str, Living>,
    handles: Handles,
}

impl Observer {
    pub(super) fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes one event of a watch.
    pub fn see(&self, kind: Kind, event: &Value) {
        let object = &event["object"];
        if event["type"].text() == "ERROR" {
            return self.lose(kind, object["message"].text());
        }
        let (mut seen, uid) = (self.seen(), object["metadata"]["uid"].to_str());
        seen.changed = Some(Instant::now());
        let born = seen.living.remove(&uid).map(|known| known.born).unwrap_or_else(|| {
            let step = seen.step;
            seen.handles.note(kind, object);
            seen.cron_steps.extend(handles::is_scheduled(object).then_some(step));
            step
        });
        if event["type"].text() != "DELETED" {
            seen.living.insert(uid, Living { kind, object: object.clone(), born });
        }
    }

    /// Notes that a watch has ended, after which nothing seen can be trusted.
    pub fn lose(&self, kind: Kind, why: &str) {
        self.seen().lost.get_or_insert(format!("the watch of {} ended: {why}", kind.plural()));
    }
}

impl Seen {
    pub fn check(&self) -> Result<(), Stop> {
        self.lost.clone().map_or(Ok(()), |why| Err(Stop::Broken(why)))
    }

    fn view<'a>(&'a self, object: &'a Value) -> View<'a> {
        let namespace = match self.home {
            Some(_) => "default".into(),
            None => object["metadata"]["namespace"].to_str(),
        };
        View { object, handles: &self.handles, namespace }
    }

    pub fn outcome(&self) -> Outcome {
        let mut outcome = Outcome::default();
        for Living { kind, object, born } in self.living.values() {
            if *kind == Kind::Pod {
                outcome.pods.push(self.view(object).pod(*born));
            } else if *kind == Kind::Service {
                let slices = self.living.values().filter(|each| each.kind == Kind::EndpointSlice);
                outcome
                    .endpoints
                    .extend(self.view(object).service(slices.map(|each| &each.object)));
            } else if kind.template_path().is_some() {
                outcome.workloads.push(self.view(object).workload(*kind));
            }
        }
        outcome
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.living.values().any(|each| each.kind == kind)
    }

    /// Whether a controller has yet to look at the last change of its object.
    pub fn is_behind(&self) -> bool {
        self.living.values().any(|Living { kind, object, .. }| {
            let observed = object["status"]["observedGeneration"].as_int();
            kind.template_path().is_some()
                && kind.group() != "batch"
                && !is_deleting(object)
                && observed < object["metadata"]["generation"].as_int()
        })
    }

    /// The pods that a name, a handle or `PREFIX-#any` can mean, those of `namespace` first.
    pub fn pods(&self, namespace: &str, name: &str) -> Vec<Value> {
        let pods = self.living.values().filter(|each| each.kind == Kind::Pod);
        let is_meant = |view: &View| match name.strip_suffix("#any") {
            None => view.name() == name,
            Some(prefix) => {
                !is_deleting(view.object)
                    && split_handle(&view.name()).is_some_and(|(stem, _)| stem == prefix)
            }
        };
        let mut meant: Vec<_> = pods.map(|pod| self.view(&pod.object)).filter(is_meant).collect();
        meant.sort_by_key(|view| view.namespace != namespace);
        meant.into_iter().map(|view| view.object.clone()).collect()
    }

    /// `text` with real names for its handles. One that names nothing stays, and is not found.
    pub fn with_real_names(&self, namespace: &str, text: &str) -> String {
        handles::replace_names(text, |name| {
            if name.ends_with("-#any") {
                let pods = self.pods(namespace, name);
                return Some(pods.first()?["metadata"]["name"].text().into());
            }
            split_handle(name)?;
            let real = self.handles.real(self.home.as_deref().unwrap_or(namespace), name);
            Some(real.map_or_else(|| name.replace('#', NEVER_GIVEN), Str::to_string))
        })
    }

    /// What kubectl printed, as kubedrill would name things.
    pub fn with_handles(&self, text: &str) -> String {
        let text = handles::replace_names(text, |name| self.handles.find(None, name));
        let text = text.replace(NEVER_GIVEN, "#");
        self.home.as_ref().map(|home| text.replace(home.as_str(), "default")).unwrap_or(text)
    }
}

/// Stands for the `#` of a handle that names nothing, so that the name is still a valid one.
const NEVER_GIVEN: &str = "never-given-";
