//! Following a change of `replicas`, in proportion where several ReplicaSets are active.

use std::cmp::Reverse;

use smol_str::ToSmolStr;

use super::{Pass, available, size};
use crate::api::keys;
use crate::cluster::{Object, Rule, ScaleCause};
use crate::value::Map;

fn number(set: &Object, annotation: &str) -> Option<i64> {
    set.meta.annotations[annotation].text().parse::<i32>().ok().map(i64::from)
}

/// The Deployment's `replicas` when it last sized this set.
pub fn sized_for(set: &Object) -> Option<i64> {
    number(set, keys::DESIRED_REPLICAS)
}

impl Pass<'_> {
    pub(super) fn most_replicas(&self) -> i64 {
        self.replicas + self.strategy.max_surge
    }

    /// Mirrors `SetReplicasAnnotations`.
    pub(super) fn note_sizing(&self, annotations: &mut Map) {
        for (key, count) in
            [(keys::DESIRED_REPLICAS, self.replicas), (keys::MAX_REPLICAS, self.most_replicas())]
        {
            let text = count.to_smolstr();
            if annotations[key].text() != text {
                annotations.insert(key, text);
            }
        }
    }

    /// Tells whether the size changed. If not, the annotations stay too, as upstream.
    pub(super) fn resize(&mut self, at: usize, to: i64, cause: ScaleCause) -> bool {
        let changes = size(&self.sets[at]) != to;
        if changes {
            self.write_size(at, to, cause);
        }
        changes
    }

    /// Mirrors `scaleReplicaSet`.
    fn write_size(&mut self, at: usize, to: i64, cause: ScaleCause) {
        let mut set = Object::clone(&self.sets[at]);
        let from = size(&set);
        self.note_sizing(&mut set.meta.annotations);
        if from != to {
            set.set_spec_field("replicas", to);
            self.update_set(at, set, Rule::Scaled { from, to, cause });
        } else if set.meta.annotations != self.sets[at].meta.annotations {
            self.update_set(at, set, Rule::Bookkeeping);
        }
    }

    /// Mirrors `scale`.
    pub(super) fn scale(&mut self) {
        let active: Vec<_> = (0..self.sets.len()).filter(|at| size(&self.sets[*at]) > 0).collect();
        if active.len() <= 1 {
            if let Some(only) = active.first().copied().or(self.new).or(self.old().next_back()) {
                self.resize(only, self.replicas, ScaleCause::Replicas);
            }
        } else if self.new.is_some_and(|at| self.is_saturated(&self.sets[at])) {
            for at in self.old() {
                self.resize(at, 0, ScaleCause::Replicas);
            }
        } else if self.strategy.rolling {
            self.scale_in_proportion(active);
        }
    }

    fn is_saturated(&self, set: &Object) -> bool {
        size(set) == self.replicas
            && sized_for(set) == Some(self.replicas)
            && available(set) == self.replicas
    }

    fn scale_in_proportion(&mut self, mut active: Vec<usize>) {
        let allowed = if self.replicas > 0 { self.most_replicas() } else { 0 };
        let to_add = allowed - self.total_size();
        // The largest first; among equals, growth favours the newest and shrinking hits the oldest.
        if to_add > 0 {
            active.reverse();
        }
        active.sort_by_key(|at| Reverse(size(&self.sets[*at])));
        let mut left = to_add;
        let mut sizes = Vec::new();
        for set in active.iter().map(|at| &self.sets[*at]) {
            let share = match left {
                0 => 0,
                _ if to_add > 0 => self.fair_change(set).min(left),
                _ => self.fair_change(set).max(left),
            };
            left -= share;
            sizes.push(size(set) + share);
        }
        sizes[0] = (sizes[0] + left).max(0);
        for (at, to) in active.into_iter().zip(sizes) {
            self.write_size(at, to, ScaleCause::Proportional);
        }
    }

    /// Mirrors `getReplicaSetFraction`.
    fn fair_change(&self, set: &Object) -> i64 {
        let earlier_most = number(set, keys::MAX_REPLICAS)
            .filter(|most| *most != 0)
            .unwrap_or(self.status.replicas.into());
        match (self.replicas, earlier_most) {
            (0, _) => -size(set),
            (_, 0) => 0,
            _ => {
                (size(set) as f64 * self.most_replicas() as f64 / earlier_most as f64).round()
                    as i64
                    - size(set)
            }
        }
    }
}
