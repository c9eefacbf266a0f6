//! Guessing in many lanes at once, so that a push or a pop only copies a node.

use super::choose::choose;
use super::numbers::{blend, count, exceeds, from_one_hot, to_one_hot};
use super::sliced::{Candidates, Sliced};
use crate::engine::bands::{box_in, crossings_through};
use crate::engine::simd::{Word, step};

/// Where a guess lies among the spare bits of bands 0 and 1: see [`super::node`].
const SPARE: usize = 56;

impl<W: Word> Sliced<W> {
    /// Notes one of its `pairs` to guess at in each of the `stuck` lanes that has one, and no guess in the others.
    #[inline(always)]
    pub(super) fn plan_guesses(&mut self, pairs: &[[W; 9]; 9], allowed: Option<&Candidates<W>>, stuck: W) {
        if stuck.count() == 0 {
            return self.bands[1][SPARE..].fill(W::none());
        }
        let cell = step!(W, ChooseCell, choose(&self.free, pairs, &mut self.counts));
        self.bands[0][SPARE..].copy_from_slice(&cell);
        step!(W, OrderDigits, self.order_digits(allowed, stuck));
    }

    /// Notes the two digits of the chosen cell, in [their order](crate::engine::boxes#branching).
    #[inline(always)]
    fn order_digits(&mut self, allowed: Option<&Candidates<W>>, stuck: W) {
        let (places, squares) = self.chosen_cell();
        let free = select(&squares, |square| &self.free[square]);
        let (rows, columns) = (self.lines_of_chosen(0, &squares), self.lines_of_chosen(3, &squares));
        let (mut lower, mut higher, mut seen) = ([W::none(); 9], [W::none(); 9], W::none());
        let (mut places_of_lower, mut places_of_higher) = ([W::none(); 4], [W::none(); 4]);
        for digit in 0..9 {
            let (mut in_box, mut in_cell) = (free, W::none());
            if let Some(allowed) = allowed {
                in_box = select(&squares, |square| &allowed[square][digit]);
                for place in 0..9 {
                    in_box[place] = in_box[place] & free[place];
                }
            }
            for place in 0..9 {
                in_box[place] = in_box[place] & rows[digit][place / 3] & columns[digit][place % 3];
                in_cell = in_cell.or_both(in_box[place], places[place]);
            }
            (lower[digit], higher[digit], seen) = (in_cell.without(seen), in_cell & seen, seen | in_cell);
            let count = count(&in_box);
            places_of_lower = blend(places_of_lower, count, lower[digit]);
            places_of_higher = blend(places_of_higher, count, higher[digit]);
        }
        let (lower, higher) = (from_one_hot(&lower), from_one_hot(&higher));
        let swap = exceeds(places_of_higher, places_of_lower);
        let (first, second) = (blend(lower, higher, swap), blend(higher, lower, swap));
        for bit in 0..4 {
            (self.bands[1][SPARE + bit], self.bands[1][SPARE + 4 + bit]) =
                (first[bit] & stuck, second[bit] & stuck);
        }
    }

    /// `[digit][line]`: the lines left in each lane's chosen box, going by the three bands from `first`.
    #[inline(always)]
    fn lines_of_chosen(&self, first: usize, squares: &[W; 9]) -> [[W; 3]; 9] {
        let (mut in_band, mut on_diagonal) = ([W::none(); 3], [W::none(); 3]);
        for band in 0..3 {
            for diagonal in 0..3 {
                let chosen = squares[box_in(first + band, diagonal)];
                (in_band[band], on_diagonal[diagonal]) =
                    (in_band[band] | chosen, on_diagonal[diagonal] | chosen);
            }
        }
        let mut lines = [[W::none(); 3]; 9];
        for digit in 0..9 {
            let mut crossings = [W::none(); 6];
            for crossing in 0..6 {
                for band in 0..3 {
                    crossings[crossing] = crossings[crossing]
                        .or_both(self.bands[first + band][9 * crossing + digit], in_band[band]);
                }
            }
            for line in 0..3 {
                for diagonal in 0..3 {
                    let [a, b] = crossings_through(diagonal, line);
                    lines[digit][line] =
                        lines[digit][line].or_both(crossings[a] | crossings[b], on_diagonal[diagonal]);
                }
            }
        }
        lines
    }

    /// Confines the first digit of each lane's guess to its cell.
    pub(super) fn make_guesses(&mut self) {
        step!(W, MakeGuesses, {
            let (_, squares) = self.chosen_cell();
            let [.., a, b, c, d, _, _, _, _] = self.bands[0];
            let (columns, rows) = (third([a, b]), third([c, d]));
            let [.., a, b, c, d, _, _, _, _] = self.bands[1];
            let (_, digits) = to_one_hot([a, b, c, d]);
            for band in 0..6 {
                let ruled_out = ruled_out(band, &squares, if band < 3 { rows } else { columns });
                for digit in 0..9 {
                    for crossing in 0..6 {
                        let word = &mut self.bands[band][9 * crossing + digit];
                        *word = word.without_both(ruled_out[crossing], digits[digit]);
                    }
                }
            }
        });
    }

    /// The lanes that chose each place, and those that chose each box.
    #[inline(always)]
    fn chosen_cell(&self) -> ([W; 9], [W; 9]) {
        let [.., a, b, c, d, e, f, g, h] = self.bands[0];
        (ninth([a, b], [c, d]), ninth([e, f], [g, h]))
    }
}

/// For each crossing of `band`, the lanes whose chosen box is in the band and whose chosen line it misses.
#[inline(always)]
fn ruled_out<W: Word>(band: usize, squares: &[W; 9], lines: [W; 3]) -> [W; 6] {
    let mut ruled_out = [W::none(); 6];
    for diagonal in 0..3 {
        let chosen = squares[box_in(band, diagonal)];
        for line in 0..3 {
            let [a, b] = crossings_through(diagonal, line);
            ruled_out[a] = ruled_out[a].or_without(chosen, lines[line]);
            ruled_out[b] = ruled_out[b].or_without(chosen, lines[line]);
        }
    }
    ruled_out
}

/// In each lane, the nine words that `of` gives for its chosen box.
#[inline(always)]
fn select<'a, W: Word>(squares: &[W; 9], of: impl Fn(usize) -> &'a [W; 9]) -> [W; 9] {
    let mut words = [W::none(); 9];
    for square in 0..9 {
        for k in 0..9 {
            words[k] = words[k].or_both(of(square)[k], squares[square]);
        }
    }
    words
}

/// The lanes in which a number of two bits is 0, 1 and 2.
#[inline(always)]
fn third<W: Word>([low, high]: [W; 2]) -> [W; 3] {
    [!(low | high), low.without(high), high.without(low)]
}

/// The lanes that name each position in a 3×3 array.
#[inline(always)]
fn ninth<W: Word>(column: [W; 2], row: [W; 2]) -> [W; 9] {
    let (columns, rows, mut positions) = (third(column), third(row), [W::none(); 9]);
    for k in 0..9 {
        positions[k] = rows[k / 3] & columns[k % 3];
    }
    positions
}
