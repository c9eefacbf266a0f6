//! When the lanes pass work to the engines that take one puzzle at a time.

use std::ops::ControlFlow;

use super::crew::Crew;
use super::node;
use crate::engine::dlx::budget_after;
use crate::engine::job::{Job, LONG_SEARCH};
use crate::engine::simd::Word;
use crate::grid::Grid;

/// A round costs about the same however many lanes are busy, or exist. Under this many the bitboard is cheaper.
const SPARSE: usize = 24;

/// Whether only a few lanes are left, none with a search that is likely to fill the others.
#[inline(always)]
pub(super) fn is_nearly_over<W: Word>(crew: &mut Crew<W>, job: &Job<'_>) -> bool {
    let busy = crew.busy;
    job.has_small_limit()
        && !job.is_long
        && busy.count() < SPARSE
        && busy.lanes().all(|lane| crew.tally(lane).guesses < LONG_SEARCH)
}

/// Hands what each lane has left to the bitboard, which searches in the same order. A lane whose search
/// turns out to be long stays as it was.
pub(super) fn finish_singly<W: Word>(crew: &mut Crew<W>, job: &mut Job<'_>) {
    let mut finished = W::none();
    for lane in crew.busy.lanes() {
        let (rank, limit, elapsed) = (crew.rank(lane), job.limit, job.limits.stopwatch());
        let (mut tally, mut guesses) = (*crew.tally(lane), 0);
        let (mut found, mut current) = (job.outcomes[tally.puzzle].found, [0; 48]);
        let deadline = job.limits.deadline(tally.spent).with_budget(LONG_SEARCH);
        crew.current.read(lane, &mut current);
        for node in std::iter::once(&current).chain(crew.stacks.waiting(lane)) {
            if tally.is_final(rank, limit) || deadline.was_missed() {
                break;
            }
            let marks = node::to_marks(node, &job.puzzles.marks(tally.puzzle));
            guesses += job.bitboard.search_marks(
                &marks,
                job.puzzles.fallback(tally.puzzle),
                &deadline,
                &mut |solution| {
                    if let Some(slot) = tally.record(rank) {
                        *slot.make_room(&mut found) = *solution;
                    }
                    if tally.is_final(rank, limit) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
        }
        if !deadline.was_missed() {
            (*crew.tally(lane), job.outcomes[tally.puzzle].found) = (tally, found);
            finished.insert(lane);
        }
        let tally = crew.tally(lane);
        (tally.guesses, tally.spent) = (tally.guesses + guesses, tally.spent + elapsed());
    }
    crew.free(finished, job);
}

/// Lets dancing links try a lane's stalled puzzle for a while, as they can see that a large subtree is dead.
/// If they fail too, the puzzle is simply hard, and the lanes go on with it.
#[cold]
pub(super) fn rescue<W: Word>(crew: &mut Crew<W>, lane: usize, job: &mut Job<'_>) {
    let (tally, elapsed) = (crew.tally(lane), job.limits.stopwatch());
    let (puzzle, mut solutions, mut last) = (tally.puzzle, 0, Grid::EMPTY);
    let deadline = job.limits.deadline(tally.spent).with_budget(budget_after(tally.guesses));
    tally.guesses += job.bitboard.dlx().search(&job.puzzles.marks(puzzle), &deadline, &mut |solution| {
        (solutions, last) = (solutions + 1, *solution);
        if solutions == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    tally.spent += elapsed();
    if deadline.was_missed() {
        return tally.wait_longer();
    }
    crew.free(crew.team(lane), job);
    let tally = crew.tally(lane);
    if solutions == 2 {
        // Which come first is for the usual order to say. The bitboard keeps it, and skips dead subtrees.
        job.solve_singly(puzzle, &job.limits.deadline(tally.spent));
        job.outcomes[puzzle].guesses += tally.guesses;
    } else {
        job.outcomes[puzzle].found[0] = last;
        job.outcomes[puzzle].set(solutions, tally.guesses, job.limit);
    }
}
