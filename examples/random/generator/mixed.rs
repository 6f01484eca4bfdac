//! Scenarios over all kinds: their nodes and their objects.
//!
//! A real cluster's timers run between steps too, so none is left running that a step could feel.

use super::Generator;

/// The workloads, each of which has one name and one `app` label.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Workload {
    Deployment,
    ReplicaSet,
    StatefulSet,
    DaemonSet,
    Job,
    CronJob,
}

use Workload::*;

impl Workload {
    pub(super) fn kind_and_name(self) -> (&'static str, &'static str) {
        match self {
            Deployment => ("Deployment", "web"),
            ReplicaSet => ("ReplicaSet", "api"),
            StatefulSet => ("StatefulSet", "db"),
            DaemonSet => ("DaemonSet", "agent"),
            Job => ("Job", "work"),
            CronJob => ("CronJob", "tick"),
        }
    }
}

const NODES: [&str; 5] = [
    "[{name: a, labels: {zone: x}}, {name: b, labels: {zone: x}}, {name: c, labels: {zone: x}}]",
    "[{name: a, labels: {zone: x}}, {name: b, labels: {zone: y}}]",
    "[{name: a, labels: {zone: x, disk: ssd}}, {name: b, labels: {zone: x}}, {name: c, labels: {zone: y}}]",
    "[{name: a, cpu: 1, labels: {zone: x}}, {name: b, cpu: 2, labels: {zone: y, disk: ssd}}]",
    "[{name: a, pods: 2, labels: {zone: x}}, {name: b, pods: 3, taints: [{key: team, value: red, effect: NoSchedule}]}]",
];

impl Generator {
    /// A scenario with one or two workloads of any kind, and up to `steps` steps on them.
    pub fn mixed(&mut self, steps: usize) -> String {
        let kinds =
            [Deployment, ReplicaSet, StatefulSet, StatefulSet, DaemonSet, Job, Job, CronJob];
        let mut cast = vec![kinds[self.rng.usize(..kinds.len())]];
        let second = kinds[self.rng.usize(..kinds.len())];
        cast.extend((self.rng.u8(..3) == 0 && second != cast[0]).then_some(second));
        let has_nodes = self.rng.u8(..if cast.contains(&DaemonSet) { 1 } else { 5 }) == 0;
        let mut text = String::new();
        if has_nodes {
            text += &format!("nodes: {}\ntags: [placement]\n", self.pick(&NODES));
        }
        text +=
            "images: {'app:missing': pull-error, 'app:sick': never-ready, 'app:done': completes}\n";
        let mut lines: Vec<_> = self.setup(cast[0]).into_iter().collect();
        for workload in &cast {
            lines.push(format!("apply: {}", self.manifest(*workload, has_nodes)));
        }
        let mut has_failed = false;
        while lines.len() < steps {
            let workload = cast[self.rng.usize(..cast.len())];
            lines.extend(self.steps(workload, has_nodes, &mut has_failed));
            // An evicted pod sets off its Job's back-off.
            let evicts = |line: &String| line.contains("drain") || line.contains("NoExecute");
            if lines.last().is_some_and(evicts) && (cast.contains(&Job) || cast.contains(&CronJob))
            {
                lines.push("wait: 25s".into());
            }
        }
        text + "steps:\n  - " + &lines.join("\n  - ") + "\n"
    }

    /// Something that is there before the workloads are.
    fn setup(&mut self, first: Workload) -> Option<String> {
        let (_, app) = first.kind_and_name();
        Some(match self.rng.u8(..10) {
            0 => format!("run: kubectl create quota few --hard=pods={}", self.rng.u8(1..5)),
            1 => format!("run: kubectl run {app}-1 --image=app:1 --labels=app={app}"),
            2 => format!("run: kubectl create service clusterip {app} --tcp=80"),
            3 => format!(
                "run: kubectl create pdb keep --selector=app={app} --{}",
                self.pick(&["min-available=1", "min-available=50%", "max-unavailable=1"])
            ),
            _ => return None,
        })
    }

