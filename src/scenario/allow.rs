//! The codes of `kubedrill check`'s findings, and the `allow:` that accepts a warning.

use super::{Findings, Scenario, Step};
use crate::source::did_you_mean;
use crate::yaml::Node;

macro_rules! codes {
    ($($severity:ident: $($variant:ident = $id:literal,)*;)*) => {
        /// A sort of finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($($variant,)*)*
        }

        impl Code {
            $(pub const $severity: &[Code] = &[$(Code::$variant,)*];)*

            /// Its name in reports and in `allow:`, which never changes.
            pub fn id(self) -> &'static str {
                match self {
                    $($(Code::$variant => $id,)*)*
                }
            }
        }
    };
}

codes! {
    ERRORS:
    Invalid = "invalid",
    FailedExpect = "failed-expect",
    UnexpectedRefusal = "unexpected-refusal",
    DuplicateId = "duplicate-id",
    UnsureHandle = "unsure-handle",
    MissingHandle = "missing-handle",
    ;
    WARNINGS:
    SeveralAnswers = "several-answers",
    CatchesNothing = "catches-nothing",
    Giveaway = "giveaway",
    Deprecated = "deprecated",
    NoExplanation = "no-explanation",
    NoQuestion = "no-question",
    UnusedFile = "unused-file",
    SameAnswers = "same-answers",
    UnusedImage = "unused-image",
    ;
    OF_ANSWERS:
    Unanswered = "unanswered",
    Incomplete = "incomplete",
    NoStudent = "no-student",
    ;
}

impl Code {
    pub fn is_error(self) -> bool {
        Code::ERRORS.contains(&self)
    }

    /// Whether it is about a whole file, so that no step can allow it.
    pub fn is_of_a_file(self) -> bool {
        matches!(self, Code::NoQuestion | Code::UnusedFile | Code::UnusedImage | Code::SameAnswers)
    }
}

impl Scenario {
    /// Whether the author accepts this finding, at `step` or in the whole file.
    pub fn allows(&self, code: Code, step: Option<&Step>) -> bool {
        self.allow.contains(&code) || step.is_some_and(|step| step.allow.contains(&code))
    }
}

/// The codes of an `allow:`, which is one code or a list.
pub(super) fn read(findings: &mut Findings, node: Option<&Node>, in_step: bool) -> Vec<Code> {
    let Some(node) = node else { return Vec::new() };
    let code = |item: &Node| {
        let word = findings.word(item, "a code in `allow`")?;
        let all = || Code::ERRORS.iter().chain(Code::WARNINGS).copied();
        let meant = did_you_mean(word, all().map(Code::id));
        match all().find(|code| Some(code.id()) == meant) {
            Some(code) if code.is_error() => {
                let cause = format!("`{}` is an error, which cannot be allowed", code.id());
                findings.add(item.span, cause, "remove it, and correct what `check` finds");
            }
            Some(code) if code.id() == word && in_step && code.is_of_a_file() => {
                let cause = format!("`{word}` is about the whole file, not a step");
                findings.add(item.span, cause, "move it to an `allow:` beside `steps:`");
            }
            Some(code) if code.id() == word => return Some(code),
            _ => {
                let known: Vec<_> = Code::WARNINGS.iter().map(|code| code.id()).collect();
                findings.unknown(item.span, "code in `allow`", word, &known);
            }
        }
        None
    };
    node.items().unwrap_or(std::slice::from_ref(node)).iter().filter_map(code).collect()
}
