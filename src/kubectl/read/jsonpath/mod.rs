//! kubectl's JSONPath templates: `{range .items[*]}{.metadata.name}{"\n"}{end}`.

mod evaluate;
mod parse;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::PrintError;
use crate::go;
use crate::value::Value;

/// A parsed template.
#[derive(Clone, Debug)]
pub struct JsonPath {
    actions: Vec<parse::Action>,
    allow_missing: bool,
}

impl JsonPath {
    pub fn parse(template: &str, allow_missing: bool) -> Result<JsonPath, String> {
        Ok(JsonPath { actions: parse::template(template)?, allow_missing })
    }

    /// The values that each pair of braces finds, in order.
    pub fn find<'v>(&'v self, data: &'v Value) -> Result<Vec<evaluate::Found<'v>>, PrintError> {
        let mut search = evaluate::Search::new(self.allow_missing);
        search.block(&self.actions, data, 0)?;
        Ok(search.results)
    }

    /// What `-o jsonpath` prints, or with `as_json`, `-o jsonpath-as-json`.
    pub fn render(&self, data: &Value, as_json: bool) -> Result<String, PrintError> {
        let text = |value: &&Value| match value {
            Value::Null | Value::List(_) | Value::Map(_) => go::json(value),
            _ => go::plain(value),
        };
        let results = self.find(data)?;
        Ok(results
            .iter()
            .map(
                |found| {
                    if as_json {
                        go::indented_json(found)
                    } else {
                        found.iter().map(text).join(" ")
                    }
                },
            )
            .collect())
    }
}

/// Gives the template for a path whose braces and first dot are optional (`RelaxedJSONPathExpression`).
pub fn relaxed(path: &str) -> Result<String, String> {
    if path.is_empty() {
        return Ok(String::new());
    }
    let inner = path.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(path);
    if inner.is_empty() || inner.contains(['{', '}']) {
        return Err("unexpected path string, expected a 'name1.name2' or '.name1.name2' or '{name1.name2}' or '{.name1.name2}'".into());
    }
    Ok(format!("{{.{}}}", inner.strip_prefix('.').filter(|rest| !rest.is_empty()).unwrap_or(inner)))
}
