//! Which pods and workloads a predicted row can stand for.

use super::group::Group;
use super::names::{candidates, covers};
use super::pairing::{Link, Pairing};
use super::{Owner, WorkloadRow};
use crate::scenario::{Born, Reference, Row};
use crate::value::{Map, Str};

/// What rows are paired with: a group of alike pods, or a workload.
pub trait Observed {
    fn name(&self) -> &str;

    fn count(&self) -> u64;

    /// The row that states all that can be stated about it; `blank` supplies the rest.
    fn to_row(&self, blank: Row) -> Row;

    /// Whether all that `row` states besides the name is true of it.
    fn agrees(&self, row: &Row, workloads: &[WorkloadRow]) -> bool;
}

/// The best pairing of `rows` with `observed`, which is sorted by name.
///
/// `weight` values a pair whose names agree, or gives 0 to forbid it.
pub fn pair<T: Observed>(
    rows: &[Row],
    observed: &[T],
    weight: impl Fn(&Row, usize) -> i64,
) -> Pairing {
    let mut links = Vec::with_capacity(rows.len());
    for (at, row) in rows.iter().enumerate() {
        let pattern = row.name.as_deref();
        let near = pattern.map_or(0..observed.len(), |name| candidates(observed, T::name, name));
        let named =
            near.filter(|&group| pattern.is_none_or(|name| covers(name, observed[group].name())));
        let weighed =
            named.map(|group| Link { row: at, group, weight: weight(row, group), paired: 0 });
        links.extend(weighed.filter(|link| link.weight > 0));
    }
    let counts = rows.iter().map(|row| row.count.into()).collect();
    Pairing::best(counts, observed.iter().map(T::count).collect(), links)
}

/// Whether `stated` names the `kind` called `name`. A bare name does so only where just one kind
/// fits it.
pub fn refers_to(stated: &Reference, kind: &str, name: &str, all: &[WorkloadRow]) -> bool {
    covers(&stated.name, name)
        && match &stated.kind {
            Some(stated) => stated.eq_ignore_ascii_case(kind),
            None => only_kind_named(&stated.name, kind, all),
        }
}

/// Whether `pattern` covers no workload of another kind.
pub fn only_kind_named(pattern: &str, kind: &str, workloads: &[WorkloadRow]) -> bool {
    workloads.iter().all(|other| other.kind.name() == kind || !covers(pattern, &other.name))
}

fn is<T: PartialEq>(stated: &Option<T>, actual: &T) -> bool {
    stated.as_ref().is_none_or(|stated| stated == actual)
}

fn agrees_on_owner(row: &Row, actual: &Option<Owner>, workloads: &[WorkloadRow]) -> bool {
    row.owner.as_ref().is_none_or(|stated| match (stated, actual) {
        (Some(stated), Some(actual)) => refers_to(stated, &actual.kind, &actual.name, workloads),
        _ => stated.is_none() && actual.is_none(),
    })
}

fn reference(owner: &Option<Owner>) -> Option<Reference> {
    owner.clone().map(|Owner { kind, name }| Reference { kind: Some(kind), name })
}

impl Observed for Group {
    fn name(&self) -> &str {
        &self.pod.name
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn to_row(&self, blank: Row) -> Row {
        let pod = self.pod.clone();
        Row {
            count: u32::try_from(self.count).unwrap_or(u32::MAX),
            name: Some(pod.name),
            namespace: Some(pod.namespace),
            owner: Some(reference(&pod.owner)),
            labels: Some(pod.labels),
            images: Some(pod.images.to_vec()),
            status: Some(pod.status),
            ready: Some(pod.ready),
            ready_column: Some(pod.ready_column),
            node: Some(pod.node),
            born: Some(Born::In(pod.born)),
            ..blank
        }
    }

    fn agrees(&self, row: &Row, workloads: &[WorkloadRow]) -> bool {
        let pod = &self.pod;
        let times = |image: &Str, all: &[Str]| all.iter().filter(|other| *other == image).count();
        let same_images = |stated: &Vec<Str>| {
            stated.len() == pod.images.len()
                && stated.iter().all(|image| times(image, stated) == times(image, &pod.images))
        };
        is(&row.namespace, &pod.namespace)
            && agrees_on_owner(row, &pod.owner, workloads)
            && row
                .labels
                .iter()
                .flat_map(Map::iter)
                .all(|(key, value)| pod.labels.get(key) == Some(value))
            && row.images.as_ref().is_none_or(same_images)
            && row.status.as_ref().is_none_or(|status| status.eq_ignore_ascii_case(&pod.status))
            && row.ready_column.map_or(is(&row.ready, &pod.ready), |full| full == pod.ready_column)
            && is(&row.node, &pod.node)
            && row.born.is_none_or(|born| born.holds(pod.born))
    }
}

impl Observed for &WorkloadRow {
    fn name(&self) -> &str {
        &self.name
    }

    fn count(&self) -> u64 {
        1
    }

    fn to_row(&self, blank: Row) -> Row {
        Row {
            name: Some(self.name.clone()),
            kind: Some(self.kind),
            namespace: Some(self.namespace.clone()),
            owner: Some(reference(&self.owner)),
            desired: Some(self.desired),
            ..blank
        }
    }

    fn agrees(&self, row: &Row, workloads: &[WorkloadRow]) -> bool {
        let kind_fits = match (row.kind, &row.name) {
            (Some(kind), _) => kind == self.kind,
            (None, Some(name)) => only_kind_named(name, self.kind.name(), workloads),
            (None, None) => true,
        };
        kind_fits
            && is(&row.namespace, &self.namespace)
            && agrees_on_owner(row, &self.owner, workloads)
            && is(&row.desired, &self.desired)
    }
}

/// A row of endpoints or of the path, as it really is.
impl Observed for Row {
    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    fn count(&self) -> u64 {
        self.count.into()
    }

    fn to_row(&self, _: Row) -> Row {
        self.clone()
    }

    fn agrees(&self, row: &Row, _: &[WorkloadRow]) -> bool {
        fn fits<T: PartialEq>(stated: &Option<T>, actual: &Option<T>) -> bool {
            stated.is_none() || stated == actual
        }
        fits(&row.namespace, &self.namespace)
            && fits(&row.service, &self.service)
            && fits(&row.kind, &self.kind)
            && fits(&row.most_pods, &self.most_pods)
            && fits(&row.fewest_available, &self.fewest_available)
    }
}
