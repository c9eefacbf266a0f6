//! Errors as Python's exceptions.

use std::fmt::Display;
use std::io;
use std::str::FromStr;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use ninefold_corpus::read::InputError;

/// `OSError` or a subclass if the system failed, and `ValueError` for an option or for what a file holds.
pub(crate) fn exception(error: anyhow::Error) -> PyErr {
    let of_input = error.downcast_ref().and_then(InputError::io_error);
    let cause = of_input.or_else(|| error.chain().find_map(|cause| cause.downcast_ref()));
    match cause.and_then(io::Error::raw_os_error) {
        Some(number) => PyOSError::new_err((number, format!("{error:#}"))),
        None => value_error(format_args!("{error:#}")),
    }
}

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub(crate) fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}
