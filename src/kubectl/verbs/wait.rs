//! `kubectl wait`.

use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::read::{JsonPath, relaxed};
use crate::kubectl::resolve::Target;
use crate::kubectl::server::Written;
use crate::value::Value;

const DEFAULT_TIMEOUT: i64 = 30;
/// What a negative time-out stands for.
const WEEK: i64 = 7 * 24 * 3600;

enum Goal<'a> {
    Deleted,
    Created,
    Condition {
        name: &'a str,
        status: &'a str,
    },
    /// The path finds this text, or with none, anything.
    Field {
        path: JsonPath,
        text: Option<&'a str>,
    },
}

/// Mirrors `WaitOptions.RunWait`: one deadline for all objects.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let goal = Goal::parse(context.args.text("for").unwrap_or(""))?;
    let timeout = context.args.seconds("timeout").unwrap_or(DEFAULT_TIMEOUT);
    let deadline = context.now() + if timeout < 0 { WEEK } else { timeout };
    let found = context.find(&context.args.words)?;
    if found.is_empty() {
        match goal {
            Goal::Deleted => {}
            Goal::Created => {
                return Err(Failure::unmodelled("`kubectl wait --for=create` with a selector"));
            }
            _ => refuse!("no matching resources found"),
        }
    }
    context.visit(found, |context, target| wait_for(context, &target, &goal, deadline))
}

fn wait_for(
    context: &mut Context,
    target: &Target,
    goal: &Goal,
    deadline: i64,
) -> Result<(), Failure> {
    let before = match (context.manifest(target), goal) {
        (Err(_), Goal::Deleted) => return Ok(()),
        (Err(_), Goal::Created) => Value::Null,
        (object, _) => object?,
    };
    let is_over = |object: &Value| goal.is_reached(object, &before).unwrap_or(true);
    if !context.watch(target, Some(deadline - context.now()), &is_over)? {
        match (goal, context.args.seconds("timeout")) {
            (Goal::Created, _) => refuse!("timed out waiting for the condition"),
            (_, Some(0)) => refuse!("condition not met for {}", target.path()),
            _ => refuse!("timed out waiting for the condition on {}", target.path()),
        }
    }
    let after = context.manifest(target).ok();
    goal.is_reached(after.as_ref().unwrap_or(&Value::Null), &before)?;
    let written = Written { preview: after.or(Some(before)), ..Written::nothing(target) };
    context.report(target, &written, "condition met")
}

impl<'a> Goal<'a> {
    /// Mirrors `conditionFuncFor`.
    fn parse(text: &'a str) -> Result<Self, Failure> {
        match text.split_once('=') {
            None if text.eq_ignore_ascii_case("delete") => Ok(Goal::Deleted),
            None if text.eq_ignore_ascii_case("create") => Ok(Goal::Created),
            Some(("condition", rest)) => {
                let (name, status) = rest.split_once('=').unwrap_or((rest, "true"));
                Ok(Goal::Condition { name, status })
            }
            Some(("jsonpath", rest)) => Goal::parse_field(rest),
            _ => refuse!("unrecognized condition: {text:?}"),
        }
    }

    /// `PATH[=TEXT]`, where `==` belongs to the path. Mirrors `processJSONPathInput`.
    fn parse_field(input: &'a str) -> Result<Self, Failure> {
        const EXAMPLE: &str = "--for=jsonpath='{.status.readyReplicas}'";
        let masked = input.replace("==", "  ");
        let (path, text) = match masked.find('=') {
            None => (input, None),
            Some(at) if masked[at + 1..].contains('=') => {
                refuse!("jsonpath wait format must be {EXAMPLE}=3 or {EXAMPLE}")
            }
            Some(at) => (&input[..at], Some(input[at + 1..].trim_matches(['\'', '"']))),
        };
        if text == Some("") {
            refuse!("jsonpath wait has to have a value after equal sign, like {EXAMPLE}=3");
        } else if path.is_empty() {
            refuse!("jsonpath expression cannot be empty");
        }
        Ok(Goal::Field { path: JsonPath::parse(&relaxed(path)?, true)?, text })
    }

    /// `object` is null while there is none; `before` is what the wait began with.
    fn is_reached(&self, object: &Value, before: &Value) -> Result<bool, Failure> {
        Ok(match self {
            Goal::Deleted => object["metadata"]["uid"] != before["metadata"]["uid"],
            _ if object.is_null() => false,
            Goal::Created => true,
            Goal::Condition { name, status } => has_condition(object, name, status),
            // Mirrors `JSONPathWait.checkCondition`.
            Goal::Field { path, text } => match (path.find(object)?.concat().as_slice(), text) {
                ([], _) => false,
                ([_], None) => true,
                ([Value::List(_) | Value::Map(_)], _) => {
                    refuse!("jsonpath leads to a nested object or list which is not supported")
                }
                ([Value::Str(found)], Some(text)) => found.trim() == text.trim(),
                ([found], Some(text)) => found.to_json() == text.trim(),
                _ => refuse!("given jsonpath expression matches more than one value"),
            },
        })
    }
}

/// Mirrors `ConditionalWait.checkCondition`.
fn has_condition(object: &Value, name: &str, status: &str) -> bool {
    let observed = object["status"]["observedGeneration"].as_int();
    observed.is_none_or(|observed| Some(observed) >= object["metadata"]["generation"].as_int())
        && object["status"]["conditions"].items().iter().any(|condition| {
            condition["type"].text().eq_ignore_ascii_case(name)
                && condition["status"].text().eq_ignore_ascii_case(status)
        })
}
