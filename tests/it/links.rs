//! Symbolic links in a course from someone else.
#![cfg(unix)]

use crate::sandbox::{Sandbox, adoption};

const OUTSIDE: &str = "leads outside the folders given";

fn link(sandbox: &Sandbox, name: &str, target: &str) {
    std::os::unix::fs::symlink(target, sandbox.path(name)).unwrap();
}

#[test]
fn no_command_follows_a_link_out_of_the_folder() {
    for (name, target) in [("given/b.yaml", "../other/b.yaml"), ("given/more", "../other")] {
        let sandbox = Sandbox::new();
        sandbox.write("given/a.yaml", adoption("ask: true")).write("in/me.yaml", "answers: {}");
        sandbox.write("other/b.yaml", "private-word: 1").write("stub", "\x7fELF");
        link(&sandbox, name, target);
        for (command, code) in [
            ("run", 2),
            ("check", 1),
            ("handout --out out", 2),
            ("grade --submissions in", 2),
            ("autograder --binary stub", 2),
            ("verify --offline", 2),
        ] {
            let ended = sandbox.run(&format!("{command} given"));
            assert!(!format!("{:?}", ended.has(code, &[name, OUTSIDE])).contains("private-word"));
        }
        sandbox.run("run given").has(2, &["1 unchecked"]);
        for named in [name, "other"] {
            let ended = sandbox.run(&format!("run given {named}"));
            assert!(!ended.has(2, &["private-word"]).stdout.contains(OUTSIDE));
        }
    }
}

#[test]
fn links_inside_the_folder_work_and_hidden_ones_are_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("given/.store/a.yaml", adoption("")).write("given/week/keep", "");
    link(&sandbox, "given/b.yaml", ".store/a.yaml");
    link(&sandbox, "given/week/more", "../.store");
    link(&sandbox, "given/week/up", "..");
    // The lock of an editor, which leads nowhere.
    link(&sandbox, "given/.#b.yaml", "nobody");
    sandbox.run("run given").has(0, &["2 unchecked"]);
}

#[test]
fn folders_that_link_to_each_other_do_not_multiply() {
    let sandbox = Sandbox::new();
    sandbox.write("given/30/a.yaml", "steps: [wait: 1s]");
    for level in 0..30 {
        sandbox.write(&format!("given/{level}/keep"), "");
        for name in ["x", "y"] {
            link(&sandbox, &format!("given/{level}/{name}"), &format!("../{}", level + 1));
        }
    }
    sandbox.run("run given").has(0, &[" 3 unchecked"]);
}

#[test]
fn a_linked_snapshot_is_neither_printed_nor_replaced() {
    for (name, target) in [
        ("snapshots/week/e.snap", "../../other/week/e.snap"),
        ("snapshots/week", "../other/week"),
        ("snapshots", "other"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("scenarios/week/e.yaml", adoption(""));
        sandbox.write("other/week/e.snap", "private").write("other/week/private.snap", "");
        std::fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
        link(&sandbox, name, target);
        for line in ["run scenarios", "run scenarios --update"] {
            assert!(!sandbox.run(line).has(2, &[OUTSIDE]).stdout.contains("private"));
        }
        assert_eq!(sandbox.read("other/week/e.snap"), "private");
        sandbox.run("run . --update").has(0, &[]);
        assert!(sandbox.read("other/week/e.snap").contains("step adopt"));
    }
}

#[test]
fn a_snapshot_may_link_only_to_a_snapshot_and_a_recording_only_inside() {
    let sandbox = Sandbox::new();
    sandbox.write("scenarios/e.yaml", adoption("")).write("snapshots/notes", "private");
    link(&sandbox, "snapshots/e.snap", "notes");
    let ended = sandbox.run("run scenarios");
    assert!(!ended.has(2, &["does not lead to a snapshot"]).stdout.contains("private"));
    link(&sandbox, "scenarios/e.recorded", "../snapshots/notes");
    sandbox.run("verify scenarios --offline").has(2, &[OUTSIDE]);
}

#[cfg(unix)]
#[test]
fn a_scenario_cannot_tell_what_exists_outside_its_folders() {
    let sandbox = Sandbox::new();
    let manifest = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}";
    sandbox.write("out/there.yaml", manifest).write("s/m.yaml", manifest);
    for (link, target) in [("away", "../out/nope.yaml"), ("door", "../out"), ("near", "nope.yaml")]
    {
        std::os::unix::fs::symlink(target, sandbox.path("s").join(link)).unwrap();
    }
    let apply = |name: &str| {
        sandbox.write("s/a.yaml", format!("steps: [{{run: kubectl apply -f {name}}}]"));
        sandbox.run("run s/a.yaml")
    };
    let absolute = sandbox.path("out/nope.yaml");
    for name in [
        "../out/there.yaml",
        "../out/nope.yaml",
        "../out/there.yaml/x",
        "../nope/m.yaml",
        "../out/../s/m.yaml",
        "../nope/../s/m.yaml",
        "away",
        "door/nope.yaml",
        absolute.to_str().unwrap(),
    ] {
        apply(name).has(2, &["leads outside"]);
    }
    for name in ["nope.yaml", "../s/nope.yaml", "near"] {
        apply(name).has(2, &["does not exist"]);
    }
    apply("../s/m.yaml").has(0, &[]);
    apply(sandbox.path("s/m.yaml").to_str().unwrap()).has(0, &[]);
}
