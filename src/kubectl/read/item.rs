//! One object of an answer. Its manifest is costly, so it is made only when needed.

use std::sync::Arc;

use crate::cluster::{Cluster, Object};
use crate::value::{Map, Value};

#[derive(Clone)]
pub enum Item {
    Stored(Arc<Object>),
    /// An event that the trace tells of.
    Event(Value),
}

impl Item {
    pub fn manifest(&self, cluster: &Cluster) -> Value {
        match self {
            Item::Stored(object) => cluster.manifest(object),
            Item::Event(event) => event.clone(),
        }
    }

    pub fn namespace(&self) -> &str {
        match self {
            Item::Stored(object) => &object.meta.namespace,
            Item::Event(event) => event["metadata"]["namespace"].text(),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Item::Stored(object) => object.name(),
            Item::Event(event) => event["metadata"]["name"].text(),
        }
    }

    pub fn labels(&self) -> &Map {
        match self {
            Item::Stored(object) => &object.meta.labels,
            Item::Event(event) => event["metadata"]["labels"].map(),
        }
    }
}