    pub(super) fn manifest(&mut self, workload: Workload, has_nodes: bool) -> String {
        let (kind, name) = workload.kind_and_name();
        let replicas = self.replicas().max(1);
        let template = self.template(workload, has_nodes);
        let selector = format!("selector: {{matchLabels: {{app: {name}}}}}");
        let extra = self.options(workload);
        let (version, spec) = match workload {
            Job => ("batch/v1", format!("{extra}{template}")),
            CronJob => (
                "batch/v1",
                format!("schedule: '0 0 29 2 *', jobTemplate: {{spec: {{{extra}{template}}}}}"),
            ),
            DaemonSet => ("apps/v1", format!("{extra}{selector}, {template}")),
            _ => ("apps/v1", format!("replicas: {replicas}, {extra}{selector}, {template}")),
        };
        format!(
            "{{apiVersion: {version}, kind: {kind}, metadata: {{name: {name}}}, spec: {{{spec}}}}}"
        )
    }

    fn options(&mut self, workload: Workload) -> &'static str {
        self.pick(match workload {
            ReplicaSet => &[""],
            Deployment => &[
                "",
                "strategy: {type: Recreate}, ",
                "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, ",
            ],
            StatefulSet => &[
                "",
                "podManagementPolicy: Parallel, ",
                "updateStrategy: {type: OnDelete}, ",
                "updateStrategy: {rollingUpdate: {partition: 1}}, ",
                "podManagementPolicy: Parallel, ordinals: {start: 1}, revisionHistoryLimit: 1, ",
                "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], \
                 resources: {requests: {storage: 1Gi}}}}], ",
            ],
            DaemonSet => &[
                "",
                "updateStrategy: {type: OnDelete}, ",
                "updateStrategy: {rollingUpdate: {maxUnavailable: 2}}, ",
                "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}, ",
            ],
            Job | CronJob => &[
                "",
                "completions: 3, ",
                "completions: 3, parallelism: 2, ",
                "parallelism: 2, ",
                "completions: 3, parallelism: 2, backoffLimit: 0, ",
                "completions: 3, parallelism: 2, completionMode: Indexed, ",
                "completions: 2, parallelism: 3, suspend: true, ",
                "completions: 2, parallelism: 2, ttlSecondsAfterFinished: 0, ",
            ],
        })
    }

    fn template(&mut self, workload: Workload, has_nodes: bool) -> String {
        let (_, app) = workload.kind_and_name();
        let (image, restart) = match workload {
            Job | CronJob => (
                self.pick(&["app:1", "app:1", "app:1", "app:done", "app:missing"]),
                self.pick(&["restartPolicy: Never, ", "restartPolicy: OnFailure, "]),
            ),
            _ if self.rng.u8(..4) == 0 => (self.image(), ""),
            _ => ("app:1", ""),
        };
        let own = format!("labelSelector: {{matchLabels: {{app: {app}}}}}");
        let term = |sort, key| {
            format!(
                "affinity: {{{sort}: {{requiredDuringSchedulingIgnoredDuringExecution: \
                 [{{topologyKey: {key}, {own}}}]}}}}, "
            )
        };
        let (mut pod, mut container) = (String::new(), "");
        match self.rng.u8(if has_nodes { 0..11 } else { 5..25 }) {
            0 => pod = "nodeSelector: {disk: ssd}, ".into(),
            1 => pod = "tolerations: [{key: team, operator: Exists}], ".into(),
            2 => pod = term("podAffinity", "zone"),
            3 => {
                pod = format!(
                    "topologySpreadConstraints: [{{maxSkew: 1, topologyKey: zone, \
                     whenUnsatisfiable: DoNotSchedule, {own}}}], "
                )
            }
            4 => container = ", resources: {requests: {cpu: 600m}}",
            5 => pod = term("podAntiAffinity", "kubernetes.io/hostname"),
            6 if has_nodes => container = ", ports: [{containerPort: 80, hostPort: 8080}]",
            7 => container = ", envFrom: [{configMapRef: {name: settings}}]",
            _ => {}
        }
        format!(
            "template: {{metadata: {{labels: {{app: {app}}}}}, spec: {{{restart}{pod}\
             containers: [{{name: main, image: '{image}'{container}}}]}}}}"
        )
    }
}
