//! Seeded answer files: most answers right, the rest wrong in the usual ways.

use std::fmt::Write;

use fastrand::Rng;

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
