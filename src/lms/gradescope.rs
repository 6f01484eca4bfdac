//! Gradescope's `results.json`, and the scripts of its autograder.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Roster;
use crate::grade::Lookup;
use crate::lang::Lang;
use crate::source::Diagnostic;

/// What Gradescope looks for at the root of the zip.
pub const SCRIPTS: [(&str, &str); 2] = [
    ("setup.sh", include_str!("gradescope/setup.sh")),
    ("run_autograder", include_str!("gradescope/run_autograder")),
];

/// When students see their marks. Since they may resubmit, even a score gives the key away.
#[derive(Clone, Copy, Debug, Default, Serialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    AfterPublished,
    AfterDueDate,
    Visible,
    Hidden,
}

/// Lies beside the folder that the zip is unpacked into.
pub const METADATA: &str = "submission_metadata.json";

/// The place on `roster` of whoever handed in, by the text of [`METADATA`].
pub fn submitter(path: &str, text: &str, roster: &Roster) -> Result<Option<usize>, Diagnostic> {
    #[derive(Deserialize)]
    struct Metadata {
        users: Vec<User>,
    }
    #[derive(Deserialize)]
    struct User {
        /// The student id, where the course's roster has one.
        sid: Option<String>,
        email: Option<String>,
    }
    let Metadata { users } = serde_json::from_str(text).map_err(|error| {
        Diagnostic::new(path, None, format!("not Gradescope's {METADATA}: {error}"))
    })?;
    let lookup = Lookup::new(&roster.enrolled(&[]));
    let ids = users.iter().flat_map(|user| [&user.sid, &user.email]).flatten();
    Ok(ids.map(|id| id.trim()).filter(|id| !id.is_empty()).find_map(|id| lookup.typed(id)))
}

/// One question.
pub struct Test {
    pub name: String,
    pub score: f64,
    pub max: f64,
    pub output: String,
}

/// `problems` are what could not be read, which students see at once.
pub fn results(
    score: f64,
    tests: &[Test],
    problems: &[String],
    visibility: Visibility,
    lang: Lang,
) -> String {
    let read = lang.pick("Your answer file was read.", "답안 파일을 읽었습니다.");
    let file = json!({
        "name": lang.pick("Answer file", "답안 파일"),
        "status": if problems.is_empty() { "passed" } else { "failed" },
        "output": if problems.is_empty() { read.into() } else { problems.join("\n") },
        "visibility": "visible",
    });
    let questions = tests.iter().map(|Test { name, score, max, output }| {
        json!({"name": name, "score": score, "max_score": max, "output": output, "visibility": visibility})
    });
    let tests: Vec<_> = [file].into_iter().chain(questions).collect();
    let results = json!({
        "score": score,
        "visibility": visibility,
        "stdout_visibility": "hidden",
        // Any other format would take `<none>` for a tag.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
    });
    format!("{results:#}\n")
}
