//! What is said of a game in progress.

use super::words::{Words, say};
use crate::grid::{Cell, Digit};
use crate::logic::game::{Slip, WrongEntry};

/// Names each wrong entry, but not the digit that belongs there.
pub(in crate::logic) fn wrong_entries(words: Words, entries: &[WrongEntry]) -> String {
    let sentence = |&WrongEntry { cell, slip }: &WrongEntry| match slip {
        Slip::ChangedGiven { given, found } => say!(
            words,
            "{cell} is wrong: it has {found}, but the puzzle gives {given} there.",
            "{cell} está mal: tiene un {found}, pero el sudoku da ahí un {given}.",
        ),
        Slip::Repeats(digit, unit) => {
            let unit = words.unit(unit);
            say!(
                words,
                "{cell} is wrong: {unit} has another {digit}.",
                "{cell} está mal: {unit} tiene otro {digit}."
            )
        }
        Slip::Digit(digit) => {
            say!(words, "{cell} is wrong: it is not {digit}.", "{cell} está mal: no es {digit}.")
        }
        Slip::Marks => say!(
            words,
            "{cell} is wrong: its digit is not among its marks.",
            "{cell} está mal: su dígito no está entre sus marcas.",
        ),
    };
    let advice = match entries.len() {
        1 => words.0.pick("Correct it, and ask again.", "Corrígela y vuelve a preguntar."),
        _ => words.0.pick("Correct them, and ask again.", "Corrígelas y vuelve a preguntar."),
    };
    entries.iter().map(sentence).chain([advice.into()]).collect::<Vec<_>>().join(" ")
}

/// That nothing on the player's board is wrong, and how marks are read if there are any.
pub(in crate::logic) fn so_far(words: Words, has_marks: bool) -> String {
    let right = say!(words, "Nothing on your board is wrong.", "No hay errores en tu tablero.");
    if !has_marks {
        return right;
    }
    say!(
        words,
        "{right} The candidates are your marks, less any that a placed digit rules out.",
        "{right} Los candidatos son tus marcas, menos las que descarte un dígito colocado.",
    )
}

pub(in crate::logic) fn next_placement(words: Words, cell: Cell, digit: Digit) -> String {
    say!(words, "Write {digit} in {cell}.", "Escribe un {digit} en {cell}.")
}
