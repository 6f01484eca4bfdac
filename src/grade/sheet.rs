//! Reads and marks an answer file. One answer that cannot be read does not cost the others.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::answer::Marker;
use super::mismatch::Trace;
use super::{Answer, Detail, Key, Mark, Submission, traces};
use crate::lang::plural;
use crate::limits;
use crate::scenario::forms::AnswersForm;
use crate::scenario::{Findings, keyboard_hint, quoted};
use crate::source::{Diagnostic, Span, did_you_mean};
use crate::value::Str;
use crate::yaml::{self, Node};

const LAYOUT: &str = "write `answers:`, under it a scenario's id, and under that a step's id";

/// What could be made of an answer file.
pub(super) struct Sheet {
    pub student: Option<Str>,
    /// The place of the variant that each exercise is marked on; empty if they are not known.
    pub variants: Vec<usize>,
    /// One per question of the key.
    pub marks: Vec<Mark>,
    pub problems: Vec<Diagnostic>,
    /// One per exercise of the key, or none.
    pub traces: Vec<Trace>,
}

impl Sheet {
    /// `deal` is told the file's own `student`, and gives [`Sheet::variants`].
    pub fn read(
        key: &Key,
        Submission { path, text }: Submission,
        deal: impl Fn(Option<&str>) -> Vec<usize>,
        detail: Detail,
    ) -> Sheet {
        let text = text.map(without_paste_marks);
        let parse = |text| yaml::parse(text).map_err(|error| unparsed(path, text, error));
        let documents = match text.as_deref().map_err(Clone::clone).and_then(parse) {
            Ok(documents) => documents,
            Err(problem) => {
                let mut sheet =
                    Sheet::blank(key, text.as_deref().ok().and_then(student_line), deal);
                sheet.marks.iter_mut().for_each(|mark| mark.answer = Answer::Unreadable);
                return Sheet { problems: vec![problem], ..sheet };
            }
        };
        let mut documents = documents.iter().filter(|document| !document.is_null());
        let Some(document) = documents.next() else {
            let problem = Diagnostic::new(path, None, "the file is empty").with_fix(LAYOUT);
            return Sheet { problems: vec![problem], ..Sheet::blank(key, None, deal) };
        };
        let mut findings = Findings::new(path);
        if let Some(second) = documents.next() {
            let fix = "keep all answers in one document";
            findings.add(second.span, "what follows `---` is not read", fix);
        }
        let [student, answers, stamps] = findings
            .fields(document, "an answer file", AnswersForm::KEYS)
            .map(|value| value.filter(|value| !value.is_null() && value.text() != Some("")));
        let student = student.and_then(|id| findings.typed_word(id, "`student`")).map(Str::new);
        let mut sheet = Sheet::blank(key, student, deal);
        sheet.traces = traces::stamps(&mut findings, key, stamps);
        if let Some(answers) = answers {
            sheet.mark_all(key, answers, Marker::new(path, detail), &mut findings);
        } else if document.entries().is_some() {
            findings.add(document.span, "the file has no answers", LAYOUT);
        }
        sheet.problems.extend(findings.finish(()).err().unwrap_or_default());
        sheet.problems.sort_by_key(|problem| problem.span);
        sheet
    }

    fn blank(key: &Key, student: Option<Str>, deal: impl Fn(Option<&str>) -> Vec<usize>) -> Sheet {
        let variants = deal(student.as_deref());
        let marks = key.blank_marks(&variants);
        Sheet { student, variants, marks, problems: Vec::new(), traces: Vec::new() }
    }

    fn mark_all(&mut self, key: &Key, answers: &Node, mut marker: Marker, findings: &mut Findings) {
        let exercises = findings.entries(answers, "`answers`");
        for &(id, _, steps) in &exercises {
            let Some(places) = key.places.get(id) else { continue };
            if steps.entries().is_none() && !steps.is_null() {
                places.values().for_each(|&at| self.marks[at].answer = Answer::Unreadable);
            }
            for (step, span, answer) in findings.entries(steps, "an exercise's answers") {
                match places.get(step) {
                    Some(_) if is_blank(answer) => {}
                    Some(&at) => {
                        let blank = &mut self.marks[at];
                        let mark = marker.mark(key.questions()[at].as_put(blank), answer);
                        *blank = Mark { variant: blank.variant, ..mark };
                    }
                    None => {
                        let known = places.keys().map(Str::as_str).sorted().collect_vec();
                        findings.unknown(span, "question", step, &known);
                    }
                }
            }
            self.trace_unstamped(key, id, steps);
        }
        note_unknown_exercises(findings, key, &exercises);
        self.problems = marker.problems;
    }

