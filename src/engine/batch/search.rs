//! A depth-first search in every lane, advanced a round at a time.

use std::ops::{ControlFlow, Range};

use super::node::{self, Stacks};
use super::opening::Opening;
use super::order::{ALL_RANKS, Kept};
use super::sliced::Pace;
use super::transpose::LaneBytes;
use super::{Job, Workspace};
use crate::engine::simd::Word;

/// Rounds between looks for stalled puzzles.
const WATCH_EVERY: usize = 16;
/// A puzzle has stalled at this many guesses, plus [`GUESSES_PER_SOLUTION`] for each solution.
const PATIENCE: u64 = 4096;
const GUESSES_PER_SOLUTION: u64 = 64;
/// With a small limit, a puzzle gets help only after this many guesses: most end sooner.
const HARD: u64 = 12;
/// A round costs the same however few lanes are busy. The bitboard is cheaper under one in this many.
const SPARSE: usize = 4;

#[derive(Clone)]
struct Lane {
    puzzle: usize,
    /// The levels of this lane's stack that hold waiting nodes.
    waiting: Range<usize>,
    /// How many of the newest of them come from [symmetric](super::classify::Verdicts::only_pairs) guesses.
    mirrors: usize,
    ranks: Range<u64>,
    /// The lane that started the puzzle, and whose [`Kept`] all its helpers use.
    leader: usize,
    /// Guesses not yet added to the puzzle's outcome, which is seldom in cache.
    guesses: u64,
}

impl Lane {
    #[inline(always)]
    fn new(puzzle: usize, leader: usize, ranks: Range<u64>) -> Self {
        Self { puzzle, leader, ranks, waiting: 0..0, mirrors: 0, guesses: 0 }
    }

    #[inline(always)]
    fn report_guesses(&mut self, job: &mut Job<'_>) {
        job.outcomes[self.puzzle].guesses += std::mem::take(&mut self.guesses);
    }
}

pub(super) struct Search<W> {
    /// The node that each lane is working on.
    current: LaneBytes<W>,
    stacks: Stacks,
    lanes: Vec<Lane>,
    kept: Vec<Kept>,
    busy: W,
    pace: Pace,
}

impl<W: Word> Search<W> {
    pub(super) fn new() -> Self {
        Self {
            current: LaneBytes::new(),
            stacks: Stacks::new(W::LANES),
            lanes: vec![Lane::new(0, 0, ALL_RANKS); W::LANES],
            kept: vec![Kept::default(); W::LANES],
            busy: W::none(),
            pace: Pace::default(),
        }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, opening: &mut Opening<W>, job: &mut Job<'_>, space: &mut Workspace<W>) {
        self.busy = W::none();
        for round in 1.. {
            if !self.refill(opening, job, space) {
                self.drop_needless(job);
                self.share(job);
                let busy = self.busy.count();
                if busy == 0 || (job.has_small_limit() && busy < W::LANES / SPARSE) {
                    return self.finish_singly(job);
                }
            }
            self.advance(job, space);
            if round % WATCH_EVERY == 0 {
                if job.is_cancelled() {
                    return;
                }
                self.rescue_stalled(job);
            }
        }
    }

    /// Gives each idle lane a new puzzle. False once there are too few.
    #[inline(always)]
    fn refill(&mut self, opening: &mut Opening<W>, job: &mut Job<'_>, space: &mut Workspace<W>) -> bool {
        for lane in W::all().without(self.busy).lanes() {
            let Some(start) = opening.start(&mut self.current, lane, job, space) else { return false };
            self.lanes[lane] = Lane::new(start.puzzle, lane, ALL_RANKS);
            job.outcomes[start.puzzle].reset(false);
            self.busy.insert(lane);
            if start.stuck {
                self.guess(lane, false);
            }
        }
        true
    }

    /// One round: slice the current nodes, deduce, unslice, and take each lane's next step.
    #[inline(always)]
    fn advance(&mut self, job: &mut Job<'_>, space: &mut Workspace<W>) {
        space.load_nodes(&mut self.current);
        let progress = space.sliced.settle(self.busy, &mut self.pace);
        let verdicts = space.classify(self.busy, progress);
        space.store_nodes(&mut self.current);
        for lane in verdicts.stuck.lanes() {
            self.guess(lane, verdicts.only_pairs.has(lane));
        }
        for lane in verdicts.solved.lanes() {
            self.record(lane, job);
        }
        for lane in (verdicts.dead | verdicts.solved).lanes() {
            let Lane { waiting, mirrors, .. } = &mut self.lanes[lane];
            waiting.end -= std::mem::take(mirrors);
            match waiting.next_back() {
                Some(level) => self.current.write(lane, self.stacks.at(lane, level)),
                None => {
                    self.lanes[lane].report_guesses(job);
                    self.busy.remove(lane);
                }
            }
        }
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize, symmetric: bool) {
        let Lane { guesses, waiting, mirrors, .. } = &mut self.lanes[lane];
        self.current.split(lane, self.stacks.at(lane, waiting.end));
        waiting.end += 1;
        *guesses += 1;
        *mirrors += usize::from(symmetric);
    }

