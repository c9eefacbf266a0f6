//! Decoded rows of a Parquet file, as puzzles and their other fields.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use parquet::basic::Repetition;

use super::plain::PlainGrid;
use super::plan::{LeafSet, RowPlan, Selector};
use crate::read::layout::{Cells, Parsed, SolutionUse, Value, decode, members};
use crate::read::records::{PuzzleRows, Store, TypedAs};
use ninefold_core::grid::Grid;

const LONG_ROW: usize = 4 << 10;

pub(super) struct RowBatch {
    pub(super) plan: Arc<RowPlan>,
    pub(super) leaves: LeafSet,
    pub(super) rows: usize,
    /// All the rows packed end to end, and where each starts.
    pub(super) packed: OnceLock<(Vec<u8>, Vec<usize>)>,
}

impl RowBatch {
    /// Reads any row, as a table's or JSON's is read.
    fn parse(&self, row: usize) -> Parsed {
        let RowPlan { columns, selectors, needed, .. } = &*self.plan;
        let (mut texts, mut late) = (vec![Cow::default(); selectors.len()], Vec::new());
        for group in needed.chunk_by(|&a, &b| Arc::ptr_eq(&selectors[a].field, &selectors[b].field)) {
            let Selector { name, field, member } = &selectors[group[0]];
            let text = self.leaves.text(field, row);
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
}

impl PuzzleRows for RowBatch {
    fn len(&self) -> usize {
        self.rows
    }

    fn append(&self, rows: Range<usize>, store: &mut Store) {
        let (RowPlan { columns, selectors, needed, .. }, leaves) = (&*self.plan, &self.leaves);
        let is_stated = columns.plain_use() == Some(SolutionUse::Stated) && !columns.solution.is_empty();
        let plain = |at: &Range<usize>| {
            PlainGrid::of(&selectors[at.clone()])
                .filter(|_| columns.plain_use().is_some() && columns.size() == 9)
        };
        let (puzzles, solutions) = (plain(&columns.puzzle), plain(&columns.solution));
        let others =
            needed.iter().filter(|at| !columns.puzzle.contains(at) && !columns.solution.contains(at));
        let others: Vec<_> =
            others.flat_map(|&at| selectors[at].field.leaves.clone().map(move |leaf| (leaf, at))).collect();
        // The last row in which the general way found nothing to remark on.
        let mut ordinary = None;
        // A dictionary lets one long value stand in every row of a small file. It is searched once.
        let mut long: Option<(usize, Parsed)> = None;
        for row in rows {
            let is_quiet = |&(leaf, column): &(usize, usize)| {
                let entries = leaves.row(leaf, row);
                entries.as_ref().is_none_or(|entries| columns.ignores(column, entries.weight()))
                    || ordinary.is_some_and(|earlier| leaves.row(leaf, earlier) == entries)
            };
            if let Some(puzzle) =
                puzzles.as_ref().and_then(|puzzles| puzzles.read(leaves, row, Cells::puzzle))
                && (matches!(puzzles, Some(PlainGrid::String(_))) || puzzle.clues() < 81)
                && let solution = solutions
                    .as_ref()
                    .filter(|_| is_stated)
                    .and_then(|all| all.read(leaves, row, Cells::read))
                && solution.map_or(!is_stated, |solution| solution != Grid::EMPTY)
                && others.iter().all(is_quiet)
            {
                store.push_plain(puzzle, solution);
                continue;
            }
            let is_same = |earlier: usize| {
                (0..leaves.0.len()).all(|leaf| leaves.row(leaf, earlier) == leaves.row(leaf, row))
            };
            long.take_if(|(earlier, _)| !is_same(*earlier));
            let parsed = match leaves.weight(row) > LONG_ROW {
                true => long.get_or_insert_with(|| (row, self.parse(row))).1.clone(),
                false => self.parse(row),
            };
            ordinary = (matches!(parsed.puzzle, Ok(Value::Grid(_))) && parsed.late_columns.is_empty())
                .then_some(row);
            store.push_parsed(parsed);
        }
    }

    fn field(&self, row: usize, field: usize) -> Cow<'_, str> {
        decode(&self.leaves.select(&self.plan.kept[field], row)).into()
    }

    fn typed_field(&self, row: usize, field: usize, form: TypedAs) -> Option<Vec<u8>> {
        let (field, mut value) = (&self.plan.kept[field].field, Vec::new());
        let mut entries = self.leaves.entries(field, row)?;
        // A kept column is optional, since other inputs may lack it.
        let deeper = u8::from(field.declared.get_basic_info().repetition() == Repetition::REQUIRED);
        match form {
            TypedAs::Json => field.write_json(&mut entries, &mut value),
            TypedAs::Parquet => entries.iter().for_each(|leaf| leaf.pack(deeper, &mut value)),
        }
        Some(value)
    }

    fn raw(&self, row: usize) -> &[u8] {
        let (packed, starts) = self.packed.get_or_init(|| {
            let (mut packed, mut starts) = (Vec::new(), vec![0]);
            for row in 0..self.rows {
                (0..self.leaves.0.len())
                    .filter_map(|leaf| self.leaves.row(leaf, row))
                    .for_each(|leaf| leaf.pack(0, &mut packed));
                starts.push(packed.len());
            }
            (packed, starts)
        });
        &packed[starts[row]..starts[row + 1]]
    }
}
