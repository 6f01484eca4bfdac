//! Where etcd and Kubernetes' programs are, and installing them from conda-forge.

use std::path::{Path, PathBuf};
use std::process::Command;

use kubedrill::live::Stop;

const NEEDED: [&str; 5] =
    ["etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl"];

fn missing(folder: &Path) -> Option<&'static str> {
    NEEDED.into_iter().find(|name| !folder.join(name).is_file())
}

/// The folder that holds all the programs.
pub fn folder(version: &str) -> Result<PathBuf, Stop> {
    let folder = match std::env::var_os("KUBEDRILL_RIG_BIN") {
        Some(given) => std::path::absolute(given)?,
        None => install(version)?,
    };
    match missing(&folder) {
        Some(name) => Err(Stop::Broken(format!("{} has no {name}", folder.display()))),
        None => Ok(folder),
    }
}

fn install(version: &str) -> Result<PathBuf, Stop> {
    let prefix = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/rig").join(version);
    let folder = prefix.join("bin");
    if missing(&folder).is_none() {
        return Ok(folder);
    }
    eprintln!("installing Kubernetes {version} into {}", prefix.display());
    let status = Command::new("micromamba")
        .args(["create", "--yes", "--quiet", "--override-channels", "--channel=conda-forge"])
        .arg("--prefix")
        .arg(&prefix)
        .args(["server", "client"].map(|part| format!("kubernetes-{part}={version}")))
        .arg("etcd")
        .stdout(std::io::stderr())
        .status();
    let fix = "install it, or name a folder with the programs in KUBEDRILL_RIG_BIN";
    match status {
        Ok(status) if status.success() => Ok(folder),
        Ok(status) => Err(Stop::Broken(format!("micromamba ended with {status}"))),
        Err(error) => Err(Stop::Broken(format!("cannot start micromamba: {error}\n  fix: {fix}"))),
    }
}
