//! The answer file to fill in, which says nothing until it is.

use std::fmt::Write;

use super::{Exercise, Handout};
use crate::yaml;

/// All that stands before the first exercise.
pub fn start(handout: &Handout) -> String {
    let mut out = String::from(match handout.student {
        Some(_) => "",
        None => handout.lang.pick(
            "# Put your student id between the quotes.\n",
            "# 따옴표 안에 학번을 적으세요.\n",
        ),
    });
    out.push_str(handout.lang.pick(
        "# In each table, remove the \"# \" before the sample row, replace its capitals, and copy\n\
         # it for each further row. \"pods: []\" says that there are no pods.\n\
         # What you leave blank is unanswered.\n",
        "# 표마다 예시 행 앞의 \"# \"를 지우고 대문자 부분을 바꾼 뒤,\n\
         # 필요한 만큼 행을 복사하세요. 파드가 하나도 없으면 \"pods: []\"라고 적습니다.\n\
         # 비워 둔 곳은 답하지 않은 것으로 처리됩니다.\n",
    ));
    let student = serde_json::Value::from(handout.student.unwrap_or_default());
    let keep = handout.lang.pick("Leave these as they are.", "이 부분은 고치지 마세요.");
    let _ = writeln!(out, "student: {student}\nstamps:  # {keep}");
    for exercise in handout.exercises() {
        let _ = writeln!(out, "  {}: \"{}\"", key(&exercise.id), exercise.stamp);
    }
    out + "answers:\n"
}

pub fn exercise(exercise: &Exercise) -> String {
    let mut out = format!("  {}:\n", key(&exercise.id));
    for step in &exercise.steps {
        let Some(question) = &step.question else { continue };
        let _ = writeln!(out, "    {}:  # {}", key(&step.id), step.heading);
        if question.rejected {
            out += "      rejected:  # true / false\n";
        }
        for table in &question.tables {
            let _ = writeln!(out, "      {}:\n        # - {}", table.key, table.sample_row());
        }
    }
    out + "\n"
}

/// An id on one line, quoted where YAML needs it.
fn key(id: &str) -> String {
    let written = yaml::write(&id.into());
    match written.trim_end() {
        line if !line.contains('\n') => line.into(),
        _ => serde_json::Value::from(id).to_string(),
    }
}
