//! `kubedrill check`, through the binary.

use crate::sandbox::{ADOPTED, NOT_ADOPTED, Sandbox, adoption};

/// [`adoption`] as a question, followed by `rest`.
fn asked(rest: &str) -> String {
    adoption("ask: true") + rest
}

/// Each finding as `code@line`.
fn codes(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let report = sandbox.run(&format!("check {arguments} --format json")).json();
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|it| format!("{}@{}", it["code"].as_str().unwrap(), it["line"])).collect()
}

fn holding(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s/a.yaml", text);
    sandbox
}

#[track_caller]
fn assert_finds(text: &str, expected: &[&str]) {
    assert_eq!(codes(&holding(text), "s"), expected, "{text}");
}

#[test]
fn a_sound_exercise_has_no_finding_and_lists_what_it_catches() {
    let sandbox = holding(&asked(""));
    let said =
        ["step adopt catches owns-only-what-it-created", "Never tested", "0 errors, 0 warnings"];
    sandbox.run("check s").has(0, &said);
    let report = sandbox.run("check s --format json").json();
    let untested = report["untested"].as_array().unwrap();
    assert!(untested.contains(&"cordon-evicts".into()));
    assert!(!untested.contains(&"owns-only-what-it-created".into()));
}

#[test]
fn it_goes_on_past_every_error_with_any_number_of_threads() {
    let wrong = adoption(&format!("ask: true\n    expect: {NOT_ADOPTED}"));
    let sandbox = holding(&(wrong + "  - run: kubectl delete pod nope\n  - evict: nope\n"));
    sandbox.write("s/b.yaml", "titel: x\nsteps:\n  - wait: soon\n").write("s/c/a.yaml", asked(""));
    let expected = [
        "failed-expect@5",
        "unexpected-refusal@16",
        "invalid@17",
        "invalid@1",
        "invalid@3",
        "duplicate-id@1",
    ];
    assert_eq!(codes(&sandbox, "s"), expected);
    assert_eq!(sandbox.run("check s -j 1").has(1, &["6 errors"]), &sandbox.run("check s -j 4"));
}

#[test]
fn handles_that_may_not_exist_are_errors() {
    let delete = |handle: &str| format!("  - run: kubectl delete pod {handle}\n");
    assert_finds(&asked(&delete("web-#9")), &["missing-handle@15"]);
    assert_finds(&asked(&delete("wbe-#any")), &["missing-handle@15"]);
    assert_finds(&asked(&delete("web-#9 --ignore-not-found")), &["missing-handle@15"]);
    assert_finds(&asked("  - evict: web-#9\n"), &["missing-handle@15"]);
    assert_finds(&asked(&delete("web-#1").repeat(2)), &["missing-handle@16"]);
    assert_finds(&asked(&(delete("web-#1").repeat(2) + "    expect: {rejected: true}\n")), &[]);
    let down = "  - run: kubectl scale rs web --replicas=1\n".to_owned();
    assert_finds(&asked(&(down + &delete("web-#1"))), &["unsure-handle@16"]);
}

#[test]
fn several_answers_are_about_what_is_asked_and_the_advice_settles_them() {
    let down = |before: &str, rest: &str| {
        holding(&asked(&format!(
            "{before}  - run: kubectl scale rs web --replicas=2\n    {rest}\n"
        )))
    };
    let has_several =
        |sandbox: Sandbox| sandbox.run("check s").stdout.contains("[several-answers]");
    down("", "ask: true")
        .run("check s")
        .has(0, &["[several-answers]", "pod-deletion-cost", "answer 2"]);
    assert!(!has_several(down("", "ask: {fields: [controllers]}")));
    assert!(!has_several(down("", "ask: true\n    allow: several-answers")));
    let cost =
        "  - run: kubectl annotate pod stray controller.kubernetes.io/pod-deletion-cost=-1\n";
    assert!(!has_several(down(cost, "ask: true")));
}

#[test]
fn a_race_names_the_selector_and_a_loose_field_is_named() {
    let twin = asked("").replace("id: adopt", "id: twin").replace("{name: web}", "{name: twin}");
    let twin = &twin[twin.find("  - id").unwrap()..];
    let race = format!("{twin}  - run: kubectl run late --image=nginx --labels=app=other\n");
    let rest = "  - run: kubectl delete rs web --cascade=orphan\n    ask: true\n";
    let third = twin.replace("twin", "third");
    holding(&asked(&(race + &third + rest)))
        .run("check s")
        .has(0, &["race to adopt", "distinct selector"]);

    let nodes =
        "nodes: [a, b]\nsteps:\n  - run: kubectl run p --image=nginx\n    ask: {fields: [node]}\n";
    holding(nodes).run("check s").has(0, &["differ in node", "nodeSelector", "fields: [pods]"]);
}

#[test]
fn allow_takes_only_warnings_that_exist() {
    for (code, said) in [
        ("several-answer", "did you mean `several-answers`?"),
        ("failed-expect", "cannot be allowed"),
        ("unused-file", "about the whole file"),
    ] {
        holding(&asked(&format!("    allow: [{code}]\n"))).run("check s").has(1, &[":15:", said]);
    }
    assert_finds(&adoption(""), &["no-question@1"]);
    assert_finds(&adoption("\nallow: [no-question]"), &[]);
}

