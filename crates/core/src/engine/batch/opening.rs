//! The first look at a block of puzzles, one in each lane. Most puzzles of most corpora end here.

use std::ops::Range;

use super::allowed::Allowed;
use super::node::Nodes;
use super::pace::Pace;
use super::workspace::Workspace;
use crate::engine::job::{Job, Puzzles};
use crate::engine::simd::{Lanes, Word, step};

/// A puzzle that needs a search.
pub(super) struct Start {
    pub(super) puzzle: usize,
    /// Its node is ready to split.
    pub(super) stuck: bool,
}

pub(super) struct Opening<W> {
    /// The puzzles of the job that were looked at last.
    block: Range<usize>,
    /// The nodes of the `unfinished`.
    nodes: Nodes<W>,
    unfinished: Lanes<W>,
    stuck: W,
    allowed: Allowed<W>,
    pace: Pace,
}

impl<W: Word> Opening<W> {
    pub(super) fn new() -> Self {
        Self {
            block: 0..0,
            nodes: Nodes::new(),
            unfinished: W::none().lanes(),
            stuck: W::none(),
            allowed: Allowed::new(),
            pace: Pace::default(),
        }
    }

    pub(super) fn rewind(&mut self, puzzles: Puzzles<'_>) {
        (self.block, self.unfinished) = (0..0, W::none().lanes());
        self.allowed.reset(puzzles);
    }

    /// Puts the next puzzle that needs a search in a lane of `nodes`. Those before it get their outcomes.
    #[inline(always)]
    pub(super) fn start(
        &mut self,
        nodes: &mut Nodes<W>,
        lane: usize,
        job: &mut Job<'_>,
        space: &mut Workspace<W>,
    ) -> Option<Start> {
        loop {
            if let Some(from) = self.unfinished.next() {
                nodes.copy(lane, &mut self.nodes, from);
                return Some(Start { puzzle: self.block.start + from, stuck: self.stuck.has(from) });
            }
            self.block = self.block.end..job.outcomes.len().min(self.block.end + W::LANES);
            if self.block.is_empty() {
                return None;
            }
            step!(W, Open, self.open(job, space));
        }
    }

    #[inline(always)]
    fn open(&mut self, job: &mut Job<'_>, space: &mut Workspace<W>) {
        let (first, active) = (self.block.start, W::first(self.block.len()));
        let clash = self.load(job.puzzles, space);
        let Workspace { sliced, sweeper, digits } = space;
        let allowed = self.allowed.words(job.puzzles);
        let verdicts = sweeper.settle(sliced, allowed, active.without(clash), &mut self.pace);

        for lane in (verdicts.dead | clash).lanes() {
            job.outcomes[first + lane].reset(job.puzzles.givens_clash(first + lane));
        }
        let wants_digits = job.wanted > 0 && verdicts.solved.count() > 0;
        if wants_digits {
            digits.store(sliced);
        }
        for lane in verdicts.solved.lanes() {
            let outcome = &mut job.outcomes[first + lane];
            if wants_digits {
                outcome.found[0] = digits.grid(lane);
            }
            outcome.set(1, 0, job.limit);
        }
        let unfinished = active.without(W::any(clash, verdicts.dead, verdicts.solved));
        if unfinished.count() > 0 {
            sliced.plan_guesses(&sweeper.pairs, allowed, verdicts.stuck);
            // This transposes every lane. Reading out only the few unfinished ones gains just 2% on easy puzzles.
            self.nodes.store_nodes(sliced);
        }
        (self.unfinished, self.stuck) = (unfinished.lanes(), verdicts.stuck);
    }

    /// Slices the block, and returns lanes whose givens clash in a way that sweeps may not see.
    #[inline(always)]
    fn load(&mut self, puzzles: Puzzles<'_>, space: &mut Workspace<W>) -> W {
        let mut clash = W::none();
        match puzzles {
            Puzzles::Grids(grids) => {
                for (lane, grid) in grids[self.block.clone()].iter().enumerate() {
                    space.digits.set_grid(lane, grid);
                }
                space.digits.load(&mut space.sliced);
            }
            Puzzles::Probes(probes) => {
                for (lane, index) in self.block.clone().enumerate() {
                    space.digits.set_grid(lane, &probes[index].puzzle);
                    self.allowed.assign(lane, puzzles, index);
                }
                space.digits.load(&mut space.sliced);
            }
            Puzzles::Marks(_) => {
                for (lane, index) in self.block.clone().enumerate() {
                    clash.insert_if(lane, puzzles.givens_clash(index));
                    self.allowed.assign(lane, puzzles, index);
                }
                space.sliced.clear();
            }
        }
        clash
    }
}
