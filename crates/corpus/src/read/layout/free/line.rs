//! What one line of free text is, as far as can be told without its neighbours.

use super::row::{self, Row};
use crate::read::layout::fault::Fault;
use crate::read::layout::names::Role;
use crate::read::layout::search::{Found, fields, find, is_separator};
use crate::read::layout::symbols::{Likeness, count, is_cell, is_fragment, is_rule, likeness};
use crate::read::layout::text::{decode, is_comment, is_count, is_missing_value, trim};
use crate::read::layout::value::{self, bare, exact};

pub(crate) enum LineKind {
    Blank,
    Comment,
    Rule,
    Note,
    Row(Row),
    /// A damaged row of so many cells, or a title made of digits.
    Doubtful(usize),
    /// A whole record. Its field is a range of the trimmed line.
    Record(Box<Found>),
}

/// Among typed grids, 81 dashes are the edge of a frame, and not an empty puzzle.
pub(crate) fn classify(text: &[u8], is_typed: bool) -> LineKind {
    let (line, record) = (trim(text), |found| LineKind::Record(Box::new(found)));
    if is_comment(line) {
        return numbered_puzzle(line).map_or(LineKind::Comment, record);
    }
    let whole = |reading| Found::new(reading, line, line);
    let is_frame = || is_rule(line) && (is_typed || line.iter().any(|&byte| byte != line[0]));
    if let Some(found) =
        exact(line).map(|value| whole(Ok(value))).or_else(|| find(line)).filter(|_| !is_frame())
    {
        return record(found);
    }
    let ascii = row::to_ascii(text);
    if let Some(row) = row::read(&ascii) {
        return LineKind::Row(row);
    }
    if line.iter().all(|byte| b",; \t".contains(byte)) {
        return LineKind::Blank;
    }
    if is_rule(&ascii) {
        return LineKind::Rule;
    }
    // Spaced cells may stand beside fields that are separated another way.
    let beside_others = || {
        let field = line.split(|byte| b",;:\t\"".contains(byte)).find(|field| field.len() >= 81)?;
        Some(Found::new(Ok(bare(field)?), line, field))
    };
    let spread = || bare(text).map(|value| whole(Ok(value))).or_else(beside_others);
    if let Some(found) = (text.len() >= 81).then(spread).flatten().or_else(|| find_damaged(line)) {
        return record(found);
    }
    let cells = count(line, is_cell);
    match row::doubtful_width(&ascii) {
        Some(width) if width <= 27 && (cells < 60 || ascii.contains(&b'|')) => LineKind::Doubtful(width),
        None if cells < 60 || cells * 3 < line.len() * 2 => LineKind::Note,
        _ => record(whole(Err(value::fault(line)))),
    }
}

/// Finds a field that looks like a damaged puzzle, perhaps in a link.
fn find_damaged(line: &[u8]) -> Option<Found> {
    let is_strong = |text: &&[u8]| likeness(text) == Likeness::Strong;
    let link = &line[line.iter().position(|&byte| byte == b'/').unwrap_or(line.len())..];
    let in_link = || link.split(|&byte| is_separator(byte) || b"/?=&#".contains(&byte)).find(is_strong);
    // A line of a puzzle's length is judged whole, so that a stray space is named as the cause.
    let whole = Some(line).filter(|line| line.len() == 81).filter(is_strong);
    let field =
        whole.or_else(in_link).or_else(|| fields(line).find(|text| likeness(text) > Likeness::None))?;
    Some(Found::new(Err(Fault::of_field(field)), line, field))
}

/// The puzzle, whole or damaged, of a line such as `#12 53..7…`, where `#` is a number sign and starts no comment.
fn numbered_puzzle(line: &[u8]) -> Option<Found> {
    let number = line.strip_prefix(b"#")?.split(|&byte| is_separator(byte)).next()?;
    is_count(number).then(|| find(line).or_else(|| find_damaged(line)))?
}

/// Whether a trimmed line reads as a heading or a remark, and not as what is left of a record.
pub(crate) fn is_heading(line: &[u8]) -> bool {
    let first_word = line.split(|byte| b" :,;\t".contains(byte)).next().unwrap_or_default();
    let opens_as_one = match *line {
        [b'A'..=b'Z' | b'[' | b'<' | 0xc3.., ..] => true,
        [first, second, ..] if first == second && b"=-*_~%;".contains(&first) => true,
        [b'0'..=b'9', ..] => line.split(|&byte| byte == b' ').count() >= 3,
        _ => Role::of(&decode(first_word)) < Role::Unknown && line.last().is_some_and(u8::is_ascii_digit),
    };
    let is_label =
        first_word.iter().all(u8::is_ascii_alphabetic) && line[first_word.len()..].starts_with(b": ");
    count(line, |byte| byte.is_ascii_control() && byte != b'\t') == 0
        && count(line, |byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) >= 2
        && (opens_as_one || is_label || line.ends_with(b":"))
        && !is_missing_value(first_word)
        && !fields(line).any(|word| word.len() >= 7 && is_fragment(word))
}