    fn trace_unstamped(&mut self, key: &Key, id: &str, steps: &Node) {
        if self.variants.is_empty() {
            return;
        }
        let Some(&at) = key.exercise_places.get(id) else { return };
        let exercise = &key.exercises()[at];
        self.traces.resize(key.exercises().len(), Trace::Nothing);
        if self.traces[at] == Trace::Nothing && !exercise.variants.is_empty() {
            self.traces[at] = traces::fit(exercise, &self.marks[exercise.places.clone()], steps);
        }
    }
}

/// Undoes what copying from a web page adds: no-break spaces, and a Markdown fence.
pub fn without_paste_marks(text: &str) -> Cow<'_, str> {
    const FENCE: &str = "```";
    if !text.contains('\u{a0}') && !text.trim_start().starts_with(FENCE) {
        return Cow::Borrowed(text);
    }
    // A fence leaves an empty line, so that line numbers stay true.
    let mut lines = text.lines().map(|line| if line.starts_with(FENCE) { "" } else { line });
    Cow::Owned(lines.join("\n").replace('\u{a0}', " "))
}

/// A syntax error, blamed on look-alike punctuation if its line or the one before has some.
pub(super) fn unparsed(path: &str, text: &str, error: yaml::Error) -> Diagnostic {
    let problem = error.in_file(path);
    let line = problem.span.map_or(0, |span| span.line as usize);
    let near = text.lines().zip(1..).take(line).skip(line.saturating_sub(2));
    let near = near.filter(|(text, _)| !text.trim_start().starts_with('#'));
    let mut hints = near.filter_map(|(text, line)| {
        Some(format!("on line {line}, {}", keyboard_hint(text.split(" #").next()?)?))
    });
    Diagnostic { fix: hints.next().or(problem.fix), ..problem }
}

/// The `student` of a file that is not YAML as a whole, so that its zero goes to the right one.
fn student_line(text: &str) -> Option<Str> {
    let documents = yaml::parse(text.lines().find(|line| line.starts_with("student:"))?).ok()?;
    let id = documents.first()?.get("student").filter(|id| !id.is_null())?;
    Findings::new("").typed_word(id, "").map(Str::new)
}

/// Whether a question's place in the file was left unfilled.
fn is_blank(answer: &Node) -> bool {
    let all_blank = |entries: &[[Node; 2]]| entries.iter().all(|[_, value]| value.is_null());
    answer.is_null() || answer.entries().is_some_and(all_blank)
}

/// One line for all of them: a file for a whole course is often graded a chapter at a time.
fn note_unknown_exercises(findings: &mut Findings, key: &Key, given: &[(&str, Span, &Node)]) {
    const NAMED: usize = 3;
    // The student reads this too.
    const OTHERWISE: &str =
        "check the spelling; an exercise that is not being graded costs nothing";
    let unknown = given.iter().filter(|(id, ..)| !key.places.contains_key(*id)).collect_vec();
    let Some(&&(first, span, _)) = unknown.first() else { return };
    // An exercise that the file answers under its right name is not what a slip was meant for.
    let answered: FxHashSet<&str> = given.iter().map(|(id, ..)| *id).collect();
    let open = key.places.keys().map(Str::as_str).filter(|id| !answered.contains(id));
    let open = open.sorted().collect_vec();
    if unknown.len() == 1 && !open.is_empty() {
        return findings.unknown(span, "exercise", first, &open);
    }
    let slips = unknown.iter().take(limits::FINDINGS).filter_map(|(id, ..)| {
        let meant = did_you_mean(id, open.iter().copied())?;
        Some(format!("did you mean `{meant}` for {}?", quoted(id)))
    });
    let fix = slips.take(NAMED).pad_using(1, |_| OTHERWISE.into()).join(" ");
    let mut ids = unknown.iter().take(NAMED).map(|(id, ..)| quoted(id)).join(", ");
    if unknown.len() > NAMED {
        ids += &format!(" and {} more", unknown.len() - NAMED);
    }
    findings.add(span, format!("unknown exercise{}: {ids}", plural(unknown.len())), fix);
}
