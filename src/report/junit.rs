//! A run as JUnit XML.

use std::path::Path;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Palette, Run, Status, Verdict, text};
use crate::outcome::table::printable;

/// One test case per scenario. An unchecked scenario is a skipped one.
pub fn render(run: &Run) -> Result<String, String> {
    let mut suite = TestSuite::new("scenarios");
    suite.add_test_cases(run.verdicts.iter().map(test_case));
    let mut report = Report::new("kubedrill");
    report.add_test_suite(suite);
    report.to_string().map_err(|error| format!("cannot write the JUnit report: {error}"))
}

fn test_case(verdict: &Verdict) -> TestCase {
    let mut status = match verdict.status {
        Status::Passed => TestCaseStatus::success(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Invalid => TestCaseStatus::non_success(NonSuccessKind::Error),
        Status::Unchecked => TestCaseStatus::skipped(),
    };
    if let Some(first) = verdict.findings.first() {
        status.set_message(printable(&first.diagnostic.cause));
        status.set_description(text::findings(&verdict.findings, "", Palette::PLAIN));
    } else if verdict.status == Status::Unchecked {
        status.set_message("it has neither an expect nor a snapshot");
    }
    // Named by path, since viewers drop cases whose names repeat, and ids may.
    let path = printable(&verdict.path);
    let folder = Path::new(&*path).parent().and_then(Path::to_str).filter(|name| !name.is_empty());
    let mut case = TestCase::new(&path, status);
    case.set_classname(folder.unwrap_or("."));
    case.extra.insert("file".into(), path.into());
    case
}
