//! The verbs that kubedrill models, with the flags that kubectl 1.34 gives them.

use super::Args;
use super::flags::*;

/// A command without its arguments, such as `set image`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Annotate,
    Apply,
    Autoscale,
    Cordon,
    Create,
    CreateConfigMap,
    CreateCronJob,
    CreateDeployment,
    CreateJob,
    CreateNamespace,
    CreateBudget,
    CreatePriorityClass,
    CreateQuota,
    CreateRegistrySecret,
    CreateRoleBinding,
    CreateSecret,
    /// With the Service's `spec.type`.
    CreateService(&'static str),
    CreateServiceAccount,
    Delete,
    Describe,
    Drain,
    Edit,
    Expose,
    Get,
    Label,
    Patch,
    Replace,
    RollingUpdate,
    RolloutHistory,
    RolloutPause,
    RolloutRestart,
    RolloutResume,
    RolloutStatus,
    RolloutUndo,
    Run,
    Scale,
    SetEnv,
    SetImage,
    SetResources,
    SetSelector,
    SetServiceAccount,
    Taint,
    Uncordon,
    Wait,
}

impl Verb {
    fn usage(self) -> &'static Usage {
        MODELLED.iter().find(|usage| usage.verb == self).expect("verbs come from this table")
    }

    pub fn all() -> impl Iterator<Item = Verb> {
        MODELLED.iter().map(|usage| usage.verb)
    }

    /// The long names of the flags that it takes and kubedrill models.
    pub fn flags(self) -> impl Iterator<Item = &'static str> {
        let flags = self.usage().flags.iter().copied().flatten().chain(GLOBAL);
        flags.filter(|flag| flag.modelled).map(|flag| flag.name)
    }

    /// `set image`.
    pub fn path(self) -> &'static str {
        self.usage().path
    }

    /// Whether it takes this flag, those that every verb takes aside.
    pub(in crate::kubectl) fn has_flag(self, name: &str) -> bool {
        self.usage().flags.iter().copied().flatten().any(|flag| flag.name == name)
    }

    /// The label selector that chooses the verb's objects. That of `expose` is the Service's.
    pub(in crate::kubectl) fn selector(self, args: &Args) -> Option<&str> {
        args.trimmed("selector").filter(|_| self != Verb::Expose)
    }
}

/// A verb's words and flags.
pub struct Usage {
    pub path: &'static str,
    pub verb: Verb,
    flags: &'static [&'static [Flag]],
}

impl Usage {
    pub fn flag(&self, wanted: impl Fn(&Flag) -> bool) -> Option<&'static Flag> {
        self.flags.iter().copied().flatten().chain(GLOBAL).find(|flag| wanted(flag))
    }
}

