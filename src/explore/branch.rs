//! One world on its way to settling, as far as it has only one way to go.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::class::Class;
use super::order::{Order, Scope};
use super::world::World;
use crate::cluster::{Cluster, Halt, Object, Work, digest};
use crate::controllers::scheduler::{self, Reach};
use crate::controllers::{Blocked, Move, Plan, Task, Ties};
use crate::limits;

/// The moves that can come next.
pub type Choices = Vec<(Task, Move)>;

#[derive(Clone)]
pub struct Branch {
    pub world: World,
    order: Order,
    moves: usize,
    most_objects: usize,
    /// Whether a race has had several ways on.
    has_raced: bool,
    /// The class of a pod for which the scheduler has found no node since the last move.
    turned_away: Option<(u64, Blocked)>,
}

impl Branch {
    pub fn new(world: World, order: Order) -> Branch {
        Branch { world, order, moves: 0, most_objects: 0, has_raced: false, turned_away: None }
    }

    /// Runs until it has settled, or until there are several ways on, which it returns.
    pub fn run(&mut self, budget: &mut Budget) -> Result<Choices, Halt> {
        while let Some(&first) = self.world.agenda.due.first() {
            let scope = self.order.scope(&self.world, first);
            budget.blames_scores |= self.order.is_large_scored_race;
            let mut moves = match scope {
                Scope::Alone(ties) => self.world.plan(first, ties)?.moves,
                Scope::Batch(reach) => self.plan(first, reach)?.moves,
                Scope::Race(tasks) => {
                    let mut choices = self.race(tasks, budget)?;
                    if choices.len() > 1 {
                        self.has_raced = true;
                        return Ok(choices);
                    }
                    choices.pop().map_or(Ok(()), |(task, writes)| self.commit(task, writes))?;
                    continue;
                }
            };
            if moves.len() > 1 {
                return Ok(moves.into_iter().map(|writes| (first, writes)).collect());
            }
            moves.pop().map_or(Ok(()), |writes| self.commit(first, writes))?;
            budget.pay_for_way(&self.world.cluster)?;
        }
        Ok(Vec::new())
    }

    /// Equal for branches from which the same ends can be reached.
    pub fn digest(&self, choices: &Choices) -> u64 {
        let cluster = &self.world.cluster;
        let is_blurred = |pod: &Object| !choices.is_empty() && self.order.is_counted(cluster, pod);
        let likeness = cluster.likeness_blurring(is_blurred);
        likeness.wrapping_add(actors(cluster, choices))
    }

    /// What any of `tasks` can do next. Moves whose timing cannot matter are simply made, and
    /// then there are no choices, as the others were planned for another state.
    fn race(&mut self, tasks: Vec<Task>, budget: &mut Budget) -> Result<Choices, Halt> {
        let (mut choices, mut offered) = (Vec::new(), FxHashSet::default());
        let mut moved = false;
        for task in tasks {
            let class = Class::of(&self.world.cluster, task);
            let is_offered =
                |class: Class| offered.contains(&class.here) || offered.contains(&class.anywhere);
            if class.is_some_and(is_offered) {
                continue;
            }
            let mut moves = self.plan(task, Reach::One)?.moves;
            let cluster = &self.world.cluster;
            let commutes =
                moves.first().is_some_and(|first| self.order.commutes(cluster, task, first));
            if commutes && moves.len() > 1 {
                return Ok(moves.into_iter().map(|writes| (task, writes)).collect());
            } else if commutes {
                self.commit(task, moves.remove(0))?;
                moved = true;
            } else if let Some(first) = moves.first() {
                let is_placeless = self.order.only_counts(cluster, first);
                offered.extend(class.map(|it| if is_placeless { it.anywhere } else { it.here }));
                choices.extend(moves.into_iter().map(|writes| (task, writes)));
            }
            match self.has_raced {
                true => budget.pay_for_search(&self.world.cluster)?,
                false => budget.pay_for_look(&self.world.cluster)?,
            }
        }
        if moved {
            return Ok(Vec::new());
        }
        if let Some((task, _)) = choices.first()
            && let Some(writes) = self.order.sum_up(&self.world)
        {
            return Ok(vec![(*task, writes)]);
        }
        self.keep_queue_order(&mut choices, budget)?;
        Ok(choices)
    }

    /// Takes out the pods that the scheduler surely comes to after another one.
    fn keep_queue_order(&self, choices: &mut Choices, budget: &mut Budget) -> Result<(), Halt> {
        let cluster = &self.world.cluster;
        let queued = choices.iter().map(|(task, _)| *task).dedup().filter_map(|task| match task {
            Task::Schedule(pod) => cluster.by_id(pod),
            _ => None,
        });
        let (queued, mut later) = (queued.collect_vec(), FxHashSet::default());
        for pod in queued.iter().filter(|_| queued.len() > 1) {
            let must_wait = queued.iter().any(|other| {
                cluster.count(Work::Node, 1);
                scheduler::goes_before(cluster, other, pod)
            });
            later.extend(must_wait.then_some(Task::Schedule(pod.id)));
            budget.pay_for_search(cluster)?;
        }
        choices.retain(|(task, _)| !later.contains(task));
        Ok(())
    }

    /// What a task would do, without asking the scheduler about each of many alike pods that wait.
    fn plan(&mut self, task: Task, reach: Reach) -> Result<Plan, Halt> {
        let cluster = &self.world.cluster;
        let pod = if let Task::Schedule(pod) = task { cluster.by_id(pod) } else { None };
        let Some(pod) = pod else { return self.world.plan(task, Ties::All) };
        let class = pod.pod().unschedulable.then(|| Class::of(cluster, task)).flatten();
        let class = class.map(|class| class.here);
        let plan = match self.turned_away.filter(|(known, _)| Some(*known) == class) {
            Some((_, blocked)) => Plan { blocked: Some(blocked), ..Plan::default() },
            None => scheduler::schedule(cluster, pod, reach)?,
        };
        self.turned_away = class.zip(plan.blocked).filter(|_| plan.moves.is_empty());
        Ok(self.world.note(task, plan))
    }

    pub fn commit(&mut self, task: Task, writes: Move) -> Result<(), Halt> {
        self.order.notice(&self.world.cluster, task, &writes);
        self.world.commit(task, writes)?;
        self.world.cluster.check_turns()?;
        self.moves += 1;
        self.turned_away = None;
        self.most_objects = self.most_objects.max(self.world.cluster.object_count());
        let most_moves = match self.world.cluster.setting().belief {
            Some(_) => limits::BELIEF_MOVES,
            None => self.most_objects * limits::MOVES_PER_OBJECT,
        };
        if self.moves > most_moves { Err(never_settles()) } else { Ok(()) }
    }
}

/// Who can act is part of a state: a move may change only what its likeness leaves out.
pub fn actors(cluster: &Cluster, choices: &Choices) -> u64 {
    let actors = choices.iter().map(|(task, _)| {
        let subject = task.subject().and_then(|id| cluster.by_id(id));
        digest(&(std::mem::discriminant(task), subject.map(|subject| subject.likeness())))
    });
    actors.fold(0, u64::wrapping_add)
}

pub fn never_settles() -> Halt {
    Halt::Invalid {
        cause: "the cluster never settles: its controllers keep undoing each other's work".into(),
        fix: "look for a pod template whose pods are removed as soon as they are made".into(),
    }
}
