//! JSON Lines, and JSON documents that hold an array of records.

pub(super) mod detect;
mod scan;

use std::borrow::Cow;

use self::scan::{MOST_DEPTH, content, skip_space};
use super::columns::{Role, holds_puzzle, numbered, read_puzzle, read_solution};
use super::fault::Fault;
use super::field::{self, Reading};
use super::records::Sink;
use super::text::{BOM, Stop, View, decode, is_comment, is_count, trim};
use crate::grid::Grid;

/// How many levels of objects inside a record are searched for its fields.
const FIELD_DEPTH: usize = 4;

/// How many bytes of a list beside the records are searched for a puzzle.
const LIST_SAMPLE: usize = 4096;

/// Where a boundary between records lies in a document's brackets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Nesting {
    depth: u32,
    /// The depth of a list of solutions that is being passed over.
    muted_at: Option<u32>,
    /// The depth of the first records, until their list closes. All that is there is a record, keyed or not.
    first_list: Option<u32>,
}

impl Nesting {
    /// Whether a bracket is still to be closed.
    pub(crate) fn is_open(self) -> bool {
        self.depth > 0
    }
}

/// One step on the way from a record to a field of it.
#[derive(Clone, Copy)]
enum Key<'a> {
    Name(&'a [u8]),
    Position(usize),
}

/// The name of a field: its keys, joined by dots.
fn name_of(path: &[Key]) -> String {
    let name = |key: &Key| match *key {
        Key::Name(name) => decode(&content(&[b"\"", name, b"\""].concat())).into_owned(),
        Key::Position(position) => numbered(position),
    };
    path.iter().map(name).collect::<Vec<_>>().join(".")
}

fn is_named(path: &[Key], name: &str) -> bool {
    match path {
        [Key::Name(key)] if !key.contains(&b'\\') && key.is_ascii() => {
            key.eq_ignore_ascii_case(name.as_bytes())
        }
        _ => name_of(path) == name,
    }
}

/// Whether a record has fields, rather than being a puzzle itself.
fn has_fields(record: &[u8]) -> bool {
    match record {
        [b'[', inner @ ..] => {
            let is_long = |text: &[u8]| text.len() > 40 && !text.contains(&b',');
            let holds_grids = inner.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2).eq(b"[[");
            holds_grids
                || inner.contains(&b'{')
                || inner.split(|&byte| byte == b'"').skip(1).step_by(2).any(is_long)
        }
        _ => record.starts_with(b"{"),
    }
}

/// Shows `visit` each field of a whole record, and of the objects inside it.
fn walk<'a>(record: &'a [u8], visit: &mut dyn FnMut(&[Key<'a>], &'a [u8])) -> Result<(), &'static str> {
    fn descend<'a>(
        container: &'a [u8],
        mut path: [Key<'a>; FIELD_DEPTH],
        depth: usize,
        visit: &mut dyn FnMut(&[Key<'a>], &'a [u8]),
    ) -> Result<(), &'static str> {
        let mut position = 0;
        scan::members(container, &mut |key, value| {
            path[depth] = key.map_or(Key::Position(position), Key::Name);
            position += 1;
            if value.starts_with(b"{") && depth + 1 < FIELD_DEPTH {
                return descend(value, path, depth + 1, visit);
            }
            visit(&path[..=depth], value);
            Ok(())
        })
    }
    descend(record, [Key::Position(0); FIELD_DEPTH], 0, visit)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Json {
    /// How many brackets are open around each record. `None` for a record a line.
    pub(super) depth: Option<u32>,
    pub(super) names: Vec<String>,
    pub(super) puzzle: Option<usize>,
    pub(super) solution: Option<usize>,
    /// Whether the user chose the puzzle's field.
    pub(super) is_chosen: bool,
    /// What goes between two records of a document, and after the last.
    pub(super) separator: Vec<u8>,
    pub(super) footer: Vec<u8>,
}

/// A record found by a step, with what is wrong with its outline.
struct Span<'a> {
    /// Where it starts, or its key if it has one.
    start: usize,
    text: &'a [u8],
    raw_end: usize,
    damage: Option<&'static str>,
}

impl Json {
    pub(super) fn start(&self) -> Nesting {
        Nesting { depth: self.depth.unwrap_or(0), muted_at: None, first_list: self.depth }
    }

    pub(super) fn step(
        &self,
        view: View,
        at: usize,
        nesting: &mut Nesting,
        sink: &mut impl Sink,
    ) -> Result<usize, Stop> {
        let (span, next) = self.next_span(view, at, nesting)?;
        if let Some(Span { start, text, raw_end, damage }) = span.filter(|_| sink.wants_records()) {
            let reading = damage.map_or_else(|| self.read(text), |cause| Err(Fault::new(cause, text)));
            sink.record(reading, start, start..raw_end);
        }
        Ok(next)
    }

