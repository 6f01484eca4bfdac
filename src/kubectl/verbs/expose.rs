//! `kubectl expose`.

use itertools::Itertools;

use super::forms::{parse_labels, parse_number};
use super::generator::{apply_overrides, generated, submit};
use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::Target;
use crate::map;
use crate::value::{Map, Value};

/// A Service's name is a DNS label.
const LONGEST_NAME: usize = 63;

/// What was found out about earlier objects. kubectl keeps it as if flags had given it.
#[derive(Default)]
struct Inferred {
    selector: Map,
    labels: Map,
    ports: Vec<i64>,
}

/// Mirrors `ExposeServiceOptions.RunExpose`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let found = context.find(&context.args.words)?;
    let mut inferred = Inferred::default();
    context.visit(found, |context, source| {
        // An object in a file is exposed as it is written, whether or not it exists.
        let object =
            if source.file.is_some() { source.manifest.clone() } else { context.get(&source)? };
        let mut service = service_for(context, &source, &object, &mut inferred)?;
        apply_overrides(context, &mut service)?;
        context.record(&mut service.manifest);
        let written = submit(context, &service)?;
        context.report(&service, &written, "exposed")
    })
}

/// Mirrors `createService`.
fn service_for(
    context: &Context,
    source: &Target,
    object: &Value,
    inferred: &mut Inferred,
) -> Result<Target, Failure> {
    use Kind::*;
    let (args, kind) = (context.args, source.kind);
    if !matches!(kind, Pod | Service | ReplicationController | Deployment | ReplicaSet) {
        refuse!("cannot expose a {}", kind.group_kind());
    }
    if inferred.selector.is_empty() {
        inferred.selector = match args.text("selector") {
            Some(given) => parse_labels(given)?,
            None => selector_of(kind, object).map_err(|why| {
                format!("couldn't retrieve selectors via --selector flag or introspection: {why}")
            })?,
        };
    }
    let mut spec = map! { "selector" => inferred.selector.clone() };
    let ports = ports(context, &declared_ports(kind, object), &mut inferred.ports)?;
    if !ports.is_empty() {
        spec.insert("ports", ports);
    }
    if let Some(affinity) =
        args.text("session-affinity").filter(|it| !matches!(*it, "None" | "ClientIP"))
    {
        refuse!("unknown session affinity: {affinity}");
    }
    let balances = args.text("type") == Some("LoadBalancer");
    for (field, value) in [
        ("type", args.text("type")),
        ("clusterIP", args.text("cluster-ip")),
        ("sessionAffinity", args.text("session-affinity")),
        ("loadBalancerIP", args.text("load-balancer-ip").filter(|_| balances)),
    ] {
        value.into_iter().for_each(|value| spec.insert(field, value));
    }
    if let Some(address) = args.text("external-ip") {
        spec.insert("externalIPs", Value::from_iter([address]));
    }
    let name = match args.text("name") {
        Some(name) => name,
        None if source.name.contains('#') => {
            return Err(Failure::unmodelled("a Service named after a generated name; give --name"));
        }
        None => source.name.get(..LONGEST_NAME).unwrap_or(&source.name),
    };
    let body = map! { "spec" => spec, "status" => map! { "loadBalancer" => map! {} } };
    let mut service = generated(context, Service, name, body);
    if inferred.labels.is_empty() {
        let given = args.text("labels").map(parse_labels).transpose()?;
        inferred.labels = given.unwrap_or_else(|| object["metadata"]["labels"].map().clone());
    }
    if !inferred.labels.is_empty() {
        *service.manifest.at_mut(&["metadata", "labels"]) = inferred.labels.clone().into();
    }
    Ok(service)
}

/// Mirrors `mapBasedSelectorForObject`.
fn selector_of(kind: Kind, object: &Value) -> Result<Map, String> {
    let selector = &object["spec"]["selector"];
    let (labels, if_empty) = match kind {
        Kind::Pod => (&object["metadata"]["labels"], "the pod has no labels and cannot be exposed"),
        Kind::Service => (selector, "the service has no pod selector set"),
        Kind::ReplicationController => (selector, "the controller has no selector"),
        Kind::Deployment => (
            &selector["matchLabels"],
            "invalid deployment: no selectors, therefore cannot be exposed",
        ),
        _ => (
            &selector["matchLabels"],
            "invalid replicaset: no selectors, therefore cannot be exposed",
        ),
    };
    if labels.map().is_empty() {
        return Err(if_empty.into());
    }
    let shown = |each: &Value| {
        let values = each["values"].items().iter().map(Value::text).join(" ");
        format!(
            "{{Key:{} Operator:{} Values:[{values}]}}",
            each["key"].text(),
            each["operator"].text()
        )
    };
    match selector["matchExpressions"].items().iter().map(shown).join(" ").as_str() {
        "" => Ok(labels.map().clone()),
        all => {
            Err(format!("couldn't convert expressions - \"[{all}]\" to map-based selector format"))
        }
    }
}

/// Each port number with its protocol. Mirrors `multiProtocolsForObject`.
fn declared_ports(kind: Kind, object: &Value) -> Vec<(i64, &str)> {
    let spec = &object["spec"];
    let (holders, field) = match kind {
        Kind::Service => (std::slice::from_ref(spec), "port"),
        Kind::Pod => (spec["containers"].items(), "containerPort"),
        _ => (spec["template"]["spec"]["containers"].items(), "containerPort"),
    };
    let ports = holders.iter().flat_map(|holder| holder["ports"].items());
    ports
        .filter_map(|port| {
            Some((port[field].as_int()?, port["protocol"].as_str().unwrap_or("TCP")))
        })
        .collect()
}

/// `numbers` holds those of the object before, which stay unless both have several.
fn ports(
    context: &Context,
    declared: &[(i64, &str)],
    numbers: &mut Vec<i64>,
) -> Result<Vec<Value>, Failure> {
    let args = context.args;
    let own: Vec<i64> = match args.text("port") {
        Some(given) => given.split(',').map(parse_number).try_collect()?,
        None => declared.iter().map(|(number, _)| *number).unique().collect(),
    };
    if numbers.is_empty() || (numbers.len() > 1 && own.len() > 1) {
        *numbers = own;
    }
    if numbers.is_empty() && args.text("cluster-ip") != Some("None") {
        refuse!("couldn't find port via --port flag or introspection");
    }
    let target =
        args.text("target-port").map(|text| text.parse::<i64>().map_or(text.into(), Value::from));
    let mut ports = Vec::new();
    for (&number, place) in numbers.iter().zip(1..) {
        let own = declared.iter().filter(|(own, _)| *own == number).map(|(_, protocol)| *protocol);
        let protocols = match args.text("protocol") {
            Some(given) => vec![given],
            None => own.pad_using(1, |_| "TCP").collect(),
        };
        for protocol in &protocols {
            let target = target.clone().unwrap_or(number.into());
            let mut port =
                map! { "port" => number, "protocol" => *protocol, "targetPort" => target };
            if protocols.len() > 1 {
                port.insert("name", format!("port-{place}-{}", protocol.to_lowercase()));
            } else if numbers.len() > 1 {
                port.insert("name", format!("port-{place}"));
            }
            ports.push(port.into());
        }
    }
    Ok(ports)
}
