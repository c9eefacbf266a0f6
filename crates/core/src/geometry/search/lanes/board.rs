//! The candidates of every lane, and what can be done to all lanes alike.

use crate::engine::Word;
use crate::geometry::search::network::Network;

/// The most digits that a board may have.
pub(super) const MOST_DIGITS: usize = 16;

/// Evaluates `$body` with `$size` as a constant for the commonest sizes, so that its loops unroll.
macro_rules! unrolled {
    ($network:expr, |$size:ident| $body:expr) => {
        match $network.size {
            4 => {
                let $size = 4;
                $body
            }
            6 => {
                let $size = 6;
                $body
            }
            9 => {
                let $size = 9;
                $body
            }
            other => {
                let $size = other.min(MOST_DIGITS);
                $body
            }
        }
    };
}

/// What a sweep saw in each lane.
#[derive(Clone, Copy)]
pub(super) struct Swept<W> {
    /// Another sweep may find more.
    pub(super) changed: W,
    /// There is no solution.
    pub(super) dead: W,
}

/// ```text
///               cell 0            cell 1
/// candidates  | 1 | 2 | … | N | 1 | 2 | … | N | …     each a word, with a bit for each lane
/// decided     |   one word    |   one word    | …     set only where one candidate at most is left
/// ```
pub(super) struct LaneBoard<W> {
    pub(super) candidates: Vec<W>,
    decided: Vec<W>,
    /// For each cell: where it has three candidates or more, and four or more.
    crowded: Vec<[W; 2]>,
}

impl<W: Word> LaneBoard<W> {
    pub(super) fn new(network: &Network) -> Self {
        let cells = network.cells;
        Self {
            candidates: vec![W::none(); cells * network.size],
            decided: vec![W::none(); cells],
            crowded: vec![[W::none(); 2]; cells],
        }
    }

    /// Gives `lanes` a clue or a blank in `cell`. `bits` are those of its value, lowest first.
    #[inline(always)]
    pub(super) fn set_cell(&mut self, network: &Network, cell: usize, bits: [W; 8], lanes: W) {
        let is_clue = W::any(bits[0], bits[1], bits[2]) | bits[3] | bits[4];
        self.decided[cell] = self.decided[cell].blend(is_clue, lanes);
        unrolled!(network, |size| {
            for (digit, candidate) in (1u64..).zip(&mut self.candidates[cell * size..][..size]) {
                let mut differs = W::none();
                for (k, &bit) in bits[..=size.ilog2() as usize].iter().enumerate() {
                    differs = differs | (bit ^ W::splat((digit >> k & 1).wrapping_neg()));
                }
                *candidate = candidate.blend(W::all().without_both(differs, is_clue), lanes);
            }
        })
    }

    /// The bits of a cell's value, lowest first, in the lanes where it is decided.
    #[inline(always)]
    pub(super) fn cell(&self, network: &Network, cell: usize) -> [W; 8] {
        let mut bits = [W::none(); 8];
        unrolled!(network, |size| {
            for (digit, &candidate) in (1u64..).zip(&self.candidates[cell * size..][..size]) {
                for (k, bit) in bits[..5].iter_mut().enumerate() {
                    *bit = bit.or_both(candidate, W::splat((digit >> k & 1).wrapping_neg()));
                }
            }
        });
        bits
    }

    /// The lanes in which every cell is decided.
    #[inline(always)]
    pub(super) fn full(&self) -> W {
        let mut full = W::all();
        for &decided in &self.decided {
            full = full & decided;
        }
        full
    }

    /// Applies singles once to each pair and each unit, and then the overlaps.
    #[inline(always)]
    pub(super) fn sweep(&mut self, network: &Network) -> Swept<W> {
        let mut swept = Swept { changed: W::none(), dead: W::none() };
        unrolled!(network, |size| {
            for pair in &network.pairs {
                swept.changed = swept.changed | self.sweep_pair(pair.map(usize::from), size);
            }
            for unit in network.units() {
                self.sweep_unit(&unit[..size], &mut swept);
            }
            swept.changed = swept.changed | self.sweep_overlaps(network, size);
        });
        swept
    }

    #[inline(always)]
    fn sweep_overlaps(&mut self, network: &Network, size: usize) -> W {
        let mut changed = W::none();
        for overlap in network.overlaps.iter() {
            let mut elsewhere = [W::none(); MOST_DIGITS];
            for &cell in overlap.rest {
                for (digit, &candidate) in
                    self.candidates[usize::from(cell) * size..][..size].iter().enumerate()
                {
                    elsewhere[digit] = elsewhere[digit] | candidate;
                }
            }
            for &cell in overlap.onlookers {
                for (digit, candidate) in
                    self.candidates[usize::from(cell) * size..][..size].iter_mut().enumerate()
                {
                    changed = changed.or_without(*candidate, elsewhere[digit]);
                    *candidate = *candidate & elsewhere[digit];
                }
            }
        }
        changed
    }

