//! Errors as Python's exceptions.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::str::FromStr;

use ninefold_corpus::ops::SpillError;
use ninefold_corpus::read::InputError;
use ninefold_corpus::reworded::first_cause;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

/// `OSError` or a subclass if the system failed, and `ValueError` for an option or for what a file holds.
pub(crate) fn exception(error: anyhow::Error) -> PyErr {
    let of_input = error.downcast_ref().and_then(InputError::io_error);
    let of_spill = error.downcast_ref().map(|SpillError(cause)| cause);
    let cause = of_input.or(of_spill).or_else(|| error.chain().find_map(|cause| cause.downcast_ref()));
    match cause.map(first_cause).and_then(errno_of) {
        // Python chooses the subclass by the number.
        Some(number) => PyOSError::new_err((number, format!("{error:#}"))),
        None => value_error(format_args!("{error:#}")),
    }
}

/// The system's number for an error. Of some, such as those of temporary files, only the kind is known.
fn errno_of(error: &io::Error) -> Option<i32> {
    error.raw_os_error().or(match error.kind() {
        ErrorKind::NotFound => Some(libc::ENOENT),
        ErrorKind::PermissionDenied => Some(libc::EACCES),
        ErrorKind::NotADirectory => Some(libc::ENOTDIR),
        ErrorKind::IsADirectory => Some(libc::EISDIR),
        ErrorKind::StorageFull => Some(libc::ENOSPC),
        ErrorKind::ReadOnlyFilesystem => Some(libc::EROFS),
        _ => None,
    })
}

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub(crate) fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}
