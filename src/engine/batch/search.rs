//! A depth-first search in every lane, advanced a round at a time.

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use super::guess::Sides;
use super::node;
use super::opening::Opening;
use super::sliced::Pace;
use super::stacks::Stacks;
use super::tally::{ALL_RANKS, Tally};
use super::transpose::LaneBytes;
use super::workspace::Workspace;
use crate::engine::boxes::Side;
use crate::engine::job::Job;
use crate::engine::simd::{Word, prefetch, step};

/// Rounds between looks for stalled puzzles. Under 256, since a stack counts its guesses in a byte.
const WATCH_EVERY: usize = 16;
/// With a small limit, a puzzle gets help only after this many guesses: most end sooner.
const HARD: u64 = 12;
/// A round costs about the same however many lanes are busy, or exist. Under this many the bitboard is cheaper.
const SPARSE: usize = 56;

/// A lane's share of a puzzle.
#[derive(Clone)]
struct Task {
    ranks: Range<u64>,
    /// The lane that started the puzzle, and whose [`Tally`] all its helpers use.
    leader: usize,
}

pub(super) struct Search<W> {
    /// The node that each lane is working on.
    current: LaneBytes<W>,
    sides: Sides<W>,
    stacks: Stacks<W>,
    tasks: Vec<Task>,
    tallies: Vec<Tally>,
    busy: W,
    pace: Pace,
}

impl<W: Word> Search<W> {
    pub(super) fn new() -> Self {
        Self {
            current: LaneBytes::new(),
            sides: Sides::none(),
            stacks: Stacks::new(),
            tasks: vec![Task { ranks: ALL_RANKS, leader: 0 }; W::LANES],
            tallies: vec![Tally::default(); W::LANES],
            busy: W::none(),
            pace: Pace::default(),
        }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, opening: &mut Opening<W>, job: &mut Job<'_>, space: &mut Workspace<W>) {
        (self.busy, self.sides) = (W::none(), Sides::none());
        self.stacks.abandon(W::all());
        for round in 1.. {
            self.refill(opening, job, space);
            step!(W, Push, self.stacks.guess(self.sides.first, &mut self.current));
            if self.busy.count() < W::LANES {
                self.drop_needless(job);
                self.share(job);
                let busy = self.busy.count();
                if busy == 0 || (job.has_small_limit() && busy < SPARSE) {
                    return self.finish_singly(job);
                }
            }
            let start = job.limits.time.map(|_| Instant::now());
            self.advance(job, space);
            if let Some(start) = start {
                self.charge(start, job);
            }
            if round % WATCH_EVERY == 0 {
                if job.limits.is_cancelled() {
                    return;
                }
                self.rescue_stalled(job);
            }
        }
    }

    /// Gives each idle lane a new puzzle, while there are any.
    #[inline(always)]
    fn refill(&mut self, opening: &mut Opening<W>, job: &mut Job<'_>, space: &mut Workspace<W>) {
        for lane in W::all().without(self.busy).lanes() {
            let Some(start) = opening.start(&mut self.current, lane, job, space) else { break };
            self.tasks[lane] = Task { ranks: ALL_RANKS, leader: lane };
            self.tallies[lane] = Tally::new(start.puzzle);
            self.stacks.clear(lane);
            self.busy.insert(lane);
            self.sides.first.insert_if(lane, start.stuck);
        }
    }

    /// One round: slice the current nodes, deduce, unslice, and backtrack from the dead and the solved.
    #[inline(always)]
    fn advance(&mut self, job: &mut Job<'_>, space: &mut Workspace<W>) {
        space.load_nodes(&mut self.current, self.sides);
        let progress = space.sliced.settle(self.busy, &mut self.pace);
        let verdicts = space.classify(self.busy, progress);
        // These outcomes are seldom in cache, and the transpose leaves time to fetch them.
        for lane in verdicts.solved.lanes() {
            prefetch(&job.outcomes[self.tallies[self.tasks[lane].leader].puzzle]);
        }
        space.store_nodes(&mut self.current);
        let mut settled = W::none();
        for lane in verdicts.solved.lanes() {
            settled.insert_if(lane, self.record(lane, job));
        }
        self.stacks.abandon(settled);
        let leaves = verdicts.dead | verdicts.solved;
        let finished = step!(W, Pop, self.stacks.backtrack(leaves, &mut self.current));
        self.sides = Sides { first: verdicts.stuck, second: leaves };
        self.stacks.expect_mirror(verdicts.stuck & verdicts.only_pairs);
        self.free(finished, job);
    }

    /// Counts a solved lane's solution, and its mirror images. Returns whether the lane need look no further.
    #[inline(always)]
    fn record(&mut self, lane: usize, job: &mut Job<'_>) -> bool {
        let Task { leader, ranks } = &self.tasks[lane];
        let tally = &mut self.tallies[*leader];
        let found = &mut job.outcomes[tally.puzzle].found;
        tally.record(
            ranks.start,
            found,
            #[inline(always)]
            || self.current.solution(lane),
        );
        if let Some((mirrors, rest)) = self.stacks.mirrors(lane) {
            tally.record(
                ranks.start,
                found,
                #[inline(always)]
                || self.current.mirrored_solution(lane, rest),
            );
            tally.count((1 << mirrors) - 2);
        }
        tally.is_final(ranks.start, job.limit)
    }

