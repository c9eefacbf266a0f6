//! Sorting lanes into dead, solved and stuck, and choosing where to branch, all still sliced.

use super::sliced::{Progress, Sliced, digits_at};
use crate::engine::boxes::{any_and_two, neighbours};
use crate::engine::simd::Word;

/// The active lanes that need attention. The others are still changing.
#[derive(Clone, Copy)]
pub(super) struct Verdicts<W> {
    pub(super) dead: W,
    pub(super) solved: W,
    /// Nothing more can be deduced.
    pub(super) stuck: W,
    /// No cell has over two candidates. If the lane is stuck, it is then *symmetric*: each missing digit
    /// has exactly two places in each unit, so taking the other digit in every open cell turns one
    /// solution into another. Both sides of a guess have the same count, and only one needs a search.
    pub(super) only_pairs: W,
}

/// Per box and place, the lanes in which it has several candidates, and those in which it has exactly two.
pub(super) struct Census<W> {
    open: [[W; 9]; 9],
    pair: [[W; 9]; 9],
    /// `[box][triad]`: how many of its cells are open.
    counts: [[[W; 2]; 6]; 9],
}

/// Each lane's cell to branch on: four bits of its place, then four of its box. All ones for none.
pub(super) type Choice<W> = [W; 8];

impl<W: Word> Census<W> {
    pub(super) fn new() -> Self {
        Self { open: [[W::none(); 9]; 9], pair: [[W::none(); 9]; 9], counts: [[[W::none(); 2]; 6]; 9] }
    }

    /// Counts each cell's candidates, and judges the lanes.
    ///
    /// A lane is solved only if each cell has one digit and each unit has every digit, so that
    /// verdict rests on the rules alone, not on the inference being right.
    #[inline(always)]
    pub(super) fn take(&mut self, sliced: &Sliced<W>, active: W, progress: Progress<W>) -> Verdicts<W> {
        let (mut alive, mut any_open, mut only_pairs) = (active & progress.alive, W::none(), W::all());
        for square in 0..9 {
            for place in 0..9 {
                let (one, two, three) = count_to_three(&digits_at(&sliced.candidates[square], place));
                (alive, any_open, only_pairs) = (alive & one, any_open | two, only_pairs.without(three));
                (self.open[square][place], self.pair[square][place]) = (two, two.without(three));
            }
        }
        let t = &sliced.triads;
        for unit in 0..9 {
            let (band, row, stack, column) = (unit / 3 * 3, unit % 3, unit / 3, 3 + unit % 3);
            for d in 0..9 {
                alive = alive
                    & (t[unit][d][0] | t[unit][d][1] | t[unit][d][2])
                    & (t[band][d][row] | t[band + 1][d][row] | t[band + 2][d][row])
                    & (t[stack][d][column] | t[stack + 3][d][column] | t[stack + 6][d][column]);
            }
        }
        Verdicts {
            dead: active.without(alive),
            solved: alive.without(any_open),
            stuck: (alive & any_open).without(progress.changed),
            only_pairs,
        }
    }

    /// Picks the first pair, box by box, of the highest [score](crate::engine::boxes#branching).
    ///
    /// With `R`, `C` and `B` the open cells of its row, column and box, and `r` and `c` those of its
    /// two triads, the score is `(R − r) + 2(3 − r) + (C − c) + 2(3 − c) + B`, up to a constant.
    #[inline(always)]
    pub(super) fn choose(&mut self) -> Choice<W> {
        let counts = &mut self.counts;
        for square in 0..9 {
            for k in 0..3 {
                let open = |place: usize| self.open[square][place];
                counts[square][k] = full_add(open(3 * k), open(3 * k + 1), open(3 * k + 2));
                counts[square][3 + k] = full_add(open(k), open(k + 3), open(k + 6));
            }
        }
        let (mut best, mut choice) = ([W::none(); 5], [W::all(); 8]);
        for square in 0..9 {
            let (own, [p, q, u, v]) = (&counts[square], neighbours(counts, square));
            let in_box: [W; 4] = add(add::<W, 2, 2, 3>(own[0], own[1]), own[2]);
            let (mut rows, mut columns) = ([[W::none(); 5]; 3], [[W::none(); 4]; 3]);
            for k in 0..3 {
                rows[k] = add(line_score(own[k], p[k], q[k]), in_box);
                columns[k] = line_score(own[3 + k], u[3 + k], v[3 + k]);
            }
            let mut taken_here = W::none();
            for place in 0..9 {
                let score = add(rows[place / 3], columns[place % 3]);
                let take = raise(&mut best, score, self.pair[square][place]);
                write_number(&mut choice[..4], place, take);
                taken_here = taken_here | take;
            }
            write_number(&mut choice[4..], square, taken_here);
        }
        choice
    }
}

/// Where at least one, at least two and at least three of the words are set.
#[inline(always)]
fn count_to_three<W: Word>(x: &[W; 9]) -> (W, W, W) {
    let (mut one, mut two) = any_and_two(x[0], x[1], x[2]);
    let mut three = x[0] & x[1] & x[2];
    for k in 3..9 {
        (three, two, one) = (three | (two & x[k]), two | (one & x[k]), one | x[k]);
    }
    (one, two, three)
}

// Below, a number in every lane is an array of words, lowest bit first.

#[inline(always)]
fn full_add<W: Word>(a: W, b: W, c: W) -> [W; 2] {
    let odd = a ^ b;
    [odd ^ c, (a & b) | (odd & c)]
}

/// Adds numbers of `A` and `B` bits, `B` ≤ `A`, whose sum fits `SUM` bits.
#[inline(always)]
fn add<W: Word, const A: usize, const B: usize, const SUM: usize>(a: [W; A], b: [W; B]) -> [W; SUM] {
    let (mut sum, mut carry) = ([W::none(); SUM], W::none());
    for k in 0..SUM {
        let (a, b) = (if k < A { a[k] } else { W::none() }, if k < B { b[k] } else { W::none() });
        [sum[k], carry] = full_add(a, b, carry);
    }
    sum
}

/// The open cells of a line's two other triads, plus twice the filled cells of its `own`.
#[inline(always)]
fn line_score<W: Word>(own: [W; 2], p: [W; 2], q: [W; 2]) -> [W; 4] {
    add(add::<W, 2, 2, 3>(p, q), [W::none(), own[0] ^ W::all(), own[1] ^ W::all()])
}

/// Raises `best` to `score` in the `eligible` lanes where that is higher, and returns those lanes.
#[inline(always)]
fn raise<W: Word>(best: &mut [W; 5], score: [W; 5], eligible: W) -> W {
    let mut higher = W::none();
    for k in 0..5 {
        let differs = score[k] ^ best[k];
        higher = (differs & score[k]) | higher.without(differs);
    }
    let take = higher & eligible;
    for k in 0..5 {
        best[k] = best[k] ^ ((score[k] ^ best[k]) & take);
    }
    take
}

#[inline(always)]
fn write_number<W: Word>(bits: &mut [W], number: usize, lanes: W) {
    for (k, bit) in bits.iter_mut().enumerate() {
        *bit = if number >> k & 1 == 1 { *bit | lanes } else { bit.without(lanes) };
    }
}
