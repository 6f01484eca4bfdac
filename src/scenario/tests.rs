//! Scenarios and predictions read from text.

use std::borrow::Cow;

use super::*;
use crate::api::Kind;
use crate::kubectl::Files;
use crate::{limits, map, yaml};

/// A folder that holds only `beside.yaml`.
struct Disk;

impl Files for Disk {
    fn read(&self, name: &str, _: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        match name {
            "beside.yaml" => Ok(vec![(name.into(), "spec: {nodeName: b}".into())]),
            _ => Err(format!("no file {name}")),
        }
    }
}

fn scenario(text: &str) -> Scenario {
    Scenario::read("lessons/one.yaml", text, &Disk).unwrap()
}

/// Each finding as `line: cause (fix)`.
fn findings(text: &str) -> Vec<String> {
    let found = Scenario::read("one.yaml", text, &Disk).unwrap_err().into_iter();
    let line = |span: Option<Span>| span.map_or(0, |span| span.line);
    found.map(|one| format!("{}: {} ({})", line(one.span), one.cause, one.fix.unwrap())).collect()
}

#[track_caller]
fn assert_finds(text: &str, expected: &str) {
    let found = findings(text);
    assert!(matches!(&found[..], [only] if only.contains(expected)), "{text}: {found:#?}");
}

fn prediction(text: &str) -> Prediction {
    Prediction::read("answer.yaml", &yaml::parse(text).unwrap()[0], Reading::all(1)).unwrap()
}

fn pod_row(text: &str) -> Row {
    let row = prediction(&format!("pods: [{text}]")).pods.unwrap().remove(0);
    Row { span: Span { line: 1, column: 1 }, ..row }
}

