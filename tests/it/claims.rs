//! Claims under a provisioner, which the recordings' cluster lacks, and why a claim waits.

use crate::common::try_run;

/// What the last command prints, given a class `disk` with `fields` and a claim of `class`.
fn printed(fields: &str, class: &str, commands: &[&str]) -> String {
    let mut text = format!(
        "objects:
- {{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {{name: disk}}, provisioner: example.com/disk, {fields}}}
- {{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: data}}, spec: {{storageClassName: '{class}', \
accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}}}}}
steps:\n"
    );
    text.extend(commands.iter().map(|command| format!("- run: kubectl {command}\n")));
    let steps = try_run(&text).unwrap();
    steps.last().unwrap().outcomes[0].output.to_string()
}

#[test]
fn a_provisioned_volume_grows_where_its_class_allows() {
    let commands = [
        r#"patch pvc data -p '{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}'"#,
        "get pvc data -o jsonpath={.status.capacity.storage}",
    ];
    assert_eq!(printed("allowVolumeExpansion: true", "disk", &commands), "2Gi");
    assert_eq!(printed("allowVolumeExpansion: false", "disk", &commands), "1Gi");
    assert_eq!(printed("allowVolumeExpansion: true", "standard", &commands), "1Gi");
}

#[test]
fn a_description_says_why_a_claim_waits() {
    for (class, reason) in [
        ("", "no storage class is set"),
        ("typo", "\"typo\" not found"),
        ("disk", "waiting for first consumer"),
        ("standard", "Events:        <none>"),
    ] {
        let text =
            printed("volumeBindingMode: WaitForFirstConsumer", class, &["describe pvc data"]);
        assert!(text.contains(reason), "{text}");
    }
}
