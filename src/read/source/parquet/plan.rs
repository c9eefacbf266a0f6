//! Which columns of a Parquet file hold what, and their values in decoded rows.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::field::{Nested, ParquetField};
use super::leaf::{Entries, LeafRows};
use super::schema::ParquetSchema;
use crate::read::layout::{Columns, Origin, Sample, decode, members};
use crate::read::source::error::Failure;
use crate::read::source::options::ReadOptions;

/// A column whose values are longer than this, such as images, is not searched for grids.
pub(super) const LONGEST_SAMPLED: u64 = 16 << 10;

/// A map with more keys than this is one column.
const MOST_MEMBERS: usize = 64;

/// A column as the user sees it: a field, or what one speaker says in a chat, or one key's value in a map.
#[derive(Clone)]
pub(super) struct Selector {
    pub(super) name: String,
    pub(super) field: Arc<ParquetField>,
    pub(super) member: Option<Vec<u8>>,
}

/// How the rows of one file are read.
pub(super) struct RowPlan {
    pub(super) columns: Columns,
    /// One for each of `columns`.
    pub(super) selectors: Vec<Selector>,
    /// The positions of those that a record's puzzle and solution depend on.
    pub(super) needed: Vec<usize>,
    /// The other fields of a record.
    pub(super) kept: Vec<Selector>,
}

impl RowPlan {
    /// Keeps the fields at the top of the schema, whole, in place of the columns inside them.
    /// Returns the positions of those that hold the solution.
    pub(super) fn keep_whole(&mut self, fields: Vec<Arc<ParquetField>>) -> Range<usize> {
        let (puzzle, solution) =
            (&self.selectors[self.columns.puzzle.clone()], &self.selectors[self.columns.solution.clone()]);
        let is_puzzle = |field: &ParquetField| {
            puzzle.iter().any(|own| own.member.is_none() && own.field.leaves == field.leaves)
        };
        let whole =
            |field: Arc<ParquetField>| Selector { name: field.declared.name().into(), field, member: None };
        self.kept = fields.into_iter().filter(|field| !is_puzzle(field)).map(whole).collect();
        let holder = |own: &Selector| {
            self.kept.iter().position(|kept| kept.field.leaves.contains(&own.field.leaves.start))
        };
        solution
            .first()
            .and_then(holder)
            .zip(solution.last().and_then(holder))
            .map_or(0..0, |(first, last)| first..last + 1)
    }
}

/// Some rows of the leaves that were asked for, each with the position there of the first.
pub(super) struct LeafSet(pub(super) Vec<Option<(Arc<LeafRows>, usize)>>);

impl LeafSet {
    #[inline]
    pub(super) fn row(&self, leaf: usize, row: usize) -> Option<Entries<'_>> {
        self.0[leaf].as_ref().map(|(rows, first)| rows.row(first + row))
    }

    /// The first of some rows that takes more than `limit` bytes.
    pub(super) fn first_over(&self, limit: usize, rows: usize) -> Option<usize> {
        let decoded = || self.0.iter().flatten();
        let may_be = decoded().map(|(leaf, _)| leaf.heaviest).sum::<usize>() > limit;
        (0..if may_be { rows } else { 0 })
            .find(|row| decoded().map(|(leaf, first)| leaf.row(first + row).weight()).sum::<usize>() > limit)
    }

    pub(super) fn entries(&self, field: &ParquetField, row: usize) -> Option<Vec<Entries<'_>>> {
        field.leaves.clone().map(|leaf| self.row(leaf, row)).collect()
    }

    /// It is empty if the field was not decoded.
    pub(super) fn text(&self, field: &ParquetField, row: usize) -> Cow<'_, [u8]> {
        self.entries(field, row).map_or_else(Cow::default, |mut entries| field.text(&mut entries))
    }

    pub(super) fn select(&self, selector: &Selector, row: usize) -> Cow<'_, [u8]> {
        let text = self.text(&selector.field, row);
        let Some(member) = &selector.member else { return text };
        members(&text)
            .into_iter()
            .find(|(name, _)| name == member)
            .map_or_else(Cow::default, |(_, said)| said.into())
    }
}

