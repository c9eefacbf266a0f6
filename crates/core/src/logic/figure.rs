//! A position with its highlights, for any medium to draw.

use super::board::LogicBoard;
use super::deduction::{Effect, Pattern};
use super::evidence::{Blockers, Exclusions, Grounds};
use super::proof::ChainForm;
use super::shapes::{Escape, LinkPath, StrongLink};
use super::units::UnitSet;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid, Marks, Unit};

/// The part that a cell or a candidate plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Pattern,
    /// A placed digit that rules out a candidate.
    Reason,
    /// The cell that was asked about.
    Focus,
    /// The middle cell of a wing.
    Pivot,
    /// Where two strong links are joined.
    Joint,
    /// A cell that aligned cells must leave a candidate.
    Witness,
    /// What keeps a pattern from being deadly.
    WayOut,
    /// What a chain finds true.
    True,
    /// What a chain finds false.
    False,
    Placed,
    Eliminated,
    /// It breaks the rules, or has no option left.
    Fault,
    /// It differs between two solutions.
    Differs,
}

/// A line between two places of a digit, each a cell or a group of cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct LinkLine {
    pub(super) digit: Digit,
    pub(super) ends: [CellSet; 2],
    pub(super) is_strong: bool,
}

/// Digits, candidates, and what to highlight among them.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub(super) grid: Grid,
    /// A filled cell has no candidates.
    pub(super) marks: Marks,
    /// The units that the reasoning starts from.
    pub(super) base: UnitSet,
    /// The units that it then acts on.
    pub(super) cover: UnitSet,
    pub(super) ties: Vec<LinkLine>,
    cells: [Option<Role>; 81],
    candidates: [[Option<Role>; 9]; 81],
}

impl Figure {
    /// The board with nothing highlighted.
    pub(super) fn plain(board: &LogicBoard) -> Self {
        Self {
            grid: *board.grid(),
            marks: *board.marks(),
            base: UnitSet::EMPTY,
            cover: UnitSet::EMPTY,
            ties: Vec::new(),
            cells: [None; 81],
            candidates: [[None; 9]; 81],
        }
    }

    pub(super) fn cell_role(&self, cell: Cell) -> Option<Role> {
        self.cells[cell.index()]
    }

    pub(super) fn candidate_role(&self, cell: Cell, digit: Digit) -> Option<Role> {
        self.candidates[cell.index()][digit.index()]
    }

    /// Whether any cell or candidate plays `role`.
    pub(super) fn shows(&self, role: Role) -> bool {
        self.cells.iter().chain(self.candidates.as_flattened()).any(|&played| played == Some(role))
    }

    pub(super) fn based_on(self, units: impl IntoIterator<Item = Unit>) -> Self {
        Self { base: units.into_iter().collect(), ..self }
    }

    fn covering(self, units: impl IntoIterator<Item = Unit>) -> Self {
        Self { cover: units.into_iter().collect(), ..self }
    }

    /// Gives `role` to the cells, and to those of `digits` that are their candidates.
    pub(super) fn mark(mut self, role: Role, cells: CellSet, digits: DigitSet) -> Self {
        cells.iter().for_each(|cell| self.cells[cell.index()] = Some(role));
        self.mark_candidates(role, cells, digits)
    }

    /// Gives `role` to the cells, and to none of their candidates.
    pub(super) fn mark_cells(self, role: Role, cells: CellSet) -> Self {
        self.mark(role, cells, DigitSet::EMPTY)
    }

    fn mark_candidates(mut self, role: Role, cells: CellSet, digits: DigitSet) -> Self {
        for cell in cells.iter() {
            for digit in (self.marks[cell] & digits).iter() {
                self.candidates[cell.index()][digit.index()] = Some(role);
            }
        }
        self
    }

    pub(super) fn with_effect(self, effect: &Effect) -> Self {
        match *effect {
            Effect::Place(cell, digit) => self.mark(Role::Placed, CellSet::only(cell), DigitSet::only(digit)),
            Effect::Eliminate(cells, digits) => self.mark_candidates(Role::Eliminated, cells, digits),
            Effect::EliminateEach(ref candidates) => Digit::all().fold(self, |figure, digit| {
                figure.mark_candidates(Role::Eliminated, candidates[digit], DigitSet::only(digit))
            }),
        }
    }

