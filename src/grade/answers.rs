//! Reads and marks an answer file. One answer that cannot be read does not cost the others.

use std::borrow::Cow;

use itertools::Itertools;

use super::mismatch::Trace;
use super::truth::{reduce_pod, without_numbers};
use super::{Answer, Detail, Key, Mark, Question, fingerprint, traces};
use crate::outcome::names::without_random_part;
use crate::scenario::forms::AnswersForm;
use crate::scenario::{Findings, Prediction, Reading, keyboard_hint, quoted};
use crate::source::{Diagnostic, Span, did_you_mean};
use crate::value::Str;
use crate::yaml::{self, Content, Node};

/// What could be made of an answer file.
#[derive(Default)]
pub struct Sheet {
    pub student: Option<Str>,
    /// One per question of the key.
    pub marks: Vec<Mark>,
    pub problems: Vec<Diagnostic>,
    /// One per exercise of the key, or none.
    pub(super) traces: Vec<Trace>,
}

/// `variants` has the place of the student's variant of each exercise, or nothing if not known.
pub fn mark(
    key: &Key,
    path: &str,
    text: Result<&str, Diagnostic>,
    variants: &[usize],
    detail: Detail,
) -> Sheet {
    let mut sheet = Sheet { marks: key.blank_marks(variants), ..Sheet::default() };
    let text = text.map(without_paste_marks);
    let parse = |text| yaml::parse(text).map_err(|error| unparsed(path, text, error));
    match text.as_deref().map_err(Clone::clone).and_then(parse) {
        Ok(documents) => {
            sheet.read_documents(key, path, &documents, detail);
            if !variants.is_empty() {
                sheet.trace_unstamped(key, &documents);
            }
        }
        Err(problem) => {
            sheet.student = text.ok().and_then(|text| student_line(&text));
            sheet.marks.iter_mut().for_each(|mark| mark.answer = Answer::Unreadable);
            sheet.problems.push(problem);
        }
    }
    sheet.problems.sort_by_key(|problem| problem.span);
    sheet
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
pub fn unparsed(path: &str, text: &str, error: yaml::Error) -> Diagnostic {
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

impl Sheet {
    fn read_documents(&mut self, key: &Key, path: &str, documents: &[Node], detail: Detail) {
        const LAYOUT: &str =
            "write `answers:`, under it a scenario's id, and under that a step's id";
        let mut documents = documents.iter().filter(|document| !document.is_null());
        let Some(document) = documents.next() else {
            self.problems.push(Diagnostic::new(path, None, "the file is empty").with_fix(LAYOUT));
            return;
        };
        let mut findings = Findings::new(path);
        if let Some(second) = documents.next() {
            let fix = "keep all answers in one document";
            findings.add(second.span, "what follows `---` is not read", fix);
        }
        let [student, answers, stamps] = findings
            .fields(document, "an answer file", AnswersForm::KEYS)
            .map(|value| value.filter(|value| !value.is_null() && value.text() != Some("")));
        self.student = student.and_then(|id| findings.typed_word(id, "`student`")).map(Str::new);
        self.traces = traces::stamps(&mut findings, key, stamps);
        if answers.is_none() && document.entries().is_some() {
            findings.add(document.span, "the file has no answers", LAYOUT);
        }

        let mut unknown = Vec::new();
        let scenarios = answers.map(|answers| findings.entries(answers, "`answers`"));
        for (scenario, span, steps) in scenarios.unwrap_or_default() {
            let Some(places) = key.places.get(scenario) else {
                unknown.push((scenario, span));
                continue;
            };
            if steps.entries().is_none() && !steps.is_null() {
                places.values().for_each(|&at| self.marks[at].answer = Answer::Unreadable);
            }
            for (step, span, answer) in findings.entries(steps, "an exercise's answers") {
                match places.get(step) {
                    Some(_) if is_blank(answer) => {}
                    Some(&at) => {
                        let question = key.questions()[at].as_put(&self.marks[at]);
                        let variant = self.marks[at].variant;
                        self.marks[at] =
                            Mark { variant, ..self.mark(path, question, answer, detail) }
                    }
                    None => {
                        let known = places.keys().map(Str::as_str).sorted().collect_vec();
                        findings.unknown(span, "question", step, &known);
                    }
                }
            }
        }
        note_unknown_exercises(&mut findings, key, &unknown, answers);
        self.problems.extend(findings.finish(()).err().unwrap_or_default());
    }

    fn trace_unstamped(&mut self, key: &Key, documents: &[Node]) {
        let Some(answers) = documents.iter().find_map(|own| own.get("answers")) else { return };
        self.traces.resize(key.exercises().len(), Trace::Nothing);
        for (exercise, trace) in key.exercises().iter().zip(&mut self.traces) {
            if *trace == Trace::Nothing
                && !exercise.variants.is_empty()
                && let Some(steps) = answers.get(&exercise.id)
            {
                *trace = traces::fit(exercise, &self.marks[exercise.places.clone()], steps);
            }
        }
    }

    fn mark(&mut self, path: &str, question: &Question, node: &Node, detail: Detail) -> Mark {
        let reading = Reading { step: question.number, asked: Some(&question.asked) };
        let mark = match Prediction::read(path, node, reading) {
            Ok(mut answer) => {
                self.respell(path, question, &mut answer);
                Mark::of(question, answer, detail)
            }
            Err(problems) => {
                self.problems.extend(problems);
                Mark { answer: Answer::Unreadable, ..Mark::default() }
            }
        };
        Mark { fingerprint: digest(1, node), ..mark }
    }

    /// Brings an answer into the spelling of the key.
    fn respell(&mut self, path: &str, question: &Question, answer: &mut Prediction) {
        fill_in_the_obvious(question, answer);
        let Prediction { pods, workloads, endpoints, path: extremes, .. } = answer;
        for row in endpoints.iter().flatten().filter(|row| row.service.is_none()) {
            let problem = Diagnostic::new(path, row.span, "an endpoint of no Service");
            self.problems.push(problem.with_fix("add `service`, with the Service's name"));
        }
        for row in extremes.iter().flatten().filter(|row| row.name.is_none()) {
            let problem = Diagnostic::new(path, row.span, "a path of no workload");
            self.problems.push(problem.with_fix("add `name`, such as Deployment/web"));
        }
        for row in [pods, workloads, endpoints].into_iter().flatten().flatten() {
            if row.name.is_none() {
                let problem = Diagnostic::new(path, row.span, "a row without a name is no pod");
                self.problems.push(problem.with_fix("add `name`, such as web-*"));
            }
            let owner = row.owner.iter_mut().flatten().map(|owner| &mut owner.name);
            for name in row.name.iter_mut().chain(owner) {
                let is_real = |name: &str| question.real_names.contains(name);
                if let Some(starred) = without_random_part(name, is_real) {
                    *name = starred;
                }
            }
        }
        for row in answer.pods.iter_mut().flatten() {
            reduce_pod(row, &question.asked, question.number);
        }
        for row in answer.endpoints.iter_mut().flatten() {
            row.name = row.name.as_ref().map(without_numbers);
        }
    }
}

/// Whether `answer` earns full marks on `question`.
pub(super) fn is_right(question: &Question, answer: &Node) -> bool {
    Sheet::default().mark("", question, answer, Detail::Scores).answer == Answer::Right
}

/// The only Service, or the only workload with a path, goes without saying.
fn fill_in_the_obvious(question: &Question, answer: &mut Prediction) {
    if let Some(rows) = &mut answer.endpoints {
        rows.retain(|row| row.count > 0);
        let services = question.truths.iter().flat_map(|truth| &truth.outcome.endpoints);
        let only = services.map(|service| &service.service).all_equal_value().ok();
        rows.iter_mut().for_each(|row| row.service = row.service.take().or_else(|| only.cloned()));
    }
    for row in answer.path.iter_mut().flatten().filter(|row| row.name.is_none()) {
        if let [only] = &question.truths[0].path[..] {
            (row.kind, row.name) = (only.kind, only.name.clone());
        }
    }
}

/// Whether a question's place in the file was left unfilled.
fn is_blank(answer: &Node) -> bool {
    let all_blank = |entries: &[[Node; 2]]| entries.iter().all(|[_, value]| value.is_null());
    answer.is_null() || answer.entries().is_some_and(all_blank)
}

fn digest(start: u32, node: &Node) -> u32 {
    match &node.content {
        Content::Scalar(text, _) => fingerprint(start, text),
        Content::List(children) | Content::Map(children) => {
            fingerprint(children.iter().fold(start, digest), "")
        }
    }
}

/// One line for all of them: a file for a whole course is often graded a chapter at a time.
fn note_unknown_exercises(
    findings: &mut Findings,
    key: &Key,
    unknown: &[(&str, Span)],
    answers: Option<&Node>,
) {
    const NAMED: usize = 3;
    let Some(&(first, span)) = unknown.first() else { return };
    // An exercise that the file answers under its right name is not what a slip was meant for.
    let is_open = |id: &&str| answers.is_none_or(|answers| answers.get(id).is_none());
    let open = key.places.keys().map(Str::as_str).filter(is_open).sorted().collect_vec();
    if unknown.len() == 1 && !open.is_empty() {
        return findings.unknown(span, "exercise", first, &open);
    }
    let slips = unknown.iter().filter_map(|(id, _)| {
        Some(format!("did you mean `{}` for {}?", did_you_mean(id, open.clone())?, quoted(id)))
    });
    let fix =
        slips.take(NAMED).pad_using(1, |_| "to grade them, give their files too".into()).join(" ");
    let rest = (unknown.len() > NAMED).then(|| format!(" and {} more", unknown.len() - NAMED));
    let ids =
        unknown.iter().take(NAMED).map(|(id, _)| quoted(id)).join(", ") + &rest.unwrap_or_default();
    let plural = if unknown.len() > 1 { "s" } else { "" };
    findings.add(span, format!("unknown exercise{plural}: {ids}"), fix);
}
