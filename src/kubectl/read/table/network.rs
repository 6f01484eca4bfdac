//! The tables of Services, their endpoints, Ingresses and NetworkPolicies.

use itertools::Itertools;

use super::Table;
use crate::kubectl::read::text::{
    NONE, UNSET, count, first_three, joined, label_selector, labels, or, or_none, scalar,
};
use crate::value::Value;

pub const SERVICE: Table = Table {
    titles: "NAME,TYPE,CLUSTER-IP,EXTERNAL-IP,PORT(S),AGE,+SELECTOR",
    cells: |service, now| {
        let spec = &service["spec"];
        let external = match spec["type"].text() {
            "ExternalName" => spec["externalName"].text().into(),
            "LoadBalancer" => or(joined(&spec["externalIPs"]), "<pending>"),
            _ => or_none(joined(&spec["externalIPs"])),
        };
        vec![
            spec["type"].text().into(),
            or_none(spec["clusterIP"].text()),
            external,
            or_none(spec["ports"].items().iter().map(port).join(",")),
            now.age(service),
            labels(spec["selector"].map()),
        ]
    },
};

pub const ENDPOINTS: Table = Table {
    titles: "NAME,ENDPOINTS,AGE",
    cells: |endpoints, now| {
        let subsets = endpoints["subsets"].items();
        let addresses = subsets.iter().flat_map(|subset| {
            let ports =
                subset["ports"].items().iter().map(|port| format!(":{}", count(&port["port"])));
            let pairs = ports
                .pad_using(1, |_| String::new())
                .cartesian_product(subset["addresses"].items());
            pairs.map(|(port, address)| format!("{}{port}", address["ip"].text()))
        });
        let shown =
            if subsets.is_empty() { NONE.into() } else { first_three(&addresses.collect_vec()) };
        vec![shown, now.age(endpoints)]
    },
};

pub const ENDPOINT_SLICE: Table = Table {
    titles: "NAME,ADDRESSTYPE,PORTS,ENDPOINTS,AGE",
    cells: |slice, now| {
        let ports = slice["ports"].items().iter().map(|port| or(scalar(&port["port"]), "*"));
        let addresses =
            slice["endpoints"].items().iter().flat_map(|each| each["addresses"].items());
        let [ports, addresses] = [ports.collect_vec(), addresses.map(scalar).collect()]
            .map(|all| or(first_three(&all), UNSET));
        vec![slice["addressType"].text().into(), ports, addresses, now.age(slice)]
    },
};

pub const INGRESS: Table = Table {
    titles: "NAME,CLASS,HOSTS,ADDRESS,PORTS,AGE",
    cells: |ingress, now| {
        let spec = &ingress["spec"];
        let ports = if spec["tls"].items().is_empty() { "80" } else { "80, 443" };
        // No ingress controller runs, so none has an address.
        vec![
            or_none(spec["ingressClassName"].text()),
            hosts(spec["rules"].items()),
            String::new(),
            ports.into(),
            now.age(ingress),
        ]
    },
};

pub const INGRESS_CLASS: Table = Table {
    titles: "NAME,CONTROLLER,PARAMETERS,AGE",
    cells: |class, now| {
        let parameters = &class["spec"]["parameters"];
        let kind = [&parameters["kind"], &parameters["apiGroup"]]
            .into_iter()
            .filter_map(Value::as_str)
            .join(".");
        let parameters =
            parameters["name"].as_str().map_or(NONE.into(), |name| format!("{kind}/{name}"));
        vec![class["spec"]["controller"].text().into(), parameters, now.age(class)]
    },
};

pub const NETWORK_POLICY: Table = Table {
    titles: "NAME,POD-SELECTOR,AGE",
    cells: |policy, now| vec![label_selector(&policy["spec"]["podSelector"]), now.age(policy)],
};

fn port(port: &Value) -> String {
    let on_node = port["nodePort"].as_int().map(|number| format!(":{number}")).unwrap_or_default();
    format!("{}{on_node}/{}", count(&port["port"]), port["protocol"].text())
}

/// Mirrors `formatHosts`, which counts rules without a host among the rest.
fn hosts(rules: &[Value]) -> String {
    let named: Vec<_> = rules
        .iter()
        .enumerate()
        .filter_map(|(at, rule)| Some((at, rule["host"].as_str()?)))
        .take(3)
        .collect();
    let shown = or(named.iter().map(|(_, host)| host).join(","), "*");
    match named.get(2) {
        Some((third, _)) if third + 1 < rules.len() => {
            format!("{shown} + {} more...", rules.len() - 3)
        }
        _ => shown,
    }
}
