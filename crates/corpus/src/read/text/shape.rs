//! What a value of JSON is by its shape: a record, a list of them, or an object around such lists.

use super::view::RECORD_LIMIT;
use crate::read::find::{Context, Notation};
use crate::read::json::{are_records, entries, flatten, is_too_deep};
use crate::read::roles::{FieldKind, SAMPLE_ROWS, stem};

/// A longer list or object is searched for grids by its first entries.
const SEARCHED_BYTES: usize = 4 << 10;

/// A member of an object, or an item of an array with no key.
pub(super) type Entry<'a> = (&'a [u8], &'a [u8]);

/// Which grids a value starts with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holds {
    Nothing,
    FullGrids,
    Puzzles,
}

/// The value must not be [too deep](is_too_deep).
pub(super) fn holds(value: &[u8]) -> Holds {
    if value.len() < 16 {
        return Holds::Nothing;
    }
    if value.len() > SEARCHED_BYTES && !value.starts_with(b"\"") {
        let held = entries(value).take(SAMPLE_ROWS).map(|(key, value)| holds(key).max(holds(value)));
        let first: Vec<Holds> = held.filter(|&held| held != Holds::Nothing).take(8).collect();
        // One grid may be long, with a line for each cell.
        if !first.is_empty() || value.len() > 16 * SEARCHED_BYTES {
            return first.into_iter().max().unwrap_or(Holds::Nothing);
        }
    }
    let value = &value[..value.len().min(RECORD_LIMIT)];
    let Ok(notation) = Notation::of(&[value], None) else { return Holds::Puzzles };
    let mut grids = notation.grids(value, Context::Field);
    // A list of numbers may come near a grid by chance.
    grids.retain(|grid| grid.reading.is_ok() || (grid.is_long && !value[grid.span.clone()].contains(&b',')));
    match grids.iter().any(|grid| !grid.is_full) {
        true => Holds::Puzzles,
        false if grids.is_empty() => Holds::Nothing,
        false => Holds::FullGrids,
    }
}

/// Whether a value is an array of grids or records.
fn is_list(value: &[u8]) -> bool {
    value.starts_with(b"[")
        && are_records(&entries(value).take(SAMPLE_ROWS).map(|(_, item)| item).collect::<Vec<_>>())
}

/// The names of an object's fields that may be the puzzle, each with whether it is a list.
fn puzzle_fields(object: &[u8]) -> Vec<(String, bool)> {
    let mut fields = Vec::new();
    if !is_too_deep(object) {
        _ = flatten("", object, 0, &mut fields);
    }
    fields.retain(|(name, _)| FieldKind::of(name) <= FieldKind::Unknown);
    let held: Vec<Holds> =
        fields.iter().map(|(name, field)| holds(&field.text).max(holds(name.as_bytes()))).collect();
    let most = held.iter().fold(Holds::FullGrids, |most, &own| most.max(own));
    let best = fields.into_iter().zip(held).filter(|(_, own)| *own == most);
    best.map(|((name, field), _)| (name, field.is_json && is_list(&field.text))).collect()
}

/// Whether an element of a list is an object that holds lists of records, and so is no record itself.
pub(super) fn is_wrapper(element: &[u8]) -> bool {
    let fields = if element.starts_with(b"{") { puzzle_fields(element) } else { Vec::new() };
    let is_puzzle = |(name, is_list): &(String, bool)| !is_list && FieldKind::of(name) == FieldKind::Puzzle;
    fields.iter().any(|(_, is_list)| *is_list) && !fields.iter().any(is_puzzle)
}

/// Whether a value is one record: a grid, or an object with one puzzle, perhaps under several names.
pub(super) fn is_record(value: &[u8]) -> bool {
    if !value.starts_with(b"{") {
        return !is_list(value);
    }
    if value.len() > RECORD_LIMIT
        || is_too_deep(value)
        || is_wrapper(value)
        || entries(value).any(|(key, _)| holds(key) != Holds::Nothing)
    {
        return false;
    }
    let fields = puzzle_fields(value);
    let mut stems: Vec<String> = fields.iter().map(|(name, _)| stem(name)).collect();
    stems.sort();
    stems.dedup();
    let is_named = |(name, _): &(String, bool)| FieldKind::of(name) < FieldKind::Unknown;
    let count = |kind| fields.iter().filter(|(name, _)| FieldKind::of(name) == kind).count();
    fields.len() <= 1
        || count(FieldKind::Puzzle) == 1
        || (stems.len() == fields.len() && fields.iter().all(is_named))
}

/// Whether a value that holds no grid has the form of a `model` that does, and so is damaged.
pub(super) fn is_like(value: &[u8], model: &[u8]) -> bool {
    match (value[0], model[0]) {
        (b'{', b'{') => {
            let has =
                |(key, own): Entry| entries(value).any(|it| it.0 == key) && holds(own) != Holds::Nothing;
            entries(model).take(8).any(has)
        }
        (b'[', b'[') => match (entries(value).next(), entries(model).next()) {
            (Some((_, first)), Some((_, model))) => is_like(first, model),
            _ => false,
        },
        (b'"', b'"') => value.len() > 16 && value[1..16].iter().all(|byte| b"0123456789.".contains(byte)),
        (b'0'..=b'9', b'0'..=b'9') => true,
        _ => false,
    }
}
