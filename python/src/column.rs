//! A column of puzzles, solutions or other text that Python has passed in.

use std::ops::Range;

use arrow_array::ArrayRef;
use ninefold_corpus::read::{GridColumn, GridEntry};
use pyo3::prelude::*;

use super::import::chunks_of_arrow;
use super::memory::rows_of_numbers;
use super::objects::chunks_of_objects;

/// Chunks of Arrow, which can be read without the GIL.
///
/// Freeing a chunk may need the GIL. So threads hold the column as a Python object, which only Python frees.
#[pyclass(frozen, module = "ninefold._native")]
pub(crate) struct InputColumn {
    /// Each chunk, after the rows of the column that it holds.
    chunks: Vec<(Range<usize>, GridColumn)>,
}

#[pymethods]
impl InputColumn {
    #[staticmethod]
    fn of_objects(objects: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self::new(&chunks_of_objects(objects)?))
    }

    #[staticmethod]
    fn of_buffer(values: &Bound<PyAny>, kind: &str, cells: u16) -> PyResult<Self> {
        Ok(Self::new(&[rows_of_numbers(values, kind, cells)?]))
    }

    #[staticmethod]
    fn of_arrow(object: &Bound<PyAny>) -> PyResult<Option<Self>> {
        Ok(chunks_of_arrow(object)?.map(|arrays| Self::new(&arrays)))
    }

    pub(crate) fn __len__(&self) -> usize {
        self.chunks.last().map_or(0, |(rows, _)| rows.end)
    }
}

impl InputColumn {
    fn new(arrays: &[ArrayRef]) -> Self {
        let mut column = Self { chunks: Vec::new() };
        for array in arrays {
            let (first, chunk) = (column.__len__(), GridColumn::new(array).expect("its type holds grids"));
            column.chunks.push((first..first + array.len(), chunk));
        }
        column
    }

    /// `scratch` is room for cells that must be converted.
    #[inline(always)]
    pub(crate) fn get<'a>(&'a self, row: usize, scratch: &'a mut Vec<u8>) -> GridEntry<'a> {
        let (rows, chunk) = &self.chunks[self.chunks.partition_point(|(rows, _)| rows.end <= row)];
        chunk.get(row - rows.start, scratch)
    }
}
