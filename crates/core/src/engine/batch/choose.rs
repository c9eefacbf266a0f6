//! Choosing the cell to branch on, in all lanes at once.

use super::numbers::{add, blend, exceeds, full_add, spell};
use crate::engine::boxes::neighbours;
use crate::engine::simd::Word;

/// Each lane's cell to branch on, as two bits each of its column and row in its box, then of the box's
/// stack and band. All ones for none.
pub(super) type Choice<W> = [W; 8];

/// `[box][triad]`: how many of its cells are open.
pub(super) type OpenCounts<W> = [[[W; 2]; 6]; 9];

/// Picks the first pair, box by box, of the highest [score](crate::engine::boxes#branching).
///
/// With `R`, `C` and `B` the open cells of its row, column and box, and `r` and `c` those of its
/// two triads, the score is `⌊(R − r) / 2⌋ + 4(3 − r) + ⌊(C − c) / 2⌋ + 4(3 − c) + 2B`, up to a constant.
#[inline(always)]
pub(super) fn choose<W: Word>(
    open: &[[W; 9]; 9],
    pairs: &[[W; 9]; 9],
    counts: &mut OpenCounts<W>,
) -> Choice<W> {
    for square in 0..9 {
        for k in 0..3 {
            let open = |place: usize| open[square][place];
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
        let Best { found, score, tag: [a, b, c, d] } = best_in_box(&pairs[square], &lines);
        let in_box: [W; 4] = add(add::<W, 2, 2, 3>(own[0], own[1]), own[2]);
        let in_box = [W::none(), in_box[0], in_box[1], in_box[2], in_box[3]];
        let ([e, f], [g, h]) = (spell(square % 3), spell(square / 3));
        best.raise(Best { found, score: add(score, in_box), tag: [a, b, c, d, e, f, g, h] });
    }
    best.tag
}

/// The first of the highest-scoring pairs among some cells, in each lane.
struct Best<W, const TAG: usize> {
    /// There is a pair.
    found: W,
    score: [W; 6],
    /// Which it is.
    tag: [W; TAG],
}

impl<W: Word, const TAG: usize> Best<W, TAG> {
    #[inline(always)]
    fn none() -> Self {
        Self { found: W::none(), score: [W::none(); 6], tag: [W::all(); TAG] }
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

/// Half the open cells of a line's two other triads, plus four times the filled cells of its `own`.
#[inline(always)]
fn line_score<W: Word>(own: [W; 2], p: [W; 2], q: [W; 2]) -> [W; 4] {
    let [_, twos, fours] = add(p, q);
    [twos, fours, !own[0], !own[1]]
}
