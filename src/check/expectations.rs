//! Steps that do not go as their author expects.

use crate::explore::StepResult;
use crate::outcome::expect;
use crate::report::Finding;
use crate::scenario::{Scenario, Step};
use crate::source::Diagnostic;

/// The steps whose `expect` does not hold in `results`.
pub fn unmet<'s>(scenario: &'s Scenario, results: &[StepResult]) -> Vec<(&'s Step, Finding)> {
    let mut findings = Vec::new();
    for (step, StepResult { outcomes, .. }) in scenario.steps.iter().zip(results) {
        let Some(expected) = &step.expect else { continue };
        let Some(unmet) = expect::first_unmet(expected, outcomes) else { continue };
        let which = match outcomes.len() {
            1 => String::new(),
            all => format!(" in outcome {} of {all}", unmet.outcome + 1),
        };
        let cause = format!("step {} fails its expect{which} (- expected, + actual)", step.id);
        let mut diagnostic = Diagnostic::new(&scenario.path, step.span, cause);
        if outcomes.len() > 1 {
            diagnostic = diagnostic
                .with_fix("an expect must hold in every outcome; `any-of` lists alternatives");
        }
        let mut earlier = scenario.steps.iter().zip(results).take(step.number as usize - 1);
        let refusal = earlier.find_map(|(step, result)| {
            let refused =
                result.outcomes.iter().find(|outcome| outcome.rejected && step.expect.is_none())?;
            Some((step, refused.message.lines().next().unwrap_or("")))
        });
        if let Some((step, message)) = refusal {
            diagnostic = diagnostic
                .with_fix(format!("look at step {} first, which was refused: {message}", step.id));
        }
        findings.push((step, Finding { diagnostic, lines: unmet.lines }));
    }
    findings
}

/// Refusals in steps without an `expect`. Any `expect` already says whether its step is refused.
pub fn unexpected_refusals<'s>(
    scenario: &'s Scenario,
    results: &[StepResult],
) -> impl Iterator<Item = (&'s Step, Finding)> {
    let steps = scenario.steps.iter().zip(results).filter(|(step, _)| step.expect.is_none());
    steps.filter_map(|(step, result)| {
        let refused = result.outcomes.iter().find(|outcome| outcome.rejected)?;
        let diagnostic =
            Diagnostic::new(&scenario.path, step.span, format!("step {} is refused", step.id))
                .with_fix(
                    "correct the command, or add `expect: {rejected: true}` if this is meant",
                );
        let lines = expect::printed("message", &refused.message).collect();
        Some((step, Finding { diagnostic, lines }))
    })
}
