//! A running job, whose rows Python takes as they come.

use std::io;
use std::sync::Arc;

use arrow_array::RecordBatch;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::lists::{SolutionChunks, extend_list};
use super::request::Request;
use super::threads::{Background, Next};
use super::wording::Keywords;
use ninefold_corpus::ops::{Destination, Job, OutputFormat, TableRequest, TableRun};
use ninefold_corpus::run::{Cancel, Result, Totals};
use ninefold_corpus::write::{ColumnType, OutputColumn, TableWriter};

/// Consecutive rows of a job's table.
struct Batch {
    /// Unlike Arrow's schema, it tells grids from other text.
    header: Arc<[OutputColumn]>,
    rows: RecordBatch,
}

/// The rows of a job. Threads work a bounded way ahead of it, and stop when it is closed or dropped.
#[pyclass(module = "ninefold._native")]
pub(crate) struct Stream {
    /// `None` once the job has ended.
    job: Option<Background<Batch, Ending>>,
    /// The rows that came last, without those that have been taken.
    current: Option<Batch>,
    keywords: Keywords,
    /// What the command's summary would say of the inputs, once the job has ended.
    #[pyo3(get)]
    notes: Vec<String>,
    /// How many records were malformed, once the job has ended.
    #[pyo3(get)]
    malformed: u64,
    /// The place and the cause of the first.
    #[pyo3(get)]
    first_fault: Option<String>,
    /// The size of the puzzles, once a job that has a row for each has ended.
    #[pyo3(get)]
    size: Option<usize>,
}

/// What Python is told of a finished job, beside its rows.
#[derive(Default)]
pub(crate) struct Ending {
    notes: Vec<String>,
    malformed: u64,
    first_fault: Option<String>,
    size: Option<usize>,
}

impl From<Totals> for Ending {
    fn from(totals: Totals) -> Self {
        let first_fault = totals.faults.first().map(|(place, fault)| format!("{place}: malformed: {fault}"));
        Self { notes: totals.notes, malformed: totals.malformed, first_fault, size: None }
    }
}

/// Starts the table, with this header, that a job's rows go to. The job finishes it.
pub(crate) type StartTable<'a> = &'a dyn Fn(&[OutputColumn]) -> io::Result<TableWriter>;

impl Stream {
    /// Starts a job that has a row for each record.
    pub(crate) fn of(job: impl Job + Send, request: Request) -> PyResult<Self> {
        Self::concluding(job, request, |_| Ok(Vec::new()))
    }

    /// As [`Self::of`]. `conclude` judges the input as a whole: it fails the job, or adds to the notes.
    pub(crate) fn concluding<J: Job + Send>(
        mut job: J,
        request: Request,
        conclude: impl FnOnce(J::Tally) -> Result<Vec<String>> + Send + 'static,
    ) -> PyResult<Self> {
        let keywords = if job.needs().any_rules { Keywords::WithRules } else { Keywords::WithoutRules };
        Self::start(keywords, move |cancel, start_table| {
            let names = request.columns.clone();
            let wanted = TableRequest {
                destination: Destination::Memory {
                    start: start_table,
                    is_exact: !names.is_empty() && !request.has_default_columns,
                },
                format: OutputFormat::CSV,
                columns: &names,
                keep_columns: request.keep_columns,
            };
            let open = |size, needs| request.open(needs, size, cancel);
            let mut run = TableRun::open(&mut job, wanted, open)?;
            let size = Some(run.pass.puzzle_size()?);
            let (mut totals, tally, table) = run.run()?;
            totals.notes.extend(conclude(tally)?);
            table.commit()?;
            Ok(Ending { size, ..totals.into() })
        })
    }

    /// Starts any work that fills one table.
    pub(crate) fn start(
        keywords: Keywords,
        work: impl FnOnce(&Cancel, StartTable) -> Result<Ending> + Send + 'static,
    ) -> PyResult<Self> {
        let job = Background::start(|cancel, sender| {
            work(cancel, &|columns| {
                let (sender, header) = (sender.clone(), Arc::<[OutputColumn]>::from(columns));
                let send =
                    move |rows| sender.send(Batch { header: header.clone(), rows }).map_err(io::Error::other);
                TableWriter::in_memory(columns, send)
            })
        })?;
        Ok(Self {
            job: Some(job),
            current: None,
            keywords,
            notes: Vec::new(),
            malformed: 0,
            first_fault: None,
            size: None,
        })
    }

    /// Waits for more rows, and returns whether there are any.
    fn advance(&mut self, py: Python) -> PyResult<bool> {
        let Some(mut job) = self.job.take() else { return Ok(false) };
        match job.next(py, self.keywords)? {
            Next::Item(batch) => (self.job, self.current) = (Some(job), Some(batch)),
            Next::End(end) => {
                self.notes = end.notes.iter().map(|note| self.keywords.reword(note)).collect();
                self.first_fault = end.first_fault.map(|fault| self.keywords.reword(&fault));
                (self.malformed, self.size) = (end.malformed, end.size);
            }
        }
        Ok(self.job.is_some())
    }
}

#[pymethods]
impl Stream {
    /// The name and the type of each column.
    fn header(&mut self, py: Python) -> PyResult<Vec<(String, &'static str)>> {
        if self.current.is_none() {
            self.advance(py)?;
        }
        let type_name = |kind| match kind {
            ColumnType::Integer => "integer",
            ColumnType::Decimal => "decimal",
            ColumnType::Grid => "grid",
            ColumnType::Text | ColumnType::Word => "text",
        };
        let columns = self.current.iter().flat_map(|batch| batch.header.iter());
        Ok(columns.map(|column| (column.name.clone(), type_name(column.kind))).collect())
    }

    /// Appends up to `most` rows to `columns`, and returns how many there were. Each is a list, or
    /// [`SolutionChunks`].
    fn fill(&mut self, py: Python, columns: Vec<Bound<PyAny>>, most: usize) -> PyResult<usize> {
        let mut filled = 0;
        loop {
            if let Some(Batch { header, rows }) = &mut self.current {
                let count = rows.num_rows().min(most - filled);
                for ((target, array), column) in columns.iter().zip(rows.columns()).zip(header.iter()) {
                    let mut array = array.slice(0, count);
                    // An input's own column of that name is renamed.
                    if column.name == "detail" {
                        array = self.keywords.reword_array(array);
                    }
                    match target.cast::<PyList>() {
                        Ok(list) => extend_list(list, &array, column.kind)?,
                        Err(_) => target.cast::<SolutionChunks>()?.borrow_mut().chunks.push(array),
                    }
                }
                *rows = rows.slice(count, rows.num_rows() - count);
                filled += count;
            }
            if filled == most || !self.advance(py)? {
                return Ok(filled);
            }
        }
    }

    /// Whether the job is under way in a process that this one was forked from.
    #[getter]
    fn is_inherited(&self) -> bool {
        self.job.as_ref().is_some_and(Background::is_inherited)
    }

    /// Stops the job.
    fn close(&mut self, py: Python) {
        py.detach(|| drop(self.job.take()));
    }
}
