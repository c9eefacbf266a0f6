//! Taking one side of a guess in many lanes at once, so that a push or a pop only copies a node.

use super::classify::Choice;
use super::numbers::{blend, count, exceeds};
use super::sliced::Sliced;
use crate::engine::boxes::{Side, triads};
use crate::engine::simd::Word;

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
        let placed = self.digits_to_place(sliced, &squares, &places);
        for digit in 0..9 {
            // From the chosen place go all other digits, and from all other places goes the placed digit.
            let mut evicted = places;
            for place in 0..9 {
                evicted[place] = places[place] ^ placed[digit];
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

    /// For each digit, the lanes that place it, [by the rule](crate::engine::boxes#branching).
    #[inline(always)]
    fn digits_to_place(self, sliced: &Sliced<W>, squares: &[W; 9], places: &[W; 9]) -> [W; 9] {
        let (mut in_pair, mut is_higher, mut seen) = ([W::none(); 9], [W::none(); 9], W::none());
        let (mut places_of_lower, mut places_of_higher) = ([W::none(); 4], [W::none(); 4]);
        for digit in 0..9 {
            let mut in_box = [W::none(); 9];
            for place in 0..9 {
                for square in 0..9 {
                    in_box[place] =
                        in_box[place].or_both(sliced.candidates[square][digit][place], squares[square]);
                }
                in_pair[digit] = in_pair[digit].or_both(in_box[place], places[place]);
            }
            let count = count(&in_box);
            places_of_lower = blend(places_of_lower, count, in_pair[digit].without(seen));
            places_of_higher = blend(places_of_higher, count, in_pair[digit]);
            (is_higher[digit], seen) = (seen, seen | in_pair[digit]);
        }
        let takes_higher = self.second ^ exceeds(places_of_higher, places_of_lower);
        for digit in 0..9 {
            in_pair[digit] = in_pair[digit].without(is_higher[digit] ^ takes_higher);
        }
        in_pair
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
