//! What a real cluster did with a scenario, and its text form: a `NAME.recorded` file.

mod rows;

use std::collections::BTreeSet;
use std::fmt;

pub use rows::{Rows, compared, compares_nodes, difference, in_node_order, rows};

use crate::cluster::lasting_digest;
use crate::outcome::Outcome;
use crate::scenario::{Scenario, Source};
use crate::source::{Diagnostic, Span};

pub const EXTENSION: &str = "recorded";

/// Every run of one scenario on one version of Kubernetes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    pub kubernetes: String,
    /// The [`fingerprint`] of the scenario when it was recorded.
    pub scenario: Option<String>,
    pub steps: Vec<RecordedStep>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordedStep {
    /// The lines of standard output in the first run.
    pub output: Vec<String>,
    /// The lines of standard error in the first run.
    pub message: Vec<String>,
    /// The text held paths, log lines or the fields of Go structs, which kubedrill does not print.
    pub text_not_kept: bool,
    pub outcomes: BTreeSet<Rows>,
}

/// Changes with whatever reaches the cluster, and not with prose or expectations.
pub fn fingerprint(scenario: &Scenario) -> String {
    let nodes = scenario.nodes.iter().map(|node| {
        let room = [&node.cpu, &node.memory, &node.pods];
        serde_json::json!([node.name, node.labels, node.taints, room]).to_string()
    });
    let images = scenario.images.iter().map(|(image, behaviour)| format!("{image}{behaviour:?}"));
    let actions = scenario.steps.iter().map(|step| step.action.to_string());
    let sources = scenario.sources().map(|source| match source {
        Source::File { text, .. } => text.replace('\r', ""),
        Source::Manifest(value) | Source::Edit(value) => value.to_json(),
    });
    let bytes = nodes.chain(images).chain(actions).chain(sources).flat_map(String::into_bytes);
    format!("{:08x}", lasting_digest(0x811c_9dc5, bytes))
}

impl Recording {
    pub fn parse(path: &str, text: &str) -> Result<Recording, Diagnostic> {
        let mut recording = Recording::default();
        let mut outcome: Option<Rows> = None;
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            if let (Some(row), Some(rows)) = (line.strip_prefix("  "), &mut outcome) {
                rows.push(row.trim_end().into());
                continue;
            }
            recording.add(outcome.take());
            if line.trim_end() == "outcome" && !recording.steps.is_empty() {
                outcome = Some(Rows::new());
            } else if recording.read_line(line.trim_end()).is_none() {
                let span = Span { line: number, column: 1 };
                let problem = Diagnostic::new(path, span, "this is no line of a recording");
                return Err(problem.with_fix("delete the file, and record it again"));
            }
        }
        recording.add(outcome);
        if recording.steps.iter().any(|step| step.outcomes.is_empty()) {
            let problem = Diagnostic::new(path, None, "a step of the recording has no outcome");
            return Err(problem.with_fix("delete the file, and record it again"));
        }
        Ok(recording)
    }

    fn add(&mut self, outcome: Option<Rows>) {
        self.steps.last_mut().into_iter().zip(outcome).for_each(|(step, rows)| {
            step.outcomes.insert(rows);
        });
    }

    fn read_line(&mut self, line: &str) -> Option<()> {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("kubernetes", version) => self.kubernetes = version.into(),
            ("scenario", fingerprint) => self.scenario = Some(fingerprint.into()),
            ("step", _) => self.steps.push(RecordedStep::default()),
            (">", text) => self.steps.last_mut()?.output.push(text.into()),
            ("!", text) => self.steps.last_mut()?.message.push(text.into()),
            ("text", "not kept") => self.steps.last_mut()?.text_not_kept = true,
            ("as", "before") => {
                let (step, earlier) = self.steps.split_last_mut()?;
                step.outcomes = earlier.last()?.outcomes.clone();
            }
            _ => return None,
        }
        Some(())
    }

    /// Whether the scenario is still the one that was recorded.
    pub fn is_of(&self, scenario: &Scenario) -> bool {
        self.steps.len() == scenario.steps.len()
            && self.scenario.as_ref().is_none_or(|known| *known == fingerprint(scenario))
    }

    /// An outcome's rows, without endpoints if the recording says nothing of any.
    pub fn comparable(&self, scenario: &Scenario, outcome: &Outcome) -> Rows {
        let is_service = |row: &String| row.contains(rows::ENDPOINTS);
        let mut rows = compared(scenario, outcome);
        if !self.steps.iter().flat_map(|step| &step.outcomes).flatten().any(is_service) {
            rows.retain(|row| !is_service(row));
        }
        rows
    }

    /// Adds the outcomes of a later run of the same scenario.
    pub fn merge(&mut self, later: Recording) {
        for (step, later) in self.steps.iter_mut().zip(later.steps) {
            step.outcomes.extend(later.outcomes);
        }
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "kubernetes {}", self.kubernetes)?;
        self.scenario.iter().try_for_each(|known| writeln!(out, "scenario {known}"))?;
        let mut before = None;
        for (step, number) in self.steps.iter().zip(1..) {
            writeln!(out, "step {number}")?;
            if step.text_not_kept {
                writeln!(out, "text not kept")?;
            }
            step.output.iter().try_for_each(|line| writeln!(out, "> {line}"))?;
            step.message.iter().try_for_each(|line| writeln!(out, "! {line}"))?;
            if before.replace(&step.outcomes) == Some(&step.outcomes) {
                writeln!(out, "as before")?;
                continue;
            }
            for rows in &step.outcomes {
                writeln!(out, "outcome")?;
                rows.iter().try_for_each(|row| writeln!(out, "  {row}"))?;
            }
        }
        Ok(())
    }
}
