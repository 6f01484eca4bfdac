//! The languages of worksheets, feedback and reports. What imitates kubectl stays English.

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
