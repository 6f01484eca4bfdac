//! What holds a recommendation back: stabilisation windows, rates of change, and the bounds.

use super::reading::bounds;
use crate::cluster::{AutoscalerMemory, Object};
use crate::value::Value;

/// `--horizontal-pod-autoscaler-downscale-stabilization`.
const SCALE_DOWN_WINDOW: i64 = 300;

/// A condition's reason and message.
pub type Note = (&'static str, &'static str);

/// An autoscaler's spec and memory at one reading of the clock.
pub struct Limits<'a> {
    pub autoscaler: &'a Object,
    pub memory: &'a AutoscalerMemory,
    pub now: i64,
    pub current: i64,
}

impl Limits<'_> {
    fn behavior(&self) -> &Value {
        &self.autoscaler.content["spec"]["behavior"]
    }

    /// The windows for scaling up and down.
    fn windows(&self) -> [i64; 2] {
        let window = |way: &str| self.behavior()[way]["stabilizationWindowSeconds"].as_int();
        [window("scaleUp").unwrap_or(0), window("scaleDown").unwrap_or(SCALE_DOWN_WINDOW)]
    }

    /// How long a recommendation, and a change of size, can still matter.
    pub fn lifetimes(&self) -> [i64; 2] {
        let ways = self.behavior().map().iter();
        let periods = ways.flat_map(|(_, way)| way["policies"].items());
        let longest = periods.filter_map(|policy| policy["periodSeconds"].as_int()).max();
        let [up, down] = self.windows();
        [up.max(down), longest.unwrap_or(0)]
    }

    /// Mirrors `stabilizeRecommendation` and `stabilizeRecommendationWithBehaviors`.
    pub fn stabilize(&self, wanted: i64) -> (i64, Note) {
        let within = |window| {
            let recent = self.memory.recommended.iter();
            recent.filter(move |(_, at)| self.now - at < window).map(|(size, _)| *size)
        };
        let [up, down] = self.windows();
        let (lowest, highest) =
            (within(up).fold(wanted, i64::min), within(down).fold(wanted, i64::max));
        let is_plain = self.behavior().is_null();
        let size = if is_plain { highest } else { self.current.clamp(lowest, highest) };
        let note = if size == wanted {
            ("ReadyForNewScale", "recommended size matches current size")
        } else if is_plain || wanted < self.current {
            (
                "ScaleDownStabilized",
                "recent recommendations were higher than current one, applying the highest recent recommendation",
            )
        } else {
            (
                "ScaleUpStabilized",
                "recent recommendations were lower than current one, applying the lowest recent recommendation",
            )
        };
        (size, note)
    }

    /// Mirrors `convertDesiredReplicasWithRules` and `convertDesiredReplicasWithBehaviorRate`.
    pub fn restrain(&self, wanted: i64) -> (i64, Note) {
        let [least, most] = bounds(self.autoscaler);
        let (floor, ceiling) = match self.behavior() {
            Value::Null => (0, (2 * self.current).max(4)),
            behavior => {
                (self.reach(&behavior["scaleDown"], -1), self.reach(&behavior["scaleUp"], 1))
            }
        };
        let size = wanted.clamp(floor.max(least), ceiling.min(most));
        let note = match size {
            _ if size == wanted => {
                ("DesiredWithinRange", "the desired count is within the acceptable range")
            }
            _ if wanted > size && size == most => (
                "TooManyReplicas",
                "the desired replica count is more than the maximum replica count",
            ),
            _ if wanted > size => (
                "ScaleUpLimit",
                "the desired replica count is increasing faster than the maximum scale rate",
            ),
            _ if size == least => (
                "TooFewReplicas",
                "the desired replica count is less than the minimum replica count",
            ),
            _ => (
                "ScaleDownLimit",
                "the desired replica count is decreasing faster than the maximum scale rate",
            ),
        };
        (size, note)
    }

    /// The furthest size that one direction's policies allow; `sign` is 1 for up and -1 for down.
    fn reach(&self, rules: &Value, sign: i64) -> i64 {
        let steps = rules["policies"].items().iter().map(|policy| {
            let [value, period] =
                ["value", "periodSeconds"].map(|key| policy[key].as_int().unwrap_or(0));
            let changes = self.memory.changes.iter().filter(|(_, at)| self.now - at < period);
            let start = self.current - changes.map(|(change, _)| change).sum::<i64>();
            let scaled = start as f64 * (1.0 + (sign * value) as f64 / 100.0);
            let size = match policy["type"].text() {
                "Pods" => start + sign * value,
                _ if sign > 0 => scaled.ceil() as i64,
                _ => scaled as i64,
            };
            (size - self.current) * sign
        });
        let step = match rules["selectPolicy"].text() {
            "Disabled" => None,
            "Min" => steps.min(),
            _ => steps.max(),
        };
        self.current + sign * step.unwrap_or(0).max(0)
    }
}
