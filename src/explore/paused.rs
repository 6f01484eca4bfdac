//! An exploration put aside, for a scenario that grows a step at a time.

use super::budget::Budget;
use super::world::World;
use super::{Exploration, Options};
use crate::cluster::Cluster;
use crate::scenario::Scenario;

/// Every state that a cluster can be in between two steps.
#[derive(Clone)]
pub struct Paused {
    options: Options,
    worlds: Vec<World>,
    budget: Budget,
}

impl Exploration<'_> {
    pub fn paused(&self) -> Paused {
        Paused { options: self.options, worlds: self.worlds.clone(), budget: self.budget.clone() }
    }
}

impl Paused {
    /// `scenario` may have more steps than before, but must name the same pods and nodes.
    pub fn resume<'a>(&self, scenario: &'a Scenario) -> Exploration<'a> {
        Exploration {
            scenario,
            options: self.options,
            worlds: self.worlds.clone(),
            budget: self.budget.clone(),
        }
    }

    pub fn clusters(&self) -> impl Iterator<Item = &Cluster> {
        self.worlds.iter().map(|world| &world.cluster)
    }
}
