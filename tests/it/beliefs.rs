//! What each misconception predicts, where it parts from Kubernetes.

use itertools::Itertools;
use kubedrill::cluster::Belief;
use kubedrill::explore::{self, Options};
use kubedrill::grade::{Draft, Question};
use kubedrill::lang::Lang;
use kubedrill::outcome::Outcome;
use kubedrill::outcome::names::without_last_number;
use kubedrill::report::reasons::{evidence, sentence};
use rayon::prelude::*;

use crate::common;
use crate::random_scenario::Generator;

fn workload(kind: &str, name: &str, selector: &str) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: {kind}, metadata: {{name: {name}}}, spec: {{replicas: 2, \
         selector: {selector}, template: {{metadata: {{labels: {{app: web, tier: a}}}}, \
         spec: {{containers: [{{name: main, image: v1}}]}}}}}}}}"
    )
}

fn set(name: &str) -> String {
    workload("ReplicaSet", name, "{matchLabels: {app: web, tier: a}}")
}

/// Steps are `run` lines unless they name an action.
fn scenario(objects: &[&str], steps: &[&str]) -> String {
    let (objects, steps) = (objects.join(", "), common::steps(steps));
    format!("nodes: [a, b]\nimages: {{bad: pull-error}}\nobjects: [{objects}]\n{steps}")
}

/// Pods as `name<owner image born`, then the workloads' names.
fn brief(outcome: &Outcome) -> String {
    let pods = outcome.pods.iter().map(|pod| {
        let owner = pod.owner.as_ref().map_or("", |owner| &owner.name);
        let going = if pod.status == "Terminating" { " going" } else { "" };
        format!("{}<{owner} {} {}{going}", without_last_number(&pod.name), pod.images[0], pod.born)
    });
    let pods = pods.sorted().dedup_with_count().map(|(count, pod)| format!("{count} {pod}"));
    let workloads = outcome.workloads.iter().map(|workload| &workload.name).join(" ");
    let refusal = if outcome.rejected { "refused " } else { "" };
    format!("{refusal}{} | {workloads}", pods.format(", "))
}

fn last(text: &str, belief: Option<Belief>) -> Vec<String> {
    let results = explore::run(&common::scenario(text), &Options { belief, ..Options::default() });
    results.unwrap().pop().unwrap().outcomes.iter().map(brief).sorted().dedup().collect()
}

