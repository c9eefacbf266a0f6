//! One element of a list of JSON that is read as it streams.

use super::view::{RECORD_LIMIT, Stop, View, trim};
use crate::read::json::{describe, skip_space, value_at};

pub(super) struct Element<'a> {
    /// In its quotes. It is empty in an array.
    pub(super) key: &'a [u8],
    pub(super) value: &'a [u8],
    /// Where it ends, and where the next starts.
    pub(super) end: usize,
    pub(super) next: usize,
}

/// Where and why the JSON is not valid.
pub(super) type Invalid = (usize, String);

/// The element at `at`, which follows a bracket or a comma. The last takes all the rest of the text.
pub(super) fn element(
    view: View<'_>,
    at: usize,
    is_keyed: bool,
) -> Result<Result<Element<'_>, Invalid>, Stop> {
    if at == view.bytes.len() {
        return Err(view.exhausted());
    }
    let View { bytes, complete } = view.up_to(at + RECORD_LIMIT + 1);
    let invalid = |position, cause: &str| Ok(Err((position, cause.into())));
    let runs_out = |position| match bytes.len() - at {
        _ if complete => invalid(position, "the JSON is cut short"),
        length if length > RECORD_LIMIT => invalid(position, "the record is longer than the limit of 1 MiB"),
        _ => Err(Stop::More),
    };
    let (mut key, mut from, closer) = (&bytes[..0], at, if is_keyed { b'}' } else { b']' });
    loop {
        let start = skip_space(bytes, from);
        let value = match value_at(bytes, from) {
            Some(Ok(value)) => value,
            // The parser calls a number invalid that is only cut off.
            Some(Err(error)) if !error.is_eof() && (complete || !ends_in_number(bytes)) => {
                return invalid(start, &describe(&error));
            }
            _ => return runs_out(start),
        };
        let after = skip_space(bytes, value.end);
        let element = Element { key, value: &bytes[value.clone()], end: after, next: after + 1 };
        match bytes[after..] {
            [b':', ..] if is_keyed && key.is_empty() => (key, from) = (element.value, after + 1),
            [b',', _, ..] => return Ok(Ok(element)),
            [] | [b','] => return runs_out(start),
            [mark, ..] if mark != closer => {
                return invalid(after, "the JSON is not valid: expected a comma or the end of the list");
            }
            [_, ref rest @ ..] if !trim(rest).is_empty() => {
                return invalid(after, "more text follows the JSON's list");
            }
            _ if complete => return Ok(Ok(Element { end: value.end, next: bytes.len(), ..element })),
            _ => return runs_out(after),
        }
    }
}

fn ends_in_number(bytes: &[u8]) -> bool {
    bytes.last().is_some_and(|last| b"+-.eE".contains(last))
}
