//! Simple chains and cycles: those without branches, on a grid that stays fixed.

use std::ops::ControlFlow;

use super::family::rating_at;
use super::found::{CYCLE, FROM_FALSE, FROM_TRUE, FoundChain, LinkKinds, ProofMethod, Ranking};
use super::graph::Graph;
use super::group::{CELL, Group};
use super::ids::{Id, IdSet, Literal};
use super::numbering::Numbering;
use super::position::Position;
use super::tree::Tree;
use crate::logic::technique::{Technique, TechniqueSet};
use crate::logic::units::size;

impl LinkKinds {
    /// The technique of a cycle with these links, or of a chain. Cells alone make no chain.
    pub(super) fn technique(self, is_cycle: bool) -> Option<Technique> {
        match (self, is_cycle) {
            (Self::Unit, true) => Some(Technique::XCycle),
            (Self::Unit, false) => Some(Technique::XChain),
            (Self::Cell, true) => Some(Technique::YCycle),
            (Self::Cell, false) => None,
            (Self::Mixed, true) => Some(Technique::MixedCycle),
            (Self::Mixed, false) => Some(Technique::ForcingChain),
        }
    }
}

/// A statement of a simple chain, and the group that gave it. An assumption has none.
pub(super) type PathStep = (Literal, Option<Group>);

pub(super) struct SimpleSearch<'a, const W: usize> {
    pub(super) numbering: &'a Numbering<W>,
    pub(super) position: &'a Position<W>,
    pub(super) graph: &'a mut Graph<W>,
}

