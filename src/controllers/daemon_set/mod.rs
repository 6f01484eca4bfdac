//! DaemonSets: one pod on each node that should run one.

mod daemon_pod;
mod failed;
mod manage;
mod resync;
mod survey;
mod update;

use itertools::Itertools;

pub use survey::{Site, Survey, heeds};

use super::claim::Claim;
use super::history::{History, pod_label};
use super::pod_control::{create_pods, status_rule};
use super::{Blocked, Move, Plan, Ties};
use crate::api::keys;
use crate::cluster::{Cluster, DaemonRule, Halt, Naming, Object, Rule, Write};
use crate::value::Str;

/// What one sync does: the pods that it deletes, and the nodes that it asks for a pod on.
#[derive(Clone, Default)]
struct Work<'a> {
    deletions: Vec<(&'a Object, DaemonRule)>,
    creations: Vec<(&'a Site<'a>, DaemonRule)>,
}

impl Work<'_> {
    fn is_empty(&self) -> bool {
        self.deletions.is_empty() && self.creations.is_empty()
    }
}

/// Mirrors `syncDaemonSet` and `updateDaemonSet`.
pub fn sync(cluster: &Cluster, set: &Object, ties: Ties) -> Result<Plan, Halt> {
    if set.meta.is_deleting() {
        return Ok(Plan::default());
    }
    let history = match History::of(cluster, set) {
        Ok(history) => history,
        Err(first) => return Ok(*first),
    };
    let claim = Claim::of(cluster, set);
    if !claim.is_settled() {
        return Ok(claim.plan(cluster, set));
    }
    let survey = Survey::new(cluster, set, pod_label(set, history.latest), &claim.kept);
    let failed = failed::review(&survey);
    if !failed.moves.is_empty() {
        return Ok(failed);
    }
    let mut ways = manage::ways(&survey);
    if ways.iter().all(Work::is_empty) && survey.is_rolling() {
        ways = update::ways(&survey, ties)?;
    }
    let (mut moves, mut failure) = (Vec::new(), None);
    for work in ways {
        let (writes, refusal) = carry_out(&survey, work)?;
        moves.extend(writes);
        failure = failure.or(refusal);
    }
    let blocked = failure.is_some().then_some(Blocked::OnAnything);
    if failure.is_none() && moves.iter().all(Move::is_empty) {
        let labels = || claim.kept.iter().map(|pod| pod.meta.labels[keys::REVISION_HASH].text());
        moves = vec![history.prune(|label| labels().any(|live| live == label)).into()];
    }

    // As upstream, the status counts the pods from before this sync's own writes.
    let (known, status) = (set.daemon_set_status(), survey.status(failure));
    if status != *known {
        let rule = status_rule(&known.failure, &status.failure);
        let report = |copy: &mut Object| *copy.daemon_set_status_mut() = status.clone();
        moves.iter_mut().for_each(|writes| writes.push(Write::change(set, rule.clone(), report)));
    }
    let plan = Plan::any_of(moves).blocked(blocked);
    Ok(plan.waking_at(status.resync.map(|timer| timer.due)).waking_at(failed.wake_at))
}

/// Mirrors `syncNodes`. Where only some pods are admitted, any of the nodes may be the lucky ones.
fn carry_out(survey: &Survey, work: Work) -> Result<(Vec<Move>, Option<Str>), Halt> {
    let deletions =
        || work.deletions.iter().map(|(pod, why)| Write::delete(pod, Rule::Daemon(why.clone())));
    let Some((first, _)) = work.creations.first() else {
        return Ok((vec![deletions().collect()], None));
    };
    let template = daemon_pod::template(survey);
    let draft = |site: &Site| daemon_pod::draft(&template, survey.set, site.name);
    let asked = work.creations.len() as u32;
    let creation = create_pods(survey.cluster, draft(first), asked, Rule::Bookkeeping)?;
    let admitted = creation.count as usize;
    let ways = pick(survey, &work.creations, |(site, _)| site.name, admitted, Ties::All)?;
    let moves = ways.into_iter().map(|lucky| {
        let creations = lucky.into_iter().map(|(site, why)| {
            Write::create(draft(site), Naming::Generated(1), Rule::Daemon(why.clone()))
        });
        creations.chain(deletions()).collect()
    });
    Ok((moves.collect(), creation.refusal))
}

/// Every way to take `count` of `items`, those on alike nodes being one.
/// Upstream takes them in the order of a Go map, which is random.
fn pick<'i, T>(
    survey: &Survey,
    items: &'i [T],
    node: impl Fn(&'i T) -> &'i str,
    count: usize,
    ties: Ties,
) -> Result<Vec<Vec<&'i T>>, Halt> {
    if count == 0 || count >= items.len() || ties == Ties::Any {
        return Ok(vec![items.iter().take(count).collect()]);
    }
    let classes = survey.cluster.node_classes();
    let groups = items.iter().into_group_map_by(|item| classes.of(node(item)));
    let groups = groups.into_values().sorted_by_key(|group| node(group[0]));
    let (mut ways, mut left) = (vec![Vec::new()], items.len());
    for group in groups {
        left -= group.len();
        let extend = |way: &Vec<&'i T>| {
            let open = count - way.len();
            let sizes = open.saturating_sub(left)..=open.min(group.len());
            sizes.map(|size| [way, &group[..size]].concat()).collect_vec()
        };
        for way in std::mem::take(&mut ways).iter().flat_map(extend) {
            ways.push(way);
            if survey.cluster.has_too_many(ways.len(), count) {
                let decision = format!("DaemonSet {}'s choice of nodes", survey.set.name());
                return Err(Halt::too_many_ways(&decision, "use fewer nodes, or make them alike"));
            }
        }
    }
    Ok(ways)
}
