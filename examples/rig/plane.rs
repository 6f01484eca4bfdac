//! One control plane: its processes, and the watches that feed the kubelet and the observers.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex, mpsc};

use kubedrill::api::Kind;
use kubedrill::live::{self, Kubectl, Observer, Process, Stop, WATCHED};
use serde_json::json;
use tempfile::TempDir;

use crate::api::{Api, version_of};
use crate::kubelet::{Kubelet, Message};
use crate::storage;

/// A scenario that is told of what happens in its namespace, or in all.
pub struct Audience {
    pub namespace: Option<String>,
    /// Earlier versions of objects belong to the scenario before.
    pub since: u64,
    pub observer: Arc<Observer>,
}

pub struct Plane {
    pub api: Api,
    pub kubectl: Kubectl,
    pub kubelet: Arc<Mutex<Kubelet>>,
    pub audience: Arc<Mutex<Vec<Audience>>>,
    inbox: mpsc::Sender<Message>,
    // Fields are dropped in order, so the processes end before their folder goes.
    processes: Vec<(&'static str, Process)>,
    folder: TempDir,
}

/// Ports that are free now, all different.
fn free_ports() -> std::io::Result<[u16; 3]> {
    let bind = || TcpListener::bind("127.0.0.1:0");
    let [a, b, c] = [bind()?, bind()?, bind()?];
    Ok([a.local_addr()?.port(), b.local_addr()?.port(), c.local_addr()?.port()])
}

impl Plane {
    pub fn start(programs: &Path) -> Result<Plane, Stop> {
        let mut private = tempfile::Builder::new();
        private.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = private.prefix("kubedrill-rig-").tempdir()?;
        let api = Api { socket: folder.path().join("api") };
        let kubectl = Kubectl {
            program: programs.join("kubectl"),
            flags: Vec::new(),
            environment: vec![
                ("KUBECONFIG", folder.path().join("kubeconfig").into()),
                ("KUBECACHEDIR", folder.path().join("cache").into()),
                // No plug-in is found there.
                ("PATH", folder.path().into()),
                // kubectl is short-lived, and spends much of its time collecting garbage.
                ("GOGC", "800".into()),
            ],
        };
        let (inbox, messages) = mpsc::channel();
        let kubelet = Kubelet::start(api.clone(), messages);
        let audience = Arc::default();
        let mut plane =
            Plane { api, kubectl, kubelet, audience, inbox, processes: Vec::new(), folder };
        plane.launch(programs)?;
        WATCHED
            .into_iter()
            .chain([Kind::PersistentVolume])
            .try_for_each(|kind| plane.follow(kind))?;
        storage::add_default_class(&plane.api)?;
        Ok(plane)
    }

