//! Regenerates `src/api/schema.txt`, the table of field names and types.
//!
//! ```text
//! kubectl get --raw /openapi/v2 | cargo run --example schema -- K8S_API > src/api/schema.txt
//! ```
//!
//! `K8S_API` is a checkout of `k8s.io/api` for the same release. OpenAPI does not say which
//! fields are pointers or lack `omitempty`, so that is read from the Go declarations.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

use kubedrill::api::Kind;
use kubedrill::value::Value;

fn main() -> io::Result<()> {
    let checkout = env::args().nth(1).expect("the path of a k8s.io/api checkout");
    let openapi = Value::from_json(&io::read_to_string(io::stdin())?)?;
    let definitions = openapi["definitions"].map();
    let is_modelled = |id: &Value| {
        let version = [id["group"].text(), id["version"].text()].join("/");
        Kind::find(&version, id["kind"].text()).is_some_and(Kind::is_modelled)
    };
    let mut pending: Vec<&str> = definitions
        .iter()
        .filter(|(_, it)| it["x-kubernetes-group-version-kind"].items().iter().any(is_modelled))
        .map(|(id, _)| id.as_str())
        .collect();
    let mut lines = BTreeMap::new();
    while let Some(id) = pending.pop() {
        if let Some((known, _)) = lines.get(&short_name(id)) {
            assert_eq!(*known, id, "two types share a short name");
            continue;
        }
        let source = go_source(Path::new(&checkout), id)?;
        let mut line = short_name(id);
        for (name, property) in definitions[id]["properties"].map().iter() {
            let declared = go_field(&source, id.rsplit('.').next().unwrap_or(id), name);
            // apimachinery's few types are not in the checkout, and follow these two rules.
            let required = definitions[id]["required"].items().contains(&name.clone().into());
            let (go_type, always) = declared.unwrap_or((
                if property["type"].text() == "boolean" { "*bool" } else { "" },
                required,
            ));
            let pointer = go_type.starts_with('*');
            let mut shape = type_name(property, &mut pending);
            let named =
                go_type.trim_start_matches(['*', '[', ']']).rsplit('.').next().unwrap_or("");
            if shape.trim_start_matches("[]") == "string" && named.starts_with(char::is_uppercase) {
                let version =
                    if go_type.contains('.') { "v1" } else { id.rsplit('.').nth(1).unwrap_or("") };
                shape = shape.replace("string", &format!("~{version}.{named}"));
            }
            let mark = if pointer {
                "*"
            } else if always {
                "!"
            } else {
                ""
            };
            line += &format!(" {name}:{mark}{shape}");
            let strategy = property["x-kubernetes-patch-strategy"].text();
            if !strategy.is_empty() {
                line += &format!(":{strategy}:{}", property["x-kubernetes-patch-merge-key"].text());
            }
        }
        lines.insert(short_name(id), (id, line));
    }
    lines.values().for_each(|(_, line)| println!("{line}"));
    Ok(())
}

/// `io.k8s.api.core.v1.Pod` is `v1.Pod`, as Go's errors name it.
fn short_name(id: &str) -> String {
    if id == "io.k8s.api.discovery.v1.EndpointPort" {
        // The core group has a type of the same name.
        return "discovery.EndpointPort".into();
    }
    let parts: Vec<_> = id.split('.').collect();
    parts[parts.len() - 2..].join(".")
}

fn type_name<'a>(property: &'a Value, pending: &mut Vec<&'a str>) -> String {
    if let Some(id) = property["$ref"].text().strip_prefix("#/definitions/") {
        return match id.rsplit('.').next() {
            Some("Quantity") => "quantity".into(),
            Some("IntOrString") => "intstr".into(),
            Some("Time" | "MicroTime") => "time".into(),
            Some("FieldsV1" | "RawExtension") => "any".into(),
            _ => {
                pending.push(id);
                short_name(id)
            }
        };
    }
    match (property["type"].text(), property["format"].text()) {
        ("array", _) => format!("[]{}", type_name(&property["items"], pending)),
        ("object", _) => format!("{{}}{}", type_name(&property["additionalProperties"], pending)),
        ("boolean", _) => "bool".into(),
        (name, "") | (_, name) => name.into(),
    }
}

fn go_source(checkout: &Path, id: &str) -> io::Result<String> {
    match id.split('.').collect::<Vec<_>>()[..] {
        ["io", "k8s", "api", group, version, _] => {
            fs::read_to_string(checkout.join(group).join(version).join("types.go"))
        }
        _ => Ok(String::new()),
    }
}

/// The field's Go type, and whether it lacks `omitempty`.
fn go_field<'a>(source: &'a str, owner: &str, name: &str) -> Option<(&'a str, bool)> {
    let (_, body) = source.split_once(&format!("\ntype {owner} struct {{\n"))?;
    body.lines().take_while(|line| *line != "}").find_map(|line| {
        let (declaration, tag) =
            line.split_once("`json:\"").filter(|_| !line.trim().starts_with("//"))?;
        let tag = tag.split('"').next()?;
        match tag.split(',').next()? {
            "" => go_field(source, declaration.trim(), name),
            json => (json == name).then(|| {
                (declaration.split_whitespace().last().unwrap_or(""), !tag.contains("omitempty"))
            }),
        }
    })
}
