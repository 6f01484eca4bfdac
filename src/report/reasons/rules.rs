//! One sentence for each rule of the trace.
//!
//! A Korean particle depends on how the word before it sounds, which a name does not tell. So names
//! stand before a colon or in brackets, or take a particle that never changes.

use itertools::Itertools;

use crate::api::{Kind, keys};
use crate::cluster::{Rule, ScaleCause, SurplusRank};
use crate::lang::{Lang, say};
use crate::outcome::{Reason, shown_labels};
use crate::value::Str;

const MOST_NAMES: usize = 4;

/// Who did what, and why, in plain text.
pub fn sentence(reason: &Reason, lang: Lang) -> String {
    let by = reason.by.as_ref().map_or(String::new(), ToString::to_string);
    let what = subjects(reason.kind, &reason.names, lang);
    let selector = &reason.selector;
    let own_labels = reason.labels.texts().filter(|(key, _)| *key != keys::TEMPLATE_HASH);
    let labels = Some(shown_labels(own_labels)).filter(|labels| !labels.is_empty());
    let labels = labels.as_deref().unwrap_or("<none>");
    let node = reason.node.as_deref().unwrap_or_default();
    let owner = reason.owner.as_ref().map_or(String::new(), |owner| format!(" ({owner})"));
    match &reason.rule {
        Rule::Bookkeeping => {
            say!(lang, "{what}: the status was updated.", "{what}: 상태가 갱신되었습니다.")
        }
        Rule::Adopted => say!(
            lang,
            "{by} adopted {what}: its selector ({selector}) matches the labels ({labels}), and there was no other owner.",
            "{by}: 셀렉터({selector})가 레이블({labels})과 맞고 다른 주인이 없어 입양했습니다({what})."
        ),
        Rule::Released => say!(
            lang,
            "{by} released {what}: its selector ({selector}) no longer matches the labels ({labels}).",
            "{by}: 셀렉터({selector})가 레이블({labels})과 더는 맞지 않아 놓아주었습니다({what})."
        ),
        Rule::TooFew { active, wanted } => say!(
            lang,
            "{by} created {what}: it had {active} and wants {wanted}.",
            "{by}: 파드가 {wanted}개 필요한데 {active}개여서 새로 만들었습니다({what})."
        ),
        Rule::TooMany { active, wanted, rank } => {
            let why = ranking(*rank, lang);
            say!(
                lang,
                "{by} deleted {what}: it had {active} and wants {wanted}.{why}",
                "{by}: 파드가 {wanted}개 필요한데 {active}개여서 삭제했습니다({what}).{why}"
            )
        }
        Rule::CreateRefused { message } if reason.kind == Kind::Deployment => say!(
            lang,
            "{by} could not create a ReplicaSet: {message}",
            "{by}: ReplicaSet을 만들지 못했습니다. {message}"
        ),
        Rule::CreateRefused { message } => say!(
            lang,
            "{by} could not create a pod: {message}",
            "{by}: 파드를 만들지 못했습니다. {message}"
        ),
        Rule::NewTemplate { replicas } => say!(
            lang,
            "{by} created {what} at size {replicas}: no ReplicaSet had its template.",
            "{by}: 지금 템플릿에 맞는 ReplicaSet이 없어 파드 {replicas}개짜리로 새로 만들었습니다({what})."
        ),
        Rule::Scaled { from, to, cause } => {
            let why = scale_cause(*cause, lang);
            say!(
                lang,
                "{by} scaled {what} from {from} to {to}, {why}.",
                "{by}: {why} {what}의 파드 수를 {from}개에서 {to}개로 바꿨습니다."
            )
        }
        Rule::Stateful(rule) => super::stateful_set::sentence(rule, &by, &what, lang),
        Rule::Batch(rule) => super::batch::sentence(rule, &by, &what, lang),
        Rule::HistoryPruned => say!(
            lang,
            "{by} deleted {what}, which was past its revisionHistoryLimit.",
            "{by}: revisionHistoryLimit을 넘은 기록을 삭제했습니다({what})."
        ),
        Rule::Daemon(rule) => super::daemon_set::sentence(rule, &by, &what, lang),
        Rule::Autoscaler(rule) => super::autoscaler::sentence(rule, &by, &what, lang),
        Rule::OwnerGone => say!(
            lang,
            "The garbage collector deleted {what}: the owner{owner} was deleted.",
            "주인{owner}이 삭제되어 가비지 컬렉터가 함께 삭제했습니다({what})."
        ),
        Rule::Orphaned => say!(
            lang,
            "The garbage collector kept {what}, and removed only the reference to the deleted owner.",
            "가비지 컬렉터가 삭제된 주인을 가리키는 참조만 지우고 그대로 남겼습니다({what})."
        ),
        Rule::DependentsDone => say!(
            lang,
            "The garbage collector let {what} go, having dealt with what it owned.",
            "소유하던 것이 모두 정리되어 가비지 컬렉터가 삭제를 마쳤습니다({what})."
        ),
        Rule::NamespaceDeleted => say!(
            lang,
            "Deleting the namespace deleted {what}.",
            "네임스페이스와 함께 삭제되었습니다({what})."
        ),
        Rule::Scheduled => say!(
            lang,
            "The scheduler put {what} on {node}.",
            "스케줄러가 {node}에 배정했습니다({what})."
        ),
        Rule::Preempted { by, .. } => say!(
            lang,
            "The scheduler deleted {what} to make room for {by}, whose priority is higher.",
            "우선순위가 더 높은 파드({by})의 자리를 만들려고 스케줄러가 삭제했습니다({what})."
        ),
        Rule::Unschedulable { message } => {
            let why =
                message.split(". no new claims").next().unwrap_or(message).trim_end_matches('.');
            say!(
                lang,
                "The scheduler found no node for {what}: {why}.",
                "스케줄러가 맞는 노드를 찾지 못했습니다({what}): {why}."
            )
        }
        Rule::Started => {
            let status = reason.status;
            say!(
                lang,
                "The kubelet of {node} started {what}: {status}.",
                "{node}의 kubelet이 시작했습니다({what}): {status}."
            )
        }
        Rule::Stopped => say!(
            lang,
            "The kubelet of {node} stopped {what}.",
            "{node}의 kubelet이 중지했습니다({what})."
        ),
        Rule::KubeletRefused => {
            let status = reason.status;
            say!(
                lang,
                "The kubelet of {node} refused {what}: {status}.",
                "{node}의 kubelet이 실행을 거부했습니다({what}): {status}."
            )
        }
        Rule::NodeLost => say!(
            lang,
            "The node controller marked {what} as not ready: the kubelet has gone silent.",
            "kubelet이 응답하지 않아 노드 컨트롤러가 준비되지 않음으로 표시했습니다({what})."
        ),
        Rule::NodeBack => say!(
            lang,
            "The kubelet reports again, and so {what} turned ready.",
            "kubelet이 다시 응답해 준비 상태로 돌아왔습니다({what})."
        ),
        Rule::TaintEvicted { taint } => say!(
            lang,
            "A NoExecute taint ({taint}) on {node} evicted {what}: it is not tolerated, or no longer.",
            "{node}의 NoExecute 테인트({taint})를 견디지 못하거나 견딜 시간이 지나 축출되었습니다({what})."
        ),
        Rule::ClaimBound { volume } => say!(
            lang,
            "The volume controller bound {what} to the volume {volume}.",
            "볼륨 컨트롤러가 볼륨 {volume}에 바인딩했습니다({what})."
        ),
        Rule::NodeMissing => say!(
            lang,
            "The pod garbage collector deleted {what}: the node ({node}) is gone.",
            "노드({node})가 없어 파드 가비지 컬렉터가 삭제했습니다({what})."
        ),
    }
}

