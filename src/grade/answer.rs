//! Reads and marks the answer to one question.

use itertools::Itertools;

use super::memo::Wording;
use super::truth::{reduce_pod, without_numbers};
use super::{Answer, Detail, Mark, Question, fingerprint};
use crate::outcome::names::without_random_part;
use crate::scenario::{Prediction, Reading};
use crate::source::Diagnostic;
use crate::yaml::{Content, Node};

/// Marks the answers of the file at `path`, and collects what is amiss in them.
pub(super) struct Marker<'p> {
    path: &'p str,
    detail: Detail,
    pub problems: Vec<Diagnostic>,
    /// That of the latest answer, whose room serves for the next.
    wording: Wording,
}

impl<'p> Marker<'p> {
    pub fn new(path: &'p str, detail: Detail) -> Self {
        Marker { path, detail, problems: Vec::new(), wording: Wording::default() }
    }

    pub fn mark(&mut self, question: &Question, answer: &Node) -> Mark {
        self.wording.set(answer, self.detail);
        if let Some(mark) = question.memo.get(&self.wording) {
            return mark;
        }
        let problems = self.problems.len();
        let mark = Mark { fingerprint: digest(1, answer), ..self.mark_anew(question, answer) };
        // A problem names its file and line, so it is found again in each.
        if self.problems.len() == problems {
            question.memo.keep(&self.wording, &mark);
        }
        mark
    }

    fn mark_anew(&mut self, question: &Question, answer: &Node) -> Mark {
        let reading = Reading { step: question.number, asked: Some(&question.asked) };
        match Prediction::read(self.path, answer, reading) {
            Ok(mut answer) => {
                self.respell(question, &mut answer);
                Mark::of(question, answer, self.detail)
            }
            Err(problems) => {
                self.problems.extend(problems);
                Mark { answer: Answer::Unreadable, ..Mark::default() }
            }
        }
    }

    /// Brings an answer into the spelling of the key.
    fn respell(&mut self, question: &Question, answer: &mut Prediction) {
        fill_in_the_obvious(question, answer);
        let Prediction { pods, workloads, endpoints, path, .. } = answer;
        for row in endpoints.iter().flatten().filter(|row| row.service.is_none()) {
            let problem = Diagnostic::new(self.path, row.span, "an endpoint of no Service");
            self.problems.push(problem.with_fix("add `service`, with the Service's name"));
        }
        for row in path.iter().flatten().filter(|row| row.name.is_none()) {
            let problem = Diagnostic::new(self.path, row.span, "a path of no workload");
            self.problems.push(problem.with_fix("add `name`, such as Deployment/web"));
        }
        for row in [pods, workloads, endpoints].into_iter().flatten().flatten() {
            if row.name.is_none() {
                let problem =
                    Diagnostic::new(self.path, row.span, "a row without a name is no pod");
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
        let Prediction { pods, workloads, endpoints, path, .. } = answer;
        for row in [pods, workloads, endpoints, path].into_iter().flatten().flatten() {
            row.namespace.take_if(|_| !question.has_namespaces);
        }
        for row in answer.pods.iter_mut().flatten() {
            reduce_pod(row, &question.asked, question.number);
        }
        for row in answer.endpoints.iter_mut().flatten() {
            row.name = row.name.as_ref().map(without_numbers);
        }
    }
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

fn digest(start: u32, node: &Node) -> u32 {
    match &node.content {
        Content::Scalar(text, _) => fingerprint(start, text),
        Content::List(children) | Content::Map(children) => {
            fingerprint(children.iter().fold(start, digest), "")
        }
    }
}
