//! The `endpoints` and `path` tables. Each is a list of rows, or a map from a name to its rows.

use super::cells::{COUNT, is_none, read_name, rows};
use super::forms::{EndpointForm, PathForm};
use super::{Findings, Reading, Row};
use crate::api::Kind;
use crate::value::Str;
use crate::yaml::Node;

pub(super) fn read_endpoints(findings: &mut Findings, table: &Node) -> Vec<Row> {
    let Some(entries) = table.entries() else {
        let rows = rows(findings, table, "`endpoints`");
        return rows.iter().map(|row| read_endpoint(findings, row)).collect();
    };
    let mut all = Vec::new();
    for [key, pods] in entries {
        let service = read_service(findings, key);
        let pods = match pods.items() {
            _ if is_none(pods) => &[],
            items => items.unwrap_or(std::slice::from_ref(pods)),
        };
        if pods.is_empty() {
            all.push(Row { service: service.clone(), count: 0, ..Row::new(key.span) });
        }
        for pod in pods {
            let row = read_endpoint(findings, pod);
            if row.service.is_some() {
                findings.add(pod.span, "the Service is named twice", "remove `service` here");
            }
            all.push(Row { service: service.clone(), ..row });
        }
    }
    all
}

fn read_endpoint(findings: &mut Findings, row: &Node) -> Row {
    let keys = EndpointForm::KEYS;
    let [name, count, namespace, service] = findings.fields_or_name(row, "an endpoint", keys);
    let service = service.and_then(|service| read_service(findings, service));
    // kubectl prints `<none>` for a Service without endpoints.
    if name.is_some_and(is_none) {
        return Row { service, count: 0, ..Row::new(row.span) };
    }
    let shared = Row::read_shared(findings, row, [name, count, namespace, None]);
    if shared.kind.is_some_and(|kind| kind != Kind::Pod) {
        findings.add(row.span, "an endpoint is a pod", "name its pods, such as web-*");
    }
    Row { service, kind: None, ..shared }
}

fn read_service(findings: &mut Findings, node: &Node) -> Option<Str> {
    match read_name(findings, node)? {
        (None | Some(Kind::Service), name) => Some(name),
        _ => findings.mistyped(node, "`service`", "the name of a Service"),
    }
}

pub(super) fn read_path(findings: &mut Findings, table: &Node, reading: Reading) -> Vec<Row> {
    let is_named = |[_, figures]: &[Node; 2]| figures.entries().is_some();
    let read: Vec<Row> = match table.entries() {
        Some(entries) if entries.iter().any(is_named) => {
            let read = |[name, row]: &[Node; 2]| read_extremes(findings, row, Some(name), reading);
            entries.iter().map(read).collect()
        }
        Some(_) => vec![read_extremes(findings, table, None, reading)],
        None => {
            let rows = rows(findings, table, "`path`");
            rows.iter().map(|row| read_extremes(findings, row, None, reading)).collect()
        }
    };
    let is_silent = |row: &Row| row.most_pods.or(row.fewest_available).is_none();
    if reading.asked.is_none() && (read.is_empty() || read.iter().any(is_silent)) {
        let fix = "state `most-pods`, `fewest-available` or both, for each workload that it names";
        findings.add(table.span, "a `path` that asserts nothing", fix);
    }
    read
}

fn read_extremes(findings: &mut Findings, row: &Node, key: Option<&Node>, reading: Reading) -> Row {
    let keys = PathForm::KEYS;
    let [name, namespace, most, fewest] = findings.fields(row, "a workload's `path`", keys);
    let [most_pods, fewest_available] = [(most, "`most-pods`"), (fewest, "`fewest-available`")]
        .map(|(cell, what)| {
            let cell = cell.filter(|cell| reading.asked.is_none() || !cell.is_null());
            findings.number(cell?, what, COUNT)
        });
    let shared = Row::read_shared(findings, row, [key.or(name), None, namespace, None]);
    Row { most_pods, fewest_available, ..shared }
}
