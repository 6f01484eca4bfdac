//! A manifest file, split into documents and read as kubectl reads it.

use serde_saphyr::granit_parser::ErrorKind;

use super::dialect::{self, Refusal};
use super::parse::{Error, Reader, Size};
use super::scalar;
use crate::limits;
use crate::value::Value;

const CONVERTING: &str = "error converting YAML to JSON";

/// Why the rest of a manifest file is not read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Unread {
    /// kubectl refuses it too. Holds its text after `error parsing FILE: `.
    Refused(String),
    /// Only kubedrill's own limit is known to stand in the way.
    PastLimit { cause: String, fix: &'static str },
}

/// The documents of a YAML or JSON stream, without the empty ones. Reading stops at the first
/// error, which is then the last item.
///
/// Mirrors apimachinery's `YAMLOrJSONDecoder`.
pub fn manifests(text: &str) -> Vec<Result<Value, Unread>> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut documents = Vec::new();
    let outcome = if text.trim_start().starts_with('{') {
        read_json(text, &mut documents)
    } else {
        read_yaml(text, &mut documents)
    };
    let documents = documents.into_iter().filter(|document| !document.is_null());
    documents.map(Ok).chain(outcome.err().map(Err)).collect()
}

fn read_json(text: &str, documents: &mut Vec<Value>) -> Result<(), Unread> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let error = loop {
        match stream.next() {
            None => return Ok(()),
            Some(Ok(mut document)) => {
                round_whole_floats(&mut document);
                documents.push(document);
            }
            Some(Err(error)) => break error,
        }
    };
    let complaint = if error.is_eof() { "unexpected EOF".into() } else { format!("json: {error}") };
    // Two JSON documents in a row settle the format. Until then, this may be YAML in flow style.
    let read_as_json = documents.len();
    if read_as_json > 1 {
        return Err(Unread::Refused(complaint));
    }
    read_yaml(&text[stream.byte_offset()..], documents).map_err(|later| match later {
        Unread::Refused(_) if documents.len() == read_as_json => Unread::Refused(complaint),
        later => later,
    })
}

fn round_whole_floats(value: &mut Value) {
    match value {
        Value::Float(real) => *value = scalar::float(*real),
        Value::List(_) => value.items_mut().iter_mut().for_each(round_whole_floats),
        Value::Map(map) => map.iter_mut().for_each(|(_, item)| round_whole_floats(item)),
        _ => {}
    }
}

/// Mirrors `YAMLReader.Read`, which cuts at every line that starts with `---` before any parsing.
fn read_yaml(text: &str, documents: &mut Vec<Value>) -> Result<(), Unread> {
    let mut aliased = Size::default();
    let mut budget = limits::YAML_RESCAN_BYTES;
    let mut read = |piece| {
        let piece = dialect::respell(piece, &mut budget).map_err(syntax_complaint);
        let piece = piece.map_err(Unread::Refused)?.ok_or_else(too_much_rescanning)?;
        let mut reader = Reader::new(&piece, aliased);
        let document = reader.next_document();
        aliased = reader.aliased;
        let value = document.and_then(|node| node.map_or(Ok(Value::Null), |node| node.to_value()));
        value.map(|value| documents.push(value)).map_err(|error| match error.fix {
            Some(fix) if error.is_limit => Unread::PastLimit { cause: error.cause, fix },
            _ => Unread::Refused(complaint(error)),
        })
    };
    if !text.contains("---") {
        return read(text);
    }
    let (mut start, mut end) = (0, 0);
    for line in text.split_inclusive('\n') {
        if let Some(rest) = line.strip_prefix("---").map(str::trim) {
            if !rest.is_empty() && !rest.starts_with('#') {
                return Err(Unread::Refused(format!("invalid Yaml document separator: {rest}")));
            }
            if start < end {
                read(&text[start..end])?;
                start = end + line.len();
            }
        }
        end += line.len();
    }
    read(&text[start..])
}

fn too_much_rescanning() -> Unread {
    let limit = limits::YAML_RESCAN_BYTES >> 20;
    Unread::PastLimit {
        cause: format!(
            "reading it again for spellings that only kubectl takes is over the limit of {limit} MiB"
        ),
        fix: "split it into smaller files, or write it as JSON",
    }
}

/// The error in go-yaml's words, where it has some for the same fault.
fn complaint(error: Error) -> String {
    use ErrorKind::*;
    let Some(syntax) = error.syntax else {
        return format!("{CONVERTING}: {}", error.cause);
    };
    // go-yaml counts lines from 0 in its grammar's errors and from 1 in its scanner's, and it
    // misses a colon or a closing bracket only on a later line.
    let (words, shift) = match *syntax {
        ExpectedBlockMappingKey
        | InvalidTrailingDoubleQuotedScalar
        | InvalidTrailingSingleQuotedScalar
        | MisplacedFlowCollectionEnd => ("did not find expected key", -1),
        CommentInterceptedScalar | InvalidBlockScalarIndent => ("did not find expected key", 0),
        ExpectedBlockSequenceEntry => ("did not find expected '-' indicator", -1),
        ExpectedNodeContent | BlockEntryInFlowCollection | UnexpectedEofImplicitFlowMapping => {
            ("did not find expected node content", -1)
        }
        ExpectedDocumentStart => ("did not find expected <document start>", -1),
        ExpectedFlowMappingSeparator
        | FlowMappingValueAdjacentCollection
        | MismatchedFlowCollectionEnd { open: '{', .. } => ("did not find expected ',' or '}'", -1),
        ExpectedFlowSequenceSeparator | MismatchedFlowCollectionEnd { .. } => {
            ("did not find expected ',' or ']'", -1)
        }
        UnclosedFlowCollection { open: '{' } => ("did not find expected ',' or '}'", 0),
        UnclosedFlowCollection { .. } => ("did not find expected ',' or ']'", 0),
        MappingValueNotAllowed | InvalidColonPlacement => {
            ("mapping values are not allowed in this context", 0)
        }
        BlockSequenceEntryNotAllowed => {
            ("block sequence entries are not allowed in this context", 0)
        }
        SimpleKeyExpected | InvalidSimpleKey => ("could not find expected ':'", 1),
        UnexpectedCharacter { character } if character.is_control() => {
            return syntax_complaint(Refusal {
                line: 0,
                words: "control characters are not allowed",
            });
        }
        UnexpectedCharacter { .. } | TabNotAllowed | TabInBlockIndentation => {
            ("found character that cannot start any token", 0)
        }
        TabInPlainScalar | TabInIndentation => {
            ("found a tab character that violates indentation", 0)
        }
        MissingAnchorOrAliasName => ("did not find expected alphabetic or numeric character", 0),
        UnclosedQuotedScalar => ("found unexpected end of stream", 1),
        UnknownQuotedScalarEscape => ("found unknown escape character", 0),
        _ => return format!("{CONVERTING}: yaml: line {}: {}", error.span.line, error.cause),
    };
    let line = (error.span.line as usize).saturating_add_signed(shift);
    syntax_complaint(Refusal { line: if line == 1 && shift == 0 { 0 } else { line }, words })
}

fn syntax_complaint(Refusal { line, words }: Refusal) -> String {
    match line {
        0 => format!("{CONVERTING}: yaml: {words}"),
        _ => format!("{CONVERTING}: yaml: line {line}: {words}"),
    }
}
