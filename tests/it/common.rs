//! Running scenarios through the library.

use std::borrow::Cow;
use std::collections::BTreeMap;

use kubedrill::explore::{self, Options, StepResult};
use kubedrill::kubectl::Files;
use kubedrill::outcome::Outcome;
use kubedrill::outcome::names::without_last_number;
use kubedrill::scenario::Scenario;
use kubedrill::value::Str;

pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, name: &str, _: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        Err(format!("{name} is not under `files`"))
    }
}

pub fn scenario(text: &str) -> Scenario {
    Scenario::read("test.yaml", text, &NoFiles)
        .unwrap_or_else(|faults| panic!("{faults:?}\n{text}"))
}

/// A scenario's `steps`. Each is a kubectl line unless it names an action.
pub fn steps(lines: &[&str]) -> String {
    let step = |line: &&str| match line.contains(": ") {
        true => format!("  - {line}\n"),
        false => format!("  - run: kubectl {line}\n"),
    };
    ["steps:\n".into()].into_iter().chain(lines.iter().map(step)).collect()
}

pub fn try_run(text: &str) -> Result<Vec<StepResult>, String> {
    let options = Options { output: true, ..Options::default() };
    explore::run(&scenario(text), &options).map_err(|fault| fault.to_string())
}

/// The outcomes of the last step, each as its rows.
pub fn last_outcomes(text: &str) -> Vec<Vec<String>> {
    let steps = try_run(text).unwrap_or_else(|fault| panic!("{fault}"));
    let mut outcomes: Vec<_> =
        steps[steps.len() - 1].outcomes.iter().map(|each| rows(each, false)).collect();
    outcomes.sort();
    outcomes
}

fn is_opaque(key: &str, value: &str) -> bool {
    let is_hash =
        value.len() >= 32 && value.bytes().take(32).all(|digit| digit.is_ascii_hexdigit());
    key.ends_with("-hash") || key.ends_with("controller-uid") || (key == "deployment" && is_hash)
}

/// An outcome as sorted lines, without what Kubernetes picks at random.
pub fn rows(outcome: &Outcome, with_nodes: bool) -> Vec<String> {
    fn or_dash(value: &Option<impl ToString>) -> String {
        value.as_ref().map_or("-".into(), ToString::to_string)
    }
    let scope = |namespace: &str| {
        if namespace == "default" { String::new() } else { format!("{namespace}/") }
    };
    let pods = outcome.pods.iter().map(|pod| {
        let labels = pod.labels.texts().filter(|(key, value)| !is_opaque(key, value));
        format!(
            "{}{} owner={} [{}] {} {}{} born={}{}",
            scope(&pod.namespace),
            without_last_number(&pod.name),
            or_dash(&pod.owner),
            labels.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(","),
            pod.images.join("+"),
            pod.status,
            if pod.ready { " ready" } else { "" },
            pod.born,
            if with_nodes { format!(" on={}", or_dash(&pod.node)) } else { String::new() },
        )
    });
    let workloads = outcome.workloads.iter().map(|each| {
        let (scope, kind) = (scope(&each.namespace), each.kind.name());
        format!(
            "{scope}{kind}/{} owner={} desired={}",
            each.name,
            or_dash(&each.owner),
            or_dash(&each.desired)
        )
    });
    let mut counts = BTreeMap::<_, usize>::new();
    for row in pods.chain(workloads).chain(outcome.rejected.then(|| "rejected".into())) {
        *counts.entry(row).or_default() += 1;
    }
    counts
        .into_iter()
        .map(|(row, count)| if count > 1 { format!("{row} x{count}") } else { row })
        .collect()
}
