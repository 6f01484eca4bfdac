//! The worksheet's longer sentences, and those that its script says.

use crate::lang::Lang;

pub fn how_to(lang: Lang) -> &'static str {
    lang.pick(
        "Your work is kept in this browser and is sent nowhere. When you are done, download your answers and hand that file in.",
        "작성한 내용은 이 브라우저에만 저장되며 어디로도 전송되지 않습니다. 다 풀었으면 답안을 내려받아 그 파일을 제출하세요.",
    )
}

pub fn no_script(lang: Lang) -> &'static str {
    lang.pick(
        "This viewer does not run JavaScript, so you cannot answer here. Open the file in a web browser.",
        "이 뷰어에서는 자바스크립트가 실행되지 않아 답을 작성할 수 없습니다. 파일을 웹 브라우저에서 여세요.",
    )
}

pub fn unsaved(lang: Lang) -> &'static str {
    lang.pick(
        "This browser cannot keep your work. Download your answers before you close or reload the page, and load that file to go on.",
        "이 브라우저에는 작성한 내용을 저장할 수 없습니다. 페이지를 닫거나 새로 고치기 전에 답안을 내려받고, 이어서 풀 때 그 파일을 불러오세요.",
    )
}

/// By the names that the script asks for. It fills in each `{name}`.
pub fn of_script(lang: Lang) -> impl Iterator<Item = (&'static str, &'static str)> {
    SCRIPT.iter().map(move |&(name, english, korean)| (name, lang.pick(english, korean)))
}

const SCRIPT: &[(&str, &str, &str)] = &[
    ("no-id", "Enter your student id first.", "먼저 학번을 입력하세요."),
    (
        "saved",
        "Downloaded {file}. Hand that file in.",
        "{file} 파일을 내려받았습니다. 이 파일을 제출하세요.",
    ),
    (
        "saved-in-part",
        "Downloaded {file}. Questions still incomplete: {begun}; unanswered: {blank}.",
        "{file} 파일을 내려받았습니다. 작성 중인 문항이 {begun}개, 답하지 않은 문항이 {blank}개 있습니다.",
    ),
    ("loaded", "Answers loaded: {loaded}.", "답 {loaded}개를 불러왔습니다."),
    (
        "loaded-in-part",
        "Answers loaded: {loaded}. Left out, as their questions are not on this worksheet: {others}.",
        "답 {loaded}개를 불러왔습니다. 이 워크시트에 없는 문항의 답 {others}개는 불러오지 않았습니다.",
    ),
    (
        "other-handout",
        "That file answers another version of these questions. Load it anyway, and check each answer?",
        "이 파일은 내용이 다른 문제지의 답안입니다. 그래도 불러온 뒤 답을 하나씩 확인할까요?",
    ),
    (
        "bad-line",
        "The worksheet cannot read line {line} of that file. Nothing was changed.",
        "파일의 {line}번째 줄을 읽을 수 없습니다. 작성한 내용은 그대로입니다.",
    ),
    (
        "bad-file",
        "That is not an answer file. Nothing was changed.",
        "답안 파일이 아닙니다. 작성한 내용은 그대로입니다.",
    ),
    (
        "no-answers",
        "That file has no answers to this worksheet. Nothing was changed.",
        "이 워크시트의 답이 들어 있지 않은 파일입니다. 작성한 내용은 그대로입니다.",
    ),
    (
        "replace",
        "Replace all your answers here with those in the file?",
        "지금까지 작성한 답을 모두 파일의 내용으로 바꿀까요?",
    ),
    (
        "replace-rows",
        "Replace this question's rows with those of the previous one?",
        "이 문항에 작성한 행을 앞 문항의 행으로 바꿀까요?",
    ),
    (
        "clear",
        "Erase your id and all your answers from this browser?",
        "이 브라우저에 저장된 학번과 답을 모두 지울까요?",
    ),
];
