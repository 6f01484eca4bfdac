//! One scenario in kubedrill, against its steps through kubectl on the rig's control plane.

use crate::growth::workload;
use crate::measure::Bench;

/// `rollout status` is what waits for the real cluster to settle.
const STEPS: [&str; 8] = [
    "apply -f real/web.yaml",
    "rollout status deployment/web",
    "scale deployment/web --replicas=5",
    "rollout status deployment/web",
    "set image deployment/web main=v2",
    "rollout status deployment/web",
    "get pods",
    "delete deployment/web --cascade=foreground",
];

const REPEATS: u32 = 50;

pub fn run(bench: &Bench) {
    let steps =
        STEPS.map(|step| format!("  - run: kubectl {}\n", step.replace("real/", ""))).concat();
    let manifest = format!("---\n{}", workload("Deployment", "web", 3));
    bench.write("real", [("web".into(), manifest), ("one".into(), format!("steps:\n{steps}"))]);
    let through_kubectl = || -> f64 {
        STEPS.iter().map(|step| bench.run("kubectl", &format!("--context=rig {step}")).wall).sum()
    };
    // JSON, so that kubectl's output is rendered too. One run is too short to time alone.
    let through_kubedrill = || -> f64 {
        let runs = (0..REPEATS).map(|_| bench.kubedrill("run real/one.yaml --format json").wall);
        runs.sum::<f64>() / f64::from(REPEATS)
    };
    let rounds = (0..bench.rounds).map(|_| (through_kubectl(), through_kubedrill()));
    let (real, own) = rounds.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
    println!(
        "\n{} steps: kubectl {real:.2} s, kubedrill {:.1} ms, {:.0}× faster",
        STEPS.len(),
        own * 1e3,
        real / own
    );
}
