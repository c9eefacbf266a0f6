//! Errors as Python's exceptions.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::str::FromStr;

use super::wording::Keywords;
use ninefold_corpus::ops::SpillError;
use ninefold_corpus::read::InputError;
use ninefold_corpus::reworded::first_cause;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

/// `OSError` or a subclass if the system failed, and `ValueError` for an option or for what a file holds.
pub(crate) fn exception(error: anyhow::Error, keywords: Keywords) -> PyErr {
    let of_input = error.downcast_ref().and_then(InputError::io_error);
    let of_spill = error.downcast_ref().map(|SpillError(cause)| cause);
    let cause = of_input.or(of_spill).or_else(|| error.chain().find_map(|cause| cause.downcast_ref()));
    let (cause, message) = (cause.map(first_cause), keywords.reword(&format!("{error:#}")));
    // Python chooses the subclass by the number.
    match (cause.and_then(io::Error::raw_os_error), cause.and_then(errno_of_kind)) {
        // A Windows error code is no errno. Given as `winerror`, Python finds the errno for it.
        (Some(code), _) if cfg!(windows) => PyOSError::new_err((0, message, None::<String>, code)),
        (Some(errno), _) | (_, Some(errno)) => PyOSError::new_err((errno, message)),
        (None, None) => PyValueError::new_err(message),
    }
}

/// Of some errors, such as those of temporary files, only the kind is known.
fn errno_of_kind(error: &io::Error) -> Option<i32> {
    match error.kind() {
        ErrorKind::NotFound => Some(libc::ENOENT),
        ErrorKind::PermissionDenied => Some(libc::EACCES),
        ErrorKind::NotADirectory => Some(libc::ENOTDIR),
        ErrorKind::IsADirectory => Some(libc::EISDIR),
        ErrorKind::StorageFull => Some(libc::ENOSPC),
        ErrorKind::ReadOnlyFilesystem => Some(libc::EROFS),
        _ => None,
    }
}

/// For a single puzzle, whose size is detected, or for an option: neither needs advice about the rules.
pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(Keywords::WithoutRules.reword(&error.to_string()))
}

pub(crate) fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}
