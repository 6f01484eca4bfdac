//! The values that the API server gives to absent fields (upstream's `SetDefaults_*`).

use super::rules::Rule::{self, Call, Drop, Flag, If, In, Int, Make, Text};
use super::rules::{apply, edit, edit_at, fill, inherit};
use super::{Kind, autoscaling, usage};
use crate::map;
use crate::value::{Map, Value};

/// Fills in the defaults of a decoded object.
pub fn default(kind: Kind, object: &mut Value) {
    let rules: &[Rule] = match kind {
        Kind::Pod => &[Make("spec", POD_SPEC), In("spec", POD_ONLY)],
        Kind::PodTemplate => &[Make("template", TEMPLATE)],
        Kind::ReplicationController => &[
            Make(
                "spec",
                &[Int("replicas", 1), In("template", TEMPLATE), Call(selector_from_template)],
            ),
            Call(labels_from_template),
        ],
        Kind::ReplicaSet => &[Make("spec", &[Int("replicas", 1), Make("template", TEMPLATE)])],
        Kind::Deployment => &[Make("spec", DEPLOYMENT)],
        Kind::StatefulSet => &[Make("spec", STATEFUL_SET)],
        Kind::DaemonSet => &[Make("spec", DAEMON_SET)],
        Kind::Job => &[Make("spec", JOB_TEMPLATE), In("spec", JOB)],
        Kind::CronJob => &[Make("spec", CRON_JOB)],
        Kind::HorizontalPodAutoscaler => &[Make("spec", AUTOSCALER)],
        Kind::Service => &[Make("spec", SERVICE)],
        Kind::Endpoints => &[In("subsets", &[PORTS])],
        Kind::EndpointSlice => &[PORTS, In("ports", &[Text("name", "")])],
        Kind::Secret => &[Text("type", "Opaque")],
        Kind::Namespace => &[In("metadata", &[Call(name_label)])],
        Kind::LimitRange => {
            &[In("spec", &[In("limits", &[If("type", "Container", &[Call(limits)])])])]
        }
        Kind::PersistentVolumeClaim => CLAIM,
        Kind::PersistentVolume => &[
            Make(
                "spec",
                &[
                    Text("persistentVolumeReclaimPolicy", "Retain"),
                    Text("volumeMode", "Filesystem"),
                ],
            ),
            In("spec", DISKS),
        ],
        Kind::StorageClass => {
            &[Text("reclaimPolicy", "Delete"), Text("volumeBindingMode", "Immediate")]
        }
        Kind::PriorityClass => &[Text("preemptionPolicy", "PreemptLowerPriority")],
        Kind::NetworkPolicy => {
            &[Make("spec", &[In("ingress", &[PORTS]), In("egress", &[PORTS]), Call(policy_types)])]
        }
        Kind::IngressClass => &[In("spec", &[In("parameters", &[Text("scope", "Cluster")])])],
        Kind::RoleBinding | Kind::ClusterRoleBinding => &[
            Make("roleRef", RBAC_GROUP),
            In("subjects", &[If("kind", "User", RBAC_GROUP), If("kind", "Group", RBAC_GROUP)]),
        ],
        _ => &[],
    };
    apply(object.map_mut(), rules);
}

const PORTS: Rule = In("ports", &[Text("protocol", "TCP")]);
const FIELD_REF: Rule = In("fieldRef", &[Text("apiVersion", "v1")]);
const HTTP_GET: Rule = In("httpGet", &[Text("path", "/"), Text("scheme", "HTTP")]);
const FILE_MODE: Rule = Int("defaultMode", 0o644);
const RBAC_GROUP: &[Rule] = &[Text("apiGroup", "rbac.authorization.k8s.io")];
const CLAIM: &[Rule] = &[Make("spec", &[Text("volumeMode", "Filesystem")])];
const TEMPLATE: &[Rule] = &[Make("spec", POD_SPEC)];

const POD_SPEC: &[Rule] = &[
    In("containers", CONTAINER),
    In("initContainers", CONTAINER),
    In("volumes", VOLUME),
    Text("dnsPolicy", "ClusterFirst"),
    Text("restartPolicy", "Always"),
    Text("schedulerName", "default-scheduler"),
    Make("securityContext", &[]),
    Int("terminationGracePeriodSeconds", 30),
    Call(service_account_alias),
];

/// Defaults that a pod gets and a template does not.
pub(super) const POD_ONLY: &[Rule] = &[
    In("containers", REQUESTS),
    In("initContainers", REQUESTS),
    Flag("enableServiceLinks", true),
    Call(host_ports),
    Call(pod_requests),
    Call(|spec| {
        if spec["terminationGracePeriodSeconds"].as_int().is_some_and(i64::is_negative) {
            spec.insert("terminationGracePeriodSeconds", 1);
        }
    }),
];
const REQUESTS: &[Rule] =
    &[In("resources", &[Call(|resources| copy_missing(resources, "limits", "requests"))])];