/// `Pod/web-#1`, or `Pod/web-#1, web-#2 and 7 more`.
pub fn subjects(kind: Kind, all: &[Str], lang: Lang) -> String {
    let (kind, names) = (kind.name(), all.iter().take(MOST_NAMES).join(", "));
    match all.len().saturating_sub(MOST_NAMES) {
        0 => format!("{kind}/{names}"),
        more => say!(lang, "{kind}/{names} and {more} more", "{kind}/{names} 외 {more}개"),
    }
}

#[rustfmt::skip]
fn ranking(rank: SurplusRank, lang: Lang) -> &'static str {
    let (english, korean) = match rank {
        SurplusRank::All => ("", ""),
        SurplusRank::Unscheduled => (" Pods on no node go first.", " 노드에 배정되지 않은 파드가 먼저입니다."),
        SurplusRank::Pending => (" Pending pods go before running ones.", " Pending 파드가 실행 중인 파드보다 먼저입니다."),
        SurplusRank::NotReady => (" Pods that are not ready go first.", " 준비되지 않은 파드가 먼저입니다."),
        SurplusRank::DeletionCost => (" A lower pod-deletion-cost goes first.", " pod-deletion-cost가 낮은 파드가 먼저입니다."),
        SurplusRank::CrowdedNode => (" Pods on a more crowded node go first.", " 더 붐비는 노드의 파드가 먼저입니다."),
        SurplusRank::Restarts => (" Pods with more restarts go first.", " 재시작이 더 많은 파드가 먼저입니다."),
        SurplusRank::Younger => (" Much younger pods go first.", " 훨씬 새로운 파드가 먼저입니다."),
        SurplusRank::Tie => (" The pods tie, so it could have been another.", " 우선순위가 같아서 다른 파드가 삭제될 수도 있었습니다."),
    };
    lang.pick(english, korean)
}

#[rustfmt::skip]
fn scale_cause(cause: ScaleCause, lang: Lang) -> &'static str {
    let (english, korean) = match cause {
        ScaleCause::Replicas => ("to follow its own replicas", "자신의 replicas에 맞춰"),
        ScaleCause::Proportional => ("to share a change of replicas in proportion", "바뀐 replicas를 비율대로 나누어"),
        ScaleCause::Surge => ("as far as maxSurge allows", "maxSurge가 허용하는 만큼"),
        ScaleCause::Unhealthy => ("by pods that were not available anyway", "어차피 사용할 수 없는 파드만큼"),
        ScaleCause::Unavailable => ("as far as maxUnavailable allows", "maxUnavailable이 허용하는 만큼"),
        ScaleCause::Recreate => ("since Recreate removes all old pods first", "Recreate는 이전 파드를 먼저 모두 없애므로"),
    };
    lang.pick(english, korean)
}
