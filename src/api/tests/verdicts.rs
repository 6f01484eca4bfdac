//! Replays `verdicts.txt`: valid manifests, each followed by one-field changes to it.
//!
//! A change is `create` or `update`, a JSON pointer, the new value (`-` removes it) and the real
//! server's answer: `ok`, the first field that it blamed, or `refused` where it named none.

use super::*;
use crate::map;

#[test]
fn accepts_and_blames_as_the_real_server_did() {
    let mut manifest = Value::Null;
    let mut disagreements = Vec::new();
    for line in include_str!("verdicts.txt").lines() {
        let [verb, pointer, value, real] = line.split('\t').collect::<Vec<_>>()[..] else {
            manifest = Value::from_json(line).unwrap();
            continue;
        };
        let operation = match value {
            "-" => map! { "op" => "remove", "path" => pointer },
            _ => {
                map! { "op" => "replace", "path" => pointer, "value" => Value::from_json(value).unwrap() }
            }
        };
        let old = (verb == "update").then(|| write(&manifest, None).unwrap());
        let base = old.as_ref().unwrap_or(&manifest);
        let changed =
            patch::apply(kind_of(base), PatchType::Json, base, &Value::from_iter([operation]));
        let result = changed.and_then(|changed| write(&changed, old.as_ref()));
        let agrees = match &result {
            Ok(_) => real == "ok",
            Err(Error::Refused(refusal)) => {
                real == "refused" || refusal.message.contains(&format!("{real}: "))
            }
            Err(Error::Unmodelled(_)) => false,
        };
        if !agrees {
            disagreements.push(format!(
                "{} {line}: {:?}",
                manifest["kind"],
                result.err().map(|it| it.to_string())
            ));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}
