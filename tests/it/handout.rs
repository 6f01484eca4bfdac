//! `kubedrill handout`, through the real binary.

use pulldown_cmark::{Event, Parser, Tag};

use crate::sandbox::{ADOPTED, Sandbox, adoption};

const FILES: [&str; 3] = ["worksheet.html", "handout.md", "answers.yaml"];

fn hand_out(exercise: &str, lang: &str) -> (Sandbox, [String; 3]) {
    let sandbox = Sandbox::new();
    sandbox.write("ex/one.yaml", exercise);
    sandbox.run(&format!("handout ex --out out --lang {lang}")).has(0, &FILES);
    let files = FILES.map(|name| sandbox.read(&format!("out/{name}")));
    (sandbox, files)
}

#[test]
fn nothing_that_only_the_instructor_may_see_changes_a_handout() {
    let plain = adoption("ask: true");
    let secret = adoption(&format!(
        "ask: true  # it is adopted\n    explanation: It is adopted.\n    expect: {ADOPTED}\n  \
         - run: kubectl delete pod web-#2"
    ));
    let secret = secret.replace("tags: [adoption]", "tags: [hint]\nfiles: {unused.yaml: hint}");
    for lang in ["en", "ko"] {
        assert_eq!(hand_out(&plain, lang).1, hand_out(&secret, lang).1);
    }
}

#[test]
fn another_key_changes_only_the_manifest_that_causes_it() {
    let [three, seven] = [3, 7].map(|replicas| {
        let wanted = format!("replicas: {replicas}");
        let exercise = adoption("ask: true").replace("replicas: 3", &wanted);
        let checksum = regex_lite::Regex::new("[0-9a-f]{16}|\"[0-9a-f]{8}\"").unwrap();
        let files = hand_out(&exercise, "en").1;
        files.map(|text| checksum.replace_all(&text, "").replace(&wanted, ""))
    });
    assert_eq!(three, seven);
}

#[test]
fn both_forms_state_the_whole_setting_in_either_language() {
    let exercise = "
title: {en: Two nodes, ko: 노드 둘}
description: Only in English.
nodes: [a, {name: b, labels: {disk: ssd}, taints: ['gpu=yes:NoSchedule'], cpu: 500m}]
images: {'broken:1': pull-error}
files: {map.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: p}}'}
objects: [map.yaml]
steps:
  - {run: kubectl edit configmap p, edit: {metadata: {labels: {edited: here}}}, note: {ko: 메모}}
  - {node-down: b}
  - {wait: 6m, ask: true}";
    let shared = ["Only in English.", "disk=ssd", "gpu=yes:NoSchedule", "cpu=500m", "broken:1"];
    let steps = ["name: p}", "edited: here", "메모", "node-down b", "wait 6m", "sample-*"];
    for (lang, own) in [
        ("en", ["Two nodes", "any possible outcome is accepted", "cannot be pulled"]),
        ("ko", ["노드 둘", "어느 것이든 정답", "가져올(pull) 수 없습니다"]),
    ] {
        for form in &hand_out(exercise, lang).1[..2] {
            for text in shared.iter().chain(&steps).chain(&own) {
                assert!(form.contains(text), "no {text:?} in {form}");
            }
        }
    }
}

#[test]
fn the_blank_answer_file_earns_nothing_and_filled_in_earns_all() {
    for id in ["adopt", "007", "'null'", "'a: #b'", "채택"] {
        let exercise = adoption("ask: true").replace("id: adopt", &format!("id: {id}"));
        let (sandbox, [_, _, blank]) = hand_out(&exercise, "ko");
        serde_yaml::from_str::<serde_yaml::Value>(&blank).unwrap();
        let rows =
            "- {name: stray, owner: rs/web}\n        - {name: web-*, count: 2, owner: rs/web}";
        let filled = blank.replace("# - {name: NAME, count: NUMBER, owner: KIND/NAME}", rows);
        sandbox.write("in/a.yaml", &blank).write("in/b.yaml", filled);
        let class = sandbox.run("grade ex --submissions in --format json").json();
        for (student, score) in class["students"].as_array().unwrap().iter().zip([0.0, 1.0]) {
            assert_eq!(student["score"], score, "{student}");
            assert_eq!(student["problems"], serde_json::json!([]));
        }
    }
}

