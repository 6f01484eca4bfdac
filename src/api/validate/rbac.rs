//! Roles and their bindings.

use super::at::At;
use crate::api::names;
use crate::value::Value;

const GROUP: &str = "rbac.authorization.k8s.io";

pub(super) fn role(role: At<'_>, namespaced: bool) {
    role.each("rules", |rule| {
        if !rule.has("verbs") {
            rule.field("verbs").required("verbs must contain at least one value");
        }
        if let Some(urls) = rule.get("nonResourceURLs") {
            if namespaced {
                urls.invalid("namespaced rules cannot apply to non-resource URLs");
            }
            if ["apiGroups", "resources", "resourceNames"].iter().any(|name| rule.has(name)) {
                urls.invalid("rules cannot apply to both regular resources and non-resource URLs");
            }
            return;
        }
        for (name, noun) in [("apiGroups", "api group"), ("resources", "resource")] {
            if !rule.has(name) {
                rule.field(name)
                    .required(format_args!("resource rules must supply at least one {noun}"));
            }
        }
    });
}

pub(super) fn binding(binding: At<'_>, old: Option<&Value>, namespaced: bool) {
    let role = binding.field("roleRef");
    role.field("apiGroup").one_of(&[GROUP]);
    let kinds: &[&str] = if namespaced { &["Role", "ClusterRole"] } else { &["ClusterRole"] };
    role.field("kind").showing(&role["kind"].to_str().into()).one_of(kinds);
    role.field("name").require_is(names::path_segment);
    binding.each("subjects", |subject| {
        subject.field("name").require();
        match subject["kind"].text() {
            "ServiceAccount" => {
                subject.field("name").if_set_is(names::dns_subdomain);
                subject.field("apiGroup").one_of(&[""]);
                if !namespaced {
                    subject.field("namespace").require();
                }
            }
            "User" | "Group" => subject.field("apiGroup").one_of(&[GROUP]),
            _ => subject.field("kind").unsupported(&["ServiceAccount", "User", "Group"]),
        }
    });
    if old.is_some_and(|old| old["roleRef"] != *role) {
        role.invalid("cannot change roleRef");
    }
}