#[test]
fn every_action_is_read() {
    let read = scenario(
        "steps:
          - run: $ kubectl get pods
          - apply: [{kind: Pod, metadata: {name: a}}, {kind: Service, metadata: {name: b}}]
          - wait: 90m
          - node-down: node-1
          - node-up: node/node-1
          - unready: pod/web-#2
          - ready: web-#any
          - exit: {pod: web-#1-#3, code: 137}
          - evict: a",
    );
    let shown: Vec<String> = read.steps.iter().map(|step| step.action.to_string()).collect();
    assert_eq!(
        shown.join("; "),
        "kubectl get pods; apply Pod/a, Service/b; wait 1h30m; node-down node-1; node-up node-1; \
         unready web-#2; ready web-#any; exit web-#1-#3 with code 137; evict a"
    );
    assert_eq!(read.id, "one");
    assert_eq!(read.handles, ["web-#1-#3", "web-#2"]);
}

#[test]
fn own_keys_stay_as_typed_while_manifests_follow_kubectl() {
    let read = scenario(
        "nodes: [{name: a, labels: {ver: 1.10, spare: yes}, taints: ['k=no:NoSchedule'], cpu: 0.5}]\n\
         steps: [{id: no, wait: 1s}, {id: 007, wait: 1s}, {apply: {spare: yes}, ask: {points: 0.5}}]",
    );
    assert_eq!(read.steps.iter().map(|step| &step.id).collect::<Vec<_>>(), ["no", "007", "3"]);
    assert_eq!(read.nodes[0].labels, map! { "ver" => "1.10", "spare" => "yes" });
    assert_eq!(
        read.nodes[0].taints.to_json(),
        r#"[{"effect":"NoSchedule","key":"k","value":"no"}]"#
    );
    assert_eq!(read.nodes[0].cpu.as_deref(), Some("0.5"));
    assert_eq!(read.steps[2].sources, [Source::Manifest(map! { "spare" => true }.into())]);
    assert_eq!(read.steps[2].ask.as_ref().map(|ask| ask.points), Some(0.5));
}

#[test]
fn files_come_from_the_scenario_first_and_stay_with_their_step() {
    let read = scenario(
        "files: {app/b.yaml: 'b: 1', app/a.yml: 'a: 1', app/notes.txt: x, app/deep/c.yaml: 'c: 1'}\n\
         steps:
          - run: kubectl apply -f ./app/
          - run: kubectl apply -R -f app -f beside.yaml",
    );
    let names = |step: &Step| -> Vec<Str> {
        let name = |source: &Source| match source {
            Source::File { name, .. } => name.clone(),
            other => panic!("{other:?}"),
        };
        step.sources.iter().map(name).collect()
    };
    assert_eq!(names(&read.steps[0]), ["app/a.yml", "app/b.yaml"]);
    assert_eq!(
        names(&read.steps[1]),
        ["app/a.yml", "app/b.yaml", "app/deep/c.yaml", "beside.yaml"]
    );
}

#[test]
fn files_actions_and_expectations_name_nodes_but_prose_does_not() {
    let read = scenario(
        "title: node d\nnodes: [a, b, c, d]\nobjects: [beside.yaml]\n\
         steps: [{run: kubectl cordon a, note: not d, expect: {pods: [{node: c}]}}]",
    );
    assert_eq!(["a", "b", "c", "d"].map(|node| read.names_node(node)), [true, true, true, false]);
}

#[test]
fn manifests_are_told_from_scenarios() {
    let is_manifest = |text| Scenario::read_unless_manifest("a.yaml", text, &Disk).is_none();
    assert!(is_manifest("# licence\n---\n---\nkind: Pod\n---\n: ["));
    assert!(is_manifest("---\napiVersion: v1\n  broken: ["));
    assert!(!is_manifest("stepz: []"));
    assert!(!is_manifest("steps:\n  - apply:\n      kind: [\n"));
    assert!(!is_manifest(""));
}

#[test]
fn all_findings_come_at_once_in_file_order() {
    let text = "titel: x\nsteps:\n- wait: 90\n- node-down: node-2\n- {wait: 1s, expect: {pod: []}}";
    assert_eq!(
        findings(text),
        [
            "1: unknown key in a scenario: `titel` (did you mean `title`?)",
            "3: `wait` cannot be `90` (write whole seconds with units, such as 90s, 6m or 1h30m)",
            "4: unknown node: `node-2` (did you mean `node-1`?)",
            "5: unknown key in an `expect`: `pod` (did you mean `pods`?)",
        ]
    );
}

#[test]
fn a_faulty_step_is_named_with_its_cause() {
    for (step, expected) in [
        ("{note: x}", "without an action"),
        ("kubectl get pods", "`run: kubectl …`"),
        ("{wait: 1s, evict: a}", "two actions, `wait` and `evict`"),
        ("{wait: 1s, wait: 2s}", "`wait` is given twice"),
        ("{wait: 1s, id: 2}, {wait: 1s}", "has the id `2` too"),
        ("{wait: -1s}", "whole seconds"),
        ("{wait: 99999h}", "over the limit"),
        ("{wait: 1s, edit: {}}", "`kubectl edit` only"),
        ("{run: kubectl get pods, edit: {}}", "`kubectl edit` only"),
        ("{run: kubectl edit pod a}", "add `edit:`"),
        ("{run: kubectl apply -f gone.yaml}", "no file gone.yaml"),
        ("{apply: web.yaml}", "run: kubectl apply -f FILE"),
        ("{apply: []}", "`apply` is empty"),
        ("{apply: {kind: {{x}}}}", "invalid map key"),
        ("{exit: {pod: a}}", "`code` is missing"),
        ("{exit: {pod: a, code: 256}}", "from 0 to 255"),
        ("{evict: web-*}", "web-#any"),
        ("{wait: 1s, ask: 2}", "{points: 2}"),
        ("{wait: 1s, ask: {points: nan}}", "`points` cannot be"),
        ("{wait: 1s, expect: {}}", "asserts nothing"),
        ("{wait: 1s, expect: {rejected: true, pods: }}", "a blank `pods` asserts nothing"),
        ("{wait: 1s, expect: {any-of: []}}", "asserts nothing"),
        ("{wait: 1s, expect: {any-of: [{pods: []}, {}]}}", "asserts nothing"),
        ("{wait: 1s, expect: {any_of: [{pods: []}]}}", "did you mean `any-of`?"),
        ("{wait: 1s, expect: {pods: [{count: -1}]}}", "a whole number"),
        ("{wait: 1s, expect: {pods: [{owner: ReplicaSte/a}]}}", "did you mean `ReplicaSet`?"),
        ("{wait: 1s, expect: {pods: [rs/web]}}", "move the row to `workloads`"),
        ("{wait: 1s, expect: {pods: [web-*-api]}}", "one `*`, at the end"),
    ] {
        assert_finds(&format!("steps: [{step}]"), expected);
    }
}

#[test]
fn a_faulty_setting_is_named_with_its_cause() {
    for (setting, expected) in [
        ("nodes: [a, a]", "two nodes are named `a`"),
        ("nodes: [Node_1]", "refuses the node name"),
        ("nodes: 2", "a list"),
        ("nodes: [{cpu: 1}]", "`name` is missing"),
        ("nodes: [{name: a, memory: 4GB}]", "a quantity"),
        ("nodes: [{name: a, labels: {a: b c}}]", "refuses the label value"),
        ("nodes: [{name: a, taints: [{key: k, effect: noschedule}]}]", "mean `NoSchedule`?"),
        ("images: {app: crash}", "pull-error, never-ready, crashes, completes"),
        ("files: {a.yaml: {kind: Pod}}", "put `|`"),
        ("files: {web.yaml: ''}\nobjects: [web.yml]", "did you mean `web.yaml`?"),
        ("---\ntitle: x", "a second document"),
        ("title: a: b", "not valid YAML"),
    ] {
        assert_finds(&format!("steps: [wait: 1s]\n{setting}"), expected);
    }
    assert_finds("title: x", "without steps");
    assert_finds("# nothing", "the file is empty");
}

#[test]
fn a_scenario_past_a_limit_is_refused() {
    let steps = |step: &str, count| format!("steps:\n{}", format!("- {step}\n").repeat(count));
    assert_finds(&steps("wait: 1s", limits::STEPS + 1), "over the limit of 10000 items");
    let file = format!("files: {{p: {}}}\n", "x".repeat(1 << 20));
    let reads = steps("run: kubectl patch pod a --patch-file p", 34);
    assert_finds(&(file + &reads), "over the limit of 32 MiB");
}

#[test]
fn mistakes_past_the_limit_are_only_counted() {
    for step in ["- apply: {kind: {{x}}}\n", "- node-down: node-2\n"] {
        let text = format!("steps:\n{}", step.repeat(limits::FINDINGS + 7));
        let found = Scenario::read("one.yaml", &text, &Disk).unwrap_err();
        assert_eq!(found.len(), limits::FINDINGS + 1);
        assert_eq!(found[limits::FINDINGS].cause, "7 more mistakes are not listed");
    }
}

#[test]
fn rows_that_mean_the_same_are_equal() {
    for spellings in [
        &[
            "{owner: ReplicaSet/web}",
            "{owner: rs/web}",
            "{owner: replicaset.apps/web}",
            "{owner: RS/web}",
        ][..],
        &["{owner: none}", "{owner: <none>}", "{owner: None}", "{owner: null}", "{owner: ~}"],
        &["{image: nginx}", "{images: [nginx]}", "{images: nginx}"],
        &["{labels: {ver: 1, a: b}}", "{labels: {a: b, ver: '1'}}", "{labels: 'ver=1, a=b'}"],
        &["{ready: false}", "{ready: no}"],
        &["{ready: 0/1}", "{ready: 1/2}"],
        &["{name: web-*, count: 1}", "web-*", "pod/web-*", "{<<: {name: a}, name: web-*}"],
    ] {
        for spelling in &spellings[1..] {
            assert_eq!(pod_row(spelling), pod_row(spellings[0]), "{spelling}");
        }
        assert_ne!(pod_row(spellings[0]), pod_row("{}"));
    }
}

#[test]
fn bare_names_stay_bare_and_blank_answers_stay_unstated() {
    let bare = Reference { kind: None, name: "web".into() };
    assert_eq!(pod_row("{owner: web}").owner, Some(Some(bare)));
    let read = prediction("pods:\nworkloads: [{name: deploy/web, desired: 3}, web]");
    let rows = read.workloads.unwrap();
    assert_eq!((read.pods, read.rejected), (None, None));
    assert_eq!((rows[0].kind, rows[0].desired), (Some(Kind::Deployment), Some(Some(3))));
    assert_eq!((rows[1].kind, rows[1].desired), (None, None));
}