    /// A lane's tally, with the lane's latest guesses added.
    #[inline(always)]
    fn tally(&mut self, lane: usize) -> &mut Tally {
        let tally = &mut self.tallies[self.tasks[lane].leader];
        tally.guesses += self.stacks.take_guesses(lane);
        tally
    }

    /// Ends the work of `lanes`, and writes their outcomes.
    #[inline(always)]
    fn free(&mut self, lanes: W, job: &mut Job<'_>) {
        for lane in lanes.lanes() {
            self.tally(lane).publish(job);
        }
        self.busy = self.busy.without(lanes);
        self.sides = Sides { first: self.sides.first & self.busy, second: self.sides.second & self.busy };
        self.stacks.abandon(lanes);
    }

    /// Frees the lanes whose puzzle has been settled by others.
    #[inline(always)]
    fn drop_needless(&mut self, job: &mut Job<'_>) {
        let mut needless = W::none();
        for lane in self.busy.lanes() {
            let rank = self.tasks[lane].ranks.start;
            needless.insert_if(lane, self.tally(lane).is_final(rank, job.limit));
        }
        self.free(needless, job);
    }

    /// With no puzzles left to start, each idle lane takes the oldest waiting node of a busy one.
    #[inline(always)]
    fn share(&mut self, job: &Job<'_>) {
        let mut idle = W::all().without(self.busy).lanes().peekable();
        for donor in self.busy.lanes() {
            let Some(&helper) = idle.peek() else { return };
            let Task { leader, ranks } = &mut self.tasks[donor];
            let tally = &self.tallies[*leader];
            if !self.stacks.can_give(donor) || (job.has_small_limit() && tally.guesses < HARD) {
                continue;
            }
            let Some(ranks) = tally.share(ranks) else { continue };
            self.current.write(helper, self.stacks.give(donor));
            self.tasks[helper] = Task { leader: *leader, ranks };
            self.stacks.clear(helper);
            self.sides.second.insert(helper);
            self.busy.insert(helper);
            idle.next();
        }
    }

    /// Shares the time of a round among its lanes, and ends the puzzles whose time is up.
    #[inline(always)]
    fn charge(&mut self, start: Instant, job: &mut Job<'_>) {
        let share = start.elapsed() / W::LANES as u32;
        for lane in self.busy.lanes() {
            let tally = &mut self.tallies[self.tasks[lane].leader];
            tally.spent += share;
            if job.limits.time.is_some_and(|time| tally.spent > time) && self.busy.has(lane) {
                self.time_out(lane, job);
            }
        }
    }

    #[inline(always)]
    fn time_out(&mut self, lane: usize, job: &mut Job<'_>) {
        let puzzle = self.withdraw(lane, job).puzzle;
        job.outcomes[puzzle].time_out();
    }

    /// Frees every lane that works on the same puzzle as `lane`.
    #[inline(always)]
    fn withdraw(&mut self, lane: usize, job: &mut Job<'_>) -> Tally {
        let (leader, mut team) = (self.tasks[lane].leader, W::none());
        for other in self.busy.lanes() {
            team.insert_if(other, self.tasks[other].leader == leader);
        }
        self.free(team, job);
        self.tallies[leader]
    }

    /// Hands what the last few lanes have left to the bitboard, which searches in the same order.
    #[inline(always)]
    fn finish_singly(&mut self, job: &mut Job<'_>) {
        for lane in self.busy.lanes() {
            if !self.busy.has(lane) {
                continue;
            }
            let start = job.limits.time.map(|_| Instant::now());
            let (rank, limit) = (self.tasks[lane].ranks.start, job.limit);
            let tally = &mut self.tallies[self.tasks[lane].leader];
            let found = &mut job.outcomes[tally.puzzle].found;
            let (current, deadline) = (self.current.node(lane), job.limits.deadline(tally.spent));
            let waiting = self.stacks.waiting(lane).map(|node| (node, Some(Side::Second)));
            for (node, side) in std::iter::once((&current, self.sides.of(lane))).chain(waiting) {
                if tally.is_final(rank, limit) || tally.has_stalled(limit) || deadline.was_missed() {
                    break;
                }
                let side = side.filter(|_| node::awaits_side(node));
                let guesses =
                    job.bitboard.search_side(&node::to_marks(node), side, &deadline, &mut |solution| {
                        tally.record(rank, found, || *solution);
                        if tally.is_final(rank, limit) {
                            ControlFlow::Break(())
                        } else {
                            ControlFlow::Continue(())
                        }
                    });
                tally.guesses += guesses;
            }
            tally.spent += start.map(|start| start.elapsed()).unwrap_or_default();
            if deadline.was_missed() {
                self.time_out(lane, job);
            }
        }
        self.rescue_stalled(job);
        self.free(self.busy, job);
    }

    /// Starts each stalled puzzle over in the bitboard, which can see that a large subtree is dead.
    #[inline(always)]
    fn rescue_stalled(&mut self, job: &mut Job<'_>) {
        for lane in self.busy.lanes() {
            let tally = *self.tally(lane);
            if self.busy.has(lane) && tally.has_stalled(job.limit) {
                let tally = self.withdraw(lane, job);
                job.solve_singly(tally.puzzle, tally.spent);
                job.outcomes[tally.puzzle].guesses += tally.guesses;
            }
        }
    }
}
