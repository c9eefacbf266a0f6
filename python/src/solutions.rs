//! A column of solutions that holds digits, and makes a string only when asked for one.

use memmap2::MmapMut;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyByteArray, PyList, PyString};

use ninefold_core::geometry::{size_of_cells, value_of, write_cells};

/// The values of each row's cells, all zero where there is no solution.
#[pyclass(module = "ninefold._native")]
pub(crate) struct Solutions {
    /// With room for `room` rows. It is mapped when the first solution shows how many cells a row has.
    digits: Option<MmapMut>,
    room: usize,
    rows: usize,
    #[pyo3(get)]
    cells: usize,
}

impl Solutions {
    /// Appends solutions that are given as text. Only the job that makes the column calls this.
    pub(crate) fn extend<'a>(
        &mut self,
        texts: impl ExactSizeIterator<Item = Option<&'a [u8]>>,
    ) -> PyResult<()> {
        let first = self.rows;
        self.rows += texts.len();
        if self.rows > self.room {
            self.room = self.rows.max(2 * self.room);
            if let Some(earlier) = self.digits.take() {
                self.map()?[..earlier.len()].copy_from_slice(&earlier);
            }
        }
        for (row, text) in (first..).zip(texts).filter_map(|(row, text)| Some((row, text?))) {
            if self.digits.is_none() {
                self.cells = text.len();
            } else if text.len() != self.cells {
                return Err(PyValueError::new_err("the puzzles are of different sizes"));
            }
            let digits = &mut self.map()?[row * text.len()..][..text.len()];
            for (digit, &byte) in digits.iter_mut().zip(text) {
                *digit = byte - if byte > b'9' { b'A' - 10 } else { b'0' };
            }
        }
        Ok(())
    }

    #[inline]
    fn map(&mut self) -> PyResult<&mut [u8]> {
        if self.digits.is_none() {
            let digits = MmapMut::map_anon(self.room * self.cells)?;
            #[cfg(target_os = "linux")]
            let _ = digits.advise(memmap2::Advice::HugePage);
            self.digits = Some(digits);
        }
        Ok(self.digits.as_deref_mut().unwrap_or_default())
    }
}

#[pymethods]
impl Solutions {
    /// An empty column with room for this many rows.
    #[new]
    fn new(room: usize) -> Self {
        Self { digits: None, room, rows: 0, cells: 81 }
    }

    #[staticmethod]
    fn from_texts(texts: Vec<Option<String>>) -> PyResult<Self> {
        let mut solutions = Self::new(texts.len());
        solutions.extend(texts.iter().map(|text| text.as_deref().map(str::as_bytes)))?;
        Ok(solutions)
    }

    fn __len__(&self) -> usize {
        self.rows
    }

    fn text<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Option<Bound<'py, PyString>>> {
        if row >= self.rows {
            return Err(PyIndexError::new_err("no such row"));
        }
        let digits = self.digits.as_ref().map(|digits| &digits[row * self.cells..][..self.cells]);
        let Some(digits) = digits.filter(|digits| digits[0] != 0) else { return Ok(None) };
        let mut text = Vec::with_capacity(self.cells);
        write_cells(digits, &mut text);
        PyString::from_bytes(py, &text).map(Some)
    }

    fn texts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, (0..self.rows).map(|row| self.text(py, row)).collect::<PyResult<Vec<_>>>()?)
    }

    /// Where the digits are, for NumPy's array interface. Once the job has ended, they never move or change.
    fn address(&mut self) -> PyResult<usize> {
        Ok(self.map()?.as_ptr().expose_provenance())
    }
}

/// How many cells each of these grids has, and all their values.
#[pyfunction]
pub(crate) fn cells_of(py: Python, grids: Vec<Option<PyBackedStr>>) -> PyResult<(usize, Bound<PyByteArray>)> {
    let first = grids.first().and_then(Option::as_ref).map(|grid| grid.len());
    let cells = first.filter(|&cells| size_of_cells(cells).is_some()).unwrap_or(81);
    let size = size_of_cells(cells).unwrap_or(9);
    let fill = |values: &mut [u8]| {
        for (index, (grid, row)) in grids.iter().zip(values.chunks_exact_mut(cells)).enumerate() {
            let text = grid.as_deref().unwrap_or_default().as_bytes();
            row.iter_mut().zip(text).for_each(|(value, &byte)| *value = value_of(byte).unwrap_or(u8::MAX));
            if text.len() != cells || row.iter().max().is_some_and(|&most| usize::from(most) > size) {
                return Err(PyValueError::new_err(format!(
                    "the row at index {index} has no grid of {cells} cells"
                )));
            }
        }
        Ok(())
    };
    Ok((cells, PyByteArray::new_with(py, grids.len() * cells, fill)?))
}
