//! A table typed on one line, such as `web-* x2 rs/web; stray none`, as the rows of an answer.

use itertools::Itertools;

use super::document::Doc;
use crate::lang::{Lang, say};

/// `columns` are the keys of a row, in the order in which bare words fill them.
pub fn rows(line: &str, columns: &[&str], lang: Lang) -> Result<Doc, String> {
    if ["none", "[]", "없음"].contains(&line.to_lowercase().as_str()) {
        return Ok(Doc::List(Vec::new()));
    }
    let rows =
        line.split(';').flat_map(|part| part.split(", ")).filter(|row| !row.trim().is_empty());
    Ok(Doc::List(rows.map(|text| row(text.trim(), columns, lang)).try_collect()?))
}

fn row(text: &str, columns: &[&str], lang: Lang) -> Result<Doc, String> {
    let (mut row, mut bare) = (Doc::map([]), Vec::new());
    for word in text.split_whitespace() {
        let count = word.strip_prefix(['x', 'X', '×']).unwrap_or(word).parse::<u32>().ok();
        match (count.filter(|_| columns.contains(&"count")), word.split_once('=')) {
            (Some(count), _) => row.set("count", Doc::bare(count)),
            (_, Some((key, value))) if columns.contains(&key) || key == "namespace" => {
                row.set(key, cell(key, value));
            }
            _ => bare.push(word),
        }
    }
    let open =
        columns.iter().filter(|key| **key != "count" && row.get(key).is_none()).collect_vec();
    if open.len() != bare.len() {
        let form = form(columns);
        return Err(say!(
            lang,
            "`{text}` does not have the form {form}",
            "`{text}`: {form} 형식으로 적어 주세요"
        ));
    }
    open.into_iter().zip(bare).for_each(|(key, word)| row.set(key, cell(key, word)));
    Ok(row)
}

fn cell(key: &str, word: &str) -> Doc {
    match key {
        "image" | "images" if word.contains(',') => {
            Doc::List(word.split(',').map(Doc::text).collect())
        }
        _ if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) => Doc::bare(word),
        _ => Doc::text(word),
    }
}

/// `NAME [xCOUNT] OWNER`.
pub fn form(columns: &[&str]) -> String {
    columns
        .iter()
        .map(|key| if *key == "count" { "[xCOUNT]".into() } else { key.to_uppercase() })
        .join(" ")
}
