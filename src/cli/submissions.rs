//! What students handed in: a folder, one file or a zip. A zip is read in place, never unpacked.

mod shared_file;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use self::shared_file::SharedFile;
use super::{disk, walk};
use crate::limits;
use crate::lms::file_names::{self, Content};
use crate::lms::{composed, text_entry};
use crate::source::{self, Diagnostic};

pub struct Submissions {
    pub files: Vec<HandedIn>,
    /// Folders that could not be listed.
    pub problems: Vec<Diagnostic>,
    archive: Option<ZipArchive<SharedFile>>,
}

pub struct HandedIn {
    /// The path that reports show.
    pub path: String,
    content: Content,
    place: Place,
}

enum Place {
    Disk(PathBuf),
    Archive(usize),
    /// Not to be opened: it could lead to a classmate's answers, or to any file of the instructor's.
    Link,
}

impl HandedIn {
    fn new(path: &str, place: Place) -> Self {
        let path = composed(path);
        HandedIn { content: file_names::split_ending(&path).1, path, place }
    }
}

impl Submissions {
    pub fn open(path: &Path) -> Result<Submissions, Diagnostic> {
        let shown = path.to_string_lossy();
        let mut all = Submissions { files: Vec::new(), problems: Vec::new(), archive: None };
        if path.metadata().map_err(|error| disk::unreadable(&shown, &error))?.is_dir() {
            all.list_folder(path);
        } else if walk::has_extension(path, &["zip"]) && path.is_file() {
            all.list_archive(path, &shown)?;
        } else if file_names::split_ending(&shown).1 == Content::Other {
            let problem = Diagnostic::new(&shown, None, "not a folder, a zip or an answer file");
            return Err(problem.with_fix("if it is another kind of archive, unpack it first"));
        } else {
            all.files.push(HandedIn::new(&shown, Place::Disk(path.to_owned())));
        }
        Ok(all)
    }

    pub fn is_zip(&self) -> bool {
        self.archive.is_some()
    }

    fn list_folder(&mut self, folder: &Path) {
        for entry in walk::files(folder) {
            let Ok(entry) = entry.map_err(|(_, problem)| self.problems.push(problem)) else {
                continue;
            };
            let within = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            if !file_names::is_litter(&within.to_string_lossy()) {
                let place = if entry.path_is_symlink() {
                    Place::Link
                } else {
                    Place::Disk(entry.path().into())
                };
                self.files.push(HandedIn::new(&entry.path().to_string_lossy(), place));
            }
        }
    }

    fn list_archive(&mut self, path: &Path, shown: &str) -> Result<(), Diagnostic> {
        let broken = |error| {
            Diagnostic::new(shown, None, format!("cannot be read as a zip: {error}"))
                .with_fix("download it again")
        };
        let too_large = |what: String| {
            Diagnostic::new(shown, None, format!("the zip is over the limit of {what}"))
                .with_fix("unpack it yourself if you trust it, and give the folder")
        };
        let file = File::open(path).map_err(|error| disk::unreadable(shown, &error))?;
        let archive = ZipArchive::new(SharedFile::new(file)).map_err(broken)?;
        if archive.len() > limits::ZIP_ENTRIES {
            return Err(too_large(format!("{} files", limits::ZIP_ENTRIES)));
        }
        let mut expanded = 0;
        for at in 0..archive.len() {
            let entry = archive.by_index_data(at).map_err(broken)?;
            // Many zip writers use UTF-8 without setting the flag that says so.
            let name = String::from_utf8_lossy(entry.name_raw());
            if entry.is_dir() || file_names::is_litter(&name) {
                continue;
            }
            let place = if entry.is_symlink() { Place::Link } else { Place::Archive(at) };
            let file = HandedIn::new(&format!("{shown}/{name}"), place);
            if file.content != Content::Other {
                expanded += entry.size().min(limits::FILE_BYTES as u64);
            }
            self.files.push(file);
        }
        if expanded > limits::ZIP_EXPANDED_BYTES {
            return Err(too_large(format!("{} MiB of answers", limits::ZIP_EXPANDED_BYTES >> 20)));
        }
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.archive = Some(archive);
        Ok(())
    }

    /// The answers in `file`, as text.
    pub fn read(&self, file: &HandedIn) -> Result<String, Diagnostic> {
        let text = match &file.place {
            _ if file.content == Content::Other => Err(crate::lms::not_graded(&file.path)),
            Place::Link => Err(Diagnostic::new(&file.path, None, "a link is not followed")),
            Place::Disk(path) => disk::read_text(path),
            Place::Archive(at) => match self.expand(*at) {
                Ok(bytes) => source::decode(&file.path, &bytes),
                Err(error) => Err(disk::unreadable(&file.path, &error)),
            },
        }?;
        Ok(if file.content == Content::TextEntry { text_entry::text(&text) } else { text })
    }

    fn expand(&self, at: usize) -> io::Result<Vec<u8>> {
        let mut archive = self.archive.clone().expect("only an archive has entries");
        let entry = archive.by_index(at)?;
        // The limits were checked on the stated sizes, so nothing past them is expanded.
        let stated = entry.size();
        let most = stated.min(limits::FILE_BYTES as u64) + 1;
        let mut bytes = Vec::with_capacity(most as usize);
        entry.take(most).read_to_end(&mut bytes)?;
        match bytes.len() as u64 > stated {
            true => Err(io::Error::other("it is larger than the zip says")),
            false => Ok(bytes),
        }
    }
}
