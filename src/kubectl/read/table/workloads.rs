//! The tables of the kinds that hold a pod template.

use super::Table;
use crate::kubectl::read::text::{count, each, label_selector, labels};
use crate::kubectl::read::time::Now;
use crate::value::Value;

const REPLICA_TITLES: &str = "NAME,DESIRED,CURRENT,READY,AGE,+CONTAINERS,+IMAGES,+SELECTOR";

pub const REPLICATION_CONTROLLER: Table = Table {
    titles: REPLICA_TITLES,
    cells: |controller, now| {
        replica_cells(controller, now, labels(controller["spec"]["selector"].map()))
    },
};

pub const REPLICA_SET: Table = Table {
    titles: REPLICA_TITLES,
    cells: |set, now| replica_cells(set, now, label_selector(&set["spec"]["selector"])),
};

pub const DEPLOYMENT: Table = Table {
    titles: "NAME,READY,UP-TO-DATE,AVAILABLE,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells: |deployment, now| {
        let (spec, status) = (&deployment["spec"], &deployment["status"]);
        let [names, images] = containers(&spec["template"]);
        vec![
            format!("{}/{}", count(&status["readyReplicas"]), count(&spec["replicas"])),
            count(&status["updatedReplicas"]).to_string(),
            count(&status["availableReplicas"]).to_string(),
            now.age(deployment),
            names,
            images,
            label_selector(&spec["selector"]),
        ]
    },
};

pub const POD_TEMPLATE: Table = Table {
    titles: "NAME,CONTAINERS,IMAGES,POD LABELS",
    cells: |holder, _| {
        let [names, images] = containers(&holder["template"]);
        vec![names, images, labels(holder["template"]["metadata"]["labels"].map())]
    },
};

fn replica_cells(owner: &Value, now: Now, selector: String) -> Vec<String> {
    let (spec, status) = (&owner["spec"], &owner["status"]);
    let counts = [&spec["replicas"], &status["replicas"], &status["readyReplicas"]]
        .map(|number| count(number).to_string());
    counts
        .into_iter()
        .chain([now.age(owner)])
        .chain(containers(&spec["template"]))
        .chain([selector])
        .collect()
}

pub(super) fn containers(template: &Value) -> [String; 2] {
    ["name", "image"].map(|field| each(&template["spec"]["containers"], field))
}
