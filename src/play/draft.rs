//! The scenario that a session will save, as a document.

use super::comments::Comments;
use super::document::Doc;
use super::shelf::{Kept, Lender, tidy};
use super::unplaced;
use crate::kubectl::{Files, NoFiles};
use crate::scenario::Scenario;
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
    pub comments: Comments,
}

impl Draft {
    pub fn empty() -> Draft {
        let (files, steps, comments) = Default::default();
        Draft { head: Doc::map([]), files, steps, comments }
    }

    /// The scenario file `text`, with only the files that it holds itself.
    pub fn of(text: &str) -> Draft {
        let root = yaml::documents(text).flatten().find(|node| !node.is_null());
        let head = root.as_ref().map_or(Doc::map([]), Doc::of);
        let mut draft = Draft { head, comments: Comments::of(text), ..Draft::empty() };
        if let Some(Doc::List(steps)) = draft.head.take("steps") {
            draft.steps = steps;
        }
        let inline = draft.head.take("files").unwrap_or(Doc::map([]));
        let inline =
            inline.entries().iter().filter_map(|(name, text)| name.as_str().zip(text.as_str()));
        draft.files.texts.extend(inline.map(|(name, text)| (tidy(name).into(), text.into())));
        draft
    }

    /// Finds the folders that the steps read whole, so that no later file is saved into one.
    pub fn close_read_folders(&mut self) {
        let bare = Draft { files: Kept::default(), ..self.clone() };
        let lender = Lender::new(&self.files.texts, &NoFiles);
        // Only the reads matter here; running the draft reports its faults.
        let _ = Scenario::read("play.yaml", &bare.write(), &lender);
        for read in lender.into_reads() {
            self.files.close(&read);
        }
    }

    /// Without the comments, which only a saved file needs.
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
