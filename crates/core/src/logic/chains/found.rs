//! Chains that a search has found, and which of them it keeps.

use super::ids::{ById, Id, IdSet, Literal};
use crate::logic::rating::Rating;

/// How a chain proves its conclusion. Of two that are equally long, the one listed first ranks first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ProofMethod {
    Simple(LinkKinds),
    BothWays,
    Cell,
    Unit,
    Contradiction,
}

/// The links that a simple chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LinkKinds {
    /// None within a cell.
    Unit,
    /// No strong ones within a unit.
    Cell,
    Mixed,
}

/// The turns that one source takes in a search for simple chains, and those for contradictions.
pub(super) const CYCLE: u8 = 0;
pub(super) const FROM_TRUE: u8 = 1;
pub(super) const FROM_FALSE: u8 = 2;

/// Enough about a chain to rank it, and to find it again. The least ranks first.
///
/// `source`, `turn` and `place` stand for the order in which a plain search would come upon it, so a
/// faster one may go in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FoundChain {
    pub(super) rating: Rating,
    pub(super) length: u32,
    pub(super) method: ProofMethod,
    /// The candidate of the first assumption.
    pub(super) source: Id,
    /// One of the constants above, or the kind of the group whose members are assumed.
    pub(super) turn: u8,
    /// Its position among the cycles through the source, or the conclusion's in the first branch.
    pub(super) place: u16,
    /// It means nothing in a cycle.
    pub(super) conclusion: Literal,
}

/// Keeps the chains that a search is for.
pub(super) trait Ranking<const W: usize> {
    /// Whether it keeps just one chain.
    const KEEPS_ONE: bool;

    /// Whether it could keep a chain of this rating and length that eliminates some of `victims`.
    fn wants(&self, rating: Rating, length: u32, victims: IdSet<W>) -> bool;

    fn offer(&mut self, found: FoundChain, victims: IdSet<W>);

    /// The one chain that all others have to beat, if there is such a thing.
    fn leader(&self) -> Option<FoundChain>;
}

/// Keeps the best chain, which is the next step.
#[derive(Default)]
pub(super) struct BestChain<const W: usize>(pub(super) Option<(FoundChain, IdSet<W>)>);

impl<const W: usize> Ranking<W> for BestChain<W> {
    const KEEPS_ONE: bool = true;

    #[inline]
    fn wants(&self, rating: Rating, length: u32, _: IdSet<W>) -> bool {
        self.leader().is_none_or(|best| (rating, length) <= (best.rating, best.length))
    }

    fn offer(&mut self, found: FoundChain, victims: IdSet<W>) {
        if self.leader().is_none_or(|best| found < best) {
            self.0 = Some((found, victims));
        }
    }

    #[inline]
    fn leader(&self) -> Option<FoundChain> {
        self.0.map(|(found, _)| found)
    }
}

/// Keeps the best chain against each candidate, as a search within a run does.
pub(super) struct BestOfEach<const W: usize> {
    pub(super) chains: Vec<(FoundChain, Id)>,
    beaten: IdSet<W>,
    /// Where a beaten candidate stands in `chains`.
    positions: ById<u16, W>,
}

impl<const W: usize> BestOfEach<W> {
    pub(super) fn new() -> Self {
        Self { chains: Vec::new(), beaten: IdSet::EMPTY, positions: ById::filled(0) }
    }
}

impl<const W: usize> Ranking<W> for BestOfEach<W> {
    const KEEPS_ONE: bool = false;

    #[inline]
    fn wants(&self, rating: Rating, length: u32, victims: IdSet<W>) -> bool {
        let best = |id: Id| self.chains[usize::from(self.positions[id])].0;
        !(victims - self.beaten).is_empty()
            || victims.iter().map(best).any(|best| (rating, length) <= (best.rating, best.length))
    }

    fn offer(&mut self, found: FoundChain, victims: IdSet<W>) {
        for id in victims.iter() {
            if self.beaten.contains(id) {
                let best = &mut self.chains[usize::from(self.positions[id])].0;
                *best = found.min(*best);
            } else {
                self.positions[id] = self.chains.len() as u16;
                self.chains.push((found, id));
            }
        }
        self.beaten |= victims;
    }

    #[inline]
    fn leader(&self) -> Option<FoundChain> {
        None
    }
}
