//! A job's Arrow arrays as Python's lists, and grids as NumPy's digits.

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type};
use arrow_array::{Array, StringArray};
use arrow_schema::DataType;
use ninefold_core::geometry::{size_of_cells, value_of};
use pyo3::IntoPyObjectExt;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyByteArray, PyList, PySlice};

use super::error::value_error;

/// From this many equal values in a row, it is quicker to have Python repeat a list.
const LONG_RUN: usize = 32;

/// Appends the values of `array` to a list.
pub(crate) fn extend_list(list: &Bound<PyList>, array: &dyn Array) -> PyResult<()> {
    match array.data_type() {
        DataType::Int64 => extend(list, array.as_primitive::<Int64Type>().iter()),
        DataType::Float64 => extend(list, array.as_primitive::<Float64Type>().iter()),
        _ => extend(list, array.as_string::<i32>().iter()),
    }
}

/// Equal values in a row share one object, and so cost next to nothing.
fn extend<'py, T: PartialEq + IntoPyObject<'py>>(
    list: &Bound<'py, PyList>,
    values: impl Iterator<Item = Option<T>>,
) -> PyResult<()> {
    let (py, mut values) = (list.py(), values.peekable());
    while let Some(value) = values.next() {
        let mut run = 1;
        while values.next_if_eq(&value).is_some() {
            run += 1;
        }
        let object = value.into_bound_py_any(py)?;
        if run < LONG_RUN {
            (0..run).try_for_each(|_| list.append(&object))?;
        } else {
            list.as_sequence().in_place_concat(&PyList::new(py, [object])?.as_sequence().repeat(run)?)?;
        }
    }
    Ok(())
}

/// Writes the solver's `solutions` to the rows of a NumPy array, from `first` on. A missing one is zeros.
pub(crate) fn write_digits(target: &Bound<PyAny>, first: usize, solutions: &StringArray) -> PyResult<()> {
    let rows = PySlice::new(target.py(), first as isize, (first + solutions.len()) as isize, 1);
    let rows = PyBuffer::<u8>::get(&target.get_item(rows)?)?;
    let mut digits = vec![0; rows.item_count()];
    for (row, solution) in digits.chunks_exact_mut(rows.shape()[1]).zip(solutions) {
        for (digit, &symbol) in row.iter_mut().zip(solution.unwrap_or_default().as_bytes()) {
            *digit = symbol - if symbol > b'9' { b'A' - 10 } else { b'0' };
        }
    }
    rows.copy_from_slice(target.py(), &digits)
}

/// How many cells each of these grids has, and all their values. A grid that may be missing gives zeros.
#[pyfunction]
pub(crate) fn digits_of(
    py: Python,
    grids: Vec<Option<PyBackedStr>>,
    allows_missing: bool,
) -> PyResult<(usize, Bound<PyByteArray>)> {
    let size = grids.iter().flatten().next().and_then(|grid| size_of_cells(grid.len())).unwrap_or(9);
    let cells = size * size;
    let fill = |values: &mut [u8]| {
        for (index, (grid, row)) in grids.iter().zip(values.chunks_exact_mut(cells)).enumerate() {
            if grid.is_none() && allows_missing {
                continue;
            }
            let text = grid.as_deref().unwrap_or_default().as_bytes();
            row.iter_mut().zip(text).for_each(|(value, &byte)| *value = value_of(byte).unwrap_or(u8::MAX));
            if text.len() != cells || row.iter().max().is_some_and(|&most| usize::from(most) > size) {
                return Err(value_error(format!("the row at index {index} has no grid of {cells} cells")));
            }
        }
        Ok(())
    };
    Ok((cells, PyByteArray::new_with(py, grids.len() * cells, fill)?))
}
