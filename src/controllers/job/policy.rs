//! `podFailurePolicy` and `successPolicy`.

use smol_str::format_smolstr;

use super::Pass;
use super::spec::number;
use crate::cluster::{Indexes, Object};
use crate::value::{Str, Value};

/// What a failed pod means for its Job.
#[derive(PartialEq)]
pub enum Action {
    Count,
    Ignore,
    FailIndex,
    /// With the message of the Job's condition.
    FailJob(Str),
}

impl Pass<'_> {
    /// Mirrors `matchPodFailurePolicy`: the first rule that matches decides.
    pub(super) fn action(&self, pod: &Object) -> Action {
        let rules = self.spec.value["podFailurePolicy"]["rules"].items();
        if rules.is_empty() {
            return Action::Count;
        }
        let status = &self.cluster.manifest(pod)["status"];
        let name = format!("{}/{}", pod.meta.namespace, pod.name());
        for (number, rule) in rules.iter().enumerate() {
            let cause = exit_code(&rule["onExitCodes"], status, &name)
                .or_else(|| condition(&rule["onPodConditions"], status, &name));
            let Some(cause) = cause else { continue };
            return match rule["action"].text() {
                "Ignore" => Action::Ignore,
                "FailIndex" => Action::FailIndex,
                "FailJob" => Action::FailJob(format_smolstr!(
                    "{cause} matching FailJob rule at index {number}"
                )),
                _ => Action::Count,
            };
        }
        Action::Count
    }

    /// Whether a pod's failure counts towards a back-off limit.
    pub(super) fn counts(&self, pod: &Object) -> bool {
        self.action(pod) != Action::Ignore
    }

    /// The number of the first rule that is met (`matchSuccessPolicy`).
    pub(super) fn success_rule(&self) -> Option<usize> {
        let completed = &self.status.completed_indexes;
        self.spec.value["successPolicy"]["rules"].items().iter().position(|rule| {
            let needed = number(&rule["succeededCount"]);
            let (found, needed) = match rule["succeededIndexes"].as_str().map(Indexes::parse) {
                Some(listed) => (completed.count_shared(&listed), needed.or(Some(listed.count()))),
                None => (completed.count(), needed),
            };
            found > 0 && needed.is_some_and(|needed| found >= needed)
        })
    }
}

fn exit_code(wanted: &Value, status: &Value, pod: &str) -> Option<String> {
    let operator = wanted["operator"].as_str()?;
    status["containerStatuses"].items().iter().find_map(|container| {
        let (name, code) =
            (container["name"].text(), &container["state"]["terminated"]["exitCode"]);
        let matches = wanted["containerName"].as_str().is_none_or(|only| only == name)
            && wanted["values"].items().contains(code) == (operator == "In");
        let code = code.as_int().filter(|code| matches && *code != 0)?;
        Some(format!("Container {name} for pod {pod} failed with exit code {code}"))
    })
}

fn condition(patterns: &Value, status: &Value, pod: &str) -> Option<String> {
    let found = status["conditions"].items().iter().find(|condition| {
        let is_alike =
            |pattern: &Value| ["type", "status"].iter().all(|key| pattern[*key] == condition[*key]);
        patterns.items().iter().any(is_alike)
    })?;
    Some(format!("Pod {pod} has condition {}", found["type"].text()))
}