const fn usage(path: &'static str, verb: Verb, flags: &'static [&'static [Flag]]) -> Usage {
    Usage { path, verb, flags }
}

const METADATA: &[&[Flag]] = &[
    &[OVERWRITE, SELECTOR, ALL, ALL_NAMESPACES, FIELD_SELECTOR, switch("list"), LOCAL],
    &[DRY_RUN, MANAGER, RECORD, RESOURCE_VERSION],
    FILES,
    PRINTING,
];
const DATA: &[Flag] = &[
    text("from-literal"),
    text("from-file"),
    text("from-env-file"),
    switch("append-hash").unmodelled(),
];
const SETTING: &[Flag] = &[ALL, SELECTOR, DRY_RUN, LOCAL, MANAGER];
const CONTAINERS: Flag = text("containers").short('c');
const LINE_ENDINGS: Flag = switch("windows-line-endings");
const TCP: Flag = text("tcp");

#[rustfmt::skip]
pub(super) static MODELLED: &[Usage] = &[
    usage("get", Verb::Get, &[
        &[SELECTOR, ALL_NAMESPACES, FIELD_SELECTOR, text("label-columns").short('L'), text("sort-by")],
        &[switch("show-labels"), switch("show-kind"), switch("no-headers"), switch("ignore-not-found")],
        &[switch("watch").short('w'), switch("watch-only"), switch("output-watch-events").unmodelled()],
        &[int("chunk-size"), switch("server-print"), RAW, SUBRESOURCE],
        PRINTING, FILES,
    ]),
    usage("describe", Verb::Describe, &[
        &[SELECTOR, ALL_NAMESPACES, switch("show-events"), int("chunk-size")], FILES,
    ]),
    usage("apply", Verb::Apply, &[
        FILES, DELETING, PRINTING,
        &[SELECTOR, ALL, OVERWRITE, DRY_RUN, VALIDATE, MANAGER, RECORD, SUBRESOURCE],
        &[switch("openapi-patch"), switch("prune").unmodelled(), text("prune-allowlist").unmodelled()],
        &[switch("server-side").unmodelled(), switch("force-conflicts").unmodelled()],
    ]),
    usage("delete", Verb::Delete, &[
        FILES, DELETING,
        &[SELECTOR, ALL, ALL_NAMESPACES, FIELD_SELECTOR, DRY_RUN, OUTPUT, RAW],
        &[switch("ignore-not-found"), switch("now"), switch("interactive").short('i').unmodelled()],
    ]),
    usage("label", Verb::Label, METADATA),
    usage("annotate", Verb::Annotate, METADATA),
    usage("scale", Verb::Scale, &[
        &[int("replicas"), int("current-replicas"), SELECTOR, ALL, DRY_RUN, RECORD, TIMEOUT],
        &[RESOURCE_VERSION], FILES, PRINTING,
    ]),
    usage("autoscale", Verb::Autoscale, &[
        &[flag("min", Form::Int(32)), flag("max", Form::Int(32)), flag("cpu-percent", Form::Int(32))],
        &[text("cpu"), text("memory"), text("name"), DRY_RUN, MANAGER, RECORD, SAVE_CONFIG],
        FILES, PRINTING,
    ]),
    usage("run", Verb::Run, &[
        &[text("image"), text("labels").short('l'), text("env"), text("port"), text("restart")],
        &[text("annotations"), text("image-pull-policy"), text("overrides"), text("override-type")],
        &[switch("command"), switch("privileged"), switch("expose"), switch("quiet").short('q')],
        &[switch("stdin").short('i').unmodelled(), switch("tty").short('t').unmodelled()],
        &[switch("attach").unmodelled(), switch("rm").unmodelled(), switch("leave-stdin-open")],
        &[duration("pod-running-timeout"), DRY_RUN, MANAGER, RECORD, SAVE_CONFIG],
        FILES, DELETING, PRINTING,
    ]),
    usage("expose", Verb::Expose, &[
        &[text("port"), text("target-port"), text("protocol"), text("name"), text("type"), text("selector")],
        &[text("labels").short('l'), text("cluster-ip"), text("external-ip"), text("load-balancer-ip")],
        &[text("session-affinity"), text("overrides"), text("override-type")],
        &[DRY_RUN, MANAGER, RECORD, SAVE_CONFIG], FILES, PRINTING,
    ]),
    usage("create", Verb::Create, &[
        FILES, GENERATING, PRINTING, &[SELECTOR, RECORD, RAW, LINE_ENDINGS, switch("edit").unmodelled()],
    ]),
    usage("create deployment", Verb::CreateDeployment, &[
        &[text("image"), flag("replicas", Form::Int(32)).short('r'), flag("port", Form::Int(32))],
        GENERATING, PRINTING,
    ]),
    usage("create job", Verb::CreateJob, &[&[text("image"), text("from")], GENERATING, PRINTING]),
    usage("create cronjob", Verb::CreateCronJob, &[
        &[text("image"), text("schedule"), text("restart")], GENERATING, PRINTING,
    ]),
    usage("create quota", Verb::CreateQuota, &[&[text("hard"), text("scopes")], GENERATING, PRINTING]),
    usage("create poddisruptionbudget", Verb::CreateBudget, &[
        &[text("selector"), text("min-available"), text("max-unavailable")], GENERATING, PRINTING,
    ]),
    usage("create priorityclass", Verb::CreatePriorityClass, &[
        &[flag("value", Form::Int(32)), switch("global-default"), text("description")],
        &[text("preemption-policy")], GENERATING, PRINTING,
    ]),
    usage("create rolebinding", Verb::CreateRoleBinding, &[
        &[text("role"), text("clusterrole"), text("user"), text("group"), text("serviceaccount")],
        GENERATING, PRINTING,
    ]),
    usage("create namespace", Verb::CreateNamespace, &[GENERATING, PRINTING]),
    usage("create serviceaccount", Verb::CreateServiceAccount, &[GENERATING, PRINTING]),
    usage("create configmap", Verb::CreateConfigMap, &[DATA, GENERATING, PRINTING]),
    usage("create secret generic", Verb::CreateSecret, &[DATA, &[text("type")], GENERATING, PRINTING]),
    usage("create secret docker-registry", Verb::CreateRegistrySecret, &[
        &[text("docker-username"), text("docker-password"), text("docker-email"), text("docker-server")],
        &[text("from-file").unmodelled(), switch("append-hash").unmodelled()], GENERATING, PRINTING,
    ]),
    usage("create service clusterip", Verb::CreateService("ClusterIP"), &[
        &[TCP, text("clusterip")], GENERATING, PRINTING,
    ]),
    usage("create service nodeport", Verb::CreateService("NodePort"), &[
        &[TCP, int("node-port")], GENERATING, PRINTING,
    ]),
    usage("create service loadbalancer", Verb::CreateService("LoadBalancer"), &[
        &[TCP], GENERATING, PRINTING,
    ]),
    usage("create service externalname", Verb::CreateService("ExternalName"), &[
        &[TCP, text("external-name")], GENERATING, PRINTING,
    ]),
    usage("replace", Verb::Replace, &[FILES, DELETING, GENERATING, PRINTING, &[RECORD, RAW, SUBRESOURCE]]),
    usage("patch", Verb::Patch, &[
        &[text("patch").short('p'), text("patch-file"), text("type")],
        &[DRY_RUN, LOCAL, MANAGER, RECORD, SUBRESOURCE], FILES, PRINTING,
    ]),
    usage("edit", Verb::Edit, &[
        &[MANAGER, RECORD, SAVE_CONFIG, VALIDATE, LINE_ENDINGS, SUBRESOURCE],
        &[switch("output-patch").unmodelled()], FILES, PRINTING,
    ]),
    usage("set image", Verb::SetImage, &[SETTING, &[RECORD], FILES, PRINTING]),
    usage("set env", Verb::SetEnv, &[
        &[CONTAINERS, text("env").short('e'), text("from"), text("keys"), text("prefix"), OVERWRITE],
        &[switch("list"), switch("resolve").unmodelled()], SETTING, FILES, PRINTING,
    ]),
    usage("set resources", Verb::SetResources, &[
        &[CONTAINERS, text("limits"), text("requests"), RECORD], SETTING, FILES, PRINTING,
    ]),
    usage("set selector", Verb::SetSelector, &[
        &[ALL, DRY_RUN, LOCAL, MANAGER, RECORD, RESOURCE_VERSION, FILENAME, RECURSIVE], PRINTING,
    ]),
    usage("set serviceaccount", Verb::SetServiceAccount, &[
        &[ALL, DRY_RUN, LOCAL, MANAGER, RECORD], FILES, PRINTING,
    ]),
    usage("rollout status", Verb::RolloutStatus, &[
        &[SELECTOR, TIMEOUT, int("revision"), switch("watch").short('w')], FILES,
    ]),
    usage("rollout history", Verb::RolloutHistory, &[&[SELECTOR, int("revision")], FILES, PRINTING]),
    usage("rollout undo", Verb::RolloutUndo, &[&[SELECTOR, DRY_RUN, int("to-revision")], FILES, PRINTING]),
    usage("rollout pause", Verb::RolloutPause, &[&[SELECTOR, MANAGER], FILES, PRINTING]),
    usage("rollout resume", Verb::RolloutResume, &[&[SELECTOR, MANAGER], FILES, PRINTING]),
    usage("rollout restart", Verb::RolloutRestart, &[&[SELECTOR, MANAGER], FILES, PRINTING]),
    usage("rolling-update", Verb::RollingUpdate, &[
        &[text("image"), text("container"), text("image-pull-policy"), text("deployment-label-key")],
        &[duration("update-period"), duration("poll-interval"), TIMEOUT, switch("rollback")],
        &[FILENAME, switch("validate"), switch("dry-run").unmodelled()], PRINTING,
    ]),
    usage("cordon", Verb::Cordon, &[&[SELECTOR, DRY_RUN]]),
    usage("drain", Verb::Drain, &[
        &[SELECTOR, DRY_RUN, TIMEOUT, text("pod-selector"), int("grace-period"), int("chunk-size")],
        &[switch("force"), switch("ignore-daemonsets"), switch("delete-emptydir-data")],
        &[switch("disable-eviction"), int("skip-wait-for-delete-timeout")],
    ]),
    usage("uncordon", Verb::Uncordon, &[&[SELECTOR, DRY_RUN]]),
    usage("taint", Verb::Taint, &[&[SELECTOR, ALL, OVERWRITE, DRY_RUN, MANAGER, VALIDATE], PRINTING]),
    usage("wait", Verb::Wait, &[
        &[text("for"), TIMEOUT, SELECTOR, ALL, ALL_NAMESPACES, FIELD_SELECTOR],
        &[FILENAME, RECURSIVE, LOCAL.unmodelled()], PRINTING,
    ]),
];
