//! Simple chains from one assumption, in the order that they are found.

use std::ops::ControlFlow;

use super::graph::Graph;
use super::ids::{ById, Id, IdSet, Literal};

/// A breadth-first search from one assumption, which ignores clashes.
pub(super) struct Tree<const W: usize> {
    root: Literal,
    /// By truth and candidate, the candidate of the statement that first implied it.
    parents: [ById<Id, W>; 2],
    /// The true statements, each with its size.
    queue: ById<(Id, u16), W>,
}

impl<const W: usize> Tree<W> {
    pub(super) fn new() -> Self {
        Self {
            root: Literal::default(),
            parents: [ById::filled(0), ById::filled(0)],
            queue: ById::filled((0, 0)),
        }
    }

    /// Shows `visit` each true statement's size, and its candidate with each rival in turn.
    #[inline(always)]
    pub(super) fn grow(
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
    pub(super) fn cycles(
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
    pub(super) fn back_from(&self, id: Id) -> impl Iterator<Item = Literal> {
        std::iter::successors(Some(Literal { id, holds: true }), |&step| {
            (step != self.root)
                .then(|| Literal { id: self.parents[usize::from(step.holds)][step.id], holds: !step.holds })
        })
    }
}
