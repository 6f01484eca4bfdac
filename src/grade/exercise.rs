//! What the key knows of an exercise as a whole: its variants, and the stamp of each.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Draft, Question};
use crate::scenario::Scenario;
use crate::value::Str;

#[derive(Debug)]
pub struct Exercise {
    pub id: Str,
    /// Every variant, or none if it has no parameters.
    pub variants: Vec<Scenario>,
    /// What a handout of each variant is stamped with.
    pub(super) stamps: Vec<u32>,
    /// The places of its questions in the key.
    pub(super) places: Range<usize>,
    right_answers: Vec<OnceLock<Vec<Question>>>,
}

impl Exercise {
    /// `stamp` tells what a variant's handout is stamped with.
    pub fn new(scenario: Scenario, stamp: impl Fn(&Scenario) -> u32) -> Exercise {
        let (id, stamps) = (scenario.id.clone(), scenario.variants().map(stamp).collect());
        let variants =
            if scenario.has_parameters() { scenario.into_variants() } else { Vec::new() };
        let right_answers = variants.iter().map(|_| OnceLock::new()).collect();
        Exercise { id, variants, stamps, places: 0..0, right_answers }
    }

    /// Each variant's questions without their misconceptions, worked out when first wanted.
    pub(super) fn right_answers(&self) -> impl Iterator<Item = &[Question]> {
        self.variants.iter().zip(&self.right_answers).map(|(variant, known)| {
            let find = || Draft::of(variant).and_then(|draft| draft.finish_under(&[]));
            &known.get_or_init(|| find().unwrap_or_default())[..]
        })
    }
}
