//! Pods, ReplicationControllers, ReplicaSets and Deployments whose selectors overlap.

use super::Generator;

impl Generator {
    fn labels(&mut self) -> &'static str {
        self.pick(&["{app: web}", "{app: web, tier: front}", "{app: web, tier: back}"])
    }

    fn pod(&mut self) -> String {
        let (name, labels, image) = (self.pick(&["solo-a", "solo-b"]), self.labels(), self.image());
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}, labels: {labels}}}, spec: {{containers: [{{name: main, image: '{image}'}}]}}}}"
        )
    }

    fn workload(&mut self, kind: &str, name: &str, extra: &str) -> String {
        let (replicas, labels, image) = (self.replicas(), self.labels(), self.image());
        let (version, selector) = match kind {
            "ReplicationController" => ("v1", "{app: web}"),
            _ => ("apps/v1", "{matchLabels: {app: web}}"),
        };
        format!(
            "{{apiVersion: {version}, kind: {kind}, metadata: {{name: {name}}}, spec: {{{extra}replicas: {replicas}, selector: {selector}, \
             template: {{metadata: {{labels: {labels}}}, spec: {{containers: [{{name: main, image: '{image}'}}]}}}}}}}}"
        )
    }

    fn deployment(&mut self) -> String {
        let strategy = self.pick(&[
            "",
            "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, ",
            "strategy: {rollingUpdate: {maxSurge: 2, maxUnavailable: 1}}, ",
            "strategy: {rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}}, revisionHistoryLimit: 1, ",
            "minReadySeconds: 20, ",
        ]);
        self.workload("Deployment", "red", strategy)
    }

    fn object(&mut self) -> String {
        match self.rng.u8(..6) {
            0 => self.pod(),
            1 => self.workload("ReplicaSet", "blue", ""),
            2 => self.workload("ReplicationController", "green", ""),
            _ => self.deployment(),
        }
    }

    fn command(&mut self) -> String {
        let workload =
            self.pick(&["deployment/red", "deployment/red", "rs/blue", "rc/green", "rs/red-#1"]);
        let pod = self.pick(&["solo-a", "blue-#any", "green-#any", "red-#1-#any", "red-#2-#any"]);
        match self.rng.u8(..12) {
            0..=2 => format!("set image {workload} main={}", self.image()),
            3..=5 => format!("scale {workload} --replicas={}", self.replicas()),
            6 => format!(
                "rollout {} deployment/red",
                self.pick(&["undo", "undo", "pause", "resume"])
            ),
            7 => format!(
                "delete {workload} --cascade={}",
                self.pick(&["orphan", "orphan", "foreground", "background"])
            ),
            8 => format!("delete pod {pod}"),
            9 => format!("label pod {pod} --overwrite app={}", self.pick(&["web", "api"])),
            10 => "label pods -l app=api --overwrite app=web".into(),
            _ => "delete pods -l tier=front".into(),
        }
    }

    /// A scenario in which all controllers select the same pods.
    pub fn rivals(&mut self, steps: usize) -> String {
        let nodes = self.pick(&["[a]", "[a]", "[a]", "[a, b]"]);
        let mut text = format!(
            "nodes: {nodes}\nimages: {{'app:missing': pull-error, 'app:sick': never-ready}}\nsteps:\n"
        );
        for number in 0..steps {
            text += &match self.rng.u8(..12) {
                roll if roll < 3 || number < 2 => format!("  - apply: {}\n", self.object()),
                3 => "  - wait: 30s\n".into(),
                _ => format!("  - run: kubectl {}\n", self.command()),
            };
        }
        text
    }
}
