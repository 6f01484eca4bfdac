//! One sentence for each rule of the DaemonSet controller.

use crate::cluster::DaemonRule;
use crate::lang::{Lang, say};

pub fn sentence(rule: &DaemonRule, by: &str, what: &str, lang: Lang) -> String {
    match rule {
        DaemonRule::Missing { node } => say!(
            lang,
            "{by} created {what}: {node} should run one of its pods and had none.",
            "{by}: 파드가 있어야 할 노드({node})에 파드가 없어 새로 만들었습니다({what})."
        ),
        DaemonRule::Surge { node } => say!(
            lang,
            "{by} created {what} beside the outdated pod on {node}, as maxSurge allows.",
            "{by}: maxSurge에 따라 {node}의 이전 파드 옆에 새 파드를 만들었습니다({what})."
        ),
        DaemonRule::Ineligible => say!(
            lang,
            "{by} deleted {what}: the node no longer suits its selector, affinity or tolerations.",
            "{by}: 노드가 셀렉터, 어피니티, 톨러레이션에 더는 맞지 않아 삭제했습니다({what})."
        ),
        DaemonRule::Duplicate => say!(
            lang,
            "{by} deleted {what}: it keeps only the oldest of its pods on a node.",
            "{by}: 노드마다 가장 오래된 파드 하나만 남기므로 삭제했습니다({what})."
        ),
        DaemonRule::FoundFailed { pod, node } => say!(
            lang,
            "{by} found that its pod on {node} had failed ({pod}).",
            "{by}: {node}의 파드가 실패한 것을 발견했습니다({pod})."
        ),
        DaemonRule::Ended => say!(
            lang,
            "{by} deleted {what}, which had ended, to make way for a new pod.",
            "{by}: 새 파드를 만들 수 있도록 종료된 파드를 삭제했습니다({what})."
        ),
        DaemonRule::Outdated => say!(
            lang,
            "{by} deleted {what}: it is not from the present template, and maxUnavailable allows it.",
            "{by}: 지금 템플릿으로 만든 파드가 아니고 maxUnavailable이 허용하므로 삭제했습니다({what})."
        ),
        DaemonRule::OutdatedAndUnavailable => say!(
            lang,
            "{by} deleted {what}: it is not from the present template, and was not available anyway.",
            "{by}: 지금 템플릿으로 만든 파드가 아니고 어차피 사용할 수 없어 삭제했습니다({what})."
        ),
        DaemonRule::Superseded => say!(
            lang,
            "{by} deleted {what}: the new pod on that node takes its place.",
            "{by}: 같은 노드의 새 파드가 대신하므로 삭제했습니다({what})."
        ),
    }
}
