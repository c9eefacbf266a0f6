//! Runs the searches for a range of a list side by side, and hands out their puzzles in order.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::time::Instant;

use super::dig::{Dig, LOCKSTEP};
use super::goal::Goal;
use super::search::{PuzzleSearch, Tools};
use crate::grid::Grid;
use crate::logic::{Interrupt, NEVER};

/// Bounds the memory that puzzles take while they wait for an earlier one.
const MOST_SLOTS: usize = 4 * LOCKSTEP;

/// A puzzle, with its solution and its place in the list.
///
/// ```
/// let made = ninefold::generate::Generator::new(7).puzzles(4..5)?.next().unwrap();
/// assert_eq!(made.index(), 4);
/// assert!(made.solution().solves(made.puzzle()));
/// # Ok::<(), ninefold::generate::ImpossibleRequest>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generated {
    index: u64,
    puzzle: Grid,
    solution: Grid,
    solutions: u64,
}

impl Generated {
    /// The puzzle's number in its list, from 0.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The clues.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The only solution, or one of them if several were asked for.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// How many solutions there are.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }
}

/// An iterator over part of a [`Generator`](super::Generator)'s list. It works on the calling thread.
///
/// ```
/// let generator = ninefold::generate::Generator::new(7);
/// let (front, back) = (generator.puzzles(0..50)?, generator.puzzles(50..100)?);
/// let other_thread = std::thread::spawn(|| back.count());
/// assert_eq!(front.count() + other_thread.join().unwrap(), 100);
/// # Ok::<(), ninefold::generate::ImpossibleRequest>(())
/// ```
#[must_use = "no puzzle is made until the iterator is used"]
pub struct Puzzles {
    seed: u64,
    goal: Goal,
    deadline: Option<Instant>,
    /// The puzzles that are being sought or wait to be handed out. The last comes just before `unstarted`.
    slots: VecDeque<ListPlace>,
    unstarted: Range<u64>,
    tools: Tools,
    digs: Vec<Dig>,
}

enum ListPlace {
    Searching(PuzzleSearch),
    Found(Generated),
}

impl Puzzles {
    pub(crate) fn new(seed: u64, goal: Goal, indices: Range<u64>, deadline: Option<Instant>) -> Self {
        Self {
            seed,
            goal,
            deadline,
            slots: VecDeque::new(),
            unstarted: indices,
            tools: Tools::new(),
            digs: Vec::new(),
        }
    }

    /// Stops searching at `deadline`. The puzzles that were found by then still come out, in order, but
    /// their [indices](Generated::index) may skip some that were not.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// let rarest = ninefold::generate::Generator::new(7).with_clues(17..=17);
    /// let deadline = Instant::now() + Duration::from_millis(10);
    /// assert!(rarest.puzzles(0..1000)?.until(deadline).count() < 1000);
    /// # Ok::<(), ninefold::generate::ImpossibleRequest>(())
    /// ```
    pub fn until(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Starts over on another part of the list, keeping the buffers.
    pub(crate) fn restart(&mut self, indices: Range<u64>) {
        self.slots.clear();
        self.unstarted = indices;
    }

    /// Whether every puzzle has been handed out, or given up at the deadline.
    pub(crate) fn is_finished(&self) -> bool {
        self.slots.is_empty() && self.unstarted.is_empty()
    }

    /// The next puzzle, if it has been found already.
    pub(crate) fn ready(&mut self) -> Option<Generated> {
        let &ListPlace::Found(made) = self.slots.front()? else { return None };
        self.slots.pop_front();
        Some(made)
    }

    /// Searches for a fraction of a second, so that a caller can show progress or stop. Returns how
    /// many attempts it made, and how many of them hit.
    ///
    /// The earliest searches go first, and later ones only fill the batch. That keeps the puzzles coming
    /// even when each takes long.
    ///
    /// An interrupt ends the list as the deadline does.
    pub(crate) fn search(&mut self, interrupt: Interrupt) -> (u64, u64) {
        let deadline = self.deadline;
        let is_over = || interrupt() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_over() {
            self.give_up();
            return (0, 0);
        }
        let spans = self.start_attempts(&is_over);
        self.tools.digger.finish(&mut self.digs, self.goal.dig_while, &is_over);
        let first_index = self.unstarted.start - self.slots.len() as u64;
        let (mut attempts, mut hits) = (0, 0);
        for ((slot, span), index) in self.slots.iter_mut().zip(spans).zip(first_index..self.unstarted.start) {
            let ListPlace::Searching(search) = slot else { continue };
            let found = search.judge(&self.digs[span], &self.goal, &mut self.tools, &is_over);
            attempts += search.take_new_attempts();
            // Work that was cut short may have missed a hit, after which the search is not the list's.
            if is_over() {
                self.give_up();
                break;
            } else if let Some(dig) = found {
                let (puzzle, solution) = (*dig.board().puzzle(), *dig.board().solution());
                *slot = ListPlace::Found(Generated { index, puzzle, solution, solutions: dig.solutions });
                hits += 1;
            }
        }
        (attempts, hits)
    }

    /// Keeps only the puzzles that have been found.
    fn give_up(&mut self) {
        self.slots.retain(|slot| matches!(slot, ListPlace::Found(_)));
        self.unstarted.end = self.unstarted.start;
    }

    /// Fills `digs`, and returns where those of each slot are.
    fn start_attempts(&mut self, interrupt: Interrupt) -> Vec<Range<usize>> {
        self.digs.clear();
        let (mut spans, mut searches) = (Vec::new(), 0);
        while self.digs.len().max(searches) < self.goal.searches_at_once() && spans.len() < MOST_SLOTS {
            if spans.len() == self.slots.len() {
                let Some(index) = self.unstarted.next() else { break };
                self.slots.push_back(ListPlace::Searching(PuzzleSearch::new(self.seed, index)));
            }
            let start = self.digs.len();
            if let ListPlace::Searching(search) = &mut self.slots[spans.len()] {
                search.attempt(&self.goal, &mut self.tools, &mut self.digs, interrupt);
                searches += 1;
            }
            spans.push(start..self.digs.len());
        }
        spans
    }
}

impl Iterator for Puzzles {
    type Item = Generated;

    fn next(&mut self) -> Option<Generated> {
        while !self.is_finished() {
            match self.ready() {
                None => _ = self.search(NEVER),
                made => return made,
            }
        }
        None
    }
}

impl std::iter::FusedIterator for Puzzles {}

impl fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").field("seed", &self.seed).field("goal", &self.goal).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::{Engine, Solver};
    use crate::generate::Generator;

    #[test]
    fn the_engine_changes_no_puzzle() {
        let of_pattern =
            Generator::new(26).with_pattern("x..x..x.. .x..x..x. ..x..x..x".repeat(3).parse().unwrap());
        for generator in [Generator::new(26).with_clues(20..=20), of_pattern.with_solutions(500..=5000)] {
            let [batch, bitboard, dlx] = Engine::ALL.map(|engine| {
                let mut puzzles = generator.puzzles(0..1).unwrap();
                puzzles.tools.digger.solver = Solver::new().with_engine(engine);
                puzzles.collect::<Vec<_>>()
            });
            assert_eq!((&batch, &batch), (&bitboard, &dlx));
        }
    }
}
