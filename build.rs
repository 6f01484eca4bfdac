//! Rebuilds the binary when a file is added to the course that `kubedrill init` writes.

fn main() {
    for folder in ["scenarios", "snapshots", "samples/answers"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
