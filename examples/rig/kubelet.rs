//! Stands in for every node's kubelet: keeps nodes alive and reports on pods, but runs nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use kubedrill::api::Kind;
use kubedrill::cluster::Behaviour;
use kubedrill::live::{self, Stop, collection};
use kubedrill::scenario::{Action, NodeSpec};
use kubedrill::value::{Str, Value};
use serde_json::json;

use crate::api::{Api, now, path_of, version_of};
use crate::pod::{self, State};
use crate::storage;

/// How often pods that wait for something are looked at again.
const TICK: Duration = Duration::from_millis(300);
const HEARTBEAT: Duration = Duration::from_secs(5);
const REPORTS_AT_ONCE: usize = 16;

const NO_VOLUME: &str = "ContainerCreating";
const NO_VARIABLE: &str = "CreateContainerConfigError";

pub enum Message {
    /// An event of a watch.
    Event(Kind, Value),
    /// Dropped once all that came before has been acted on.
    Marker(#[expect(dead_code)] Sender<()>),
}

pub struct Kubelet {
    api: Api,
    /// By namespace; `None` stands for all.
    pub images: BTreeMap<Option<String>, Vec<(Str, Behaviour)>>,
    pub nodes_up: BTreeSet<Str>,
    /// By UID.
    pods: BTreeMap<Str, Value>,
    /// The first thing that went wrong, after which no result can be trusted.
    pub failure: Option<Stop>,
}

#[derive(Clone, Copy)]
enum Move {
    Report {
        state: State,
        restarts: bool,
    },
    /// Its containers have stopped, so its grace period can end.
    Remove,
}

/// Gives the pod as it is afterwards.
fn make(api: &Api, (pod, next): &(Value, Move)) -> Result<Option<Value>, Stop> {
    let Move::Report { state, restarts } = *next else {
        return api.delete(Kind::Pod, pod).map(|()| None);
    };
    let path = format!("{}/status", path_of(Kind::Pod, pod));
    api.call("PATCH", &path, pod::report(pod, state, restarts))
}

fn lease(node: &str) -> serde_json::Value {
    let renewed = format!("{:.6}", jiff::Timestamp::now());
    json!({
        "metadata": {"name": node, "namespace": "kube-node-lease"},
        "spec": {"holderIdentity": node, "leaseDurationSeconds": 40, "renewTime": renewed},
    })
}

impl Kubelet {
    /// Works until no one can send a message any more.
    pub fn start(api: Api, inbox: Receiver<Message>) -> Arc<Mutex<Kubelet>> {
        let (images, nodes_up, pods) = Default::default();
        let kubelet = Arc::new(Mutex::new(Kubelet { api, images, nodes_up, pods, failure: None }));
        let shared = kubelet.clone();
        std::thread::spawn(move || {
            let mut last_beat = Instant::now();
            loop {
                let first = match inbox.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    first => first.ok(),
                };
                let messages: Vec<_> = first.into_iter().chain(inbox.try_iter()).collect();
                let mut kubelet = shared.lock().unwrap();
                if last_beat.elapsed() > HEARTBEAT {
                    last_beat = Instant::now();
                    kubelet.renew_leases().unwrap_or_else(|stop| kubelet.fail(stop));
                }
                kubelet.work(&messages).unwrap_or_else(|stop| kubelet.fail(stop));
                drop(kubelet);
                // Lets events gather, and others take the lock.
                std::thread::sleep(Duration::from_millis(20));
            }
        });
        kubelet
    }

    pub fn fail(&mut self, stop: Stop) {
        self.failure.get_or_insert(stop);
    }

    fn renew_leases(&self) -> Result<(), Stop> {
        let leases = collection(Kind::Lease, Some("kube-node-lease"));
        let renew = |node: &Str| self.api.call("PATCH", &format!("{leases}/{node}"), lease(node));
        self.nodes_up.iter().try_for_each(|node| renew(node).map(drop))
    }

    fn work(&mut self, messages: &[Message]) -> Result<(), Stop> {
        for message in messages {
            if let Message::Event(kind, event) = message {
                self.see(*kind, event)?;
            }
        }
        let mut due = Vec::new();
        for pod in self.pods.values() {
            due.extend(self.next_move(pod)?.map(|next| (pod.clone(), next)));
        }
        for batch in due.chunks(REPORTS_AT_ONCE) {
            let api = &self.api;
            let replies: Vec<_> = std::thread::scope(|scope| {
                let start = |each| scope.spawn(move || make(api, each));
                let calls: Vec<_> = batch.iter().map(start).collect();
                calls.into_iter().map(|call| call.join().unwrap()).collect()
            });
            for reply in replies {
                reply?.iter().for_each(|pod| self.remember(pod));
            }
        }
        Ok(())
    }

    pub fn register(&mut self, node: &NodeSpec) -> Result<(), Stop> {
        let or = |given: &Option<Str>, plenty: &str| given.clone().unwrap_or(plenty.into());
        let room = json!({
            "cpu": or(&node.cpu, "100000"), "memory": or(&node.memory, "1Pi"),
            "pods": or(&node.pods, "100000"), "ephemeral-storage": "1Pi",
        });
        let mut labels = json!({"kubernetes.io/hostname": node.name, "kubernetes.io/os": "linux"});
        node.labels.texts().for_each(|(key, value)| labels[key] = value.into());
        let object = json!({
            "metadata": {"name": node.name, "labels": labels},
            "spec": {"taints": node.taints},
            "status": {"capacity": room, "allocatable": room},
        });
        self.api.create(Kind::Node, object)?;
        self.api.create(Kind::Lease, lease(&node.name))?;
        self.node_up(&node.name)
    }

