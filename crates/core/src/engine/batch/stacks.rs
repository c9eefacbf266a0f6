//! The nodes that wait to be searched: a stack for each lane. Each is the second side of a guess.
//!
//! Bit-sliced stacks, as in `geometry`, gain 13% on the hardest puzzles with AVX-512, but lose up to 5% on easier ones
//! with AVX2. Transposing straight into the stacks, so that a push or a pop copies nothing, gains 3% at best.

use super::node::{Node, Nodes};
use crate::engine::boxes::DEEPEST;
use crate::engine::job::Puzzles;
use crate::engine::simd::{MOST_LANES, Word};

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Stack {
    /// The level of the oldest waiting node.
    bottom: u8,
    /// The level above the newest.
    top: u8,
    /// How many of the newest come from [symmetric](super::sweep::Verdicts::only_pairs) guesses.
    mirrors: u8,
    /// Guesses since they were last taken. There is at most one a round.
    guesses: u8,
}

pub(super) struct Stacks<W> {
    /// Level by level, and allocated as zeros: the deep levels, which few searches reach, take no memory.
    nodes: Vec<Node>,
    stacks: [Stack; MOST_LANES],
    /// The lanes whose stack is not empty.
    waiting: W,
}

impl<W: Word> Stacks<W> {
    pub(super) fn new() -> Self {
        let nodes = bytemuck::zeroed_vec(DEEPEST * W::LANES);
        Self { nodes, stacks: [Stack::default(); MOST_LANES], waiting: W::none() }
    }

    #[inline(always)]
    fn stack(&mut self, lane: usize) -> &mut Stack {
        &mut self.stacks[lane % W::LANES]
    }

    /// Where a node lies among `nodes`.
    #[inline(always)]
    fn slot(lane: usize, level: u8) -> usize {
        usize::from(level) * W::LANES + lane
    }

    #[inline(always)]
    fn node(&self, lane: usize, level: u8) -> &Node {
        &self.nodes[Self::slot(lane, level)]
    }

    /// Readies a lane for other work.
    #[inline(always)]
    pub(super) fn clear(&mut self, lane: usize) {
        *self.stack(lane) = Stack::default();
    }

    /// Drops all that waits in these lanes.
    #[inline(always)]
    pub(super) fn abandon(&mut self, lanes: W) {
        self.waiting = self.waiting.without(lanes);
    }

    #[inline(always)]
    pub(super) fn take_guesses(&mut self, lane: usize) -> u64 {
        std::mem::take(&mut self.stack(lane).guesses).into()
    }

    /// Pushes the `current` node of each of `lanes`.
    #[inline(always)]
    pub(super) fn guess(
        &mut self,
        lanes: W,
        current: &mut Nodes<W>,
        puzzles: Puzzles<'_>,
        puzzle_of: impl Fn(usize) -> usize,
    ) {
        let nodes = &mut self.nodes[..];
        for lane in lanes.lanes() {
            let stack = &mut self.stacks[lane % W::LANES];
            let rest = &mut nodes[Self::slot(lane, stack.top)];
            if !current.split_at_pair(lane, rest) {
                current.split_without_pair(lane, rest, &puzzles, puzzle_of(lane));
            }
            stack.top += 1;
            stack.guesses += 1;
        }
        self.waiting = self.waiting | lanes;
    }

    /// Notes that the next guess in each of `lanes` is symmetric.
    #[inline(always)]
    pub(super) fn expect_mirror(&mut self, lanes: W) {
        for lane in lanes.lanes() {
            self.stack(lane).mirrors += 1;
        }
    }

    /// How many of a lane's last guesses were symmetric.
    #[inline(always)]
    pub(super) fn mirrors(&mut self, lane: usize) -> u8 {
        self.stack(lane).mirrors
    }

    #[inline(always)]
    pub(super) fn newest(&self, lane: usize) -> &Node {
        self.node(lane, self.stacks[lane % W::LANES].top - 1)
    }

    /// Makes the newest node that needs a search `current` in each of `lanes`. Returns those that had none.
    #[inline(always)]
    pub(super) fn backtrack(&mut self, lanes: W, current: &mut Nodes<W>) -> W {
        let mut finished = lanes.without(self.waiting);
        for lane in (lanes & self.waiting).lanes() {
            let stack = &mut self.stacks[lane % W::LANES];
            let top = stack.top - std::mem::take(&mut stack.mirrors);
            if top == stack.bottom {
                finished.insert(lane);
                continue;
            }
            stack.top = top - 1;
            self.waiting.remove_if(lane, stack.top == stack.bottom);
            current.write(lane, self.node(lane, top - 1));
        }
        self.waiting = self.waiting.without(finished);
        finished
    }

    /// Whether a lane has a waiting node that needs a search.
    #[inline(always)]
    pub(super) fn can_give(&mut self, lane: usize) -> bool {
        let Stack { bottom, top, mirrors, .. } = *self.stack(lane);
        top - bottom > mirrors
    }

    /// Removes a lane's oldest waiting node.
    #[inline(always)]
    pub(super) fn give(&mut self, lane: usize) -> &Node {
        let stack = self.stack(lane);
        stack.bottom += 1;
        let Stack { bottom, top, .. } = *stack;
        self.waiting.remove_if(lane, bottom == top);
        self.node(lane, bottom - 1)
    }

    /// A lane's waiting nodes, newest first.
    #[inline(always)]
    pub(super) fn waiting(&self, lane: usize) -> impl Iterator<Item = &Node> {
        let Stack { bottom, top, .. } = self.stacks[lane];
        (bottom..top).rev().map(move |level| self.node(lane, level))
    }
}
