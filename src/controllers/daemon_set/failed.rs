//! Deleting a DaemonSet's failed pods, ever more slowly on a node where they keep failing.

use super::Survey;
use crate::cluster::{BackOff, DaemonRule, Object, Phase, Rule, Write};
use crate::controllers::{Move, Plan};

const LONGEST_BACK_OFF: i64 = 15 * 60;

/// The moves for the first failed pod that has any, or else when to look again.
pub fn review(survey: &Survey) -> Plan {
    let mut waiting = Plan::default();
    for site in survey.sites.iter().filter(|site| site.may_keep) {
        for pod in site.live_pods().filter(|pod| pod.pod().phase == Phase::Failed) {
            let plan = review_one(survey, site.name, pod);
            if !plan.moves.is_empty() {
                return plan;
            }
            waiting = waiting.waking_at(plan.wake_at);
        }
    }
    waiting
}

/// Mirrors the use of `failedPodsBackoff` in `podsShouldBeOnNode`.
fn review_one(survey: &Survey, node: &str, pod: &Object) -> Plan {
    let (set, now) = (survey.set, survey.cluster.now());
    let remember = |rule, back_off: BackOff| {
        Write::change(set, rule, |copy| {
            let all = &mut copy.daemon_set_status_mut().back_offs;
            all.retain(|other| other.node != node);
            all.push(back_off);
        })
    };
    let delete = |seconds| {
        let found = DaemonRule::FoundFailed { pod: pod.meta.name.clone(), node: node.into() };
        let back_off = BackOff { node: node.into(), since: now, seconds, retry_at: None };
        Move::from_iter([
            remember(Rule::Daemon(found), back_off),
            Write::delete(pod, Rule::Daemon(DaemonRule::Ended)),
        ])
    };
    let earlier = set.daemon_set_status().back_offs.iter().find(|each| each.node == node);
    let Some(earlier) = earlier.filter(|it| now.seconds_since(it.since) <= 2 * LONGEST_BACK_OFF)
    else {
        return Plan::any_of([delete(1)]);
    };
    let again = || delete((2 * earlier.seconds).min(LONGEST_BACK_OFF));
    if now.seconds_since(earlier.since) >= earlier.seconds {
        return Plan::any_of([again()]);
    }
    if let Some(due) = earlier.retry_at {
        return Plan::at(survey.cluster, due, again);
    }
    // Whether it has run out can hang on how long the pauses between steps were.
    let may_be_over = now.most_seconds_since(earlier.since) >= earlier.seconds;
    let held = BackOff { retry_at: Some(now.clock + earlier.seconds), ..earlier.clone() };
    let hold = Move::from_iter([remember(Rule::Bookkeeping, held)]);
    Plan::any_of([hold].into_iter().chain(may_be_over.then(again)))
}
