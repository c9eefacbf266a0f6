//! The layout of one text, once decided.

use std::borrow::Cow;
use std::ops::Range;

use serde_json::value::RawValue;

use super::columns::Columns;
use super::free::{FreeText, Notes, OtherSize};
use super::json::{Json, Nesting};
use super::sink::{Discard, Sink, read_small_lines};
use super::table::Table;
use super::text::{Line, RECORD_LIMIT, Stop, View, decode, trim};

#[derive(Debug)]
pub(super) enum Family {
    Free(FreeText),
    OtherSize(OtherSize),
    Table(Table),
    Json(Json),
}

/// All that is needed to cut a text into chunks and read them.
#[derive(Debug)]
pub struct TextFormat {
    pub(super) family: Family,
    /// Everything before the first record.
    pub header: Vec<u8>,
    /// The numbers of the header's lines that are skipped as titles.
    pub(crate) titles: Vec<u64>,
    /// The number of records, if a line above them gives it.
    pub(crate) announced: Option<u64>,
    /// About how long a record is.
    pub(crate) record_bytes: usize,
    /// Whether the whole text was seen, and has nothing like a puzzle.
    pub(crate) is_only_prose: bool,
    /// Whether a line that would be skipped is a malformed record.
    pub is_strict: bool,
}

impl TextFormat {
    /// CSV with these columns, under `header`.
    pub(crate) fn of_csv(header: Vec<u8>, columns: Columns) -> Self {
        let family = Family::Table(Table::of_csv(columns));
        Self {
            family,
            header,
            titles: Vec::new(),
            announced: None,
            record_bytes: 0,
            is_only_prose: false,
            is_strict: false,
        }
    }

    /// The nesting at the first record.
    pub fn start(&self) -> Nesting {
        if let Family::Json(json) = &self.family { json.start() } else { Nesting::default() }
    }

    /// Whether lines mean nothing to it, so that reading cannot pick up again at the next one.
    pub(crate) fn is_document(&self) -> bool {
        self.separator_and_footer().is_some()
    }

    /// Whether most records take several lines.
    pub(crate) fn is_multiline(&self) -> bool {
        match &self.family {
            Family::Free(text) => text.notes == Notes::All,
            Family::OtherSize(text) => text.is_typed,
            _ => self.is_document(),
        }
    }

    pub(super) fn step(
        &self,
        view: View,
        at: usize,
        nesting: &mut Nesting,
        sink: &mut impl Sink,
    ) -> Result<usize, Stop> {
        match &self.family {
            Family::Free(text) => text.step(view, at, sink),
            Family::OtherSize(text) => text.step(view, at, sink),
            Family::Table(table) => table.step(view, at, sink),
            Family::Json(json) => json.step(view, at, nesting, sink),
        }
    }

    /// The end of the line that reaches `position`, if a step is sure to end there too.
    fn sure_boundary(&self, view: View, position: usize, is_anchored: bool) -> Option<usize> {
        let is_sure = |line: &Line| match &self.family {
            Family::Free(text) => text.ends_step(*line),
            Family::OtherSize(text) => text.ends_step(*line),
            Family::Table(table) => table.ends_step(view, *line, is_anchored),
            Family::Json(_) => true,
        };
        let line = (!self.is_document()).then(|| view.line_reaching(position))??;
        ((is_anchored || line.start > 0) && is_sure(&line)).then_some(line.next)
    }

    /// The first record boundary at or after `target`, or the last one in view. `view` starts at one.
    pub(crate) fn cut(&self, view: View, target: usize, nesting: &mut Nesting) -> Result<usize, Stop> {
        // No line that ends before this can be too long.
        let target = target.clamp(1, RECORD_LIMIT);
        if let Some(end) = self.sure_boundary(view, target, true) {
            return Ok(end);
        }
        let mut at = 0;
        while at < target {
            match self.step(view, at, nesting, &mut Discard) {
                Ok(next) => at = next,
                Err(stop) if at == 0 => return Err(stop),
                Err(_) => break,
            }
        }
        Ok(at)
    }

    /// A record boundary shortly before `position`, found with no knowledge of what precedes `view`.
    pub(crate) fn boundary_before(&self, view: View, position: usize) -> Option<usize> {
        let line_starts = std::iter::successors(Some(position), |&at| Some(view.line_reaching(at)?.start));
        line_starts.skip(1).take(64).find_map(|start| self.sure_boundary(view, start, false))
    }

    /// Reads the records up to the first boundary at or after `end`, and returns that boundary.
    pub fn read(
        &self,
        view: View,
        end: usize,
        mut nesting: Nesting,
        sink: &mut impl Sink,
    ) -> Result<usize, Stop> {
        let mut at = 0;
        loop {
            at = match &self.family {
                Family::Free(text) => text.read_plain(view, at, end, sink),
                Family::OtherSize(text) if text.is_plain() => {
                    read_small_lines(view.bytes, at..end, text.notation.size, None, sink)
                }
                Family::Table(table) => table.read_plain(view, at, end, sink),
                Family::Json(json) if json.document.is_none() => json.read_lines(view, at, end, sink)?,
                _ => at,
            };
            if at >= end {
                return Ok(at);
            }
            at = self.step(view, at, &mut nesting, sink)?;
        }
    }

    pub fn columns(&self) -> Option<&Columns> {
        match &self.family {
            Family::Table(Table { columns, .. }) | Family::Json(Json { columns, .. }) => Some(columns),
            _ => None,
        }
    }

