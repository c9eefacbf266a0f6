//! What to read, and how to run.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::Error;
use super::jobs::RowJob;
use super::row::{Checked, Judged, Rated, Solved};
use super::rows::Rows;
use super::table_job::TableJob;
use ninefold_core::geometry::{Geometry, Variant};
use ninefold_core::grid::Grid;
use ninefold_corpus::ops::audit::{Audit, AuditReport};
use ninefold_corpus::ops::check::Check;
use ninefold_corpus::ops::dedupe::Dedupe;
use ninefold_corpus::ops::rate::Rate;
use ninefold_corpus::ops::score::Score;
use ninefold_corpus::ops::solve::Solve;
use ninefold_corpus::ops::split::Split;
use ninefold_corpus::ops::{Needs, Outputs};
use ninefold_corpus::read::{ReadOptions, RuleChoice, Source, encoding_named};
use ninefold_corpus::run::{Cancel, ChunkSize, Pass, Progress, Runner, Totals, thread_count, usage};

/// Puzzles in files of any layout, or in memory. Nothing is read until a job is started, and each job reads
/// them anew.
///
/// ```
/// use ninefold::Status;
/// use ninefold::corpus::{Corpus, Solve};
///
/// let corpus = Corpus::file("data/sample.txt").with_threads(2);
/// let rows = corpus.solve(Solve::new()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(rows[0].status(), Some(Status::Unique));
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone)]
pub struct Corpus {
    sources: Vec<Source>,
    options: ReadOptions,
    threads: Option<usize>,
    cancel: Cancel,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Corpus {
    /// The puzzles of one file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::files([path])
    }

    /// The puzzles of several files, one after another.
    pub fn files(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self::of(paths.into_iter().map(|path| Source::File(path.into())).collect())
    }

    /// Puzzles in memory.
    pub fn grids(puzzles: impl Into<Vec<Grid>>) -> Self {
        Self::of(vec![Source::Rows(Arc::new(puzzles.into()))])
    }

    fn of(sources: Vec<Source>) -> Self {
        Self {
            sources,
            options: ReadOptions::default(),
            threads: None,
            cancel: Cancel::new(),
            on_progress: None,
        }
    }

    /// Takes puzzles from this column: its name, or its number from 1.
    #[must_use]
    pub fn with_puzzle_column(mut self, column: impl ToString) -> Self {
        self.options.puzzle_column = Some(column.to_string());
        self
    }

    /// Takes stated solutions from this column: its name, or its number from 1.
    #[must_use]
    pub fn with_solution_column(mut self, column: impl ToString) -> Self {
        self.options.solution_column = Some(column.to_string());
        self
    }

    /// Reads `.npy` files whose cells have `offset` added: 1 for sets that store digit + 1.
    #[must_use]
    pub fn with_offset(mut self, offset: u8) -> Self {
        self.options.offset = offset;
        self
    }

