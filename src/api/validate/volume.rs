//! A pod's volumes and their sources (`ValidateVolumes`).

use super::at::{At, Seen};
use super::{container, meta, resources, storage};
use crate::api::names;
use crate::value::Str;

pub(super) const FILE_FIELDS: &[&str] = &[
    "metadata.annotations",
    "metadata.labels",
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
];

/// In the order in which upstream looks for them.
const SOURCES: &[&str] = &[
    "emptyDir",
    "hostPath",
    "gitRepo",
    "gcePersistentDisk",
    "awsElasticBlockStore",
    "secret",
    "nfs",
    "iscsi",
    "glusterfs",
    "flocker",
    "persistentVolumeClaim",
    "rbd",
    "cinder",
    "cephfs",
    "quobyte",
    "downwardAPI",
    "fc",
    "flexVolume",
    "configMap",
    "azureFile",
    "vsphereVolume",
    "photonPersistentDisk",
    "portworxVolume",
    "azureDisk",
    "storageos",
    "projected",
    "scaleIO",
    "local",
    "csi",
    "ephemeral",
];

/// The names of the volumes that are valid, since only those can be mounted.
pub(super) fn volumes(spec: At<'_>) -> Seen<Str> {
    let mut valid = Seen::new();
    spec.each("volumes", |volume| {
        let name = volume.field("name");
        let passes = volume.passes(|volume| {
            source(volume);
            name.require_is(names::dns_label);
        });
        if passes && valid.repeats(name.to_str()) {
            name.duplicate();
        }
    });
    valid
}

/// Checks the one source of a volume or a PersistentVolume, and names it.
pub(super) fn source(volume: At<'_>) -> Option<&'static str> {
    let Some(sort) = volume.at_most_one(SOURCES, "may not specify more than 1 volume type") else {
        volume.required("must specify a volume type");
        return None;
    };
    let source = volume.field(sort);
    source.require_all(required_fields(sort));
    source.with("defaultMode", mode);
    source.with("partition", |partition| partition.between(0..=255));
    match sort {
        "emptyDir" if source["sizeLimit"].text().starts_with('-') => {
            source
                .field("sizeLimit")
                .forbidden("SizeLimit field must be a valid resource quantity");
        }
        "hostPath" | "local" => {
            no_backsteps(source.field("path"));
            source.field("type").one_of(&[
                "",
                "BlockDevice",
                "CharDevice",
                "Directory",
                "DirectoryOrCreate",
                "File",
                "FileOrCreate",
                "Socket",
            ]);
        }
        "gitRepo" => descending_path(source.field("directory")),
        "secret" | "configMap" => source.each("items", key_to_path),
        "nfs" if !source["path"].text().starts_with('/') => {
            source.field("path").invalid_as(source["path"].text(), "must be an absolute path");
        }
        "iscsi" => iscsi(source),
        "flocker" if source.map().len() != 1 => {
            source.required("one of datasetName and datasetUUID is required")
        }
        "fc" => match (source.has("targetWWNs"), source.has("wwids")) {
            (false, false) => source
                .field("targetWWNs")
                .required("must specify either targetWWNs or wwids, but not both"),
            (true, true) => source
                .field("targetWWNs")
                .invalid("targetWWNs and wwids can not be specified simultaneously"),
            (true, false) if !source.has("lun") => {
                source.field("lun").required("lun is required if targetWWNs is specified")
            }
            _ => {}
        },
        "azureDisk" => azure_disk(source),
        "quobyte" if source["registry"].text().split(',').any(|server| !server.contains(':')) => {
            source
                .field("registry")
                .invalid("must be a host:port pair or multiple pairs separated by commas");
        }
        "downwardAPI" => source.items_unindexed("items", downward_file),
        "projected" => projected(source),
        "csi" => source.with("driver", |driver| {
            driver.text_is(&driver.text().to_lowercase(), names::dns_subdomain)
        }),
        "ephemeral" => source.with("volumeClaimTemplate", |template| {
            meta::labels(template.field("metadata").field("labels"));
            storage::claim(template.field("spec"), None);
        }),
        _ => {}
    }
    Some(sort)
}

fn required_fields(sort: &str) -> &'static [&'static str] {
    match sort {
        "hostPath" | "local" => &["path"],
        "gitRepo" => &["repository"],
        "gcePersistentDisk" => &["pdName"],
        "awsElasticBlockStore" | "cinder" | "portworxVolume" => &["volumeID"],
        "secret" => &["secretName"],
        "nfs" => &["server", "path"],
        "iscsi" => &["targetPortal", "iqn"],
        "glusterfs" => &["endpoints", "path"],
        "persistentVolumeClaim" => &["claimName"],
        "rbd" => &["monitors", "image"],
        "cephfs" => &["monitors"],
        "quobyte" => &["volume"],
        "flexVolume" | "csi" => &["driver"],
        "configMap" => &["name"],
        "azureFile" => &["secretName", "shareName"],
        "vsphereVolume" => &["volumePath"],
        "photonPersistentDisk" => &["pdID"],
        "azureDisk" => &["diskName", "diskURI"],
        "storageos" => &["volumeName"],
        "scaleIO" => &["gateway", "system", "volumeName"],
        "ephemeral" => &["volumeClaimTemplate"],
        _ => &[],
    }
}

