//! Why reading failed.

use std::io;

use super::printable::printable;

/// Why an input could not be read. It displays as one line that starts with the input's name.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {failure}")]
pub struct InputError {
    name: String,
    failure: Failure,
}

impl InputError {
    /// The error of the system or of a decompressor, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        if let Failure::Io(error) = &self.failure { Some(error) } else { None }
    }

    /// Whether a flag must be given or changed (exit code 2), rather than the input having failed (3).
    pub fn is_usage(&self) -> bool {
        matches!(self.failure, Failure::Usage(_) | Failure::OnlySolutions(_))
    }
}

/// An [`InputError`] that does not know its input's name yet.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{}", describe(.0))]
    Io(#[from] io::Error),
    /// A flag must choose, or chose what is not there.
    #[error("{0}")]
    Usage(String),
    /// It has solutions, and no puzzles.
    #[error("{0}")]
    OnlySolutions(String),
    /// It is whole, but holds something other than puzzles.
    #[error("{0}")]
    Foreign(String),
    #[error("{0}")]
    Unreadable(String),
}

impl Failure {
    pub(crate) fn of(self, name: &str) -> InputError {
        InputError { name: printable(name).into(), failure: self }
    }
}

/// The system's words for an error, on one line and without its number.
fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    printable(text.split(" (os error ").next().unwrap_or(&text)).into()
}
