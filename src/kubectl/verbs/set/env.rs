//! `kubectl set env`.

use super::{Wording, change_containers, selected};
use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::line::is_change;
use crate::kubectl::resolve::Target;
use crate::kubectl::verbs::split_changes;
use crate::map;
use crate::value::{Map, Value};

/// Mirrors `EnvOptions.RunEnv`.
pub fn env(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    let (objects, words) =
        split_changes(&args.words, "environment", |word| word == "-" || is_change(word))?;
    if args.is_on("list") && context.printer.is_some() {
        refuse!("--list and --output may not be specified together");
    } else if args.has("keys") && !args.has("from") {
        refuse!("when specifying --keys, a configmap or secret must be provided with --from");
    }
    let (mut added, removed) =
        read_changes(args.all("env").chain(words.iter().map(|word| word.as_str())))?;
    if let Some(source) = args.text("from") {
        added.append(&mut references(context, source)?);
    }
    if let Some(prefix) = args.text("prefix") {
        for variable in &mut added {
            variable.insert("name", format!("{prefix}{}", variable["name"].text()));
        }
    }
    let wording = Wording { operation: "env updated", failure: "env update to pod template:" };
    change_containers(context, objects, wording, |context, target, containers| {
        let (kind, name) = (target.kind.name(), &target.name);
        let containers = selected(context, containers);
        if containers.is_empty() {
            let pattern = args.text("containers").unwrap_or("*");
            context.warn(format_args!(
                "Warning: {kind}/{name} does not have any containers matching {pattern:?}"
            ));
        }
        for container in containers {
            update(
                container.map_mut(),
                &added,
                &removed,
                args.switch("overwrite").unwrap_or(true),
            )?;
            if args.is_on("list") {
                context
                    .say(format_args!("# {kind} {name}, container {}", container["name"].text()));
                container["env"]
                    .items()
                    .iter()
                    .for_each(|variable| context.say(describe(variable)));
            }
        }
        Ok(Vec::new())
    })
}

/// Mirrors `IsEnvVarName`, which kubectl still uses though the server has relaxed it.
pub fn check_env_name(name: &str) -> Result<(), Failure> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
    if name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_allowed) {
        return Ok(());
    }
    refuse!(
        "{name:?} is not a valid key name: a valid environment variable name must consist of alphabetic \
         characters, digits, '_', '-', or '.', and must not start with a digit (e.g. 'my.env-name',  or \
         'MY_ENV.NAME',  or 'MyEnvName1', regex used for validation is '[-._a-zA-Z][-._a-zA-Z0-9]*')"
    )
}

/// The variables to set and the names to remove. Mirrors `ParseEnv`.
fn read_changes<'a>(
    words: impl Iterator<Item = &'a str>,
) -> Result<(Vec<Map>, Vec<&'a str>), Failure> {
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for word in words {
        match (word.split_once('='), word.strip_suffix('-')) {
            (Some((name, value)), _) => {
                check_env_name(name)?;
                added.push(if value.is_empty() {
                    map! { "name" => name }
                } else {
                    map! { "name" => name, "value" => value }
                });
            }
            (None, Some("")) => return Err(Failure::unmodelled("standard input (`-`)")),
            (None, Some(name)) => removed.push(name),
            (None, None) => refuse!("unknown environment variable: {word}"),
        }
    }
    if added.iter().any(|variable| removed.contains(&variable["name"].text())) {
        refuse!("can not both modify and remove the same environment variable in the same command");
    }
    Ok((added, removed))
}

/// A variable for each key of the ConfigMap or Secret that `--from` names.
fn references(context: &mut Context, source: &str) -> Result<Vec<Map>, Failure> {
    let Some((word, name)) = source.split_once('/') else {
        refuse!("resource(s) were provided, but no name was specified");
    };
    let target = Target::new(context.kind(word)?, context.namespace(), name);
    let object = context.get(&target)?;
    let field = match target.kind {
        Kind::ConfigMap => "configMapKeyRef",
        Kind::Secret => "secretKeyRef",
        _ => refuse!("unsupported resource specified in --from"),
    };
    let mut variables = Vec::new();
    for (key, _) in object["data"].map().texts() {
        if context.args.has("keys") && !context.args.list("keys").any(|wanted| wanted == key) {
            continue;
        }
        let variable =
            key.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").to_ascii_uppercase();
        if variable != key {
            context.warn(format_args!("Warning: key {key} transferred to {variable}"));
        }
        let reference = map! { field => map! { "name" => name, "key" => key } };
        variables.push(map! { "name" => variable, "valueFrom" => reference });
    }
    Ok(variables)
}

/// Mirrors `updateEnv`: a variable keeps its place, and of two new values the first wins.
fn update(
    container: &mut Map,
    added: &[Map],
    removed: &[&str],
    overwrite: bool,
) -> Result<(), Failure> {
    let mut variables = container["env"].items().to_vec();
    for (index, new) in added.iter().enumerate() {
        if added[..index].iter().any(|earlier| earlier["name"] == new["name"]) {
            continue;
        }
        match variables.iter_mut().find(|old| old["name"] == new["name"]) {
            Some(old) if !overwrite && old["value"] != new["value"] => {
                let (name, value) = (old["name"].text(), old["value"].text());
                refuse!("'{name}' already has a value ({value}), and --overwrite is false");
            }
            Some(old) => *old = new.clone().into(),
            None => variables.push(new.clone().into()),
        }
    }
    variables.retain(|variable| !removed.contains(&variable["name"].text()));
    container.remove("env");
    if !variables.is_empty() {
        container.insert("env", variables);
    }
    Ok(())
}

/// A line of `--list`. Mirrors `GetEnvVarRefString`.
fn describe(variable: &Value) -> String {
    let name = variable["name"].text();
    let Some((field, source)) = variable["valueFrom"].map().iter().next() else {
        return format!("{name}={}", variable["value"].text());
    };
    let text = |key: &str| source[key].text();
    match field.as_str() {
        "configMapKeyRef" => {
            format!("# {name} from configmap {}, key {}", text("name"), text("key"))
        }
        "secretKeyRef" => format!("# {name} from secret {}, key {}", text("name"), text("key")),
        "fieldRef" => format!("# {name} from field path {}", text("fieldPath")),
        "resourceFieldRef" => {
            let container = text("containerName");
            let slash = if container.is_empty() { "" } else { "/" };
            format!("# {name} from resource field {container}{slash}{}", text("resource"))
        }
        _ => format!("# {name} from invalid valueFrom"),
    }
}
