//! Reading a Python object's bytes without holding the GIL.
#![allow(unsafe_code)]

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The bytes of a NumPy array or an Arrow buffer, which stay in place while this lives.
pub(crate) struct Memory(PyUntypedBuffer);

impl Memory {
    pub(crate) fn of(object: &Bound<PyAny>) -> PyResult<Self> {
        let buffer = PyUntypedBuffer::get(object)?;
        if !buffer.is_c_contiguous() {
            return Err(PyValueError::new_err("the buffer is not contiguous"));
        }
        Ok(Self(buffer))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        if self.0.len_bytes() == 0 {
            return &[];
        }
        // SAFETY: the buffer is contiguous and this long, and its owner may neither move nor free it
        // until it is released. As with NumPy's own functions, the caller must not write to it from
        // another thread meanwhile; the manual says so.
        unsafe { std::slice::from_raw_parts(self.0.buf_ptr().cast(), self.0.len_bytes()) }
    }
}
