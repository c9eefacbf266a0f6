//! A depth-first search in every lane, advanced a round at a time.
//!
//! Guessing before a lane is stuck is up to 9% faster on several solutions, but the one shown would depend on timing.
//! Trying quick guesses first, with no stack, gains only a tenth on such puzzles, as under half succeed. The bitboard
//! would also have to make the same guesses, to show the same solution.

use super::crew::Crew;
use super::handover;
use super::node::{self, Node};
use super::opening::Opening;
use super::pace::Pace;
use super::solutions::SolutionQueue;
use super::workspace::Workspace;
use crate::engine::job::Job;
use crate::engine::simd::{Word, prefetch, step};

/// Rounds between looks for stalled puzzles. Under 256, since a stack counts its guesses in a byte.
const WATCH_EVERY: usize = 16;

pub(super) struct Search<W> {
    crew: Crew<W>,
    solutions: SolutionQueue<W>,
    pace: Pace,
}

impl<W: Word> Search<W> {
    pub(super) fn new() -> Self {
        Self { crew: Crew::new(), solutions: SolutionQueue::new(), pace: Pace::default() }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, opening: &mut Opening<W>, job: &mut Job<'_>, space: &mut Workspace<W>) {
        self.crew.reset(job);
        let mut stuck = W::none();
        for round in 1.. {
            stuck = (stuck & self.crew.busy) | step!(W, Refill, self.refill(opening, job, space));
            let crew = &mut self.crew;
            step!(W, Push, crew.guess(stuck, job));
            if crew.busy.count() < W::LANES {
                step!(W, Share, {
                    crew.drop_needless(job);
                    crew.share(job);
                });
                if handover::is_nearly_over(crew, job) {
                    self.solutions.flush(job.outcomes, space);
                    handover::finish_singly(crew, job);
                }
                if crew.busy.count() == 0 {
                    break;
                }
            }
            let elapsed = job.limits.stopwatch();
            stuck = self.advance(job, space);
            if let Some(limit) = job.limits.time {
                self.crew.charge(elapsed(), limit, job);
            }
            if round % WATCH_EVERY == 0 {
                if job.limits.is_cancelled() {
                    break;
                }
                for lane in self.crew.busy.lanes() {
                    if self.crew.updated_tally(lane).has_stalled(job.limit) && self.crew.busy.has(lane) {
                        self.solutions.flush(job.outcomes, space);
                        handover::rescue(&mut self.crew, lane, job);
                    }
                }
            }
        }
        self.solutions.flush(job.outcomes, space);
    }

    /// Gives each idle lane a new puzzle, while there are any. Returns those that are ready to split.
    #[inline(always)]
    fn refill(&mut self, opening: &mut Opening<W>, job: &mut Job<'_>, space: &mut Workspace<W>) -> W {
        let (crew, mut stuck) = (&mut self.crew, W::none());
        for lane in (!crew.busy).lanes() {
            let Some(start) = opening.start(&mut crew.current, lane, job, space) else {
                crew.busy = crew.busy | W::first(lane);
                return stuck;
            };
            crew.start(lane, start.puzzle, job);
            stuck.insert_if(lane, start.stuck);
        }
        crew.busy = W::all();
        stuck
    }

    /// One round: slice the current nodes, deduce, unslice, and backtrack from the dead and the solved.
    /// Returns the lanes that are ready to split.
    #[inline(always)]
    fn advance(&mut self, job: &mut Job<'_>, space: &mut Workspace<W>) -> W {
        let (Workspace { sliced, sweeper, .. }, crew) = (&mut *space, &mut self.crew);
        crew.current.load_nodes(sliced);
        sliced.make_guesses();
        let allowed = crew.allowed.words(job.puzzles);
        sliced.find_filled_cells(allowed);
        let verdicts = sweeper.settle(sliced, allowed, crew.busy, &mut self.pace);
        // These outcomes are seldom in cache, and the next steps leave time to fetch them.
        for lane in verdicts.solved.lanes() {
            prefetch(&job.outcomes[crew.tally(lane).puzzle]);
        }
        sliced.plan_guesses(&sweeper.pairs, crew.allowed.words(job.puzzles), verdicts.stuck);
        crew.current.store_nodes(sliced);
        step!(W, Record, {
            let mut settled = W::none();
            for lane in verdicts.solved.lanes() {
                settled.insert_if(lane, self.record(lane, job, space));
            }
            self.crew.stacks.abandon(settled);
        });
        step!(W, Pop, {
            let crew = &mut self.crew;
            let finished = crew.stacks.backtrack(verdicts.dead | verdicts.solved, &mut crew.current);
            crew.stacks.expect_mirror(verdicts.stuck & verdicts.only_pairs);
            crew.free(finished, job);
        });
        verdicts.stuck
    }

    /// Counts a solved lane's solution, and its mirror images. Returns whether the lane need look no further.
    #[inline(always)]
    fn record(&mut self, lane: usize, job: &mut Job<'_>, space: &mut Workspace<W>) -> bool {
        let Self { crew, solutions, .. } = self;
        let (rank, puzzle, mut solved): (_, _, Node) = (crew.rank(lane), crew.tally(lane).puzzle, [0; 48]);
        crew.current.read(lane, &mut solved);
        if let Some(slot) = crew.tally(lane).record(rank).filter(|slot| slot.index() < job.wanted) {
            solutions.push(&solved, (puzzle, slot), job.outcomes, space);
        }
        let mirrors = crew.stacks.mirrors(lane);
        if mirrors > 0 {
            if let Some(slot) = crew.tally(lane).record(rank).filter(|slot| slot.index() < job.wanted) {
                solutions.push(
                    &node::mirrored(&solved, crew.stacks.newest(lane)),
                    (puzzle, slot),
                    job.outcomes,
                    space,
                );
            }
            crew.tally(lane).count((1 << mirrors) - 2);
        }
        crew.tally(lane).is_final(rank, job.limit)
    }
}
