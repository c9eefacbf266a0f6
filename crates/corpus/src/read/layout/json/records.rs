//! Reading JSON records by the fields that the first ones showed.

use std::borrow::Cow;
use std::collections::HashMap;

use super::document::{Document, Item, Nesting, is_puzzle_key, key_at};
use super::fields::{has_fields, walk};
use super::scan::{self, content};
use super::skeleton::{Gap, Skeleton};
use crate::read::layout::columns::{Column, Columns, Field};
use crate::read::layout::fault::Fault;
use crate::read::layout::hints::SolutionUse;
use crate::read::layout::search::{holds_puzzle, read_puzzle, read_solution};
use crate::read::layout::sink::{LateColumn, Parsed, Sink};
use crate::read::layout::text::{Stop, View, decode, is_comment, offset_in, trim};
use crate::read::layout::value::Value;
use crate::read::layout::variants::refuse_in;

/// How many skeletons in a row may match no line before a chunk does without.
const SKELETON_TRIES: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Json {
    /// `None` for a record a line.
    pub(crate) document: Option<Document>,
    pub columns: Columns,
    /// The position of each column, by its name in lower case.
    pub(super) positions: HashMap<Vec<u8>, usize>,
    /// For a document that lists its solutions apart, the one of each record in turn.
    pub(crate) listed_solutions: Vec<Box<[u8]>>,
}

/// Reads the line at `start` of JSON Lines. Returns what it holds, and its end.
pub(super) fn next_line(view: View<'_>, start: usize) -> Result<(Item<'_>, usize), Stop> {
    let line = view.line(start)?;
    let text = trim(line.text);
    if text.is_empty() || is_comment(text) {
        return Ok((Item::Nothing, line.next));
    }
    let extent = scan::outline(text, 0);
    let has_more = !matches!(trim(&text[extent.end..]), b"" | b",");
    let damage = extent.damage.or(has_more.then_some("more text follows the JSON record on its line"));
    Ok((
        Item::Record { key: b"", text: if damage.is_some() { text } else { &text[..extent.end] }, damage },
        line.next,
    ))
}

impl Json {
    pub fn start(&self) -> Nesting {
        self.document.as_ref().map_or_else(Nesting::default, |document| document.start)
    }

    pub(crate) fn step(
        &self,
        view: View,
        at: usize,
        nesting: &mut Nesting,
        sink: &mut impl Sink,
    ) -> Result<usize, Stop> {
        let (item, next) = match &self.document {
            Some(document) => document.next(view, at, nesting, &self.columns.hints)?,
            None => next_line(view, at)?,
        };
        match item {
            Item::Record { .. } if !sink.wants_records() => {}
            Item::Record { text, damage: Some(cause), .. } => {
                sink.record(Err(Fault::new(cause, text)).into(), at, at..next)
            }
            Item::Record { key, text, .. } if is_puzzle_key(key) => {
                let stated = Some(text).filter(|text| holds_puzzle(&content(text)));
                sink.record(self.read_bare(key, stated, "the values"), at, at..next);
            }
            Item::Record { text, .. } if has_fields(text) => sink.record(self.read(text), at, at..next),
            Item::Record { text, .. } => {
                let stated = self.listed_solutions.get(nesting.records.wrapping_sub(1)).map(|text| &text[..]);
                sink.record(self.read_bare(text, stated, "the list of solutions"), at, at..next);
            }
            _ if self.document.is_none() => refuse_in(&view.bytes[at..next], &self.columns.hints)?,
            _ => {}
        }
        Ok(next)
    }

    /// Reads a record that is only a puzzle, and a solution for it that stands in some other `place`.
    fn read_bare(&self, puzzle: &[u8], stated: Option<&[u8]>, place: &str) -> Parsed {
        let (notation, solutions) = (self.columns.notation, self.columns.hints.solutions);
        let mut record = Parsed::from(read_puzzle(&content(puzzle), notation));
        if let Some(text) =
            stated.map(content).filter(|text| !text.is_empty() && solutions != SolutionUse::Ignored)
        {
            record.solution = Some(read_solution(&text, &record.puzzle, notation));
            record.answer = (solutions == SolutionUse::Answers).then(|| decode(&text));
            record.late_columns.push(LateColumn::Judged(place.into()));
        }
        record
    }

