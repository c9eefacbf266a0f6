//! Going back to the last guess, in any lanes at once and with no stack.
//!
//! A lane's *depth* is its number of open guesses. Each candidate has a *stamp*: how many of those
//! guesses were made while it was still there. So the board before the last guess is the candidates
//! whose stamp equals the depth. Depths and stamps are binary numbers, with a word for each bit.

use crate::engine::Word;

const BITS: usize = 6;

pub(super) struct History<W> {
    depth: [W; BITS],
    /// For each bit in turn, a word for each candidate. Bits that no depth has needed are left out.
    stamps: Vec<W>,
}

impl<W: Word> History<W> {
    pub(super) fn new() -> Self {
        Self { depth: [W::none(); BITS], stamps: Vec::new() }
    }

    /// The lanes that have a guess to go back to.
    #[inline(always)]
    pub(super) fn has_guess(&self) -> W {
        let [a, b, c, d, e, f] = self.depth;
        W::any(a, b, c) | W::any(d, e, f)
    }

    /// The lanes that have no room for another guess.
    #[inline(always)]
    pub(super) fn is_full(&self) -> W {
        let [a, b, c, d, e, f] = self.depth;
        a & b & c & d & e & f
    }

    /// Forgets the guesses of `lanes`.
    #[inline(always)]
    pub(super) fn clear(&mut self, lanes: W) {
        if (lanes & self.has_guess()).count() > 0 {
            for word in self.depth.iter_mut().chain(&mut self.stamps) {
                *word = word.without(lanes);
            }
        }
    }

    /// Records the board in the lanes of `saving`, and brings back the last record in `restoring`.
    #[inline(always)]
    pub(super) fn exchange(&mut self, candidates: &mut [W], saving: W, restoring: W) {
        let (before, moving) = (self.depth, saving | restoring);
        let (mut carry, mut bits) = (moving, 0);
        for (k, bit) in self.depth.iter_mut().enumerate() {
            (*bit, carry) = (*bit ^ carry, carry & (*bit ^ restoring));
            if ((*bit | before[k]) & moving).count() > 0 {
                bits = k + 1;
            }
        }
        let count = candidates.len();
        if self.stamps.len() < bits * count {
            self.stamps.resize(bits * count, W::none());
        }
        let (after, stamps) = (self.depth, &mut self.stamps[..]);
        for (at, candidate) in candidates.iter_mut().enumerate() {
            let mut differs = W::none();
            for k in 0..bits {
                differs = differs | (stamps[k * count + at] ^ before[k]);
            }
            *candidate = candidate.without(restoring).or_without(restoring, differs);
            let restamped = *candidate & moving;
            for k in 0..bits {
                stamps[k * count + at] = stamps[k * count + at].blend(after[k], restamped);
            }
        }
    }
}
