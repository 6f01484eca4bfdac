//! Changes that no rule accounts for: a command's writes, and what befalls a pod or a node.

use itertools::Itertools;

use super::scene::{is_drawn, own_labels, pod_state, taints};
use crate::api::Kind;
use crate::cluster::{Edit, Object};
use crate::lang::{Lang, say};
use crate::value::Value;

/// A longer value is only said to have changed.
const LONGEST_VALUE: usize = 40;

/// What became of the object, in words that follow its name. Nothing for mere bookkeeping.
pub fn describe(change: &Edit, is_command: bool, lang: Lang) -> Option<(Kind, String)> {
    let kind = change.before.as_ref().or(change.after.as_ref())?.kind();
    if !is_command && !is_drawn(kind) {
        return None;
    }
    let words = match (change.before.as_deref(), change.after.as_deref()) {
        (None, _) => say!(lang, "created", "생성됨"),
        (Some(old), None) if old.meta.is_deleting() => say!(lang, "gone", "사라짐"),
        (_, None) => say!(lang, "deleted", "삭제됨"),
        (Some(old), Some(new)) if new.meta.is_deleting() && !old.meta.is_deleting() => {
            say!(lang, "marked for deletion", "삭제 시작됨")
        }
        (Some(old), Some(new)) => differences(old, new, lang).join("; "),
    };
    (!words.is_empty()).then_some((kind, words))
}

fn differences(old: &Object, new: &Object, lang: Lang) -> Vec<String> {
    let mut found = Vec::new();
    let mut compare = |name: &str, read: &dyn Fn(&Object) -> String| {
        let [from, to] =
            [old, new].map(read).map(|text| if text.is_empty() { "<none>".into() } else { text });
        found.extend((from != to).then(|| format!("{name} {from} → {to}")));
    };
    compare(lang.pick("labels", "레이블"), &own_labels);
    compare(lang.pick("owner", "주인"), &|object| {
        object.meta.owners.iter().map(|owner| format!("{}/{}", owner.kind, owner.name)).join(",")
    });
    match new.kind() {
        Kind::Pod => {
            compare(lang.pick("status", "상태"), &|pod| pod_state(pod, lang));
            compare(lang.pick("restarts", "재시작"), &|pod| pod.pod().restarts.to_string());
            compare("image", &|pod| pod.pod_spec().images.iter().join(","));
        }
        Kind::Node => {
            compare(lang.pick("taints", "테인트"), &|node| taints(node).join(","));
            compare("kubelet", &|node| match node.node_status().silent_since {
                Some(_) => say!(lang, "silent", "응답 없음"),
                None => say!(lang, "reporting", "응답함"),
            });
        }
        _ if new.as_workload().is_some() => compare("image", &|workload| {
            workload.workload().template.pod_spec().images.iter().join(",")
        }),
        _ => {}
    }
    let (before, after) = (&old.content["spec"], &new.content["spec"]);
    let keys =
        before.map().entries().iter().chain(after.map().entries()).map(|(key, _)| key.as_str());
    for key in keys.unique().filter(|key| before[*key] != after[*key]) {
        let short =
            |value: &Value| Some(value.to_json()).filter(|text| text.len() <= LONGEST_VALUE);
        match (key, short(&before[key]), short(&after[key])) {
            ("taints", ..) => {}
            (_, Some(from), Some(to)) => {
                let from = if before[key].is_null() { "<none>" } else { &from };
                let to = if after[key].is_null() { "<none>" } else { &to };
                found.push(format!("{key} {from} → {to}"));
            }
            _ => found.push(say!(lang, "{key} changed", "{key} 변경됨")),
        }
    }
    if new.content["data"] != old.content["data"] {
        found.push(say!(lang, "data changed", "data 변경됨"));
    }
    found
}
