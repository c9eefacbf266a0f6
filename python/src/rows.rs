//! Python's columns as an input of a job: what their rows mean. The workers parse them.

use std::borrow::Cow;
use std::ops::Range;

use ninefold_core::engine::Simd;
use ninefold_core::geometry::{Place, size_of_cells, to_text, value_of};
use ninefold_core::grid::Grid;
use ninefold_corpus::read::{
    Fault, GridEntry, Notation, PuzzleRows, ReadOptions, Reading, RecordStore, UNEVEN_ROWS, Value,
    grid_of_field, puzzle_of_field,
};
use pyo3::prelude::*;

use super::column::InputColumn;

/// How many rows decide the size of the puzzles.
const SAMPLE: usize = 32;

/// Columns of one length: `Arrays` of `python/ninefold/_request.py`.
#[derive(FromPyObject)]
pub(crate) struct Arrays {
    name: String,
    puzzles: Py<InputColumn>,
    /// The other columns. One called `solution` holds the stated solutions, or the answers to score.
    fields: Vec<(String, Py<InputColumn>)>,
}

/// Such columns, with how their grids are written.
pub(crate) struct ArrayRows {
    arrays: Arrays,
    notation: Notation,
}

impl ArrayRows {
    pub(crate) fn new(arrays: Arrays, options: &ReadOptions) -> Result<Self, String> {
        match notation_of(arrays.puzzles.get(), options) {
            Ok(notation) => Ok(Self { arrays, notation }),
            Err(cause) => Err(format!("{}: {cause}", arrays.name)),
        }
    }

    fn solutions(&self) -> Option<&InputColumn> {
        Some(self.arrays.fields[self.solution_field()?].1.get())
    }
}

impl PuzzleRows for ArrayRows {
    fn name(&self) -> &str {
        &self.arrays.name
    }

    fn len(&self) -> usize {
        self.arrays.puzzles.get().__len__()
    }

    fn size(&self) -> usize {
        self.notation.size()
    }

    fn append(&self, rows: Range<usize>, store: &mut RecordStore) {
        let (puzzles, mut scratch) = (self.arrays.puzzles.get(), Vec::new());
        if self.notation != Notation::CLASSIC {
            let mut cells = Vec::new();
            for row in rows {
                match read_other_size(&puzzles.get(row, &mut scratch), self.notation, &mut cells) {
                    Ok(()) => store.push_other(&cells),
                    Err(fault) => store.push(Err(fault)),
                }
            }
            return;
        }
        let solutions = self.solutions();
        Simd::detect().enable(
            #[inline(always)]
            || {
                for row in rows {
                    let entry = puzzles.get(row, &mut scratch);
                    let Some(puzzle) = plain_grid(&entry) else {
                        store.push(unusual_puzzle(&entry));
                        continue;
                    };
                    // Any other solution is left to `solution_cells`.
                    match solutions {
                        Some(column) => store.push_plain(puzzle, plain_grid(&column.get(row, &mut scratch))),
                        None => store.push_grid(puzzle),
                    }
                }
            },
        );
    }

    fn field_names(&self) -> Vec<String> {
        self.arrays.fields.iter().map(|(name, _)| name.clone()).collect()
    }

    fn solution_field(&self) -> Option<usize> {
        self.arrays.fields.iter().position(|(name, _)| name == "solution")
    }

    fn field(&self, row: usize, field: usize) -> Cow<'_, str> {
        text_of(&self.arrays.fields[field].1.get().get(row, &mut Vec::new())).into()
    }

    fn solution_cells(&self, row: usize) -> Option<Result<Vec<u8>, Fault>> {
        let (mut scratch, mut cells) = (Vec::new(), Vec::new());
        let entry = self.solutions()?.get(row, &mut scratch);
        if is_empty(&entry) {
            return None;
        }
        if self.notation != Notation::CLASSIC {
            return Some(read_other_size(&entry, self.notation, &mut cells).map(|()| cells));
        }
        Some(plain_grid(&entry).map_or_else(|| unusual_grid(&entry), Ok).map(|grid| grid.values().to_vec()))
    }
}

