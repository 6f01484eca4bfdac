//! The tables of StatefulSets and ControllerRevisions.

use super::Table;
use super::workloads::containers;
use crate::kubectl::read::text::{count, or_none};

pub const STATEFUL_SET: Table = Table {
    titles: "NAME,READY,AGE,+CONTAINERS,+IMAGES",
    cells: |set, now| {
        let [names, images] = containers(&set["spec"]["template"]);
        let (ready, wanted) = (&set["status"]["readyReplicas"], &set["spec"]["replicas"]);
        vec![format!("{}/{}", count(ready), count(wanted)), now.age(set), names, images]
    },
};

pub const CONTROLLER_REVISION: Table = Table {
    titles: "NAME,CONTROLLER,REVISION,AGE",
    cells: |revision, now| {
        let owners = revision["metadata"]["ownerReferences"].items();
        let controller = owners.iter().find(|owner| owner["controller"].is_true()).map(|owner| {
            let group = owner["apiVersion"].text().split_once('/').map(|(group, _)| group);
            let group = group.map_or(String::new(), |group| format!(".{group}"));
            format!("{}{group}/{}", owner["kind"].text().to_lowercase(), owner["name"].text())
        });
        let number = count(&revision["revision"]).to_string();
        vec![or_none(controller.unwrap_or_default()), number, now.age(revision)]
    },
};
