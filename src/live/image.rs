//! One real image in place of a scenario's made-up ones.
//!
//! The image as written moves to an annotation of the pod or template. So a change of image still
//! changes the template, and an outcome can still show it.

use crate::api::Kind;
use crate::value::{Str, Value};

fn annotation(container: &Value) -> String {
    format!("image.kubedrill.invalid/{}", container["name"].text())
}

/// The images of a pod, as the scenario wrote them.
pub fn as_written(pod: &Value) -> impl Iterator<Item = Str> {
    pod["spec"]["containers"].items().iter().map(|container| {
        let noted = pod["metadata"]["annotations"].map().get(&annotation(container));
        noted.unwrap_or(&container["image"]).to_str()
    })
}

/// Puts `image` into every container of a manifest, or of a list of them.
pub fn stand_in(image: &str, manifest: &mut Value) {
    if let Some(items @ Value::List(_)) = manifest.map_mut().get_mut("items") {
        return items.items_mut().iter_mut().for_each(|item| stand_in(image, item));
    }
    let path = match Kind::find(manifest["apiVersion"].text(), manifest["kind"].text()) {
        Some(Kind::Pod) => Some(&[][..]),
        kind => kind.and_then(Kind::template_path),
    };
    let Some(path) = path else { return };
    for list in ["initContainers", "containers"] {
        let containers = manifest.at(path)["spec"][list].clone();
        for (at, container) in containers.items().iter().enumerate() {
            if ["", image].contains(&container["image"].text()) {
                continue;
            }
            let pod = manifest.at_mut(path);
            let annotations = pod.at_mut(&["metadata", "annotations"]).map_mut();
            annotations.insert(annotation(container), container["image"].clone());
            pod.at_mut(&["spec", list]).items_mut()[at].map_mut().insert("image", image);
        }
    }
}

/// For a verb that can bring an image without a manifest: the dry run that shows the object which
/// it would write, and the verb that writes that object.
pub fn detour(verb: &str) -> Option<(&'static str, &'static str)> {
    match verb {
        "run" | "create deployment" | "create job" | "create cronjob" => Some(("client", "create")),
        "set image" => Some(("client", "replace")),
        "patch" | "edit" => Some(("server", "replace")),
        _ => None,
    }
}
