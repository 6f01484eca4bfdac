//! Lines up tab-separated text in columns, as Go's `text/tabwriter` does.

use std::iter::repeat_n;

/// How wide a column is made.
#[derive(Clone, Copy)]
pub struct Layout {
    min_width: usize,
    padding: usize,
}

impl Layout {
    /// The tables of `kubectl get` (`GetNewTabWriter`).
    pub const TABLE: Layout = Layout { min_width: 6, padding: 3 };
    /// The text of `kubectl describe` and `kubectl rollout history` (`tabbedString`).
    pub const DESCRIPTION: Layout = Layout { min_width: 0, padding: 2 };

    /// Replaces each tab by spaces. A column spans the adjacent lines that have a tab for it.
    pub fn align(self, text: &str) -> String {
        let mut widths = Vec::new();
        let mut column_of_cell = Vec::new();
        let mut open_columns = Vec::new();
        for line in text.split_inclusive('\n') {
            let mut count = 0;
            for cell in line.split_inclusive('\t').filter_map(|cell| cell.strip_suffix('\t')) {
                if count == open_columns.len() {
                    open_columns.push(widths.len());
                    widths.push(self.min_width);
                }
                let column = open_columns[count];
                widths[column] = widths[column].max(cell.chars().count() + self.padding);
                column_of_cell.push(column);
                count += 1;
            }
            open_columns.truncate(count);
        }

        let mut aligned = String::with_capacity(text.len() * 2);
        let mut columns = column_of_cell.into_iter();
        for piece in text.split_inclusive(['\t', '\n']) {
            let cell = piece.strip_suffix('\t');
            aligned.push_str(cell.unwrap_or(piece));
            if let Some((cell, column)) = cell.and_then(|cell| Some((cell, columns.next()?))) {
                aligned.extend(repeat_n(' ', widths[column] - cell.chars().count()));
            }
        }
        aligned
    }
}

/// Shows the control characters that would drive a terminal (`EscapeTerminal`).
pub fn escape_terminal(text: String) -> String {
    if text.contains(['\x1b', '\r']) {
        text.replace('\x1b', "^[").replace('\r', "\\r")
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_column_is_at_least_six_wide() {
        assert_eq!(
            Layout::TABLE.align("A\tNAME\tB\n1\t한글\t\n"),
            "A     NAME   B\n1     한글     \n"
        );
    }

    #[test]
    fn a_line_without_a_tab_ends_the_column() {
        let text = "Status:\tRunning\nIP:\t1\nIPs:\n  IP:\t1\n";
        assert_eq!(
            Layout::DESCRIPTION.align(text),
            "Status:  Running\nIP:      1\nIPs:\n  IP:  1\n"
        );
    }

    #[test]
    fn an_inner_column_ends_while_the_outer_one_goes_on() {
        let text = "a\tlong\tx\nbb\ty\nc\td\tz";
        assert_eq!(Layout::DESCRIPTION.align(text), "a   long  x\nbb  y\nc   d  z");
    }
}
