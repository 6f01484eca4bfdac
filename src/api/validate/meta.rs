//! Metadata and label selectors (upstream's `ValidateObjectMeta`, `ValidateLabelSelector`).

use super::at::At;
use crate::api::Kind;
use crate::api::names::{self, Format};
use crate::value::Value;

const ANNOTATION_BYTES: usize = 256 * 1024;

fn name_format(kind: Kind) -> Format {
    match kind {
        Kind::Namespace | Kind::StatefulSet => |name| names::dns_label(&name.replace("-#", "-")),
        Kind::Service => names::dns_1035_label,
        Kind::Role
        | Kind::ClusterRole
        | Kind::RoleBinding
        | Kind::ClusterRoleBinding
        | Kind::PodDisruptionBudget => names::path_segment,
        _ => names::dns_subdomain,
    }
}

pub(super) fn object_meta(kind: Kind, meta: At<'_>, old: Option<&Value>) {
    if let Some(old) = old {
        no_new_finalizers(meta, old);
    } else {
        meta.with("generateName", |prefix| {
            // A random suffix will follow, so the prefix may end with a dash.
            let masked =
                prefix.text().strip_suffix('-').map(|stem| smol_str::format_smolstr!("{stem}a"));
            name_format(kind)(masked.as_deref().unwrap_or(prefix.text()))
                .into_iter()
                .for_each(|why| prefix.invalid(why));
        });
        match meta.get("name") {
            Some(name) => name.is(name_format(kind)),
            None if meta.has("generateName") => {}
            None => meta.field("name").required("name or generateName is required"),
        }
    }
    let changed = |name| meta.get(name).filter(|new| old.is_none_or(|old| old[name] != **new));
    changed("labels").map(labels);
    if let Some(changed) = changed("annotations") {
        annotations(changed);
    }
    changed("ownerReferences").map(owner_references);
    if let Some(list) = changed("finalizers") {
        finalizers(kind, list);
    }
}

fn no_new_finalizers(meta: At<'_>, old: &Value) {
    if !old["deletionTimestamp"].is_null() {
        let finalizers = meta.field("finalizers");
        let added = finalizers.items().iter().filter(|it| !old["finalizers"].items().contains(it));
        let added = itertools::join(added, ", ");
        if !added.is_empty() {
            finalizers.forbidden(format_args!(
                "no new finalizers can be added if the object is being deleted, found new finalizers []string{{{added}}}"
            ));
        }
    }
}

pub(super) fn labels(labels: At<'_>) {
    for (key, value) in labels.map().texts() {
        labels.text_is(key, names::qualified_name);
        labels.text_is(value, names::label_value);
    }
}

pub(super) fn annotations(annotations: At<'_>) {
    let mut size = 0;
    for (key, value) in annotations.map().texts() {
        if !names::qualified_name(key).is_empty() {
            names::qualified_name(&key.to_lowercase())
                .into_iter()
                .for_each(|why| annotations.invalid_as(key, why));
        }
        size += key.len() + value.len();
    }
    if size > ANNOTATION_BYTES {
        annotations
            .report("Too long", format_args!("may not be more than {ANNOTATION_BYTES} bytes"));
    }
}

fn owner_references(owners: At<'_>) {
    let mut controller: Option<&Value> = None;
    for owner in owners.items() {
        let owner_at = owners.showing(owner);
        for name in ["apiVersion", "kind", "name", "uid"] {
            if owner[name].is_null() {
                let subject = if name == "apiVersion" { "version " } else { "" };
                owner_at.field(name).invalid_as("", format_args!("{subject}must not be empty"));
            }
        }
        if owner["controller"].is_true() {
            let first = *controller.get_or_insert(owner);
            if !std::ptr::eq(first, owner) {
                let [first, second] =
                    [first, owner].map(|it| format!("{}/{}", it["kind"].text(), it["name"].text()));
                owners.invalid(format_args!(
                    "Only one reference can have Controller set to true. Found \"true\" in references for {first} and {second}"
                ));
            }
        }
    }
}

pub(super) fn finalizers(kind: Kind, list: At<'_>) {
    list.items().iter().for_each(|name| list.text_is(name.text(), names::qualified_name));
    let has = |name| list.items().iter().any(|it| it.text() == name);
    if has("orphan") && has("foregroundDeletion") {
        list.invalid("finalizer orphan and foregroundDeletion cannot be both set");
    }
    // Only the groups that use the core API's metadata check insist on a domain.
    if matches!(kind.group(), "" | "apps" | "batch" | "autoscaling") {
        for name in list.list() {
            if !name.text().contains('/')
                && !matches!(name.text(), "kubernetes" | "orphan" | "foregroundDeletion")
            {
                name.invalid("name is neither a standard finalizer name nor is it fully qualified");
            }
        }
    }
}

/// True if the selector is well formed.
pub(super) fn label_selector(selector: At<'_>) -> bool {
    let before = selector.error_count();
    labels(selector.field("matchLabels"));
    selector.each("matchExpressions", |expression| {
        if !set_operator(expression) {
            let operator = expression.field("operator");
            operator.invalid_as(operator.text(), "not a valid selector operator");
        }
        expression.field("key").is(names::qualified_name);
        expression.each("values", |value| value.is(names::label_value));
    });
    selector.error_count() == before
}

/// Checks `values` against the four operators on sets; false for any other operator.
pub(super) fn set_operator(expression: At<'_>) -> bool {
    let values = expression.field("values");
    match (expression["operator"].text(), values.is_set()) {
        ("In" | "NotIn", false) => {
            values.required("must be specified when `operator` is 'In' or 'NotIn'")
        }
        ("Exists" | "DoesNotExist", true) => {
            values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
        }
        ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {}
        _ => return false,
    }
    true
}
