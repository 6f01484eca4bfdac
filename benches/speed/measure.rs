//! Running the binary and the yardstick, and what they cost.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system seconds.
    pub cpu: f64,
    pub wall: f64,
    /// The most memory held, in MB.
    pub memory: f64,
}

pub struct Bench<'a> {
    pub folder: &'a Path,
    pub rounds: u32,
}

impl Bench<'_> {
    /// Writes `(stem, text)` pairs into a new folder.
    pub fn write(
        &self,
        name: &str,
        files: impl IntoIterator<Item = (String, String)>,
    ) -> Vec<PathBuf> {
        let folder = self.folder.join(name);
        fs::create_dir_all(self.folder).unwrap();
        fs::create_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
        let written = files.into_iter().map(|(stem, text)| {
            let path = folder.join(stem + ".yaml");
            fs::write(&path, text).unwrap();
            path
        });
        written.collect()
    }

    /// Runs the binary, which must succeed: every generated expectation holds.
    pub fn kubedrill(&self, line: &str) -> Cost {
        self.run(env!("CARGO_BIN_EXE_kubedrill"), line)
    }

    #[expect(clippy::zombie_processes, reason = "wait4 reaps it, and tells its own usage")]
    pub fn run(&self, program: &str, line: &str) -> Cost {
        let mut command = Command::new(program);
        command.args(line.split(' ')).current_dir(self.folder);
        let started = Instant::now();
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut status = 0;
        // SAFETY: both pointers are to live values, which the call only fills in.
        let usage = usage(|usage| unsafe { libc::wait4(child.id() as i32, &mut status, 0, usage) });
        assert_eq!(status, 0, "`{program} {line}` failed; --keep DIR keeps its files");
        let bytes = usage.ru_maxrss as f64 * if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
        Cost { cpu: cpu(usage), wall: started.elapsed().as_secs_f64(), memory: bytes / 1e6 }
    }

    /// The round with the least CPU time.
    /// The least cost of each job. They take turns, so that a slow spell of the machine hits all.
    pub fn least<J>(&self, jobs: &[J], work: impl Fn(&J) -> Cost) -> Vec<Cost> {
        let round = |_| jobs.iter().map(&work).collect::<Vec<_>>();
        let lower = |(a, b): (Cost, Cost)| if a.cpu <= b.cpu { a } else { b };
        let keep = |best: Vec<_>, next| best.into_iter().zip(next).map(lower).collect();
        (0..self.rounds).map(round).reduce(keep).unwrap()
    }
}

/// The yardstick: one thread reads each file, and parses it into a `serde_yaml::Value`.
/// Manifests under `files:` stay strings here, though kubedrill must parse them too.
pub fn parse(files: &[PathBuf]) -> Cost {
    let (before, started) = (own_cpu(), Instant::now());
    for file in files {
        let text = fs::read_to_string(file).unwrap();
        black_box(serde_yaml::from_str::<serde_yaml::Value>(&text).unwrap());
    }
    Cost { cpu: own_cpu() - before, wall: started.elapsed().as_secs_f64(), memory: 0.0 }
}

fn usage(fill: impl FnOnce(&mut libc::rusage) -> libc::c_int) -> libc::rusage {
    // SAFETY: `rusage` is plain numbers, so zeroes are valid.
    let mut usage = unsafe { std::mem::zeroed() };
    assert!(fill(&mut usage) >= 0, "{}", std::io::Error::last_os_error());
    usage
}

fn own_cpu() -> f64 {
    // SAFETY: the pointer is to a live value, which the call only fills in.
    cpu(usage(|usage| unsafe { libc::getrusage(libc::RUSAGE_SELF, usage) }))
}

fn cpu(usage: libc::rusage) -> f64 {
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    seconds(usage.ru_utime) + seconds(usage.ru_stime)
}
