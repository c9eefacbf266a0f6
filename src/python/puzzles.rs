//! A column of puzzles, in whichever form Python holds it. Cells are parsed later, on many threads.

use std::borrow::Cow;
use std::ops::{BitOr, Range};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyFloat, PyString};

use super::memory::Memory;
use crate::grid::{Cell, Grid};
use crate::read::grid_of_field;

/// How many objects are taken between two looks for Ctrl-C.
const BETWEEN_SIGNALS: usize = 1 << 16;

/// How many puzzles of an integer array are narrowed to bytes and checked at once.
const BLOCK: usize = 32;

/// Each malformed puzzle's row, and the cause.
pub(super) type Faults = Vec<(usize, String)>;

/// Puzzles that can be read without the GIL.
#[pyclass(frozen, module = "ninefold._native")]
pub(super) struct Puzzles(Form);

enum Form {
    Strings(Vec<PyBackedStr>),
    /// Arrow's `large_binary`: text `i` is between the 64-bit offsets `i` and `i + 1`.
    Packed {
        offsets: Memory,
        text: Memory,
    },
    /// 81 integers for each puzzle, in this machine's byte order.
    Integers {
        cells: Memory,
        width: usize,
    },
}

#[pymethods]
impl Puzzles {
    #[staticmethod]
    fn from_objects(objects: &Bound<PyAny>) -> PyResult<Self> {
        let mut strings = Vec::new();
        for (index, object) in objects.try_iter()?.enumerate() {
            if index % BETWEEN_SIGNALS == 0 {
                objects.py().check_signals()?;
            }
            strings.push(string(index, &object?)?);
        }
        Ok(Self(Form::Strings(strings)))
    }

    #[staticmethod]
    fn from_packed(offsets: &Bound<PyAny>, text: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(Form::Packed { offsets: Memory::of(offsets)?, text: Memory::of(text)? }))
    }

    #[staticmethod]
    fn from_integers(cells: &Bound<PyAny>, width: usize) -> PyResult<Self> {
        if ![1, 2, 4, 8].contains(&width) {
            return Err(PyValueError::new_err("an integer must have 1, 2, 4 or 8 bytes"));
        }
        Ok(Self(Form::Integers { cells: Memory::of(cells)?, width }))
    }
}

impl Puzzles {
    pub(super) fn len(&self) -> usize {
        match &self.0 {
            Form::Strings(strings) => strings.len(),
            Form::Packed { offsets, .. } => (offsets.bytes().len() / 8).saturating_sub(1),
            Form::Integers { cells, width } => cells.bytes().len() / (81 * width),
        }
    }

    /// Appends the puzzles in `rows` to `grids`, and returns those that are malformed.
    #[inline(always)]
    pub(super) fn read(&self, rows: Range<usize>, grids: &mut Vec<Grid>) -> Faults {
        match &self.0 {
            Form::Strings(strings) => sort(rows, grids, |row| parse(strings[row].as_bytes())),
            Form::Packed { offsets, text } => sort(rows, grids, |row| {
                let offset = |index: usize| i64::from_ne_bytes(offsets.bytes().as_chunks().0[index]) as usize;
                parse(text.bytes().get(offset(row)..offset(row + 1)).ok_or("the Arrow array is corrupt")?)
            }),
            // Read as unsigned, a negative number is too large, like any other that is no digit.
            Form::Integers { cells, width: 1 } => integers(cells, rows, grids, u8::from_ne_bytes),
            Form::Integers { cells, width: 2 } => integers(cells, rows, grids, u16::from_ne_bytes),
            Form::Integers { cells, width: 4 } => integers(cells, rows, grids, u32::from_ne_bytes),
            Form::Integers { cells, .. } => integers(cells, rows, grids, u64::from_ne_bytes),
        }
    }
}

/// Sorts `rows` into grids and faults.
fn sort(rows: Range<usize>, grids: &mut Vec<Grid>, read: impl Fn(usize) -> Result<Grid, String>) -> Faults {
    let mut faults = Faults::new();
    for row in rows {
        match read(row) {
            Ok(grid) => grids.push(grid),
            Err(cause) => faults.push((row, cause)),
        }
    }
    faults
}

/// The text of one item of a list. A missing value is the empty text.
fn string(index: usize, object: &Bound<PyAny>) -> PyResult<PyBackedStr> {
    let text = if let Ok(text) = object.cast::<PyString>() {
        match text.clone().try_into() {
            Ok(text) => return Ok(text),
            Err(_lone_surrogate) => text.to_string_lossy(),
        }
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        String::from_utf8_lossy(bytes.as_bytes())
    } else if is_missing(object)? {
        Cow::Borrowed("")
    } else {
        let kind = object.get_type().name()?;
        let advice = "pass strings, or a NumPy array for integers";
        return Err(PyTypeError::new_err(format!("the puzzle at index {index} is of type {kind}; {advice}")));
    };
    PyString::new(object.py(), &text).try_into()
}

/// Whether `object` is `None`, NaN or `pandas.NA`.
fn is_missing(object: &Bound<PyAny>) -> PyResult<bool> {
    let is_nan = object.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
    Ok(object.is_none() || is_nan || object.get_type().name()? == "NAType")
}

#[inline]
fn parse(text: &[u8]) -> Result<Grid, String> {
    match text.try_into().ok().and_then(Grid::from_ascii) {
        Some(grid) => Ok(grid),
        None => grid_of_field(text).map_err(|fault| fault.to_string()),
    }
}

/// Reads `rows` of an array whose cells take `WIDTH` bytes each.
#[inline(always)]
fn integers<const WIDTH: usize, T>(
    array: &Memory,
    rows: Range<usize>,
    grids: &mut Vec<Grid>,
    integer: impl Fn([u8; WIDTH]) -> T,
) -> Faults
where
    T: Copy + Default + BitOr<Output = T> + Into<u64>,
{
    let puzzles: &[[[u8; WIDTH]; 81]] = array.bytes().as_chunks().0.as_chunks().0;
    let (mut faults, mut narrowed) = (Faults::new(), [[0; 81]; BLOCK]);
    for (first, block) in rows.clone().step_by(BLOCK).zip(puzzles[rows].chunks(BLOCK)) {
        // With no branch, these loops compile to vectors and keep up with memory.
        let (narrowed, mut all_bits) = (&mut narrowed[..block.len()], T::default());
        for (value, &cell) in narrowed.as_flattened_mut().iter_mut().zip(block.as_flattened()) {
            all_bits = all_bits | integer(cell);
            *value = integer(cell).into() as u8;
        }
        let most = narrowed.as_flattened().iter().fold(0, |most, &value| value.max(most));
        if most <= 9 && all_bits.into() <= u64::from(u8::MAX) {
            grids.extend(narrowed.iter().map(|&values| Grid::from_valid_values(values)));
            continue;
        }
        faults.extend(sort(first..first + block.len(), grids, |row| {
            match Cell::all().find(|cell| integer(puzzles[row][cell.index()]).into() > 9) {
                Some(cell) => Err(format!("the number at {cell} is not from 0 to 9")),
                None => Ok(Grid::from_valid_values(narrowed[row - first])),
            }
        }));
    }
    faults
}
