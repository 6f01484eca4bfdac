//! Every way that a cluster can settle after each step of a scenario.

mod action;
mod branch;
mod budget;
mod class;
mod daemon_mood;
mod distinct;
mod family;
mod mood;
mod open_places;
mod order;
mod path;
mod paused;
mod replay;
mod settle;
mod world;

use std::iter::repeat_n;

use action::Ends;
use budget::Budget;
use distinct::Novelty;
use order::Order;
use path::Path;
pub use paused::Paused;
use settle::{Search, Visited};
use world::World;

use crate::api::{Kind, quantity};
use crate::cluster::{Belief, Cluster, Halt, NodeSetup, Room, Setting, Work, handles_in};
use crate::outcome::{Outcome, Reason, observe, reasons};
use crate::scenario::{Action, Initial, Scenario, Step};
use crate::source::{Diagnostic, Span};
use crate::value::Str;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether to render what commands print on standard output.
    pub output: bool,
    /// Whether to keep the reason for each write.
    pub trace: bool,
    /// Whether the trace also keeps what each turn changed, so that a step can be replayed.
    pub turns: bool,
    /// Tries every order of the controllers, with no shortcut. For checking the shortcuts.
    pub every_order: bool,
    /// Runs the controllers with one rule switched, as a misconception has it.
    pub belief: Option<Belief>,
    /// Halves the limits of the search this many times, so that a test reaches them quickly.
    pub halvings: u32,
}

#[derive(Clone, Debug, Default)]
pub struct StepResult {
    /// Never empty.
    pub outcomes: Vec<Outcome>,
    /// Those that only swap nodes which are alike after this step, but not throughout the scenario.
    /// A step that asks for nodes has them among its outcomes.
    pub mirrored: Vec<Outcome>,
    /// With [`Options::trace`], one way to each outcome; otherwise empty.
    pub reasons: Vec<Vec<Reason>>,
    /// With [`Options::trace`], the state at the end of each of those ways.
    pub clusters: Vec<Cluster>,
}

impl StepResult {
    /// The outcomes, for a reader that cares which node is which.
    pub fn placements(&self) -> impl Iterator<Item = &Outcome> + Clone {
        self.outcomes.iter().chain(&self.mirrored)
    }
}

/// The outcomes of each step, or why the scenario has none.
pub fn run(scenario: &Scenario, options: &Options) -> Result<Vec<StepResult>, Diagnostic> {
    let mut exploration = Exploration::start(scenario, *options)?;
    scenario.steps.iter().map(|step| exploration.step(step)).collect()
}

/// A scenario under way: every state that its cluster can be in.
#[derive(Clone)]
pub struct Exploration<'a> {
    scenario: &'a Scenario,
    options: Options,
    worlds: Vec<World>,
    budget: Budget,
}

impl<'a> Exploration<'a> {
    /// Sets up the nodes and applies the initial objects.
    pub fn start(scenario: &'a Scenario, options: Options) -> Result<Self, Diagnostic> {
        let cluster = new_cluster(scenario, options);
        let budget = Budget::new(cluster.setting(), options.every_order);
        let worlds = vec![World::new(cluster)];
        let mut exploration = Exploration { scenario, options, worlds, budget };
        for initial in &scenario.objects {
            exploration.apply(initial).map_err(|halt| diagnose(scenario, initial.span, halt))?;
        }
        Ok(exploration)
    }

    /// Does the next step.
    pub fn step(&mut self, step: &Step) -> Result<StepResult, Diagnostic> {
        self.try_step(step).map_err(|halt| diagnose(self.scenario, step.span, halt))
    }

    /// The states that the cluster can be in now.
    pub fn clusters(&self) -> impl Iterator<Item = &Cluster> {
        self.worlds.iter().map(|world| &world.cluster)
    }

    /// Goes on from only the states that `is_wanted`, if there is one.
    pub fn prefer(&mut self, is_wanted: impl Fn(&Cluster) -> bool) {
        if self.clusters().any(&is_wanted) {
            self.worlds.retain(|world| is_wanted(&world.cluster));
        }
    }

    /// The search of step `number`, and the worlds as that step begins; 0 stands for `objects`.
    fn begin(&mut self, number: u32) -> Result<(Search, Vec<World>), Halt> {
        let order = Order::new(self.options.every_order, self.scenario.sees_placement(number));
        let mut search = Search::new(order, self.budget.clone());
        let objects = self.clusters().map(Cluster::object_count).sum();
        search.budget.begin_step(objects, self.scenario.objects.len() + self.scenario.steps.len());
        let mut worlds = std::mem::take(&mut self.worlds);
        // Only the nodes of a new cluster have yet to be looked at.
        if let Some(new) = worlds.pop_if(|world| !world.cluster.changes().is_empty()) {
            search.settle(new, &mut Visited::default(), &mut worlds)?;
        }
        for world in &mut worlds {
            // What callers have read of it between the steps is no part of the search.
            world.cluster.take_work();
            world.cluster.begin_step(number);
        }
        Ok((search, worlds))
    }

    fn apply(&mut self, initial: &Initial) -> Result<(), Halt> {
        let (mut search, worlds) = self.begin(0)?;
        let ends = action::run(&initial.command, worlds, false, &mut search)?;
        let (mut visited, mut settled) = (Visited::default(), Vec::new());
        let all = ends.len();
        for (nth, (world, reply)) in ends.into_iter().enumerate() {
            if reply.rejected {
                return Err(Halt::Invalid {
                    cause: format!("an initial object is refused: {}", reply.message.trim_end()),
                    fix: "correct the manifest, or make it a step with `expect: {rejected: true}`"
                        .into(),
                });
            }
            search.budget.begin_state(nth, all);
            search.settle(world, &mut visited, &mut settled)?;
        }
        self.worlds = if all > 1 { search.merge(settled)? } else { settled };
        self.budget = search.budget;
        Ok(())
    }

