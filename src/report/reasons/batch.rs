//! One sentence for each rule of Jobs and CronJobs.

use crate::cluster::{BatchRule, Ending};
use crate::lang::{Lang, say};

/// `by` acted, and `what` was written.
#[rustfmt::skip]
pub fn sentence(rule: &BatchRule, by: &str, what: &str, lang: Lang) -> String {
    match rule {
        BatchRule::WorkLeft { active, wanted, succeeded } => say!(lang,
            "{by} created {what}: {succeeded} had succeeded, {active} were active, and it wants {wanted} active.",
            "{by}: 성공한 파드가 {succeeded}개이고, 활성 파드가 {wanted}개 필요한데 {active}개여서 새로 만들었습니다({what})."),
        BatchRule::Surplus { wanted } => say!(lang,
            "{by} deleted {what}: it wants {wanted} active, and under Indexed one for each index. That is no failure.",
            "{by}: 활성 파드는 {wanted}개만(Indexed라면 인덱스마다 하나만) 필요해 삭제했습니다({what}). 실패로 세지 않습니다."),
        BatchRule::Paused => say!(lang,
            "{by} deleted {what}: it is suspended. That is no failure.",
            "{by}: 일시 중지되어 삭제했습니다({what}). 실패로 세지 않습니다."),
        BatchRule::CutShort(ending) => {
            let why = cause(ending, lang);
            say!(lang, "{by} deleted {what}, still active: {why}.", "{by}: {why} 남은 활성 파드를 삭제했습니다({what}).")
        }
        BatchRule::BackedOff { seconds } => say!(lang,
            "{by} took {what} as failed, and creates no pod for {seconds} seconds.",
            "{by}: 파드를 실패로 보고({what}), {seconds}초 동안 새 파드를 만들지 않습니다."),
        BatchRule::Suspended => say!(lang, "{by} is suspended, and runs no pod.", "{by}: 일시 중지되어 파드를 실행하지 않습니다."),
        BatchRule::Resumed => say!(lang, "{by} is resumed.", "{by}: 다시 시작되었습니다."),
        BatchRule::Finished(ending) => {
            let why = cause(ending, lang);
            match ending.is_success() {
                true => say!(lang, "{by} is complete, and creates no more pods: {why}.", "{by}: {why} 완료되었고, 더는 파드를 만들지 않습니다."),
                false => say!(lang, "{by} has failed, and creates no more pods: {why}.", "{by}: {why} 실패했고, 더는 파드를 만들지 않습니다."),
            }
        }
        BatchRule::Expired => say!(lang,
            "The TTL controller deleted {what}: its ttlSecondsAfterFinished has passed.",
            "ttlSecondsAfterFinished가 지나 TTL 컨트롤러가 삭제했습니다({what})."),
        BatchRule::Due => say!(lang, "{by} created {what}: a run was due.", "{by}: 예정된 시각이 되어 새로 만들었습니다({what})."),
        BatchRule::Forbidden => say!(lang,
            "{by} held a run back: its last Job is still active, and its concurrencyPolicy is Forbid.",
            "{by}: 이전 Job이 아직 실행 중이고 concurrencyPolicy가 Forbid여서 실행을 미뤘습니다."),
        BatchRule::JobRefused { message } => say!(lang, "{by} could not create a Job: {message}", "{by}: Job을 만들지 못했습니다. {message}"),
        BatchRule::Replaced => say!(lang,
            "{by} deleted {what}: the next run is due, and its concurrencyPolicy is Replace.",
            "{by}: 다음 실행 시각이 되었고 concurrencyPolicy가 Replace여서 삭제했습니다({what})."),
        BatchRule::Pruned => say!(lang,
            "{by} deleted {what}, which was past its history limit.",
            "{by}: 기록 보관 한도를 넘어 삭제했습니다({what})."),
        BatchRule::RunOver { job, .. } => say!(lang,
            "{by} no longer counts Job/{job} as active.",
            "{by}: 더는 실행 중인 Job으로 세지 않습니다(Job/{job})."),
        BatchRule::Unexpected { job } => say!(lang,
            "{by} owns Job/{job} but did not start it, so its concurrencyPolicy passes it over.",
            "{by}: 소유하지만 직접 시작한 Job이 아니어서 concurrencyPolicy를 적용하지 않습니다(Job/{job})."),
    }
}

#[rustfmt::skip]
fn cause(ending: &Ending, lang: Lang) -> &'static str {
    let (english, korean) = match ending {
        Ending::CompletionsReached => ("enough pods have succeeded", "필요한 만큼 파드가 성공해"),
        Ending::SuccessPolicy(_) => ("its successPolicy is met", "successPolicy를 만족해"),
        Ending::BackoffLimitExceeded => ("its backoffLimit is used up", "backoffLimit을 다 써서"),
        Ending::DeadlineExceeded => ("its activeDeadlineSeconds has passed", "activeDeadlineSeconds가 지나"),
        Ending::PodFailurePolicy(_) => ("a FailJob rule of its podFailurePolicy matched", "podFailurePolicy의 FailJob 규칙에 걸려"),
        Ending::MaxFailedIndexesExceeded => ("more indexes have failed than maxFailedIndexes allows", "실패한 인덱스가 maxFailedIndexes를 넘어"),
        Ending::FailedIndexes => ("every index has ended, and some have failed", "모든 인덱스가 끝났지만 일부가 실패해"),
    };
    lang.pick(english, korean)
}
