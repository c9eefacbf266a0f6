//! The bivalue universal grave (BUG).
//!
//! A grid in which every empty cell has two candidates, and every digit no place or two in each unit, has
//! no solution or several: swapping every cell's digit turns one into another. So in a unique puzzle that
//! is such a grid but for a few *surplus* candidates, one of those is true.

use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit};
use crate::logic::board::LogicBoard;
use crate::logic::candidates::CandidateSet;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::rating::{Rating, Scale};
use crate::logic::shapes::{Escape, Grave, Subset};
use crate::logic::technique::Technique;
use crate::logic::units::{cells_at, seeing_all, size};

pub(crate) fn find(board: &LogicBoard, scale: Scale) -> Option<Deduction> {
    let surplus = surplus(board, scale)?;
    let (tenths, escape, effect) = escape(board, &surplus, scale)?;
    let (rating, pattern) =
        (Rating::from_tenths(tenths), Pattern::Grave(Box::new(Grave { surplus, escape })));
    Some(Deduction { technique: Technique::Bug, rating, pattern, effect })
}

/// The candidates without which the board would be a grave.
fn surplus(board: &LogicBoard, scale: Scale) -> Option<CandidateSet> {
    let pairs = board.cells_of_size::<2>();
    // Every way out needs a cell that sees all those with a surplus.
    if seeing_all(board.all_candidates().cells() - pairs).is_empty() {
        return None;
    }
    let (mut surplus, mut suspects, mut uneven) = (CandidateSet::EMPTY, CellSet::EMPTY, DigitSet::EMPTY);
    for (unit, digit) in Unit::all().flat_map(|unit| Digit::all().map(move |digit| (unit, digit))) {
        if !matches!(size(board.places(unit, digit)), 0 | 2) {
            let places = board.cells_with(digit) & unit.cells();
            if (places - pairs).is_empty() || (places & pairs).len() > 2 {
                return None;
            } else if let Some(cell) = (places - pairs).single() {
                surplus[digit].insert(cell);
            }
            suspects |= places - pairs;
            uneven.insert(digit);
        }
    }
    if surplus.is_empty() {
        return None;
    }
    // Sudoku Explainer finds a surplus only where it is alone in some unit.
    if let (Some(digit), Scale::Sukaku) = (uneven.single(), scale) {
        surplus[digit] = suspects;
    }
    let rest = *board.all_candidates() - surplus;
    let is_even = |digit| Unit::all().all(|unit| matches!((rest[digit] & unit.cells()).len(), 0 | 2));
    let has_two = |cell| rest.digits_at(cell).len() == 2;
    ((board.all_candidates().cells() - pairs).iter().all(has_two) && Digit::all().all(is_even))
        .then_some(surplus)
}

/// The first way out that eliminates something, with its rating in tenths.
fn escape(board: &LogicBoard, surplus: &CandidateSet, scale: Scale) -> Option<(u8, Escape, Effect)> {
    let (exits, digits) = (surplus.cells(), surplus.digits());
    if exits.len() == 1 {
        return Some((56, Escape::OneExit, Effect::eliminating(board, exits, DigitSet::ALL - digits)?));
    }
    if digits.len() == 1
        && let Some(effect) = Effect::eliminating(board, seeing_all(exits), digits)
    {
        return Some((57, Escape::OneDigit, effect));
    }
    let [row, column, square] = exits.first()?.units();
    let units = [square, row, column].into_iter().filter(|unit| (exits - unit.cells()).is_empty());
    let shared = exits.iter().fold(DigitSet::ALL - digits, |shared, exit| shared & board.candidates(exit));
    if let (2, Some(unit), Some(digit)) = (exits.len(), units.clone().next(), shared.single())
        && let Some(effect) =
            Effect::eliminating_each(board, CandidateSet::of(exits, DigitSet::ALL - shared) - *surplus)
    {
        return Some((57, Escape::Confined(unit, digit), effect));
    }
    if digits.len() < 2 {
        return None;
    }
    let set_in = |unit, count| {
        let (set, effect) = naked_set(board, unit, exits, digits, count)?;
        Some((56 + count as u8, Escape::Naked(set), effect))
    };
    match scale {
        Scale::Sukaku => (2..=6).find_map(|count| units.clone().find_map(|unit| set_in(unit, count))),
        Scale::Classic => units.clone().find_map(|unit| (2..=6).find_map(|count| set_in(unit, count))),
    }
}

/// One exit takes a surplus digit, so with `count - 1` other cells they use up `count` digits.
fn naked_set(
    board: &LogicBoard,
    unit: Unit,
    exits: CellSet,
    surplus: DigitSet,
    count: usize,
) -> Option<(Subset, Effect)> {
    let choices = (0..512).filter(|&slots| size(slots) == count - 1 && slots & !board.blanks(unit) == 0);
    choices.map(|slots| cells_at(unit, slots)).find_map(|cells| {
        let digits = board.candidates_in(cells);
        let is_member = |cell: Cell| !exits.contains(cell) && board.candidates(cell).len() > 1;
        if digits.len() != count || !(surplus - digits).is_empty() || !cells.iter().all(is_member) {
            return None;
        }
        Some((
            Subset { unit, cells, digits },
            Effect::eliminating(board, unit.cells() - cells - exits, digits)?,
        ))
    })
}
