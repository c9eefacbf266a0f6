//! The outline of JSON: where values start and end.
//!
//! It checks only what finding records needs, so `NaN` and trailing commas do no harm. Unlike a full
//! parser it can pick up again after a damaged record, and it allocates nothing.

use std::borrow::Cow;

use memchr::{memchr, memchr3};

use crate::read::layout::text::{RECORD_LIMIT, Stop, View, decode};

/// The deepest that brackets may nest.
pub(super) const MOST_DEPTH: u32 = 64;

/// Where a value ends, and what is wrong with it.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) end: usize,
    pub(super) damage: Option<&'static str>,
}

const CUT_SHORT: &str = "the JSON is cut short";
pub(super) const MISMATCHED: &str = "the JSON's brackets do not match";
pub(super) const TOO_DEEP: &str = "the JSON nests more than 64 deep";

pub(super) fn skip_space(bytes: &[u8], at: usize) -> usize {
    at + bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count()
}

/// The end of the string that opens at `open`: `Ok` after its quote, or `Err` where its line ends.
fn string_end(bytes: &[u8], open: usize) -> Result<usize, usize> {
    let mut at = open + 1;
    loop {
        let rest = bytes.get(at..).unwrap_or_default();
        let plain = &rest[..memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len())];
        at += memchr(b'\r', plain).unwrap_or(plain.len());
        match bytes.get(at) {
            Some(b'"') => return Ok(at + 1),
            Some(b'\\') => at += if matches!(bytes.get(at + 1), Some(b'\r' | b'\n')) { 1 } else { 2 },
            _ => return Err(at.min(bytes.len())),
        }
    }
}

/// The extent of the value that starts at `start`, if it is at most `limit` bytes long.
pub(super) fn value_within(view: View, start: usize, limit: usize) -> Result<Extent, Stop> {
    let bytes = view.up_to(start + limit + 1).bytes;
    let extent = outline(bytes, start);
    let is_closed = extent.damage.is_none() && matches!(bytes[start], b'{' | b'[' | b'"');
    match extent.end {
        end if end - start > limit => Err(Stop::TooLong),
        end if end == bytes.len() && !is_closed && !view.complete => Err(Stop::More),
        _ => Ok(extent),
    }
}

pub(super) fn value(view: View, start: usize) -> Result<Extent, Stop> {
    value_within(view, start, RECORD_LIMIT)
}

pub(super) fn outline(bytes: &[u8], start: usize) -> Extent {
    if !matches!(bytes[start], b'{' | b'[' | b'"') {
        let length = bytes[start + 1..].iter().take_while(|byte| !b",]}\r\n".contains(byte)).count();
        return Extent { end: start + 1 + length, damage: None };
    }
    // One bit for each open bracket, the innermost lowest: set for an object.
    let (mut objects, mut depth, mut damage) = (0_u64, 0_u32, None);
    let (mut at, mut last_mark) = (start, b':');
    while let Some(&byte) = bytes.get(at) {
        let mut next = at + 1;
        match byte {
            b'"' => {
                next = string_end(bytes, at).unwrap_or_else(|line_end| {
                    damage = damage.or(Some(CUT_SHORT));
                    line_end
                });
            }
            // An object where a key should be is the next record: this one was never closed.
            b'{' if objects & 1 == 1 && last_mark != b':' => {
                let kept = bytes[start..at].iter().rposition(|byte| !b", \t\r\n".contains(byte));
                return Extent { end: start + kept.map_or(1, |last| last + 1), damage: Some(CUT_SHORT) };
            }
            b'{' | b'[' => {
                (objects, depth) = (objects << 1 | u64::from(byte == b'{'), depth + 1);
                damage = if depth > MOST_DEPTH { Some(TOO_DEEP) } else { damage };
            }
            b'}' | b']' => {
                if (objects & 1 == 1) != (byte == b'}') {
                    damage = damage.or(Some(MISMATCHED));
                }
                (objects, depth) = (objects >> 1, depth - 1);
            }
            _ => {}
        }
        if depth == 0 {
            return Extent { end: next, damage };
        }
        (at, last_mark) = (next, if byte.is_ascii_whitespace() { last_mark } else { byte });
    }
    Extent { end: bytes.len(), damage: damage.or(Some(CUT_SHORT)) }
}

/// A member of an object, or an item of an array.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    /// With its quotes. It is empty in an array.
    pub(super) key: &'a [u8],
    pub(super) value: &'a [u8],
    /// Nothing follows an entry that is not valid.
    pub(super) is_valid: bool,
}

/// The entries of an object or an array, which may be cut short.
pub(super) fn entries(json: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    let mut at = skip_space(json, 1);
    let token = |start: usize| {
        let extent =
            json.get(start).map_or(Extent { end: start, damage: Some(CUT_SHORT) }, |_| outline(json, start));
        (json[start..extent.end].trim_ascii_end(), extent.damage.is_none(), skip_space(json, extent.end))
    };
    std::iter::from_fn(move || {
        json.get(at).filter(|byte| !b"]}".contains(byte))?;
        let (mut key, mut is_valid) = (&json[..0], true);
        if json[0] == b'{' {
            (key, is_valid, at) = token(at);
            is_valid &= key.starts_with(b"\"") && json.get(at) == Some(&b':');
            at = skip_space(json, json.len().min(at + 1));
        }
        let (value, is_whole, next) = token(at);
        is_valid &= is_whole && json.get(next).is_some_and(|byte| b",]}".contains(byte));
        at = if is_valid && json[next] == b',' { skip_space(json, next + 1) } else { json.len() };
        Some(Entry { key, value, is_valid })
    })
}

/// What a value says: a string's characters, nothing for `null`, and anything else as it is written.
pub(super) fn content(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', inner @ .., b'"'] if inner.contains(&b'\\') => serde_json::from_str::<String>(&decode(value))
            .map_or(Cow::Borrowed(inner), |text| text.into_bytes().into()),
        [b'"', inner @ .., b'"'] => Cow::Borrowed(inner),
        b"null" => Cow::Borrowed(b""),
        [b'[', ..] if value.windows(3).any(|three| three == b"\" \"") => {
            decode(value).replace("\" \"", "0").into_bytes().into()
        }
        _ => Cow::Borrowed(value),
    }
}