fn iscsi(source: At<'_>) {
    source.with("iqn", |name| match name.text().get(..3) {
        Some("iqn") if !name.text().contains(':') => name.invalid("must be valid format"),
        Some("iqn" | "eui" | "naa") => {}
        _ => name.invalid("must be valid format starting with iqn, eui, or naa"),
    });
    source.field("lun").between(0..=255);
    if source.has("chapAuthDiscovery") || source.has("chapAuthSession") {
        source.field("secretRef").require();
    }
}

fn azure_disk(source: At<'_>) {
    source.field("cachingMode").one_of(&["None", "ReadOnly", "ReadWrite"]);
    source.field("kind").one_of(&["Dedicated", "Managed", "Shared"]);
    let (start, form) = match source["kind"].text() {
        "Managed" => (
            "/subscriptions/",
            "/subscriptions/{sub-id}/resourcegroups/{group-name}/providers/microsoft.compute/disks/{disk-id}",
        ),
        _ => (
            "https://",
            "https://{account-name}.blob.core.windows.net/{container-name}/{disk-name}.vhd",
        ),
    };
    if !source["diskURI"].text().starts_with(start) {
        source.field("diskURI").unsupported(&[form]);
    }
}

fn projected(projected: At<'_>) {
    let mut paths = Seen::new();
    projected.each("sources", |projection| {
        for (sort, _) in projection.map().iter() {
            let source = projection.field(sort);
            match sort.as_str() {
                "downwardAPI" => source.items_unindexed("items", downward_file),
                "serviceAccountToken" => {
                    let seconds = source.field("expirationSeconds");
                    if seconds.int() < 600 {
                        seconds.invalid("may not specify a duration less than 10 minutes");
                    }
                    projected.showing(&source).field("path").require();
                }
                _ => {
                    source.field("name").require();
                    source.each("items", key_to_path);
                }
            }
            for path in source["items"].items().iter().filter_map(|item| item.map().get("path")) {
                if paths.repeats(path.to_str()) {
                    projected.invalid_as(
                        source.map().get("name").unwrap_or(path).clone(),
                        "conflicting duplicate paths",
                    );
                }
            }
        }
        if projection.map().len() > 1 {
            projection.forbidden("may not specify more than 1 volume type per source");
        }
    });
}

fn key_to_path(item: At<'_>) {
    item.field("key").require();
    file(item);
}

fn downward_file(item: At<'_>) {
    file(item);
    match (item.get("fieldRef"), item.get("resourceFieldRef")) {
        (Some(selector), None) => container::field_ref(selector, FILE_FIELDS),
        (None, Some(selector)) if selector.field("containerName").require() => {
            resources::field_ref(selector)
        }
        (None, Some(_)) => {}
        (Some(_), Some(_)) => item.invalid_as(
            "resource",
            "fieldRef and resourceFieldRef can not be specified simultaneously",
        ),
        (None, None) => item.required("one of fieldRef and resourceFieldRef is required"),
    }
}

fn file(item: At<'_>) {
    let path = item.field("path");
    path.require();
    descending_path(path);
    if path.text().starts_with("..") && !path.text().starts_with("../") {
        path.invalid("must not start with '..'");
    }
    item.with("mode", mode);
}

fn mode(mode: At<'_>) {
    if !(0..=0o777).contains(&mode.int()) {
        mode.invalid("must be a number between 0 and 0777 (octal), both inclusive");
    }
}

pub(super) fn descending_path(path: At<'_>) {
    if path.text().starts_with('/') {
        path.invalid("must be a relative path");
    }
    no_backsteps(path);
}

fn no_backsteps(path: At<'_>) {
    if path.text().split('/').any(|part| part == "..") {
        path.invalid("must not contain '..'");
    }
}
