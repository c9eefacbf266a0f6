//! A unique puzzle with its solution, and what can be told about a clue without a search.

use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid};

/// A solution, and the cells of it that are clues.
#[derive(Clone, Debug)]
pub(super) struct Board {
    solution: Grid,
    /// The cells of each digit in the solution.
    places: [CellSet; 9],
    clues: CellSet,
    /// The solution's digits in `clues`.
    puzzle: Grid,
}

/// What a glance tells about a clue that has just been taken from a unique puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glance {
    /// The puzzle is still unique.
    Redundant,
    /// The puzzle now has another solution.
    Needed,
    /// Only a search can tell.
    Unclear,
}

impl Board {
    /// `puzzle` must agree with `solution`, a full grid that keeps the rules.
    pub(super) fn new(puzzle: Grid, solution: Grid) -> Self {
        let (mut places, mut clues) = ([CellSet::EMPTY; 9], CellSet::ALL);
        solution.givens().for_each(|(cell, digit)| places[digit.index()].insert(cell));
        if puzzle != solution {
            clues = puzzle.givens().map(|(cell, _)| cell).collect();
        }
        Self { solution, places, clues, puzzle }
    }

    pub(super) fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    pub(super) fn solution(&self) -> &Grid {
        &self.solution
    }

    pub(super) fn clues(&self) -> CellSet {
        self.clues
    }

    /// The solution's digit in a cell.
    #[inline]
    pub(super) fn digit(&self, cell: Cell) -> Digit {
        Digit::from_index(usize::from(self.solution.values()[cell.index()]) - 1)
    }

    #[inline]
    pub(super) fn hide(&mut self, cell: Cell) {
        self.clues.remove(cell);
        self.puzzle.set(cell, None);
    }

    #[inline]
    pub(super) fn reveal(&mut self, cells: CellSet) {
        for cell in (cells - self.clues).iter() {
            self.puzzle.set(cell, Some(self.digit(cell)));
        }
        self.clues |= cells;
    }

    /// The digits other than its own that no clue keeps out of a blank cell.
    #[inline]
    pub(super) fn rivals(&self, cell: Cell) -> DigitSet {
        let seen = cell.peers() & self.clues | CellSet::only(cell);
        let absent =
            |digit: Digit| u16::from((self.places[digit.index()] & seen).is_empty()) << digit.index();
        DigitSet::from_bits(Digit::all().map(absent).sum())
    }

    /// Judges the clue that was just hidden from `cell`. This only saves searches: a verdict other than
    /// `Unclear` is the one that a search would give.
    #[inline]
    pub(super) fn glance(&self, cell: Cell) -> Glance {
        let rivals = self.rivals(cell);
        if rivals.is_empty() || self.is_hidden_single(cell) {
            Glance::Redundant
        } else if rivals.iter().any(|rival| self.digits_can_swap(cell, rival)) || self.lines_can_swap(cell) {
            Glance::Needed
        } else {
            Glance::Unclear
        }
    }

    /// The blank cells that no clue keeps `digit` out of.
    #[inline]
    pub(super) fn places_for(&self, digit: Digit) -> CellSet {
        let same_digit = self.places[digit.index()] & self.clues;
        CellSet::ALL - same_digit.iter().fold(self.clues, |closed, clue| closed | clue.peers())
    }

    /// Whether the cell's digit has no other place in one of its units.
    fn is_hidden_single(&self, cell: Cell) -> bool {
        let others = self.places_for(self.digit(cell)) - CellSet::only(cell);
        cell.units().iter().fold(false, |found, unit| found | (unit.cells() & others).is_empty())
    }

    /// Whether the cell's digit and `rival` can change places along a chain that meets no clue.
    fn digits_can_swap(&self, cell: Cell, rival: Digit) -> bool {
        let mut unreached = self.places[self.digit(cell).index()] | self.places[rival.index()];
        let mut waiting = CellSet::only(cell);
        unreached.remove(cell);
        while let Some(link) = waiting.first() {
            let reached = link.peers() & unreached;
            if !(reached & self.clues).is_empty() {
                return false;
            }
            unreached -= reached;
            waiting = (waiting | reached) - CellSet::only(link);
        }
        true
    }

    /// Whether the cell's row can trade digits with another of its band, or its column with another of
    /// its stack, along a cycle that meets no clue.
    fn lines_can_swap(&self, cell: Cell) -> bool {
        let [row, column, _] = cell.units();
        [(row, 9), (column, 1)].into_iter().any(|(line, stride)| {
            let place = line.position() % 3;
            [(place + 1) % 3, (place + 2) % 3].into_iter().any(|other| {
                let across = |cell: Cell| Cell::from_index(cell.index() + other * stride - place * stride);
                let mut link = cell;
                while !self.clues.contains(link) && !self.clues.contains(across(link)) {
                    match (self.places[self.digit(across(link)).index()] & line.cells()).first() {
                        Some(next) if next != cell => link = next,
                        _ => return true,
                    }
                }
                false
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::reference;
    use crate::generate::fill::fill;
    use crate::random::Random;

    #[test]
    fn a_glance_never_disagrees_with_the_plain_solver() {
        let mut seen = [0; 3];
        for stream in 0..15 {
            let mut random = Random::new(5, stream);
            let solution = fill(&mut random);
            let mut board = Board::new(solution, solution);
            let mut order: Vec<Cell> = Cell::all().collect();
            random.shuffle(&mut order);
            for cell in order {
                board.hide(cell);
                let unique = reference::solutions(board.puzzle(), 2).len() == 1;
                let glance = board.glance(cell);
                assert_ne!(glance, if unique { Glance::Needed } else { Glance::Redundant });
                seen[glance as usize] += 1;
                if !unique {
                    board.reveal(CellSet::only(cell));
                }
            }
        }
        assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
    }
}