    /// Writes the key, the certificate, the token and the kubeconfig.
    fn write_credentials(&self, port: u16) -> Result<(), Stop> {
        let openssl = |line: &str| {
            let mut command = Command::new("openssl");
            let ended = command.args(line.split(' ')).current_dir(&self.folder).output();
            match ended.map_err(|error| Stop::Broken(format!("cannot start openssl: {error}")))? {
                ended if ended.status.success() => {
                    Ok(String::from_utf8_lossy(&ended.stdout).to_string())
                }
                ended => Err(Stop::Broken(String::from_utf8_lossy(&ended.stderr).into())),
            }
        };
        openssl("ecparam -name prime256v1 -genkey -noout -out key")?;
        openssl("req -x509 -key key -out cert -subj /CN=rig -addext subjectAltName=IP:127.0.0.1")?;
        let token = openssl("rand -hex 24")?.trim().to_owned();
        fs::write(self.folder.path().join("tokens"), format!("{token},rig,rig,system:masters\n"))?;
        let server = format!("https://127.0.0.1:{port}");
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "rig",
            "contexts": [{"name": "rig", "context": {"cluster": "rig", "user": "rig"}}],
            "clusters": [{"name": "rig", "cluster": {"server": server, "certificate-authority": "cert"}}],
            "users": [{"name": "rig", "user": {"token": token}}],
        });
        Ok(fs::write(self.folder.path().join("kubeconfig"), config.to_string())?)
    }

    fn launch(&mut self, programs: &Path) -> Result<(), Stop> {
        let [port, client, peer] = free_ports()?;
        self.write_credentials(port)?;
        let [client, peer] = [client, peer].map(|port| format!("http://127.0.0.1:{port}"));
        let etcd = format!(
            "--data-dir=data --unsafe-no-fsync --listen-client-urls={client} \
             --advertise-client-urls={client} --listen-peer-urls={peer} \
             --initial-advertise-peer-urls={peer} --initial-cluster=default={peer}"
        );
        self.spawn(programs, "etcd", &etcd)?;
        // The watch cache needs progress notices, which conda-forge's etcd does not send.
        let server = format!(
            "--etcd-servers={client} --watch-cache=false --bind-address=127.0.0.1 \
             --secure-port={port} --advertise-address=127.0.0.1 --endpoint-reconciler-type=none \
             --tls-cert-file=cert --tls-private-key-file=key --token-auth-file=tokens \
             --authorization-mode=RBAC --service-account-issuer=https://127.0.0.1 \
             --service-account-key-file=cert --service-account-signing-key-file=key \
             --service-cluster-ip-range=10.96.0.0/16 --allow-privileged"
        );
        self.spawn(programs, "kube-apiserver", &server)?;
        self.spawn(programs, "kubectl", "proxy --kubeconfig=kubeconfig --unix-socket=api")?;
        self.wait_for("/readyz")?;
        let common = "--kubeconfig=kubeconfig --leader-elect=false --secure-port=0 \
                      --kube-api-qps=1000 --kube-api-burst=2000";
        let manager =
            format!("{common} --service-account-private-key-file=key --root-ca-file=cert");
        self.spawn(programs, "kube-controller-manager", &manager)?;
        self.spawn(programs, "kube-scheduler", common)?;
        for namespace in ["default", "kube-node-lease", "kube-public", "kube-system"] {
            self.wait_for_namespace(namespace)?;
        }
        self.wait_for("/api/v1/namespaces/default/services/kubernetes")
    }

    fn spawn(&mut self, programs: &Path, name: &'static str, flags: &str) -> Result<(), Stop> {
        let log = File::create(self.folder.path().join(format!("{name}.log")))?;
        let mut command = Command::new(programs.join(name));
        // Nothing of the user's, such as a proxy or an ETCD_ setting, may apply.
        command.env_clear().env("GOGC", "300").current_dir(&self.folder).args(flags.split(' '));
        self.processes.push((name, Process::start(command.stdout(log.try_clone()?).stderr(log))?));
        Ok(())
    }

    fn wait_for(&mut self, path: &str) -> Result<(), Stop> {
        live::wait_for(path, || {
            for (name, process) in &mut self.processes {
                if process.0.try_wait()?.is_some() {
                    let log = fs::read_to_string(self.folder.path().join(format!("{name}.log")))?;
                    let last = log.lines().last().unwrap_or_default();
                    return Err(Stop::Broken(format!("{name} has ended: {last}")));
                }
            }
            // An error means that the server is not up yet.
            Ok(matches!(self.api.get(path), Ok(Some(_))))
        })
    }

    /// Waits for what the controllers give to every namespace.
    pub fn wait_for_namespace(&self, name: &str) -> Result<(), Stop> {
        ["serviceaccounts/default", "configmaps/kube-root-ca.crt"].iter().try_for_each(|object| {
            let path = format!("/api/v1/namespaces/{name}/{object}");
            live::wait_for(&path, || Ok(self.api.get(&path)?.is_some()))
        })
    }

    /// Waits until the kubelet has acted on all that it has been told.
    pub fn catch_up(&self) {
        let (marker, dropped) = mpsc::channel();
        let _ = self.inbox.send(Message::Marker(marker));
        let _ = dropped.recv();
    }

    fn follow(&self, kind: Kind) -> Result<(), Stop> {
        let events = self.api.watch(kind)?;
        let (kubelet, audience) = (self.kubelet.clone(), self.audience.clone());
        let inbox = self.inbox.clone();
        std::thread::spawn(move || {
            for event in events {
                let object = &event["object"];
                let namespace = object["metadata"]["namespace"].text();
                for each in audience.lock().unwrap().iter() {
                    let is_theirs = each.namespace.as_ref().is_none_or(|own| own == namespace);
                    if is_theirs && version_of(object) > each.since {
                        each.observer.see(kind, &event);
                    }
                }
                // The kubelet listens for as long as this can send.
                let _ = inbox.send(Message::Event(kind, event));
            }
            kubelet.lock().unwrap().fail(Stop::Broken(format!("the watch of {kind} has ended")));
        });
        Ok(())
    }
}
