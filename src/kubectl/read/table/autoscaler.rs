//! The table of HorizontalPodAutoscalers.

use itertools::Itertools;

use super::Table;
use crate::kubectl::read::metric::Metric;
use crate::kubectl::read::text::{count, reference};

const SHOWN_METRICS: usize = 2;

pub const AUTOSCALER: Table = Table {
    titles: "NAME,REFERENCE,TARGETS,MINPODS,MAXPODS,REPLICAS,AGE",
    cells: |autoscaler, now| {
        let (spec, metrics) = (&autoscaler["spec"], Metric::all(autoscaler));
        let mut targets = metrics.iter().take(SHOWN_METRICS).map(cell).join(", ");
        if metrics.len() > SHOWN_METRICS {
            targets += &format!(" + {} more...", metrics.len() - SHOWN_METRICS);
        }
        let counts =
            [&spec["minReplicas"], &spec["maxReplicas"], &autoscaler["status"]["currentReplicas"]];
        [reference(&spec["scaleTargetRef"]), targets]
            .into_iter()
            .chain(counts.map(|number| count(number).to_string()))
            .chain([now.age(autoscaler)])
            .collect()
    },
};

/// Mirrors `formatHPAMetrics`.
fn cell(metric: &Metric) -> String {
    let both = format!("{}/{}", metric.level(), metric.target());
    match metric.kind {
        "Resource" | "ContainerResource" => format!("{}: {both}", metric.source["name"].text()),
        "Object" | "External" if metric.is_average() => both + " (avg)",
        _ => both,
    }
}
