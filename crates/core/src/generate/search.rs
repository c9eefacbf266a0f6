//! The search for one puzzle of a list.
//!
//! A search makes a fixed sequence of *attempts*, and its puzzle is the first that is seen to meet the goal:
//!
//! 1. Some hundred times, dig a newly drawn grid; or a few times, fill the pattern. Common requests end here.
//! 2. Then, in rounds, take the nearest misses so far as *parents*, and dig their neighbours.
//! 3. When rounds stop getting nearer, forget everything and start again.
//!
//! For the hardest puzzles a rating costs as much as a thousand attempts. So attempts are ranked by their
//! resistance to trial and error, and only parents are rated. Resistance can mislead, so an attempt also
//! inherits a bonus for its parent's rating.
//!
//! Searches share nothing, and each gives one puzzle, so no two results descend from the same grid.
//! Stored seeds depend on every constant and every draw here.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::descent::descend;
use super::dig::{BatchDigger, Dig};
use super::fill::fill;
use super::goal::{Distance, Goal};
use super::hardness::Steps;
use super::resistance::{BEYOND_TRIALS, ResistanceGauge};
use super::solved::SolvedPuzzle;
use super::symmetry::Symmetry;
use crate::canon::minlex;
use crate::engine::Simd;
use crate::grid::{Cell, CellSet, Grid};
use crate::logic::{Interrupt, Rating};
use crate::near::{Move, NeighbourSearch};
use crate::random::Random;

/// The most neighbours that are taken of a parent, and of those, the most whose resistance a round measures.
const MOST_NEIGHBOURS: usize = 128;
const MOST_MEASURED: usize = 32;
/// How many times a round puts clues back into each parent, and at most how many orbits each time.
const REFILLS: usize = 16;
const MOST_PUT_BACK: usize = 4;
/// How many misses wait to be parents.
const MOST_WAITING: usize = 256;
/// The lowest rating of a nested chain. Few puzzles that trial and error solves rate higher, and one that it
/// does not solve but that rates lower has a weakness which its neighbours share.
const NESTED: Rating = Rating::from_tenths(95);
/// What each tenth of a parent's rating above that adds to the resistance of its neighbours.
const BONUS_OF_A_TENTH: usize = 200;

/// The sizes of a search. They were tuned on 19 clues, on a swordfish, and on ratings of 10.5 and 11.0.
struct Effort {
    fresh_attempts: usize,
    /// The most parents of a round.
    parents: usize,
    /// How many rounds may pass with no nearer miss.
    patience: usize,
}

impl Effort {
    fn of(goal: &Goal) -> Self {
        let (parents, patience) = if goal.is_extreme() { (4, 25) } else { (1, 200) };
        Self { fresh_attempts: if goal.pattern.is_some() { 8 } else { 256 }, parents, patience }
    }
}

/// What the searches of one thread use in turn.
#[derive(Debug)]
pub(super) struct Tools {
    pub(super) digger: BatchDigger,
    neighbours: NeighbourSearch,
    gauge: ResistanceGauge,
}

impl Tools {
    pub(super) fn new() -> Self {
        let gauge = ResistanceGauge::new(Simd::detect());
        Self { digger: BatchDigger::default(), neighbours: NeighbourSearch::default(), gauge }
    }
}

/// The search for one puzzle.
#[derive(Debug)]
pub(super) struct PuzzleSearch {
    random: Random,
    attempts: u64,
    reported: u64,
    /// The fresh attempts since the search last started again.
    fresh_attempts: usize,
    misses: Option<Box<Misses>>,
}

impl PuzzleSearch {
    pub(super) fn new(seed: u64, index: u64) -> Self {
        Self { random: Random::new(seed, index), attempts: 0, reported: 0, fresh_attempts: 0, misses: None }
    }

    /// How many attempts were judged since the last call.
    pub(super) fn take_new_attempts(&mut self) -> u64 {
        self.attempts - std::mem::replace(&mut self.reported, self.attempts)
    }

