//! A game in progress: what the player has written, and what of it is wrong.

use super::board::LogicBoard;
use crate::engine::Solver;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid, Marks, Unit};

/// What a player has written: digits, pencil marks, or both.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerBoard {
    /// The cells filled, with or without the givens.
    pub digits: Option<Grid>,
    /// A cell with no mark has not been marked yet. One with a single mark is not filled by that.
    pub marks: Option<Marks>,
}

/// A cell in which the player has gone wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WrongEntry {
    pub(super) cell: Cell,
    pub(super) kind: WrongEntryKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WrongEntryKind {
    ChangedGiven {
        given: Digit,
        found: Digit,
    },
    /// The digit stands elsewhere in the unit too.
    Repeats(Digit, Unit),
    /// The digit, or the only mark, breaks no rule yet but leads to no solution.
    Digit(Digit),
    /// None of the cell's marks leads to a solution.
    Marks,
}

impl WrongEntryKind {
    /// The digit that the player wrote.
    pub(super) fn digit(self) -> Option<Digit> {
        match self {
            Self::ChangedGiven { found: digit, .. } | Self::Repeats(digit, _) | Self::Digit(digit) => {
                Some(digit)
            }
            Self::Marks => None,
        }
    }
}

/// A puzzle and a player's progress in it.
pub(super) struct Game {
    /// What the puzzle allows in each cell.
    puzzle: Marks,
    pub(super) givens: Grid,
    /// Whether the puzzle came as pencil marks, which do not tell a given from a last mark.
    pub(super) is_marked: bool,
    progress: PlayerBoard,
}

impl Game {
    pub(super) fn new(puzzle: &Marks, progress: PlayerBoard) -> Self {
        let is_marked = *puzzle != Marks::from(&puzzle.givens());
        let givens = if is_marked { settled(puzzle) } else { puzzle.givens() };
        Self { puzzle: *puzzle, givens, is_marked, progress }
    }

    pub(super) fn has_marks(&self) -> bool {
        self.is_marked || self.progress.marks.is_some()
    }

    fn entry(&self, cell: Cell) -> Option<Digit> {
        self.progress.digits?.get(cell)
    }

    /// What the player holds possible in a cell.
    fn claim(&self, cell: Cell) -> DigitSet {
        let marks = self.progress.marks.map(|marks| marks[cell]).filter(|marks| !marks.is_empty());
        // Marks left under a given mean nothing, unless they put another digit in its place.
        let marks = marks.filter(|marks| self.givens.get(cell).is_none() || marks.len() == 1);
        self.entry(cell).map(DigitSet::only).or(marks).unwrap_or(DigitSet::ALL)
    }

    /// What both the puzzle and the player allow in each cell.
    pub(super) fn allowed(&self) -> Marks {
        let mut allowed = self.puzzle;
        Cell::all().for_each(|cell| allowed[cell] &= self.claim(cell));
        allowed
    }

    /// The givens and the player's digits.
    pub(super) fn digits(&self) -> Grid {
        let mut digits = self.givens;
        self.progress
            .digits
            .iter()
            .flat_map(Grid::givens)
            .for_each(|(cell, digit)| digits.set(cell, Some(digit)));
        digits
    }

    /// The position as the player sees it.
    pub(super) fn board(&self) -> LogicBoard {
        let (mut board, allowed) = (LogicBoard::new(&self.digits()), self.allowed());
        Cell::all().for_each(|cell| board.eliminate(CellSet::only(cell), DigitSet::ALL - allowed[cell]));
        board
    }

    /// The digits that the player may well have filled in, though marks alone cannot show it. A hint
    /// neither offers them nor cites them.
    pub(super) fn likely_entries(&self) -> Grid {
        match self.progress {
            PlayerBoard { digits: None, marks: Some(_) } => settled(&self.allowed()),
            _ => Grid::EMPTY,
        }
    }

    /// The entries that no solution of the puzzle has. It must have a solution. If it has several, and
    /// entries that are each possible exclude one another, the later in reading order is wrong.
    pub(super) fn wrong_entries(&self, solver: &mut Solver) -> Vec<WrongEntry> {
        let mut admits = |marks: &Marks| solver.solve_marks(marks).solution().is_some();
        let allowed = self.allowed();
        if admits(&allowed) {
            return Vec::new();
        }
        let (mut kept, mut wrong) = (self.puzzle, Vec::new());
        for cell in Cell::all().filter(|&cell| allowed[cell] != self.puzzle[cell]) {
            let before = std::mem::replace(&mut kept[cell], allowed[cell]);
            if !admits(&kept) {
                kept[cell] = before;
                wrong.push(WrongEntry { cell, kind: self.kind(cell) });
            }
        }
        wrong
    }

    fn kind(&self, cell: Cell) -> WrongEntryKind {
        let Some(found) = self.claim(cell).single() else { return WrongEntryKind::Marks };
        let digits = self.digits();
        let repeats =
            |unit: &Unit| unit.cells().iter().any(|other| other != cell && digits.get(other) == Some(found));
        match (self.givens.get(cell), cell.units().into_iter().find(repeats)) {
            (Some(given), _) => WrongEntryKind::ChangedGiven { given, found },
            (None, Some(unit)) => WrongEntryKind::Repeats(found, unit),
            (None, None) => WrongEntryKind::Digit(found),
        }
    }
}

/// The cells with one mark that no peer shares, as it is once a digit has been filled in.
fn settled(marks: &Marks) -> Grid {
    let mut grid = marks.givens();
    for (cell, digit) in marks.givens().givens() {
        if cell.peers().iter().any(|peer| marks[peer].contains(digit)) {
            grid.set(cell, None);
        }
    }
    grid
}
