//! The columns of a Parquet file, and what it takes to write its rows again: as Parquet, or as CSV.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use arrow_schema::{DataType, Field, Fields, Schema, TimeUnit};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, parquet_to_arrow_schema};
use parquet::basic::{ConvertedType, LogicalType, Type as Physical};
use parquet::errors::Result;
use parquet::file::metadata::FileMetaData;
use parquet::schema::types::{ColumnDescriptor, SchemaDescriptor, Type, TypePtr};
use serde_json::Value as Json;

use super::column::{POLARS_ENUM, ParquetColumn};
use super::guard::guarded;
use super::pandas::{RangeIndex, UNNAMED_INDEX};
use crate::read::arrow::packed::take;
use crate::read::arrow::text::{text, write_json};
use crate::read::rows::{RowSchema, write_csv};

/// What the writer of a file noted in it. The keys are in order, so that a copy is the same each time.
pub(crate) type Metadata = BTreeMap<String, String>;

/// A column with any structs around it taken away. Its name is `outer.inner`, as in JSON.
#[derive(Debug)]
pub(super) struct FlatColumn {
    pub(super) column: ParquetColumn,
    pub(super) leaves: Range<usize>,
    /// The position of the column at the top that holds it.
    pub(super) top: usize,
}

#[derive(Debug)]
pub(crate) struct ParquetSchema {
    /// A range index comes last.
    pub(crate) columns: Vec<ParquetColumn>,
    /// How many of them are shown as text too: all but a range index with no name.
    pub(crate) shown: usize,
    /// How many of them a Parquet output needs: all but a range index that says nothing.
    pub(crate) needed: usize,
    /// What the writer added. It has Arrow's own schema only if that could not be read.
    pub(crate) metadata: Metadata,
    /// Each field of a record, after the position of the column that holds it.
    pub(super) fields: Vec<(usize, ParquetColumn)>,
    /// The positions of the columns that are nothing but the puzzle.
    pub(super) puzzle_columns: Vec<usize>,
    pub(super) flat: Vec<FlatColumn>,
    pub(super) range_index: Option<RangeIndex>,
    /// What the crate decodes by, and to.
    pub(super) bare: SchemaDescriptor,
    pub(super) decoded: Fields,
}

impl ParquetSchema {
    pub(super) fn new(file: &FileMetaData, rows: u64) -> Result<Self> {
        let descriptor = file.schema_descr();
        let mut leaves = descriptor.columns().iter();
        let mut correct = |field: Field| stored_leaf(field, leaves.next().expect("each leaf is a column"));
        let plain = parquet_to_arrow_schema(descriptor, None)?;
        let stored: Fields = plain.fields().iter().map(|field| map_leaves(field, &mut correct)).collect();
        let decoded = stored.iter().map(|field| map_leaves(field, &mut decoded_leaf)).collect();

        let pairs = file.key_value_metadata().into_iter().flatten();
        let mut metadata: Metadata =
            pairs.filter_map(|pair| Some((pair.key.clone(), pair.value.clone()?))).collect();
        let mut declared = Schema::new(stored.clone());
        // One with types that Arrow lacks, such as Polars' Int128, stays for copies to pass on.
        if let Some(schema) = metadata.get(ARROW_SCHEMA_META_KEY).and_then(|text| declared_schema(text)) {
            metadata.remove(ARROW_SCHEMA_META_KEY);
            if schema.fields().iter().map(|it| it.name()).eq(stored.iter().map(|it| it.name())) {
                declared = schema;
            }
        }
        metadata.extend(declared.metadata().clone());
        let notes =
            |key| metadata.get(key).and_then(|text| serde_json::from_str(text).ok()).unwrap_or(Json::Null);
        let (mut pandas, hugging_face) = (notes("pandas"), notes("huggingface"));
        let range_index = RangeIndex::extract(&mut pandas, rows, &stored);

        let list = |key: &str| pandas[key].as_array().into_iter().flatten();
        let described: HashMap<_, _> =
            list("columns").map(|notes| (notes["field_name"].as_str(), notes)).collect();
        let column = |stored: &Field, declared: &Field| {
            let name = stored.name().as_str();
            let mut column = new_column(stored, declared, hugging_face["info"]["features"].get(name));
            column.pandas = described.get(&Some(name)).copied().cloned();
            column.index_level = list("index_columns").position(|level| level == name);
            if let Some(notes) = column.pandas.as_mut().filter(|notes| notes["pandas_type"] == "categorical")
            {
                notes["numpy_type"] = "int32".into();
            }
            column
        };
        let mut columns: Vec<_> = stored.iter().zip(declared.fields()).map(|(a, b)| column(a, b)).collect();
        let (mut shown, mut needed) = (columns.len(), columns.len());
        if let Some(index @ RangeIndex { field, .. }) = &range_index {
            columns.push(column(field, field));
            shown += usize::from(field.name() != UNNAMED_INDEX);
            needed += usize::from(!index.is_default());
        }
        let mut flat = Vec::new();
        for (top, column) in columns[..shown].iter().enumerate() {
            flatten(column.clone(), top, &mut flat);
        }
        if shown > stored.len() {
            flat.last_mut().expect("the index was added").leaves = 0..0;
        }
        let bare = SchemaDescriptor::new(bare_type(&descriptor.root_schema_ptr())?);
        let (fields, puzzle_columns) = (Vec::new(), Vec::new());
        Ok(Self {
            columns,
            shown,
            needed,
            metadata,
            fields,
            puzzle_columns,
            flat,
            range_index,
            bare,
            decoded,
        })
    }