    /// Adds the next attempts to `digs`. They must be finished and shown to [`Self::judge`] before more are
    /// asked for. Fresh attempts do not depend on each other, so their number changes no result.
    pub(super) fn attempt(
        &mut self,
        goal: &Goal,
        tools: &mut Tools,
        digs: &mut Vec<Dig>,
        interrupt: Interrupt,
    ) {
        let effort = Effort::of(goal);
        if self.fresh_attempts == effort.fresh_attempts {
            let parents = self.misses.as_mut().map(|misses| std::mem::take(&mut misses.parents));
            match parents {
                Some(parents) if !parents.is_empty() => return self.vary(&parents, goal, tools, digs),
                _ => (self.fresh_attempts, self.misses) = (0, None),
            }
        }
        if let Some(pattern) = goal.pattern {
            self.fresh_attempts += 1;
            match descend(pattern, &goal.solutions, &mut self.random, &mut tools.digger.solver, interrupt) {
                Some(board) => digs.push(goal.dig(board, &mut self.random)),
                None => self.attempts += 1,
            }
            return;
        }
        // Attempts after a hit are wasted, so run ahead by only a share of those made already.
        let count =
            (effort.fresh_attempts - self.fresh_attempts).min(1 + self.attempts.min(1024) as usize / 3);
        self.fresh_attempts += count;
        for _ in 0..count {
            let solution = fill(&mut self.random);
            digs.push(goal.dig(SolvedPuzzle::full(solution), &mut self.random));
        }
    }

    /// Takes in the finished attempts, and returns the search's puzzle if it has found it.
    pub(super) fn judge(
        &mut self,
        digs: &[Dig],
        goal: &Goal,
        tools: &mut Tools,
        interrupt: Interrupt,
    ) -> Option<Dig> {
        for (at, dig) in digs.iter().enumerate() {
            self.attempts += 1;
            let puzzle = dig.board().puzzle();
            if self.misses.as_ref().is_some_and(|misses| misses.judged.contains(puzzle)) {
                continue;
            }
            let mut distance = goal.distance(dig, &mut tools.gauge, interrupt);
            if distance == Distance::THERE {
                return Some(dig.clone());
            } else if interrupt() {
                return None;
            }
            let misses = self.misses.get_or_insert_default();
            misses.judged.insert(*puzzle);
            if let Steps::Unrated(Reverse(resistance)) = &mut distance.steps {
                // Clues that singles can trade for each other give many puzzles that are as good as one.
                if !misses.measured.insert((*dig.board().solution(), *resistance)) {
                    continue;
                }
                if *resistance > BEYOND_TRIALS {
                    *resistance += misses.bonuses.get(at).unwrap_or(&0);
                }
            }
            misses.add(dig, distance, self.attempts);
        }
        let effort = Effort::of(goal);
        if self.fresh_attempts < effort.fresh_attempts {
            return None;
        }
        self.misses.as_mut()?.choose_parents(goal, &effort, interrupt)
    }

    /// Adds one round's attempts to `digs`.
    fn vary(&mut self, parents: &[Parent], goal: &Goal, tools: &mut Tools, digs: &mut Vec<Dig>) {
        let (misses, random) = (self.misses.get_or_insert_default(), &mut self.random);
        // Among spare clues, most moves to other cells change nothing of note, and refills make them for less.
        let has_spare_clues = goal.has_plenty_of_clues() && !goal.is_extreme();
        let same_cells = goal.pattern.is_some() || goal.symmetry != Symmetry::None || has_spare_clues;
        // With a pattern there is nothing to dig, so the move itself must go further.
        let clues = if goal.pattern.is_some() { 2 } else { 1 };
        let step = Move { remove: clues, add: clues, same_cells };
        let mut neighbours = Vec::new();
        for parent in parents {
            let mut all = tools.neighbours.all(parent.board.puzzle(), step);
            random.shuffle(&mut all);
            let new = all.iter().filter(|it| misses.reached.insert(minlex(&it.puzzle))).take(MOST_NEIGHBOURS);
            neighbours.extend(new.map(|it| (SolvedPuzzle::new(&it.puzzle, it.solution), parent.bonus)));
        }
        if goal.is_extreme() {
            neighbours.sort_by_cached_key(|(board, _)| Reverse(tools.gauge.glance(board)));
            neighbours.truncate(MOST_MEASURED);
        }
        misses.bonuses.clear();
        for (board, bonus) in neighbours {
            digs.push(goal.dig(board, random));
            misses.bonuses.push(bonus);
        }
        // Refills are what moves symmetric clues. The hardest puzzles are found sooner without them.
        if goal.pattern.is_none() && (same_cells || !goal.is_extreme()) {
            for parent in parents {
                digs.extend((0..REFILLS).map(|_| refill(&parent.board, goal, random)));
                misses.bonuses.extend([parent.bonus; REFILLS]);
            }
        }
    }
}

