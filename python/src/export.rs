//! Giving a result's lists to other libraries, in a capsule of Arrow's C interface.

use std::sync::Arc;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, Float64Array, Int64Array, LargeStringArray, RecordBatch};
use arrow_array::{RecordBatchIterator, StringArray};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyCapsule;

use super::error::value_error;

/// A column's name, its kind and some of its values.
type Slice<'py> = (String, String, Bound<'py, PyAny>);

/// What `__arrow_c_stream__` returns.
#[pyfunction]
pub(crate) fn export_stream<'py>(
    py: Python<'py>,
    batches: Vec<Vec<Slice>>,
) -> PyResult<Bound<'py, PyCapsule>> {
    capsule_of(py, batches.into_iter().map(batch_of).collect::<PyResult<_>>()?)
}

/// The first batch gives the schema, so there must be one.
pub(crate) fn capsule_of(py: Python, batches: Vec<RecordBatch>) -> PyResult<Bound<PyCapsule>> {
    let schema = batches[0].schema();
    let reader = RecordBatchIterator::new(batches.into_iter().map(Ok), schema);
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), c"arrow_array_stream")
}

fn batch_of(slices: Vec<Slice>) -> PyResult<RecordBatch> {
    let mut columns = Vec::new();
    for (name, kind, values) in slices {
        columns.push((name, array_of(&kind, &values)?, true));
    }
    RecordBatch::try_from_iter_with_nullable(columns).map_err(value_error)
}

/// `kind` is that of `Column` in `python/ninefold/_columns.py`.
fn array_of(kind: &str, values: &Bound<PyAny>) -> PyResult<ArrayRef> {
    let texts = || values.extract::<Vec<Option<PyBackedStr>>>();
    Ok(match kind {
        "integer" => Arc::new(Int64Array::from(values.extract::<Vec<Option<i64>>>()?)),
        "decimal" => Arc::new(Float64Array::from(values.extract::<Vec<Option<f64>>>()?)),
        "solution" => Arc::new(LargeStringArray::from_iter(texts()?)),
        _ => {
            let texts = texts()?;
            if texts.iter().flatten().map(|text| text.len()).sum::<usize>() > i32::MAX as usize {
                return Err(value_error("the rows hold too much text for a stream; use to_arrow()"));
            }
            Arc::new(StringArray::from_iter(texts))
        }
    })
}
