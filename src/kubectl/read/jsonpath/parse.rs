//! Reads a JSONPath template, with the grammar and messages of client-go's `jsonpath.Parser`.

use crate::limits::JSONPATH_DEPTH;
use crate::value::Value;

/// The steps between one pair of braces, or a run of text outside them.
pub type Action = Vec<Step>;

/// Turns one list of values into the next.
#[derive(Clone, Debug)]
pub enum Step {
    /// A string: it stands once, whatever came before.
    Text(Value),
    /// A number or boolean: it stands for each value that came before.
    Constant(Value),
    Identifier(String),
    Field(String),
    Wildcard,
    Descend,
    Slice(Slice),
    Union(Vec<Action>),
    /// Without a comparison, a filter asks whether `left` exists.
    Filter {
        left: Action,
        comparison: Option<(String, Action)>,
    },
}

/// `[start]` or `[start:end:step]`.
#[derive(Clone, Debug)]
pub struct Slice {
    pub start: i64,
    pub end: Option<i64>,
    pub step: i64,
    pub single: bool,
}

pub fn template(text: &str) -> Result<Vec<Action>, String> {
    let mut parser = Parser { rest: text, depth: 0 };
    let mut actions = Vec::new();
    while !parser.rest.is_empty() {
        if parser.eat("{") {
            actions.push(parser.action()?);
        } else {
            actions.push(vec![Step::Text(parser.take_until(|letter| letter == '{').into())]);
        }
    }
    Ok(actions)
}

struct Parser<'t> {
    rest: &'t str,
    depth: usize,
}

impl<'t> Parser<'t> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take_until(&mut self, stop: impl FnMut(char) -> bool) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(stop).unwrap_or(self.rest.len()));
        taken
    }

    fn nested(&self, text: &str) -> Result<Action, String> {
        if self.depth == JSONPATH_DEPTH {
            return Err(format!("brackets nest more than {JSONPATH_DEPTH} deep"));
        }
        Parser { rest: &format!("{text}}}"), depth: self.depth + 1 }.action()
    }

    /// Reads up to and including the closing brace.
    fn action(&mut self) -> Result<Action, String> {
        let mut steps = Vec::new();
        while !self.eat("}") {
            if self.eat("[?(") {
                steps.push(self.filter()?);
            } else if self.eat("[") {
                steps.extend(self.subscript()?);
            } else if self.eat("..") {
                if matches!(steps.last(), Some(Step::Descend)) {
                    return Err("invalid multiple recursive descent".into());
                }
                steps.push(Step::Descend);
                if self.rest.starts_with(is_word_letter) {
                    steps.push(self.field());
                }
            } else if self.eat(".") {
                steps.push(self.field());
            } else if !(self.eat(" ") || self.eat("@") || self.eat("$")) {
                steps.push(self.word()?);
            }
        }
        Ok(steps)
    }

    fn word(&mut self) -> Result<Step, String> {
        match self.rest.chars().next() {
            None | Some('\r' | '\n') => Err("unclosed action".into()),
            Some(quote @ ('"' | '\'')) => self.quoted(quote),
            Some('+' | '-' | '0'..='9') => {
                let mut first = true;
                let text = self.take_until(|letter| {
                    !(std::mem::take(&mut first) || letter == '.' || letter.is_ascii_digit())
                });
                let number = text.parse().map(Value::Int).or(text.parse().map(Value::Float));
                number.map(Step::Constant).map_err(|_| format!("cannot parse number {text}"))
            }
            Some(letter) if is_word_letter(letter) => {
                let word = self.take_until(ends_word);
                Ok(word.parse().map_or_else(
                    |_| Step::Identifier(word.into()),
                    |flag| Step::Constant(Value::Bool(flag)),
                ))
            }
            Some(other) => {
                let shown = if other.is_control() { String::new() } else { format!(" '{other}'") };
                Err(format!("unrecognized character in action: U+{:04X}{shown}", u32::from(other)))
            }
        }
    }

    fn field(&mut self) -> Step {
        let mut escaped = false;
        let name = self.take_until(|letter| {
            let ends = !escaped && ends_word(letter);
            escaped = !escaped && letter == '\\';
            ends
        });
        if name == "*" { Step::Wildcard } else { Step::Field(name.replace('\\', "")) }
    }

    fn quoted(&mut self, quote: char) -> Result<Step, String> {
        let mark = &self.rest[..1];
        self.eat(mark);
        let mut previous = quote;
        let body = self.take_until(|letter| {
            let before = std::mem::replace(&mut previous, letter);
            letter == '\n' || (letter == quote && before != '\\')
        });
        if !self.eat(mark) {
            return Err("unterminated quoted string".into());
        }
        let text = unescape(body, quote)
            .ok_or_else(|| format!("unquote string {quote}{body}{quote} error invalid syntax"))?;
        Ok(Step::Text(text.into()))
    }

    fn subscript(&mut self) -> Result<Action, String> {
        let text = self.take_until(|letter| matches!(letter, ']' | '\n'));
        if !self.eat("]") {
            return Err("unterminated array".into());
        }
        if text.contains(',') {
            let members = text
                .split(',')
                .map(|member| self.nested(&format!("[{}]", member.trim_matches(' '))));
            return Ok(vec![Step::Union(members.collect::<Result<_, _>>()?)]);
        }
        let key = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        match key.filter(|key| !key.contains('\'')) {
            Some(key) => self.nested(&format!(".{key}")),
            None => Ok(vec![Step::Slice(slice(if text == "*" { ":" } else { text })?)]),
        }
    }

    fn filter(&mut self) -> Result<Step, String> {
        // Only the first quoted string hides a closing bracket.
        let (mut quote, mut closed, mut previous) = (None, false, '(');
        let text = self.take_until(|letter| {
            let before = std::mem::replace(&mut previous, letter);
            match (letter, quote) {
                ('"' | '\'', None) => quote = Some(letter),
                (_, Some(opening)) if letter == opening && before != '\\' => closed = true,
                _ => {}
            }
            letter == '\n' || (letter == ')' && quote.is_some() == closed)
        });
        if !self.eat(")") {
            return Err("unterminated filter".into());
        }
        if !self.eat("]") {
            return Err("unclosed array expect ]".into());
        }
        let is_operator = |letter| matches!(letter, '!' | '<' | '>' | '=');
        let (left, rest) = text.split_at(text.find(is_operator).unwrap_or(0));
        let (operator, right) =
            rest.split_at(rest.find(|letter| !is_operator(letter)).unwrap_or(0));
        if left.is_empty() || operator.is_empty() {
            return Ok(Step::Filter { left: self.nested(text)?, comparison: None });
        }
        Ok(Step::Filter {
            left: self.nested(left)?,
            comparison: Some((operator.into(), self.nested(right)?)),
        })
    }
}

