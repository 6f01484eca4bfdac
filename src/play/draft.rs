//! The scenario that a session will save, as a document.

use super::document::Doc;
use super::shelf::{Kept, Lender, tidy};
use super::{problem, unplaced};
use crate::kubectl::{Files, NoFiles};
use crate::scenario::{Scenario, Source};
use crate::yaml;

const KEYS: [&str; 9] =
    ["title", "description", "tags", "*", "nodes", "images", "files", "objects", "steps"];
const STEP_KEYS: [&str; 6] = ["id", "note", "*", "ask", "expect", "explanation"];

#[derive(Clone)]
pub struct Draft {
    /// Every key but `files` and `steps`.
    pub head: Doc,
    pub files: Kept,
    pub steps: Vec<Doc>,
}

impl Draft {
    pub fn empty() -> Draft {
        Draft { head: Doc::map([]), files: Kept::default(), steps: Vec::new() }
    }

    /// The file `text`, which was read as `scenario`, with the files that it reads taken in.
    pub fn of(text: &str, scenario: &Scenario) -> Draft {
        let root = yaml::documents(text).flatten().find(|node| !node.is_null());
        let mut draft =
            Draft { head: root.as_ref().map_or(Doc::map([]), Doc::of), ..Draft::empty() };
        if let Some(Doc::List(steps)) = draft.head.take("steps") {
            draft.steps = steps;
        }
        let inline = draft.head.take("files").unwrap_or(Doc::map([]));
        let inline =
            inline.entries().iter().filter_map(|(name, text)| name.as_str().zip(text.as_str()));
        let read = scenario.sources().filter_map(|source| match source {
            Source::File { name, text } => Some((name.as_str(), text.as_str())),
            _ => None,
        });
        draft
            .files
            .texts
            .extend(read.chain(inline).map(|(name, text)| (tidy(name).into(), text.into())));
        draft
    }

    /// Finds the folders that the steps read whole, so that no later file is saved into one.
    pub fn close_read_folders(&mut self) {
        let bare = Draft { files: Kept::default(), ..self.clone() };
        let lender =
            Lender { written: &self.files.texts, disk: &NoFiles, reads: Default::default() };
        // Only the reads matter here; running the draft reports its faults.
        let _ = Scenario::read("play.yaml", &bare.write(), &lender);
        for read in lender.reads.into_inner() {
            self.files.close(&read);
        }
    }

    pub fn check_savable(&self) -> Result<(), String> {
        if self.head.get("parameters").is_none() {
            return Ok(());
        }
        let cause =
            "steps typed for one variant cannot be saved, as they would not hold for the others";
        Err(problem(cause, "add them to the scenario's file, with its parameters"))
    }

    pub fn write(&self) -> String {
        let mut whole = self.head.clone();
        if !self.files.texts.is_empty() {
            let files =
                self.files.texts.iter().map(|(name, text)| (name.as_str(), Doc::text(text)));
            whole.set("files", Doc::map(files));
        }
        let mut steps = self.steps.clone();
        steps.iter_mut().for_each(|step| step.order(&STEP_KEYS));
        // A scenario needs a step.
        steps.extend(steps.is_empty().then(idle_step));
        whole.set("steps", Doc::List(steps));
        whole.order(&KEYS);
        whole.write()
    }

    pub fn read(&self) -> Result<Scenario, String> {
        let mut scenario =
            Scenario::read("play.yaml", &self.write(), &NoFiles).map_err(unplaced)?;
        scenario.steps.truncate(self.steps.len());
        Ok(scenario)
    }

    /// A scenario of just `step`, on this draft's nodes.
    pub fn read_alone(&self, step: &Doc, disk: &dyn Files) -> Result<Scenario, String> {
        let nodes = self.head.get("nodes").map(|nodes| ("nodes", nodes.clone()));
        let alone = Doc::map(nodes.into_iter().chain([("steps", Doc::List(vec![step.clone()]))]));
        Scenario::read("play.yaml", &alone.write(), disk).map_err(unplaced)
    }
}

/// A step that does nothing.
pub fn idle_step() -> Doc {
    Doc::map([("wait", Doc::text("0s"))])
}
