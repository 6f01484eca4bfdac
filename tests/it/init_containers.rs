//! Init containers that fail. Expected values follow the kubelet's `getPhase`, `printPod` and the
//! Job controller's source, since the recordings' kubelet runs no init container.

use itertools::Itertools;
use kubedrill::explore::{self, Options};
use kubedrill::outcome::Outcome;

use crate::common::{self, job, rows, steps, try_run, workload};

const IMAGES: &str = "images: {bad: pull-error, boom: crashes, done: completes, slow: never-ready}";
const SIDECAR: &str = "{name: s, image: app, restartPolicy: Always}";
const NEEDS_KEY: &str = "envFrom: [{configMapRef: {name: settings}}]";

fn inits(images: &[&str]) -> String {
    let container = |(at, image): (usize, &&str)| match image.starts_with('{') {
        true => image.to_string(),
        false => format!("{{name: i{at}, image: {image}}}"),
    };
    format!("initContainers: [{}],", images.iter().enumerate().map(container).join(", "))
}

fn pod(spec: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: Pod, metadata: {{name: p}}, \
         spec: {{{spec} containers: [{{name: c, image: app}}, {{name: d, image: app}}]}}}}"
    )
}

fn with_inits(manifest: &str, images: &[&str]) -> String {
    manifest.replace("containers:", &format!("{} containers:", inits(images)))
}

fn text(manifest: &str, later: &[&str]) -> String {
    format!("{IMAGES}\n{}", steps(&[&[&*format!("apply: {manifest}")], later].concat()))
}

#[track_caller]
fn last(manifest: &str, later: &[&str]) -> Outcome {
    let step = try_run(&text(manifest, later)).unwrap().pop().unwrap();
    step.outcomes.into_iter().exactly_one().unwrap()
}

/// The phase, and READY, STATUS and RESTARTS.
#[track_caller]
fn shown(manifest: &str) -> String {
    let phase = last(manifest, &["get pod p -o jsonpath={.status.phase}"]).output;
    let row = last(manifest, &["get pod p --no-headers"]).output;
    format!("{phase} {}", row.split_whitespace().skip(1).take(3).join(" "))
}

#[test]
fn a_pod_stops_at_its_first_init_container_that_fails() {
    let needy = |image| format!("{{name: k, image: {image}, {NEEDS_KEY}}}");
    for (policy, images, expected) in [
        ("Always", &["app", "done"][..], "Running 2/2 Running 0"),
        ("Always", &["bad"], "Pending 0/2 Init:ImagePullBackOff 0"),
        ("Never", &["done", "bad", "boom"], "Pending 0/2 Init:ImagePullBackOff 0"),
        ("Always", &["boom", "bad"], "Pending 0/2 Init:CrashLoopBackOff 1"),
        ("OnFailure", &["boom"], "Pending 0/2 Init:CrashLoopBackOff 1"),
        ("Never", &["app", "boom"], "Failed 0/2 Init:Error 0"),
        ("Always", &[SIDECAR, "bad"], "Pending 1/3 Init:ImagePullBackOff 0"),
        ("Always", &["bad", SIDECAR], "Pending 0/3 Init:ImagePullBackOff 0"),
        ("Always", &[&*needy("bad")], "Pending 0/2 Init:ImagePullBackOff 0"),
        ("Always", &[&*needy("boom")], "Pending 0/2 Init:CreateContainerConfigError 0"),
    ] {
        let manifest = pod(&format!("restartPolicy: {policy}, {}", inits(images)));
        assert_eq!(shown(&manifest), expected, "{manifest}");
    }
    let waiting = pod(&inits(&[&needy("boom")])).replace("image: app", "image: bad");
    assert_eq!(last(&waiting, &[]).pods[0].status, "Init:CreateContainerConfigError");
    let supplied = last(&waiting, &["create configmap settings"]);
    assert_eq!(supplied.pods[0].status, "Init:CrashLoopBackOff");
}