    /// The columns that an output keeps, without the fields that are `left_out`. The first `whole` columns stay
    /// whole, unless they hold such a field. Each has its position among a record's fields, which the whole follow.
    pub(crate) fn kept(&self, whole: usize, left_out: Range<usize>) -> Vec<(usize, &ParquetColumn)> {
        let mut kept = Vec::new();
        for (top, column) in self.columns.iter().enumerate() {
            let start = |top| self.fields.partition_point(|field| field.0 < top);
            let inside = start(top)..start(top + 1);
            if top >= whole || inside.clone().any(|at| left_out.contains(&at)) {
                kept.extend(inside.filter(|at| !left_out.contains(at)).map(|at| (at, &self.fields[at].1)));
            } else if !self.puzzle_columns.contains(&top) {
                kept.push((self.fields.len() + top, column));
            }
        }
        kept
    }

    /// The first column of its pandas index, unless that says nothing.
    pub(crate) fn index(&self) -> Option<&ParquetColumn> {
        self.columns[..self.needed].iter().find(|column| column.index_level == Some(0))
    }

    /// Arrow's own schema, if it could not be read.
    pub(crate) fn unread_types(&self) -> Option<&String> {
        self.metadata.get(ARROW_SCHEMA_META_KEY)
    }

    /// The first column whose text means something else in a `later` file with the same header.
    pub(crate) fn other_units(&self, later: &Self) -> Option<&ParquetColumn> {
        let mut pairs = self.flat.iter().zip(&later.flat).map(|(own, later)| (&own.column, &later.column));
        Some(pairs.find(|(own, later)| own.meaning.units != later.meaning.units)?.0)
    }

    /// The names of a row's [texts](RowSchema::texts).
    pub(crate) fn flat_names(&self) -> impl Iterator<Item = &String> {
        self.flat.iter().map(|flat| flat.column.stored.name())
    }

    pub(super) fn csv_header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        write_csv(self.flat_names(), &mut header);
        header
    }

    /// The name of each whole column, with its value in a row as JSON.
    pub(crate) fn json_values(&self, mut raw: &[u8]) -> impl Iterator<Item = (&String, Vec<u8>)> {
        self.columns[..self.shown].iter().map(move |column| {
            let mut json = Vec::new();
            write_json(&column.stored, take(&mut raw), &mut json);
            (column.stored.name(), json)
        })
    }
}

/// The schema that Arrow's writers leave in the metadata.
fn declared_schema(text: &str) -> Option<Schema> {
    let bytes = BASE64_STANDARD.decode(text).ok()?;
    guarded(|| Ok(arrow_ipc::convert::try_schema_from_ipc_buffer(&bytes)?)).ok()
}

pub(super) fn new_column(stored: &Field, declared: &Field, feature: Option<&Json>) -> ParquetColumn {
    let (decoded, declared) =
        (map_leaves(stored, &mut decoded_leaf), map_leaves(declared, &mut declared_leaf));
    ParquetColumn::new(stored, decoded, &declared, feature)
}

/// The same field with each leaf changed.
fn map_leaves(field: &Field, change: &mut dyn FnMut(Field) -> Field) -> Field {
    field.clone().with_data_type(match field.data_type() {
        DataType::List(item) => DataType::List(map_leaves(item, change).into()),
        DataType::LargeList(item) => DataType::LargeList(map_leaves(item, change).into()),
        DataType::FixedSizeList(item, length) => {
            DataType::FixedSizeList(map_leaves(item, change).into(), *length)
        }
        DataType::Map(entry, is_sorted) => DataType::Map(map_leaves(entry, change).into(), *is_sorted),
        DataType::Struct(members) => {
            DataType::Struct(members.iter().map(|it| map_leaves(it, change)).collect())
        }
        _ => return change(field.clone()),
    })
}

