//! `kubectl patch`.

use crate::api::Refusal;
use crate::api::patch::PatchType;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::value::{Map, Value};
use crate::yaml::{self, Unread};

/// Mirrors `PatchOptions.RunPatch`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    let text = match (args.text("patch"), args.text("patch-file")) {
        (Some(_), Some(_)) => refuse!("cannot specify --patch and --patch-file together"),
        (None, None) => {
            refuse!("must specify --patch or --patch-file containing the contents of the patch")
        }
        (Some(text), None) => text,
        (None, Some(file)) => context.command.attachment(file),
    };
    let type_name = args.text("type").unwrap_or("strategic");
    let patch_type = match type_name.to_ascii_lowercase().as_str() {
        "strategic" => PatchType::Strategic,
        "merge" => PatchType::Merge,
        "json" => PatchType::Json,
        _ => refuse!("--type must be one of [json merge strategic], not {type_name:?}"),
    };
    // Text that starts like JSON is sent unread, so there the server is the one to complain.
    let patch = if text.trim_start().starts_with('{') {
        Value::from_json(text).map_err(|error| Refusal::bad_request(json_complaint(text, &error)))
    } else {
        let document = yaml::manifests(text).into_iter().next().unwrap_or(Ok(Value::Null));
        match document {
            Ok(patch) => Ok(patch),
            Err(Unread::Refused(why)) => {
                let why = why.strip_prefix("error converting YAML to JSON: ").unwrap_or(&why);
                refuse!("unable to parse {:?}: {why}", args.text("patch").unwrap_or(""))
            }
            Err(Unread::PastLimit { cause, fix }) => {
                return Err(Failure::invalid(format!("the patch: {cause}"), fix));
            }
        }
    };
    // Go reads `null` into a map as an empty one.
    let patch = patch.map(|patch| match (patch, patch_type) {
        (Value::Null, PatchType::Strategic) => Map::new().into(),
        (patch, _) => patch,
    });
    let found = context.find(&args.words)?;
    if found.is_empty() {
        refuse!("no objects passed to patch");
    }
    context.visit(found, |context, target| {
        context.get(&target)?;
        let written = context.patch(&target, patch_type, &patch.clone()?)?;
        context.record_afterwards(&target)?;
        context.report(
            &target,
            &written,
            if written.changed { "patched" } else { "patched (no change)" },
        )
    })
}

/// Go's words for the syntax errors that people make in a patch.
fn json_complaint(text: &str, error: &serde_json::Error) -> String {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or("");
    let letter = line.get(error.column().saturating_sub(1)..).and_then(|rest| rest.chars().next());
    let Some(letter) = letter.filter(|_| !error.is_eof()) else {
        return "unexpected end of JSON input".into();
    };
    let places = [
        ("key must be", "looking for beginning of object key string"),
        ("trailing comma", "looking for beginning of object key string"),
        ("expected `:`", "after object key"),
        ("expected `,` or `}`", "after object key:value pair"),
        ("expected `,` or `]`", "after array element"),
        ("trailing characters", "after top-level value"),
    ];
    let complaint = error.to_string();
    let place = places.iter().find(|(start, _)| complaint.starts_with(start));
    format!(
        "invalid character {letter:?} {}",
        place.map_or("looking for beginning of value", |(_, place)| place)
    )
}