    /// Counts a solved lane's solution, and its mirror images.
    #[inline(always)]
    fn record(&mut self, lane: usize, job: &mut Job<'_>) {
        let Lane { puzzle, leader, ranks, waiting, mirrors, .. } = &mut self.lanes[lane];
        let (kept, outcome, limit) = (&mut self.kept[*leader], &mut job.outcomes[*puzzle], job.limit);
        kept.record(
            ranks.start,
            outcome,
            limit,
            #[inline(always)]
            || self.current.solution(lane),
        );
        if *mirrors > 0 {
            let rest = self.stacks.at(lane, waiting.end - 1);
            kept.record(
                ranks.start,
                outcome,
                limit,
                #[inline(always)]
                || self.current.mirrored_solution(lane, rest),
            );
            outcome.add_solutions((1 << *mirrors) - 2, limit);
        }
        if kept.is_final(ranks.start, outcome, limit) {
            (*waiting, *mirrors) = (0..0, 0);
        }
    }

    /// Frees the lanes whose puzzle has been settled by others.
    #[inline(always)]
    fn drop_needless(&mut self, job: &mut Job<'_>) {
        for lane in self.busy.lanes() {
            self.lanes[lane].report_guesses(job);
            let Lane { puzzle, leader, ranks, .. } = &self.lanes[lane];
            if self.kept[*leader].is_final(ranks.start, &job.outcomes[*puzzle], job.limit) {
                self.busy.remove(lane);
            }
        }
    }

    /// With no puzzles left to start, each idle lane takes the oldest waiting node of a busy one.
    #[inline(always)]
    fn share(&mut self, job: &Job<'_>) {
        let mut idle = W::all().without(self.busy).lanes().peekable();
        for donor in self.busy.lanes() {
            let Some(&helper) = idle.peek() else { return };
            let Lane { puzzle, leader, ranks, waiting, mirrors, .. } = &mut self.lanes[donor];
            let outcome = &job.outcomes[*puzzle];
            if waiting.len() == *mirrors || (job.has_small_limit() && outcome.guesses < HARD) {
                continue;
            }
            let Some(ranks) = self.kept[*leader].share(ranks, outcome) else { continue };
            self.current.write(helper, self.stacks.at(donor, waiting.start));
            waiting.start += 1;
            self.lanes[helper] = Lane::new(*puzzle, *leader, ranks);
            self.busy.insert(helper);
            idle.next();
        }
    }

    /// Hands what the last few lanes have left to the bitboard, which searches in the same order.
    #[inline(always)]
    fn finish_singly(&mut self, job: &mut Job<'_>) {
        for lane in self.busy.lanes() {
            let Lane { puzzle, leader, ranks, waiting, .. } = self.lanes[lane].clone();
            let (kept, outcome, limit) = (&mut self.kept[leader], &mut job.outcomes[puzzle], job.limit);
            let waiting = waiting.rev().map(|level| *self.stacks.at(lane, level));
            for node in std::iter::once(self.current.node(lane)).chain(waiting) {
                if kept.is_final(ranks.start, outcome, limit) {
                    break;
                }
                let guesses = job.bitboard.search_marks(&node::to_marks(&node), &mut |solution| {
                    kept.record(ranks.start, outcome, limit, || *solution);
                    let done = kept.is_final(ranks.start, outcome, limit);
                    if done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
                outcome.guesses += guesses;
            }
        }
    }

    /// Starts each stalled puzzle over in the bitboard, which can see that a large subtree is dead.
    #[inline(always)]
    fn rescue_stalled(&mut self, job: &mut Job<'_>) {
        for lane in self.busy.lanes() {
            self.lanes[lane].report_guesses(job);
            let puzzle = self.lanes[lane].puzzle;
            let outcome = &job.outcomes[puzzle];
            let guesses = outcome.guesses;
            if self.busy.has(lane)
                && guesses.saturating_sub(PATIENCE) / GUESSES_PER_SOLUTION > outcome.solutions
            {
                for other in self.busy.lanes().filter(|&other| self.lanes[other].puzzle == puzzle) {
                    self.busy.remove(other);
                }
                job.solve_singly(puzzle);
                job.outcomes[puzzle].guesses += guesses;
            }
        }
    }
}
