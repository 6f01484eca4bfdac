//! The wording of common refusals, and the normal form of what is accepted.

use super::*;

fn refusal(manifest: &Value) -> String {
    write(manifest, None).unwrap_err().to_string()
}

fn with_container(fields: &str) -> Value {
    deployment(&format!("{{containers: [{{name: c, image: nginx, {fields}}}]}}"))
}

#[test]
fn decoding_errors_read_as_gos() {
    let cases = [
        (
            "Image: a, port: 3",
            r#"strict decoding error: unknown field "spec.template.spec.containers[0].Image", unknown field "spec.template.spec.containers[0].port""#,
        ),
        (
            "env: [{name: A, value: 1}]",
            "json: cannot unmarshal number into Go struct field EnvVar.spec.template.spec.containers.env.value of type string",
        ),
        (
            "ports: [80]",
            "json: cannot unmarshal number into Go struct field Container.spec.template.spec.containers.ports of type v1.ContainerPort",
        ),
        (
            "imagePullPolicy: true",
            "json: cannot unmarshal bool into Go struct field Container.spec.template.spec.containers.imagePullPolicy of type v1.PullPolicy",
        ),
        ("resources: {limits: {memory: 128mi}}", "unable to parse quantity's suffix"),
    ];
    for (fields, why) in cases {
        let expected =
            format!("Deployment in version \"v1\" cannot be handled as a Deployment: {why}");
        assert_eq!(refusal(&with_container(fields)), expected);
    }
}

#[test]
fn unknown_fields_are_dropped_unless_strict() {
    let manifest = with_container("colour: red");
    let warned = decode(Kind::Deployment, &manifest, Validation::Warn).unwrap();
    assert_eq!(warned.warnings, [r#"unknown field "spec.template.spec.containers[0].colour""#]);
    assert_eq!(warned.value, with_container(""));
    assert!(decode(Kind::Deployment, &manifest, Validation::Ignore).unwrap().warnings.is_empty());
}

#[test]
fn invalid_fields_read_as_the_servers() {
    let cases = [
        (
            "volumeMounts: [{name: data, mountPath: /d}]",
            r#"volumeMounts[0].name: Not found: "data""#,
        ),
        (
            "livenessProbe: {periodSeconds: 5}",
            "livenessProbe: Required value: must specify a handler type",
        ),
        (
            "ports: [{containerPort: 70000}]",
            "ports[0].containerPort: Invalid value: 70000: must be between 1 and 65535, inclusive",
        ),
        (
            "imagePullPolicy: always",
            r#"imagePullPolicy: Unsupported value: "always": supported values: "Always", "IfNotPresent", "Never""#,
        ),
        (
            "resources: {requests: {cpu: 2}, limits: {cpu: 0.5}}",
            r#"resources.requests: Invalid value: "2": must be less than or equal to cpu limit of 500m"#,
        ),
    ];
    for (fields, why) in cases {
        let expected =
            format!("Deployment.apps \"web\" is invalid: spec.template.spec.containers[0].{why}");
        assert_eq!(refusal(&with_container(fields)), expected);
    }
}

#[test]
fn a_selector_takes_no_comparison() {
    let mut manifest = with_container("");
    *manifest.at_mut(&["spec", "selector"]) =
        yaml("matchExpressions: [{key: v, operator: Gt, values: ['2']}]");
    assert_eq!(
        refusal(&manifest),
        r#"Deployment.apps "web" is invalid: [spec.selector.matchExpressions[0].operator: Invalid value: "Gt": not a valid selector operator, spec.selector: Invalid value: {"matchExpressions":[{"key":"v","operator":"Gt","values":["2"]}]}: invalid label selector]"#
    );
}

#[test]
fn templates_that_mean_the_same_are_equal() {
    let stored = |fields| write(&with_container(fields), None).unwrap();
    let plain = stored("resources: {limits: {cpu: 500m}}");
    let wordy = "resources: {limits: {cpu: 0.5}, requests: {}}, args: [], tty: false, env: null, imagePullPolicy: Always";
    assert_eq!(stored(wordy), plain);
    assert_eq!(write(&with_empties(Kind::Deployment, &plain), Some(&plain)).unwrap(), plain);
    assert_ne!(stored("securityContext: {privileged: false}"), stored("securityContext: {}"));
}

#[test]
fn gated_fields_are_dropped() {
    let gated = "{hostnameOverride: a, volumes: [{name: v, image: {reference: a}}],
        containers: [{name: c, image: nginx, restartPolicy: Never, volumeMounts: [{name: v, mountPath: /a}]}]}";
    assert_eq!(write(&deployment(gated), None).unwrap(), write(&with_container(""), None).unwrap());
}

#[test]
fn admitting_a_pod_twice_changes_nothing() {
    let mut spec = yaml("containers: [{name: c, image: a, resources: {limits: {cpu: '1'}}}]");
    admit_pod_spec(&mut spec);
    assert_eq!(spec["tolerations"].items().len(), 2);
    assert_eq!(spec["containers"].items()[0]["resources"]["requests"]["cpu"].text(), "1");
    let once = spec.clone();
    admit_pod_spec(&mut spec);
    assert_eq!(spec, once);
}

#[test]
fn a_service_keeps_what_it_was_given_and_holds_its_node_port() {
    let service = |port: &str| {
        yaml(&format!(
            "{{apiVersion: v1, kind: Service, metadata: {{name: s}}, spec: {{type: NodePort, ports: [{{port: 80, {port}}}]}}}}"
        ))
    };
    let stored = write(&service("nodePort: 30080"), None).unwrap();
    assert_eq!(write(&service(""), Some(&stored)).unwrap(), stored);
    assert!(refusal(&service("nodePort: 80")).ends_with("The range of valid ports is 30000-32767"));
    let check = |port| check_allocations(&service(port), [&stored["spec"]].into_iter());
    assert!(check("nodePort: 30081").is_ok());
    assert!(
        check("nodePort: 30080")
            .unwrap_err()
            .message
            .ends_with("30080: provided port is already allocated")
    );
}

#[test]
fn kinds_that_change_the_cluster_are_not_modelled() {
    let definition = yaml("{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}");
    assert!(matches!(write(&definition, None), Err(Error::Unmodelled(_))));
}
