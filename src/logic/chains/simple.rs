//! Simple chains and cycles: those without branches, on a grid that stays fixed.

use std::ops::ControlFlow;

use super::family::rating_at;
use super::graph::Graph;
use super::group::{CELL, Group};
use super::hit::{CYCLE, FROM_FALSE, FROM_TRUE, Hit, Links, Method, Ranking};
use super::ids::{ById, Id, IdSet, Literal};
use super::numbering::Numbering;
use super::position::Position;
use crate::logic::technique::{Technique, TechniqueSet};
use crate::logic::units::size;

impl Links {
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
    pub(super) fn run(&mut self, allowed: TechniqueSet, ranking: &mut impl Ranking<W>) {
        // Whatever any cycle or chain eliminates, a mixed chain does too.
        if self.pass(Links::Mixed, allowed, ranking) {
            self.pass(Links::Unit, allowed, ranking);
            self.pass(Links::Cell, allowed, ranking);
        }
    }

    /// Offers the chains and cycles with these links. Returns whether they can eliminate anything.
    fn pass(&mut self, links: Links, allowed: TechniqueSet, ranking: &mut impl Ranking<W>) -> bool {
        let [chain, cycle] = [false, true].map(|is_cycle| links.technique(is_cycle));
        let lowest = cycle.map_or(Technique::XCycle, |cycle| cycle).rating();
        let [chain, cycle] = [chain, cycle].map(|technique| technique.filter(|&it| allowed.contains(it)));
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
                            (Method::Simple(links), Literal { id: source, holds: turn == FROM_FALSE });
                        let hit = Hit { rating, length, method, source, turn, place: 0, conclusion };
                        ranking.offer(hit, self.position.victims(self.numbering, source, conclusion.holds));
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
            self.offer_cycles(links, technique, ranking);
        }
        !refuted.is_empty()
    }

    fn offer_cycles(&self, links: Links, technique: Technique, ranking: &mut impl Ranking<W>) {
        let mut tree = Tree::new();
        for &source in self.graph.nodes() {
            // A cycle's victims are false whichever way it is filled.
            let possible = self.graph.false_either_way(source);
            if possible.is_empty() {
                continue;
            }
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
                    let (rating, method) = (rating_at(technique.rating(), length), Method::Simple(links));
                    let conclusion = Literal::default();
                    ranking.offer(
                        Hit { rating, length, method, source, turn: CYCLE, place, conclusion },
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

    /// The statements of a hit, from its assumption on. A cycle's end with the assumption again.
    pub(super) fn replay(&mut self, links: Links, hit: Hit) -> Vec<PathStep> {
        self.graph.build(self.numbering, self.position, links, Some(hit.source));
        let (mut tree, mut path) = (Tree::new(), Vec::new());
        let source = Literal { id: hit.source, holds: hit.turn != FROM_FALSE };
        let mut finish = |tree: &Tree<W>, last_true: Id, after: &[Literal]| {
            path.extend(tree.back_from(last_true));
            path.reverse();
            path.extend(after);
            ControlFlow::Break(())
        };
        if hit.turn == CYCLE {
            tree.cycles(self.graph, hit.source, |tree, _, closing| match closing {
                Some((place, [last_true, id])) if place == hit.place => {
                    finish(tree, last_true, &[Literal { id, holds: false }, source])
                }
                _ => ControlFlow::Continue(()),
            });
        } else {
            tree.grow(self.graph, source, |tree, _, [last_true, rival]| match source.holds {
                true if rival == source.id => finish(tree, last_true, &[hit.conclusion]),
                false if last_true == source.id => finish(tree, last_true, &[]),
                _ => ControlFlow::Continue(()),
            });
        }
        let steps = path.windows(2).map(|pair| (pair[1], self.group_between(links, pair[0].id, pair[1])));
        std::iter::once((source, None)).chain(steps).collect()
    }

    /// The first group by which `next` follows from the opposite statement about `previous`.
    fn group_between(&self, links: Links, previous: Id, next: Literal) -> Option<Group> {
        let is_strong = |group: Group| {
            size(self.position.choices(group)) == 2 && (links != Links::Cell || group.kind() == CELL)
        };
        self.numbering.shared_groups(previous, next.id).find(|&group| !next.holds || is_strong(group))
    }
}

/// A breadth-first search from one assumption, which ignores clashes.
struct Tree<const W: usize> {
    root: Literal,
    /// By truth and candidate, the candidate of the statement that first implied it.
    parents: [ById<Id, W>; 2],
    /// The true statements, each with its size.
    queue: ById<(Id, u16), W>,
}

impl<const W: usize> Tree<W> {
    fn new() -> Self {
        Self {
            root: Literal::default(),
            parents: [ById::filled(0), ById::filled(0)],
            queue: ById::filled((0, 0)),
        }
    }

    /// Shows `visit` each true statement's size, and its candidate with each rival in turn.
    #[inline(always)]
    fn grow(
        &mut self,
        graph: &Graph<W>,
        root: Literal,
        mut visit: impl FnMut(&Self, u32, [Id; 2]) -> ControlFlow<()>,
    ) {
        self.root = root;
        let (mut falses, mut trues, mut count) = (IdSet::<W>::EMPTY, IdSet::<W>::EMPTY, 0);
        let mut add_trues = |tree: &mut Self, count: &mut u16, ids: &[Id], parent: Id, size: u16| {
            for &id in ids {
                if !trues.contains(id) {
                    trues.insert(id);
                    (tree.parents[1][id], tree.queue[*count]) = (parent, (id, size));
                    *count += 1;
                }
            }
        };
        if root.holds {
            add_trues(self, &mut count, &[root.id], root.id, 1);
        } else {
            falses.insert(root.id);
            add_trues(self, &mut count, graph.partners(root.id), root.id, 2);
        }
        let mut next = 0;
        while next < count {
            let (id, size) = self.queue[next];
            next += 1;
            for rival in graph.rivals(id) {
                if visit(self, size.into(), [id, rival]).is_break() {
                    return;
                }
                if !falses.contains(rival) {
                    falses.insert(rival);
                    self.parents[0][rival] = id;
                    add_trues(self, &mut count, graph.partners(rival), rival, size + 2);
                }
            }
        }
    }

    /// As [`Self::grow`] from a true source, but shows the length that a cycle would have at each link.
    /// Where one closes, it also shows how many have before, and its last true and false candidates.
    #[inline(always)]
    fn cycles(
        &mut self,
        graph: &Graph<W>,
        source: Id,
        mut visit: impl FnMut(&Self, u32, Option<(u16, [Id; 2])>) -> ControlFlow<()>,
    ) {
        let (mut partners, mut closed) = (IdSet::<W>::EMPTY, 0);
        graph.partners(source).iter().for_each(|&partner| partners.insert(partner));
        self.grow(graph, Literal { id: source, holds: true }, |tree, size, [id, rival]| {
            let closes = partners.contains(rival)
                && id != source
                && !tree.back_from(id).any(|earlier| earlier == Literal { id: rival, holds: false });
            closed += u16::from(closes);
            visit(tree, size + 1, closes.then(|| (closed - 1, [id, rival])))
        });
    }

    /// The statements from a true one back to the root.
    #[inline(always)]
    fn back_from(&self, id: Id) -> impl Iterator<Item = Literal> {
        std::iter::successors(Some(Literal { id, holds: true }), |&step| {
            (step != self.root)
                .then(|| Literal { id: self.parents[usize::from(step.holds)][step.id], holds: !step.holds })
        })
    }
}
