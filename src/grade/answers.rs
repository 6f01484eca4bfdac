//! Reads an answer file. One answer that cannot be read does not cost the others.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Key;
use crate::outcome::names::without_last_number;
use crate::scenario::{Findings, Prediction};
use crate::source::{Diagnostic, Span};
use crate::value::Str;
use crate::yaml::{self, Node};

/// What could be read of an answer file.
#[derive(Default)]
pub struct Sheet {
    pub student: Option<Str>,
    /// Each answer, after the place of its question in the key.
    pub answers: Vec<(usize, Prediction)>,
    pub problems: Vec<Diagnostic>,
}

pub fn read(key: &Key, path: &str, text: Result<&str, Diagnostic>) -> Sheet {
    let mut sheet = Sheet::default();
    let text = text.map(without_paste_marks);
    let parse = |text| yaml::parse(text).map_err(|error| error.in_file(path));
    match text.as_deref().map_err(Clone::clone).and_then(parse) {
        Ok(documents) => sheet.read_documents(key, path, &documents),
        Err(problem) => sheet.problems.push(problem),
    }
    sheet.problems.sort_by_key(|problem| problem.span);
    sheet
}

/// Undoes what copying from a web page adds: no-break spaces, and a Markdown fence.
fn without_paste_marks(text: &str) -> Cow<'_, str> {
    const FENCE: &str = "```";
    if !text.contains('\u{a0}') && !text.trim_start().starts_with(FENCE) {
        return Cow::Borrowed(text);
    }
    // A fence leaves an empty line, so that line numbers stay true.
    let mut lines = text.lines().map(|line| if line.starts_with(FENCE) { "" } else { line });
    Cow::Owned(lines.join("\n").replace('\u{a0}', " "))
}

impl Sheet {
    fn read_documents(&mut self, key: &Key, path: &str, documents: &[Node]) {
        const LAYOUT: &str =
            "write `answers:`, under it a scenario's id, and under that a step's id";
        let mut documents = documents.iter().filter(|document| !document.is_null());
        let Some(document) = documents.next() else {
            self.problems.push(Diagnostic::new(path, None, "the file is empty").with_fix(LAYOUT));
            return;
        };
        let mut findings = Findings::new(path);
        if let Some(second) = documents.next() {
            findings.add(
                second.span,
                "what follows `---` is not read",
                "keep all answers in one document",
            );
        }
        let [student, answers] = findings
            .fields(document, "an answer file", ["student", "answers"])
            .map(|value| value.filter(|value| !value.is_null() && value.text() != Some("")));
        self.student = student.and_then(|id| findings.word(id, "`student`")).map(Str::new);
        if answers.is_none() && document.entries().is_some() {
            findings.add(document.span, "the file has no answers", LAYOUT);
        }

        let scenarios = answers.map(|answers| findings.entries(answers, "`answers`"));
        for (scenario, span, steps) in scenarios.unwrap_or_default() {
            let Some(places) = look_up(&mut findings, &key.places, "exercise", scenario, span)
            else {
                continue;
            };
            for (step, span, answer) in findings.entries(steps, "an exercise's answers") {
                let place = look_up(&mut findings, places, "question", step, span);
                if let Some(&place) = place.filter(|_| !is_blank(answer)) {
                    self.read_answer(path, place, answer);
                }
            }
        }
        self.problems.extend(findings.finish(()).err().unwrap_or_default());
    }

    fn read_answer(&mut self, path: &str, place: usize, answer: &Node) {
        let mut answer = match Prediction::read(path, answer) {
            Ok(answer) => answer,
            Err(problems) => return self.problems.extend(problems),
        };
        for row in answer.pods.iter_mut().flatten() {
            match &mut row.name {
                // A student cannot know a pod's last number.
                Some(name) => *name = without_last_number(name),
                None => {
                    let problem = Diagnostic::new(path, row.span, "a row without a name is no pod");
                    self.problems.push(problem.with_fix("add `name`, such as web-*"));
                }
            }
        }
        self.answers.push((place, answer));
    }
}

/// Whether a question's place in the file was left unfilled.
fn is_blank(answer: &Node) -> bool {
    let all_blank = |entries: &[[Node; 2]]| entries.iter().all(|[_, value]| value.is_null());
    answer.is_null() || answer.entries().is_some_and(all_blank)
}

fn look_up<'k, T>(
    findings: &mut Findings,
    known: &'k FxHashMap<Str, T>,
    sort: &str,
    id: &str,
    span: Span,
) -> Option<&'k T> {
    let found = known.get(id);
    if found.is_none() {
        findings.unknown(span, sort, id, &known.keys().map(Str::as_str).sorted().collect_vec());
    }
    found
}
