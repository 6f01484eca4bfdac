//! `kubedrill play`, with piped lines.

use std::fs::File;

use kubedrill::kubectl::NoFiles;
use kubedrill::play::{Entry, Prompt, Session};
use kubedrill::report::Palette;

use crate::sandbox::{Ended, Sandbox, adoption, finish};

const WEB: &str = "create deployment web --image=nginx --replicas=2\n";

fn play(sandbox: &Sandbox, line: &str, input: &str) -> Ended {
    sandbox.write("input.txt", input);
    finish(sandbox.command(line).stdin(File::open(sandbox.path("input.txt")).unwrap()))
}

/// The file that `input` is saved as, which must pass `run` away from the files that it read.
fn saved(sandbox: &Sandbox, input: &str, code: i32, printed: &[&str]) -> String {
    play(sandbox, "play --save out.yaml --force", input).has(code, printed);
    let (text, elsewhere) = (sandbox.read("out.yaml"), Sandbox::new());
    serde_yaml::from_str::<serde_yaml::Value>(&text).unwrap();
    elsewhere.write("out.yaml", &text).run("run out.yaml").has(0, &["1 passed"]);
    elsewhere.run("handout out.yaml --out sheet").has(0, &[]);
    text
}

fn pod(name: &str) -> String {
    format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec:\n  containers: [{{name: c, image: nginx}}]\n"
    )
}