    /// Holds every puzzle to these rules. Without them, each file's size is detected, and has its default boxes.
    ///
    /// ```
    /// use ninefold::corpus::{Corpus, Solve};
    /// use ninefold::geometry::{Geometry, Variant};
    ///
    /// let x = Geometry::classic().with_variant(Variant::X)?;
    /// let row = Corpus::grids([ninefold::Grid::EMPTY]).with_geometry(&x).solve(Solve::new()).next().unwrap()?;
    /// assert!(x.solves(row.solution_cells().unwrap(), row.puzzle_cells().unwrap()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_geometry(self, geometry: &Geometry) -> Self {
        Self { options: ReadOptions { rules: geometry.into(), ..self.options }, ..self }
    }

    /// Takes each puzzle's jigsaw regions from this column, and adds `variants` to them.
    #[must_use]
    pub fn with_region_column(self, column: impl ToString, variants: &[Variant]) -> Self {
        let (region_column, variants) = (Some(column.to_string()), Some(variants.to_vec()));
        let rules = RuleChoice { region_column, variants, ..RuleChoice::default() };
        Self { options: ReadOptions { rules, ..self.options }, ..self }
    }

    /// Lets each record have a size of its own.
    #[must_use]
    pub fn with_any_size(mut self) -> Self {
        self.options.rules.is_any_size = true;
        self
    }

    /// Decodes texts that have no byte-order mark from an encoding such as `windows-1252`.
    pub fn with_encoding(mut self, label: &str) -> Result<Self, Error> {
        self.options.encoding = Some(encoding_named(label).map_err(|cause| Error(usage(cause)))?);
        Ok(self)
    }

    /// Uses this many threads, rather than one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Lets another thread stop the jobs on this corpus. Dropping a job's [`Rows`] stops it too.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Has `report` called after every few thousand records, on one of the job's threads.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(report)), ..self }
    }

    /// Solves each puzzle, as `ninefold solve` does.
    pub fn solve(&self, job: Solve) -> Rows<Solved> {
        self.start(job)
    }

    /// Checks each record, as `ninefold check` does, but gives a row for those that pass too. The last item
    /// is an error if the corpus fails as a whole, for example because it has no records.
    pub fn check(&self, job: Check) -> Rows<Checked> {
        self.start(job.listing_passes())
    }

    /// Rates each puzzle, as `ninefold rate` does.
    pub fn rate(&self, job: Rate) -> Rows<Rated> {
        self.start(job)
    }

    /// Judges the answer beside each puzzle, as `ninefold score` does.
    /// [`with_solution_column`](Self::with_solution_column) names the column of the answers.
    pub fn score(&self, job: Score) -> Rows<Judged> {
        self.start(job)
    }

    /// Writes a job's table as its command does with `-o`: whole or not at all, in the format that the name
    /// implies, or else as CSV.
    ///
    /// ```
    /// use ninefold::corpus::{Corpus, Shuffle};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let job = Shuffle::new(7).with_copies(10);
    /// let totals = Corpus::file("data/sample.txt").write(job, folder.path().join("copies.jsonl.gz"))?;
    /// assert_eq!(totals.records(), 100);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(&self, job: impl Into<TableJob>, path: impl AsRef<Path>) -> Result<Totals, Error> {
        job.into().run(&|size, needs| self.open(size, needs), path.as_ref()).map_err(Error)
    }

    /// Copies the first record of each class to a file, as `ninefold dedupe` does, and tells how many it kept.
    pub fn dedupe(&self, job: Dedupe, path: impl AsRef<Path>) -> Result<u64, Error> {
        let dedupe = || {
            let pass = self.open(Dedupe::CHUNK_SIZE, Needs::ALL)?;
            let mut kept = Outputs::new(pass.sources()).copies(Some(path.as_ref()))?;
            let (_, tally) = job.run(pass, Some(&mut kept), None)?;
            kept.close()?.commit()?;
            Ok(tally.kept)
        };
        dedupe().map_err(Error)
    }

    /// Copies each record to the file of one part, as `ninefold split` does, and tells how many each part got.
    /// A part's name takes the place of `{}` in `pattern`.
    pub fn split(&self, job: Split, pattern: impl AsRef<Path>) -> Result<Vec<u64>, Error> {
        let split = || {
            let pass = self.open(Split::CHUNK_SIZE, Split::NEEDS)?;
            let files = job.open(&mut Outputs::new(pass.sources()), pattern.as_ref())?;
            Ok(job.run(pass, files)?.1.assignment.counts[..job.parts.names().len()].to_vec())
        };
        split().map_err(Error)
    }

    /// Surveys the corpus, as `ninefold audit` does.
    pub fn audit(&self, job: Audit) -> Result<AuditReport, Error> {
        let audit = || Ok(job.run(self.open(Audit::CHUNK_SIZE, Audit::NEEDS)?)?.1);
        audit().map_err(Error)
    }

    fn start<J: RowJob>(&self, job: J) -> Rows<J::Own> {
        let pass =
            self.open(job.chunk_size(), job.needs() | Needs { line_numbers: true, ..Needs::default() });
        Rows::start(job, pass)
    }

    fn open(&self, size: ChunkSize, needs: Needs) -> ninefold_corpus::run::Result<Pass> {
        let runner = Runner::new(thread_count(self.threads), &self.cancel);
        let mut pass =
            Pass::open(self.sources.clone(), needs.applied_to(self.options.clone()), size, runner)?;
        if let Some(report) = self.on_progress.clone() {
            pass.on_progress(move |so_far| report(so_far));
        }
        Ok(pass)
    }
}

impl fmt::Debug for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Corpus").field("sources", &self.sources).finish_non_exhaustive()
    }
}
