//! Each command's CPU time, as a multiple of parsing the same files with serde_yaml.

use std::fs;
use std::path::PathBuf;

use crate::measure::{Bench, Cost, parse};
use crate::{class, lessons};

/// How many exercises the class answers.
const EXERCISES: u64 = 20;

fn lesson(seed: u64) -> (String, String) {
    (format!("lesson-{seed}"), lessons::generate(seed).text)
}

/// Prints the yardstick's row, and one for each `(label, command line)`.
fn compare(bench: &Bench, files: &[PathBuf], lines: &[(&str, String)]) {
    let jobs: Vec<_> = [None].into_iter().chain(lines.iter().map(|(_, line)| Some(line))).collect();
    let work =
        |job: &Option<&String>| job.map_or_else(|| parse(files), |line| bench.kubedrill(line));
    let costs = bench.least(&jobs, work);
    let parse = costs[0];
    let row = |label: &str, Cost { cpu, wall, memory }: Cost| {
        println!(
            "{label:<44} {cpu:>8.4} {:>8.2} {:>6.1} {memory:>6.0}",
            cpu / parse.cpu,
            cpu / wall
        );
    };
    let bytes: u64 = files.iter().map(|file| file.metadata().unwrap().len()).sum();
    row(&format!("serde_yaml: {} files, {:.2} MB", files.len(), bytes as f64 / 1e6), parse);
    for ((label, _), cost) in lines.iter().zip(&costs[1..]) {
        row(&format!("  {label}"), *cost);
    }
}

pub fn heading() {
    println!("{:<44} {:>8} {:>8} {:>6} {:>6}", "", "CPU s", "× parse", "cores", "MB");
}

/// The commands that take a folder of `count` scenarios.
pub fn scenarios(bench: &Bench, count: u64) {
    let name = format!("scenarios-{count}");
    let files = bench.write(&name, (0..count).map(lesson));
    let snapshots = format!("run {name} --snapshots snapshots-{count}");
    bench.kubedrill(&format!("{snapshots} --update"));
    let lines = [
        ("run", format!("run {name}")),
        ("run, with snapshots", snapshots),
        ("run --format json", format!("run {name} --format json")),
        ("run --format junit", format!("run {name} --format junit")),
        ("check", format!("check {name}")),
        ("check --format json", format!("check {name} --format json")),
        ("handout", format!("handout {name} --out handout-{count}")),
    ];
    compare(bench, &files, &lines);
}

/// `explain`, which takes one file.
pub fn explain(bench: &Bench, name: &str, text: String) {
    let files = bench.write(name, [("one".into(), text)]);
    let lines = [
        ("explain", format!("explain {name}/one.yaml")),
        ("explain --format html", format!("explain {name}/one.yaml --format html")),
    ];
    compare(bench, &files, &lines);
}

/// `grade`, for classes of these sizes.
pub fn classes(bench: &Bench, sizes: &[u64]) {
    let exercises = bench.write("exercises", (0..EXERCISES).map(lesson));
    let lessons: Vec<_> = (0..EXERCISES).map(lessons::generate).collect();
    for &students in sizes {
        let name = format!("class-{students}");
        let sheets = (0..students).map(|seed| (format!("s{seed}"), class::sheet(seed, &lessons)));
        let files = [bench.write(&name, sheets), exercises.clone()].concat();
        class::download(&bench.folder.join(format!("{name}.zip")), students, &lessons);
        fs::write(bench.folder.join(format!("{name}.csv")), class::gradebook(students)).unwrap();
        let grade = |rest: &str| format!("grade exercises --submissions {name}{rest}");
        let lines = [
            ("grade", grade("")),
            ("grade --format json", grade(" --format json")),
            ("grade --format csv", grade(" --format csv")),
            (
                "grade, Canvas zip to Canvas file",
                grade(&format!(".zip --roster {name}.csv --assignment 7 --format canvas")),
            ),
            ("grade --out, with HTML feedback", grade(&format!(" --out marks-{students}"))),
        ];
        compare(bench, &files, &lines);

        // An answer that several students give is marked once, which this class defeats.
        let name = format!("unique-{students}");
        let sheet = |seed| (format!("s{seed}"), class::unique_sheet(seed, &lessons));
        let files = [bench.write(&name, (0..students).map(sheet)), exercises.clone()].concat();
        let line = format!("grade exercises --submissions {name}");
        compare(bench, &files, &[("grade, no two answers alike", line)]);
    }
}
