//! The candidates of all lanes, and the inference that narrows them.

use crate::engine::boxes::{BOX_CELLS, allowed_lines, at_least_two, neighbours, triads};
use crate::engine::simd::Word;

/// One word for each row of the exact-cover matrix.
pub(super) struct Sliced<W> {
    /// `[cell][digit]`: the lanes in which the cell may hold the digit.
    pub(super) candidates: [[W; 9]; 81],
    /// `[box][digit]`: the lanes in which the digit may stand in each of the box's [`triads`].
    pub(super) triads: [[[W; 6]; 9]; 9],
    /// For the box being swept: where each digit has at most one place, and each place at most one digit.
    /// They are fields, not locals, so that nothing has to clear them.
    single_digits: [W; 9],
    single_cells: [W; 9],
}

/// The cells from a box's first to its last; the box's own are at [`PLACES`].
type BoxSpan<W> = [[W; 9]; 21];
const PLACES: [usize; 9] = BOX_CELLS[0];

/// Diagonal by diagonal, so that each box is swept soon after all four of its neighbours.
static SWEEP_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// What a sweep saw in each lane.
#[derive(Clone, Copy)]
pub(super) struct Progress<W> {
    /// Something was deduced, so another sweep may deduce more.
    pub(super) changed: W,
    /// Some cell had several candidates.
    pub(super) open: W,
    /// No contradiction showed.
    pub(super) alive: W,
}

/// Sweeps go on while more than one lane in this many is still changing. The rest wait a round.
const STRAGGLERS: usize = 5;

#[inline(always)]
fn span<W>(candidates: &mut [[W; 9]; 81], square: usize) -> &mut BoxSpan<W> {
    candidates[BOX_CELLS[square][0]..].first_chunk_mut().expect("a box lies within the grid")
}

/// One digit's word at each place of a box.
#[inline(always)]
fn places_of<W: Word>(cells: &BoxSpan<W>, digit: usize) -> [W; 9] {
    let mut places = [W::none(); 9];
    for place in 0..9 {
        places[place] = cells[PLACES[place]][digit];
    }
    places
}

/// Singles, in either direction: in lanes where some item is set and `single`, clears the items that
/// are not single. Returns those lanes.
#[inline(always)]
fn evict<W: Word>(items: &mut [W; 9], single: &[W; 9]) -> W {
    let mut settled = W::none();
    for k in 0..9 {
        settled = settled | (items[k] & single[k]);
    }
    for k in 0..9 {
        items[k] = items[k].without(settled.without(single[k]));
    }
    settled
}

impl<W: Word> Sliced<W> {
    pub(super) fn new() -> Self {
        let nine = [W::none(); 9];
        Self {
            candidates: [nine; 81],
            triads: [[[W::none(); 6]; 9]; 9],
            single_digits: nine,
            single_cells: nine,
        }
    }

    /// Derives the triads from the candidates.
    #[inline(always)]
    pub(super) fn summarise(&mut self) {
        for square in 0..9 {
            let cells = span(&mut self.candidates, square);
            for digit in 0..9 {
                self.triads[square][digit] = triads(&places_of(cells, digit));
            }
        }
    }

    /// Sweeps `unwatched` times, and then until few of the `active` lanes have more to gain.
    #[inline(always)]
    pub(super) fn settle(&mut self, active: W, unwatched: usize) -> Progress<W> {
        for _ in 0..unwatched {
            self.sweep::<false>();
        }
        let few = active.count() / STRAGGLERS;
        loop {
            let progress = self.sweep::<true>();
            if (active & progress.changed & progress.open & progress.alive).count() <= few {
                return progress;
            }
        }
    }

    /// One pass of inference, box by box. Without `WATCH` it is a tenth faster, and reports nothing.
    #[inline(always)]
    fn sweep<const WATCH: bool>(&mut self) -> Progress<W> {
        W::enable(
            #[inline(always)]
            || {
                let mut progress = Progress { changed: W::none(), open: W::none(), alive: W::all() };
                for &square in &SWEEP_ORDER {
                    self.lock_candidates(square);
                    self.place_hidden_singles::<WATCH>(square, &mut progress);
                    self.place_naked_singles::<WATCH>(square, &mut progress);
                }
                progress
            },
        )
    }

    /// Removes what the neighbouring boxes rule out.
    #[inline(always)]
    fn lock_candidates(&mut self, square: usize) {
        let [p, q, u, v] = neighbours(&self.triads, square);
        let cells = span(&mut self.candidates, square);
        for digit in 0..9 {
            let [p, q, u, v] = [&p[digit], &q[digit], &u[digit], &v[digit]];
            let rows = allowed_lines([p[0], p[1], p[2]], [q[0], q[1], q[2]]);
            let columns = allowed_lines([u[3], u[4], u[5]], [v[3], v[4], v[5]]);
            let mut places = places_of(cells, digit);
            for place in 0..9 {
                places[place] = places[place] & rows[place / 3] & columns[place % 3];
                cells[PLACES[place]][digit] = places[place];
            }
            self.single_digits[digit] = W::all() ^ at_least_two(&places);
        }
    }

    /// A digit with one place evicts the others from that cell.
    #[inline(always)]
    fn place_hidden_singles<const WATCH: bool>(&mut self, square: usize, progress: &mut Progress<W>) {
        let cells = span(&mut self.candidates, square);
        for place in 0..9 {
            let digits = &mut cells[PLACES[place]];
            let taken = evict(digits, &self.single_digits);
            let open = at_least_two(digits);
            self.single_cells[place] = W::all() ^ open;
            if WATCH {
                progress.open = progress.open | open;
                // Two digits that each have no other place cannot share this cell.
                progress.alive = progress.alive.without(taken & open);
            }
        }
    }

    /// A cell with one digit evicts it from the rest of the box. Brings the box's triads up to date.
    #[inline(always)]
    fn place_naked_singles<const WATCH: bool>(&mut self, square: usize, progress: &mut Progress<W>) {
        let cells = span(&mut self.candidates, square);
        for (digit, before) in self.triads[square].iter_mut().enumerate() {
            let mut places = places_of(cells, digit);
            evict(&mut places, &self.single_cells);
            for place in 0..9 {
                cells[PLACES[place]][digit] = places[place];
            }
            let after = triads(&places);
            if WATCH {
                for line in 0..6 {
                    progress.changed = progress.changed | (before[line] ^ after[line]);
                }
                progress.alive = progress.alive & (after[0] | after[1] | after[2]);
            }
            *before = after;
        }
    }
}
