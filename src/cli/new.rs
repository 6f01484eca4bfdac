//! `kubedrill new`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::disk::{self, NewFolders};
use super::scenarios::{self, Collection};
use super::terminal::{self, Terminal};
use super::{Exit, snapshots, walk};
use crate::report::printable_lines;
use crate::{schema, snapshot};

pub const SCHEMA_FILE: &str = "scenario.schema.json";

const EXAMPLES: &str = "\
Examples:
  kubedrill new scenarios/my-exercise.yaml
  kubedrill check scenarios/my-exercise.yaml";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct New {
    /// The file to write, which must not exist; `.yaml` is added if it has no such ending
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

impl New {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        let file = self.file_name()?;
        if file.symlink_metadata().is_ok() {
            let (file, fix) = (file.display(), "choose another name");
            return Err(format!("{file} exists, so nothing was written\n  fix: {fix}"));
        }
        let (mut folders, mut written) = (NewFolders::default(), Vec::new());
        folders
            .make(disk::folder_of(&file))
            .map_err(|error| disk::unwritten(&file, &error).to_string())?;
        // What is left of a failed attempt would block the next one.
        let snapshot = write_exercise(&file, &mut written)
            .inspect_err(|_| written.iter().for_each(|path| drop(fs::remove_file(path))))?;
        let word = shell_word(&file);
        let update = match snapshot {
            Some(_) => " --update",
            None => "",
        };
        written.extend(snapshot);
        let mut report: Vec<_> =
            written.iter().map(|it| format!("wrote {}\n", shell_word(it))).collect();
        report.push(format!(
            "\nEdit it, then:\n  kubedrill check {word}\n  kubedrill run {word}{update}\n"
        ));
        Terminal::default().print(&report)?;
        Ok(Exit::Success)
    }

    /// A folder's walk finds only files with a YAML ending.
    fn file_name(&self) -> Result<PathBuf, String> {
        if self.file.is_dir() || self.file.to_string_lossy().ends_with(std::path::is_separator) {
            let example = shell_word(&self.file.join("my-exercise.yaml"));
            return Err(format!(
                "{} is a folder\n  fix: name a file, such as {example}",
                self.file.display()
            ));
        }
        let mut name = self.file.clone().into_os_string();
        if !walk::has_extension(&self.file, &["yaml", "yml"]) {
            name.push(".yaml");
        }
        Ok(name.into())
    }
}

/// Writes `file`, and its schema if there is none, noting each in `written`. Gives its snapshot.
fn write_exercise(file: &Path, written: &mut Vec<PathBuf>) -> Result<Option<PathBuf>, String> {
    let (schema_file, link) = schema_place(file);
    let text = include_str!("init/exercise.yaml");
    let mut files =
        vec![(file.to_owned(), format!("# yaml-language-server: $schema={link}\n{text}"))];
    if schema_file.symlink_metadata().is_err() {
        files.push((schema_file, schema::scenario()));
    }
    for (path, text) in files {
        disk::write_new(&path, &text).map_err(|problem| problem.to_string())?;
        written.push(path);
    }
    write_snapshot(file, None)
}

/// Where the schema belongs, and the way there from `file`: beside it, or at its course's root.
fn schema_place(file: &Path) -> (PathBuf, String) {
    let folder = disk::folder_of(file);
    let depth = scenarios::absolute(folder).ancestors().position(|it| it.ends_with("scenarios"));
    let up = depth.filter(|_| !folder.join(SCHEMA_FILE).exists()).map_or(0, |depth| depth + 1);
    let link = if up == 0 { "./".into() } else { "../".repeat(up) } + SCHEMA_FILE;
    let root = scenarios::absolute(folder).ancestors().nth(up).map(Path::to_owned);
    (snapshots::from_here(root.unwrap_or_default().join(SCHEMA_FILE)), link)
}

/// In a course with snapshots, an exercise without one fails. Only `own` may be replaced.
pub(super) fn write_snapshot(file: &Path, own: Option<&Path>) -> Result<Option<PathBuf>, String> {
    let all = Collection::find(&[file.to_owned()]);
    let place = snapshots::places(&all, None).pop().flatten();
    let Some(place) = place.filter(|place| place.required) else { return Ok(None) };
    if place.path.symlink_metadata().is_ok() && own != Some(&place.path) {
        let message = format!(
            "{} is left from another exercise\n  fix: replace it with `kubedrill run {} --update`",
            place.path.display(),
            shell_word(file)
        );
        terminal::complain("warning", &message);
        return Ok(None);
    }
    let scenario = all.read(&all.files[0]).and_then(Result::ok).ok_or("cannot read it back")?;
    scenarios::run_variants(&scenario, false)
        .and_then(|(results, _)| place.update(&snapshot::render_variants(&scenario, &results)))
        .map_err(|problem| problem.to_string())?;
    Ok(Some(place.path))
}

/// A path as it is typed in a shell.
pub fn shell_word(path: &Path) -> String {
    let text = printable_lines(&path.to_string_lossy(), "");
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    if is_plain { text } else { shlex::try_quote(&text).unwrap_or_default().into() }
}