    /// The column of this name, which is likely to be the one at `expected`.
    fn column(&self, name: &[u8], expected: usize) -> Cow<'_, Column> {
        let all = &self.columns.all;
        let likely = all.get(expected).filter(|column| column.name.as_bytes() == name);
        let known = likely.or_else(|| self.positions.get(&name.to_ascii_lowercase()).map(|&at| &all[at]));
        known.map_or_else(|| Cow::Owned(Column::new(&decode(name), all.len())), Cow::Borrowed)
    }

    /// The fields of a record, and whether it is valid JSON.
    fn fields<'a: 'b, 'b>(
        &'b self,
        record: &'a [u8],
        text: fn(&'a [u8]) -> Cow<'a, [u8]>,
    ) -> (Vec<Field<'b>>, bool) {
        let mut fields = Vec::new();
        let is_valid = walk(record, &mut |name, value| {
            fields.push(Field { column: self.column(name, fields.len()), text: text(value) })
        });
        (fields, is_valid)
    }

    fn read(&self, record: &[u8]) -> Parsed {
        let (fields, is_valid) = self.fields(record, content);
        let parsed = self.columns.read_fields(&fields, false);
        if is_valid { parsed } else { Err(Fault::new("the JSON is not valid", record)).into() }
    }

    /// The skeleton of a line that is read with nothing to remark on.
    fn skeleton(&self, line: &[u8]) -> Option<Skeleton> {
        let (Item::Record { text, damage: None, .. }, _) = next_line(View::whole(line), 0).ok()? else {
            return None;
        };
        let Columns { puzzle, solution, hints, .. } = &self.columns;
        let parsed = Some(text)
            .filter(|text| text.starts_with(b"{") && line.ends_with(b"\n"))
            .map(|text| self.read(text))?;
        let (fields, mut gaps) = (self.fields(text, Cow::Borrowed).0, Vec::new());
        for Field { column, text } in &fields {
            let (start, is_string) = (offset_in(line, text), text.starts_with(b"\""));
            let gap = match text.len() {
                83 if is_string && *puzzle == (column.position..column.position + 1) => Gap::Puzzle,
                83 if is_string && *solution == (column.position..column.position + 1) => Gap::Solution,
                _ if puzzle.contains(&column.position)
                    || solution.contains(&column.position)
                    || !column.is_inert() =>
                {
                    continue;
                }
                _ if is_string => Gap::Word {
                    is_short: hints.wants_solutions()
                        && !(column.has_full_grids && parsed.solution.is_some() && !solution.is_empty()),
                },
                _ if text[0].is_ascii_alphanumeric() || text[0] == b'-' => Gap::Scalar,
                _ => continue,
            };
            gaps.push((start + usize::from(is_string)..start + text.len() - usize::from(is_string), gap));
        }
        let has = |wanted: Gap| gaps.iter().any(|(_, gap)| *gap == wanted);
        let is_plain = matches!(parsed.puzzle, Ok(Value::Grid(_)))
            && parsed.late_columns.is_empty()
            && (parsed.answer.is_none() && parsed.regions.is_none())
            && parsed.solution.is_none_or(|stated| stated.is_ok() && has(Gap::Solution))
            && gaps.is_sorted_by_key(|(range, _)| range.start);
        (is_plain && has(Gap::Puzzle)).then(|| Skeleton::new(line, gaps))
    }

    /// Reads JSON Lines from `at` to the first boundary at or after `end`, and returns that.
    pub(crate) fn read_lines(
        &self,
        view: View,
        mut at: usize,
        end: usize,
        sink: &mut impl Sink,
    ) -> Result<usize, Stop> {
        let (mut tries, is_wanted) = (0, self.columns.hints.wants_solutions());
        while at < end {
            let start = at;
            at = self.step(view, start, &mut Nesting::default(), sink)?;
            tries += 1;
            if let Some(skeleton) =
                (tries <= SKELETON_TRIES && at < end).then(|| self.skeleton(&view.bytes[start..at])).flatten()
            {
                while let Some((puzzle, solution, next)) = skeleton.read(view.bytes, at).filter(|_| at < end)
                {
                    sink.plain_line(puzzle, solution.filter(|_| is_wanted), at..next);
                    (at, tries) = (next, tries.saturating_sub(1));
                }
            }
        }
        Ok(at)
    }

    /// A record's key, which is empty if it has none, and its value.
    pub(crate) fn key_of(raw: &[u8]) -> (&[u8], &[u8]) {
        let (key, start) = key_at(View::whole(raw), 0).unwrap_or((b"", 0));
        (key, &raw[start..])
    }

    /// A damaged record keeps the fields before the damage.
    pub(crate) fn fields_of<'a>(&self, raw: &'a [u8], as_json: bool) -> Vec<Cow<'a, [u8]>> {
        let (record, mut texts) =
            (Self::key_of(trim(raw)).1, vec![Cow::Borrowed(&b""[..]); self.columns.all.len()]);
        let mut expected = 0;
        walk(if has_fields(record) { record } else { b"{}" }, &mut |name, value| {
            expected = self.column(name, expected).position + 1;
            texts
                .get_mut(expected - 1)
                .into_iter()
                .for_each(|text| *text = if as_json { value.into() } else { content(value) });
        });
        texts.drain(self.columns.puzzle.clone());
        texts
    }

    pub(crate) fn describe(&self) -> String {
        let kind = match self.document.as_ref().map(|document| document.depth) {
            None => "JSON Lines",
            Some(0) => "JSON",
            Some(_) => "JSON array",
        };
        kind.to_owned() + &self.columns.describe("field")
    }
}
