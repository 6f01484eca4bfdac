//! Ingresses.

use super::page::Page;
use super::{Surroundings, stored};
use crate::api::Kind;
use crate::kubectl::read::text::{NONE, joined, or_none, scalar};
use crate::value::Value;

/// Mirrors `describeIngressV1`. No ingress controller runs, so there is no address.
pub fn ingress(page: &mut Page, ingress: &Value, around: &Surroundings) {
    let (metadata, spec) = (&ingress["metadata"], &ingress["spec"]);
    let shown = |target: &Value| backend(target, metadata["namespace"].text(), around);
    page.field(0, "Name", metadata["name"].text());
    page.labels(0, "Labels", &metadata["labels"]);
    page.field(0, "Namespace", metadata["namespace"].text());
    page.field(0, "Address", "");
    page.field(0, "Ingress Class", or_none(spec["ingressClassName"].text()));
    let default = &spec["defaultBackend"];
    let default = if default.is_null() { "<default>".into() } else { shown(default) };
    page.field(0, "Default backend", &default);
    if !spec["tls"].items().is_empty() {
        page.heading(0, "TLS", false);
    }
    for tls in spec["tls"].items() {
        let hosts = joined(&tls["hosts"]);
        match tls["secretName"].text() {
            "" => page.line(1, format_args!("SNI routes {hosts}")),
            secret => page.line(1, format_args!("{secret} terminates {hosts}")),
        }
    }
    page.heading(0, "Rules", false);
    page.titles(1, "Host\tPath\tBackends");
    let mut rules = spec["rules"].items().iter().filter(|rule| !rule["http"].is_null()).peekable();
    if rules.peek().is_none() {
        page.line(1, format_args!("*\t*\t{default}"));
    }
    for rule in rules {
        page.line(1, format_args!("{}\t", rule["host"].as_str().unwrap_or("*")));
        for path in rule["http"]["paths"].items() {
            page.line(2, format_args!("\t{} \t{}", path["path"].text(), shown(&path["backend"])));
        }
    }
    page.annotations(0, &metadata["annotations"]);
    around.events(page, ingress);
}

fn backend(target: &Value, namespace: &str, around: &Surroundings) -> String {
    let Some(name) = target["service"]["name"].as_str() else {
        let [kind, name] = ["kind", "name"].map(|field| target["resource"][field].text());
        let group = target["resource"]["apiGroup"].as_str().unwrap_or(NONE);
        return format!("APIGroup: {group}, Kind: {kind}, Name: {name}");
    };
    let port = &target["service"]["port"];
    let (field, wanted) =
        if port["name"].is_null() { ("port", &port["number"]) } else { ("name", &port["name"]) };
    let addresses = match around.cluster.get(Kind::Service, namespace, name) {
        None => format!("<error: services {name:?} not found>"),
        Some(service) => {
            let ports = service.content["spec"]["ports"].items();
            // Failing a match, kubectl shows the port that has no name.
            let port = ports.iter().find(|port| port[field] == *wanted);
            let port = port.or_else(|| ports.iter().find(|port| port["name"].is_null()));
            around.cluster.backends(service).map_or(NONE.into(), |pods| {
                port.map(|port| stored::endpoints(&pods, port)).unwrap_or_default()
            })
        }
    };
    format!("{name}:{} ({addresses})", scalar(wanted))
}
