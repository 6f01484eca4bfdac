//! One possible outcome, reduced to the answer that a question wants for it.

use std::sync::Arc;

use itertools::Itertools;

use super::Cell;
use super::families::{Families, Family};
use crate::outcome::difference::row_text;
use crate::outcome::group::group;
use crate::outcome::matching::Observed;
use crate::outcome::names::{stem, without_last_number};
use crate::outcome::{Outcome, PodRow, Reason};
use crate::scenario::{Asked, Born, Field, Row};
use crate::source::Span;
use crate::value::Str;

/// A fully right answer, and the outcome that makes it so.
#[derive(Clone, Debug)]
pub struct Truth {
    /// False where the refusal is not asked.
    pub rejected: bool,
    /// States just what is asked, and `namespace` if there are several. Empty if not asked.
    pub pods: Vec<Row>,
    /// The same for the `workloads` table.
    pub controllers: Vec<Row>,
    /// The same for `endpoints`.
    pub endpoints: Vec<Row>,
    /// The same for `path`.
    pub path: Vec<Row>,
    /// All that could be observed. Of outcomes that give one answer, the first.
    pub outcome: Arc<Outcome>,
    /// One way in which the controllers got there.
    pub reasons: Arc<[Reason]>,
    /// The families that have had a second member, so that a `*` no longer tells which is meant.
    pub(super) large_families: Vec<Family>,
    /// For each of the [`Truth::tables`], the one namespace that its rows leave out.
    pub(super) homes: [Option<Str>; 4],
}

impl Truth {
    pub(super) fn of(outcome: Outcome, asked: &Asked, step: u32, families: &Families) -> Truth {
        let pods = outcome.pods.iter().filter(|_| asked.has(Field::Pods));
        let groups = group(pods.map(|pod| PodRow {
            name: without_last_number(&pod.name),
            node: pod.node.clone().filter(|_| asked.has(Field::Node)),
            ..pod.clone()
        }));
        let pods = groups.iter().map(|pods| {
            let mut row = pods.to_row(Row::new(Span::START));
            reduce_pod(&mut row, asked, step);
            row
        });
        let controllers = outcome.workloads.iter().filter(|_| asked.has(Field::Controllers));
        let controllers = controllers.map(|workload| workload.to_row(Row::new(Span::START)));
        let if_asked = |field, rows: &dyn Fn() -> Vec<Row>| match asked.has(field) {
            true => rows(),
            false => Vec::new(),
        };
        let mut tables = [
            pods.collect(),
            controllers.collect(),
            if_asked(Field::Endpoints, &|| outcome.endpoint_rows(without_numbers)),
            if_asked(Field::Path, &|| outcome.path_rows()),
        ];
        let homes = tables.each_mut().map(|rows| take_only_namespace(rows));
        let [pods, controllers, endpoints, path] = tables.map(table);
        Truth {
            rejected: outcome.rejected && asked.has(Field::Rejected),
            pods,
            controllers,
            endpoints,
            path,
            homes,
            large_families: families.large_in(&outcome),
            outcome: Arc::new(outcome),
            reasons: Arc::default(),
        }
    }

    /// Equal for two truths that want the same answer.
    pub(super) fn answer(&self) -> (bool, [Vec<Row>; 4]) {
        (self.rejected, self.tables().map(<[Row]>::to_vec))
    }

    /// The pods, the controllers, the endpoints and the path.
    pub fn tables(&self) -> [&[Row]; 4] {
        [&self.pods, &self.controllers, &self.endpoints, &self.path]
    }

    /// Whether a `*` in place of the number in `name` could also mean another of its kind.
    pub(super) fn needs_number(&self, namespace: &str, kind: &str, name: &str) -> bool {
        !self.large_families.is_empty()
            && Family::of(namespace, kind, name)
                .is_some_and(|(own, _)| self.large_families.contains(&own))
    }
}

fn take_only_namespace(rows: &mut [Row]) -> Option<Str> {
    let only = rows.iter().map(|row| &row.namespace).all_equal_value().ok()?.clone();
    rows.iter_mut().for_each(|row| row.namespace = None);
    only
}

/// Leaves in a pod's row what is asked, in the one spelling that marking compares.
pub(super) fn reduce_pod(row: &mut Row, asked: &Asked, step: u32) {
    Cell::keep_asked(row, asked);
    if let Some(name) = &mut row.name {
        // A student cannot know a pod's last number, and the one before it tells its owner.
        *name = if asked.has(Field::Owners) {
            without_last_number(name)
        } else {
            without_numbers(name)
        };
    }
    if let Some(labels) = &mut row.labels {
        *labels = labels.texts().filter(|(key, _)| asked.has_label(key)).collect();
    }
    if let Some(images) = &mut row.images {
        let listed = images.iter().flat_map(|image| image.split(','));
        *images = listed.map(|image| short_image(image.trim()).into()).sorted().collect();
    }
    // A real cluster goes back and forth between the two.
    for (passing, lasting) in
        [("ErrImagePull", "ImagePullBackOff"), ("Init:ErrImagePull", "Init:ImagePullBackOff")]
    {
        if row.status.as_ref().is_some_and(|status| status.eq_ignore_ascii_case(passing)) {
            row.status = Some(Str::new_static(lasting));
        }
    }
    if let Some(Born::In(born)) = row.born {
        row.born = Some(Born::seen_from(step, born));
    }
}

/// `web-*` for `web-#1-#2`; a name with no generated part as it is.
pub(super) fn without_numbers(name: &Str) -> Str {
    match stem(name) {
        (stem, true) => [stem, "-*"].into_iter().collect(),
        _ => name.clone(),
    }
}

/// An image's name without the registry and the tag that go without saying.
fn short_image(image: &str) -> &str {
    let mut registries = ["docker.io/", "index.docker.io/"].into_iter();
    let image = registries.find_map(|registry| image.strip_prefix(registry)).unwrap_or(image);
    let image = image.strip_prefix("library/").unwrap_or(image);
    image.strip_suffix(":latest").unwrap_or(image)
}

/// Equal rows counted together, in one fixed order that keeps the rows of one stem together.
pub(super) fn table(mut rows: Vec<Row>) -> Vec<Row> {
    if rows.len() > 1 {
        rows.sort_by_cached_key(|row| {
            let (stem, is_generated) = stem(row.name.as_deref().unwrap_or_default());
            (Str::new(stem), is_generated, row_text(row, 1))
        });
    }
    rows.dedup_by(|later, first| {
        let count = std::mem::replace(&mut later.count, first.count);
        let is_same = later == first;
        later.count = count;
        first.count = first.count.saturating_add(if is_same { count } else { 0 });
        is_same
    });
    rows
}