/// How a column's grids are written, going by the first rows that are not empty.
fn notation_of(column: &InputColumn, options: &ReadOptions) -> Result<Notation, String> {
    let (mut texts, mut scratch, mut is_plain) = (Vec::new(), Vec::new(), options.size.is_none());
    // For each row, its size if it is a list of cells.
    let mut sizes = Vec::new();
    for row in 0..column.__len__().min(32 * SAMPLE) {
        let entry = column.get(row, &mut scratch);
        if is_empty(&entry) {
            continue;
        }
        is_plain &= plain_grid(&entry).is_some();
        texts.push(text_of(&entry));
        sizes.push(if let GridEntry::Cells(cells) = entry { size_of_cells(cells.len()) } else { None });
        if texts.len() == if is_plain { 3 } else { SAMPLE } {
            break;
        }
    }
    if is_plain {
        return Ok(Notation::CLASSIC);
    }
    sizes.dedup();
    let shared_size = if let [size] = sizes[..] { size } else { None };
    ReadOptions { size: options.size.or(shared_size), ..options.clone() }.notation_of(&texts)
}

fn is_empty(entry: &GridEntry) -> bool {
    match entry {
        GridEntry::Missing => true,
        GridEntry::Text(text) => text.trim_ascii().is_empty(),
        GridEntry::Cells(_) => false,
    }
}

fn text_of(entry: &GridEntry) -> String {
    match entry {
        GridEntry::Missing => String::new(),
        GridEntry::Text(text) => String::from_utf8_lossy(text).into(),
        GridEntry::Cells(cells) => to_text(cells),
    }
}

/// The 9×9 grid, if it is written in the commonest way.
#[inline(always)]
fn plain_grid(entry: &GridEntry) -> Option<Grid> {
    match *entry {
        GridEntry::Missing => None,
        GridEntry::Text(text) => Grid::from_ascii(text.try_into().ok()?),
        GridEntry::Cells(cells) => Grid::from_values(cells.try_into().ok()?),
    }
}

/// What an entry that is no [plain grid](plain_grid) holds.
#[cold]
fn unusual_grid(entry: &GridEntry) -> Result<Grid, Fault> {
    match entry {
        GridEntry::Missing => grid_of_field(b""),
        GridEntry::Text(text) => grid_of_field(text),
        GridEntry::Cells(cells) => Err(misfit(cells, 9)),
    }
}

/// As [`unusual_grid`], where pencil marks will do too.
#[cold]
fn unusual_puzzle(entry: &GridEntry) -> Reading {
    match entry {
        GridEntry::Text(text) => puzzle_of_field(text),
        _ => unusual_grid(entry).map(Value::Grid),
    }
}

/// Replaces the contents of `cells` with a grid that is not 9×9.
fn read_other_size(entry: &GridEntry, notation: Notation, cells: &mut Vec<u8>) -> Result<(), Fault> {
    let size = notation.size();
    let fits =
        |cells: &[u8]| cells.len() == size * size && cells.iter().all(|&value| usize::from(value) <= size);
    cells.clear();
    let text = match *entry {
        GridEntry::Cells(own) => {
            cells.extend_from_slice(own);
            return if fits(own) { Ok(()) } else { Err(misfit(own, size)) };
        }
        GridEntry::Text(text) => text,
        GridEntry::Missing => b"",
    };
    cells.extend(text.iter().map_while(|&symbol| value_of(symbol)));
    // Only in larger grids can 0 be a digit.
    if size > 9 || text.len() != cells.len() || !fits(cells) {
        let Some(Value::Other(read)) = notation.read_other(text).transpose()? else {
            unreachable!("it is not 9×9")
        };
        *cells = read;
    }
    Ok(())
}

/// Why some numbers are not a grid of this size.
#[cold]
fn misfit(cells: &[u8], size: usize) -> Fault {
    let cause = match cells.iter().position(|&value| usize::from(value) > size) {
        Some(cell) if cells.len() == size * size => {
            let place = Place { row: (cell / size) as u8, column: (cell % size) as u8 };
            format!("the number at {place} is not from 0 to {size}")
        }
        _ if cells == UNEVEN_ROWS => format!("the rows are not {size} rows of {size} cells each"),
        _ => format!("{} cells, expected {}", cells.len(), size * size),
    };
    Fault::new(cause, to_text(cells).as_bytes())
}
