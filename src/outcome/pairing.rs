//! The best assignment of predicted rows to groups of alike pods.
//!
//! This is a maximum-weight flow, so its cost does not depend on how large the counts are.

use std::cmp::Reverse;

/// A row and a group that may be paired.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub row: usize,
    pub group: usize,
    /// What one pod paired along this link is worth; above zero.
    pub weight: i64,
    /// How many pods are paired along it.
    pub paired: u64,
}

/// An assignment, and what it leaves over on both sides.
#[derive(Debug)]
pub struct Pairing {
    pub links: Vec<Link>,
    /// Per row, how much of its count found no pod.
    pub spare_rows: Vec<u64>,
    /// Per group, how many of its pods found no row.
    pub spare_groups: Vec<u64>,
}

/// The most that a path from a row with some count to spare gains on its way to a node.
#[derive(Clone, Copy)]
struct Reached {
    gain: i64,
    by_link: Option<usize>,
}

impl Pairing {
    /// Pairs rows and groups of these counts so that the total weight is greatest.
    pub fn best(rows: Vec<u64>, groups: Vec<u64>, mut links: Vec<Link>) -> Pairing {
        let unambiguous = links.is_sorted_by(|earlier, later| earlier.row < later.row);
        links.sort_by_key(|link| Reverse(link.weight));
        let mut pairing = Pairing { links, spare_rows: rows, spare_groups: groups };
        if unambiguous {
            // No row has a choice, so each group simply takes its best rows.
            pairing.pair_directly(0);
            return pairing;
        }
        let mut gain = pairing.links.first().map(|link| link.weight);
        while let Some(best) = gain {
            pairing.pair_directly(best);
            gain = pairing.augment();
        }
        pairing
    }

    /// Whether nothing is left over on either side.
    pub fn is_perfect(&self) -> bool {
        self.spare_rows.iter().chain(&self.spare_groups).all(|&spare| spare == 0)
    }

    fn pair_directly(&mut self, least_weight: i64) {
        for link in self.links.iter_mut().take_while(|link| link.weight >= least_weight) {
            let count = self.spare_rows[link.row].min(self.spare_groups[link.group]);
            link.paired += count;
            self.spare_rows[link.row] -= count;
            self.spare_groups[link.group] -= count;
        }
    }

    /// Re-pairs along the path that gains most (Bellman-Ford), and returns its gain per pod.
    fn augment(&mut self) -> Option<i64> {
        let start = Reached { gain: 0, by_link: None };
        let mut rows: Vec<_> = self.spare_rows.iter().map(|&n| (n > 0).then_some(start)).collect();
        let mut groups = vec![None; self.spare_groups.len()];
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for (at, link) in self.links.iter().enumerate() {
                improved |= relax(rows[link.row], &mut groups[link.group], link.weight, at);
                if link.paired > 0 {
                    improved |= relax(groups[link.group], &mut rows[link.row], -link.weight, at);
                }
            }
        }
        let open = (0..groups.len()).filter(|&group| self.spare_groups[group] > 0);
        let ends = open.filter_map(|group| Some((group, groups[group]?.gain)));
        let (end, gain) = ends.max_by_key(|&(_, gain)| gain).filter(|&(_, gain)| gain > 0)?;

        let (mut made, mut undone, mut group) = (Vec::new(), Vec::new(), end);
        let first_row = loop {
            let at = groups[group]?.by_link?;
            made.push(at);
            let row = self.links[at].row;
            let Some(back) = rows[row]?.by_link else { break row };
            undone.push(back);
            group = self.links[back].group;
        };
        let room = self.spare_rows[first_row].min(self.spare_groups[end]);
        let count = undone.iter().map(|&at| self.links[at].paired).fold(room, u64::min);
        made.iter().for_each(|&at| self.links[at].paired += count);
        undone.iter().for_each(|&at| self.links[at].paired -= count);
        self.spare_rows[first_row] -= count;
        self.spare_groups[end] -= count;
        Some(gain)
    }
}

fn relax(from: Option<Reached>, to: &mut Option<Reached>, weight: i64, link: usize) -> bool {
    let Some(gain) = from.map(|from| from.gain + weight) else { return false };
    let better = to.is_none_or(|known| gain > known.gain);
    if better {
        *to = Some(Reached { gain, by_link: Some(link) });
    }
    better
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(row: usize, group: usize, weight: i64) -> Link {
        Link { row, group, weight, paired: 0 }
    }

    fn by_trying_everything(rows: &mut [u64], groups: &mut [u64], links: &[Link]) -> i64 {
        let Some((link, rest)) = links.split_first() else { return 0 };
        let totals = (0..=rows[link.row].min(groups[link.group])).map(|count| {
            rows[link.row] -= count;
            groups[link.group] -= count;
            let total = count as i64 * link.weight + by_trying_everything(rows, groups, rest);
            rows[link.row] += count;
            groups[link.group] += count;
            total
        });
        totals.max().unwrap()
    }

    #[test]
    fn a_loose_row_gives_way_to_a_precise_one_whatever_the_counts() {
        let many = 2_000_000_000;
        let links = vec![link(0, 0, 1), link(0, 1, 1), link(1, 0, 1)];
        assert!(Pairing::best(vec![many, many], vec![many, many], links).is_perfect());
    }

    #[test]
    fn no_other_assignment_weighs_more() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..3000 {
            let mut counts = || (0..random.usize(1..5)).map(|_| random.u64(0..4)).collect();
            let (mut rows, mut groups): (Vec<u64>, Vec<u64>) = (counts(), counts());
            let links: Vec<Link> = itertools::iproduct!(0..rows.len(), 0..groups.len())
                .map(|(row, group)| link(row, group, random.i64(-4..6)))
                .filter(|link| link.weight > 0)
                .collect();
            let found = Pairing::best(rows.clone(), groups.clone(), links.clone());
            let total: i64 = found.links.iter().map(|link| link.paired as i64 * link.weight).sum();
            assert_eq!(total, by_trying_everything(&mut rows, &mut groups, &links), "{found:?}");
        }
    }
}
