//! What is said of a game in progress.

use crate::grid::{Cell, Digit};
use crate::logic::game::{WrongEntry, WrongEntryKind};
use crate::logic::language::{Language, say};

/// Names each wrong entry, but not the digit that belongs there.
pub(crate) fn wrong_entries(language: Language, entries: &[WrongEntry]) -> String {
    let sentence = |&WrongEntry { cell, kind }: &WrongEntry| match kind {
        WrongEntryKind::ChangedGiven { given, found } => say!(
            language,
            "{cell} is wrong: it has {found}, but the puzzle gives {given} there.",
            "{cell} está mal: tiene un {found}, pero el sudoku da ahí un {given}.",
        ),
        WrongEntryKind::Repeats(digit, unit) => {
            let unit = language.unit(unit);
            say!(
                language,
                "{cell} is wrong: {unit} has another {digit}.",
                "{cell} está mal: {unit} tiene otro {digit}."
            )
        }
        WrongEntryKind::Digit(digit) => {
            say!(language, "{cell} is wrong: it is not {digit}.", "{cell} está mal: no es {digit}.")
        }
        WrongEntryKind::Marks => say!(
            language,
            "{cell} is wrong: its digit is not among its marks.",
            "{cell} está mal: su dígito no está entre sus marcas.",
        ),
    };
    let advice = match entries.len() {
        1 => language.pick("Correct it, and ask again.", "Corrígela y vuelve a preguntar."),
        _ => language.pick("Correct them, and ask again.", "Corrígelas y vuelve a preguntar."),
    };
    entries.iter().map(sentence).chain([advice.into()]).collect::<Vec<_>>().join(" ")
}

/// That nothing on the player's board is wrong, and how marks are read if there are any.
pub(crate) fn so_far(language: Language, has_marks: bool) -> String {
    let right = say!(language, "Nothing on your board is wrong.", "No hay errores en tu tablero.");
    if !has_marks {
        return right;
    }
    say!(
        language,
        "{right} The candidates are your marks, less any that a placed digit rules out.",
        "{right} Los candidatos son tus marcas, menos las que descarte un dígito colocado.",
    )
}

pub(crate) fn next_placement(language: Language, cell: Cell, digit: Digit) -> String {
    say!(language, "Write {digit} in {cell}.", "Escribe un {digit} en {cell}.")
}
