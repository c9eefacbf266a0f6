//! Cells that would give a puzzle a second solution if they held only two digits.
//!
//! Such a *deadly pattern* has two cells in each unit that it touches, and can be painted in two colours
//! so that those two always differ. If one colour held one digit of the pair and the other colour the
//! other, the digits could swap. So in a unique puzzle, some *exit* (a cell with more candidates) takes
//! another digit.

use std::ops::RangeInclusive;

use super::subset;
use crate::grid::{Cell, CellSet, DigitSet, Unit, UnitKind};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::rating::{Rating, Scale};
use crate::logic::shapes::{Escape, Subset};
use crate::logic::technique::Technique;
use crate::logic::units::{UnitSet, cells_at, seats, seeing_all, size, units_of};

/// The easiest rectangle. Loops share its place in the order, so if `or_loop`, one that is easier than a large
/// type 3 is taken instead.
pub(crate) fn rectangle(board: &LogicBoard, scale: Scale, or_loop: bool) -> Option<Deduction> {
    let rectangle = easiest(Technique::UniqueRectangle, 4..=4, board, scale)?;
    if or_loop && rectangle.rating >= Technique::UniqueLoop.rating() {
        return unique_loop(board, scale).filter(|other| rank(other) < rank(&rectangle)).or(Some(rectangle));
    }
    Some(rectangle)
}

pub(crate) fn unique_loop(board: &LogicBoard, scale: Scale) -> Option<Deduction> {
    easiest(Technique::UniqueLoop, 6..=18, board, scale)
}

/// Of the deadly patterns with one of `lengths` cells, the use that [ranks](rank) first.
fn easiest(
    technique: Technique,
    lengths: RangeInclusive<usize>,
    board: &LogicBoard,
    scale: Scale,
) -> Option<Deduction> {
    let mut search = DeadlySearch { technique, lengths, board, scale, pair: DigitSet::EMPTY, best: None };
    let mut tried = CellSet::EMPTY;
    for start in board.cells_of_size::<2>().iter() {
        search.pair = board.candidates(start);
        let holders = search.pair.iter().fold(CellSet::ALL, |cells, digit| cells & board.cells_with(digit));
        tried.insert(start);
        let colours = [units_of(start), UnitSet::EMPTY];
        let part = PartialPattern {
            cells: CellSet::only(start),
            length: 1,
            colours,
            exits: 0,
            extras: DigitSet::EMPTY,
        };
        search.grow(part, holders - tried);
    }
    search.best
}

/// Of several uses, the easiest is taken, and of those the lowest type.
fn rank(deduction: &Deduction) -> (Rating, u8) {
    match deduction.pattern {
        Pattern::Deadly { escape, .. } => (deduction.rating, escape.number()),
        _ => (deduction.rating, 0),
    }
}

/// Part of a deadly pattern.
#[derive(Clone, Copy)]
struct PartialPattern {
    cells: CellSet,
    length: usize,
    /// By colour, the units that have a cell of it.
    colours: [UnitSet; 2],
    exits: usize,
    /// The exits' candidates besides the pair.
    extras: DigitSet,
}

struct DeadlySearch<'a> {
    technique: Technique,
    lengths: RangeInclusive<usize>,
    board: &'a LogicBoard,
    scale: Scale,
    pair: DigitSet,
    best: Option<Deduction>,
}

