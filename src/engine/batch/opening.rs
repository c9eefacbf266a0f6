//! The first look at a block of puzzles, one in each lane. Most puzzles of most corpora end here.

use super::node::{self, Node};
use super::transpose::LaneBytes;
use super::{Job, Workspace};
use crate::engine::Puzzles;
use crate::engine::simd::Word;

/// Sweeps before the first that is watched. The easiest corpora need two in all.
const OPENING_SWEEPS: usize = 1;

/// A puzzle that needs a search.
pub(super) struct Start {
    pub(super) node: Node,
    pub(super) puzzle: usize,
    /// The node has its cell to branch on, and is ready to split.
    pub(super) stuck: bool,
}

pub(super) struct Opening<W> {
    bytes: LaneBytes<W>,
    /// The first puzzle of the job that has not been looked at.
    next: usize,
    /// Never more than one block's puzzles.
    starts: Vec<Start>,
}

impl<W: Word> Opening<W> {
    pub(super) fn new() -> Self {
        Self { bytes: LaneBytes::new(), next: 0, starts: Vec::with_capacity(W::LANES) }
    }

    pub(super) fn rewind(&mut self) {
        self.next = 0;
        self.starts.clear();
    }

    /// The next puzzle that needs a search. Those before it get their outcomes on the way.
    #[inline(always)]
    pub(super) fn next_start(&mut self, job: &mut Job<'_>, space: &mut Workspace<W>) -> Option<Start> {
        while self.starts.is_empty() && self.next < job.outcomes.len() {
            let block = self.next..job.outcomes.len().min(self.next + W::LANES);
            self.next = block.end;
            W::enable(
                #[inline(always)]
                || self.open(block, job, space),
            );
        }
        self.starts.pop()
    }

    #[inline(always)]
    fn open(&mut self, block: std::ops::Range<usize>, job: &mut Job<'_>, space: &mut Workspace<W>) {
        let first = block.start;
        let mut active = W::none();
        for (limb, bits) in active.limbs_mut().iter_mut().enumerate() {
            *bits = !u64::MAX.unbounded_shl(block.len().saturating_sub(limb * 64) as u32);
        }
        let clash = self.load(job.puzzles.slice(block), space);
        let mut progress = space.sliced.settle(active.without(clash), OPENING_SWEEPS);
        progress.alive = progress.alive.without(clash);
        let verdicts = space.classify(active, progress);

        for lane in verdicts.dead.lanes() {
            job.outcomes[first + lane].reset(job.puzzles.givens_clash(first + lane));
        }
        let wants_digits = !matches!(job.puzzles, Puzzles::Probes(_)) && verdicts.solved.count() > 0;
        if wants_digits {
            W::enable(
                #[inline(always)]
                || self.bytes.store_digits(&mut space.sliced),
            );
        }
        for lane in verdicts.solved.lanes() {
            let outcome = &mut job.outcomes[first + lane];
            outcome.reset(false);
            if wants_digits {
                outcome.found[0] = self.bytes.grid(lane);
            }
            outcome.add_solution(job.limit);
        }
        let unfinished = active.without(verdicts.dead | verdicts.solved);
        if unfinished.count() > 0 {
            space.store_nodes(&mut self.bytes);
        }
        for lane in unfinished.lanes() {
            job.outcomes[first + lane].reset(false);
            self.starts.push(Start {
                node: self.bytes.node(lane),
                puzzle: first + lane,
                stuck: verdicts.stuck.has(lane),
            });
        }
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
                space.load_nodes(&mut self.bytes);
                clash
            }
        }
    }

    #[inline(always)]
    fn load_digits(&mut self, space: &mut Workspace<W>) -> W {
        W::enable(
            #[inline(always)]
            || self.bytes.load_digits(&mut space.sliced),
        )
    }
}
