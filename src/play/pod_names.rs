//! Names such as `web-7xk2p` from a real cluster, turned into handles where only one can be meant.

use itertools::Itertools;

use super::{Session, problem, replace_argument};
use crate::api::Kind;
use crate::outcome::names::{covers, without_last_number, without_random_part};

const MOST_SUGGESTED: usize = 8;

/// A real-looking name, and the handle that stands for it.
type Mapping = (String, String);

/// `line` with handles, and what was replaced. `is_spent` tells a name whose pod an earlier step
/// changed, so that "any pod like it" could be another one. `kind` is that of a bare name.
pub fn with_handles(
    session: &Session,
    line: &str,
    mut kind: Option<Kind>,
    is_spent: impl Fn(&str) -> bool,
) -> Result<(String, Vec<Mapping>), String> {
    let (mut mapped, mut mappings) = (line.to_owned(), Vec::<Mapping>::new());
    let words = line.split_whitespace().take_while(|word| *word != "--");
    for (before, word) in words.tuple_windows().filter(|(before, _)| *before != "--name") {
        let (own, name) = word.split_once('/').unwrap_or((before, word));
        kind = kind.filter(|_| own == before).or_else(|| Kind::from_word(own));
        let Some(kind @ (Kind::Pod | Kind::ReplicaSet | Kind::Job)) = kind else { continue };
        let objects = || session.clusters().flat_map(move |cluster| cluster.all(kind));
        let is_real = |name: &str| objects().any(|object| object.name() == name);
        let Some(pattern) = without_random_part(name, is_real) else { continue };
        let meant = objects().filter(|it| covers(&pattern, it.name()) && !it.meta.is_deleting());
        let meant = meant.collect_vec();
        let Some(first) = meant.first() else { continue };
        let names = meant.iter().map(|it| it.name()).unique().collect_vec();
        let looks = meant.iter().map(|it| {
            let state = (kind == Kind::Pod).then(|| (it.status_column(), it.pod().is_ready()));
            (without_last_number(&it.meta.name), &it.meta.namespace, &it.meta.labels, state)
        });
        let handle = match kind {
            Kind::Pod => without_last_number(&first.meta.name).replace('*', "#any"),
            _ => first.name().to_owned(),
        };
        let is_sure = if kind == Kind::Pod { looks.dedup().count() == 1 } else { names.len() == 1 };
        if !is_sure || is_spent(name) || mappings.iter().any(|(_, own)| *own == handle) {
            let cause =
                format!("{name} is a name from a real cluster, and it is not clear which is meant");
            return Err(problem(
                cause,
                format!("write its handle: {}", names.iter().take(MOST_SUGGESTED).join(", ")),
            ));
        }
        mapped = replace_argument(&mapped, word, &word.replace(name, &handle));
        mappings.push((name.into(), handle));
    }
    Ok((mapped, mappings))
}