impl<const W: usize> SimpleSearch<'_, W> {
    pub(super) fn run<R: Ranking<W>>(&mut self, allowed: TechniqueSet, ranking: &mut R) {
        if R::KEEPS_ONE {
            // The passes with the lower ratings go first, and may leave the last nothing to do.
            for links in [LinkKinds::Unit, LinkKinds::Cell, LinkKinds::Mixed] {
                self.pass(links, allowed, ranking);
            }
        } else if self.pass(LinkKinds::Mixed, allowed, ranking) {
            // Most inner searches find nothing, and mixed chains eliminate whatever any others do.
            self.pass(LinkKinds::Unit, allowed, ranking);
            self.pass(LinkKinds::Cell, allowed, ranking);
        }
    }

    /// Offers the chains and cycles with these links. Returns whether they may eliminate anything.
    fn pass(&mut self, links: LinkKinds, allowed: TechniqueSet, ranking: &mut impl Ranking<W>) -> bool {
        let [chain, cycle] = [false, true].map(|is_cycle| links.technique(is_cycle));
        let lowest = cycle.unwrap_or(Technique::XCycle).rating();
        let [chain, cycle] = [chain, cycle].map(|technique| technique.filter(|&it| allowed.contains(it)));
        if !ranking.wants(lowest, 4, self.position.open) {
            return true;
        }
        self.graph.build(self.numbering, self.position, links, None);
        self.graph.start(self.numbering, self.position, links);
        let (mut refuted, mut proved, mut length) = (IdSet::EMPTY, IdSet::EMPTY, 4);
        while let Some(reached) = self.graph.add_strong_links(self.numbering) {
            if let Some(technique) = chain
                && !reached.is_empty()
            {
                let (rating, now_proved) = (rating_at(technique.rating(), length), self.graph.proved());
                for (sources, turn) in [(reached - refuted, FROM_TRUE), (now_proved - proved, FROM_FALSE)] {
                    for source in sources.iter() {
                        let (method, conclusion) =
                            (ProofMethod::Simple(links), Literal { id: source, holds: turn == FROM_FALSE });
                        let found = FoundChain { rating, length, method, source, turn, place: 0, conclusion };
                        ranking.offer(found, self.position.victims(self.numbering, source, conclusion.holds));
                    }
                }
                proved = now_proved;
            }
            refuted |= reached;
            // The graph shows a cycle of this length only once it has chains of the next.
            if !ranking.wants(rating_at(lowest, length), length, self.position.open) {
                break;
            }
            self.graph.add_weak_links();
            length += 2;
        }
        if let Some(technique) = cycle
            && !refuted.is_empty()
        {
            self.offer_cycles(links, technique, refuted, ranking);
        }
        !refuted.is_empty()
    }

    /// `refuted` must hold the victims of all cycles that are short enough to be wanted.
    fn offer_cycles(
        &self,
        links: LinkKinds,
        technique: Technique,
        refuted: IdSet<W>,
        ranking: &mut impl Ranking<W>,
    ) {
        let is_wanted = |length| ranking.wants(rating_at(technique.rating(), length), length, refuted);
        let sources = self.graph.on_cycles(self.numbering, refuted, is_wanted);
        if sources.is_empty() {
            return;
        }
        let mut tree = Tree::new();
        for source in sources.iter() {
            let possible = self.graph.false_either_way(source) & refuted;
            let mut wanted_length = 0;
            tree.cycles(self.graph, source, |tree, length, closing| {
                if length > wanted_length {
                    if !ranking.wants(rating_at(technique.rating(), length), length, possible) {
                        return ControlFlow::Break(());
                    }
                    wanted_length = length;
                }
                if let Some((place, ends)) = closing
                    && let victims = self.cycle_victims(tree, ends)
                    && !victims.is_empty()
                {
                    let (rating, method) =
                        (rating_at(technique.rating(), length), ProofMethod::Simple(links));
                    let conclusion = Literal::default();
                    ranking.offer(
                        FoundChain { rating, length, method, source, turn: CYCLE, place, conclusion },
                        victims,
                    );
                }
                ControlFlow::Continue(())
            });
        }
    }

    /// The candidates outside a cycle's cells that see their digit both true and false in it.
    fn cycle_victims(&self, tree: &Tree<W>, [last_true, last_false]: [Id; 2]) -> IdSet<W> {
        let (mut seeing, mut cells) =
            ([self.numbering.rivals[last_false], IdSet::EMPTY], self.numbering.in_cell_of(last_false));
        for Literal { id, holds } in tree.back_from(last_true) {
            seeing[usize::from(holds)] |= self.numbering.rivals[id];
            cells |= self.numbering.in_cell_of(id);
        }
        (seeing[0] & seeing[1] & self.position.open) - cells
    }

    /// The statements of a chain, from its assumption on. A cycle's end with the assumption again.
    pub(super) fn replay(&mut self, links: LinkKinds, found: FoundChain) -> Vec<PathStep> {
        self.graph.build(self.numbering, self.position, links, Some(found.source));
        let (mut tree, mut path) = (Tree::new(), Vec::new());
        let source = Literal { id: found.source, holds: found.turn != FROM_FALSE };
        let mut finish = |tree: &Tree<W>, last_true: Id, after: &[Literal]| {
            path.extend(tree.back_from(last_true));
            path.reverse();
            path.extend(after);
            ControlFlow::Break(())
        };
        if found.turn == CYCLE {
            tree.cycles(self.graph, found.source, |tree, _, closing| match closing {
                Some((place, [last_true, id])) if place == found.place => {
                    finish(tree, last_true, &[Literal { id, holds: false }, source])
                }
                _ => ControlFlow::Continue(()),
            });
        } else {
            tree.grow(self.graph, source, |tree, _, [last_true, rival]| match source.holds {
                true if rival == source.id => finish(tree, last_true, &[found.conclusion]),
                false if last_true == source.id => finish(tree, last_true, &[]),
                _ => ControlFlow::Continue(()),
            });
        }
        let steps = path.windows(2).map(|pair| (pair[1], self.group_between(links, pair[0].id, pair[1])));
        std::iter::once((source, None)).chain(steps).collect()
    }

    /// The first group by which `next` follows from the opposite statement about `previous`.
    fn group_between(&self, links: LinkKinds, previous: Id, next: Literal) -> Option<Group> {
        let is_strong = |group: Group| {
            size(self.position.choices(group)) == 2 && (links != LinkKinds::Cell || group.kind() == CELL)
        };
        self.numbering.shared_groups(previous, next.id).find(|&group| !next.holds || is_strong(group))
    }
}
