//! The cells of a row that are marked, and so are asked for in a handout.

use smallvec::{SmallVec, smallvec};

use crate::scenario::{Asked, Field, Row};

/// One thing that is asked about a row, besides that it exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Owner,
    Labels,
    Images,
    Status,
    Ready,
    Node,
    Born,
    /// A controller's `spec.replicas`.
    Desired,
    MostPods,
    FewestAvailable,
}

impl Cell {
    /// Each cell of a pod, after the field that asks for it.
    const OF_A_POD: [(Field, Cell); 7] = [
        (Field::Owners, Cell::Owner),
        (Field::Labels, Cell::Labels),
        (Field::Images, Cell::Images),
        (Field::Status, Cell::Status),
        (Field::Ready, Cell::Ready),
        (Field::Node, Cell::Node),
        (Field::Born, Cell::Born),
    ];

    /// The cells that are asked of each row of `table`.
    pub fn all_in(table: Field, asked: &Asked) -> SmallVec<[Cell; 8]> {
        match table {
            Field::Pods => {
                let cells = Cell::OF_A_POD.iter().filter(|(field, _)| asked.has(*field));
                cells.map(|(_, cell)| *cell).collect()
            }
            Field::Controllers => smallvec![Cell::Owner, Cell::Desired],
            Field::Path => smallvec![Cell::MostPods, Cell::FewestAvailable],
            _ => SmallVec::new(),
        }
    }

    /// Empties the cells of a pod's `row` that are not asked.
    pub fn keep_asked(row: &mut Row, asked: &Asked) {
        row.owner.take_if(|_| !asked.has(Field::Owners));
        row.labels.take_if(|_| !asked.has(Field::Labels));
        row.images.take_if(|_| !asked.has(Field::Images));
        row.status.take_if(|_| !asked.has(Field::Status));
        row.ready.take_if(|_| !asked.has(Field::Ready));
        row.ready_column.take_if(|_| !asked.has(Field::Ready));
        row.node.take_if(|_| !asked.has(Field::Node));
        row.born.take_if(|_| !asked.has(Field::Born));
    }
}
