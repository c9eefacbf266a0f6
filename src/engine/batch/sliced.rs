//! The candidates of all lanes, and the inference that narrows them.

use crate::engine::boxes::{BOX_CELLS, allowed_lines, at_least_two, triads};
use crate::engine::simd::Word;

/// One word for each row of the exact-cover matrix.
pub(super) struct Sliced<W> {
    /// `[cell][digit]`: the lanes in which the cell may hold the digit.
    pub(super) candidates: [[W; 9]; 81],
    /// `[box][digit]`: the lanes in which the digit may stand in each of the box's [`triads`].
    pub(super) triads: [[[W; 6]; 9]; 9],
}

/// The cells from a box's first to its last; the box's own are at [`PLACES`].
type BoxSpan<W> = [[W; 9]; 21];
const PLACES: [usize; 9] = BOX_CELLS[0];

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

/// Singles, in either direction: in lanes where some item is set and not `open`, clears the `open`
/// items. Returns those lanes.
#[inline(always)]
fn evict<W: Word>(items: &mut [W; 9], open: &[W; 9]) -> W {
    let mut settled = W::none();
    for k in 0..9 {
        settled = settled | items[k].without(open[k]);
    }
    for k in 0..9 {
        items[k] = items[k].without(settled & open[k]);
    }
    settled
}

impl<W: Word> Sliced<W> {
    pub(super) fn new() -> Self {
        Self { candidates: [[W::none(); 9]; 81], triads: [[[W::none(); 6]; 9]; 9] }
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
                for square in [0, 4, 8, 1, 5, 6, 2, 3, 7] {
                    let open_digits = self.lock_candidates(square);
                    let open_cells = self.place_hidden_singles::<WATCH>(square, &open_digits, &mut progress);
                    self.place_naked_singles::<WATCH>(square, &open_cells, &mut progress);
                }
                progress
            },
        )
    }

    /// Removes what the neighbouring boxes rule out. Returns, per digit, where it has several places.
    #[inline(always)]
    fn lock_candidates(&mut self, square: usize) -> [W; 9] {
        let band = square / 3 * 3;
        let [p, q] = [&self.triads[band + (square + 1) % 3], &self.triads[band + (square + 2) % 3]];
        let [u, v] = [&self.triads[(square + 3) % 9], &self.triads[(square + 6) % 9]];
        let cells = span(&mut self.candidates, square);
        let mut open_digits = [W::none(); 9];
        for digit in 0..9 {
            let [p, q, u, v] = [&p[digit], &q[digit], &u[digit], &v[digit]];
            let rows = allowed_lines([p[0], p[1], p[2]], [q[0], q[1], q[2]]);
            let columns = allowed_lines([u[3], u[4], u[5]], [v[3], v[4], v[5]]);
            let mut places = places_of(cells, digit);
            for place in 0..9 {
                places[place] = places[place] & rows[place / 3] & columns[place % 3];
                cells[PLACES[place]][digit] = places[place];
            }
            open_digits[digit] = at_least_two(&places);
        }
        open_digits
    }

    /// A digit with one place evicts the others from that cell. Returns, per place, where several are left.
    #[inline(always)]
    fn place_hidden_singles<const WATCH: bool>(
        &mut self,
        square: usize,
        open_digits: &[W; 9],
        progress: &mut Progress<W>,
    ) -> [W; 9] {
        let cells = span(&mut self.candidates, square);
        let mut open_cells = [W::none(); 9];
        for place in 0..9 {
            let digits = &mut cells[PLACES[place]];
            let taken = evict(digits, open_digits);
            open_cells[place] = at_least_two(digits);
            if WATCH {
                progress.open = progress.open | open_cells[place];
                // Two digits that each have no other place cannot share this cell.
                progress.alive = progress.alive.without(taken & open_cells[place]);
            }
        }
        open_cells
    }

    /// A cell with one digit evicts it from the rest of the box. Brings the box's triads up to date.
    #[inline(always)]
    fn place_naked_singles<const WATCH: bool>(
        &mut self,
        square: usize,
        open_cells: &[W; 9],
        progress: &mut Progress<W>,
    ) {
        let cells = span(&mut self.candidates, square);
        for (digit, before) in self.triads[square].iter_mut().enumerate() {
            let mut places = places_of(cells, digit);
            evict(&mut places, open_cells);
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
