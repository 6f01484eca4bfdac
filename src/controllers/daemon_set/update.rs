//! Replacing a DaemonSet's outdated pods, a few nodes at a time (`rollingUpdate`).

use super::{Site, Survey, Work, pick};
use crate::cluster::{DaemonRule, Halt, Object};
use crate::controllers::Ties;

/// What a rolling update may do next; never no way at all.
pub fn ways<'a>(survey: &'a Survey<'a>, ties: Ties) -> Result<Vec<Work<'a>>, Halt> {
    let desired = survey.desired();
    let allowance = |field| match survey.allowance(field, desired) {
        nodes @ 1.. if ties.allow_leap(survey.cluster, desired as i64, nodes as i64) => desired,
        nodes => nodes,
    };
    match allowance("maxSurge") {
        0 => delete_first(survey, allowance("maxUnavailable"), ties),
        max_surge => create_first(survey, max_surge, ties),
    }
}

/// A node's new pod and its old one, unless it has two of a sort (`findUpdatedPodsOnNode`).
fn new_and_old<'a>(survey: &Survey, site: &Site<'a>) -> Option<[Option<&'a Object>; 2]> {
    let mut found = [None, None];
    for pod in site.live_pods() {
        if found[usize::from(!survey.is_updated(pod))].replace(pod).is_some() {
            return None;
        }
    }
    Some(found)
}

fn delete_first<'a>(
    survey: &'a Survey<'a>,
    max_unavailable: usize,
    ties: Ties,
) -> Result<Vec<Work<'a>>, Halt> {
    let (mut work, mut candidates, mut unavailable) = (Work::default(), Vec::new(), 0);
    for site in survey.sites.iter().filter(|site| site.should_run || !site.pods.is_empty()) {
        match new_and_old(survey, site) {
            Some([Some(new), None]) if survey.is_available(new) => {}
            Some([None, Some(old)]) if survey.is_available(old) => candidates.push((site, old)),
            Some([None, Some(old)]) => {
                work.deletions.push((old, DaemonRule::OutdatedAndUnavailable));
                unavailable += 1;
            }
            _ => unavailable += 1,
        }
    }
    let room = max_unavailable.saturating_sub(unavailable);
    let ways =
        pick(survey, &candidates, |(site, _)| site.name, room, ties)?.into_iter().map(|chosen| {
            let mut work = work.clone();
            work.deletions.extend(chosen.into_iter().map(|(_, old)| (*old, DaemonRule::Outdated)));
            work
        });
    Ok(ways.collect())
}

fn create_first<'a>(
    survey: &'a Survey<'a>,
    max_surge: usize,
    ties: Ties,
) -> Result<Vec<Work<'a>>, Halt> {
    let surge = |site: &'a Site<'a>| (site, DaemonRule::Surge { node: site.name.into() });
    let (mut work, mut candidates, mut leaving) = (Work::default(), Vec::new(), Vec::new());
    let (mut surging, mut available) = (0, 0_usize);
    for site in &survey.sites {
        let Some([new, old]) = new_and_old(survey, site) else {
            surging += 1;
            continue;
        };
        available += usize::from(old.or(new).is_some_and(|pod| survey.is_available(pod)));
        match (new, old) {
            (_, None) => {}
            // Upstream gives up the whole pass when it cannot look the node up.
            (None, Some(_)) if site.node.is_none() => return Ok(vec![Work::default()]),
            (None, Some(old)) => match (survey.is_available(old), site.should_run) {
                (true, true) => candidates.push(site),
                (true, false) => leaving.push((site, old)),
                (false, true) => work.creations.push(surge(site)),
                (false, false) => work.deletions.push((old, DaemonRule::OutdatedAndUnavailable)),
            },
            (Some(new), Some(old)) if survey.is_available(new) => {
                work.deletions.push((old, DaemonRule::Superseded));
            }
            (Some(_), Some(_)) => surging += 1,
        }
    }
    // A node that gets no new pod keeps its old one until enough are available elsewhere.
    let spare = available.saturating_sub(survey.desired());
    let leavers = pick(survey, &leaving, |(site, _)| site.name, spare, ties)?;
    let mut ways = Vec::new();
    for chosen in
        pick(survey, &candidates, |site| site.name, max_surge.saturating_sub(surging), ties)?
    {
        for gone in &leavers {
            let mut work = work.clone();
            work.creations.extend(chosen.iter().map(|site| surge(site)));
            work.deletions.extend(gone.iter().map(|(_, old)| (*old, DaemonRule::Ineligible)));
            ways.push(work);
        }
    }
    Ok(ways)
}
