//! `kubedrill init`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;
use include_dir::{Dir, include_dir};

use super::Exit;
use super::disk::{self, NewFolders};
use super::new::{SCHEMA_FILE, shell_word};
use super::terminal::Terminal;
use crate::schema;

static FOLDERS: [(&str, Dir); 3] = [
    ("scenarios", include_dir!("$CARGO_MANIFEST_DIR/scenarios")),
    ("snapshots", include_dir!("$CARGO_MANIFEST_DIR/snapshots")),
    ("samples/answers", include_dir!("$CARGO_MANIFEST_DIR/samples/answers")),
];

/// All that a course has at its top.
const ENTRIES: [&str; 5] = ["scenarios", "snapshots", "samples", "README.md", SCHEMA_FILE];

const EXAMPLES: &str = "\
Examples:
  kubedrill init my-course
  kubedrill run my-course/scenarios";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    /// The folder to write to; nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Init {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        let folder = &self.folder;
        let mut targets = ENTRIES.iter().map(|name| folder.join(name));
        if let Some(taken) = targets.find(|path| path.symlink_metadata().is_ok()) {
            let fix = "name a new folder, or move that away";
            return Err(format!(
                "{} exists, so nothing was written\n  fix: {fix}",
                taken.display()
            ));
        }
        write_course(folder).map_err(|error| disk::unwritten(folder, &error).to_string())?;
        let shown = shell_word(folder);
        Terminal::default().print(&[format!(
            "wrote a course to {shown}; its README.md has more\n\nNext:\n  cd {shown}\n  \
             kubedrill run scenarios\n  kubedrill grade scenarios --submissions samples/answers\n"
        )])?;
        Ok(Exit::Success)
    }
}

/// Writes all of it to a hidden folder first, so that a full disk leaves no part of a course.
fn write_course(folder: &Path) -> io::Result<()> {
    let mut made = NewFolders::default();
    made.make(folder)?;
    let stage = tempfile::tempdir_in(folder)?;
    let staged = |name: &str| stage.path().join(name);
    for (name, files) in &FOLDERS {
        fs::create_dir_all(staged(name))?;
        files.extract(staged(name))?;
    }
    fs::write(staged("README.md"), include_str!("init/README.md"))?;
    fs::write(staged(SCHEMA_FILE), schema::scenario())?;
    for (at, name) in ENTRIES.iter().enumerate() {
        fs::rename(staged(name), folder.join(name)).inspect_err(|_| {
            ENTRIES[..at].iter().for_each(|name| drop(fs::rename(folder.join(name), staged(name))));
        })?;
    }
    Ok(())
}
