//! Every state that a world can settle in, by a search that branches only where order matters.

use rustc_hash::FxHashSet;

use super::branch::{Branch, Choices, never_settles};
use super::budget::{Budget, check_objects, check_states};
use super::open_places;
use super::order::Order;
use super::path::Path;
use super::world::World;
use crate::cluster::Halt;

/// The search of one step.
pub struct Search {
    /// As it is before anything is known of a world.
    order: Order,
    pub budget: Budget,
    /// Only for a step that expects or asks its path.
    pub path: Option<Path>,
}

/// The digests of states whose ends have all been found.
pub type Visited = FxHashSet<u64>;

impl Search {
    pub fn new(order: Order, budget: Budget) -> Search {
        Search { order, budget, path: None }
    }

    /// Adds the distinct settled states of `world` to `settled`, without what lies behind the
    /// states that other worlds have `visited`.
    pub fn settle(
        &mut self,
        world: World,
        visited: &mut Visited,
        settled: &mut Vec<World>,
    ) -> Result<(), Halt> {
        let first = settled.len();
        self.settle_openly(world, visited, settled)?;
        let open: Vec<_> = settled.extract_if(first.., |world| world.has_open_places).collect();
        for world in open {
            open_places::deal(world, &mut self.budget, visited, settled)?;
        }
        Ok(())
    }

    /// The same, but the places that the scheduler leaves open stay so.
    pub fn settle_openly(
        &mut self,
        mut world: World,
        visited: &mut Visited,
        settled: &mut Vec<World>,
    ) -> Result<(), Halt> {
        world.wake();
        self.budget.pay_for_way(&world.cluster)?;
        if let Some(path) = &mut self.path {
            path.follow(&world, &mut self.budget)?;
        }
        if world.agenda.due.is_empty() {
            check_objects(&world.cluster, settled.len() + 1)?;
            settled.push(world);
            return Ok(());
        }
        let was_on_first_way = self.budget.is_on_first_way;
        let mut next = Some(Branch::new(world, self.order.clone()));
        // Each fork keeps one copy of its state, however many ways lead on from it.
        let mut forks: Vec<(Branch, Choices)> = Vec::new();
        let mut seen = FxHashSet::default();
        let mut has_end = false;
        while let Some(mut branch) = next {
            let choices = branch.run(&mut self.budget)?;
            has_end |= choices.is_empty();
            let is_only_end = choices.is_empty() && seen.is_empty() && visited.is_empty();
            let is_new = is_only_end || {
                let state = branch.digest(&choices);
                has_end |= visited.contains(&state);
                !visited.contains(&state) && seen.insert(state)
            };
            self.budget.pay_for_search(&branch.world.cluster)?;
            self.budget.is_on_first_way &= is_new && !choices.is_empty();
            if is_new {
                check_states(&branch.world.cluster, settled.len().max(forks.len()) + 1)?;
                match choices.is_empty() {
                    true => settled.push(branch.world),
                    false => forks.push((branch, choices)),
                }
            }
            next = self.take_next(&mut forks)?;
        }
        visited.extend(seen);
        self.budget.is_on_first_way = was_on_first_way;
        if has_end { Ok(()) } else { Err(never_settles()) }
    }

    fn take_next(&mut self, forks: &mut Vec<(Branch, Choices)>) -> Result<Option<Branch>, Halt> {
        let Some((mut branch, mut choices)) = forks.pop() else { return Ok(None) };
        let Some((task, writes)) = choices.pop() else { return Ok(None) };
        if !choices.is_empty() {
            let copy = branch.clone();
            self.budget.pay_for_search(&copy.world.cluster)?;
            forks.push((copy, choices));
        }
        branch.commit(task, writes)?;
        Ok(Some(branch))
    }

    /// One of each sort of world.
    pub fn merge(&mut self, worlds: Vec<World>) -> Result<Vec<World>, Halt> {
        if worlds.len() < 2 {
            return Ok(worlds);
        }
        let (mut distinct, mut seen) = (Vec::with_capacity(worlds.len()), FxHashSet::default());
        let all = worlds.len();
        for (nth, world) in worlds.into_iter().enumerate() {
            self.budget.keep_pace(nth, all);
            let is_new = seen.insert(world.cluster.likeness());
            self.budget.pay_for_search(&world.cluster)?;
            distinct.extend(is_new.then_some(world));
        }
        Ok(distinct)
    }
}
