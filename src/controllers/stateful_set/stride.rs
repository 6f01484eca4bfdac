//! Going on from one ordinal to the next without a look at every pod, so that a large set takes
//! linear time. Whatever is not the plain next step is left to a whole sync.

use super::{Pass, identity, revision_of};
use crate::api::Kind;
use crate::cluster::{Cluster, Halt, Object, Rule, StatefulRule, Stride, Write};
use crate::controllers::Plan;
use crate::controllers::history::History;

/// A whole sync of fewer pods costs less than keeping track.
pub(super) const FEWEST_PODS: usize = 8;

/// The next step of what the last sync began, if it is plain.
pub(super) fn go_on(cluster: &Cluster, set: &Object) -> Result<Option<Plan>, Halt> {
    let status = set.stateful_status();
    let Some(last) = status.stride.filter(|_| status.observed_generation == set.meta.generation)
    else {
        return Ok(None);
    };
    let Ok(history) = History::of(cluster, set) else { return Ok(None) };
    let mut pass = Pass::new(cluster, set, &history);
    let next = pass.step_after(last)?;
    if pass.writes.is_empty() || pass.obstacle.is_some() || !pass.rivals.is_empty() {
        return Ok(None);
    }
    let note = |copy: &mut Object| copy.stateful_status_mut().stride = next;
    pass.writes.push(Write::change(set, Rule::Bookkeeping, note));
    Ok(Some(Plan::any_of([pass.writes])))
}

impl<'a> Pass<'a> {
    fn step_after(&mut self, last: Stride) -> Result<Option<Stride>, Halt> {
        let (cluster, set, start) = (self.cluster, self.set, self.ordinals.start);
        let pod = |at| cluster.get(Kind::Pod, &set.meta.namespace, &identity::name(set, at));
        let available = |at| {
            pod(at).filter(|pod| {
                cluster.controller_of(pod).is_some_and(|owner| owner.id == set.id)
                    && self.is_available(pod)
            })
        };
        match last {
            Stride::Created(at) if at + 1 < self.ordinals.end && available(at).is_some() => {
                self.create(at + 1 - start, &self.held_back())?;
                return Ok(Some(Stride::Created(at + 1)));
            }
            Stride::Replaced(at) if pod(at).is_none() => {
                self.create(at - start, &None)?;
                return Ok(Some(last));
            }
            Stride::Replaced(at) if at > start + self.partition().unwrap_or(0) => {
                let is_updated = |pod: &Object| revision_of(pod) == self.update.name();
                if available(at).is_some_and(|pod| is_updated(pod))
                    && let Some(next) = available(at - 1).filter(|pod| !is_updated(pod))
                {
                    self.delete(next, StatefulRule::Outdated);
                    return Ok(Some(Stride::Replaced(at - 1)));
                }
            }
            Stride::Removed(at) if at > 0 && !self.ordinals.contains(&(at - 1)) => {
                if let (None, Some(next)) = (pod(at), available(at - 1)) {
                    self.delete(next, StatefulRule::OutOfRange);
                    return Ok(Some(Stride::Removed(at - 1)));
                }
            }
            _ => {}
        }
        Ok(None)
    }
}
