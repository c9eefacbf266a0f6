//! Running a job into a table: the steps that the command, Rust programs and Python share.

use std::any::Any;
use std::io::{self, Write};
use std::path::Path;

use super::columns::{Columns, Key, Needs, RowWriter};
use super::format::OutputFormat;
use super::job::{Findings, Job};
use super::outputs::{Outputs, start_table};
use super::stated_rules::comment;
use super::tally::Tally;
use crate::read::{Record, Records};
use crate::run::{ChunkSize, Pass, Piece, Result, Totals, Turn};
use crate::write::{Closed, EncodedRows, OutputColumn, Repeats, TableWriter};

/// The table that a job is to write.
pub struct TableRequest<'a> {
    pub destination: Destination<'a>,
    pub format: OutputFormat,
    /// The names of the columns. None stands for the job's default ones.
    pub columns: &'a [String],
    /// Whether the input's other fields follow them.
    pub keep_columns: bool,
}

pub enum Destination<'a> {
    /// `None` is stdout.
    File(Option<&'a Path>),
    Memory {
        /// Starts a table with this header.
        start: &'a dyn Fn(&[OutputColumn]) -> io::Result<TableWriter>,
        /// Whether the caller chose the columns, and so gets no others for the rules.
        is_exact: bool,
    },
}

/// A job whose inputs are open and whose table is started.
pub struct TableRun<'a, J: Job> {
    pub job: &'a J,
    pub pass: Pass,
    /// Opens further outputs.
    pub outputs: Outputs,
    pub(crate) columns: Columns<J::Field>,
    pub(crate) table: TableWriter,
}

impl<'a, J: Job> TableRun<'a, J> {
    /// Chooses the columns, has `open` open the inputs for them, and writes the header.
    pub fn open(
        job: &'a mut J,
        request: TableRequest,
        open: impl FnOnce(ChunkSize, Needs) -> Result<Pass>,
    ) -> Result<Self> {
        let TableRequest { destination, format, columns, keep_columns } = request;
        let mut columns =
            Columns::new(format, columns, keep_columns, &job.default_columns(), &job.columns())?;
        job.prepare(&mut columns)?;
        let mut pass = open(job.chunk_size(), job.needs() | columns.needs())?;
        let mut outputs = Outputs::new(pass.sources());
        let table = match destination {
            Destination::File(path) => {
                // Fitting may wait for a pipe, so an output that cannot be written is reported first.
                let mut output = outputs.for_table(path, format)?;
                columns.fit(&mut pass, false)?;
                output.write_all(columns.comment().as_bytes())?;
                start_table(output, format, columns.header())?
            }
            Destination::Memory { start, is_exact } => {
                columns.fit(&mut pass, is_exact)?;
                start(columns.header())?
            }
        };
        Ok(Self { job, pass, outputs, columns, table })
    }

    pub fn format(&self) -> OutputFormat {
        self.columns.format()
    }

    /// Writes the job's findings in input order. The table takes its name once the caller commits it.
    pub fn run(self) -> Result<(Totals, J::Tally, Closed)> {
        let Self { job, pass, columns, mut table, .. } = self;
        let (stop, columns, mut total) = (pass.stop_flag(), &columns, J::Tally::default());
        let new_worker = || -> RowWorker {
            let mut worker = job.worker(stop.clone());
            Box::new(move |records, piece, page| {
                let (writer, mut tally) = (columns.of_records(records)?, J::Tally::default());
                let file = columns.names_files().then(|| records.part().name());
                let has_kept_values = writer.has_kept_values(records);
                let mut out = TableRows { job, columns, writer, has_kept_values, file, piece, page };
                job.work(&mut worker, records, &mut tally, &mut out)?;
                page.tally = Some(Box::new(tally));
                Ok(())
            })
        };
        let mut merge = |tally: AnyTally| total.merge(*tally.downcast().expect("this job's worker made it"));
        let mut totals = write_pages(pass, &mut table, &new_worker, &mut merge)?;
        totals.notes.extend(columns.note());
        Ok((totals, total, table.close()?))
    }
}

/// Fills the page of one chunk.
type RowWorker<'a> = Box<dyn FnMut(&Records, Piece, &mut Turn<Page>) -> Result<()> + 'a>;

type AnyTally = Box<dyn Any + Send>;

/// The parallel loop. It does not know the job's type, so that it is compiled once rather than for each job.
fn write_pages<'a>(
    mut pass: Pass,
    table: &mut TableWriter,
    new_worker: &(dyn Fn() -> RowWorker<'a> + Sync),
    merge: &mut (dyn FnMut(AnyTally) + Send),
) -> Result<Totals> {
    pass.share_work(table.backlog());
    let blank = table.rows();
    let new_page = || Page { rows: blank.clone(), tally: None };
    pass.run_in_pieces(new_page, new_worker, |page| {
        if let Some(tally) = page.tally.take() {
            merge(tally);
        }
        Ok(table.write(&mut page.rows)?)
    })
}

/// The rows made of one chunk, and once they are complete, what was counted in it.
struct Page {
    rows: EncodedRows,
    tally: Option<AnyTally>,
}

/// Turns the findings of one chunk into rows.
struct TableRows<'a, 'turn, 'line, J: Job> {
    job: &'a J,
    columns: &'a Columns<J::Field>,
    writer: RowWriter<'a, J::Field>,
    has_kept_values: bool,
    file: Option<&'a str>,
    piece: Piece,
    page: &'a mut Turn<'turn, 'line, Page>,
}

impl<J: Job> Findings<J> for TableRows<'_, '_, '_, J> {
    #[inline]
    fn add<'a>(&mut self, record: Record<'a>, finding: &'a J::Finding<'a>) {
        let (format, rows) = (self.columns.format(), &mut self.page.rows);
        if format.is_table() {
            self.writer.row(rows, record, |field| self.job.value(record, finding, field));
        } else {
            if format == OutputFormat::Grid
                && let Ok(puzzle) = record.puzzle()
                && let Some(flags) = self.columns.other_flags(puzzle.geometry())
            {
                rows.text().extend(comment(&flags).bytes());
            }
            self.job.write_text(format, self.file, record, finding, rows.text());
        }
    }

    #[inline]
    fn make_room(&mut self) -> Result<()> {
        if self.page.rows.is_full() { self.page.flush() } else { Ok(()) }
    }

    fn piece(&self) -> Piece {
        self.piece
    }

    fn text(&mut self) -> Option<&mut Vec<u8>> {
        let is_text_table = self.columns.format().is_table() && self.page.rows.is_text();
        (is_text_table && !self.has_kept_values).then(|| self.page.rows.text())
    }

    fn has_columns(&self) -> bool {
        self.page.rows.is_columns() && !self.has_kept_values
    }

    fn repeat(&mut self, count: usize) -> Vec<(Key<J::Field>, Repeats<'_>)> {
        self.writer.keys.iter().copied().zip(self.page.rows.repeat(count)).collect()
    }

    fn add_measured<'a>(
        &mut self,
        record: Record<'a>,
        finding: &'a J::Finding<'a>,
    ) -> Vec<(Key<J::Field>, usize)> {
        self.writer.measured_row(&mut self.page.rows, record, |field| self.job.value(record, finding, field))
    }
}
