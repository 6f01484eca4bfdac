//! A class for the terminal: what each student got wrong and why, then the table of scores.

use std::fmt::{Display, Write};

use itertools::Itertools;

use super::Form;
use crate::cluster::Belief;
use crate::grade::changes::Standing;
use crate::grade::{Adjusted, Answer, Class, Mark, Question, Status, Student};
use crate::lang::Lang;
use crate::outcome::table::{Columns, printable};
use crate::report::reasons::{belief_text, evidence, sentence};
use crate::report::{BOLD, Palette, YELLOW, printable_lines};

pub struct Text {
    pub palette: Palette,
    pub lang: Lang,
}

/// More unanswered questions than this are only counted.
const MOST_NAMED: usize = 5;

/// A score out of its maximum, or why there is none.
pub(super) fn standing((status, score, max): Standing, lang: Lang) -> String {
    match (status, lang) {
        (Status::Graded, Lang::En) => format!("{score} of {max}"),
        (Status::Graded, Lang::Ko) => format!("{max}점 중 {score}점"),
        (Status::Missing, _) => lang.pick("missing", "미제출").into(),
        (Status::Excused, _) => lang.pick("excused", "면제").into(),
    }
}

/// What the signs in a wrong answer's diff mean.
pub(super) fn legend(lang: Lang) -> &'static str {
    lang.pick(
        "- predicted, but did not happen    + happened, but was not predicted",
        "- 예측했지만 일어나지 않은 것    + 일어났지만 예측하지 못한 것",
    )
}

impl Text {
    fn out_of(&self, score: f64, max: f64) -> String {
        standing((Status::Graded, score, max), self.lang)
    }

    /// One line of the form `label: text`, where `text` may be a user's.
    fn line(&self, out: &mut String, indent: &str, label: [&str; 2], text: impl Display) {
        let label = self.lang.pick(label[0], label[1]);
        out.extend([indent, label, ": ", &printable(&text.to_string()), "\n"]);
    }

    fn mark(&self, out: &mut String, question: &Question, mark: &Mark) {
        let score = self.out_of(mark.score, question.points);
        let (scenario, step) = (printable(&question.scenario), printable(&question.step));
        out.extend(["  ", &scenario, "/", &step, ": ", &score, "\n"]);
        if let Some(variant) = &question.as_put(mark).variant {
            self.line(out, "    ", ["variant", "문제 유형"], variant);
        }
        self.palette.write_lines(out, "    ", mark.lines());
        if let Some(Adjusted::Override(reason)) = mark.adjusted.as_deref() {
            let text = format_args!("{} → {} ({reason})", mark.raw_score, mark.score);
            self.line(out, "    ", ["overridden", "점수 조정"], text);
        }
        for &belief in mark.misconceptions() {
            self.misconception(out, belief, question, mark);
        }
    }

    fn misconception(&self, out: &mut String, belief: Belief, question: &Question, mark: &Mark) {
        const INDENT: &str = "      ";
        let text = belief_text(belief, self.lang);
        self.line(out, "    ", ["misconception", "오개념"], belief.id());
        self.line(out, INDENT, ["expected", "예상한 것"], text.belief);
        self.line(out, INDENT, ["in fact", "실제 동작"], text.fact);
        for reason in evidence(belief, &mark.truth(question).reasons) {
            self.line(out, INDENT, ["what happened", "일어난 일"], sentence(reason, self.lang));
        }
    }

    fn unmarked(&self, out: &mut String, class: &Class, student: &Student) {
        for (answer, label) in [
            (Answer::Unreadable, ["could not be read", "읽을 수 없는 답"]),
            (Answer::Blank, ["not answered", "답하지 않음"]),
        ] {
            let marks = class.key.questions().iter().zip(&student.marks);
            let marks = marks.filter(|(_, mark)| mark.answer == answer && !mark.is_void());
            match marks.clone().count() {
                0 => {}
                1..=MOST_NAMED => {
                    self.line(out, "  ", label, marks.map(|(q, _)| q.name()).format(", "));
                }
                count => {
                    let unit = self.lang.pick(" questions", "문항");
                    self.line(out, "  ", label, format_args!("{count}{unit}"));
                }
            }
        }
    }

    fn score_row(&self, student: &Student) -> [String; 4] {
        let score = standing((student.status, student.score, student.max), self.lang);
        let problems = Some(student.all_problems().count()).filter(|&count| count > 0);
        let name = student.name.as_deref().unwrap_or_default();
        [student.id.to_string(), name.into(), score, problems.iter().join("")]
    }
}

impl Form for Text {
    fn start(&self, class: &Class) -> Vec<u8> {
        let has_diff =
            |student: &Student| student.marks.iter().any(|mark| !mark.lines().is_empty());
        let legend = format!("{}\n\n", legend(self.lang));
        if class.students.iter().any(has_diff) { legend.into() } else { Vec::new() }
    }

    fn student(&self, class: &Class, at: usize) -> Vec<u8> {
        let student = &class.students[at];
        let mut out = String::new();
        for problem in student.all_problems() {
            let label = self.palette.paint(YELLOW, self.lang.pick("problem:", "확인 필요:"));
            let _ = writeln!(out, "  {label} {}", printable_lines(&problem.to_string(), "  "));
        }
        for (question, mark) in class.key.questions().iter().zip(&student.marks) {
            if !mark.is_void() && (!mark.lines().is_empty() || mark.adjusted.is_some()) {
                self.mark(&mut out, question, mark);
            }
        }
        if !student.file.is_empty() {
            self.unmarked(&mut out, class, student);
        }
        if student.late_penalty > 0.0 {
            self.line(&mut out, "  ", ["late penalty", "지각 감점"], student.late_penalty);
        }
        if let Some(reason) = &student.reason {
            let label = match student.status {
                Status::Excused => ["excused", "면제"],
                _ => ["score overridden", "총점 조정"],
            };
            self.line(&mut out, "  ", label, reason);
        }
        if out.is_empty() {
            return Vec::new();
        }
        let id = self.palette.paint(BOLD, printable(&student.id));
        match student.file.as_str() {
            "" => format!("{id}\n{out}\n").into(),
            file => format!("{id} ({})\n{out}\n", printable(file)).into(),
        }
    }

    fn end(&self, class: &Class) -> Vec<u8> {
        let mut header = self
            .lang
            .pick(["STUDENT", "NAME", "SCORE", "PROBLEMS"], ["학번", "이름", "점수", "확인 필요"]);
        if class.students.iter().all(|student| student.name.is_none()) {
            header[1] = "";
        }
        let mut rows = vec![header.map(String::from)];
        rows.extend(class.students.iter().map(|student| self.score_row(student)));
        let (columns, mut out) = (Columns::fitting(&rows), String::new());
        for row in &rows {
            columns.write(&mut out, row);
            out.push('\n');
        }

        let mut notes = String::new();
        for (question, reason) in class.key.questions().iter().zip(&class.voided) {
            let Some(reason) = reason else { continue };
            let text = format!("{}  {reason}", question.name());
            self.line(&mut notes, "", ["void", "무효 문항"], text.trim_end());
        }
        for (files, label) in [
            (&class.duplicates, ["duplicate, not counted", "중복 제출(반영 안 함)"]),
            (&class.unmatched, ["not on the roster", "명단에 없음"]),
        ] {
            for Student { file, id, score, max, .. } in files {
                let score = self.out_of(*score, *max);
                self.line(&mut notes, "", label, format_args!("{file} ({id}, {score})"));
            }
        }
        if notes.is_empty() { out } else { out + "\n" + &notes }.into()
    }
}
