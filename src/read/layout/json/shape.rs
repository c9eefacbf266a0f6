//! Where the records of some JSON lie, judged from its start.

use super::document::{is_list, is_puzzle, key_at, may_hold_puzzle};
use super::fields::{Key, has_fields, walk};
use super::scan::{self, MOST_DEPTH, content, skip_space};
use crate::read::layout::columns::{Role, holds_puzzle};
use crate::read::layout::detect::{Refusal, seen};
use crate::read::layout::field;
use crate::read::layout::text::{RECORD_LIMIT, Stop, View, decode, is_count};

/// The longest that a grid written as an array is taken to be, however it is indented.
const GRID_BYTES: usize = 8 << 10;

/// The first byte from `at` that is not white space, with its position.
pub(super) fn next_mark(view: View, at: usize) -> Result<Option<(usize, u8)>, Refusal> {
    let near = view.up_to(at + 4096);
    let at = skip_space(near.bytes, at);
    let stop = if near.bytes.len() < view.bytes.len() { Stop::End } else { view.exhausted() };
    seen(near.bytes.get(at).map(|&byte| (at, byte)).ok_or(stop))
}

/// The key of the member after the brace or comma at `at`, and where its value starts.
fn member_after(view: View<'_>, at: usize) -> Result<Option<(&[u8], usize)>, Refusal> {
    let Some((key, _)) = next_mark(view, at + 1)? else { return Ok(None) };
    Ok(seen(key_at(view, key))?.flatten())
}

/// Whether the array at `start` is one grid, whole or damaged.
pub(super) fn is_grid(view: View, start: usize) -> Result<bool, Refusal> {
    if next_mark(view, start + 1)?.is_some_and(|(_, byte)| byte == b'{') {
        return Ok(false);
    }
    let Some(extent) = seen(scan::value_within(view, start, GRID_BYTES))? else { return Ok(false) };
    let text = &view.bytes[start..extent.end];
    let items = text.iter().filter(|&&byte| byte == b',').count() + 1;
    let is_rows = (7..=11).contains(&items) && field::resembles_puzzle(&content(text));
    Ok(!has_fields(text)
        && (is_rows || (60..=100).contains(&items) && field::spread(&content(text)).is_some()))
}

/// Whether the value at `start` is a record by itself: it has a puzzle as a field, and is no list of them.
fn is_record(view: View, start: usize) -> Result<bool, Refusal> {
    let is_object = view.bytes[start] == b'{';
    if !is_object && next_mark(view, start + 1)?.is_some_and(|(_, byte)| byte == b'{') {
        return Ok(false);
    }
    let extent = seen(scan::value_within(view, start, if is_object { RECORD_LIMIT } else { 512 }))?;
    let Some(extent) = extent.filter(|extent| extent.damage.is_none()) else { return Ok(false) };
    let (mut open, mut full) = (0, 0);
    let _ = walk(&view.bytes[start..extent.end], &mut |path, value| match field::bare(&content(value)) {
        _ if path.iter().any(|key| matches!(key, Key::Name(name) if is_count(name))) => {}
        Some(value) if value.is_full() => full += 1,
        Some(_) => open += 1,
        None => open += usize::from(matches!(path, [.., Key::Speaker(_)]) && holds_puzzle(&content(value))),
    });
    Ok(if is_object {
        open > 0
    } else {
        (open, full) == (1, 1) && !view.bytes[start..extent.end].contains(&b'\n')
    })
}

/// The positions of the brackets that are open around the first puzzle, if one is near.
fn around_first_puzzle(view: View, start: usize) -> Result<Option<Vec<usize>>, Refusal> {
    let (mut open, mut at) = (Vec::new(), start);
    while at < RECORD_LIMIT {
        let Some((mark, byte)) = next_mark(view, at)? else { break };
        let key = seen(key_at(view, mark))?.flatten();
        let (value, byte) = key.map_or((mark, byte), |(_, value)| (value, view.bytes[value]));
        let is_solution = key.is_some_and(|(key, _)| Role::of(&decode(key)).is_solution());
        at = value + 1;
        match byte {
            b',' => {}
            b']' | b'}' => drop(open.pop()),
            b'[' if !is_solution && is_grid(view, value)? => return Ok(Some(open)),
            b'[' | b'{' if !is_solution && open.len() == MOST_DEPTH as usize => {
                return Err(Stop::TooDeep.into());
            }
            b'[' | b'{' if !is_solution => open.push(value),
            _ => {
                let Some(extent) = seen(scan::value(view, value))? else { break };
                if !is_solution && holds_puzzle(&content(&view.bytes[value..extent.end])) {
                    return Ok(Some(open));
                }
                at = extent.end;
            }
        }
    }
    Ok(None)
}

/// The positions of the brackets that are open around each record.
pub(super) fn brackets(view: View, start: usize, wanted: Option<&str>) -> Result<Vec<usize>, Refusal> {
    if is_one_of_lines(view, start)? {
        return Ok(Vec::new());
    }
    // A name such as `after.grid` says that the objects are parts of one record.
    let list = if wanted.is_some_and(|name| name.contains('.')) { None } else { keyed_list(view, start)? };
    if let Some(open) = list {
        return Ok(open);
    }
    if wanted.is_none() && is_map_of_puzzles(view, start)? {
        return Ok(vec![start]);
    }
    if is_record(view, start)? {
        return Ok(Vec::new());
    }
    let mut open = around_first_puzzle(view, start)?
        .unwrap_or_else(|| if view.bytes[start] == b'[' { vec![start] } else { Vec::new() });
    open.truncate(open.iter().position(|&at| is_list(&view.bytes[at..])).map_or(0, |list| list + 1));
    Ok(open)
}

