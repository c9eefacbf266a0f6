//! How an explanation begins and ends.

use super::phrases::capital;
use super::reasons;
use crate::engine::Status;
use crate::grid::{Cell, CellSet, Clash, Digit, Unit};
use crate::logic::assessment::Assessment;
use crate::logic::board::LogicBoard;
use crate::logic::language::{Language, say};
use crate::logic::rating::Rating;

/// The most cells that a sentence lists as differing between two solutions.
const MOST_LISTED: usize = 12;

pub(crate) fn introduction(language: Language, givens: usize, status: Status) -> String {
    let givens = match givens {
        1 => say!(language, "1 given", "1 dígito dado"),
        _ => say!(language, "{givens} givens", "{givens} dígitos dados"),
    };
    match status {
        Status::Unique | Status::Solved => {
            say!(language, "{givens}, and one solution.", "{givens} y una sola solución.")
        }
        Status::Multiple => say!(
            language,
            "{givens}, and more than one solution. Each step holds in all of them.",
            "{givens} y más de una solución. Cada paso vale para todas ellas.",
        ),
        Status::Unsolvable => say!(
            language,
            "{givens}, and no solution. Following the rules leads to a dead end.",
            "{givens} y ninguna solución. Seguir las reglas lleva a un callejón sin salida.",
        ),
        Status::Timeout => say!(language, "{givens}.", "{givens}."),
        Status::Invalid => {
            say!(language, "{givens}, which break the rules.", "{givens}, que incumplen las reglas.")
        }
    }
}

pub(crate) fn solved(
    language: Language,
    assessment: &Assessment,
    steps: usize,
    searches: usize,
    ceiling: Rating,
) -> String {
    let solved = match steps {
        0 => {
            return say!(
                language,
                "The grid is already full, and breaks no rule.",
                "El tablero ya está completo y cumple las reglas."
            );
        }
        1 => say!(language, "Solved in 1 step", "Resuelto en 1 paso"),
        _ => say!(language, "Solved in {steps} steps", "Resuelto en {steps} pasos"),
    };
    let (Some(rating), Some(technique)) = (assessment.rating(), assessment.technique()) else {
        return say!(
            language,
            "{solved}, {searches} of them by search. The puzzle is beyond the techniques up to {ceiling}, so it has no \
             rating.",
            "{solved}, {searches} de ellos por búsqueda. El sudoku supera las técnicas de hasta {ceiling}, así que no \
             tiene puntuación.",
        );
    };
    let (technique, difficulty) = (technique.title(language), rating.difficulty());
    let difficulty =
        language.pick(difficulty.name(), ["fácil", "media", "difícil", "diabólica"][difficulty as usize]);
    say!(
        language,
        "{solved}. Hardest technique: {technique}. Rating: {rating} ({difficulty}).",
        "{solved}. Técnica más difícil: {technique}. Dificultad: {rating} ({difficulty}).",
    )
}

pub(crate) fn clash(language: Language, Clash { digit, unit, cells }: Clash) -> String {
    let (unit, cells) = (capital(&language.unit(unit)), language.and(cells));
    say!(
        language,
        "{unit} has two {digit}s, in {cells}, so the puzzle has no solution.",
        "{unit} tiene el {digit} dos veces, en {cells}, así que el sudoku no tiene solución.",
    )
}

pub(crate) fn no_candidate(language: Language, board: &LogicBoard, cell: Cell, searches: usize) -> String {
    let (why, verdict) = (reasons::excluded(language, board, cell), no_solution(language, searches));
    say!(
        language,
        "{cell} has no candidate left: {why}. {verdict}",
        "A {cell} no le queda ningún candidato: {why}. {verdict}"
    )
}

pub(crate) fn no_place(
    language: Language,
    board: &LogicBoard,
    unit: Unit,
    digit: Digit,
    searches: usize,
) -> String {
    let why = reasons::blocked(
        language,
        board,
        unit,
        digit,
        language.pick("its empty cells", "sus casillas vacías"),
    );
    let (unit, verdict) = (capital(&language.unit(unit)), no_solution(language, searches));
    say!(
        language,
        "{unit} has no place left for {digit}: {why}. {verdict}",
        "{unit} se queda sin sitio para el {digit}: {why}. {verdict}"
    )
}

fn no_solution(language: Language, searches: usize) -> String {
    match searches {
        0 => say!(
            language,
            "Nothing was guessed, so the puzzle has no solution: check its givens.",
            "No se ha supuesto nada, así que el sudoku no tiene solución: revisa los dígitos dados.",
        ),
        _ => say!(
            language,
            "Search finds that the other choices fail too, so the puzzle has no solution: check its givens.",
            "La búsqueda halla que las demás opciones también fallan, así que el sudoku no tiene solución: \
             revisa los dígitos dados.",
        ),
    }
}

pub(crate) fn several(language: Language, differing: CellSet) -> String {
    let cells = match differing.len() {
        ..=MOST_LISTED => language.and(differing.iter()),
        count => say!(language, "{count} cells", "{count} casillas"),
    };
    say!(
        language,
        "The puzzle has more than one solution, so logic cannot finish it. These two differ in {cells}.",
        "El sudoku tiene más de una solución, así que la lógica no puede terminarlo. Estas dos difieren \
         en {cells}.",
    )
}
