//! The kubelet's part: starting and stopping pods, and what a scenario does to their containers.

use super::{Blocked, Plan, scheduler, sources, volumes};
use crate::api::Kind;
use crate::cluster::{
    Behaviour, Cluster, Containers, Halt, Object, Phase, PodSpec, Rule, Write, digest,
};

/// The exit codes of a container stopped by SIGTERM and by SIGKILL.
const TERMINATED: i32 = 143;
const KILLED: i32 = 137;
/// An autoscaler takes a pod that turns unready sooner than this for one that never was ready.
const READINESS_DELAY: i64 = 30;

/// Something that happens to a running pod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    /// Its readiness probe starts passing, or failing.
    Probe {
        passes: bool,
    },
    Exit {
        code: i32,
    },
    Eviction,
}

pub(super) fn sync(cluster: &Cluster, pod: &Object) -> Result<Plan, Halt> {
    let Some(node) = cluster.node_of(pod).filter(|node| is_up(node)) else {
        return Ok(Plan::default());
    };
    let status = pod.pod();
    let report =
        |rule, change: &dyn Fn(&mut Report)| Plan::of([Report::write(cluster, pod, rule, change)]);
    if pod.meta.is_deleting() {
        let is_done = status.phase.has_ended() && pod.meta.grace_seconds == 0;
        return Ok(if is_done {
            Plan::default()
        } else {
            report(Rule::Stopped, &|report| report.stop())
        });
    }
    if status.phase.has_ended() {
        return Ok(Plan::default());
    }
    if status.containers == Containers::Unreported
        && status.scheduled.is_none()
        && let Some(reason) = scheduler::kubelet_objection(cluster, pod, node)
    {
        return refuse(cluster, pod, node, reason);
    }
    if status.started_images != digest(&pod.pod_spec().images) {
        return Ok(report(Rule::Started, &|report| report.start()));
    }
    if let Containers::Waiting(shown) = status.containers
        && sources::is_wait(shown)
    {
        return Ok(match missing_source(cluster, pod) {
            Some(sources::UNNAMED_WAIT) => {
                let what = "a pod with more than 8 init containers that waits for a volume";
                return Err(Halt::Unmodelled(what.into()));
            }
            Some(still) if still == shown => Plan::default().blocked(Some(Blocked::OnSetup)),
            _ => report(Rule::Started, &|report| report.start()),
        });
    }
    if status.containers == (Containers::Running { ready: true })
        && !status.is_ready()
        && !has_gates(pod.pod_spec())
    {
        return Ok(report(Rule::NodeBack, &|report| report.run(true)));
    }
    let restart = super::job::next_restart(pod);
    if restart.is_some_and(|due| due <= cluster.now().clock) {
        return Ok(report(Rule::Started, &|report| report.start()));
    }
    let Some(deadline) = pod.content["spec"]["activeDeadlineSeconds"].as_int() else {
        return Ok(Plan::default().waking_at(restart));
    };
    let stopped = Containers::Terminated { code: TERMINATED };
    Ok(Plan::at(cluster, pod.bound_at().clock + deadline, || {
        [Report::write(cluster, pod, Rule::Stopped, &|report| {
            report.fail("DeadlineExceeded", stopped)
        })]
    })
    .waking_at(restart))
}

fn refuse(
    cluster: &Cluster,
    pod: &Object,
    node: &Object,
    reason: &'static str,
) -> Result<Plan, Halt> {
    // A Job backs off between its pods.
    if cluster.controller_of(pod).is_some_and(|owner| owner.kind() != Kind::Job) {
        return Err(Halt::Invalid {
            cause: format!(
                "the cluster never settles: {} refuses each replacement pod ({reason})",
                node.name()
            ),
            fix: "take `nodeName` out of the template, or make the pod fit that node".into(),
        });
    }
    let fail = |report: &mut Report| report.fail(reason, Containers::Unreported);
    Ok(Plan::of([Report::write(cluster, pod, Rule::KubeletRefused, &fail)]))
}

pub fn is_up(node: &Object) -> bool {
    node.node_status().silent_since.is_none()
}

/// Whether a pod turns ready once a kubelet starts it.
pub fn turns_ready(cluster: &Cluster, pod: &Object) -> bool {
    let spec = pod.pod_spec();
    cluster.behaviour(spec) == Behaviour::Runs
        && !has_gates(spec)
        && missing_source(cluster, pod).is_none()
        && volumes::claims_objection(cluster, pod).is_none()
}

/// Whether a pod ends as soon as a kubelet starts it.
pub fn ends_at_once(cluster: &Cluster, pod: &Object) -> bool {
    let code = match cluster.behaviour(pod.pod_spec()) {
        Behaviour::Completes => 0,
        Behaviour::Crashes => 1,
        _ => return false,
    };
    !restarts_after(pod, code) && missing_source(cluster, pod).is_none()
}

