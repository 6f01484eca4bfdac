//! `kubedrill autograder`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, Cursor, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use clap::{Args, ValueEnum};
use itertools::Itertools;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::course::{self, SecretSource};
use super::disk::{self, ScenarioFiles};
use super::language::Language;
use super::terminal::Terminal;
use super::{Exit, exercises, walk};
use crate::kubectl::Files;
use crate::lms::gradescope::{self, Visibility};
use crate::scenario::Scenario;
use crate::value::Str;

/// What `grade` needs besides for exercises with parameters.
const COURSE_OPTIONS: [&str; 6] = [
    "--secret-file",
    "source/course/secret",
    "--roster",
    "source/course/roster.csv",
    "--gradescope-metadata",
    gradescope::METADATA,
];

const EXAMPLES: &str = "\
Examples:
  kubedrill autograder scenarios/01-replicas --out week-1.zip
  kubedrill autograder week-2 --roster class.csv --secret-file secret.txt";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Autograder {
    /// Exercise files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,

    /// The roster that `handout` had, for exercises with parameters
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    #[command(flatten)]
    secret: SecretSource,

    /// A kubedrill built for x86-64 Linux [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,

    /// When students see their marks and the right answers
    #[arg(long, value_name = "WHEN", value_enum, default_value_t)]
    visibility: Visibility,

    #[command(flatten)]
    language: Language,

    #[command(flatten)]
    terminal: Terminal,
}

/// A file's name in the zip, and its content.
type Entry = (String, Vec<u8>);

impl Autograder {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        if !walk::has_extension(&self.out, &["zip"]) {
            return Err(format!(
                "{} does not end in .zip\n  fix: give --out autograder.zip",
                self.out.display()
            ));
        }
        let binary = self.binary()?;
        let folders = self.paths.iter().filter(|path| path.is_dir());
        let given = folders.flat_map(|path| path.canonicalize()).collect_vec();
        let loaded = exercises::load(&self.paths, &[], &self.terminal, |scenario, _| {
            let varied = scenario.has_parameters().then(|| scenario.id.clone());
            (files_of(Path::new(&*scenario.path), &given), varied)
        })?;
        let (used, varied): (Vec<_>, Vec<_>) = loaded.into_iter().unzip();
        let course = varied.iter().flatten().next().map(|id| self.course(id)).transpose()?;
        let (paths, exercises) = self.exercises(&used)?;
        let arguments = self.arguments(&paths, course.is_some());

        let mut entries =
            vec![("kubedrill".into(), binary), ("arguments".into(), arguments.into())];
        let script = |(name, text): (&str, &str)| (name.into(), text.replace('\r', "").into());
        entries.extend(gradescope::SCRIPTS.map(script));
        entries.extend(course.into_iter().flatten().chain(exercises));
        let bytes = zipped(&entries).map_err(|error| disk::unwritten(&self.out, &error));
        bytes
            .and_then(|bytes| disk::write_whole(&self.out, &bytes))
            .map_err(|problem| problem.to_string())?;
        self.terminal.print(&[format!("wrote {}\n", self.out.display())])?;
        Ok(Exit::Success)
    }

    /// The given paths as they are in the zip, and its entries for the files that exercises `used`.
    /// The files keep their places relative to each other, so each name leads where it did.
    fn exercises(&self, used: &[Vec<PathBuf>]) -> Result<(Vec<String>, Vec<Entry>), String> {
        let files: BTreeMap<_, _> = used.iter().flatten().map(|file| (tidy(file), file)).collect();
        let own_files = used.iter().map(|files| tidy(&files[0])).collect_vec();
        let has_exercise = |path: &PathBuf| own_files.iter().any(|own| own.starts_with(path));
        let paths = self.paths.iter().map(|path| tidy(path)).filter(has_exercise).collect_vec();
        let holds_all =
            |folder: &&Path| paths.iter().chain(files.keys()).all(|path| path.starts_with(folder));
        let top = own_files[0].ancestors().skip(1).find(holds_all);
        let top = top.ok_or("the exercises lie on different drives")?;
        let in_zip = |path: &Path| {
            let parts = path.strip_prefix(top).unwrap_or(path).iter();
            ["exercises".into()].into_iter().chain(parts.map(OsStr::to_string_lossy)).join("/")
        };
        // After a link, `..` leads elsewhere than in the tidy path, which nothing has checked.
        let entries = files.iter().map(|(place, file)| Ok((in_zip(place), read(file)?)));
        let entries = entries.collect::<Result<_, String>>()?;
        Ok((paths.iter().map(|path| in_zip(path)).collect(), entries))
    }

    /// What the script gives to `grade`, each word ended by a NUL.
    fn arguments(&self, paths: &[String], has_course: bool) -> String {
        let visibility = self.visibility.to_possible_value().expect("no value is skipped");
        let options = ["--lang", self.language.get().tag(), "--visibility", visibility.get_name()];
        let options = options.into_iter().chain(COURSE_OPTIONS.into_iter().filter(|_| has_course));
        let paths = paths.iter().map(|path| format!("source/{path}"));
        paths.chain(options.map(String::from)).join("\0") + "\0"
    }

    /// The files that [`COURSE_OPTIONS`] name, which `exercise` needs.
    fn course(&self, exercise: &str) -> Result<Vec<Entry>, String> {
        let roster = self.roster.as_deref().map(course::read_roster).transpose()?;
        let (secret, roster) = self.secret.require(exercise, roster.as_ref())?;
        let roster = read(Path::new(&*roster.path))?;
        Ok(vec![
            ("course/secret".into(), secret.reveal().into()),
            ("course/roster.csv".into(), roster),
        ])
    }

    fn binary(&self) -> Result<Vec<u8>, String> {
        let path = self.binary.clone().map_or_else(env::current_exe, Ok);
        let path = path.map_err(|error| format!("cannot find this program's file: {error}"))?;
        let bytes = read(&path)?;
        if !bytes.starts_with(b"\x7fELF") {
            let fix = "give --binary a kubedrill built for x86-64 Linux, which Gradescope runs";
            return Err(format!("{} is not a Linux program\n  fix: {fix}", path.display()));
        }
        Ok(bytes)
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| disk::unreadable(&path.to_string_lossy(), &error).to_string())
}

fn zipped(entries: &[Entry]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in entries {
        let mode = if name.contains('/') { 0o644 } else { 0o755 };
        zip.start_file(name, stored.unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The absolute path without `..`. Links keep their names, by which exercises refer to them.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            part => tidy.push(part),
        }
    }
    tidy
}

/// The exercise's own file, then every file that it reads.
fn files_of(exercise: &Path, given: &[PathBuf]) -> Vec<PathBuf> {
    let files = ScenarioFiles { folder: disk::folder_of(exercise), given };
    let noting = Noting { files, read: Mutex::new(vec![exercise.to_owned()]) };
    if let Ok(text) = disk::read_text(exercise) {
        // It has been checked already, and is read again only to see what it asks for.
        let _ = Scenario::read(&exercise.to_string_lossy(), &text, &noting);
    }
    noting.read.into_inner().expect("no reader panicked")
}

struct Noting<'a> {
    files: ScenarioFiles<'a>,
    read: Mutex<Vec<PathBuf>>,
}

impl Files for Noting<'_> {
    fn read(&self, name: &str, recursive: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        let found = self.files.read(name, recursive)?;
        let paths = found.iter().map(|(name, _)| self.files.folder.join(&**name));
        self.read.lock().expect("no reader panicked").extend(paths);
        Ok(found)
    }
}
