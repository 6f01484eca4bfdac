//! The fields of every modelled type, read on first use from `schema.txt`.
//!
//! Each line of that file is a type and its fields, as `name:type[:patch strategy:merge key]`.
//! Before a type, `*` marks a Go pointer, `!` a field without `omitempty`, `[]` a list and `{}`
//! a map; `~` marks a named string type. `examples/schema.rs` writes it.

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use super::Kind;
use crate::value::Value;

static STRUCTS: LazyLock<Vec<Struct>> = LazyLock::new(|| {
    let lines = include_str!("schema.txt").lines().filter_map(|line| line.split_once(' '));
    lines.map(|(name, source)| Struct { name, source, fields: OnceLock::new() }).collect()
});

pub(super) struct Struct {
    /// With its Go package: `v1.Container`.
    pub name: &'static str,
    source: &'static str,
    fields: OnceLock<Vec<Field>>,
}

pub(super) struct Field {
    pub name: &'static str,
    pub shape: Type,
    /// A pointer keeps a zero value apart from an absent one.
    pub pointer: bool,
    /// Go writes it even when it is zero.
    pub always_written: bool,
    pub merges: bool,
    pub replaces: bool,
    pub retains_keys: bool,
    pub merge_key: Option<&'static str>,
}

pub(super) enum Type {
    /// With the name of its Go type.
    String(&'static str),
    Bool,
    Int32,
    Int64,
    Bytes,
    Quantity,
    IntOrString,
    Time,
    Any,
    List(Box<Type>),
    Map(Box<Type>),
    Struct(&'static Struct),
}

impl Struct {
    fn named(name: &str) -> Option<&'static Struct> {
        STRUCTS.binary_search_by_key(&name, |known| known.name).ok().map(|at| &STRUCTS[at])
    }

    /// The type of a whole object, if its kind is modelled.
    pub fn of(kind: Kind, object: &Value) -> Option<&'static Struct> {
        static ROOTS: [OnceLock<Option<&Struct>>; Kind::ALL.len()] = [const { OnceLock::new() }; _];
        if kind == Kind::HorizontalPodAutoscaler && object["apiVersion"].text() == "autoscaling/v1"
        {
            return Struct::named("v1.HorizontalPodAutoscaler");
        }
        *ROOTS[kind as usize].get_or_init(|| {
            Struct::named(&[kind.version(), kind.name()].join(".")).filter(|_| kind.is_modelled())
        })
    }

    pub fn fields(&self) -> &[Field] {
        self.fields.get_or_init(|| self.source.split(' ').map(Field::parse).collect())
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.name == name)
    }
}

impl Field {
    fn parse(source: &'static str) -> Field {
        let mut parts = source.split(':');
        let [name, shape, strategy, key] = std::array::from_fn(|_| parts.next().unwrap_or(""));
        Field {
            name,
            shape: Type::parse(shape.trim_start_matches(['*', '!'])),
            pointer: shape.starts_with('*'),
            always_written: shape.starts_with('!'),
            merges: strategy.starts_with("merge"),
            replaces: strategy == "replace",
            retains_keys: strategy.ends_with("retainKeys"),
            merge_key: (!key.is_empty()).then_some(key),
        }
    }

    /// The struct that this field holds, alone or in a list.
    pub fn inner(&self) -> Option<&'static Struct> {
        let shape = if let Type::List(item) = &self.shape { item } else { &self.shape };
        if let Type::Struct(inner) = shape { Some(inner) } else { None }
    }
}

impl Type {
    fn parse(source: &'static str) -> Type {
        match source {
            "string" => Type::String(source),
            "bool" => Type::Bool,
            "int32" => Type::Int32,
            "int64" => Type::Int64,
            "byte" => Type::Bytes,
            "quantity" => Type::Quantity,
            "intstr" => Type::IntOrString,
            "time" => Type::Time,
            "any" => Type::Any,
            _ if source.starts_with('~') => Type::String(&source[1..]),
            _ => match source.split_at(2) {
                ("[]", item) => Type::List(Type::parse(item).into()),
                ("{}", item) => Type::Map(Type::parse(item).into()),
                _ => Type::Struct(Struct::named(source).expect("the table is closed")),
            },
        }
    }

    /// Go's zero value, as JSON.
    pub fn zero(&self) -> Value {
        match self {
            Type::String(_) | Type::Bytes => "".into(),
            Type::Bool => false.into(),
            Type::Int32 | Type::Int64 | Type::IntOrString => 0.into(),
            Type::Quantity => "0".into(),
            Type::Struct(_) => Value::Map(Default::default()),
            Type::Time | Type::Any | Type::List(_) | Type::Map(_) => Value::Null,
        }
    }
}

/// The name that Go's decoder gives the type.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::String(name) => out.write_str(name),
            Type::Time | Type::Any => out.write_str("string"),
            Type::Bool => out.write_str("bool"),
            Type::Int32 | Type::IntOrString => out.write_str("int32"),
            Type::Int64 => out.write_str("int64"),
            Type::Bytes => out.write_str("[]uint8"),
            Type::Quantity => out.write_str("v1.ResourceList"),
            Type::Map(item) if matches!(**item, Type::Quantity) => item.fmt(out),
            Type::Map(item) => write!(out, "map[string]{item}"),
            Type::List(item) => write!(out, "[]{item}"),
            Type::Struct(inner) => out.write_str(inner.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_parses_and_covers_exactly_the_modelled_kinds() {
        assert!(STRUCTS.iter().all(|known| !known.fields().is_empty()));
        for &kind in Kind::ALL {
            assert_eq!(Struct::of(kind, &Value::Null).is_some(), kind.is_modelled(), "{kind}");
        }
    }
}
