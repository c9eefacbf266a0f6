//! Why a record is malformed, in the reader's language.

use crate::read::Fault;
use ninefold_core::logic::Language;

/// The causes, each with its Spanish. `{}` stands for any text, which is kept. The first that fits is taken.
#[rustfmt::skip]
const PHRASES: &[(&str, &str)] = &[
    ("row {} has {} cells, expected {}", "la fila {} tiene {} casillas, se esperaban {}"),
    ("row {} has {}, which is neither a digit nor a blank", "la fila {} tiene {}, que no es un dígito ni una casilla vacía"),
    ("row {} has cells that are not evenly spaced", "la fila {} tiene casillas mal espaciadas"),
    ("a row has {} cells, expected {}", "una fila tiene {} casillas, se esperaban {}"),
    ("a grid of {} rows, expected {}", "un tablero de {} filas, se esperaban {}"),
    ("{} cells, expected {}: a {} puzzle; see --size", "{} casillas, se esperaban {}: es un sudoku de {}"),
    ("{} cells, expected {}; a spreadsheet may have dropped leading zeros", "{} casillas, se esperaban {}; quizá una hoja de cálculo quitó los ceros iniciales"),
    ("{} cells, expected {}", "{} casillas, se esperaban {}"),
    ("1 cell, expected {}", "1 casilla, se esperaban {}"),
    ("its cells are not evenly spaced", "sus casillas están mal espaciadas"),
    ("{} at {} is neither a digit nor a blank", "{} en {} no es un dígito ni una casilla vacía"),
    ("{} characters, but not pencil marks: those are 729, each digit in its place", "{} caracteres, pero no son marcas: estas son 729, cada dígito en su sitio"),
    ("a spreadsheet turned the cells into the number {}; import the column as text", "una hoja de cálculo convirtió las casillas en el número {}; importa la columna como texto"),
    ("a spreadsheet left the error {} here", "una hoja de cálculo dejó aquí el error {}"),
    ("two puzzles stand together; give each a record of its own, or choose one with --puzzle-column", "hay dos sudokus juntos; sepáralos, o elige uno con --puzzle-column"),
    ("it is not a puzzle; start a note with #, or pass --layout grid to skip all text", "no es un sudoku; empieza las notas con #, o usa --layout grid para omitir el texto"),
    ("the record is longer than the limit of {}", "el registro supera el límite de {}"),
    ("the record has no {}", "al registro le falta {}"),
    ("the record has {} twice", "el registro repite {}"),
    ("the JSON is cut short", "el JSON está truncado"),
    ("the JSON is not valid: {}", "el JSON no es válido: {}"),
    ("the JSON nests more than {} deep", "el JSON tiene más de {} niveles"),
    ("more text follows the JSON record on its line", "hay más texto tras el registro JSON en su línea"),
    ("a quote is never closed", "unas comillas no se cierran"),
    ("text follows a closing quote; inside quotes, write a quote twice", "hay texto tras unas comillas de cierre; dentro de comillas, escríbelas dos veces"),
    ("1 column, expected {}", "1 columna, se esperaban {}"),
    ("{} columns, expected {}", "{} columnas, se esperaban {}"),
    ("the row's puzzle is in column {}; see --puzzle-column", "el sudoku de la fila está en la columna {}; usa --puzzle-column"),
    ("a cell has several digits, in a grid that has blanks rather than candidates", "una casilla tiene varios dígitos, en un tablero con casillas vacías y no con candidatos"),
    ("pencil marks are only for classic rules", "las marcas solo valen con las reglas clásicas"),
    ("a candidate deleted in HoDoKu is not three digits", "un candidato borrado en HoDoKu no tiene tres dígitos"),
    ("a solution, with no puzzle beside it", "una solución sin su sudoku"),
    ("its puzzle has another size than the first ones; pass --size any", "su sudoku tiene otro tamaño que los primeros; usa --size any"),
    ("a {} puzzle among others; see --size", "un sudoku de {} entre otros; usa --size"),
    ("it is not a puzzle, and --strict skips no line", "no es un sudoku, y --strict no omite ninguna línea"),
    ("a quote is never closed, or over 64 fields have line ends", "unas comillas no se cierran, o más de 64 campos tienen saltos de línea"),
    ("{} at {} is neither a digit ({} to {}) nor a blank ({}); see --offset", "{} en {} no es un dígito ({} a {}) ni una casilla vacía ({}); usa --offset"),
    ("it holds several grids", "contiene varios tableros"),
    ("the field is empty", "el campo está vacío"),
];

/// The same fault, whose cause displays in `language`.
pub fn translated(fault: &Fault, language: Language) -> Fault {
    match language {
        Language::Spanish => Fault::new(spanish(&fault.to_string()), fault.text().as_bytes()),
        _ => fault.clone(),
    }
}

fn spanish(english: &str) -> String {
    PHRASES.iter().find_map(|&phrase| fill_in(phrase, english)).unwrap_or_else(|| english.into())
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
            assert_eq!(spanish(&english.replace("{}", "\"7\"")), translation.replace("{}", "\"7\""));
        }
        assert_eq!(spanish("an unknown cause"), "an unknown cause");
    }
}
