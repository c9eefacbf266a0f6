//! Groups that must stay together because one record belongs to both.
//!
//! A record's group is that of its solution grid. But a puzzle that is not unique may come with several stated
//! solutions, and a unique one may state a wrong one.

use std::collections::HashMap;

use crate::ops::spill::{Sorter, SpillError};

/// What else a record belongs to, beside its group.
#[derive(Clone, Copy)]
pub(super) enum Tie {
    /// The group of the wrong solution that it states.
    Group(u64),
    /// Its puzzle, which is not unique.
    Puzzle(u64),
}

pub(super) struct Joins {
    /// `[puzzle, group]` for each record that is not unique. Few of them join anything.
    puzzles: Sorter<[u64; 2]>,
    roots: Roots,
}

/// For each group that has joined a lesser one, such a one. Following them leads to the least.
#[derive(Default)]
pub(super) struct Roots(HashMap<u64, u64>);

impl Joins {
    pub(super) fn new(memory: usize) -> Self {
        Self { puzzles: Sorter::new(memory), roots: Roots::default() }
    }

    pub(super) fn push(&mut self, group: u64, tie: Tie) -> Result<(), SpillError> {
        match tie {
            Tie::Group(other) => self.roots.join(group, other),
            Tie::Puzzle(puzzle) => self.puzzles.push([puzzle, group])?,
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Roots, SpillError> {
        let sorted = self.puzzles.finish()?;
        let mut reader = sorted.read()?;
        while let Some([puzzle, group]) = reader.next()? {
            if let Some(&[next_puzzle, next_group]) = reader.peek()
                && next_puzzle == puzzle
            {
                self.roots.join(group, next_group);
            }
        }
        Ok(self.roots)
    }
}

impl Roots {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The least of the groups that `group` is joined to, itself included.
    pub(super) fn root_of(&mut self, mut group: u64) -> u64 {
        while let Some(&parent) = self.0.get(&group) {
            // Halving the path keeps long chains quick.
            let next = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(group, next);
            group = next;
        }
        group
    }

    fn join(&mut self, one: u64, other: u64) {
        let (one, other) = (self.root_of(one), self.root_of(other));
        if one != other {
            self.0.insert(one.max(other), one.min(other));
        }
    }
}
