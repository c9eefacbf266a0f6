//! JSON Lines, and JSON documents that hold an array of records.

pub(super) mod detect;
mod document;
mod fields;
mod scan;
mod shape;

use std::borrow::Cow;

use self::document::{Document, Span, document_span, is_puzzle, key_at};
pub(crate) use self::document::{Nesting, Surroundings};
use self::fields::{Key, has_fields, is_named, name_of, walk};
use self::scan::content;
use super::columns::{Role, holds_puzzle, read_puzzle, read_solution};
use super::fault::Fault;
use super::field::Reading;
use super::sink::Sink;
use super::text::{Stop, View, decode, is_comment, trim};
use crate::grid::Grid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Json {
    /// `None` for a record a line.
    pub(super) document: Option<Document>,
    pub(super) names: Vec<String>,
    pub(super) puzzle: Option<usize>,
    pub(super) solution: Option<usize>,
    /// Whether the user chose the puzzle's field.
    pub(super) is_chosen: bool,
}

impl Json {
    pub(super) fn start(&self) -> Nesting {
        self.document.as_ref().map_or_else(Nesting::default, Document::start)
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
        match &self.document {
            None => line_span(view, at),
            Some(document) => document_span(view, at, document, nesting),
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
        if let Some(value) = under_puzzle(raw).map(content) {
            return read_solution(&value, "").filter(|_| holds_puzzle(&value));
        }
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
        let kind = match self.document.as_ref().map(|document| document.depth) {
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

/// The value of a record whose key is its puzzle.
fn under_puzzle(raw: &[u8]) -> Option<&[u8]> {
    let (key, start) = key_at(View::whole(raw), 0).ok()??;
    is_puzzle(key).then(|| &raw[start..])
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
