//! `kubedrill verify` against a fake kubectl, which logs what it is given and reaches nothing.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::sandbox::{Ended, Sandbox, finish};

/// Its watch of pods tells what the file `pods` holds, once a scenario has run a command.
const KUBECTL: &str = r#"#!/bin/sh
here=$(dirname "$0")
echo "$*" >> "$here/log"
case "$*" in
  *" version "*) echo '{"serverVersion": {"gitVersion": "v1.34.3"}}' ;;
  *"/pods?watch="*) until [ -e "$here/ran" ]; do sleep 0.05; done; cat "$here/pods"; exec sleep 600 ;;
  *"?watch="*) exec sleep 600 ;;
  *"get serviceaccount/default"*) echo default ;;
  *" run "*|*" apply "*) cat ./*.json >> "$here/sent" 2>/dev/null; touch "$here/ran" ;;
esac
"#;

const RUN: &str = "steps: [{run: kubectl run solo --image=nginx}]";

fn with_fake_kubectl(pod_phase: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let pod = serde_json::json!({"type": "ADDED", "object": {
        "metadata": {"name": "solo", "uid": "1", "labels": {"run": "solo"}},
        "spec": {"containers": [{"name": "solo", "image": "nginx"}]},
        "status": {"phase": pod_phase, "conditions": [{"type": "Ready", "status": "True"}]},
    }});
    sandbox
        .write("bin/kubectl", KUBECTL)
        .write("bin/pods", format!("{pod}\n"))
        .write("bin/log", "");
    fs::set_permissions(sandbox.path("bin/kubectl"), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox
}

fn command(sandbox: &Sandbox, options: &str) -> Command {
    let mut command = sandbox.command(&format!("verify {options}"));
    let path = format!("{}:/usr/bin:/bin", sandbox.path("bin").display());
    command.env("PATH", path).env("KUBECONFIG", sandbox.path("no-kubeconfig"));
    command
}

fn verify(sandbox: &Sandbox, options: &str) -> Ended {
    let _ = fs::remove_file(sandbox.path("bin/ran"));
    finish(&mut command(sandbox, options))
}

#[test]
fn there_is_no_default_context() {
    let sandbox = with_fake_kubectl("Running");
    sandbox.write("a.yaml", RUN);
    verify(&sandbox, "a.yaml").has(2, &["--context"]);
    verify(&sandbox, "a.yaml --context=").has(2, &["--context"]);
    assert_eq!(sandbox.read("bin/log"), "");
}

#[test]
fn what_reaches_outside_its_namespace_is_skipped_before_any_write() {
    let run = |line: &str| format!("steps:\n  - run: |\n      kubectl {line}\n");
    let pod = |meta: &str, spec: &str| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: p, {meta}}}, spec: {{containers: [{{name: c, image: i}}], {spec}}}}}"
        )
    };
    let apply = |manifest: &str| format!("steps: [{{apply: {manifest}}}]");
    let list = |item: &str| apply(&format!("{{apiVersion: v1, kind: List, items: [{item}]}}"));
    let cases = [
        (run("delete pods --all -n kube-system"), "--namespace"),
        (run("-nkube-system delete pods --all"), "--namespace"),
        (run("delete pods --all --namespace=default"), "--namespace"),
        (run("delete pods --all -A"), "--all-namespaces"),
        (run("delete pods --all --all_namespaces=true"), "--all-namespaces"),
        (run("get pods --context other"), "--context"),
        (run("--kubeconfig=other get pods"), "--kubeconfig"),
        (run("get pods -s other"), "--server"),
        (run("get pods --as=other"), "--as"),
        (run("get pods --cache-dir=other"), "--cache-dir"),
        (run("delete --raw /api/v1/namespaces/other"), "--raw"),
        (run("delete ns other"), "Namespace"),
        (run("delete pod/a Namespaces/other"), "Namespace"),
        (run("label pods,no --all a=b"), "Node"),
        (run("create namespace other"), "create namespace"),
        (run("cordon node-1"), "cordon"),
        (run("taint node node-1 a=b:NoSchedule"), "taint"),
        (run("plugin-of-mine go"), "refuses"),
        (run("run p --image=i --privileged"), "--privileged"),
        (run(r#"run p --image=i --overrides='{"metadata":{"namespace":"other"}}'"#), "`namespace`"),
        (run("patch pod p -p 'metadata: {namespace: other}'"), "`namespace`"),
        (
            run(
                r#"patch rs r --type=json -p '[{"op":"add","path":"/spec/template/spec/hostPID","value":true}]'"#,
            ),
            "hostPID",
        ),
        (run("edit rs r") + "    edit: {spec: {template: {spec: {hostIPC: true}}}}", "hostIPC"),
        (run("create service loadbalancer s --tcp=80"), "loadbalancer"),
        (apply(&pod("namespace: kube-system", "")), "`namespace`"),
        (list(&pod("namespace: kube-system", "")), "`namespace`"),
        (list("{apiVersion: v1, kind: Namespace, metadata: {name: other}}"), "Namespace"),
        (apply(&pod("", "hostNetwork: true")), "hostNetwork"),
        (apply(&pod("", "volumes: [{name: v, hostPath: {path: /}}]")), "hostPath"),
        (format!("objects: [{}]\n{RUN}", pod("namespace: kube-system", "")), "initial object"),
        (format!("nodes: [a, b]\n{RUN}"), "own nodes"),
        (format!("images: {{nginx: crashes}}\n{RUN}"), "behaviour"),
        (run("run p --image=i") + "  - evict: p", "kubelet"),
        ("steps: [{wait: 6m}]".into(), "waits 360s"),
        (run("create deployment d --image=i --replicas=500"), "500 pods"),
    ];
    let sandbox = with_fake_kubectl("Running");
    for (at, (scenario, _)) in cases.iter().enumerate() {
        sandbox.write(&format!("s/{at:02}.yaml"), scenario);
    }
    let report = verify(&sandbox, "s --context c --format json").json();
    for (at, (scenario, reason)) in cases.iter().enumerate() {
        let found = &report["scenarios"][at];
        let is_skipped = found["reason"].as_str().is_some_and(|given| given.contains(reason));
        assert!(is_skipped && found["status"] == "skipped", "{scenario}\n{found}");
    }
    let asked = "--context=c version --output=json\n--context=c get nodes --output=name\n";
    assert_eq!(sandbox.read("bin/log"), asked);
    verify(&sandbox, "s --context c").has(0, &["0 passed, 35 skipped"]);
}

#[test]
fn a_scenario_stays_in_a_fresh_namespace_which_is_then_removed() {
    let sandbox = with_fake_kubectl("Running");
    sandbox.write("a.yaml", RUN);
    verify(&sandbox, "a.yaml --context c")
        .has(0, &["step 1 agrees", "1 passed on Kubernetes 1.34.3"]);
    let log = sandbox.read("bin/log");
    let namespace = &log[log.find("namespaces/kubedrill-").unwrap()..]["namespaces/".len()..][..22];
    assert!(log.contains(&format!("--context=c --namespace={namespace} run --image=nginx solo\n")));
    assert!(log.lines().last().unwrap().contains(&format!("delete namespace {namespace}")));
    // After the version, the nodes and the namespace itself.
    assert!(
        log.lines()
            .skip(3)
            .all(|line| line.starts_with("--context=c ") && line.contains(namespace))
    );
}

#[test]
fn runs_are_recorded_together_and_can_be_checked_offline() {
    let sandbox = with_fake_kubectl("Running");
    sandbox.write("a.yaml", RUN);
    verify(&sandbox, "a.yaml --offline").has(0, &["no recording", "1 skipped"]);
    verify(&sandbox, "a.yaml --context c --record").has(0, &["(recorded)"]);
    verify(&sandbox, "a.yaml --offline").has(0, &["1 passed"]);

    let diff =
        ["- solo owner=- [run=solo] nginx Running", "+ solo owner=- [run=solo] nginx Failed"];
    sandbox.write("bin/pods", sandbox.read("bin/pods").replace("Running", "Failed"));
    verify(&sandbox, "a.yaml --context c --record --patience 1s").has(1, &diff);
    assert_eq!(sandbox.read("a.recorded").matches("outcome\n").count(), 2);
    verify(&sandbox, "a.yaml --offline").has(1, &diff);

    sandbox.write("a.yaml", RUN.replace("nginx", "httpd"));
    verify(&sandbox, "a.yaml --offline").has(2, &["has changed since"]);
}

#[test]
fn a_stand_in_image_keeps_the_written_one_in_an_annotation() {
    let sandbox = with_fake_kubectl("Running");
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: solo, labels: {run: solo}}, \
               spec: {containers: [{name: solo, image: nginx}]}}";
    sandbox.write("a.yaml", format!("steps: [{{apply: {pod}}}]"));
    verify(&sandbox, "a.yaml --context c --image tiny").has(0, &["1 passed"]);
    let sent: serde_json::Value = serde_json::from_str(&sandbox.read("bin/sent")).unwrap();
    assert_eq!(sent["spec"]["containers"][0]["image"], "tiny");
    assert_eq!(sent["metadata"]["annotations"]["image.kubedrill.invalid/solo"], "nginx");
}

#[test]
fn a_signal_still_removes_the_namespace() {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let sandbox = with_fake_kubectl("Pending");
        sandbox.write("a.yaml", RUN);
        let mut verify = command(&sandbox, "a.yaml --context c");
        let mut child = verify.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !sandbox.path("bin/ran").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(20));
        }
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(child.id() as libc::pid_t, signal) };
        assert_eq!(child.wait().unwrap().code(), Some(2));
        assert!(
            sandbox.read("bin/log").lines().last().unwrap().contains("delete namespace kubedrill-")
        );
    }
}
