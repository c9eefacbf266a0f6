//! The steps that no technique makes.

use super::words::{Words, say};
use crate::grid::{Cell, Digit};
use crate::logic::board::Board;

/// A true digit, placed by search.
pub(in crate::logic) fn reveal(words: Words, board: &Board, cell: Cell, digit: Digit) -> String {
    let stuck = stuck(words, board, cell);
    say!(
        words,
        "{stuck}, and a computer search finds that only {digit} leads to the solution.",
        "{stuck}, y una búsqueda por computadora halla que solo el {digit} lleva a la solución.",
    )
}

/// A candidate that is tried in a puzzle with no solution.
pub(in crate::logic) fn trial(words: Words, board: &Board, cell: Cell, digit: Digit) -> String {
    let stuck = stuck(words, board, cell);
    say!(
        words,
        "{stuck}, and a computer search finds that each leads to a dead end. To see one, try {digit}.",
        "{stuck}, y una búsqueda por computadora halla que cada opción lleva a un callejón sin salida. \
         Para ver uno, prueba el {digit}.",
    )
}

fn stuck(words: Words, board: &Board, cell: Cell) -> String {
    let candidates = words.or(board.candidates(cell).iter());
    say!(
        words,
        "No technique within the limit helps here. The cell {cell} can be {candidates}",
        "Aquí no sirve ninguna técnica dentro del límite. La casilla {cell} puede ser {candidates}",
    )
}
