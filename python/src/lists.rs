//! Typed values as Python objects.

use std::collections::HashMap;
use std::ops::Range;

use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::solutions::Solutions;
use ninefold_corpus::write::ColumnType;

/// From this many equal values in a row, it is quicker to have Python repeat a list.
const LONG_RUN: usize = 32;

/// Appends `rows` of `column` to a list, or to a [`Solutions`].
pub(crate) fn append_column(
    target: &Bound<PyAny>,
    kind: ColumnType,
    column: &dyn Array,
    rows: Range<usize>,
) -> PyResult<()> {
    let (py, column) = (target.py(), column.slice(rows.start, rows.len()));
    let texts = || column.as_string::<i32>().iter().map(|text| text.map(str::as_bytes));
    if let Ok(solutions) = target.cast::<Solutions>() {
        return solutions.try_borrow_mut()?.extend(texts());
    }
    let (list, mut words) = (target.cast::<PyList>()?, HashMap::new());
    let string = |text| PyString::from_bytes(py, text).map(Bound::into_any);
    match kind {
        ColumnType::Integer => {
            append(list, column.as_primitive::<Int64Type>().iter(), |it| it.into_bound_py_any(py))
        }
        ColumnType::Decimal => {
            append(list, column.as_primitive::<Float64Type>().iter(), |it| it.into_bound_py_any(py))
        }
        ColumnType::Text | ColumnType::Grid => append(list, texts(), string),
        ColumnType::Word => append(list, texts(), |word| match words.get(word) {
            Some(known) => Ok(Bound::clone(known)),
            None => string(word).inspect(|new| drop(words.insert(word, new.clone()))),
        }),
    }
}

/// Equal values in a row share one object, and so cost next to nothing.
fn append<'py, T: PartialEq + Copy>(
    list: &Bound<'py, PyList>,
    mut values: impl Iterator<Item = Option<T>>,
    mut object: impl FnMut(T) -> PyResult<Bound<'py, PyAny>>,
) -> PyResult<()> {
    let (py, mut next) = (list.py(), values.next());
    while let Some(value) = next {
        let mut run = 0;
        next = values.by_ref().inspect(|_| run += 1).find(|other| *other != value);
        run += usize::from(next.is_none());
        let object = value.map_or_else(|| Ok(py.None().into_bound(py)), &mut object)?;
        if run < LONG_RUN {
            (0..run).try_for_each(|_| list.append(&object))?;
        } else {
            list.as_sequence().in_place_concat(&PyList::new(py, [object])?.as_sequence().repeat(run)?)?;
        }
    }
    Ok(())
}
