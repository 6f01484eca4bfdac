//! Whose marks moved since an earlier report, as text.

use std::fmt::Write;

use itertools::Itertools;

use super::text::standing;
use crate::grade::changes::{Cause, Change, Move, Standing};
use crate::lang::Lang;
use crate::outcome::table::printable;

pub fn changes(changes: &[Change], lang: Lang) -> String {
    let mut out = match (changes.len(), lang) {
        (0, _) => lang.pick("No marks moved.\n", "점수가 바뀐 학생이 없습니다.\n").to_owned(),
        (count, Lang::En) => format!("Students whose marks moved: {count}\n"),
        (count, Lang::Ko) => format!("점수가 바뀐 학생: {count}명\n"),
    };
    let side = |side: Option<Standing>| match side {
        Some(side) => standing(side, lang),
        None => lang.pick("not listed", "목록에 없음").into(),
    };
    for Change { id, before, after, moves } in changes {
        let _ = writeln!(out, "{}: {} → {}", printable(id), side(*before), side(*after));
        for Move { question, before, after, causes } in moves {
            if causes[..] == [Cause::Late] {
                let what = cause(Cause::Late, lang);
                let _ = writeln!(out, "  {what}: {before} → {after}");
                continue;
            }
            let what = printable(question.as_deref().unwrap_or(lang.pick("total", "총점")));
            let causes = causes.iter().map(|&why| cause(why, lang)).format(", ");
            let _ = writeln!(out, "  {what}: {before} → {after} ({causes})");
        }
    }
    out
}

fn cause(cause: Cause, lang: Lang) -> &'static str {
    match cause {
        Cause::Answer => lang.pick("answer changed", "답안 변경"),
        Cause::Key => lang.pick("key changed", "정답 변경"),
        Cause::Points => lang.pick("points changed", "배점 변경"),
        Cause::Adjustment => lang.pick("adjustment", "점수 조정"),
        Cause::Late => lang.pick("late penalty", "지각 감점"),
        Cause::Marking => lang.pick("marked differently", "채점 방식 변경"),
    }
}
