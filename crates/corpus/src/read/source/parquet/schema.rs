//! What it takes to write the rows of a Parquet file again: as Parquet, or as CSV.

use std::any::Any;
use std::sync::Arc;

use parquet::file::metadata::{FileMetaData, KeyValue};
use parquet::schema::types::{SchemaDescPtr, TypePtr};

use super::field::{ParquetField, fields_of, flatten};
use super::leaf::LeafRows;
use crate::read::records::RowSchema;

#[derive(Debug)]
pub(crate) struct ParquetSchema {
    pub(crate) descriptor: SchemaDescPtr,
    /// What the writer added, such as Arrow's own schema.
    pub metadata: Option<Vec<KeyValue>>,
    /// The type of each field of a record, where types are kept.
    pub kept: Vec<TypePtr>,
    pub(super) flat: Vec<(String, Arc<ParquetField>)>,
}

impl ParquetSchema {
    pub(super) fn new(file: &FileMetaData) -> Self {
        let (descriptor, metadata) = (file.schema_descr_ptr(), file.key_value_metadata().cloned());
        Self { flat: flatten(&fields_of(&descriptor), ""), descriptor, metadata, kept: Vec::new() }
    }

    pub(super) fn csv_header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        write_csv(self.flat.iter().map(|(name, _)| name), &mut header);
        header
    }
}

impl RowSchema for ParquetSchema {
    fn write_line(&self, mut raw: &[u8], out: &mut Vec<u8>) {
        let mut leaves: Vec<_> =
            self.descriptor.columns().iter().map(|column| LeafRows::new(column)).collect();
        leaves.iter_mut().for_each(|leaf| leaf.unpack(&mut raw));
        let mut entries: Vec<_> = leaves.iter().map(|leaf| leaf.row(0)).collect();
        write_csv(self.flat.iter().map(|(_, field)| field.text(&mut entries[field.leaves.clone()])), out);
    }

    fn fits(&self, other: &dyn Any) -> bool {
        let fields = |schema: &Self| schema.descriptor.root_schema().get_fields().to_vec();
        other.downcast_ref().is_some_and(|other| fields(other) == fields(self))
    }
}

fn write_csv(fields: impl Iterator<Item = impl AsRef<[u8]>>, out: &mut Vec<u8>) {
    let start = out.len();
    for (index, field) in fields.enumerate() {
        out.extend((index > 0).then_some(b','));
        match field.as_ref() {
            text if text
                .iter()
                .fold(false, |any, byte| any | matches!(byte, b',' | b'"' | b'\n' | b'\r')) =>
            {
                let doubled =
                    text.iter().flat_map(|&byte| std::iter::repeat_n(byte, 1 + usize::from(byte == b'"')));
                out.extend([b'"'].into_iter().chain(doubled).chain([b'"']));
            }
            text => out.extend_from_slice(text),
        }
    }
    // Readers skip an empty line.
    out.extend(if out.len() == start { &b"\"\"\n"[..] } else { b"\n" });
}
