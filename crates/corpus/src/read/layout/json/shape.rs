//! Where the records of some JSON lie, judged from its start.

use super::document::{is_list, is_puzzle_key};
use super::fields::{has_fields, turns};
use super::scan::{self, Entry, content, entries, skip_space};
use crate::read::layout::hints::{Refusal, in_view};
use crate::read::layout::names::Role;
use crate::read::layout::search::{holds_puzzle, read_puzzle, resembles_puzzle};
use crate::read::layout::sizes::{Notation, is_other_grid};
use crate::read::layout::symbols::{count, is_cell};
use crate::read::layout::text::{Stop, View, decode};
use crate::read::layout::value::{Value, bare, spread};

/// The longest that a grid written as an array is taken to be, however it is indented.
const GRID_BYTES: usize = 16 << 10;

/// How many objects deep a list of records is sought.
const SEARCH_DEPTH: usize = 12;

/// The first byte from `at` that is not white space, with its position.
pub(super) fn next_mark(view: View, at: usize) -> Result<Option<(usize, u8)>, Refusal> {
    let near = view.up_to(at + 4096);
    let at = skip_space(near.bytes, at);
    let stop = if near.bytes.len() < view.bytes.len() { Stop::End } else { view.exhausted() };
    in_view(near.bytes.get(at).map(|&byte| (at, byte)).ok_or(stop))
}

/// Whether the text at `start` opens as JSON does, and not as `[Puzzle]`, `[1] …` or a printed matrix.
pub(crate) fn is_json(view: View, start: usize) -> Result<bool, Refusal> {
    let (first @ (b'[' | b'{'), Some((at, second))) = (view.bytes[start], next_mark(view, start + 1)?) else {
        return Ok(false);
    };
    Ok(match (first, second) {
        (b'{', b'"' | b'}') | (b'[', b'{' | b'"' | b']') => true,
        (b'[', b'[') => match view.up_to(at + 256).line(at) {
            Err(Stop::More) if view.bytes.len() <= at + 256 => return Err(Refusal::More),
            line => {
                !line.is_ok_and(|line| !line.text.contains(&b',') && line.text.iter().any(u8::is_ascii_digit))
            }
        },
        (b'[', _) if view.bytes[start..at].iter().any(|byte| b"\r\n".contains(byte)) => true,
        (b'[', _) => {
            let json = in_view(scan::value_within(view, start, GRID_BYTES))?
                .map(|extent| &view.bytes[start..extent.end]);
            json.map_or(second == b'n', |json| {
                is_grid(json) || (json.starts_with(b"[null,") && has_fields(json))
            })
        }
        _ => false,
    })
}

/// Whether an array is one grid, whole or damaged.
fn is_grid(json: &[u8]) -> bool {
    json.starts_with(b"[") && json.len() <= GRID_BYTES && !has_fields(json) && {
        let (text, items) = (content(json), count(json, |byte| byte == b',') + 1);
        ((7..=11).contains(&items) && resembles_puzzle(&text))
            || ((60..=100).contains(&items) && spread(&text).is_some())
            || is_other_grid(&text)
    }
}

fn is_container(json: &[u8]) -> bool {
    matches!(json.first(), Some(b'[' | b'{')) && !is_grid(json)
}

fn role(entry: &Entry) -> Role {
    Role::of(&decode(&content(entry.key)))
}

/// Collects the first few puzzles in some JSON: `None` for one that is damaged, or of another size.
fn puzzles_in(json: &[u8], depth: usize, found: &mut Vec<Option<Value>>) {
    if !is_container(json) {
        let text = content(json);
        return found.extend(holds_puzzle(&text).then(|| read_puzzle(&text, Notation::CLASSIC).ok()));
    }
    let is_damaged_record = |entry: &Entry| {
        json[0] == b'['
            && !entry.is_valid
            && entry.value.starts_with(b"{")
            && count(entry.value, is_cell) >= 81
    };
    for entry in entries(json).filter(|entry| entry.value.len() >= 16 || entry.key.len() > 81) {
        if found.len() >= 6 || depth > SEARCH_DEPTH {
            break;
        } else if is_puzzle_key(entry.key) || is_damaged_record(&entry) {
            found.push(None);
        } else if !role(&entry).is_solution() {
            puzzles_in(entry.value, depth + 1, found);
        }
    }
}

/// Whether an object's keys are only the names of its puzzles: three in a row, or two that differ in their numbers.
fn names_puzzles(json: &[u8]) -> bool {
    let is_named = |entry: &Entry| {
        let is_open = bare(&content(entry.value)).is_some_and(|value| !value.is_full());
        is_open && !matches!(role(entry), Role::Puzzle(_) | Role::Solution(_))
    };
    let letters = |entry: Entry| entry.key.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect();
    let names: Vec<Vec<u8>> = entries(json).take(3).take_while(is_named).map(letters).collect();
    names.len() == 3 || matches!(&names[..], [first, second] if first == second)
}

/// The objects and arrays that are open around each record, outermost first: none if `json` is itself one.
/// Only a value that `is_alone` in its file can be read as a list though it also reads as a record.
pub(super) fn containers<'a>(
    json: &'a [u8],
    is_alone: bool,
    wanted: Option<&str>,
    depth: usize,
) -> Vec<&'a [u8]> {
    if !is_container(json) || turns(json).is_some() || depth > SEARCH_DEPTH {
        return Vec::new();
    }
    if json[0] == b'[' {
        let grids = || entries(json).map(|entry| bare(&content(entry.value)).map(|value| value.is_full()));
        let has_one = |is_full| grids().filter(|grid| *grid == Some(is_full)).count() == 1;
        let is_pair =
            depth == 0 && json.len() <= 512 && !json.contains(&b'\n') && has_one(true) && has_one(false);
        return Vec::from_iter((!is_pair).then_some(json));
    }
    let is_map = entries(json).any(|entry| is_puzzle_key(entry.key)) || (is_alone && names_puzzles(json));
    if is_list(json) || (is_map && wanted.is_none()) {
        return vec![json];
    }
    let (mut own, mut list, mut keyed_records) = (None, None, 0);
    for entry in entries(json).filter(|entry| entry.value.len() >= 16 && !role(entry).is_solution()) {
        let mut puzzles = Vec::new();
        puzzles_in(entry.value, depth, &mut puzzles);
        let inner =
            if puzzles.is_empty() { continue } else { containers(entry.value, is_alone, wanted, depth + 1) };
        if !inner.is_empty() {
            list = list.or(Some((inner, puzzles)));
        } else if let Some(open) = puzzles.into_iter().flatten().find(|value| !value.is_full()) {
            own = own.or(Some(open));
            keyed_records += usize::from(entry.value[0] == b'{');
        }
        // A name such as `after.grid` says that the objects are parts of one record.
        if keyed_records == 2 && list.is_none() && is_alone && !wanted.is_some_and(|name| name.contains('.'))
        {
            return vec![json];
        }
    }
    // Beside a puzzle, a list is the steps of its solution, unless it holds other puzzles.
    let has_others = |puzzles: &[Option<Value>], own: &Value| {
        puzzles.iter().flatten().filter(|other| other.is_rival_of(own)).count() >= 2
    };
    let list =
        list.filter(|(_, puzzles)| own.as_ref().is_none_or(|own| is_alone && has_others(puzzles, own)));
    list.map_or_else(Vec::new, |(inner, _)| [vec![json], inner].concat())
}
