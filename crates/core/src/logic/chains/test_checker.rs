//! A plain checker of steps, for tests. It shares nothing with the searches.

use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid, Unit};
use crate::logic::board::LogicBoard;
use crate::logic::candidates::CandidateSet;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::proof::{Cause, Chain, ChainForm, Closure, Inference, Statement};

fn one(Statement { cell, digit, .. }: Statement) -> CandidateSet {
    CandidateSet::of(CellSet::only(cell), DigitSet::only(digit))
}

fn in_cell(cell: Cell) -> CandidateSet {
    CandidateSet::of(CellSet::only(cell), DigitSet::ALL)
}

fn in_unit(unit: Unit, digit: Digit) -> CandidateSet {
    CandidateSet::of(unit.cells(), DigitSet::only(digit))
}

/// Checks that a statement follows from `grid` and its `reasons` alone, by the rule that it names.
fn check_inference(grid: CandidateSet, statement: Statement, cause: &Cause, reasons: &[Statement]) {
    let (Statement { cell, digit, holds }, own) = (statement, one(statement));
    let left = reasons.iter().filter(|reason| !reason.holds).fold(grid, |left, &reason| left - one(reason));
    let weak = |group: CandidateSet| {
        !holds
            && matches!(*reasons, [by] if by.holds && one(by) != own && ((one(by) | own) - group).is_empty())
    };
    let strong = |group: CandidateSet| holds && left & group == own;
    let confined = |bases: CandidateSet, covers: CandidateSet| {
        !holds && ((left & bases) - covers).is_empty() && own & (covers - bases) == own
    };
    let of_digit = |cells| CandidateSet::of(cells, DigitSet::only(digit));
    let is_sound = match cause {
        Cause::Assumption => false,
        Cause::SameCell => weak(in_cell(cell)),
        Cause::SameUnit(unit) => weak(in_unit(*unit, digit)),
        Cause::LastCandidate => strong(in_cell(cell)),
        Cause::LastPlace(unit) => strong(in_unit(*unit, digit)),
        Cause::Locked { base, cover } => confined(of_digit(base.cells()), of_digit(cover.cells())),
        Cause::XWing { base, cover } => confined(of_digit(base.cells()), of_digit(cover.cells())),
        Cause::NakedPair(set) => confined(
            CandidateSet::of(set.cells, DigitSet::ALL),
            CandidateSet::of(set.unit.cells(), set.digits),
        ),
        Cause::HiddenPair(set) => confined(
            CandidateSet::of(set.unit.cells(), set.digits),
            CandidateSet::of(set.cells, DigitSet::ALL),
        ),
        Cause::Nested(chain) => !holds && own & check_chain(left, chain) == own,
    };
    assert!(is_sound && own & grid == own, "{statement:?} by {cause:?} from {reasons:?}");
}

/// Checks a whole chain on `grid`, and returns the candidates that it shows to be false.
fn check_chain(grid: CandidateSet, chain: &Chain) -> CandidateSet {
    for branch in &chain.branches {
        assert!(matches!(branch[0].cause, Cause::Assumption));
        for (at, Inference { statement, cause, reasons }) in branch.iter().enumerate().skip(1) {
            let reasons: Vec<Statement> =
                reasons.iter().map(|&reason| branch[..at][reason].statement).collect();
            check_inference(grid, *statement, cause, &reasons);
        }
    }
    let statements: Vec<Statement> = chain.branches[0].iter().map(|inference| inference.statement).collect();
    let (first, last) = (statements[0], statements[statements.len() - 1]);
    let assumed = || chain.branches.iter().map(|branch| branch[0].statement);
    let covers = |group: CandidateSet| {
        assumed().all(|it| it.holds) && (assumed().fold(grid & group, |left, it| left - one(it))).is_empty()
    };
    let agree = chain.branches.iter().all(|branch| branch[branch.len() - 1].statement == last);
    assert!(match chain.form {
        ChainForm::Contradiction => statements.contains(&Statement { holds: !last.holds, ..last }),
        ChainForm::BothWays => agree && assumed().eq([first, Statement { holds: !first.holds, ..first }]),
        ChainForm::Cell(cell) => agree && covers(in_cell(cell)),
        ChainForm::Unit(unit, digit) => agree && covers(in_unit(unit, digit)),
        ChainForm::Cycle(closure) => {
            let cause = if let Closure::LastPlace(unit) = closure {
                Cause::LastPlace(unit)
            } else {
                Cause::LastCandidate
            };
            check_inference(grid, first, &cause, &[last]);
            let seeing = |holds: bool| {
                let peers = |it: &Statement| CandidateSet::of(it.cell.peers(), DigitSet::only(it.digit));
                statements
                    .iter()
                    .filter(|it| it.holds == holds)
                    .fold(CandidateSet::EMPTY, |all, it| all | peers(it))
            };
            return seeing(true) & seeing(false);
        }
    });
    let conclusion = chain.conclusion().unwrap();
    if conclusion.holds { in_cell(conclusion.cell) - one(conclusion) } else { one(conclusion) }
}

/// Checks a step against the solution, and its chain, if it has one, against the rules.
pub(super) fn check_step(board: &LogicBoard, step: &Deduction, solution: &Grid) {
    let lost = match step.effect.placement() {
        Some((cell, digit)) => {
            (in_cell(cell) & *board.all_candidates()) - one(Statement { cell, digit, holds: true })
        }
        None => step.effect.eliminated(board),
    };
    assert!(lost.iter().all(|(cell, digit)| solution.get(cell) != Some(digit)), "{}: {step:?}", board.grid());
    assert!(step.technique.ratings().any(|rating| rating == step.rating), "{step:?}");
    if let Pattern::Chain(chain) = &step.pattern {
        assert!((lost - check_chain(*board.all_candidates(), chain)).is_empty(), "{chain:?}");
    }
}