    fn next_span<'a>(
        &self,
        view: View<'a>,
        at: usize,
        nesting: &mut Nesting,
    ) -> Result<(Option<Span<'a>>, usize), Stop> {
        match self.depth {
            None => line_span(view, at),
            Some(depth) => document_span(view, at, depth, nesting),
        }
    }

    /// The value of the field called `name`.
    fn find<'a>(record: &'a [u8], name: &str) -> Result<Option<&'a [u8]>, &'static str> {
        let (mut found, mut count) = (None, 0);
        walk(record, &mut |path, value| {
            if is_named(path, name) {
                (found, count) = (Some(value), count + 1);
            }
        })?;
        if count > 1 { Err("the record has the same key twice") } else { Ok(found) }
    }

    fn read(&self, record: &[u8]) -> Reading {
        if !has_fields(record) {
            return read_puzzle(&content(record));
        }
        let name = self.puzzle.map_or("puzzle", |at| &self.names[at]);
        match Self::find(record, name).map_err(|cause| Fault::new(cause, record))? {
            Some(value) => read_puzzle(&content(value)),
            None => self
                .read_by_any_name(record)
                .ok_or_else(|| Fault::new(format!("no {name:?} field"), record))?,
        }
    }

    /// Reads a record that calls its puzzle something other than the first ones do.
    fn read_by_any_name(&self, record: &[u8]) -> Option<Reading> {
        let mut readings = Vec::new();
        let mut collect = |path: &[Key], value: &[u8]| {
            if Role::of(&name_of(path)) < Role::Unknown && holds_puzzle(&content(value)) {
                readings.push(read_puzzle(&content(value)));
            }
        };
        walk(record, &mut collect).ok()?;
        readings.pop().filter(|_| readings.is_empty() && !self.is_chosen)
    }

    pub(super) fn solution(&self, raw: &[u8]) -> Option<Result<Grid, Fault>> {
        let record = whole_record(raw)?;
        let stated = |name: &str| read_solution(&content(Self::find(record, name).ok()??), name);
        if let Some(at) = self.solution {
            return stated(&self.names[at]);
        }
        // The first records had none.
        let is_new = |name: &&str| !self.names.iter().any(|known| known.eq_ignore_ascii_case(name));
        ["solution", "answer"].into_iter().filter(is_new).find_map(stated)
    }

    fn other_names(&self) -> impl Iterator<Item = &String> {
        self.names.iter().enumerate().filter(|(at, _)| Some(*at) != self.puzzle).map(|(_, name)| name)
    }

    pub(super) fn field_names(&self) -> Vec<String> {
        self.other_names().cloned().collect()
    }

    pub(super) fn fields<'a>(&self, raw: &'a [u8]) -> Vec<Cow<'a, str>> {
        let mut fields: Vec<Cow<str>> = self.other_names().map(|_| Cow::Borrowed("")).collect();
        let mut fill = |path: &[Key], value: &[u8]| {
            if let Some(at) = self.other_names().position(|name| is_named(path, name)) {
                fields[at] = decode(&content(value)).into_owned().into();
            }
        };
        // A damaged record is reported as that; it keeps the fields before the damage.
        let _ = whole_record(raw).map(|record| walk(record, &mut fill));
        fields
    }

    pub(super) fn describe(&self) -> String {
        let kind = match self.depth {
            None => "JSON Lines",
            Some(0) => "JSON",
            Some(_) => "JSON array",
        };
        let place =
            |what: &str, at: Option<usize>| at.map(|at| format!(", {what} in field {:?}", self.names[at]));
        let places = [place("puzzles", self.puzzle), place("solutions", self.solution)];
        kind.to_owned() + &places.into_iter().flatten().collect::<String>()
    }
}

/// The record in some raw bytes, if it is whole and has fields.
fn whole_record(raw: &[u8]) -> Option<&[u8]> {
    let text = Some(trim(raw)).filter(|text| !text.is_empty())?;
    let start = key_at(View::whole(text), 0).ok()?.map_or(0, |(_, start)| start);
    let text = Some(&text[start..]).filter(|text| has_fields(text))?;
    let extent = scan::value(View::whole(text), 0).ok().filter(|extent| extent.damage.is_none())?;
    Some(&text[..extent.end])
}

fn line_span(view: View, start: usize) -> Result<(Option<Span>, usize), Stop> {
    let line = view.line(start)?;
    let text = trim(line.text);
    if text.is_empty() || is_comment(text) {
        return Ok((None, line.next));
    }
    let extent = scan::value(View::whole(text), 0)?;
    let has_more = !matches!(trim(&text[extent.end..]), b"" | b",");
    let damage = extent.damage.or(has_more.then_some("more text follows the JSON record on its line"));
    let text = if damage.is_some() { text } else { &text[..extent.end] };
    Ok((Some(Span { start, text, raw_end: line.next, damage }), line.next))
}

