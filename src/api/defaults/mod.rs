//! The values that the API server gives to absent fields (upstream's `SetDefaults_*`).

mod pod;

pub(super) use pod::POD_ONLY;
use pod::{DISKS, POD_SPEC};

use super::rules::Rule::{self, Call, Drop, Flag, If, In, Int, Make, Text};
use super::rules::{apply, edit, fill, inherit};
use super::{Kind, autoscaling};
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
const RBAC_GROUP: &[Rule] = &[Text("apiGroup", "rbac.authorization.k8s.io")];
const CLAIM: &[Rule] = &[Make("spec", &[Text("volumeMode", "Filesystem")])];
const TEMPLATE: &[Rule] = &[Make("spec", POD_SPEC)];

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
