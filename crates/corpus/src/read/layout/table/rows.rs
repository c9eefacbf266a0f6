//! Reading the rows of a table.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

use super::split::Delimiter;
use crate::read::layout::columns::{Column, Columns, Field};
use crate::read::layout::fault::{Fault, FaultCause};
use crate::read::layout::free::is_heading;
use crate::read::layout::search::resembles_puzzle;
use crate::read::layout::sink::{Parsed, Sink, read_small_lines};
use crate::read::layout::symbols::{STRONG_LENGTH, is_cell, is_rule, is_scientific};
use crate::read::layout::text::{Line, Stop, View, is_comment, trim};
use crate::read::layout::value::exact;
use crate::read::layout::variants::refuse_in;
use crate::read::layout::vector::{Cells, after_line_end, line_end_or};

/// The longest row that the fast path reads.
const PLAIN_ROW_BYTES: usize = 4096;

#[derive(Clone, Debug)]
pub struct Table {
    pub delimiter: Delimiter,
    /// How many columns the header names: none if there is no header.
    pub named: usize,
    pub columns: Columns,
    /// The lines above the first row, trimmed. Joining files repeats them.
    pub(crate) titles: Vec<Vec<u8>>,
}

impl Table {
    pub(crate) fn of_csv(columns: Columns) -> Self {
        Self { delimiter: Delimiter(b','), named: columns.all.len(), columns, titles: Vec::new() }
    }

    fn width(&self) -> usize {
        self.columns.all.len()
    }

