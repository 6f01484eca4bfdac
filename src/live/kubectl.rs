//! Starting the real kubectl, never through a shell.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::{Stop, is_interrupted};
use crate::kubectl::Reply;
use crate::value::Value;

/// How long one of verify's own calls may take.
const CHORE_LIMIT: Duration = Duration::from_secs(150);

/// A kubectl that is bound to one cluster.
#[derive(Clone, Debug)]
pub struct Kubectl {
    pub program: PathBuf,
    /// The flags that choose the cluster.
    pub flags: Vec<String>,
    pub environment: Vec<(&'static str, OsString)>,
}

/// A child process that ends when this is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Result<Process, Stop> {
        // In a group of its own it misses the terminal's Ctrl-C, which would cut a clean-up short.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::null()).spawn().map(Process).map_err(|error| {
            Stop::Broken(format!("cannot start {}: {error}", command.get_program().display()))
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if it has already ended.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Kubectl {
    pub fn command(&self, words: &[impl AsRef<str>]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.flags).args(words.iter().map(AsRef::as_ref));
        // A kuberc file can give verbs other default flags.
        command.env("KUBERC", "off").envs(self.environment.iter().cloned());
        command
    }

    /// Runs a scenario's command, with its files in `folder`.
    pub fn run(&self, words: &[String], folder: &Path, limit: Duration) -> Result<Reply, Stop> {
        finish(self.command(words).current_dir(folder), limit, is_interrupted)
    }

    /// Runs one of verify's own commands to its end, interrupted or not, and gives its output.
    pub fn chore(&self, words: &[&str]) -> Result<String, Stop> {
        let reply = finish(&mut self.command(words), CHORE_LIMIT, || false)?;
        if reply.rejected {
            let (line, message) = (words.join(" "), reply.message.trim_end());
            return Err(Stop::Broken(format!("`kubectl {line}` failed: {message}")));
        }
        Ok(reply.output)
    }

    /// As [`Kubectl::chore`], with the output as JSON.
    pub fn json(&self, words: &[&str]) -> Result<Value, Stop> {
        let output = self.chore(&[words, &["--output=json"]].concat())?;
        Value::from_json(&output).map_err(|error| {
            Stop::Broken(format!("`kubectl {}` printed no JSON: {error}", words.join(" ")))
        })
    }
}

fn finish(command: &mut Command, limit: Duration, gives_up: fn() -> bool) -> Result<Reply, Stop> {
    // Files, since a pipe that nobody reads would fill up.
    let (output, message) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut process =
        Process::start(command.stdout(output.try_clone()?).stderr(message.try_clone()?))?;
    let start = Instant::now();
    loop {
        if let Some(status) = process.0.try_wait()? {
            let (output, message) = (text(output)?, text(message)?);
            return Ok(Reply { rejected: !status.success(), output, message });
        }
        if gives_up() {
            return Err(Stop::Interrupted);
        }
        if start.elapsed() > limit {
            return Err(Stop::Broken(format!("kubectl did not end in {}s", limit.as_secs())));
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
