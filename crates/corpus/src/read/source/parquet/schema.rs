//! The columns of a Parquet file, and what it takes to write its rows again: as Parquet, or as CSV.

use std::any::Any;
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef, Fields, Schema, TimeUnit};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, parquet_to_arrow_schema};
use parquet::basic::{ConvertedType, LogicalType, Type as Physical};
use parquet::errors::Result;
use parquet::file::metadata::FileMetaData;
use parquet::schema::types::{ColumnDescriptor, SchemaDescriptor, Type, TypePtr};
use serde_json::Value as Json;

use super::column::ParquetColumn;
use super::pandas::{RangeIndex, UNNAMED_INDEX};
use crate::read::arrow::packed::take;
use crate::read::arrow::text::text;
use crate::read::records::RowSchema;

/// What the writer of a file noted in it. The keys are in order, so that a copy is the same each time.
pub(crate) type Metadata = BTreeMap<String, String>;

/// A column with any structs around it taken away. Its name is `outer.inner`, as in JSON.
#[derive(Debug)]
pub(super) struct FlatColumn {
    pub(super) name: String,
    pub(super) field: FieldRef,
    pub(super) leaves: Range<usize>,
    /// The position of the column at the top that holds it.
    pub(super) top: usize,
}

#[derive(Debug)]
pub(crate) struct ParquetSchema {
    /// A range index comes last.
    pub(crate) columns: Vec<ParquetColumn>,
    /// How many of them are shown as text too: all but a range index with no name.
    shown: usize,
    /// What the writer added, without Arrow's own schema.
    pub(crate) metadata: Metadata,
    /// The position among the columns of each field of a record, where types are kept.
    pub(crate) kept: Vec<usize>,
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
        let declared =
            metadata.remove(ARROW_SCHEMA_META_KEY).and_then(|text| declared_schema(&text, &stored));
        let declared = declared.unwrap_or_else(|| Schema::new(stored.clone()));
        metadata.extend(declared.metadata().clone());
        let notes =
            |key| metadata.get(key).and_then(|text| serde_json::from_str(text).ok()).unwrap_or(Json::Null);
        let (mut pandas, hugging_face) = (notes("pandas"), notes("huggingface"));
        let range_index = RangeIndex::extract(&mut pandas, rows, &stored);
        if !pandas.is_null() {
            metadata.insert("pandas".into(), pandas.to_string());
        }

        let list = |key: &str| pandas[key].as_array().into_iter().flatten();
        let described: HashMap<_, _> =
            list("columns").map(|notes| (notes["field_name"].as_str(), notes)).collect();
        let column = |stored: &Field, declared: &Field| {
            let name = stored.name().as_str();
            ParquetColumn {
                stored: stored.clone(),
                decoded: map_leaves(stored, &mut decoded_leaf),
                declared: declared.clone(),
                categories: None,
                pandas: described.get(&Some(name)).copied().cloned(),
                index_level: list("index_columns").position(|level| level == name),
                feature: hugging_face["info"]["features"].get(name).cloned(),
            }
        };
        let mut columns: Vec<_> = stored.iter().zip(declared.fields()).map(|(a, b)| column(a, b)).collect();
        let mut shown = columns.len();
        if let Some(RangeIndex { field: Some(field), .. }) = &range_index {
            columns.push(column(field, field));
            shown += usize::from(field.name() != UNNAMED_INDEX);
        }
        let mut flat = Vec::new();
        for (top, column) in columns[..shown].iter().enumerate() {
            flatten(column.stored.name().clone(), &Arc::new(column.stored.clone()), top, &mut flat);
        }
        if shown > stored.len() {
            flat.last_mut().expect("the index was added").leaves = 0..0;
        }
        let bare = SchemaDescriptor::new(bare_type(&descriptor.root_schema_ptr())?);
        Ok(Self { columns, shown, metadata, kept: Vec::new(), flat, range_index, bare, decoded })
    }

    pub(super) fn csv_header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        write_csv(&Vec::from_iter(self.flat.iter().map(|column| column.name.as_bytes().into())), &mut header);
        header
    }
}

/// The schema that Arrow's writers leave in the metadata, if it is one for these fields.
fn declared_schema(text: &str, stored: &Fields) -> Option<Schema> {
    let schema = arrow_ipc::convert::try_schema_from_ipc_buffer(&BASE64_STANDARD.decode(text).ok()?).ok()?;
    let names = schema.fields().iter().map(|field| field.name());
    names.eq(stored.iter().map(|field| field.name())).then_some(schema)
}

/// The same field with each leaf changed.
fn map_leaves(field: &Field, change: &mut dyn FnMut(Field) -> Field) -> Field {
    field.clone().with_data_type(match field.data_type() {
        DataType::List(item) => DataType::List(map_leaves(item, change).into()),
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

fn flatten(name: String, field: &FieldRef, top: usize, flat: &mut Vec<FlatColumn>) {
    if let DataType::Struct(members) = field.data_type() {
        return members
            .iter()
            .for_each(|member| flatten(format!("{name}.{}", member.name()), member, top, flat));
    }
    let first = flat.last().map_or(0, |last| last.leaves.end);
    let mut leaves = first..first;
    map_leaves(field, &mut |leaf| {
        leaves.end += 1;
        leaf
    });
    flat.push(FlatColumn { name, field: field.clone(), leaves, top });
}

impl RowSchema for ParquetSchema {
    fn write_line(&self, mut raw: &[u8], out: &mut Vec<u8>) {
        let mut texts = Vec::with_capacity(self.flat.len());
        for column in &self.columns[..self.shown] {
            push_flat_texts(&column.stored, take(&mut raw), &mut texts);
        }
        write_csv(&texts, out);
    }

    fn fits(&self, other: &dyn Any) -> bool {
        let Some(other) = other.downcast_ref::<Self>() else { return false };
        let fit = |(own, other): (&ParquetColumn, &ParquetColumn)| {
            let has_room = own.stored.is_nullable() || !other.stored.is_nullable();
            own.stored.name() == other.stored.name() && own.agrees_with(other) && has_room
        };
        self.shown == other.shown && self.columns[..self.shown].iter().zip(&other.columns).all(fit)
    }
}

fn push_flat_texts<'a>(field: &Field, value: Option<&'a [u8]>, texts: &mut Vec<Cow<'a, [u8]>>) {
    let DataType::Struct(members) = field.data_type() else { return texts.push(text(field, value)) };
    let mut packed = value.unwrap_or_default();
    members.iter().for_each(|member| push_flat_texts(member, take(&mut packed), texts));
}

fn write_csv(fields: &[Cow<[u8]>], out: &mut Vec<u8>) {
    let start = out.len();
    for (index, text) in fields.iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        if text.iter().fold(false, |any, byte| any | matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
            let doubled =
                text.iter().flat_map(|&byte| std::iter::repeat_n(byte, 1 + usize::from(byte == b'"')));
            out.extend([b'"'].into_iter().chain(doubled).chain([b'"']));
        } else {
            out.extend_from_slice(text);
        }
    }
    // Readers skip an empty line.
    out.extend(if out.len() == start { &b"\"\"\n"[..] } else { b"\n" });
}
