//! The grammar of `-l` (upstream's `labels.Parse`).

use smallvec::{SmallVec, smallvec};

use super::names;
use super::selector::{Operator, Requirement};
use crate::value::Str;

const SYMBOLS: [&str; 9] = ["==", "!=", "=", "!", "(", ")", ",", ">", "<"];

/// The text still to read. Its end reads as the empty token.
struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    fn peek(&self) -> &'a str {
        let rest = self.0.trim_ascii_start();
        SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)).unwrap_or_else(|| {
            let end =
                rest.find(|next: char| next.is_ascii_whitespace() || "=!(),><".contains(next));
            &rest[..end.unwrap_or(rest.len())]
        })
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.0 = &self.0.trim_ascii_start()[token.len()..];
        token
    }

    fn skip(&mut self, token: &str) -> bool {
        self.peek() == token && self.take() == token
    }

    fn at_end_of_requirement(&self) -> bool {
        matches!(self.peek(), "" | ",")
    }
}

fn is_identifier(token: &str) -> bool {
    !token.is_empty() && !SYMBOLS.contains(&token)
}

pub(super) fn parse(text: &str) -> Result<Vec<Requirement>, String> {
    let mut tokens = Tokens(text);
    let mut requirements = Vec::new();
    loop {
        match tokens.peek() {
            token if token == "!" || is_identifier(token) => {}
            "" if requirements.is_empty() => return Ok(requirements),
            token if requirements.is_empty() => {
                return Err(format!(
                    "found '{token}', expected: !, identifier, or 'end of string'"
                ));
            }
            token => return Err(format!("found '{token}', expected: identifier after ','")),
        }
        let next = requirement(&mut tokens);
        requirements.push(next.map_err(|why| format!("unable to parse requirement: {why}"))?);
        match tokens.take() {
            "" => return Ok(requirements),
            "," => {}
            token => return Err(format!("found '{token}', expected: ',' or 'end of string'")),
        }
    }
}

fn requirement(tokens: &mut Tokens<'_>) -> Result<Requirement, String> {
    let negated = tokens.skip("!");
    let key = tokens.take();
    if !is_identifier(key) {
        return Err(format!("found '{key}', expected: identifier"));
    }
    let problems = names::qualified_name(key);
    if !problems.is_empty() {
        return Err(format!("<nil>: Invalid value: {key:?}: {}", problems.join("; ")));
    }
    if negated || tokens.at_end_of_requirement() {
        let operator = if negated { Operator::DoesNotExist } else { Operator::Exists };
        return Ok(Requirement { key: key.into(), operator, values: smallvec![] });
    }
    let operator = match tokens.take() {
        "=" | "==" => Operator::Equals,
        "!=" => Operator::NotEquals,
        "in" => Operator::In,
        "notin" => Operator::NotIn,
        ">" => Operator::Gt,
        "<" => Operator::Lt,
        token => return Err(format!("found '{token}', expected: in, notin, =, ==, !=, gt, lt")),
    };
    let values = match operator {
        Operator::In | Operator::NotIn => set(tokens)?,
        _ if tokens.at_end_of_requirement() => smallvec![Str::default()],
        _ if is_identifier(tokens.peek()) => smallvec![tokens.take().into()],
        _ => return Err(format!("found '{}', expected: identifier", tokens.peek())),
    };
    for (index, value) in values.iter().enumerate() {
        if matches!(operator, Operator::Gt | Operator::Lt) && value.parse::<i64>().is_err() {
            return Err(format!(
                "values[{index}]: Invalid value: {value:?}: for 'Gt', 'Lt' operators, the value must be an integer"
            ));
        }
        let problems = names::label_value(value);
        if !problems.is_empty() {
            let problems = problems.join("; ");
            return Err(format!("values[{index}][{key}]: Invalid value: {value:?}: {problems}"));
        }
    }
    Ok(Requirement { key: key.into(), operator, values })
}

/// `(a, b)`, where a gap stands for the empty value.
fn set(tokens: &mut Tokens<'_>) -> Result<SmallVec<[Str; 1]>, String> {
    if !tokens.skip("(") {
        return Err(format!("found '{}' expected: '('", tokens.peek()));
    }
    let mut values = SmallVec::<[Str; 1]>::new();
    loop {
        let named = is_identifier(tokens.peek());
        values.push(if named { tokens.take().into() } else { Str::default() });
        match tokens.take() {
            "," => {}
            ")" => break,
            token if named => return Err(format!("found '{token}', expected: ',' or ')'")),
            token => return Err(format!("found '{token}', expected: ',', ')' or identifier")),
        }
    }
    values.sort();
    values.dedup();
    Ok(values)
}
