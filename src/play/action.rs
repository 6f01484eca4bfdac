//! What is typed at the prompt, as the keys of a scenario.

use itertools::Itertools;

use super::document::Doc;
use super::problem;
use crate::limits;

/// The actions that are no kubectl command, each with what follows it.
pub const ACTIONS: [(&str, &str); 8] = [
    ("wait", "6m"),
    ("node-down", "NODE"),
    ("node-up", "NODE"),
    ("unready", "POD"),
    ("ready", "POD"),
    ("evict", "POD"),
    ("exit", "POD CODE"),
    ("load", "deployment/NAME 900m"),
];

/// Whether a line is an action. `wait` is kubectl's verb too.
pub fn is_action(word: &str, rest: &str) -> bool {
    match word {
        "wait" => !rest.contains("--"),
        _ => word == "sleep" || ACTIONS.iter().any(|(own, _)| *own == word),
    }
}

pub fn step(word: &str, rest: &str) -> Result<Doc, String> {
    // The words that an action is shown with may be typed too.
    let is_filler = |word: &&str| ["with", "code", "CPU"].contains(word);
    let words = rest.split_whitespace().take_while(|word| !word.starts_with('#'));
    let key = if word == "sleep" { "wait" } else { word };
    let value = match (key, &words.filter(|word| !is_filler(word)).collect_vec()[..]) {
        ("wait", [seconds]) if word == "sleep" && seconds.parse::<u32>().is_ok() => {
            Doc::text(format!("{seconds}s"))
        }
        ("exit", [pod, code]) => Doc::map([("pod", Doc::text(pod)), ("code", number(code))]),
        ("load", [target, cpu]) => Doc::map([("target", Doc::text(target)), ("cpu", number(cpu))]),
        (_, [target]) if !["exit", "load"].contains(&key) => Doc::text(target),
        _ => {
            let form = ACTIONS.iter().find(|(own, _)| *own == key).map_or("", |(_, form)| form);
            return Err(problem(
                format!("`{word}` cannot take that"),
                format!("write `{key} {form}`"),
            ));
        }
    };
    Ok(Doc::map([(key, value)]))
}

fn number(word: &str) -> Doc {
    if word.parse::<f64>().is_ok() { Doc::bare(word) } else { Doc::text(word) }
}

fn listed(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',']).filter(|word| !word.is_empty())
}

/// `ask`, `ask 2`, `ask 2 pods images` or `ask off`.
pub fn ask(rest: &str) -> Doc {
    let (points, fields): (Vec<_>, Vec<_>) =
        listed(rest).partition(|word| word.parse::<f64>().is_ok());
    match (points.last(), &fields[..]) {
        (None, [] | ["true"]) => Doc::bare(true),
        (None, ["off" | "false"]) => Doc::bare(false),
        (points, fields) => {
            let points = points.map(|points| ("points", Doc::bare(points)));
            let list = Doc::List(fields.iter().map(Doc::text).collect());
            Doc::map(points.into_iter().chain((!fields.is_empty()).then_some(("fields", list))))
        }
    }
}

/// A count, or names.
pub fn nodes(rest: &str) -> Result<Doc, String> {
    match rest.parse::<usize>() {
        Ok(count @ 1..=limits::NODES) => {
            Ok(Doc::List((1..=count).map(|number| Doc::text(format!("node-{number}"))).collect()))
        }
        Err(_) if listed(rest).next().is_some() => {
            Ok(Doc::List(listed(rest).map(Doc::text).collect()))
        }
        _ => {
            let fix = format!("give a count from 1 to {}, or names: `nodes a b`", limits::NODES);
            Err(problem("`nodes` cannot take that", fix))
        }
    }
}

/// `images` with one more, from `IMAGE BEHAVIOUR` or `IMAGE=BEHAVIOUR`.
pub fn images(known: Option<&Doc>, rest: &str) -> Result<Doc, String> {
    let Some((image, behaviour)) = rest.rsplit_once([' ', '=']) else {
        let fix = "write `image IMAGE` and one of pull-error, never-ready, crashes, completes";
        return Err(problem("an image without a behaviour", fix));
    };
    let mut images = Doc::Map(known.map_or(&[][..], Doc::entries).to_vec());
    images.set(image.trim(), Doc::text(behaviour));
    Ok(images)
}
