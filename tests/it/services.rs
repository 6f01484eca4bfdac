//! A Service's endpoints: in outcomes, expectations, snapshots and what kubectl prints.

use itertools::Itertools;
use kubedrill::outcome::expect::first_unmet;
use kubedrill::outcome::names::without_last_number;
use kubedrill::snapshot;

use crate::common::{scenario, try_run};
use crate::sandbox::Sandbox;

/// Two pods behind the Service `web`, then `steps`.
fn exposed(steps: &[&str]) -> String {
    let start = [
        "run: kubectl create deployment web --image=nginx --replicas=2",
        "run: kubectl expose deployment web --port=80",
    ];
    let steps = start.iter().chain(steps).map(|step| format!("- {step}\n"));
    format!("images: {{done: completes, slow: never-ready}}\nsteps:\n{}", steps.format(""))
}

#[test]
fn a_terminating_pod_gets_no_traffic_even_while_it_is_ready() {
    // A silent kubelet does not stop the pod, and its node is not yet known to be lost.
    let steps = ["node-down: node-1", "run: kubectl delete pod web-#1-#1 --wait=false"];
    let outcome = &try_run(&exposed(&steps)).unwrap().pop().unwrap().outcomes[0];
    assert!(outcome.pods.iter().any(|pod| pod.status == "Terminating" && pod.ready));
    assert_eq!(outcome.endpoints[0].pods.len(), 1);
}

#[test]
fn endpoints_are_the_selected_pods_that_can_take_traffic() {
    let patch = |spec: &str| format!("run: |\n    kubectl patch svc web -p '{{\"spec\":{spec}}}'");
    let publish = patch(r#"{"publishNotReadyAddresses":true}"#);
    let by_name = patch(r#"{"ports":[{"port":80,"targetPort":"http"}]}"#);
    let named = "apply: {apiVersion: v1, kind: Pod, metadata: {name: named, labels: {app: web}}, \
                 spec: {containers: [{name: c, image: nginx, ports: [{name: http, containerPort: 8}]}]}}";
    let held = "apply: {apiVersion: v1, kind: Pod, metadata: {name: held, labels: {app: web}, \
                finalizers: [a.b/c]}, spec: {containers: [{name: c, image: nginx}]}}";
    let slow = "run: kubectl run slow --image=slow -l app=web";
    let done = "run: kubectl run done --image=done -l app=web --restart=Never";
    let two = "web-#1-* web-#1-*";
    for (steps, pods) in [
        (&[][..], two),
        (&["unready: web-#1-#any"], "web-#1-*"),
        (&["run: kubectl label pod web-#1-#any app-"], two),
        (&["run: kubectl run stray --image=nginx -l app=web"], "stray web-#1-* web-#1-*"),
        (&["run: kubectl run far --image=nginx -l app=web -n kube-public"], two),
        (&[slow, done], two),
        (&[slow, done, &publish], "slow web-#1-* web-#1-*"),
        (&[held, "run: kubectl delete pod held --wait=false"], two),
        (&[named, &by_name], "named"),
    ] {
        for outcome in try_run(&exposed(steps)).unwrap().pop().unwrap().outcomes {
            let mut served = outcome.endpoints[0].pods.iter().map(without_last_number);
            assert_eq!(served.join(" "), pods, "{steps:?}");
        }
    }
}

#[test]
fn endpoints_are_expected_by_service_or_as_rows() {
    for (endpoints, holds) in [
        ("{web: [{name: web-*, count: 2}], away: []}", true),
        ("{svc/web: [web-*, 'web-#1-#2']}", true),
        ("[{service: web, name: web-*, count: 2}]", true),
        ("{web: [web-*]}", false),
        ("{away: [{name: web-*, count: 2}]}", false),
        ("{web: [{name: web-*, count: 2}], awya: []}", false),
        ("[]", false),
    ] {
        let run = "kubectl create service externalname away --external-name=example.com";
        let text = exposed(&[&format!("{{run: {run}, expect: {{endpoints: {endpoints}}}}}")]);
        let expect = scenario(&text).steps.remove(2).expect.unwrap();
        let unmet = first_unmet(&expect, &try_run(&text).unwrap()[2].outcomes);
        assert_eq!(unmet.is_none(), holds, "{endpoints}: {unmet:?}");
    }
}

#[test]
fn a_snapshot_shows_endpoints_and_an_asked_path() {
    let text = exposed(&["{run: kubectl scale deploy web --replicas=0, ask: {fields: [path]}}"]);
    let shown = snapshot::render(&scenario(&text), &try_run(&text).unwrap());
    let lines = shown.lines().map(|line| line.split_whitespace().join(" ")).collect_vec();
    for line in [
        "Service/web serves web-#1-* x2",
        "Service/web no endpoints",
        "Deployment/web most pods 2",
        "Deployment/web fewest available 0",
    ] {
        assert!(lines.contains(&line.to_owned()), "{line}\n{shown}");
    }
}

#[test]
fn kubectl_prints_endpoints_and_slices_and_leaves_none_behind() {
    let steps = try_run(&exposed(&[
        "run: kubectl expose deployment web --port=80 --name=named --target-port=http",
        "unready: web-#1-#1",
        "run: kubectl get ep,endpointslices --no-headers",
        "run: kubectl get ep,endpointslices --no-headers",
        "run: kubectl describe ep/web",
    ]));
    let address = regex_lite::Regex::new(r"10\.244\.\d+\.\d+|\d+s\n").unwrap();
    let steps = steps.unwrap();
    let printed = |at: usize| {
        address.replace_all(&steps[at].outcomes[0].output, "_ ").split_whitespace().join(" ")
    };
    let tables = "endpoints/named <none> _ endpoints/web _ :80 _ \
                  endpointslice.discovery.k8s.io/named-#1 IPv4 <unset> _ ,_ _ \
                  endpointslice.discovery.k8s.io/web-#1 IPv4 80 _ ,_ _";
    assert_eq!([printed(4), printed(5)], [tables; 2]);
    let subset = "Subsets: Addresses: _ NotReadyAddresses: _ Ports: Name Port Protocol";
    assert!(printed(6).contains(subset), "{}", printed(6));
}

#[test]
fn a_cluster_ip_is_given_out_once() {
    let expose =
        |name| format!("run: kubectl expose svc web --name={name} --cluster-ip=10.96.0.77");
    let steps = try_run(&exposed(&[&expose("a"), "run: kubectl label svc a b=c", &expose("b")]));
    let messages = steps.unwrap().into_iter().skip(2).map(|step| step.outcomes[0].message.clone());
    let refusal = "The Service \"b\" is invalid: spec.clusterIPs: Invalid value: [\"10.96.0.77\"]: \
                   failed to allocate IP 10.96.0.77: provided IP is already allocated\n";
    assert_eq!(messages.collect_vec(), ["", "", refusal]);
}

#[test]
fn a_feedback_page_sets_endpoints_and_the_path_beside_the_answer() {
    let step = "{run: kubectl set image deploy/web nginx=v2, ask: {fields: [endpoints, path]}}";
    let answer = "answers: {e: {3: {endpoints: [{name: web-*, count: 3}], path: {most-pods: 2}}}}";
    let sandbox = Sandbox::new();
    sandbox.write("e.yaml", exposed(&[step]));
    sandbox.write("in/s.yaml", answer);
    sandbox.run("grade e.yaml --submissions in --out out");
    let page = sandbox.read("out/feedback/s.html");
    for text in ["Endpoints", "service: web", "not so", "most-pods: 3", "fewest-available: 2"] {
        assert!(page.contains(text), "{text}\n{page}");
    }
}
