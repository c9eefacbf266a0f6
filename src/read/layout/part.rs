//! The layout of one text.

use std::borrow::Cow;
use std::ops::Range;

use super::detect::line_number;
use super::fault::Fault;
use super::free::{Free, Notes};
use super::json::{Json, Nesting, Surroundings};
use super::sink::{Discard, Sink};
use super::table::{Heading, Table};
use super::text::{Line, RECORD_LIMIT, Stop, View, decode, is_count, trim};
use crate::grid::Grid;

/// A kind of file that `--layout` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Layout {
    /// A puzzle on each line, among any other fields
    Lines,
    /// Columns parted by commas, semicolons or tabs
    #[value(alias = "csv", alias = "tsv")]
    Table,
    /// Typed grids of nine rows
    #[value(alias = "grids")]
    Grid,
    /// JSON Lines, or a JSON array of records
    #[value(alias = "jsonl")]
    Json,
}

#[derive(Debug)]
pub(super) enum Family {
    Free(Free),
    Table(Table),
    Json(Json),
}

/// All that is needed to cut a text into chunks and read them.
#[derive(Debug)]
pub(crate) struct Format {
    pub(super) family: Family,
    /// Everything before the first record.
    pub(super) header: Vec<u8>,
    /// How many lines of the header are titles, and the number of the first.
    pub(crate) titles: (u64, u64),
    /// The number of records, if a line above them gives it.
    pub(crate) announced: Option<u64>,
    /// About how long a record is.
    pub(crate) record_bytes: usize,
    /// Whether the whole text was seen, and has nothing like a puzzle.
    pub(crate) is_only_prose: bool,
}

impl Format {
    pub(super) fn new(family: Family, view: View, body: usize, titles: &[Line]) -> Self {
        let (announced, titles) = match titles {
            [titles @ .., last] if is_count(trim(last.text)) => {
                (decode(trim(last.text)).parse().ok(), titles)
            }
            _ => (None, titles),
        };
        let first_title = titles.first().map_or(u64::MAX, |line| line_number(view, line.start));
        let line_bytes = view.up_to(body + 1024).line(body).map_or(0, |line| line.next - line.start);
        let (header, titles) = (view.bytes[..body].to_vec(), (titles.len() as u64, first_title));
        let record_bytes = line_bytes.max(if matches!(family, Family::Json(_)) { 128 } else { 82 });
        Self { family, header, titles, announced, record_bytes, is_only_prose: false }
    }

    pub(crate) fn header(&self) -> &[u8] {
        &self.header
    }

    /// The nesting at the first record.
    pub(crate) fn start(&self) -> Nesting {
        if let Family::Json(json) = &self.family { json.start() } else { Nesting::default() }
    }

    /// Whether lines mean nothing to it, so that reading cannot pick up again at the next one.
    pub(crate) fn is_document(&self) -> bool {
        matches!(&self.family, Family::Json(json) if json.document.is_some())
    }

    /// Whether most records take several lines.
    pub(crate) fn is_multiline(&self) -> bool {
        self.is_document() || matches!(&self.family, Family::Free(free) if free.notes == Notes::All)
    }

    /// Whether records are numbered in turn, whatever lines they take.
    pub(super) fn numbers_rows(&self) -> bool {
        matches!(&self.family, Family::Table(table) if table.heading == Heading::Schema)
    }

    /// The columns of a table that hold the puzzle.
    #[cfg(feature = "parquet")]
    pub(crate) fn puzzle_columns(&self) -> Vec<usize> {
        let Family::Table(table) = &self.family else { return Vec::new() };
        table.puzzle.clone().chain(table.solution.clone().into_iter().flatten()).collect()
    }

    fn step(
        &self,
        view: View,
        at: usize,
        nesting: &mut Nesting,
        sink: &mut impl Sink,
    ) -> Result<usize, Stop> {
        match &self.family {
            Family::Free(free) => free.step(view, at, sink),
            Family::Table(table) => table.step(view, at, sink),
            Family::Json(json) => json.step(view, at, nesting, sink),
        }
    }

    /// The end of the line that reaches `position`, if a step is sure to end there too.
    fn sure_boundary(&self, view: View, position: usize, is_anchored: bool) -> Option<usize> {
        let line = view.line_reaching(position).filter(|line| is_anchored || line.start > 0)?;
        let is_sure = match &self.family {
            Family::Free(free) => free.ends_step(line),
            Family::Table(table) => table.ends_step(view, line, is_anchored),
            Family::Json(json) => json.document.is_none(),
        };
        is_sure.then_some(line.next)
    }

