//! How a command ends.

use std::io::{self, Write};

use ninefold_corpus::run::is_usage;
pub(super) use ninefold_corpus::run::usage;
use ninefold_corpus::write::printable;

/// The end of a command that ran to completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    /// Exit code 0.
    Done,
    /// Exit code 1: a record was malformed, or a check failed.
    Flagged,
}

impl Exit {
    pub(super) fn flagged_if(flagged: bool) -> Self {
        if flagged { Self::Flagged } else { Self::Done }
    }
}

/// What each command returns. An error is printed as one line, and is exit code 3 unless it comes
/// from [`usage`].
pub(super) type Result<T = Exit> = anyhow::Result<T>;

/// Whether the reader of stdout has gone, as `head` does once it has enough.
pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Reports an error, if there is one, and returns the exit code.
pub(super) fn code(result: Result) -> u8 {
    let error = match result {
        Ok(Exit::Done) => return 0,
        Ok(Exit::Flagged) => return 1,
        Err(error) => error,
    };
    if let Some(clap) = error.downcast_ref::<clap::Error>() {
        let _ = clap.print();
        return if clap.use_stderr() { 2 } else { 0 };
    }
    if is_closed_pipe(&error) {
        return 0;
    }
    let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
    if is_usage(&error) { 2 } else { 3 }
}
