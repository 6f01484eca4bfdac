//! Small seeded changes to a valid text.

use std::ops::Range;

use fastrand::Rng;

/// Numbers at the edges of the types that hold them. None is middling: as replicas, that is only slow.
const NUMBERS: &str = "0 -1 -0 00 1.5 2147483647 2147483648 -2147483648 4294967295 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551615 1e18 1e30 1e308 1e-999 .nan .inf \
    170141183460469231731687303715884105727 2147483647% 8Ei 1e2147483647 0x2 2562047h ２";

/// What means something to one of the parsers, and letters of several bytes.
const MARKS: &str = "\" ' \\ { } [ ] ( ) , : = == != ! * ? # $ @ & | < > / . .. - -- + % ~ ; \
    {} [] null \"\" {{ }} ${ -#any -#0 -* [-1] [::0] [?( 한 é İ 😀 \u{301} \u{a0} \u{1b} \t \n";

/// The words, numbers and single marks of `text`.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let class = |letter: char| (letter.is_alphabetic(), letter.is_ascii_digit());
    let (mut all, mut last) = (Vec::<Range<usize>>::new(), ' ');
    for (at, letter) in text.char_indices() {
        let end = at + letter.len_utf8();
        match all.last_mut() {
            Some(open) if letter.is_alphanumeric() && class(letter) == class(last) => {
                open.end = end
            }
            _ => all.push(at..end),
        }
        last = letter;
    }
    all.retain(|token| &text[token.clone()] != " ");
    all
}

fn one_of(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

fn change(rng: &mut Rng, text: &mut String) -> Option<()> {
    let all = tokens(text);
    let [token, other] = [rng.choice(&all)?.clone(), rng.choice(&all)?.clone()];
    let is_number = |it: &&Range<usize>| text.as_bytes()[it.start].is_ascii_digit();
    let number = rng.choice(all.iter().filter(is_number).collect::<Vec<_>>()).unwrap_or(&token);
    let line = text[..token.start].rfind('\n').map_or(0, |at| at + 1)
        ..text[token.start..].find('\n').map_or(text.len(), |at| token.start + at + 1);
    let (place, new) = match rng.u8(..10) {
        0..=3 => (number.clone(), one_of(rng, NUMBERS).to_owned()),
        4 => (token, one_of(rng, MARKS).to_owned()),
        5 => (token.end..token.end, one_of(rng, MARKS).to_owned()),
        6 => (token, String::new()),
        7 => (token, text[other].to_owned()),
        8 => (line.clone(), text[line].repeat(2)),
        _ if line.len() < text.len() => (line, String::new()),
        _ => (token.start..text.len(), String::new()),
    };
    text.replace_range(place, &new);
    Some(())
}

/// `text` after one to three changes.
pub fn mutated(rng: &mut Rng, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..[1, 1, 2, 3][rng.usize(..4)] {
        change(rng, &mut text);
    }
    text
}
