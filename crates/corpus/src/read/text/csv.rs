//! One row of a table, as RFC 4180 has it.

use memchr::memchr;

use super::view::{Line, RECORD_LIMIT, Stop, View, trim};
use crate::read::printable::decode;
use crate::read::roles::Field;

/// A row, and its fields unless its quotes are wrong. A row with wrong quotes is only its first line.
pub(super) type Row<'a> = (Line<'a>, Result<Vec<Field<'a>>, &'static str>);

/// The most fields of one row that may have line ends in them. A stray quote on each line would otherwise have
/// each row read on to the limit.
const MOST_BROKEN_FIELDS: usize = 64;

/// The row that starts at `start`.
pub(super) fn row(view: View<'_>, start: usize, delimiter: u8) -> Result<Row<'_>, Stop> {
    Ok(match quoted_row(view, start, delimiter)? {
        // Between tabs, quotes may be plain text.
        (line, Err(_)) if delimiter == b'\t' => (line, Ok(plain_fields(line, delimiter))),
        row => row,
    })
}

/// The fields of a line, if quotes mean nothing.
pub(super) fn plain_fields(line: Line<'_>, delimiter: u8) -> Vec<Field<'_>> {
    line.text.split(|&byte| byte == delimiter).map(Field::new).collect()
}

fn quoted_row(view: View<'_>, start: usize, delimiter: u8) -> Result<Row<'_>, Stop> {
    let first = view.line(start)?;
    let (mut line, mut at, mut fields, mut broken) = (first, start, Vec::new(), 0);
    loop {
        let line_end = line.start + line.text.len();
        if !view.bytes[at..line_end].starts_with(b"\"") {
            let end = memchr(delimiter, &view.bytes[at..line_end]).map_or(line_end, |length| at + length);
            fields.push(Field::new(&view.bytes[at..end]));
            at = end;
        } else {
            let Some(close) = closing_quote(view.up_to(start + RECORD_LIMIT), at, start)? else {
                return Ok((first, Err("a quote is never closed")));
            };
            fields.push(unquoted(&view.bytes[at + 1..close]));
            at = close + 1;
            if close > line_end {
                broken += 1;
                if broken > MOST_BROKEN_FIELDS {
                    return Ok((first, Err("a quote is never closed, or over 64 fields have line ends")));
                }
                line = view
                    .line(close)
                    .map_or_else(|stop| if stop == Stop::More { Err(stop) } else { Ok(first) }, Ok)?;
            }
        }
        let line_end = line.start + line.text.len();
        if at == line_end && at - start <= RECORD_LIMIT {
            return Ok((Line { start, text: &view.bytes[start..at], next: line.next }, Ok(fields)));
        }
        if at > line_end || view.bytes.get(at) != Some(&delimiter) {
            return Ok((first, Err("text follows a closing quote; inside quotes, write a quote twice")));
        }
        at += 1;
    }
}

/// The position of the quote that closes the one at `open`, in a row from `start`.
fn closing_quote(view: View, open: usize, start: usize) -> Result<Option<usize>, Stop> {
    let mut at = open + 1;
    while let Some(length) = memchr(b'"', view.bytes.get(at..).unwrap_or_default()) {
        match view.bytes.get(at + length + 1) {
            Some(b'"') => at += length + 2,
            None if !view.complete => break,
            _ => return Ok(Some(at + length)),
        }
    }
    if view.complete || view.bytes.len() >= start + RECORD_LIMIT { Ok(None) } else { Err(Stop::More) }
}

/// The name that a field of the header gives its column.
pub(super) fn column_name(field: &Field) -> String {
    decode(trim(&field.text)).trim_matches(['"', '#', ' ']).into()
}

fn unquoted(inside: &[u8]) -> Field<'_> {
    if !inside.contains(&b'"') {
        return Field::new(inside);
    }
    let (mut text, mut bytes) = (Vec::with_capacity(inside.len()), inside.iter());
    while let Some(&byte) = bytes.next() {
        text.push(byte);
        if byte == b'"' {
            bytes.next();
        }
    }
    Field::new(text)
}
