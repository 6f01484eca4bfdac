//! The text that a student typed into an LMS's editor, out of the page that the LMS wraps it in.

/// Canvas heads the page with the names of the assignment and the student.
const UNREAD: [&str; 5] = ["head", "title", "h1", "style", "script"];
const LINE_BREAKS: [&str; 6] = ["p", "br", "div", "pre", "li", "tr"];

pub fn text(page: &str) -> String {
    let (mut typed, mut rest) = (String::with_capacity(page.len()), page);
    let mut unread = None;
    while let Some((before, (tag, after))) =
        rest.split_once('<').and_then(|(before, after)| Some((before, after.split_once('>')?)))
    {
        let name = tag.trim_start_matches('/').split([' ', '/', '\n']).next().unwrap_or(tag);
        let name = name.to_ascii_lowercase();
        if unread.is_none() {
            typed.push_str(before);
            let line = typed.trim_end_matches([' ', '\t']).len();
            if LINE_BREAKS.contains(&&*name) {
                typed.truncate(line);
                if !typed.ends_with('\n') {
                    typed.push('\n');
                }
            }
            unread = UNREAD.into_iter().find(|own| *own == name && !tag.starts_with('/'));
        } else if unread == Some(&name) {
            unread = None;
        }
        rest = after;
    }
    typed.push_str(rest);
    html_escape::decode_html_entities(typed.trim()).into_owned()
}