fn slice(text: &str) -> Result<Slice, String> {
    let parts: Vec<_> = text.split(':').collect();
    let numeric = |part: &&str| {
        part.strip_prefix('-').unwrap_or(part).bytes().all(|byte| byte.is_ascii_digit())
    };
    if parts.len() > 3 || !parts.iter().all(numeric) {
        return Err(format!("invalid array index {text}"));
    }
    let number = |at: usize| {
        let part = parts.get(at).filter(|part| !part.is_empty());
        part.map(|part| part.parse().map_err(|_| format!("array index {part} is not a number")))
            .transpose()
    };
    Ok(Slice {
        start: number(0)?.unwrap_or(0),
        end: number(1)?,
        step: number(2)?.unwrap_or(1),
        single: parts.len() == 1,
    })
}

/// The escapes of Go's `strconv.UnquoteChar`.
fn unescape(mut body: &str, quote: char) -> Option<String> {
    let mut bytes = Vec::new();
    while let Some((plain, rest)) = body.split_once('\\') {
        bytes.extend(plain.bytes());
        let number =
            |from, to, radix| Some((u32::from_str_radix(rest.get(from..to)?, radix).ok()?, to));
        let kind = rest.chars().next()?;
        let (code, length) = match kind {
            'x' => number(1, 3, 16)?,
            'u' => number(1, 5, 16)?,
            'U' => number(1, 9, 16)?,
            '0'..='7' => number(0, 3, 8)?,
            _ if kind == '\\' || kind == quote => (kind.into(), 1),
            // These seven letters stand for the control characters 7 to 13.
            _ => (7 + "abtnvfr".find(kind)? as u32, 1),
        };
        match kind {
            'u' | 'U' => bytes.extend(char::from_u32(code)?.to_string().bytes()),
            _ => bytes.push(code.try_into().ok()?),
        }
        body = &rest[length..];
    }
    bytes.extend(body.bytes());
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn is_word_letter(letter: char) -> bool {
    letter == '_' || letter.is_alphanumeric()
}

fn ends_word(letter: char) -> bool {
    " \t\r\n.,[]$@{}".contains(letter)
}
