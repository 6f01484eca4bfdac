//! `kubedrill check`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::scenarios::{self, Collection, Found};
use super::terminal::Terminal;
use super::{Exit, disk, exercises};
use crate::check::{Remark, Review, answers, render, unused};
use crate::handout::ANSWER_FILE;
use crate::scenario::{Code, Scenario};

const EXAMPLES: &str = "\
Examples:
  kubedrill check scenarios
  kubedrill check scenarios/01-replicas --format json
  kubedrill check --answers answers.yaml

Exit status: 0 no errors (there may be warnings), 1 errors, 2 nothing to check.";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Exercise files, or folders to search
    #[arg(value_name = "PATH", required_unless_present = "answers")]
    paths: Vec<PathBuf>,

    /// Check the form of this answer file instead; it never says whether an answer is right
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// The form of the report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: render::Format,

    #[command(flatten)]
    terminal: Terminal,
}

/// One scenario file's review, and what the review of the whole set needs of it.
struct Checked {
    review: Review,
    has_question: bool,
    /// The files that it reads, with links resolved.
    reads: Vec<PathBuf>,
    allows_unused_files: bool,
    /// The text of an invalid file, which alone tells what it may read.
    unread_text: String,
}

impl Check {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        let reviews = match &self.answers {
            Some(file) => vec![self.review_answers(file)?],
            None => self.review_exercises()?,
        };
        let palette = self.terminal.palette();
        self.terminal.print(&[match self.answers {
            Some(_) => self.format.answers(&reviews, palette),
            None => self.format.exercises(&reviews, palette),
        }])?;
        Ok(Exit::of(false, render::counts(&reviews).0 > 0))
    }

    fn review_answers(&self, file: &Path) -> Result<Review, String> {
        let exercises = (!self.paths.is_empty()).then(|| self.read_exercises(file)).transpose()?;
        let text = disk::read_text(file);
        let text = text.as_deref().map_err(Clone::clone);
        Ok(answers::review(&file.to_string_lossy(), text, exercises.as_deref()))
    }

    /// An invalid exercise is only named, since its faults may quote its `expect`.
    fn read_exercises(&self, answers: &Path) -> Result<Vec<Scenario>, String> {
        let mut all = Collection::find(&self.paths);
        let answers = scenarios::absolute(answers);
        all.files.retain(|file| file.absolute != answers);
        let read = self.terminal.each(&all.files, |file| {
            let fix = "run `kubedrill check` on it to see why";
            let unread = |_| format!("{} is no valid exercise\n  fix: {fix}", file.path.display());
            Some(all.read(file)?.map_err(unread))
        })?;
        let exercises: Vec<_> = read.into_iter().flatten().try_collect()?;
        if exercises.is_empty() { Err(scenarios::none_found(&self.paths)) } else { Ok(exercises) }
    }

    fn review_exercises(&self) -> Result<Vec<Review>, String> {
        let all = Collection::find(&self.paths);
        let checked = self.terminal.each(&all.files, |file| check_file(&all, file))?;
        if checked.iter().all(Option::is_none) {
            return Err(scenarios::none_found(&self.paths));
        }
        let unused = unused_manifests(&all.files, &checked);
        let mut ids: FxHashMap<_, &Found> = FxHashMap::default();
        let mut reviews = Vec::new();
        for (file, checked) in all.files.iter().zip(checked) {
            let Some(Checked { mut review, has_question, .. }) = checked else { continue };
            if let Some(other) = has_question.then(|| ids.insert(file.id(), file)).flatten() {
                let found = exercises::shared_id(file, other);
                review.remarks.insert(0, Remark::new(Code::DuplicateId, None, found));
            }
            reviews.push(review);
        }
        reviews.extend(unused);
        Ok(reviews)
    }
}

/// `None` for a file that is no scenario.
fn check_file(all: &Collection, file: &Found) -> Option<Checked> {
    let read = all.read(file)?;
    let text = file.text().unwrap_or_default();
    Some(match read {
        Ok(scenario) => Checked {
            review: Review::of(&scenario, &text),
            has_question: scenario.steps.iter().any(|step| step.ask.is_some()),
            reads: real_paths_read(&scenario, disk::folder_of(&file.path)),
            allows_unused_files: scenario.allows(Code::UnusedFile, None),
            unread_text: String::new(),
        },
        Err(faults) => Checked {
            review: Review::invalid(&file.path.to_string_lossy(), Some(file.id()), faults),
            has_question: false,
            reads: Vec::new(),
            allows_unused_files: false,
            unread_text: text,
        },
    })
}

fn real_paths_read(scenario: &Scenario, folder: &Path) -> Vec<PathBuf> {
    scenario
        .variants()
        .flat_map(unused::files_read)
        .unique()
        .flat_map(|name| folder.join(name).canonicalize())
        .collect()
}

fn unused_manifests(files: &[Found], checked: &[Option<Checked>]) -> Vec<Review> {
    let scenarios =
        || files.iter().zip(checked).filter_map(|(file, own)| Some((file, own.as_ref()?)));
    let read: FxHashSet<_> = scenarios().flat_map(|(_, own)| &own.reads).collect();
    let doubtful = scenarios()
        .filter(|(_, own)| own.allows_unused_files || !own.unread_text.is_empty())
        .collect_vec();
    let is_excused = |manifest: &Found| {
        doubtful.iter().any(|(file, own)| {
            let below = manifest.absolute.strip_prefix(disk::folder_of(&file.absolute)).ok();
            let names = below.unwrap_or(manifest.path.file_name().unwrap_or_default().as_ref());
            own.allows_unused_files && below.is_some()
                || names.iter().any(|name| own.unread_text.contains(&*name.to_string_lossy()))
        })
    };
    let manifests =
        files.iter().zip(checked).filter(|(_, own)| own.is_none()).map(|(file, _)| file);
    manifests
        .filter(|file| !file.path.ends_with(ANSWER_FILE) && !is_excused(file))
        .filter(|file| file.path.canonicalize().is_ok_and(|real| !read.contains(&real)))
        .map(|file| unused::manifest(&file.path.to_string_lossy()))
        .collect()
}
