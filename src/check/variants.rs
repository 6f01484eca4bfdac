//! One review for all of a scenario's variants, and whether their answers really differ.

use itertools::Itertools;

use super::{Coverage, Remark, Review};
use crate::grade::Question;
use crate::scenario::{Code, Scenario};
use crate::source::Diagnostic;

/// One variant's right answers to a question, each as a text.
#[derive(Clone, Debug, Default)]
pub(super) struct RightAnswers {
    whole: Vec<String>,
    without_names: Vec<String>,
}

impl RightAnswers {
    pub(super) fn of(question: &Question) -> Self {
        RightAnswers { whole: question.answer_texts(), without_names: question.answer_shapes() }
    }
}

/// How far a question's right answers differ between variants.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Spread {
    pub variants: usize,
    pub different_answers: usize,
    /// With names, labels and images left out, which a student who copies can simply replace.
    pub different_beyond_names: usize,
}

/// The review of `scenario`, from that of each of its variants.
pub(super) fn merge(scenario: &Scenario, mut reviews: Vec<Review>) -> Review {
    let count = reviews.len();
    let remarks = scenario.variants().zip(&mut reviews).flat_map(|(variant, review)| {
        std::mem::take(&mut review.remarks).into_iter().map(move |remark| (variant, remark))
    });
    let place = |(_, remark): &(&Scenario, Remark)| (remark.finding.diagnostic.span, remark.code);
    let remarks = remarks.sorted_by_key(place).chunk_by(place);
    let remarks = remarks.into_iter().flat_map(|(_, alike)| once(alike.collect(), count));
    let mut merged = Review {
        path: scenario.path.clone(),
        id: Some(scenario.id.clone()),
        remarks: remarks.collect(),
        allowed: reviews.iter().map(|review| review.allowed).max().unwrap_or(0),
        questions: Vec::new(),
    };
    let mut one_answer_fits_all = true;
    for (at, first) in reviews[0].questions.iter().enumerate() {
        let all = reviews.iter().filter_map(|review| review.questions.get(at)).collect_vec();
        let is_everywhere = |text| all.iter().all(|own| own.right.whole.contains(text));
        one_answer_fits_all &= all.len() == count && first.right.whole.iter().any(is_everywhere);
        merged.questions.push(coverage(&all));
    }
    if one_answer_fits_all && count > 1 && !merged.questions.is_empty() {
        let cause = format!("one answer file earns full marks in all {count} variants");
        let found = Diagnostic::new(&scenario.path, scenario.variant.parameters[0].span, cause);
        let fix = "vary what the questions ask, such as a count or a pod's name";
        merged.add(scenario, Code::SameAnswers, None, found.with_fix(fix));
        merged.remarks.sort_by_key(|remark| remark.code != Code::SameAnswers);
    }
    merged
}

/// Of the remarks with one code and place, those of the first variant that has any.
fn once(alike: Vec<(&Scenario, Remark)>, variants: usize) -> Vec<Remark> {
    let (first, code) = (alike[0].0, alike[0].1.code);
    let sharing = alike.iter().map(|(own, _)| &own.variant.choices).dedup().count();
    // What one variant uses is not unused.
    if code.is_of_a_file() && sharing < variants {
        return Vec::new();
    }
    let own = alike.into_iter().take_while(|(own, _)| std::ptr::eq(*own, first));
    let named = own.map(|(_, mut remark)| {
        if sharing < variants {
            remark.finding.diagnostic = first.in_variant(remark.finding.diagnostic);
            remark.finding.diagnostic.cause += &format!(" ({sharing} of {variants} variants)");
        }
        remark
    });
    named.collect()
}

fn coverage(all: &[&Coverage]) -> Coverage {
    let rights = || all.iter().map(|own| &own.right);
    let spread = Spread {
        variants: all.len(),
        different_answers: rights().map(|own| &own.whole).unique().count(),
        different_beyond_names: rights().map(|own| &own.without_names).unique().count(),
    };
    Coverage {
        answers: all.iter().map(|own| own.answers).max().unwrap_or(0),
        catches: all.iter().flat_map(|own| &own.catches).copied().sorted().dedup().collect(),
        spread: Some(spread),
        ..all[0].clone()
    }
}
