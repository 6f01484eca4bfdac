//! The languages of worksheets, feedback and reports. What imitates kubectl stays English.

use crate::value::Str;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lang {
    #[default]
    En,
    Ko,
}

impl Lang {
    /// The BCP 47 tag, as `--lang` and HTML's `lang` take it.
    pub fn tag(self) -> &'static str {
        self.pick("en", "ko")
    }

    /// Translations stand side by side, so that neither is changed without the other.
    pub fn pick<T>(self, english: T, korean: T) -> T {
        match self {
            Lang::En => english,
            Lang::Ko => korean,
        }
    }
}

/// `format!` of the text in the language asked for. The other is not built.
macro_rules! say {
    ($lang:expr, $english:literal, $korean:literal $(,)?) => {
        match $lang {
            $crate::lang::Lang::En => format!($english),
            $crate::lang::Lang::Ko => format!($korean),
        }
    };
}
pub(crate) use say;

/// The ending of an English noun for `count` of them.
pub(crate) fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// `1 step`, `2 steps`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural(count))
}

/// An author's text for people to read, in one language or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prose {
    english: Str,
    korean: Str,
}

impl Prose {
    /// A missing text is stood in for by the other. `None` if both are missing.
    pub fn new(english: Option<Str>, korean: Option<Str>) -> Option<Prose> {
        let english = english.or_else(|| korean.clone())?;
        Some(Prose { korean: korean.unwrap_or_else(|| english.clone()), english })
    }

    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.english, &self.korean)
    }
}
