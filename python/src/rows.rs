//! Python's columns as an input of a job: what their rows mean. The workers parse them.

use std::ops::Range;

use ninefold_core::engine::Simd;
use ninefold_core::geometry::{Place, size_of_cells, to_text};
use ninefold_core::grid::Grid;
use ninefold_corpus::read::{
    Cells, Fault, Field, GridEntry, PuzzleRows, RecordStore, Roles, UNEVEN_ROWS, json_field,
};
use pyo3::prelude::*;

use super::column::InputColumn;

/// Columns of one length: `Arrays` of `python/ninefold/_request.py`.
#[derive(FromPyObject)]
pub(crate) struct Arrays {
    name: String,
    puzzles: Py<InputColumn>,
    /// The other columns. One called `solution` holds the stated solutions, or the answers to score.
    fields: Vec<(String, Py<InputColumn>)>,
    /// Whether the texts of those columns are JSON.
    is_json: bool,
}

impl Arrays {
    fn column(&self, at: usize) -> &InputColumn {
        if at == 0 { self.puzzles.get() } else { self.fields[at - 1].1.get() }
    }

    /// The size that the length of the first puzzle suggests.
    pub(crate) fn rough_size(&self) -> usize {
        if self.len() == 0 { 9 } else { self.field(0, 0).text.len().isqrt() }
    }

    /// Pushes a row that is not plain 9×9 grids.
    fn append_unusual(&self, row: usize, roles: &Roles, store: &mut RecordStore, scratch: &mut Vec<u8>) {
        let entry = self.column(0).get(row, scratch);
        let is_alone = roles.geometry.size() == 9 && !roles.has_own_rules() && self.fields.is_empty();
        // Text may have other blanks than dots and zeros.
        if let GridEntry::Text(text) = entry
            && is_alone
            && let Some(grid) = text.try_into().ok().and_then(Grid::from_ascii)
        {
            return store.push_grid(grid, None);
        }
        let GridEntry::Cells(cells) = entry else { return self.append_any(row, roles, store) };
        let size =
            size_of_cells(cells.len()).filter(|_| roles.has_own_rules()).unwrap_or(roles.geometry.size());
        if cells.len() != size * size || cells.iter().any(|&value| usize::from(value) > size) {
            store.push_fault(misfit(cells, size));
        } else if roles.has_own_rules() || roles.reads_solutions() {
            self.append_any(row, roles, store);
        } else {
            store.push_cells(cells, None);
        }
    }
}

impl PuzzleRows for Arrays {
    fn name(&self) -> &str {
        &self.name
    }

    fn len(&self) -> usize {
        self.column(0).__len__()
    }

    fn names(&self) -> Vec<String> {
        ["puzzle".into()].into_iter().chain(self.fields.iter().map(|(name, _)| name.clone())).collect()
    }

    fn field(&self, row: usize, column: usize) -> Field<'_> {
        match self.column(column).get(row, &mut Vec::new()) {
            GridEntry::Missing => Field::default(),
            GridEntry::Text(json)
                if self.is_json
                    && self
                        .fields
                        .get(column.wrapping_sub(1))
                        .is_some_and(|(name, _)| name == "solution") =>
            {
                json_field(json).into_owned()
            }
            GridEntry::Text(text) => Field::new(text.to_vec()),
            GridEntry::Cells(cells) => Field::new(to_text(cells).into_bytes()),
        }
    }

    fn append(&self, rows: Range<usize>, roles: &Roles, store: &mut RecordStore) {
        let (puzzles, mut scratch) = (self.column(0), Vec::new());
        let solutions = roles.reads_solutions().then(|| self.column(roles.solution.start));
        let is_plain = roles.has_plain_rows() && !roles.has_own_rules() && roles.geometry.size() == 9;
        Simd::detect().enable(
            #[inline(always)]
            || {
                for row in rows {
                    if is_plain
                        && let Some(puzzle) = Cells::of(puzzles.get(row, &mut scratch))
                        && let solution =
                            solutions.and_then(|column| Cells::of(column.get(row, &mut scratch)))
                        && solution.is_some() == solutions.is_some()
                    {
                        store.push_grid(puzzle.grid(), solution.map(Cells::grid));
                    } else {
                        self.append_unusual(row, roles, store, &mut scratch);
                    }
                }
            },
        );
    }
}

/// Why some numbers are not a grid of this size.
#[cold]
fn misfit(cells: &[u8], size: usize) -> Fault {
    let cause = match cells.iter().position(|&value| usize::from(value) > size) {
        Some(cell) if cells.len() == size * size => {
            let place = Place { row: (cell / size) as u8, column: (cell % size) as u8 };
            format!("the number at {place} is not from 0 to {size}")
        }
        _ if cells == UNEVEN_ROWS => format!("the rows are not {size} rows of {size} cells each"),
        _ => format!("{} cells, expected {}", cells.len(), size * size),
    };
    Fault::new(cause, to_text(cells).as_bytes())
}
