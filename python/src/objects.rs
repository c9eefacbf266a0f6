//! The items of a Python list as Arrow arrays, which threads can read without the GIL.

use std::mem;
use std::sync::Arc;

use arrow_array::{ArrayRef, LargeBinaryArray, LargeListArray, UInt8Array};
use arrow_buffer::{Buffer, OffsetBuffer};
use arrow_schema::{DataType, Field};
use ninefold_core::geometry::value_of;
use ninefold_core::grid::Grid;
use ninefold_corpus::read::{NO_CELL, UNEVEN_ROWS, cell_of_float};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyString, PyTuple};

/// How many items are taken between two looks for Ctrl-C.
const BETWEEN_SIGNALS: usize = 1 << 14;

/// A chunk for each run of texts, and for each run of lists of cells. A missing value is the empty text.
pub(crate) fn chunks_of_objects(objects: &Bound<PyAny>) -> PyResult<Vec<ArrayRef>> {
    let mut builder = ChunkBuilder::default();
    for (index, object) in objects.try_iter()?.enumerate() {
        if index % BETWEEN_SIGNALS == 0 {
            objects.py().check_signals()?;
        }
        let object = object?;
        if let Ok(text) = object.cast::<PyString>() {
            builder.start_item(Form::Text).extend_from_slice(text.to_string_lossy().as_bytes());
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            builder.start_item(Form::Text).extend_from_slice(bytes.as_bytes());
        } else if let Some(cells) = as_list(&object)? {
            append_cells(&cells, true, builder.start_item(Form::Cells))?;
        } else if is_missing(&object)? {
            builder.start_item(Form::Text);
        } else {
            let (kind, advice) = (object.get_type().name()?, "pass strings, or lists of integers");
            return Err(PyTypeError::new_err(format!(
                "the puzzle at index {index} is of type {kind}; {advice}"
            )));
        }
    }
    builder.end_chunk();
    Ok(builder.chunks)
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Form {
    #[default]
    Text,
    Cells,
}

#[derive(Default)]
struct ChunkBuilder {
    chunks: Vec<ArrayRef>,
    /// Of the unfinished chunk: what its items are, their bytes, and where each starts.
    form: Form,
    bytes: Vec<u8>,
    starts: Vec<i64>,
}

impl ChunkBuilder {
    /// Returns where to append the item's bytes.
    #[inline]
    fn start_item(&mut self, form: Form) -> &mut Vec<u8> {
        if form != self.form {
            self.end_chunk();
            self.form = form;
        }
        self.starts.push(self.bytes.len() as i64);
        &mut self.bytes
    }

    fn end_chunk(&mut self) {
        self.starts.push(self.bytes.len() as i64);
        let (offsets, bytes) =
            (OffsetBuffer::new(mem::take(&mut self.starts).into()), mem::take(&mut self.bytes));
        self.chunks.push(match self.form {
            Form::Text => Arc::new(LargeBinaryArray::new(offsets, Buffer::from_vec(bytes), None)),
            Form::Cells => {
                let cell = Arc::new(Field::new_list_field(DataType::UInt8, false));
                Arc::new(LargeListArray::new(cell, offsets, Arc::new(UInt8Array::from(bytes)), None))
            }
        });
    }
}

/// A list, a tuple, or an array of NumPy or PyTorch. A masked cell becomes `None`.
fn as_list<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyList>>> {
    if let Ok(list) = object.cast::<PyList>() {
        return Ok(Some(list.clone()));
    }
    if let Ok(tuple) = object.cast::<PyTuple>() {
        return Ok(Some(tuple.to_list()));
    }
    let Some(convert) = object.getattr_opt(intern!(object.py(), "tolist"))? else { return Ok(None) };
    Ok(convert.call0()?.cast_into().ok())
}

fn append_cells(list: &Bound<PyList>, may_nest: bool, cells: &mut Vec<u8>) -> PyResult<()> {
    let (start, length, mut has_rows, mut is_square) = (cells.len(), list.len(), false, true);
    for object in list {
        let before = cells.len();
        if object.is_instance_of::<PyInt>() {
            cells.push(object.extract().unwrap_or(NO_CELL));
        } else if let Ok(text) = object.cast::<PyString>() {
            let value = |byte| if Grid::BLANKS.contains(&byte) { Some(0) } else { value_of(byte) };
            let cell = |symbol| u8::try_from(symbol).ok().and_then(value).unwrap_or(NO_CELL);
            cells.extend(text.to_string_lossy().chars().map(cell));
            // A string by itself is the whole grid.
            has_rows |= length > 1 && cells.len() - before > 1;
        } else if may_nest
            && !object.is_instance_of::<PyFloat>()
            && let Some(row) = as_list(&object)?
        {
            append_cells(&row, false, cells)?;
            has_rows = true;
        } else {
            cells.push(cell_of_number(&object)?);
        }
        is_square &= cells.len() - before == length;
    }
    if may_nest && has_rows && !is_square {
        cells.splice(start.., UNEVEN_ROWS.iter().copied());
    }
    Ok(())
}

/// The cells of one puzzle.
#[pyfunction]
pub(crate) fn cells_of_numbers(numbers: Vec<Bound<PyAny>>) -> PyResult<Vec<u8>> {
    numbers.iter().map(cell_of_number).collect()
}

/// A missing value is a blank.
fn cell_of_number(object: &Bound<PyAny>) -> PyResult<u8> {
    Ok(match object.extract::<Option<f64>>() {
        Ok(number) => number.map_or(0, cell_of_float),
        Err(_) if is_missing(object)? => 0,
        Err(_) => NO_CELL,
    })
}

/// Whether `object` is `None`, NaN or `pandas.NA`.
fn is_missing(object: &Bound<PyAny>) -> PyResult<bool> {
    let is_nan = object.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
    Ok(object.is_none() || is_nan || object.get_type().name()? == "NAType")
}
