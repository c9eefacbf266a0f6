//! Why reading failed.

use std::io;

use crate::read::layout::{FaultCause, Refusal, Stop, printable};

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
pub(super) enum Failure {
    #[error("{}", describe(.0))]
    Io(#[from] io::Error),
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    OnlySolutions(String),
    /// It is whole, but holds something other than puzzles.
    #[error("{0}")]
    Foreign(String),
    #[error("{0}")]
    Unreadable(String),
}

impl Failure {
    pub(super) fn of(self, name: &str) -> InputError {
        InputError { name: printable(name).into(), failure: self }
    }

    /// The failure for a record that reading cannot go on from.
    pub(super) fn of_stop(stop: Stop, line: u64) -> Self {
        Self::Unreadable(match stop {
            Stop::TooLong => format!("line {line}: the record is longer than the limit of 1 MiB"),
            Stop::TooDeep => format!("line {line}: the JSON nests more than 64 deep"),
            Stop::OtherRules(rules) => FaultCause::OtherRules(rules).to_string(),
            Stop::End | Stop::More => "the file changed while it was being read".into(),
        })
    }

    /// The failure for a text that starts with `bytes`, and whose layout was not settled.
    pub(super) fn of_refusal(refusal: Refusal, bytes: &[u8]) -> Self {
        match refusal {
            Refusal::Usage(message) => Self::Usage(message),
            Refusal::OnlySolutions(message) => Self::OnlySolutions(message),
            Refusal::NoPuzzles(message) => Self::Foreign(message),
            Refusal::Unsupported(message) => Self::Unreadable(message),
            Refusal::Binary if bytes.get(257..262) == Some(b"ustar") => {
                Self::Foreign("it is a tar archive; unpack it first, or pipe it through `tar -xO`".into())
            }
            Refusal::Binary => Self::Foreign("it is a binary file, not text with puzzles".into()),
            Refusal::Stopped(stop) => Self::of_stop(stop, 1),
            Refusal::More => Self::of_stop(Stop::More, 1),
        }
    }
}

/// The system's words for an error, on one line and without its number.
fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    printable(text.split(" (os error ").next().unwrap_or(&text)).into()
}
