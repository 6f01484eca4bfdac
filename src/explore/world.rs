//! A cluster together with the work that its controllers have left.

use crate::api::Error;
use crate::cluster::{Cluster, Effect, Halt, Work};
use crate::controllers::{self, Agenda, Move, Plan, Task, Ties};

#[derive(Debug)]
pub struct World {
    pub cluster: Cluster,
    pub agenda: Agenda,
    /// Whether the scheduler has left a pod's place open, so that this stands for several states.
    pub has_open_places: bool,
}

impl Clone for World {
    fn clone(&self) -> World {
        let cluster = self.cluster.clone();
        cluster.count(Work::Copy, cluster.object_count());
        World { cluster, agenda: self.agenda.clone(), has_open_places: self.has_open_places }
    }
}

impl World {
    pub fn new(cluster: Cluster) -> World {
        World { cluster, agenda: Agenda::default(), has_open_places: false }
    }

    pub fn wake(&mut self) {
        self.cluster.count(Work::Change, self.cluster.changes().len());
        self.agenda.wake(&mut self.cluster);
    }

    /// What a task would do. One with nothing to do is no longer due.
    pub fn plan(&mut self, task: Task, ties: Ties) -> Result<Plan, Halt> {
        let plan = controllers::plan(&self.cluster, task, ties)?;
        Ok(self.note(task, plan))
    }

    /// Takes in what a task was found to do.
    pub fn note(&mut self, task: Task, plan: Plan) -> Plan {
        self.cluster.count(Work::Task, 1);
        for write in plan.moves.iter().flatten() {
            let is_draft = matches!(write.effect, Effect::Create(..));
            self.cluster.count(if is_draft { Work::Draft } else { Work::Proposal }, 1);
        }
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
        if let (Task::Schedule(_), Effect::Update(pod)) = (task, &writes[0].effect) {
            self.has_open_places |= pod.pod().could_be_on.is_some();
        }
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
