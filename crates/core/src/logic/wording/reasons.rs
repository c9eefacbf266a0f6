//! Why candidates are missing from a cell or a unit.

use super::words::{Words, capital, say};
use crate::grid::{Cell, Digit, DigitSet, Unit};
use crate::logic::board::Board;
use crate::logic::evidence::{Blockers, Exclusions, digits_in};

/// `the 5s in r2c5 and r7c1 rule out the other empty cells`, where `rest` names the cells last.
pub(super) fn blocked(words: Words, board: &Board, unit: Unit, digit: Digit, rest: &str) -> String {
    let blockers = Blockers::of(board, unit, digit);
    let (cells, eliminated) = (words.and(blockers.cells.iter()), words.and(blockers.eliminated.iter()));
    let rule_out = match blockers.cells.len() {
        1 => say!(words, "the {digit} in {cells} rules out", "el {digit} de {cells} descarta"),
        _ => say!(words, "the {digit}s in {cells} rule out", "los {digit} de {cells} descartan"),
    };
    let earlier = say!(words, "it was eliminated earlier from {eliminated}", "ya se eliminó de {eliminated}");
    match (blockers.eliminated.is_empty(), blockers.cells.is_empty()) {
        (true, _) => format!("{rule_out} {rest}"),
        (false, true) => earlier,
        (false, false) => {
            say!(words, "{earlier}, and {rule_out} the rest", "{earlier}, y {rule_out} el resto")
        }
    }
}

/// `row 5 has 1, 2 and 3; box 5 has 9; 8 was eliminated earlier`
pub(super) fn excluded(words: Words, board: &Board, cell: Cell) -> String {
    let exclusions = Exclusions::of(board, cell);
    let by_unit = exclusions.by_unit.into_iter().filter(|(_, digits)| !digits.is_empty());
    let clauses = by_unit.map(|(unit, digits)| has(words, unit, digits));
    clauses.chain(eliminated_earlier(words, exclusions.eliminated)).collect::<Vec<_>>().join("; ")
}

/// The digits of a cell's three units, and the candidates that they leave it.
pub(in crate::logic) fn inspection(words: Words, board: &Board, cell: Cell) -> String {
    let units = cell.units().map(|unit| capital(&has(words, unit, digits_in(board, unit))) + ".").join(" ");
    if let Some(digit) = board.grid().get(cell) {
        return say!(
            words,
            "{units} {cell} already holds {digit}.",
            "{units} {cell} ya contiene el {digit}."
        );
    }
    let earlier = eliminated_earlier(words, Exclusions::of(board, cell).eliminated);
    let earlier = earlier.map_or(String::new(), |clause| format!(" {}.", capital(&clause)));
    let candidates = words.or(board.candidates(cell).iter());
    let left = match board.candidates(cell).len() {
        0 => say!(words, "That leaves {cell} no candidate.", "A {cell} no le queda ningún candidato."),
        1 => say!(
            words,
            "So {cell} can only be {candidates}.",
            "Por tanto, {cell} solo puede ser {candidates}."
        ),
        _ => say!(words, "So {cell} can be {candidates}.", "Por tanto, {cell} puede ser {candidates}."),
    };
    format!("{units}{earlier} {left}")
}

fn has(words: Words, unit: Unit, digits: DigitSet) -> String {
    let (unit, list) = (words.unit(unit), words.and(digits.iter()));
    match digits.len() {
        0 => say!(words, "{unit} is empty", "{unit} está vacía"),
        1 => say!(words, "{unit} has {list}", "{unit} tiene el {list}"),
        _ => say!(words, "{unit} has {list}", "{unit} tiene {list}"),
    }
}

fn eliminated_earlier(words: Words, digits: DigitSet) -> Option<String> {
    let list = words.digits(digits);
    match digits.len() {
        0 => None,
        1 => Some(say!(words, "candidate {list} was eliminated earlier", "{list} ya se eliminó")),
        _ => Some(say!(words, "candidates {list} were eliminated earlier", "{list} ya se eliminaron")),
    }
}
