//! A scenario that grows a step at a time, with the cluster after each.

use itertools::Itertools;

use super::document::Doc;
use super::draft::{Draft, idle_step};
use super::shelf::{Lender, Texts};
use super::{problem, replace_argument, unplaced};
use crate::cluster::Cluster;
use crate::explore::{Exploration, Options, Paused};
use crate::kubectl::{Files, NoFiles};
use crate::limits;
use crate::outcome::Outcome;
use crate::scenario::{Action, Scenario, Step};
use crate::value::Str;

pub struct Session {
    pub(super) draft: Draft,
    pub(super) scenario: Scenario,
    /// Files that exist only here: the first scenario's, and those from heredocs.
    pub(super) written: Texts,
    /// Before the first step, and after each.
    states: Vec<Paused>,
    /// Per step, the files that it was the first to read.
    first_reads: Vec<Vec<Str>>,
    /// Texts that name pods and nodes, each with the number of its step, or 0.
    mentions: Vec<(usize, String)>,
}

impl Session {
    /// An empty cluster of one node.
    pub fn empty() -> Result<Session, String> {
        Session::start(Draft::empty())
    }

    /// The cluster after the last step of the scenario in `text`.
    pub fn from_file(path: &str, text: &str, disk: &dyn Files) -> Result<Session, String> {
        let nothing = Texts::new();
        let lender = Lender::new(&nothing, disk);
        let scenario = Scenario::read(path, text, &lender).map_err(|all| all.iter().join("\n"))?;
        let mut draft = Draft::of(text);
        // Files beside the scenario are left out, so that a command sees their latest text.
        let written = draft.files.texts.clone();
        // Those of every variant, with their placeholders still in them.
        for (name, text) in lender.into_reads().into_iter().flat_map(|read| read.files) {
            draft.files.texts.entry(name).or_insert(text);
        }
        draft.close_read_folders();
        let session = Session::start(draft).map_err(|why| {
            let placed = crate::explore::run(&scenario, &Options::default()).err();
            placed.map_or(why, |found| found.to_string())
        })?;
        Ok(Session { written, ..session })
    }

    fn start(draft: Draft) -> Result<Session, String> {
        let first_reads = vec![Vec::new(); draft.steps.len()];
        let (scenario, written, states, mentions) = Default::default();
        let mut session = Session { draft, scenario, written, states, first_reads, mentions };
        session.run_again()?;
        Ok(session)
    }

    /// The values that typed steps are tried with, if the scenario has parameters.
    pub fn variant(&self) -> Option<String> {
        self.scenario.has_parameters().then(|| self.scenario.variant.to_string())
    }

    /// Learns what later lines name, so that none of them has to run the earlier steps again.
    pub fn foresee(&mut self, text: String) {
        self.mentions.push((0, text));
        if self.run_again().is_err() {
            self.mentions.pop();
        }
    }

    /// Runs the draft from its start, and gives the last step's outcomes. An error changes nothing.
    fn run_again(&mut self) -> Result<Vec<Outcome>, String> {
        let mut scenario = self.draft.read()?;
        for (_, text) in &self.mentions {
            scenario.foresee(text);
        }
        let options = Options { output: true, ..Options::default() };
        let mut exploration =
            Exploration::start(&scenario, options).map_err(|it| unplaced([it]))?;
        let (mut states, mut outcomes) = (vec![exploration.paused()], Vec::new());
        for step in &scenario.steps {
            outcomes = exploration.step(step).map_err(|it| unplaced([it]))?.outcomes;
            states.push(exploration.paused());
        }
        (self.scenario, self.states) = (scenario, states);
        Ok(outcomes)
    }

    /// The states that the cluster can be in now; never none.
    pub(super) fn clusters(&self) -> impl Iterator<Item = &Cluster> {
        self.states.last().into_iter().flat_map(Paused::clusters)
    }

