//! The items of a Python list, kept so that threads can read them without the GIL.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyString, PyTuple};

use ninefold_core::geometry::value_of;
use ninefold_core::grid::Grid;

/// How many items are taken between two looks for Ctrl-C.
const BETWEEN_SIGNALS: usize = 1 << 14;

/// Stands for a cell that holds no value of any grid.
pub(crate) const OUT_OF_RANGE: u8 = u8::MAX;

pub(crate) enum Item {
    /// A missing value is the empty text.
    Text(PyBackedStr),
    /// A list of cells, or of rows of cells, with 0 for a blank.
    Cells(Box<[u8]>),
}

pub(crate) fn items(objects: &Bound<PyAny>) -> PyResult<Vec<Item>> {
    let mut items = Vec::with_capacity(objects.cast::<PyList>().map_or(0, |list| list.len()));
    for (index, object) in objects.try_iter()?.enumerate() {
        if index % BETWEEN_SIGNALS == 0 {
            objects.py().check_signals()?;
        }
        let object = object?;
        let Some(item) = item(&object)? else {
            let (kind, advice) = (object.get_type().name()?, "pass strings, or lists of integers");
            return Err(PyTypeError::new_err(format!(
                "the puzzle at index {index} is of type {kind}; {advice}"
            )));
        };
        items.push(item);
    }
    Ok(items)
}

#[inline]
fn item(object: &Bound<PyAny>) -> PyResult<Option<Item>> {
    let text = if let Ok(text) = object.cast::<PyString>() {
        match text.clone().try_into() {
            Ok(text) => return Ok(Some(Item::Text(text))),
            Err(_lone_surrogate) => text.to_string_lossy(),
        }
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        String::from_utf8_lossy(bytes.as_bytes())
    } else if let Some(row) = as_list(object)? {
        let mut cells = Vec::with_capacity(81);
        append_cells(&row, true, &mut cells)?;
        return Ok(Some(Item::Cells(cells.into())));
    } else if is_missing(object)? {
        "".into()
    } else {
        return Ok(None);
    };
    PyString::new(object.py(), &text).try_into().map(|text| Some(Item::Text(text)))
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
    for object in list {
        if object.is_instance_of::<PyInt>() {
            cells.push(object.extract().unwrap_or(OUT_OF_RANGE));
        } else if let Ok(text) = object.cast::<PyString>() {
            let value = |byte| if Grid::BLANKS.contains(&byte) { Some(0) } else { value_of(byte) };
            cells.extend(text.to_string_lossy().bytes().map(|byte| value(byte).unwrap_or(OUT_OF_RANGE)));
        } else if let Some(row) = as_list(&object)?.filter(|_| may_nest) {
            let before = cells.len();
            append_cells(&row, false, cells)?;
            // Rows of uneven lengths could add up to a whole grid, with its cells in the wrong places.
            if cells.len() - before != list.len() {
                cells.resize(before + list.len() - 1, 0);
                cells.push(OUT_OF_RANGE);
            }
        } else {
            cells.push(if object.is_none() { 0 } else { object.extract().unwrap_or(OUT_OF_RANGE) });
        }
    }
    Ok(())
}

/// Whether `object` is `None`, NaN or `pandas.NA`.
fn is_missing(object: &Bound<PyAny>) -> PyResult<bool> {
    let is_nan = object.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
    Ok(object.is_none() || is_nan || object.get_type().name()? == "NAType")
}
