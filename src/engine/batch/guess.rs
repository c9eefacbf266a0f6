//! Taking one side of a guess in many lanes at once, so that a push or a pop only copies a node.

use super::classify::Choice;
use super::sliced::Sliced;
use crate::engine::boxes::triads;
use crate::engine::simd::Word;

#[derive(Clone, Copy)]
pub(super) enum Side {
    /// The cell has its lowest digit.
    First,
    /// It has another.
    Second,
}

/// The lanes whose node is still as it was before a guess, by the side that they are to take.
#[derive(Clone, Copy)]
pub(super) struct Sides<W> {
    pub(super) first: W,
    pub(super) second: W,
}

impl<W: Word> Sides<W> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Self { first: W::none(), second: W::none() }
    }

    #[inline(always)]
    pub(super) fn of(&self, lane: usize) -> Option<Side> {
        self.second.has(lane).then_some(Side::Second).or(self.first.has(lane).then_some(Side::First))
    }

    /// Places one digit of each lane's chosen pair, evicts it from the box, and derives all triads.
    /// The other boxes then learn of the guess in the first sweep, whatever their order.
    #[inline(always)]
    pub(super) fn take(self, sliced: &mut Sliced<W>, choice: &Choice<W>) {
        let [a, b, c, d, square @ ..] = *choice;
        let (places, squares) = (one_hot([a, b, c, d], W::all()), one_hot(square, self.first | self.second));
        let mut has_lower = W::none();
        for digit in 0..9 {
            let mut in_pair = W::none();
            for square in 0..9 {
                in_pair = in_pair.or_both(squares[square], pick(&sliced.candidates[square][digit], &places));
            }
            let placed = in_pair.without(has_lower ^ self.second);
            has_lower = has_lower | in_pair;

            let mut evicted = places;
            for place in 0..9 {
                evicted[place] = places[place] ^ placed;
            }
            for square in 0..9 {
                let candidates = &mut sliced.candidates[square][digit];
                for place in 0..9 {
                    candidates[place] = candidates[place].without_both(evicted[place], squares[square]);
                }
                sliced.triads[square][digit] = triads(candidates);
            }
        }
    }
}

/// For each position in a 3×3 array, those of `lanes` that name it, by two bits of column and two of row.
#[inline(always)]
fn one_hot<W: Word>([a, b, c, d]: [W; 4], lanes: W) -> [W; 9] {
    let columns = [lanes.without(a | b), (lanes & a).without(b), (lanes & b).without(a)];
    let rows = [W::all().without(c | d), c.without(d), d.without(c)];
    let mut positions = [W::none(); 9];
    for k in 0..9 {
        positions[k] = rows[k / 3] & columns[k % 3];
    }
    positions
}

/// In each lane, the bit of the word of `x` that `which` names.
#[inline(always)]
fn pick<W: Word>(x: &[W; 9], which: &[W; 9]) -> W {
    let mut picked = W::none();
    for k in 0..9 {
        picked = picked.or_both(x[k], which[k]);
    }
    picked
}
