//! Decoded rows of a Parquet file, as puzzles and their other fields.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use ninefold_core::grid::Grid;

use super::plan::{DecodedRows, RowPlan, Selector};
use crate::read::arrow::packed::{are_equal, pack, take, weight};
use crate::read::arrow::text::write_json;
use crate::read::arrow::{GridColumn, GridEntry};
use crate::read::layout::{Cells, Parsed, SolutionUse, Value, decode, members};
use crate::read::records::{KeptAs, PuzzleRows, RecordStore};

const LONG_ROW: usize = 4 << 10;

pub(super) struct ParquetRows {
    pub(super) plan: Arc<RowPlan>,
    pub(super) decoded: DecodedRows,
    /// All the rows packed end to end, and where each starts.
    pub(super) packed: OnceLock<(Vec<u8>, Vec<usize>)>,
}

impl ParquetRows {
    /// Reads any row, as a table's or JSON's is read.
    fn parse(&self, row: usize) -> Parsed {
        let RowPlan { columns, selectors, needed, .. } = &*self.plan;
        let (mut texts, mut late) = (vec![Cow::default(); selectors.len()], Vec::new());
        for group in needed.chunk_by(|&a, &b| selectors[a].place == selectors[b].place) {
            let first @ Selector { name, member, .. } = &selectors[group[0]];
            let text = self.decoded.text(first, row);
            let Some(member) = member else {
                texts[group[0]] = text;
                continue;
            };
            for (speaker, said) in members(&text) {
                match group.iter().find(|&&at| selectors[at].member.as_ref() == Some(&speaker)) {
                    Some(&at) if texts[at].is_empty() => texts[at] = said.into(),
                    _ => late.push((
                        format!("{}{}", &name[..name.len() - decode(member).len()], decode(&speaker)),
                        said,
                    )),
                }
            }
        }
        columns.read(&texts, &late)
    }

    /// The grids of some columns, if they may be read with no text made of them.
    fn grids(&self, at: Range<usize>) -> Option<GridColumn> {
        let RowPlan { columns, selectors, .. } = &*self.plan;
        if columns.plain_use().is_none() || columns.size() != 9 {
            return None;
        }
        let arrays: Vec<_> =
            selectors[at].iter().map(|it| self.decoded.array(it.place)).collect::<Option<_>>()?;
        if let [only] = arrays[..] { GridColumn::new(only) } else { GridColumn::of_cells(&arrays) }
    }
}

/// Anything unusual is left for the general way, and so is a full grid, which may be a solution.
#[inline(always)]
fn plain_puzzle(entry: GridEntry) -> Option<Grid> {
    match entry {
        GridEntry::Text(text) if text.len() == 81 => Cells::puzzle(text).map(Cells::grid),
        GridEntry::Cells(cells) if cells.contains(&0) => Grid::from_values(cells.try_into().ok()?),
        _ => None,
    }
}

#[inline(always)]
fn plain_solution(entry: GridEntry) -> Option<Grid> {
    let grid = match entry {
        GridEntry::Text(text) if text.len() == 81 => Cells::read(text)?.grid(),
        GridEntry::Cells(cells) => Grid::from_values(cells.try_into().ok()?)?,
        _ => return None,
    };
    (grid != Grid::EMPTY).then_some(grid)
}

impl PuzzleRows for ParquetRows {
    fn len(&self) -> usize {
        self.decoded.count
    }

    fn append(&self, rows: Range<usize>, store: &mut RecordStore) {
        let (RowPlan { columns, selectors, needed, .. }, decoded) = (&*self.plan, &self.decoded);
        let is_stated = columns.plain_use() == Some(SolutionUse::Stated) && !columns.solution.is_empty();
        let puzzles = self.grids(columns.puzzle.clone());
        let solutions = if is_stated { self.grids(columns.solution.clone()) } else { None };
        let others =
            needed.iter().filter(|at| !columns.puzzle.contains(at) && !columns.solution.contains(at));
        let others: Vec<_> =
            others.filter_map(|&at| Some((at, decoded.array(selectors[at].place)?))).collect();
        let mut scratch = Vec::new();
        // The last row in which the general way found nothing to remark on.
        let mut ordinary = None;
        // A dictionary lets one long value stand in every row of a small file. It is searched once.
        let mut long: Option<(usize, Parsed)> = None;
        for row in rows {
            let is_quiet = |&(column, array)| {
                columns.ignores(column, weight(array, row..row + 1))
                    || ordinary.is_some_and(|earlier| are_equal(array, earlier, row))
            };
            if let Some(puzzles) = &puzzles
                && let Some(puzzle) = plain_puzzle(puzzles.get(row, &mut scratch))
                && let solution =
                    solutions.as_ref().and_then(|all| plain_solution(all.get(row, &mut scratch)))
                && solution.is_some() == is_stated
                && others.iter().all(is_quiet)
            {
                store.push_plain(puzzle, solution);
                continue;
            }
            let is_same = |earlier: usize| {
                let mut arrays = needed.iter().filter_map(|&at| decoded.array(selectors[at].place));
                arrays.all(|array| are_equal(array, earlier, row))
            };
            long.take_if(|(earlier, _)| !is_same(*earlier));
            let parsed = match decoded.weight(row..row + 1) > LONG_ROW {
                true => long.get_or_insert_with(|| (row, self.parse(row))).1.clone(),
                false => self.parse(row),
            };
            ordinary = (matches!(parsed.puzzle, Ok(Value::Grid(_))) && parsed.late_columns.is_empty())
                .then_some(row);
            store.push_parsed(parsed);
        }
    }

    fn field(&self, row: usize, field: usize) -> Cow<'_, str> {
        decode(&self.decoded.select(&self.plan.kept[field], row)).into()
    }

    fn kept_field(&self, row: usize, field: usize, form: KeptAs) -> Vec<u8> {
        if form == KeptAs::Text {
            return self.field(row, field).into_owned().into_bytes();
        }
        let (selector, mut packed, mut json) = (&self.plan.kept[field], Vec::new(), Vec::new());
        if selector.member.is_some() {
            let said = decode(&self.decoded.select(selector, row));
            return match form {
                _ if said.is_empty() => Vec::new(),
                KeptAs::Packed => [&(said.len() as u32).to_le_bytes(), said.as_bytes()].concat(),
                _ => serde_json::Value::from(said).to_string().into(),
            };
        }
        pack(self.decoded.array(selector.place).expect("kept fields are decoded"), row, &mut packed);
        if form == KeptAs::Packed {
            return packed;
        }
        write_json(&selector.field, take(&mut &packed[..]), &mut json);
        json
    }

    fn raw(&self, row: usize) -> &[u8] {
        let (packed, starts) = self.packed.get_or_init(|| {
            let (mut packed, mut starts) = (Vec::new(), vec![0]);
            for row in 0..self.len() {
                self.decoded.top.iter().for_each(|array| pack(array, row, &mut packed));
                starts.push(packed.len());
            }
            (packed, starts)
        });
        &packed[starts[row]..starts[row + 1]]
    }
}
