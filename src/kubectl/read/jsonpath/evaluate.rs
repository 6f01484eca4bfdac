//! Runs a JSONPath template on a value, as client-go's `JSONPath.FindResults` does.

use std::cmp::Ordering;

use super::parse::{Action, Slice, Step};
use crate::go;
use crate::kubectl::read::PrintError;
use crate::limits::{JSONPATH_DEPTH, JSONPATH_VISITS};
use crate::value::Value;

/// What one action found.
pub type Found<'v> = Vec<&'v Value>;

pub struct Search<'v> {
    pub results: Vec<Found<'v>>,
    allow_missing: bool,
    visits: usize,
}

impl<'v> Search<'v> {
    pub fn new(allow_missing: bool) -> Self {
        Search { results: Vec::new(), allow_missing, visits: 0 }
    }

    /// Runs `actions` up to the `{end}` of the enclosing range, and gives those after it.
    pub fn block(
        &mut self,
        mut actions: &'v [Action],
        data: &'v Value,
        ranges: usize,
    ) -> Result<Option<&'v [Action]>, PrintError> {
        if ranges > JSONPATH_DEPTH {
            return Err(PrintError::Unmodelled(format!(
                "a JSONPath with ranges nested more than {JSONPATH_DEPTH} deep"
            )));
        }
        while let Some((action, rest)) = actions.split_first() {
            actions = rest;
            let says = |word| {
                action.iter().any(|step| matches!(step, Step::Identifier(name) if name == word))
            };
            let found = self.action(action, data)?;
            if says("end") {
                return if ranges > 0 {
                    Ok(Some(rest))
                } else {
                    Err("not in range, nothing to end".to_owned().into())
                };
            }
            if !says("range") {
                self.results.push(found);
                continue;
            }
            let mut after_end = None;
            if found.is_empty() {
                // The body still runs once, unseen, to find its end.
                let kept = self.results.len();
                after_end = self.block(rest, &Value::Null, ranges + 1)?;
                self.results.truncate(kept);
            }
            for item in found {
                after_end = self.block(rest, item, ranges + 1)?;
            }
            actions = after_end.unwrap_or(rest);
        }
        Ok(None)
    }

    fn action(&mut self, action: &'v Action, data: &'v Value) -> Result<Found<'v>, PrintError> {
        self.steps(action, vec![data])
    }

    fn steps(&mut self, steps: &'v [Step], input: Found<'v>) -> Result<Found<'v>, PrintError> {
        self.spend(input.len() + 1)?;
        steps.iter().try_fold(input, |values, step| self.step(step, values))
    }

    fn spend(&mut self, visits: usize) -> Result<(), PrintError> {
        self.visits += visits;
        if self.visits > JSONPATH_VISITS {
            return Err(PrintError::Unmodelled(format!(
                "a JSONPath that visits more than {JSONPATH_VISITS} values"
            )));
        }
        Ok(())
    }

    fn step(&mut self, step: &'v Step, input: Found<'v>) -> Result<Found<'v>, PrintError> {
        self.spend(input.len() + 1)?;
        let mut found = Vec::new();
        match step {
            Step::Text(text) => found.push(text),
            Step::Constant(value) => found.resize(input.len(), value),
            Step::Identifier(name) => match name.as_str() {
                "range" => found = input,
                "end" => {}
                _ => return Err(format!("unrecognized identifier {name}").into()),
            },
            Step::Field(name) => {
                found.extend(input.iter().filter_map(|value| value.map().get(name)));
                if found.is_empty() && !input.is_empty() && !self.allow_missing {
                    return Err(format!("{name} is not found").into());
                }
            }
            Step::Wildcard => {
                for value in input {
                    self.spend(children(value).count())?;
                    found.extend(children(value));
                }
            }
            Step::Descend => {
                input.into_iter().try_for_each(|value| self.descend(value, &mut found))?
            }
            Step::Slice(slice) => {
                for value in input.into_iter().filter(|value| !value.is_null()) {
                    let items = sliced(value, slice)?;
                    // Upstream stops at the first empty slice, and drops the lists after it.
                    if items.is_empty() {
                        break;
                    }
                    let step = usize::try_from(slice.step).ok().filter(|step| *step > 0);
                    self.spend(items.len())?;
                    found.extend(
                        items.iter().step_by(step.ok_or_else(|| "step must be > 0".to_owned())?),
                    );
                }
            }
            Step::Union(members) => {
                for member in members {
                    found.extend(self.steps(member, input.clone())?);
                }
            }
            Step::Filter { left, comparison } => {
                for value in input {
                    let Value::List(items) = value else {
                        return Err(format!(
                            "{} is not array or slice and cannot be filtered",
                            go::plain(value)
                        )
                        .into());
                    };
                    for item in items.iter() {
                        if self.passes(item, left, comparison.as_ref())? {
                            found.push(item);
                        }
                    }
                }
            }
        }
        Ok(found)
    }

    fn descend(&mut self, value: &'v Value, found: &mut Found<'v>) -> Result<(), PrintError> {
        self.spend(1)?;
        if children(value).next().is_some() || !value.text().is_empty() {
            found.push(value);
        }
        children(value).try_for_each(|child| self.descend(child, found))
    }

    fn passes(
        &mut self,
        item: &'v Value,
        left: &'v Action,
        comparison: Option<&'v (String, Action)>,
    ) -> Result<bool, PrintError> {
        let Some((operator, right)) = comparison else {
            return match self.action(left, item) {
                Err(PrintError::Refused(_)) => Ok(false),
                found => Ok(!found?.is_empty()),
            };
        };
        let Some(left) = self.operand(left, item)? else { return Ok(false) };
        let Some(right) = self.operand(right, item)? else { return Ok(false) };
        Ok(compare(left, operator, right)?)
    }

    fn operand(
        &mut self,
        action: &'v Action,
        item: &'v Value,
    ) -> Result<Option<&'v Value>, PrintError> {
        match self.action(action, item)?[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            _ => Err("can only compare one element at a time".to_owned().into()),
        }
    }
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value.items().iter().chain(value.map().iter().map(|(_, child)| child))
}

