//! The logic within and between boxes that the batch and bitboard engines share.
//!
//! A box has nine *places*, in reading order. A *triad* is one of its three rows or three columns.
//!
//! Both engines walk the same search tree, so they find the same solutions in the same order.
//!
//! # Inference
//!
//! Three rules apply until none makes progress: locked candidates between the boxes of a band or
//! stack, hidden singles in a box, and naked singles in a box. Singles in rows and columns follow
//! from these. Where there is a solution, the order of the rules does not affect what is left.
//!
//! # Branching
//!
//! The search guesses at a *pair*, a cell with two candidates. Its open peers give its score: 1 for every two in its
//! row outside its box, the same for its column, 2 for each in its box off those lines, and −2 for each on them, since a
//! cell that nearly fills its two triads decides what they hold. The first pair of the highest score wins, box by box.
//! Its digit with more places in the box comes first, as it evicts more; on a tie, the lower. With no pair, there is a
//! [fallback](super::fallback).
//!
//! Also scoring every link, or the pairs among a digit's peers, saves up to a tenth of the guesses, and costs as much.
//! Always guessing at a band's crossings, as tdoku does, takes 1.4 to 3 times the guesses on pencil marks.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::grid::{Unit, UnitKind};

/// Many independent yes/no facts, operated on side by side.
///
/// The operations on three inputs are named because some CPUs do each in one instruction.
pub trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// `self & !other`, which most CPUs do in one instruction.
    fn without(self, other: Self) -> Self;

    #[inline(always)]
    fn any(a: Self, b: Self, c: Self) -> Self {
        a | b | c
    }

    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a & b) | ((a | b) & c)
    }

    /// `self | (a & b)`
    #[inline(always)]
    fn or_both(self, a: Self, b: Self) -> Self {
        self | (a & b)
    }

    /// `self | (a & !b)`
    #[inline(always)]
    fn or_without(self, a: Self, b: Self) -> Self {
        self | a.without(b)
    }

    /// `self & !(a & b)`
    #[inline(always)]
    fn without_both(self, a: Self, b: Self) -> Self {
        self.without(a & b)
    }

    /// Takes the bits of `other` where `mask` is set.
    #[inline(always)]
    fn blend(self, other: Self, mask: Self) -> Self {
        self ^ ((self ^ other) & mask)
    }
}

/// The most guesses that can be open at once. Each confines a digit to a triad, and two such settle a
/// digit in one of the six bands.
pub(super) const DEEPEST: usize = 2 * 9 * 6;

/// The cell at each place of each box.
pub(crate) const BOX_CELLS: [[usize; 9]; 9] = {
    let mut cells = [[0; 9]; 9];
    let mut n = 0;
    while n < 81 {
        cells[n / 9][n % 9] = Unit::new(UnitKind::Box, n / 9).cell(n % 9).index();
        n += 1;
    }
    cells
};

/// What `of` holds for the two other boxes in a box's band, then for the two in its stack.
#[inline(always)]
pub(crate) fn neighbours<T>(of: &[T; 9], square: usize) -> [&T; 4] {
    const NEIGHBOURS: [[usize; 4]; 9] = {
        let mut boxes = [[0; 4]; 9];
        let mut b = 0;
        while b < 9 {
            boxes[b] = [b / 3 * 3 + (b + 1) % 3, b / 3 * 3 + (b + 2) % 3, (b + 3) % 9, (b + 6) % 9];
            b += 1;
        }
        boxes
    };
    let [p, q, u, v] = NEIGHBOURS[square];
    [&of[p], &of[q], &of[u], &of[v]]
}

/// Whether any of three is set, and whether two are.
#[inline(always)]
pub(super) fn any_and_two<B: Bits>(a: B, b: B, c: B) -> (B, B) {
    (B::any(a, b, c), B::majority(a, b, c))
}

#[inline(always)]
pub(crate) fn at_least_two<B: Bits>(x: &[B; 9]) -> B {
    any_and_two_of_nine(x).1
}

#[inline(always)]
pub(super) fn any_and_two_of_nine<B: Bits>(x: &[B; 9]) -> (B, B) {
    let (first, two_in_first) = any_and_two(x[0], x[1], x[2]);
    let (second, two_in_second) = any_and_two(x[3], x[4], x[5]);
    let (third, two_in_third) = any_and_two(x[6], x[7], x[8]);
    let (any, two_apart) = any_and_two(first, second, third);
    (any, two_apart | B::any(two_in_first, two_in_second, two_in_third))
}

/// Whether any place is set in each of a box's three rows, then in each of its three columns.
#[inline(always)]
pub(crate) fn triads<B: Bits>(x: &[B; 9]) -> [B; 6] {
    [
        B::any(x[0], x[1], x[2]),
        B::any(x[3], x[4], x[5]),
        B::any(x[6], x[7], x[8]),
        B::any(x[0], x[3], x[6]),
        B::any(x[1], x[4], x[7]),
        B::any(x[2], x[5], x[8]),
    ]
}

/// Locked candidates: a digit may use a line of a box only if the two neighbouring boxes, whose
/// triads are `p` and `q`, can take the other two lines between them.
#[inline(always)]
pub(crate) fn allowed_lines<B: Bits>(p: [B; 3], q: [B; 3]) -> [B; 3] {
    [(p[1] & q[2]) | (p[2] & q[1]), (p[2] & q[0]) | (p[0] & q[2]), (p[0] & q[1]) | (p[1] & q[0])]
}
