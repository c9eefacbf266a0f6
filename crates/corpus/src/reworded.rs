//! An I/O error in our words, which still has the system's error behind it.

use std::io::{self, ErrorKind};

#[derive(Debug, thiserror::Error)]
#[error("{attempt}: {cause}")]
struct Reworded {
    attempt: String,
    cause: io::Error,
}

/// `cause`, after the words for what failed. Its kind is `Other`, so no caller takes it for one to handle.
pub(crate) fn reword(attempt: String, cause: io::Error) -> io::Error {
    reword_as(ErrorKind::Other, attempt, cause)
}

/// As [`reword`], with a kind that callers should see.
pub(crate) fn reword_as(kind: ErrorKind, attempt: String, cause: io::Error) -> io::Error {
    io::Error::new(kind, Reworded { attempt, cause })
}

/// The error as it was before any rewording.
pub fn first_cause(error: &io::Error) -> &io::Error {
    match error.get_ref().and_then(|inner| inner.downcast_ref::<Reworded>()) {
        Some(reworded) => first_cause(&reworded.cause),
        None => error,
    }
}
