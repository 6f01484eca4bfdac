//! The tables of nodes, namespaces and events.

use super::Table;
use crate::kubectl::read::text::{count, find, node_roles, or, or_none};

pub const NODE: Table = Table {
    titles: "NAME,STATUS,ROLES,AGE,VERSION,+INTERNAL-IP,+EXTERNAL-IP,+OS-IMAGE,+KERNEL-VERSION,+CONTAINER-RUNTIME",
    cells: |node, now| {
        let status = &node["status"];
        let readiness = match find(&status["conditions"], "type", "Ready")["status"].text() {
            "" => "Unknown",
            "True" => "Ready",
            _ => "NotReady",
        };
        let cordon =
            if node["spec"]["unschedulable"].is_true() { ",SchedulingDisabled" } else { "" };
        let address = |kind| or_none(find(&status["addresses"], "type", kind)["address"].text());
        let info = |field| or(status["nodeInfo"][field].text(), "<unknown>");
        vec![
            [readiness, cordon].concat(),
            node_roles(node),
            now.age(node),
            status["nodeInfo"]["kubeletVersion"].text().into(),
            address("InternalIP"),
            address("ExternalIP"),
            info("osImage"),
            info("kernelVersion"),
            info("containerRuntimeVersion"),
        ]
    },
};

pub const NAMESPACE: Table = Table {
    titles: "NAME,STATUS,AGE",
    cells: |namespace, now| vec![namespace["status"]["phase"].text().into(), now.age(namespace)],
};

pub const EVENT: Table = Table {
    titles: "LAST SEEN,TYPE,REASON,OBJECT,+SUBOBJECT,+SOURCE,MESSAGE,+FIRST SEEN,+COUNT,+NAME",
    cells: |event, now| {
        let about = &event["involvedObject"];
        vec![
            now.since(&event["lastTimestamp"]),
            event["type"].text().into(),
            event["reason"].text().into(),
            format!("{}/{}", about["kind"].text().to_lowercase(), about["name"].text()),
            about["fieldPath"].text().into(),
            event["source"]["component"].text().into(),
            event["message"].text().trim().into(),
            now.since(&event["firstTimestamp"]),
            count(&event["count"]).max(1).to_string(),
        ]
    },
};
