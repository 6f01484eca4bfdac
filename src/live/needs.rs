//! What a scenario needs beyond a namespace of its own. Only what is listed here needs nothing.

use super::invocation::{self, resource_words};
use crate::api::Kind;
use crate::kubectl::Command;
use crate::kubectl::line::{Args, is_global_flag};
use crate::scenario::{Action, NodeSpec, Scenario, Source};
use crate::value::Str;
use crate::yaml;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A cluster with just one node, as in kubedrill.
    OneNode,
    /// A kubelet that does as it is told.
    Kubelet,
    /// Nodes, other namespaces or anything else that it would share with others.
    WholeCluster,
    /// Something that no cluster is asked for.
    Never,
}

#[rustfmt::skip]
const VERBS: &[&str] = &[
    "get", "describe", "wait", "apply", "create", "replace", "delete", "patch", "edit",
    "label", "annotate", "scale", "autoscale", "expose", "run",
    "create configmap", "create cronjob", "create deployment", "create job",
    "create poddisruptionbudget", "create quota", "create secret generic", "create serviceaccount",
    "create service clusterip", "create service externalname",
    "set env", "set image", "set resources", "set selector", "set serviceaccount",
    "rollout history", "rollout pause", "rollout restart", "rollout resume", "rollout status",
    "rollout undo",
];

#[rustfmt::skip]
const FLAGS: &[&str] = &[
    "all", "allow-missing-template-keys", "annotations", "cascade", "chunk-size", "cluster-ip",
    "clusterip", "command", "containers", "cpu", "cpu-percent", "current-replicas", "dry-run",
    "env", "expose", "external-name", "field-manager", "field-selector", "filename", "for", "force",
    "from", "from-env-file", "from-file", "from-literal", "grace-period", "hard",
    "ignore-not-found", "image", "image-pull-policy", "keys", "label-columns", "labels", "limits",
    "list", "local", "max", "max-unavailable", "min", "min-available", "name", "no-headers", "now",
    "output", "override-type", "overrides", "overwrite", "patch", "patch-file", "port", "prefix",
    "protocol", "quiet", "record", "recursive", "replicas", "requests", "restart", "revision",
    "save-config", "schedule", "scopes", "selector", "session-affinity", "show-events", "show-kind",
    "show-labels", "sort-by", "target-port", "tcp", "template", "timeout", "to-revision", "type",
    "validate", "wait", "watch",
];

/// Kinds that may be looked at, though not written.
const READABLE: [Kind; 3] = [Kind::Event, Kind::Endpoints, Kind::EndpointSlice];

/// All that one scenario needs.
#[derive(Debug, Default)]
pub struct Needs {
    /// Each need, with a sentence on what has it.
    found: Vec<(Need, String)>,
    /// `step 2`, while that is looked at.
    subject: String,
    /// The finalizers that the scenario sets, which would keep its namespace from going.
    pub finalizers: Vec<Str>,
    pub(super) has_cron_job: bool,
}

/// Whether a scenario is invalid for a flag such as `--context`, which verify never passes on.
pub fn is_about_a_global_flag(cause: &str) -> bool {
    let flag = cause.strip_prefix("the flag --").and_then(|rest| rest.split(' ').next());
    flag.is_some_and(|flag| flag == "raw" || is_global_flag(flag))
}

impl Needs {
    pub fn of(scenario: &Scenario) -> Needs {
        let mut needs = Needs { subject: "it".into(), ..Needs::default() };
        if scenario.nodes != [NodeSpec { name: "node-1".into(), ..NodeSpec::default() }] {
            needs.add(Need::WholeCluster, "has its own nodes");
        }
        if !scenario.images.is_empty() {
            needs.add(Need::Kubelet, "gives images a behaviour");
        }
        needs.subject = "an initial object".into();
        scenario.objects.iter().for_each(|each| needs.of_command(&each.command, &each.sources));
        for step in &scenario.steps {
            needs.subject = format!("step {}", step.id);
            match &step.action {
                Action::Run { command, line } if command.parsed().is_none() => {
                    let is_plain = invocation::typed_words(line).is_some();
                    let need = if is_plain { Need::WholeCluster } else { Need::Never };
                    needs.add(need, "is a line that kubectl refuses, so its reach is unknown");
                }
                Action::Run { command, .. } | Action::Apply { command, .. } => {
                    needs.of_command(command, &step.sources);
                }
                Action::Wait(_) => {}
                Action::NodeDown(_) | Action::NodeUp(_) => {
                    needs.add(Need::WholeCluster, "stops or starts a node");
                }
                action if invocation::pod_of(action).is_some() => {
                    needs.add(Need::Kubelet, format!("is the kubelet's action `{action}`"));
                }
                action => {
                    needs.add(Need::Never, format!("is `{action}`, which only kubedrill does"))
                }
            }
        }
        needs
    }

