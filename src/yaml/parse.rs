//! Builds the tree of [`Node`]s from the parser's events, within the limits.

use std::rc::Rc;

use itertools::Itertools;
use serde_saphyr::granit_parser::{
    ErrorKind, Event, Marker, Options, Parser, ScalarStyle, ScanError, StrInput, Tag,
};

use super::{Content, Node, Style};
use crate::limits;
use crate::source::{Diagnostic, Span};

const QUOTE_IT: &str = "put quotes around a value that starts with *, &, %, @ or `";

/// Why some YAML cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub span: Span,
    pub cause: String,
    pub fix: Option<&'static str>,
    /// Set when the syntax is at fault.
    pub(super) syntax: Option<Box<ErrorKind>>,
    /// Set when the text is past one of kubedrill's limits.
    pub(super) is_limit: bool,
}

impl Error {
    pub(super) fn new(span: Span, cause: impl Into<String>) -> Self {
        Error { span, cause: cause.into(), fix: None, syntax: None, is_limit: false }
    }

    fn past_limit(span: Span, cause: String, fix: &'static str) -> Self {
        Error { fix: Some(fix), is_limit: true, ..Error::new(span, cause) }
    }

    /// Text pasted from a web page or a chat brings faults that the parser cannot name.
    fn blame_pasting(self, text: &str) -> Self {
        let mut near = text.lines().skip((self.span.line as usize).saturating_sub(2)).take(2);
        let fix = near.find_map(|line| match line {
            _ if line.starts_with("```") => Some("remove the ``` lines around the YAML"),
            _ if line.contains(['\u{a0}', '\u{3000}']) => Some(
                "this line or the one above has a non-breaking or wide space: type a plain space",
            ),
            _ => None,
        });
        Error { fix: fix.or(self.fix), ..self }
    }

    /// This error as a finding in the file at `path`.
    pub fn in_file(self, path: &str) -> Diagnostic {
        let cause = self.cause.strip_prefix("yaml: ").unwrap_or(&self.cause);
        Diagnostic { fix: self.fix.map(String::from), ..Diagnostic::new(path, self.span, cause) }
    }
}

impl From<ScanError> for Error {
    fn from(error: ScanError) -> Self {
        use ErrorKind::*;
        let span = span_of(error.marker());
        let fix = match error.kind() {
            RecursionLimitExceeded => return too_deep(span),
            TabNotAllowed
            | TabInBlockIndentation
            | TabInIndentation
            | TabInPlainScalar
            | TabAtBlockScalarStart => "indent with spaces, not tabs",
            MissingAnchorOrAliasName | UnexpectedCharacter { .. } => QUOTE_IT,
            MappingValueNotAllowed | InvalidColonPlacement => {
                "line the key up with its neighbours, or put quotes around a value that holds \": \""
            }
            UnclosedFlowCollection { .. }
            | MismatchedFlowCollectionEnd { .. }
            | MisplacedFlowCollectionEnd
            | ExpectedFlowMappingSeparator
            | ExpectedFlowSequenceSeparator => "check the brackets and commas here",
            UnclosedQuotedScalar | DocumentIndicatorInQuotedScalar => "close the quotes",
            _ => "check the indentation and punctuation of this line and the one above",
        };
        let cause = format!("not valid YAML: {}", error.info());
        let syntax = Some(Box::new(error.kind().clone()));
        Error { fix: Some(fix), syntax, ..Error::new(span, cause) }
    }
}

/// The parser's switches for where libyaml, and so kubectl, departs from the specification.
pub(super) fn options() -> Options {
    let mut options = Options::default();
    options.bom_inside_document_as_content = true;
    options.block_scalar_indent_at_least_one = true;
    options.emit_unresolved_aliases = true;
    options.set_emit_comments(false);
    options
}

fn span_of(marker: &Marker) -> Span {
    Span { line: marker.line() as u32, column: marker.col() as u32 + 1 }
}

fn too_deep(span: Span) -> Error {
    let cause = format!("yaml: exceeded max depth of {}", limits::YAML_DEPTH);
    Error::past_limit(span, cause, "nest lists and maps less deeply")
}

fn too_many_values(span: Span) -> Error {
    let cause = format!("the file is over the limit of {} values", limits::YAML_VALUES);
    Error::past_limit(span, cause, crate::source::SHORTEN_IT)
}

/// Every document of `text`. An empty document is a null node.
pub fn parse(text: &str) -> Result<Vec<Node<'_>>, Error> {
    documents(text).collect()
}

/// The documents of `text`, each read when it is asked for. Nothing follows an error.
pub fn documents(text: &str) -> impl Iterator<Item = Result<Node<'_>, Error>> {
    let mut reader = Reader { room: limits::YAML_VALUES + 1, ..Reader::new(text, Size::default()) };
    std::iter::from_fn(move || reader.next_document().transpose())
        .take_while_inclusive(Result::is_ok)
        .map(|document| document.map_err(|error| error.blame_pasting(text)))
}

/// How much a tree holds once its aliases are expanded.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    values: usize,
    bytes: usize,
    depth: usize,
}

impl Size {
    fn add(&mut self, other: Size) {
        self.values += other.values;
        self.bytes += other.bytes;
        self.depth = self.depth.max(other.depth);
    }
}