    /// The figure of a deduction on the board that it was found on.
    pub(super) fn of_deduction(
        board: &LogicBoard,
        pattern: &Pattern,
        effect: &Effect,
        grounds: Grounds,
    ) -> Self {
        let (cells, digits) = (pattern.cells(board, effect), pattern.digits(board, effect));
        let figure = Self::plain(board).mark(Role::Pattern, cells, digits);
        let figure = match *pattern {
            Pattern::LastCell(unit) => figure.based_on([unit]),
            Pattern::OnlyPlace(unit, _) if grounds == Grounds::Marks => figure.based_on([unit]),
            Pattern::OnlyCandidate(_) if grounds == Grounds::Marks => figure,
            Pattern::OnlyPlace(unit, digit) => {
                figure.based_on([unit]).mark_cells(Role::Reason, Blockers::of(board, unit, digit).cells)
            }
            Pattern::OnlyCandidate(cell) => figure
                .based_on(cell.units())
                .mark_cells(Role::Reason, Exclusions::of(board, cell).cells(board)),
            Pattern::Locked { base, cover, uncovered, .. } => {
                let ruled_out = uncovered.map_or(CellSet::EMPTY, |unit| unit.cells() & cover.cells());
                figure.based_on([base]).covering([cover]).mark_candidates(Role::Eliminated, ruled_out, digits)
            }
            Pattern::Naked(set) => figure.based_on([set.unit]),
            Pattern::Hidden(set) => {
                let ruled_out = effect.placement().map(|(_, digit)| digit).into_iter().collect();
                figure.based_on([set.unit]).mark_candidates(Role::Eliminated, cells, ruled_out)
            }
            Pattern::Fish { base, cover, .. } => Self { base, cover, ..figure },
            Pattern::Links { digit, units, bridge } => {
                let [first, second] = units.map(|unit| {
                    let places = cells & unit.cells();
                    StrongLink { unit, ends: [places - bridge.cells(), places & bridge.cells()] }
                });
                let second = StrongLink { ends: [second.ends[1], second.ends[0]], ..second };
                figure.with_path(&LinkPath { digit, links: vec![first, second], joints: vec![bridge] })
            }
            Pattern::LinkPath(ref path) => figure.with_path(path),
            Pattern::Wing { pivot, .. } => figure.mark(Role::Pivot, CellSet::only(pivot), digits),
            Pattern::Deadly { cells, pair, escape } => figure.with_escape(board, cells, pair, escape),
            Pattern::LargeWing(wing) => {
                figure.based_on([wing.set.unit]).mark(Role::Pivot, CellSet::only(wing.other), digits)
            }
            Pattern::Grave(ref grave) => {
                let figure = match grave.escape {
                    Escape::Naked(set) => {
                        Self::plain(board).based_on([set.unit]).mark(Role::Pattern, set.cells, set.digits)
                    }
                    Escape::Confined(unit, digit) => {
                        Self::plain(board).based_on([unit]).mark(Role::Pattern, cells, DigitSet::only(digit))
                    }
                    _ => Self::plain(board),
                };
                Digit::all().fold(figure, |figure, digit| {
                    figure.mark(Role::WayOut, grave.surplus[digit], DigitSet::only(digit))
                })
            }
            Pattern::Aligned(alignment) => figure.mark(Role::Witness, alignment.witnesses, digits),
            // Its statements are marked a branch at a time.
            Pattern::Chain(ref chain) => match chain.form {
                ChainForm::Unit(unit, _) => Self::plain(board).based_on([unit]),
                _ => Self::plain(board),
            },
        };
        figure.with_effect(effect)
    }

    /// Marks a statement of a chain, unless the step changes that candidate. One that is both true
    /// and false is at fault.
    pub(super) fn state(&mut self, cell: Cell, digit: Digit, holds: bool) {
        let role = &mut self.candidates[cell.index()][digit.index()];
        *role = Some(match (*role, holds) {
            (None, true) => Role::True,
            (None, false) => Role::False,
            (Some(Role::True), false) | (Some(Role::False), true) => Role::Fault,
            (Some(kept), _) => kept,
        });
    }

    fn with_path(mut self, path: &LinkPath) -> Self {
        let (digit, mut joined) = (path.digit, CellSet::EMPTY);
        for (index, link) in path.links.iter().enumerate() {
            self.ties.push(LinkLine { digit, ends: link.ends, is_strong: true });
            if index < path.joints.len() {
                let ends = [link.ends[1], path.links[(index + 1) % path.links.len()].ends[0]];
                self.ties.push(LinkLine { digit, ends, is_strong: false });
                joined |= ends[0] | ends[1];
            }
        }
        let figure =
            self.based_on(path.links.iter().map(|link| link.unit)).covering(path.joints.iter().copied());
        figure.mark(Role::Joint, joined, DigitSet::only(digit))
    }

    fn with_escape(self, board: &LogicBoard, cells: CellSet, pair: DigitSet, escape: Escape) -> Self {
        let exits = board.exits(cells, pair);
        match escape {
            Escape::OneExit | Escape::OneDigit => self.mark(Role::WayOut, exits, DigitSet::ALL - pair),
            Escape::Naked(set) | Escape::Hidden(set) => {
                self.based_on([set.unit]).mark(Role::WayOut, exits | set.cells, set.digits)
            }
            Escape::Confined(unit, digit) => {
                self.based_on([unit]).mark(Role::WayOut, exits, DigitSet::only(digit))
            }
        }
    }
}
