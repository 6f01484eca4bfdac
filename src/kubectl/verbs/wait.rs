//! `kubectl wait`.

use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::server::Written;
use crate::value::Value;

const DEFAULT_TIMEOUT: i64 = 30;
/// What a negative time-out stands for.
const WEEK: i64 = 7 * 24 * 3600;

#[derive(Clone, Copy, PartialEq)]
enum Goal<'a> {
    Deleted,
    Created,
    Condition { name: &'a str, status: &'a str },
}

/// Mirrors `WaitOptions.RunWait`: one deadline for all objects.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let goal = Goal::parse(context.args.text("for").unwrap_or(""))?;
    let timeout = context.args.seconds("timeout").unwrap_or(DEFAULT_TIMEOUT);
    let deadline = context.now() + if timeout < 0 { WEEK } else { timeout };
    let found = context.find(&context.args.words)?;
    if found.targets.is_empty() && found.unreadable.is_empty() {
        match goal {
            Goal::Created => {
                return Err(Failure::unmodelled("`kubectl wait --for=create` with a selector"));
            }
            Goal::Condition { .. } => refuse!("no matching resources found"),
            Goal::Deleted => {}
        }
    }
    context.visit(found, |context, target| {
        let before = match (context.manifest(&target), goal) {
            (Err(_), Goal::Deleted) => return Ok(()),
            (Err(missing), Goal::Condition { .. }) => return Err(missing),
            (object, _) => object.ok(),
        };
        let uid = before.as_ref().map(|object| &object["metadata"]["uid"]);
        let is_reached = |object: &Value| match goal {
            Goal::Deleted => Some(&object["metadata"]["uid"]) != uid,
            Goal::Created => !object.is_null(),
            Goal::Condition { name, status } => has_condition(object, name, status),
        };
        match (context.watch(&target, Some(deadline - context.now()), &is_reached)?, goal) {
            (false, Goal::Created) => refuse!("timed out waiting for the condition"),
            (false, _) if timeout == 0 => refuse!("condition not met for {}", target.path()),
            (false, _) => refuse!("timed out waiting for the condition on {}", target.path()),
            (true, _) => {
                let preview = before.filter(|_| goal == Goal::Deleted);
                context.report(
                    &target,
                    &Written { preview, ..Written::nothing(&target) },
                    "condition met",
                )
            }
        }
    })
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
            Some(("jsonpath", _)) => Err(Failure::unmodelled("`kubectl wait --for=jsonpath`")),
            _ => refuse!("unrecognized condition: {text:?}"),
        }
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
