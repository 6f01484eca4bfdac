//! ConfigMaps and Secrets.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::at::At;
use crate::api::names;
use crate::value::Value;

const MAX_BYTES: usize = 1024 * 1024;

pub(super) fn config_map(config: At<'_>, old: Option<&Value>) {
    old.inspect(|old| frozen(config, old));
    let (data, binary) = (config.field("data"), config.field("binaryData"));
    for (key, _) in data.map().iter().filter(|(key, _)| binary.has(key)) {
        data.key(key).invalid_as(key.clone(), "duplicate of key present in binaryData");
    }
    within_size(data, keys(data) + keys(binary) / 4 * 3);
}

pub(super) fn secret(secret: At<'_>, old: Option<&Value>) {
    if let Some(old) = old {
        secret.immutable("type", old);
        frozen(secret, old);
    }
    let data = secret.field("data");
    within_size(data, keys(data) / 4 * 3);
    let require = |names: &[&str]| {
        names.iter().filter(|name| !data.has(name)).for_each(|name| data.key(name).required(""))
    };
    let require_json = |name: &str| {
        require(&[name]);
        let bytes = BASE64_STANDARD.decode(data[name].text()).unwrap_or_default();
        if data.has(name)
            && !serde_json::from_slice::<Value>(&bytes).is_ok_and(|it| it.as_map().is_some())
        {
            data.key(name).invalid_as("<secret contents redacted>", "must be a JSON object");
        }
    };
    match secret["type"].text() {
        "kubernetes.io/service-account-token" => {
            secret
                .field("metadata")
                .field("annotations")
                .key("kubernetes.io/service-account.name")
                .require();
        }
        "kubernetes.io/dockercfg" => require_json(".dockercfg"),
        "kubernetes.io/dockerconfigjson" => require_json(".dockerconfigjson"),
        "kubernetes.io/basic-auth" if !data.has("username") && !data.has("password") => {
            require(&["username", "password"])
        }
        "kubernetes.io/ssh-auth" => _ = data.key("ssh-privatekey").require(),
        "kubernetes.io/tls" => require(&["tls.crt", "tls.key"]),
        _ => {}
    }
}

/// Checks the keys, and gives the total length of the values.
fn keys(data: At<'_>) -> usize {
    data.map().iter().for_each(|(key, _)| data.key(key).text_is(key, names::config_key));
    data.map().texts().map(|(_, text)| text.len()).sum()
}

fn within_size(data: At<'_>, bytes: usize) {
    if bytes > MAX_BYTES {
        data.report("Too long", format_args!("may not be more than {MAX_BYTES} bytes"));
    }
}

fn frozen(object: At<'_>, old: &Value) {
    if old["immutable"].is_true() {
        for name in
            ["immutable", "data", "binaryData"].into_iter().filter(|name| old[name] != object[name])
        {
            object.field(name).forbidden("field is immutable when `immutable` is set");
        }
    }
}
