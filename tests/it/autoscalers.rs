//! Autoscalers under a load, which no recording has. The sizes are worked out from upstream's rules.

use itertools::Itertools;
use kubedrill::kubectl::NoFiles;
use kubedrill::scenario::Scenario;

use crate::common;

const REQUEST: &str = "{requests: {cpu: 100m}}";
const HALF: &str = "autoscale deployment web --max=10 --cpu=50%";

fn scenario(replicas: i64, resources: &str, steps: &[&str]) -> String {
    format!(
        "objects: [{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web}}, \
         spec: {{replicas: {replicas}, selector: {{matchLabels: {{app: web}}}}, \
         template: {{metadata: {{labels: {{app: web}}}}, \
         spec: {{containers: [{{name: main, image: v1, resources: {resources}}}]}}}}}}}}]\n{}",
        common::steps(steps)
    )
}

fn load(cpu: &str) -> String {
    format!("load: {{target: deployment/web, cpu: {cpu}}}")
}

fn behavior(rules: &str) -> String {
    format!(r#"patch hpa web -p '{{"spec":{{"behavior":{rules}}}}}'"#)
}

/// The Deployment's possible sizes after each wait.
fn sizes(replicas: i64, resources: &str, steps: &[&str]) -> String {
    let results = common::try_run(&scenario(replicas, resources, steps)).unwrap();
    let waits = results.iter().zip(steps).filter(|(_, step)| step.starts_with("wait"));
    let mut sizes = waits.map(|(result, _)| {
        let desired = result.outcomes.iter().filter_map(|outcome| outcome.workloads[0].desired);
        desired.sorted().dedup().join("|")
    });
    sizes.join(" ")
}

fn printed(resources: &str, steps: &[&str]) -> String {
    let last = common::try_run(&scenario(1, resources, steps)).unwrap().pop().unwrap();
    last.outcomes[0].output.split_whitespace().join(" ")
}

#[test]
fn it_grows_to_four_then_doubles_then_rests_for_a_year() {
    let steps =
        [HALF, &load("450m"), "wait: 14s", "wait: 1s", "wait: 15s", "wait: 15s", "wait: 8760h"];
    assert_eq!(sizes(1, REQUEST, &steps), "1 4 8 9 9");
    assert_eq!(sizes(1, REQUEST, &[HALF, &load("2"), "wait: 1m"]), "10");
}

#[test]
fn it_shrinks_only_after_the_window() {
    let (high, low) = (load("400m"), load("100m"));
    let steps = [HALF, &high, "wait: 1h", &low, "wait: 285s", "wait: 5s", "wait: 10s"];
    assert_eq!(sizes(1, REQUEST, &steps), "8 8 2|8 2");
    // The size that it first finds counts as a recommendation.
    assert_eq!(sizes(5, REQUEST, &[HALF, &load("0"), "wait: 314s", "wait: 1s"]), "5 1");
}

#[test]
fn a_tenth_over_the_target_is_tolerated() {
    let steps = [HALF, &load("220m"), "wait: 1m", &load("224m"), "wait: 5s", "wait: 10s"];
    assert_eq!(sizes(4, REQUEST, &steps), "4 4|5 5");
}

#[test]
fn a_tenth_under_the_target_is_tolerated() {
    // 20 pods at 46% and at 44% of their request: 0.92 and 0.88 of the target.
    let wide = "autoscale deployment web --max=20 --cpu=50%";
    assert_eq!(sizes(20, REQUEST, &[wide, &load("920m"), "wait: 10m"]), "20");
    assert_eq!(sizes(20, REQUEST, &[wide, &load("880m"), "wait: 10m"]), "18");
}

#[test]
fn only_utilization_needs_a_request() {
    let steps = [HALF, &load("400m"), "wait: 1m", "describe hpa web"];
    assert_eq!(sizes(2, "{}", &steps), "2");
    assert!(printed("{}", &steps).contains("missing request for cpu in container main"));
    let by_value = "autoscale deployment web --max=10 --cpu=100m";
    assert_eq!(sizes(2, "{}", &[by_value, &load("400m"), "wait: 1m"]), "4");
}

#[test]
fn a_pod_uses_no_more_than_its_limit() {
    let steps = [HALF, &load("400m"), "wait: 15s", "wait: 15s", "wait: 15s"];
    assert_eq!(sizes(1, "{limits: {cpu: 100m}}", &steps), "2 4 8");
}

#[test]
fn an_unready_pod_damps_growth_and_counts_once_it_has_warmed_up() {
    let unready = "unready: web-#1-#any";
    let steps = [HALF, unready, &load("180m"), "wait: 1m", &load("300m"), "wait: 15s"];
    assert_eq!(sizes(4, REQUEST, &steps), "4 6");
    assert_eq!(sizes(4, REQUEST, &[HALF, unready, &load("150m"), "wait: 15m"]), "4");
    assert_eq!(sizes(4, REQUEST, &[HALF, "wait: 1m", unready, &load("150m"), "wait: 15m"]), "4 3");
}

#[test]
fn behavior_sets_the_pace() {
    let slowly = behavior(
        r#"{"scaleDown":{"stabilizationWindowSeconds":0,"policies":[{"type":"Pods","value":1,"periodSeconds":60}]}}"#,
    );
    let steps = [HALF, &slowly, &load("0"), "wait: 74s", "wait: 1s", "wait: 1h"];
    assert_eq!(sizes(5, REQUEST, &steps), "4 3 1");
    let never = behavior(r#"{"scaleDown":{"selectPolicy":"Disabled"}}"#);
    let steps = [HALF, &never, &load("1"), "wait: 15s", "wait: 15s", &load("0"), "wait: 1h"];
    assert_eq!(sizes(1, REQUEST, &steps), "5 10 10");
    let warily = behavior(r#"{"scaleUp":{"stabilizationWindowSeconds":60}}"#);
    assert_eq!(sizes(1, REQUEST, &[HALF, &warily, &load("150m"), "wait: 74s", "wait: 1s"]), "1 3");
}

#[test]
fn two_autoscalers_on_one_target_stop_each_other() {
    let twin = "autoscale deployment web --max=10 --name=twin";
    assert_eq!(sizes(2, REQUEST, &[HALF, twin, "wait: 1m", &load("1"), "wait: 1h"]), "2 2");
}

#[test]
fn kubectl_shows_the_use_and_the_reason() {
    let after = |line| printed(REQUEST, &[HALF, &load("120m"), "wait: 1m", line]);
    assert!(after("get hpa").contains("Deployment/web cpu: 40%/50% 1 10 3"));
    let description = after("describe hpa web");
    assert!(description.contains("(as a percentage of request): 40% (40m) / 50%"));
    assert!(description.contains("New size: 3; reason: cpu resource utilization"));
}

#[test]
fn a_load_that_cannot_be_honoured_is_refused() {
    let fault = |steps: &[&str]| common::try_run(&scenario(1, REQUEST, steps)).unwrap_err();
    let by_memory = "autoscale deployment web --max=3 --memory=50%";
    assert!(fault(&[by_memory, &load("1"), "wait: 1m"]).contains("does not model autoscaling"));
    assert!(fault(&["load: {target: deploy/api, cpu: 1}"]).contains("no Deployment api"));
    for (step, fix) in [
        (load("-1"), "900m"),
        (load("50%"), "900m"),
        (load("1e12"), "900m"),
        ("load: {target: ds/web, cpu: 1}".into(), "deployment/web"),
        ("load: {target: web, cpu: 1}".into(), "deployment/web"),
    ] {
        let faults = Scenario::read("test.yaml", &common::steps(&[&step]), &NoFiles);
        assert!(format!("{:?}", faults.unwrap_err()).contains(fix), "{step}");
    }
}
