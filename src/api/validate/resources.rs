//! Requests, limits and the names of resources (`ValidateResourceRequirements`).

use super::at::At;
use crate::api::names;
use crate::api::quantity::milli;

const CONTAINER_RESOURCES: &[&str] = &["cpu", "memory", "ephemeral-storage"];
const COUNTED: &[&str] = &[
    "pods",
    "resourcequotas",
    "services",
    "replicationcontrollers",
    "secrets",
    "configmaps",
    "persistentvolumeclaims",
    "services.nodeports",
    "services.loadbalancers",
];
const SELECTABLE: &[&str] = &[
    "limits.cpu",
    "limits.ephemeral-storage",
    "limits.memory",
    "requests.cpu",
    "requests.ephemeral-storage",
    "requests.memory",
];

/// Where a resource's name stands, which decides the names that need no domain.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Container,
    Quota,
    Other,
}

fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

/// Checks one entry of a list of resources.
pub(super) fn entry(amount: At<'_>, name: &str, place: Place) {
    let well_formed = amount.passes(|amount| amount.text_is(name, names::qualified_name));
    if !name.contains('/') {
        let for_containers = CONTAINER_RESOURCES.contains(&name) || name.starts_with("hugepages-");
        let for_quota = for_containers
            || COUNTED.contains(&name)
            || SELECTABLE.contains(&name)
            || name == "requests.storage"
            || name.starts_with("requests.hugepages-");
        if well_formed && !for_quota && name != "storage" {
            amount.invalid_as(name, "must be a standard resource type or fully qualified");
        }
        match place {
            Place::Container if !for_containers => {
                amount.invalid_as(name, "must be a standard resource for containers")
            }
            Place::Quota if !for_quota => {
                amount.invalid_as(name, "must be a standard resource for quota")
            }
            _ => {}
        }
    }
    amount.non_negative_quantity();
    if (is_extended(name) || COUNTED.contains(&name))
        && milli(&amount).is_some_and(|it| it % 1000 != 0)
    {
        amount.invalid("must be an integer");
    }
}

pub(super) fn requirements(resources: At<'_>) {
    let (limits, requests) = (resources.field("limits"), resources.field("requests"));
    for (name, _) in limits.map().iter() {
        entry(limits.key(name), name, Place::Container);
    }
    for (name, request) in requests.map().iter() {
        entry(requests.key(name), name, Place::Container);
        let exact = is_extended(name) || name.starts_with("hugepages-");
        let rule = match limits.map().get(name) {
            None if exact => {
                limits.required("Limit must be set for non overcommitable resources");
                continue;
            }
            Some(limit) if exact && milli(request) != milli(limit) => "equal to",
            Some(limit) if milli(request) > milli(limit) => "less than or equal to",
            _ => continue,
        };
        requests
            .showing(request)
            .invalid(format_args!("must be {rule} {name} limit of {}", limits[name].text()));
    }
    let names = || limits.map().iter().chain(requests.map().iter()).map(|(name, _)| name.as_str());
    if names().any(|name| name.starts_with("hugepages-"))
        && !names().any(|name| matches!(name, "cpu" | "memory"))
    {
        resources.forbidden("HugePages require cpu or memory");
    }
}

/// Mirrors `validateContainerResourceFieldSelector`.
pub(super) fn field_ref(selector: At<'_>) {
    const SIZES: &[&str] =
        &["1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];
    let resource = selector.field("resource");
    let Some((_, name)) = resource.text().split_once('.') else {
        return resource.require_one_of(SELECTABLE);
    };
    if !name.starts_with("hugepages-") {
        resource.one_of(SELECTABLE);
    }
    selector.with("divisor", |divisor| {
        if name == "cpu" && !["1m", "1"].contains(&divisor.text()) {
            divisor.invalid_as(
                resource.text(),
                "only divisor's values 1m and 1 are supported with the cpu resource",
            );
        } else if name != "cpu" && !SIZES.contains(&divisor.text()) {
            let sizes = SIZES.join(", ");
            divisor.invalid_as(
                resource.text(),
                format_args!(
                    "only divisor's values {sizes} are supported with the {name} resource"
                ),
            );
        }
    });
}