#[test]
fn only_what_is_asked_has_a_place() {
    let ask = "ask: {fields: [images], labels: [tier], all-or-nothing: true}";
    let [page, markdown, blank] = hand_out(&adoption(ask), "en").1;
    let cells = regex_lite::Regex::new(r#"<\w+ data-key="(\w+)""#).unwrap();
    let keys: Vec<_> = cells.captures_iter(&page).map(|found| found[1].to_owned()).collect();
    assert_eq!(keys, ["name", "count", "labels", "images"]);
    assert!(page.contains("<code>tier</code>") && !page.contains("type=\"radio\""));
    assert!(markdown.contains("asked: `tier`") && markdown.contains("all or nothing"));
    assert!(blank.contains("images:") && !blank.contains("owner") && !blank.contains("rejected"));
}

#[test]
fn an_authors_text_stays_text() {
    let exercise = r#"
title: "<img src=x> *a*\n# b"
description: "```\nleft open"
files:
  "<b>.yaml": |
    # ``````
    # </script></pre><img src=x>
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}]}}
objects: ["<b>.yaml"]
steps:
  - {id: '"><img src=x>`', note: "<img src=x> [a](javascript:b)", wait: 1s, ask: true}"#;
    let [page, markdown, _] = hand_out(exercise, "en").1;
    assert!(!page.contains("<img") && !page.contains("<b>") && !page.contains("\"javascript:"));
    assert_eq!(page.matches("</script>").count(), 1);
    let mut blocks = 0;
    for event in Parser::new(&markdown) {
        match event {
            Event::Html(raw) => assert!(raw.starts_with("<!-- kubedrill"), "{raw}"),
            Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Emphasis) => {
                panic!("{event:?}")
            }
            Event::Start(Tag::CodeBlock(_)) => blocks += 1,
            _ => {}
        }
    }
    assert_eq!(blocks, 3, "the description, the file and the step");
}

#[test]
fn a_numbered_handle_after_a_question_is_reported() {
    let warnings = |first: &str, pod: &str| {
        let steps =
            format!("{first}\n  - {{id: kill, run: 'kubectl delete pod {pod}', ask: true}}");
        let sandbox = Sandbox::new();
        sandbox.write("one.yaml", adoption(&steps));
        sandbox.run("handout one.yaml --out out").has(0, &[]).stderr.clone()
    };
    let warning = warnings("ask: true", "web-#2");
    assert!(warning.contains("one.yaml:15:"), "{warning}");
    assert!(warning.contains("step kill names web-#2") && warning.contains("answer to step adopt"));
    assert_eq!(warnings("ask: true", "web-#any") + &warnings("ask: false", "web-#2"), "");
}

#[test]
fn only_its_own_unedited_files_are_replaced() {
    let (sandbox, [page, _, blank]) = hand_out(&adoption("ask: true"), "en");
    let again = |lang: &str| sandbox.run(&format!("handout ex --out out --lang {lang}"));
    sandbox.write("out/notes.md", "mine");
    again("ko").has(0, &[]);
    again("en").has(0, &[]);
    let filled = blank.replace("student: \"\"", "student: \"007\"");
    sandbox.write("out/answers.yaml", &filled);
    again("ko").has(2, &["answers.yaml", "nothing was written"]);
    assert_eq!(sandbox.read("out/answers.yaml"), filled);
    assert_eq!(sandbox.read("out/worksheet.html"), page);
    assert_eq!(sandbox.read("out/notes.md"), "mine");
}

#[test]
fn handing_out_beside_the_exercises_warns_and_can_be_repeated() {
    let sandbox = Sandbox::new();
    sandbox.write("one.yaml", adoption("ask: true"));
    for _ in 0..2 {
        sandbox.run("handout . --out .").has(0, &["also holds exercises"]);
    }
    sandbox.run("run .").has(0, &[]);
}

#[test]
fn an_exercise_with_a_mistake_is_not_handed_out() {
    for mistake in ["expect: {pods: []}", "typo: 1", "\n  - run: kubectl delete pod nobody"] {
        let sandbox = Sandbox::new();
        sandbox.write("one.yaml", adoption(&format!("ask: true\n    {mistake}")));
        sandbox.run("handout one.yaml --out out").has(2, &["one.yaml"]);
        assert!(!sandbox.path("out").exists());
    }
}