fn example(belief: Belief) -> (String, &'static [&'static str]) {
    let (web, deployment) =
        (set("web"), workload("Deployment", "web", "{matchLabels: {app: web}}"));
    let stray = |labels| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: stray, labels: {{{labels}}}}}, \
             spec: {{containers: [{{name: main, image: v0}}]}}}}"
        )
    };
    let (matching, create) = (stray("app: web, tier: a"), format!("apply: {web}"));
    let (break_it, update) = ("set image deploy/web main=bad", "set image deploy/web main=v2");
    match belief {
        Belief::ReplicasIsOneShot => (
            scenario(
                &[&web],
                &["scale rs web --replicas=3", "delete pod web-#1", "set image rs/web main=v2"],
            ),
            &["1 web-*<web v1 0, 1 web-*<web v1 1 | web"],
        ),
        Belief::OwnsOnlyWhatItCreated => {
            (scenario(&[&matching], &[&create]), &["1 stray< v0 0, 2 web-*<web v1 1 | web"])
        }
        Belief::OwnershipIsPermanent => {
            (scenario(&[&web], &["label pod web-#1 app-"]), &["2 web-*<web v1 0 | web"])
        }
        Belief::ControllersStealPods => (
            scenario(&[&set("old")], &[&create]),
            &["2 old-*<old v1 1, 2 old-*<web v1 0 | old web"],
        ),
        Belief::TemplateChangeUpdatesPods => {
            (scenario(&[&deployment], &[update]), &["2 web-#1-*<web-#1 v2 0 | web web-#1"])
        }
        Belief::DeletedPodComesBack => (
            scenario(&[&matching, &web], &["delete pod stray"]),
            &["1 stray<web v0 0, 1 web-*<web v1 0 | web"],
        ),
        Belief::StatefulSetPodGetsNewName => (
            scenario(
                &[&workload("StatefulSet", "db", "{matchLabels: {app: web}}")],
                &["delete pod db-0"],
            ),
            &["1 db-*<db v1 1, 1 db-1<db v1 0 | db", "1 db-1<db v1 0, 1 db-2<db v1 1 | db"],
        ),
        Belief::FinishedJobPodIsReplaced => (
            scenario(
                &[],
                &[
                    "create job task --image=v1",
                    "exit: {pod: task-#1, code: 0}",
                    "delete pod task-#1",
                ],
            ),
            &["1 task-*<task v1 2 | task"],
        ),
        Belief::BarePodComesBack => {
            (scenario(&[&matching], &["delete pod stray"]), &["1 stray< v0 0 | "])
        }
        Belief::UnreadyPodIsReplaced => {
            (scenario(&[&web], &["unready: web-#1"]), &["1 web-*<web v1 0, 1 web-*<web v1 1 | web"])
        }
        Belief::ScaleDownTakesNewest => {
            let cost = "annotate pod stray controller.kubernetes.io/pod-deletion-cost=-1";
            (
                scenario(&[&matching, &web], &[cost, "scale rs web --replicas=1"]),
                &["1 stray<web v0 0 | web"],
            )
        }
        Belief::NotInNeedsTheKey => {
            (scenario(&[&matching], &["delete pods -l 'env notin (prod)'"]), &["1 stray< v0 0 | "])
        }
        Belief::LabelsMustEqualSelector => (
            scenario(&[&stray("app: web, tier: a, env: dev")], &[&create]),
            &["1 stray< v0 0, 2 web-*<web v1 1 | web"],
        ),
        Belief::OneLabelIsEnough => (
            scenario(&[&stray("app: web")], &[&create]),
            &["1 stray<web v0 0, 1 web-*<web v1 1 | web"],
        ),
        Belief::DeletingControllerLeavesPods => (
            scenario(&[&deployment], &["delete deploy web"]),
            &["2 web-#1-*< v1 0 | ", "2 web-#1-*<web-#1 v1 0 | web-#1"],
        ),
        Belief::OrphaningDeletesPods => {
            (scenario(&[&web], &["delete rs web --cascade=orphan"]), &[" | "])
        }
        Belief::DeploymentOwnsPods => {
            (scenario(&[&deployment], &["get pods"]), &["2 web-#1-*<web v1 0 | web"])
        }
        Belief::RolloutIsAllAtOnce => (
            scenario(&[&deployment], &[break_it]),
            &["2 web-#2-*<web-#2 bad 1 | web web-#1 web-#2"],
        ),
        Belief::OldReplicaSetIsDeleted => {
            (scenario(&[&deployment], &[update]), &["2 web-#2-*<web-#2 v2 1 | web web-#2"])
        }
        Belief::FailedRolloutRollsBack => (
            scenario(&[&deployment], &[break_it, "wait: 11m"]),
            &["2 web-#1-*<web-#1 v1 0 | web web-#1 web-#2"],
        ),
        Belief::CordonEvicts => {
            (scenario(&[&web], &["cordon a"]), &["1 web-*<web v1 0, 1 web-*<web v1 1 | web"])
        }
        Belief::NoScheduleEvicts => (
            scenario(&[&web], &["taint node a gpu=yes:NoSchedule"]),
            &["1 web-*<web v1 0, 1 web-*<web v1 1 | web"],
        ),
        Belief::DeadNodeIsEmptiedAtOnce => (
            scenario(&[&web], &["node-down: a"]),
            &[
                "1 web-*<web v1 0, 1 web-*<web v1 0 going, 1 web-*<web v1 1 | web",
                "1 web-*<web v1 0, 1 web-*<web v1 1 | web",
            ],
        ),
    }
}

#[test]
fn each_belief_predicts_what_its_holder_would_and_kubernetes_does_not() {
    for &belief in Belief::ALL {
        let (text, predicted) = example(belief);
        assert_eq!(last(&text, Some(belief)), predicted, "{}", belief.id());
        let real = last(&text, None);
        assert!(!predicted.iter().any(|one| real.contains(&one.to_string())), "{}", belief.id());
    }
}

