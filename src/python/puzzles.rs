//! A column of puzzles, in whichever form Python holds it. Cells are parsed later, on many threads.

use std::borrow::Cow;
use std::ops::BitOr;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyFloat, PyString};

use super::memory::Memory;
use crate::format::grid_of_field;
use crate::grid::{Cell, Grid};

/// How many objects are taken between two looks for Ctrl-C.
const BETWEEN_SIGNALS: usize = 1 << 16;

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

    /// The puzzle at `index`, or why it is malformed.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Result<Grid, String> {
        match &self.0 {
            Form::Strings(strings) => parse(strings[index].as_bytes()),
            Form::Packed { offsets, text } => {
                let offset = |index: usize| i64::from_ne_bytes(offsets.bytes().as_chunks().0[index]) as usize;
                parse(text.bytes().get(offset(index)..offset(index + 1)).ok_or("the Arrow array is corrupt")?)
            }
            Form::Integers { cells, width } => {
                let cells = &cells.bytes()[index * 81 * width..][..81 * width];
                // Read as unsigned, a negative number is too large, like any other that is no digit.
                match width {
                    1 => grid(cells, u8::from_ne_bytes),
                    2 => grid(cells, u16::from_ne_bytes),
                    4 => grid(cells, u32::from_ne_bytes),
                    _ => grid(cells, u64::from_ne_bytes),
                }
            }
        }
    }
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

/// The grid whose cells are `bytes`, taken `WIDTH` at a time.
#[inline]
fn grid<const WIDTH: usize, T>(bytes: &[u8], integer: impl Fn([u8; WIDTH]) -> T) -> Result<Grid, String>
where
    T: Copy + Default + BitOr<Output = T> + Into<u64>,
{
    let cells = &bytes.as_chunks().0[..81];
    // With no branch, this loop compiles to vectors and keeps up with memory.
    let (mut values, mut all_bits) = ([0; 81], T::default());
    for (value, &cell) in values.iter_mut().zip(cells) {
        all_bits = all_bits | integer(cell);
        *value = integer(cell).into() as u8;
    }
    Grid::from_values(values).filter(|_| all_bits.into() <= u64::from(u8::MAX)).ok_or_else(|| {
        let faults = Cell::all().filter(|cell| integer(cells[cell.index()]).into() > 9);
        faults.take(1).map(|cell| format!("the number at {cell} is not from 0 to 9")).collect()
    })
}
