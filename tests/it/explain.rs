//! `kubedrill explain` and `kubedrill completions`.

use crate::sandbox::{Ended, NOT_ADOPTED, Sandbox, adoption};

const WEB: &str = "apply: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web}, spec: {replicas: 1, \
    selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: x}]}}}}";
const DEPLOY: &str = "run: kubectl create deployment web --image=app:1 --replicas=2";

fn explain(scenario: &str, options: &str) -> Ended {
    Sandbox::new().write("a.yaml", scenario).run(&format!("explain a.yaml {options}"))
}

fn told(head: &str, steps: &[&str]) -> Ended {
    explain(&format!("{head}\nsteps:\n  - {}\n", steps.join("\n  - ")), "--lang en")
}

#[test]
fn an_adoption_is_told_in_order_although_its_expect_fails() {
    let scenario = adoption(&format!("expect: {NOT_ADOPTED}"));
    explain(&scenario, "--lang en").has(
        0,
        &[
            "1. ReplicaSet/web: created.",
            "2. The selector of ReplicaSet/web (app=web) matches Pod/stray (no owner).",
            "3. ReplicaSet/web adopted Pod/stray",
            "4. ReplicaSet/web created Pod/web-#1, web-#2: it had 1 and wants 3.",
            "`expect` does not hold",
        ],
    );
    explain(&scenario, "--lang ko --step 1").has(0, &["1단계 · adopt", "Pod/stray (주인 없음)"]);
    explain(&scenario, "--step nope").has(2, &["there is no step `nope`", "its steps are adopt"]);
}

#[test]
fn a_selector_tells_of_pods_that_it_misses_or_that_are_another_s() {
    told("", &[DEPLOY, "run: kubectl run other --image=x", WEB])
        .has(0, &["(owned by ReplicaSet/web-#1, so not counted). It does not match Pod/other."]);
}

#[test]
fn it_says_why_nothing_happened() {
    told("", &[WEB, "run: kubectl set image rs/web c=y"])
        .has(0, &["never compares them with the template"]);
    told("", &[DEPLOY, "run: kubectl rollout pause deploy/web"])
        .has(0, &["Deployment/web: it is paused"]);
    let taint = "run: kubectl taint node node-1 node.kubernetes.io/unreachable:NoExecute-";
    told("", &[taint]).has(0, &["The command failed."]);
    told("nodes: [a, b]", &["run: kubectl cordon b", WEB, "node-down: a", "wait: 2m", "wait: 5m"])
        .has(0, &["too briefly", "left to run", "] A NoExecute taint", "still Terminating"]);
}

#[test]
fn a_rollout_has_its_counts_and_says_where_it_sticks() {
    told(
        "images: {'app:2': never-ready}",
        &[DEPLOY, "run: kubectl set image deploy/web app=app:2"],
    )
    .has(
        0,
        &[
            "image app:1 → app:2",
            "= replicas web-#1: 2, web-#2: 1 · pods 3 · ready 2",
            "with 2 available of 2, maxSurge",
        ],
    );
}

#[test]
fn outcomes_share_their_beginning() {
    let bare = |name| format!("run: kubectl run {name} --image=x --labels=app=web");
    let ended = told("", &[&bare("one"), &bare("two"), WEB]);
    ended.has(0, &["can end in 2 ways", "Outcome 2 of 2", "deleted Pod/one", "deleted Pod/two"]);
    assert_eq!(ended.stdout.matches("ReplicaSet/web: created.").count(), 1);
}

#[test]
fn a_month_of_jobs_and_a_hundred_replicas_stay_short() {
    let cron = "run: kubectl create cronjob tick --image=job --schedule=@hourly";
    let ended = told("images: {job: completes}", &[cron, "wait: 720h"]);
    ended.has(
        0,
        &[
            "[+1h] CronJob/tick created Job/tick-#1",
            "more moves",
            "[+720h] Job/tick-#720 is complete",
        ],
    );
    assert!(ended.stdout.lines().count() < 70, "{}", ended.stdout);
    let ended = told("", &[WEB, "run: kubectl scale rs web --replicas=100"]);
    ended.has(0, &["Pod/web-* x99"]);
    assert!(ended.stdout.lines().count() < 30, "{}", ended.stdout);
}

#[test]
fn the_steps_before_an_invalid_one_are_told() {
    told("", &[WEB, "evict: nobody"])
        .has(2, &["created Pod/web-#1", "cannot happen to pod nobody"]);
}

#[test]
fn a_wait_with_too_many_moves_is_refused_after_the_steps_before_it() {
    let cron = "run: kubectl create cronjob tick --image=x --schedule='* * * * *'";
    told("images: {x: completes}", &[cron, "wait: 8760h"])
        .has(2, &["CronJob/tick: created", "over the limit of 100000"]);
}

#[test]
fn the_help_describes_every_command() {
    let help = Sandbox::new().run("--help").stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").take_while(|it| !it.is_empty());
    let rows = listed.filter_map(|line| line.strip_prefix("  ")?.split_once(' '));
    let rows: Vec<_> = rows.filter(|(name, _)| !["", "help"].contains(name)).collect();
    assert_eq!(rows.len(), 12, "{help}");
    for (name, description) in rows {
        Sandbox::new().run(&format!("{name} --help")).has(0, &[description.trim(), "Examples:"]);
    }
}

#[test]
fn an_author_s_text_stays_text() {
    let scenario = format!("title: \"<b>\\e[2J\"\n{}", adoption(""));
    explain(&scenario, "--format html").has(0, &["<h1>&lt;b&gt;\\u{1b}[2J</h1>"]);
    assert!(!explain(&scenario, "--lang en").has(0, &["<b>"]).stdout.contains('\x1b'));
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Sandbox::new().run(&format!("completions {shell}")).has(0, &["explain", "watch"]);
    }
}
