//! [Packed](super::packed) values as text. A list, a map or a struct is JSON.

use std::borrow::Cow;

use arrow_array::temporal_conversions::{as_date, as_datetime, as_time};
use arrow_array::types::*;
use arrow_buffer::i256;
use arrow_schema::{DataType, Field, TimeUnit};
use bytemuck::pod_read_unaligned as number;

use super::packed::{split, take};
use crate::read::printable::decode;

/// A null is empty.
pub(crate) fn text<'a>(field: &Field, value: Option<&'a [u8]>) -> Cow<'a, [u8]> {
    let Some(bytes) = value else { return Cow::default() };
    if field.data_type().is_nested() {
        let mut json = Vec::new();
        write_json(field, value, &mut json);
        return json.into();
    }
    scalar_text(field, bytes).map_or(bytes.into(), |text| text.into_bytes().into())
}

pub(crate) fn write_json(field: &Field, value: Option<&[u8]>, out: &mut Vec<u8>) {
    let Some(mut bytes) = value else { return out.extend(b"null") };
    match field.data_type() {
        DataType::List(item) => {
            write_all(b"[]", split(bytes), out, |value, out| write_json(item, value, out))
        }
        DataType::Struct(members) => write_all(b"{}", members.iter(), out, |member, out| {
            write_string(member.name().as_bytes(), out);
            out.push(b':');
            write_json(member, take(&mut bytes), out);
        }),
        DataType::Map(entry, _) => write_all(b"{}", split(bytes).flatten(), out, |mut pair, out| {
            let DataType::Struct(fields) = entry.data_type() else { unreachable!("an entry is a struct") };
            write_string(&text(&fields[0], take(&mut pair)), out);
            out.push(b':');
            write_json(&fields[1], take(&mut pair), out);
        }),
        kind => match &*text(field, value) {
            b"NaN" if kind.is_floating() => out.extend(b"null"),
            text if (kind.is_numeric() && !text.ends_with(b"inf")) || *kind == DataType::Boolean => {
                out.extend(text)
            }
            text => write_string(text, out),
        },
    }
}

/// Writes items between brackets, with commas.
fn write_all<T>(
    &[open, close]: &[u8; 2],
    items: impl Iterator<Item = T>,
    out: &mut Vec<u8>,
    mut write: impl FnMut(T, &mut Vec<u8>),
) {
    out.push(open);
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(item, out);
    }
    out.push(close);
}

fn write_string(text: &[u8], out: &mut Vec<u8>) {
    serde_json::to_writer(out, &decode(text)).expect("writing to memory cannot fail");
}

/// `None` for a string, which is its own text.
fn scalar_text(field: &Field, bytes: &[u8]) -> Option<String> {
    Some(match *field.data_type() {
        DataType::Boolean => (bytes == [1]).to_string(),
        DataType::UInt8 => bytes[0].to_string(),
        DataType::UInt16 => number::<u16>(bytes).to_string(),
        DataType::UInt32 => number::<u32>(bytes).to_string(),
        DataType::UInt64 => number::<u64>(bytes).to_string(),
        DataType::Int8 | DataType::Int16 | DataType::Int32 | DataType::Int64 => signed(bytes).to_string(),
        DataType::Float16 => {
            <Float16Type as ArrowPrimitiveType>::Native::from_bits(number(bytes)).to_string()
        }
        DataType::Float32 => format!("{:?}", number::<f32>(bytes)),
        DataType::Float64 => format!("{:?}", number::<f64>(bytes)),
        DataType::Decimal128(digits, scale) => Decimal128Type::format_decimal(number(bytes), digits, scale),
        DataType::Decimal256(digits, scale) => {
            Decimal256Type::format_decimal(i256::from_le_bytes(number(bytes)), digits, scale)
        }
        DataType::Date32 | DataType::Time32(_) | DataType::Time64(_) | DataType::Timestamp(..) => {
            // One beyond the calendar, as databases store `infinity`, stays a count.
            time_text(field.data_type(), signed(bytes)).unwrap_or_else(|| signed(bytes).to_string())
        }
        DataType::FixedSizeBinary(16) if field.extension_type_name() == Some("arrow.uuid") => {
            let hex = format!("{:032x}", u128::from_be_bytes(number(bytes)));
            [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")
        }
        _ => return None,
    })
}

fn signed(bytes: &[u8]) -> i64 {
    match bytes.len() {
        1 => number::<i8>(bytes).into(),
        2 => number::<i16>(bytes).into(),
        4 => number::<i32>(bytes).into(),
        _ => number(bytes),
    }
}

/// An instant is written in UTC, and a local time with no offset.
fn time_text(kind: &DataType, count: i64) -> Option<String> {
    let text = match kind {
        DataType::Time32(_) => as_time::<Time32MillisecondType>(count)?.format("%T%.3f"),
        DataType::Time64(TimeUnit::Microsecond) => as_time::<Time64MicrosecondType>(count)?.format("%T%.6f"),
        DataType::Time64(_) => as_time::<Time64NanosecondType>(count)?.format("%T%.9f"),
        DataType::Timestamp(TimeUnit::Millisecond, _) => {
            as_datetime::<TimestampMillisecondType>(count)?.format("%F %T%.3f")
        }
        DataType::Timestamp(TimeUnit::Microsecond, _) => {
            as_datetime::<TimestampMicrosecondType>(count)?.format("%F %T%.6f")
        }
        DataType::Timestamp(..) => as_datetime::<TimestampNanosecondType>(count)?.format("%F %T%.9f"),
        _ => as_date::<Date32Type>(count)?.format("%F"),
    };
    let offset = if matches!(kind, DataType::Timestamp(_, Some(_))) { " +00:00" } else { "" };
    Some(format!("{text}{offset}"))
}
