//! Finds the steps whose numbered handles tell students part of an earlier answer.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::content::shown_steps;
use crate::cluster::split_handle;
use crate::explore::StepResult;
use crate::scenario::{Scenario, Step};
use crate::source::Diagnostic;
use crate::value::Str;

/// `web-#3` in a step says that `web` has made three objects by then.
#[derive(Clone, Debug)]
pub struct Giveaway<'s> {
    pub step: &'s Step,
    pub handle: Str,
    /// The nearest earlier question whose answer lists an object of the handle's series.
    pub question: &'s Step,
}

/// The giveaways among the steps that a handout shows. `results` are those of the steps, in order.
pub fn giveaways<'s>(scenario: &'s Scenario, results: &[StepResult]) -> Vec<Giveaway<'s>> {
    let mut last_asked: FxHashMap<&str, &Step> = FxHashMap::default();
    let mut found = Vec::new();
    for (step, result) in shown_steps(scenario).iter().zip(results) {
        for handle in step.handles() {
            let own = series(&handle).collect_vec();
            if let Some(question) = own.iter().rev().find_map(|own| last_asked.get(*own)).copied() {
                found.push(Giveaway { step, handle, question });
            }
        }
        for outcome in result.outcomes.iter().filter(|_| step.ask.is_some()) {
            let pods = outcome.pods.iter().map(|pod| &pod.name);
            let names = pods.chain(outcome.workloads.iter().map(|workload| &workload.name));
            last_asked.extend(names.flat_map(|name| series(name)).map(|series| (series, step)));
        }
    }
    found
}

/// The prefixes that a name's numbers count within: `web-` and `web-#1-` for `web-#1-#3`.
fn series(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('#').map(|(at, _)| &name[..at])
}

impl Giveaway<'_> {
    pub fn diagnostic(&self, path: &str) -> Diagnostic {
        let Giveaway { step, handle, question } = self;
        let cause = format!(
            "step {} names {handle}, which gives away part of the answer to step {}",
            step.id, question.id
        );
        let any = split_handle(handle)
            .filter(|(prefix, _)| !prefix.contains('#'))
            .map_or(String::new(), |(prefix, _)| format!("for a pod, write `{prefix}#any`; or "));
        let fix = format!("{any}select by label, or move the step to an exercise of its own");
        Diagnostic::new(path, step.span, cause).with_fix(fix)
    }
}
