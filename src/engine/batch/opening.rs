//! The first look at a block of puzzles, one in each lane. Most puzzles of most corpora end here.

use std::ops::Range;

use super::guess::Sides;
use super::node;
use super::sliced::Pace;
use super::transpose::LaneBytes;
use super::workspace::Workspace;
use crate::engine::job::{Job, Puzzles};
use crate::engine::simd::{Lanes, Word, step};

/// A puzzle that needs a search.
pub(super) struct Start {
    pub(super) puzzle: usize,
    /// Its node has the cell to branch on, and is ready to split.
    pub(super) stuck: bool,
}

pub(super) struct Opening<W> {
    /// The puzzles of the job that were looked at last.
    block: Range<usize>,
    /// Their digits on the way in and out, and afterwards the nodes of the `unfinished`.
    bytes: LaneBytes<W>,
    unfinished: Lanes<W>,
    stuck: W,
    pace: Pace,
}

impl<W: Word> Opening<W> {
    pub(super) fn new() -> Self {
        Self {
            block: 0..0,
            bytes: LaneBytes::new(),
            unfinished: W::none().lanes(),
            stuck: W::none(),
            pace: Pace::default(),
        }
    }

    pub(super) fn rewind(&mut self) {
        (self.block, self.unfinished) = (0..0, W::none().lanes());
    }

    /// Puts the next puzzle that needs a search in a lane of `nodes`. Those before it get their outcomes.
    #[inline(always)]
    pub(super) fn start(
        &mut self,
        nodes: &mut LaneBytes<W>,
        lane: usize,
        job: &mut Job<'_>,
        space: &mut Workspace<W>,
    ) -> Option<Start> {
        loop {
            if let Some(from) = self.unfinished.next() {
                nodes.copy(lane, &mut self.bytes, from);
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
        let clash = self.load(job.puzzles.slice(self.block.clone()), space);
        let mut progress = space.sliced.settle(active.without(clash), &mut self.pace);
        progress.alive = progress.alive.without(clash);
        let verdicts = space.classify(active, progress);

        for lane in verdicts.dead.lanes() {
            job.outcomes[first + lane].reset(job.puzzles.givens_clash(first + lane));
        }
        let wants_digits = !matches!(job.puzzles, Puzzles::Probes(_)) && verdicts.solved.count() > 0;
        if wants_digits {
            step!(W, UnsliceDigits, self.bytes.store_digits(&mut space.sliced));
        }
        for lane in verdicts.solved.lanes() {
            let outcome = &mut job.outcomes[first + lane];
            if wants_digits {
                outcome.found[0] = self.bytes.grid(lane);
            }
            outcome.set(1, 0, job.limit);
        }
        let unfinished = active.without(verdicts.dead | verdicts.solved);
        if unfinished.count() > 0 {
            space.store_nodes(&mut self.bytes);
        }
        (self.unfinished, self.stuck) = (unfinished.lanes(), verdicts.stuck);
    }

    /// Slices a block of puzzles, and returns lanes whose givens clash in a way that sweeps may not see.
    #[inline(always)]
    fn load(&mut self, puzzles: Puzzles<'_>, space: &mut Workspace<W>) -> W {
        match puzzles {
            Puzzles::Grids(grids) => {
                for (lane, grid) in grids.iter().enumerate() {
                    self.bytes.set_grid(lane, grid);
                }
                self.load_digits(space)
            }
            Puzzles::Probes(probes) => {
                for (lane, probe) in probes.iter().enumerate() {
                    self.bytes.set_grid(lane, &probe.puzzle);
                }
                let clash = self.load_digits(space);
                for (lane, probe) in probes.iter().enumerate() {
                    space.sliced.word(probe.cell.index(), probe.digit.index()).remove(lane);
                }
                clash
            }
            Puzzles::Marks(all) => {
                let mut clash = W::none();
                for (lane, marks) in all.iter().enumerate() {
                    self.bytes.write(lane, &node::from_marks(marks));
                    if puzzles.givens_clash(lane) {
                        clash.insert(lane);
                    }
                }
                space.load_nodes(&mut self.bytes, Sides::none());
                clash
            }
        }
    }

    #[inline(always)]
    fn load_digits(&mut self, space: &mut Workspace<W>) -> W {
        step!(W, SliceDigits, self.bytes.load_digits(&mut space.sliced))
    }
}
