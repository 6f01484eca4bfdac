//! The table of DaemonSets.

use super::Table;
use super::workloads::containers;
use crate::kubectl::read::text::{count, label_selector, labels};

pub const DAEMON_SET: Table = Table {
    titles: "NAME,DESIRED,CURRENT,READY,UP-TO-DATE,AVAILABLE,NODE SELECTOR,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells: |set, now| {
        let template = &set["spec"]["template"];
        let counts = [
            "desiredNumberScheduled",
            "currentNumberScheduled",
            "numberReady",
            "updatedNumberScheduled",
            "numberAvailable",
        ];
        let counts = counts.into_iter().map(|field| count(&set["status"][field]).to_string());
        counts
            .chain([labels(template["spec"]["nodeSelector"].map()), now.age(set)])
            .chain(containers(template))
            .chain([label_selector(&set["spec"]["selector"])])
            .collect()
    },
};
