//! Why nothing happened, or nothing more, where a learner would look for something.

use itertools::Itertools;

use super::{MOST_SENTENCES, capped, duration};
use crate::api::Kind;
use crate::cluster::{Cluster, Edit, Object};
use crate::controllers::pod_eviction::eviction_due;
use crate::lang::{Lang, say};
use crate::report::reasons::subjects;
use crate::value::Value;

/// The causes in the settled `cluster`, after a command has `written`.
pub fn causes(cluster: &Cluster, written: &[Edit], has_decision: bool, lang: Lang) -> Vec<String> {
    let ignored = written.iter().filter_map(|change| {
        let Some(old) = change.before.as_deref() else {
            let new = change.after.as_deref().filter(|new| new.kind() == Kind::CronJob)?;
            return Some((
                new,
                say!(
                    lang,
                    "it makes no Job until its schedule comes round, which takes a `wait`.",
                    "예약된 시각이 되어야 Job을 만들고, 시간은 `wait`로만 흐릅니다."
                ),
            ));
        };
        Some((old, ignored(cluster, old, has_decision, lang)?))
    });
    let held =
        cluster.objects().filter_map(|object| Some((&**object, held(cluster, object, lang)?)));
    let groups = ignored
        .chain(held)
        .enumerate()
        .map(|(at, (object, cause))| ((object.kind(), cause), (at, object.meta.name.clone())));
    let groups = groups.into_group_map().into_iter().sorted_by_key(|(_, named)| named[0].0);
    let lines = groups.map(|((kind, cause), named)| {
        let names = named.into_iter().map(|(_, name)| name).unique().collect_vec();
        format!("{}: {cause}", subjects(kind, &names, lang))
    });
    capped(lines, MOST_SENTENCES, lang)
}

/// Why a write to what was `old` set nothing off.
#[rustfmt::skip]
fn ignored(cluster: &Cluster, old: &Object, has_decision: bool, lang: Lang) -> Option<String> {
    let now = cluster.by_id(old.id).filter(|now| now.meta.uid == old.meta.uid);
    let Some(now) = now else {
        return (old.kind() == Kind::Pod && old.meta.controller().is_none() && !has_decision).then(|| say!(lang,
            "no controller owned it, so nothing replaces it.",
            "주인이 없으므로 아무도 다시 만들지 않습니다."));
    };
    let spec = &now.content["spec"];
    let differs = |key: &str| old.content["spec"][key] != spec[key];
    let partition = spec["updateStrategy"]["rollingUpdate"]["partition"].as_int().unwrap_or(0);
    let is_new_bar = |taint: &Value| taint["effect"].text() == "NoSchedule" && !old.taints().contains(taint);
    Some(match now.kind() {
        Kind::ReplicaSet | Kind::ReplicationController if differs("template") => say!(lang,
            "it counts its pods and never compares them with the template, so only pods made from now on get the new one.",
            "파드의 수만 세고 템플릿과 비교하지 않으므로, 새 템플릿은 앞으로 만드는 파드에만 쓰입니다."),
        Kind::Deployment if differs("replicas") && !differs("template") => say!(lang,
            "replicas is not part of the template, so changing it starts no rollout.",
            "replicas는 템플릿의 일부가 아니므로 바꿔도 롤아웃이 시작되지 않습니다."),
        Kind::CronJob if differs("jobTemplate") => say!(lang,
            "only Jobs made from now on get the new template.",
            "새 템플릿은 앞으로 만드는 Job에만 쓰입니다."),
        _ if differs("template") && spec["updateStrategy"]["type"].text() == "OnDelete" => say!(lang,
            "under OnDelete, a pod gets the new template only once it is deleted.",
            "OnDelete 전략에서는 파드를 삭제해야 새 템플릿이 적용됩니다."),
        Kind::StatefulSet if partition > 0 && (differs("template") || differs("updateStrategy")) => say!(lang,
            "pods numbered below the partition ({partition}) keep their template.",
            "번호가 partition({partition})보다 작은 파드는 이전 템플릿을 유지합니다."),
        Kind::Node if now.taints().iter().any(is_new_bar) && !has_decision => say!(lang,
            "a cordon or NoSchedule taint keeps new pods off, and leaves those that are there.",
            "cordon이나 NoSchedule 테인트는 새 파드만 막고, 이미 있는 파드는 그대로 둡니다."),
        Kind::ConfigMap | Kind::Secret if !has_decision && now.content != old.content => say!(lang,
            "no template changes with it, so no pod is replaced.",
            "템플릿은 바뀌지 않으므로 파드가 교체되지 않습니다."),
        Kind::Pod if !has_decision && now.is_active_pod() => {
            let owner = cluster.controller_of(now)?;
            let (kind, name) = (owner.kind(), owner.name());
            say!(lang,
                "it still counts for {kind}/{name}, whose selector matches it, so it is not replaced.",
                "여전히 {kind}/{name}의 셀렉터에 맞아 개수에 포함되므로 교체되지 않습니다.")
        }
        _ => return None,
    })
}

