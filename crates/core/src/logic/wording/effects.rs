//! What a step does, as a sentence and as notation.

use crate::grid::{CellSet, Digit, DigitSet};
use crate::logic::board::LogicBoard;
use crate::logic::candidates::CandidateSet;
use crate::logic::deduction::Effect;
use crate::logic::language::{Language, say};

/// `Eliminate 3 from r1c4 and r1c5; 7 from r1c9.`
pub(super) fn eliminate(language: Language, eliminated: CandidateSet) -> String {
    let clause = |(cells, digits): (CellSet, DigitSet)| {
        let (cells, digits) = (language.and(cells.iter()), language.digits(digits));
        say!(language, "{digits} from {cells}", "{digits} de {cells}")
    };
    let clauses = groups(eliminated).into_iter().map(clause).collect::<Vec<_>>().join("; ");
    say!(language, "Eliminate {clauses}.", "Elimina {clauses}.")
}

/// `r1c3 = 5`, or `r1c4, r1c5 ≠ 3; r1c9 ≠ 7`
pub(crate) fn notation(board: &LogicBoard, effect: &Effect) -> String {
    let clause = |(cells, digits): (CellSet, DigitSet)| {
        let cells: Vec<String> = cells.iter().map(|cell| cell.to_string()).collect();
        let digits: Vec<String> = digits.iter().map(|digit| digit.to_string()).collect();
        format!("{} ≠ {}", cells.join(", "), digits.join(", "))
    };
    match effect {
        Effect::Place(cell, digit) => format!("{cell} = {digit}"),
        _ => groups(effect.eliminated(board)).into_iter().map(clause).collect::<Vec<_>>().join("; "),
    }
}

/// The eliminations in groups, in each of which all the cells lose all the digits. They are gathered by
/// cell or by digit, whichever makes fewer groups.
fn groups(eliminated: CandidateSet) -> Vec<(CellSet, DigitSet)> {
    let by_cell =
        merge(eliminated.cells().iter().map(|cell| (CellSet::only(cell), eliminated.digits_at(cell))));
    let by_digit = merge(Digit::all().map(|digit| (eliminated[digit], DigitSet::only(digit))));
    if by_cell.len() < by_digit.len() { by_cell } else { by_digit }
}

fn merge(parts: impl Iterator<Item = (CellSet, DigitSet)>) -> Vec<(CellSet, DigitSet)> {
    let mut groups: Vec<(CellSet, DigitSet)> = Vec::new();
    for (cells, digits) in parts.filter(|(cells, digits)| !cells.is_empty() && !digits.is_empty()) {
        match groups.iter_mut().find(|group| group.0 == cells || group.1 == digits) {
            Some(group) => *group = (group.0 | cells, group.1 | digits),
            None => groups.push((cells, digits)),
        }
    }
    groups
}
