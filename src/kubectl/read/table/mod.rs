//! The tables that the API server builds for `kubectl get`, and how kubectl lays them out.
//!
//! To add a kind, write its [`Table`] and name it in [`Table::of`].

mod autoscaler;
mod batch;
mod cluster;
mod daemon_set;
mod network;
mod pod;
mod policy;
mod stateful_set;
mod stored;
mod workloads;

use itertools::Itertools;

use super::align::{Layout, escape_terminal};
use super::printer::qualified_name;
use super::text;
use super::time::Now;
use crate::api::Kind;
use crate::value::Value;

/// One kind's columns. Mirrors its handler in `printers/internalversion`.
pub struct Table {
    /// The titles, with commas. One that starts with `+` is shown only by `-o wide`.
    titles: &'static str,
    /// A cell for each title but NAME.
    cells: fn(&Value, Now) -> Vec<String>,
}

/// The flags that shape a table.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub wide: bool,
    pub headers: bool,
    pub with_namespace: bool,
    pub with_kind: bool,
    pub show_labels: bool,
    pub label_columns: &'a [&'a str],
}

impl Table {
    pub fn of(kind: Kind) -> Option<Table> {
        Some(match kind {
            Kind::Pod => pod::POD,
            Kind::PodTemplate => workloads::POD_TEMPLATE,
            Kind::ReplicationController => workloads::REPLICATION_CONTROLLER,
            Kind::StatefulSet => stateful_set::STATEFUL_SET,
            Kind::ControllerRevision => stateful_set::CONTROLLER_REVISION,
            Kind::ReplicaSet => workloads::REPLICA_SET,
            Kind::Deployment => workloads::DEPLOYMENT,
            Kind::DaemonSet => daemon_set::DAEMON_SET,
            Kind::Job => batch::JOB,
            Kind::CronJob => batch::CRON_JOB,
            Kind::HorizontalPodAutoscaler => autoscaler::AUTOSCALER,
            Kind::Node => cluster::NODE,
            Kind::Namespace => cluster::NAMESPACE,
            Kind::Event => cluster::EVENT,
            Kind::Service => network::SERVICE,
            Kind::Endpoints => network::ENDPOINTS,
            Kind::EndpointSlice => network::ENDPOINT_SLICE,
            Kind::Ingress => network::INGRESS,
            Kind::IngressClass => network::INGRESS_CLASS,
            Kind::NetworkPolicy => network::NETWORK_POLICY,
            Kind::ConfigMap => stored::CONFIG_MAP,
            Kind::Secret => stored::SECRET,
            Kind::ServiceAccount => stored::SERVICE_ACCOUNT,
            Kind::PersistentVolumeClaim => stored::CLAIM,
            Kind::PersistentVolume => stored::VOLUME,
            Kind::StorageClass => stored::STORAGE_CLASS,
            Kind::PriorityClass => stored::PRIORITY_CLASS,
            Kind::ResourceQuota => policy::QUOTA,
            Kind::PodDisruptionBudget => policy::DISRUPTION_BUDGET,
            Kind::RoleBinding => stored::ROLE_BINDING,
            Kind::Role | Kind::LimitRange => stored::CREATED_AT,
            _ => return None,
        })
    }

    /// Mirrors `decorateTable` and `printTable`.
    pub fn render<'v>(
        &self,
        objects: impl Iterator<Item = &'v Value>,
        style: Style,
        now: Now,
    ) -> String {
        let titles = self.titles.split(',').filter_map(|title| match title.strip_prefix('+') {
            Some(title) => style.wide.then_some(title),
            None => Some(title),
        });
        let mut table = String::new();
        if style.headers {
            let labels = style
                .label_columns
                .iter()
                .map(|key| key.rsplit('/').next().unwrap_or(key).to_uppercase());
            let titles = style
                .with_namespace
                .then_some("NAMESPACE")
                .into_iter()
                .chain(titles)
                .map(String::from);
            table =
                titles.chain(labels).chain(style.show_labels.then(|| "LABELS".into())).join("\t")
                    + "\n";
        }
        for object in objects {
            table += &self.row(object, style, now).into_iter().map(first_line).join("\t");
            table.push('\n');
        }
        Layout::TABLE.align(&table)
    }

    fn row(&self, object: &Value, style: Style, now: Now) -> Vec<String> {
        let (metadata, mut row) = (&object["metadata"], Vec::new());
        if style.with_namespace {
            row.push(metadata["namespace"].text().into());
        }
        let mut cells = (self.cells)(object, now).into_iter();
        for title in self.titles.split(',') {
            let cell = match title.trim_start_matches('+') {
                "NAME" if style.with_kind => {
                    Some(qualified_name(object) + stored::name_suffix(object))
                }
                "NAME" => Some([metadata["name"].text(), stored::name_suffix(object)].concat()),
                _ => cells.next(),
            };
            row.extend(cell.filter(|_| style.wide || !title.starts_with('+')));
        }
        let labels = metadata["labels"].map();
        row.extend(style.label_columns.iter().map(|key| labels[*key].text().into()));
        row.extend(style.show_labels.then(|| text::labels(labels)));
        row
    }
}

fn first_line(mut cell: String) -> String {
    if let Some(end) = cell.find(['\x0c', '\n', '\r']) {
        cell.replace_range(end.., "...");
    }
    escape_terminal(cell)
}
