//! An exercise asked a question at a time, and marked at once as `grade` would mark it.

use std::fmt::Write;

use itertools::Itertools;

use super::document::Doc;
use super::prompt::safe;
use super::{quiz_answer, unplaced};
use crate::grade::{Answer, Detail, Key, Mark, Question, Student, Submission};
use crate::handout::{Block, Exercise, ShownStep};
use crate::lang::{Lang, say};
use crate::outcome::difference::row_text;
use crate::report::Palette;
use crate::report::reasons::{belief_text, evidence, sentence};
use crate::scenario::Scenario;

/// The person at the prompt.
pub trait Learner {
    /// Shows text that is safe for a terminal.
    fn show(&mut self, text: &str);
    /// The next line, or `None` when there are no more.
    fn answer(&mut self, prompt: &str) -> Option<String>;
}

/// Why a question has no answer.
enum Unanswered {
    Skipped,
    Quit,
}

pub struct Quiz<'a> {
    pub learner: &'a mut dyn Learner,
    pub lang: Lang,
    pub palette: Palette,
}

impl Quiz<'_> {
    /// Asks `questions`, which are those of `scenario`.
    pub fn hold(&mut self, scenario: &Scenario, questions: Vec<Question>) {
        let (lang, exercise) = (self.lang, Exercise::new(scenario, self.lang));
        self.say(&format!("== {} ==", exercise.title));
        exercise.description.iter().for_each(|text| self.say(text));
        self.say(lang.pick(
            "Predict the cluster once it has settled. Put `;` between rows, `*` for a generated part\nof a name, and `none` for no owner or no rows: web-* x2 rs/web; stray none\n`skip` passes over a question, and `quit` ends.",
            "클러스터가 안정된 뒤의 상태를 예측하세요. 행은 `;`로 나누고, 이름에서 자동 생성되는 부분은 `*`,\n소유자나 행이 없으면 `none`으로 적습니다: web-* x2 rs/web; stray none\n`skip`은 문항을 건너뛰고, `quit`은 끝냅니다.",
        ));
        self.learner.show("\n");
        exercise.setting.iter().for_each(|own| self.say(&block(own)));
        let max: f64 = questions.iter().map(|question| question.points).sum();
        let (mut questions, mut score) = (questions.into_iter(), 0.0);
        for step in &exercise.steps {
            self.say(&format!("\n-- {} --", step.heading));
            step.note.iter().for_each(|text| self.say(text));
            step.blocks.iter().for_each(|own| self.say(&block(own)));
            let Some(question) = step.question.as_ref().and_then(|_| questions.next()) else {
                continue;
            };
            let key = Key::new(vec![question]);
            let mark = match self.ask(step, &key) {
                Ok(mark) => mark,
                Err(Unanswered::Skipped) => Mark::default(),
                Err(Unanswered::Quit) => break,
            };
            score += mark.score;
            self.give_feedback(&key.questions()[0], &mark);
        }
        let [score, max] = [score, max].map(|sum: f64| (sum * 1e6).round() / 1e6);
        self.say(&format!("\n{}: {score} / {max}", lang.pick("Total", "총점")));
    }

    fn say(&mut self, text: &str) {
        self.learner.show(&safe(text));
    }

    /// Asks until `read` takes the line.
    fn line<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Unanswered> {
        loop {
            match self.learner.answer(prompt).as_deref().map(str::trim) {
                None | Some("quit" | "exit") => return Err(Unanswered::Quit),
                Some("skip") => return Err(Unanswered::Skipped),
                Some(line) => match read(line) {
                    Ok(value) => return Ok(value),
                    Err(why) => self.say(&why),
                },
            }
        }
    }

    /// Asks until the answer can be read, so that a slip costs nothing.
    fn ask(&mut self, step: &ShownStep, key: &Key) -> Result<Mark, Unanswered> {
        let (lang, question) = (self.lang, &key.questions()[0]);
        let Some(form) = &step.question else { return Err(Unanswered::Skipped) };
        self.say(&format!("{} ({})", lang.pick("Question", "문항"), form.worth(lang)));
        if !form.label_keys.is_empty() {
            self.say(&format!(
                "{}: {}",
                lang.pick("Labels that count", "채점하는 레이블"),
                form.label_keys.join(", ")
            ));
        }
        loop {
            let mut answer = Doc::map([]);
            if form.rejected {
                let prompt =
                    lang.pick("Is the command refused? [y/N] ", "명령이 거부됩니까? [y/N] ");
                answer.set("rejected", Doc::bare(self.line(prompt, |line| yes_or_no(line, lang))?));
            }
            for table in &form.tables {
                let columns = table.columns.iter().map(|column| column.term.key).collect_vec();
                let shape = quiz_answer::form(&columns);
                self.say(&format!("{}: {shape}", table.label));
                let legend = table
                    .columns
                    .iter()
                    .map(|it| format!("  {}: {}", it.term.key, it.term.meaning))
                    .join("\n");
                let read = |line: &str| match line {
                    "" | "?" | "help" => Err(legend.clone()),
                    _ => quiz_answer::rows(line, &columns, lang),
                };
                answer.set(table.key, self.line(&format!("{}> ", table.key), read)?);
            }
            let nested = [question.step.as_str(), &question.scenario, "answers"];
            let text =
                nested.into_iter().fold(answer, |inner, key| Doc::map([(key, inner)])).write();
            let mut student =
                Student::grade(key, Submission::new("answer", Ok(&text)), Detail::Differences);
            if student.marks[0].is_answered() {
                return Ok(student.marks.remove(0));
            }
            self.say(&unplaced(student.problems));
        }
    }

    fn give_feedback(&mut self, question: &Question, mark: &Mark) {
        let (lang, truth) = (self.lang, mark.truth(question));
        let verdict = match mark.answer {
            Answer::Right => lang.pick("Right", "정답"),
            Answer::Wrong => lang.pick(
                "Not right (- your prediction, + what happens)",
                "오답 (- 내 예측, + 실제 결과)",
            ),
            _ => lang.pick("Skipped. This happens", "건너뜀. 실제 결과"),
        };
        self.say(&format!("{verdict}: {} / {}", mark.score, question.points));
        let mut diff = String::new();
        self.palette.write_lines(&mut diff, "  ", mark.lines());
        self.learner.show(&diff);
        let mut out = String::new();
        if !mark.is_answered() {
            out += if truth.rejected { "  rejected: true\n" } else { "" };
            for row in [&truth.pods, &truth.controllers, &truth.endpoints, &truth.path]
                .into_iter()
                .flatten()
            {
                let _ = writeln!(out, "  {}", row_text(row, row.count.into()));
            }
        }
        for &belief in mark.misconceptions() {
            let words = belief_text(belief, lang);
            let lead = lang.pick("A likely misconception", "이렇게 생각했을 수 있습니다");
            let _ = writeln!(out, "{lead} ({}): {}", belief.id(), words.belief);
            let _ = writeln!(out, "  {}: {}", lang.pick("In Kubernetes", "실제 동작"), words.fact);
            for reason in evidence(belief, &truth.reasons) {
                let _ = writeln!(out, "  {}", sentence(reason, lang));
            }
        }
        if let count @ 2.. = question.truths.len() {
            out += &say!(
                lang,
                "{count} outcomes are possible here, and each earns full marks.\n",
                "가능한 결과는 {count}가지이며, 어느 것을 답해도 만점입니다.\n"
            );
        }
        if let Some(explanation) = &question.explanation {
            let _ = writeln!(
                out,
                "{}: {}",
                lang.pick("Explanation", "해설"),
                explanation.get(lang).trim_end()
            );
        }
        self.say(&out);
    }
}

fn yes_or_no(line: &str, lang: Lang) -> Result<bool, String> {
    match line.to_lowercase().as_str() {
        "y" | "yes" | "true" | "예" | "네" => Ok(true),
        "" | "n" | "no" | "false" | "아니요" | "아니오" => Ok(false),
        _ => Err(lang.pick("Type y or n.", "y 또는 n을 입력하세요.").into()),
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Sentence(text) => (*text).into(),
        Block::Glossary(rows) => {
            rows.iter().map(|(head, text)| format!("  {head}: {text}")).join("\n")
        }
        Block::Table { columns, rows } => {
            let row = |row: &Vec<Vec<String>>| {
                let cells = columns.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
                cells.map(|((head, _), cell)| format!("  {head}: {}", cell.join(", "))).join("")
            };
            rows.iter().map(row).join("\n")
        }
        Block::Command(line) => format!("$ {line}"),
        Block::Listing { name, text } => {
            let head = name.iter().map(|name| format!("# {name}"));
            head.chain(text.lines().map(String::from)).map(|line| format!("    {line}")).join("\n")
        }
        Block::SeenAbove(name) => format!("    # {name} ↑"),
    }
}
