//! Pods that need a ConfigMap, a Secret or a claim. The recordings' kubelet does not look at these.

use crate::common::try_run;

/// The STATUS of the one pod after each step, the first of which applies it.
fn statuses(pod_spec: &str, later: &[&str]) -> Vec<String> {
    let mut text = format!(
        "images: {{bad: pull-error}}\nsteps:\n  - apply: {{apiVersion: v1, kind: Pod, metadata: {{name: p}}, spec: {{{pod_spec}}}}}\n"
    );
    text.extend(later.iter().map(|step| format!("  - {step}\n")));
    let steps = try_run(&text).unwrap();
    steps.iter().map(|step| step.outcomes[0].pods[0].status.to_string()).collect()
}

fn mounting(volume: &str) -> String {
    format!(
        "volumes: [{{name: v, {volume}}}], containers: [{{name: c, image: app, volumeMounts: [{{name: v, mountPath: /v}}]}}]"
    )
}

#[test]
fn a_pod_waits_for_a_volumes_source_and_outlives_it() {
    let later =
        ["run: kubectl create configmap settings", "run: kubectl delete configmap settings"];
    let spec = mounting("configMap: {name: settings}");
    assert_eq!(statuses(&spec, &later), ["ContainerCreating", "Running", "Running"]);
    assert_eq!(
        statuses(&format!("{spec}, initContainers: [{{name: i, image: app}}]"), &[]),
        ["Init:0/1"]
    );
    assert_eq!(statuses(&mounting("secret: {secretName: login}"), &[]), ["ContainerCreating"]);
    assert_eq!(
        statuses(&mounting("secret: {secretName: login, optional: true}"), &[]),
        ["Running"]
    );
}

#[test]
fn a_variable_needs_its_key_and_the_image_comes_first() {
    let spec = |image| {
        format!(
            "containers: [{{name: c, image: {image}, env: [{{name: A, valueFrom: {{secretKeyRef: {{name: login, key: user}}}}}}]}}]"
        )
    };
    let later = [
        "run: kubectl create secret generic login --from-literal=other=1",
        r#"run: kubectl patch secret login -p '{"stringData":{"user":"a"}}'"#,
    ];
    let error = "CreateContainerConfigError";
    assert_eq!(statuses(&spec("app"), &later), [error, error, "Running"]);
    assert_eq!(statuses(&spec("bad"), &[]), ["ImagePullBackOff"]);
}

#[test]
fn the_default_class_provisions_a_claim_and_a_missing_class_does_not() {
    let spec = mounting("persistentVolumeClaim: {claimName: data}");
    for (class, status) in [
        ("", "Running"),
        ("storageClassName: fast, ", "Pending"),
        ("storageClassName: '', ", "Pending"),
    ] {
        let claim = format!(
            "apply: {{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: data}}, \
             spec: {{{class}accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}}}}}"
        );
        assert_eq!(statuses(&spec, &[&claim]), ["Pending", status], "{class}");
    }
}

#[test]
fn a_status_that_is_not_listed_is_not_guessed() {
    let inits = (0..9).map(|number| format!("{{name: i{number}, image: app}}"));
    let inits = inits.collect::<Vec<_>>().join(", ");
    let spec = format!("{}, initContainers: [{inits}]", mounting("secret: {secretName: login}"));
    let pod =
        format!("apply: {{apiVersion: v1, kind: Pod, metadata: {{name: p}}, spec: {{{spec}}}}}");
    let refusal = crate::common::try_run(&crate::common::steps(&[&pod])).unwrap_err();
    assert!(refusal.contains("does not model a pod with more than 8 init containers"), "{refusal}");
}