#[test]
fn the_status_tells_which_container_it_is() {
    let manifest = pod(&inits(&["app", "boom", "app"]));
    let get = |path: &str| last(&manifest, &[&format!("get pod p -o 'jsonpath={path}'")]).output;
    assert_eq!(
        get("{.status.initContainerStatuses[*].state.*.reason}"),
        "Completed CrashLoopBackOff PodInitializing"
    );
    assert_eq!(get("{.status.initContainerStatuses[*].ready}"), "true false false");
    assert_eq!(get("{.status.initContainerStatuses[*].restartCount}"), "0 1 0");
    assert_eq!(get("{.status.containerStatuses[*].restartCount}"), "0 0");
    assert_eq!(get("{.status.containerStatuses[0].state.waiting.reason}"), "PodInitializing");
    assert_eq!(get(r#"{.status.conditions[?(@.type=="Initialized")].status}"#), "False");
    let page = last(&manifest, &["describe pod p"]).output.split_whitespace().join(" ");
    assert!(page.contains("State: Waiting Reason: CrashLoopBackOff Ready: False"), "{page}");
    assert!(last(&manifest, &["delete pod p"]).pods.is_empty());
}

#[test]
fn a_job_counts_the_failures_of_init_containers() {
    let failing = |spec: &str| {
        let manifest = with_inits(&job(1, 1, "done"), &["boom"]);
        manifest.replace("completions:", &format!("backoffLimit: 2, {spec} completions:"))
    };
    let reason = "get job work -o jsonpath={.status.conditions[-1:].reason}";
    let ended = last(&failing(""), &["wait: 5m", reason]);
    assert_eq!(ended.output, "BackoffLimitExceeded");
    assert_eq!(ended.pods.iter().map(|pod| &pod.status).collect_vec(), ["Init:Error"; 3]);

    let policy =
        "podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [1]}}]},";
    assert_eq!(last(&failing(policy), &[reason]).output, "PodFailurePolicy");

    let restarting = failing("").replace("Never", "OnFailure");
    assert_eq!(last(&restarting, &[]).pods[0].status, "Init:CrashLoopBackOff");
    let ended = last(&restarting, &["wait: 5m", reason]);
    assert_eq!((ended.output.as_str(), ended.pods.len()), ("BackoffLimitExceeded", 0));
}

#[test]
fn a_rollout_stalls_on_an_init_container_in_every_order() {
    for kind in ["Deployment", "StatefulSet", "DaemonSet"] {
        let size = if kind == "DaemonSet" { "" } else { "replicas: 2," };
        let manifest = with_inits(&workload(kind, "web", size), &["app"]);
        let text = text(&manifest, &[&format!("set image {kind}/web i0=bad")]);
        let ends = |every_order| {
            let options = Options { every_order, ..Options::default() };
            let step = explore::run(&common::scenario(&text), &options).unwrap().pop().unwrap();
            for outcome in &step.outcomes {
                let stuck = outcome.pods.iter().filter(|pod| pod.status == "Init:ImagePullBackOff");
                assert_eq!(stuck.count(), 1, "{kind}");
            }
            step.outcomes.iter().map(|outcome| rows(outcome, false)).sorted().collect_vec()
        };
        assert_eq!(ends(false), ends(true), "{kind}");
    }
}

#[test]
fn what_is_not_modelled_is_refused() {
    let never = format!("restartPolicy: Never, {}", inits(&[SIDECAR, "boom"]));
    let limited = format!("activeDeadlineSeconds: 30, {}", inits(&["bad"]));
    for (spec, later, cause) in [
        (inits(&["slow"]), &[][..], "an init container that is `never-ready`"),
        (inits(&[&SIDECAR.replace("app", "done")]), &[], "a sidecar whose image is listed"),
        (never, &[], "while a sidecar runs"),
        (inits(&["bad"]), &["set image pod/p i0=app"], "a change of an init container's"),
        (inits(&["boom"]), &["set image pod/p i0=bad"], "a change of an init container's"),
        (inits(&["app"]), &["set image pod/p i0=bad"], "a change of an init container's"),
        (limited, &["wait: 1m"], "`activeDeadlineSeconds`"),
        (inits(&["bad"]), &["evict: p"], "does not model the eviction"),
    ] {
        let refusal = try_run(&text(&pod(&spec), later)).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
