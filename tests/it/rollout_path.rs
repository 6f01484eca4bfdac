//! The most pods and the fewest available during a step.

use kubedrill::explore::{self, Options};
use kubedrill::outcome::expect::first_unmet;

use crate::common::{self, scenario, try_run};

fn workload(kind: &str, name: &str, spec: &str) -> String {
    common::workload(kind, name, &format!("{spec},"))
}

fn rolling(replicas: u32, surge: &str, unavailable: &str) -> String {
    let limits = format!("maxSurge: {surge}, maxUnavailable: {unavailable}");
    format!("replicas: {replicas}, strategy: {{rollingUpdate: {{{limits}}}}}")
}

/// A scenario in which every step asks for its path.
fn asking(nodes: &str, objects: &[String], actions: &[String]) -> String {
    let steps = actions.iter().map(|action| format!("- {{{action}, ask: {{fields: [path]}}}}\n"));
    format!(
        "nodes: [{nodes}]\nimages: {{bad: pull-error}}\nobjects: [{}]\nsteps:\n{}",
        objects.join(", "),
        steps.collect::<String>()
    )
}

#[test]
fn each_strategy_has_its_own_extremes() {
    let deployment = |spec: &str| ("Deployment", spec.to_owned());
    let parallel = |replicas| format!("replicas: {replicas}, podManagementPolicy: Parallel");
    let surging = "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}";
    for ((kind, spec), command, extremes) in [
        (deployment("replicas: 4"), "set image KIND main=v2", (5, 3)),
        (deployment("replicas: 3"), "set image KIND main=v2", (4, 3)),
        (deployment("replicas: 10"), "set image KIND main=bad", (13, 8)),
        (deployment("replicas: 100"), "set image KIND main=v2", (125, 75)),
        (deployment("replicas: 100"), "rollout restart KIND", (125, 75)),
        (deployment("replicas: 100"), "scale KIND --replicas=40", (100, 40)),
        (deployment("replicas: 40"), "scale KIND --replicas=100", (100, 40)),
        (deployment("replicas: 100"), "delete pods --all", (100, 0)),
        (deployment(&rolling(4, "0", "1")), "set image KIND main=v2", (4, 3)),
        (deployment(&rolling(50, "200%", "0")), "set image KIND main=v2", (100, 50)),
        (
            deployment("replicas: 100, strategy: {type: Recreate}"),
            "set image KIND main=v2",
            (100, 0),
        ),
        (deployment("replicas: 4, paused: false"), "annotate KIND a=b", (4, 4)),
        (("StatefulSet", "replicas: 20".into()), "set image KIND main=v2", (20, 19)),
        (("StatefulSet", parallel(3)), "scale KIND --replicas=60", (60, 3)),
        (("StatefulSet", parallel(40)), "scale KIND --replicas=3", (40, 3)),
        (("DaemonSet", "minReadySeconds: 0".into()), "set image KIND main=v2", (3, 2)),
        (("DaemonSet", surging.into()), "set image KIND main=v2", (4, 3)),
    ] {
        let nodes = if kind == "DaemonSet" { "a, b, c" } else { "a" };
        let action = format!("run: kubectl {}", command.replace("KIND", &format!("{kind}/web")));
        let text = asking(nodes, &[workload(kind, "web", &spec)], &[action]);
        let steps = try_run(&text).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
        for outcome in &steps[0].outcomes {
            let path = &outcome.path[0];
            assert_eq!((path.most_pods, path.fewest_available), extremes, "{text}");
        }
    }
}

#[test]
fn the_bounds_lose_no_extreme_that_every_order_finds() {
    let seeds = std::env::var("KUBEDRILL_SEEDS").map_or(40, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let replicas = random.u32(1..4);
        let (kind, spec) = match random.u32(0..9) {
            0 => ("Deployment", format!("replicas: {replicas}, strategy: {{type: Recreate}}")),
            1 => ("StatefulSet", format!("replicas: {replicas}")),
            2 => ("StatefulSet", format!("replicas: {replicas}, podManagementPolicy: Parallel")),
            3 => ("DaemonSet", "revisionHistoryLimit: 5".into()),
            _ => {
                let limits = [("1", "0"), ("0", "1"), ("1", "1"), ("2", "1"), ("0", "2")];
                let (surge, unavailable) = random.choice(limits).unwrap();
                ("Deployment", rolling(replicas, surge, unavailable))
            }
        };
        let spec = format!("{spec}, minReadySeconds: {}", random.choice([0, 0, 10]).unwrap());
        let action = |_| match random.u32(0..10) {
            0 | 1 => format!("run: kubectl set image {kind}/web main=bad"),
            2 | 3 => format!("run: kubectl set image {kind}/web main=v{}", random.u32(1..4)),
            4 => format!("run: kubectl scale {kind}/web --replicas={}", random.u32(0..4)),
            5 => format!("run: kubectl rollout undo {kind}/web"),
            6 => format!(
                "run: kubectl rollout {} {kind}/web",
                random.choice(["pause", "resume"]).unwrap()
            ),
            7 => "run: kubectl delete pod -l app=web".into(),
            _ => "wait: 10s".into(),
        };
        let actions: Vec<String> = (0..4).map(action).collect();
        let nodes = if kind == "DaemonSet" { "a, b" } else { "a" };
        let text = asking(nodes, &[workload(kind, "web", &spec)], &actions);
        let [quick, full] = [false, true].map(|every_order| {
            let steps =
                explore::run(&scenario(&text), &Options { every_order, ..Options::default() });
            let steps = steps.unwrap_or_else(|fault| panic!("{fault}\n{text}"));
            steps.into_iter().map(|step| step.outcomes[0].path.clone()).collect::<Vec<_>>()
        });
        assert_eq!(quick, full, "seed {seed}\n{text}");
    }
}

#[test]
fn a_path_is_expected_in_any_of_its_forms_and_found_only_where_it_is_read() {
    let web = workload("Deployment", "web", "replicas: 4");
    let both = format!("{web}, {}", workload("Deployment", "db", "replicas: 1"));
    for (objects, path, holds) in [
        (&web, "{most-pods: 5, fewest-available: 3}", true),
        (&web, "{most-pods: 6}", false),
        (&web, "{fewest-available: 4}", false),
        (&both, "{deploy/web: {most-pods: 5}, db: {fewest-available: 1}}", true),
        (&both, "[{name: Deployment/web, fewest-available: 3}]", true),
        (&both, "{most-pods: 5}", false),
        (&both, "{sts/web: {most-pods: 5}}", false),
    ] {
        let step =
            format!("{{run: kubectl set image deploy/web main=v2, expect: {{path: {path}}}}}");
        let text = format!("objects: [{objects}]\nsteps: [{step}, {{wait: 1s}}]");
        let steps = try_run(&text).unwrap();
        let expect = scenario(&text).steps.remove(0).expect.unwrap();
        assert_eq!(first_unmet(&expect, &steps[0].outcomes).is_none(), holds, "{path}");
        assert!(steps[1].outcomes[0].path.is_empty());
    }
}
