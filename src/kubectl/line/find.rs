//! How the words of a line pick a verb.

use super::BadLine;
use super::args::implied;
use super::flags::{Flag, GLOBAL};
use super::verbs::{MODELLED, Usage, Verb};
use crate::kubectl::Invalid;
use crate::value::Str;

/// Words that only lead to further verbs.
const GROUPS: &[&str] = &["set", "rollout", "create secret", "create service"];

#[rustfmt::skip]
const UNMODELLED: &[&str] = &[
    "alpha", "api-resources", "api-versions", "attach", "auth", "certificate",
    "cluster-info", "completion", "config", "cp", "debug", "diff", "events", "exec",
    "explain", "help", "kustomize", "logs", "options", "plugin", "port-forward", "proxy",
    "top", "version",
    "apply edit-last-applied", "apply set-last-applied", "apply view-last-applied",
    "create clusterrole", "create clusterrolebinding", "create ingress",
    "create role", "create token",
    "create secret tls",
    "set subject",
];

fn without_alias(word: &str) -> &str {
    match word {
        "cj" => "cronjob",
        "cm" => "configmap",
        "deploy" => "deployment",
        "ing" => "ingress",
        "ns" => "namespace",
        "pc" => "priorityclass",
        "pdb" => "poddisruptionbudget",
        "resourcequota" => "quota",
        "rollingupdate" => "rolling-update",
        "sa" => "serviceaccount",
        "svc" => "service",
        other => other,
    }
}

/// Takes the verb's words out of `words`. Mirrors cobra's `Command.Find`.
pub fn usage(words: &mut Vec<Str>) -> Result<&'static Usage, BadLine> {
    let (mut path, mut usage) = ("", None);
    while let Some(at) = first_argument(words, usage) {
        let word = without_alias(&words[at]);
        let is_next = |known: &str| {
            let rest = known.strip_suffix(word).and_then(|rest| rest.strip_prefix(path));
            rest == Some(if path.is_empty() { "" } else { " " })
        };
        if let Some(found) = MODELLED.iter().find(|known| is_next(known.path)) {
            (path, usage) = (found.path, Some(found));
        } else if let Some(group) = GROUPS.iter().find(|known| is_next(known)) {
            (path, usage) = (group, None);
        } else if let Some(other) = UNMODELLED.iter().find(|known| is_next(known)) {
            let cause = format!("`kubectl {other}` is not modelled");
            let fix = "leave the step out; docs/fidelity.md lists the commands that are modelled";
            return Err(BadLine::Invalid(Invalid::new(cause, fix)));
        } else if usage.is_none() {
            return Err(BadLine::Refused(unknown_command(path, &words[at..])));
        } else {
            break;
        }
        words.remove(at);
        if usage.is_some_and(|usage| !matches!(usage.verb, Verb::Apply | Verb::Create)) {
            break;
        }
    }
    usage.ok_or_else(|| {
        let cause = format!("`{}` alone only prints help", format!("kubectl {path}").trim_end());
        BadLine::Invalid(Invalid::new(cause, "add a verb"))
    })
}

/// Where the first word stands that is neither a flag nor a flag's value.
fn first_argument(words: &[Str], usage: Option<&Usage>) -> Option<usize> {
    let mut at = 0;
    loop {
        let word = words.get(at).filter(|word| *word != "--")?;
        let Some(name) = word.strip_prefix('-') else { return Some(at) };
        let is_named = |flag: &Flag| match name.strip_prefix('-') {
            Some(long) => flag.name == long,
            None => flag.short == name.chars().next(),
        };
        let known = usage.map_or_else(|| GLOBAL.iter().find(|f| is_named(f)), |u| u.flag(is_named));
        let is_bare = !name.contains('=') && (name.starts_with('-') || name.len() == 1);
        at += if is_bare && known.and_then(implied).is_none() { 2 } else { 1 };
    }
}

fn unknown_command(group: &str, words: &[Str]) -> String {
    if !group.is_empty() {
        let command = words.join(" ");
        return format!(
            "error: unknown command {command:?}\nSee 'kubectl {group} -h' for help and examples\n"
        );
    }
    let typed = words[0].to_lowercase();
    let paths =
        MODELLED.iter().map(|usage| usage.path).chain(GROUPS.iter().chain(UNMODELLED).copied());
    let is_listed = |path: &&str| !path.contains(' ') && *path != "rolling-update";
    let is_near = |path: &&str| strsim::levenshtein(path, &typed) <= 2 || path.starts_with(&typed);
    let mut near: Vec<&str> = paths.filter(is_listed).filter(is_near).collect();
    near.sort_unstable();
    let mut message = format!("error: unknown command {:?} for \"kubectl\"\n", words[0]);
    if !near.is_empty() {
        message += &format!("\nDid you mean this?\n\t{}\n", near.join("\n\t"));
    }
    message
}