/// Corrects the field that the crate makes of a leaf.
fn stored_leaf(field: Field, leaf: &ColumnDescriptor) -> Field {
    match (leaf.physical_type(), leaf.converted_type(), leaf.logical_type_ref()) {
        // Spark's timestamps. In nanoseconds, those after the year 2262 would wrap around.
        (Physical::INT96, ..) => field.with_data_type(DataType::Timestamp(TimeUnit::Microsecond, None)),
        (_, ConvertedType::ENUM, _) => field.with_data_type(DataType::Utf8),
        // The crate's writer looks for this mark.
        (.., Some(LogicalType::Time { is_adjusted_to_u_t_c: true, .. })) => {
            field.with_metadata(HashMap::from([("adjusted_to_utc".into(), String::new())]))
        }
        _ => field,
    }
}

/// A view shares the bytes of its page or dictionary, so a string that stands in every row is not expanded.
fn decoded_leaf(stored: Field) -> Field {
    match stored.data_type() {
        DataType::Utf8 | DataType::Binary => stored.with_data_type(DataType::BinaryView),
        DataType::Interval(_) => stored.with_data_type(DataType::FixedSizeBinary(12)),
        _ => stored,
    }
}

/// A row group of the output may join the categories of many inputs and row groups, too many for narrow keys.
fn declared_leaf(field: Field) -> Field {
    match field.data_type().clone() {
        DataType::Dictionary(keys, names)
            if keys.primitive_width() < Some(4) && !field.metadata().contains_key(POLARS_ENUM) =>
        {
            field.with_data_type(DataType::Dictionary(DataType::Int32.into(), names))
        }
        _ => field,
    }
}

/// Has strings and intervals decoded as mere bytes. Otherwise the crate would refuse a file for one stray byte
/// in a string, and drop the months of an interval.
fn bare_type(declared: &TypePtr) -> Result<TypePtr> {
    let about = declared.get_basic_info();
    let bare = match **declared {
        Type::GroupType { ref fields, .. } => {
            let fields = fields.iter().map(bare_type).collect::<Result<_>>()?;
            Type::GroupType { basic_info: about.clone(), fields }
        }
        Type::PrimitiveType { physical_type, type_length, .. } => {
            match (physical_type, about.converted_type()) {
                (_, ConvertedType::UTF8 | ConvertedType::JSON | ConvertedType::INTERVAL) => {
                    let builder = Type::primitive_type_builder(about.name(), physical_type);
                    builder.with_length(type_length).with_repetition(about.repetition()).build()?
                }
                _ => return Ok(declared.clone()),
            }
        }
    };
    Ok(bare.into())
}

fn flatten(column: ParquetColumn, top: usize, flat: &mut Vec<FlatColumn>) {
    if let DataType::Struct(members) = column.stored.data_type() {
        for member in members {
            let declared = match column.declared.data_type() {
                DataType::Struct(declared) => declared.find(member.name()).map_or(member, |found| found.1),
                _ => member,
            };
            let feature = column.feature.as_ref().and_then(|feature| feature.get(member.name()));
            let name = format!("{}.{}", column.stored.name(), member.name());
            flatten(new_column(member, declared, feature).renamed(&name), top, flat);
        }
        return;
    }
    let first = flat.last().map_or(0, |last| last.leaves.end);
    let mut leaves = first..first;
    map_leaves(&column.stored, &mut |leaf| {
        leaves.end += 1;
        leaf
    });
    flat.push(FlatColumn { column, leaves, top });
}

impl RowSchema for ParquetSchema {
    fn texts<'a>(&self, mut raw: &'a [u8]) -> Vec<Cow<'a, [u8]>> {
        let mut texts = Vec::with_capacity(self.flat.len());
        for column in &self.columns[..self.shown] {
            push_flat_texts(&column.stored, take(&mut raw), &mut texts);
        }
        texts
    }
}

fn push_flat_texts<'a>(field: &Field, value: Option<&'a [u8]>, texts: &mut Vec<Cow<'a, [u8]>>) {
    let DataType::Struct(members) = field.data_type() else { return texts.push(text(field, value)) };
    let mut packed = value.unwrap_or_default();
    members.iter().for_each(|member| push_flat_texts(member, take(&mut packed), texts));
}
