//! Taking columns from other libraries, through the capsules of Arrow's C interface. Nothing is copied.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, make_array, new_empty_array};
use arrow_schema::DataType;
use ninefold_corpus::read::{GridColumn, is_permuted};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::error::value_error;

/// The chunks of an object that offers the interface. `None` if it does not, or if its type cannot hold grids.
pub(crate) fn chunks_of_arrow(object: &Bound<PyAny>) -> PyResult<Option<Vec<ArrayRef>>> {
    if let Some(export) = object.getattr_opt("__arrow_c_stream__")? {
        // Polars 1.3 has no default for the requested schema.
        return import_stream(export.call1((None::<bool>,))?.cast()?);
    }
    let Some(export) = object.getattr_opt("__arrow_c_array__")? else { return Ok(None) };
    let (schema, array): (Bound<PyCapsule>, Bound<PyCapsule>) = export.call0()?.extract()?;
    let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast();
    let array = array.pointer_checked(Some(c"arrow_array"))?.cast();
    // SAFETY: capsules of these names hold these structures. Each is moved out and left marked as released.
    let (schema, array) =
        unsafe { (FFI_ArrowSchema::from_raw(schema.as_ptr()), FFI_ArrowArray::from_raw(array.as_ptr())) };
    if schema.release.is_none() || array.is_released() {
        return Err(value_error("the Arrow array has been read already"));
    }
    let Some(kind) = type_of_grids(&schema)? else { return Ok(None) };
    // SAFETY: the array came with this schema.
    unsafe { array_of(array, kind) }.map(|array| Some(vec![array]))
}

/// Arrow's own reader takes only streams of whole tables.
fn import_stream(capsule: &Bound<PyCapsule>) -> PyResult<Option<Vec<ArrayRef>>> {
    let pointer = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast();
    // SAFETY: a capsule of this name holds a stream. It is moved out and left marked as released.
    let mut stream = unsafe { FFI_ArrowArrayStream::from_raw(pointer.as_ptr()) };
    let (Some(get_schema), Some(get_next), Some(_)) = (stream.get_schema, stream.get_next, stream.release)
    else {
        return Err(value_error("the Arrow stream has been read already"));
    };
    let mut schema = FFI_ArrowSchema::empty();
    // SAFETY: this is the live stream's own callback, and it gets an empty schema to fill.
    let code = unsafe { get_schema(&mut stream, &mut schema) };
    check(code, &mut stream)?;
    let Some(kind) = type_of_grids(&schema)? else { return Ok(None) };

    let mut chunks = Vec::new();
    loop {
        let mut array = FFI_ArrowArray::empty();
        // SAFETY: as for the schema.
        let code = unsafe { get_next(&mut stream, &mut array) };
        check(code, &mut stream)?;
        if array.is_released() {
            return Ok(Some(chunks));
        }
        // SAFETY: every array of a stream has the type of its schema.
        chunks.push(unsafe { array_of(array, kind.clone()) }?);
    }
}

/// Fails in the stream's own words, unless its last call returned 0.
fn check(code: c_int, stream: &mut FFI_ArrowArrayStream) -> PyResult<()> {
    if code == 0 {
        return Ok(());
    }
    // SAFETY: the last call failed, so this one is allowed. It gives null, or text that lasts until the next.
    let text = stream.get_last_error.and_then(|get| unsafe {
        let text = get(stream);
        (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
    });
    Err(value_error(format!("cannot read the Arrow stream: {}", text.unwrap_or(format!("error {code}")))))
}

/// The schema's type, if it can hold grids. A tensor has the type of the lists that store it.
fn type_of_grids(schema: &FFI_ArrowSchema) -> PyResult<Option<DataType>> {
    let metadata = schema.metadata().map_err(value_error)?;
    if metadata.get("ARROW:extension:metadata").is_some_and(|json| is_permuted(json)) {
        return Err(PyTypeError::new_err("the tensors are stored permuted; pass column.to_numpy_ndarray()"));
    }
    Ok(match DataType::try_from(schema) {
        // Polars gives a column of nulls a buffer, which Arrow refuses.
        Err(_) | Ok(DataType::Null) => None,
        Ok(kind) => GridColumn::new(&new_empty_array(&kind)).and(Some(kind)),
    })
}

/// # Safety
///
/// `array` must be a live array of the C interface, of type `kind`.
unsafe fn array_of(array: FFI_ArrowArray, kind: DataType) -> PyResult<ArrayRef> {
    // Arrow would import an empty slice of strings with offsets that lie past its bytes.
    if array.is_empty() {
        return Ok(new_empty_array(&kind));
    }
    // SAFETY: the caller's promise.
    let data = unsafe { from_ffi_and_data_type(array, kind) }.map_err(value_error)?;
    data.validate().map_err(value_error)?;
    Ok(make_array(data))
}
