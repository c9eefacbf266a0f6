//! `canon`: each puzzle's canonical form.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::classes::{Form, Unclassed};
use super::columns::OwnColumn;
use super::format::OutputFormat;
use super::job::{Findings, Job};
use super::tally::Counts;
use crate::read::{Record, Records};
use crate::run::{ChunkSize, Result};
use crate::write::{ColumnType, Value};

/// Finds each puzzle's [canonical form](crate::canon::canonical), for [`Corpus::write`](crate::corpus::Corpus::write).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Canon;

impl Canon {
    /// As `ninefold canon` does.
    pub fn new() -> Self {
        Self
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CanonField {
    Canonical,
    Detail,
}

impl Job for Canon {
    type Field = CanonField;
    type Finding<'a> = std::result::Result<Form, Unclassed>;
    /// The records that have no form, by their status.
    type Tally = Counts;
    type Worker = ();

    fn columns(&self) -> Vec<OwnColumn<CanonField>> {
        vec![
            ("canonical", ColumnType::Grid, CanonField::Canonical),
            ("detail", ColumnType::Text, CanonField::Detail),
        ]
    }

    fn default_columns(&self) -> String {
        "line,puzzle,canonical".into()
    }

    fn chunk_size(&self) -> ChunkSize {
        ChunkSize::QUICK
    }

    fn worker(&self, _: Arc<AtomicBool>) {}

    fn work(
        &self,
        (): &mut (),
        records: &Records,
        tally: &mut Counts,
        out: &mut impl Findings<Self>,
    ) -> Result<()> {
        for record in records.iter() {
            let form = Form::of(record.puzzle()).map(|form| form.canonical());
            if let Err(unclassed) = &form {
                tally.add(unclassed.name(), 1);
            }
            out.add(record, &form);
        }
        Ok(())
    }

    fn value<'a>(&self, _: Record<'a>, form: &'a Self::Finding<'a>, field: CanonField) -> Value<'a> {
        match (field, form) {
            (CanonField::Canonical, Ok(Form::Grid(grid))) => Value::Grid(grid),
            (CanonField::Canonical, Ok(Form::Marks(marks))) => Value::Marks(marks),
            (CanonField::Detail, Err(unclassed)) => Value::Display(unclassed),
            _ => Value::Empty,
        }
    }

    fn write_text(
        &self,
        _: OutputFormat,
        _: Option<&str>,
        record: Record,
        form: &Self::Finding<'_>,
        out: &mut Vec<u8>,
    ) {
        self.value(record, form, CanonField::Canonical).write_bare(out);
        out.push(b'\n');
    }
}
