//! One sentence for each rule of the HorizontalPodAutoscaler.

use crate::cluster::{AutoscalerRule, RescaleCause};
use crate::lang::{Lang, say};

pub fn sentence(rule: &AutoscalerRule, by: &str, what: &str, lang: Lang) -> String {
    match rule {
        AutoscalerRule::Rescaled { from, to, cause } => {
            let why = rescale_cause(*cause, lang);
            say!(
                lang,
                "{by} scaled {what} from {from} to {to}: {why}.",
                "{by}: {why} {what}의 파드 수를 {from}개에서 {to}개로 바꿨습니다."
            )
        }
        AutoscalerRule::Stuck { message, .. } => say!(
            lang,
            "{by} could not work out a size: {message}",
            "{by}: 필요한 파드 수를 계산하지 못했습니다. {message}"
        ),
    }
}

#[rustfmt::skip]
fn rescale_cause(cause: RescaleCause, lang: Lang) -> &'static str {
    let (english, korean) = match cause {
        RescaleCause::AboveMax => ("it was above maxReplicas", "maxReplicas보다 많아서"),
        RescaleCause::BelowMin => ("it was below minReplicas", "minReplicas보다 적어서"),
        RescaleCause::AboveTarget(_) => ("its pods use more CPU than the target", "CPU 사용량이 목표보다 높아서"),
        RescaleCause::BelowTarget => ("its pods use less CPU than the target", "CPU 사용량이 목표보다 낮아서"),
        RescaleCause::Earlier => ("a recent recommendation still holds", "최근의 권장값이 아직 유효해서"),
    };
    lang.pick(english, korean)
}