/// Chooses by the first rows, which come in `sets`, each with its number of rows.
pub(super) fn choose_columns(
    schema: &ParquetSchema,
    sets: &[(LeafSet, usize)],
    options: &ReadOptions,
) -> Result<RowPlan, Failure> {
    let rows: Vec<(&LeafSet, usize)> =
        sets.iter().flat_map(|(set, count)| (0..*count).map(move |row| (set, row))).collect();
    let is_small = |field: &ParquetField, &(set, row): &(&LeafSet, usize)| {
        let weight = |leaf| set.row(leaf, row).map(|entries| entries.weight() as u64);
        field
            .leaves
            .clone()
            .map(weight)
            .sum::<Option<u64>>()
            .is_some_and(|bytes| bytes <= LONGEST_SAMPLED << (6 * u8::from(field.has_members())))
    };
    let mut selectors = Vec::new();
    for (name, field) in &schema.flat {
        let mut found = Vec::new();
        for (set, row) in rows.iter().filter(|row| field.has_members() && is_small(field, row)) {
            for (member, _) in members(&set.text(field, *row)) {
                found.extend((found.len() <= MOST_MEMBERS && !found.contains(&member)).then_some(member));
            }
        }
        let of_member = |member: Vec<u8>| Selector {
            name: format!("{name}.{}", decode(&member)),
            field: field.clone(),
            member: Some(member),
        };
        match found.len() {
            1..=MOST_MEMBERS => selectors.extend(found.into_iter().map(of_member)),
            _ => selectors.push(Selector { name: name.clone(), field: field.clone(), member: None }),
        }
    }
    let mut sample = Sample::new(&options.hints(Origin::File));
    selectors.iter().for_each(|selector| _ = sample.column(&selector.name));
    let mut unseen = rows.iter();
    let columns = loop {
        if let Some(row) = unseen.next() {
            let text = |selector: &Selector| {
                if is_small(&selector.field, row) {
                    row.0.select(selector, row.1)
                } else {
                    Default::default()
                }
            };
            let texts: Vec<_> = selectors.iter().map(text).collect();
            sample.observe(&texts.iter().map(AsRef::as_ref).collect::<Vec<_>>());
        }
        if let Some(columns) =
            sample.choose(unseen.len() == 0).map_err(|refusal| Failure::of_refusal(refusal, b""))?
        {
            break columns;
        }
    };
    if (columns.puzzle.is_empty() && !rows.is_empty())
        || columns.puzzle.end.max(columns.solution.end) > selectors.len()
    {
        let names: Vec<&String> = selectors.iter().take(12).map(|selector| &selector.name).collect();
        return Err(Failure::OnlySolutions(format!(
            "no puzzles were found in its columns {names:?}; name one with --puzzle-column"
        )));
    }
    let may_hold_grids = |field: &ParquetField| {
        let is_number = matches!(&field.shape, Nested::Leaf(column) if LeafRows::new(column).width > 0);
        !is_number && rows.iter().all(|row| is_small(field, row))
    };
    let mut needed = Vec::new();
    for (group, start) in selectors
        .chunk_by(|a, b| Arc::ptr_eq(&a.field, &b.field))
        .scan(0, |next, group| Some((group, std::mem::replace(next, *next + group.len()))))
    {
        let (all, is_searched) = (start..start + group.len(), may_hold_grids(&group[0].field));
        needed.extend(
            all.clone().any(|at| columns.needs(at, is_searched)).then_some(all).into_iter().flatten(),
        );
    }
    let mut kept = selectors.clone();
    kept.drain(columns.puzzle.clone());
    Ok(RowPlan { columns, selectors, needed, kept })
}
