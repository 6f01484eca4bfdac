//! Namespaces: furnishing a live one, and emptying a deleted one.

use super::{Blocked, Plan};
use crate::cluster::{Cluster, DeleteOptions, Naming, Object, Propagation, Rule, Write};
use crate::value::Value;

pub fn sync(cluster: &Cluster, namespace: &Object) -> Plan {
    let name = namespace.name();
    if !namespace.meta.is_deleting() {
        let furniture = Cluster::namespace_furniture(name).into_iter();
        let missing =
            furniture.filter(|draft| cluster.get(draft.kind(), name, draft.name()).is_none());
        return Plan::of(
            missing.map(|draft| Write::create(draft, Naming::Given, Rule::Bookkeeping)),
        );
    }
    let mut content = cluster.objects().filter(|object| object.meta.namespace == name).peekable();
    if content.peek().is_none() {
        let finalize = |copy: &mut Object| copy.set_spec_field("finalizers", Value::Null);
        let is_held = !namespace.content["spec"]["finalizers"].is_null();
        return Plan::of(is_held.then(|| Write::change(namespace, Rule::Bookkeeping, finalize)));
    }
    let options =
        DeleteOptions { propagation: Some(Propagation::Background), ..Default::default() };
    let living = content.filter(|object| !object.meta.is_deleting());
    Plan::of(living.map(|object| Write::delete_with(object, options, Rule::NamespaceDeleted)))
        .blocked(Some(Blocked::OnAnything))
}