const CONTAINER: &[Rule] = &[
    Call(pull_policy),
    Text("terminationMessagePath", "/dev/termination-log"),
    Text("terminationMessagePolicy", "File"),
    PORTS,
    In("env", &[In("valueFrom", &[FIELD_REF])]),
    In("livenessProbe", PROBE),
    In("readinessProbe", PROBE),
    In("startupProbe", PROBE),
    In("lifecycle", &[In("postStart", &[HTTP_GET]), In("preStop", &[HTTP_GET])]),
];

const PROBE: &[Rule] = &[
    Int("timeoutSeconds", 1),
    Int("periodSeconds", 10),
    Int("successThreshold", 1),
    Int("failureThreshold", 3),
    HTTP_GET,
    In("grpc", &[Text("service", "")]),
];

const VOLUME: &[Rule] = &[
    Call(|volume| {
        if volume.iter().all(|(key, _)| key == "name") {
            volume.insert("emptyDir", Map::new());
        }
    }),
    In("secret", &[FILE_MODE]),
    In("configMap", &[FILE_MODE]),
    In("downwardAPI", &[FILE_MODE, In("items", &[FIELD_REF])]),
    In("projected", &[FILE_MODE, In("sources", PROJECTION)]),
    In("ephemeral", &[In("volumeClaimTemplate", CLAIM)]),
    Call(|volume| apply(volume, DISKS)),
];

const PROJECTION: &[Rule] = &[
    In("downwardAPI", &[In("items", &[FIELD_REF])]),
    In("serviceAccountToken", &[Int("expirationSeconds", 3600)]),
];

const DISKS: &[Rule] = &[
    In("hostPath", &[Text("type", "")]),
    In("iscsi", &[Text("iscsiInterface", "default")]),
    In("rbd", &[Text("pool", "rbd"), Text("user", "admin"), Text("keyring", "/etc/ceph/keyring")]),
    In("scaleIO", &[Text("storageMode", "ThinProvisioned"), Text("fsType", "xfs")]),
    In(
        "azureDisk",
        &[
            Text("cachingMode", "ReadWrite"),
            Text("kind", "Shared"),
            Text("fsType", "ext4"),
            Flag("readOnly", false),
        ],
    ),
];

const DEPLOYMENT: &[Rule] = &[
    Make("template", TEMPLATE),
    Int("replicas", 1),
    Int("revisionHistoryLimit", 10),
    Int("progressDeadlineSeconds", 600),
    Make("strategy", &[ROLLING, If("type", "RollingUpdate", &[Make("rollingUpdate", QUARTERS)])]),
];
const ROLLING: Rule = Text("type", "RollingUpdate");
const QUARTERS: &[Rule] = &[Text("maxSurge", "25%"), Text("maxUnavailable", "25%")];

const DAEMON_SET: &[Rule] = &[
    Make("template", TEMPLATE),
    Int("revisionHistoryLimit", 10),
    Make(
        "updateStrategy",
        &[ROLLING, If("type", "RollingUpdate", &[Make("rollingUpdate", ONE_BY_ONE)])],
    ),
];
const ONE_BY_ONE: &[Rule] = &[Int("maxSurge", 0), Int("maxUnavailable", 1)];

const STATEFUL_SET: &[Rule] = &[
    Make("template", TEMPLATE),
    Int("replicas", 1),
    Int("revisionHistoryLimit", 10),
    Text("podManagementPolicy", "OrderedReady"),
    Make(
        "updateStrategy",
        &[
            If("type", "", &[ROLLING, Make("rollingUpdate", &[])]),
            If("type", "RollingUpdate", &[In("rollingUpdate", &[Int("partition", 0)])]),
        ],
    ),
    Make(
        "persistentVolumeClaimRetentionPolicy",
        &[Text("whenDeleted", "Retain"), Text("whenScaled", "Retain")],
    ),
    In("volumeClaimTemplates", CLAIM),
    In(
        "volumeClaimTemplates",
        &[
            Text("apiVersion", "v1"),
            Text("kind", "PersistentVolumeClaim"),
            Make("status", &[Text("phase", "Pending")]),
        ],
    ),
];

const JOB_TEMPLATE: &[Rule] = &[
    Make("template", TEMPLATE),
    In("podFailurePolicy", &[In("rules", &[In("onPodConditions", &[Text("status", "True")])])]),
];

const JOB: &[Rule] = &[
    Call(|spec| {
        if !spec.contains("parallelism") {
            fill(spec, "completions", || 1);
        }
        let per_index = spec.contains("backoffLimitPerIndex");
        fill(spec, "backoffLimit", || if per_index { i32::MAX } else { 6 });
        let has_policy = spec.contains("podFailurePolicy");
        fill(spec, "podReplacementPolicy", || {
            if has_policy { "Failed" } else { "TerminatingOrFailed" }
        });
    }),
    Int("parallelism", 1),
    Text("completionMode", "NonIndexed"),
    Flag("suspend", false),
    Flag("manualSelector", false),
];

