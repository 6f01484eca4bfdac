//! A cluster together with the work that its controllers have left.

use crate::api::Error;
use crate::cluster::{Cluster, Halt};
use crate::controllers::{self, Agenda, Move, Plan, Task, Ties};

#[derive(Clone, Debug)]
pub struct World {
    pub cluster: Cluster,
    pub agenda: Agenda,
}

impl World {
    pub fn new(cluster: Cluster) -> World {
        World { cluster, agenda: Agenda::default() }
    }

    pub fn wake(&mut self) {
        self.agenda.wake(&mut self.cluster);
    }

    /// What a task would do. One with nothing to do is no longer due.
    pub fn plan(&mut self, task: Task, ties: Ties) -> Result<Plan, Halt> {
        let plan = controllers::plan(&self.cluster, task, ties)?;
        Ok(self.note(task, plan))
    }

    /// Takes in what a task was found to do.
    pub fn note(&mut self, task: Task, plan: Plan) -> Plan {
        self.agenda.note(task, &plan);
        if plan.moves.is_empty() {
            self.agenda.due.remove(&task);
        }
        plan
    }

    pub fn commit(&mut self, task: Task, writes: Move) -> Result<(), Halt> {
        let by = match task {
            Task::Sync(id) | Task::Oversee(id) => self.cluster.by_id(id).cloned(),
            _ => None,
        };
        for write in writes {
            self.cluster.commit(by.as_ref(), write).map_err(|error| match error {
                Error::Unmodelled(what) => Halt::Unmodelled(what),
                Error::Refused(refusal) => Halt::Unmodelled(refusal.message),
            })?;
        }
        self.wake();
        Ok(())
    }

    pub fn move_clock_to(&mut self, clock: i64) {
        self.cluster.move_clock_to(clock);
        self.agenda.fire_timers(clock);
    }
}
