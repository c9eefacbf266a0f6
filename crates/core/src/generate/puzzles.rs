//! Runs the hunts for a range of a list side by side, and hands out their puzzles in order.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::time::Instant;

use super::dig::{BatchDigger, Dig, LOCKSTEP};
use super::goal::Goal;
use super::hunt::Hunt;
use crate::grid::Grid;
use crate::logic::{Interrupt, NEVER};

/// Bounds the memory that puzzles take while they wait for an earlier one.
const MOST_SLOTS: usize = 4 * LOCKSTEP;

/// A unique puzzle, with its solution and its place in the list.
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

    /// The only solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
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
    /// The puzzles that are being hunted or wait to be handed out. The last comes just before `unstarted`.
    slots: VecDeque<ListPlace>,
    unstarted: Range<u64>,
    digger: BatchDigger,
    digs: Vec<Dig>,
}

enum ListPlace {
    Hunting(Hunt),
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
            digger: BatchDigger::default(),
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
    /// The earliest hunts go first, and later ones only fill the batch. That keeps the puzzles coming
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
        let batch_ends = self.start_attempts();
        self.digger.finish(&mut self.digs);
        let first_index = self.unstarted.start - self.slots.len() as u64;
        let (mut start, mut attempts, mut hits) = (0, 0, 0);
        for ((slot, end), index) in
            self.slots.iter_mut().zip(batch_ends).zip(first_index..self.unstarted.start)
        {
            let ListPlace::Hunting(hunt) = slot else { continue };
            let mut boards = self.digs[start..end].iter().map(Dig::board).inspect(|_| attempts += 1);
            let found = boards.find(|board| hunt.judge(board, &self.goal, &is_over) || is_over());
            // A rating that was cut short may have missed a hit, after which the hunt is not the list's.
            if is_over() {
                self.give_up();
                break;
            } else if let Some(board) = found {
                *slot = ListPlace::Found(Generated {
                    index,
                    puzzle: *board.puzzle(),
                    solution: *board.solution(),
                });
                hits += 1;
            }
            start = end;
        }
        (attempts, hits)
    }

    /// Keeps only the puzzles that have been found.
    fn give_up(&mut self) {
        self.slots.retain(|slot| matches!(slot, ListPlace::Found(_)));
        self.unstarted.end = self.unstarted.start;
    }

    /// Fills `digs`, and returns where the digs of each slot end.
    fn start_attempts(&mut self) -> Vec<usize> {
        self.digs.clear();
        let mut ends = Vec::new();
        while self.digs.len() < LOCKSTEP && ends.len() < MOST_SLOTS {
            if ends.len() == self.slots.len() {
                let Some(index) = self.unstarted.next() else { break };
                self.slots.push_back(ListPlace::Hunting(Hunt::new(self.seed, index)));
            }
            if let ListPlace::Hunting(hunt) = &mut self.slots[ends.len()] {
                hunt.attempt(&self.goal, &mut self.digger, &mut self.digs);
            }
            ends.push(self.digs.len());
        }
        ends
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
        let [batch, bitboard, dlx] = Engine::ALL.map(|engine| {
            let mut puzzles = Generator::new(26).with_clues(20..=20).puzzles(0..1).unwrap();
            puzzles.digger.solver = Solver::new().with_engine(engine);
            puzzles.collect::<Vec<_>>()
        });
        assert_eq!((&batch, &batch), (&bitboard, &dlx));
    }
}
