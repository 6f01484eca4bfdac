//! Services, ConfigMaps, Secrets, ServiceAccounts and RoleBindings.

use itertools::Itertools;

use super::Surroundings;
use super::page::Page;
use crate::api::Kind;
use crate::cluster::Backend;
use crate::kubectl::read::text::{
    NONE, UNSET, count, first_three, joined, labels, or, or_none, scalar,
};
use crate::value::Value;

/// Mirrors `describeService`.
pub fn service(page: &mut Page, service: &Value, around: &Surroundings) {
    let spec = &service["spec"];
    let optional = |page: &mut Page, title, text: String| page.optional(0, title, &text.into());
    page.name(service);
    page.labels_and_annotations(service);
    page.field(0, "Selector", labels(spec["selector"].map()));
    page.field(0, "Type", spec["type"].text());
    page.optional(0, "IP Family Policy", &spec["ipFamilyPolicy"]);
    page.field(0, "IP Families", or_none(joined(&spec["ipFamilies"])));
    page.field(0, "IP", spec["clusterIP"].text());
    page.field(0, "IPs", or_none(joined(&spec["clusterIPs"])));
    optional(page, "External IPs", joined(&spec["externalIPs"]));
    page.optional(0, "Desired LoadBalancer IP", &spec["loadBalancerIP"]);
    page.optional(0, "External Name", &spec["externalName"]);
    let backends = around.cluster.backends(around.stored(service));
    for port in spec["ports"].items() {
        let (name, protocol) = (or(port["name"].text(), UNSET), port["protocol"].text());
        page.field(0, "Port", format_args!("{name}\t{}/{protocol}", count(&port["port"])));
        page.field(0, "TargetPort", format_args!("{}/{protocol}", scalar(&port["targetPort"])));
        if let Some(node_port) = port["nodePort"].as_int() {
            page.field(0, "NodePort", format_args!("{name}\t{node_port}/{protocol}"));
        }
        page.field(
            0,
            "Endpoints",
            backends.as_ref().map_or(NONE.into(), |pods| endpoints(pods, port)),
        );
    }
    page.field(0, "Session Affinity", spec["sessionAffinity"].text());
    page.optional(0, "External Traffic Policy", &spec["externalTrafficPolicy"]);
    page.optional(0, "Internal Traffic Policy", &spec["internalTrafficPolicy"]);
    optional(page, "HealthCheck NodePort", scalar(&spec["healthCheckNodePort"]));
    optional(page, "LoadBalancer Source Ranges", joined(&spec["loadBalancerSourceRanges"]));
    page.optional(0, "Traffic Distribution", &spec["trafficDistribution"]);
    around.events(page, service);
}

/// The addresses behind one port of a Service.
pub fn endpoints(backends: &[Backend], port: &Value) -> String {
    let ready = backends.iter().filter(|backend| backend.ready);
    let addresses =
        ready.filter_map(|each| Some(format!("{}:{}", each.address(), each.port(port)?)));
    first_three(&addresses.collect_vec())
}

pub fn config_map(page: &mut Page, config: &Value, around: &Surroundings) {
    page.name(config);
    page.labels_and_annotations(config);
    page.line(0, "\nData\n====");
    for (key, text) in config["data"].map().texts() {
        page.line(0, format_args!("{key}:\n----\n{text}\n"));
    }
    page.line(0, "\nBinaryData\n====");
    for (key, encoded) in config["binaryData"].map().texts() {
        page.line(0, format_args!("{key}: {} bytes", decoded_length(encoded)));
    }
    page.line(0, "");
    around.events(page, config);
}

pub fn secret(page: &mut Page, secret: &Value, _: &Surroundings) {
    page.name(secret);
    page.labels_and_annotations(secret);
    page.line(0, format_args!("\nType:\t{}\n\nData\n====", secret["type"].text()));
    for (key, encoded) in secret["data"].map().texts() {
        page.field(0, key, format_args!("{} bytes", decoded_length(encoded)));
    }
}

/// Each base64 digit holds six bits.
fn decoded_length(encoded: &str) -> usize {
    encoded.bytes().filter(|byte| !b"=\r\n".contains(byte)).count() * 6 / 8
}

/// Mirrors `describeServiceAccount`.
pub fn service_account(page: &mut Page, account: &Value, around: &Surroundings) {
    page.name(account);
    page.labels_and_annotations(account);
    let [namespace, name] = ["namespace", "name"].map(|field| account["metadata"][field].text());
    for (title, field) in
        [("Image pull secrets", "imagePullSecrets"), ("Mountable secrets", "secrets")]
    {
        let names = account[field].items().iter().map(|reference| {
            let name = reference["name"].text();
            let exists = around.cluster.get(Kind::Secret, namespace, name).is_some();
            [name, if exists { "" } else { " (not found)" }].concat()
        });
        page.list(0, title, names);
    }
    let tokens = around.cluster.all_in(Kind::Secret, namespace).filter(|secret| {
        secret.content["type"].text() == "kubernetes.io/service-account-token"
            && secret.meta.annotations["kubernetes.io/service-account.name"].text() == name
    });
    page.list(0, "Tokens", tokens.map(|secret| secret.name().to_owned()).sorted());
    around.events(page, account);
}

pub fn role_binding(page: &mut Page, binding: &Value, _: &Surroundings) {
    page.field(0, "Name", binding["metadata"]["name"].text());
    page.labels_and_annotations(binding);
    page.heading(0, "Role", false);
    page.field(1, "Kind", binding["roleRef"]["kind"].text());
    page.field(1, "Name", binding["roleRef"]["name"].text());
    page.heading(0, "Subjects", false);
    page.titles(1, "Kind\tName\tNamespace");
    for subject in binding["subjects"].items() {
        page.line(1, ["kind", "name", "namespace"].map(|field| subject[field].text()).join("\t"));
    }
}
