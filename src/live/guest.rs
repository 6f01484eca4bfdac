//! A user's cluster, on which a scenario gets a fresh namespace and nothing else.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::payload::CONFINED;
use super::{Kubectl, Need, Needs, Observer, Process, Site, Stage, Stop, WATCHED, collection};
use crate::api::Kind;
use crate::recording;
use crate::scenario::{Action, Scenario};
use crate::value::{Str, Value};

pub struct Guest {
    kubectl: Kubectl,
    version: String,
    /// False too where the user may not list nodes.
    has_one_node: bool,
}

impl Guest {
    /// Reaches the cluster of a context through the `kubectl` on the PATH.
    pub fn connect(context: &str) -> Result<Guest, Stop> {
        let mut environment = Vec::new();
        // A scenario's commands run in another folder.
        if let Some(files) = std::env::var_os("KUBECONFIG") {
            let files =
                std::env::split_paths(&files).filter_map(|file| std::path::absolute(file).ok());
            environment.extend(std::env::join_paths(files).map(|files| ("KUBECONFIG", files)));
        }
        let flags = vec![format!("--context={context}")];
        let kubectl = Kubectl { program: "kubectl".into(), flags, environment };
        let version = kubectl.server_version()?;
        let nodes = kubectl.chore(&["get", "nodes", "--output=name"]);
        let has_one_node = nodes.is_ok_and(|names| names.lines().count() == 1);
        Ok(Guest { kubectl, version, has_one_node })
    }
}

impl Kubectl {
    /// Such as `1.34.3`.
    pub fn server_version(&self) -> Result<String, Stop> {
        let versions = self.json(&["version"])?;
        Ok(versions["serverVersion"]["gitVersion"].text().trim_start_matches('v').into())
    }
}

impl Site for Guest {
    fn version(&self) -> &str {
        &self.version
    }

    fn jobs(&self) -> usize {
        4
    }

    /// Enough for a pod's grace period of 30 seconds, or for pulling an image.
    fn patience(&self) -> Duration {
        Duration::from_secs(60)
    }

    fn open(
        &self,
        scenario: &Scenario,
        needs: &Needs,
        observer: &Arc<Observer>,
    ) -> Result<Box<dyn Stage + '_>, Stop> {
        if let Some(reason) = needs.reason(&[Need::WholeCluster, Need::Kubelet]) {
            return Err(Stop::Skipped(reason.into()));
        }
        if let Some(reason) = needs.reason(&[Need::OneNode]).filter(|_| !self.has_one_node) {
            return Err(Stop::Skipped(format!("{reason}, and so needs a cluster of one node")));
        }
        if recording::compares_nodes(scenario) {
            return Err(Stop::Skipped("its tag `placement` compares the names of nodes".into()));
        }
        let mut room = Box::new(Room {
            kubectl: &self.kubectl,
            namespace: super::fresh_namespace(),
            finalizers: needs.finalizers.clone(),
            watches: Vec::new(),
        });
        room.create()?;
        match room.furnish(observer) {
            Ok(()) => Ok(room),
            Err(stop) => room.close().and(Err(stop)),
        }
    }
}

struct Room<'a> {
    kubectl: &'a Kubectl,
    namespace: String,
    finalizers: Vec<Str>,
    watches: Vec<Process>,
}

impl Room<'_> {
    fn create(&self) -> Result<(), Stop> {
        let manifest = serde_json::json!({
            "apiVersion": "v1",
            "kind": "Namespace",
            "metadata": {"name": self.namespace, "labels": {
                "app.kubernetes.io/managed-by": "kubedrill",
                // The API server then refuses every pod that could reach into its node.
                "pod-security.kubernetes.io/enforce": "baseline",
            }},
        });
        let mut file = tempfile::NamedTempFile::new()?;
        write!(file, "{manifest}")?;
        self.kubectl.chore(&["create", &format!("--filename={}", file.path().display())]).map(drop)
    }

    fn scope(&self) -> String {
        format!("--namespace={}", self.namespace)
    }

    fn furnish(&mut self, observer: &Arc<Observer>) -> Result<(), Stop> {
        for kind in WATCHED {
            self.watches.push(self.watch(kind, observer.clone())?);
        }
        // No pod is admitted without it.
        let account = [&self.scope(), "get", "serviceaccount/default", "--ignore-not-found"];
        super::wait_for("the namespace's service account", || {
            Ok(!self.kubectl.chore(&account)?.is_empty())
        })
    }

    fn watch(&self, kind: Kind, observer: Arc<Observer>) -> Result<Process, Stop> {
        let path = collection(kind, Some(&self.namespace));
        let raw = format!("--raw={path}?watch=1&timeoutSeconds=86400");
        let (reader, writer) = std::io::pipe()?;
        let mut command = self.kubectl.command(&["get", &raw]);
        let process =
            Process::start(command.stdout(Stdio::from(writer.try_clone()?)).stderr(writer))?;
        std::thread::spawn(move || {
            let mut complaint = String::from("the connection was closed");
            for line in BufReader::new(reader).lines().map_while(Result::ok) {
                match Value::from_json(&line) {
                    Ok(event) => observer.see(kind, &event),
                    Err(_) => complaint = line,
                }
            }
            observer.lose(kind, &complaint);
        });
        Ok(process)
    }

    /// Takes off the finalizers that the scenario set, which nothing else would.
    fn release(&self) -> Result<(), Stop> {
        let kinds = CONFINED.iter().map(|kind| kind.resource()).join(",");
        for object in self.kubectl.json(&[&self.scope(), "get", &kinds])?["items"].items() {
            let all = object["metadata"]["finalizers"].items();
            let others = all.iter().filter(|name| !self.finalizers.contains(&name.to_str()));
            let others = others.collect_vec();
            if others.len() < all.len() {
                let patch = serde_json::json!({"metadata": {"finalizers": others}});
                let (kind, name) = (object["kind"].text(), object["metadata"]["name"].text());
                let (name, patch) = (format!("{kind}/{name}"), format!("--patch={patch}"));
                // It may have gone meanwhile. If it stays, the wait for the namespace says so.
                let _ =
                    self.kubectl.chore(&[&self.scope(), "patch", &name, "--type=merge", &patch]);
            }
        }
        Ok(())
    }

    fn remove(&self) -> Result<(), Stop> {
        let delete = ["delete", "namespace", &self.namespace, "--ignore-not-found"];
        if !self.finalizers.is_empty() {
            self.kubectl.chore(&[&delete[..], &["--wait=false"]].concat())?;
            self.release()?;
        }
        self.kubectl.chore(&[&delete[..], &["--timeout=2m"]].concat()).map(drop)
    }
}

impl Stage for Room<'_> {
    fn kubectl(&self) -> &Kubectl {
        self.kubectl
    }

    fn namespace(&self) -> Option<&str> {
        Some(&self.namespace)
    }

    fn takes_raw_text(&self) -> bool {
        false
    }

    fn act(&self, action: &Action, _: Option<&Value>) -> Result<(), Stop> {
        Err(Stop::Skipped(format!("a real kubelet cannot be told to `{action}`")))
    }

    fn catch_up(&self) -> Result<(), Stop> {
        self.kubectl.chore(&[&self.scope(), "get", "pods"]).map(drop)
    }

    fn close(mut self: Box<Self>) -> Result<(), Stop> {
        self.watches.clear();
        self.remove().map_err(|stop| match stop {
            Stop::Broken(why) => {
                Stop::Broken(format!("the namespace {} may be left: {why}", self.namespace))
            }
            stop => stop,
        })
    }
}
