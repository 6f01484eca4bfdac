//! Taints and tolerations.

use crate::value::Value;

pub const NO_SCHEDULE: &str = "NoSchedule";
pub const NO_EXECUTE: &str = "NoExecute";
pub const PREFER_NO_SCHEDULE: &str = "PreferNoSchedule";

pub fn evicts(taint: &Value) -> bool {
    taint["effect"].text() == NO_EXECUTE
}

/// The first toleration in a pod spec that covers `taint` (`Toleration.ToleratesTaint`).
pub fn toleration_of<'a>(spec: &'a Value, taint: &Value) -> Option<&'a Value> {
    spec["tolerations"].items().iter().find(|toleration| {
        let open_or_same =
            |field| toleration[field].text().is_empty() || toleration[field] == taint[field];
        open_or_same("effect")
            && open_or_same("key")
            && (toleration["operator"].text() == "Exists"
                || toleration["value"].text() == taint["value"].text())
    })
}

/// The taints with one of these effects that a pod spec does not tolerate.
pub fn untolerated<'a>(
    spec: &'a Value,
    taints: &'a [Value],
    effects: &'a [&str],
) -> impl Iterator<Item = &'a Value> {
    let applies = |taint: &&Value| effects.contains(&taint["effect"].text());
    taints.iter().filter(applies).filter(|taint| toleration_of(spec, taint).is_none())
}
