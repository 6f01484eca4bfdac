//! An outcome's endpoints and path as rows, which is how predictions state them.

use itertools::Itertools;

use super::Outcome;
use crate::scenario::Row;
use crate::source::Span;
use crate::value::Str;

impl Outcome {
    /// A row per Service and name, sorted by name. `shown` makes alike pods' names equal.
    pub fn endpoint_rows(&self, shown: impl Fn(&Str) -> Str) -> Vec<Row> {
        let rows = self.endpoints.iter().flat_map(|service| {
            let names = service.pods.iter().map(&shown).sorted().dedup_with_count();
            names.map(|(count, name)| Row {
                service: Some(service.service.clone()),
                namespace: Some(service.namespace.clone()),
                name: Some(name),
                count: count as u32,
                ..Row::new(Span::START)
            })
        });
        rows.sorted_by(|a, b| a.name.cmp(&b.name)).collect()
    }

    /// A row per workload, sorted by name.
    pub fn path_rows(&self) -> Vec<Row> {
        let rows = self.path.iter().map(|path| Row {
            kind: Some(path.kind),
            name: Some(path.name.clone()),
            namespace: Some(path.namespace.clone()),
            most_pods: Some(path.most_pods),
            fewest_available: Some(path.fewest_available),
            ..Row::new(Span::START)
        });
        rows.sorted_by(|a, b| a.name.cmp(&b.name)).collect()
    }
}
