//! Reading and writing single files, and the files that a scenario may read.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use walkdir::WalkDir;

use crate::kubectl::Files;
use crate::limits;
use crate::source::{self, Diagnostic};
use crate::value::Str;

/// The text of an ordinary file of a size within the limit.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    read_text_within(path, limits::FILE_BYTES)
}

/// The text of an ordinary file of at most `limit` bytes.
pub fn read_text_within(path: &Path, limit: usize) -> Result<String, Diagnostic> {
    let shown = path.to_string_lossy();
    // Asked before opening, since opening a pipe waits for a writer.
    let metadata = fs::metadata(path).map_err(|error| unreadable(&shown, &error))?;
    source::check_size(&shown, metadata.len(), limit)?;
    let bytes = read_bytes(path, &metadata, limit).map_err(|error| unreadable(&shown, &error))?;
    source::decode_within(&shown, &bytes, limit)
}

fn read_bytes(path: &Path, metadata: &fs::Metadata, limit: usize) -> io::Result<Vec<u8>> {
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    // One byte past the limit is enough for `decode` to refuse the file.
    let most = limit as u64 + 1;
    let mut bytes = Vec::with_capacity(metadata.len().min(most) as usize + 1);
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Why the file or folder `shown` could not be read.
pub fn unreadable(shown: &str, error: &io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::NotFound => {
            Diagnostic::new(shown, None, "no such file or folder").with_fix("check the path")
        }
        _ => Diagnostic::new(shown, None, format!("cannot be read: {error}")),
    }
}

/// Makes a write past the user's limit on file size fail, where it would kill the process before
/// that could clean up.
pub fn outlive_size_limit() {
    // Without the handler, the process only ends less politely.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Why the file or folder at `path` could not be written.
pub fn unwritten(path: &Path, error: &io::Error) -> Diagnostic {
    let problem =
        Diagnostic::new(&path.to_string_lossy(), None, format!("cannot write it: {error}"));
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            problem.with_fix("make room on the disk, and try again")
        }
        _ => problem,
    }
}

/// Replaces a file in one move, so that an interrupted run leaves the old one whole.
pub fn write_whole(path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), Diagnostic> {
    write_together(&[(path, content.as_ref())])
}

