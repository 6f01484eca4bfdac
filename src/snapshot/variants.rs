//! The snapshot of all of a scenario's variants.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::explore::StepResult;
use crate::outcome::table::printable;
use crate::scenario::Scenario;

/// Starts the line that names a variant.
pub(super) const HEADING: &str = "variant ";

/// The snapshot of a scenario, from the results of each of its variants in order.
///
/// Every choice is written out once: in the first variant, or in the one that differs from it by
/// that choice alone. The other combinations get a line each, so the file stays short enough to read.
pub fn render_variants(scenario: &Scenario, results: &[Vec<StepResult>]) -> String {
    let (mut written_out, mut brief) = (Vec::new(), String::new());
    for (own, results) in scenario.variants().zip(results) {
        let text = super::render(own, results);
        if !own.has_parameters() {
            return text;
        }
        let heading = format!("{HEADING}{}", printable(&own.variant.to_string()));
        if own.variant.choices.iter().filter(|choice| **choice > 0).count() <= 1 {
            written_out.push(format!("{heading}\n{text}"));
        } else {
            let digest = Sha256::digest(&text);
            let digest = digest[..4].iter().map(|byte| format!("{byte:02x}")).join("");
            let pods = results.iter().map(pod_counts).join(", ");
            brief += &format!("{heading}{BRIEF}{pods}; digest {digest}\n");
        }
    }
    written_out.into_iter().chain((!brief.is_empty()).then_some(brief)).join("\n")
}

/// Stands between a variant and its summary.
pub(super) const BRIEF: &str = ": pods ";

fn pod_counts(result: &StepResult) -> String {
    result.outcomes.iter().map(|outcome| outcome.pods.len()).sorted().dedup().join(" or ")
}
