//! Solved nodes on their way to outcomes. Reading a node's digits is slow by itself and cheap in a
//! block, so they wait until there is one for every lane.

use super::node::{Node, Nodes};
use super::tally::Slot;
use super::workspace::Workspace;
use crate::engine::outcome::Outcome;
use crate::engine::simd::{Word, step};

pub(super) struct SolutionQueue<W> {
    nodes: Nodes<W>,
    /// The puzzle that each solves, and where in its outcome it goes.
    targets: Vec<(usize, Slot)>,
}

impl<W: Word> SolutionQueue<W> {
    pub(super) fn new() -> Self {
        Self { nodes: Nodes::new(), targets: Vec::with_capacity(W::LANES) }
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        node: &Node,
        target: (usize, Slot),
        outcomes: &mut [Outcome],
        space: &mut Workspace<W>,
    ) {
        self.nodes.write(self.targets.len(), node);
        self.targets.push(target);
        if self.targets.len() == W::LANES {
            self.flush(outcomes, space);
        }
    }

    /// Writes all that waits. This overwrites the workspace.
    #[inline(never)]
    pub(super) fn flush(&mut self, outcomes: &mut [Outcome], space: &mut Workspace<W>) {
        if self.targets.is_empty() {
            return;
        }
        self.nodes.load_nodes(&mut space.sliced);
        space.digits.store(&space.sliced);
        step!(W, WriteSolutions, {
            for (lane, &(puzzle, slot)) in self.targets.iter().enumerate() {
                *slot.make_room(&mut outcomes[puzzle].found) = space.digits.grid(lane);
            }
        });
        self.targets.clear();
    }
}
