//! `kubectl set resources`.

use super::{Wording, change_containers, selected};

use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::verbs::forms::read_amounts;

/// Mirrors `SetResourcesOptions.Run`.
pub fn resources(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    let mut amounts = Vec::new();
    for field in ["limits", "requests"] {
        let pairs = args.text(field).map(read_amounts).transpose()?.into_iter().flatten();
        amounts.extend(pairs.map(|(resource, amount)| (field, resource, amount)));
    }
    if amounts.is_empty() {
        refuse!(
            "you must specify an update to requests or limits (in the form of --requests/--limits)"
        );
    }
    let wording = Wording {
        operation: "resource requirements updated",
        failure: "resources update to pod template",
        refusal: None,
    };
    change_containers(context, &args.words, wording, |context, _, containers| {
        let containers = selected(context, containers);
        if containers.is_empty() {
            let pattern = args.text("containers").unwrap_or("*");
            return Ok(vec![format!("error: unable to find container named {pattern}").into()]);
        }
        for container in containers {
            for (field, resource, amount) in &amounts {
                *container.at_mut(&["resources", field, resource]) = amount.clone().into();
            }
        }
        Ok(Vec::new())
    })
}
