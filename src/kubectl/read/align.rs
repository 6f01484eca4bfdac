//! Lines up tab-separated text in columns, as Go's `text/tabwriter` does.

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
        // The cells that end in a tab, each as the place of that tab, its width and its column.
        let mut cells = Vec::with_capacity(text.len() / 8);
        let (mut widths, mut open_columns) = (Vec::new(), Vec::new());
        let (mut start, mut count) = (0, 0);
        for end in memchr::memchr2_iter(b'\t', b'\n', text.as_bytes()) {
            let cell = &text[std::mem::replace(&mut start, end + 1)..end];
            if text.as_bytes()[end] == b'\n' {
                open_columns.truncate(std::mem::take(&mut count));
                continue;
            }
            if count == open_columns.len() {
                open_columns.push(widths.len());
                widths.push(self.min_width);
            }
            let (width, column) = (cell.chars().count(), open_columns[count]);
            widths[column] = widths[column].max(width + self.padding);
            cells.push((end, width, column));
            count += 1;
        }

        let mut aligned = String::with_capacity(text.len() * 2);
        let mut copied = 0;
        for (tab, width, column) in cells {
            aligned.push_str(&text[std::mem::replace(&mut copied, tab + 1)..tab]);
            pad(&mut aligned, widths[column] - width);
        }
        aligned + &text[copied..]
    }
}

/// Appends this many spaces.
pub fn pad(text: &mut String, mut count: usize) {
    const SPACES: &str = "                                ";
    while count > 0 {
        let spaces = &SPACES[..count.min(SPACES.len())];
        text.push_str(spaces);
        count -= spaces.len();
    }
}

/// Shows the control characters that would drive a terminal (`EscapeTerminal`).
pub fn escape_terminal(text: String) -> String {
    if memchr::memchr2(b'\x1b', b'\r', text.as_bytes()).is_some() {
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
