//! A YAML value with its place in the file, and its meaning to kubectl.

use std::borrow::Cow;
use std::rc::Rc;

use super::Error;
use super::scalar::{self, Style};
use crate::source::Span;
use crate::value::{Str, Value};

/// A value as it was typed. An alias shares the children of its anchor.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub span: Span,
    pub content: Content<'a>,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
pub enum Content<'a> {
    Scalar(Cow<'a, str>, Style),
    List(Rc<[Node<'a>]>),
    /// Keys and values in turn, in the file's order, with repeated keys and `<<` kept.
    Map(Rc<[Node<'a>]>),
}

impl<'a> Node<'a> {
    /// A scalar's text as typed, so `no`, `1.10` and `007` stay as they are.
    pub fn text(&self) -> Option<&str> {
        if let Content::Scalar(text, _) = &self.content { Some(text) } else { None }
    }

    /// Whether this is left empty, `~` or an unquoted `null`.
    pub fn is_null(&self) -> bool {
        matches!(&self.content, Content::Scalar(text, Style::Plain | Style::Null) if scalar::is_null(text))
    }

    /// A list's items.
    pub fn items(&self) -> Option<&[Node<'a>]> {
        if let Content::List(items) = &self.content { Some(items) } else { None }
    }

    /// A map's `[key, value]` pairs as typed.
    pub fn entries(&self) -> Option<&[[Node<'a>; 2]]> {
        if let Content::Map(children) = &self.content { Some(children.as_chunks().0) } else { None }
    }

    /// The value of a map's first key of that name.
    pub fn get(&self, name: &str) -> Option<&Node<'a>> {
        self.entries()?.iter().find(|[key, _]| key.text() == Some(name)).map(|[_, value]| value)
    }

    /// Whether this key is `<<`, which merges other maps into its own.
    pub fn is_merge_key(&self) -> bool {
        matches!(&self.content, Content::Scalar(text, Style::Plain) if text == "<<")
    }

    /// The maps that the value of a `<<` key names, the one that prevails first.
    pub fn merged_maps(&self) -> Result<&[Node<'a>], Error> {
        let maps = self.items().unwrap_or(std::slice::from_ref(self));
        if maps.iter().all(|map| map.entries().is_some()) {
            return Ok(maps);
        }
        Err(Error::new(self.span, "yaml: map merge requires map or sequence of maps as the value"))
    }

    /// The JSON that kubectl makes of this. Mirrors `YAMLToJSON` in sigs.k8s.io/yaml.
    pub fn to_value(&self) -> Result<Value, Error> {
        match &self.content {
            Content::Scalar(text, style) => {
                scalar::value(text, *style).map_err(|cause| Error::new(self.span, cause))
            }
            Content::List(items) => {
                let mut values = Vec::with_capacity(items.len());
                for item in items.iter() {
                    values.push(item.to_value()?);
                }
                Ok(values.into())
            }
            Content::Map(children) => {
                let mut entries = Vec::with_capacity(children.len() / 2);
                self.collect_entries(&mut entries)?;
                Ok(Value::Map(entries.into()))
            }
        }
    }

    // Later entries win, so as in go-yaml v2 a merge overrides the keys that stand above it.
    fn collect_entries(&self, entries: &mut Vec<(Str, Value)>) -> Result<(), Error> {
        for [key, value] in self.entries().unwrap_or_default() {
            if key.is_merge_key() {
                for map in value.merged_maps()?.iter().rev() {
                    map.collect_entries(entries)?;
                }
            } else {
                entries.push((key.to_key()?, value.to_value()?));
            }
        }
        Ok(())
    }

    fn to_key(&self) -> Result<Str, Error> {
        match &self.content {
            Content::Scalar(text, style) => {
                scalar::key(text, *style).map_err(|cause| Error::new(self.span, cause))
            }
            _ => {
                let key = crate::go::syntax(&self.to_value()?, "interface {}");
                let cause = format!("yaml: invalid map key: {key}");
                let fix = "fill in the {{placeholder}}, or put the whole value in quotes";
                Err(Error { fix: Some(fix), ..Error::new(self.span, cause) })
            }
        }
    }
}
