//! The state of a search in 324 bits: for each digit, the ways in which it can cross each band.
//!
//! In a band, a digit takes a different row in each of the three boxes. That leaves six *crossings*, and
//! likewise six in a stack, which counts as a band here. A digit is a candidate in a cell if crossings
//! are left for both its row and its column, and no other digit is confined to that cell. Every
//! [rule of inference](super::boxes) only removes crossings, so they say all that is known of a grid.
//!
//! ```text
//! boxes by diagonal    line taken in the box of diagonal    a band as 64 bits
//!                         crossing    0  1  2
//!     0  1  2                    0    0  1  2                 bit 9 × crossing + digit: that crossing is left
//!     2  0  1                    1    1  2  0                 bits 54 to 63: free for other uses
//!     1  2  0                    2    2  0  1
//!                                3    0  2  1               bands 0 to 2 run across the grid, 3 to 5 down it
//!                                4    1  0  2
//!                                5    2  1  0
//! ```

/// The bit of the first digit in all six crossings.
const EVERY_CROSSING: u64 = 1 | 1 << 9 | 1 << 18 | 1 << 27 | 1 << 36 | 1 << 45;
pub(super) const DIGITS: u64 = 0x1ff;

/// The two crossings that take `line` in the box of `diagonal`.
#[inline(always)]
pub(super) const fn crossings_through(diagonal: usize, line: usize) -> [usize; 2] {
    [(line + 3 - diagonal) % 3, 3 + (line + diagonal) % 3]
}

/// The box of `diagonal` in `band`.
#[inline(always)]
pub(super) const fn box_in(band: usize, diagonal: usize) -> usize {
    if band < 3 { 3 * band + (band + diagonal) % 3 } else { (band - diagonal) % 3 * 3 + band - 3 }
}

/// The guess that a digit lies in one [triad](super::boxes::triads).
#[derive(Clone, Copy)]
pub(super) struct TriadGuess {
    pub(super) band: usize,
    /// The digit's crossings of that band: those that pass through the triad, and the others.
    pub(super) through: u64,
    pub(super) others: u64,
}

impl TriadGuess {
    #[inline(always)]
    pub(super) fn new(band: usize, [a, b]: [usize; 2], digit: u32) -> Self {
        let through = (1 << (9 * a) | 1 << (9 * b)) << digit;
        Self { band, through, others: EVERY_CROSSING << digit ^ through }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bands(pub(super) [u64; 6]);

/// The band that a triad of a box lies along, and the two crossings that pass through the triad.
#[inline(always)]
pub(super) const fn locate(square: usize, triad: usize) -> (usize, [usize; 2]) {
    let (row, column) = (square / 3, square % 3);
    (if triad < 3 { row } else { 3 + column }, crossings_through((3 + column - row) % 3, triad % 3))
}

impl Bands {
    /// The crossings that are left if each triad of each box may hold these `digits`.
    pub(super) fn of_triads(digits: impl Fn(usize, usize) -> u32) -> Self {
        let mut bands = [EVERY_CROSSING * DIGITS; 6];
        for square in 0..9 {
            for triad in 0..6 {
                let (band, [a, b]) = locate(square, triad);
                let absent = u64::from(digits(square, triad)) ^ DIGITS;
                bands[band] &= !(absent << (9 * a) | absent << (9 * b));
            }
        }
        Self(bands)
    }

    /// The digits that a triad of a box may hold.
    #[inline(always)]
    pub(super) fn digits(&self, square: usize, triad: usize) -> u32 {
        let (band, [a, b]) = locate(square, triad);
        ((self.0[band] >> (9 * a) | self.0[band] >> (9 * b)) & DIGITS) as u32
    }

    /// This state without some crossings of a band.
    pub(super) fn without(mut self, band: usize, crossings: u64) -> Self {
        self.0[band] &= !crossings;
        self
    }

    /// This solution, but with the other crossing wherever `earlier`, which led to it, has two.
    #[inline(always)]
    pub(super) fn mirrored(mut self, earlier: Self) -> Self {
        for (own, earlier) in self.0.iter_mut().zip(earlier.0) {
            let others = earlier & !*own;
            let halves = others | others >> 27;
            let digits = (halves | halves >> 9 | halves >> 18) & DIGITS;
            let thirds = digits | digits << 9 | digits << 18;
            *own = others | *own & !(thirds | thirds << 27);
        }
        self
    }
}
