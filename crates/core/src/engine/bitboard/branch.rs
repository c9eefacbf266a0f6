//! Choosing and making a guess, [by the rule](crate::engine::boxes#branching) that the lanes follow too.

use wide::u32x4 as Quad;

use super::board::PackedBoard;
use super::fields::{NOTHING, SPOTS, Spot, guard_if_any, without_lowest};
use crate::engine::bands::{TriadGuess, locate};
use crate::engine::boxes::{Bits, triads};
use crate::engine::fallback::Fallback;
use crate::grid::Cell;

/// For each spot, its peers: in its row and in its column outside its box, in its box off those lines, and on them.
static PEERS: [[u128; 4]; 96] = {
    let mut peers = [[0; 4]; 96];
    let mut n = 0;
    while n < 81 * 81 {
        let (cell, other) = (Cell::from_index(n / 81), Cell::from_index(n % 81));
        let [row, column, square] = cell.units();
        let (own, bit) = (&mut peers[SPOTS[n / 81].0 as usize], 1 << SPOTS[n % 81].0);
        match (row.cells().contains(other), column.cells().contains(other), square.cells().contains(other)) {
            (true, false, false) => own[0] |= bit,
            (false, true, false) => own[1] |= bit,
            (false, false, true) => own[2] |= bit,
            (true, false, true) | (false, true, true) => own[3] |= bit,
            _ => {}
        }
        n += 1;
    }
    peers
};

impl PackedBoard {
    /// Takes the first side of the next guess, and returns the second.
    #[inline(always)]
    pub(super) fn split(&mut self, fallback: Fallback) -> Self {
        let Some(spot) = self.best_pair() else { return self.split_without_pair(fallback) };
        let digits = self.candidates(spot);
        let lowest = digits & digits.wrapping_neg();
        let higher = digits ^ lowest;
        let prefers_higher = self.places(spot, higher) > self.places(spot, lowest);
        let first = std::hint::select_unpredictable(prefers_higher, higher, lowest);
        let mut rest = *self;
        rest.remove(spot, first);
        self.remove(spot, digits ^ first);
        rest
    }

    #[cold]
    fn split_without_pair(&mut self, fallback: Fallback) -> Self {
        let bands = self.to_bands();
        let TriadGuess { band, through, others } = fallback.guess(&bands, || self.fewest_places());
        let rest = self.within(&bands.without(band, through));
        *self = self.within(&bands.without(band, others));
        rest
    }

    /// The guess of [`Fallback::FewestPlaces`].
    #[inline(always)]
    pub(super) fn fewest_places(&self) -> TriadGuess {
        let mut count = [NOTHING; 4];
        for mut carry in self.0 {
            for bit in &mut count {
                (*bit, carry) = (*bit ^ carry, *bit & carry);
            }
        }
        let [ones, twos, fours, eights]: [u128; 4] = bytemuck::cast(count);
        let fewer = |digits: u128, bit: u128| if digits & !bit == 0 { digits } else { digits & !bit };
        let fewest = [eights, fours, twos, ones].into_iter().fold(twos | fours | eights, fewer);
        let (fewest, triads): (Quad, _) = (bytemuck::cast(fewest), triads(&self.0));
        let square = tightest_box(&fewest, &triads);
        let field = |register: &Quad| Spot::new(square, 0).field_of(register);
        let digit = field(&fewest).trailing_zeros();
        let has = (0..6).fold(0u32, |has, triad| has | (field(&triads[triad]) >> digit & 1) << triad);
        let lines = if (has & 7).is_power_of_two() { has & !7 } else { has };
        let (band, crossings) = locate(square, lines.trailing_zeros() as usize);
        TriadGuess::new(band, crossings, digit)
    }

    #[inline(always)]
    fn remove(&mut self, spot: Spot, digits: u32) {
        const BANDS: [[u32; 4]; 3] = [[!0, 0, 0, 0], [0, !0, 0, 0], [0, 0, !0, 0]];
        let field = Quad::splat(digits << spot.shift()) & Quad::from_array(BANDS[spot.band()]);
        self.0[spot.place()] = self.0[spot.place()].without(field);
    }

    /// How many places the one digit in `bit` has in the box of `spot`.
    #[inline(always)]
    fn places(&self, spot: Spot, bit: u32) -> u32 {
        let bit = bit << spot.shift();
        // Nine times the highest bit of a digit still fits an item.
        let sums = self.0.iter().fold(NOTHING, |sums, &cells| sums + (cells & Quad::splat(bit)));
        sums.as_array()[spot.band()] >> bit.trailing_zeros()
    }

    /// The first pair, box by box, of the highest score.
    #[inline(always)]
    fn best_pair(&self) -> Option<Spot> {
        let (mut open, mut wide) = (NOTHING, NOTHING);
        for (place, &cells) in self.0.iter().enumerate() {
            let second = without_lowest(cells);
            open |= guard_if_any(second) >> (9 - place as u32);
            wide |= guard_if_any(without_lowest(second)) >> (9 - place as u32);
        }
        let (mut pairs, open): (u128, u128) = (bytemuck::cast(open.without(wide)), bytemuck::cast(open));
        let mut best = 0;
        while pairs != 0 {
            let spot = pairs.trailing_zeros();
            let count = |kind: usize| (PEERS[spot as usize][kind] & open).count_ones();
            let score = count(0) / 2 + count(1) / 2 + 2 * count(2) + 2 * (4 - count(3));
            best = best.max(score << 8 | (255 - spot));
            pairs &= pairs - 1;
        }
        (best != 0).then_some(Spot(255 - (best & 255)))
    }
}

/// Of the boxes that have any of `digits`, the first whose band and stack have the fewest digits in their triads.
#[inline(always)]
fn tightest_box(digits: &Quad, triads: &[Quad; 6]) -> usize {
    let [a, b, c, u, v, w] = triads;
    let (mut bands, mut stacks) = ([0; 3], [0; 3]);
    for k in 0..3 {
        let stack = (0x1ff << Spot::new(k, 0).shift()) * (1 | 1 << 32 | 1 << 64);
        bands[k] = [a, b, c].map(|rows| rows.as_array()[k].count_ones()).iter().sum();
        stacks[k] =
            [u, v, w].map(|&columns| (bytemuck::cast::<_, u128>(columns) & stack).count_ones()).iter().sum();
    }
    let mut best = u32::MAX;
    for square in 0..9 {
        let lacks = u32::from(Spot::new(square, 0).field_of(digits) == 0);
        best = best.min(lacks << 16 | (bands[square / 3] + stacks[square % 3]) << 4 | square as u32);
    }
    (best & 15) as usize
}
