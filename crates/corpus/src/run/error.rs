//! Why a run ends early.

use crate::read::InputError;

/// An error displays as one line, which names the file if there is one.
pub type Result<T> = anyhow::Result<T>;

/// The run was stopped through its [`Cancel`](super::Cancel).
#[derive(Debug, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// An error that the caller can mend by changing an option.
pub fn usage(message: impl ToString) -> anyhow::Error {
    Usage(message.to_string()).into()
}

/// Whether an option must be given or changed, rather than input or output having failed.
pub fn is_usage(error: &anyhow::Error) -> bool {
    error.is::<Usage>() || error.downcast_ref().is_some_and(InputError::is_usage)
}
