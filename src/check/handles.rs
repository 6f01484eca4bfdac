//! Handles in actions that name an object in only some outcomes, or in none.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::cluster::{Cluster, handles_in};
use crate::explore::{Exploration, StepResult};
use crate::scenario::{Code, Scenario, Step};
use crate::source::Diagnostic;
use crate::value::Str;

/// The generated names that have existed so far.
#[derive(Default)]
pub(super) struct Handles(FxHashSet<Str>);

/// A handle that does not surely name an object when its step begins.
pub(super) struct Doubt {
    handle: String,
    presence: Presence,
    /// Some generated names that are there in every outcome.
    sure: Vec<Str>,
}

#[derive(PartialEq)]
enum Presence {
    Sometimes,
    Gone,
    Never,
}

fn generated(cluster: &Cluster) -> FxHashSet<&Str> {
    let names = cluster.objects().map(|object| &object.meta.name);
    names.filter(|name| name.contains('#')).collect()
}

fn is_named(handle: &str, name: &str) -> bool {
    match handle.strip_suffix("any") {
        Some(prefix) => name.strip_prefix(prefix).is_some_and(|rest| rest.parse::<u32>().is_ok()),
        None => name == handle,
    }
}

impl Handles {
    /// The doubts about `step`, which `exploration` does next.
    pub(super) fn doubts(&mut self, step: &Step, exploration: &Exploration) -> Vec<Doubt> {
        const SHOWN: usize = 8;
        let states = exploration.clusters().map(generated).collect_vec();
        self.0.extend(states.iter().flatten().map(|name| (*name).clone()));
        let line = step.action.to_string();
        let doubt = |handle: &str| {
            let has = |names: &FxHashSet<&Str>| names.iter().any(|name| is_named(handle, name));
            let presence = match states.iter().filter(|names| has(names)).count() {
                count if count == states.len() => return None,
                0 if self.0.iter().any(|name| is_named(handle, name)) => Presence::Gone,
                0 => Presence::Never,
                _ => Presence::Sometimes,
            };
            let sure = states[0].iter().filter(|name| states.iter().all(|all| all.contains(*name)));
            let sure = sure.map(|name| (*name).clone()).sorted().take(SHOWN).collect();
            Some(Doubt { handle: handle.into(), presence, sure })
        };
        handles_in(&line).filter(|word| word.contains("-#")).unique().filter_map(doubt).collect()
    }
}

impl Doubt {
    /// The error, unless the step shows that the author means it.
    pub(super) fn fault(
        &self,
        scenario: &Scenario,
        step: &Step,
        result: Result<&StepResult, &Diagnostic>,
    ) -> Option<(Code, Diagnostic)> {
        let is_sometimes = self.presence == Presence::Sometimes;
        let code = if is_sometimes { Code::UnsureHandle } else { Code::MissingHandle };
        let handle = &self.handle;
        let result = match result {
            Ok(result) => result,
            Err(fault) => return fault.cause.contains(handle).then(|| (code, fault.clone())),
        };
        let mut expected = step.expect.iter().flat_map(|expect| &expect.any_of);
        let is_refused = result.outcomes.iter().any(|outcome| outcome.rejected);
        // A step may make what it names: `kubectl wait --for=create`, for one.
        let is_made = result.outcomes.iter().any(|outcome| {
            let pods = outcome.pods.iter().map(|pod| &pod.name);
            let mut names = pods.chain(outcome.workloads.iter().map(|workload| &workload.name));
            names.any(|name| is_named(handle, name))
        });
        if expected.any(|one| one.rejected == Some(true))
            || !is_refused && (is_made || self.presence != Presence::Never)
        {
            return None;
        }
        let state = match self.presence {
            Presence::Sometimes => "exists in only some outcomes",
            Presence::Gone => "is gone by then",
            Presence::Never => "has never existed",
        };
        let fix = match self.sure.is_empty() {
            true => "create its controller in an earlier step, or select by label".into(),
            false => {
                format!("select by label, or name one that is there: {}", self.sure.join(", "))
            }
        };
        let cause = format!("step {} names {handle}, which {state}", step.id);
        Some((code, Diagnostic::new(&scenario.path, step.span, cause).with_fix(fix)))
    }
}
