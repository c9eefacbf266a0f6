//! One link of a chain as a sentence, which names all that a reader needs to check it.

use super::words::{Words, say};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit};
use crate::logic::board::Board;
use crate::logic::proof::{Branch, Cause, Statement};

/// `r1c2 is 5`, or `r1c2 is not 5`
pub(super) fn is(words: Words, Statement { cell, digit, holds }: Statement) -> String {
    if holds {
        say!(words, "{cell} is {digit}", "{cell} es {digit}")
    } else {
        say!(words, "{cell} is not {digit}", "{cell} no es {digit}")
    }
}

/// `r1c2 must be 5`, or `r1c2 cannot be 5`
pub(super) fn must(words: Words, Statement { cell, digit, holds }: Statement) -> String {
    if holds {
        say!(words, "{cell} must be {digit}", "{cell} tiene que ser {digit}")
    } else {
        say!(words, "{cell} cannot be {digit}", "{cell} no puede ser {digit}")
    }
}

/// The sentence for the link at `index`. `side_chain` is the number of the chain that proves it, if one does.
pub(super) fn sentence(
    words: Words,
    board: &Board,
    branch: &Branch,
    index: usize,
    side_chain: usize,
) -> String {
    let link = &branch[index];
    let Statement { cell, digit, .. } = link.statement;
    let source = link.reasons.last().map_or(link.statement, |&reason| branch[reason].statement);
    let why = match link.cause {
        Cause::Assumption => {
            let claim = is(words, link.statement);
            return say!(words, "Suppose {claim}.", "Supón que {claim}.");
        }
        Cause::SameCell => {
            let own = source.digit;
            say!(words, "it is {own}", "es {own}")
        }
        Cause::SameUnit(unit) => {
            let (holder, unit) = (source.cell, words.unit(unit));
            say!(words, "{holder} is the {digit} of {unit}", "{holder} es el {digit} de {unit}")
        }
        Cause::LastCandidate => last_candidate(words, board, cell, digit),
        Cause::LastPlace(unit) => last_place(words, board, unit, cell, digit),
        Cause::Locked { base, cover } => {
            let (base, cover) = (words.unit(base), words.unit(cover));
            say!(
                words,
                "the {digit} of {base} can now go only in {cover}",
                "el {digit} de {base} ya solo puede ir en {cover}"
            )
        }
        Cause::HiddenPair(pair) => {
            let (unit, cells, digits) =
                (words.unit(pair.unit), words.and(pair.cells.iter()), words.digits(pair.digits));
            say!(
                words,
                "in {unit} the digits {digits} can now go only in {cells}, and will fill both",
                "en {unit} {digits} ya solo pueden ir en {cells}, y ocuparán ambas",
            )
        }
        Cause::NakedPair(pair) => {
            let (unit, cells, digits) =
                (words.unit(pair.unit), words.and(pair.cells.iter()), words.digits(pair.digits));
            say!(
                words,
                "{cells} can now hold only {digits}, and will use both up in {unit}",
                "{cells} ya solo admiten {digits}, y los agotarán en {unit}",
            )
        }
        Cause::XWing { base, cover } => {
            let (base, cover) = (words.units(base), words.units(cover));
            say!(
                words,
                "the {digit}s of {base} can now go only in {cover}, one in each",
                "los {digit} de {base} ya solo pueden ir en {cover}, uno en cada una",
            )
        }
        Cause::Nested(_) => say!(
            words,
            "side chain {side_chain} proves it from what is ruled out so far",
            "la cadena auxiliar {side_chain} lo demuestra con lo descartado hasta aquí",
        ),
    };
    let claim = must(words, link.statement);
    if link.reasons.contains(&(index - 1)) {
        say!(words, "Then {claim}, since {why}.", "Entonces {claim}, pues {why}.")
    } else {
        say!(words, "Also, {claim}, since {why}.", "Además, {claim}, pues {why}.")
    }
}

/// `its only other candidate, 5, is out`
pub(super) fn last_candidate(words: Words, board: &Board, cell: Cell, digit: Digit) -> String {
    let others = board.candidates(cell) - DigitSet::only(digit);
    let list = words.digits(others);
    match others.len() {
        0 => say!(words, "it has no other candidate", "no tiene otro candidato"),
        1 => say!(
            words,
            "its only other candidate, {list}, is out",
            "su otro candidato, {list}, queda descartado"
        ),
        _ => say!(
            words,
            "its other candidates, {list}, are out",
            "sus otros candidatos, {list}, quedan descartados"
        ),
    }
}

/// `the only other place for 5 in row 1, r1c7, is out`
pub(super) fn last_place(words: Words, board: &Board, unit: Unit, cell: Cell, digit: Digit) -> String {
    let others = (board.cells_with(digit) & unit.cells()) - CellSet::only(cell);
    let (unit, list) = (words.unit(unit), words.and(others.iter()));
    match others.len() {
        0 => {
            say!(words, "{unit} has no other place for {digit}", "{unit} no tiene otro sitio para el {digit}")
        }
        1 => say!(
            words,
            "the only other place for {digit} in {unit}, {list}, is out",
            "el otro sitio del {digit} en {unit}, {list}, queda descartado",
        ),
        _ => say!(
            words,
            "the other places for {digit} in {unit}, {list}, are out",
            "los otros sitios del {digit} en {unit}, {list}, quedan descartados",
        ),
    }
}
