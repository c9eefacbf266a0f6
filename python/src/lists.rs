//! A job's Arrow arrays as Python's lists, and grids as NumPy's digits.

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type};
use arrow_array::{Array, ArrayRef, RecordBatch};
use ninefold_core::geometry::{size_of_cells, value_of};
use ninefold_core::grid::Grid;
use ninefold_corpus::write::ColumnType;
use pyo3::IntoPyObjectExt;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyCapsule, PyList, PySlice, PyString};

use super::error::value_error;
use super::export::capsule_of;

/// From this many equal values, it is quicker to have Python repeat a list.
const FEWEST_REPEATED: usize = 32;

/// How many grids are converted before they are copied to NumPy: few enough to stay in the cache.
const BLOCK_ROWS: usize = 1024;

/// Appends the values of `array` to a list.
pub(crate) fn extend_list(list: &Bound<PyList>, array: &dyn Array, kind: ColumnType) -> PyResult<()> {
    let (py, rows) = (list.py(), array.len());
    // Many columns have one value in all the rows of a chunk.
    let is_constant = || array.slice(1, rows - 1).to_data() == array.slice(0, rows - 1).to_data();
    if rows >= FEWEST_REPEATED && (array.null_count() == rows || (array.null_count() == 0 && is_constant())) {
        let one = PyList::empty(py);
        extend_list(&one, &array.slice(0, 1), kind)?;
        return list.as_sequence().in_place_concat(&one.as_sequence().repeat(rows)?).map(drop);
    }
    match kind {
        ColumnType::Integer => extend(list, array.as_primitive::<Int64Type>().iter(), |number| number),
        ColumnType::Decimal => extend(list, array.as_primitive::<Float64Type>().iter(), |number| number),
        ColumnType::Word => extend(list, array.as_string::<i32>().iter(), |word| PyString::intern(py, word)),
        ColumnType::Text | ColumnType::Grid => extend(list, array.as_string::<i32>().iter(), |text| text),
    }
}

/// Equal values in a row share one object.
fn extend<'py, T: PartialEq, Object: IntoPyObject<'py>>(
    list: &Bound<'py, PyList>,
    values: impl Iterator<Item = Option<T>>,
    convert: impl Fn(T) -> Object,
) -> PyResult<()> {
    let (py, mut values) = (list.py(), values.peekable());
    while let Some(value) = values.next() {
        let mut run = 1;
        while values.next_if_eq(&value).is_some() {
            run += 1;
        }
        let object = value.map(&convert).into_bound_py_any(py)?;
        (0..run).try_for_each(|_| list.append(&object))?;
    }
    Ok(())
}

/// A job's solutions as it made them, with no Python object for each.
#[pyclass(module = "ninefold._native")]
#[derive(Default)]
pub(crate) struct SolutionChunks {
    /// Arrays of strings. A job gives at least one.
    pub(crate) chunks: Vec<ArrayRef>,
}

#[pymethods]
impl SolutionChunks {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn append_to(&self, list: &Bound<PyList>) -> PyResult<()> {
        self.chunks.iter().try_for_each(|chunk| extend_list(list, chunk, ColumnType::Grid))
    }

    fn digits<'py>(&self, py: Python<'py>, size: usize, fill: Option<u8>) -> PyResult<Bound<'py, PyAny>> {
        let grids = self.chunks.iter().flat_map(|chunk| chunk.as_string::<i32>());
        digit_array(py, &grids.collect::<Vec<_>>(), size, fill)
    }

    /// A table of one column.
    #[pyo3(signature = (_requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        _requested_schema: Option<Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let batch = |chunk: &ArrayRef| RecordBatch::try_from_iter_with_nullable([("", chunk.clone(), true)]);
        capsule_of(py, self.chunks.iter().map(batch).collect::<Result<_, _>>().map_err(value_error)?)
    }
}

/// As [`digit_array`].
#[pyfunction]
pub(crate) fn digits_of(
    py: Python,
    grids: Vec<Option<PyBackedStr>>,
    size: usize,
    fill: Option<u8>,
) -> PyResult<Bound<PyAny>> {
    digit_array(py, &grids.iter().map(Option::as_deref).collect::<Vec<_>>(), size, fill)
}

/// A NumPy array with a row for each grid, and `fill` in each cell of a row that has none. `size` holds if no grid shows it.
fn digit_array<'py>(
    py: Python<'py>,
    grids: &[Option<&str>],
    size: usize,
    fill: Option<u8>,
) -> PyResult<Bound<'py, PyAny>> {
    let size = grids.iter().flatten().next().and_then(|grid| size_of_cells(grid.len())).unwrap_or(size);
    let cells = size * size;
    let array = py.import("numpy")?.call_method1("zeros", ((grids.len(), cells), "uint8"))?;
    for (first, block) in (0..).step_by(BLOCK_ROWS).zip(grids.chunks(BLOCK_ROWS)) {
        let mut digits = vec![0; block.len() * cells];
        for ((index, grid), row) in (first..).zip(block).zip(digits.chunks_exact_mut(cells)) {
            if let Some(other) = grid.and_then(|text| size_of_cells(text.len())).filter(|&own| own != size) {
                return Err(value_error(format!(
                    "the row at index {index} is {other}×{other}, and an array holds one size: {size}×{size}"
                )));
            }
            if grid.and_then(|text| write_digits(text.as_bytes(), size, row)).is_none() {
                let lacks = || {
                    format!("the row at index {index} has no grid of {cells} cells; drop it, or pass fill=0")
                };
                row.fill(fill.ok_or_else(|| value_error(lacks()))?);
            }
        }
        let rows = array.get_item(PySlice::new(py, first, first + block.len() as isize, 1))?;
        PyBuffer::get(&rows)?.copy_from_slice(py, &digits)?;
    }
    Ok(array)
}

/// `None` if `text` is no grid of this size.
fn write_digits(text: &[u8], size: usize, row: &mut [u8]) -> Option<()> {
    if text.len() != row.len() {
        return None;
    }
    if let Ok(text) = text.try_into() {
        row.copy_from_slice(Grid::from_ascii(text)?.values());
        return Some(());
    }
    for (digit, &symbol) in row.iter_mut().zip(text) {
        *digit = value_of(symbol).filter(|&value| usize::from(value) <= size)?;
    }
    Some(())
}
