//! A column of puzzles, solutions or other text, in whichever form Python holds it. The workers parse it.

use std::borrow::Cow;
use std::ops::{BitOr, Range};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::memory::Memory;
use super::objects::{Item, OUT_OF_RANGE, items};
use ninefold_core::geometry::{Place, to_text, value_of};
use ninefold_core::grid::Grid;
use ninefold_corpus::read::{
    Fault, Notation, ReadOptions, Reading, Store, Value, grid_of_field, puzzle_of_field,
};

/// How many puzzles of an integer array are narrowed to bytes at once.
const BLOCK: usize = 32;

/// How many rows decide the size of the puzzles.
const SAMPLE: usize = 32;

/// A column that can be read without the GIL.
#[pyclass(frozen, module = "ninefold._native")]
pub(crate) struct Array(Storage);

enum Storage {
    Objects(Vec<Item>),
    /// Arrow's `large_binary`: text `i` is between the 64-bit offsets `i` and `i + 1`.
    Packed {
        offsets: Memory,
        text: Memory,
    },
    /// For each row, `cells` integers of `width` bytes, in this machine's byte order.
    Integers {
        values: Memory,
        cells: usize,
        width: usize,
    },
}

/// What one row holds.
enum Entry<'a> {
    Text(&'a [u8]),
    Cells(Cow<'a, [u8]>),
}

#[pymethods]
impl Array {
    #[staticmethod]
    fn from_objects(objects: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(Storage::Objects(items(objects)?)))
    }

    #[staticmethod]
    fn from_packed(offsets: &Bound<PyAny>, text: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(Storage::Packed { offsets: Memory::of(offsets)?, text: Memory::of(text)? }))
    }

    #[staticmethod]
    fn from_integers(values: &Bound<PyAny>, cells: usize, width: usize) -> PyResult<Self> {
        if ![1, 2, 4, 8].contains(&width) || cells == 0 {
            return Err(PyValueError::new_err("a row must have integers of 1, 2, 4 or 8 bytes"));
        }
        Ok(Self(Storage::Integers { values: Memory::of(values)?, cells, width }))
    }

    pub(crate) fn __len__(&self) -> usize {
        match &self.0 {
            Storage::Objects(items) => items.len(),
            Storage::Packed { offsets, .. } => (offsets.bytes().len() / 8).saturating_sub(1),
            Storage::Integers { values, cells, width } => values.bytes().len() / (cells * width),
        }
    }
}

impl Array {
    /// How its grids are written, going by the first rows that are not empty.
    pub(crate) fn notation(&self, options: &ReadOptions) -> Result<Notation, String> {
        let rows =
            (0..self.__len__().min(32 * SAMPLE)).filter(|&row| !self.entry(row).is_empty()).take(SAMPLE);
        let is_plain = rows.clone().take(3).all(|row| self.entry(row).plain_grid().is_some());
        let size = match self.0 {
            _ if is_plain && options.size.is_none() => return Ok(Notation::CLASSIC),
            Storage::Integers { cells, .. } => options.size.or(Some(cells.isqrt())),
            _ => options.size,
        };
        ReadOptions { size, ..options.clone() }
            .notation_of(&rows.map(|row| self.text(row)).collect::<Vec<_>>())
    }

    /// As [`Self::append`], for puzzles that are not 9×9.
    pub(crate) fn append_others(&self, rows: Range<usize>, notation: Notation, store: &mut Store) {
        let mut cells = Vec::new();
        for row in rows {
            match self.entry(row).other(notation, &mut cells) {
                Ok(()) => store.push_other(&cells),
                Err(fault) => store.push(Err(fault)),
            }
        }
    }

    /// As [`Self::grid`], for grids that are not 9×9.
    pub(crate) fn other(&self, row: usize, notation: Notation) -> Option<Result<Vec<u8>, Fault>> {
        let (entry, mut cells) = (self.entry(row), Vec::new());
        (!entry.is_empty()).then(|| entry.other(notation, &mut cells).map(|()| cells))
    }

    /// Pushes the puzzle, or the fault, of each of `rows`.
    #[inline(always)]
    pub(crate) fn append(&self, rows: Range<usize>, store: &mut Store) {
        let mut push = |entry: Entry| match entry.plain_grid() {
            Some(grid) => store.push_grid(grid),
            None => store.push(entry.puzzle()),
        };
        let Storage::Integers { cells, .. } = self.0 else {
            return rows.for_each(|row| push(self.entry(row)));
        };
        for first in rows.clone().step_by(BLOCK) {
            let block = self.cells(first..rows.end.min(first + BLOCK));
            block.chunks_exact(cells).for_each(|row| push(Entry::Cells(row.into())));
        }
    }

    /// The grid in a row, unless the row is empty.
    pub(crate) fn grid(&self, row: usize) -> Option<Result<Grid, Fault>> {
        match self.entry(row) {
            entry if entry.is_empty() => None,
            entry => Some(entry.plain_grid().map_or_else(|| entry.grid(), Ok)),
        }
    }

