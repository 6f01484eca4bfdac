//! The security contexts of pods and containers.

use super::at::{At, Seen};
use super::volume;
use crate::value::Value;

const LINUX_ONLY: &[&str] = &[
    "appArmorProfile",
    "seLinuxOptions",
    "seccompProfile",
    "fsGroup",
    "fsGroupChangePolicy",
    "sysctls",
    "capabilities",
    "readOnlyRootFilesystem",
    "privileged",
    "allowPrivilegeEscalation",
    "procMount",
    "runAsUser",
    "runAsGroup",
    "supplementalGroups",
    "supplementalGroupsPolicy",
    "seLinuxChangePolicy",
];

pub(super) fn pod(spec: At<'_>) {
    let context = spec.field("securityContext");
    context.with("fsGroup", id);
    common(context, &spec);
    context.each("supplementalGroups", id);
    if spec["shareProcessNamespace"].is_true() && spec["hostPID"].is_true() {
        let shown = context.showing(&spec);
        shown
            .field("shareProcessNamespace")
            .invalid("ShareProcessNamespace and HostPID cannot both be enabled");
    }
    let mut seen = Seen::new();
    context.each("sysctls", |sysctl| {
        let name = sysctl.field("name");
        if name.require() && seen.repeats(name.to_str()) {
            name.duplicate();
        }
        sysctl_name(name, &spec);
    });
    context.field("fsGroupChangePolicy").one_of(&["Always", "OnRootMismatch"]);
    context.field("supplementalGroupsPolicy").one_of(&["Merge", "Strict"]);
    context.field("seLinuxChangePolicy").one_of(&["Recursive"]);
    let is_host_process =
        |owner: &Value| owner["securityContext"]["windowsOptions"]["hostProcess"].is_true();
    if !spec["hostNetwork"].is_true()
        && (is_host_process(&spec) || super::pod::containers(&spec).any(is_host_process))
    {
        spec.field("hostNetwork").invalid_as(
            false,
            "hostNetwork must be true if pod contains any hostProcess containers",
        );
    }
    if spec["hostUsers"].as_bool() == Some(false) {
        for name in ["hostNetwork", "hostPID", "hostIPC"] {
            spec.forbid(name, "when `hostUsers` is false");
        }
    }
}

pub(super) fn container(context: At<'_>, pod: &Value) {
    common(context, pod);
    if context["procMount"].text() == "Unmasked" && pod["hostUsers"].as_bool() != Some(false) {
        context.field("procMount").invalid("`hostUsers` must be false to use `Unmasked`");
    }
    context.field("procMount").one_of(&["Default", "Unmasked"]);
    if context["allowPrivilegeEscalation"].as_bool() == Some(false) {
        if context["privileged"].is_true() {
            context
                .invalid("cannot set `allowPrivilegeEscalation` to false and `privileged` to true");
        }
        if context["capabilities"]["add"].items().iter().any(|it| it.text() == "CAP_SYS_ADMIN") {
            context.invalid("cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN");
        }
    }
}

fn id(id: At<'_>) {
    id.between(0..=i32::MAX.into());
}

fn common(context: At<'_>, pod: &Value) {
    match pod["os"]["name"].text() {
        "linux" => {
            context.forbid("windowsOptions", "windows options cannot be set for a linux pod")
        }
        "windows" => LINUX_ONLY
            .iter()
            .for_each(|name| context.forbid(name, "cannot be set for a windows pod")),
        _ => {}
    }
    context.with("runAsUser", id);
    context.with("runAsGroup", id);
    context.with("seccompProfile", |at| profile(at, "seccomp", "seccompProfile"));
    context.with("appArmorProfile", |at| profile(at, "AppArmor", "appArmorProfile"));
}

fn profile(profile: At<'_>, system: &str, field: &str) {
    let (sort, file) = (profile.field("type"), profile.field("localhostProfile"));
    if !sort.is_set() {
        sort.required(format_args!("type is required when {field} is set"));
    }
    sort.one_of(&["Localhost", "RuntimeDefault", "Unconfined"]);
    match (sort.text() == "Localhost", file.is_set()) {
        (true, false) => file.required(format_args!("must be set when {system} type is Localhost")),
        (false, true) => {
            file.invalid(format_args!("can only be set when {system} type is Localhost"))
        }
        (true, true) if system == "seccomp" => volume::descending_path(file),
        _ => {}
    }
}

fn sysctl_name(name: At<'_>, pod: &Value) {
    let is_word = |word: &str| crate::api::names::dns_label(&word.replace('_', "-")).is_empty();
    if name.is_set() && !name.text().split(['.', '/']).all(is_word) {
        name.invalid(r"must have at most 253 characters and match regex ^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$");
    }
    let namespaces: [(&str, &[&str]); 2] = [
        ("hostNetwork", &["net."]),
        ("hostIPC", &["kernel.shm", "kernel.msg", "kernel.sem", "fs.mqueue."]),
    ];
    for (shared, prefixes) in namespaces {
        if pod[shared].is_true() && prefixes.iter().any(|prefix| name.text().starts_with(prefix)) {
            name.invalid(format_args!("may not be specified when '{shared}' is true"));
        }
    }
}