const CRON_JOB: &[Rule] = &[
    Make("jobTemplate", &[Make("spec", JOB_TEMPLATE)]),
    Text("concurrencyPolicy", "Allow"),
    Flag("suspend", false),
    Int("successfulJobsHistoryLimit", 3),
    Int("failedJobsHistoryLimit", 1),
];

const AUTOSCALER: &[Rule] = &[
    Int("minReplicas", 1),
    Call(|spec| fill(spec, "metrics", || autoscaling::cpu_metrics(80.into()))),
    In(
        "behavior",
        &[
            Make(
                "scaleUp",
                &[
                    Int("stabilizationWindowSeconds", 0),
                    Text("selectPolicy", "Max"),
                    Call(|up| {
                        fill(up, "policies", || {
                            vec![scaling_policy("Pods", 4), scaling_policy("Percent", 100)]
                        })
                    }),
                ],
            ),
            Make(
                "scaleDown",
                &[
                    Text("selectPolicy", "Max"),
                    Call(|down| fill(down, "policies", || vec![scaling_policy("Percent", 100)])),
                ],
            ),
        ],
    ),
];

const SERVICE: &[Rule] = &[
    Text("type", "ClusterIP"),
    Text("sessionAffinity", "None"),
    If("sessionAffinity", "None", &[Drop("sessionAffinityConfig")]),
    If(
        "sessionAffinity",
        "ClientIP",
        &[Make("sessionAffinityConfig", &[Make("clientIP", &[Int("timeoutSeconds", 10800)])])],
    ),
    PORTS,
    In("ports", &[Call(|port| inherit(port, "targetPort", &port["port"].clone()))]),
    If("type", "LoadBalancer", &[Flag("allocateLoadBalancerNodePorts", true)]),
    Call(|spec| {
        if super::service::is_externally_accessible(spec) {
            fill(spec, "externalTrafficPolicy", || "Cluster");
        }
        if spec["type"].text() != "ExternalName" {
            fill(spec, "internalTrafficPolicy", || "Cluster");
        }
    }),
];

fn scaling_policy(unit: &str, value: i64) -> Value {
    map! { "type" => unit, "value" => value, "periodSeconds" => 15 }.into()
}

fn pull_policy(container: &mut Map) {
    let image = container["image"].text();
    let (name, pinned) = image.split_once('@').map_or((image, false), |(name, _)| (name, true));
    let last = name.rsplit('/').next().unwrap_or(name);
    let (repository, latest) =
        last.split_once(':').map_or((last, !pinned), |(it, tag)| (it, tag == "latest"));
    // A reference that does not parse has no tag at all.
    let parses = !repository.is_empty()
        && repository
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b'-'));
    fill(container, "imagePullPolicy", || if latest && parses { "Always" } else { "IfNotPresent" });
}

fn service_account_alias(spec: &mut Map) {
    let Some(name) = spec.get("serviceAccountName").or(spec.get("serviceAccount")).cloned() else {
        return;
    };
    for key in ["serviceAccount", "serviceAccountName"] {
        if spec[key] != name {
            spec.insert(key, name.clone());
        }
    }
}

/// A pod with limits of its own requests what its containers do, or else those limits.
fn pod_requests(spec: &mut Map) {
    if spec["resources"]["limits"].is_null() {
        return;
    }
    let pod = Value::from(spec.clone());
    edit(spec, "resources", |resources| {
        for name in ["cpu", "memory"] {
            if let Some(total) = usage::of_containers(&pod, "requests", name) {
                fill(resources.entry("requests").map_mut(), name, || total.canonical());
            }
        }
        copy_missing(resources, "limits", "requests");
    });
}

fn host_ports(spec: &mut Map) {
    if spec["hostNetwork"].is_true() {
        for list in ["containers", "initContainers"] {
            edit_at(spec, &[list, "ports"], &mut |port| {
                inherit(port, "hostPort", &port["containerPort"].clone())
            });
        }
    }
}

fn copy_missing(map: &mut Map, from: &str, to: &str) {
    for (name, amount) in map[from].map().clone().iter() {
        if !map[to].map().contains(name) {
            map.entry(to).map_mut().insert(name.clone(), amount.clone());
        }
    }
}

fn limits(limit: &mut Map) {
    copy_missing(limit, "max", "default");
    copy_missing(limit, "default", "defaultRequest");
    copy_missing(limit, "min", "defaultRequest");
}

fn selector_from_template(spec: &mut Map) {
    inherit(spec, "selector", &spec["template"]["metadata"]["labels"].clone());
}

pub(super) fn labels_from_template(object: &mut Map) {
    let labels = object["spec"].at(&["template", "metadata", "labels"]).clone();
    edit(object, "metadata", |metadata| inherit(metadata, "labels", &labels));
}

pub(super) fn name_label(metadata: &mut Map) {
    if let Some(name) = metadata.get("name").cloned() {
        metadata.entry("labels").map_mut().insert("kubernetes.io/metadata.name", name);
    }
}

fn policy_types(spec: &mut Map) {
    let egress = spec.contains("egress").then_some("Egress");
    fill(spec, "policyTypes", || Value::from_iter(["Ingress"].into_iter().chain(egress)));
}
