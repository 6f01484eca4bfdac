//! An outcome as table rows, without anything that Kubernetes picks at random.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smol_str::{ToSmolStr, format_smolstr};

use crate::outcome::group::{Group, group};
use crate::outcome::names::without_last_number;
use crate::outcome::{Outcome, PathRow, PodRow, ServiceRow, WorkloadRow, shown_owner};
use crate::scenario::Scenario;
use crate::value::Str;

pub type Cells = [Str; 8];

const HEADER: [&str; 8] =
    ["NAME", "NAMESPACE", "OWNER", "STATUS", "BORN", "NODE", "IMAGES", "LABELS"];

/// A workload, or some alike pods.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    /// Whether it is no pod, which sorts it after the pods, and its cells.
    pub what: (bool, Cells),
    pub count: u64,
}

impl Row {
    /// The cells to print under `header`.
    pub fn cells(&self, header: &Cells) -> Cells {
        let mut cells = self.what.1.clone();
        if self.count > 1 {
            cells[0] = format_smolstr!("{} x{}", cells[0], self.count);
        }
        if header[1].is_empty() {
            cells[1] = Str::default();
        }
        cells
    }
}

/// The column titles, blank for a column in which no row has anything to say.
pub fn header<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Cells {
    std::array::from_fn(|column| {
        let says_something = |row: &Row| match row.what.1[column].as_str() {
            "default" => HEADER[column] != "NAMESPACE",
            cell => !cell.is_empty(),
        };
        Str::new_static(if rows.clone().any(says_something) { HEADER[column] } else { "" })
    })
}

/// The sorted rows of an outcome.
pub fn of(outcome: &Outcome, nodes: &NodeNames) -> Vec<Row> {
    let pods = outcome.pods.iter().map(|pod| PodRow {
        name: without_last_number(&pod.name),
        node: pod.node.as_ref().map(|node| nodes.shown(node)),
        ..pod.clone()
    });
    let pods = group(pods).into_iter().map(|pods| pod_row(pods, nodes));
    let workloads = outcome.workloads.iter().map(workload_row);
    let services = outcome.endpoints.iter().flat_map(service_rows);
    let paths = outcome.path.iter().flat_map(path_rows);
    let mut rows = pods.chain(workloads).chain(services).chain(paths).sorted().collect_vec();
    // Groups that differ only in a hidden label fall together.
    rows.dedup_by(|later, earlier| {
        let alike = later.what == earlier.what;
        earlier.count += if alike { later.count } else { 0 };
        alike
    });
    rows
}

fn pod_row(Group { pod, count }: Group, nodes: &NodeNames) -> Row {
    let labels = pod.lasting_labels();
    let unready = pod.status == "Running" && !pod.ready;
    let node = match pod.node {
        _ if nodes.0.len() <= 1 => Str::default(),
        node => node.unwrap_or(Str::new_static("none")),
    };
    let cells = [
        pod.name,
        pod.namespace,
        shown_owner(pod.owner.as_ref()),
        if unready { Str::new_static("Running, not ready") } else { pod.status },
        pod.born.to_smolstr(),
        node,
        pod.images.join(",").into(),
        labels.into(),
    ];
    Row { what: (false, cells), count }
}

fn workload_row(workload: &WorkloadRow) -> Row {
    let desired =
        workload.desired.map(|count| format_smolstr!("desired {count}")).unwrap_or_default();
    let mut row = fact_row(workload.kind.name(), &workload.name, &workload.namespace, desired);
    row.what.1[2] = shown_owner(workload.owner.as_ref());
    row
}

fn service_rows(service: &ServiceRow) -> impl Iterator<Item = Row> {
    let names = service.pods.iter().map(without_last_number).sorted().dedup_with_count();
    let facts = names.map(|(count, name)| match count {
        1 => format_smolstr!("serves {name}"),
        _ => format_smolstr!("serves {name} x{count}"),
    });
    let facts = facts.pad_using(1, |_| Str::new_static("no endpoints"));
    facts.map(|fact| fact_row("Service", &service.service, &service.namespace, fact))
}

fn path_rows(path: &PathRow) -> [Row; 2] {
    [
        format_smolstr!("most pods {}", path.most_pods),
        format_smolstr!("fewest available {}", path.fewest_available),
    ]
    .map(|fact| fact_row(path.kind.name(), &path.name, &path.namespace, fact))
}

/// A row that says one thing, under STATUS.
fn fact_row(kind: &str, name: &str, namespace: &Str, fact: Str) -> Row {
    let mut cells = Cells::default();
    (cells[0], cells[1], cells[3]) = (format_smolstr!("{kind}/{name}"), namespace.clone(), fact);
    Row { what: (true, cells), count: 1 }
}

/// What to call each node. Which of several alike nodes a pod lands on is arbitrary.
pub struct NodeNames(FxHashMap<Str, Str>);

impl NodeNames {
    pub fn of(scenario: &Scenario) -> Self {
        let names = scenario.alike_nodes().into_iter().flat_map(|nodes| {
            let suffix = if nodes.len() > 1 { " or alike" } else { "" };
            let shown = format_smolstr!("{}{suffix}", nodes[0]);
            nodes.into_iter().map(move |node| (node.clone(), shown.clone()))
        });
        NodeNames(names.collect())
    }

    fn shown(&self, node: &Str) -> Str {
        self.0.get(node).unwrap_or(node).clone()
    }
}
