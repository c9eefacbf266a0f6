//! How an explanation begins and ends.

use super::reasons;
use super::words::{Words, capital, say};
use crate::engine::Status;
use crate::grid::{Cell, CellSet, Clash, Digit, Unit};
use crate::logic::assessment::Assessment;
use crate::logic::board::Board;
use crate::logic::rating::Rating;

/// The most cells that a sentence lists as differing between two solutions.
const MOST_LISTED: usize = 12;

pub(in crate::logic) fn introduction(words: Words, givens: usize, status: Status) -> String {
    let givens = match givens {
        1 => say!(words, "1 given", "1 dígito dado"),
        _ => say!(words, "{givens} givens", "{givens} dígitos dados"),
    };
    match status {
        Status::Unique | Status::Solved => {
            say!(words, "{givens}, and one solution.", "{givens} y una sola solución.")
        }
        Status::Multiple => say!(
            words,
            "{givens}, and more than one solution. Each step holds in all of them.",
            "{givens} y más de una solución. Cada paso vale para todas ellas.",
        ),
        Status::Unsolvable => say!(
            words,
            "{givens}, and no solution. Following the rules leads to a dead end.",
            "{givens} y ninguna solución. Seguir las reglas lleva a un callejón sin salida.",
        ),
        Status::Timeout => say!(words, "{givens}.", "{givens}."),
        Status::Invalid => {
            say!(words, "{givens}, which break the rules.", "{givens}, que incumplen las reglas.")
        }
    }
}

pub(in crate::logic) fn solved(
    words: Words,
    assessment: &Assessment,
    steps: usize,
    searches: usize,
    ceiling: Rating,
) -> String {
    let solved = match steps {
        0 => {
            return say!(
                words,
                "The grid is already full, and breaks no rule.",
                "El tablero ya está completo y cumple las reglas."
            );
        }
        1 => say!(words, "Solved in 1 step", "Resuelto en 1 paso"),
        _ => say!(words, "Solved in {steps} steps", "Resuelto en {steps} pasos"),
    };
    let (Some(rating), Some(technique)) = (assessment.rating(), assessment.technique()) else {
        return say!(
            words,
            "{solved}, {searches} of them by search. The puzzle is beyond the techniques up to {ceiling}, so it has no \
             rating.",
            "{solved}, {searches} de ellos por búsqueda. El sudoku supera las técnicas de hasta {ceiling}, así que no \
             tiene puntuación.",
        );
    };
    let (technique, difficulty) = (technique.title(words.0), rating.difficulty().title(words.0));
    say!(
        words,
        "{solved}. Hardest technique: {technique}. Rating: {rating} ({difficulty}).",
        "{solved}. Técnica más difícil: {technique}. Dificultad: {rating} ({difficulty}).",
    )
}

pub(in crate::logic) fn clash(words: Words, Clash { digit, unit, cells }: Clash) -> String {
    let (unit, cells) = (capital(&words.unit(unit)), words.and(cells));
    say!(
        words,
        "{unit} has two {digit}s, in {cells}, so the puzzle has no solution.",
        "{unit} tiene el {digit} dos veces, en {cells}, así que el sudoku no tiene solución.",
    )
}

pub(in crate::logic) fn no_candidate(words: Words, board: &Board, cell: Cell, searches: usize) -> String {
    let (why, verdict) = (reasons::excluded(words, board, cell), no_solution(words, searches));
    say!(
        words,
        "{cell} has no candidate left: {why}. {verdict}",
        "A {cell} no le queda ningún candidato: {why}. {verdict}"
    )
}

pub(in crate::logic) fn no_place(
    words: Words,
    board: &Board,
    unit: Unit,
    digit: Digit,
    searches: usize,
) -> String {
    let why =
        reasons::blocked(words, board, unit, digit, words.0.pick("its empty cells", "sus casillas vacías"));
    let (unit, verdict) = (capital(&words.unit(unit)), no_solution(words, searches));
    say!(
        words,
        "{unit} has no place left for {digit}: {why}. {verdict}",
        "{unit} se queda sin sitio para el {digit}: {why}. {verdict}"
    )
}

fn no_solution(words: Words, searches: usize) -> String {
    match searches {
        0 => say!(
            words,
            "Nothing was guessed, so the puzzle has no solution: check its givens.",
            "No se ha supuesto nada, así que el sudoku no tiene solución: revisa los dígitos dados.",
        ),
        _ => say!(
            words,
            "Search finds that the other choices fail too, so the puzzle has no solution: check its givens.",
            "La búsqueda halla que las demás opciones también fallan, así que el sudoku no tiene solución: \
             revisa los dígitos dados.",
        ),
    }
}

pub(in crate::logic) fn several(words: Words, differing: CellSet) -> String {
    let cells = match differing.len() {
        ..=MOST_LISTED => words.and(differing.iter()),
        count => say!(words, "{count} cells", "{count} casillas"),
    };
    say!(
        words,
        "The puzzle has more than one solution, so logic cannot finish it. These two differ in {cells}.",
        "El sudoku tiene más de una solución, así que la lógica no puede terminarlo. Estas dos difieren \
         en {cells}.",
    )
}
