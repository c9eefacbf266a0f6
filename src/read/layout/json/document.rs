//! Finding the records among the brackets of a JSON document, without holding it.

use std::ops::Range;

use super::scan::{self, MOST_DEPTH, skip_space};
use crate::read::layout::columns::Role;
use crate::read::layout::field;
use crate::read::layout::text::{BOM, Stop, View, decode, is_count};

/// How many bytes of a list beside the records are searched for a puzzle.
const LIST_SAMPLE: usize = 4096;

/// Where a document keeps its records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::read::layout) struct Document {
    /// How many brackets are open around each record.
    pub(super) depth: u32,
    /// Whether reading starts before the outermost bracket, and not at the first record.
    pub(super) starts_outside: bool,
    /// The key of the only list to read, if the user chose one.
    pub(super) list: Option<String>,
    /// Whether the records are puzzles with no fields, so that a list beside theirs may be a column.
    pub(super) has_bare_records: bool,
    /// What stands before the first record.
    pub(super) around: Surroundings,
    /// What goes between two records, and after the last.
    pub(in crate::read::layout) separator: Vec<u8>,
    pub(in crate::read::layout) footer: Vec<u8>,
}

impl Document {
    /// Notes what stands in `header`, the text before the first record.
    pub(super) fn read_header(&mut self, view: View, header: Range<usize>) -> Result<(), Stop> {
        let (mut at, mut nesting) = (header.start, Nesting { around: self.around, ..Nesting::default() });
        while at < header.end {
            at = document_span(view, at, self, &mut nesting)?.1;
        }
        self.around = nesting.around;
        Ok(())
    }

    pub(super) fn start(&self) -> Nesting {
        let nesting = Nesting { around: self.around, awaits_list: self.list.is_some(), ..Nesting::default() };
        if self.starts_outside {
            nesting
        } else {
            Nesting { depth: self.depth, first_list: Some(self.depth), ..nesting }
        }
    }
}

/// What has been seen of a document besides one list of records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Surroundings {
    /// Other lists of records, or other columns. A copy of some records would misplace or lose them.
    pub(crate) has_other_lists: bool,
    /// Solutions in a list of their own.
    pub(crate) has_solutions: bool,
}

/// Where a boundary between records lies in a document's brackets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Nesting {
    depth: u32,
    /// The depth of a list that is being passed over.
    muted_at: Option<u32>,
    /// The depth of the first records, until their list closes. All that is there is a record, keyed or not.
    first_list: Option<u32>,
    /// Whether the user chose a list, and it has not come yet.
    awaits_list: bool,
    pub(crate) around: Surroundings,
}

impl Nesting {
    /// What is wrong with a document that ends here.
    pub(crate) fn fault_at_end(self) -> Option<&'static str> {
        match self {
            Self { depth: 1.., .. } => Some("the JSON is cut short: its array is never closed"),
            Self { awaits_list: true, .. } => {
                Some("the JSON has no list of puzzles that --puzzle-column names")
            }
            _ => None,
        }
    }
}

/// A record found by a step, with what is wrong with its outline.
pub(super) struct Span<'a> {
    /// Where it starts, or its key if it has one.
    pub(super) start: usize,
    pub(super) text: &'a [u8],
    pub(super) raw_end: usize,
    pub(super) damage: Option<&'static str>,
}

/// Reads one record of a document, or one piece of what is around them.
pub(super) fn document_span<'a>(
    view: View<'a>,
    at: usize,
    shape: &Document,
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
        _ => return member_span(view, at, shape, nesting),
    };
    Ok((None, next))
}

/// Reads a value, with the key before it if it has one.
fn member_span<'a>(
    view: View<'a>,
    at: usize,
    shape: &Document,
    nesting: &mut Nesting,
) -> Result<(Option<Span<'a>>, usize), Stop> {
    let (key, start) = key_at(view, at)?.map_or((None, at), |(key, start)| (Some(key), start));
    let name = key.map(|key| decode(&key[1..key.len() - 1]));
    let is_chosen = |name: &str| shape.list.as_ref().map(|list| list.eq_ignore_ascii_case(name));
    let role = name.as_deref().map_or(Role::Unknown, |name| match is_chosen(name) {
        Some(true) => Role::Puzzle(0),
        _ => Role::of(name),
    });
    let is_other_list = nesting.depth == 1 && name.as_deref().and_then(is_chosen) == Some(false);
    let is_beside_records = matches!(view.bytes[start], b'{' | b'[') && nesting.depth < shape.depth;
    let is_list_of_words = || {
        let is_plain = |extent: scan::Extent| !may_hold_puzzle(&view.bytes[start..extent.end]);
        match scan::value_within(view, start, LIST_SAMPLE) {
            Err(Stop::More) => Err(Stop::More),
            extent => Ok(extent.is_ok_and(is_plain)),
        }
    };
    if is_beside_records && !(key.is_some() && is_list_of_words()?) {
        let is_muted =
            role.is_solution() || is_other_list || (key.is_some() && is_long_list_of_words(view, start));
        nesting.depth += 1;
        nesting.muted_at = nesting.muted_at.or(is_muted.then_some(nesting.depth));
        nesting.around.has_solutions |= role.is_solution();
        nesting.around.has_other_lists |= is_muted;
        if shape.starts_outside && matches!(role, Role::Puzzle(_)) && nesting.muted_at.is_none() {
            (nesting.first_list, nesting.awaits_list) = (Some(nesting.depth), false);
        }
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
        || role.is_solution()
        || is_other_list
        || is_other_column
        || (key.is_some() && !is_row && !may_hold_puzzle(text));
    if is_aside && damage.is_none() {
        let is_column = is_beside_records
            && is_list(text)
            && (shape.has_bare_records || name.as_deref() == Some("index"));
        nesting.around.has_other_lists |= is_column || (is_other_column && nesting.depth == shape.depth);
        return Ok((None, end));
    }
    nesting.around.has_other_lists |= !is_row && shape.depth > 1;
    let text = key.filter(|key| is_puzzle(key) && damage.is_none()).unwrap_or(text);
    Ok((Some(Span { start: at, text, raw_end: end, damage }), end))
}

/// Whether a quoted key is a puzzle, as in a map from puzzles to their solutions.
pub(super) fn is_puzzle(key: &[u8]) -> bool {
    key.len() == 83 && field::exact(&key[1..82]).is_some_and(|value| !value.is_full())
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
pub(super) fn is_list(json: &[u8]) -> bool {
    let mut quoted = json[1..].trim_ascii_start().split(|&byte| byte == b'"');
    json[0] == b'[' || (quoted.next() == Some(b"") && quoted.next().is_some_and(is_count))
}

/// The key at `at`, and where its value starts.
pub(super) fn key_at(view: View<'_>, at: usize) -> Result<Option<(&[u8], usize)>, Stop> {
    if view.bytes.get(at) != Some(&b'"') {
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
pub(super) fn may_hold_puzzle(json: &[u8]) -> bool {
    let is_in_grid =
        |byte: &u8| field::is_cell(*byte) || byte.is_ascii_whitespace() || b",[]\"nul".contains(byte);
    let cells = |run: &[u8]| run.iter().filter(|&&byte| field::is_cell(byte)).count();
    json.split(|byte| !is_in_grid(byte)).any(|run| cells(run) >= 17 && run.len() >= 60)
}
