//! Any JSON that is neither JSON Lines nor one array of records. It is parsed whole, and written again as one
//! list, with each record on the line where it was.

use super::lists::{List, Search};
use super::shape::{Entry, is_record};
use super::view::{count_lines, offset_in};
use crate::read::error::Failure;
use crate::read::json::{TOO_DEEP, describe, entries, is_too_deep, skip_space, value_at};
use crate::read::options::ReadOptions;
use crate::read::rules::RuleChoice;

pub(crate) const DOCUMENT_LIMIT: usize = 64 << 20;

pub(crate) struct Document {
    /// An array of the records, or an object if they have keys.
    pub(crate) list: Vec<u8>,
    /// What stands before and after the records, unless they come from several lists or columns.
    pub(crate) frame: Option<[Vec<u8>; 2]>,
    /// Whether `--puzzle-column` named one of its lists.
    pub(crate) is_list_named: bool,
    /// What the members beside the records say of the rules.
    pub(crate) rules: RuleChoice,
}

/// The lists and objects that a text has, one after another.
fn outer_values(json: &[u8], mut at: usize) -> Result<Vec<Entry<'_>>, Failure> {
    let mut values = Vec::new();
    while let Some(value) = value_at(json, at) {
        let (line, cause) = match value {
            Err(error) => (error.line() as u64, describe(&error)),
            Ok(value) if !b"[{".contains(&json[value.start]) => {
                (1, "expected a list or an object of JSON".into())
            }
            Ok(value) if is_too_deep(&json[value.clone()]) => (1, TOO_DEEP.into()),
            Ok(value) => {
                at = value.end;
                values.push((&json[..0], &json[value]));
                continue;
            }
        };
        let line = line + count_lines(&json[..skip_space(json, at)]);
        return Err(Failure::Unreadable(format!("line {line}: {cause}")));
    }
    Ok(values)
}

impl Document {
    pub(crate) fn new(json: &[u8], start: usize, options: &ReadOptions) -> Result<Self, Failure> {
        let values = outer_values(json, start)?;
        let wanted = options.puzzle_column.as_deref();
        let mut search = Search { lists: Vec::new(), wanted, options, rules: None };
        let is_wrapped =
            matches!(values[..], [(_, only)] if !is_record(only) || entries(only).next().is_none());
        let searched = match is_wrapped {
            true => search.add(values[0].1, &options.rules),
            false => search.add_elements(values, &options.rules),
        };
        searched.map_err(Failure::Usage)?;

        let (frame, is_keyed) = match &search.lists[..] {
            [] => return Err(Failure::Foreign("its JSON holds no puzzles".into())),
            [List::Entries(all)] if is_wrapped && !all.is_empty() => {
                (Some(around(json, all)), !all[0].0.is_empty())
            }
            [List::Entries(_)] => (Some([b"[".into(), b"]\n".into()]), false),
            _ => (None, false),
        };
        Ok(Self {
            list: one_list(json, &search.lists, is_keyed),
            frame,
            is_list_named: wanted.is_some() && search.wanted.is_none(),
            rules: search.rules.unwrap_or_default().beside(&options.rules),
        })
    }
}

/// What stands before and after some entries.
fn around(json: &[u8], entries: &[Entry]) -> [Vec<u8>; 2] {
    let ((key, first), (_, last)) = (entries[0], entries[entries.len() - 1]);
    let start = offset_in(json, if key.is_empty() { first } else { key });
    [json[..start].trim_ascii_end().into(), json[offset_in(json, last) + last.len()..].into()]
}

/// The records of `json` as one array, or as one object if they keep their keys.
fn one_list(json: &[u8], lists: &[List], is_keyed: bool) -> Vec<u8> {
    let (mut list, mut written) = (vec![if is_keyed { b'{' } else { b'[' }], 0);
    // Puts a record on the line of `anchor`, with the space that was before it.
    let mut add = |anchor: &[u8], pieces: &[&[u8]]| {
        let start = offset_in(json, anchor).max(written);
        let space = json[..start].trim_ascii_end().len().max(written);
        list.extend(std::iter::repeat_n(b'\n', count_lines(&json[written..space]) as usize));
        list.extend(&json[space..start]);
        pieces.iter().for_each(|piece| list.extend(*piece));
        list.push(b',');
        written = start + if pieces.len() == 1 { pieces[0].len() } else { 0 };
    };
    for records in lists {
        match records {
            List::Entries(all) => {
                for &(key, value) in all {
                    let member = if is_keyed {
                        &json[offset_in(json, key)..offset_in(json, value) + value.len()]
                    } else {
                        value
                    };
                    add(member, &[member]);
                }
            }
            List::Columns(columns) => {
                for (row, anchor) in columns[0].1.iter().enumerate() {
                    let member = |(key, items): &(&[u8], Vec<&[u8]>)| [key, &b":"[..], items[row]].concat();
                    let mut members = columns.iter().map(member).collect::<Vec<_>>().join(&b',');
                    members.retain(|byte| !b"\r\n".contains(byte));
                    add(anchor, &[b"{", &members, b"}"]);
                }
            }
        }
    }
    list.pop_if(|last| *last == b',');
    list.push(if is_keyed { b'}' } else { b']' });
    list
}
