//! Finding the records among the brackets of a JSON document, without holding it.

use super::scan::{self, MISMATCHED, MOST_DEPTH, content, skip_space};
use crate::read::layout::hints::Hints;
use crate::read::layout::names::Role;
use crate::read::layout::symbols::{Likeness, STRONG_LENGTH, count, is_cell, likeness};
use crate::read::layout::text::{BOM, Stop, View, decode, is_count};
use crate::read::layout::value::{exact, spread};
use crate::read::layout::variants::Declarer;

/// How many bytes of a list beside the records are searched for a puzzle.
const LIST_SAMPLE: usize = 4096;

/// Where a document keeps its records.
#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    /// How many brackets are open around each record.
    pub(super) depth: u32,
    /// The key of the only list to read, if the user chose one.
    pub(super) list: Option<String>,
    /// Whether the records are puzzles with no fields, so that a list beside theirs may be a column.
    pub(super) has_bare_records: bool,
    pub(super) is_other_size: bool,
    /// The nesting where reading starts: at the first record, or before the outermost bracket.
    pub(super) start: Nesting,
    /// Whether the records are the members of an object.
    pub(crate) is_keyed: bool,
    /// What goes between two records, and after the last.
    pub separator: Vec<u8>,
    pub(crate) footer: Vec<u8>,
}

/// What has been seen of a document besides one list of records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Surroundings {
    /// Other lists of records, or other columns. A copy of some records would misplace or lose them.
    pub(crate) has_other_lists: bool,
    /// Solutions that stand apart from their puzzles.
    pub(crate) has_solutions: bool,
}

/// Where a boundary between records lies in a document's brackets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nesting {
    pub(super) depth: u32,
    /// The depth of a list that holds no records, and whether it holds solutions.
    muted: Option<(u32, bool)>,
    /// The depth of a list that is known to be of records. All that is there is one, keyed or not.
    pub(super) in_records: Option<u32>,
    /// Whether the user chose a list, and it has not come yet.
    pub(super) awaits_list: bool,
    /// How many records have been passed.
    pub(super) records: usize,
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

/// What a step found.
pub(super) enum Item<'a> {
    Nothing,
    /// A record, with its key if it has one, and what is wrong with its outline.
    Record {
        key: &'a [u8],
        text: &'a [u8],
        damage: Option<&'static str>,
    },
    /// An item of a list of solutions.
    Solution(&'a [u8]),
}

