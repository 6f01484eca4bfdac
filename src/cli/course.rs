//! The roster and the course secret, for the commands that give each student a variant.

use std::env;
use std::path::{Path, PathBuf};

use clap::Args;

use super::disk;
use crate::grade::Secret;
use crate::lms::Roster;
use crate::scenario::quoted;

const VARIABLE: &str = "KUBEDRILL_SECRET";

#[derive(Args, Debug, Default)]
pub struct SecretSource {
    /// The course secret, for exercises with parameters [default: $KUBEDRILL_SECRET]
    #[arg(long, value_name = "FILE")]
    pub secret_file: Option<PathBuf>,
}

impl SecretSource {
    /// The secret and the roster, both of which `exercise` needs because it has parameters.
    pub fn require<'r>(
        &self,
        exercise: &str,
        roster: Option<&'r Roster>,
    ) -> Result<(Secret, &'r Roster), String> {
        let secret = format!("--secret-file FILE (or {VARIABLE}) with the course secret");
        let list = "--roster FILE with the students";
        let lacking = match (self.read()?, roster) {
            (Some(secret), Some(roster)) => return Ok((secret, roster)),
            (Some(_), None) => list.into(),
            (None, Some(_)) => secret,
            (None, None) => format!("{list}, and {secret}"),
        };
        Err(format!(
            "{} has parameters, so each student has a variant of it\n  fix: give {lacking}",
            quoted(exercise)
        ))
    }

    fn read(&self) -> Result<Option<Secret>, String> {
        let Some(path) = &self.secret_file else {
            return match env::var(VARIABLE) {
                Err(env::VarError::NotUnicode(_)) => Err(format!("{VARIABLE} is not UTF-8 text")),
                text => Ok(text.ok().and_then(|text| Secret::new(&text))),
            };
        };
        // The path is not shown: it may be the secret itself, typed in the wrong place.
        let refuse = |cause: &str| {
            format!("--secret-file: {cause}\n  fix: name a text file that holds the course secret")
        };
        let text = disk::read_text(path).map_err(|problem| refuse(&problem.cause))?;
        Secret::new(&text).map(Some).ok_or_else(|| refuse("the file is empty"))
    }
}

pub fn read_roster(path: &Path) -> Result<Roster, String> {
    const FIX: &str = "save it as \"CSV UTF-8\"; Excel's workbooks and its plain \"CSV\", \
                       which is CP949 on Korean Windows, are not UTF-8 text";
    let text = disk::read_text(path).map_err(|problem| match problem.cause.contains("UTF-8") {
        true => problem.with_fix(FIX),
        false => problem,
    });
    let roster = text.and_then(|text| Roster::read(&path.to_string_lossy(), &text));
    roster.map_err(|problem| problem.to_string())
}
