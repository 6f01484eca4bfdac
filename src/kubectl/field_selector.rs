//! `--field-selector`, which each kind supports for a few fields only.

use crate::api::Kind;
use crate::value::Value;

/// Conditions on fields that must all hold.
#[derive(Debug, Default)]
pub struct FieldSelector<'a>(Vec<Term<'a>>);

#[derive(Debug)]
struct Term<'a> {
    field: &'a str,
    equal: bool,
    value: String,
}

impl<'a> FieldSelector<'a> {
    /// Mirrors `fields.ParseSelector` and the kinds' field label conversions, with their errors.
    pub fn parse(kind: Kind, text: &'a str) -> Result<Self, String> {
        let term = |part: &'a str| {
            let unreadable = || format!("invalid selector: '{text}'; can't understand '{part}'");
            let (field, value) = part.split_once('=').ok_or_else(unreadable)?;
            let (field, equal, value) = match field.strip_suffix('!') {
                Some(field) => (field, false, value),
                None => (field, true, value.strip_prefix('=').unwrap_or(value)),
            };
            let value = unescape(value).map_err(|why| format!("invalid field selector: {why}"))?;
            check_supported(kind, field).map(|()| Term { field, equal, value })
        };
        let mut escaped = false;
        let parts = text.split(|letter| {
            let ends = !escaped && letter == ',';
            escaped = !escaped && letter == '\\';
            ends
        });
        parts.filter(|part| !part.is_empty()).map(term).collect::<Result<_, _>>().map(FieldSelector)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a manifest with its status is selected.
    pub fn matches(&self, manifest: &Value) -> bool {
        self.0.iter().all(|term| (field_text(manifest, term.field) == term.value) == term.equal)
    }
}

/// Mirrors `fields.UnescapeValue`.
fn unescape(value: &str) -> Result<String, String> {
    let mut letters = value.chars();
    let mut plain = String::new();
    while let Some(letter) = letters.next() {
        plain.push(match letter {
            '=' => return Err(format!("unescaped character in value: {}", u32::from(letter))),
            '\\' => match letters.next() {
                Some(escaped @ ('\\' | ',' | '=')) => escaped,
                other => {
                    return Err(format!("invalid escape sequence: \\{}", String::from_iter(other)));
                }
            },
            _ => letter,
        });
    }
    Ok(plain)
}

fn check_supported(kind: Kind, field: &str) -> Result<(), String> {
    #[rustfmt::skip]
    let own: &[&str] = match kind {
        Kind::Pod => &[
            "spec.nodeName", "spec.restartPolicy", "spec.schedulerName", "spec.serviceAccountName",
            "spec.hostNetwork", "status.phase", "status.podIP", "status.nominatedNodeName", "spec.host",
        ],
        Kind::Event => &[
            "involvedObject.kind", "involvedObject.namespace", "involvedObject.name",
            "involvedObject.uid", "involvedObject.apiVersion", "involvedObject.resourceVersion",
            "involvedObject.fieldPath", "reason", "reportingComponent", "source", "type",
        ],
        Kind::Node => &["spec.unschedulable"],
        Kind::Namespace => &["status.phase"],
        Kind::ReplicationController => &["status.replicas"],
        Kind::Job => &["status.successful"],
        Kind::Secret => &["type"],
        Kind::Service => &["spec.clusterIP", "spec.type"],
        _ => &[],
    };
    let has_namespace = !matches!(kind, Kind::Node | Kind::Namespace);
    if field == "metadata.name"
        || (has_namespace && field == "metadata.namespace")
        || own.contains(&field)
    {
        Ok(())
    } else if own.is_empty() {
        Err(format!(
            r#"{field:?} is not a known field selector: only "metadata.name", "metadata.namespace""#
        ))
    } else {
        Err(format!("field label not supported: {field}"))
    }
}

fn field_text(manifest: &Value, field: &str) -> String {
    let (path, absent) = match field {
        "spec.host" => ("spec.nodeName", ""),
        "source" => ("source.component", ""),
        "status.successful" => ("status.succeeded", "0"),
        "status.replicas" => (field, "0"),
        "spec.hostNetwork" | "spec.unschedulable" => (field, "false"),
        _ => (field, ""),
    };
    match path.split('.').fold(manifest, |value, key| &value[key]) {
        Value::Null => absent.into(),
        Value::Str(text) => text.to_string(),
        other => other.to_json(),
    }
}
