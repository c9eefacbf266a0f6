//! A puzzle among the other fields of a line.

use std::borrow::Cow;
use std::ops::Range;

use crate::grid::Grid;
use crate::read::layout::fault::Fault;
use crate::read::layout::field::{self, Likeness, Reading, Value};
use crate::read::layout::text::{decode, trim};

/// A puzzle, whole or damaged, and the field of its line that holds it.
pub(in crate::read::layout) struct Found {
    pub(in crate::read::layout) reading: Reading,
    pub(in crate::read::layout) field: Range<usize>,
}

/// Whether a byte parts the fields of a line.
#[inline]
pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'"' | b'\'')
}

fn split(line: &[u8], parts: impl Fn(usize) -> bool + Clone) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = (at..line.len()).find(|&at| !parts(at))?;
        at = (start..line.len()).find(|&at| parts(at)).unwrap_or(line.len());
        Some(start..at)
    })
}

/// The fields of a line. A link is one field.
fn fields(line: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    split(line, |at| is_separator(line[at]) && !line[at..].starts_with(b"://"))
}

/// The puzzle that a field is, or that stands in it as a word, as in a link.
fn puzzle_in(field: &[u8]) -> Option<Value> {
    if field.len() < 81 {
        return None;
    }
    field::exact(field).or_else(|| field::words(field).filter_map(field::exact).min_by_key(Value::is_full))
}

/// Finds the puzzle of a line that has a whole one. A full grid is taken only if nothing else on the
/// line could be the puzzle that it solves.
pub(in crate::read::layout) fn find(line: &[u8]) -> Option<Found> {
    if line.len() < 81 {
        return None;
    }
    let mut open: Option<(Value, Range<usize>)> = None;
    let (mut full, mut damaged) = (None, None);
    for place in fields(line).filter(|place| place.len() >= field::STRONG_LENGTH) {
        let text = &line[place.clone()];
        match (puzzle_in(text), &open) {
            (Some(value), _) if value.is_full() => full = full.or(Some((value, place))),
            (Some(value), Some((first, _))) if value.extends(first) => {}
            (Some(value), Some((first, _))) if !first.extends(&value) => {
                let cause = "two puzzles on one line; choose one with --puzzle-column";
                return Some(Found { reading: Err(Fault::new(cause, line)), field: place });
            }
            (Some(value), _) => open = Some((value, place)),
            (None, None) if field::likeness(text) == Likeness::Strong && has_blank(text) => {
                damaged = damaged.or(Some(place));
            }
            (None, _) => {}
        }
    }
    let (value, place) = open.or(full)?;
    if value.is_full() {
        let is_rival = |other: &Range<usize>| {
            let text = &line[other.clone()];
            let is_damaged = puzzle_in(text).is_none() && field::likeness(text) > Likeness::None;
            is_damaged && (other.start < place.start || has_blank(text))
        };
        damaged = damaged.or_else(|| fields(line).find(is_rival));
    }
    Some(match damaged {
        Some(place) => damage_at(line, place),
        None => Found { reading: Ok(value), field: place },
    })
}

fn has_blank(text: &[u8]) -> bool {
    text.iter().any(|byte| Grid::BLANKS.contains(byte))
}

fn damage_at(line: &[u8], field: Range<usize>) -> Found {
    Found { reading: Err(Fault::of_field(&line[field.clone()])), field }
}

/// Finds a puzzle whose cells are spaced out, alone on its line or beside fields parted another way.
pub(super) fn find_spread(line: &[u8]) -> Option<Found> {
    let found = |field: Range<usize>| Some(Found { reading: Ok(field::bare(&line[field.clone()])?), field });
    let mut others = split(line, |at| b",;:\t\"".contains(&line[at])).filter(|field| field.len() >= 81);
    found(0..line.len()).or_else(|| found(others.next()?))
}

/// Finds a field that looks like a damaged puzzle, perhaps in a link.
pub(super) fn find_damaged(line: &[u8]) -> Option<Found> {
    let is_like = |place: &Range<usize>| field::likeness(&line[place.clone()]) > Likeness::None;
    let is_strong = |place: &Range<usize>| field::likeness(&line[place.clone()]) == Likeness::Strong;
    let words = split(line, |at| is_separator(line[at]) || b"/?=&#".contains(&line[at]));
    let in_link = || words.clone().find(is_strong).filter(|word| line[..word.start].contains(&b'/'));
    // A line of a puzzle's length is judged whole, so that a stray space is named as the cause.
    let whole = Some(0..line.len()).filter(|all| all.len() == 81 && is_strong(all));
    let place = whole.or_else(in_link).or_else(|| fields(line).find(is_like))?;
    Some(damage_at(line, place))
}

/// Reads the field at a position from 0, whatever the others hold.
pub(super) fn at_column(line: &[u8], column: usize) -> Found {
    match fields(line).nth(column) {
        Some(field) => match puzzle_in(&line[field.clone()]) {
            Some(value) => Found { reading: Ok(value), field },
            None => damage_at(line, field),
        },
        None => Found { reading: Err(Fault::new(format!("no column {}", column + 1), line)), field: 0..0 },
    }
}

/// The solution stated beside the puzzle at `puzzle`.
pub(super) fn solution(line: &[u8], puzzle: &Range<usize>) -> Option<Result<Grid, Fault>> {
    fields(line).filter(|place| place.end <= puzzle.start || place.start >= puzzle.end).find_map(|place| {
        let text = &line[place];
        match puzzle_in(text) {
            Some(value) => Some(Ok(value.givens())),
            None => (field::likeness(text) == Likeness::Strong).then(|| Err(Fault::of_field(text))),
        }
    })
}

/// The fault of what is left of a solution, if the text after a puzzle ends with that.
pub(super) fn cut_solution(after: &[u8]) -> Option<Fault> {
    let text = &after[fields(after).last()?];
    let is_digits = text.len() >= 9 && text.iter().all(|&byte| field::is_clue(byte));
    (is_digits || field::is_scientific(text)).then(|| Fault::of_field(text))
}

/// The fields around the puzzle at `puzzle`, at most `most` of them: the last takes whatever is left.
/// They are parted by white space, and by whatever parts them from the puzzle.
pub(super) fn other_fields<'a>(line: &'a [u8], puzzle: &Range<usize>, most: usize) -> Vec<Cow<'a, str>> {
    let (before, after) = (&line[..puzzle.start], &line[puzzle.end..]);
    let parts =
        |byte: u8| byte.is_ascii_whitespace() || [before.last(), after.first()].contains(&Some(&byte));
    let mut others: Vec<Cow<str>> = Vec::new();
    for text in [before, after].into_iter().flat_map(|side| side.split(|&byte| parts(byte))).map(trim) {
        let is_full = others.len() == most;
        match others.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if is_full => last.to_mut().extend([" ", &decode(text)]),
            _ if is_full => {}
            _ => others.push(decode(text)),
        }
    }
    others
}
