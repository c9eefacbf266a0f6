//! Why a corpus could not be read to its end.

use std::fmt;

use ninefold_corpus::run::Cancelled;

/// Why a job stopped. It displays as one line, which names the file and the cause.
///
/// A damaged record is no error: it gets a row that says what is wrong.
///
/// ```
/// use ninefold::corpus::{Corpus, Solve};
///
/// let error = Corpus::file("missing.txt").solve(Solve::new()).next().unwrap().unwrap_err();
/// assert!(error.to_string().starts_with("missing.txt: "));
/// ```
pub struct Error(pub(super) anyhow::Error);

impl Error {
    /// Whether the job was stopped through its [`Cancel`](super::Cancel).
    pub fn is_cancelled(&self) -> bool {
        self.0.is::<Cancelled>()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

/// The same as its display, so that an error returned from `main` reads well.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
