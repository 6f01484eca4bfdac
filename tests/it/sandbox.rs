//! A temporary folder in which the real binary is run.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

/// How a run of the binary ended.
#[derive(Debug, PartialEq)]
pub struct Ended {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ended {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Asserts the exit status, and that each text was printed.
    #[track_caller]
    pub fn has(&self, code: i32, texts: &[&str]) -> &Self {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{printed}");
        for text in texts {
            assert!(printed.contains(text), "no {text:?} in:\n{printed}");
        }
        self
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Sandbox(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary with the words of `line` as arguments, unaffected by the caller's environment.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kubedrill"));
        command.args(line.split(' ')).current_dir(self.0.path());
        for name in ["GITHUB_ACTIONS", "NO_COLOR", "CLICOLOR_FORCE", "KUBEDRILL_SECRET"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, line: &str) -> Ended {
        finish(&mut self.command(line))
    }
}

pub fn finish(command: &mut Command) -> Ended {
    let output = command.output().unwrap();
    Ended {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A scenario in which ReplicaSet `web` adopts the pod `stray` and makes two more.
/// `rest` continues its one step, `adopt`, which starts on line 5.
pub fn adoption(rest: &str) -> String {
    format!(
        "tags: [adoption]
objects:
  - {{apiVersion: v1, kind: Pod, metadata: {{name: stray, labels: {{app: web}}}}, spec: {{containers: [{{name: c, image: httpd}}]}}}}
steps:
  - id: adopt
    apply:
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: {{name: web}}
      spec:
        replicas: 3
        selector: {{matchLabels: {{app: web}}}}
        template: {{metadata: {{labels: {{app: web}}}}, spec: {{containers: [{{name: c, image: nginx}}]}}}}
    {rest}
"
    )
}

/// What really happens in [`adoption`].
pub const ADOPTED: &str =
    "{pods: [{name: stray, owner: rs/web}, {name: web-*, count: 2, owner: rs/web}]}";

/// What someone who does not know of adoption expects in [`adoption`].
pub const NOT_ADOPTED: &str =
    "{pods: [{name: stray, owner: none}, {name: web-*, count: 3, owner: rs/web}]}";
