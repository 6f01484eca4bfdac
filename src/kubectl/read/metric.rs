//! An autoscaler's metrics as `get` and `describe` both show them.

use super::text::or;
use crate::value::Value;

pub struct Metric<'a> {
    /// `Resource`, `Pods` and so on.
    pub kind: &'a str,
    /// The field of the spec that goes with the kind.
    pub source: &'a Value,
    pub current: &'a Value,
}

impl<'a> Metric<'a> {
    pub fn all(autoscaler: &'a Value) -> Vec<Metric<'a>> {
        let mut measured = autoscaler["status"]["currentMetrics"].items().iter();
        let metrics = autoscaler["spec"]["metrics"].items().iter().map(|metric| {
            let kind = metric["type"].text();
            let field = metric.map().iter().find(|(key, _)| key.eq_ignore_ascii_case(kind));
            let field = field.map_or("", |(key, _)| key);
            let status = measured.next().unwrap_or(&Value::Null);
            Metric { kind, source: &metric[field], current: &status[field]["current"] }
        });
        metrics.collect()
    }

    pub fn is_average(&self) -> bool {
        !self.source["target"]["averageValue"].is_null()
    }

    pub fn target(&self) -> String {
        self.amount(&self.source["target"])
    }

    pub fn level(&self) -> String {
        or(self.amount(self.current), "<unknown>")
    }

    fn amount(&self, holder: &Value) -> String {
        match holder["averageUtilization"].as_int() {
            _ if self.is_average() => holder["averageValue"].text().into(),
            Some(percent) => format!("{percent}%"),
            None => holder["value"].text().into(),
        }
    }
}
