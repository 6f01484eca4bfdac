//! `--lang`, and its default from the locale.

use clap::{Args, ValueEnum};

use crate::lang::Lang;

#[derive(Args, Debug, Default)]
pub struct Language {
    /// The language of what people read [default: the locale's]
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<Choice>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Choice {
    En,
    Ko,
}

impl Language {
    pub fn get(&self) -> Lang {
        let of_locale = || {
            let locale = sys_locale::get_locale()?;
            Choice::from_str(locale.split('-').next()?, true).ok()
        };
        match self.lang.or_else(of_locale) {
            Some(Choice::Ko) => Lang::Ko,
            Some(Choice::En) | None => Lang::En,
        }
    }
}