fn restarts_after(pod: &Object, exit_code: i32) -> bool {
    match pod.content["spec"]["restartPolicy"].text() {
        "Never" => false,
        "OnFailure" => exit_code != 0,
        _ => true,
    }
}

/// Nothing here sets the conditions that readiness gates wait for.
fn has_gates(spec: &PodSpec) -> bool {
    !spec.value["readinessGates"].items().is_empty()
}

/// The STATUS in which a pod waits for a ConfigMap, a Secret or a claim, if it does.
fn missing_source(cluster: &Cluster, pod: &Object) -> Option<&'static str> {
    let is_new = pod.pod().phase == Phase::Pending;
    let is_pulled = cluster.behaviour(pod.pod_spec()) != Behaviour::PullError;
    let volume = is_new.then(|| sources::missing_volume(cluster, pod)).flatten();
    volume.or_else(|| sources::missing_variable(cluster, pod).filter(|_| is_pulled))
}

/// The write that reports an incident, or why it cannot happen to this pod.
pub fn suffer(cluster: &Cluster, pod: &Object, incident: Incident) -> Result<Write, &'static str> {
    match cluster.node_of(pod) {
        None => return Err("it is on no node"),
        Some(node) if !is_up(node) => return Err("its node is down"),
        Some(_) if !pod.is_active_pod() => return Err("it has already stopped"),
        Some(_) => {}
    }
    let is_running = matches!(pod.pod().containers, Containers::Running { .. });
    if incident != Incident::Eviction && !is_running {
        return Err("its containers are not running");
    }
    Ok(Report::write(cluster, pod, Rule::Bookkeeping, &|report| match incident {
        Incident::Probe { passes } => report.run(passes),
        Incident::Exit { code } => report.exit(code, false),
        Incident::Eviction => {
            report.fail("Evicted", Containers::Terminated { code: KILLED });
            report.pod.pod_mut().disruption = Some("TerminationByKubelet");
        }
    }))
}

/// A pod whose status is being rewritten.
struct Report<'a> {
    cluster: &'a Cluster,
    pod: &'a mut Object,
}

impl Report<'_> {
    fn write(cluster: &Cluster, pod: &Object, rule: Rule, change: &dyn Fn(&mut Report)) -> Write {
        Write::change(pod, rule, |pod| change(&mut Report { cluster, pod }))
    }

    fn set(&mut self, phase: Phase, containers: Containers) {
        let status = self.pod.pod_mut();
        (status.phase, status.containers) = (phase, containers);
        (status.changed, status.ready_since) = (self.cluster.now(), None);
    }

    fn start(&mut self) {
        let images = digest(&self.pod.pod_spec().images);
        let status = self.pod.pod_mut();
        let phase = status.phase;
        status.started_images = images;
        if let Some(shown) = missing_source(self.cluster, self.pod) {
            return self.set(phase, Containers::Waiting(shown));
        }
        match self.cluster.behaviour(self.pod.pod_spec()) {
            Behaviour::PullError => self.set(phase, Containers::Waiting("ImagePullBackOff")),
            Behaviour::Crashes => self.exit(1, true),
            Behaviour::Completes => self.exit(0, true),
            behaviour => {
                self.pod.pod_mut().restarts += u32::from(phase == Phase::Running);
                self.set(Phase::Running, Containers::Running { ready: false });
                self.run(behaviour == Behaviour::Runs);
            }
        }
    }

    fn run(&mut self, ready: bool) {
        let passes_gates = ready && !has_gates(self.pod.pod_spec());
        let is_late = self.cluster.now().seconds_since(self.pod.bound_at()) >= READINESS_DELAY;
        let status = self.pod.pod_mut();
        status.lapsed = !passes_gates && (status.lapsed || (status.is_ready() && is_late));
        status.containers = Containers::Running { ready };
        status.ready_since = passes_gates.then(|| status.ready_since.unwrap_or(self.cluster.now()));
    }

    fn exit(&mut self, code: i32, every_time: bool) {
        if !restarts_after(self.pod, code) {
            let phase = if code == 0 { Phase::Succeeded } else { Phase::Failed };
            return self.set(phase, Containers::Terminated { code });
        }
        self.pod.pod_mut().restarts += 1;
        self.set(Phase::Running, Containers::Waiting("CrashLoopBackOff"));
        if !every_time {
            self.run(self.cluster.behaviour(self.pod.pod_spec()) == Behaviour::Runs);
        }
    }

    fn fail(&mut self, reason: &'static str, containers: Containers) {
        self.set(Phase::Failed, containers);
        self.pod.pod_mut().reason = Some(reason);
    }

    fn stop(&mut self) {
        if !self.pod.pod().phase.has_ended() {
            self.set(Phase::Failed, Containers::Terminated { code: TERMINATED });
        }
        // Whether it had started first no longer shows.
        self.pod.pod_mut().started_images = 0;
        self.pod.meta.grace_seconds = 0;
    }
}
