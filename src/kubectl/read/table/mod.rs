//! The tables that the API server builds for `kubectl get`, and how kubectl lays them out.
//!
//! To add a kind, write its [`Table`] and name it in [`of`].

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

use super::align::{Layout, escape_terminal};
use super::item::Item;
use super::text;
use super::time::Now;
use crate::api::{Kind, keys};
use crate::cluster::Cluster;
use crate::value::Value;

/// One kind's columns. Mirrors its handler in `printers/internalversion`.
pub struct Table {
    /// The titles, with commas. One that starts with `+` is shown only by `-o wide`.
    titles: &'static str,
    /// A cell for each title but NAME.
    cells: fn(&Value, Now) -> Vec<String>,
}

/// Where a kind's cells come from.
pub enum Source {
    /// Pods are many, so theirs are read off the stored status.
    Pods,
    Manifests(Table),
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

pub fn of(kind: Kind) -> Option<Source> {
    Some(Source::Manifests(match kind {
        Kind::Pod => return Some(Source::Pods),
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
    }))
}

impl Source {
    /// Mirrors `decorateTable` and `printTable`.
    pub fn render<'i>(
        &self,
        kind: Kind,
        items: impl Iterator<Item = &'i Item>,
        style: Style,
        cluster: &Cluster,
    ) -> String {
        let titles = match self {
            Source::Pods => pod::TITLES,
            Source::Manifests(table) => table.titles,
        };
        let columns: Vec<_> = titles.split(',').map(|title| Column::new(title, style)).collect();
        let mut text = String::new();
        if style.headers {
            if style.with_namespace {
                add_cell(&mut text, "NAMESPACE");
            }
            for column in columns.iter().filter(|column| column.is_shown) {
                add_cell(&mut text, column.title);
            }
            for key in style.label_columns {
                add_cell(&mut text, &key.rsplit('/').next().unwrap_or(key).to_uppercase());
            }
            end_row(&mut text, style.show_labels.then_some("LABELS"));
        }
        let prefix = if style.with_kind { kind.singular_resource() + "/" } else { String::new() };
        for item in items {
            if style.with_namespace {
                add_cell(&mut text, item.namespace());
            }
            let mut cells = self.cells(item, style.wide, cluster).into_iter();
            for column in &columns {
                let cell = match column.title {
                    "NAME" => Some([&prefix, item.name(), name_suffix(item)].concat()),
                    _ => cells.next(),
                };
                cell.iter().filter(|_| column.is_shown).for_each(|cell| add_cell(&mut text, cell));
            }
            for key in style.label_columns {
                add_cell(&mut text, item.labels()[*key].text());
            }
            end_row(&mut text, style.show_labels.then(|| text::labels(item.labels())).as_deref());
        }
        Layout::TABLE.align(&escape_terminal(text))
    }

    fn cells(&self, item: &Item, wide: bool, cluster: &Cluster) -> Vec<String> {
        let now = Now(cluster.now().unix());
        match (self, item) {
            (Source::Manifests(table), _) => (table.cells)(&item.manifest(cluster), now),
            (Source::Pods, Item::Stored(pod)) => pod::cells(pod, wide, now, cluster),
            (Source::Pods, Item::Event(_)) => unreachable!("an event is no pod"),
        }
    }
}

struct Column {
    title: &'static str,
    is_shown: bool,
}

impl Column {
    fn new(title: &'static str, style: Style) -> Column {
        let wide_only = title.strip_prefix('+');
        Column { title: wide_only.unwrap_or(title), is_shown: style.wide || wide_only.is_none() }
    }
}

/// What follows the name of the default StorageClass.
fn name_suffix(item: &Item) -> &'static str {
    match item {
        Item::Stored(class)
            if class.kind() == Kind::StorageClass
                && keys::mark_default_class(&class.meta.annotations) =>
        {
            " (default)"
        }
        _ => "",
    }
}

/// Only a cell's first line is shown.
fn add_cell(text: &mut String, cell: &str) {
    match cell.bytes().position(|byte| matches!(byte, b'\x0c' | b'\n' | b'\r')) {
        Some(end) => text.extend([&cell[..end], "..."]),
        None => text.push_str(cell),
    }
    text.push('\t');
}

fn end_row(text: &mut String, last_cell: Option<&str>) {
    last_cell.into_iter().for_each(|cell| add_cell(text, cell));
    text.pop();
    text.push('\n');
}
