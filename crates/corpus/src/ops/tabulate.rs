//! Running a job into a table.

use std::mem;

use super::columns::{Columns, RowWriter};
use super::format::OutputFormat;
use super::job::{Findings, Job};
use super::tally::Tally;
use crate::read::{Record, Records};
use crate::run::{Pass, Result, Totals, Turn};
use crate::write::{Rows, Table, TableFormat, csv_field, json_string};

/// The columns called `names`, or else the job's default ones, and with `keep` the input's other fields too.
pub fn columns_of<J: Job>(
    job: &mut J,
    format: OutputFormat,
    names: &[String],
    keep: bool,
) -> Result<Columns<J::Field>> {
    let mut columns = Columns::new(format, names, keep, &job.default_columns(), &job.columns())?;
    job.prepare(&mut columns)?;
    Ok(columns)
}

/// Writes the job's findings to `table`, in input order. The columns must have been [fitted](Columns::fit).
pub fn tabulate<J: Job>(
    job: &J,
    mut pass: Pass,
    columns: &Columns<J::Field>,
    table: &mut Table,
) -> Result<(Totals, J::Tally)> {
    pass.share_work(table.backlog());
    let (blank, stop, mut total) = (table.rows(), pass.stop_flag(), J::Tally::default());
    let new_worker = || {
        let mut worker = job.worker(stop.clone());
        move |records: &Records, page: &mut Turn<Page<J::Tally>>| {
            let (writer, mut tally) = (columns.of_part(records.part())?, J::Tally::default());
            let file = columns.names_files().then(|| records.part().name());
            let row_start = row_start(columns.format(), file);
            let mut out = TableRows { job, columns, writer, file, row_start, page };
            job.work(&mut worker, records, &mut tally, &mut out)?;
            page.tally = Some(tally);
            Ok(())
        }
    };
    let new_page = || Page { rows: blank.clone(), tally: None };
    let totals = pass.run(new_page, new_worker, |page| {
        mem::take(&mut page.tally).into_iter().for_each(|tally| total.merge(tally));
        Ok(table.write(&mut page.rows)?)
    })?;
    Ok((totals, total))
}

/// What precedes the line number in a default row.
fn row_start(format: OutputFormat, file: Option<&str>) -> String {
    match (format, file) {
        (OutputFormat::Table(TableFormat::Jsonl), Some(file)) => {
            format!(r#"{{"file":{},"line":"#, json_string(file))
        }
        (OutputFormat::Table(TableFormat::Jsonl), None) => r#"{"line":"#.into(),
        _ => file.map(|file| csv_field(file) + ",").unwrap_or_default(),
    }
}

/// The rows made of one chunk, and once they are complete, what was counted in it.
struct Page<T> {
    rows: Rows,
    tally: Option<T>,
}

/// Turns the findings of one chunk into rows.
struct TableRows<'a, 'turn, 'line, J: Job> {
    job: &'a J,
    columns: &'a Columns<J::Field>,
    writer: RowWriter<'a, J::Field>,
    file: Option<&'a str>,
    row_start: String,
    page: &'a mut Turn<'turn, 'line, Page<J::Tally>>,
}

impl<J: Job> Findings<J> for TableRows<'_, '_, '_, J> {
    #[inline]
    fn add<'a>(&mut self, record: Record<'a>, finding: &'a J::Finding<'a>) {
        let (format, rows) = (self.columns.format(), &mut self.page.rows);
        if format.is_table() {
            self.writer.row(rows, record, |field| self.job.value(record, finding, field));
        } else {
            self.job.write_text(format, self.file, record, finding, rows.text());
        }
    }

    #[inline]
    fn make_room(&mut self) -> Result<()> {
        if self.page.rows.is_full() { self.page.flush() } else { Ok(()) }
    }

    fn default_rows(&mut self) -> Option<(TableFormat, &mut Vec<u8>, &[u8])> {
        let OutputFormat::Table(format @ (TableFormat::Csv | TableFormat::Jsonl)) = self.columns.format()
        else {
            return None;
        };
        self.columns.is_default().then(|| (format, self.page.rows.text(), self.row_start.as_bytes()))
    }
}
