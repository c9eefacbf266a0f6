//! What a technique finds: a pattern, and what follows from it.

use super::board::LogicBoard;
use super::candidates::CandidateSet;
use super::proof::Chain;
use super::rating::Rating;
use super::shapes::{Alignment, Escape, Grave, LargeWing, LinkPath, Subset};
use super::technique::Technique;
use super::units::UnitSet;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit};

/// One use of a technique.
#[derive(Clone, Debug)]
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
#[derive(Clone, Debug)]
pub(super) enum Effect {
    Place(Cell, Digit),
    /// Each of the cells loses those of the digits that it has.
    Eliminate(CellSet, DigitSet),
    /// The board loses these candidates, all of which it has.
    EliminateEach(Box<CandidateSet>),
}

impl Effect {
    /// Eliminates `digits` from `cells`, if any is there to eliminate.
    #[inline]
    pub(super) fn eliminating(board: &LogicBoard, cells: CellSet, digits: DigitSet) -> Option<Self> {
        let holders = digits.iter().fold(CellSet::EMPTY, |holders, digit| holders | board.cells_with(digit));
        (!(holders & cells).is_empty()).then_some(Self::Eliminate(holders & cells, digits))
    }

    /// Eliminates those of `candidates` that the board has, if there are any.
    pub(super) fn eliminating_each(board: &LogicBoard, candidates: CandidateSet) -> Option<Self> {
        let present = candidates & *board.all_candidates();
        (!present.is_empty()).then(|| Self::EliminateEach(Box::new(present)))
    }

    #[inline]
    pub(super) fn placement(&self) -> Option<(Cell, Digit)> {
        match *self {
            Self::Place(cell, digit) => Some((cell, digit)),
            Self::Eliminate(..) | Self::EliminateEach(_) => None,
        }
    }

    /// The candidates that it eliminates from `board`. A placement has none.
    pub(super) fn eliminated(&self, board: &LogicBoard) -> CandidateSet {
        match *self {
            Self::Place(..) => CandidateSet::EMPTY,
            Self::Eliminate(cells, digits) => CandidateSet::of(cells, digits) & *board.all_candidates(),
            Self::EliminateEach(ref candidates) => **candidates,
        }
    }

    #[inline(always)]
    pub(super) fn apply(&self, board: &mut LogicBoard) {
        match *self {
            Self::Place(cell, digit) => board.place(cell, digit),
            Self::Eliminate(cells, digits) => board.eliminate(cells, digits),
            Self::EliminateEach(ref candidates) => {
                Digit::all().for_each(|digit| board.eliminate(candidates[digit], DigitSet::only(digit)));
            }
        }
    }
}

/// Why a step is right.
#[derive(Clone, Debug)]
pub(super) enum Pattern {
    /// The unit has one empty cell.
    LastCell(Unit),
    /// The digit has one place in the unit.
    OnlyPlace(Unit, Digit),
    /// The cell has one candidate.
    OnlyCandidate(Cell),
    /// Within `base`, the digit lies wholly in `cover`. A direct step also names the unit that this
    /// leaves with one place.
    Locked {
        digit: Digit,
        base: Unit,
        cover: Unit,
        uncovered: Option<Unit>,
    },
    /// The cells can hold only the digits.
    Naked(Subset),
    /// The digits can go only in the cells.
    Hidden(Subset),
    /// Within the `base` lines, the digit lies wholly in as many `cover` lines.
    Fish {
        digit: Digit,
        base: UnitSet,
        cover: UnitSet,
    },
    /// In each of two units, the digit is either in `bridge` or at that unit's far end.
    Links {
        digit: Digit,
        units: [Unit; 2],
        bridge: Unit,
    },
    /// Whatever the pivot is, one of these cells holds the digit.
    Wing {
        digit: Digit,
        pivot: Cell,
        wings: [Cell; 2],
    },
    /// If the cells held only the pair, its digits could swap, and there would be two solutions.
    Deadly {
        cells: CellSet,
        pair: DigitSet,
        escape: Escape,
    },
    /// Three or four strong links.
    LinkPath(Box<LinkPath>),
    LargeWing(LargeWing),
    Grave(Box<Grave>),
    Aligned(Alignment),
    Chain(Box<Chain>),
}

impl Pattern {
    /// The cells that make up the pattern. For a single, that is the cell that it fills.
    pub(super) fn cells(&self, board: &LogicBoard, effect: &Effect) -> CellSet {
        match *self {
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
            Self::LinkPath(ref path) => path.cells(),
            Self::LargeWing(wing) => wing.set.cells | CellSet::only(wing.other),
            Self::Grave(ref grave) => match grave.escape {
                Escape::Naked(set) => grave.surplus.cells() | set.cells,
                _ => grave.surplus.cells(),
            },
            Self::Aligned(alignment) => alignment.cells | alignment.witnesses,
            Self::Chain(ref chain) => chain.cells(),
        }
    }

    /// The digits that the pattern is made of.
    pub(super) fn digits(&self, board: &LogicBoard, effect: &Effect) -> DigitSet {
        match *self {
            Self::LastCell(_) | Self::OnlyCandidate(_) | Self::Wing { .. } => {
                board.candidates_in(self.cells(board, effect))
            }
            Self::OnlyPlace(_, digit)
            | Self::Locked { digit, .. }
            | Self::Fish { digit, .. }
            | Self::Links { digit, .. } => DigitSet::only(digit),
            Self::Naked(set) | Self::Hidden(set) => set.digits,
            Self::Deadly { pair, .. } => pair,
            Self::LinkPath(ref path) => DigitSet::only(path.digit),
            Self::LargeWing(wing) => wing.set.digits,
            Self::Grave(ref grave) => grave.surplus.digits(),
            Self::Aligned(alignment) => board.candidates_in(alignment.cells | alignment.witnesses),
            Self::Chain(ref chain) => chain.digits(),
        }
    }
}