    /// The first record boundary at or after `target`, or the last one in view. `view` starts at one.
    pub(crate) fn cut(&self, view: View, target: usize, nesting: &mut Nesting) -> Result<usize, Stop> {
        // No line that ends before this can be too long.
        let target = target.clamp(1, RECORD_LIMIT);
        if let Some(end) = (!self.is_document()).then(|| self.sure_boundary(view, target, true)).flatten() {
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

    /// How far the line number moves over some whole records.
    pub(crate) fn count_lines(&self, bytes: &[u8]) -> u64 {
        match &self.family {
            Family::Table(table) if self.numbers_rows() && memchr::memchr(b'"', bytes).is_some() => {
                let next = |&at: &usize| Some(table.delimiter.row(View::whole(bytes), at).ok()?.next);
                std::iter::successors(Some(0), next).count() as u64 - 1
            }
            _ => super::text::count_lines(bytes),
        }
    }

    /// Reads the records up to the first boundary at or after `end`, and returns that boundary.
    pub(crate) fn read(
        &self,
        view: View,
        end: usize,
        mut nesting: Nesting,
        sink: &mut impl Sink,
    ) -> Result<usize, Stop> {
        let mut at = 0;
        loop {
            at = match &self.family {
                Family::Free(free) => free.read_plain(view, at, end, sink),
                Family::Table(table) => table.read_plain(view, at, end, sink),
                Family::Json(_) => at,
            };
            if at >= end {
                return Ok(at);
            }
            at = self.step(view, at, &mut nesting, sink)?;
        }
    }

    pub(crate) fn solution(&self, raw: &[u8]) -> Option<Result<Grid, Fault>> {
        match &self.family {
            Family::Free(free) => free.solution(raw),
            Family::Table(table) => table.solution(raw),
            Family::Json(json) => json.solution(raw),
        }
    }

    pub(crate) fn field_names(&self) -> Vec<String> {
        match &self.family {
            Family::Free(free) => (1..=free.other_fields).map(|number| format!("field_{number}")).collect(),
            Family::Table(table) => table.field_names(),
            Family::Json(json) => json.field_names(),
        }
    }

    pub(crate) fn fields<'a>(&self, raw: &'a [u8]) -> Vec<Cow<'a, str>> {
        let (mut fields, count) = match &self.family {
            Family::Free(free) => (free.fields(raw, free.other_fields), free.other_fields),
            Family::Table(table) => (table.fields(raw), table.names.len().saturating_sub(table.puzzle.len())),
            Family::Json(json) => return json.fields(raw),
        };
        fields.resize(count, Cow::Borrowed(""));
        fields
    }

    /// The positions among [`Self::field_names`] that hold the stated solution: none, one or 81.
    pub(crate) fn solution_fields(&self) -> Range<usize> {
        let one = |position: usize| position..position + 1;
        let (solution, puzzle) = match &self.family {
            Family::Free(free) => (free.solution_field.map(one), None),
            Family::Table(table) => (table.solution.clone(), Some(table.puzzle.clone())),
            Family::Json(json) => (json.solution.map(one), json.puzzle.map(one)),
        };
        let Some(solution) = solution else { return 0..0 };
        let shift = puzzle.filter(|puzzle| puzzle.start < solution.start).map_or(0, |puzzle| puzzle.len());
        solution.start - shift..solution.end - shift
    }

    /// The layout and the columns chosen.
    pub(crate) fn describe(&self, around: Surroundings) -> String {
        match &self.family {
            Family::Free(Free { notes: Notes::All, .. }) => "typed grids".into(),
            Family::Free(Free { column: Some(column), .. }) => {
                format!("lines, puzzles in column {}", column + 1)
            }
            Family::Free(_) => "lines".into(),
            Family::Table(table) => table.describe(),
            Family::Json(json) if around.has_solutions => {
                json.describe() + "; its solutions are in a list of their own, and were not read"
            }
            Family::Json(json) => json.describe(),
        }
    }

    /// What a JSON document puts between two records, and after the last.
    pub(crate) fn separator_and_footer(&self) -> Option<(&[u8], &[u8])> {
        let Family::Json(Json { document: Some(document), .. }) = &self.family else { return None };
        Some((&document.separator, &document.footer))
    }

    /// Whether the header ends with a row of names, which no record may share a line with.
    pub(crate) fn has_header_row(&self) -> bool {
        matches!(self.family, Family::Table(_)) && !trim(&self.header).is_empty()
    }

    /// Whether the records of `other` read the same under the header of this layout.
    pub(crate) fn can_join(&self, other: &Self) -> bool {
        match (&self.family, &other.family) {
            (Family::Free(_), Family::Free(_)) => true,
            (Family::Free(_), Family::Table(table)) => {
                table.names.len() == 1 || table.heading == Heading::None
            }
            (Family::Table(table), Family::Free(_)) => table.puzzle == (0..1) && !other.is_multiline(),
            (Family::Table(a), Family::Table(b)) => {
                let is_same_name = |(a, b): (&String, &String)| a.eq_ignore_ascii_case(b);
                let has_same_others = a.field_names().iter().zip(&b.field_names()).all(is_same_name);
                let is_named = a.heading != Heading::None && b.heading != Heading::None;
                let is_paired = a.names.len() <= 2 && a.solution == b.solution;
                (a.delimiter, &a.puzzle) == (b.delimiter, &b.puzzle)
                    && (has_same_others || is_paired || !is_named)
            }
            (Family::Json(a), Family::Json(b)) => a.document.is_some() || b.document.is_none(),
            _ => false,
        }
    }
}
