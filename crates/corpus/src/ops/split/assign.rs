//! Which part each record goes to. Stored splits depend on every step here.
//!
//! Groups are laid in a row: stratum by stratum, the largest first within each, and otherwise in the order of
//! their seeded fingerprints. They are then dealt out one by one, each to the part that is furthest behind its
//! quota at that point of the row. So every stratum is shared out in proportion, and the groups of one record
//! at the end make the totals exact.

use super::joins::{Joins, Tie};
use super::parts::Quota;
use crate::ops::spill::{Sorted, SortedReader, Sorter, SpillError};

/// Takes each record's group and stratum, in input order.
pub(super) struct Assigner {
    /// `[group, stratum, position in the input]` for each record.
    members: Sorter<[u64; 3]>,
    joins: Joins,
    records: u64,
    /// For each sorter. At most two are alive at a time.
    memory: usize,
}

/// The part of each record.
pub struct Assignment {
    /// For each record, its position in the input, and its part in the lowest byte.
    parts: Sorted<[u64; 1]>,
    /// How many records each quota got.
    pub counts: Vec<u64>,
    pub groups: u64,
    pub largest_group: u64,
}

impl Assigner {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            members: Sorter::new(memory / 2),
            joins: Joins::new(memory / 2),
            records: 0,
            memory: memory / 2,
        }
    }

    /// Takes the fingerprints of the next record.
    pub(super) fn push(&mut self, group: u64, stratum: u64, tie: Option<Tie>) -> Result<(), SpillError> {
        if let Some(tie) = tie {
            self.joins.push(group, tie)?;
        }
        self.records += 1;
        self.members.push([group, stratum, self.records - 1])
    }

    pub(super) fn records(&self) -> u64 {
        self.records
    }

    /// `quotas` must add up to the records.
    pub(super) fn finish(self, quotas: &[Quota]) -> Result<Assignment, SpillError> {
        let row = lay_in_a_row(&joined(self.members, self.joins, self.memory)?, self.memory)?.finish()?;
        let mut dealer = Dealer { quotas, counts: vec![0; quotas.len()], dealt: 0, records: self.records };
        let (mut reader, mut parts) = (row.read()?, Sorter::new(self.memory));
        let (mut groups, mut largest_group) = (0, 0);
        while let Some(&[_, reversed_size, ..]) = reader.peek() {
            let size = !reversed_size;
            let part = dealer.deal(size) as u64;
            for _ in 0..size {
                if let Some([.., position]) = reader.next()? {
                    parts.push([position << 8 | part])?;
                }
            }
            (groups, largest_group) = (groups + 1, largest_group.max(size));
        }
        Ok(Assignment { parts: parts.finish()?, counts: dealer.counts, groups, largest_group })
    }
}

/// The members in order, with one fingerprint for all the groups that are joined.
fn joined(members: Sorter<[u64; 3]>, joins: Joins, memory: usize) -> Result<Sorted<[u64; 3]>, SpillError> {
    let (mut roots, members) = (joins.finish()?, members.finish()?);
    if roots.is_empty() {
        return Ok(members);
    }
    let (mut reader, mut renamed) = (members.read()?, Sorter::new(memory));
    while let Some([group, stratum, position]) = reader.next()? {
        renamed.push([roots.root_of(group), stratum, position])?;
    }
    renamed.finish()
}

/// `[stratum, reversed size of the group, group, position]` for each record. A group whose records differ in
/// stratum takes the least.
fn lay_in_a_row(members: &Sorted<[u64; 3]>, memory: usize) -> Result<Sorter<[u64; 4]>, SpillError> {
    let next_group = |reader: &mut SortedReader<[u64; 3]>| reader.next_group(|a, b| a[0] == b[0]);
    // The row ends with the stratum of the first group of one record, which is likely to have many such.
    let (mut ahead, mut last_stratum) = (members.read()?, None);
    while let (None, Some(([_, stratum, _], size))) = (last_stratum, next_group(&mut ahead)?) {
        last_stratum = (size == 1).then_some(stratum);
    }
    let first_stratum = last_stratum.map_or(0, |stratum| stratum.wrapping_add(1));

    ahead = members.read()?;
    let (mut behind, mut row) = (members.read()?, Sorter::new(memory));
    while let Some(([group, stratum, _], size)) = next_group(&mut ahead)? {
        for _ in 0..size {
            if let Some([.., position]) = behind.next()? {
                row.push([stratum.wrapping_sub(first_stratum), !size, group, position])?;
            }
        }
    }
    Ok(row)
}

