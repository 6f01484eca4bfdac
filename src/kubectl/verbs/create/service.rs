//! `kubectl create service`.

use super::{finish, generated, name};
use crate::api::{Kind, names};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::map;
use crate::value::Value;

/// Mirrors `ServiceOptions.Validate` and `createService`.
pub fn service(context: &mut Context, service_type: &str) -> Result<(), Failure> {
    let args = context.args;
    let name = name(context)?;
    let mut spec = map! { "type" => service_type, "selector" => map! { "app" => name } };
    if service_type == "ExternalName" {
        context.require(&["external-name"])?;
        let host = args.text("external-name").unwrap_or("");
        if !names::dns_subdomain(host).is_empty() {
            refuse!("invalid service external name {host}");
        }
        spec.insert("externalName", host);
    } else if args.text("clusterip") != Some("None") && args.list("tcp").next().is_none() {
        refuse!("at least one tcp port specifier must be provided");
    }
    if let Some(address) = args.text("clusterip") {
        spec.insert("clusterIP", address);
    }
    for pair in args.list("tcp") {
        let (port, target_port) = parse_ports(pair)?;
        let mut entry = map! {
            "name" => pair.replace(':', "-"), "port" => port, "targetPort" => target_port, "protocol" => "TCP",
        };
        if let Some(node_port) = args.int("node-port").filter(|port| *port != 0) {
            entry.insert("nodePort", node_port);
        }
        spec.entry("ports").items_mut().push(entry.into());
    }
    let body = map! { "spec" => spec, "status" => map! { "loadBalancer" => map! {} } };
    let mut target = generated(context, Kind::Service, name, body);
    *target.manifest.at_mut(&["metadata", "labels", "app"]) = name.into();
    finish(context, &target, &format!("{service_type} service:"))
}

/// `PORT[:TARGET]`. Mirrors `parsePorts`.
fn parse_ports(pair: &str) -> Result<(u32, Value), Failure> {
    let (port, target) = pair.split_once(':').unwrap_or((pair, pair));
    let Ok(port) = port.parse::<u16>() else {
        let why = if port.parse::<u64>().is_ok() { "value out of range" } else { "invalid syntax" };
        refuse!("strconv.ParseUint: parsing {port:?}: {why}");
    };
    let target = match (target.parse::<i64>(), names::port_name(target)) {
        (Ok(number @ 1..=65535), _) => number.into(),
        (Ok(_), _) => refuse!("must be between 1 and 65535, inclusive"),
        (Err(_), problems) if problems.is_empty() => target.into(),
        (Err(_), problems) => refuse!("{}", problems.join(",")),
    };
    Ok((port.into(), target))
}
