//! The instructor's decisions, in one file that outlives every regrade.

mod apply;

use jiff::civil::{Date, DateTime};

use super::sheet::{unparsed, without_paste_marks};
use crate::scenario::Findings;
use crate::source::{Diagnostic, Span};
use crate::value::Str;
use crate::yaml::{self, Node};

/// Overrides, excusals, voided questions and the late penalty.
#[derive(Clone, Debug, Default)]
pub struct Adjustments {
    path: Str,
    overrides: Vec<Override>,
    /// Each student with the reason.
    excused: Vec<(Name, Str)>,
    /// Each question with the reason.
    void: Vec<(Name, Str)>,
    late: Option<Late>,
}

/// A student or a question, and where the file names it.
type Name = (Str, Span);

#[derive(Clone, Debug)]
struct Override {
    student: Name,
    /// Without one, the whole score.
    question: Option<Name>,
    score: f64,
    reason: Str,
}

#[derive(Clone, Debug)]
struct Late {
    span: Span,
    penalty: Penalty,
    per_day: bool,
    due: Option<DateTime>,
    /// Late, whatever the LMS says.
    students: Vec<Name>,
    /// On time, whatever the LMS says.
    except: Vec<Name>,
}

#[derive(Clone, Copy, Debug)]
enum Penalty {
    /// Of the score earned.
    Percent(f64),
    Points(f64),
}

impl Adjustments {
    /// The adjustments in `text`, or all that is wrong with it. An empty file adjusts nothing.
    pub fn read(path: &str, text: &str) -> Result<Adjustments, Vec<Diagnostic>> {
        let text = without_paste_marks(text);
        let documents = yaml::parse(&text).map_err(|error| vec![unparsed(path, &text, error)])?;
        let mut findings = Findings::new(path);
        let mut all = Adjustments { path: path.into(), ..Adjustments::default() };
        for document in documents.iter().filter(|document| !document.is_null()) {
            all.read_document(&mut findings, document);
        }
        findings.finish(all)
    }

    fn read_document(&mut self, findings: &mut Findings, document: &Node) {
        let [overrides, excused, void, late] = findings
            .fields(document, "the adjustments", ["overrides", "excused", "void", "late"])
            .map(|value| value.filter(|value| !value.is_null()));
        self.overrides.extend(items(overrides).iter().filter_map(|n| read_override(findings, n)));
        for (list, nodes, key) in
            [(&mut self.excused, excused, "student"), (&mut self.void, void, "question")]
        {
            list.extend(items(nodes).iter().filter_map(|node| with_reason(findings, node, key)));
        }
        if let (Some(_), Some(second)) = (&self.late, late) {
            findings.add(second.span, "a second `late`", "keep one of them");
        }
        self.late = self.late.take().or_else(|| read_late(findings, late?));
    }
}

/// A list's items, or a lone one.
fn items<'n, 'a>(node: Option<&'n Node<'a>>) -> &'n [Node<'a>] {
    node.map_or(&[], |node| node.items().unwrap_or(std::slice::from_ref(node)))
}

fn name(findings: &mut Findings, node: &Node, key: &str) -> Option<Name> {
    Some((findings.typed_word(node, &format!("a {key}"))?.into(), node.span))
}

fn read_override(findings: &mut Findings, node: &Node) -> Option<Override> {
    let [student, question, score, reason] =
        findings.fields(node, "an override", ["student", "question", "score", "reason"]);
    let student = findings.required(node, student, "student");
    let score = findings.required(node, score, "score");
    let reason = findings.required(node, reason, "reason");
    Some(Override {
        student: name(findings, student?, "student")?,
        question: question.and_then(|question| name(findings, question, "question")),
        score: findings.points(score?, "`score`")?,
        reason: findings.word(reason?, "`reason`")?.into(),
    })
}

/// `{KEY: name, reason: text}`, or the name alone.
fn with_reason(findings: &mut Findings, node: &Node, key: &str) -> Option<(Name, Str)> {
    let [named, reason] = findings.fields_or_name(node, "this entry", [key, "reason"]);
    let named = findings.required(node, named, key)?;
    let reason = reason.and_then(|reason| findings.text(reason, "`reason`"));
    Some((name(findings, named, key)?, reason.unwrap_or_default().trim().into()))
}

fn read_late(findings: &mut Findings, node: &Node) -> Option<Late> {
    let [penalty, per_day, due, students, except] = findings.fields_or_name(
        node,
        "`late`",
        ["penalty", "per-day", "due", "students", "except"],
    );
    let mut names = |list: Option<&Node>| {
        let list = items(list.filter(|list| !list.is_null()));
        list.iter().filter_map(|node| name(findings, node, "student")).collect()
    };
    let (students, except) = (names(students), names(except));
    let per_day = per_day.and_then(|flag| findings.flag(flag, "`per-day`")).unwrap_or(false);
    let due = due.and_then(|due| read_due(findings, due));
    let penalty = findings.required(node, penalty, "penalty")?;
    let penalty = read_penalty(findings, penalty)?;
    Some(Late { span: node.span, penalty, per_day, due, students, except })
}

/// A bare `0.1` or `10` could mean either unit, so the unit is required.
fn read_penalty(findings: &mut Findings, node: &Node) -> Option<Penalty> {
    let text = node.text().unwrap_or_default().trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(|c| !"0123456789.".contains(c)).unwrap_or(0));
    match (number.parse(), unit.trim()) {
        (Ok(percent), "%") if percent <= 100.0 => Some(Penalty::Percent(percent)),
        (Ok(points), "point" | "points" | "점") => Some(Penalty::Points(points)),
        _ => findings.mistyped(node, "`penalty`", "a share, such as 10%, or `2 points`"),
    }
}

/// A date stands for its last second. Only year-first dates are taken: no other order is sure.
fn read_due(findings: &mut Findings, node: &Node) -> Option<DateTime> {
    let text = node.text().unwrap_or_default();
    let parts = text.split(['-', '/', '.', ' ', ':', 'T']).filter(|part| !part.is_empty());
    let numbers: Option<Vec<i16>> = parts.map(|part| part.parse().ok()).collect();
    let due = numbers.and_then(|numbers| {
        let (&year, rest) = numbers.split_first().filter(|(year, _)| **year >= 1000)?;
        let rest: Vec<i8> =
            rest.iter().map(|&number| number.try_into().ok()).collect::<Option<_>>()?;
        let (month, day, time) = match rest[..] {
            [month, day] => (month, day, [23, 59, 59]),
            [month, day, hour, minute] => (month, day, [hour, minute, 59]),
            [month, day, hour, minute, second] => (month, day, [hour, minute, second]),
            _ => return None,
        };
        let time = jiff::civil::Time::new(time[0], time[1], time[2], 0).ok()?;
        Some(Date::new(year, month, day).ok()?.to_datetime(time))
    });
    let wanted = "the year first and no time zone, such as 2027-03-15 23:59";
    due.or_else(|| findings.mistyped(node, "`due`", wanted))
}
