//! Which columns of a Parquet file hold what, and their values in decoded rows.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, make_array};
use arrow_buffer::NullBuffer;
use arrow_schema::{DataType, Field, FieldRef};

use super::guard::{Decoded, corrupt};
use super::schema::{FlatColumn, ParquetSchema, new_column};
use crate::read::arrow::is_permuted;
use crate::read::arrow::packed::{Contents, contents, pack, take, weight};
use crate::read::arrow::text::text;
use crate::read::error::Failure;
use crate::read::json::{self, Fields};
use crate::read::options::{ReadOptions, SolutionUse};
use crate::read::roles::{self, Roles, Sample};
use crate::read::text::RECORD_LIMIT;

/// The most bytes of the first rows that the columns are chosen by.
const SAMPLE_BYTES: usize = 8 << 20;

/// A map with more keys than this is one column.
const MOST_MEMBERS: usize = 64;

/// Where the values of a column are among [`DecodedRows`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ArrayPlace {
    Top(usize),
    Flat(usize),
}

/// A column as the user sees it: a field, or what one speaker says in a chat, or one key's value in a map.
#[derive(Clone)]
pub(super) struct Selector {
    pub(super) name: String,
    pub(super) field: FieldRef,
    pub(super) place: ArrayPlace,
    /// Whether it is only the part of that field that has this name.
    pub(super) is_member: bool,
}

/// Consecutive rows of the columns that were asked for.
pub(super) struct DecodedRows {
    pub(super) count: usize,
    /// One for each column at the top of the schema, if all were asked for.
    pub(super) top: Vec<ArrayRef>,
    flat: Vec<Option<ArrayRef>>,
}

impl DecodedRows {
    /// Takes some `rows` of the file from `arrays`, which start with the row `first` and hold the flat columns
    /// that are `wanted`.
    pub(super) fn new(
        schema: &ParquetSchema,
        wanted: &[bool],
        (arrays, first): (&[ArrayRef], u64),
        rows: Range<u64>,
    ) -> Decoded<Self> {
        let count = (rows.end - rows.start) as usize;
        let mut top: Vec<_> =
            arrays.iter().map(|array| array.slice((rows.start - first) as usize, count)).collect();
        top.extend(schema.range_index.as_ref().map(|index| index.values(rows)));
        let mut found = Vec::new();
        top.iter().try_for_each(|array| flatten(array.clone(), &mut found))?;
        let mut found = found.into_iter();
        let flat = wanted.iter().map(|&is_wanted| if is_wanted { found.next() } else { None }).collect();
        Ok(Self { count, top, flat })
    }

    #[inline]
    pub(super) fn array(&self, place: ArrayPlace) -> Option<&dyn Array> {
        match place {
            ArrayPlace::Top(at) => self.top.get(at).map(|array| &**array),
            ArrayPlace::Flat(at) => self.flat[at].as_deref(),
        }
    }

    pub(super) fn weight(&self, rows: Range<usize>) -> usize {
        self.top.iter().map(|array| weight(array, rows.clone())).sum()
    }

    /// The first of some rows that is over the limit of a record.
    pub(super) fn first_too_long(&self, rows: Range<usize>) -> Option<usize> {
        if self.weight(rows.clone()) <= RECORD_LIMIT {
            return None;
        }
        if rows.len() == 1 {
            return Some(rows.start);
        }
        let middle = rows.start.midpoint(rows.end);
        self.first_too_long(rows.start..middle).or_else(|| self.first_too_long(middle..rows.end))
    }

    /// A selector's whole field. It is empty if the field was not decoded.
    pub(super) fn whole(&self, Selector { field, place, .. }: &Selector, row: usize) -> roles::Field<'_> {
        let Some(array) = self.array(*place) else { return roles::Field::default() };
        if let Contents::Bytes(bytes) = contents(array, row) {
            return roles::Field::new(text(field, Some(bytes)));
        }
        let mut packed = Vec::new();
        pack(array, row, &mut packed);
        roles::Field {
            text: text(field, take(&mut &packed[..])).into_owned().into(),
            is_json: field.data_type().is_nested(),
        }
    }

    /// The fields that JSON would make of a selector's whole field.
    pub(super) fn members(&self, selector: &Selector, row: usize) -> Fields<'static> {
        let (whole, mut members) = (self.whole(selector, row), Vec::new());
        if !whole.text.is_empty() {
            // The schema's depth is within the limit.
            _ = json::flatten(selector.field.name(), &whole.text, 0, &mut members);
        }
        members.into_iter().map(|(name, member)| (name, member.into_owned())).collect()
    }

    pub(super) fn select(&self, selector: &Selector, row: usize) -> roles::Field<'_> {
        if !selector.is_member {
            return self.whole(selector, row);
        }
        self.members(selector, row).into_iter().find(|(name, _)| *name == selector.name).unwrap_or_default().1
    }
}

/// Appends an array, or else its members, each null wherever the struct is.
fn flatten(array: ArrayRef, flat: &mut Vec<ArrayRef>) -> Decoded<()> {
    let Some(outer) = array.as_struct_opt() else {
        flat.push(array);
        return Ok(());
    };
    for mut member in outer.columns().iter().cloned() {
        if outer.null_count() > 0 && !member.data_type().is_null() {
            let data =
                member.to_data().into_builder().nulls(NullBuffer::union(outer.nulls(), member.nulls()));
            member = make_array(data.build().map_err(|error| corrupt(&error.to_string()))?);
        }
        flatten(member, flat)?;
    }
    Ok(())
}

