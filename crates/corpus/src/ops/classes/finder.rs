//! Finding the forms of records, whatever their rules.

use super::form::{Form, OtherForm, Unclassed};
use crate::ops::answers::{AnyGrid, PerGeometry, clash};
use crate::read::{Puzzle, Record, Records};
use crate::run::{Result, usage};
use ninefold_core::geometry::{Canonicalizer, Geometry, GeometryError};

/// Keeps the tables that canonical forms take under other rules. Give each worker its own.
#[derive(Default)]
pub struct FormFinder {
    canonicalizer: PerGeometry<std::result::Result<Canonicalizer, GeometryError>>,
    cells: Vec<u8>,
}

impl FormFinder {
    /// Fails unless these records have canonical forms. Call it before asking for any. The error ends with `advice`.
    pub(crate) fn prepare(&mut self, records: &Records, advice: &str) -> Result<()> {
        records.runs_of_others().try_for_each(|(geometry, _)| {
            match self.canonicalizer.get(geometry, Canonicalizer::new) {
                Ok(_) => Ok(()),
                Err(why) => Err(usage(format!("{}: {why}{advice}", records.part().name()))),
            }
        })
    }

    /// Whether grids with these rules have canonical forms. This prepares for them too.
    pub(crate) fn has_forms(&mut self, geometry: &Geometry) -> bool {
        self.canonicalizer.get(geometry, Canonicalizer::new).is_ok()
    }

    /// The puzzle as it is stated, unless it is malformed or its givens clash.
    pub(crate) fn stated(record: Record) -> std::result::Result<Form, Unclassed> {
        match record.puzzle() {
            Puzzle::Other(cells) => match clash(record) {
                Some(broken) => Err(Unclassed::BreaksRule(broken)),
                None => Ok(Form::Other(OtherForm::new(record.geometry(), cells))),
            },
            classic => Form::of(classic),
        }
    }

    /// The form that all isomorphs of the record's puzzle share, given its `stated` one.
    pub fn canonical(&mut self, record: Record, stated: &Form) -> Form {
        match record.puzzle() {
            Puzzle::Other(cells) => self.of_grid(record, AnyGrid::Other(cells)),
            _ => stated.canonical(),
        }
    }

    /// The form that all isomorphs of a grid share, under the record's rules.
    pub(crate) fn of_grid(&mut self, record: Record, grid: AnyGrid) -> Form {
        match grid {
            AnyGrid::Classic(grid) => Form::Grid(*grid).canonical(),
            AnyGrid::Other(cells) => {
                Form::Other(OtherForm::new(record.geometry(), self.least(record, cells)))
            }
        }
    }

    /// The cells of the canonical form of a grid with other rules.
    pub(crate) fn least(&mut self, record: Record, cells: &[u8]) -> &[u8] {
        self.cells.resize(cells.len(), 0);
        let canonicalizer = self.canonicalizer.get(record.geometry(), Canonicalizer::new).as_ref();
        canonicalizer.expect("the chunk was prepared").write_form(cells, &mut self.cells);
        &self.cells
    }
}
