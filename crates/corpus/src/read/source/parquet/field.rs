//! A Parquet schema as a flat list of fields, named as those of JSON are, and their values as text.
//!
//! The members of a struct are fields of their own, `outer.inner`. A list or a map is one field, whose text is JSON.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor, TypePtr};

use super::leaf::Entries;
use super::scalar::text_of;
use crate::read::layout::decode;

/// A field of the schema, with all that is below it.
#[derive(Debug)]
pub(super) struct ParquetField {
    pub(super) declared: TypePtr,
    /// The level of definition from which it is not null.
    pub(super) defined: i16,
    pub(super) leaves: Range<usize>,
    pub(super) shape: Nested,
}

#[derive(Debug)]
pub(super) enum Nested {
    Leaf(ColumnDescPtr),
    Struct(Vec<Arc<ParquetField>>),
    /// Its items, and the level of repetition that continues it.
    List(Arc<ParquetField>, i16),
}

/// The fields at the top of a schema.
pub(super) fn fields_of(schema: &SchemaDescriptor) -> Vec<Arc<ParquetField>> {
    let mut next_leaf = 0;
    let field = |declared| Arc::new(ParquetField::new(declared, (0, 0), schema, &mut next_leaf));
    schema.root_schema().get_fields().iter().map(field).filter(|field| !field.leaves.is_empty()).collect()
}

/// The same fields with each struct replaced by its members, and the name of each.
pub(super) fn flatten(fields: &[Arc<ParquetField>], prefix: &str) -> Vec<(String, Arc<ParquetField>)> {
    let flat =
        fields.iter().flat_map(|field| match (format!("{prefix}{}", field.declared.name()), &field.shape) {
            (name, Nested::Struct(members)) => flatten(members, &(name + ".")),
            (name, _) => vec![(name, field.clone())],
        });
    flat.filter(|(_, field)| !field.leaves.is_empty()).collect()
}

impl ParquetField {
    /// `outer` is the levels of definition and repetition of what holds it.
    fn new(declared: &TypePtr, outer: (i16, i16), schema: &SchemaDescriptor, next_leaf: &mut usize) -> Self {
        let (about, first_leaf) = (declared.get_basic_info(), *next_leaf);
        let is_repeated = about.repetition() == Repetition::REPEATED;
        let (defined, repeated) = (
            outer.0 + i16::from(about.repetition() != Repetition::REQUIRED),
            outer.1 + i16::from(is_repeated),
        );
        let shape = if declared.is_primitive() {
            *next_leaf += 1;
            Nested::Leaf(schema.column(first_leaf))
        } else {
            let member = |member| Arc::new(Self::new(member, (defined, repeated), schema, next_leaf));
            Self::group(about.converted_type(), declared.get_fields().iter().map(member).collect())
        };
        let field = |defined, shape| Self {
            declared: declared.clone(),
            defined,
            leaves: first_leaf..*next_leaf,
            shape,
        };
        if is_repeated {
            field(outer.0, Nested::List(Arc::new(field(defined, shape)), repeated))
        } else {
            field(defined, shape)
        }
    }

    /// Sees through the wrappers that the format puts around lists: `name { repeated list { element } }`.
    fn group(kind: ConvertedType, members: Vec<Arc<Self>>) -> Nested {
        let is_wrapper =
            matches!(kind, ConvertedType::LIST | ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE);
        let only = members.first().filter(|_| is_wrapper && members.len() == 1);
        let Some(Nested::List(item, repeated)) = only.map(|only| &only.shape) else {
            return Nested::Struct(members);
        };
        // Old writers leave out the middle level, and mark that by these names.
        let is_element = item.declared.name() == "array" || item.declared.name().ends_with("_tuple");
        match &item.shape {
            Nested::Struct(inner) if inner.len() == 1 && !is_element => {
                Nested::List(inner[0].clone(), *repeated)
            }
            _ => Nested::List(item.clone(), *repeated),
        }
    }

    /// The leaf, if it is one or is lists of one.
    pub(super) fn only_leaf(&self) -> Option<&ColumnDescPtr> {
        match &self.shape {
            Nested::Leaf(column) => Some(column),
            Nested::List(item, _) => item.only_leaf(),
            Nested::Struct(_) => None,
        }
    }

    /// Whether it is a list of structs, as chats and maps are.
    pub(super) fn has_members(&self) -> bool {
        matches!(&self.shape, Nested::List(item, _) if matches!(item.shape, Nested::Struct(_)))
    }

    /// Its text in a row, of which `entries` has each of its leaves. A null is empty.
    pub(super) fn text<'a>(&self, entries: &mut [Entries<'a>]) -> Cow<'a, [u8]> {
        if let Nested::Leaf(column) = &self.shape {
            return entries[0].pop().map_or_else(Cow::default, |value| text_of(column, value).0);
        }
        let mut json = Vec::new();
        self.write_json(entries, &mut json);
        Cow::Owned(if json == b"null" { Vec::new() } else { json })
    }

    fn within<'e, T>(&self, member: &Self, entries: &'e mut [T]) -> &'e mut [T] {
        &mut entries[member.leaves.start - self.leaves.start..member.leaves.end - self.leaves.start]
    }

    /// Takes one value of it from `entries`.
    pub(super) fn write_json(&self, entries: &mut [Entries], out: &mut Vec<u8>) {
        let defined = entries.first().and_then(|first| first.defined().first()).map_or(-1, |&level| level);
        let quote = |text: &[u8], out: &mut Vec<u8>| _ = serde_json::to_writer(out, &decode(text));
        match &self.shape {
            Nested::Leaf(column) => match entries[0].pop().map(|value| text_of(column, value)) {
                Some((text, false)) => out.extend(&*text),
                Some((text, true)) if *text != *b"NaN" || column.converted_type() == ConvertedType::UTF8 => {
                    quote(&text, out)
                }
                _ => out.extend(b"null"),
            },
            shape if defined < self.defined + i16::from(matches!(shape, Nested::List(..))) => {
                entries.iter_mut().for_each(|leaf| _ = leaf.pop());
                out.extend(if defined < self.defined { &b"null"[..] } else { b"[]" });
            }
            Nested::Struct(members) => {
                for (index, member) in members.iter().enumerate() {
                    out.push(if index == 0 { b'{' } else { b',' });
                    quote(member.declared.name().as_bytes(), out);
                    out.push(b':');
                    member.write_json(self.within(member, entries), out);
                }
                out.push(b'}');
            }
            Nested::List(item, repeated) => {
                let is_map = self.declared.get_basic_info().converted_type() == ConvertedType::MAP;
                let pair = match &item.shape {
                    Nested::Struct(members) if is_map => {
                        members.first_chunk::<2>().filter(|_| members.len() == 2)
                    }
                    _ => None,
                };
                out.push(if pair.is_some() { b'{' } else { b'[' });
                loop {
                    if let Some([key, value]) = pair {
                        quote(&key.text(self.within(key, entries)), out);
                        out.push(b':');
                        value.write_json(self.within(value, entries), out);
                    } else {
                        item.write_json(entries, out);
                    }
                    if entries[0].repeated().first().is_none_or(|level| level < repeated) {
                        break out.push(if pair.is_some() { b'}' } else { b']' });
                    }
                    out.push(b',');
                }
            }
        }
    }
}
