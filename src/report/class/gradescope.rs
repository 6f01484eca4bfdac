//! What Gradescope shows the one student who has handed in.

use itertools::Itertools;

use super::text::legend;
use crate::grade::{Class, Mark};
use crate::lang::Lang;
use crate::lms::gradescope::{Test, Visibility, results};
use crate::report::{json, plain_diff};

/// The `results.json` of the class's one student.
pub fn marks(class: &Class, visibility: Visibility, lang: Lang) -> String {
    let Some(student) = class.students.first() else {
        let problem = lang.pick("No answer file was handed in.", "제출된 답안 파일이 없습니다.");
        return results(0.0, &[], &[problem.into()], visibility, lang);
    };
    let marks = class.key.questions().iter().zip(&student.marks);
    let tests = marks.filter(|(_, mark)| !mark.is_void()).map(|(question, mark)| Test {
        name: question.name(),
        score: mark.score,
        max: question.points,
        output: output(mark, lang),
    });
    let problems = student.all_problems().map(ToString::to_string).collect_vec();
    json::printable(&results(student.score, &tests.collect_vec(), &problems, visibility, lang))
}

/// The `results.json` of someone who is not on the roster, and so has no variant.
pub fn not_enrolled(visibility: Visibility, lang: Lang) -> String {
    let problem = lang.pick(
        "Not graded: your student id and email address are not on the autograder's roster. Tell your instructor.",
        "채점하지 못했습니다. 학번과 이메일 주소가 자동 채점기의 명단에 없습니다. 교수자에게 알려 주세요.",
    );
    results(0.0, &[], &[problem.into()], visibility, lang)
}

fn output(mark: &Mark, lang: Lang) -> String {
    match mark.lines() {
        _ if !mark.is_answered() => lang.pick("Not answered.", "답하지 않았습니다.").into(),
        [] => String::new(),
        lines => format!("{}\n{}", plain_diff(lines), legend(lang)),
    }
}
