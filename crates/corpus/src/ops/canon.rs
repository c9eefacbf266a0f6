//! `canon`: each puzzle's canonical form.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::classes::{Unclassed, require_canonical_forms, sound_puzzle};
use super::columns::{Needs, OwnColumn};
use super::format::OutputFormat;
use super::job::{Findings, Job};
use super::tally::Counts;
use crate::read::{Record, Records};
use crate::run::Result;
use crate::write::{ColumnType, OutputValue};
use ninefold_core::any_rules::{AnyCanonicalizer, AnyPuzzle};

/// Finds each puzzle's [canonical form](ninefold_core::canon::canonical), for `Corpus::write`.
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
pub enum CanonField {
    Canonical,
    Detail,
}

impl Job for Canon {
    type Field = CanonField;
    type Finding<'a> = std::result::Result<AnyPuzzle<'a>, Unclassed>;
    /// The records that have no form, by their status.
    type Tally = Counts;
    type Worker = AnyCanonicalizer;

    fn columns(&self) -> Vec<OwnColumn<CanonField>> {
        vec![
            ("canonical", ColumnType::Grid, CanonField::Canonical),
            ("detail", ColumnType::Text, CanonField::Detail),
        ]
    }

    fn default_columns(&self) -> String {
        "line,puzzle,canonical".into()
    }

    fn needs(&self) -> Needs {
        Needs { any_rules: true, ..Needs::default() }
    }

    fn worker(&self, _: Arc<AtomicBool>) -> AnyCanonicalizer {
        AnyCanonicalizer::default()
    }

    fn work(
        &self,
        canonicalizer: &mut AnyCanonicalizer,
        records: &Records,
        tally: &mut Counts,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        require_canonical_forms(canonicalizer, records, "")?;
        for record in records.iter() {
            let form = sound_puzzle(record).map(|puzzle| canonicalizer.canonical(puzzle));
            if let Err(unclassed) = &form {
                tally.add(unclassed.name(), 1);
            }
            out.add(record, &form);
        }
        Ok(())
    }

    fn value<'a>(&self, _: Record<'a>, form: &'a Self::Finding<'a>, field: CanonField) -> OutputValue<'a> {
        match (field, form) {
            (CanonField::Canonical, Ok(form)) => (*form).into(),
            (CanonField::Detail, Err(unclassed)) => OutputValue::Display(unclassed),
            _ => OutputValue::Empty,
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