    pub(crate) fn text(&self, row: usize) -> Cow<'_, str> {
        match self.entry(row) {
            Entry::Text(text) => String::from_utf8_lossy(text),
            Entry::Cells(cells) => to_text(&cells).into(),
        }
    }

    #[inline(always)]
    fn entry(&self, row: usize) -> Entry<'_> {
        match &self.0 {
            Storage::Objects(items) => match &items[row] {
                Item::Text(text) => Entry::Text(text.as_bytes()),
                Item::Cells(cells) => Entry::Cells(Cow::Borrowed(cells)),
            },
            Storage::Packed { offsets, text } => {
                let offset = |index: usize| i64::from_ne_bytes(offsets.bytes().as_chunks().0[index]) as usize;
                Entry::Text(
                    text.bytes().get(offset(row)..offset(row + 1)).unwrap_or(b"corrupt Arrow offsets"),
                )
            }
            Storage::Integers { .. } => Entry::Cells(self.cells(row..row + 1)),
        }
    }

    /// The cells of some rows of integers, as bytes.
    #[inline(always)]
    fn cells(&self, rows: Range<usize>) -> Cow<'_, [u8]> {
        let Storage::Integers { values, cells, width } = &self.0 else { return Cow::default() };
        let bytes = &values.bytes()[rows.start * cells * width..rows.end * cells * width];
        match width {
            1 => bytes.into(),
            2 => narrow(bytes, u16::from_ne_bytes).into(),
            4 => narrow(bytes, u32::from_ne_bytes).into(),
            _ => narrow(bytes, u64::from_ne_bytes).into(),
        }
    }
}

/// Read as unsigned, a negative number is too large, like any other that is no digit.
#[inline(always)]
fn narrow<const WIDTH: usize, T>(bytes: &[u8], integer: impl Fn([u8; WIDTH]) -> T + Copy) -> Vec<u8>
where
    T: Copy + Default + BitOr<Output = T> + Into<u64>,
{
    // With no branch, these loops compile to vectors and keep up with memory.
    let integers = bytes.as_chunks().0.iter().map(|&bytes| integer(bytes));
    if integers.clone().fold(T::default(), T::bitor).into() <= u64::from(u8::MAX) {
        return integers.map(|value| value.into() as u8).collect();
    }
    integers.map(|value| value.into().try_into().unwrap_or(OUT_OF_RANGE)).collect()
}

impl Entry<'_> {
    fn is_empty(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim_ascii().is_empty())
    }

    /// Replaces the contents of `cells` with a grid that is not 9×9.
    fn other(&self, notation: Notation, cells: &mut Vec<u8>) -> Result<(), Fault> {
        let size = notation.size();
        let fits = |cells: &[u8]| {
            cells.len() == size * size && cells.iter().all(|&value| usize::from(value) <= size)
        };
        cells.clear();
        match self {
            Self::Cells(own) if fits(own) => cells.extend_from_slice(own),
            Self::Cells(own) => return Err(misfit(own, size)),
            Self::Text(text) => {
                // Only in larger grids can 0 be a digit.
                cells.extend(text.iter().map_while(|&symbol| value_of(symbol)));
                if size > 9 || text.len() != cells.len() || !fits(cells) {
                    let Some(Value::Other(read)) = notation.read_other(text).transpose()? else {
                        unreachable!("it is not 9×9")
                    };
                    *cells = read;
                }
            }
        }
        Ok(())
    }

    /// The grid, if it is written in the commonest way.
    #[inline(always)]
    fn plain_grid(&self) -> Option<Grid> {
        match self {
            Self::Text(text) => Grid::from_ascii((*text).try_into().ok()?),
            Self::Cells(cells) => Grid::from_values(cells[..].try_into().ok()?),
        }
    }

    /// As [`Self::grid`], where pencil marks will do too.
    #[cold]
    fn puzzle(&self) -> Reading {
        match self {
            Self::Text(text) => puzzle_of_field(text),
            Self::Cells(_) => self.grid().map(Value::Grid),
        }
    }

    /// What an entry that is no [plain grid](Self::plain_grid) holds.
    #[cold]
    fn grid(&self) -> Result<Grid, Fault> {
        match self {
            Self::Text(text) => grid_of_field(text),
            Self::Cells(cells) => Err(misfit(cells, 9)),
        }
    }
}

/// Why some integers are not a grid of this size.
#[cold]
fn misfit(cells: &[u8], size: usize) -> Fault {
    let cause = match cells.iter().position(|&value| usize::from(value) > size) {
        Some(cell) if cells.len() == size * size => {
            let place = Place { row: (cell / size) as u8, column: (cell % size) as u8 };
            format!("the number at {place} is not from 0 to {size}")
        }
        _ => format!("{} cells, expected {}", cells.len(), size * size),
    };
    Fault::new(cause, to_text(cells).as_bytes())
}
