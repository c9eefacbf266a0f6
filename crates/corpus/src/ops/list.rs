//! The records as they were read: each puzzle, the solution stated beside it, and any fault in them.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::columns::{Columns, Needs, OwnColumn};
use super::job::{Findings, Job};
use super::tally::Counts;
use crate::read::{Fault, Part, Record, Records, SolutionUse};
use crate::run::Result;
use crate::write::{ColumnType, OutputValue};

pub struct List;

#[derive(Clone, Copy, PartialEq)]
pub enum ListField {
    Solution,
    Detail,
}

impl Job for List {
    type Field = ListField;
    /// The stated solution.
    type Finding<'a> = Option<std::result::Result<Cow<'a, [u8]>, Fault>>;
    type Tally = Counts;
    type Worker = ();

    fn columns(&self) -> Vec<OwnColumn<ListField>> {
        vec![
            ("solution", ColumnType::Grid, ListField::Solution),
            ("detail", ColumnType::Text, ListField::Detail),
        ]
    }

    fn default_columns(&self) -> String {
        "line,puzzle,solution,detail".into()
    }

    fn prepare(&mut self, columns: &mut Columns<ListField>) -> Result<()> {
        columns.leave_out(Part::solution_fields);
        Ok(())
    }

    fn needs(&self) -> Needs {
        Needs { solutions: SolutionUse::Stated, any_rules: true, ..Needs::default() }
    }

    fn worker(&self, _: Arc<AtomicBool>) {}

    fn work(
        &self,
        (): &mut (),
        records: &Records,
        _: &mut Counts,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        for record in records.iter() {
            out.add(record, &record.solution());
        }
        Ok(())
    }

    fn value<'a>(
        &self,
        record: Record<'a>,
        solution: &'a Self::Finding<'a>,
        field: ListField,
    ) -> OutputValue<'a> {
        match (field, record.puzzle(), solution) {
            (ListField::Solution, _, Some(Ok(cells))) => OutputValue::Cells(cells),
            // Left empty, a damaged solution would pass a later check as one that was never stated.
            (ListField::Solution, _, Some(Err(fault))) => OutputValue::Text(fault.text()),
            (ListField::Detail, Err(fault), _) => OutputValue::Display(fault),
            _ => OutputValue::Empty,
        }
    }
}
