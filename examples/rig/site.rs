//! Gives each scenario a namespace on one shared control plane, or a whole plane to itself.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kubedrill::api::Kind;
use kubedrill::live::{self, Kubectl, Need, Needs, Observer, Site, Stage, Stop};
use kubedrill::scenario::{Action, NodeSpec, Scenario};
use kubedrill::value::Value;
use serde_json::{Value as Json, json};

use crate::api::version_of;
use crate::plane::{Audience, Plane};
use crate::sweep::Baseline;

pub struct Rig {
    pub programs: PathBuf,
    pub shared: Plane,
    version: String,
    /// A place for each plane that is not in use; `None` until one has been started there.
    spare: Mutex<Vec<Option<(Plane, Baseline)>>>,
}

fn add_nodes(plane: &Plane, nodes: &[NodeSpec]) -> Result<(), Stop> {
    nodes.iter().try_for_each(|node| plane.kubelet.lock().unwrap().register(node))?;
    live::wait_for("the nodes to be ready", || {
        let nodes = plane.api.list(Kind::Node)?;
        let mut taints =
            nodes["items"].items().iter().flat_map(|node| node["spec"]["taints"].items());
        Ok(taints.all(|taint| taint["key"].text() != "node.kubernetes.io/not-ready"))
    })
}

impl Rig {
    pub fn start(programs: PathBuf, planes: usize) -> Result<Rig, Stop> {
        let shared = Plane::start(&programs)?;
        add_nodes(&shared, &[NodeSpec { name: "node-1".into(), ..NodeSpec::default() }])?;
        let version = shared.kubectl.server_version()?;
        let spare = Mutex::new((0..planes).map(|_| None).collect());
        Ok(Rig { programs, shared, version, spare })
    }

    /// Waits for a plane that is not in use, and starts it if it is not running.
    fn take_plane(&self) -> Result<(Plane, Baseline), Stop> {
        let place = loop {
            if let Some(place) = self.spare.lock().unwrap().pop() {
                break place;
            }
            live::pause(Duration::from_millis(100))?;
        };
        let start = || {
            let plane = Plane::start(&self.programs)?;
            let baseline = Baseline::take(&plane.api)?;
            Ok((plane, baseline))
        };
        place.map_or_else(start, Ok).inspect_err(|_| self.spare.lock().unwrap().insert(0, None))
    }
}

impl Site for Rig {
    fn version(&self) -> &str {
        &self.version
    }

    fn jobs(&self) -> usize {
        12
    }

    /// No container takes time here, but the scheduler backs off for up to 10 seconds.
    fn patience(&self) -> Duration {
        Duration::from_secs(20)
    }

    fn open(
        &self,
        scenario: &Scenario,
        needs: &Needs,
        observer: &Arc<Observer>,
    ) -> Result<Box<dyn Stage + '_>, Stop> {
        let own = needs.reason(&[Need::WholeCluster]).map(|_| self.take_plane()).transpose()?;
        let namespace = own.is_none().then(live::fresh_namespace);
        let room = Box::new(Room { rig: self, own, namespace });
        match room.furnish(scenario, observer) {
            Ok(()) => Ok(room),
            Err(stop) => room.close().and(Err(stop)),
        }
    }
}

/// Either a plane of its own, or a namespace.
struct Room<'a> {
    rig: &'a Rig,
    own: Option<(Plane, Baseline)>,
    namespace: Option<String>,
}

impl Room<'_> {
    fn plane(&self) -> &Plane {
        self.own.as_ref().map_or(&self.rig.shared, |(plane, _)| plane)
    }

    fn furnish(&self, scenario: &Scenario, observer: &Arc<Observer>) -> Result<(), Stop> {
        let (plane, namespace) = (self.plane(), self.namespace.clone());
        let since = version_of(&plane.api.list(Kind::Node)?);
        plane.kubelet.lock().unwrap().images.insert(namespace.clone(), scenario.images.clone());
        plane.audience.lock().unwrap().push(Audience {
            namespace,
            since,
            observer: observer.clone(),
        });
        let Some(name) = &self.namespace else { return add_nodes(plane, &scenario.nodes) };
        plane.api.create(Kind::Namespace, json!({"metadata": {"name": name}}))?;
        plane.wait_for_namespace(name)
    }
}

impl Stage for Room<'_> {
    fn kubectl(&self) -> &Kubectl {
        &self.plane().kubectl
    }

    fn namespace(&self) -> Option<&str> {
        self.namespace.as_deref()
    }

    fn takes_raw_text(&self) -> bool {
        true
    }

    fn act(&self, action: &Action, pod: Option<&Value>) -> Result<(), Stop> {
        self.plane().kubelet.lock().unwrap().act(action, pod)
    }

    fn catch_up(&self) -> Result<(), Stop> {
        self.plane().api.list(Kind::Node)?;
        self.plane().catch_up();
        Ok(())
    }

    fn close(self: Box<Self>) -> Result<(), Stop> {
        let plane = self.plane();
        plane.audience.lock().unwrap().retain(|each| each.namespace != self.namespace);
        let failure = plane.kubelet.lock().unwrap().failure.clone();
        if let Some(name) = &self.namespace {
            plane.api.call("DELETE", &format!("/api/v1/namespaces/{name}"), Json::Null)?;
        }
        if let Some((plane, baseline)) = self.own {
            plane.kubelet.lock().unwrap().nodes_up.clear();
            // A plane that cannot be restored is ended, and the next scenario starts another.
            let is_clean = failure.is_none() && baseline.restore(&plane.api) == Ok(true);
            self.rig.spare.lock().unwrap().push(is_clean.then_some((plane, baseline)));
        }
        failure.map_or(Ok(()), Err)
    }
}
