//! Reads a scenario file, and tells it from a manifest.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::files::Shelf;
use super::forms::ScenarioForm;
use super::step::{StepReader, apply_inline};
use super::wording::quoted;
use super::{Findings, Initial, Scenario, Step, mentions, nodes, variants};
use crate::cluster::Behaviour;
use crate::kubectl::{Command, Files};
use crate::limits;
use crate::source::Diagnostic;
use crate::value::Str;
use crate::yaml::{self, Node};

pub(super) const BEHAVIOURS: [(&str, Behaviour); 4] = [
    ("pull-error", Behaviour::PullError),
    ("never-ready", Behaviour::NeverReady),
    ("crashes", Behaviour::Crashes),
    ("completes", Behaviour::Completes),
];

/// The word for `behaviour` under `images`.
pub fn behaviour_name(behaviour: Behaviour) -> &'static str {
    BEHAVIOURS.iter().find(|(_, own)| *own == behaviour).map_or("runs", |(name, _)| name)
}

const MANIFEST_KEYS: [&str; 2] = ["apiVersion", "kind"];

const START: &str = "a scenario has `steps:`, with a list of actions under it";

impl Scenario {
    /// The scenario in `text`, or everything that is wrong with it. `path` gives its id, and
    /// `disk` the files that it names but does not hold. With `parameters`, this is the first of
    /// its [`Scenario::variants`].
    pub fn read(path: &str, text: &str, disk: &dyn Files) -> Result<Scenario, Vec<Diagnostic>> {
        Scenario::read_unless_manifest(path, text, disk).unwrap_or_else(|| {
            let cause = "this is a manifest, not a scenario: it has `apiVersion` or `kind`";
            let fix = "name it in a scenario's `objects`, or in `run: kubectl apply -f`";
            Err(vec![Diagnostic::new(path, None, cause).with_fix(fix)])
        })
    }

    /// As [`Scenario::read`], but `None` for a manifest, which a walk of a folder passes over.
    pub fn read_unless_manifest(
        path: &str,
        text: &str,
        disk: &dyn Files,
    ) -> Option<Result<Scenario, Vec<Diagnostic>>> {
        let mut documents =
            yaml::documents(text).filter(|read| !read.as_ref().is_ok_and(Node::is_null));
        let root = match documents.next() {
            Some(Ok(root)) if MANIFEST_KEYS.iter().any(|key| root.get(key).is_some()) => {
                return None;
            }
            Some(Ok(root)) => root,
            Some(Err(_)) if starts_like_a_manifest(text) => return None,
            Some(Err(error)) => return Some(Err(vec![error.in_file(path)])),
            None => {
                let empty = Diagnostic::new(path, None, "the file is empty").with_fix(START);
                return Some(Err(vec![empty]));
            }
        };
        let mut findings = Findings::new(path);
        match documents.next() {
            Some(Ok(second)) => {
                let fix = "remove the `---` above; manifests go under `files:` or `objects:`";
                findings.add(second.span, "a second document in a scenario file", fix);
            }
            Some(Err(error)) => return Some(Err(vec![error.in_file(path)])),
            None => {}
        }
        if let Some(declared) = root.get(variants::KEY).filter(|declared| !declared.is_null()) {
            let read = |()| variants::read(path, text, &root, declared, disk);
            return Some(findings.finish(()).and_then(read));
        }
        let scenario = read_root(&mut findings, path, &root, disk);
        Some(findings.finish(scenario))
    }
}

/// For text that does not parse: a manifest may be broken on purpose, or be a template.
fn starts_like_a_manifest(text: &str) -> bool {
    let is_lead_in = |line: &&str| line.trim().is_empty() || line.starts_with(['#', '-']);
    let lines = text.lines().skip_while(is_lead_in).take_while(|line| !line.starts_with("---"));
    let is_json = text.trim_start().starts_with('{');
    let mut keys = lines.filter_map(|line| Some(line.split_once(':')?.0));
    keys.any(|key| {
        MANIFEST_KEYS.contains(&if is_json { key.trim_matches(['{', ' ', '\t', '"']) } else { key })
    })
}

