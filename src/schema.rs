//! The JSON Schemas by which editors complete and validate files.

use crate::scenario::forms::{self, AnswersForm, ScenarioForm};

/// The schema of a scenario file, as JSON.
pub fn scenario() -> String {
    forms::schema::<ScenarioForm>()
}

/// The schema of an answer file, as JSON.
pub fn answers() -> String {
    forms::schema::<AnswersForm>()
}
