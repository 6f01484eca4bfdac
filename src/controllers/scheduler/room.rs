//! Resources and host ports: whether a pod fits a node, and how well.

use super::filter::Objection;
use super::topology::Scene;
use crate::cluster::{Needs, Object, Room};

/// Stands for room without a limit, of which any pods take a share too small to tell.
const UNLIMITED: i128 = 1 << 70;

/// What a node can hold, and what its pods have taken.
#[derive(Clone, Copy, Hash)]
pub struct Load {
    room: [i128; 3],
    requested: [i128; 3],
    assumed: [i128; 2],
    has_port_clash: bool,
}

pub fn capacity(node: &Object) -> [i128; 3] {
    let Room { cpu, memory, pods } = node.node_status().room;
    [cpu, memory, pods].map(|limit| limit.unwrap_or(UNLIMITED))
}

pub fn is_limited(node: &Object) -> bool {
    node.node_status().room != Room::default()
}

/// Whether the scores for load can set this node apart.
pub fn is_scored(node: &Object) -> bool {
    Load::empty(node).is_scored()
}

pub fn loads(scene: &Scene) -> Vec<Load> {
    let mut loads: Vec<_> = scene.nodes.iter().map(|node| Load::empty(node)).collect();
    let needs = scene.pod.pod_spec().needs();
    if !needs.ports.is_empty() || scene.nodes.iter().any(|node| is_limited(node)) {
        for (at, resident) in scene.residents() {
            loads[*at].add(resident.pod_spec().needs(), 1, needs);
        }
    }
    loads
}

impl Load {
    pub fn empty(node: &Object) -> Load {
        Load { room: capacity(node), requested: [0; 3], assumed: [0; 2], has_port_clash: false }
    }

    pub fn is_unlimited(&self) -> bool {
        self.room == [UNLIMITED; 3]
    }

    pub fn is_scored(&self) -> bool {
        self.room[..2] != [UNLIMITED; 2]
    }

    /// Counts `copies` of a resident, as they bear on a newcomer.
    pub fn add(&mut self, resident: &Needs, copies: u32, newcomer: &Needs) {
        for at in (0..3).filter(|at| self.room[*at] != UNLIMITED) {
            self.requested[at] += resident.requests[at] * i128::from(copies);
            if at < 2 {
                self.assumed[at] += resident.assumed[at] * i128::from(copies);
            }
        }
        self.has_port_clash |= copies > 0 && resident.clashes(newcomer);
    }

    /// For CPU, memory and pod slots, whether too little is left (`fitsRequest`).
    pub fn shortages(&self, needs: &Needs) -> [bool; 3] {
        let wanted = needs.requests;
        [0, 1, 2].map(|at| wanted[at] > 0 && wanted[at] > self.room[at] - self.requested[at])
    }

    pub fn has_port_clash(&self) -> bool {
        self.has_port_clash
    }

    pub fn objection(&self, needs: &Needs) -> Option<Objection> {
        if self.has_port_clash {
            return Some(Objection::Ports);
        }
        let short = self.shortages(needs);
        (short != [false; 3] || !needs.devices.is_empty()).then(|| Objection::Room {
            short,
            for_good: !needs.devices.is_empty()
                || (0..2).any(|at| needs.requests[at] > self.room[at]),
        })
    }

    /// The sum of `leastResourceScorer` and `balancedResourceScorer`, whose weights are 1.
    pub fn score(&self, needs: &Needs) -> i64 {
        let free = |at: usize| match self.room[at] {
            UNLIMITED => 99,
            room => (room - self.assumed[at] - needs.assumed[at]).max(0) * 100 / room.max(1),
        };
        let least_allocated = ((free(0) + free(1)) / 2) as i64;
        if needs.requests[..2] == [0, 0] {
            return least_allocated;
        }
        let share = |at: usize| {
            ((self.requested[at] + needs.requests[at]) as f64 / self.room[at] as f64).min(1.0)
        };
        least_allocated + ((1.0 - ((share(0) - share(1)) / 2.0).abs()) * 100.0) as i64
    }
}
