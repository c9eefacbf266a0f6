//! What to guess where no cell is a pair: that a digit lies in a certain triad.
//!
//! On a hard puzzle that is only the first guess or two, and a good one saves a tenth of the search. On a nearly
//! empty grid it is most guesses, and any will do. Both engines call this, so that they walk the same tree.

// An index loop over a short array unrolls, and keeps the caller's instruction set.
#![allow(clippy::needless_range_loop)]

use std::hint::select_unpredictable;

use bytemuck::cast;
use wide::i16x8;

use super::bands::{Bands, DIGITS, TriadGuess, crossings_through};
use crate::grid::{Grid, Marks};

/// With fewer clues, a grid has few links worth guessing at, and they can crowd four digits into a triad.
const CLUES_FOR_LINKS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fallback {
    /// The lowest digit that is not yet placed everywhere, in the first box and line that it has a choice of.
    InOrder,
    /// The best *link*: a line in which a digit has two triads left.
    Link,
    /// A digit with the fewest places in a box lies in the first of its rows there, or of its columns if it has
    /// one row. Ties go to the box whose band and stack have the fewest digits left in their triads. The other
    /// two rules cannot see pencil marks, and take twice the guesses on them.
    FewestPlaces,
}

impl Fallback {
    #[inline(always)]
    pub(super) fn of_grid(puzzle: &Grid) -> Self {
        if puzzle.clues() < CLUES_FOR_LINKS { Self::InOrder } else { Self::Link }
    }

    pub(super) fn of_marks(marks: &Marks) -> Self {
        let givens = marks.givens();
        if Marks::from(&givens) == *marks { Self::of_grid(&givens) } else { Self::FewestPlaces }
    }

    /// The guess in a stuck state. Only the caller has the candidates to find the `fewest_places`.
    #[inline(always)]
    pub(super) fn guess(self, bands: &Bands, fewest_places: impl FnOnce() -> TriadGuess) -> TriadGuess {
        match self {
            Self::InOrder => first_choice(bands),
            Self::Link => best_link(bands).unwrap_or_else(|| first_choice(bands)),
            Self::FewestPlaces => fewest_places(),
        }
    }
}

/// The digits that may take each line of the box of `diagonal`.
#[inline(always)]
fn lines(band: u64, diagonal: usize) -> [u64; 3] {
    let mut lines = [0; 3];
    for line in 0..3 {
        let [a, b] = crossings_through(diagonal, line);
        lines[line] = (band >> (9 * a) | band >> (9 * b)) & DIGITS;
    }
    lines
}

#[inline(always)]
fn several([a, b, c]: [u64; 3]) -> u64 {
    (a & b) | ((a | b) & c)
}

/// The digits that have several crossings of a band.
#[inline(always)]
fn undecided(band: u64) -> u64 {
    let (either, both) = (band | band >> 27, band & band >> 27);
    (several([either, either >> 9, either >> 18]) | both | both >> 9 | both >> 18) & DIGITS
}

#[inline(always)]
fn first_choice(bands: &Bands) -> TriadGuess {
    let mut first = u32::MAX;
    for band in 0..6 {
        first = first.min(undecided(bands.0[band]).trailing_zeros() << 3 | band as u32);
    }
    let (digit, band) = (first >> 3, first as usize & 7);
    let own = bands.0[band] >> digit;
    // Two crossings share a line in at most one box.
    let [left, right] = [lines(own, 0), lines(own, 1)];
    let by_left = crossings_through(0, usize::from(left[0] & 1 == 0));
    let by_right = crossings_through(1, usize::from(right[0] & 1 == 0));
    TriadGuess::new(band, select_unpredictable(several(left) & 1 == 1, by_left, by_right), digit)
}

/// By the open places of a box, the score of each of its triads as one end of a link.
///
/// As for [a pair](super::boxes#branching), an open cell of the box counts for it. One in the triad counts against
/// it, and so does one in the fullest triad that crosses it at an open cell.
static END_SCORES: [[u8; 6]; 512] = {
    const TRIADS: [usize; 6] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444];
    let mut scores = [[0; 6]; 512];
    let mut n = 0;
    while n < 512 * 6 {
        let (open, own) = (n / 6, TRIADS[n % 6]);
        let (mut across, mut other) = (0, 0);
        while other < 6 {
            let count = (open & TRIADS[other] & !own).count_ones();
            if open & own & TRIADS[other] != 0 && count > across {
                across = count;
            }
            other += 1;
        }
        scores[open][n % 6] = (18 + open.count_ones() - 4 * (open & own).count_ones() - 3 * across) as u8;
        n += 1;
    }
    scores
};

/// The places of a box that no digit is confined to.
#[inline(always)]
fn open_places(rows: [u64; 3], columns: [u64; 3]) -> usize {
    let placed = !(several(rows) | several(columns));
    let mut open = 0;
    for place in 0..9 {
        open |= usize::from(placed & rows[place / 3] & columns[place % 3] == 0) << place;
    }
    open
}

/// The first link whose two ends score highest.
#[inline(always)]
fn best_link(bands: &Bands) -> Option<TriadGuess> {
    const BANDS: i16x8 = i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
    // Both by `[diagonal][line][band]`, so that one vector holds all six bands.
    let (mut digits, mut scores) = ([[[0; 8]; 3]; 3], [[[0; 8]; 3]; 3]);
    for band in 0..3 {
        for diagonal in 0..3 {
            let stack = 3 + (band + diagonal) % 3;
            let (rows, columns) = (lines(bands.0[band], diagonal), lines(bands.0[stack], diagonal));
            let ends = END_SCORES[open_places(rows, columns)];
            for line in 0..3 {
                let (digits, scores) = (&mut digits[diagonal][line], &mut scores[diagonal][line]);
                (digits[band], digits[stack]) = (rows[line] as i16, columns[line] as i16);
                (scores[band], scores[stack]) = (i16::from(ends[line]), i16::from(ends[3 + line]));
            }
        }
    }
    let (digits, scores): ([[i16x8; 3]; 3], [[i16x8; 3]; 3]) = (cast(digits), cast(scores));
    // The digits in the link between a box and that of the next diagonal.
    let (mut linked, mut best) = ([[i16x8::ZERO; 3]; 3], i16x8::ZERO);
    for diagonal in 0..3 {
        let (next, last) = ((diagonal + 1) % 3, (diagonal + 2) % 3);
        for line in 0..3 {
            linked[diagonal][line] = digits[diagonal][line] & digits[next][line] & !digits[last][line];
            // The highest key wins. Its high byte is the score, and its low byte is 255 less the place.
            let place = BANDS << 4u32 | i16x8::splat((diagonal << 2 | line) as i16);
            let key = (scores[diagonal][line] + scores[next][line]) << 8u32 | (i16x8::splat(255) - place);
            best = best.max(key & linked[diagonal][line].simd_gt(i16x8::ZERO));
        }
    }
    let best = best.reduce_max() as usize;
    if best == 0 {
        return None;
    }
    let place = 255 - best % 256;
    let (band, diagonal, line) = (place >> 4, place >> 2 & 3, place & 3);
    let digit = linked[diagonal][line].as_array()[band].trailing_zeros();
    Some(TriadGuess::new(band, crossings_through(diagonal, line), digit))
}
