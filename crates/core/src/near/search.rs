//! Adds all but the last clue of a move in every way, and leaves the last to the sieve.

use std::ops::{ControlFlow, Range};

use super::clue_set::{ClueSet, clue, with_clue};
use super::moves::{Move, MovePart};
use super::sieve::{Neighbour, Sieve};
use crate::grid::{CellSet, Grid};

/// How many unrelated stems go through the sieve together.
const MOST_STEMS: usize = 1024;

/// Gets each run of neighbours, which may be empty, every few milliseconds. It can end the search.
type Receive<'a> = dyn FnMut(&[Neighbour]) -> ControlFlow<()> + 'a;

/// A reusable search for neighbours. Give each thread its own.
#[derive(Debug, Default)]
pub struct NeighbourSearch {
    sieve: Sieve,
}

impl NeighbourSearch {
    /// Finds the neighbours in some [parts](Move::parts) of a move. Their order depends on nothing else.
    pub fn search(
        &mut self,
        puzzle: &Grid,
        step: Move,
        parts: Range<u128>,
        receive: &mut Receive,
    ) -> ControlFlow<()> {
        for part in parts.map_while(|number| step.part(puzzle, number)) {
            self.add_clues(&part, !step.same_cells, receive)?;
            // A part may have no stem at all, and the caller must still be able to stop.
            receive(&[])?;
        }
        receive(&self.sieve.finish())
    }

    /// All neighbours of a puzzle.
    pub(crate) fn all(&mut self, puzzle: &Grid, step: Move) -> Vec<Neighbour> {
        let mut all = Vec::new();
        let _ = self.search(puzzle, step, 0..step.parts(puzzle), &mut |found| {
            all.extend_from_slice(found);
            ControlFlow::Continue(())
        });
        all
    }

    /// `is_wide` says that there are enough siblings to fill a batch by themselves.
    fn add_clues(&mut self, part: &MovePart, is_wide: bool, receive: &mut Receive) -> ControlFlow<()> {
        let MovePart { rest, add, mut allowed, first_cells } = *part;
        if add <= 1 {
            if add == 0 {
                // To add no clue is to add one that is there.
                allowed = ClueSet::default();
                rest.givens().take(1).for_each(|(cell, digit)| allowed.insert(clue(cell, digit)));
            }
            self.sieve.add(rest, allowed);
            return if self.sieve.stems() < MOST_STEMS {
                ControlFlow::Continue(())
            } else {
                receive(&self.sieve.finish())
            };
        }
        let has_siblings = is_wide && add == 2;
        if has_siblings {
            receive(&self.sieve.finish())?;
            self.sieve.set_siblings(allowed);
        }
        let mut later = allowed;
        for first in allowed.iter() {
            later.remove(first);
            if first_cells.bits() >> (first / 9) & 1 != 0 {
                let mut allowed = later;
                allowed.remove_conflicts(first);
                let rest = with_clue(rest, first);
                let part = MovePart { rest, add: add - 1, allowed, first_cells: CellSet::ALL };
                self.add_clues(&part, is_wide, receive)?;
            }
        }
        if has_siblings { receive(&self.sieve.finish()) } else { ControlFlow::Continue(()) }
    }
}
