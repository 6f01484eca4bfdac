//! The volumes of a pod or template. Mirrors `describeVolumes`.

use super::page::Page;
use crate::kubectl::read::PrintError;
use crate::kubectl::read::text::{NONE, UNSET, count, or, scalar};
use crate::value::Value;

/// A line's title, the field that it shows, and what it shows when that is absent.
type Line = (&'static str, &'static str, &'static str);

const OPTIONAL: Line = ("Optional", "optional", "false");
const READ_ONLY: Line = ("ReadOnly", "readOnly", "false");
const FILE_SYSTEM: Line = ("FSType", "fsType", "");
const PARTITION: Line = ("Partition", "partition", "0");

/// The text after `Type:` and the lines below it, for each source that is modelled.
fn layout(source: &str) -> Option<(&'static str, &'static [Line])> {
    Some(match source {
        "hostPath" => (
            "HostPath (bare host directory volume)",
            &[("Path", "path", ""), ("HostPathType", "type", "")],
        ),
        "emptyDir" => (
            "EmptyDir (a temporary directory that shares a pod's lifetime)",
            &[("Medium", "medium", ""), ("SizeLimit", "sizeLimit", UNSET)],
        ),
        "secret" => (
            "Secret (a volume populated by a Secret)",
            &[("SecretName", "secretName", ""), OPTIONAL],
        ),
        "configMap" => {
            ("ConfigMap (a volume populated by a ConfigMap)", &[("Name", "name", ""), OPTIONAL])
        }
        "persistentVolumeClaim" => (
            "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)",
            &[("ClaimName", "claimName", ""), READ_ONLY],
        ),
        "nfs" => (
            "NFS (an NFS mount that lasts the lifetime of a pod)",
            &[("Server", "server", ""), ("Path", "path", ""), READ_ONLY],
        ),
        "gitRepo" => (
            "GitRepo (a volume that is pulled from git when the pod is created)",
            &[("Repository", "repository", ""), ("Revision", "revision", "")],
        ),
        "gcePersistentDisk" => (
            "GCEPersistentDisk (a Persistent Disk resource in Google Compute Engine)",
            &[("PDName", "pdName", ""), FILE_SYSTEM, PARTITION, READ_ONLY],
        ),
        "awsElasticBlockStore" => (
            "AWSElasticBlockStore (a Persistent Disk resource in AWS)",
            &[("VolumeID", "volumeID", ""), FILE_SYSTEM, PARTITION, READ_ONLY],
        ),
        "local" => (
            "LocalVolume (a persistent volume backed by local storage on a node)",
            &[("Path", "path", "")],
        ),
        "downwardAPI" => ("DownwardAPI (a volume populated by information about the pod)", &[]),
        "projected" => {
            ("Projected (a volume that contains injected data from multiple sources)", &[])
        }
        _ => return None,
    })
}

fn source(volume: &Value) -> Option<(&str, &Value)> {
    volume.map().iter().map(|(key, value)| (key.as_str(), value)).find(|(key, _)| *key != "name")
}

/// Whether every volume of a pod spec can be described.
pub fn check(spec: &Value) -> Result<(), PrintError> {
    match spec["volumes"].items().iter().filter_map(source).find(|(name, _)| layout(name).is_none())
    {
        Some((name, _)) => {
            Err(PrintError::Unmodelled(format!("the description of a volume of type `{name}`")))
        }
        None => Ok(()),
    }
}

const PERSISTENT_CSI: (&str, &[Line]) = (
    "CSI (a Container Storage Interface (CSI) volume source)",
    &[("Driver", "driver", ""), FILE_SYSTEM, ("VolumeHandle", "volumeHandle", ""), READ_ONLY],
);

fn persistent_layout(spec: &Value) -> Option<(&Value, (&'static str, &'static [Line]))> {
    spec.map().iter().find_map(|(name, source)| {
        Some((source, if name == "csi" { PERSISTENT_CSI } else { layout(name)? }))
    })
}

/// Whether a PersistentVolume's source can be described.
pub fn check_persistent(spec: &Value) -> Result<(), PrintError> {
    let unmodelled =
        || PrintError::Unmodelled("the description of this type of PersistentVolume".into());
    persistent_layout(spec).map(drop).ok_or_else(unmodelled)
}

/// The source of a PersistentVolume.
pub fn persistent(page: &mut Page, spec: &Value) {
    let Some((source, (kind, lines))) = persistent_layout(spec) else { return };
    page.heading(0, "Source", false);
    page.field(2, "Type", kind);
    show(page, source, lines);
    if !spec["csi"].is_null() {
        let mut attributes = source["volumeAttributes"]
            .map()
            .texts()
            .map(|(key, value)| format!("    {key}={value}"));
        page.field(2, "VolumeAttributes", attributes.next().as_deref().unwrap_or(NONE));
        attributes.for_each(|attribute| page.line(4, format_args!("\t{attribute}")));
    }
}

pub fn all(page: &mut Page, spec: &Value, in_template: bool) {
    let volumes = spec["volumes"].items();
    page.heading(usize::from(in_template), "Volumes", volumes.is_empty());
    for volume in volumes {
        page.line(
            1,
            format_args!("{}{}:", if in_template { " " } else { "" }, volume["name"].text()),
        );
        let Some((name, source)) = source(volume) else { continue };
        let Some((kind, lines)) = layout(name) else { continue };
        page.field(2, "Type", kind);
        show(page, source, lines);
        source["sources"].items().iter().for_each(|part| projection(page, part));
        if name == "downwardAPI" {
            page.heading(2, "Items", false);
            for item in source["items"].items() {
                let from = item["fieldRef"]["fieldPath"]
                    .as_str()
                    .unwrap_or(item["resourceFieldRef"]["resource"].text());
                page.line(3, format_args!("{from} -> {}", item["path"].text()));
            }
        }
    }
}

fn show(page: &mut Page, source: &Value, lines: &[Line]) {
    for (title, field, absent) in lines {
        page.field(2, title, or(scalar(&source[*field]), absent));
    }
}

fn projection(page: &mut Page, part: &Value) {
    for (kind, source) in part.map().iter() {
        match kind.as_str() {
            "secret" => show(page, source, &[("SecretName", "name", ""), OPTIONAL]),
            "configMap" => show(page, source, &[("ConfigMapName", "name", ""), OPTIONAL]),
            "downwardAPI" => page.field(2, "DownwardAPI", true),
            "serviceAccountToken" => {
                page.field(2, "TokenExpirationSeconds", count(&source["expirationSeconds"]))
            }
            _ => {}
        }
    }
}
