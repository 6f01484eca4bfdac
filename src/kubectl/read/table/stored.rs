//! The tables of configuration, storage and access control.

use itertools::Itertools;

use super::Table;
use crate::kubectl::read::storage::{access_modes, namespaced_name, storage_class};
use crate::kubectl::read::text::{UNSET, count, or, reference, scalar};
use crate::value::Value;

pub const CREATED_AT: Table = Table {
    titles: "NAME,CREATED AT",
    cells: |object, _| vec![object["metadata"]["creationTimestamp"].text().into()],
};

pub const CONFIG_MAP: Table = Table {
    titles: "NAME,DATA,AGE",
    cells: |config, now| {
        vec![
            (config["data"].map().len() + config["binaryData"].map().len()).to_string(),
            now.age(config),
        ]
    },
};

pub const SECRET: Table = Table {
    titles: "NAME,TYPE,DATA,AGE",
    cells: |secret, now| {
        vec![secret["type"].text().into(), secret["data"].map().len().to_string(), now.age(secret)]
    },
};

pub const SERVICE_ACCOUNT: Table = Table {
    titles: "NAME,SECRETS,AGE",
    cells: |account, now| vec![account["secrets"].items().len().to_string(), now.age(account)],
};

pub const CLAIM: Table = Table {
    titles: "NAME,STATUS,VOLUME,CAPACITY,ACCESS MODES,STORAGECLASS,VOLUMEATTRIBUTESCLASS,AGE,+VOLUMEMODE",
    cells: |claim, now| {
        let (spec, status) = (&claim["spec"], &claim["status"]);
        let volume = spec["volumeName"].text();
        let capacity =
            or(scalar(&status["capacity"]["storage"]), if volume.is_empty() { "" } else { "0" });
        vec![
            phase(claim),
            volume.into(),
            capacity,
            access_modes(&status["accessModes"]),
            storage_class(claim),
            or(spec["volumeAttributesClassName"].text(), UNSET),
            now.age(claim),
            or(spec["volumeMode"].text(), UNSET),
        ]
    },
};

pub const VOLUME: Table = Table {
    titles: "NAME,CAPACITY,ACCESS MODES,RECLAIM POLICY,STATUS,CLAIM,STORAGECLASS,VOLUMEATTRIBUTESCLASS,REASON,AGE,+VOLUMEMODE",
    cells: |volume, now| {
        let spec = &volume["spec"];
        let claim = &spec["claimRef"];
        vec![
            scalar(&spec["capacity"]["storage"]),
            access_modes(&spec["accessModes"]),
            spec["persistentVolumeReclaimPolicy"].text().into(),
            phase(volume),
            if claim.is_null() { String::new() } else { namespaced_name(claim) },
            storage_class(volume),
            or(spec["volumeAttributesClassName"].text(), UNSET),
            volume["status"]["reason"].text().into(),
            now.age(volume),
            or(spec["volumeMode"].text(), UNSET),
        ]
    },
};

pub const STORAGE_CLASS: Table = Table {
    titles: "NAME,PROVISIONER,RECLAIMPOLICY,VOLUMEBINDINGMODE,ALLOWVOLUMEEXPANSION,AGE",
    cells: |class, now| {
        vec![
            class["provisioner"].text().into(),
            or(class["reclaimPolicy"].text(), "Delete"),
            or(class["volumeBindingMode"].text(), "Immediate"),
            class["allowVolumeExpansion"].is_true().to_string(),
            now.age(class),
        ]
    },
};

pub const PRIORITY_CLASS: Table = Table {
    titles: "NAME,VALUE,GLOBAL-DEFAULT,AGE,PREEMPTIONPOLICY",
    cells: |class, now| {
        vec![
            count(&class["value"]).to_string(),
            class["globalDefault"].is_true().to_string(),
            now.age(class),
            class["preemptionPolicy"].text().into(),
        ]
    },
};

pub const ROLE_BINDING: Table = Table {
    titles: "NAME,ROLE,AGE,+USERS,+GROUPS,+SERVICEACCOUNTS",
    cells: |binding, now| {
        let of_kind = |kind| {
            binding["subjects"].items().iter().filter(move |subject| subject["kind"].text() == kind)
        };
        let names = |kind| of_kind(kind).map(|subject| subject["name"].text()).join(", ");
        vec![
            reference(&binding["roleRef"]),
            now.age(binding),
            names("User"),
            names("Group"),
            of_kind("ServiceAccount").map(namespaced_name).join(", "),
        ]
    },
};

fn phase(object: &Value) -> String {
    if object["metadata"]["deletionTimestamp"].is_null() {
        object["status"]["phase"].text()
    } else {
        "Terminating"
    }
    .into()
}
