//! A digest of the questions that a handout puts, by which `grade` knows that they are its own.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::content::{node_cells, shown_steps, without_comments};
use crate::scenario::{Action, Scenario, Source, Step, behaviour_name};
use crate::yaml;

/// Made only of what students see, so it tells nothing of the key. Prose, points, comments and
/// layout are left out: correcting those changes no right answer.
pub fn stamp(scenario: &Scenario) -> u32 {
    let nodes: Vec<_> = scenario.nodes.iter().map(node_cells).collect();
    let images: Vec<_> =
        scenario.images.iter().map(|(image, how)| (image, behaviour_name(*how))).collect();
    let objects: Vec<_> = scenario.objects.iter().map(|own| sources(&own.sources)).collect();
    let steps: Vec<_> = shown_steps(scenario).iter().map(step).collect();
    let digest = Sha256::digest(json!([nodes, images, objects, steps]).to_string());
    u32::from_be_bytes(*digest.first_chunk().expect("a digest has 32 bytes"))
}

fn step(step: &Step) -> Value {
    let action = match &step.action {
        Action::Run { line, .. } => {
            let line = without_comments(line);
            json!(shlex::split(&line).unwrap_or_else(|| vec![line]))
        }
        other => json!(other.to_string()),
    };
    let question = step.ask.as_ref().map(|ask| {
        let fields: Vec<_> = ask.asked.fields().map(|field| field.name()).collect();
        json!([step.id, fields, ask.asked.label_keys])
    });
    json!([action, sources(&step.sources), question])
}

fn sources(sources: &[Source]) -> Value {
    let content = |source: &Source| match source {
        Source::Manifest(value) | Source::Edit(value) => json!(value),
        Source::File { text, .. } => {
            match yaml::manifests(text).into_iter().collect::<Result<Vec<_>, _>>() {
                Ok(manifests) => json!(manifests),
                Err(_) => text.lines().collect(),
            }
        }
    };
    sources.iter().map(content).collect()
}