    #[inline(always)]
    fn sweep_pair(&mut self, [a, b]: [usize; 2], size: usize) -> W {
        let (before, after) = self.candidates.split_at_mut(b * size);
        let (a_decided, b_decided, mut shared) = (self.decided[a], self.decided[b], W::none());
        for (in_a, in_b) in before[a * size..][..size].iter_mut().zip(&mut after[..size]) {
            let both = *in_a & *in_b;
            (*in_a, *in_b) = (in_a.without_both(both, b_decided), in_b.without_both(both, a_decided));
            shared = shared | both;
        }
        shared & (a_decided | b_decided)
    }

    #[inline(always)]
    fn sweep_unit(&mut self, unit: &[u16], swept: &mut Swept<W>) {
        let size = unit.len();
        // For each digit: where it has two places or more, and where a decided cell has it.
        let [mut twice, mut placed, mut decided] = [[W::none(); MOST_DIGITS]; 3];
        let mut rows = [&self.candidates[..size]; MOST_DIGITS];
        for k in 0..size {
            let cell = usize::from(unit[k]);
            (rows[k], decided[k]) = (&self.candidates[cell * size..][..size], self.decided[cell]);
        }
        let (mut changed, mut dead) = (swept.changed, swept.dead);
        for digit in 0..size {
            let (mut once, mut again) = (rows[0][digit], W::none());
            let (mut is_placed, mut clash) = (once & decided[0], W::none());
            for k in 1..size {
                let candidate = rows[k][digit];
                again = again.or_both(once, candidate);
                once = once | candidate;
                clash = clash.or_both(is_placed, candidate & decided[k]);
                is_placed = is_placed.or_both(candidate, decided[k]);
            }
            (twice[digit], placed[digit]) = (again, is_placed);
            dead = (dead | clash).or_without(W::all(), once);
            changed = changed.or_both(is_placed, again);
        }
        for cell in unit.iter().map(|&cell| usize::from(cell)) {
            let (candidates, was_decided) = (&mut self.candidates[cell * size..][..size], self.decided[cell]);
            let mut has_hidden = W::none();
            for digit in 0..size {
                has_hidden = has_hidden.or_without(candidates[digit], twice[digit]);
            }
            let (mut any, mut several) = (W::none(), W::none());
            for digit in 0..size {
                let lost = placed[digit].without(was_decided).or_both(has_hidden, twice[digit]);
                let kept = candidates[digit].without(lost);
                candidates[digit] = kept;
                several = several.or_both(any, kept);
                any = any | kept;
            }
            dead = dead.or_without(W::all(), any).or_both(has_hidden, several);
            self.decided[cell] = W::all().without(several);
            changed = changed.or_without(self.decided[cell], was_decided);
        }
        *swept = Swept { changed, dead };
    }

    /// Finds the cell and digit to guess, as the backtracker does. The lanes of `trying` take that
    /// digit, and those of `refusing` lose it.
    #[inline(always)]
    pub(super) fn branch(&mut self, network: &Network, trying: W, refusing: W) {
        let (mut has_pair, mut has_triple) = (W::none(), W::none());
        unrolled!(network, |size| {
            for (cell, candidates) in self.candidates.chunks_exact(size).enumerate() {
                let [mut one, mut two, mut three, mut four] = [W::none(); 4];
                for &candidate in candidates {
                    four = four.or_both(three, candidate);
                    three = three.or_both(two, candidate);
                    two = two.or_both(one, candidate);
                    one = one | candidate;
                }
                (self.decided[cell], self.crowded[cell]) = (W::all().without(two), [three, four]);
                (has_pair, has_triple) =
                    (has_pair.or_without(two, three), has_triple.or_without(three, four));
            }
            let mut seeking = trying | refusing;
            for cell in network.guess_order.iter().map(|&cell| usize::from(cell)) {
                let [three, four] = self.crowded[cell];
                let chosen =
                    seeking.without(self.decided[cell].or_both(three, has_pair).or_both(four, has_triple));
                seeking = seeking.without(chosen);
                let (tries, refuses, mut has_lower) = (chosen & trying, chosen & refusing, W::none());
                for candidate in &mut self.candidates[cell * size..][..size] {
                    let lost = refuses.blend(tries, has_lower);
                    (has_lower, *candidate) = (has_lower | *candidate, candidate.without(lost));
                }
                self.decided[cell] = (self.decided[cell] | tries).or_without(refuses, three);
            }
        })
    }
}
