//! Writes that fail halfway, as on a full disk, and what a kill leaves behind.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use walkdir::WalkDir;

use crate::sandbox::{ADOPTED, Ended, NOT_ADOPTED, Sandbox, adoption, finish};

const GRADE: &str = "grade scenarios --submissions in --out marks";

fn course() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("scenarios/e.yaml", adoption("ask: true")).write("stub", "\x7fELF");
    sandbox.write("in/a.yaml", format!("answers: {{e: {{adopt: {ADOPTED}}}}}"));
    sandbox.write("typed", "run solo --image=nginx\n");
    sandbox
}

/// Runs a command that can write no file larger than `blocks` of 512 bytes.
fn limited(sandbox: &Sandbox, blocks: u32, line: &str) -> Ended {
    let mut shell = Command::new("sh");
    let script = format!("ulimit -f {blocks}; exec \"$@\"");
    shell.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_kubedrill")]).args(line.split(' '));
    finish(shell.current_dir(sandbox.path("")).stdin(File::open(sandbox.path("typed")).unwrap()))
}

/// Every folder, and every file with its content.
fn state(sandbox: &Sandbox) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = WalkDir::new(sandbox.path("")).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[track_caller]
fn assert_changes_nothing(sandbox: &Sandbox, blocks: u32, line: &str) {
    let before = state(sandbox);
    limited(sandbox, blocks, line).has(2, &["cannot write it"]);
    assert!(state(sandbox) == before, "{line}: {:#?}", state(sandbox).keys());
    limited(sandbox, 100_000, line).has(0, &[]);
}

#[test]
fn a_first_write_that_fails_leaves_nothing_and_can_be_tried_again() {
    for (blocks, line) in [
        (0, "run scenarios --update"),
        (0, "play --save new/a.yaml"),
        (2, GRADE),
        (8, "handout scenarios --out new/week"),
        (1, "autograder scenarios --binary stub --out new/a.zip"),
        (8, "init new/course"),
        // The exercise fits, and its schema does not.
        (8, "new scenarios/week/a.yaml"),
    ] {
        assert_changes_nothing(&course(), blocks, line);
    }
}

#[test]
fn a_later_write_that_fails_leaves_the_earlier_files_as_they_were() {
    for (blocks, line) in [
        (0, "run scenarios --update"),
        (0, "play scenarios/e.yaml --save a.yaml --force"),
        // The table of marks fits, and the report does not.
        (4, GRADE),
        (8, "handout scenarios --out week"),
        (1, "autograder scenarios --binary stub"),
    ] {
        let sandbox = course();
        limited(&sandbox, 100_000, line).has(0, &[]);
        sandbox.write("scenarios/e.yaml", adoption("ask: true").replace("nginx", "redis"));
        sandbox.write("in/b.yaml", format!("answers: {{e: {{adopt: {NOT_ADOPTED}}}}}"));
        fs::remove_file(sandbox.path("in/a.yaml")).unwrap();
        assert_changes_nothing(&sandbox, blocks, line);
    }
}

#[test]
fn what_a_kill_leaves_is_never_read() {
    let sandbox = course();
    sandbox.run("run scenarios --update").has(0, &[]);
    let reports = || ["run .", "check scenarios", GRADE].map(|line| sandbox.run(line));
    let before = reports();
    for folder in ["scenarios", "snapshots", "in", "marks"] {
        sandbox.write(&format!("{folder}/.tmpAb12Cd"), "steps: [");
    }
    sandbox.write("course/.tmpAb12Cd/scenarios/e.yaml", "steps: [");
    assert_eq!(reports(), before);
    sandbox.run("init course").has(0, &[]);
}

#[test]
fn a_file_that_was_made_private_stays_private() {
    let sandbox = course();
    sandbox.run(GRADE).has(0, &[]);
    let marks = sandbox.path("marks/marks.csv");
    fs::set_permissions(&marks, fs::Permissions::from_mode(0o600)).unwrap();
    sandbox.run(GRADE).has(0, &[]);
    assert_eq!(marks.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
