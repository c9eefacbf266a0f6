//! The outline of JSON: where values start and end.
//!
//! It checks only what finding records needs, so `NaN` and trailing commas do no harm. Unlike a full
//! parser it can pick up again after a damaged record, and it allocates nothing.

use std::borrow::Cow;

use memchr::{memchr, memchr3};

use crate::read::layout::text::{RECORD_LIMIT, Stop, View};

/// The deepest that brackets may nest.
pub(super) const MOST_DEPTH: u32 = 64;

/// Where a value ends, and what is wrong with it.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) end: usize,
    pub(super) damage: Option<&'static str>,
}

const CUT_SHORT: &str = "the JSON is cut short";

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

fn outline(bytes: &[u8], start: usize) -> Extent {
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
                damage = if depth > MOST_DEPTH { Some("the JSON nests more than 64 deep") } else { damage };
            }
            b'}' | b']' => {
                if (objects & 1 == 1) != (byte == b'}') {
                    damage = damage.or(Some("the JSON's brackets do not match"));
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

/// Shows `visit` each member of a whole object, or item of a whole array, which has no key.
pub(super) fn members<'a>(
    container: &'a [u8],
    visit: &mut dyn FnMut(Option<&'a [u8]>, &'a [u8]) -> Result<(), &'static str>,
) -> Result<(), &'static str> {
    const INVALID: &str = "the JSON is not valid";
    let inner = container.get(1..container.len() - 1).ok_or(INVALID)?;
    let token = |start: usize| {
        let extent = inner.get(start).map(|_| outline(inner, start)).filter(|extent| extent.damage.is_none());
        extent
            .map(|extent| (inner[start..extent.end].trim_ascii_end(), skip_space(inner, extent.end)))
            .ok_or(INVALID)
    };
    let mut at = skip_space(inner, 0);
    while at < inner.len() {
        let mut key = None;
        if container[0] == b'{' {
            let ([b'"', name @ .., b'"'], colon) = token(at)? else { return Err(INVALID) };
            inner.get(colon).filter(|&&byte| byte == b':').ok_or(INVALID)?;
            (key, at) = (Some(name), skip_space(inner, colon + 1));
        }
        let (value, next) = token(at)?;
        visit(key, value)?;
        at = match inner.get(next) {
            None => next,
            Some(b',') => skip_space(inner, next + 1),
            Some(_) => return Err(INVALID),
        };
    }
    Ok(())
}

/// What a value says: a string's characters, nothing for `null`, and anything else as it is written.
pub(super) fn content(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', inner @ .., b'"'] if inner.contains(&b'\\') => serde_json::from_slice::<String>(value)
            .map_or(Cow::Borrowed(inner), |text| text.into_bytes().into()),
        [b'"', inner @ .., b'"'] => Cow::Borrowed(inner),
        b"null" => Cow::Borrowed(b""),
        [b'[', ..] if value.windows(3).any(|three| three == b"\" \"") => {
            String::from_utf8_lossy(value).replace("\" \"", "0").into_bytes().into()
        }
        _ => Cow::Borrowed(value),
    }
}
