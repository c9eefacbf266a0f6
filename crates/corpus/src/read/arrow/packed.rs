//! Single values of Arrow arrays as bytes, so that a row can wait in a temporary file like a line of text.
//!
//! ```text
//! [ length, or all ones for a null ][ a string's or number's bytes, or a list's items, or a struct's members ]
//! ```
//!
//! The types are those that Parquet is decoded to: every string is a binary view, and every list is a plain one.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{
    Array, ArrayRef, BinaryViewArray, BooleanArray, downcast_primitive_array, make_array, new_null_array,
};
use arrow_buffer::{Buffer, NullBuffer};
use arrow_data::ArrayData;
use arrow_schema::{ArrowError, DataType};

const NULL: [u8; 4] = [u8::MAX; 4];

/// One value of an array.
pub(crate) enum Contents<'a> {
    Null,
    Bytes(&'a [u8]),
    /// The items of a list, or the entries of a map.
    Items(&'a dyn Array, Range<usize>),
    Members(&'a [ArrayRef]),
}

pub(crate) fn contents(array: &dyn Array, row: usize) -> Contents<'_> {
    match array.data_type() {
        _ if array.is_null(row) => Contents::Null,
        DataType::BinaryView => Contents::Bytes(array.as_binary_view().value(row)),
        DataType::FixedSizeBinary(_) => Contents::Bytes(array.as_fixed_size_binary().value(row)),
        DataType::Boolean => Contents::Bytes(if array.as_boolean().value(row) { &[1] } else { &[0] }),
        DataType::Struct(_) => Contents::Members(array.as_struct().columns()),
        DataType::List(_) | DataType::Map(..) => {
            let (items, span) = items(array, row..row + 1);
            Contents::Items(items, span)
        }
        _ => numbers(array)
            .map_or(Contents::Null, |(bytes, width)| Contents::Bytes(&bytes[row * width..][..width])),
    }
}

/// The bytes of an array of numbers or times, and how many each takes.
fn numbers(array: &dyn Array) -> Option<(&[u8], usize)> {
    let bytes = downcast_primitive_array!(array => array.values().inner(), _ => return None);
    Some((bytes, array.data_type().primitive_width()?))
}

/// The items of some lists or maps.
fn items(array: &dyn Array, rows: Range<usize>) -> (&dyn Array, Range<usize>) {
    let (items, offsets): (&dyn Array, _) = match array.as_map_opt() {
        Some(maps) => (maps.entries(), maps.value_offsets()),
        None => (&**array.as_list::<i32>().values(), array.as_list::<i32>().value_offsets()),
    };
    (items, offsets[rows.start] as usize..offsets[rows.end] as usize)
}

/// About how many bytes some rows take as text: one for each value, and those of their strings.
pub(crate) fn weight(array: &dyn Array, rows: Range<usize>) -> usize {
    let inner = match array.data_type() {
        // A view starts with its length.
        DataType::BinaryView => {
            array.as_binary_view().views()[rows.clone()].iter().map(|&view| view as u32 as usize).sum()
        }
        DataType::FixedSizeBinary(width) => rows.len() * *width as usize,
        DataType::Struct(_) => array.as_struct().columns().iter().map(|it| weight(it, rows.clone())).sum(),
        DataType::List(_) | DataType::Map(..) => {
            let (items, span) = items(array, rows.clone());
            weight(items, span)
        }
        _ => 0,
    };
    rows.len() + inner
}

/// Whether two rows hold the same value. That is quick for a long string that a dictionary gave to both.
pub(crate) fn are_equal(array: &dyn Array, one: usize, other: usize) -> bool {
    match (contents(array, one), contents(array, other)) {
        (Contents::Null, Contents::Null) => true,
        (Contents::Bytes(one), Contents::Bytes(other)) => std::ptr::eq(one, other) || one == other,
        (Contents::Items(items, one), Contents::Items(_, other)) => {
            one.len() == other.len() && one.zip(other).all(|(one, other)| are_equal(items, one, other))
        }
        (Contents::Members(members), Contents::Members(_)) => {
            members.iter().all(|it| are_equal(it, one, other))
        }
        _ => false,
    }
}

/// Appends one value.
pub(crate) fn pack(array: &dyn Array, row: usize, out: &mut Vec<u8>) {
    let start = out.len();
    out.extend(NULL);
    match contents(array, row) {
        Contents::Null => return,
        Contents::Bytes(bytes) => out.extend_from_slice(bytes),
        Contents::Items(items, span) => match numbers(items) {
            // The common case, with one look at the type for all the items.
            Some((bytes, width)) if items.null_count() == 0 => {
                for number in bytes[span.start * width..span.end * width].chunks_exact(width) {
                    out.extend((width as u32).to_le_bytes());
                    out.extend_from_slice(number);
                }
            }
            _ => span.for_each(|item| pack(items, item, out)),
        },
        Contents::Members(members) => members.iter().for_each(|member| pack(member, row, out)),
    }
    let length = (out.len() - start - NULL.len()) as u32;
    out[start..][..NULL.len()].copy_from_slice(&length.to_le_bytes());
}

/// Takes the first of some packed values, without its length. Past the last, there are only nulls.
#[inline]
pub(crate) fn take<'a>(packed: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = packed.split_at_checked(NULL.len()).unwrap_or((&NULL, &[]));
    *packed = rest;
    packed.split_off(..u32::from_le_bytes(length.try_into().ok()?) as usize)
}

/// [Takes](take) all the values.
pub(crate) fn split(mut packed: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
    std::iter::from_fn(move || (!packed.is_empty()).then(|| take(&mut packed)))
}

/// The array of some [taken](take) values.
pub(crate) fn unpack(kind: &DataType, values: &[Option<&[u8]>]) -> Result<ArrayRef, ArrowError> {
    let nulls = NullBuffer::from_iter(values.iter().map(Option::is_some));
    let mut data = ArrayData::builder(kind.clone()).len(values.len()).nulls(Some(nulls)).align_buffers(true);
    match kind {
        DataType::Null => return Ok(new_null_array(kind, values.len())),
        DataType::BinaryView => {
            return Ok(make_array(BinaryViewArray::from_iter(values.iter().copied()).into()));
        }
        DataType::Boolean => {
            let flags = BooleanArray::from_iter(values.iter().map(|value| value.map(|byte| byte == [1])));
            return Ok(make_array(flags.into()));
        }
        DataType::Struct(members) => {
            let mut rests: Vec<&[u8]> = values.iter().map(|value| value.unwrap_or_default()).collect();
            for member in members {
                let values: Vec<_> = rests.iter_mut().map(take).collect();
                data = data.add_child_data(unpack(member.data_type(), &values)?.to_data());
            }
        }
        DataType::List(item) | DataType::Map(item, _) => {
            let (mut items, mut offsets) = (Vec::new(), vec![0]);
            for value in values {
                items.extend(split(value.unwrap_or_default()));
                offsets.push(items.len() as i32);
            }
            data =
                data.add_buffer(offsets.into()).add_child_data(unpack(item.data_type(), &items)?.to_data());
        }
        _ => {
            let width = match kind {
                DataType::FixedSizeBinary(width) => *width as usize,
                _ => kind.primitive_width().unwrap_or(0),
            };
            let mut bytes = Vec::with_capacity(values.len() * width);
            for value in values {
                match value {
                    Some(value) => bytes.extend_from_slice(value),
                    None => bytes.resize(bytes.len() + width, 0),
                }
            }
            data = data.add_buffer(Buffer::from_vec(bytes));
        }
    }
    data.build().map(make_array)
}
