//! The instructor's page: how the class did, on what, and what needs a look.

use itertools::Itertools;
use maud::{Markup, html};

use super::charts::{Column, bar, histogram, percent, share};
use super::words::{items, number, problem, text};
use super::{Page, RESULT_STYLES, code_spans, comparison, question};
use crate::cluster::Belief;
use crate::grade::statistics::{QuestionStatistics, Statistics};
use crate::grade::{Class, Question, Status, Student};
use crate::lang::{Lang, say};
use crate::report::reasons::belief_text;

const MOST_LISTED: usize = 500;
/// Below this, a question hardly tells strong students from weak ones.
const WEAK_DISCRIMINATION: f64 = 0.2;

/// The report on a class whose marks were made with `Detail::Full`.
pub fn class_report(class: &Class, lang: Lang) -> String {
    let figures = Statistics::of(class);
    let title = lang.pick("Class report", "학급 보고서");
    let questions = class.key.questions().iter().zip(&figures.questions).zip(1..);
    let missed = questions.filter(|((_, own), _)| own.wrong > 0).collect_vec();
    let content = html! {
        header.card { h1 { (title) } (headline(class, &figures, lang)) (attention(class, lang)) }
        @if figures.students > 0 {
            section.card { h2 { (lang.pick("Score distribution", "점수 분포")) } (scores(&figures, lang)) }
            section.card { h2 { (lang.pick("Questions", "문항 분석")) } (analysis(class, &figures, lang)) }
        }
        @if !figures.misconceptions.is_empty() {
            section.card { h2 { (lang.pick("Misconceptions", "자주 나온 오개념")) } (beliefs(&figures, lang)) }
        }
        @if !missed.is_empty() { h2 { (lang.pick("Commonest wrong answers", "자주 나온 오답")) } }
        @for ((question, own), place) in missed { (wrong_answers(question, own, place, lang)) }
    };
    Page { lang, title, styles: RESULT_STYLES, script: None }.render(content)
}

fn headline(class: &Class, figures: &Statistics, lang: Lang) -> Markup {
    let mut shown = vec![(lang.pick("Graded", "채점 인원"), figures.students.to_string())];
    if let Some(all) = figures.summary {
        shown.extend([
            (lang.pick("Out of", "만점"), class.max.to_string()),
            (lang.pick("Mean", "평균"), number(all.mean).to_string()),
            (lang.pick("Median", "중앙값"), number(all.median).to_string()),
            (lang.pick("Deviation", "표준편차"), number(all.deviation).to_string()),
            (lang.pick("Range", "범위"), format!("{}–{}", all.lowest, all.highest)),
        ]);
    }
    html! { dl.figures { @for (name, value) in shown { div { dt { (name) } dd { (value) } } } } }
}

fn attention(class: &Class, lang: Lang) -> Markup {
    let files = || class.students.iter().chain(&class.duplicates);
    let person = |student: &&Student| {
        html! { (text(&student.id)) @if let Some(name) = &student.name { " " (text(name)) } }
    };
    let people = [
        (lang.pick("Missing students", "미제출"), Status::Missing),
        (lang.pick("Excused students", "면제"), Status::Excused),
    ];
    let faults = [
        (
            lang.pick("Unmatched files", "명단과 맞지 않는 파일"),
            class.unmatched.iter().flat_map(|file| &file.flags).collect_vec(),
        ),
        (
            lang.pick(
                "Duplicates and doubtful ids or handouts",
                "중복 제출과 학번 불일치, 문제지 불일치",
            ),
            files().flat_map(|file| &file.flags).collect(),
        ),
        (
            lang.pick("Problems in files", "답안 파일의 문제"),
            files().flat_map(|file| &file.problems).collect(),
        ),
        (lang.pick("Skipped files", "건너뛴 파일"), class.skipped.iter().collect()),
    ];
    let list = |name: &str, count: usize, list: Markup| {
        html! { @if count > 0 { details.note.warn open[count <= 3] { summary { (name) " (" (count) ")" } (list) } } }
    };
    html! {
        @for (name, status) in people {
            @let all = class.with_status(status).collect_vec();
            (list(name, all.len(), html! { ul.names { (items(&all, MOST_LISTED, lang, person)) } }))
        }
        @for (name, all) in faults {
            (list(name, all.len(), html! { ul {
                (items(&all, MOST_LISTED, lang, |each| html! { code { (text(&each.path)) } " " (problem(each, lang)) }))
            } }))
        }
    }
}

