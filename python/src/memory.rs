//! A NumPy array as an Arrow array, over the same memory.
#![allow(unsafe_code)]

use std::panic::AssertUnwindSafe;
use std::ptr::NonNull;
use std::sync::Arc;

use arrow_array::{ArrayRef, FixedSizeListArray, make_array};
use arrow_buffer::Buffer;
use arrow_data::ArrayData;
use arrow_schema::{DataType, Field};
use pyo3::buffer::PyUntypedBuffer;
use pyo3::prelude::*;

use super::error::{parse, value_error};

/// The rows of a contiguous array of numbers, each a list of `cells`. `kind` names their type, as in `UInt8`.
pub(crate) fn rows_of_numbers(object: &Bound<PyAny>, kind: &str, cells: u16) -> PyResult<ArrayRef> {
    let kind: DataType = parse(kind)?;
    let width = kind.primitive_width().ok_or_else(|| value_error("the array does not hold numbers"))?;
    let (bytes, field) = (share_bytes(object)?, Field::new_list_field(kind.clone(), false));
    let numbers = ArrayData::builder(kind).len(bytes.len() / width).add_buffer(bytes).align_buffers(true);
    let numbers = make_array(numbers.build().map_err(value_error)?);
    let rows = FixedSizeListArray::try_new(Arc::new(field), cells.into(), numbers, None);
    Ok(Arc::new(rows.map_err(value_error)?))
}

fn share_bytes(object: &Bound<PyAny>) -> PyResult<Buffer> {
    let view = PyUntypedBuffer::get(object)?;
    if !view.is_c_contiguous() {
        return Err(value_error("the array is not contiguous"));
    }
    let Some(start) = NonNull::new(view.buf_ptr().cast()) else { return Ok(Buffer::default()) };
    // SAFETY: the view is contiguous and this long, and its owner may neither move nor free it until
    // the buffer releases it. As with NumPy's own functions, the caller must not write to it from
    // another thread meanwhile; the manual says so.
    Ok(unsafe { Buffer::from_custom_allocation(start, view.len_bytes(), Arc::new(AssertUnwindSafe(view))) })
}
