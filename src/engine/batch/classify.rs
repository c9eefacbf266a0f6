//! Sorting lanes into dead, solved and stuck, and choosing where to branch, all still sliced.

use super::numbers::{add, blend, exceeds, full_add, spell};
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

/// Each lane's cell to branch on, as two bits each of its column and row in its box, then of the box's
/// stack and band. All ones for none.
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
        let mut best = Best::none();
        for square in 0..9 {
            let (own, [p, q, u, v]) = (&counts[square], neighbours(counts, square));
            let mut lines = [[W::none(); 4]; 6];
            for k in 0..3 {
                lines[k] = line_score(own[k], p[k], q[k]);
                lines[3 + k] = line_score(own[3 + k], u[3 + k], v[3 + k]);
            }
            let Best { found, score, tag: [a, b, c, d] } = best_in_box(&self.pair[square], &lines);
            let in_box: [W; 4] = add(add::<W, 2, 2, 3>(own[0], own[1]), own[2]);
            let ([e, f], [g, h]) = (spell(square % 3), spell(square / 3));
            best.raise(Best { found, score: add(score, in_box), tag: [a, b, c, d, e, f, g, h] });
        }
        best.tag
    }
}

/// The first of the highest-scoring pairs among some cells, in each lane.
struct Best<W, const TAG: usize> {
    /// There is a pair.
    found: W,
    score: [W; 5],
    /// Which it is.
    tag: [W; TAG],
}

impl<W: Word, const TAG: usize> Best<W, TAG> {
    #[inline(always)]
    fn none() -> Self {
        Self { found: W::none(), score: [W::none(); 5], tag: [W::all(); TAG] }
    }

    /// Takes in the best of later cells.
    #[inline(always)]
    fn raise(&mut self, later: Self) {
        let take = later.found.without(self.found.without(exceeds(later.score, self.score)));
        let (score, tag) = (blend(self.score, later.score, take), blend(self.tag, later.tag, take));
        *self = Self { found: self.found | later.found, score, tag };
    }
}

/// The best of a box's `pairs`, scored by the box's three row `lines` and three column `lines` alone.
/// The columns rank the same in every row, so only one sum a row is needed.
#[inline(always)]
fn best_in_box<W: Word>(pairs: &[W; 9], lines: &[[W; 4]; 6]) -> Best<W, 4> {
    let [.., left, middle, right] = *lines;
    let (middle_over_left, right_over_left) = (exceeds(middle, left), exceeds(right, left));
    let right_over_middle = exceeds(right, middle);
    let mut best = Best::none();
    for row in 0..3 {
        let (a, b, c) = (pairs[3 * row], pairs[3 * row + 1], pairs[3 * row + 2]);
        let is_right = c.without(a.without(right_over_left).or_without(b, right_over_middle));
        let is_middle = b.without(is_right.or_without(a, middle_over_left));
        let score = add(lines[row], blend(blend(left, middle, is_middle), right, is_right));
        let [low, high] = spell(row);
        let in_row = Best { found: W::any(a, b, c), score, tag: [is_middle, is_right, low, high] };
        if row == 0 { best = in_row } else { best.raise(in_row) }
    }
    best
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

/// The open cells of a line's two other triads, plus twice the filled cells of its `own`.
#[inline(always)]
fn line_score<W: Word>(own: [W; 2], p: [W; 2], q: [W; 2]) -> [W; 4] {
    add(add::<W, 2, 2, 3>(p, q), [W::none(), own[0] ^ W::all(), own[1] ^ W::all()])
}
