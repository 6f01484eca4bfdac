//! The tables of StatefulSets and ControllerRevisions.

use super::Table;
use super::workloads::containers;
use crate::kubectl::read::text::{controller, count, or_none, qualified_name};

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
        let controller =
            controller(revision).map(|owner| qualified_name(owner, owner["name"].text()));
        let number = count(&revision["revision"]).to_string();
        vec![or_none(controller.unwrap_or_default()), number, now.age(revision)]
    },
};
