//! What is done to the workloads and nodes of a scenario over all kinds.

use super::Generator;
use super::mixed::Workload::{self, *};

impl Generator {
    /// One step, with the wait that must follow it. `has_failed` keeps a Job to one back-off.
    pub(super) fn steps(
        &mut self,
        workload: Workload,
        has_nodes: bool,
        has_failed: &mut bool,
    ) -> Vec<String> {
        let (kind, name) = workload.kind_and_name();
        let target = format!("{}/{name}", kind.to_lowercase());
        let line = match self.rng.u8(..12) {
            0..=3 if has_nodes => self.on_a_node(),
            4 => {
                let cascade = self.pick(&["orphan", "orphan", "foreground", "background"]);
                let again = format!("apply: {}", self.manifest(workload, has_nodes));
                return vec![
                    kubectl(format!("delete {target} --cascade={cascade} --timeout=5s")),
                    again,
                ];
            }
            5 if self.rng.bool() => {
                self.pick(&["create configmap settings", "delete quota --all"]).into()
            }
            _ if matches!(workload, Job | CronJob) => return self.on_a_job(workload, has_failed),
            6 | 7 => return vec![self.on_a_pod(workload)],
            8 if workload != ReplicaSet => {
                format!("rollout {} {target}", self.pick(&["undo", "undo", "restart"]))
            }
            9 | 10 if workload != DaemonSet => {
                format!("scale {target} --replicas={}", self.replicas())
            }
            _ => format!("set image {target} main={}", self.image()),
        };
        vec![kubectl(line)]
    }

    fn on_a_node(&mut self) -> String {
        let node = self.pick(&["a", "b"]);
        let line = self.pick(&[
            "cordon NODE",
            "uncordon NODE",
            "drain NODE --ignore-daemonsets --force --timeout=7s",
            "taint node NODE team=red:NoSchedule --overwrite",
            "taint node NODE team=red:NoExecute --overwrite",
            "taint node NODE team-",
            "label node NODE disk=ssd --overwrite",
            "label node NODE disk-",
        ]);
        line.replace("NODE", node)
    }

    fn on_a_pod(&mut self, workload: Workload) -> String {
        let pod = self.pick(match workload {
            Deployment => &["web-#1-#any", "web-#1-#any", "web-#2-#any"],
            StatefulSet => &["db-0", "db-1", "db-2"],
            DaemonSet => &["agent-#any"],
            _ => &["api-#any"],
        });
        match self.rng.u8(..6) {
            0 => format!("unready: {pod}"),
            // A DaemonSet backs off for a second after a failed pod.
            1 if workload != DaemonSet => format!("evict: {pod}"),
            2 => kubectl(format!("label pod {pod} app=other --overwrite")),
            3 => format!("exit: {{pod: '{pod}', code: 1}}"),
            _ => kubectl(format!("delete pod {pod}")),
        }
    }

    fn on_a_job(&mut self, workload: Workload, has_failed: &mut bool) -> Vec<String> {
        let job = if workload == Job { "work" } else { "once" };
        let pod = format!("{job}{}-#any", self.pick(&["", "", "-0", "-1"]));
        let patch = |spec: &str| kubectl(format!("patch job {job} -p '{{\"spec\":{{{spec}}}}}'"));
        vec![match self.rng.u8(..10) {
            0..=3 if workload == CronJob => kubectl("create job once --from=cronjob/tick".into()),
            4 | 5 if !std::mem::replace(has_failed, true) => {
                let failure = match self.rng.u8(..4) {
                    0 => kubectl(format!("delete pod {pod}")),
                    1 => format!("evict: {pod}"),
                    _ => format!("exit: {{pod: '{pod}', code: 1}}"),
                };
                return vec![failure, "wait: 12s".into()];
            }
            6 => patch(self.pick(&["\"suspend\":true", "\"suspend\":false"])),
            7 => patch(&format!("\"parallelism\":{}", self.replicas())),
            _ => format!("exit: {{pod: '{pod}', code: 0}}"),
        }]
    }
}

fn kubectl(line: String) -> String {
    format!("run: kubectl {line}")
}