/// What `object` is waiting for.
#[rustfmt::skip]
fn held(cluster: &Cluster, object: &Object, lang: Lang) -> Option<String> {
    let (spec, meta) = (&object.content["spec"], &object.meta);
    let is_silent = |node: &Object| node.node_status().silent_since.is_some();
    Some(match object.kind() {
        Kind::Pod if meta.is_deleting() && meta.grace_seconds > 0 && is_silent(cluster.node_of(object)?) => say!(lang,
            "still Terminating, since only the silent kubelet can confirm that it has stopped.",
            "응답 없는 kubelet만 중지를 확인할 수 있어 Terminating으로 남습니다."),
        _ if meta.is_deleting() && !meta.finalizers.is_empty() => {
            let finalizers = meta.finalizers.iter().join(", ");
            say!(lang,
                "deleted, but held by a finalizer ({finalizers}).",
                "삭제되었지만 파이널라이저({finalizers})가 붙잡고 있습니다.")
        }
        Kind::Pod if object.is_active_pod() => {
            let (due, taint) = eviction_due(cluster, object, cluster.node_of(object)?)?;
            let left = duration(due - cluster.now().clock);
            say!(lang,
                "not evicted yet: the toleration of {taint} has {left} left to run.",
                "{taint} 톨러레이션이 {left} 남아 있어 아직 축출되지 않습니다.")
        }
        Kind::Node if is_silent(object) && object.node_status().lost_since.is_none() => say!(lang,
            "its kubelet is silent, but too briefly for the node controller to notice.",
            "kubelet이 응답하지 않지만, 노드 컨트롤러가 알아차리기에는 아직 이릅니다."),
        Kind::Deployment if spec["paused"].is_true() => say!(lang,
            "it is paused, so a new template starts no rollout until it is resumed.",
            "일시 중지 상태여서 재개할 때까지 템플릿이 바뀌어도 롤아웃하지 않습니다."),
        Kind::Deployment => {
            let sets = cluster.controlled(object, Kind::ReplicaSet).filter(|set| set.workload().replicas > 0);
            sets.clone().nth(1)?;
            let available: i64 = sets.map(|set| i64::from(set.replica_status().available)).sum();
            let wanted = object.workload().replicas;
            say!(lang,
                "the rollout waits for new pods to become available: with {available} available of {wanted}, maxSurge and maxUnavailable allow no further move.",
                "새 파드를 사용할 수 있을 때까지 롤아웃이 기다립니다. {wanted}개 중 {available}개가 사용 가능해 maxSurge와 maxUnavailable이 더는 허용하지 않습니다.")
        }
        Kind::StatefulSet if spec["podManagementPolicy"].text() != "Parallel" => {
            let pod = cluster.controlled(object, Kind::Pod).find(|pod| !pod.pod().is_ready())?.name();
            say!(lang,
                "it goes one pod at a time, and waits for {pod} to be ready.",
                "파드를 하나씩 차례로 다루므로 준비되지 않은 파드({pod})를 기다립니다.")
        }
        Kind::Job | Kind::CronJob if spec["suspend"].is_true() => say!(lang,
            "it is suspended, so it starts nothing.",
            "일시 중단 상태여서 아무것도 시작하지 않습니다."),
        _ => return None,
    })
}