/// A list or map whose end has not come yet.
struct Open {
    span: Span,
    anchor: usize,
    first_child: usize,
    children: Size,
}

/// Reads one document after another.
pub(super) struct Reader<'a> {
    events: Parser<'a, StrInput<'a>>,
    /// The children of all open collections, so that each is allocated once, at its final size.
    children: Vec<Node<'a>>,
    open: Vec<Open>,
    anchors: Vec<Option<(Node<'a>, Size)>>,
    /// What the file's aliases have stood for so far.
    pub(super) aliased: Size,
    /// Counts down to the value that is one too many. kubectl sets no such limit on a manifest.
    room: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str, aliased: Size) -> Self {
        Reader {
            events: Parser::new_from_str_with_options(text, options()),
            children: Vec::with_capacity(32),
            open: Vec::with_capacity(12),
            anchors: Vec::new(),
            aliased,
            room: usize::MAX,
        }
    }

    pub(super) fn next_document(&mut self) -> Result<Option<Node<'a>>, Error> {
        while let Some(event) = self.events.next_event() {
            let (event, range) = event?;
            let span = span_of(&range.start);
            match event {
                Event::Scalar { value, style, anchor_id, tag, .. } => {
                    let size = Size { values: 1, bytes: value.len(), depth: 0 };
                    let content = Content::Scalar(value, style_of(style, tag.as_deref()));
                    self.push(Node { span, content }, size, anchor_id);
                }
                Event::SequenceStart { anchor_id: anchor, .. }
                | Event::MappingStart { anchor_id: anchor, .. } => {
                    if self.open.len() == limits::YAML_DEPTH {
                        return Err(too_deep(span));
                    }
                    let first_child = self.children.len();
                    self.open.push(Open { span, anchor, first_child, children: Size::default() });
                }
                Event::SequenceEnd { .. } => self.close(Content::List),
                Event::MappingEnd { .. } => self.close(Content::Map),
                Event::Alias { anchor_id, .. } => self.expand(anchor_id, span)?,
                Event::UnresolvedAlias { name, .. } => {
                    let cause = format!("yaml: unknown anchor '{name}' referenced");
                    return Err(Error { fix: Some(QUOTE_IT), ..Error::new(span, cause) });
                }
                Event::DocumentEnd { .. } => return Ok(self.children.pop()),
                _ => {}
            }
            if self.room == 0 {
                return Err(too_many_values(span));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn push(&mut self, node: Node<'a>, size: Size, anchor: usize) {
        if anchor != 0 {
            self.remember(anchor, &node, size);
        }
        if let Some(parent) = self.open.last_mut() {
            parent.children.add(size);
        }
        self.children.push(node);
        self.room -= 1;
    }

    #[cold]
    fn remember(&mut self, anchor: usize, node: &Node<'a>, size: Size) {
        self.anchors.resize(self.anchors.len().max(anchor + 1), None);
        self.anchors[anchor] = Some((node.clone(), size));
    }

    fn close(&mut self, content: fn(Rc<[Node<'a>]>) -> Content<'a>) {
        let Some(Open { span, anchor, first_child, children }) = self.open.pop() else { return };
        let content = content(self.children.drain(first_child..).collect());
        let size = Size { values: children.values + 1, depth: children.depth + 1, ..children };
        self.push(Node { span, content }, size, anchor);
    }

    fn expand(&mut self, anchor: usize, span: Span) -> Result<(), Error> {
        let Some((node, size)) = self.anchors.get(anchor).cloned().flatten() else {
            return Err(Error::new(span, "yaml: anchor value contains itself"));
        };
        self.aliased.add(size);
        if self.aliased.values > limits::YAML_ALIAS_VALUES {
            let cause = format!(
                "yaml: document contains excessive aliasing, over the limit of {} values",
                limits::YAML_ALIAS_VALUES
            );
            let fix =
                "use fewer aliases of large values, and of values that have aliases themselves";
            return Err(Error::past_limit(span, cause, fix));
        }
        if self.aliased.bytes > limits::YAML_ALIAS_BYTES {
            let limit = limits::YAML_ALIAS_BYTES >> 20;
            let cause =
                format!("the text that the aliases stand for is over the limit of {limit} MiB");
            return Err(Error::past_limit(
                span,
                cause,
                "use fewer aliases of long text, or shorten it",
            ));
        }
        if self.open.len() + size.depth > limits::YAML_DEPTH {
            return Err(too_deep(span));
        }
        self.push(Node { span, ..node }, size, 0);
        Ok(())
    }
}

fn style_of(style: ScalarStyle, tag: Option<&Tag>) -> Style {
    match tag {
        Some(tag) => tagged_style(tag),
        None if matches!(style, ScalarStyle::Plain { .. }) => Style::Plain,
        None => Style::Text,
    }
}

fn tagged_style(tag: &Tag) -> Style {
    match tag.suffix_in_namespace("tag:yaml.org,2002:").as_deref() {
        Some("null") => Style::Null,
        Some("bool") => Style::Bool,
        Some("int") => Style::Int,
        Some("float") => Style::Float,
        Some("binary") => Style::Binary,
        Some("merge") => Style::Plain,
        _ => Style::Text,
    }
}