#[test]
fn a_selector_that_a_belief_finds_wanting_is_refused() {
    let loose = workload("ReplicaSet", "web", "{matchLabels: {app: web}}");
    let not_in = workload(
        "ReplicaSet",
        "web",
        "{matchExpressions: [{key: env, operator: NotIn, values: [x]}]}",
    );
    for (belief, set) in
        [(Belief::LabelsMustEqualSelector, loose), (Belief::NotInNeedsTheKey, not_in)]
    {
        assert_eq!(
            last(&scenario(&[], &[&format!("apply: {set}")]), Some(belief)),
            ["refused  | "]
        );
    }
}

#[test]
fn controllers_settle_under_every_belief() {
    (0..12u64).into_par_iter().for_each(|seed| {
        let text = Generator::new(seed, 3).rivals(6);
        let scenario = common::scenario(&text);
        for &belief in Belief::ALL {
            let options = Options { belief: Some(belief), ..Options::default() };
            // A step may name a pod that is not there under the belief.
            let fault = explore::run(&scenario, &options).err().map(|fault| fault.to_string());
            let is_endless =
                |fault: &String| fault.contains("never settles") || fault.contains("budget");
            assert_eq!(fault.filter(is_endless), None, "{}\n{text}", belief.id());
        }
    });
}

#[test]
fn the_evidence_against_a_belief_is_the_controllers_own_reason() {
    let belief = Belief::OwnsOnlyWhatItCreated;
    let options = Options { trace: true, ..Options::default() };
    let results = explore::run(&common::scenario(&example(belief).0), &options).unwrap();
    let told = |lang| {
        evidence(belief, &results[0].reasons[0])
            .iter()
            .map(|each| sentence(each, lang))
            .collect_vec()
    };
    assert_eq!(
        told(Lang::En),
        [
            "ReplicaSet/web adopted Pod/stray: its selector (app=web,tier=a) matches the labels \
             (app=web,tier=a), and there was no other owner.",
            "ReplicaSet/web created Pod/web-#1: it had 1 and wants 2.",
        ]
    );
    assert_eq!(
        told(Lang::Ko)[1],
        "ReplicaSet/web: 파드가 2개 필요한데 1개여서 새로 만들었습니다(Pod/web-#1)."
    );
}

/// Holds the beliefs that are run against all of them, with every step a question.
fn spares_only_idle_beliefs(text: &str) {
    let mut scenario = common::scenario(text);
    let fields = "fields: [owners, labels, images, status, born, controllers, endpoints, rejected]";
    let asking = common::scenario(&format!("steps: [{{wait: 1s, ask: {{{fields}}}}}]"));
    scenario.steps.iter_mut().for_each(|step| step.ask = asking.steps[0].ask.clone());
    let Ok(draft) = Draft::of(&scenario) else { return };
    let caught = |questions: Vec<Question>| questions.iter().map(Question::catches).collect_vec();
    let all = Draft::of(&scenario).unwrap().finish_under(Belief::ALL).unwrap();
    assert_eq!(caught(draft.finish().unwrap()), caught(all), "{text}");
}

#[test]
fn a_belief_is_spared_its_run_only_where_it_changes_nothing() {
    let examples = Belief::ALL.iter().map(|&belief| example(belief).0);
    let random = (0..12).map(|seed| Generator::new(seed, 3).rivals(4));
    examples.chain(random).collect_vec().par_iter().for_each(|text| spares_only_idle_beliefs(text));
}

#[test]
fn a_refusal_that_only_some_outcomes_have_is_no_occasion_for_a_belief() {
    let steps = ["label pod web-#any mine=yes", "delete pod web-#any", "label pods --all mine=no"];
    let mut scenario = common::scenario(&scenario(&[&set("web")], &steps));
    let asking = common::scenario("steps: [{wait: 1s, ask: {fields: [labels, rejected]}}]");
    scenario.steps[2].ask = asking.steps[0].ask.clone();
    let idle = [Belief::FinishedJobPodIsReplaced];
    let question = Draft::of(&scenario).unwrap().finish_under(&idle).unwrap().remove(0);
    assert!(!question.truths.iter().map(|truth| truth.rejected).all_equal());
    assert_eq!(question.catches(), []);
}
