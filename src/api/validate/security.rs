//! The security contexts of pods and containers.

use super::at::{At, Seen};
use super::volume;

pub(super) fn pod(spec: At<'_>) {
    let context = spec.field("securityContext");
    context.with("fsGroup", id);
    common(context);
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
    });
    context.field("fsGroupChangePolicy").one_of(&["Always", "OnRootMismatch"]);
    context.field("supplementalGroupsPolicy").one_of(&["Merge", "Strict"]);
    context.field("seLinuxChangePolicy").one_of(&["Recursive"]);
    if spec["hostUsers"].as_bool() == Some(false) {
        for name in ["hostNetwork", "hostPID", "hostIPC"] {
            spec.forbid(name, "when `hostUsers` is false");
        }
    }
}

pub(super) fn container(context: At<'_>) {
    common(context);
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

fn common(context: At<'_>) {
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