fn sliced<'v>(value: &'v Value, slice: &Slice) -> Result<&'v [Value], String> {
    let Value::List(items) = value else {
        return Err(format!("{} is not array or slice", go::type_name(value)));
    };
    let length = items.len() as i64;
    let from_end = |index: i64| if index < 0 { index + length } else { index };
    let start = from_end(slice.start);
    let end =
        if slice.single { start.saturating_add(1) } else { slice.end.map_or(length, from_end) };
    let out_of_bounds =
        |index| Err(format!("array index out of bounds: index {index}, length {length}"));
    if start == end {
        Ok(&[])
    } else if !(0..length).contains(&start) {
        out_of_bounds(start)
    } else if !(0..=length).contains(&end) {
        out_of_bounds(end.saturating_sub(1))
    } else if start > end {
        Err(format!("starting index {start} is greater than ending index {end}"))
    } else {
        Ok(&items[start as usize..end as usize])
    }
}

/// Mirrors the comparisons of Go's templates, which never mix types.
fn compare(left: &Value, operator: &str, right: &Value) -> Result<bool, String> {
    let holds = match operator {
        "==" => Ordering::is_eq,
        "!=" => Ordering::is_ne,
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        ">=" => Ordering::is_ge,
        _ => return Err(format!("unrecognized filter operator {operator}")),
    };
    let basic = |value: &Value| !matches!(value, Value::Null | Value::List(_) | Value::Map(_));
    Ok(holds(match (left, right) {
        (Value::Str(left), Value::Str(right)) => left.cmp(right),
        (Value::Int(left), Value::Int(right)) => left.cmp(right),
        (Value::Float(left), Value::Float(right)) => left.total_cmp(right),
        (Value::Bool(left), Value::Bool(right)) if matches!(operator, "==" | "!=") => {
            left.cmp(right)
        }
        _ if basic(left) && basic(right) && go::type_name(left) != go::type_name(right) => {
            return Err("incompatible types for comparison".into());
        }
        _ => return Err("invalid type for comparison".into()),
    }))
}
