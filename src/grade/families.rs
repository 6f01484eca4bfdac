//! Whether a `*` is precise in the name of a generated workload: only while its family, such as a
//! Deployment's ReplicaSets, has had no other member.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::cluster::split_handle;
use crate::outcome::Outcome;
use crate::value::Str;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Family {
    namespace: Str,
    kind: Str,
    /// With its final `-`.
    prefix: Str,
}

impl Family {
    /// The family of a generated name, and the name's number.
    pub fn of(namespace: &str, kind: &str, name: &str) -> Option<(Family, u32)> {
        let (prefix, number) = split_handle(name)?;
        Some((
            Family { namespace: namespace.into(), kind: kind.into(), prefix: prefix.into() },
            number,
        ))
    }

    fn has_head(&self, outcome: &Outcome) -> bool {
        let name = self.prefix.trim_end_matches('-');
        outcome.workloads.iter().any(|each| each.namespace == self.namespace && each.name == name)
    }
}

/// What a family has surely had since its head, such as the Deployment, was last created.
#[derive(Clone, Copy, Default)]
enum Size {
    #[default]
    Empty,
    /// The member of this number.
    One(u32),
    Several,
}

#[derive(Clone, Copy, Default)]
struct Past {
    size: Size,
    /// The highest number so far. Numbering goes on when a head is deleted and made again.
    highest: u32,
}

impl Past {
    fn has_several_with(self, numbers: &[u32]) -> bool {
        match self.size {
            Size::Empty => numbers.len() > 1 || numbers.iter().any(|it| *it > self.highest + 1),
            Size::One(only) => numbers.iter().any(|number| *number != only),
            Size::Several => true,
        }
    }
}

/// The families of the steps so far.
#[derive(Default)]
pub(super) struct Families(FxHashMap<Family, Past>);

/// The numbers in each family. A pod may still name an owner that is gone.
fn members(outcome: &Outcome) -> FxHashMap<Family, Vec<u32>> {
    let workloads = outcome.workloads.iter().map(|it| (&it.namespace, it.kind.name(), &it.name));
    let owners = outcome.pods.iter().filter_map(|pod| {
        pod.owner.as_ref().map(|owner| (&pod.namespace, owner.kind.as_str(), &owner.name))
    });
    let all =
        workloads.chain(owners.dedup()).filter_map(|(at, kind, name)| Family::of(at, kind, name));
    let mut members = FxHashMap::<_, Vec<_>>::default();
    all.unique().for_each(|(family, number)| members.entry(family).or_default().push(number));
    members
}

impl Families {
    /// Takes in the outcomes of the next step.
    pub fn watch(&mut self, outcomes: &[Outcome]) {
        let members = outcomes.iter().map(members).collect_vec();
        for family in members.iter().flat_map(FxHashMap::keys) {
            self.0.entry(family.clone()).or_default();
        }
        for (family, past) in &mut self.0 {
            let ways = members.iter().map(|all| all.get(family).map_or(&[][..], Vec::as_slice));
            past.size = match (past.size, ways.clone().all_equal_value()) {
                (_, Ok([])) if !outcomes.iter().any(|each| family.has_head(each)) => Size::Empty,
                _ if ways.clone().all(|numbers| past.has_several_with(numbers)) => Size::Several,
                (Size::Empty, Ok(&[only])) => Size::One(only),
                (size, _) => size,
            };
            // Where the outcomes differ, each is still judged by the numbers from before.
            if !matches!(past.size, Size::Empty) {
                past.highest = ways.flatten().copied().fold(past.highest, u32::max);
            }
        }
    }

    /// Those in `outcome`, which is of the latest step, that have had a second member.
    pub fn large_in(&self, outcome: &Outcome) -> Vec<Family> {
        let is_large = |(family, numbers): &(Family, Vec<u32>)| {
            self.0.get(family).copied().unwrap_or_default().has_several_with(numbers)
        };
        members(outcome).into_iter().filter(is_large).map(|(family, _)| family).collect()
    }
}
