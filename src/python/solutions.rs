//! A column of solutions that holds digits, and makes a string only when asked for one.

use memmap2::MmapMut;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::grid::Grid;

/// 81 digits for each row, all zero where there is no solution.
#[pyclass(frozen, module = "ninefold._native")]
pub(super) struct Solutions {
    digits: MmapMut,
}

impl Solutions {
    pub(super) fn new(rows: usize) -> PyResult<Self> {
        // The system zeroes each page when it is first written, so all threads share that work.
        let digits = MmapMut::map_anon(rows * 81)?;
        #[cfg(target_os = "linux")]
        let _ = digits.advise(memmap2::Advice::HugePage);
        Ok(Self { digits })
    }

    pub(super) fn rows_mut(&mut self) -> &mut [[u8; 81]] {
        self.digits.as_chunks_mut().0
    }

    fn rows(&self) -> &[[u8; 81]] {
        self.digits.as_chunks().0
    }
}

#[pymethods]
impl Solutions {
    fn __len__(&self) -> usize {
        self.rows().len()
    }

    fn text<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Option<Bound<'py, PyString>>> {
        let digits = self.rows().get(row).ok_or_else(|| PyIndexError::new_err("no such row"))?;
        let text = Grid::from_valid_values(*digits).to_ascii(b'.');
        (digits[0] != 0).then(|| PyString::from_bytes(py, &text)).transpose()
    }

    fn texts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, (0..self.rows().len()).map(|row| self.text(py, row)).collect::<PyResult<Vec<_>>>()?)
    }

    /// Where the digits are, for NumPy's array interface. They never move or change.
    fn address(&self) -> usize {
        self.digits.as_ptr().expose_provenance()
    }
}
