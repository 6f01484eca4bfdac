//! The tasks that may have work: now, at a later time, or once something else changes.

use std::collections::BTreeSet;

use super::{Blocked, Plan, Task};
use crate::api::Kind;
use crate::cluster::{Change, Cluster};

#[derive(Clone, Debug, Default)]
pub struct Agenda {
    pub due: BTreeSet<Task>,
    timers: BTreeSet<(i64, Task)>,
    /// Autoscalers, which look every 15 s and so find the rest settled. They come due one by one.
    polls: BTreeSet<Task>,
    blocked_on_setup: BTreeSet<Task>,
    blocked_on_anything: BTreeSet<Task>,
    /// Kept for its capacity.
    pub(super) changes: Vec<Change>,
}

impl Agenda {
    /// Notes when a task wants to be looked at again.
    pub fn note(&mut self, task: Task, plan: &Plan) {
        if let Some(due) = plan.wake_at {
            self.timers.insert((due, task));
        }
        match plan.blocked {
            Some(Blocked::OnSetup) => self.blocked_on_setup.insert(task),
            Some(Blocked::OnAnything) => self.blocked_on_anything.insert(task),
            None => false,
        };
        if plan.moves.is_empty() && self.due.iter().all(|due| *due == task) {
            self.due.extend(self.polls.pop_first());
        }
    }

    /// Has every autoscaler look at the cluster, once nothing else is due.
    pub fn wake_autoscalers(&mut self, cluster: &Cluster) {
        for autoscaler in cluster.all(Kind::HorizontalPodAutoscaler) {
            self.due.remove(&Task::sync(autoscaler.id));
            self.polls.insert(Task::sync(autoscaler.id));
        }
        if self.due.is_empty() {
            self.due.extend(self.polls.pop_first());
        }
    }

    pub fn next_timer(&self) -> Option<i64> {
        self.timers.first().map(|(due, _)| *due)
    }

    pub fn fire_timers(&mut self, clock: i64) {
        while self.next_timer().is_some_and(|due| due <= clock) {
            // A quota stops counting a stuck pod without any write.
            if matches!(self.timers.first(), Some((_, Task::Evict(_)))) {
                self.unblock(false);
            }
            self.due.extend(self.timers.pop_first().map(|(_, task)| task));
        }
    }

    pub(super) fn unblock(&mut self, setup_changed: bool) {
        if !self.blocked_on_anything.is_empty() {
            self.due.extend(std::mem::take(&mut self.blocked_on_anything));
        }
        if setup_changed {
            self.due.extend(std::mem::take(&mut self.blocked_on_setup));
        }
    }
}