    fn node_up(&mut self, name: &Str) -> Result<(), Stop> {
        self.nodes_up.insert(name.clone());
        let ready = json!({
            "type": "Ready", "status": "True", "reason": "KubeletReady",
            "lastHeartbeatTime": now(), "lastTransitionTime": now(),
        });
        let path = format!("/api/v1/nodes/{name}/status");
        self.api.call("PATCH", &path, json!({"status": {"conditions": [ready]}})).map(drop)
    }

    fn see(&mut self, kind: Kind, event: &Value) -> Result<(), Stop> {
        let object = &event["object"];
        match (kind, event["type"].text()) {
            (_, "DELETED") => drop(self.pods.remove(object["metadata"]["uid"].text())),
            (Kind::PersistentVolumeClaim, _) => storage::provision(&self.api, object)?,
            (Kind::PersistentVolume, _) => storage::reclaim(&self.api, object)?,
            (Kind::Pod, _) => self.remember(object),
            _ => {}
        }
        Ok(())
    }

    /// An event can be older than the reply to a report.
    fn remember(&mut self, pod: &Value) {
        let known = self.pods.entry(pod["metadata"]["uid"].to_str()).or_default();
        if version_of(pod) >= version_of(known) {
            *known = pod.clone();
        }
    }

    fn report(&mut self, pod: &Value, state: State, restarts: bool) -> Result<(), Stop> {
        let reported = make(&self.api, &(pod.clone(), Move::Report { state, restarts }))?;
        reported.iter().for_each(|pod| self.remember(pod));
        Ok(())
    }

    fn behaviour(&self, pod: &Value) -> Behaviour {
        let namespace = Some(pod["metadata"]["namespace"].text().into());
        let known = self.images.get(&namespace).or(self.images.get(&None));
        let of = |image: Str| known?.iter().find(|(name, _)| *name == image).map(|(_, does)| *does);
        live::images_as_written(pod).find_map(of).unwrap_or_default()
    }

    fn next_move(&self, pod: &Value) -> Result<Option<Move>, Stop> {
        let report = |state, restarts| Ok(Some(Move::Report { state, restarts }));
        let (meta, status) = (&pod["metadata"], &pod["status"]);
        if !self.nodes_up.contains(pod["spec"]["nodeName"].text()) {
            return Ok(None);
        }
        match (meta["deletionGracePeriodSeconds"].as_int(), pod::has_ended(pod)) {
            (Some(_), false) => return report(State::Exited { code: 143 }, false),
            (Some(1..), true) => return Ok(Some(Move::Remove)),
            (_, true) => return Ok(None),
            (None, false) => {}
        }
        let started = status["startTime"].text().parse::<jiff::Timestamp>().ok();
        if let Some((started, allowed)) = started.zip(pod["spec"]["activeDeadlineSeconds"].as_int())
            && jiff::Timestamp::now().as_second() >= started.as_second() + allowed
        {
            return report(State::Failed("DeadlineExceeded"), false);
        }
        let first = status["containerStatuses"].items().first().cloned().unwrap_or_default();
        let waiting = first["state"]["waiting"]["reason"].text();
        let has_new_image =
            !pod::images(&pod["spec"]["containers"]).eq(pod::images(&status["containerStatuses"]));
        if has_new_image || [NO_VOLUME, NO_VARIABLE].contains(&waiting) {
            return match self.start_containers(pod)? {
                State::Waiting(reason) if reason == waiting && !has_new_image => Ok(None),
                state @ State::Waiting("CrashLoopBackOff") => report(state, true),
                state @ State::Waiting(_) => report(state, false),
                state => report(state, status["phase"].text() == "Running"),
            };
        }
        // The node controller marks the pods of a lost node as not ready.
        let has_gates = !pod["spec"]["readinessGates"].items().is_empty();
        if first["ready"].is_true() && !live::is_ready(pod) && !has_gates {
            return report(State::Running { ready: true }, false);
        }
        Ok(None)
    }

    /// In a kubelet's order: volumes, init containers, the image, variables.
    fn start_containers(&self, pod: &Value) -> Result<State, Stop> {
        let (api, behaviour) = (&self.api, self.behaviour(pod));
        if pod["status"]["phase"].text() == "Pending" && pod::lacks_volume(api, pod)? {
            return Ok(State::Waiting(NO_VOLUME));
        }
        let lacks_variable = pod::lacks_variable(api, pod, "initContainers")?
            || (behaviour != Behaviour::PullError && pod::lacks_variable(api, pod, "containers")?);
        Ok(if lacks_variable {
            State::Waiting(NO_VARIABLE)
        } else {
            pod::after_start(pod, behaviour)
        })
    }

    pub fn act(&mut self, action: &Action, pod: Option<&Value>) -> Result<(), Stop> {
        let pod = pod.ok_or_else(|| Stop::Broken(format!("there is no pod to `{action}`")));
        match action {
            Action::NodeDown(name) => {
                self.nodes_up.remove(name);
                Ok(())
            }
            Action::NodeUp(name) => self.node_up(name),
            Action::Ready(_) => self.report(pod?, State::Running { ready: true }, false),
            Action::Unready(_) => self.report(pod?, State::Running { ready: false }, false),
            Action::Evict(_) => self.report(pod?, State::Failed("Evicted"), false),
            Action::Exit { code, .. } => match (pod::after_exit(pod.clone()?, *code), pod?) {
                (Some(ended), pod) => self.report(pod, ended, false),
                (None, pod) => self.report(pod, pod::after_start(pod, self.behaviour(pod)), true),
            },
            _ => Err(Stop::Skipped(format!("the rig cannot `{action}`"))),
        }
    }
}
