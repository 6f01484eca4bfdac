//! `kubectl set image`.

use itertools::Itertools;

use super::{Wording, change_containers};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::line::is_change;
use crate::kubectl::verbs::split_changes;
use crate::value::Map;

/// Mirrors `SetImageOptions.Run`.
pub fn image(context: &mut Context) -> Result<(), Failure> {
    let (objects, pairs) = split_changes(&context.args.words, "image", is_change)?;
    let malformed = pairs.iter().filter(|pair| !pair.contains('=')).join(", ");
    let images: Map = pairs.iter().filter_map(|pair| pair.split_once('=')).collect();
    if !malformed.is_empty() {
        refuse!("invalid image format: {malformed}");
    } else if images.is_empty() {
        // kubectl looks the objects up first, so a missing one is the complaint.
        let found = context.find(objects)?;
        context.fetch(found).1?;
        refuse!("at least one image update is required");
    } else if images.len() > 1 && images.contains("*") {
        refuse!(
            "all containers are already specified by *, but saw more than one container_name=container_image pairs"
        );
    }
    let wording = Wording {
        operation: "image updated",
        failure: "image update to pod template:",
        refusal: None,
    };
    change_containers(context, objects, wording, |_, _, containers| {
        let mut unknown = Vec::new();
        for (name, image) in images.texts() {
            let named = containers
                .iter_mut()
                .filter(|container| name == "*" || container["name"].text() == name);
            if named.map(|container| container.map_mut().insert("image", image)).count() == 0 {
                unknown.push(format!("error: unable to find container named {name:?}").into());
            }
        }
        Ok(unknown)
    })
}
