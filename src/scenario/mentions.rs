//! Which nodes and numbered pods a scenario names. The search tells only those from their like.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Action, Field, Scenario, Source, Step};
use crate::value::{Str, Value};

/// Fills in `scenario.handles` and the named nodes. Prose names nothing.
pub(super) fn collect(scenario: &mut Scenario) {
    let mut handles = Vec::new();
    visit_actions(scenario, &mut |text| {
        if text.contains('#') {
            handles.extend(words(text).filter(|word| is_numbered(word)).map(Str::new));
        }
    });
    handles.sort();
    handles.dedup();
    scenario.handles = handles;
    if scenario.nodes.len() > 1 {
        scenario.named_nodes = named_nodes(scenario);
        scenario.last_placement_seen =
            scenario.steps.iter().rev().find_map(|step| placement_seen_by(scenario, step));
    }
}

impl Scenario {
    /// Tells apart what `text` names, for a step that is yet to come. True if that is anything new,
    /// in which case the steps so far must be run again.
    pub fn foresee(&mut self, text: &str) -> bool {
        let before = (self.handles.len(), self.named_nodes.len(), self.last_placement_seen);
        for word in words(text) {
            if let (true, Err(at)) = (is_numbered(word), self.handles.binary_search(&word.into())) {
                self.handles.insert(at, word.into());
            } else if self.nodes.len() > 1 && self.nodes.iter().any(|node| node.name == word) {
                self.named_nodes.insert(word.into());
                self.last_placement_seen = Some(u32::MAX);
            } else if self.nodes.len() > 1 && matches!(word, "drain" | "NoExecute") {
                self.last_placement_seen = Some(u32::MAX);
            }
        }
        before != (self.handles.len(), self.named_nodes.len(), self.last_placement_seen)
    }
}

impl Step {
    /// The names with a number that the step holds, such as `web-#2` and `web-#1-#any`, sorted.
    pub fn handles(&self) -> Vec<Str> {
        let has_number = |word: &&str| is_numbered(word.trim_end_matches("-#any"));
        let mut handles = BTreeSet::new();
        visit_step(self, &mut |text| handles.extend(words(text).filter(has_number).map(Str::new)));
        handles.into_iter().collect()
    }
}

fn named_nodes(scenario: &Scenario) -> FxHashSet<Str> {
    let nodes: FxHashSet<&str> = scenario.nodes.iter().map(|node| node.name.as_str()).collect();
    let mut named = FxHashSet::default();
    let mut note = |text: &str| {
        named.extend(words(text).filter(|word| nodes.contains(word)).map(Str::new));
    };
    visit_actions(scenario, &mut note);
    for prediction in scenario.steps.iter().flat_map(|step| &step.expect).flat_map(|e| &e.any_of) {
        let placed = prediction.pods.iter().flatten().filter_map(|row| row.node.as_ref()?.as_ref());
        placed.chain(&prediction.output).chain(&prediction.message).for_each(|text| note(text));
    }
    named
}

/// A step sees its own placement if it expects or asks it, and the last step's if it clears a node.
fn placement_seen_by(scenario: &Scenario, step: &Step) -> Option<u32> {
    let names_node = |text: &str| words(text).any(|word| scenario.named_nodes.contains(word));
    let is_expected = step.expect.iter().flat_map(|expect| &expect.any_of).any(|prediction| {
        prediction.pods.iter().flatten().any(|row| matches!(row.node, Some(Some(_))))
            || prediction.output.iter().any(|text| names_node(text))
    });
    if is_expected || step.ask.as_ref().is_some_and(|ask| ask.asked.has(Field::Node)) {
        return Some(step.number);
    }
    let clears_node = match &step.action {
        Action::NodeDown(_) => true,
        Action::Run { line, .. } => words(line).any(|word| {
            matches!(word, "drain" | "NoExecute") || (word == "delete" && names_node(line))
        }),
        _ => false,
    };
    clears_node.then(|| step.number - 1)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-.#".contains(letter);
    text.split(move |letter| !is_in_name(letter)).map(|word| word.trim_matches(['.', '#']))
}

fn is_numbered(word: &str) -> bool {
    word.rsplit_once("-#").is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}

/// Visits every text that reaches the cluster.
fn visit_actions(scenario: &Scenario, visit: &mut impl FnMut(&str)) {
    scenario.objects.iter().for_each(|initial| visit_sources(&initial.sources, visit));
    scenario.steps.iter().for_each(|step| visit_step(step, visit));
}

fn visit_step(step: &Step, visit: &mut impl FnMut(&str)) {
    match &step.action {
        Action::Run { line: text, .. }
        | Action::NodeDown(text)
        | Action::NodeUp(text)
        | Action::Ready(text)
        | Action::Unready(text)
        | Action::Exit { pod: text, .. }
        | Action::Evict(text) => visit(text),
        Action::Apply { .. } | Action::Wait(_) | Action::Load { .. } => {}
    }
    visit_sources(&step.sources, visit);
}

fn visit_sources(sources: &[Source], visit: &mut impl FnMut(&str)) {
    for source in sources {
        match source {
            Source::File { text, .. } => visit(text),
            Source::Manifest(value) | Source::Edit(value) => visit_strings(value, visit),
        }
    }
}

fn visit_strings(value: &Value, visit: &mut impl FnMut(&str)) {
    match value {
        Value::Str(text) => visit(text),
        Value::List(items) => items.iter().for_each(|item| visit_strings(item, visit)),
        Value::Map(map) => map.iter().for_each(|(_, item)| visit_strings(item, visit)),
        _ => {}
    }
}
