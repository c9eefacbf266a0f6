//! What a job with a row for each record must say about itself.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::columns::{Columns, Key, Needs, OwnColumn};
use super::format::OutputFormat;
use super::tally::Tally;
use crate::read::{Record, Records};
use crate::run::{ChunkSize, Piece, Result};
use crate::write::{OutputValue, Repeats};

/// A job's options, and how it turns records into findings and findings into columns.
pub trait Job: Sync + Sized + 'static {
    /// Names one of the job's own columns.
    type Field: Copy + PartialEq + Sync;
    /// What the job finds out about a record: one row.
    type Finding<'a>;
    type Tally: Tally;
    /// What each thread keeps from chunk to chunk, such as a solver.
    type Worker;

    /// The job's columns, apart from `file`, `line` and `puzzle`, any of which it may replace.
    fn columns(&self) -> Vec<OwnColumn<Self::Field>>;

    /// The names of the columns that are written unless others are chosen, separated by commas.
    fn default_columns(&self) -> String;

    /// Adapts to the chosen columns before the pass, for example to skip work that none of them shows.
    fn prepare(&mut self, _columns: &mut Columns<Self::Field>) -> Result<()> {
        Ok(())
    }

    /// What the job itself needs of the reader, whichever columns are written.
    fn needs(&self) -> Needs {
        Needs::default()
    }

    /// The default suits a job that takes microseconds for a record.
    fn chunk_size(&self) -> ChunkSize {
        ChunkSize::QUICK
    }

    /// `stop` is set when the run has ended, so that a long search can give up.
    fn worker(&self, stop: Arc<AtomicBool>) -> Self::Worker;

    /// Works through one chunk, and adds its findings to `out` in order.
    fn work(
        &self,
        worker: &mut Self::Worker,
        records: &Records,
        tally: &mut Self::Tally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()>;

    fn value<'a>(
        &self,
        record: Record<'a>,
        finding: &'a Self::Finding<'a>,
        field: Self::Field,
    ) -> OutputValue<'a>;

    /// Writes a finding in a format that is not a table, for a job that offers one. `file` names the
    /// record's file if there are several.
    fn write_text(
        &self,
        _: OutputFormat,
        _file: Option<&str>,
        _: Record,
        _: &Self::Finding<'_>,
        _: &mut Vec<u8>,
    ) {
    }
}

/// Where the findings of one chunk go.
pub trait Findings<J: Job> {
    fn add<'a>(&mut self, record: Record<'a>, finding: &'a J::Finding<'a>);

    /// Passes on what has been added, if that is much. A job with any number of findings for a record calls
    /// this after each. It fails once the run has ended.
    fn make_room(&mut self) -> Result<()>;

    /// Which [piece](ChunkSize::in_pieces) of the chunk's work is to be done.
    fn piece(&self) -> Piece {
        Piece::WHOLE
    }

    /// The rows so far, if they are text and keep no field of the input. A job may then write rows there itself.
    fn text(&mut self) -> Option<&mut Vec<u8>> {
        None
    }

    /// Whether the rows are held column by column, and keep no field of the input.
    fn has_columns(&self) -> bool {
        false
    }

    /// Adds copies of the last row, if it [has columns](Self::has_columns), for the job to fill in.
    fn repeat(&mut self, _count: usize) -> Vec<(Key<J::Field>, Repeats<'_>)> {
        Vec::new()
    }

    /// As [`Self::add`]. Returns each column, with where its value ends in [`Self::text`].
    fn add_measured<'a>(
        &mut self,
        record: Record<'a>,
        finding: &'a J::Finding<'a>,
    ) -> Vec<(Key<J::Field>, usize)> {
        self.add(record, finding);
        Vec::new()
    }
}
