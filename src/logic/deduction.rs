//! What a technique finds: a pattern, and what follows from it.

use super::board::Board;
use super::rating::Rating;
use super::technique::Technique;
use super::units::UnitSet;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit};

/// One use of a technique.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deduction {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) pattern: Pattern,
    pub(super) effect: Effect,
}

impl Deduction {
    /// A use of the technique's easiest form.
    #[inline]
    pub(super) fn new(technique: Technique, pattern: Pattern, effect: Effect) -> Self {
        Self { technique, rating: technique.rating(), pattern, effect }
    }
}

/// What a step changes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Effect {
    Place(Cell, Digit),
    /// Each of the cells loses those of the digits that it has.
    Eliminate(CellSet, DigitSet),
}

impl Effect {
    /// Eliminates `digits` from `cells`, if any is there to eliminate.
    #[inline]
    pub(super) fn eliminating(board: &Board, cells: CellSet, digits: DigitSet) -> Option<Self> {
        let holders = digits.iter().fold(CellSet::EMPTY, |holders, digit| holders | board.cells_with(digit));
        (!(holders & cells).is_empty()).then_some(Self::Eliminate(holders & cells, digits))
    }

    pub(super) fn placement(self) -> Option<(Cell, Digit)> {
        match self {
            Self::Place(cell, digit) => Some((cell, digit)),
            Self::Eliminate(..) => None,
        }
    }

    /// The candidates that it eliminates from `board`, in reading order.
    pub(super) fn eliminations(self, board: &Board) -> Vec<(Cell, Digit)> {
        let Self::Eliminate(cells, digits) = self else { return Vec::new() };
        let of_cell = |cell| (board.candidates(cell) & digits).iter().map(move |digit| (cell, digit));
        cells.iter().flat_map(of_cell).collect()
    }

    #[inline(always)]
    pub(super) fn apply(self, board: &mut Board) {
        match self {
            Self::Place(cell, digit) => board.place(cell, digit),
            Self::Eliminate(cells, digits) => board.eliminate(cells, digits),
        }
    }
}

/// Why a step is right.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
    /// The unit has one empty cell.
    LastCell(Unit),
    /// The digit has one place in the unit.
    OnlyPlace(Unit, Digit),
    /// The cell has one candidate.
    OnlyCandidate(Cell),
    /// Within `base`, the digit lies wholly in `cover`. A direct step also names the unit that this
    /// leaves with one place.
    Locked { digit: Digit, base: Unit, cover: Unit, uncovered: Option<Unit> },
    /// The cells can hold only the digits.
    Naked(Subset),
    /// The digits can go only in the cells.
    Hidden(Subset),
    /// Within the `base` lines, the digit lies wholly in as many `cover` lines.
    Fish { digit: Digit, base: UnitSet, cover: UnitSet },
    /// In each of two units, the digit is either in `bridge` or at that unit's far end.
    Links { digit: Digit, units: [Unit; 2], bridge: Unit },
    /// Whatever the pivot is, one of these cells holds the digit.
    Wing { digit: Digit, pivot: Cell, wings: [Cell; 2] },
    /// If the cells held only the pair, its digits could swap, and there would be two solutions.
    Deadly { cells: CellSet, pair: DigitSet, escape: Escape },
}

impl Pattern {
    /// The cells that make up the pattern. For a single, that is the cell that it fills.
    pub(super) fn cells(self, board: &Board, effect: Effect) -> CellSet {
        match self {
            Self::LastCell(_) | Self::OnlyPlace(..) | Self::OnlyCandidate(_) => {
                effect.placement().map(|(cell, _)| cell).into_iter().collect()
            }
            Self::Locked { digit, base, .. } => board.cells_with(digit) & base.cells(),
            Self::Naked(set) | Self::Hidden(set) => set.cells,
            Self::Fish { digit, base, .. } => board.cells_with(digit) & base.cells(),
            Self::Links { digit, units: [a, b], .. } => board.cells_with(digit) & (a.cells() | b.cells()),
            Self::Wing { pivot, wings: [a, b], .. } => CellSet::from_iter([pivot, a, b]),
            Self::Deadly { cells, escape: Escape::Naked(set) | Escape::Hidden(set), .. } => cells | set.cells,
            Self::Deadly { cells, .. } => cells,
        }
    }

    /// The digits that the pattern is made of.
    pub(super) fn digits(self, board: &Board, effect: Effect) -> DigitSet {
        match self {
            Self::LastCell(_) | Self::OnlyCandidate(_) | Self::Wing { .. } => {
                board.candidates_in(self.cells(board, effect))
            }
            Self::OnlyPlace(_, digit)
            | Self::Locked { digit, .. }
            | Self::Fish { digit, .. }
            | Self::Links { digit, .. } => DigitSet::only(digit),
            Self::Naked(set) | Self::Hidden(set) => set.digits,
            Self::Deadly { pair, .. } => pair,
        }
    }
}

/// As many cells of a unit as digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subset {
    pub(super) unit: Unit,
    pub(super) cells: CellSet,
    pub(super) digits: DigitSet,
}

/// How a deadly pattern is avoided. Its *exits* are the cells that have candidates besides the pair.
#[derive(Clone, Copy, Debug)]
pub(super) enum Escape {
    /// Type 1: there is one exit.
    OneExit,
    /// Type 2: the exits have one extra digit between them.
    OneDigit,
    /// Type 3: two exits act as one cell, in a naked set with the subset's cells.
    Naked(Subset),
    /// Type 3: two exits act as one cell, in a hidden set with the subset's cells.
    Hidden(Subset),
    /// Type 4: in the unit, one digit of the pair can go only in the two exits.
    Confined(Unit, Digit),
}

impl Escape {
    /// The number that the literature gives to this type.
    pub(super) const fn number(self) -> u8 {
        match self {
            Self::OneExit => 1,
            Self::OneDigit => 2,
            Self::Naked(_) | Self::Hidden(_) => 3,
            Self::Confined(..) => 4,
        }
    }
}