    /// Does one more step, and gives its outcomes. An error changes nothing.
    pub(super) fn step(&mut self, mut doc: Doc, disk: &dyn Files) -> Result<Vec<Outcome>, String> {
        let number = self.draft.steps.len() + 1;
        if number > limits::STEPS {
            let cause = format!("a scenario has at most {} steps", limits::STEPS);
            return Err(problem(cause, "save this one, and start another"));
        }
        let lender = Lender::new(&self.written, disk);
        let mut step = self.draft.read_alone(&doc, &lender)?.steps.remove(0);
        step.number = number as u32;
        let (reads, mut added) = (lender.into_reads(), Vec::new());
        let mut kept = Ok(());
        for read in &reads {
            let moved = self.draft.files.keep(read, &mut added);
            let Ok(Some(moved)) = moved else {
                kept = kept.and(moved.map(drop));
                continue;
            };
            let line = doc.get("run").and_then(Doc::as_str).unwrap_or_default();
            let line = replace_argument(line, &read.argument, &moved);
            if !line.contains(&moved) {
                kept = Err(problem("a file has changed since a step read it", "write `-f NAME`"));
            }
            doc.set("run", Doc::text(line));
        }
        let mut text = doc.write();
        text.extend(added.iter().map(|file| self.draft.files.texts[file].as_str()));
        self.draft.steps.push(doc);
        self.first_reads.push(added);
        let outcomes = kept.and_then(|()| self.advance(step, text));
        if outcomes.is_err() {
            self.forget_last();
        }
        outcomes
    }

    fn advance(&mut self, step: Step, text: String) -> Result<Vec<Outcome>, String> {
        let reads_events = |step: &Step| matches!(&step.action, Action::Run { command, .. } if command.reads_events());
        let lacks_events = reads_events(&step) && !self.clusters().all(|it| it.setting().trace);
        // A step that was read alone still has the placeholders of the files that it reads.
        if self.scenario.foresee(&text) || lacks_events || self.scenario.has_parameters() {
            self.mentions.push((step.number as usize, text));
            return self.run_again();
        }
        let mut exploration = self.states[self.states.len() - 1].resume(&self.scenario);
        let outcomes = exploration.step(&step).map_err(|it| unplaced([it]))?.outcomes;
        self.states.push(exploration.paused());
        self.scenario.steps.push(step);
        Ok(outcomes)
    }

    /// Takes back the last step, and gives its action.
    pub(super) fn undo(&mut self) -> Option<String> {
        let action = self.scenario.steps.last()?.action.to_string();
        self.forget_last();
        Some(action)
    }

    fn forget_last(&mut self) {
        self.draft.steps.pop();
        for file in self.first_reads.pop().unwrap_or_default() {
            self.draft.files.texts.remove(&file);
        }
        let left = self.draft.steps.len();
        self.scenario.steps.truncate(left);
        self.states.truncate(left + 1);
        if self.mentions.pop_if(|(number, _)| *number > left).is_some() {
            // On an error the states stay, and only tell more pods apart than they need to.
            let _ = self.run_again();
        }
    }

    /// Sets `nodes` or `images`, which hold from the start.
    pub(super) fn set_cluster(&mut self, key: &str, value: Doc) -> Result<(), String> {
        let before = self.draft.head.clone();
        self.draft.head.set(key, value);
        self.run_again().map(drop).inspect_err(|_| self.draft.head = before)
    }

    /// Sets a key of the last step that does not change what it does.
    pub(super) fn annotate(&mut self, key: &str, value: Doc) -> Result<(), String> {
        let mut trial = idle_step();
        trial.set(key, value.clone());
        self.draft.read_alone(&trial, &NoFiles)?;
        let Some((last, earlier)) = self.draft.steps.split_last_mut() else {
            return Err(problem("there is no step yet", format!("type `{key}` after its step")));
        };
        let id = value.as_str().filter(|_| key == "id");
        let is_taken =
            |id| earlier.iter().any(|step| step.get("id").and_then(Doc::as_str) == Some(id));
        if id.is_some_and(|id| is_taken(id) || id.parse::<u32>().is_ok()) {
            return Err(problem(
                "that id is a step's number or another step's id",
                "choose another",
            ));
        }
        last.set(key, value);
        Ok(())
    }
}
