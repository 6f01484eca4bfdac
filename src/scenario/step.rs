//! One step of a scenario, and its action.

use std::fmt;

use itertools::Itertools;

use super::cells::kind_called;
use super::files::Shelf;
use super::forms::{ExitForm, LoadForm, StepForm};
use super::wording::quoted;
use super::{Ask, Code, Expect, Findings, NodeSpec, Source, allow};
use crate::api::{Kind, quantity};
use crate::kubectl::Command;
use crate::kubectl::line::duration;
use crate::lang::Prose;
use crate::limits;
use crate::source::Span;
use crate::value::{Str, Value};
use crate::yaml::Node;

/// The keys that are actions: all after the seven that [`StepReader::step`] takes by name.
const ACTIONS: &[&str] = StepForm::KEYS.as_slice().split_at(7).1;

/// One action, after which the cluster settles.
#[derive(Clone, Debug)]
pub struct Step {
    /// As given, or else the number.
    pub id: Str,
    /// Counts from 1.
    pub number: u32,
    pub span: Span,
    /// Shown to students before they answer.
    pub note: Option<Prose>,
    /// Shown to students after grading.
    pub explanation: Option<Prose>,
    pub action: Action,
    /// The files, manifests and edit that the action reads.
    pub sources: Vec<Source>,
    pub expect: Option<Expect>,
    pub ask: Option<Ask>,
    /// The warnings of `kubedrill check` that the author accepts here.
    pub allow: Vec<Code>,
}

/// What a step does.
#[derive(Clone, Debug)]
pub enum Action {
    /// A kubectl command line, without a leading `$ `.
    Run {
        line: Str,
        command: Command,
    },
    /// Inline manifests; `objects` lists them as `Kind/name`.
    Apply {
        objects: Str,
        command: Command,
    },
    /// Moves the clock by this many seconds.
    Wait(u64),
    NodeDown(Str),
    NodeUp(Str),
    Ready(Str),
    Unready(Str),
    Exit {
        pod: Str,
        code: i32,
    },
    Evict(Str),
    /// Sets the CPU that all of a workload's pods are asked for together.
    Load {
        kind: Kind,
        name: Str,
        millicores: i64,
    },
}

impl fmt::Display for Action {
    /// The action on one line.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Run { line, .. } => {
                let parts = line.lines().map(|part| part.trim().trim_end_matches(" \\"));
                write!(out, "{}", parts.format(" "))
            }
            Action::Apply { objects, .. } => write!(out, "apply {objects}"),
            Action::Wait(0) => out.write_str("wait 0s"),
            Action::Wait(seconds) => {
                out.write_str("wait ")?;
                let parts = [(seconds / 3600, 'h'), (seconds / 60 % 60, 'm'), (seconds % 60, 's')];
                let mut parts = parts.iter().filter(|(count, _)| *count > 0);
                parts.try_for_each(|(count, unit)| write!(out, "{count}{unit}"))
            }
            Action::NodeDown(node) => write!(out, "node-down {node}"),
            Action::NodeUp(node) => write!(out, "node-up {node}"),
            Action::Ready(pod) => write!(out, "ready {pod}"),
            Action::Unready(pod) => write!(out, "unready {pod}"),
            Action::Exit { pod, code } => write!(out, "exit {pod} with code {code}"),
            Action::Evict(pod) => write!(out, "evict {pod}"),
            Action::Load { kind, name, millicores } => {
                let cpu = quantity::from_milli((*millicores).into(), false);
                write!(out, "load {kind}/{name} with {cpu} CPU")
            }
        }
    }
}

/// Reads steps against what the scenario has declared.
pub(super) struct StepReader<'r, 'p> {
    pub(super) findings: &'r mut Findings<'p>,
    pub(super) shelf: &'r Shelf<'r>,
    pub(super) nodes: &'r [NodeSpec],
}