/// Reads one record of a document whose records lie `record_depth` deep, or one piece of what is around them.
fn document_span<'a>(
    view: View<'a>,
    at: usize,
    record_depth: u32,
    nesting: &mut Nesting,
) -> Result<(Option<Span<'a>>, usize), Stop> {
    let rest = &view.bytes[at..];
    let filler =
        rest.iter().take(4096).take_while(|byte| byte.is_ascii_whitespace() || **byte == b',').count();
    let next = match rest {
        [] => return Err(view.exhausted()),
        [b'\r', ..] => view.line_between(at, at)?.next,
        _ if filler > 0 => at + rest[..filler].iter().position(|&byte| byte == b'\r').unwrap_or(filler),
        [b'/' | b'#' | b'`', ..] => view.line(at)?.next,
        [0xef] | [0xef, 0xbb] if !view.complete => return Err(Stop::More),
        _ if rest.starts_with(BOM) => at + BOM.len(),
        [b']' | b'}', ..] => {
            nesting.muted_at = nesting.muted_at.filter(|&depth| depth < nesting.depth);
            nesting.first_list = nesting.first_list.filter(|&depth| depth < nesting.depth);
            nesting.depth = nesting.depth.saturating_sub(1);
            at + 1
        }
        _ => return member_span(view, at, record_depth, nesting),
    };
    Ok((None, next))
}

/// Reads a value, with the key before it if it has one.
fn member_span<'a>(
    view: View<'a>,
    at: usize,
    record_depth: u32,
    nesting: &mut Nesting,
) -> Result<(Option<Span<'a>>, usize), Stop> {
    let (key, start) = key_at(view, at)?.map_or((None, at), |(key, start)| (Some(key), start));
    let is_solutions = key.is_some_and(|key| Role::of(&decode(key)).is_solution());
    let opens = matches!(view.bytes[start], b'{' | b'[');
    let is_list_of_words = || {
        let is_plain = |extent: scan::Extent| !may_hold_puzzle(&view.bytes[start..extent.end]);
        match scan::value_within(view, start, LIST_SAMPLE) {
            Err(Stop::More) => Err(Stop::More),
            extent => Ok(extent.is_ok_and(is_plain)),
        }
    };
    if opens && nesting.depth < record_depth && !(key.is_some() && is_list_of_words()?) {
        let is_muted = is_solutions || (key.is_some() && is_long_list_of_words(view, start));
        nesting.depth += 1;
        nesting.muted_at = nesting.muted_at.or(is_muted.then_some(nesting.depth));
        return if nesting.depth > MOST_DEPTH { Err(Stop::TooDeep) } else { Ok((None, start + 1)) };
    }
    let scan::Extent { end, damage } = scan::value(view, start)?;
    let text = &view.bytes[start..end];
    if damage.is_some() && end == view.bytes.len() {
        // The record's own fault says that the document is cut short.
        nesting.depth = 0;
    }
    let is_row = nesting.first_list == Some(nesting.depth);
    let is_other_column =
        !is_row && nesting.depth > 1 && text.len() < 24 && matches!(text[0], b'0'..=b'9' | b'-');
    let is_aside = nesting.muted_at.is_some()
        || is_solutions
        || is_other_column
        || (key.is_some() && !is_row && !may_hold_puzzle(text));
    let is_aside = is_aside && damage.is_none();
    Ok(((!is_aside).then_some(Span { start: at, text, raw_end: end, damage }), end))
}

/// Whether the value at `start` is a long column of a table that is stored by columns, and not the puzzles'.
fn is_long_list_of_words(view: View, start: usize) -> bool {
    let is_long = matches!(scan::value_within(view, start, LIST_SAMPLE), Err(Stop::TooLong));
    is_long && {
        let sample = &view.bytes[start..start + LIST_SAMPLE];
        is_list(sample) && !sample[1..].iter().any(|byte| b"[{".contains(byte)) && !may_hold_puzzle(sample)
    }
}

/// Whether some JSON opens an array, or an object whose keys number its members, as pandas writes a column.
fn is_list(json: &[u8]) -> bool {
    let mut quoted = json[1..].trim_ascii_start().split(|&byte| byte == b'"');
    json[0] == b'[' || (quoted.next() == Some(b"") && quoted.next().is_some_and(is_count))
}

/// The key at `at`, and where its value starts.
fn key_at(view: View<'_>, at: usize) -> Result<Option<(&[u8], usize)>, Stop> {
    if view.bytes[at] != b'"' {
        return Ok(None);
    }
    let end = scan::value(view, at)?.end;
    let near = view.up_to(end + 4096).bytes;
    let colon = skip_space(near, end);
    let start = if near.get(colon) == Some(&b':') { skip_space(near, colon + 1) } else { colon };
    match start {
        _ if start == view.bytes.len() && !view.complete && start < end + 4096 => Err(Stop::More),
        _ if start == colon || start == near.len() => Ok(None),
        _ => Ok(Some((&view.bytes[at..end], start))),
    }
}

/// Whether some JSON has enough cells anywhere in it to hold a puzzle.
fn may_hold_puzzle(json: &[u8]) -> bool {
    let is_in_grid =
        |byte: &u8| field::is_cell(*byte) || byte.is_ascii_whitespace() || b",[]\"nul".contains(byte);
    let cells = |run: &[u8]| run.iter().filter(|&&byte| field::is_cell(byte)).count();
    json.split(|byte| !is_in_grid(byte)).any(|run| cells(run) >= 17 && run.len() >= 60)
}
