//! Which rows of an answer and of its outcome agree, for drawing them side by side.

use super::table::Table;
use super::{Mark, Question};
use crate::scenario::{Field, Row};

/// One table on both sides. Each row comes with how many of its `count` are fully right.
#[derive(Debug, Default)]
pub struct Agreement<'a> {
    pub predicted: Vec<(&'a Row, u64)>,
    pub actual: Vec<(&'a Row, u64)>,
}

impl Mark {
    /// One table, paired as it was for marking. Empty without a review.
    pub fn agreement<'a>(&'a self, question: &'a Question, field: Field) -> Agreement<'a> {
        let question = question.as_put(self);
        let Some(review) = self.review() else { return Agreement::default() };
        let mut tables = Table::all(&question.asked, &review.predicted, self.truth(question));
        let Some(table) = tables.find(|table| table.field == field) else {
            return Agreement::default();
        };
        let unpaired = |rows: &'a [Row]| rows.iter().map(|row| (row, 0)).collect();
        let mut both =
            Agreement { predicted: unpaired(table.rows()), actual: unpaired(table.real) };
        for link in table.pairing().links.iter().filter(|link| table.is_all_right(link)) {
            both.predicted[link.row].1 += link.paired;
            both.actual[link.group].1 += link.paired;
        }
        both
    }
}