impl StepReader<'_, '_> {
    pub(super) fn step(&mut self, node: &Node, number: u32) -> Option<Step> {
        if node.entries().is_none() {
            return self.findings.mistyped(node, "a step", "an action, such as `run: kubectl …`");
        }
        let found_before = self.findings.count();
        let [id, note, explanation, expect, ask, allow, edit, actions @ ..] =
            self.findings.fields(node, "a step", StepForm::KEYS);
        let mut actions =
            ACTIONS.iter().zip(actions).filter_map(|(key, value)| Some((*key, value?)));
        let first = actions.next();
        if let (Some((first, _)), Some((second, _))) = (first, actions.next()) {
            let cause = format!("a step with two actions, `{first}` and `{second}`");
            self.findings.add(node.span, cause, "start a new step for the later one, with `- `");
        } else if first.is_none() && self.findings.count() == found_before {
            let fix = format!("add one of: {}", ACTIONS.join(", "));
            self.findings.add(node.span, "a step without an action", fix);
        }
        let id = id.and_then(|id| self.findings.word(id, "`id`"));
        let note = self.findings.prose(note, "`note`");
        let explanation = self.findings.prose(explanation, "`explanation`");
        let expect = expect.map(|expect| Expect::read(self.findings, expect, number));
        let ask = ask.and_then(|ask| Ask::read(self.findings, ask));
        let allow = allow::read(self.findings, allow, true);
        let (action, sources) = self.action(first?, edit)?;
        let id = id.map_or_else(|| smol_str::format_smolstr!("{number}"), Str::new);
        let span = node.span;
        Some(Step { id, number, span, note, explanation, action, sources, expect, ask, allow })
    }

    fn action(
        &mut self,
        (key, value): (&str, &Node),
        edit: Option<&Node>,
    ) -> Option<(Action, Vec<Source>)> {
        if let Some(edit) = edit.filter(|_| key != "run") {
            self.findings.add(edit.span, "`edit:` goes with `kubectl edit` only", "remove it");
        }
        let action = match key {
            "run" => return self.run(value, edit),
            "apply" => return Some(self.apply(value)),
            "wait" => Action::Wait(self.seconds(value)?),
            "node-down" => Action::NodeDown(self.node(value)?),
            "node-up" => Action::NodeUp(self.node(value)?),
            "ready" => Action::Ready(self.pod(value)?),
            "unready" => Action::Unready(self.pod(value)?),
            "evict" => Action::Evict(self.pod(value)?),
            "load" => self.load(value)?,
            _ => self.exit(value)?,
        };
        Some((action, Vec::new()))
    }

    fn run(&mut self, value: &Node, edit: Option<&Node>) -> Option<(Action, Vec<Source>)> {
        const PATCH: &str = "the change as a map, such as {spec: {replicas: 2}}";
        let edit = edit.map(|edit| self.findings.object(edit, "`edit`", PATCH).unwrap_or_default());
        let line = self.findings.text(value, "`run`")?.trim();
        let line = line.strip_prefix("$ ").unwrap_or(line);
        let parsed = Command::parse(line, edit.clone(), self.shelf);
        let mut sources = self.shelf.take_served();
        sources.extend(edit.map(Source::Edit));
        let command = parsed.map_err(|why| self.findings.add_invalid(value.span, why)).ok()?;
        Some((Action::Run { line: line.into(), command }, sources))
    }

    fn apply(&mut self, value: &Node) -> (Action, Vec<Source>) {
        const WANTED: &str =
            "a manifest or a list of them; for a file, `run: kubectl apply -f FILE`";
        let manifests = self.manifests(value, "`apply`", WANTED);
        let mut objects = smol_str::SmolStrBuilder::new();
        for (at, manifest) in manifests.iter().enumerate() {
            let (kind, name) = (manifest["kind"].text(), manifest["metadata"]["name"].text());
            let slash = if name.is_empty() { "" } else { "/" };
            let parts = [if at == 0 { "" } else { ", " }, kind, slash, name];
            parts.iter().for_each(|part| objects.push_str(part));
        }
        let (command, sources) = apply_inline(manifests);
        (Action::Apply { objects: objects.finish(), command }, sources)
    }

