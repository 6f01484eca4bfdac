//! Who owns what, drawn as a tree, and how a step's outcomes differ.

use std::collections::BTreeMap;
use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::{GENERATED_LABELS, digest};
use crate::outcome::difference::{Line, Side};
use crate::outcome::names::without_last_number;
use crate::outcome::table::Columns;
use crate::outcome::{Outcome, Owner, PodRow, WorkloadRow, shown_labels, shown_owner};
use crate::report::Palette;

/// More alike pods than this share a line.
const MOST_ALIKE: usize = 5;

/// How much is drawn after a command. `tree` draws all.
pub const BRIEF: Extent = Extent { rows: 40, outcomes: 4 };
pub const FIRST: Extent = Extent { outcomes: 1, ..BRIEF };
pub const WHOLE: Extent = Extent { rows: usize::MAX, outcomes: usize::MAX };

#[derive(Clone, Copy)]
pub struct Extent {
    rows: usize,
    outcomes: usize,
}

pub struct View {
    pub extent: Extent,
    pub shows_nodes: bool,
    pub palette: Palette,
}

/// The labels that no controller adds.
pub fn own_labels(pod: &PodRow) -> impl Iterator<Item = (&str, &str)> {
    pod.labels.texts().filter(|(key, _)| !GENERATED_LABELS.contains(key))
}

/// A namespace, and the kind and name of an owner in it.
type Parent<'a> = Option<(&'a str, &'a str, &'a str)>;