/// One of the first rows.
type SampleRow<'a> = (&'a DecodedRows, usize);

/// Whether a value was decoded, and is within the limit of a record.
fn is_sampled(selector: &Selector, &(rows, row): &SampleRow) -> bool {
    rows.array(selector.place).is_some_and(|array| weight(array, row..row + 1) <= RECORD_LIMIT)
}

/// The columns that a field makes: one for each speaker or key in the first rows, or else just one.
fn selectors_of(whole: Selector, rows: &[SampleRow]) -> Vec<Selector> {
    let has_members = match whole.field.data_type() {
        DataType::List(item) | DataType::Map(item, _) => matches!(item.data_type(), DataType::Struct(_)),
        _ => false,
    };
    let mut found = Vec::new();
    for (set, row) in rows.iter().filter(|row| has_members && is_sampled(&whole, row)) {
        for (member, _) in set.members(&whole, *row) {
            if found.len() <= MOST_MEMBERS && member != whole.name && !found.contains(&member) {
                found.push(member);
            }
        }
    }
    if !(1..=MOST_MEMBERS).contains(&found.len()) {
        return vec![whole];
    }
    found.into_iter().map(|name| Selector { name, is_member: true, ..whole.clone() }).collect()
}

/// How the rows of one file are read.
pub(super) struct RowPlan {
    pub(super) roles: Roles,
    /// One for each of its columns.
    pub(super) selectors: Vec<Selector>,
    /// The positions of those that a record's puzzle and solution depend on.
    pub(super) needed: Vec<usize>,
    /// The other fields of a record, then each column at the top of the schema, whole.
    pub(super) kept: Vec<Selector>,
}

impl RowPlan {
    /// Chooses by the first rows, and tells the schema what a record's fields are.
    pub(super) fn choose<'a>(
        schema: &mut ParquetSchema,
        sets: &'a [DecodedRows],
        options: &ReadOptions,
    ) -> Result<Self, Failure> {
        let mut room = SAMPLE_BYTES;
        let rows = sets.iter().flat_map(|set| (0..set.count).map(move |row| (set, row)));
        let has_room = |&(set, row): &SampleRow| {
            let before = room;
            room = room.saturating_sub(set.weight(row..row + 1).min(RECORD_LIMIT));
            before > 0
        };
        let rows: Vec<SampleRow> = rows.take_while(has_room).collect();
        let mut selectors = Vec::new();
        for (at, flat) in schema.flat.iter().enumerate() {
            let (name, field) = (flat.column.stored.name().clone(), Arc::new(flat.column.stored.clone()));
            selectors.extend(selectors_of(
                Selector { name, field, place: ArrayPlace::Flat(at), is_member: false },
                &rows,
            ));
        }
        let fields_of = |row: &SampleRow<'a>| {
            let field = |selector| {
                if is_sampled(selector, row) {
                    row.0.select(selector, row.1)
                } else {
                    roles::Field::default()
                }
            };
            selectors.iter().map(field).collect()
        };
        let mut names: Vec<_> = selectors.iter().map(|selector| selector.name.clone()).collect();
        // An empty frame has no columns either.
        if names.is_empty() && rows.is_empty() {
            names.push(String::new());
        }
        let roles =
            Sample::new(names, rows.iter().map(fields_of).collect()).choose(options, &options.rules)?;
        let is_needed = |&at: &usize| {
            let selector = &selectors[at];
            let may_hold_grid = !selector.field.data_type().is_primitive()
                && rows.iter().all(|row| is_sampled(selector, row));
            roles.puzzle.contains(&at)
                || (roles.solution.contains(&at) && roles.reads_solutions())
                || roles.harmless_length(at).is_none_or(|length| length < usize::MAX && may_hold_grid)
        };
        let places: Vec<_> = (0..selectors.len()).filter(is_needed).map(|at| selectors[at].place).collect();
        let needed = (0..selectors.len()).filter(|&at| places.contains(&selectors[at].place)).collect();
        let mut kept = Vec::new();
        for (at, selector) in selectors.iter().enumerate() {
            let ArrayPlace::Flat(place) = selector.place else { continue };
            let FlatColumn { column, top, .. } = &schema.flat[place];
            let is_puzzle = roles.puzzle.contains(&at);
            let is_grid =
                is_puzzle || roles.solution.contains(&at) && options.solutions != SolutionUse::Ignored;
            if is_grid && column.declared.extension_type_metadata().is_some_and(is_permuted) {
                return Err(Failure::Unreadable(format!(
                    "the tensors of its column {:?} are stored permuted; save them in C order",
                    selector.name
                )));
            }
            if !is_puzzle {
                let text = Field::new(&selector.name, DataType::Utf8, true);
                let column = if selector.is_member { new_column(&text, &text, None) } else { column.clone() };
                schema.fields.push((*top, column));
                kept.push(selector.clone());
            } else if !selector.is_member && column.stored == schema.columns[*top].stored {
                schema.puzzle_columns.push(*top);
            }
        }
        for (at, column) in schema.columns.iter().enumerate() {
            let field = Arc::new(column.stored.clone());
            kept.push(Selector {
                name: field.name().clone(),
                field,
                place: ArrayPlace::Top(at),
                is_member: false,
            });
        }
        Ok(Self { roles, selectors, needed, kept })
    }
}
