//! A predicted table against the real one: the best pairing, and the cells that it gets right.

use smallvec::SmallVec;

use super::{Cell, Truth};
use crate::outcome::matching::{only_kind_named, refers_to};
use crate::outcome::names::{covers, stem};
use crate::outcome::pairing::{Link, Pairing};
use crate::scenario::{Asked, Field, Prediction, Row};
use crate::value::Str;

/// What a pair weighs besides its right cells: more than all of them, so pairs come first.
const PAIR: i64 = 64;

/// One table of one answer, and of one outcome.
pub(super) struct Table<'a> {
    pub field: Field,
    /// `None` if the answer leaves the table out.
    pub stated: Option<&'a [Row]>,
    pub real: &'a [Row],
    pub columns: SmallVec<[Cell; 8]>,
    /// The namespace of all the real rows, if they leave it out.
    pub home: Option<&'a Str>,
    truth: &'a Truth,
}

/// How many pods or controllers there are of each sort, and how many cells are right.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub real: u64,
    pub paired: u64,
    pub extra: u64,
    pub right_cells: u64,
}

pub(super) fn count(rows: &[Row]) -> u64 {
    rows.iter().map(|row| u64::from(row.count)).sum()
}

pub(super) fn name(row: &Row) -> &str {
    row.name.as_deref().unwrap_or_default()
}

impl<'a> Table<'a> {
    /// The tables that are asked.
    pub fn all(
        asked: &'a Asked,
        answer: &'a Prediction,
        truth: &'a Truth,
    ) -> impl Iterator<Item = Table<'a>> {
        let fields = [Field::Pods, Field::Controllers, Field::Endpoints, Field::Path];
        let stated = [&answer.pods, &answer.workloads, &answer.endpoints, &answer.path];
        let all = itertools::izip!(fields, stated, truth.tables(), &truth.homes);
        all.filter(|(field, ..)| asked.has(*field)).map(move |(field, stated, real, home)| {
            let columns = Cell::all_in(field, asked);
            Table { field, stated: stated.as_deref(), real, columns, home: home.as_ref(), truth }
        })
    }

    /// Its key in an answer.
    pub fn key(&self) -> &'static str {
        if self.field == Field::Controllers { "workloads" } else { self.field.name() }
    }

    /// What naming the right rows weighs against one column. Which workloads have a path is given.
    pub fn existence_weight(&self) -> f64 {
        f64::from(self.field != Field::Path)
    }

    pub fn rows(&self) -> &'a [Row] {
        self.stated.unwrap_or_default()
    }

    /// The real rows that `row` may stand for. A number in the name plays no part here, so that
    /// giving a wrong one never costs more than giving none.
    pub fn candidates(&self, row: &Row) -> impl Iterator<Item = (usize, &'a Row)> {
        let wanted = stem(name(row));
        let first = self.real.partition_point(|real| stem(name(real)) < wanted);
        let rest = self.real.iter().enumerate().skip(first);
        rest.take_while(move |(_, real)| stem(name(real)) == wanted).filter(move |(_, real)| {
            let is_elsewhere = row.namespace.as_ref().zip(self.namespace(real));
            let is_of_its_kind = real.kind.is_none_or(|kind| match row.kind {
                Some(stated) => stated == kind,
                None => only_kind_named(name(row), kind.name(), &self.truth.outcome.workloads),
            });
            is_of_its_kind
                && row.service == real.service
                && is_elsewhere.is_none_or(|(stated, real)| stated == real)
        })
    }

    /// As many pairs as can be made, with as many right cells as those allow.
    pub fn pairing(&self) -> Pairing {
        let mut links = Vec::with_capacity(self.rows().len());
        for (at, row) in self.rows().iter().enumerate() {
            links.extend(self.candidates(row).map(|(group, real)| {
                let right = self.columns.iter().filter(|&&column| self.is_right(column, row, real));
                Link { row: at, group, weight: PAIR + right.count() as i64, paired: 0 }
            }));
        }
        let counts = |rows: &[Row]| rows.iter().map(|row| row.count.into()).collect();
        Pairing::best(counts(self.rows()), counts(self.real), links)
    }

    pub fn tally(&self, pairing: &Pairing) -> Tally {
        let links = || pairing.links.iter();
        Tally {
            real: count(self.real),
            paired: links().map(|link| link.paired).sum(),
            extra: pairing.spare_rows.iter().sum(),
            right_cells: links().map(|link| link.paired * (link.weight - PAIR) as u64).sum(),
        }
    }

    pub fn is_all_right(&self, link: &Link) -> bool {
        link.weight == PAIR + self.columns.len() as i64
    }

    /// Whether `row` gives this cell of `real`. A cell that is left out is wrong.
    pub fn is_right(&self, column: Cell, row: &Row, real: &Row) -> bool {
        match column {
            // A pod's name holds its ReplicaSet's number too.
            Cell::Owner => {
                self.has_right_owner(row, real)
                    && (real.kind.is_some()
                        || row.name == real.name
                        || covers(name(row), name(real)))
            }
            Cell::Labels => row.labels == real.labels,
            Cell::Images => row.images == real.images,
            Cell::Status => {
                let both = row.status.as_ref().zip(real.status.as_ref());
                both.is_some_and(|(stated, real)| stated.eq_ignore_ascii_case(real))
            }
            Cell::Ready if row.ready_column.is_some() => row.ready_column == real.ready_column,
            Cell::Ready => row.ready == real.ready,
            Cell::Node => row.node == real.node,
            Cell::Born => row.born == real.born,
            Cell::MostPods => row.most_pods == real.most_pods,
            Cell::FewestAvailable => row.fewest_available == real.fewest_available,
            // A count says nothing unless it is clear whose it is.
            Cell::Desired => {
                let kind = real.kind.map_or("", |kind| kind.name());
                (row.desired == real.desired || real.desired == Some(None))
                    && covers(name(row), name(real))
                    && self.is_precise(name(row), real, kind, name(real))
            }
        }
    }

    fn has_right_owner(&self, row: &Row, real: &Row) -> bool {
        match (&row.owner, &real.owner) {
            (Some(Some(stated)), Some(Some(owner))) => {
                let kind = owner.kind.as_deref().unwrap_or_default();
                refers_to(stated, kind, &owner.name, &self.truth.outcome.workloads)
                    && self.is_precise(&stated.name, real, kind, &owner.name)
            }
            (stated, real) => stated == real,
        }
    }

    fn is_precise(&self, stated: &str, real: &Row, kind: &str, name: &str) -> bool {
        let namespace = self.namespace(real).map_or("", Str::as_str);
        !stated.ends_with('*') || !self.truth.needs_number(namespace, kind, name)
    }

    fn namespace<'r>(&'r self, real: &'r Row) -> Option<&'r Str> {
        real.namespace.as_ref().or(self.home)
    }
}