pub(super) fn read_root(
    findings: &mut Findings,
    path: &str,
    root: &Node,
    disk: &dyn Files,
) -> Scenario {
    let found_before = findings.count();
    let keys = ScenarioForm::KEYS;
    let [title, description, tags, nodes, images, files, objects, steps, allow, _] = findings
        .fields(root, "a scenario", keys)
        .map(|value| value.filter(|value| !value.is_null()));
    let has_no_steps = steps.is_none_or(|steps| steps.items().is_some_and(<[_]>::is_empty));
    if has_no_steps && findings.count() == found_before {
        findings.add(steps.unwrap_or(root).span, "a scenario without steps", START);
    }
    let mut scenario = Scenario {
        id: Path::new(path).file_stem().unwrap_or_default().to_string_lossy().as_ref().into(),
        path: path.into(),
        title: findings.prose(title, "`title`"),
        description: findings.prose(description, "`description`"),
        tags: tags.map_or(Vec::new(), |tags| findings.words(tags, "a tag")),
        nodes: nodes::read(findings, nodes),
        images: images.map_or(Vec::new(), |images| read_images(findings, images)),
        allow: super::allow::read(findings, allow, false),
        ..Scenario::default()
    };
    let shelf = Shelf::new(findings, files, disk);
    let mut reader = StepReader { findings, shelf: &shelf, nodes: &scenario.nodes };
    scenario.objects = objects.map_or(Vec::new(), |objects| read_objects(&mut reader, objects));
    scenario.steps = steps.map_or(Vec::new(), |steps| read_steps(&mut reader, steps));
    mentions::collect(&mut scenario);
    scenario
}

fn read_images(findings: &mut Findings, images: &Node) -> Vec<(Str, Behaviour)> {
    let entries = findings.entries(images, "`images`").into_iter();
    let image = |(image, _, value): (&str, _, &Node)| {
        let word = findings.word(value, "an image's behaviour")?;
        let known = BEHAVIOURS.iter().find(|(name, _)| *name == word);
        if known.is_none() {
            findings.unknown(
                value.span,
                "image behaviour",
                word,
                &BEHAVIOURS.map(|(name, _)| name),
            );
        }
        Some((image.into(), known?.1))
    };
    entries.filter_map(image).collect()
}

fn read_objects(reader: &mut StepReader, list: &Node) -> Vec<Initial> {
    let items = reader.findings.list_up_to(list, "`objects`", limits::STEPS);
    let initial = |item: &Node| {
        let (command, sources) = match item.text().filter(|_| !item.is_null()) {
            Some(name) => {
                let applied = Command::apply_file(name, reader.shelf);
                let applied = applied.map_err(|why| reader.findings.add_invalid(item.span, why));
                (applied.ok()?, reader.shelf.take_served())
            }
            None => {
                apply_inline(reader.manifests(item, "an object", "a manifest or a file's name"))
            }
        };
        Some(Initial { span: item.span, command, sources })
    };
    items.iter().filter_map(initial).collect()
}

fn read_steps(reader: &mut StepReader, list: &Node) -> Vec<Step> {
    let items = reader.findings.list_up_to(list, "`steps`", limits::STEPS);
    let mut steps = Vec::with_capacity(items.len());
    steps.extend(items.iter().zip(1..).filter_map(|(item, number)| reader.step(item, number)));
    let mut lines = FxHashMap::with_capacity_and_hasher(steps.len(), Default::default());
    for step in &steps {
        if let Some(line) = lines.insert(&step.id, step.span.line) {
            let cause = format!("the step on line {line} has the id {} too", quoted(&step.id));
            let fix = "give each step its own id; a step without one has its number";
            reader.findings.add(step.span, cause, fix);
        }
    }
    steps
}
