//! `kubectl set env`.

use super::{Wording, change_containers, selected};
use crate::api::Kind;
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::line::is_change;
use crate::kubectl::resolve::Target;
use crate::kubectl::verbs::forms::{self, check_env_name};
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
        let found = context.find(&[source.into()])?;
        for source in &found.targets {
            added.append(&mut references(context, source)?);
        }
    }
    if let Some(prefix) = args.text("prefix") {
        for variable in &mut added {
            variable.insert("name", format!("{prefix}{}", variable["name"].text()));
        }
    }
    // kubectl overlooks a removal by `-e`, and only notices after the write.
    let writes = context.dry_run != DryRun::Client && !context.is_local();
    let refusal = (writes && added.is_empty() && words.is_empty())
        .then_some("at least one environment variable must be provided");
    let wording =
        Wording { operation: "env updated", failure: "env update to pod template:", refusal };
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

/// The variables to set and the names to remove. Mirrors `ParseEnv`.
fn read_changes<'a>(
    words: impl Iterator<Item = &'a str>,
) -> Result<(Vec<Map>, Vec<&'a str>), Failure> {
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for word in words {
        match (word.split_once('='), word.strip_suffix('-')) {
            (Some((name, value)), _) => {
                check_env_name(name)?;
                added.push(forms::variable(name, value));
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
fn references(context: &mut Context, target: &Target) -> Result<Vec<Map>, Failure> {
    let (object, name) = (context.get(target)?, target.name.as_str());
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
