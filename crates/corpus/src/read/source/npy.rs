//! A table of NumPy's arrays: the one of a `.npy` file, or those of an `.npz`.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::file::OpenFile;
use super::item::Item;
use super::npy_array::NpyArray;
use super::npy_rows::{NpyRows, NpySchema, NpyShape};
use super::rows::{Load, RowTable};
use crate::read::error::Failure;
use crate::read::options::{ReadOptions, SolutionUse};
use crate::read::part::Part;
use crate::read::roles::{FieldKind, SAMPLE_ROWS, Sample};
use crate::read::rows::{PuzzleRows, write_csv};
use crate::read::text::TextPlan;

/// The most bytes in a chunk.
const CHUNK_BYTES: usize = 4 << 20;

/// The usual length of an array's header.
const HEADER_BYTES: u64 = 128;

#[derive(Clone)]
pub(super) struct NpyTable {
    /// All have the same number of rows.
    arrays: Arc<[NpyArray]>,
    schema: Arc<NpySchema>,
}

impl NpyTable {
    /// Each file has its name in the `.npz`, which is empty for a `.npy`.
    pub(super) fn open(
        files: Vec<(String, Arc<OpenFile>)>,
        item: &Item,
        options: &ReadOptions,
    ) -> Result<(Part, Self), Failure> {
        let (mut arrays, mut skipped) = (Vec::new(), Vec::new());
        let has_rows = |(_, file): &(String, Arc<OpenFile>)| {
            NpyArray::open(file.clone(), options, false).is_ok_and(|it| it.column.size.is_some())
        };
        let may_be_one = files.len() == 1 || !files.iter().any(has_rows);
        let lengths: HashMap<String, u64> =
            files.iter().map(|(name, file)| (name.clone(), file.length)).collect();
        for (name, file) in files {
            match NpyArray::open(file, options, may_be_one) {
                Ok(array) => arrays.push((name, array)),
                Err(Failure::Foreign(cause)) => skipped.push((name, cause)),
                Err(failure) => return Err(failure),
            }
        }
        let is_solutions =
            |name: &str| matches!(FieldKind::of(name), FieldKind::Solution | FieldKind::Answer);
        let is_fatal = |(name, _): &&(String, String)| {
            arrays.is_empty() || (options.solutions >= SolutionUse::Checked && is_solutions(name))
        };
        if let Some((name, cause)) = skipped.iter().find(is_fatal) {
            return Err(Failure::Foreign(if name.is_empty() {
                cause.clone()
            } else {
                format!("{name}: {cause}")
            }));
        }

        // Arrays of another length, such as a test set beside a training set, are not of this table.
        let named = arrays.iter().find(|(name, _)| {
            options.puzzle_column.as_ref().is_some_and(|wanted| wanted.eq_ignore_ascii_case(name))
        });
        let with_grids: Vec<_> = arrays.iter().filter(|(_, array)| array.column.size.is_some()).collect();
        if named.is_none() && with_grids.iter().any(|(_, array)| array.rows != with_grids[0].1.rows) {
            let names: Vec<_> =
                with_grids.iter().map(|(name, array)| format!("{name:?} ({} rows)", array.rows)).collect();
            return Err(Failure::Usage(format!(
                "its arrays {} differ in length; choose one with --puzzle-column",
                names.join(", ")
            )));
        }
        let rows = named.or(with_grids.first().copied()).unwrap_or(&arrays[0]).1.rows;
        let (mut arrays, others): (Vec<_>, Vec<_>) =
            arrays.into_iter().partition(|(_, array)| array.rows == rows);
        arrays.iter_mut().try_for_each(|(_, array)| array.check_offset())?;

        let (mut names, mut columns) = (Vec::new(), Vec::new());
        for (name, array) in &arrays {
            let own = if array.count == 2 {
                ["puzzle", "solution"]
                    .map(|half| format!("{name}.{half}").trim_start_matches('.').into())
                    .into()
            } else {
                vec![name.clone()]
            };
            columns.extend(own.iter().map(|_| array.column.clone()));
            names.extend(own);
        }
        let shape_of = |(name, array): &(String, NpyArray)| NpyShape {
            name: name.clone(),
            dtype: array.column.dtype.clone(),
            axes: array.axes.clone(),
            row_bytes: array.count * array.column.bytes(),
        };
        let shapes = arrays.iter().map(shape_of).collect();
        let table = Self {
            arrays: arrays.into_iter().map(|(_, array)| array).collect(),
            schema: Arc::new(NpySchema { columns, arrays: shapes }),
        };

        let first = table.load(0..rows.min(SAMPLE_ROWS as u64))?;
        let fields_of = |row| (0..names.len()).map(|column| first.field(row, column)).collect();
        let mut sample = Sample::new(names.clone(), (0..first.len()).map(fields_of).collect());
        sample.size = table.schema.columns.iter().find_map(|column| column.size);
        let is_alone = names.len() == 1;
        let puzzle_column = options.puzzle_column.clone().or(is_alone
            .then(|| "1".into())
            .filter(|_| item.depth == 0 || !is_solutions(&item.name.replace(".npy", ""))));
        if is_alone && puzzle_column.is_none() {
            return Err(Failure::OnlySolutions(
                "it is an array of solutions alone; save it in one .npz with its puzzles".into(),
            ));
        }
        let roles = sample.choose(&ReadOptions { puzzle_column, ..options.clone() }, &options.rules)?;

        let mut header = Vec::new();
        if !is_alone {
            write_csv(&names, &mut header);
        }
        let left_out: Vec<_> = skipped.iter().map(|it| &it.0).chain(others.iter().map(|it| &it.0)).collect();
        // An array that is left out may be the solutions, if it has their name or room for them.
        let room = HEADER_BYTES + rows * roles.geometry.cells() as u64;
        let may_solve = |name: &&&String| {
            is_solutions(name) || (options.puzzle_column.is_none() && lengths[**name] >= room)
        };
        if options.solutions >= SolutionUse::Checked
            && roles.solution.is_empty()
            && let Some(name) = left_out.iter().find(may_solve)
        {
            return Err(Failure::Usage(format!(
                "its array {name:?} may hold solutions, but has no row of cells for each puzzle; give it the shape of the puzzles"
            )));
        }
        let kind = match (is_alone, left_out.is_empty()) {
            (true, true) => format!("NumPy array of type {}", table.schema.columns[0].dtype),
            (false, true) => "NumPy arrays".into(),
            _ => format!("NumPy arrays without {left_out:?}"),
        };
        Ok((
            Part::of_rows(
                &item.name,
                item.input,
                &kind,
                TextPlan::of_csv(roles, header),
                Some(table.schema.clone()),
            ),
            table,
        ))
    }

    fn load(&self, rows: Range<u64>) -> Result<NpyRows, Failure> {
        let mut parts =
            self.arrays.iter().map(|array| array.bytes(rows.clone())).collect::<Result<Vec<_>, _>>()?;
        if parts.len() > 1 {
            let count = (rows.end - rows.start) as usize;
            let pieces = (0..count).flat_map(|row| {
                parts.iter().map(move |part| &part[row * part.len() / count..][..part.len() / count])
            });
            parts = vec![pieces.collect::<Vec<_>>().concat()];
        }
        Ok(NpyRows { schema: self.schema.clone(), bytes: parts.remove(0) })
    }
}

impl RowTable for NpyTable {
    fn rows(&self) -> u64 {
        self.arrays[0].rows
    }

    fn take(&mut self, rows: &mut Range<u64>) -> Result<Load, Failure> {
        rows.end = rows.end.min(rows.start + CHUNK_BYTES.div_ceil(self.schema.row_bytes()) as u64);
        let (table, rows) = (self.clone(), rows.clone());
        Ok(Box::new(move || Ok((Arc::new(table.load(rows)?), 0))))
    }
}
