//! The small languages in which several verbs take a value: labels, selectors, amounts, names.

use itertools::Itertools;

use crate::api::quantity::Quantity;
use crate::api::{Operator, Selector};
use crate::kubectl::failure::{Failure, refuse};
use crate::map;
use crate::value::{Map, Str, Value};

/// Mirrors `generate.ParseLabels`.
pub fn parse_labels(text: &str) -> Result<Map, Failure> {
    let pair = |part| match str::split_once(part, '=') {
        Some(("", _)) => refuse!("unexpected empty label key"),
        Some((key, value)) if !value.contains('=') => Ok((key, value)),
        _ => refuse!("unexpected label spec: {part}"),
    };
    text.split(',').map(pair).collect()
}

/// Mirrors `ParseToLabelSelector`.
pub fn label_selector(text: &str) -> Result<Value, Failure> {
    let parsed = Selector::parse(text)
        .map_err(|why| format!("couldn't parse the selector string \"{text}\": {why}"))?;
    let mut selector = Value::from(Map::new());
    for requirement in parsed.requirements() {
        let (key, values) = (&requirement.key, &requirement.values);
        match requirement.operator {
            Operator::Equals => *selector.at_mut(&["matchLabels", key]) = values[0].clone().into(),
            Operator::NotEquals => refuse!("\"!=\" is not a valid label selector operator"),
            operator @ (Operator::Gt | Operator::Lt) => {
                refuse!(
                    "{:?} isn't supported in label selectors",
                    format!("{operator:?}").to_lowercase()
                )
            }
            operator => {
                let mut expression =
                    map! { "key" => key.clone(), "operator" => format!("{operator:?}") };
                if !values.is_empty() {
                    expression.insert("values", values.iter().cloned().collect::<Value>());
                }
                selector.at_mut(&["matchExpressions"]).items_mut().push(expression.into());
            }
        }
    }
    Ok(selector)
}

/// Reads `cpu=1,memory=1Gi`.
pub fn read_amounts(pairs: &str) -> Result<Vec<(&str, Str)>, Failure> {
    let mut amounts = Vec::new();
    for pair in pairs.split(',') {
        let Some((resource, amount)) = pair.split('=').collect_tuple() else {
            refuse!("Invalid argument syntax {pair}, expected <resource>=<value>");
        };
        amounts.push((resource, Quantity::read(&amount.into())?.canonical()));
    }
    Ok(amounts)
}

/// Mirrors `strconv.Atoi`.
pub fn parse_number(text: &str) -> Result<i64, Failure> {
    text.parse().map_err(|_| format!("strconv.Atoi: parsing {text:?}: invalid syntax").into())
}

/// An entry of `env`, which has no `value` if that is empty.
pub fn variable(name: &str, value: &str) -> Map {
    let mut variable = map! { "name" => name };
    if !value.is_empty() {
        variable.insert("value", value);
    }
    variable
}

/// Mirrors `IsEnvVarName`, which kubectl still uses though the server has relaxed it.
pub fn check_env_name(name: &str) -> Result<(), Failure> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
    if name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_allowed) {
        return Ok(());
    }
    refuse!(
        "{name:?} is not a valid key name: a valid environment variable name must consist of alphabetic \
         characters, digits, '_', '-', or '.', and must not start with a digit (e.g. 'my.env-name',  or \
         'MY_ENV.NAME',  or 'MyEnvName1', regex used for validation is '[-._a-zA-Z][-._a-zA-Z0-9]*')"
    )
}

/// The grammar of `[HOST[:PORT]/]PATH[:TAG][@DIGEST]`, as in `reference.ReferenceRegexp`.
pub fn is_image_reference(image: &str) -> bool {
    let made_of = |text: &str, others: &str| {
        !text.is_empty()
            && text.chars().all(|letter| letter.is_ascii_alphanumeric() || others.contains(letter))
    };
    let is_lower = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    let is_component = |text: &str| {
        let is_separator =
            |gap: &str| matches!(gap, "." | "_" | "__") || gap.bytes().all(|byte| byte == b'-');
        text.starts_with(is_lower)
            && text.ends_with(is_lower)
            && text.split(is_lower).all(is_separator)
    };
    let is_host = |text: &str| {
        let (host, port) = text.split_once(':').unwrap_or((text, "0"));
        let is_label = |label: &str| made_of(label, "-") && label.trim_matches('-') == label;
        host.split('.').all(is_label) && port.parse::<u64>().is_ok()
    };
    let is_digest = |text: &str| {
        text.split_once(':').is_some_and(|(algorithm, hex)| {
            made_of(algorithm, "-_+.")
                && hex.len() >= 32
                && hex.bytes().all(|byte| byte.is_ascii_hexdigit())
        })
    };
    let (rest, digest) =
        image.split_once('@').map_or((image, None), |(rest, digest)| (rest, Some(digest)));
    let (name, tag) =
        rest.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).unwrap_or((rest, "latest"));
    let path =
        name.split_once('/').filter(|(first, _)| is_host(first)).map_or(name, |(_, path)| path);
    path.split('/').all(is_component)
        && (made_of(tag, "_.-") && tag.len() <= 128 && !tag.starts_with(['.', '-']))
        && digest.is_none_or(is_digest)
}

#[cfg(test)]
mod tests {
    use super::is_image_reference;

    #[test]
    fn image_references_follow_the_registry_grammar() {
        let digest = format!("a/b@sha256:{}", "0f".repeat(32));
        for good in ["nginx", "nginx:1.27-Alpine", "Host.io:5000/a__b/c--d:_x", &digest] {
            assert!(is_image_reference(good), "{good}");
        }
        for bad in
            ["Nginx", "nginx:", "nginx:-1", "a//b", "a..b", "a b", "nginx:1:2", "a@sha256:0f"]
        {
            assert!(!is_image_reference(bad), "{bad}");
        }
    }
}
