//! The values that the keys of scenario and answer files take, for the JSON Schema.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::scenario::Code;
use crate::scenario::ask::NAMES;
use crate::scenario::read::BEHAVIOURS;

/// Declares types that stand for one schema each, which is written in place wherever they are used.
macro_rules! values {
    ($($name:ident $(<$($of:ident),*>)? = |$generator:pat_param| $schema:tt;)*) => {$(
        pub struct $name $(<$($of),*>(PhantomData<($($of,)*)>))?;

        impl $(<$($of: JsonSchema),*>)? JsonSchema for $name $(<$($of),*>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

values! {
    Or<A, B> = |of| { "anyOf": [of.subschema_for::<A>(), of.subschema_for::<B>()] };
    // Any scalar is read as it was typed, so `1.10` and `yes` are words too.
    Word = |_| { "type": ["string", "number", "boolean"] };
    Count = |_| { "type": ["integer", "string"], "minimum": 0, "pattern": "^[0-9]+$|<<" };
    Points = |_| { "type": "number", "minimum": 0, "maximum": crate::limits::POINTS };
    Flag = |_| { "anyOf": [{ "type": "boolean" }, { "enum": ["yes", "no", "true", "false"] }] };
    Manifest = |_| { "type": "object", "required": ["apiVersion", "kind"] };
    Patch = |_| { "type": "object" };
    Behaviour = |_| { "enum": BEHAVIOURS.map(|(name, _)| name) };
    Warning = |_| { "enum": Code::WARNINGS.iter().map(|code| code.id()).collect::<Vec<_>>() };
    Effect = |_| { "enum": crate::api::keys::TAINT_EFFECTS };
    // Editors offer the examples, and the other words for a field stay valid.
    Field = |_| { "type": "string", "examples": NAMES.map(|(_, names)| names[0]) };
    Status = |_| {
        "type": "string",
        "examples": ["Running", "Pending", "Terminating", "Completed", "Error", "Evicted", "ImagePullBackOff", "CrashLoopBackOff"]
    };
}

pub type OneOrMany<T> = Or<T, Vec<T>>;
pub type ByName<T> = std::collections::BTreeMap<String, T>;
