//! Endpoints and EndpointSlices.

use super::Surroundings;
use super::page::Page;
use crate::kubectl::read::text::{UNSET, each, joined, or, or_none, reference, scalar};
use crate::value::Value;

/// Mirrors `describeEndpoints`.
pub fn endpoints(page: &mut Page, endpoints: &Value, around: &Surroundings) {
    page.name(endpoints);
    page.labels_and_annotations(endpoints);
    page.line(0, "Subsets:");
    for subset in endpoints["subsets"].items() {
        page.field(1, "Addresses", or_none(each(&subset["addresses"], "ip")));
        page.field(1, "NotReadyAddresses", or_none(each(&subset["notReadyAddresses"], "ip")));
        if !subset["ports"].items().is_empty() {
            ports(page, 1, subset["ports"].items());
        }
        page.line(0, "");
    }
    around.events(page, endpoints);
}

/// Mirrors `describeEndpointSliceV1`.
pub fn slice(page: &mut Page, slice: &Value, around: &Surroundings) {
    page.name(slice);
    page.labels_and_annotations(slice);
    page.field(0, "AddressType", slice["addressType"].text());
    match slice["ports"].items() {
        [] => page.line(0, "Ports: <unset>"),
        all => ports(page, 0, all),
    }
    let endpoints = slice["endpoints"].items();
    page.line(0, if endpoints.is_empty() { "Endpoints: <none>" } else { "Endpoints:" });
    for endpoint in endpoints {
        page.field(1, "- Addresses", or_none(joined(&endpoint["addresses"])));
        page.line(2, "Conditions:");
        page.field(3, "Ready", or(scalar(&endpoint["conditions"]["ready"]), UNSET));
        page.field(2, "Hostname", or(endpoint["hostname"].text(), UNSET));
        let target = &endpoint["targetRef"];
        if !target.is_null() {
            page.field(2, "TargetRef", reference(target));
        }
        page.field(2, "NodeName", or(endpoint["nodeName"].text(), UNSET));
        page.field(2, "Zone", or(endpoint["zone"].text(), UNSET));
    }
    around.events(page, slice);
}

fn ports(page: &mut Page, level: usize, ports: &[Value]) {
    page.line(level, "Ports:");
    page.line(level + 1, "Name\tPort\tProtocol");
    page.line(level + 1, "----\t----\t--------");
    for port in ports {
        let [name, number] = ["name", "port"].map(|field| or(scalar(&port[field]), UNSET));
        page.line(level + 1, format_args!("{name}\t{number}\t{}", port["protocol"].text()));
    }
}