    /// The number of rows in a grid.
    pub fn size(&self) -> usize {
        if let Family::OtherSize(text) = &self.family {
            text.notation.size
        } else {
            self.columns().map_or(9, Columns::size)
        }
    }

    /// How many fields a record has beside its puzzle, and which of them hold the solution.
    pub(crate) fn other_fields(&self) -> (usize, Range<usize>) {
        match &self.family {
            Family::Free(FreeText { others, .. }) | Family::OtherSize(OtherSize { others, .. }) => {
                (others.count, others.solution.as_ref().map_or(0..0, |(at, _)| *at..at + 1))
            }
            Family::Table(Table { columns, .. }) | Family::Json(Json { columns, .. }) => {
                (columns.all.len() - columns.puzzle.len(), columns.solution_fields())
            }
        }
    }

    /// The name of the column or field that the first records state their solutions in.
    pub(crate) fn solution_name(&self) -> Option<String> {
        match &self.family {
            Family::Free(FreeText { others, .. }) | Family::OtherSize(OtherSize { others, .. }) => {
                others.solution.clone().map(|(_, name)| name)
            }
            _ => self.columns()?.solution_name(),
        }
    }

    pub(crate) fn field_names(&self) -> Vec<String> {
        let numbered = || (1..=self.other_fields().0).map(|number| format!("field_{number}")).collect();
        self.columns().map_or_else(numbered, Columns::field_names)
    }

    /// A record's value for each of [`Self::field_names`].
    pub fn fields<'a>(&self, raw: &'a [u8]) -> Vec<Cow<'a, [u8]>> {
        let count = self.other_fields().0;
        let mut fields = match &self.family {
            Family::Free(text) => text.fields_of(raw, count),
            Family::OtherSize(text) => text.fields_of(raw, count),
            Family::Table(table) => table.fields_of(raw),
            Family::Json(json) => json.fields_of(raw, false),
        };
        fields.resize(count, Cow::Borrowed(b""));
        fields
    }

    pub(crate) fn is_json(&self) -> bool {
        matches!(self.family, Family::Json(_))
    }

    /// As [`Self::fields`], but each as valid JSON on one line, if that is what the text is.
    pub(crate) fn json_values(&self, raw: &[u8]) -> Option<Vec<Vec<u8>>> {
        let Family::Json(json) = &self.family else { return None };
        let rewrite = |value: Cow<[u8]>| match decode(&value).replace(['\r', '\n'], "") {
            text if text.is_empty() || serde_json::from_str::<&RawValue>(&text).is_ok() => text.into_bytes(),
            text => serde_json::to_vec(&text).unwrap_or_default(),
        };
        Some(json.fields_of(raw, true).into_iter().map(rewrite).collect())
    }

    /// Whether solutions that a JSON document lists apart are read with their puzzles.
    pub(crate) fn pairs_solutions(&self) -> bool {
        matches!(&self.family, Family::Json(json) if !json.listed_solutions.is_empty())
    }

    /// The layout and the columns chosen.
    pub(crate) fn describe(&self) -> String {
        let kind = if self.is_multiline() { "typed grids" } else { "lines" };
        match &self.family {
            Family::Free(FreeText { columns: [Some(column), _], .. }) => {
                format!("{kind}, puzzles in column {}", column + 1)
            }
            Family::Free(_) => kind.into(),
            Family::OtherSize(text) => kind.to_owned() + &text.notation.describe(),
            Family::Table(table) => table.describe(),
            Family::Json(json) => json.describe(),
        }
    }

    /// What a JSON document puts between two records, and after the last.
    pub(crate) fn separator_and_footer(&self) -> Option<(&[u8], &[u8])> {
        let Family::Json(Json { document: Some(document), .. }) = &self.family else { return None };
        Some((&document.separator, &document.footer))
    }

    /// A record as a JSON document can hold it: its key, which is empty if it has none, and all its bytes.
    pub(crate) fn as_json_member<'a>(&self, raw: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        let member = if self.is_document() { raw } else { trim(raw).strip_suffix(b",").unwrap_or(raw) };
        (Json::key_of(raw).0, member)
    }

    /// Whether the header ends with a row of names, which no record may share a line with.
    pub(crate) fn has_header_row(&self) -> bool {
        matches!(self.family, Family::Table(_)) && !trim(&self.header).is_empty()
    }

    /// Whether the records of `other` read the same under the header of this layout.
    pub(crate) fn can_join(&self, other: &Self) -> bool {
        let is_free = |format: &Self| format.columns().is_none();
        let is_keyed = |json: &Json| json.document.as_ref().is_some_and(|document| document.is_keyed);
        self.size() == other.size()
            && match (&self.family, &other.family) {
                (Family::Table(a), Family::Table(b)) => {
                    let has_same_others = self
                        .field_names()
                        .iter()
                        .zip(&other.field_names())
                        .all(|(a, b)| a.eq_ignore_ascii_case(b));
                    let is_paired = a.columns.all.len() <= 2 && a.columns.solution == b.columns.solution;
                    (a.delimiter, &a.columns.puzzle) == (b.delimiter, &b.columns.puzzle)
                        && (has_same_others || is_paired || a.named == 0 || b.named == 0)
                }
                (Family::Json(a), Family::Json(b)) => {
                    is_keyed(a) == is_keyed(b) && (self.is_document() || !other.is_document())
                }
                (Family::Table(table), _) => {
                    is_free(other) && table.columns.puzzle == (0..1) && !other.is_multiline()
                }
                (_, Family::Table(table)) => {
                    is_free(self) && (table.columns.all.len() == 1 || table.named == 0)
                }
                _ => is_free(self) && is_free(other),
            }
    }
}