    /// One inline manifest, or a list of them.
    pub(super) fn manifests(&mut self, value: &Node, what: &str, wanted: &str) -> Vec<Value> {
        let items = value.items().unwrap_or(std::slice::from_ref(value));
        if items.is_empty() {
            self.findings.add(value.span, format!("{what} is empty"), format!("write {wanted}"));
        }
        items.iter().filter_map(|item| self.findings.object(item, what, wanted)).collect()
    }

    fn seconds(&mut self, value: &Node) -> Option<u64> {
        const WANTED: &str = "whole seconds with units, such as 90s, 6m or 1h30m";
        match value.text().and_then(|text| duration::parse(text).ok()) {
            Some(seconds) if seconds > limits::WAIT_SECONDS as f64 => {
                let cause =
                    format!("the wait is over the limit of {}h", limits::WAIT_SECONDS / 3600);
                self.findings.add(value.span, cause, "wait less long");
                None
            }
            Some(seconds) if seconds >= 0.0 && (seconds - seconds.round()).abs() < 1e-6 => {
                Some(seconds.round() as u64)
            }
            _ => self.findings.mistyped(value, "`wait`", WANTED),
        }
    }

    fn node(&mut self, value: &Node) -> Option<Str> {
        let name = self.name(value, Kind::Node)?;
        if !self.nodes.iter().any(|node| node.name == name) {
            let known: Vec<&str> = self.nodes.iter().map(|node| node.name.as_str()).collect();
            self.findings.unknown(value.span, "node", &name, &known);
        }
        Some(name)
    }

    fn pod(&mut self, value: &Node) -> Option<Str> {
        let name = self.name(value, Kind::Pod)?;
        if let Some(prefix) = name.strip_suffix("-*") {
            let cause = format!("an action takes one pod, and {} is a pattern", quoted(&name));
            self.findings.add(value.span, cause, format!("write `{prefix}-#any`"));
        }
        Some(name)
    }

    /// A name, bare or after its kind.
    fn name(&mut self, value: &Node, kind: Kind) -> Option<Str> {
        let word = self.findings.word(value, "the action's target")?;
        let named = word.split_once('/').filter(|(prefix, _)| kind_called(prefix) == Some(kind));
        Some(named.map_or(word, |(_, name)| name).into())
    }

    fn load(&mut self, value: &Node) -> Option<Action> {
        const TARGET: &str = "a workload that can be scaled, such as deployment/web";
        let [target, cpu] = self.findings.fields(value, "`load`", LoadForm::KEYS);
        let target = self.findings.required(value, target, "target").and_then(|target| {
            let parts = target.text().and_then(|text| text.trim().split_once('/'));
            let named = parts.and_then(|(kind, name)| Some((kind_called(kind)?, name.into())));
            let scalable = named.filter(|(kind, _)| kind.is_scalable());
            scalable.or_else(|| self.findings.mistyped(target, "`target`", TARGET))
        });
        let cpu = self.findings.required(value, cpu, "cpu")?;
        let milli = cpu.text().and_then(|text| quantity::milli(&text.into()));
        let Some(millicores) = milli.filter(|it| (0..=limits::LOAD_CORES * 1000).contains(it))
        else {
            let wanted = format!("0 to {} cores, such as 900m or 2", limits::LOAD_CORES);
            return self.findings.mistyped(cpu, "`cpu`", &wanted);
        };
        let (kind, name) = target?;
        Some(Action::Load { kind, name, millicores: millicores as i64 })
    }

    fn exit(&mut self, value: &Node) -> Option<Action> {
        let [pod, code] = self.findings.fields(value, "`exit`", ExitForm::KEYS);
        let pod = self.findings.required(value, pod, "pod").and_then(|pod| self.pod(pod));
        let code = self.findings.required(value, code, "code")?;
        let code: u8 = self.findings.number(code, "`code`", "an exit code from 0 to 255")?;
        Some(Action::Exit { pod: pod?, code: code.into() })
    }
}

/// The command that applies `manifests`, and the manifests to show.
pub(super) fn apply_inline(manifests: Vec<Value>) -> (Command, Vec<Source>) {
    let sources = manifests.iter().cloned().map(Source::Manifest).collect();
    (Command::apply_inline(manifests), sources)
}