    fn puzzle_text<'a>(&self, row: &'a [u8]) -> &'a [u8] {
        self.delimiter.fields(row).nth(self.columns.puzzle.start).map_or(b"", |field| trim(field.text))
    }

    /// The row at `start`. Valid CSV is read as it stands, with one exception: two stray quotes must not
    /// swallow rows, so a quoted stretch is none if each of its lines is a whole row, and no quoted example.
    fn row<'a>(&self, view: View<'a>, start: usize) -> Result<Line<'a>, Stop> {
        let row = self.delimiter.row(view, start)?;
        let lines = || row.text.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
        let is_row = |line: &[u8]| self.delimiter.fields(line).count() >= self.width().max(2);
        let has_puzzle = |line: &&[u8]| exact(self.puzzle_text(line)).is_some();
        let is_example = |line: &[u8]| {
            line.strip_suffix(b"\"")
                .and_then(<[u8]>::last_chunk::<81>)
                .is_some_and(|text| exact(text).is_some())
        };
        let is_stray = memchr2(b'\n', b'\r', row.text).is_some()
            && lines().all(is_row)
            && lines().filter(has_puzzle).count() >= 2
            && (!self.columns.solution.is_empty() || !lines().any(is_example));
        if is_stray { view.line(start) } else { Ok(row) }
    }

    pub(crate) fn step(&self, view: View, start: usize, sink: &mut impl Sink) -> Result<usize, Stop> {
        let row = self.row(view, start)?;
        let text = trim(row.text);
        // A lone `""` is how a one-column table writes a missing value.
        let is_empty =
            || text != b"\"\"" && text.iter().all(|&byte| byte == self.delimiter.0 || b"\" ".contains(&byte));
        if self.is_comment(text) {
            refuse_in(text, &self.columns.hints)?;
        } else if sink.wants_records() && !is_empty() {
            match self.read(row.text) {
                Parsed { puzzle: Err(_), .. } if self.is_note(text) => {
                    refuse_in(if self.named == 0 { text } else { b"" }, &self.columns.hints)?;
                    sink.skip(start..row.next);
                }
                record => sink.record(record, start, start..row.next),
            }
        }
        Ok(row.next)
    }

    /// Whether a row is a comment, and not a record whose id or file name starts as one does.
    fn is_comment(&self, row: &[u8]) -> bool {
        let is_shaped = || !row.starts_with(b"# ") && self.delimiter.fields(row).count() == self.width();
        is_comment(row)
            && !(self.columns.puzzle.start > 0 && (exact(self.puzzle_text(row)).is_some() || is_shaped()))
    }

    /// Whether a row with no puzzle is a rule, a total, or the header or a title again.
    fn is_note(&self, row: &[u8]) -> bool {
        let mut values =
            self.delimiter.fields(row).map(|field| trim(field.text)).filter(|text| !text.is_empty());
        let is_total = values.next().is_some_and(|first| first.eq_ignore_ascii_case(b"total"));
        let is_sum = |text: &[u8]| {
            !resembles_puzzle(text) || text.iter().all(u8::is_ascii_digit) || is_scientific(text)
        };
        let is_alone =
            !row.contains(&self.delimiter.0) && !row.split(|&byte| byte == b' ').any(resembles_puzzle);
        let puzzle = self.columns.puzzle.start;
        match self.named {
            _ if is_rule(row)
                || (is_total && values.all(is_sum))
                || self.titles.iter().any(|title| title == row) =>
            {
                true
            }
            0 => is_alone && is_heading(row),
            // A table with bars is drawn in a document, or by a database that adds `(2 rows)`.
            _ if is_alone && self.delimiter.0 == b'|' && puzzle > 0 => {
                row.contains(&b' ') && row.iter().any(u8::is_ascii_alphabetic)
            }
            _ => self.puzzle_text(row).eq_ignore_ascii_case(self.columns.all[puzzle].name.as_bytes()),
        }
    }

    fn read(&self, row: &[u8]) -> Parsed {
        let (all, width) = (&self.columns.all, self.width());
        let column = |at: usize| all.get(at).map_or_else(|| Cow::Owned(Column::new("", at)), Cow::Borrowed);
        let texts = self
            .delimiter
            .fields(row)
            .enumerate()
            .filter(|(at, field)| *at < width || !trim(field.text).is_empty());
        let fields: Vec<Field> =
            texts.map(|(at, field)| Field { column: column(at), text: field.unescaped() }).collect();
        let mut record = self.columns.read_fields(&fields, fields.len() != width);
        // Where a line end is lost, the last field of one row runs into the first of the next.
        let second_puzzle = |field: &Field| {
            let (at, is_long) = (field.column.position, fields.len() > width);
            let is_unclaimed = at >= self.named
                && (self.named > 0 || !field.column.has_grids)
                && !self.columns.solution.contains(&at);
            let text = trim(&field.text)
                .last_chunk::<81>()
                .filter(|_| is_unclaimed || (is_long && at + 1 == width))?;
            let is_joined = is_long
                && (at + 1 == width || at == width - 1 + self.columns.puzzle.start)
                && field.text.len() > 81;
            exact(text).filter(|second| {
                !second.is_full()
                    && (is_joined || record.puzzle.as_ref().is_ok_and(|first| second.is_rival_of(first)))
            })
        };
        let cause: Option<FaultCause> = match self.columns.puzzle.len() {
            81 if width == 81 && fields.len() != 81 => Some(FaultCause::of_count(fields.len(), 9)),
            81 if fields.len() != width => Some(format!("{} columns, expected {width}", fields.len()).into()),
            _ if self.columns.hints.puzzle_column.is_some() && fields.len() <= width => None,
            _ => fields
                .iter()
                .find_map(second_puzzle)
                .map(|_| "a second puzzle is in the row: a line end may be missing".into()),
        };
        record.puzzle = cause.map_or(record.puzzle, |cause| Err(Fault::new(cause, row)));
        record
    }

    /// Reads, from `at`, as many one-line rows as have a plain puzzle. Returns where it stopped.
    #[inline]
    pub(crate) fn read_plain(&self, view: View, mut at: usize, end: usize, sink: &mut impl Sink) -> usize {
        let Columns { all, puzzle, solution, hints, .. } = &self.columns;
        let is_wanted = hints.wants_solutions();
        let is_pair = all.len() == 2 && (puzzle, solution) == (&(0..1), &(1..2));
        if self.columns.plain_use().is_none() || self.columns.has_declarers {
            return at;
        }
        if self.columns.size() != 9 {
            let delimiter = is_pair.then_some(self.delimiter.0);
            return if is_pair || all.len() == 1 {
                read_small_lines(view.bytes, at..end, self.columns.size(), delimiter, sink)
            } else {
                at
            };
        }
        while at < end {
            if is_pair {
                at = self.read_pairs(view.bytes, at, end, is_wanted, sink);
            }
            let row = if puzzle.len() == 1 {
                self.plain_row(view, at, is_wanted)
            } else {
                self.plain_cells(view.bytes, at)
            };
            let Some((puzzle, solution, next)) = row.filter(|_| at < end) else { break };
            sink.plain_line(puzzle, solution.filter(|_| is_wanted), at..next);
            at = next;
        }
        at
    }

    /// Reads rows of just a puzzle and its solution, the commonest table, whose fields need no search.
    #[inline(never)]
    fn read_pairs(
        &self,
        bytes: &[u8],
        mut at: usize,
        end: usize,
        is_wanted: bool,
        sink: &mut impl Sink,
    ) -> usize {
        while let Some(row) =
            bytes[at..].first_chunk::<165>().filter(|row| at < end && row[81] == self.delimiter.0)
        {
            let (Some(length), Some(puzzle), Some(solution)) =
                (after_line_end(row, 163), Cells::puzzle(row), Cells::read(&row[82..]))
            else {
                break;
            };
            sink.plain_line(puzzle, is_wanted.then_some(solution), at..at + length);
            at += length;
        }
        at
    }

    /// The grids of a one-line row whose other fields cannot matter, and where the next row starts.
    #[inline(always)]
    fn plain_row(&self, view: View, start: usize, is_wanted: bool) -> Option<(Cells, Option<Cells>, usize)> {
        let (bytes, delimiter) = (view.up_to(start + PLAIN_ROW_BYTES).bytes, self.delimiter.0);
        let (mut at, mut puzzle, mut solution) = (start, None, None);
        if matches!(bytes.get(at)?, b'#' | b'/' | b'`') {
            return None;
        }
        for column in &self.columns.all {
            at += usize::from(column.position > 0);
            let quotes = usize::from(*bytes.get(at)? == b'"');
            let (first, position) = (at + quotes, column.position);
            if position == self.columns.puzzle.start {
                (puzzle, at) = (Some(Cells::puzzle(bytes.get(first..)?)?), first + 81);
            } else if self.columns.solution.contains(&position)
                && (is_wanted || Cells::read(&bytes[first..]).is_some())
            {
                (solution, at) = (Some(Cells::read(bytes.get(first..)?)?), first + 81);
            } else {
                at = line_end_or([b'"', if quotes == 1 { b'"' } else { delimiter }], bytes, first)?;
                let is_known = column.has_full_grids || (!is_wanted && position < self.named);
                let may_be_grid = at - first >= STRONG_LENGTH
                    || (is_wanted && !column.is_named && is_scientific(&bytes[first..at]));
                if may_be_grid && !(is_known && (solution.is_some() || !is_wanted)) {
                    return None;
                }
            }
            let is_last = position + 1 == self.columns.all.len();
            if (quotes == 1 && *bytes.get(at)? != b'"') || (!is_last && *bytes.get(at + quotes)? != delimiter)
            {
                return None;
            }
            at += quotes;
        }
        at += usize::from(*bytes.get(at)? == delimiter);
        Some((puzzle?, solution, after_line_end(bytes, at)?))
    }

    /// The same for a row of nothing but cells, one character each.
    fn plain_cells(&self, bytes: &[u8], start: usize) -> Option<(Cells, Option<Cells>, usize)> {
        let row = bytes.get(start..start + 2 * self.width() - 1)?;
        let grid =
            |first: usize| Cells::read(&std::array::from_fn::<_, 81, _>(|cell| row[2 * (first + cell)]));
        let is_plain = row
            .chunks(2)
            .all(|pair| is_cell(pair[0]) && pair.get(1).is_none_or(|&byte| byte == self.delimiter.0));
        let next = after_line_end(bytes, start + row.len()).filter(|_| is_plain)?;
        let solution = match self.columns.solution.len() {
            0 => None,
            81 => Some(grid(self.columns.solution.start).filter(|cells| !cells.has_blank())?),
            _ => return None,
        };
        Some((grid(self.columns.puzzle.start)?, solution, next))
    }

    /// Whether a row is sure to end with this line. `is_anchored` says that `view` starts with a row.
    pub(crate) fn ends_step(&self, view: View, line: Line, is_anchored: bool) -> bool {
        (is_anchored && memchr(b'"', &view.bytes[..line.next]).is_none())
            || self.delimiter.starts_row(view, line.next)
    }

    pub(crate) fn fields_of<'a>(&self, raw: &'a [u8]) -> Vec<Cow<'a, [u8]>> {
        let row = raw.strip_suffix(b"\n").unwrap_or(raw);
        let fields = self.delimiter.fields(row.strip_suffix(b"\r").unwrap_or(row)).enumerate();
        fields
            .filter(|(at, _)| !self.columns.puzzle.contains(at))
            .map(|(_, field)| field.unescaped())
            .collect()
    }

    pub(crate) fn describe(&self) -> String {
        let kind = match self.delimiter.0 {
            b',' => "CSV",
            b';' => "CSV with semicolons",
            b'\t' => "tab-separated table",
            _ => "table with bars",
        };
        let header = if self.named == 0 { " without a header" } else { "" };
        format!("{kind}{header}{}", self.columns.describe("column"))
    }
}
