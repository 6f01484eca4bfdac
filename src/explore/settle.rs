//! Every state that a world can settle in, by a search that branches only where order matters.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::order::{Order, Scope};
use super::path::Path;
use super::world::World;
use crate::cluster::{Halt, digest};
use crate::controllers::scheduler::{self, Reach};
use crate::controllers::{Blocked, Move, Plan, Task, Ties};
use crate::limits;

/// The search of one step, with the work that it has used.
pub struct Search {
    every_order: bool,
    /// Whether the scenario can tell on which nodes this step's pods land.
    sees_placement: bool,
    work: usize,
    scored_work: usize,
    /// Only for a step that expects or asks its path.
    pub path: Option<Path>,
}

/// A world on its way to settling.
#[derive(Clone)]
struct Branch {
    world: World,
    order: Order,
    moves: usize,
    most_objects: usize,
    /// The class of a pod for which the scheduler has found no node since the last move.
    turned_away: Option<(u64, Blocked)>,
}

/// The digests of states whose ends have all been found.
pub type Visited = FxHashSet<u64>;

type Options = Vec<(Task, Move)>;

impl Search {
    pub fn new(every_order: bool, sees_placement: bool) -> Search {
        Search { every_order, sees_placement, work: 0, scored_work: 0, path: None }
    }

    /// Adds the distinct settled states of `world` to `settled`.
    pub fn settle(&mut self, world: World, settled: &mut Vec<World>) -> Result<(), Halt> {
        self.settle_beyond(world, &mut Visited::default(), settled)
    }

    /// The same, without what lies behind the states that other worlds have `visited`.
    pub fn settle_beyond(
        &mut self,
        mut world: World,
        visited: &mut Visited,
        settled: &mut Vec<World>,
    ) -> Result<(), Halt> {
        world.wake();
        if let Some(mut path) = self.path.take() {
            path.follow(&world, self)?;
            self.path = Some(path);
        }
        if world.agenda.due.is_empty() {
            settled.push(world);
            return Ok(());
        }
        let order = Order::new(self.every_order, self.sees_placement);
        let mut next = Some(Branch { world, order, moves: 0, most_objects: 0, turned_away: None });
        // Each fork keeps one copy of its state, however many ways lead on from it.
        let mut forks: Vec<(Branch, Options)> = Vec::new();
        let mut seen = FxHashSet::default();
        let mut has_end = false;
        while let Some(mut branch) = next {
            let options = branch.run()?;
            has_end |= options.is_empty();
            let is_only_end = options.is_empty() && seen.is_empty() && visited.is_empty();
            let is_new = is_only_end || {
                let state = self.digest(&branch.world, &options)?;
                has_end |= visited.contains(&state);
                !visited.contains(&state) && seen.insert(state)
            };
            let objects = branch.world.cluster.object_count();
            self.scored_work += if branch.order.is_large_scored_race { objects } else { 0 };
            if self.scored_work > limits::SCORED_RACE_WORK {
                return Err(too_many_scores());
            }
            if is_new {
                match options.is_empty() {
                    true => settled.push(branch.world),
                    false => forks.push((branch, options)),
                }
            }
            let most = limits::STATES.min(limits::STATE_OBJECTS / objects);
            if settled.len() > most {
                return Err(too_many_states(most));
            }
            next = take_next(&mut forks)?;
        }
        visited.extend(seen);
        if has_end { Ok(()) } else { Err(never_settles()) }
    }

    /// One of each sort of world.
    pub fn merge(&mut self, mut worlds: Vec<World>) -> Result<Vec<World>, Halt> {
        if worlds.len() > 1 {
            worlds.iter().try_for_each(|world| self.spend(world))?;
            let mut seen = FxHashSet::default();
            worlds.retain(|world| seen.insert(world.cluster.likeness()));
        }
        Ok(worlds)
    }

    pub fn is_new(
        &mut self,
        world: &World,
        options: &Options,
        seen: &mut FxHashSet<u64>,
    ) -> Result<bool, Halt> {
        Ok(seen.insert(self.digest(world, options)?))
    }

    /// Who can act is part of a state: a move may change only what its likeness leaves out.
    fn digest(&mut self, world: &World, options: &Options) -> Result<u64, Halt> {
        self.spend(world)?;
        let actors = options.iter().map(|(task, _)| {
            let subject = task.subject().and_then(|id| world.cluster.by_id(id));
            digest(&(std::mem::discriminant(task), subject.map(|subject| subject.likeness())))
        });
        Ok(actors.fold(world.cluster.likeness(), u64::wrapping_add))
    }

    /// Lets a long wait cost in proportion to the timers that fire in it.
    pub fn allow_for_timer(&mut self) {
        self.work = self.work.saturating_sub(limits::SEARCH_WORK_PER_TIMER);
    }

