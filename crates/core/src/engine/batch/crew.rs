//! Which lane works on what, and how lanes share a puzzle once there are none left to start.

use std::ops::Range;
use std::time::Duration;

use super::allowed::Allowed;
use super::node::Nodes;
use super::stacks::Stacks;
use super::tally::{ALL_RANKS, Tally};
use crate::engine::job::Job;
use crate::engine::simd::{MOST_LANES, Word};

/// A lane's share of a puzzle.
#[derive(Clone)]
struct Task {
    ranks: Range<u64>,
    /// The lane that started the puzzle, and whose [`Tally`] all its helpers use.
    leader: usize,
}

pub(super) struct Crew<W> {
    pub(super) busy: W,
    /// The node that each lane is working on.
    pub(super) current: Nodes<W>,
    pub(super) stacks: Stacks<W>,
    pub(super) allowed: Allowed<W>,
    tasks: [Task; MOST_LANES],
    tallies: [Tally; MOST_LANES],
}

impl<W: Word> Crew<W> {
    pub(super) fn new() -> Self {
        Self {
            busy: W::none(),
            current: Nodes::new(),
            stacks: Stacks::new(),
            allowed: Allowed::new(),
            tasks: [const { Task { ranks: ALL_RANKS, leader: 0 } }; MOST_LANES],
            tallies: [Tally::new(0, 0); MOST_LANES],
        }
    }

    #[inline(always)]
    pub(super) fn reset(&mut self, job: &Job<'_>) {
        self.busy = W::none();
        self.stacks.abandon(W::all());
        self.allowed.reset(job.puzzles);
    }

    /// Gives a lane a whole puzzle, whose node is already `current`. The caller marks it as busy.
    #[inline(always)]
    pub(super) fn start(&mut self, lane: usize, puzzle: usize, job: &Job<'_>) {
        self.tasks[lane % W::LANES] = Task { ranks: ALL_RANKS, leader: lane };
        self.tallies[lane % W::LANES] = Tally::new(puzzle, job.puzzles.patience());
        self.stacks.clear(lane);
        self.allowed.assign(lane, job.puzzles, puzzle);
    }

    /// The rank of whatever a lane finds next.
    #[inline(always)]
    pub(super) fn rank(&self, lane: usize) -> u64 {
        self.tasks[lane % W::LANES].ranks.start
    }

    /// The tally of a lane's puzzle.
    #[inline(always)]
    pub(super) fn tally(&mut self, lane: usize) -> &mut Tally {
        &mut self.tallies[self.tasks[lane % W::LANES].leader % W::LANES]
    }

    /// As [`Self::tally`], with the lane's latest guesses added.
    #[inline(always)]
    pub(super) fn updated_tally(&mut self, lane: usize) -> &mut Tally {
        let guesses = self.stacks.take_guesses(lane);
        let tally = self.tally(lane);
        tally.guesses += guesses;
        tally
    }

    /// Has each of the stuck `lanes` take the first side of its guess, and leave the second waiting.
    #[inline(always)]
    pub(super) fn guess(&mut self, lanes: W, job: &Job<'_>) {
        let Self { stacks, current, tasks, tallies, .. } = self;
        stacks.guess(lanes, current, job.puzzles, |lane| tallies[tasks[lane].leader].puzzle);
    }

    /// Ends the work of `lanes`, and writes their counts.
    #[inline(always)]
    pub(super) fn free(&mut self, lanes: W, job: &mut Job<'_>) {
        for lane in lanes.lanes() {
            self.updated_tally(lane).publish(job);
        }
        self.busy = self.busy.without(lanes);
        self.stacks.abandon(lanes);
    }

    /// The lanes that work on the same puzzle as `lane`.
    #[inline(always)]
    pub(super) fn team(&self, lane: usize) -> W {
        let mut team = W::none();
        for other in self.busy.lanes() {
            team.insert_if(other, self.tasks[other].leader == self.tasks[lane].leader);
        }
        team
    }

    /// Frees the lanes whose puzzle has been settled by others.
    #[inline(always)]
    pub(super) fn drop_needless(&mut self, job: &mut Job<'_>) {
        let mut needless = W::none();
        for lane in self.busy.lanes() {
            let rank = self.rank(lane);
            needless.insert_if(lane, self.updated_tally(lane).is_final(rank, job.limit));
        }
        self.free(needless, job);
    }

    /// Each idle lane takes the oldest waiting node of a busy one.
    #[inline(always)]
    pub(super) fn share(&mut self, job: &Job<'_>) {
        let mut idle = (!self.busy).lanes();
        for donor in self.busy.lanes() {
            if !self.stacks.can_give(donor) {
                continue;
            }
            let Some(helper) = idle.next() else { return };
            if self.tasks[donor].ranks.end - self.rank(donor) < 2 {
                self.spread_ranks(donor);
            }
            let Task { leader, ranks } = &mut self.tasks[donor];
            let middle = ranks.start.midpoint(ranks.end);
            self.tasks[helper] =
                Task { leader: *leader, ranks: middle..std::mem::replace(&mut ranks.end, middle) };
            self.current.write(helper, self.stacks.give(donor));
            self.stacks.clear(helper);
            let puzzle = self.tally(helper).puzzle;
            self.allowed.assign(helper, job.puzzles, puzzle);
            self.busy.insert(helper);
        }
    }

    /// Deals all ranks out again among the team of `lane`, evenly and in the same order.
    #[cold]
    fn spread_ranks(&mut self, lane: usize) {
        let (mut order, mut size) = ([(0, 0); MOST_LANES], 0);
        for member in self.team(lane).lanes() {
            (order[size], size) = ((self.rank(member), member), size + 1);
        }
        let (order, width) = (&mut order[..size], ALL_RANKS.end / size as u64);
        order.sort_unstable();
        self.tally(lane).renumber(|rank| order.partition_point(|&(start, _)| start < rank) as u64 * width);
        for (position, &(_, member)) in (0..).zip(&*order) {
            self.tasks[member].ranks = position * width..(position + 1) * width;
        }
    }

    /// Charges each busy lane its share of a round, and ends the puzzles whose time is up.
    #[inline(always)]
    pub(super) fn charge(&mut self, round: Duration, limit: Duration, job: &mut Job<'_>) {
        let share = round / W::LANES as u32;
        for lane in self.busy.lanes() {
            let tally = self.tally(lane);
            tally.spent += share;
            if tally.spent > limit && self.busy.has(lane) {
                self.free(self.team(lane), job);
                job.outcomes[self.tally(lane).puzzle].time_out();
            }
        }
    }
}
