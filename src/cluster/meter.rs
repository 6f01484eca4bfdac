//! Counts the work done on a cluster, so that the search's budget needs no clock.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Cluster;
use crate::limits;

/// What takes time. The prices are fitted to the CPU time of searches of many shapes.
#[derive(Clone, Copy)]
pub enum Work {
    /// An object met in a pass over the store.
    Visit,
    /// A node filtered or scored for one pod.
    Node,
    /// A task asked what it would do.
    Task,
    /// A write that a task proposes.
    Proposal,
    /// A new object that a task proposes.
    Draft,
    /// A change that is stored and wakes tasks.
    Change,
    /// An object of a cluster that is copied.
    Copy,
    /// An object of a cluster that is compared with others.
    Comparison,
    /// A row of an outcome.
    Row,
    /// A command, or one of its writes.
    Request,
    /// A line that a command prints.
    Line,
}

impl Work {
    pub const fn price(self) -> usize {
        match self {
            Work::Visit => 2,
            Work::Node => 4,
            Work::Task => 8,
            Work::Proposal => 13,
            Work::Draft => 300,
            Work::Change => 35,
            Work::Copy => 5,
            Work::Comparison => 3,
            Work::Row => 28,
            Work::Request => 300,
            Work::Line => 16,
        }
    }
}

/// Atomic only so that threads may share a cluster; a search counts on copies of its own.
#[derive(Debug, Default)]
pub(super) struct Meter(AtomicUsize);

impl Clone for Meter {
    // Work is paid for once.
    fn clone(&self) -> Self {
        Meter::default()
    }
}

impl Meter {
    pub fn count(&self, work: Work, pieces: usize) {
        self.0.store(self.0.load(Relaxed).saturating_add(work.price() * pieces), Relaxed);
    }
}

impl Cluster {
    pub fn count(&self, work: Work, pieces: usize) {
        self.store.meter.count(work, pieces);
    }

    /// The work since this was last asked.
    pub fn take_work(&self) -> usize {
        let work = self.store.meter.0.load(Relaxed);
        self.store.meter.0.store(0, Relaxed);
        work
    }

    /// Whether a decision under way is past the limits, with this many `ways` of `size` objects.
    pub fn has_too_many(&self, ways: usize, size: usize) -> bool {
        let limit = |limit| self.setting.limit(limit);
        ways > limit(limits::CHOICES)
            || (ways > 2 && ways * size > limit(limits::CHOICE_OBJECTS))
            || self.store.meter.0.load(Relaxed) > limit(limits::SEARCH_WORK)
    }
}
