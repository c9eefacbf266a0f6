//! One link of a chain as a sentence, which names all that a reader needs to check it.

use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit};
use crate::logic::board::LogicBoard;
use crate::logic::language::{Language, say};
use crate::logic::proof::{Branch, Cause, Statement};

/// `r1c2 is 5`, or `r1c2 is not 5`
pub(super) fn is(language: Language, Statement { cell, digit, holds }: Statement) -> String {
    if holds {
        say!(language, "{cell} is {digit}", "{cell} es {digit}")
    } else {
        say!(language, "{cell} is not {digit}", "{cell} no es {digit}")
    }
}

/// `r1c2 must be 5`, or `r1c2 cannot be 5`
pub(super) fn must(language: Language, Statement { cell, digit, holds }: Statement) -> String {
    if holds {
        say!(language, "{cell} must be {digit}", "{cell} tiene que ser {digit}")
    } else {
        say!(language, "{cell} cannot be {digit}", "{cell} no puede ser {digit}")
    }
}

/// The sentence for the link at `index`. `side_chain` is the number of the chain that proves it, if one does.
pub(super) fn sentence(
    language: Language,
    board: &LogicBoard,
    branch: &Branch,
    index: usize,
    side_chain: usize,
) -> String {
    let link = &branch[index];
    let Statement { cell, digit, .. } = link.statement;
    let source = link.reasons.last().map_or(link.statement, |&reason| branch[reason].statement);
    let why = match link.cause {
        Cause::Assumption => {
            let claim = is(language, link.statement);
            return say!(language, "Suppose {claim}.", "Supón que {claim}.");
        }
        Cause::SameCell => {
            let own = source.digit;
            say!(language, "it is {own}", "es {own}")
        }
        Cause::SameUnit(unit) => {
            let (holder, unit) = (source.cell, language.unit(unit));
            say!(language, "{holder} is the {digit} of {unit}", "{holder} es el {digit} de {unit}")
        }
        Cause::LastCandidate => last_candidate(language, board, cell, digit),
        Cause::LastPlace(unit) => last_place(language, board, unit, cell, digit),
        Cause::Locked { base, cover } => {
            let (base, cover) = (language.unit(base), language.unit(cover));
            say!(
                language,
                "the {digit} of {base} can now go only in {cover}",
                "el {digit} de {base} ya solo puede ir en {cover}"
            )
        }
        Cause::HiddenPair(pair) => {
            let (unit, cells, digits) = language.subset(pair);
            say!(
                language,
                "in {unit} the digits {digits} can now go only in {cells}, and will fill both",
                "en {unit} {digits} ya solo pueden ir en {cells}, y ocuparán ambas",
            )
        }
        Cause::NakedPair(pair) => {
            let (unit, cells, digits) = language.subset(pair);
            say!(
                language,
                "{cells} can now hold only {digits}, and will use both up in {unit}",
                "{cells} ya solo admiten {digits}, y los agotarán en {unit}",
            )
        }
        Cause::XWing { base, cover } => {
            let (base, cover) = (language.units(base), language.units(cover));
            say!(
                language,
                "the {digit}s of {base} can now go only in {cover}, one in each",
                "los {digit} de {base} ya solo pueden ir en {cover}, uno en cada una",
            )
        }
        Cause::Nested(_) => say!(
            language,
            "side chain {side_chain} proves it from what is ruled out so far",
            "la cadena auxiliar {side_chain} lo demuestra con lo descartado hasta aquí",
        ),
    };
    let claim = must(language, link.statement);
    if link.reasons.contains(&(index - 1)) {
        say!(language, "Then {claim}, since {why}.", "Entonces {claim}, pues {why}.")
    } else {
        say!(language, "Also, {claim}, since {why}.", "Además, {claim}, pues {why}.")
    }
}

/// `its only other candidate, 5, is out`
pub(super) fn last_candidate(language: Language, board: &LogicBoard, cell: Cell, digit: Digit) -> String {
    let others = board.candidates(cell) - DigitSet::only(digit);
    let list = language.digits(others);
    match others.len() {
        0 => say!(language, "it has no other candidate", "no tiene otro candidato"),
        1 => say!(
            language,
            "its only other candidate, {list}, is out",
            "su otro candidato, {list}, queda descartado"
        ),
        _ => say!(
            language,
            "its other candidates, {list}, are out",
            "sus otros candidatos, {list}, quedan descartados"
        ),
    }
}

/// `the only other place for 5 in row 1, r1c7, is out`
pub(super) fn last_place(
    language: Language,
    board: &LogicBoard,
    unit: Unit,
    cell: Cell,
    digit: Digit,
) -> String {
    let others = (board.cells_with(digit) & unit.cells()) - CellSet::only(cell);
    let (unit, list) = (language.unit(unit), language.and(others.iter()));
    match others.len() {
        0 => {
            say!(
                language,
                "{unit} has no other place for {digit}",
                "{unit} no tiene otro sitio para el {digit}"
            )
        }
        1 => say!(
            language,
            "the only other place for {digit} in {unit}, {list}, is out",
            "el otro sitio del {digit} en {unit}, {list}, queda descartado",
        ),
        _ => say!(
            language,
            "the other places for {digit} in {unit}, {list}, are out",
            "los otros sitios del {digit} en {unit}, {list}, quedan descartados",
        ),
    }
}