#[test]
fn deprecated_flags_and_idle_questions_are_warnings() {
    assert_finds(&asked("  - run: kubectl delete rs web --cascade=false\n"), &["deprecated@15"]);
    assert_finds(
        &asked("  - run: kubectl scale rs web --replicas=4 --record\n"),
        &["deprecated@15"],
    );
    assert_finds(
        "steps:\n  - {run: kubectl run p --image=nginx, ask: true}\n",
        &["catches-nothing@2"],
    );
    let wait = "  - {wait: 1s, ask: true, explanation: Nothing changes.}\n";
    assert_finds(&asked(wait), &[]);
    assert_finds(&asked(&wait.repeat(2)), &["no-explanation@5"]);
}

#[test]
fn notes_and_comments_that_state_an_answer_are_giveaways() {
    let noted = |note: &str| asked(&format!("  - {{wait: 1s, ask: true, note: '{note}'}}\n"));
    for note in [
        "Now web owns stray.",
        "There are three pods.",
        "web이 stray를 입양했습니다.",
        "See web-#2.",
    ] {
        assert_finds(&noted(note), &["giveaway@15"]);
    }
    for note in ["Does web own stray?", "Say whether web owns stray.", "web wants three pods."] {
        assert_finds(&noted(note), &[]);
    }
    let file = "files:\n  c.yaml: |\n    # Answer: nothing changes\n    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}\n";
    let step = "  - run: kubectl apply -f c.yaml\n    ask: true\n";
    assert_finds(&asked(&format!("{step}{file}")), &["giveaway@15"]);
    let allowed = holding(&asked(&format!("{step}    allow: [giveaway]\n{file}")));
    assert_eq!(allowed.run("handout s --out out").has(0, &[]).stderr, "");
}

#[test]
fn unused_files_and_images_are_found() {
    let manifest = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}";
    let rest = format!(
        "  - run: kubectl apply -f ./used.yaml -f more\nfiles:\n  used.yaml: '{manifest}'\n  \
         spare.yaml: '{manifest}'\nimages: {{nginx: never-ready, http: crashes}}\n"
    );
    let sandbox = holding(&asked(&rest));
    sandbox.write("s/more/read.yaml", manifest).write("s/left.yaml", manifest);
    assert_eq!(codes(&sandbox, "s"), ["unused-file@18", "unused-image@19", "unused-file@1"]);
    sandbox.write("s/b.yaml", "objects: [left.yaml]\nstepz: []\n");
    assert_eq!(codes(&sandbox, "s"), ["unused-file@18", "unused-image@19", "invalid@2"]);
}

#[test]
fn an_answer_file_is_checked_for_form_with_or_without_exercises() {
    let sandbox = holding(&asked(""));
    let answer =
        |text: &str| sandbox.write("me.yaml", format!("student: me\nanswers:\n  a:\n    {text}\n"));
    for (text, alone, with_exercises) in [
        (&*format!("adopt: {ADOPTED}"), &[][..], &[][..]),
        ("adopt: {pods: [{name: x, ownr: y}]}", &["invalid@4"], &["invalid@4"]),
        ("adopt: {pods: [stray]}", &[], &["incomplete@4"]),
        ("adopt:", &["unanswered@4"], &["unanswered@4"]),
        ("adpot: {pods: []}", &[], &["invalid@4", "unanswered@4"]),
    ] {
        answer(text);
        assert_eq!(codes(&sandbox, "--answers me.yaml"), alone, "{text}");
        assert_eq!(codes(&sandbox, "--answers me.yaml s"), with_exercises, "{text}");
    }
    sandbox.run("check --answers nope.yaml").has(1, &["no such file"]);
}

#[test]
fn the_check_of_an_answer_file_is_the_same_whatever_the_key() {
    let ask = "ask: {fields: [owners, endpoints, path, rejected]}";
    let expose = |name| format!("  - run: kubectl create service clusterip {name} --tcp=80\n");
    let exercise = |before: &str| adoption(ask).replace("steps:\n", &format!("steps:\n{before}"));
    let keys = [
        exercise(&expose("web")),
        exercise(&(expose("web") + &expose("api"))),
        exercise("").replace("replicas: 3", "replicas: -1"),
        exercise("").replacen("app: web", "app: other", 1),
    ];
    for answer in [ADOPTED, NOT_ADOPTED, "{endpoints: [{name: web-*}], path: [{most-pods: 2}]}"] {
        let outputs = keys.each_ref().map(|key| {
            let sandbox = holding(key);
            sandbox.write("me.yaml", format!("student: me\nanswers: {{a: {{adopt: {answer}}}}}\n"));
            sandbox.run("check --answers me.yaml s")
        });
        outputs[0].has(0, &["[incomplete]"]);
        assert!(outputs.iter().all(|output| *output == outputs[0]), "{outputs:?}");
    }
}

#[test]
fn a_behaviour_that_an_init_container_cannot_have_is_found() {
    let spec = "{initContainers: [{name: i, image: setup}], containers: [{name: c, image: app}]}";
    let step =
        format!("  - apply: {{apiVersion: v1, kind: Pod, metadata: {{name: p}}, spec: {spec}}}\n");
    let found = |behaviour| {
        codes(&holding(&asked(&format!("{step}images: {{setup: {behaviour}}}\n"))), "s")
    };
    assert_eq!(found("crashes"), ["unused-image@16"]);
    assert!(found("completes").is_empty());
}
