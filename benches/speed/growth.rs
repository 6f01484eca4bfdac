//! Large scenarios, each against one with a tenth of its work.

use crate::measure::Bench;

const CONTAINER: &str = "containers: [{name: main, image: v1}]";

pub fn workload(kind: &str, name: &str, replicas: u32) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: {kind}, metadata: {{name: {name}}}, spec: {{replicas: {replicas}, \
         selector: {{matchLabels: {{app: {name}}}}}, template: {{metadata: {{labels: {{app: {name}}}}}, \
         spec: {{{CONTAINER}}}}}}}}}"
    )
}

fn list(key: &str, items: impl IntoIterator<Item = String>) -> String {
    format!("{key}:\n") + &items.into_iter().map(|item| format!("  - {item}\n")).collect::<String>()
}

fn sets(pods: u32) -> String {
    list("objects", (0..pods / 100).map(|at| workload("ReplicaSet", &format!("web-{at}"), 100)))
        + "steps: [run: kubectl delete pods --all]\n"
}

pub fn rollout(replicas: u32) -> String {
    list("objects", [workload("Deployment", "web", replicas)])
        + "steps:\n  - run: kubectl set image deployment/web main=v2\n"
}

pub fn steps(count: u32) -> String {
    let step = |at| match at % 3 {
        0 => format!("run: kubectl set image deployment/web main=v{at}"),
        1 => format!("run: kubectl scale deployment/web --replicas={}", 3 + at % 4),
        _ => "run: kubectl get pods".into(),
    };
    list("objects", [workload("Deployment", "web", 2)]) + &list("steps", (0..count).map(step))
}

fn nodes(count: u32) -> String {
    list("nodes", (0..count).map(|at| format!("node-{at}")))
        + &rollout(2 * count)
        + "  - node-down: node-1\n  - wait: 7m\n"
}

fn cron(hours: u32) -> String {
    format!(
        "images: {{v1: completes}}\nsteps:\n  - run: kubectl create cronjob tick --image=v1 \
         --schedule='* * * * *'\n  - wait: {hours}h\n"
    )
}

pub fn run(bench: &Bench) {
    println!("\n{:<44} {:>8} {:>8} {:>6}", "", "CPU s", "× tenth", "MB");
    let cases = [
        ("pods in ReplicaSets of 100, replaced", 150_000, sets as fn(u32) -> String),
        ("replicas through a rollout", 5_000, rollout),
        ("steps", 1_000, steps),
        ("nodes, a rollout and a failure", 500, nodes),
        ("hours of an every-minute CronJob", 720, cron),
    ];
    for (at, (label, size, scenario)) in cases.into_iter().enumerate() {
        let name = format!("growth-{at}");
        bench.write(
            &name,
            [("tenth".into(), scenario(size / 10)), ("whole".into(), scenario(size))],
        );
        let run = |file: &&str| bench.kubedrill(&format!("run {name}/{file}.yaml"));
        let costs = bench.least(&["tenth", "whole"], run);
        let (tenth, whole) = (costs[0], costs[1]);
        let (label, growth) = (format!("{size} {label}"), whole.cpu / tenth.cpu);
        println!("{label:<44} {:>8.4} {growth:>8.2} {:>6.0}", whole.cpu, whole.memory);
    }
}
