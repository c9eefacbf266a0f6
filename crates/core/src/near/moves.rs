//! A move, and the numbered parts that its search falls into.
//!
//! A clue that is removed and comes back was as good as never removed. So `{-2+2}` is the *strict* moves
//! `{-1+1}` and `{-2+2}`, in which none comes back. Strict moves share no result, and reach each in one way.

use super::clue_set::{ClueSet, clue};
use crate::grid::{Cell, CellSet, Grid};

/// No unique puzzle has fewer clues (McGuire, Tugemann and Civario, 2012).
pub(crate) const FEWEST_CLUES: usize = 17;

/// Removes exactly so many clues, and then adds exactly so many.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub remove: usize,
    pub add: usize,
    /// Whether clues are added only where others were removed.
    pub same_cells: bool,
}

/// What is left to do of a strict move, once its clues are removed.
pub(super) struct MovePart {
    pub(super) rest: Grid,
    /// How many clues to add.
    pub(super) add: usize,
    pub(super) allowed: ClueSet,
    /// Where the first of them, in reading order, may stand.
    pub(super) first_cells: CellSet,
}

impl Move {
    /// About how many grids without a clash the move makes of a puzzle.
    pub fn size(self, puzzle: &Grid) -> f64 {
        let size = |strict: Self| {
            let MovePart { rest, allowed, .. } = strict.strict_part(puzzle, 0);
            let cells = if self.same_cells { strict.remove } else { 81 - rest.clues() };
            let digits = (allowed.len() as f64 / cells.max(1) as f64).max(1.0);
            let additions = choose(cells, strict.add) as f64 * digits.powi(strict.add as i32);
            choose(puzzle.clues(), strict.remove) as f64 * additions
        };
        self.strict_moves(puzzle).map(size).sum()
    }

    /// How many parts the search of a puzzle has. They can be searched apart, and share no result.
    pub fn parts(self, puzzle: &Grid) -> u128 {
        self.strict_moves(puzzle).map(|strict| strict.strict_parts(puzzle)).sum()
    }

    /// The part with this number, from 0.
    pub(super) fn part(self, puzzle: &Grid, mut number: u128) -> Option<MovePart> {
        for strict in self.strict_moves(puzzle) {
            match number.checked_sub(strict.strict_parts(puzzle)) {
                Some(later) => number = later,
                None => return Some(strict.strict_part(puzzle, number)),
            }
        }
        None
    }

    /// The smallest first. The one that changes nothing is left out.
    fn strict_moves(self, puzzle: &Grid) -> impl Iterator<Item = Self> {
        let room = if self.same_cells { 0 } else { 81 - puzzle.clues() };
        let fits = self.remove <= puzzle.clues() && self.add <= self.remove + room;
        let is_possible = fits && puzzle.clues() - self.remove + self.add >= FEWEST_CLUES;
        let returning = if is_possible { 0..self.remove.min(self.add) + 1 } else { 0..0 };
        let strict = move |back| Self { remove: self.remove - back, add: self.add - back, ..self };
        returning.rev().map(strict).filter(|strict| strict.remove + strict.add > 0)
    }

    /// Each choice of clues to remove is a part, or if that would be a long search, one for each first cell.
    fn parts_of_removal(self) -> u128 {
        if self.add > 2 && !self.same_cells { 81 } else { 1 }
    }

    fn strict_parts(self, puzzle: &Grid) -> u128 {
        choose(puzzle.clues(), self.remove) * self.parts_of_removal()
    }

    fn strict_part(self, puzzle: &Grid, number: u128) -> MovePart {
        let first_cells = match self.parts_of_removal() {
            1 => CellSet::ALL,
            parts => CellSet::only(Cell::from_index((number % parts) as usize)),
        };
        let removed = nth_choice(puzzle, self.remove, number / self.parts_of_removal());
        let mut allowed = ClueSet::in_cells(if self.same_cells { removed } else { CellSet::ALL });
        let mut rest = *puzzle;
        for (cell, digit) in puzzle.givens() {
            if removed.contains(cell) {
                rest.set(cell, None);
                allowed.remove(clue(cell, digit));
            } else {
                allowed.remove_conflicts(clue(cell, digit));
            }
        }
        MovePart { rest, add: self.add, allowed, first_cells }
    }
}

/// The binomial coefficient.
fn choose(among: usize, count: usize) -> u128 {
    (0..count).fold(1, |ways, taken| ways * among.saturating_sub(taken) as u128 / (taken as u128 + 1))
}

/// The cells of `count` clues of a puzzle: the choice with this number, in dictionary order.
fn nth_choice(puzzle: &Grid, count: usize, mut number: u128) -> CellSet {
    let mut chosen = CellSet::EMPTY;
    for ((cell, _), later) in puzzle.givens().zip((0..puzzle.clues()).rev()) {
        if chosen.len() == count {
            break;
        }
        match number.checked_sub(choose(later, count - chosen.len() - 1)) {
            Some(without) => number = without,
            None => chosen.insert(cell),
        }
    }
    chosen
}
