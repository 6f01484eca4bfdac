//! A module imports only from those above it in `src/lib.rs`, and only the last ones do I/O.

use std::fs;
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

fn modules() -> Vec<String> {
    let root = fs::read_to_string(Path::new(SOURCES).join("lib.rs")).unwrap();
    let declaration = Regex::new(r"(?m)^(?:pub )?mod (\w+);").unwrap();
    declaration.captures_iter(&root).map(|found| found[1].to_owned()).collect()
}

/// The path of each of a module's files, with its text less the comments.
fn files(module: &str) -> Vec<(String, String)> {
    let folder = Path::new(SOURCES).join(module);
    let start = if folder.is_dir() { folder } else { folder.with_extension("rs") };
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    let paths = WalkDir::new(start).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: &Path| comment.replace_all(&fs::read_to_string(path).unwrap(), "").into();
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
        .map(|path| (path.display().to_string(), read(&path)))
        .collect()
}

#[test]
fn no_import_runs_backwards() {
    let modules = modules();
    assert_eq!(modules.last().unwrap(), "cli");
    let import = Regex::new(r"\bcrate::(\w+|\{[^;]*)").unwrap();
    let mut backwards = Vec::new();
    for (at, module) in modules.iter().enumerate() {
        for (path, text) in files(module) {
            for found in import.captures_iter(&text) {
                let parts = found[1].trim_start_matches('{').split([',', '}']);
                let mut named = parts.filter_map(|part| part.trim().split("::").next());
                if named.any(|name| modules[at + 1..].iter().any(|later| later == name)) {
                    backwards.push(format!("{path}: {}", &found[0]));
                }
            }
        }
    }
    assert!(backwards.is_empty(), "{backwards:#?}");
}

#[test]
fn the_core_does_no_io_and_reads_no_clock() {
    let effect = Regex::new(
        r"\bstd::(fs|env|process)\b|TcpStream|\bprint(ln)?!|\beprint|std(in|out|err)\(\)|(Instant|SystemTime|Timestamp|Zoned)::now",
    )
    .unwrap();
    let core = modules().into_iter().filter(|module| !["live", "cli"].contains(&module.as_str()));
    for (path, text) in core.flat_map(|module| files(&module)) {
        assert_eq!(effect.find(&text).map(|found| found.as_str()), None, "{path}");
    }
}
