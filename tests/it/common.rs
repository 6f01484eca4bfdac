//! Running scenarios through the library.

use kubedrill::explore::{self, Options, StepResult};
use kubedrill::kubectl::NoFiles;
pub use kubedrill::recording::rows;
use kubedrill::scenario::Scenario;

pub fn scenario(text: &str) -> Scenario {
    Scenario::read("test.yaml", text, &NoFiles)
        .unwrap_or_else(|faults| panic!("{faults:?}\n{text}"))
}

/// A workload of `apps/v1` whose pods are labelled `app: NAME`, and run `v1` as `main`.
/// `spec` holds further fields, each followed by a comma.
pub fn workload(kind: &str, name: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: {kind}, metadata: {{name: {name}}}, spec: {{{spec} \
         selector: {{matchLabels: {{app: {name}}}}}, template: {{metadata: {{labels: {{app: {name}}}}}, \
         spec: {{containers: [{{name: main, image: v1}}]}}}}}}}}"
    )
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

fn job_template(image: &str) -> String {
    format!(
        "template: {{spec: {{restartPolicy: Never, containers: [{{name: main, image: {image}}}]}}}}"
    )
}

/// A Job `work`.
pub fn job(completions: usize, parallelism: usize, image: &str) -> String {
    format!(
        "{{apiVersion: batch/v1, kind: Job, metadata: {{name: work}}, \
         spec: {{completions: {completions}, parallelism: {parallelism}, {}}}}}",
        job_template(image)
    )
}

/// A CronJob `tick` that runs each minute. `spec` is as for [`workload`].
pub fn cron_job(image: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: batch/v1, kind: CronJob, metadata: {{name: tick}}, \
         spec: {{{spec} schedule: '* * * * *', jobTemplate: {{spec: {{{}}}}}}}}}",
        job_template(image)
    )
}
