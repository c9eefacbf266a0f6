//! Trial and error in lanes: each assumes some candidates, and infers by singles and locked candidates.
//!
//! The solver's kernel infers the same things, but may change how. Stored seeds depend on every step here.

// An index loop unrolls reliably, where an iterator's closure may not be inlined.
#![allow(clippy::needless_range_loop)]

use bytemuck::Zeroable;

use crate::engine::boxes::{BOX_CELLS, allowed_lines, at_least_two, neighbours, triads};
use crate::engine::{WithWord, Word, step};
use crate::grid::{Cell, Digit, Marks};

pub(super) type Candidate = (Cell, Digit);

/// Trials in lanes of some width, which changes no result.
pub(super) trait Trials: Send + Sync {
    /// For each pair of candidates, whether assuming both soon leads to a contradiction.
    fn refute(&mut self, marks: &Marks, pairs: &[[Candidate; 2]], sweeps: usize) -> Vec<bool>;
}

impl WithWord for Box<dyn Trials> {
    type Output = Self;

    fn with<W: Word>() -> Self {
        Box::new(TrialLanes::<W> { places: Zeroable::zeroed(), triads: Zeroable::zeroed() })
    }
}

struct TrialLanes<W> {
    /// `[box][digit][place]`: the lanes that still have this candidate.
    places: [[[W; 9]; 9]; 9],
    /// `[box][digit]`: those in which the digit has a place in each row of the box, and then in each column.
    triads: [[[[W; 3]; 2]; 9]; 9],
}

impl<W: Word> Trials for TrialLanes<W> {
    fn refute(&mut self, marks: &Marks, pairs: &[[Candidate; 2]], sweeps: usize) -> Vec<bool> {
        let mut refuted = Vec::with_capacity(pairs.len());
        for pairs in pairs.chunks(W::LANES) {
            let dead = step!(W, Trials, {
                self.assume(marks, pairs);
                let mut dead = W::none();
                for visit in 0..9 * sweeps {
                    // Each box comes soon after its neighbours.
                    dead = dead | self.visit([0, 4, 8, 1, 5, 6, 2, 3, 7][visit % 9]);
                }
                dead
            });
            refuted.extend((0..pairs.len()).map(|lane| dead.has(lane)));
        }
        refuted
    }
}

impl<W: Word> TrialLanes<W> {
    #[inline(always)]
    fn assume(&mut self, marks: &Marks, pairs: &[[Candidate; 2]]) {
        let mut assumed = [[W::none(); 9]; 81];
        for (lane, pair) in pairs.iter().enumerate() {
            for (cell, digit) in pair {
                assumed[cell.index()][digit.index()].insert(lane);
            }
        }
        for square in 0..9 {
            for place in 0..9 {
                let cell = BOX_CELLS[square][place];
                let (digits, mut any) = (marks[Cell::from_index(cell)].bits(), W::none());
                for digit in 0..9 {
                    any = any | assumed[cell][digit];
                }
                for digit in 0..9 {
                    let marked = W::splat(u64::from(digits >> digit & 1).wrapping_neg());
                    self.places[square][digit][place] = marked & (assumed[cell][digit] | !any);
                }
            }
            for digit in 0..9 {
                self.note_triads(square, digit);
            }
        }
    }

    /// Infers within a box. Returns the lanes in which a digit has no place there, or a cell no digit.
    #[inline(always)]
    fn visit(&mut self, square: usize) -> W {
        let [left, right, above, below] = neighbours(&self.triads, square);
        // By digit, whether it has a second place. By place, whether it has a digit, a second, and a hidden single.
        let [mut spread, mut filled, mut several, mut taken] = [[W::none(); 9]; 4];
        for digit in 0..9 {
            let rows = allowed_lines(left[digit][0], right[digit][0]);
            let columns = allowed_lines(above[digit][1], below[digit][1]);
            let places = &mut self.places[square][digit];
            for place in 0..9 {
                places[place] = places[place] & rows[place / 3] & columns[place % 3];
            }
            spread[digit] = at_least_two(places);
            for place in 0..9 {
                several[place] = several[place].or_both(filled[place], places[place]);
                filled[place] = filled[place] | places[place];
                taken[place] = taken[place].or_without(places[place], spread[digit]);
            }
        }
        let mut alive = W::all();
        for digit in 0..9 {
            let (places, mut naked) = (&mut self.places[square][digit], W::none());
            for place in 0..9 {
                naked = naked.or_without(places[place], several[place]);
            }
            for place in 0..9 {
                places[place] = places[place]
                    .without_both(taken[place], spread[digit])
                    .without_both(several[place], naked);
            }
            alive = alive & filled[digit] & self.note_triads(square, digit);
        }
        !alive
    }

    /// Returns the lanes in which the digit has a place in the box.
    #[inline(always)]
    fn note_triads(&mut self, square: usize, digit: usize) -> W {
        let [a, b, c, u, v, w] = triads(&self.places[square][digit]);
        self.triads[square][digit] = [[a, b, c], [u, v, w]];
        W::any(a, b, c)
    }
}
