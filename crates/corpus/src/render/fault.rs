//! Why a record is malformed, in the reader's language.

use crate::read::{Fault, FaultCause};
use ninefold_core::logic::Language;

/// The causes that come as English text, each with its Spanish. `{}` stands for any text, which is kept.
#[rustfmt::skip]
const PHRASES: [(&str, &str); 33] = [
    ("the record is longer than the limit of {}", "el registro supera el límite de {}"),
    ("the JSON is cut short: its array is never closed", "el JSON está truncado: su lista no se cierra"),
    ("the JSON is cut short", "el JSON está truncado"),
    ("the JSON is not valid", "el JSON no es válido"),
    ("the JSON nests more than {} deep", "el JSON tiene más de {} niveles"),
    ("the JSON's brackets do not match", "los corchetes del JSON no casan"),
    ("the JSON has no list of puzzles that --puzzle-column names", "el JSON no tiene la lista que indica --puzzle-column"),
    ("more text follows the JSON record on its line", "hay más texto tras el registro JSON en su línea"),
    ("the record has the same key twice, or its chat has several puzzles", "el registro repite una clave, o su conversación tiene varios sudokus"),
    ("SudokuWiki's packed candidates, with a cell that is none", "candidatos empaquetados de SudokuWiki, con una casilla no válida"),
    ("no {} field", "falta el campo {}"),
    ("no column {}", "falta la columna {}"),
    ("{} columns, expected {}", "{} columnas, se esperaban {}"),
    ("the row ends before column {}", "la fila acaba antes de la columna {}"),
    ("the row's puzzle is in column {}; see --puzzle-column", "el sudoku de la fila está en la columna {}; usa --puzzle-column"),
    ("a second puzzle is in the row: a line end may be missing", "hay otro sudoku en la fila: quizá falte un salto de línea"),
    ("a spreadsheet rounded the cells as a number; import the column as text", "una hoja de cálculo redondeó las casillas como un número; importa la columna como texto"),
    ("a solution, with no puzzle beside it", "una solución sin su sudoku"),
    ("{} is not as wide as the other cells", "{} no tiene el ancho de las demás casillas"),
    ("a row has {} cells, expected {}", "una fila tiene {} casillas, se esperaban {}"),
    ("part of {} unbroken rows, which do not divide into grids of 9", "parte de {} filas seguidas, que no se reparten en tableros de 9"),
    ("only some rows have a second row beside them", "solo algunas filas tienen otra a su lado"),
    ("a row has gaps, in a grid that writes its blanks out", "una fila tiene huecos, en un tablero que sí escribe sus casillas vacías"),
    ("a cell has several digits, in a grid that has blanks rather than candidates", "una casilla tiene varios dígitos, en un tablero con casillas vacías y no con candidatos"),
    ("it is no grid", "no es un tablero"),
    ("it has both 0 and other blanks, but the first records' digits start at 1", "tiene a la vez 0 y otros signos de vacío, pero los dígitos de los primeros registros empiezan en 1"),
    ("it is not a puzzle, and --strict skips no line", "no es un sudoku, y --strict no omite ninguna línea"),
    ("the number at {} is not from {} to {}", "el número de {} no está entre {} y {}"),
    ("the regions are {}, but the puzzle is {}", "las regiones son de {}, pero el sudoku es de {}"),
    ("pencil marks are only for classic rules", "las marcas solo valen con las reglas clásicas"),
    ("a candidate deleted in HoDoKu is not three digits", "un candidato borrado en HoDoKu no tiene tres dígitos"),
    ("SudokuWiki's string for another kind of puzzle", "una cadena de SudokuWiki para otro tipo de pasatiempo"),
    ("the field is empty", "el campo está vacío"),
];

/// The same fault, whose cause displays in `language`.
pub fn translated(fault: &Fault, language: Language) -> Fault {
    match language {
        Language::Spanish => Fault::new(spanish(fault.cause()), fault.text().as_bytes()),
        _ => fault.clone(),
    }
}

fn spanish(cause: &FaultCause) -> String {
    match cause {
        FaultCause::CellCount { found: 1, expected } => format!("1 casilla, se esperaban {expected}"),
        FaultCause::CellCount { found, expected } => format!("{found} casillas, se esperaban {expected}"),
        FaultCause::OtherSize { size, expected } => {
            format!("{} casillas, se esperaban {expected}: es un sudoku de {size}×{size}", size * size)
        }
        FaultCause::Symbol { text, row, column } => {
            format!("{text} en r{row}c{column} no es un dígito ni una casilla vacía")
        }
        FaultCause::LostZeros(found) => {
            format!("{found} casillas, se esperaban 81; quizá una hoja de cálculo quitó los ceros iniciales")
        }
        FaultCause::Scientific(number) => {
            format!(
                "una hoja de cálculo convirtió las casillas en el número {number}; importa la columna como texto"
            )
        }
        FaultCause::SpreadsheetError(error) => format!("una hoja de cálculo dejó aquí el error {error}"),
        FaultCause::MisplacedMark => {
            "729 caracteres, pero no son marcas: un dígito está fuera de su sitio".into()
        }
        FaultCause::MarkCount(found) => {
            format!("{found} caracteres, se esperaban 729 de marcas u 81 casillas")
        }
        FaultCause::RowLength { row, cells } => {
            format!("la fila {row} tiene {cells} casillas, se esperaban 9")
        }
        FaultCause::RowSymbol(row) => {
            format!("la fila {row} tiene una casilla que no es un dígito ni está vacía")
        }
        FaultCause::RowCount { found, expected } => {
            format!("un tablero de {found} filas, se esperaban {expected}")
        }
        FaultCause::TwoPuzzles => "dos sudokus en una línea; elige uno con --puzzle-column".into(),
        FaultCause::OtherRules(rules) => {
            format!("declara las reglas del sudoku {rules}, que aquí no se aplican")
        }
        other => {
            let english = other.to_string();
            PHRASES.iter().find_map(|&phrase| fill_in(phrase, &english)).unwrap_or(english)
        }
    }
}

/// The Spanish phrase, if `text` fits the English one.
fn fill_in((english, spanish): (&str, &str), text: &str) -> Option<String> {
    let (mut pieces, mut translations) = (english.split("{}").peekable(), spanish.split("{}"));
    let (mut rest, mut filled) = (text.strip_prefix(pieces.next()?)?, translations.next()?.to_owned());
    while let Some(piece) = pieces.next() {
        let kept;
        (kept, rest) =
            if pieces.peek().is_some() { rest.split_once(piece)? } else { (rest.strip_suffix(piece)?, "") };
        filled.extend([kept, translations.next()?]);
    }
    rest.is_empty().then_some(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_phrase_is_translated_with_its_blanks_filled() {
        for (english, translation) in PHRASES {
            assert_eq!(spanish(&english.replace("{}", "\"7\"").into()), translation.replace("{}", "\"7\""));
        }
        assert_eq!(spanish(&"an unknown cause".into()), "an unknown cause");
    }
}
