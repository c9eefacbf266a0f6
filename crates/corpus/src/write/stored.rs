//! Parquet columns that keep the type that they had in a Parquet input.
//!
//! Their values travel through a table as packed bytes, and are unpacked into leaves when a row group is encoded.

use std::sync::Arc;

use bytemuck::pod_read_unaligned;
use parquet::basic::Repetition;
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{DataType, Int96};
use parquet::errors::Result;
use parquet::file::metadata::KeyValue;
use parquet::schema::types::{ColumnDescPtr, Type, TypePtr};

use crate::read::{LeafRows, ParquetSchema};

/// The fields of the schema that one column of a table stands for.
#[derive(Debug, PartialEq)]
pub struct StoredType {
    pub(super) fields: Vec<TypePtr>,
    pub(super) metadata: Option<Vec<KeyValue>>,
}

impl StoredType {
    /// For whole records.
    pub(crate) fn of_rows(schema: &ParquetSchema) -> Self {
        Self {
            fields: schema.descriptor.root_schema().get_fields().to_vec(),
            metadata: schema.metadata.clone(),
        }
    }

    /// For one kept field, under another name and able to be null.
    pub(crate) fn of_field(field: &Type, name: &str) -> Result<Self> {
        let about = field.get_basic_info();
        let repetition = if about.repetition() == Repetition::REPEATED {
            Repetition::REPEATED
        } else {
            Repetition::OPTIONAL
        };
        let (logical, converted) = (about.logical_type_ref().cloned(), about.converted_type());
        let field = match *field {
            Type::PrimitiveType { physical_type, type_length, scale, precision, .. } => {
                Type::primitive_type_builder(name, physical_type)
                    .with_length(type_length)
                    .with_precision(precision)
                    .with_scale(scale)
                    .with_logical_type(logical)
                    .with_converted_type(converted)
                    .with_repetition(repetition)
                    .build()
            }
            Type::GroupType { ref fields, .. } => Type::group_type_builder(name)
                .with_fields(fields.clone())
                .with_logical_type(logical)
                .with_converted_type(converted)
                .with_repetition(repetition)
                .build(),
        };
        Ok(Self { fields: vec![Arc::new(field?)], metadata: None })
    }

    pub(super) fn leaves(&self) -> usize {
        fn leaves(field: &TypePtr) -> usize {
            if field.is_primitive() { 1 } else { field.get_fields().iter().map(leaves).sum() }
        }
        self.fields.iter().map(leaves).sum()
    }
}

/// Sorts packed values into their leaves.
pub(super) fn unpack<'a>(
    values: impl Iterator<Item = Option<&'a [u8]>>,
    columns: &[ColumnDescPtr],
) -> Vec<LeafRows> {
    let mut leaves: Vec<LeafRows> = columns.iter().map(|column| LeafRows::new(column)).collect();
    for value in values {
        match value {
            Some(mut packed) => leaves.iter_mut().for_each(|leaf| leaf.unpack(&mut packed)),
            None => leaves.iter_mut().for_each(LeafRows::push_null),
        }
    }
    leaves
}

pub(super) fn write_leaf(leaf: &LeafRows, writer: &mut ColumnWriter) -> Result<usize> {
    fn write<T: DataType>(
        writer: &mut ColumnWriterImpl<T>,
        leaf: &LeafRows,
        values: impl Iterator<Item = T::T>,
    ) -> Result<usize> {
        writer.write_batch(&values.collect::<Vec<_>>(), Some(&leaf.defined), Some(&leaf.repeated))
    }
    let (numbers, strings) = (|width| leaf.numbers.chunks_exact(width), leaf.strings.iter().cloned());
    let int96 = |bytes| Int96::from(pod_read_unaligned::<[u32; 3]>(bytes).to_vec());
    match writer {
        ColumnWriter::BoolColumnWriter(writer) => {
            write(writer, leaf, leaf.numbers.iter().map(|&byte| byte != 0))
        }
        ColumnWriter::Int32ColumnWriter(writer) => write(writer, leaf, numbers(4).map(pod_read_unaligned)),
        ColumnWriter::Int64ColumnWriter(writer) => write(writer, leaf, numbers(8).map(pod_read_unaligned)),
        ColumnWriter::Int96ColumnWriter(writer) => write(writer, leaf, numbers(12).map(int96)),
        ColumnWriter::FloatColumnWriter(writer) => write(writer, leaf, numbers(4).map(pod_read_unaligned)),
        ColumnWriter::DoubleColumnWriter(writer) => write(writer, leaf, numbers(8).map(pod_read_unaligned)),
        ColumnWriter::ByteArrayColumnWriter(writer) => write(writer, leaf, strings),
        ColumnWriter::FixedLenByteArrayColumnWriter(writer) => write(writer, leaf, strings.map(Into::into)),
    }
}
