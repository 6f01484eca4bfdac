//! The CPU time of `run` and `grade`, as a multiple of parsing the same files with serde_yaml.
//!
//! `cargo bench -- --help` lists the options.

mod class;
mod lessons;

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;

// The binary's allocator, so that the yardstick has the same advantage.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How many exercises the class answers.
const EXERCISES: u64 = 20;

#[derive(Parser)]
struct Options {
    /// How many distinct scenarios to run
    #[arg(long, default_value_t = 4000)]
    scenarios: u64,

    /// How many answer files to grade; repeat it for several classes
    #[arg(long, default_values_t = [2000, 20000])]
    students: Vec<u64>,

    /// How often to repeat each measurement; the least CPU time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,

    /// Generate the files in this new folder and keep them, for profiling
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// In seconds.
#[derive(Clone, Copy)]
struct Cost {
    cpu: f64,
    wall: f64,
}

fn main() {
    let options = Options::parse();
    let scratch = tempfile::tempdir().unwrap();
    let folder = options.keep.as_deref().unwrap_or(scratch.path());
    let bench = Bench { folder, rounds: options.rounds };

    let lesson = |seed| (format!("lesson-{seed}"), lessons::generate(seed).text);
    let scenarios = bench.write("scenarios", (0..options.scenarios).map(lesson));
    println!("{:<40} {:>8} {:>10} {:>9} {:>6}", "", "CPU s", "µs a file", "× parse", "cores");
    let parse = bench.parse(&scenarios);
    bench.row("run (text)", "run scenarios", scenarios.len(), parse);
    bench.row("run (json)", "run scenarios --format json", scenarios.len(), parse);
    bench.kubedrill("run scenarios --snapshots kept --update");
    bench.row(
        "run (text, with snapshots)",
        "run scenarios --snapshots kept",
        scenarios.len(),
        parse,
    );

    let exercises = bench.write("exercises", (0..EXERCISES).map(lesson));
    let lessons: Vec<_> = (0..EXERCISES).map(lessons::generate).collect();
    for students in options.students {
        let name = format!("class-{students}");
        let sheets = (0..students).map(|seed| (format!("s{seed}"), class::sheet(seed, &lessons)));
        let parse = bench.parse(&[bench.write(&name, sheets), exercises.clone()].concat());
        for format in ["text", "json", "csv"] {
            let line = format!("grade exercises --submissions {name} --format {format}");
            bench.row(&format!("grade ({format})"), &line, students as usize, parse);
        }
        let line = format!("grade exercises --submissions {name} --out marks-{students}");
        bench.row("grade (--out, with HTML feedback)", &line, students as usize, parse);
        class::download(&folder.join(format!("{name}.zip")), students, &lessons);
        let roster = format!("{name}.csv");
        fs::write(folder.join(&roster), class::gradebook(students)).unwrap();
        let line = format!(
            "grade exercises --submissions {name}.zip --roster {roster} --assignment 7 --format canvas"
        );
        bench.row("grade (Canvas zip to Canvas file)", &line, students as usize, parse);
    }
}

struct Bench<'a> {
    folder: &'a Path,
    rounds: u32,
}

impl Bench<'_> {
    fn write(&self, name: &str, files: impl Iterator<Item = (String, String)>) -> Vec<PathBuf> {
        let folder = self.folder.join(name);
        fs::create_dir_all(self.folder).unwrap();
        fs::create_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
        let written = files.map(|(stem, text)| {
            let path = folder.join(stem + ".yaml");
            fs::write(&path, text).unwrap();
            path
        });
        written.collect()
    }

    /// The yardstick: one thread reads each file, and parses it into a `serde_yaml::Value`.
    /// Manifests under `files:` stay strings here, though kubedrill must parse them too.
    fn parse(&self, files: &[PathBuf]) -> Cost {
        let cost = self.measure(libc::RUSAGE_SELF, || {
            for file in files {
                let text = fs::read_to_string(file).unwrap();
                black_box(serde_yaml::from_str::<serde_yaml::Value>(&text).unwrap());
            }
        });
        let bytes: u64 = files.iter().map(|file| file.metadata().unwrap().len()).sum();
        let label = format!("serde_yaml: {} files, {:.1} MB", files.len(), bytes as f64 / 1e6);
        print_row(&label, cost, files.len(), cost);
        cost
    }

    fn row(&self, label: &str, line: &str, files: usize, parse: Cost) {
        let cost = self.measure(libc::RUSAGE_CHILDREN, || self.kubedrill(line));
        print_row(&format!("  {label}"), cost, files, parse);
    }

    /// Runs the binary, which must succeed: every generated expectation holds.
    fn kubedrill(&self, line: &str) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kubedrill"));
        command.args(line.split(' ')).current_dir(self.folder).stdout(Stdio::null());
        let status = command.stderr(Stdio::null()).status().unwrap();
        assert!(status.success(), "`kubedrill {line}` failed; --keep DIR keeps its files");
    }

    fn measure(&self, who: libc::c_int, work: impl Fn()) -> Cost {
        let costs = (0..self.rounds).map(|_| {
            let (before, started) = (cpu_so_far(who), Instant::now());
            work();
            Cost { cpu: cpu_so_far(who) - before, wall: started.elapsed().as_secs_f64() }
        });
        costs.min_by(|a, b| a.cpu.total_cmp(&b.cpu)).unwrap()
    }
}

fn print_row(label: &str, Cost { cpu, wall }: Cost, files: usize, parse: Cost) {
    let (each, multiple, cores) = (cpu * 1e6 / files as f64, cpu / parse.cpu, cpu / wall);
    println!("{label:<40} {cpu:>8.3} {each:>10.0} {multiple:>9.2} {cores:>6.1}");
}

/// The user and system seconds of this process, or of its finished children.
fn cpu_so_far(who: libc::c_int) -> f64 {
    // SAFETY: `rusage` is plain numbers, so zeroes are valid, and the call only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert_eq!(libc::getrusage(who, &mut usage), 0);
        usage
    };
    [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
        .sum()
}
