//! Decoded rows of a Parquet file, as puzzles and their other fields.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::plan::{DecodedRows, RowPlan};
use crate::read::arrow::GridColumn;
use crate::read::arrow::packed::{are_equal, pack, take, weight};
use crate::read::arrow::text::write_json;
use crate::read::json::encode;
use crate::read::printable::decode;
use crate::read::roles::{Field, Parsed, Roles};
use crate::read::rows::{KeptAs, PuzzleRows};
use crate::read::store::RecordStore;
use crate::read::text::Cells;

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
        let RowPlan { roles, selectors, needed, .. } = &*self.plan;
        let (mut fields, mut late) = (vec![Field::default(); selectors.len()], Vec::new());
        for group in needed.chunk_by(|&a, &b| selectors[a].place == selectors[b].place) {
            let first = &selectors[group[0]];
            if !first.is_member {
                fields[group[0]] = self.decoded.whole(first, row);
                continue;
            }
            for (name, member) in self.decoded.members(first, row) {
                match group.iter().find(|&&at| selectors[at].name == name) {
                    Some(&at) => fields[at] = member,
                    None => late.push((name, member)),
                }
            }
        }
        roles.read(&fields, &late)
    }

    /// The grids of some columns, if they may be read with no text made of them.
    fn grids(&self, at: Range<usize>) -> Option<GridColumn> {
        let RowPlan { roles, selectors, .. } = &*self.plan;
        if !roles.has_plain_rows() || roles.geometry.size() != 9 {
            return None;
        }
        let arrays: Vec<_> =
            selectors[at].iter().map(|it| self.decoded.array(it.place)).collect::<Option<_>>()?;
        if let [only] = arrays[..] { GridColumn::new(only) } else { GridColumn::of_cells(&arrays) }
    }
}

impl PuzzleRows for ParquetRows {
    fn len(&self) -> usize {
        self.decoded.count
    }

    fn append(&self, rows: Range<usize>, roles: &Roles, store: &mut RecordStore) {
        let (RowPlan { selectors, needed, .. }, decoded) = (&*self.plan, &self.decoded);
        let is_stated = roles.reads_solutions();
        let puzzles = self.grids(roles.puzzle.clone());
        let solutions = if is_stated { self.grids(roles.solution.clone()) } else { None };
        let others = needed.iter().filter(|at| !roles.puzzle.contains(at) && !roles.solution.contains(at));
        let others: Vec<_> =
            others.filter_map(|&at| Some((at, decoded.array(selectors[at].place)?))).collect();
        let mut scratch = Vec::new();
        // The last row in which the general way found nothing to remark on.
        let mut ordinary = None;
        // A dictionary lets one long value stand in every row of a small file. It is searched once.
        let mut long: Option<(usize, Parsed)> = None;
        for row in rows {
            let is_quiet = |&(column, array)| {
                roles.harmless_length(column).is_some_and(|length| weight(array, row..row + 1) < length / 2)
                    || ordinary.is_some_and(|earlier| are_equal(array, earlier, row))
            };
            if let Some(puzzles) = &puzzles
                && let Some(puzzle) = Cells::of(puzzles.get(row, &mut scratch))
                && puzzle.has_blank()
                && let solution = solutions.as_ref().and_then(|all| Cells::of(all.get(row, &mut scratch)))
                && solution.is_some_and(|cells| !cells.has_blank()) == is_stated
                && others.iter().all(is_quiet)
            {
                store.push_grid(puzzle.grid(), solution.map(Cells::grid));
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
            ordinary =
                (parsed.puzzle.is_ok() && parsed.rules.is_none() && parsed.others.is_empty()).then_some(row);
            store.push(parsed, store.next_row());
        }
    }

    fn field(&self, row: usize, column: usize) -> Field<'_> {
        self.decoded.select(&self.plan.selectors[column], row)
    }

    fn kept_field(&self, row: usize, field: usize, form: KeptAs) -> Option<Vec<u8>> {
        let (selector, mut packed, mut json) = (&self.plan.kept[field], Vec::new(), Vec::new());
        if selector.is_member || form == KeptAs::Text {
            let value = self.decoded.select(selector, row);
            let text = decode(&value.text);
            return Some(match form {
                _ if text.is_empty() => Vec::new(),
                KeptAs::Text => text.into(),
                KeptAs::Packed => [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat(),
                KeptAs::Json => encode(&value),
            });
        }
        pack(self.decoded.array(selector.place).expect("kept fields are decoded"), row, &mut packed);
        if form == KeptAs::Packed {
            return Some(packed);
        }
        write_json(&selector.field, take(&mut &packed[..]), &mut json);
        Some(json)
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