/// The objects that are open around records with keys of their own: `{"a": {"puzzle": …}, "b": {"puzzle": …}}`.
fn keyed_list(view: View, start: usize) -> Result<Option<Vec<usize>>, Refusal> {
    let is_object = |at: usize| view.bytes[at] == b'{';
    let open = if is_object(start) { around_first_puzzle(view, start)? } else { None };
    let Some([list @ .., first]) = open.as_deref() else { return Ok(None) };
    if list.is_empty() || !list.iter().all(|&at| is_object(at)) || !is_object(*first) {
        return Ok(None);
    }
    let Some(extent) = seen(scan::value(view, *first))? else { return Ok(None) };
    let Some((comma, b',')) = next_mark(view, extent.end)? else { return Ok(None) };
    let Some((key, second)) = member_after(view, comma)? else { return Ok(None) };
    let is_sibling = is_object(second) && !Role::of(&decode(key)).is_solution() && is_record(view, second)?;
    Ok((is_sibling && !has_more_lines(view, start)?).then(|| list.to_vec()))
}

/// Whether the value at `start` is an object whose keys are puzzles, or are only the names of its puzzles:
/// three in a row, or two that differ only in their numbers.
fn is_map_of_puzzles(view: View, start: usize) -> Result<bool, Refusal> {
    let (mut at, mut names) = (start, Vec::new());
    while names.len() < 3 && view.bytes[at] == if at == start { b'{' } else { b',' } {
        let Some((key, value)) = member_after(view, at)? else { break };
        if is_puzzle(key) && names.is_empty() {
            return Ok(true);
        }
        let Some(extent) = seen(scan::value(view, value))? else { break };
        let is_open =
            field::bare(&content(&view.bytes[value..extent.end])).is_some_and(|value| !value.is_full());
        if !is_open
            || matches!(Role::of(&decode(&key[1..key.len() - 1])), Role::Puzzle(_) | Role::Solution(_))
        {
            break;
        }
        names.push(key.iter().filter(|byte| !byte.is_ascii_digit()).collect::<Vec<_>>());
        let Some((next, _)) = next_mark(view, extent.end)? else { break };
        at = next;
    }
    let is_list = names.len() == 3 || matches!(&names[..], [first, second] if first == second);
    Ok(is_list && !has_more_lines(view, start)?)
}

/// Whether the value at `start` is the first of several JSON Lines.
fn has_more_lines(view: View, start: usize) -> Result<bool, Refusal> {
    let Some(line) = seen(view.line(start))? else { return Ok(false) };
    Ok(fills_line(view, start)? && next_mark(view, line.next)?.is_some())
}

/// Whether an object that is cut short is followed by another on the next line.
fn is_one_of_lines(view: View, start: usize) -> Result<bool, Refusal> {
    let Some(line) = seen(view.line(start))?.filter(|line| line.text.starts_with(b"{")) else {
        return Ok(false);
    };
    let is_cut = scan::value(View::whole(line.text), 0).is_ok_and(|extent| extent.damage.is_some());
    let opens_list = line.text.trim_ascii_end().ends_with(b"[");
    Ok(is_cut && !opens_list && next_mark(view, line.next)? == Some((line.next, b'{')))
}

/// Whether the value at `start` has its line to itself.
pub(super) fn fills_line(view: View, start: usize) -> Result<bool, Refusal> {
    let Some(line) = seen(view.line(start))? else { return Ok(true) };
    let Ok(extent) = scan::value(View::whole(line.text), 0) else { return Ok(true) };
    let is_alone = extent.damage.is_none() && matches!(line.text[extent.end..].trim_ascii(), b"" | b",");
    Ok(is_alone || is_one_of_lines(view, start)?)
}

/// Shows `test` the keys of the object at `start` with the first bytes of each value, as far as they are near.
/// Returns whether it accepted one, or else `None` if the object goes on too far to tell.
fn any_member(
    view: View,
    start: usize,
    test: impl Fn(&[u8], &[u8]) -> bool,
) -> Result<Option<bool>, Refusal> {
    let mut at = start;
    while view.bytes[at] == if at == start { b'{' } else { b',' } {
        let Some((key, value)) = member_after(view, at)? else { break };
        let extent = match scan::value_within(view, value, RECORD_LIMIT.saturating_sub(value)) {
            Err(Stop::More) => return Err(Refusal::More),
            extent => extent.ok(),
        };
        let end = extent.map_or(view.bytes.len().min(value + 256), |extent| extent.end);
        if extent.is_none() && end < value + 256 && !view.complete {
            return Err(Refusal::More);
        }
        match (test(&content(key), &view.bytes[value..end]), extent) {
            (true, _) => return Ok(Some(true)),
            (false, None) => return Ok((!is_column(&view.bytes[value..end])).then_some(false)),
            (false, Some(_)) => {}
        }
        let Some((next, _)) = next_mark(view, end)? else { break };
        at = next;
    }
    Ok(Some(false))
}

fn is_column(value: &[u8]) -> bool {
    matches!(value, [b'[' | b'{', _, ..]) && is_list(value)
}

/// Whether the object at `start` has so much in other columns that its puzzles are out of sight.
pub(super) fn is_stored_by_columns(view: View, start: usize) -> Result<bool, Refusal> {
    Ok(any_member(view, start, |_, value| !is_column(value) && may_hold_puzzle(value))?.is_none())
}

/// Whether the object at `start` has a list called `name`. `None` if it goes on too far to tell.
pub(super) fn has_list_named(view: View, start: usize, name: &str) -> Result<Option<bool>, Refusal> {
    any_member(view, start, |key, value| key.eq_ignore_ascii_case(name.as_bytes()) && is_column(value))
}