fn scores(figures: &Statistics, lang: Lang) -> Markup {
    let columns = figures.distribution.iter().zip((0..).step_by(10)).map(|(&count, from)| Column {
        tick: format!("{from}+"),
        spoken: format!("{from}–{}%: {count}{}", from + 10, lang.pick("", "명")),
        count,
    });
    let caption =
        lang.pick("Students by percentage of the maximum", "만점 대비 득점률(%)별 학생 수");
    histogram(&columns.collect_vec(), caption)
}

fn analysis(class: &Class, figures: &Statistics, lang: Lang) -> Markup {
    let rows = class.key.questions().iter().zip(&figures.questions).zip(&class.voided).zip(1..);
    let heads = lang
        .pick(["Question", "Difficulty", "Discrimination"], ["문항", "난이도(득점률)", "변별도"]);
    html! {
        p.muted { (lang.pick(
            "Difficulty is the mean share of the points: lower is harder. Discrimination is the correlation with the rest of the score; a dash means that nobody differs.",
            "난이도는 평균 득점률이며, 낮을수록 어려운 문항입니다. 변별도는 나머지 문항 합계와의 상관계수이며, 점수가 모두 같으면 –로 표시합니다.",
        )) }
        table.chart {
            thead { tr { @for head in heads { th { (head) } } } }
            tbody { @for (((question, own), void), place) in rows {
                tr {
                    th scope="row" {
                        (place) ". " (text(&question.name()))
                        @if let Some(reason) = void { br; span.muted { (lang.pick("Void: ", "무효: ")) (text(reason)) } }
                    }
                    td { @if let Some(mean) = own.difficulty { (percent(mean)) "%" (bar(mean)) } @else { "–" } }
                    td { @if let Some(value) = own.discrimination {
                        (format!("{:.2}", number(value)))
                        @if value < WEAK_DISCRIMINATION { " " span.badge.warn { (lang.pick("low", "낮음")) } }
                        (bar(value))
                    } @else { "–" } }
                }
            } }
        }
    }
}

fn belief(belief: Belief, lang: Lang) -> Markup {
    code_spans(belief_text(belief, lang).belief)
}

fn beliefs(figures: &Statistics, lang: Lang) -> Markup {
    html! {
        table.chart {
            thead { tr { th { (lang.pick("Belief", "오개념")) } th { (lang.pick("Students", "학생 수")) } } }
            tbody { @for &(held, count) in &figures.misconceptions {
                @let part = share(count, figures.students);
                tr { th scope="row" { (belief(held, lang)) } td { (count) " (" (percent(part)) "%)" (bar(part)) } }
            } }
        }
    }
}

fn wrong_answers(
    question: &Question,
    own: &QuestionStatistics,
    place: usize,
    lang: Lang,
) -> Markup {
    let QuestionStatistics { right, wrong, unreadable, blank, .. } = own;
    let everyone = right + wrong + unreadable + blank;
    html! {
        section.card {
            (question::title(question, place, lang))
            @if question.variant.is_none() { pre.command lang="en" { (question.action.as_str()) } }
            p.muted { (say!(lang, "{right} right · {wrong} wrong · {unreadable} unreadable · {blank} blank", "정답 {right} · 오답 {wrong} · 읽을 수 없음 {unreadable} · 무응답 {blank}")) }
            @for (rank, answer) in own.wrong_answers.iter().enumerate() {
                @let part = share(answer.count, everyone);
                details open[rank == 0] {
                    summary {
                        b { (answer.count) (lang.pick("", "명")) " (" (percent(part)) "%)" }
                        " · " (answer.example.score) " / " (question.points)
                        @for &held in answer.example.misconceptions() { " · " (belief(held, lang)) }
                        (bar(part))
                    }
                    @let question = question.as_put(&answer.example);
                    @if let Some(variant) = &question.variant {
                        p.muted { (text(variant)) }
                        pre.command lang="en" { (question.action.as_str()) }
                    }
                    (comparison::side_by_side(question, &answer.example, lang.pick("Predicted", "학생의 예측"), lang))
                }
            }
        }
    }
}
