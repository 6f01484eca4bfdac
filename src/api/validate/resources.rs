//! Requests, limits and the names of resources (`ValidateResourceRequirements`).

use super::at::At;
use crate::api::names;
use crate::api::quantity::milli;
use crate::api::usage;
use crate::value::Value;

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
    resource_name(amount, name, place);
    amount.non_negative_quantity();
    if (is_extended(name) || COUNTED.contains(&name))
        && milli(&amount).is_some_and(|it| it % 1000 != 0)
    {
        amount.invalid("must be an integer");
    }
    if let Some(page) = name.strip_prefix("hugepages-").filter(|_| place == Place::Container)
        && milli(&page.into()).and_then(|page| milli(&amount)?.checked_rem(page)) != Some(0)
    {
        amount
            .invalid(format_args!("{} is not positive integer multiple of {name}", amount.text()));
    }
}

/// Whether Kubernetes itself defines a resource of this name.
pub(super) fn is_standard(name: &str) -> bool {
    [CONTAINER_RESOURCES, COUNTED, SELECTABLE, &["requests.storage"]]
        .iter()
        .any(|known| known.contains(&name))
        || name.trim_start_matches("requests.").starts_with("hugepages-")
}

pub(super) fn resource_name(amount: At<'_>, name: &str, place: Place) {
    let well_formed = amount.passes(|amount| amount.text_is(name, names::qualified_name));
    if !name.contains('/') {
        let for_containers = CONTAINER_RESOURCES.contains(&name) || name.starts_with("hugepages-");
        let for_quota = is_standard(name);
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
}

/// Resources that are set on the pod as a whole.
pub(super) fn of_pod(spec: At<'_>) {
    spec.each("resourceClaims", |claim| {
        claim.field("name").require_is(names::dns_label);
        if claim.has("resourceClaimName") == claim.has("resourceClaimTemplateName") {
            claim.invalid("must specify one of: `resourceClaimName`, `resourceClaimTemplateName`");
        }
    });
    let Some(resources) = spec.get("resources") else { return };
    requirements(resources, &spec);
    let (limits, requests) = (resources.field("limits"), resources.field("requests"));
    for list in [limits, requests] {
        for (name, _) in list.map().iter().filter(|(name, _)| !name.starts_with("hugepages-")) {
            list.key(name).showing(&name.clone().into()).one_of(&["cpu", "hugepages-", "memory"]);
        }
    }
    for (name, request) in requests.map().iter() {
        let total = usage::of_containers(&spec, "requests", name);
        if let Some(total) = total.filter(|total| Some(total.milli()) > milli(request)) {
            let total = total.canonical();
            requests.key(name).invalid(format_args!(
                "must be greater than or equal to aggregate container requests of {total}"
            ));
        }
    }
    for container in resources.showing(&spec).field("containers").list() {
        let own = &container["resources"]["limits"];
        for (name, limit) in
            limits.map().iter().filter(|(name, limit)| milli(&own[name]) > milli(limit))
        {
            let rule = format!("must be less than or equal to pod limits of {}", limit.text());
            container.key(name).field("limits").showing(&own[name]).invalid(rule);
        }
    }
}

pub(super) fn requirements(resources: At<'_>, pod: &Value) {
    resources.each("claims", |claim| {
        if !pod["resourceClaims"].items().iter().any(|known| known["name"] == claim["name"]) {
            claim.report(
                format_args!("Not found: {}", claim["name"]),
                "must be one of the names in pod.spec.resourceClaims",
            );
        }
    });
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
        } else if name != "cpu" && is_standard(name) && !SIZES.contains(&divisor.text()) {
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
