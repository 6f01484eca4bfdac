//! Label selectors: `matchLabels`, `matchExpressions` and the `-l` syntax.

use std::fmt;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::selector_syntax;
use crate::value::{Map, Str, Value};

/// How a [`Requirement`] compares a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Equals,
    NotEquals,
    In,
    NotIn,
    Exists,
    DoesNotExist,
    Gt,
    Lt,
}

/// One condition on one label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement {
    pub key: Str,
    pub operator: Operator,
    pub values: SmallVec<[Str; 1]>,
}

/// Conditions that must all hold. The default selects everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector {
    requirements: Vec<Requirement>,
    nothing: bool,
}

impl Requirement {
    /// Whether it is `NotIn` or `!=`.
    pub fn negates(&self) -> bool {
        matches!(self.operator, Operator::NotIn | Operator::NotEquals)
    }

    /// Reads `{key, operator, values}`. With an unknown operator it never holds.
    pub fn from_expression(expression: &Value) -> Requirement {
        let key = expression["key"].to_str();
        let operator = match expression["operator"].text() {
            "In" => Operator::In,
            "NotIn" => Operator::NotIn,
            "Exists" => Operator::Exists,
            "DoesNotExist" => Operator::DoesNotExist,
            "Gt" => Operator::Gt,
            "Lt" => Operator::Lt,
            _ => return Requirement { key, operator: Operator::In, values: smallvec![] },
        };
        let values = expression["values"].items().iter().map(Value::to_str).collect();
        Requirement { key, operator, values }
    }

    /// Whether it holds for the label's value, or for its absence.
    pub fn holds(&self, label: Option<&str>) -> bool {
        let listed = || label.is_some_and(|label| self.values.iter().any(|value| value == label));
        let numbers = || match self.values.as_slice() {
            [bound] => Some((label?.parse::<i64>().ok()?, bound.parse::<i64>().ok()?)),
            _ => None,
        };
        match self.operator {
            Operator::Equals | Operator::In => listed(),
            Operator::NotEquals | Operator::NotIn => !listed(),
            Operator::Exists => label.is_some(),
            Operator::DoesNotExist => label.is_none(),
            Operator::Gt => numbers().is_some_and(|(label, bound)| label > bound),
            Operator::Lt => numbers().is_some_and(|(label, bound)| label < bound),
        }
    }
}

impl Selector {
    pub fn names_key(&self, key: &str) -> bool {
        self.requirements().iter().any(|rule| rule.key == key)
    }

    /// Reads `{matchLabels, matchExpressions}`. Null selects nothing, and `{}` everything.
    pub fn from_label_selector(selector: &Value) -> Selector {
        if selector.is_null() {
            return Selector { requirements: Vec::new(), nothing: true };
        }
        let expressions = selector["matchExpressions"].items().iter();
        equalities(selector["matchLabels"].map())
            .chain(expressions.map(Requirement::from_expression))
            .collect()
    }

    /// Reads the plain map of a Service, a ReplicationController or a `nodeSelector`.
    pub fn from_map(labels: &Map) -> Selector {
        equalities(labels).collect()
    }

    /// Reads the argument of `-l`; the error is upstream's.
    pub fn parse(text: &str) -> Result<Selector, String> {
        selector_syntax::parse(text).map(Selector::from_iter)
    }

    /// Whether an object with these labels is selected.
    pub fn matches(&self, labels: &Map) -> bool {
        !self.nothing
            && self
                .requirements
                .iter()
                .all(|rule| rule.holds(labels.get(&rule.key).map(Value::text)))
    }

    /// Whether it selects everything.
    pub fn is_empty(&self) -> bool {
        !self.nothing && self.requirements.is_empty()
    }

    /// The conditions, sorted by key.
    pub fn requirements(&self) -> &[Requirement] {
        &self.requirements
    }
}

fn equalities(labels: &Map) -> impl Iterator<Item = Requirement> {
    labels.iter().map(|(key, value)| Requirement {
        key: key.clone(),
        operator: Operator::Equals,
        values: smallvec![value.to_str()],
    })
}

impl FromIterator<Requirement> for Selector {
    fn from_iter<I: IntoIterator<Item = Requirement>>(requirements: I) -> Self {
        let mut requirements: Vec<_> = requirements.into_iter().collect();
        requirements.sort_by(|a, b| a.key.cmp(&b.key));
        Selector { requirements, nothing: false }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (key, values) = (&self.key, self.values.iter().sorted().format(","));
        match self.operator {
            Operator::Equals => write!(out, "{key}={values}"),
            Operator::NotEquals => write!(out, "{key}!={values}"),
            Operator::In => write!(out, "{key} in ({values})"),
            Operator::NotIn => write!(out, "{key} notin ({values})"),
            Operator::Exists => write!(out, "{key}"),
            Operator::DoesNotExist => write!(out, "!{key}"),
            Operator::Gt => write!(out, "{key}>{values}"),
            Operator::Lt => write!(out, "{key}<{values}"),
        }
    }
}

/// As kubectl prints it; without requirements that is empty, and callers write `<none>`.
impl fmt::Display for Selector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.requirements.iter().format(",").fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map;

    #[test]
    fn negative_operators_select_objects_without_the_label() {
        for (text, expected) in
            [("a!=1", true), ("a notin (1)", true), ("!a", true), ("a", false), ("a<5", false)]
        {
            assert_eq!(
                Selector::parse(text).unwrap().matches(&map! { "b" => "1" }),
                expected,
                "{text}"
            );
        }
    }

    #[test]
    fn null_selects_nothing_and_empty_everything() {
        assert!(!Selector::from_label_selector(&Value::Null).matches(&Map::new()));
        assert!(Selector::from_label_selector(&Map::new().into()).matches(&Map::new()));
    }

    #[test]
    fn prints_sorted() {
        let selector = Selector::parse("tier in (web, db),app==x, !old,n>3,e=").unwrap();
        assert_eq!(selector.to_string(), "app=x,e=,n>3,!old,tier in (db,web)");
    }

    #[test]
    fn syntax_errors_are_upstreams() {
        let error = |text| Selector::parse(text).unwrap_err();
        assert_eq!(error("a in b"), "unable to parse requirement: found 'b' expected: '('");
        assert_eq!(error("a=b c"), "found 'c', expected: ',' or 'end of string'");
        assert_eq!(error("a=b,"), "found '', expected: identifier after ','");
    }
}
