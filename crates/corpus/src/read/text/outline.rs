//! A format that a text may have, with the first records that it would give. The outlines of JSON are found here.

use super::element::element;
use super::plan::{Format, json_fields};
use super::shape::{is_record, is_wrapper};
use super::view::{RECORD_LIMIT, View, trim};
use crate::read::json::{are_records, entries, holds_grid, skip_space, value_at};
use crate::read::roles::{Field, SAMPLE_ROWS, Sample};

/// How much of a text's start the plan is made from: enough for any one record.
pub(crate) const SAMPLE_BYTES: usize = RECORD_LIMIT + 16;

pub(super) struct Outline<'a> {
    pub(super) format: Format,
    /// Where the titles end, and where the records start. Any header row is between the two.
    pub(super) titles_end: usize,
    pub(super) start: usize,
    pub(super) sample: Sample<'a>,
    pub(super) has_tuples: bool,
}

/// A record of JSON: its key, which may be empty, and its value.
type JsonRecord<'a> = (&'a [u8], &'a [u8]);

impl<'a> Outline<'a> {
    pub(super) fn new(format: Format, start: usize, sample: Sample<'a>) -> Self {
        Self { format, titles_end: start, start, sample, has_tuples: false }
    }

    /// Records that are each one text, with no name.
    pub(super) fn of_texts(format: Format, start: usize, texts: impl Iterator<Item = &'a [u8]>) -> Self {
        let rows = texts.take(SAMPLE_ROWS).map(|text| vec![Field::new(text)]).collect();
        Self::new(format, start, Sample::new(vec![String::new()], rows))
    }

    fn of_json(format: Format, start: usize, records: &[JsonRecord<'a>]) -> Self {
        let is_tuple = |(_, value): &JsonRecord| {
            let items: Vec<&[u8]> = entries(value).take(SAMPLE_ROWS).map(|(_, item)| item).collect();
            // A list of objects is a chat.
            value.starts_with(b"[") && are_records(&items) && !items.iter().all(|item| item.starts_with(b"{"))
        };
        let (has_tuples, mut sample) = (records.iter().take(8).any(is_tuple), Sample::default());
        for (key, value) in records {
            sample.push(json_fields(key, value, has_tuples).unwrap_or_default());
        }
        Self { has_tuples, ..Self::new(format, start, sample) }
    }

    /// The text as JSON Lines, if most of its lines are each a record.
    pub(super) fn of_json_lines(view: View<'a>, start: usize) -> Option<Self> {
        let texts = view.lines(start).map(|line| line.text.trim_ascii_end()).filter(|text| !text.is_empty());
        let texts: Vec<&[u8]> = texts.take(SAMPLE_ROWS).collect();
        let is_valid = |text: &[u8]| matches!(value_at(text, 0), Some(Ok(value)) if value == (0..text.len()));
        let records: Vec<JsonRecord> =
            texts.iter().filter(|text| is_valid(text)).map(|&text| (&b""[..], trim(text))).collect();
        let &(_, first) = records.first()?;
        let opens_list = texts[0].starts_with(b"[") && !is_valid(texts[0]);
        let are_rows = first.starts_with(b"[") && !records.iter().any(|(_, value)| holds_grid(value));
        let is_document = is_wrapper(first) || (texts.len() == 1 && !is_record(first));
        let is_lines = records.len() * 2 >= texts.len() && !opens_list && !are_rows && !is_document;
        is_lines.then(|| Self::of_json(Format::JsonLines, start, &records))
    }

    /// The text as one array of records, which can be read as it streams.
    pub(super) fn of_json_array(view: View<'a>, start: usize) -> Option<Self> {
        let open = Some(skip_space(view.bytes, start)).filter(|&open| view.bytes.get(open) == Some(&b'['))?;
        let items: Vec<&[u8]> = first_elements(view, open).into_iter().map(|(_, item)| item).collect();
        let is_list = !is_wrapper(items.first()?) && (items[0].starts_with(b"{") || are_records(&items));
        is_list.then(|| Self::of_json_list(view, open))
    }

    /// The elements of the array or object that opens at `open`.
    pub(super) fn of_json_list(view: View<'a>, open: usize) -> Self {
        let format = Format::JsonList { is_keyed: view.bytes[open] == b'{' };
        match first_elements(view, open) {
            records if records.is_empty() && view.bytes.len() == 2 => {
                Self::of_texts(format, 2, std::iter::empty())
            }
            records => Self::of_json(format, open + 1, &records),
        }
    }
}

fn first_elements(view: View<'_>, open: usize) -> Vec<JsonRecord<'_>> {
    let (mut all, mut at) = (Vec::new(), open + 1);
    while all.len() < SAMPLE_ROWS
        && at < SAMPLE_BYTES
        && let Ok(Ok(found)) = element(view, at, view.bytes[open] == b'{')
    {
        all.push((found.key, found.value));
        at = found.next;
    }
    all
}