impl DeadlySearch<'_> {
    /// Takes a unit that has only one colour, and tries each of `spare` there as the other.
    fn grow(&mut self, part: PartialPattern, spare: CellSet) {
        let Some(unit) = UnitSet(part.colours[0].0 ^ part.colours[1].0).first() else {
            return self.conclude(part);
        };
        if part.length == *self.lengths.end() {
            return;
        }
        let colour = usize::from(part.colours[0].0 & UnitSet::only(unit).0 != 0);
        for cell in (spare & unit.cells()).iter() {
            let extras = self.board.candidates(cell) - self.pair;
            let mut next = PartialPattern {
                cells: part.cells | CellSet::only(cell),
                length: part.length + 1,
                exits: part.exits + usize::from(!extras.is_empty()),
                extras: part.extras | extras,
                ..part
            };
            next.colours[colour].0 |= units_of(cell).0;
            let clashes = part.colours[colour].0 & units_of(cell).0 != 0;
            // Only type 2 has a use for more than two exits.
            if !clashes && (next.exits <= 2 || size(next.extras.bits()) == 1) {
                self.grow(next, spare - next.cells);
            }
        }
    }

    /// Offers each way out of a whole pattern.
    fn conclude(&mut self, whole: PartialPattern) {
        if !self.lengths.contains(&whole.length) {
            return;
        }
        let exits = self.board.exits(whole.cells, self.pair);
        if whole.exits == 1 {
            return self.offer(whole, Escape::OneExit, exits, self.pair);
        }
        if self.scale == Scale::Classic && whole.exits > 2 {
            let walks_from =
                |start| self.is_walked(whole.cells, start, (start, None), CellSet::EMPTY, DigitSet::EMPTY);
            if !(whole.cells - exits).iter().any(walks_from) {
                return;
            }
        }
        if whole.extras.len() == 1 {
            self.offer(whole, Escape::OneDigit, seeing_all(exits), whole.extras);
        }
        if whole.exits != 2 {
            return;
        }
        for unit in UnitSet(exits.iter().fold(!0, |shared, exit| shared & units_of(exit).0)).iter() {
            if whole.extras.len() > 1 {
                self.offer_subsets(whole, exits, unit);
            }
            let confined = |&digit: &_| self.board.cells_with(digit) & unit.cells() == exits;
            if let Some(digit) = self.pair.iter().find(confined) {
                self.offer(whole, Escape::Confined(unit, digit), exits, self.pair - DigitSet::only(digit));
            }
        }
    }

    /// Whether Sudoku Explainer gets round the `pattern` and back to `start`, having reached `cell` by a unit of
    /// one kind after the cells of `path`. It enters a third exit only if it has `met` just one extra digit, and
    /// it counts every cell with the pair that it looks at, whether or not that is part of the pattern.
    fn is_walked(
        &self,
        pattern: CellSet,
        start: Cell,
        (cell, came_by): (Cell, Option<UnitKind>),
        mut path: CellSet,
        mut met: DigitSet,
    ) -> bool {
        path.insert(cell);
        let [row, column, square] = cell.units();
        for unit in [square, row, column].into_iter().filter(|unit| Some(unit.kind()) != came_by) {
            if path == pattern && unit.cells().contains(start) {
                return true;
            }
            for next in (unit.cells() - path).iter() {
                let digits = self.board.candidates(next);
                if digits & self.pair != self.pair {
                    continue;
                }
                met |= digits - self.pair;
                let may_enter =
                    digits == self.pair || met.len() == 1 || self.board.exits(path, self.pair).len() < 2;
                if may_enter
                    && pattern.contains(next)
                    && self.is_walked(pattern, start, (next, Some(unit.kind())), path, met)
                {
                    return true;
                }
            }
        }
        false
    }

    /// Type 3. A set may take up at most half of the unit's empty cells; a larger one is the
    /// complement of a smaller one of the other kind.
    fn offer_subsets(&mut self, whole: PartialPattern, exits: CellSet, unit: Unit) {
        let blanks = size(self.board.blanks(unit));
        // Sudoku Explainer tries no set with fewer digits than the exits have extras, not even a hidden one.
        let smallest = if self.scale == Scale::Classic { whole.extras.len() } else { 2 };
        for count in smallest..=blanks / 2 {
            if let Some(set) = self.naked_set(whole.extras, exits, unit, count) {
                self.offer(whole, Escape::Naked(set), unit.cells() - set.cells - exits, set.digits);
            }
            if count * 2 < blanks
                && let Some(set) = self.hidden_set(whole.extras, exits, unit, count)
            {
                self.offer(whole, Escape::Hidden(set), set.cells, DigitSet::ALL - set.digits);
            }
        }
    }

    /// One exit holds an extra digit, so the two act as one cell whose candidates are the extras.
    fn naked_set(&self, extras: DigitSet, exits: CellSet, unit: Unit, count: usize) -> Option<Subset> {
        let [kept, merged] = slots(exits, unit);
        let mut masks = subset::candidate_masks(self.board, unit);
        masks[kept.trailing_zeros() as usize] = extras.bits();
        masks[merged.trailing_zeros() as usize] = 0;
        let in_both = exits.iter().fold(extras, |digits, exit| digits & self.board.candidates(exit));
        subset::first(&masks, count, |choice| {
            let (cells, digits) = (cells_at(unit, choice.chosen & !kept), DigitSet::from_bits(choice.union));
            // The scale counts the set only if each of its digits is in both exits or in another cell.
            let counts = choice.chosen & kept != 0 && in_both | self.board.candidates_in(cells) == digits;
            (counts && choice.meets_others(&masks)).then_some(Subset { unit, cells, digits })
        })
    }

    /// At most one exit holds a digit of the pair, so for those digits the two act as one place.
    fn hidden_set(&self, extras: DigitSet, exits: CellSet, unit: Unit, count: usize) -> Option<Subset> {
        let [kept, merged] = slots(exits, unit);
        let mut masks = self.board.places_in(unit).map(|places| places & !merged);
        extras.iter().for_each(|digit| masks[digit.index()] = 0);
        subset::first(&masks, count, |choice| {
            let (cells, digits) = (cells_at(unit, choice.union & !kept), DigitSet::from_bits(choice.chosen));
            let has_pair = digits & self.pair == self.pair;
            (has_pair && self.board.candidates_in(cells) - digits != DigitSet::EMPTY).then_some(Subset {
                unit,
                cells,
                digits,
            })
        })
    }

    /// Keeps this use, if it eliminates something and ranks before the best so far.
    fn offer(&mut self, whole: PartialPattern, escape: Escape, cells: CellSet, digits: DigitSet) {
        let Some(effect) = Effect::eliminating(self.board, cells, digits) else { return };
        let pattern = Pattern::Deadly { cells: whole.cells, pair: self.pair, escape };
        let deduction =
            Deduction { technique: self.technique, rating: rating(whole.length, escape), pattern, effect };
        if self.best.as_ref().is_none_or(|best| rank(&deduction) < rank(best)) {
            self.best = Some(deduction);
        }
    }
}

/// The slots of two exits in their common unit.
fn slots(exits: CellSet, unit: Unit) -> [u16; 2] {
    let slot = |exit: Cell| seats(exit)[unit.kind() as usize].slot;
    let mut slots = exits.iter().map(slot);
    std::array::from_fn(|_| slots.next().unwrap_or(0))
}

fn rating(length: usize, escape: Escape) -> Rating {
    let base = match length {
        4 => 45,
        6 => 46,
        8 => 47,
        _ => 50,
    };
    let extra_members = match escape {
        Escape::Naked(set) => set.digits.len() - 1,
        Escape::Hidden(set) => set.digits.len() - 2,
        _ => 0,
    };
    Rating::from_tenths(base + extra_members as u8)
}