/// Puts some clues back, and tries the old ones first, so that new ones take their place.
fn refill(parent: &SolvedPuzzle, goal: &Goal, random: &mut Random) -> Dig {
    let mut dig = goal.dig(parent.clone(), random);
    for _ in 0..=random.below(MOST_PUT_BACK) {
        let blanks: Vec<Cell> = goal.symmetry.leaders(CellSet::ALL - dig.board().clues()).collect();
        if !blanks.is_empty() {
            dig.add_last(blanks[random.below(blanks.len())]);
        }
    }
    dig
}

#[derive(Debug)]
struct Parent {
    board: SolvedPuzzle,
    /// What its neighbours add to their resistance.
    bonus: usize,
}

/// The attempts that missed since the search last started again.
#[derive(Debug, Default)]
struct Misses {
    /// The canonical forms of the neighbours that were taken.
    reached: HashSet<Grid>,
    judged: HashSet<Grid>,
    /// The solution and the resistance of each that was measured.
    measured: HashSet<(Grid, usize)>,
    /// Those that have not been parents, the nearest first, and the newest first among equals.
    waiting: BTreeMap<(Distance, Reverse<u64>), Dig>,
    /// Those of the next round. There are none when it is time to start again.
    parents: Vec<Parent>,
    /// The bonus of each attempt of this round.
    bonuses: Vec<usize>,
    nearest: Option<Distance>,
    rounds_without_gain: usize,
}

impl Misses {
    fn add(&mut self, dig: &Dig, distance: Distance, attempt: u64) {
        if self.nearest.is_none_or(|nearest| distance < nearest) {
            (self.nearest, self.rounds_without_gain) = (Some(distance), 0);
        }
        self.waiting.insert((distance, Reverse(attempt)), dig.clone());
        if self.waiting.len() > MOST_WAITING {
            self.waiting.pop_last();
        }
    }

    /// Rates those that have no rating yet, and returns the first that meets the goal.
    fn choose_parents(&mut self, goal: &Goal, effort: &Effort, interrupt: Interrupt) -> Option<Dig> {
        self.rounds_without_gain += 1;
        while self.rounds_without_gain <= effort.patience
            && self.parents.len() < effort.parents
            && !interrupt()
        {
            let ((distance, _), dig) = self.waiting.pop_first()?;
            let mut bonus = 0;
            if let Steps::Unrated(Reverse(resistance)) = distance.steps
                && (resistance > BEYOND_TRIALS || goal.lowest_rating() <= NESTED)
            {
                let steps = goal.rate(dig.board(), interrupt);
                let rating = match steps {
                    Steps::Right => return Some(dig),
                    Steps::Easier(tenths) => goal.lowest_rating().tenths() - tenths,
                    // Its neighbours would lead further past the goal.
                    _ => continue,
                };
                if resistance > BEYOND_TRIALS && rating < NESTED.tenths() - 1 {
                    continue;
                }
                bonus = BONUS_OF_A_TENTH * usize::from(rating.saturating_sub(NESTED.tenths()));
            }
            self.parents.push(Parent { board: dig.board().clone(), bonus });
        }
        None
    }
}