#[test]
fn a_tutorial_becomes_an_exercise_however_it_was_saved() {
    let tutorial = format!(
        "# Pods\n\ntitle Pods: a start\n$ kubectl create deployment web \\\n    --image=nginx --replicas=2\n\
         deployment.apps/web created\n$ k get pods\nNAME READY\nweb-5d4f8c9b7-x2k9q 1/1\n\
         $ kubectl delete pod web-5d4f8c9b7-x2k9q\nid replace\nask 2 pods born\nnote yes\n\
         cat <<EOF | kubectl apply -f -\n{}EOF\napply -f - <<'END'\n{}END\nget pod nope\n",
        pod("a"),
        pod("b")
    );
    let sandbox = Sandbox::new();
    let text = saved(&sandbox, &tutorial, 0, &["is read as web-#1-#any", "└─ ReplicaSet/web-#1"]);
    for part in [
        "title: 'Pods: a start'\n",
        "  - run: kubectl get pods\n  - id: replace\n    note: \"yes\"\n",
        "- {name: web-#1-*, count: 2, owner: ReplicaSet/web-#1}\n",
        "  - run: kubectl get pod nope\n    expect: {rejected: true}\n",
    ] {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
    assert_eq!(
        saved(&sandbox, &format!("\u{feff}{}", tutorial.replace('\n', "\r\n")), 0, &[]),
        text
    );
    assert_eq!(saved(&sandbox, &tutorial.replace('\n', "\r"), 0, &[]), text);
}

#[test]
fn a_failed_or_undone_line_changes_nothing() {
    let sandbox = Sandbox::new();
    let clean = saved(&sandbox, WEB, 0, &["step 1 is the question"]);
    for (line, message) in [
        ("gte pods", "<stdin>:2: unknown command"),
        ("get pods --al", "unknown flag"),
        ("logs web", "is not modelled"),
        ("get pods | wc", "needs a shell"),
        ("evict nope", "there is none"),
        ("wait soon", "90s"),
        ("nodes 0", "give a count"),
        ("image nginx crash", "crashes"),
        ("ask colour", "unknown field"),
        ("apply -f - <<EOF\nkind: $KIND\nEOF", "needs a shell"),
        ("apply -f - <<EOF\nkind: Pod", "never closed"),
    ] {
        assert_eq!(saved(&sandbox, &format!("{WEB}{line}\n"), 2, &[message]), clean, "{line}");
    }
    let undone = format!("{WEB}apply -f - <<EOF\n{}EOF\nundo\n", pod("a"));
    assert_eq!(saved(&sandbox, &undone, 0, &["undone: kubectl apply"]), clean);
}

#[test]
fn several_outcomes_are_shown_and_saved() {
    let input = format!("{WEB}label pod web-#1-#any tier=gold\nscale deploy web --replicas=1\n");
    let printed = ["2 outcomes", "Outcome 2, against outcome 1:", "tier=gold"];
    let text = saved(&Sandbox::new(), &input, 0, &printed);
    assert!(text.contains("any-of:") && text.contains("labels: {app: web, tier: gold}"), "{text}");
}

#[test]
fn a_real_looking_name_is_not_guessed() {
    let input =
        format!("{WEB}annotate pod web-5d4f8c9b7-x2k9q a=b\ndelete pod web-5d4f8c9b7-x2k9q\n");
    play(&Sandbox::new(), "play", &input).has(2, &["write its handle: web-#1-#1, web-#1-#2"]);
}

#[test]
fn every_action_is_saved() {
    let input = format!(
        "nodes a b\nimage bad=crashes\n{WEB}unready web-#1-#1\nready web-#1-#1\nexit web-#1-#1 1\n\
         evict web-#1-#2\nload deploy/web 900m\nnode-down a\nwait 6m\nnode-up a\nrun x --image=bad\n\
         edit deploy web <<EOF\nspec: {{replicas: 1}}\nEOF\n"
    );
    let text = saved(&Sandbox::new(), &input, 0, &["not ready", "Evicted", "CrashLoopBackOff"]);
    assert!(text.contains("exit: {pod: web-#1-#1, code: 1}"), "{text}");
}

#[test]
fn each_step_keeps_the_file_as_it_was_then() {
    let sandbox = Sandbox::new();
    sandbox.write("p.yaml", pod("a")).write("more/q.yaml", pod("c"));
    let input = format!(
        "apply -f p.yaml\ncat > p.yaml <<EOF\n{}EOF\napply -f p.yaml\napply -f more/\n",
        pod("b")
    );
    let text = saved(&sandbox, &input, 0, &["pod/a created", "pod/b created", "pod/c created"]);
    assert!(text.contains("apply -f v2/p.yaml"), "{text}");
    assert_eq!(sandbox.read("p.yaml"), pod("a"));
}

#[test]
fn a_later_file_stays_out_of_a_folder_that_the_first_scenario_reads() {
    let inline = format!("files: {{a.yaml: {:?}}}\n", pod("a"));
    for (first, later) in [
        ("steps: [{run: kubectl apply -f app/}]".into(), "app/b.yaml"),
        ("objects: [app]\nsteps: [{wait: 1s}]".into(), "app/b.yaml"),
        (format!("{inline}steps: [{{run: kubectl apply -f .}}]"), "b.yaml"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("app/a.yaml", pod("a")).write("first.yaml", &first);
        let input = format!("cat > {later} <<EOF\n{}EOF\ncreate -f {later}\n", pod("b"));
        play(&sandbox, "play first.yaml --save out.yaml", &input).has(0, &["pod/b created"]);
        let text = sandbox.read("out.yaml");
        assert!(text.contains(&format!("create -f v2/{later}")), "{text}");
        assert!(!text.contains("rejected"), "{text}");
        sandbox.run("run out.yaml").has(0, &["1 passed"]);
    }
    let sandbox = Sandbox::new();
    sandbox.write("first.yaml", format!("{inline}steps: [{{run: kubectl apply -R -f .}}]"));
    sandbox.write("b.yaml", pod("b"));
    play(&sandbox, "play first.yaml", "create -f b.yaml\n").has(2, &["would read these too"]);
}

#[test]
fn a_folder_holds_the_files_of_the_disk_and_of_the_session() {
    let sandbox = Sandbox::new();
    sandbox.write("app/a.yaml", pod("a"));
    let input = format!("cat > app/b.yaml <<EOF\n{}EOF\napply -f app\n", pod("b"));
    saved(&sandbox, &input, 0, &["pod/a created\npod/b created"]);
}

#[test]
fn what_is_saved_into_a_course_passes_run() {
    let sandbox = Sandbox::new();
    sandbox.run("init c").has(0, &[]);
    let input = format!("{WEB}save c/scenarios/a.yaml\nscale deploy web --replicas=3\nsave\n");
    play(&sandbox, "play", &input).has(0, &["Wrote its snapshot"]);
    sandbox.run("run c/scenarios/a.yaml").has(0, &["1 passed"]);
}

#[test]
fn a_scenario_with_parameters_keeps_its_placeholders_and_files() {
    let sandbox = Sandbox::new();
    sandbox
        .write("1.yaml", pod("p<<n>>"))
        .write("2.yaml", pod("q<<n>>"))
        .write("snapshots/.keep", "");
    let first = "parameters: {n: [1, 2]}\nsteps:\n  - run: kubectl apply -f <<n>>.yaml\n  \
                 - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {size: \"<<n>>\"}}\n";
    sandbox.write("v.yaml", first);
    let input = "delete pods --all\nget pod nope\n";
    play(&sandbox, "play v.yaml --save scenarios/b.yaml", input).has(0, &["saved for all"]);
    let text = sandbox.read("scenarios/b.yaml");
    // Only what holds in both variants is expected.
    for part in ["name: p<<n>>", "name: q<<n>>", "'<<n>>'", "-f <<n>>.yaml\n  - apply", "pods: []"]
    {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
    sandbox.run("run scenarios").has(0, &["1 passed"]);
    sandbox.run("check scenarios").has(0, &["0 errors"]);
}

#[test]
fn every_comment_is_kept_above_its_entry() {
    let first = "# top\ntitle: 'a # b' # on title\ndescription: | # on text\n  # heading\n\
                 steps:\n  # above one\n  - run: kubectl run a --image=x # on one\n    ask:\n      \
                 # inside\n      points: 2\n  - wait: 1s # on two\n# 끝 # end\n";
    let wanted = [
        "# top\n# on title\ntitle: 'a # b'\n# on text\ndescription: |\n  # heading\n# on two\nsteps:\n",
        "  # above one\n  # on one\n  - run: kubectl run a --image=x\n    # inside\n    ask: {points: 2}\n",
    ];
    for ending in ["\n", "\r\n"] {
        let sandbox = Sandbox::new();
        sandbox.write("a.yaml", first.replace('\n', ending));
        play(&sandbox, "play a.yaml --save b.yaml", "undo\n").has(0, &[]);
        let text = sandbox.read("b.yaml");
        assert!(text.starts_with(&wanted.concat()) && text.ends_with("\n# 끝 # end\n"), "{text}");
        play(&sandbox, "play b.yaml --save b.yaml --force", "").has(0, &[]);
        assert_eq!(sandbox.read("b.yaml"), text);
    }
}

#[test]
fn a_comment_never_joins_a_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", "tags:\n  # note\n  - |\n    one\n    two\nsteps: [wait: 1s]");
    play(&sandbox, "play a.yaml --save b.yaml", "").has(0, &[]);
    let text = sandbox.read("b.yaml");
    assert!(text.starts_with("# note\ntags:\n  - |\n    one\n    two\n"), "{text}");
}

#[test]
fn typed_steps_are_saved_although_an_earlier_expect_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", adoption("expect: {pods: []}"));
    play(&sandbox, "play a.yaml --save b.yaml", "delete pod stray\n")
        .has(2, &["b.yaml is saved, but", "step adopt does not meet"]);
    assert!(sandbox.read("b.yaml").contains("kubectl delete pod stray"));
}

#[test]
fn a_file_is_continued_and_never_replaced_unasked() {
    let (sandbox, first) = (Sandbox::new(), adoption("ask: true"));
    sandbox.write("first.yaml", &first);
    play(&sandbox, "play first.yaml --save first.yaml", WEB).has(2, &["exists already"]);
    play(&sandbox, "play first.yaml", "delete pod stray\nsave first.yaml\n").has(2, &["not saved"]);
    assert_eq!(sandbox.read("first.yaml"), first);
    play(&sandbox, "play first.yaml", "delete pod stray\nsave b.yaml\nask\nsave\n")
        .has(0, &["web-#3"]);
    sandbox.run("run b.yaml").has(0, &["1 passed"]);
    assert_eq!(sandbox.read("b.yaml").matches("ask: true").count(), 2);
}

#[test]
fn the_quiz_marks_and_explains_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write("q.yaml", adoption("ask: true\n    explanation: It adopts."));
    let (right, wrong) =
        ("\nstray\nstray rs/web, web-* 2 rs/web\n", "n\nstray none; web-* x3 rs/web\n");
    play(&sandbox, "play --quiz q.yaml --lang en", right).has(0, &["the form", "Total: 1 / 1"]);
    let told = ["- stray", "+ stray", "owns-only-what-it-created", "Explanation: It adopts."];
    play(&sandbox, "play --quiz q.yaml --lang en", wrong).has(0, &told);
    play(&sandbox, "play --quiz q.yaml --lang ko", wrong).has(0, &["오답", "해설"]);
    let unanswered = play(&sandbox, "play --quiz q.yaml --lang en", "");
    assert!(!unanswered.has(0, &["Total: 0 / 1"]).stdout.contains("It adopts"));
}

#[test]
fn tab_completes_verbs_kinds_flags_and_names() {
    let mut prompt = Prompt::new(Session::empty().unwrap(), Palette::PLAIN);
    prompt.enter(Entry { text: WEB.trim().into(), ..Entry::default() }, &NoFiles).unwrap();
    for (line, wanted) in [
        ("sca", "scale"),
        ("k rollout un", "undo"),
        ("get dep", "deployments"),
        ("scale deploy web --rep", "--replicas"),
        ("scale deploy/", "deploy/web"),
        ("delete pod w", "web-#1-#1 web-#1-#2 web-#1-#any"),
        ("node-down ", "node-1"),
    ] {
        assert_eq!(prompt.completions().complete(line).1.join(" "), wanted, "{line}");
    }
}