struct Dealer<'a> {
    quotas: &'a [Quota],
    counts: Vec<u64>,
    dealt: u64,
    records: u64,
}

impl Dealer<'_> {
    /// The part for the next group: of those with room for it, or else of those that take a surplus, the one
    /// that is furthest behind. The earlier part wins a tie.
    fn deal(&mut self, size: u64) -> usize {
        self.dealt += size;
        let claim = |&part: &usize| {
            let (quota, count) = (self.quotas[part], self.counts[part]);
            let due = i128::from(quota.records) * i128::from(self.dealt);
            let has_room = count + size <= quota.records;
            let is_eligible = has_room || quota.takes_surplus && quota.records > 0;
            (has_room, is_eligible, due - i128::from(count) * i128::from(self.records))
        };
        let part = (0..self.quotas.len()).rev().max_by_key(claim).unwrap_or(0);
        self.counts[part] += size;
        part
    }
}

impl Assignment {
    /// The index of each record's quota, in input order.
    pub fn parts(&self) -> Result<impl Iterator<Item = Result<usize, SpillError>>, SpillError> {
        let mut reader = self.parts.read()?;
        Ok(std::iter::from_fn(move || {
            reader.next().map(|entry| entry.map(|[entry]| usize::from(entry as u8))).transpose()
        }))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::ops::fingerprint::fingerprint;
    use crate::ops::split::parts::SplitParts;
    use ninefold_core::random::Random;

    /// The part of each record, which is a group and a stratum.
    fn assign(records: &[(usize, usize)], parts: &str, seed: u64, memory: usize) -> Vec<usize> {
        let mut assigner = Assigner::new(memory);
        let print = |number: usize| fingerprint(seed, &(number as u64).to_le_bytes());
        records
            .iter()
            .for_each(|&(group, stratum)| assigner.push(print(group), print(stratum), None).unwrap());
        let quotas = parts.parse::<SplitParts>().unwrap().quotas(assigner.records()).unwrap();
        assigner.finish(&quotas).unwrap().parts().unwrap().map(Result::unwrap).collect()
    }

    fn count(assigned: &[usize], part: usize) -> usize {
        assigned.iter().filter(|&&other| other == part).count()
    }

    #[test]
    fn groups_stay_together_and_counts_are_exact_in_any_memory() {
        for seed in 0..6 {
            let mut random = Random::new(seed, 0);
            let records: Vec<_> =
                (0..2000).map(|_| random.below(1500)).map(|group| (group, (group % 97).isqrt())).collect();
            let assigned = assign(&records, "a=0.5,b=0.5,c=333", seed, 1 << 20);
            assert_eq!([0, 1, 2].map(|part| count(&assigned, part)), [834, 833, 333]);
            let mut homes = HashMap::new();
            assert!(
                records
                    .iter()
                    .zip(&assigned)
                    .all(|((group, _), part)| *homes.entry(group).or_insert(part) == part)
            );
            assert_eq!(assign(&records, "a=0.5,b=0.5,c=333", seed, 0), assigned);
        }
    }

    #[test]
    fn each_stratum_is_shared_out_to_within_a_record() {
        let records: Vec<_> = (0..3000).map(|group: usize| (group, group.isqrt())).collect();
        let assigned = assign(&records, "train=0.8,test=0.2", 1, 1 << 20);
        for stratum in 0..54 {
            let parts = &assigned[stratum * stratum..(stratum + 1) * (stratum + 1)];
            assert!((count(parts, 1) as f64 - 0.2 * parts.len() as f64).abs() <= 1.0, "stratum {stratum}");
        }
    }

    #[test]
    fn every_record_is_as_likely_to_be_drawn() {
        let (records, mut drawn) = (Vec::from_iter((0..10).map(|group| (group, 0))), [0; 10]);
        for seed in 0..1000 {
            let assigned = assign(&records, "sample=3", seed, 1 << 20);
            (0..10).for_each(|record| drawn[record] += usize::from(assigned[record] == 0));
        }
        assert!(drawn.iter().all(|times| (245..355).contains(times)), "{drawn:?}");
    }

    #[test]
    fn large_groups_come_as_near_as_they_can_and_never_overfill_a_sample() {
        let records: Vec<_> = (0..90).map(|record| (record / 30, 0)).collect();
        assert_eq!(count(&assign(&records, "train=0.8,test=0.2", 1, 0), 1), 30);
        assert_eq!(count(&assign(&records, "sample=59", 1, 0), 0), 30);
        assert_eq!(count(&assign(&records, "a=45,b=45", 1, 0), 2), 0);
    }
}