impl Document {
    /// Reads one record, or one piece of what is around them. Returns it with its end.
    pub(super) fn next<'a>(
        &self,
        view: View<'a>,
        at: usize,
        nesting: &mut Nesting,
        hints: &Hints,
    ) -> Result<(Item<'a>, usize), Stop> {
        let rest = &view.bytes[at..];
        let filler = rest.iter().take(4096).take_while(|byte| b" \t\n,".contains(byte)).count();
        let next = match rest {
            [] => return Err(view.exhausted()),
            _ if filler > 0 => at + filler,
            [b'\r' | b'/' | b'#' | b'`', ..] => view.line(at)?.next,
            [0xef] | [0xef, 0xbb] if !view.complete => return Err(Stop::More),
            _ if rest.starts_with(BOM) => at + BOM.len(),
            [b']' | b'}', ..] if nesting.depth == 0 => {
                return Ok((Item::Record { key: b"", text: &rest[..1], damage: Some(MISMATCHED) }, at + 1));
            }
            [b']' | b'}', ..] => {
                nesting.muted = nesting.muted.filter(|&(depth, _)| depth < nesting.depth);
                nesting.in_records = nesting.in_records.filter(|&depth| depth < nesting.depth);
                nesting.depth -= 1;
                at + 1
            }
            _ => return self.member(view, at, nesting, hints),
        };
        Ok((Item::Nothing, next))
    }

    /// Reads a value, with the key before it if it has one.
    fn member<'a>(
        &self,
        view: View<'a>,
        at: usize,
        nesting: &mut Nesting,
        hints: &Hints,
    ) -> Result<(Item<'a>, usize), Stop> {
        let (key, start) = key_at(view, at)?;
        let name = decode(&content(key));
        let is_given = |given: &Option<String>| given.as_ref().map(|given| given.eq_ignore_ascii_case(&name));
        let role = match (is_given(&self.list), is_given(&hints.solution_column)) {
            (Some(true), _) => Role::Puzzle(0),
            (_, Some(true)) => Role::Solution(0),
            _ if key.is_empty() || is_count(name.as_bytes()) => Role::Unknown,
            _ => Role::of(&name),
        };
        let is_other_list = nesting.depth == 1 && !key.is_empty() && is_given(&self.list) == Some(false);
        let is_row = nesting.in_records == Some(nesting.depth);
        let refuse_rules = |text: &[u8]| {
            let declarer =
                (!is_row && role == Role::Unknown && name.len() > 1).then(|| Declarer::of(&name)).flatten();
            declarer
                .and_then(|declarer| declarer.declared(&content(text), hints))
                .map_or(Ok(()), |rules| Err(Stop::OtherRules(rules)))
        };
        if matches!(view.bytes[start], b'{' | b'[')
            && nesting.depth < self.depth
            && !is_grid(view, key, start)?
        {
            let end = match scan::value_within(view, start, if key.is_empty() { 0 } else { LIST_SAMPLE }) {
                Err(Stop::More) => return Err(Stop::More),
                extent => extent.map(|extent| extent.end).ok(),
            };
            let sample = &view.bytes[start..end.unwrap_or(view.bytes.len().min(start + LIST_SAMPLE))];
            let is_named = matches!(role, Role::Puzzle(_));
            let is_flat = || end.is_some() || !sample[1..].iter().any(|byte| b"[{".contains(byte));
            let is_plain = !key.is_empty() && !is_named && !self.may_hold_puzzle(sample) && is_flat();
            let is_solutions = role.is_solution() && (!is_plain || end.is_none());
            let is_column = is_list(sample) && (self.has_bare_records || name == "index" || end.is_none());
            refuse_rules(if key.is_empty() { b"" } else { sample })?;
            nesting.depth += 1;
            if is_plain || is_other_list || role.is_solution() {
                let is_chosen = is_solutions && is_given(&hints.solution_column) != Some(false);
                nesting.muted = nesting.muted.or(Some((nesting.depth, is_chosen)));
                nesting.around.has_solutions |= is_solutions;
                nesting.around.has_other_lists |= !is_plain || is_column;
            } else if is_named
                && nesting.muted.is_none()
                && nesting.depth == self.depth
                && self.start.depth == 0
            {
                (nesting.in_records, nesting.awaits_list) = (Some(nesting.depth), false);
            }
            return if nesting.depth > MOST_DEPTH {
                Err(Stop::TooDeep)
            } else {
                Ok((Item::Nothing, start + 1))
            };
        }
        let scan::Extent { end, damage } = scan::value(view, start)?;
        let text = &view.bytes[start..end];
        if damage.is_some() && end == view.bytes.len() {
            // The record's own fault says that the document is cut short.
            nesting.depth = 0;
        }
        let is_number =
            !is_row && nesting.depth > 1 && text.len() < 24 && matches!(text[0], b'0'..=b'9' | b'-');
        let is_aside =
            is_other_list || is_number || (!key.is_empty() && !is_row && !self.may_hold_puzzle(text));
        let item = match nesting.muted {
            _ if damage.is_some() => Item::Record { key, text, damage },
            Some((_, true)) => Item::Solution(text),
            _ if role.is_solution() => {
                nesting.around.has_solutions |= self.may_hold_puzzle(text);
                Item::Nothing
            }
            None if !is_aside => Item::Record { key, text, damage },
            _ => refuse_rules(text).map(|()| Item::Nothing)?,
        };
        let is_record = matches!(item, Item::Record { .. });
        nesting.around.has_other_lists |= if is_record {
            !is_row && self.depth > 1
        } else {
            is_number && nesting.muted.is_none() && nesting.depth == self.depth
        };
        nesting.records += usize::from(is_record);
        Ok((item, end))
    }

    /// Whether some JSON has enough cells anywhere in it to hold a puzzle.
    pub(super) fn may_hold_puzzle(&self, json: &[u8]) -> bool {
        let is_in_grid =
            |byte: u8| is_cell(byte) || byte.is_ascii_whitespace() || b",[]\"nul?|\\".contains(&byte);
        let is_enough = |run: &[u8]| count(run, is_cell) >= 16 && (self.is_other_size || run.len() >= 60);
        json.split(|&byte| !(is_in_grid(byte) || (self.is_other_size && byte.is_ascii_uppercase())))
            .any(is_enough)
    }
}

/// Whether a member's value is one grid written as an array, and so no list of records.
fn is_grid(view: View, key: &[u8], start: usize) -> Result<bool, Stop> {
    match (!key.is_empty()).then(|| scan::value_within(view, start, LIST_SAMPLE)) {
        Some(Err(Stop::More)) => Err(Stop::More),
        Some(Ok(extent)) => Ok(spread(&view.bytes[start..extent.end]).is_some_and(|grid| grid.is_ok())),
        _ => Ok(false),
    }
}

/// Whether a quoted key is a puzzle, whole or damaged, as in a map from puzzles to their solutions.
pub(super) fn is_puzzle_key(key: &[u8]) -> bool {
    let [b'"', inner @ .., b'"'] = key else { return false };
    inner.len() >= STRONG_LENGTH
        && exact(inner).map_or_else(|| likeness(inner) == Likeness::Strong, |value| !value.is_full())
}

/// Whether some JSON opens an array, or an object whose keys number its members, as pandas writes a column.
pub(super) fn is_list(json: &[u8]) -> bool {
    let mut quoted = json.get(1..).unwrap_or_default().trim_ascii_start().split(|&byte| byte == b'"');
    json.starts_with(b"[")
        || (json.starts_with(b"{") && quoted.next() == Some(b"") && quoted.next().is_some_and(is_count))
}

/// The quoted key at `at`, which is empty if there is none, and where the value starts.
pub(super) fn key_at(view: View<'_>, at: usize) -> Result<(&[u8], usize), Stop> {
    if view.bytes.get(at) != Some(&b'"') {
        return Ok((b"", at));
    }
    let end = scan::value(view, at)?.end;
    let near = view.up_to(end + 4096).bytes;
    let colon = skip_space(near, end);
    let start = if near.get(colon) == Some(&b':') { skip_space(near, colon + 1) } else { colon };
    match start {
        _ if start == view.bytes.len() && !view.complete && start < end + 4096 => Err(Stop::More),
        _ if start == colon || start == near.len() => Ok((b"", at)),
        _ => Ok((&view.bytes[at..end], start)),
    }
}
