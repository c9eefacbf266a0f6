//! One Parquet value as text, for a kept column or a message.

use std::borrow::Cow;

use bytemuck::pod_read_unaligned as number;
use chrono::DateTime;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::data_type::Decimal;
use parquet::record::Field;
use parquet::schema::types::ColumnDescPtr;

/// A value's text, and whether JSON puts it in quotes.
pub(super) fn text_of<'a>(column: &ColumnDescPtr, value: &'a [u8]) -> (Cow<'a, [u8]>, bool) {
    let bare = |text: String| (Cow::Owned(text.into_bytes()), false);
    let quoted = |text: String| (Cow::Owned(text.into_bytes()), true);
    let float = |text: String| if text.ends_with(['f', 'N']) { quoted(text) } else { bare(text) };
    let decimal = |bytes: &[u8]| {
        let exact = Decimal::from_bytes(bytes.to_vec().into(), column.type_precision(), column.type_scale());
        bare(Field::Decimal(exact).to_string().trim_end_matches('.').into())
    };
    let (kind, logical) = (column.converted_type(), column.logical_type_ref());
    let (signed, unsigned): (i64, u64) = match column.physical_type() {
        Type::BOOLEAN => return bare((value != [0]).to_string()),
        Type::FLOAT => return float(format!("{:?}", number::<f32>(value))),
        Type::DOUBLE => return float(format!("{:?}", number::<f64>(value))),
        Type::INT32 => (number::<i32>(value).into(), number::<u32>(value).into()),
        Type::INT64 => (number(value), number(value)),
        Type::INT96 => {
            // Nanoseconds of the day, then the Julian day.
            let [low, high, day]: [u32; 3] = number(value);
            let nanos = (i128::from(day) - 2_440_588) * 86_400_000_000_000
                + (i128::from(high) << 32 | i128::from(low));
            return quoted(if nanos % 1_000_000 == 0 {
                timestamp(nanos / 1_000_000, 3)
            } else {
                timestamp(nanos, 9)
            });
        }
        _ if kind == ConvertedType::DECIMAL && value.len() <= 64 => return decimal(value),
        _ if logical == Some(&LogicalType::Uuid) && value.len() == 16 => {
            let hex = format!("{:032x}", u128::from_be_bytes(number(value)));
            return quoted([&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-"));
        }
        _ if logical == Some(&LogicalType::Float16) && value.len() == 2 => {
            let half = Field::convert_byte_array(column, value.to_vec().into());
            return float(half.map_or_else(|_| "NaN".into(), |half| half.to_string()));
        }
        _ => return (Cow::Borrowed(value), true),
    };
    match (kind, logical) {
        (
            ConvertedType::UINT_8 | ConvertedType::UINT_16 | ConvertedType::UINT_32 | ConvertedType::UINT_64,
            _,
        ) => bare(unsigned.to_string()),
        (ConvertedType::DECIMAL, _) => decimal(&signed.to_be_bytes()),
        (ConvertedType::DATE, _) => {
            let day = DateTime::from_timestamp(signed.saturating_mul(86_400), 0);
            quoted(day.map_or_else(|| signed.to_string(), |day| day.date_naive().to_string()))
        }
        (ConvertedType::TIMESTAMP_MILLIS, _) => quoted(timestamp(signed.into(), 3)),
        (ConvertedType::TIMESTAMP_MICROS, _) => quoted(timestamp(signed.into(), 6)),
        (_, Some(LogicalType::Timestamp(about))) if about.unit == TimeUnit::NANOS => {
            quoted(timestamp(signed.into(), 9))
        }
        (ConvertedType::TIME_MILLIS, _) => quoted(time(unsigned, 3)),
        (ConvertedType::TIME_MICROS, _) => quoted(time(unsigned, 6)),
        (_, Some(LogicalType::Time(_))) => quoted(time(unsigned, 9)),
        _ => bare(signed.to_string()),
    }
}

/// A time of day, from a count of units that are `places` decimal places of a second.
fn time(count: u64, places: u32) -> String {
    let (seconds, fraction, places) =
        (count / 10_u64.pow(places), count % 10_u64.pow(places), places as usize);
    format!("{:02}:{:02}:{:02}.{fraction:0places$}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// As [`time`], from 1970. One beyond the calendar, as databases store `infinity`, stays a count.
fn timestamp(count: i128, places: u32) -> String {
    let day_length = 86_400 * 10_i128.pow(places);
    let day = i64::try_from(count.div_euclid(day_length) * 86_400)
        .ok()
        .and_then(|at| DateTime::from_timestamp(at, 0));
    let written = |day: DateTime<_>| {
        format!("{} {} +00:00", day.date_naive(), time(count.rem_euclid(day_length) as u64, places))
    };
    day.map_or_else(|| count.to_string(), written)
}
