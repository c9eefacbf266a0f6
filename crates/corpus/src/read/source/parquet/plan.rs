//! Which columns of a Parquet file hold what, and their values in decoded rows.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::field::{Nested, ParquetField};
use super::leaf::{Entries, LeafRows};
use super::schema::ParquetSchema;
use crate::read::layout::{Columns, Origin, RECORD_LIMIT, Sample, SolutionUse, decode, members};
use crate::read::source::error::Failure;
use crate::read::source::options::ReadOptions;

/// The most bytes of the first rows that the columns are chosen by.
const SAMPLE_BYTES: usize = 8 << 20;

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

    pub(super) fn weight(&self, row: usize) -> usize {
        self.0.iter().flatten().map(|(leaf, first)| leaf.row(first + row).weight()).sum()
    }

    /// The first of some rows that is over the limit of a record.
    pub(super) fn first_too_long(&self, rows: usize) -> Option<usize> {
        let most: usize = self.0.iter().flatten().map(|(leaf, _)| leaf.heaviest).sum();
        (0..if most > RECORD_LIMIT { rows } else { 0 }).find(|&row| self.weight(row) > RECORD_LIMIT)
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

/// One of the first rows.
type SampleRow<'a> = (&'a LeafSet, usize);

/// Whether a value was decoded, and is within the limit of a record.
fn is_sampled(field: &ParquetField, &(set, row): &SampleRow) -> bool {
    let weights = field.leaves.clone().map(|leaf| set.row(leaf, row).map(|entries| entries.weight()));
    weights.sum::<Option<usize>>().is_some_and(|bytes| bytes <= RECORD_LIMIT)
}

/// The columns that a field makes: one for each speaker or key in the first rows, or else just one.
fn selectors_of(name: &str, field: &Arc<ParquetField>, rows: &[SampleRow]) -> Vec<Selector> {
    let mut found = Vec::new();
    for (set, row) in rows.iter().filter(|row| field.has_members() && is_sampled(field, row)) {
        for (member, _) in members(&set.text(field, *row)) {
            found.extend((found.len() <= MOST_MEMBERS && !found.contains(&member)).then_some(member));
        }
    }
    let whole = Selector { name: name.into(), field: field.clone(), member: None };
    let of_member = |member: Vec<u8>| Selector {
        name: format!("{name}.{}", decode(&member)),
        member: Some(member),
        field: field.clone(),
    };
    if (1..=MOST_MEMBERS).contains(&found.len()) {
        found.into_iter().map(of_member).collect()
    } else {
        vec![whole]
    }
}

impl RowPlan {
    /// Chooses by the first rows, which come in `sets`, each with its number of rows.
    pub(super) fn choose(
        schema: &ParquetSchema,
        sets: &[(LeafSet, usize)],
        options: &ReadOptions,
    ) -> Result<Self, Failure> {
        let mut room = SAMPLE_BYTES;
        let rows = sets.iter().flat_map(|(set, count)| (0..*count).map(move |row| (set, row)));
        let has_room = |(set, row): &SampleRow| {
            let before = room;
            room = room.saturating_sub(set.weight(*row).min(RECORD_LIMIT));
            before > 0
        };
        let rows: Vec<SampleRow> = rows.take_while(has_room).collect();
        let selectors: Vec<_> =
            schema.flat.iter().flat_map(|(name, field)| selectors_of(name, field, &rows)).collect();
        let (mut sample, mut unseen) = (Sample::new(&options.hints(Origin::File)), rows.iter());
        selectors.iter().for_each(|selector| _ = sample.column(&selector.name));
        let columns = loop {
            if let Some(row) = unseen.next() {
                let text = |selector: &Selector| {
                    is_sampled(&selector.field, row).then(|| row.0.select(selector, row.1))
                };
                let texts: Vec<_> = selectors.iter().map(text).collect();
                sample.observe(
                    &texts.iter().map(|text| text.as_deref().unwrap_or_default()).collect::<Vec<_>>(),
                );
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
            let cause =
                format!("no puzzles were found in its columns {names:?}; name one with --puzzle-column");
            return Err(Failure::OnlySolutions(cause));
        }
        let is_needed = |&at: &usize| {
            let field = &selectors[at].field;
            let is_number = matches!(&field.shape, Nested::Leaf(column) if LeafRows::new(column).width > 0);
            // A speaker who answers may first appear late in a chat.
            let is_chat = selectors[at].member.is_some() && options.solutions == SolutionUse::Stated;
            is_chat || columns.needs(at, !is_number && rows.iter().all(|row| is_sampled(field, row)))
        };
        let fields: BTreeSet<usize> =
            (0..selectors.len()).filter(is_needed).map(|at| selectors[at].field.leaves.start).collect();
        let needed =
            (0..selectors.len()).filter(|&at| fields.contains(&selectors[at].field.leaves.start)).collect();
        let mut kept = selectors.clone();
        kept.drain(columns.puzzle.clone());
        Ok(Self { columns, selectors, needed, kept })
    }
}
