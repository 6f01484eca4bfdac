//! One sentence for each rule of the StatefulSet controller.

use crate::cluster::StatefulRule;
use crate::lang::{Lang, say};

pub(super) fn sentence(rule: &StatefulRule, by: &str, what: &str, lang: Lang) -> String {
    match rule {
        StatefulRule::Missing { held_back: false } => say!(
            lang,
            "{by} created {what}: each ordinal has one pod, always under the same name.",
            "{by}: 순번마다 늘 같은 이름의 파드가 하나씩 있어야 해서 새로 만들었습니다({what})."
        ),
        StatefulRule::Missing { held_back: true } => say!(
            lang,
            "{by} created {what} from the earlier template: the rollout has not reached that ordinal.",
            "{by}: 롤아웃이 아직 그 순번에 이르지 않아 이전 템플릿으로 만들었습니다({what})."
        ),
        StatefulRule::OutOfRange => say!(
            lang,
            "{by} deleted {what}: the ordinal is outside the range that it wants.",
            "{by}: 순번이 필요한 범위를 벗어나 삭제했습니다({what})."
        ),
        StatefulRule::Ended => say!(
            lang,
            "{by} deleted {what}, which had stopped for good, to make it again under the same name.",
            "{by}: 종료된 파드를 같은 이름으로 다시 만들려고 삭제했습니다({what})."
        ),
        StatefulRule::Outdated => say!(
            lang,
            "{by} deleted {what}: a rolling update replaces outdated pods one by one, from the highest ordinal down.",
            "{by}: 롤링 업데이트는 이전 리비전의 파드를 높은 순번부터 하나씩 교체하므로 삭제했습니다({what})."
        ),
        StatefulRule::ClaimMissing { pod } => say!(
            lang,
            "{by} created {what} for {pod} from its volumeClaimTemplates.",
            "{by}: volumeClaimTemplates로 {pod}의 클레임을 만들었습니다({what})."
        ),
        StatefulRule::NameTaken { pod } => say!(
            lang,
            "{by} could not create {pod}: a pod that it does not own has that name.",
            "{by}: 소유하지 않은 파드가 그 이름을 쓰고 있어 파드를 만들지 못했습니다({pod})."
        ),
        StatefulRule::Refused { verb: "create", pod, message } => say!(
            lang,
            "{by} could not create {pod}: {message}",
            "{by}: 파드를 만들지 못했습니다({pod}). {message}"
        ),
        StatefulRule::Refused { pod, message, .. } => say!(
            lang,
            "{by} could not update {pod}: {message}",
            "{by}: 파드를 고치지 못했습니다({pod}). {message}"
        ),
    }
}
