//! The trace and the misconceptions in words, in English and Korean.

mod autoscaler;
mod batch;
mod beliefs;
mod daemon_set;
mod rules;
mod stateful_set;

pub use beliefs::{BeliefText, belief_text};
pub use rules::{sentence, subjects};

use crate::cluster::{BatchRule, Belief, Rule};
use crate::outcome::Reason;

/// Feedback on one misconception quotes at most this many of the controllers' moves.
const MOST_EVIDENCE: usize = 6;

/// The moves of a step that bear on a misconception: those by the rule that it gets wrong, or else
/// the controllers' decisions. Empty where the point is that nothing happened.
pub fn evidence(belief: Belief, reasons: &[Reason]) -> Vec<&Reason> {
    let is_about = |rule: &Rule| match belief {
        Belief::OwnsOnlyWhatItCreated => matches!(rule, Rule::Adopted | Rule::TooFew { .. }),
        Belief::OwnershipIsPermanent => matches!(rule, Rule::Released | Rule::TooFew { .. }),
        Belief::ScaleDownTakesNewest => matches!(rule, Rule::TooMany { .. }),
        Belief::DeletingControllerLeavesPods => matches!(rule, Rule::OwnerGone),
        Belief::FinishedJobPodIsReplaced => matches!(rule, Rule::Batch(BatchRule::Finished(_))),
        Belief::OrphaningDeletesPods => matches!(rule, Rule::Orphaned),
        Belief::RolloutIsAllAtOnce => {
            matches!(rule, Rule::NewTemplate { .. } | Rule::Scaled { .. })
        }
        _ => false,
    };
    let has_direct = reasons.iter().any(|reason| is_about(&reason.rule));
    let bears =
        |reason: &&Reason| if has_direct { is_about(&reason.rule) } else { is_decision(reason) };
    reasons.iter().filter(bears).take(MOST_EVIDENCE).collect()
}

/// False for the routine that follows every decision: binding, starting and stopping pods.
pub fn is_decision(reason: &Reason) -> bool {
    match reason.rule {
        Rule::Started => reason.status != "Running",
        Rule::Scheduled | Rule::Stopped | Rule::DependentsDone => false,
        Rule::Batch(BatchRule::RunOver { .. }) => false,
        _ => true,
    }
}
