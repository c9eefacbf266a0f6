//! Jobs whose rows go to a file.

use std::fmt;
use std::path::Path;

use ninefold_corpus::ops::canon::Canon;
use ninefold_corpus::ops::minimize::Minimize;
use ninefold_corpus::ops::near::Near;
use ninefold_corpus::ops::rate::Rate;
use ninefold_corpus::ops::score::Score;
use ninefold_corpus::ops::shuffle::Shuffle;
use ninefold_corpus::ops::solve::Solve;
use ninefold_corpus::ops::trace::Trace;
use ninefold_corpus::ops::{Destination, Job, Needs, OutputFormat, TableRequest, TableRun};
use ninefold_corpus::run::{ChunkSize, Pass, Result, Totals};

/// Opens the inputs for a job.
pub(super) type Open<'a> = &'a dyn Fn(ChunkSize, Needs) -> Result<Pass>;

type Write = dyn FnOnce(Open, TableRequest) -> Result<Totals> + Send;

/// A job for [`Corpus::write`](super::Corpus::write), with its columns. Any job but a check converts into one.
///
/// ```
/// use ninefold::corpus::{Corpus, Solve, TableJob};
///
/// let folder = tempfile::tempdir()?;
/// let job = TableJob::from(Solve::new()).with_columns(["line", "status"]);
/// Corpus::file("data/sample.txt").write(job, folder.path().join("statuses.csv"))?;
/// assert!(std::fs::read_to_string(folder.path().join("statuses.csv"))?.starts_with("line,status\n1,unique\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TableJob {
    write: Box<Write>,
    columns: Vec<String>,
}

impl TableJob {
    /// Writes these columns, named as for `--columns`, rather than the job's default ones.
    #[must_use]
    pub fn with_columns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: names.into_iter().map(Into::into).collect(), ..self }
    }

    pub(super) fn run(self, open: Open, path: &Path) -> Result<Totals> {
        let request = TableRequest {
            destination: Destination::File(Some(path)),
            format: OutputFormat::resolve(None, Some(path), OutputFormat::CSV)?,
            columns: &self.columns,
            keep_columns: false,
        };
        (self.write)(open, request)
    }

    fn of<J: Job + Send>(mut job: J) -> Self {
        let write = move |open: Open, request: TableRequest| {
            let (totals, _, table) = TableRun::open(&mut job, request, open)?.run()?;
            table.commit()?;
            Ok(totals)
        };
        Self { write: Box::new(write), columns: Vec::new() }
    }
}

macro_rules! table_jobs {
    ($($job:ty),*) => {$(
        impl From<$job> for TableJob {
            fn from(job: $job) -> Self {
                Self::of(job)
            }
        }
    )*};
}

table_jobs!(Solve, Rate, Canon, Minimize, Near, Score, Shuffle, Trace);

impl fmt::Debug for TableJob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableJob").field("columns", &self.columns).finish_non_exhaustive()
    }
}
