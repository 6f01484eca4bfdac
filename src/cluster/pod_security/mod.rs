//! Pod Security admission: the level that a namespace's labels set, and what it refuses or warns of.

mod checks;

use itertools::Itertools;

use super::{Cluster, Object};
use crate::api::{Error, FieldError, Kind, Refusal};
use crate::value::{Map, Value};
use checks::Violation;

const PREFIX: &str = "pod-security.kubernetes.io/";
const MODES: [&str; 3] = ["enforce", "audit", "warn"];
/// From the laxest to the strictest.
const LEVELS: [&str; 3] = ["privileged", "baseline", "restricted"];
/// The minor version in which Pod Security admission became stable.
const OLDEST_VERSION: u32 = 25;

#[derive(Clone, Copy, PartialEq)]
struct Policy<'a> {
    level: usize,
    version: &'a str,
}

/// The minor number of `v1.30`.
fn minor(version: &str) -> Option<u32> {
    let digits = version.strip_prefix("v1.");
    let number =
        digits.and_then(|digits| digits.parse().ok().filter(|n: &u32| n.to_string() == digits));
    if version == "latest" { Some(u32::MAX) } else { number }
}

impl<'a> Policy<'a> {
    /// Mirrors `PolicyToEvaluate`: warnings follow enforcement unless they have a level of their own.
    fn of(labels: &'a Map, mode: &str) -> Option<Policy<'a>> {
        let label = |name: &str| {
            let mut labels = labels.texts();
            labels.find_map(|(key, value)| (key.strip_prefix(PREFIX)? == name).then_some(value))
        };
        let level = label(mode).or_else(|| label("enforce"))?;
        let level = LEVELS.iter().position(|known| *known == level).filter(|level| *level > 0)?;
        let inherited = || label("enforce-version").filter(|_| label(mode).is_none());
        let version = label(&format!("{mode}-version")).or_else(inherited).unwrap_or("latest");
        Some(Policy { level, version })
    }

    fn violations(self, annotations: &Map, spec: &Value) -> Result<Vec<Violation>, Error> {
        match minor(self.version).filter(|minor| *minor >= OLDEST_VERSION) {
            Some(minor) => Ok(checks::violations(annotations, spec, self.level > 1, minor)),
            None => {
                Err(Error::Unmodelled(format!("the Pod Security standards of {}", self.version)))
            }
        }
    }

    fn name(self) -> String {
        format!("\"{}:{}\"", LEVELS[self.level], self.version)
    }

    /// `PodSecurity "baseline:latest": …`, if the pod breaks the policy.
    fn complaint(self, annotations: &Map, spec: &Value) -> Result<Option<String>, Error> {
        let found = self.violations(annotations, spec)?;
        let list = found.iter().map(|(reason, detail)| format!("{reason} ({detail})")).join(", ");
        Ok((!found.is_empty()).then(|| format!("PodSecurity {}: {list}", self.name())))
    }
}

/// Refuses a namespace whose labels name no known mode, level or version.
fn check_labels(namespace: &Object) -> Result<(), Error> {
    let causes = namespace.meta.labels.texts().filter_map(|(key, value)| {
        let name = key.strip_prefix(PREFIX)?;
        let why = match name.strip_suffix("-version") {
            Some(mode) if MODES.contains(&mode) && minor(value).is_none() => {
                r#"must be "latest" or "v1.x""#.into()
            }
            None if MODES.contains(&name) && !LEVELS.contains(&value) => {
                format!("must be one of {}", LEVELS.join(", "))
            }
            _ => return None,
        };
        let message = format!("Invalid value: {value:?}: {why}");
        Some(FieldError { field: format!("metadata.labels[{key}]"), message })
    });
    match causes.collect_vec() {
        causes if causes.is_empty() => Ok(()),
        causes => Err(Refusal::invalid(Kind::Namespace, namespace.name(), causes).into()),
    }
}

impl Cluster {
    fn policy(&self, namespace: &str, mode: &str) -> Option<Policy<'_>> {
        Policy::of(&self.get(Kind::Namespace, "", namespace)?.meta.labels, mode)
    }

    pub(super) fn enforce_pod_security(&self, pod: &Object, name: &str) -> Result<(), Error> {
        let Some(policy) = self.policy(&pod.meta.namespace, "enforce") else { return Ok(()) };
        let complaint = policy.complaint(&pod.meta.annotations, &pod.content["spec"])?;
        complaint.map_or(Ok(()), |complaint| {
            Err(Refusal::forbidden(Kind::Pod, name, format!("violates {complaint}")).into())
        })
    }

    /// Checks a client's write, and gives the warnings for it. A workload is never refused.
    pub(super) fn review_pod_security(
        &self,
        new: &Object,
        old: Option<&Object>,
    ) -> Result<Vec<String>, Error> {
        if new.kind() == Kind::Namespace {
            check_labels(new)?;
            return old.map_or(Ok(Vec::new()), |old| self.warn_of_existing_pods(new, old));
        }
        let (annotations, spec) = match (new.kind().template_path(), old) {
            (Some([top, path @ ..]), _) => {
                let template = new.content[*top].at(path);
                (template["metadata"]["annotations"].map(), &template["spec"])
            }
            _ if new.kind() != Kind::Pod => return Ok(Vec::new()),
            (_, Some(old)) if old.pod_spec().images == new.pod_spec().images => {
                return Ok(Vec::new());
            }
            _ => {
                old.map_or(Ok(()), |_| self.enforce_pod_security(new, new.name()))?;
                (&new.meta.annotations, &new.content["spec"])
            }
        };
        let Some(policy) = self.policy(&new.meta.namespace, "warn") else { return Ok(Vec::new()) };
        let complaint = policy.complaint(annotations, spec)?;
        Ok(complaint.map(|complaint| format!("would violate {complaint}")).into_iter().collect())
    }

    /// Mirrors `EvaluatePodsInNamespace`. The pods keep running.
    fn warn_of_existing_pods(&self, new: &Object, old: &Object) -> Result<Vec<String>, Error> {
        let before = Policy::of(&old.meta.labels, "enforce");
        let is_stricter = |policy: &Policy| {
            before.is_none_or(|before| {
                before.level < policy.level || before.version != policy.version
            })
        };
        let Some(policy) = Policy::of(&new.meta.labels, "enforce").filter(is_stricter) else {
            return Ok(Vec::new());
        };
        let mut offenders = Vec::new();
        for pod in self.list(Kind::Pod, Some(new.name())) {
            let found = policy.violations(&pod.meta.annotations, &pod.content["spec"])?;
            let reasons = found.iter().map(|(reason, _)| reason).join(", ");
            offenders.extend((!found.is_empty()).then_some((reasons, pod.name())));
        }
        let heading = offenders.first().map(|_| {
            let (name, level) = (new.name(), policy.name());
            format!("existing pods in namespace {name:?} violate the new PodSecurity enforce level {level}")
        });
        let lines = offenders.into_iter().into_group_map().into_iter().map(|(reasons, pods)| {
            match pods.len() - 1 {
                0 => format!("{}: {reasons}", pods[0]),
                1 => format!("{} (and 1 other pod): {reasons}", pods[0]),
                others => format!("{} (and {others} other pods): {reasons}", pods[0]),
            }
        });
        Ok(heading.into_iter().chain(lines.sorted()).collect())
    }
}