    /// What has the first of these needs.
    pub fn reason(&self, wanted: &[Need]) -> Option<&str> {
        let mut found = self.found.iter();
        found.find(|(need, _)| wanted.contains(need)).map(|(_, reason)| reason.as_str())
    }

    pub(super) fn add(&mut self, need: Need, predicate: impl AsRef<str>) {
        if self.reason(&[need]).is_none() {
            self.found.push((need, format!("{} {}", self.subject, predicate.as_ref())));
        }
    }

    fn of_command(&mut self, command: &Command, sources: &[Source]) {
        let Some((verb, args)) = command.parsed() else { return };
        let verb = verb.path();
        if verb == "rolling-update" {
            self.add(Need::Never, "uses `rolling-update`, which kubectl no longer has");
        } else if !VERBS.contains(&verb) {
            self.add(Need::WholeCluster, format!("uses `kubectl {verb}`"));
        }
        self.of_flags(verb, args);
        self.of_words(verb, args);
        for (file, content) in command.documents() {
            match content {
                Ok(manifest) => self.of_manifest(manifest),
                Err(_) => self.add(Need::WholeCluster, format!("has the unreadable file {file}")),
            }
        }
        let from_files = args.all("patch-file").map(|name| command.attachment(name));
        for text in args.all("patch").chain(args.all("overrides")).chain(from_files) {
            for patch in yaml::manifests(text) {
                match patch {
                    Ok(patch) => self.of_patch(&patch),
                    Err(_) => self.add(Need::WholeCluster, "has an unreadable patch"),
                }
            }
        }
        for source in sources {
            if let Source::Edit(patch) = source {
                self.of_patch(patch);
            }
        }
    }

    fn of_flags(&mut self, verb: &str, args: &Args) {
        for (flag, value) in &args.flags {
            let format = value.split('=').next().unwrap_or_default();
            let uses = format!("uses --{flag}");
            match *flag {
                "output" if format.to_lowercase().ends_with("file") => {
                    self.add(Need::Never, "has kubectl read a template from a file");
                }
                "watch" | "watch-only" if verb == "get" => self.add(Need::Never, "never ends"),
                "type" => self.of_service_type(value),
                "namespace" => self.add(Need::WholeCluster, uses),
                flag if is_global_flag(flag) => self.add(Need::Never, uses),
                flag if !FLAGS.contains(&flag) => self.add(Need::WholeCluster, uses),
                _ => {}
            }
        }
    }

    fn of_words(&mut self, verb: &str, args: &Args) {
        self.has_cron_job |= verb == "create cronjob";
        // A word there could name a further verb, or a plug-in.
        if ["create", "apply"].contains(&verb) && !args.words.is_empty() {
            self.add(Need::Never, format!("gives `kubectl {verb}` a word that it does not take"));
        }
        let words = resource_words(verb, args).iter().enumerate();
        let typed = words.filter(|(at, word)| *at == 0 || word.contains('/'));
        for part in typed.flat_map(|(_, word)| word.split(',')).filter(|part| *part != "all") {
            let word = part.split('/').next().unwrap_or(part);
            let kind = Kind::from_word(word);
            let only_reads = ["get", "describe"].contains(&verb);
            if !(only_reads && kind.is_some_and(|kind| READABLE.contains(&kind))) {
                self.of_kind(kind, word);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kubectl::NoFiles;

    /// kubectl would write to that folder, so not even the rig may run such a line.
    #[test]
    fn no_cluster_is_given_a_cache_folder() {
        for (line, is_refused) in [
            ("get pods --cache-dir=other", true),
            ("--cache-dir other get pods", true),
            ("get pods --cache_dir=other", true),
            ("get pods --no-such-flag --cache_dir other", true),
            ("get pods --no-such-flag", false),
            ("get pods", false),
        ] {
            let text = format!("steps: [run: kubectl {line}]");
            let needs = Needs::of(&Scenario::read("a.yaml", &text, &NoFiles).unwrap());
            assert_eq!(needs.reason(&[Need::Never]).is_some(), is_refused, "{line}");
        }
    }
}
