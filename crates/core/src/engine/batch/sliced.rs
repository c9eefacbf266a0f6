//! What is known of every lane's grid.

use super::choose::OpenCounts;
use crate::engine::bands::crossings_through;
use crate::engine::simd::{Word, step, zeroed};

/// `[box][digit][place]`: a word for each of the 729 candidates.
pub(super) type Candidates<W> = [[[W; 9]; 9]; 9];

/// A word for each bit of one of the six [bands](crate::engine::bands).
pub(super) type Band<W> = [W; 64];

pub(super) struct Sliced<W> {
    /// The state proper, which is all that a [node](super::node) keeps.
    pub(super) bands: [Band<W>; 6],
    /// `[box][place]`: no digit is known to be confined to this cell.
    pub(super) free: [[W; 9]; 9],
    /// `[box][digit]`: the digit is confined to one cell, which is not `free`.
    pub(super) done: [[W; 9]; 9],
    /// Room for choosing a guess.
    pub(super) counts: OpenCounts<W>,
}

/// The lanes in which `digit` may take each line of the box of `diagonal` in a band.
#[inline(always)]
pub(super) fn lines<W: Word>(band: &Band<W>, diagonal: usize, digit: usize) -> [W; 3] {
    let mut lines = [W::none(); 3];
    for line in 0..3 {
        let [a, b] = crossings_through(diagonal, line);
        lines[line] = band[9 * a + digit] | band[9 * b + digit];
    }
    lines
}

/// The reverse of [`lines`]: removes the crossings of `digit` that take a line which is not `kept`.
/// Returns the lanes that lost one.
#[inline(always)]
pub(super) fn keep_lines<W: Word>(band: &mut Band<W>, diagonal: usize, digit: usize, kept: [W; 3]) -> W {
    let mut changed = W::none();
    for line in 0..3 {
        let [a, b] = crossings_through(diagonal, line);
        let (first, second) = (band[9 * a + digit], band[9 * b + digit]);
        (band[9 * a + digit], band[9 * b + digit]) = (first & kept[line], second & kept[line]);
        changed = changed.or_without(first | second, kept[line]);
    }
    changed
}

/// Evaluates `$work` for each box, with its `$diagonal` a constant so that its crossings lie at fixed offsets.
/// The boxes of a diagonal share no band, so each box comes soon after all four of its neighbours.
macro_rules! for_each_box {
    (|$square:ident, $diagonal:ident| $work:expr) => {
        for_each_box!(0, $square, $diagonal, $work);
        for_each_box!(1, $square, $diagonal, $work);
        for_each_box!(2, $square, $diagonal, $work);
    };
    ($number:literal, $square:ident, $diagonal:ident, $work:expr) => {
        for band in 0..3 {
            let ($square, $diagonal) = ($crate::engine::bands::box_in(band, $number), $number);
            $work;
        }
    };
}
pub(super) use for_each_box;

impl<W: Word> Sliced<W> {
    pub(super) fn new() -> Self {
        Self { bands: zeroed(), free: zeroed(), done: zeroed(), counts: zeroed() }
    }

    /// Forgets everything: any digit may stand anywhere.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.bands.as_flattened_mut().fill(W::all());
        self.free.as_flattened_mut().fill(W::all());
        self.done.as_flattened_mut().fill(W::none());
    }

    /// The rows, then the columns, that a digit may take in a box.
    #[inline(always)]
    pub(super) fn triads(&self, square: usize, diagonal: usize, digit: usize) -> ([W; 3], [W; 3]) {
        (lines(&self.bands[square / 3], diagonal, digit), lines(&self.bands[3 + square % 3], diagonal, digit))
    }

    /// Works out `free` and `done` from the bands. A digit that is confined to a cell where it is not
    /// `allowed` is not done, so the next sweep finds it without a place.
    #[inline(always)]
    pub(super) fn find_filled_cells(&mut self, allowed: Option<&Candidates<W>>) {
        match allowed {
            None => step!(W, FindFilled, {
                for_each_box!(|square, diagonal| self.fill_box(None, square, diagonal));
            }),
            Some(allowed) => step!(W, FindFilledMarks, {
                for_each_box!(|square, diagonal| self.fill_box(Some(allowed), square, diagonal));
            }),
        }
    }

    #[inline(always)]
    fn fill_box(&mut self, allowed: Option<&Candidates<W>>, square: usize, diagonal: usize) {
        let mut free = [W::all(); 9];
        for digit in 0..9 {
            let ([a, b, c], [u, v, w]) = self.triads(square, diagonal, digit);
            let mut done = !(W::majority(a, b, c) | W::majority(u, v, w));
            if let Some(allowed) = allowed {
                let x = &allowed[square][digit];
                let top = (x[0] & u).or_both(x[1], v).or_both(x[2], w);
                let middle = (x[3] & u).or_both(x[4], v).or_both(x[5], w);
                let bottom = (x[6] & u).or_both(x[7], v).or_both(x[8], w);
                done = done & (top & a).or_both(middle, b).or_both(bottom, c);
            }
            let (rows, columns) = ([a & done, b & done, c & done], [u, v, w]);
            for place in 0..9 {
                free[place] = free[place].without_both(rows[place / 3], columns[place % 3]);
            }
            self.done[square][digit] = done;
        }
        self.free[square] = free;
    }

    /// Lanes in which two digits are confined to one cell of a box, so that the done digits and the free
    /// cells do not add up to nine. Only the sum's last bit is checked; a search refutes the rare rest.
    #[inline(always)]
    pub(super) fn shares_a_cell(&self, square: usize) -> W {
        let mut even = W::all();
        for k in 0..9 {
            even = even ^ self.free[square][k] ^ self.done[square][k];
        }
        even
    }

    /// The lanes in which no cell is free.
    #[inline(always)]
    pub(super) fn filled(&self) -> W {
        let mut filled = W::all();
        for &free in self.free.as_flattened() {
            filled = filled.without(free);
        }
        filled
    }

    /// The lanes in which every digit can still cross every band.
    #[inline(always)]
    pub(super) fn crossable(&self) -> W {
        let mut crossable = W::all();
        for band in &self.bands {
            for d in 0..9 {
                let any = W::any(band[d], band[9 + d], band[18 + d])
                    | W::any(band[27 + d], band[36 + d], band[45 + d]);
                crossable = crossable & any;
            }
        }
        crossable
    }
}
