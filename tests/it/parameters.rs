//! Scenarios with `parameters`: reading them, and `run` and `check` on their variants.

use serde_json::json;

use crate::common::scenario;
use crate::sandbox::Sandbox;

pub const SCALE: &str = "\
parameters:
  app: [web, shop, mail]
  size: [{start: 2, end: 4}, {start: 3, end: 7}]
steps:
  - run: kubectl create deployment <<app>> --image=nginx --replicas=<<size.start>>
  - id: up
    run: kubectl scale deployment <<app>> --replicas=<<size.end + 1>>
    explanation: It maeks pods.
    ask: true
    expect: {pods: [{name: <<app>>-*, count: <<size.end+1>>}]}
";

#[test]
fn run_covers_every_variant_and_names_the_one_that_fails() {
    let sandbox = Sandbox::new();
    let report = sandbox.write("a.yaml", SCALE).run("run a.yaml --format json").has(0, &[]).json();
    let entry = &report["scenarios"][0];
    assert_eq!(entry["steps"], entry["variants"][0]["steps"]);
    let last = &entry["variants"][5];
    assert_eq!(last["parameters"], json!({"app": "mail", "size.start": "3", "size.end": "7"}));
    assert_eq!(last["steps"][1]["outcomes"][0]["pods"].as_array().unwrap().len(), 8);

    sandbox.write("a.yaml", SCALE.replace("<<size.end+1>>", "5")).run("run a.yaml").has(
        1,
        &["a.yaml:6:5: with app=web, size.end=7, size.start=3: step up fails", "2 more variants"],
    );
}

#[test]
fn a_snapshot_holds_the_variants_that_it_does_not_write_out() {
    let sandbox = Sandbox::new();
    sandbox.write("scenarios/a.yaml", SCALE).run("run scenarios --update").has(0, &[]);
    let stored = sandbox.read("snapshots/a.snap");
    assert_eq!((stored.matches("variant ").count(), stored.matches("step up").count()), (6, 4));
    sandbox.write("snapshots/a.snap", stored.replacen("; digest ", "; digest 0", 1));
    sandbox.run("run scenarios").has(1, &["with app=shop, size.end=7, size.start=3: the outcome"]);
}

#[test]
fn files_beside_it_are_filled_in_and_shell_text_is_not() {
    let script = "cat <<EOF >>log; echo $(A) ${B} $((1<<2>>1))";
    let pod = format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: <<app>>, labels: {{<<app>>: \"<<2*n - 1>>\"}}}}\n\
         spec: {{containers: [{{name: c, image: i, args: ['{script}']}}]}}\n"
    );
    let text = format!(
        "parameters: {{app: [a, b], n: [2]}}\nobjects: [pod.yaml]\nsteps:\n\
         - run: kubectl get pod <<app>> -o jsonpath={{.spec.containers[0].args[0]}}\n  \
         expect: {{output: '{script}', pods: [{{name: <<app>>, labels: {{<<app>>: '3'}}}}]}}"
    );
    let sandbox = Sandbox::new();
    sandbox.write("s/pod.yaml", &pod).write("s/a.yaml", text).run("run s").has(0, &["1 passed"]);
    sandbox.write("s/pod.yaml", pod.replace("2*n", "2*m"));
    sandbox.run("run s").has(2, &["pod.yaml:3: unknown parameter: `m`"]);
}

#[test]
fn a_scenario_without_parameters_is_untouched() {
    let plain = scenario("title: <<app>>\nsteps: [{wait: 1s}]");
    assert_eq!(plain.title.unwrap().get(kubedrill::lang::Lang::En), "<<app>>");
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let many = format!("app: [{}]", (0..600).map(|n| format!("a{n},")).collect::<String>());
    for (old, new, message) in [
        ("deployment <<app>> --r", "deployment <<ap>> --r", "a.yaml:7:35: unknown parameter: `ap`"),
        ("<<size.start>>", "2", "a.yaml:3:3: the parameter `size.start` is never used"),
        ("size.end + 1", "app + 1", "`app` is `web`, not a whole number"),
        ("{start: 3, end: 7}", "{start: 3}", "a.yaml:3:30: this choice does not set the same"),
        ("mail]", "web]", "listed twice"),
        ("[web, shop, mail]", "[]", "a.yaml:2:8: the choices of `app` are not listed"),
        ("id: up", "id: <<app>>", "must be the same in every variant"),
        ("ask: true", "ask: {points: <<size.end>>}", "must be the same in every variant"),
        ("app: [web, shop, mail]", &many, "600 x 2 variants are over the limit of 1000"),
    ] {
        Sandbox::new()
            .write("a.yaml", SCALE.replace(old, new))
            .run("run a.yaml")
            .has(2, &[message]);
    }
}

#[test]
fn check_says_whether_the_answers_differ() {
    let sandbox = Sandbox::new();
    let report = sandbox.write("a.yaml", SCALE).run("check a.yaml --format json");
    let spread = json!({"variants": 6, "different_answers": 6, "different_beyond_names": 2});
    assert_eq!(report.json()["questions"][0]["spread"], spread);
    assert!(!report.stdout.contains("same-answers"));

    let alike =
        "parameters: {image: [a, b]}\nsteps: [{run: kubectl run p --image=<<image>>, ask: true}]";
    sandbox.write("a.yaml", alike).run("check a.yaml").has(0, &["[same-answers] a.yaml:1:14"]);
    sandbox.write("a.yaml", SCALE.replace("<<size.end+1>>", "5"));
    sandbox.run("check a.yaml").has(1, &["with app=web, size.end=7", "(3 of 6 variants)"]);
}
