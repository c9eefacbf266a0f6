//! Arithmetic in every lane at once. A number is an array of words, lowest bit first.

use crate::engine::simd::Word;

#[inline(always)]
pub(super) fn full_add<W: Word>(a: W, b: W, c: W) -> [W; 2] {
    let odd = a ^ b;
    [odd ^ c, (a & b).or_both(odd, c)]
}

/// Adds numbers of `A` and `B` bits, `B` ≤ `A`, whose sum fits `SUM` bits.
#[inline(always)]
pub(super) fn add<W: Word, const A: usize, const B: usize, const SUM: usize>(
    a: [W; A],
    b: [W; B],
) -> [W; SUM] {
    let (mut sum, mut carry) = ([W::none(); SUM], W::none());
    for k in 0..SUM {
        let (a, b) = (if k < A { a[k] } else { W::none() }, if k < B { b[k] } else { W::none() });
        [sum[k], carry] = full_add(a, b, carry);
    }
    sum
}

/// How many of nine words are set.
#[inline(always)]
pub(super) fn count<W: Word>(x: &[W; 9]) -> [W; 4] {
    let six: [W; 3] = add(full_add(x[0], x[1], x[2]), full_add(x[3], x[4], x[5]));
    add(six, full_add(x[6], x[7], x[8]))
}

/// The lanes in which `a` is greater than `b`.
#[inline(always)]
pub(super) fn exceeds<W: Word, const BITS: usize>(a: [W; BITS], b: [W; BITS]) -> W {
    let mut greater = a[0].without(b[0]);
    for k in 1..BITS {
        greater = greater.blend(a[k], a[k] ^ b[k]);
    }
    greater
}

/// `b` in the given lanes, and `a` in the others.
#[inline(always)]
pub(super) fn blend<W: Word, const BITS: usize>(mut a: [W; BITS], b: [W; BITS], lanes: W) -> [W; BITS] {
    for k in 0..BITS {
        a[k] = a[k].blend(b[k], lanes);
    }
    a
}

/// A number under four, in every lane.
#[inline(always)]
pub(super) fn spell<W: Word>(number: usize) -> [W; 2] {
    [W::splat((number as u64 & 1).wrapping_neg()), W::splat((number as u64 >> 1).wrapping_neg())]
}

/// The lanes in which a value from 0 to 9 is 0, and those in which it is each digit.
#[inline(always)]
pub(super) fn to_one_hot<W: Word>([one, two, four, eight]: [W; 4]) -> (W, [W; 9]) {
    let under_four = !(four | eight);
    let low = [!(one | two), one.without(two), two.without(one), one & two];
    let digits = [
        under_four & low[1],
        under_four & low[2],
        under_four & low[3],
        four & low[0],
        four & low[1],
        four & low[2],
        four & low[3],
        eight.without(one),
        eight & one,
    ];
    (under_four & low[0], digits)
}

/// The value of the one digit that is set in each lane, or 0 if none is.
#[inline(always)]
pub(super) fn from_one_hot<W: Word>(&[d1, d2, d3, d4, d5, d6, d7, d8, d9]: &[W; 9]) -> [W; 4] {
    [d1 | d3 | d5 | d7 | d9, d2 | d3 | d6 | d7, d4 | d5 | d6 | d7, d8 | d9]
}