    fn try_step(&mut self, step: &Step) -> Result<StepResult, Halt> {
        self.refuse_unsure_handles(step)?;
        let (mut search, worlds) = self.begin(step.number)?;
        if step.reads_path() {
            search.path = Some(Path::starting_at(&worlds, self.options.every_order));
        }
        let ends: Ends = action::perform(&step.action, worlds, self.options.output, &mut search)?;
        let (mut result, mut seen) = (StepResult::default(), distinct::Seen::new(step));
        let all = ends.len();
        // One state is two outcomes if the command is refused on only one way there.
        let (mut visited, mut settled) = ([Visited::default(), Visited::default()], Vec::new());
        for (nth, (world, reply)) in ends.into_iter().enumerate() {
            let first = settled.len();
            search.budget.begin_state(nth, all);
            search.settle(world, &mut visited[usize::from(reply.rejected)], &mut settled)?;
            let is_alone = all == 1 && settled.len() == 1;
            let found = &settled[first..];
            for (World { cluster, .. }, reply) in found.iter().zip(repeat_n(reply, found.len())) {
                let outcome = observe(cluster, reply);
                let rows = outcome.pods.len() + outcome.workloads.len();
                cluster.count(Work::Row, rows);
                search.budget.pay_for_way(cluster)?;
                search.budget.is_on_first_way = false;
                let novelty = if is_alone { Novelty::New } else { seen.insert(&outcome, cluster) };
                if novelty != Novelty::None {
                    search.budget.add_rows(cluster, rows)?;
                }
                match novelty {
                    Novelty::New => {
                        result.outcomes.push(outcome);
                        result.clusters.extend(self.options.trace.then(|| cluster.clone()));
                    }
                    Novelty::Mirrored => result.mirrored.push(outcome),
                    Novelty::None => {}
                }
            }
        }
        self.worlds = if all > 1 { search.merge(settled)? } else { settled };
        self.budget = search.budget;
        if let Some(path) = &search.path {
            let outcomes = result.outcomes.iter_mut().chain(&mut result.mirrored);
            outcomes.for_each(|outcome| outcome.path = path.rows(outcome));
        }
        result.reasons = result.clusters.iter().map(|each| reasons(each, step.number)).collect();
        Ok(result)
    }

    /// A numbered pod that exists in some states only has lost a tie in the others.
    fn refuse_unsure_handles(&self, step: &Step) -> Result<(), Halt> {
        // Under a belief, a command that misses its pod is simply refused.
        if self.worlds.len() == 1
            || self.options.belief.is_some()
            || self.scenario.handles.is_empty()
        {
            return Ok(());
        }
        let line = step.action.to_string();
        for handle in handles_in(&line) {
            let lives = |cluster: &Cluster| cluster.all(Kind::Pod).any(|pod| pod.name() == handle);
            if self.clusters().any(lives) && !self.clusters().all(lives) {
                let prefix = handle.rsplit_once('#').map_or("", |(prefix, _)| prefix);
                return Err(Halt::Invalid {
                    cause: format!(
                        "pod {handle} may not exist here: it may have lost a tie to a pod like it"
                    ),
                    fix: format!("write {prefix}#any for any one of them"),
                });
            }
        }
        Ok(())
    }
}

fn new_cluster(scenario: &Scenario, options: Options) -> Cluster {
    let expected =
        scenario.steps.iter().flat_map(distinct::expected_pods).filter_map(|row| row.name.as_ref());
    let numbered = expected.filter(|name| name.contains('#') && !name.ends_with('*'));
    let sorts = scenario.alike_nodes().into_iter().zip(0..);
    let sorts =
        sorts.flat_map(|(nodes, sort)| nodes.into_iter().map(move |node| (node.clone(), sort)));
    let reads_events =
        |step: &Step| matches!(&step.action, Action::Run { command, .. } if command.reads_events());
    let setting = Setting {
        images: scenario.images.clone(),
        named_handles: scenario.handles.iter().chain(numbered).cloned().collect(),
        node_sorts: sorts.collect(),
        trace: options.trace || (options.output && scenario.steps.iter().any(reads_events)),
        turns: options.turns,
        belief: options.belief,
        halvings: options.halvings,
    };
    let milli = |amount: &Option<Str>| quantity::milli(&amount.clone()?.into());
    let nodes = scenario.nodes.iter().map(|node| NodeSetup {
        name: node.name.clone(),
        labels: node.labels.clone(),
        taints: node.taints.clone(),
        room: Room { cpu: milli(&node.cpu), memory: milli(&node.memory), pods: milli(&node.pods) },
    });
    Cluster::new(setting, nodes)
}

fn diagnose(scenario: &Scenario, span: Span, halt: Halt) -> Diagnostic {
    let at = |cause: String| Diagnostic::new(&scenario.path, span, cause);
    match halt {
        Halt::Unmodelled(what) => at(format!("kubedrill does not model {what}"))
            .with_fix("leave it out of the scenario; docs/fidelity.md lists what is modelled"),
        Halt::Invalid { cause, fix } => at(cause).with_fix(fix),
        Halt::Merged => unreachable!("a merged branch ends where commands are replayed"),
    }
}
