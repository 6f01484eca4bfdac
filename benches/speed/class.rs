//! Seeded answer files: most answers right, the rest wrong in the usual ways.

use std::fmt::Write;
use std::fs::File;
use std::io::{BufWriter, Write as _};
use std::path::Path;

use fastrand::Rng;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::lessons::Lesson;

/// The answer file of student `seed`, for `lessons` under the ids `lesson-0`, `lesson-1`...
pub fn sheet(seed: u64, lessons: &[Lesson]) -> String {
    let mut random = Rng::with_seed(seed);
    let mut text = format!("student: \"{seed:08}\"\nanswers:\n");
    for (number, lesson) in lessons.iter().enumerate() {
        let _ = writeln!(text, "  lesson-{number}:");
        for (step, right) in &lesson.answers {
            let mut rows = right.clone();
            let slip = &mut rows[random.usize(..right.len())];
            match random.u8(..20) {
                0 => continue,
                1 | 2 => slip.count += random.u32(1..4),
                3 | 4 => slip.owner = "Deployment/web".into(),
                5 => slip.name = "web".into(),
                6 | 7 => slip.owner = slip.owner.replace("ReplicaSet/", "rs/"),
                _ => {}
            }
            random.shuffle(&mut rows);
            let _ = writeln!(text, "    {step}:\n      pods:");
            text.extend(rows.iter().map(|pods| format!("        {}\n", pods.row())));
        }
    }
    text
}

/// The same, with a remark in each answer that nobody else makes and that is not asked.
pub fn unique_sheet(seed: u64, lessons: &[Lesson]) -> String {
    sheet(seed, lessons).replace("      pods:\n", &format!("      output: s{seed}\n      pods:\n"))
}

/// Canvas's id for student 0.
const FIRST_USER: u64 = 1000;

/// Writes the same answer files as the zip that Canvas hands out.
pub fn download(path: &Path, students: u64, lessons: &[Lesson]) {
    let mut zip = ZipWriter::new(BufWriter::new(File::create(path).unwrap()));
    for seed in 0..students {
        let name = format!("sample{seed}_{}_{}_answers.yaml", FIRST_USER + seed, seed + 1);
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(sheet(seed, lessons).as_bytes()).unwrap();
    }
    zip.finish().unwrap().flush().unwrap();
}

/// Canvas's export for the class, with one assignment, whose id is 7.
pub fn gradebook(students: u64) -> String {
    let mut text = "Student,ID,SIS User ID,SIS Login ID,Section,Pods (7)\n".to_owned();
    for seed in 0..students {
        let _ = writeln!(text, "Sample {seed},{},{seed:08},s{seed},A,", FIRST_USER + seed);
    }
    text
}