/// As [`write_whole`], for files that belong together: none is replaced until all have found room.
pub fn write_together(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<(), Diagnostic> {
    let (mut folders, mut staged) = (NewFolders::default(), Vec::new());
    for (path, content) in files {
        staged.push((stage(path.as_ref(), content.as_ref(), &mut folders)?, path.as_ref()));
    }
    staged.into_iter().try_for_each(|(file, path)| {
        file.persist(path).map_err(|failure| unwritten(path, &failure.error))
    })
}

/// As [`write_whole`], but fails if there is such a file.
pub fn write_new(path: &Path, content: &str) -> Result<(), Diagnostic> {
    let mut folders = NewFolders::default();
    let staged = stage(path, content.as_bytes(), &mut folders)?;
    staged.persist_noclobber(path).map_err(|failure| unwritten(path, &failure.error))
}

/// A whole file that has yet to take its place. Dropped, it leaves nothing.
pub struct Staged(TempPath, PathBuf);

impl Staged {
    /// For content that `fill` writes a piece at a time, so that nobody holds all of it.
    pub fn new(
        path: PathBuf,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged, Diagnostic> {
        let buffered = |file: &File| {
            let mut out = io::BufWriter::with_capacity(1 << 16, file);
            fill(&mut out).and_then(|()| out.flush())
        };
        Ok(Staged(stage_with(&path, buffered, &mut NewFolders::default())?, path))
    }

    pub fn persist(self) -> Result<(), Diagnostic> {
        let Staged(file, path) = self;
        file.persist(&path).map_err(|failure| unwritten(&path, &failure.error))
    }
}

fn stage(path: &Path, content: &[u8], folders: &mut NewFolders) -> Result<TempPath, Diagnostic> {
    stage_with(path, |mut file| file.write_all(content), folders)
}

/// Writes a file beside `path`, under a hidden name that no walk picks up if a kill leaves it.
fn stage_with(
    path: &Path,
    fill: impl FnOnce(&File) -> io::Result<()>,
    folders: &mut NewFolders,
) -> Result<TempPath, Diagnostic> {
    let write = || {
        folders.make(folder_of(path))?;
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let staged =
            tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
        // A file that was made private stays so. Some file systems have no permissions to set.
        if let Some(replaced) = fs::metadata(path).ok().filter(fs::Metadata::is_file) {
            let _ = staged.as_file().set_permissions(replaced.permissions());
        }
        fill(staged.as_file())?;
        Ok(staged.into_temp_path())
    };
    write().map_err(|error| unwritten(path, &error))
}

/// Folders that were made for a write, and that go again if it leaves them empty.
#[derive(Default)]
pub struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub fn make(&mut self, folder: &Path) -> io::Result<()> {
        let missing = folder.ancestors().take_while(|above| !above.is_dir());
        let count = self.0.len();
        self.0.splice(..0, missing.map(Path::to_owned));
        if self.0.len() > count { fs::create_dir_all(folder) } else { Ok(()) }
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where `path` really is, unless a link takes it out of `bounds`, whose own links are resolved.
pub fn resolve_within(path: &Path, bounds: &[PathBuf]) -> Result<PathBuf, Diagnostic> {
    let shown = path.to_string_lossy();
    let real = path.canonicalize().map_err(|error| unreadable(&shown, &error))?;
    if bounds.iter().any(|bound| real.starts_with(bound)) {
        return Ok(real);
    }
    Err(Diagnostic::new(&shown, None, "the link leads outside the folders given")
        .with_fix("if you trust it, name it on the command line; or put a copy in its place"))
}

/// The files that one scenario may read: those in its own folder, or in a folder that was given.
pub struct ScenarioFiles<'a> {
    pub folder: &'a Path,
    /// The folders on the command line, with links resolved.
    pub given: &'a [PathBuf],
}

impl ScenarioFiles<'_> {
    /// Where `name` really is, if that is a place which the scenario may read.
    fn resolve(&self, name: &str) -> Result<PathBuf, String> {
        let found = self.folder.canonicalize().and_then(|own| self.walk(&own, &own, name.as_ref()));
        match found {
            Ok(Some(real)) => Ok(real),
            Ok(None) => Err(format!(
                "the path \"{name}\" leads outside the scenario's folder and the folders given"
            )),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(format!("the path \"{name}\" does not exist"))
            }
            Err(error) => Err(format!("the path \"{name}\" cannot be read: {error}")),
        }
    }

    /// Follows `path` a name at a time, and gives `None` once it strays from the folders and the
    /// way to them, so that the answer never tells what exists elsewhere.
    fn walk(&self, own: &Path, from: &Path, path: &Path) -> io::Result<Option<PathBuf>> {
        let bounds = || self.given.iter().map(PathBuf::as_path).chain([own]);
        let is_inside = |real: &Path| bounds().any(|bound| real.starts_with(bound));
        let mut at = from.to_owned();
        for name in path.components() {
            let next = at.join(name);
            at = match next.canonicalize() {
                Ok(real) if is_inside(&real) || bounds().any(|it| it.starts_with(&real)) => real,
                Err(error) if is_inside(&at) => {
                    return match fs::read_link(&next) {
                        Err(_) => Err(error),
                        // A loop of links fails in another way, so this ends.
                        Ok(target) if error.kind() == io::ErrorKind::NotFound => {
                            self.walk(own, &at, &target)?.map_or(Ok(None), |_| Err(error))
                        }
                        Ok(_) => Ok(None),
                    };
                }
                _ => return Ok(None),
            };
        }
        Ok(is_inside(&at).then_some(at))
    }
}

impl Files for ScenarioFiles<'_> {
    fn read(&self, name: &str, recursive: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        let text = |name: &str, real: &Path| match read_text(real) {
            Ok(text) => Ok((name.into(), text.into())),
            Err(problem) => Err(format!("{name}: {}", problem.cause)),
        };
        let real = self.resolve(name)?;
        if !real.is_dir() {
            return Ok(vec![text(name, &real)?]);
        }
        // Mirrors `ExpandPathsToFileVisitors`, whose extensions are case-sensitive.
        let depth = if recursive { usize::MAX } else { 1 };
        let (mut found, mut bytes) = (Vec::new(), 0);
        for entry in WalkDir::new(&real).min_depth(1).max_depth(depth).sort_by_file_name() {
            let entry = entry.map_err(|error| format!("{name}: {error}"))?;
            let extension = entry.path().extension().and_then(|extension| extension.to_str());
            if !entry.file_type().is_dir() && matches!(extension, Some("yaml" | "yml" | "json")) {
                let within = entry.path().strip_prefix(&real).unwrap_or(entry.path());
                let shown = format!("{}/{}", name.trim_end_matches('/'), within.display());
                let file: (Str, Cow<str>) =
                    text(shown.trim_start_matches("./"), &self.resolve(&shown)?)?;
                bytes += file.1.len();
                if bytes > limits::SCENARIO_READ_BYTES {
                    let limit = limits::SCENARIO_READ_BYTES >> 20;
                    return Err(format!("{name}: its files are over the limit of {limit} MiB"));
                }
                found.push(file);
            }
        }
        Ok(found)
    }
}
