//! `kubectl create rolebinding`.

use super::{finish, generated, name};
use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::map;
use crate::value::Value;

pub fn role_binding(context: &mut Context) -> Result<(), Failure> {
    let (name, args, group) = (name(context)?, context.args, Kind::Role.group());
    let named =
        |kind: &str, name: &str| map! { "apiGroup" => group, "kind" => kind, "name" => name };
    let role = match (args.text("role"), args.text("clusterrole")) {
        (Some(role), None) => named("Role", role),
        (None, Some(role)) => named("ClusterRole", role),
        _ => refuse!("exactly one of clusterrole or role must be specified"),
    };
    let mut subjects: Vec<Value> = Vec::new();
    for (flag, kind) in [("user", "User"), ("group", "Group")] {
        subjects.extend(args.all(flag).map(|name| Value::from(named(kind, name))));
    }
    for account in args.all("serviceaccount") {
        let parts =
            account.split_once(':').filter(|(_, name)| !name.is_empty() && !name.contains(':'));
        let Some((namespace, name)) = parts else {
            refuse!("serviceaccount must be <namespace>:<name>")
        };
        subjects.push(
            map! { "kind" => "ServiceAccount", "name" => name, "namespace" => namespace }.into(),
        );
    }
    let mut body = map! { "roleRef" => role };
    if !subjects.is_empty() {
        body.insert("subjects", subjects);
    }
    finish(context, &generated(context, Kind::RoleBinding, name, body), "rolebinding:")
}
