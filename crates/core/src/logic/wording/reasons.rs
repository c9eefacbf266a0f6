//! Why candidates are missing from a cell or a unit.

use super::phrases::capital;
use crate::grid::{Cell, Digit, DigitSet, Unit};
use crate::logic::board::LogicBoard;
use crate::logic::evidence::{Blockers, Exclusions, digits_in};
use crate::logic::language::{Language, say};

/// `the 5s in r2c5 and r7c1 rule out the other empty cells`, where `rest` names the cells last.
pub(super) fn blocked(
    language: Language,
    board: &LogicBoard,
    unit: Unit,
    digit: Digit,
    rest: &str,
) -> String {
    let blockers = Blockers::of(board, unit, digit);
    let (cells, eliminated) = (language.and(blockers.cells.iter()), language.and(blockers.eliminated.iter()));
    let rule_out = match blockers.cells.len() {
        1 => say!(language, "the {digit} in {cells} rules out", "el {digit} de {cells} descarta"),
        _ => say!(language, "the {digit}s in {cells} rule out", "los {digit} de {cells} descartan"),
    };
    let earlier =
        say!(language, "it was eliminated earlier from {eliminated}", "ya se eliminó de {eliminated}");
    match (blockers.eliminated.is_empty(), blockers.cells.is_empty()) {
        (true, _) => format!("{rule_out} {rest}"),
        (false, true) => earlier,
        (false, false) => {
            say!(language, "{earlier}, and {rule_out} the rest", "{earlier}, y {rule_out} el resto")
        }
    }
}

/// `row 5 has 1, 2 and 3; box 5 has 9; 8 was eliminated earlier`
pub(super) fn excluded(language: Language, board: &LogicBoard, cell: Cell) -> String {
    let exclusions = Exclusions::of(board, cell);
    let by_unit = exclusions.by_unit.into_iter().filter(|(_, digits)| !digits.is_empty());
    let clauses = by_unit.map(|(unit, digits)| has(language, unit, digits));
    clauses.chain(eliminated_earlier(language, exclusions.eliminated)).collect::<Vec<_>>().join("; ")
}

/// The digits of a cell's three units, and the candidates that they leave it.
pub(crate) fn inspection(language: Language, board: &LogicBoard, cell: Cell) -> String {
    let units =
        cell.units().map(|unit| capital(&has(language, unit, digits_in(board, unit))) + ".").join(" ");
    if let Some(digit) = board.grid().get(cell) {
        return say!(
            language,
            "{units} {cell} already holds {digit}.",
            "{units} {cell} ya contiene el {digit}."
        );
    }
    let earlier = eliminated_earlier(language, Exclusions::of(board, cell).eliminated);
    let earlier = earlier.map_or(String::new(), |clause| format!(" {}.", capital(&clause)));
    let candidates = language.or(board.candidates(cell).iter());
    let left = match board.candidates(cell).len() {
        0 => say!(language, "That leaves {cell} no candidate.", "A {cell} no le queda ningún candidato."),
        1 => say!(
            language,
            "So {cell} can only be {candidates}.",
            "Por tanto, {cell} solo puede ser {candidates}."
        ),
        _ => say!(language, "So {cell} can be {candidates}.", "Por tanto, {cell} puede ser {candidates}."),
    };
    format!("{units}{earlier} {left}")
}

fn has(language: Language, unit: Unit, digits: DigitSet) -> String {
    let (unit, list) = (language.unit(unit), language.and(digits.iter()));
    match digits.len() {
        0 => say!(language, "{unit} is empty", "{unit} está vacía"),
        1 => say!(language, "{unit} has {list}", "{unit} tiene el {list}"),
        _ => say!(language, "{unit} has {list}", "{unit} tiene {list}"),
    }
}

fn eliminated_earlier(language: Language, digits: DigitSet) -> Option<String> {
    let list = language.digits(digits);
    match digits.len() {
        0 => None,
        1 => Some(say!(language, "candidate {list} was eliminated earlier", "{list} ya se eliminó")),
        _ => Some(say!(language, "candidates {list} were eliminated earlier", "{list} ya se eliminaron")),
    }
}
