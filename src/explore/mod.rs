//! Every way that a cluster can settle after each step of a scenario.

mod action;
mod daemon_mood;
mod distinct;
mod mood;
mod order;
mod path;
mod paused;
mod replay;
mod rivals;
mod settle;
mod stateful_set;
mod unnoticed;
mod world;

use action::Ends;
use path::Path;
pub use paused::Paused;
use settle::{Search, Visited};
use world::World;

use crate::api::{Kind, quantity};
use crate::cluster::{Belief, Cluster, Halt, NodeSetup, Room, Setting, handles_in};
use crate::limits;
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
}

#[derive(Clone, Debug, Default)]
pub struct StepResult {
    /// Never empty.
    pub outcomes: Vec<Outcome>,
    /// With [`Options::trace`], one way to each outcome; otherwise empty.
    pub reasons: Vec<Vec<Reason>>,
    /// With [`Options::trace`], the state at the end of each of those ways.
    pub clusters: Vec<Cluster>,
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
    /// The pods and workloads in all outcomes so far.
    rows: usize,
}

impl<'a> Exploration<'a> {
    /// Sets up the nodes and applies the initial objects.
    pub fn start(scenario: &'a Scenario, options: Options) -> Result<Self, Diagnostic> {
        let worlds = vec![World::new(new_cluster(scenario, options))];
        let mut exploration = Exploration { scenario, options, worlds, rows: 0 };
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

    fn search(&self, step: u32) -> Search {
        Search::new(self.options.every_order, self.scenario.sees_placement(step))
    }

    fn begin(&mut self, number: u32, search: &mut Search) -> Result<Vec<World>, Halt> {
        let mut worlds = Vec::with_capacity(self.worlds.len());
        for mut world in self.worlds.drain(..) {
            // Only the nodes of a new cluster have yet to be looked at.
            match world.cluster.changes().is_empty() {
                true => {
                    world.cluster.begin_step(number);
                    worlds.push(world);
                }
                false => {
                    search.settle(world, &mut worlds)?;
                    worlds.iter_mut().for_each(|world| world.cluster.begin_step(number));
                }
            }
        }
        Ok(worlds)
    }

    fn apply(&mut self, initial: &Initial) -> Result<(), Halt> {
        let mut search = self.search(0);
        let worlds = self.begin(0, &mut search)?;
        let mut visited = Visited::default();
        for (world, reply) in action::run(&initial.command, worlds, false, &mut search)? {
            if reply.rejected {
                return Err(Halt::Invalid {
                    cause: format!("an initial object is refused: {}", reply.message.trim_end()),
                    fix: "correct the manifest, or make it a step with `expect: {rejected: true}`"
                        .into(),
                });
            }
            search.settle_beyond(world, &mut visited, &mut self.worlds)?;
        }
        self.worlds = search.merge(std::mem::take(&mut self.worlds))?;
        Ok(())
    }

    fn try_step(&mut self, step: &Step) -> Result<StepResult, Halt> {
        self.refuse_unsure_handles(step)?;
        let mut search = self.search(step.number);
        let worlds = self.begin(step.number, &mut search)?;
        if step.reads_path() {
            search.path = Some(Path::starting_at(&worlds, self.options.every_order));
        }
        let ends: Ends = action::perform(&step.action, worlds, self.options.output, &mut search)?;
        let (mut outcomes, mut seen) = (Vec::new(), distinct::Seen::default());
        let mut clusters = Vec::new();
        let has_several_ends = ends.len() > 1;
        // One state is two outcomes if the command is refused on only one way there.
        let mut visited = [Visited::default(), Visited::default()];
        for (world, reply) in ends {
            let first = self.worlds.len();
            let visited = &mut visited[usize::from(reply.rejected)];
            search.settle_beyond(world, visited, &mut self.worlds)?;
            let settled = &self.worlds[first..];
            for (world, reply) in settled.iter().zip(std::iter::repeat_n(reply, settled.len())) {
                let outcome = observe(&world.cluster, reply);
                let is_alone = !has_several_ends && settled.len() == 1;
                if is_alone || seen.insert(&outcome, &world.cluster, step) {
                    self.rows += outcome.pods.len() + outcome.workloads.len();
                    outcomes.push(outcome);
                    clusters.extend(self.options.trace.then(|| world.cluster.clone()));
                }
            }
        }
        if self.rows > limits::OUTCOME_ROWS {
            return Err(too_many_rows());
        }
        if has_several_ends {
            self.worlds = search.merge(std::mem::take(&mut self.worlds))?;
        }
        if let Some(path) = &search.path {
            outcomes.iter_mut().for_each(|outcome| outcome.path = path.rows(outcome));
        }
        let reasons = clusters.iter().map(|cluster| reasons(cluster, step.number)).collect();
        Ok(StepResult { outcomes, reasons, clusters })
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
    let node_names = scenario.nodes.iter().map(|node| &node.name);
    let reads_events =
        |step: &Step| matches!(&step.action, Action::Run { command, .. } if command.reads_events());
    let setting = Setting {
        images: scenario.images.clone(),
        named_handles: scenario.handles.iter().chain(numbered).cloned().collect(),
        named_nodes: node_names.filter(|name| scenario.names_node(name)).cloned().collect(),
        trace: options.trace || (options.output && scenario.steps.iter().any(reads_events)),
        turns: options.turns,
        belief: options.belief,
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

fn too_many_rows() -> Halt {
    let limit = limits::OUTCOME_ROWS;
    Halt::Invalid {
        cause: format!("the outcomes up to here are over the limit of {limit} pods and workloads"),
        fix: "use fewer replicas or fewer steps".into(),
    }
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
