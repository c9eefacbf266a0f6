//! What a deduction rests on, so that a hint can leave out the steps that it does not need.

use super::candidates::CandidateSet;
use super::deduction::{Deduction, Pattern};
use super::proof::{Cause, Chain, ChainForm, Closure};
use super::shapes::Escape;
use crate::grid::{Cell, CellSet, Digit, DigitSet};

/// Some candidates, on the board or not. The deduction holds, and reads the same, on any board that
/// has its candidates and lacks those of these that its own board lacks.
pub(super) fn premises(deduction: &Deduction) -> CandidateSet {
    let placed = |cells: CellSet| {
        deduction.effect.placement().map_or(CandidateSet::EMPTY, |(_, digit)| places(cells, digit))
    };
    match deduction.pattern {
        Pattern::LastCell(_) => CandidateSet::EMPTY,
        Pattern::OnlyPlace(unit, digit) => places(unit.cells(), digit),
        Pattern::OnlyCandidate(cell) => candidates([cell]),
        Pattern::Locked { digit, base, cover, uncovered } => places(
            (base.cells() | uncovered.map_or(CellSet::EMPTY, |unit| unit.cells())) - cover.cells(),
            digit,
        ),
        Pattern::Naked(set) => candidates(set.cells.iter()),
        Pattern::Hidden(set) => {
            let rest = set.unit.cells() - set.cells;
            CandidateSet::of(rest, set.digits) | placed(rest)
        }
        Pattern::Fish { digit, base, cover } => places(base.cells() - cover.cells(), digit),
        Pattern::Links { digit, units: [first, second], .. } => places(first.cells() | second.cells(), digit),
        Pattern::Wing { pivot, wings: [first, second], .. } => candidates([pivot, first, second]),
        Pattern::Deadly { cells, escape, .. } => {
            candidates(cells.iter())
                | match escape {
                    Escape::OneExit | Escape::OneDigit => CandidateSet::EMPTY,
                    Escape::Naked(set) => candidates(set.cells.iter()),
                    Escape::Hidden(set) => CandidateSet::of(set.unit.cells(), set.digits),
                    Escape::Confined(unit, digit) => places(unit.cells(), digit),
                }
        }
        Pattern::LinkPath(ref path) => {
            places(path.links.iter().flat_map(|link| link.unit.cells().iter()).collect(), path.digit)
        }
        Pattern::LargeWing(wing) => candidates(wing.set.cells.iter().chain([wing.other])),
        Pattern::Grave(_) => candidates(Cell::all()),
        Pattern::Aligned(alignment) => candidates((alignment.cells | alignment.witnesses).iter()),
        Pattern::Chain(ref chain) => of_chain(chain),
    }
}

fn of_chain(chain: &Chain) -> CandidateSet {
    let start = chain.branches.first().map(|branch| branch[0].statement);
    let mut premises = match (chain.form, start) {
        (ChainForm::Cell(cell), _) => candidates([cell]),
        (ChainForm::Unit(unit, digit), _) => places(unit.cells(), digit),
        (ChainForm::Cycle(Closure::LastCandidate), Some(start)) => candidates([start.cell]),
        (ChainForm::Cycle(Closure::LastPlace(unit)), Some(start)) => places(unit.cells(), start.digit),
        _ => CandidateSet::EMPTY,
    };
    for link in chain.branches.iter().flatten() {
        let digit = link.statement.digit;
        premises |= match link.cause {
            Cause::Assumption | Cause::SameCell | Cause::SameUnit(_) => continue,
            Cause::LastCandidate => candidates([link.statement.cell]),
            Cause::LastPlace(unit) => places(unit.cells(), digit),
            Cause::Locked { base, cover } => places(base.cells() - cover.cells(), digit),
            Cause::HiddenPair(pair) => CandidateSet::of(pair.unit.cells() - pair.cells, pair.digits),
            Cause::NakedPair(pair) => candidates(pair.cells.iter()),
            Cause::XWing { base, cover } => places(base.cells() - cover.cells(), digit),
            Cause::Nested(ref inner) => of_chain(inner),
        };
    }
    premises
}

/// `digit` in each of the cells.
fn places(cells: CellSet, digit: Digit) -> CandidateSet {
    CandidateSet::of(cells, DigitSet::only(digit))
}

/// Every digit in each of the cells.
pub(super) fn candidates(cells: impl IntoIterator<Item = Cell>) -> CandidateSet {
    CandidateSet::of(cells.into_iter().collect(), DigitSet::ALL)
}
