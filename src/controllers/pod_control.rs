//! Creating pods for a controller, as far as the API server admits them.

use super::scarcity;
use crate::api::{self, Error};
use crate::cluster::{Cluster, Halt, Naming, Object, Rule, Write};
use crate::value::Str;

/// The part of a request for pods that is admitted, and why the rest is not.
pub struct Creation {
    pub count: u32,
    pub write: Option<Write>,
    pub refusal: Option<Str>,
}

/// Asks for `count` copies of a draft, which is named from `generateName` unless it has a name.
pub fn create_pods(
    cluster: &Cluster,
    draft: Object,
    count: u32,
    rule: Rule,
) -> Result<Creation, Halt> {
    let generated = draft.meta.name.is_empty();
    let shown = if generated { &draft.meta.generate_name } else { &draft.meta.name };
    let (admitted, refusal) = match cluster.admit(&draft, shown, count) {
        Ok(()) => (count, None),
        Err(refused) => match refused.error {
            Error::Refused(api::Refusal { message, .. }) => {
                (refused.admitted, Some(message.into()))
            }
            Error::Unmodelled(what) => return Err(Halt::Unmodelled(what)),
        },
    };
    // Rivals for a quota get in between one controller's requests.
    let (admitted, refusal) =
        match admitted > 1 && scarcity::is_scarce(cluster, &draft.meta.namespace) {
            true => (1, None),
            false => (admitted, refusal),
        };
    let naming = if generated { Naming::Generated(admitted) } else { Naming::Given };
    Ok(Creation {
        count: admitted,
        write: (admitted > 0).then(|| Write::create(draft, naming, rule)),
        refusal,
    })
}

/// The rule for writing a status. A refusal is told when it is new, and not again.
pub fn status_rule(known_refusal: &Option<Str>, refusal: &Option<Str>) -> Rule {
    match refusal {
        Some(message) if refusal != known_refusal => {
            Rule::CreateRefused { message: message.clone() }
        }
        _ => Rule::Bookkeeping,
    }
}
