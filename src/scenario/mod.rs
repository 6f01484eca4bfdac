//! A scenario file as data: its cluster, its steps, and what is expected or asked after each.

mod allow;
mod ask;
mod cells;
mod files;
mod findings;
pub mod forms;
mod keyed_rows;
mod mentions;
mod nodes;
mod parameters;
mod placeholders;
mod prediction;
mod read;
mod row;
mod step;
#[cfg(test)]
mod tests;
mod variants;
mod wording;

pub use allow::Code;
pub use ask::{Ask, Asked, Field};
pub use files::Source;
pub use findings::Findings;
pub use nodes::NodeSpec;
pub use parameters::{Parameter, Variant};
pub use prediction::{Expect, Prediction};
pub use read::behaviour_name;
pub use row::{Born, Reading, Reference, Row};
pub use step::{Action, Step};
pub use wording::{keyboard_hint, quoted};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::Behaviour;
use crate::kubectl::Command;
use crate::lang::Prose;
use crate::source::Span;
use crate::value::Str;

/// One scenario file, checked and ready to run.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    /// The file's stem.
    pub id: Str,
    pub path: Str,
    pub title: Option<Prose>,
    /// Markdown.
    pub description: Option<Prose>,
    pub tags: Vec<Str>,
    pub nodes: Vec<NodeSpec>,
    pub images: Vec<(Str, Behaviour)>,
    pub objects: Vec<Initial>,
    pub steps: Vec<Step>,
    /// The warnings of `kubedrill check` that the author accepts anywhere in the file.
    pub allow: Vec<Code>,
    /// Every numbered handle that an action names, such as `web-#2`, sorted.
    pub handles: Vec<Str>,
    /// The choices that its placeholders were filled in with.
    pub variant: Variant,
    /// Only the first variant holds any.
    other_variants: Vec<Scenario>,
    named_nodes: FxHashSet<Str>,
    /// The number of the last step after which it shows which node each pod is on.
    last_placement_seen: Option<u32>,
}

/// One entry of `objects`.
#[derive(Clone, Debug)]
pub struct Initial {
    pub span: Span,
    pub command: Command,
    /// What is applied, for showing to students.
    pub sources: Vec<Source>,
}

impl Step {
    /// Whether it expects or asks a rollout's path, which takes a search of its own.
    pub fn reads_path(&self) -> bool {
        let mut expected = self.expect.iter().flat_map(|expect| &expect.any_of);
        expected.any(|one| one.path.is_some())
            || self.ask.as_ref().is_some_and(|ask| ask.asked.has(Field::Path))
    }
}

impl Scenario {
    /// Every manifest, edit and file that its objects and steps apply, in order.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let initial = self.objects.iter().flat_map(|initial| &initial.sources);
        initial.chain(self.steps.iter().flat_map(|step| &step.sources))
    }

    /// Whether a manifest, action or expectation names the node, which sets it apart from its
    /// like. The only node of a cluster counts as named.
    fn names_node(&self, name: &str) -> bool {
        self.nodes.len() == 1 || self.named_nodes.contains(name)
    }

    /// The nodes' names, in groups whose members nothing in the scenario tells apart: they are
    /// declared alike, and never named.
    pub fn alike_nodes(&self) -> Vec<Vec<&Str>> {
        let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
        for NodeSpec { name, labels, taints, cpu, memory, pods } in &self.nodes {
            let sort = (self.names_node(name).then_some(name), labels, taints, cpu, memory, pods);
            let place = *places.entry(sort).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(name);
        }
        groups
    }

    /// Whether it can show on which nodes the pods of a step land; 0 stands for `objects`.
    pub fn sees_placement(&self, step: u32) -> bool {
        self.last_placement_seen >= Some(step)
    }
}
