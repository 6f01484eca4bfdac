//! `kubectl create configmap` and `kubectl create secret`.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{finish, generated, name};
use crate::api::{Kind, names};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::Target;
use crate::kubectl::verbs::forms::check_env_name;
use crate::value::Map;
use crate::{go, map};

pub fn config_map(context: &mut Context) -> Result<(), Failure> {
    let target = with_data(context, Kind::ConfigMap, str::to_owned)?;
    finish(context, &target, "configmap:")
}

pub fn secret(context: &mut Context) -> Result<(), Failure> {
    let mut target = with_data(context, Kind::Secret, |text| BASE64_STANDARD.encode(text))?;
    if let Some(secret_type) = context.args.text("type") {
        target.manifest.map_mut().insert("type", secret_type);
    }
    finish(context, &target, "secret")
}

pub fn registry_secret(context: &mut Context) -> Result<(), Failure> {
    let (name, args) = (name(context)?, context.args);
    let (Some(user), Some(password)) = (args.text("docker-username"), args.text("docker-password"))
    else {
        refuse!(
            "either --from-file or the combination of --docker-username, --docker-password and --docker-server is required"
        );
    };
    let quoted = |text: &str| go::json(&text.into());
    let server = quoted(args.text("docker-server").unwrap_or("https://index.docker.io/v1/"));
    let email = args.text("docker-email").map(|email| format!(r#""email":{},"#, quoted(email)));
    let auth = BASE64_STANDARD.encode(format!("{user}:{password}"));
    // The fields stand in kubectl's order, which a map would not keep.
    let config = format!(
        r#"{{"auths":{{{server}:{{"username":{},"password":{},{}"auth":"{auth}"}}}}}}"#,
        quoted(user),
        quoted(password),
        email.unwrap_or_default(),
    );
    let body = map! {
        "data" => map! { ".dockerconfigjson" => BASE64_STANDARD.encode(config) },
        "type" => "kubernetes.io/dockerconfigjson",
    };
    finish(context, &generated(context, Kind::Secret, name, body), "secret")
}

fn with_data(context: &Context, kind: Kind, encode: fn(&str) -> String) -> Result<Target, Failure> {
    let name = name(context)?;
    let mut body = Map::new();
    for (key, text) in entries(context)? {
        let problems = names::config_key(key);
        let data = body.entry("data").map_mut();
        if !problems.is_empty() {
            refuse!(
                "{key:?} is not a valid key name for a {}: {}",
                kind.name(),
                problems.join(",")
            );
        } else if data.contains(key) && kind == Kind::Secret {
            refuse!("cannot add key {key}, another key by that name already exists");
        } else if data.contains(key) {
            refuse!(
                "cannot add key {key:?}, another key by that name already exists in Data for ConfigMap {name:?}"
            );
        }
        data.insert(key, encode(text));
    }
    Ok(generated(context, kind, name, body))
}

/// The keys and texts of `--from-file`, `--from-literal` and `--from-env-file`.
fn entries<'a>(context: &Context<'a>) -> Result<Vec<(&'a str, &'a str)>, Failure> {
    let (args, command) = (context.args, context.command);
    if args.has("from-env-file") && (args.has("from-file") || args.has("from-literal")) {
        refuse!("from-env-file cannot be combined with from-file or from-literal");
    }
    let mut entries = Vec::new();
    for source in args.list("from-file") {
        let (key, file) =
            source.split_once('=').unwrap_or((source.rsplit('/').next().unwrap_or(source), source));
        if source.starts_with('=') {
            refuse!("key name for file path {file} missing");
        } else if file.contains('=') {
            refuse!("key names or file paths cannot contain '='");
        }
        entries.push((key, command.attachment(file)));
    }
    for source in args.all("from-literal") {
        let Some(entry) = source.split_once('=').filter(|(key, _)| !key.is_empty()) else {
            refuse!("invalid literal source {source}, expected key=value");
        };
        entries.push(entry);
    }
    let lines = args.list("from-env-file").flat_map(|file| command.attachment(file).lines());
    for line in lines.map(str::trim_start).filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let Some((key, text)) = line.split_once('=') else {
            return Err(Failure::unmodelled(format!(
                "a value that comes from the shell's environment ({line})"
            )));
        };
        check_env_name(key)?;
        entries.push((key, text));
    }
    Ok(entries)
}
