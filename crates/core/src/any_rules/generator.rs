//! A seed's list of puzzles, for any rules.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::generate::{Goal, ImpossibleRequest, PuzzleRequest, Puzzles, full_grid};
use crate::geometry::{DrawPlan, Geometry, PuzzleDrawer, RepeatFilter};
use crate::logic::Rater;

/// Receives the number of a new puzzle, its cells, a solution, and how many it has.
type Found<'a> = dyn FnMut(u64, &[u8], &[u8], u64) + 'a;

/// Hears how many more attempts were made, and how many of them hit.
type Tried<'a> = dyn Fn(u64, u64) + 'a;

/// Makes the puzzles with some numbers, in order.
type Maker<'a> = dyn FnMut(Range<u64>, &Tried, &mut Found) -> Result<(), ImpossibleRequest> + 'a;

/// A request that is not known to be impossible, with its seed. Threads share one.
pub struct AnyGenerator {
    seed: u64,
    method: Method,
}

enum Method {
    ClassicPuzzles(Goal),
    ClassicGrids,
    General(DrawPlan),
}

impl AnyGenerator {
    /// Fails if the list is known to have fewer than `count` puzzles.
    pub fn new(
        geometry: &Geometry,
        seed: u64,
        request: &PuzzleRequest,
        count: u64,
    ) -> Result<Self, ImpossibleRequest> {
        let method = if !geometry.is_classic() {
            Method::General(DrawPlan::new(geometry, seed, request, count)?)
        } else if request.full {
            Method::ClassicGrids
        } else {
            Method::ClassicPuzzles(Goal::new(request)?)
        };
        Ok(Self { seed: request.mixed_into(seed, geometry.cells()), method })
    }

    /// Rates classic puzzles on the request's scale, as high as it asks for.
    pub fn rater(&self) -> Rater {
        if let Method::ClassicPuzzles(goal) = &self.method { goal.rater } else { Rater::new() }
    }

    /// Present if the same puzzle is at all likely to be made twice. The list is then what passes this
    /// filter, from number 0 on. Otherwise a puzzle's number is its index in the list.
    pub fn repeat_filter(&self) -> Option<RepeatFilter> {
        if let Method::General(plan) = &self.method { plan.repeat_filter() } else { None }
    }

    /// How many puzzles a thread should make at a time.
    pub fn task_sizes(&self) -> RangeInclusive<u64> {
        match &self.method {
            Method::General(plan) => plan.task_size()..=plan.task_size(),
            Method::ClassicPuzzles(goal) => 1..=goal.searches_at_once() as u64,
            Method::ClassicGrids => 1..=4096,
        }
    }

    /// One thread's maker. Past the deadline, or once `cancel` is set, it leaves out puzzles that it has not
    /// found yet. It fails if the search gives up.
    pub fn maker<'a>(&'a self, deadline: Option<Instant>, cancel: &'a AtomicBool) -> Box<Maker<'a>> {
        match &self.method {
            Method::ClassicPuzzles(goal) => {
                let mut puzzles = Puzzles::new(self.seed, goal.clone(), 0..0, deadline);
                Box::new(move |numbers, tried, found| {
                    puzzles.restart(numbers);
                    while !puzzles.is_finished() {
                        let (attempts, hits) = puzzles.search(&|| cancel.load(Ordering::Relaxed));
                        tried(attempts, hits);
                        while let Some(new) = puzzles.ready() {
                            found(
                                new.index(),
                                new.puzzle().values(),
                                new.solution().values(),
                                new.solutions(),
                            );
                        }
                    }
                    Ok(())
                })
            }
            Method::ClassicGrids => Box::new(move |numbers, tried, found| {
                let count = numbers.end - numbers.start;
                for number in numbers {
                    let grid = full_grid(self.seed, number);
                    found(number, grid.values(), grid.values(), 1);
                }
                tried(count, count);
                Ok(())
            }),
            Method::General(plan) => {
                let mut drawer = PuzzleDrawer::new(plan);
                Box::new(move |numbers, tried, found| {
                    let mut count = 0;
                    for number in numbers {
                        let time =
                            deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
                        let Some(new) = drawer.draw(plan, number, time, Some(cancel))? else { break };
                        found(number, new.puzzle(), new.solution(), 1);
                        count += 1;
                    }
                    tried(count, count);
                    Ok(())
                })
            }
        }
    }
}