enum Branch<'a> {
    Workload(&'a WorkloadRow),
    Pods(&'a [PodRow]),
}

impl View {
    /// The first outcome's tree, and each other outcome as its difference from the first.
    pub fn draw(&self, outcomes: &[Outcome]) -> String {
        let (count, mut out) = (outcomes.len(), String::new());
        if count > 1 {
            let _ =
                writeln!(out, "{count} outcomes: a real cluster may be in any of them. Outcome 1:");
        }
        self.write_tree(&mut out, &outcomes[0]);
        for (outcome, number) in outcomes.iter().zip(1..).take(self.extent.outcomes).skip(1) {
            let _ = writeln!(out, "Outcome {number}, against outcome 1:");
            self.palette.write_lines(&mut out, "  ", &self.differences(&outcomes[0], outcome));
        }
        if count > self.extent.outcomes {
            out.push_str("`tree` shows the other outcomes.\n");
        }
        out
    }

    fn write_tree(&self, out: &mut String, outcome: &Outcome) {
        let Outcome { pods, workloads, .. } = outcome;
        let present: FxHashSet<Parent> = workloads.iter().map(as_parent).collect();
        let mut children: FxHashMap<Parent, Vec<Branch>> = FxHashMap::default();
        let mut add = |parent, branch| {
            let parent = if present.contains(&parent) { parent } else { None };
            children.entry(parent).or_default().push(branch);
        };
        for workload in workloads {
            add(parent(&workload.namespace, &workload.owner), Branch::Workload(workload));
        }
        let are_alike = |a: &PodRow, b: &PodRow| {
            without_last_number(&a.name) == without_last_number(&b.name)
                && *a == PodRow { name: a.name.clone(), born: a.born, ..b.clone() }
        };
        for alike in pods.chunk_by(are_alike) {
            for pods in alike.chunks(if alike.len() > MOST_ALIKE { alike.len() } else { 1 }) {
                add(parent(&pods[0].namespace, &pods[0].owner), Branch::Pods(pods));
            }
        }
        let (total, mut rows) = (children.values().map(Vec::len).sum::<usize>(), Vec::new());
        self.add_rows(&mut rows, &mut children, None, "");
        let columns = Columns::fitting(&rows);
        for row in &rows {
            out.push_str("  ");
            columns.write(out, row);
            out.push('\n');
        }
        if total == 0 {
            out.push_str("  no pods, no workloads\n");
        } else if total > rows.len() {
            let _ = writeln!(out, "  and {} more rows; `tree` shows them", total - rows.len());
        }
    }

    fn add_rows<'a>(
        &self,
        rows: &mut Vec<[String; 5]>,
        children: &mut FxHashMap<Parent<'a>, Vec<Branch<'a>>>,
        parent: Parent<'a>,
        margin: &str,
    ) {
        let branches = children.remove(&parent).unwrap_or_default();
        for (at, branch) in branches.iter().enumerate() {
            if rows.len() >= self.extent.rows {
                return;
            }
            let (twig, below) = match parent {
                None => ("", ""),
                _ if at + 1 == branches.len() => ("└─ ", "   "),
                _ => ("├─ ", "│  "),
            };
            let mut row = match branch {
                Branch::Workload(workload) => workload_cells(workload),
                Branch::Pods([pod]) => self.pod_cells(&pod.name, pod),
                Branch::Pods(all) => self.pod_cells(
                    &format!("{} x{}", without_last_number(&all[0].name), all.len()),
                    &all[0],
                ),
            };
            if let (None, Branch::Pods([pod, ..])) = (parent, branch) {
                let _ = write!(row[0], " (owner: {})", shown_owner(pod.owner.as_ref()));
            }
            row[0].insert_str(0, &format!("{margin}{twig}"));
            rows.push(row);
            if let Branch::Workload(workload) = branch {
                self.add_rows(rows, children, as_parent(workload), &format!("{margin}{below}"));
            }
        }
    }

    fn pod_cells(&self, name: &str, pod: &PodRow) -> [String; 5] {
        let unready = if pod.status == "Running" && !pod.ready { ", not ready" } else { "" };
        let node = pod.node.as_ref().filter(|_| self.shows_nodes).map(ToString::to_string);
        [
            in_namespace(name, &pod.namespace),
            format!("{}{unready}", pod.status),
            node.unwrap_or_default(),
            pod.images.join(","),
            shown_labels(own_labels(pod)),
        ]
    }

    fn differences(&self, first: &Outcome, other: &Outcome) -> Vec<Line> {
        let mut surplus: BTreeMap<String, i64> = BTreeMap::new();
        for (outcome, sign) in [(first, -1), (other, 1)] {
            let pods = outcome.pods.iter().map(|pod| {
                let cells = self.pod_cells(&without_last_number(&pod.name), pod);
                (cells, format!("owner: {}  born: {}", shown_owner(pod.owner.as_ref()), pod.born))
            });
            let workloads = outcome.workloads.iter().map(|workload| {
                (
                    workload_cells(workload),
                    format!("owner: {}", shown_owner(workload.owner.as_ref())),
                )
            });
            let rows = pods.chain(workloads).map(|(cells, more)| {
                cells.iter().chain([&more]).filter(|cell| !cell.is_empty()).join("  ")
            });
            let refusal =
                outcome.rejected.then(|| format!("refused: {}", outcome.message.trim_end()));
            rows.chain(refusal).for_each(|row| *surplus.entry(row).or_default() += sign);
        }
        let lines =
            surplus.into_iter().filter(|(_, count)| *count != 0).map(|(text, count)| Line {
                side: if count < 0 { Side::Predicted } else { Side::Actual },
                text: if count.abs() > 1 { format!("{text}  x{}", count.abs()) } else { text },
            });
        let same = |_| Line { side: Side::Both, text: "the same pods, arranged otherwise".into() };
        lines.sorted_by_key(|line| line.side).pad_using(1, same).collect()
    }
}

fn parent<'a>(namespace: &'a str, owner: &'a Option<Owner>) -> Parent<'a> {
    owner.as_ref().map(|owner| (namespace, owner.kind.as_str(), owner.name.as_str()))
}

fn as_parent(workload: &WorkloadRow) -> Parent<'_> {
    Some((&workload.namespace, workload.kind.name(), &workload.name))
}

fn workload_cells(workload: &WorkloadRow) -> [String; 5] {
    let name = format!("{}/{}", workload.kind.name(), workload.name);
    let mut cells: [String; 5] = Default::default();
    cells[0] = in_namespace(&name, &workload.namespace);
    cells[1] = workload.desired.map_or(String::new(), |count| format!("desired {count}"));
    cells
}

fn in_namespace(name: &str, namespace: &str) -> String {
    if namespace == "default" { name.into() } else { format!("{name} -n {namespace}") }
}

/// Equal for outcomes that differ only in the last `#N` of pods.
pub fn likeness(outcome: &Outcome) -> (u64, u64) {
    let pods = outcome
        .pods
        .iter()
        .map(|pod| PodRow { name: without_last_number(&pod.name), ..pod.clone() });
    (pods.map(|pod| digest(&pod)).fold(0, u64::wrapping_add), digest(&outcome.workloads))
}
