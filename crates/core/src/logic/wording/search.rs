//! The steps that no technique makes.

use crate::grid::{Cell, Digit};
use crate::logic::board::LogicBoard;
use crate::logic::language::{Language, say};

/// A true digit, placed by search.
pub(crate) fn reveal(language: Language, board: &LogicBoard, cell: Cell, digit: Digit) -> String {
    let stuck = stuck(language, board, cell);
    say!(
        language,
        "{stuck}, and a computer search finds that only {digit} leads to the solution.",
        "{stuck}, y una búsqueda por computadora halla que solo el {digit} lleva a la solución.",
    )
}

/// A candidate that is tried in a puzzle with no solution.
pub(crate) fn trial(language: Language, board: &LogicBoard, cell: Cell, digit: Digit) -> String {
    let stuck = stuck(language, board, cell);
    say!(
        language,
        "{stuck}, and a computer search finds that each leads to a dead end. To see one, try {digit}.",
        "{stuck}, y una búsqueda por computadora halla que cada opción lleva a un callejón sin salida. \
         Para ver uno, prueba el {digit}.",
    )
}

fn stuck(language: Language, board: &LogicBoard, cell: Cell) -> String {
    let candidates = language.or(board.candidates(cell).iter());
    say!(
        language,
        "No technique within the limit helps here. The cell {cell} can be {candidates}",
        "Aquí no sirve ninguna técnica dentro del límite. La casilla {cell} puede ser {candidates}",
    )
}