    /// Counts the cost of copying or comparing a world against the budget.
    pub fn spend(&mut self, world: &World) -> Result<(), Halt> {
        self.work += world.cluster.object_count();
        let is_belief = world.cluster.setting().belief.is_some();
        if self.work <= if is_belief { limits::BELIEF_SEARCH_WORK } else { limits::SEARCH_WORK } {
            return Ok(());
        }
        Err(Halt::Invalid {
            cause: "the search ran out of budget: the controllers can act in too many orders"
                .into(),
            fix: "use fewer replicas or nodes, or change one thing per step".into(),
        })
    }
}

fn take_next(forks: &mut Vec<(Branch, Options)>) -> Result<Option<Branch>, Halt> {
    let Some((fork, mut options)) = forks.pop() else { return Ok(None) };
    let Some((task, writes)) = options.pop() else { return Ok(None) };
    if !options.is_empty() {
        forks.push((fork.clone(), options));
    }
    let mut branch = fork;
    branch.commit(task, writes)?;
    Ok(Some(branch))
}

fn each_move(task: Task, plan: Plan) -> Options {
    plan.moves.into_iter().map(|writes| (task, writes)).collect()
}

impl Branch {
    /// Runs until it has settled, or until there are several ways on, which it returns.
    fn run(&mut self) -> Result<Options, Halt> {
        while let Some(&first) = self.world.agenda.due.first() {
            let mut options = match self.order.scope(&self.world, first) {
                Scope::Alone(ties) => each_move(first, self.world.plan(first, ties)?),
                Scope::Batch(reach) => each_move(first, self.plan(first, reach)?),
                Scope::Race(tasks) => self.race(tasks)?,
            };
            if options.len() > 1 {
                return Ok(options);
            }
            if let Some((task, writes)) = options.pop() {
                self.commit(task, writes)?;
            }
        }
        Ok(Vec::new())
    }

    /// What any of `tasks` can do next. Moves whose timing cannot matter are simply made.
    fn race(&mut self, tasks: Vec<Task>) -> Result<Options, Halt> {
        let mut options = Vec::new();
        let mut offered = FxHashSet::default();
        let mut moved = false;
        for task in tasks {
            let class = Order::class(&self.world.cluster, task);
            if class.is_some_and(|class| offered.contains(&class)) {
                continue;
            }
            let mut moves = self.plan(task, Reach::One)?.moves;
            let commutes = moves
                .first()
                .is_some_and(|first| self.order.commutes(&self.world.cluster, task, first));
            if commutes && moves.len() > 1 {
                return Ok(moves.into_iter().map(|writes| (task, writes)).collect());
            } else if commutes {
                self.commit(task, moves.remove(0))?;
                moved = true;
            } else if !moves.is_empty() {
                offered.extend(class);
                options.extend(moves.into_iter().map(|writes| (task, writes)));
            }
        }
        // Options from before a move were planned for another state.
        if moved {
            return Ok(Vec::new());
        }
        let ready: Vec<_> = options.iter().map(|(task, _)| *task).dedup().collect();
        let must_wait = |task: Task| {
            ready.iter().any(|other| Order::precedes(&self.world.cluster, *other, task))
        };
        options.retain(|(task, _)| !must_wait(*task));
        Ok(options)
    }

    /// What a task would do, without asking the scheduler about each of many alike pods that wait.
    fn plan(&mut self, task: Task, reach: Reach) -> Result<Plan, Halt> {
        let cluster = &self.world.cluster;
        let pod = if let Task::Schedule(pod) = task { cluster.by_id(pod) } else { None };
        let Some(pod) = pod else { return self.world.plan(task, Ties::All) };
        let class = pod.pod().unschedulable.then(|| Order::class(cluster, task)).flatten();
        let plan = match self.turned_away.filter(|(known, _)| Some(*known) == class) {
            Some((_, blocked)) => Plan { blocked: Some(blocked), ..Plan::default() },
            None => scheduler::schedule(cluster, pod, reach)?,
        };
        self.turned_away = class.zip(plan.blocked).filter(|_| plan.moves.is_empty());
        Ok(self.world.note(task, plan))
    }

    fn commit(&mut self, task: Task, writes: Move) -> Result<(), Halt> {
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

fn never_settles() -> Halt {
    Halt::Invalid {
        cause: "the cluster never settles: its controllers keep undoing each other's work".into(),
        fix: "look for a pod template whose pods are removed as soon as they are made".into(),
    }
}

fn too_many_scores() -> Halt {
    Halt::Invalid {
        cause: "the scenario depends on where this step's pods land, and the nodes' scores can \
                change in too many orders to tell"
            .into(),
        fix: "use fewer replicas, or leave out the nodes' `cpu`, `memory` and `pods` and the \
              pods' preferences for other pods"
            .into(),
    }
}

fn too_many_states(most: usize) -> Halt {
    Halt::Invalid {
        cause: format!("the cluster can be in more than {most} states after this step"),
        fix: "use fewer replicas or nodes, or settle ties with a `wait`".into(),
    }
}
