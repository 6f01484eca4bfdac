//! The course secret, and the variant that it gives each student.

use hmac::{Hmac, KeyInit, Mac};
use itertools::Itertools;
use sha2::Sha256;
use unicode_normalization::UnicodeNormalization;

use super::roster::loosely;
use crate::scenario::Variant;

/// Has no `Debug` or `Display`, so that it cannot reach a report.
pub struct Secret(String);

impl Secret {
    /// The secret in `text`, without what an editor adds. `None` if nothing is left.
    pub fn new(text: &str) -> Option<Secret> {
        let text = text.trim_start_matches('\u{feff}').trim().lines().join("\n");
        (!text.is_empty()).then(|| Secret(text.nfc().collect()))
    }

    /// For a program that must read it again.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// The place of `student`'s variant among those of `exercise`, of which `any` is one.
    ///
    /// Handouts in students' hands depend on this. docs/handouts.md states it, and it never changes.
    pub fn variant(&self, student: &str, exercise: &str, any: &Variant) -> usize {
        any.place_of(|parameter| {
            let parts = ["kubedrill-variant-1", &loosely(student), exercise, &parameter.name];
            let message: String = parts.join("\0").nfc().collect();
            let mac = Hmac::<Sha256>::new_from_slice(self.0.as_bytes());
            let digest = mac.expect("a key has any length").chain_update(message).finalize();
            let first = *digest.into_bytes().first_chunk().expect("a digest has 32 bytes");
            (u64::from_be_bytes(first) % parameter.choices() as u64) as usize
        })
    }
}
