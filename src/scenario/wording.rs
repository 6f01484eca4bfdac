//! How a message shows what a user typed.

/// The fix for the first character of `text` that only looks like an ASCII one.
pub fn keyboard_hint(text: &str) -> Option<String> {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    text.chars().find_map(|typed| {
        let (sort, meant) = match typed {
            '！'..='～' => ("full-width", char::from_u32(typed as u32 - FULL_WIDTH_OFFSET)?),
            '\u{3000}' => ("a full-width space", ' '),
            '、' => ("full-width", ','),
            '“' | '”' => ("a curly quote", '"'),
            '‘' | '’' => ("a curly quote", '\''),
            '–' | '—' => ("a long dash", '-'),
            _ => return None,
        };
        Some(format!("`{typed}` is {sort}: type `{meant}` instead, with the keyboard in English"))
    })
}

/// A user's text for a message: in backticks, on one line, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let shown: String = letters.by_ref().take(SHOWN).collect();
    format!("`{}{}`", shown.trim_end(), if letters.next().is_some() { "…" } else { "" })
}
