//! Tables: a record a row, in delimited columns.

pub(super) mod detect;
mod split;
mod wide;

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr_iter};

pub(super) use self::split::Delimiter;
use self::split::{Field, spans_lines};
use super::columns::{read_puzzle, read_solution};
use super::fault::{Fault, wrong_count};
use super::field::{self, Likeness, Reading, Value, is_rule};
use super::free::{self, line};
use super::plain::{Cells, line_end_or, skip_long_field};
use super::sink::Sink;
use super::text::{Line, Stop, View, decode, is_comment, trim};
use crate::grid::Grid;

/// The longest row that the fast path reads.
const PLAIN_ROW_BYTES: usize = 4096;

/// Where the names of a table's columns come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    None,
    Row,
    /// A Parquet schema. Every row is then a record, and is numbered as one line.
    Schema,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    pub(super) delimiter: Delimiter,
    pub(super) heading: Heading,
    pub(super) names: Vec<String>,
    /// One column, or 81 of one cell each.
    pub(super) puzzle: Range<usize>,
    pub(super) solution: Option<Range<usize>>,
    /// Whether the user chose the puzzle's column.
    pub(super) is_chosen: bool,
    /// The lines above the first row, trimmed. Joining files repeats them.
    pub(super) titles: Vec<Vec<u8>>,
}

impl Table {
    fn column<'a>(&self, row: &'a [u8], column: usize) -> Option<Field<'a>> {
        self.delimiter.fields(row).nth(column)
    }

    fn has_puzzle(&self, row: &[u8]) -> bool {
        self.column(row, self.puzzle.start).is_some_and(|field| field::exact(trim(field.text)).is_some())
    }

    /// The row at `start`. Two stray quotes must not swallow the records between them.
    fn row<'a>(&self, view: View<'a>, start: usize) -> Result<Line<'a>, Stop> {
        let row = self.delimiter.row(view, start)?;
        if self.heading != Heading::Schema && spans_lines(row.text) {
            let is_record = |line: &&[u8]| {
                self.has_puzzle(line) && self.delimiter.fields(line).count() >= self.names.len()
            };
            if row.text.split(|byte| b"\r\n".contains(byte)).filter(is_record).nth(1).is_some() {
                return view.line(start);
            }
        }
        Ok(row)
    }

    pub(super) fn step(&self, view: View, start: usize, sink: &mut impl Sink) -> Result<usize, Stop> {
        let row = self.row(view, start)?;
        if !sink.wants_records() {
            return Ok(row.next);
        }
        let text = trim(row.text);
        let is_skipped = self.heading != Heading::Schema && (self.is_comment(text) || self.is_empty(text));
        match (!is_skipped).then(|| self.read(row.text)) {
            None => {}
            Some(Err(_)) if self.is_note(text) => sink.note(start),
            Some(reading) => sink.record(reading, start, start..row.next),
        }
        Ok(row.next)
    }

    /// Whether a row is a comment, and not a record whose id or file name starts as one does.
    fn is_comment(&self, row: &[u8]) -> bool {
        let is_shaped = || !row.starts_with(b"# ") && self.delimiter.fields(row).count() == self.names.len();
        is_comment(row) && !(self.puzzle.start > 0 && (self.has_puzzle(row) || is_shaped()))
    }

    /// Whether a row has no value at all. A lone `""` is how a one-column table writes a missing value.
    fn is_empty(&self, row: &[u8]) -> bool {
        row != b"\"\"" && row.iter().all(|&byte| byte == self.delimiter.0 || byte == b'"' || byte == b' ')
    }

    /// Whether a row with no puzzle is a rule, a total, or the header or a title again.
    fn is_note(&self, row: &[u8]) -> bool {
        let is_name = |(field, name): (Field, &String)| decode(trim(field.text)).eq_ignore_ascii_case(name);
        let is_header =
            || self.delimiter.fields(row).zip(&self.names).nth(self.puzzle.start).is_some_and(is_name);
        let mut values =
            self.delimiter.fields(row).map(|field| trim(field.text)).filter(|text| !text.is_empty());
        let is_total = values.next().is_some_and(|first| first.eq_ignore_ascii_case(b"total"));
        let is_no_sum = |text: &[u8]| {
            field::resembles_puzzle(text)
                && !text.iter().all(u8::is_ascii_digit)
                && !field::is_scientific(text)
        };
        let is_repeat = self.titles.iter().any(|title| title == row);
        let is_alone =
            !row.contains(&self.delimiter.0) && !row.split(|&byte| byte == b' ').any(field::resembles_puzzle);
        match self.heading {
            Heading::Schema => false,
            _ if is_repeat || is_rule(row) || (is_total && !values.any(is_no_sum)) => true,
            // A table with bars is drawn in a document, or by a database that adds `(2 rows)`.
            Heading::Row if is_alone && self.delimiter.0 == b'|' && self.puzzle.start > 0 => {
                row.contains(&b' ') && row.iter().any(u8::is_ascii_alphabetic)
            }
            Heading::Row => is_header(),
            Heading::None => is_alone && free::is_heading(row),
        }
    }

    fn read(&self, row: &[u8]) -> Reading {
        if self.puzzle.len() > 1 {
            return self.read_cells(row, &self.puzzle).map(Value::Grid);
        }
        if let Some(cause) = self.hidden_damage(row) {
            return Err(Fault::new(cause, row));
        }
        let reading = match self.column(row, self.puzzle.start) {
            Some(field) => read_puzzle(&field.unescaped()),
            None => Err(Fault::new(format!("the row ends before column {}", self.puzzle.start + 1), row)),
        };
        match (&reading, self.heading) {
            _ if self.is_chosen => reading,
            (Ok(value), _) if !value.is_full() => reading,
            // With no header, nothing binds the rows to one shape.
            (_, Heading::None) => {
                let elsewhere = line::find(row).and_then(|found| found.reading.ok());
                elsewhere.filter(|value| !value.is_full()).map_or(reading, Ok)
            }
            (Ok(full), _) if self.states_puzzle_as_solution(row, full) => {
                Err(Fault::new("the puzzle and solution columns seem swapped; see --puzzle-column", row))
            }
            _ => reading,
        }
    }

    /// What is wrong with a row whose puzzle may look whole.
    fn hidden_damage(&self, row: &[u8]) -> Option<&'static str> {
        let text = |column: usize| self.column(row, column).map_or(&[][..], |field| trim(field.text));
        // The last field of one row runs into the first of the next.
        let second =
            || text(self.names.len() - 1 + self.puzzle.start).last_chunk().and_then(Grid::from_ascii);
        if self.may_be_two_rows(row)
            && self.has_surplus(row)
            && second().is_some_and(|grid| grid.clues() < 81)
        {
            return Some("two rows on one line: a line end is missing");
        }
        let is_rounded = |column: usize| field::is_rounded(text(column));
        (is_rounded(self.puzzle.start) && is_rounded(self.solution.as_ref()?.start))
            .then_some("a spreadsheet rounded the cells as a number; import the column as text")
    }

    /// Whether a row has a value beyond the last column.
    fn has_surplus(&self, row: &[u8]) -> bool {
        self.delimiter.fields(row).skip(self.names.len()).any(|field| !trim(field.text).is_empty())
    }

    #[inline(always)]
    fn may_be_two_rows(&self, row: &[u8]) -> bool {
        row.len() >= 81 * (2 + usize::from(self.solution.is_some()))
            && self.names.len() > 1
            && memchr_iter(self.delimiter.0, row).count() >= 2 * (self.names.len() - 1)
    }

    fn states_puzzle_as_solution(&self, row: &[u8], full: &Value) -> bool {
        let is_its_puzzle = |grid: Grid| grid.clues() < 81 && full.extends(&Value::Grid(grid));
        self.solution(row).is_some_and(|stated| stated.is_ok_and(is_its_puzzle))
    }

    fn read_cells(&self, row: &[u8], columns: &Range<usize>) -> Result<Grid, Fault> {
        let is_alternating = row.len() == self.names.len() * 2 - 1
            && row[1..].iter().step_by(2).all(|&byte| byte == self.delimiter.0);
        if is_alternating
            && row.iter().step_by(2).all(|&byte| field::is_cell(byte))
            && columns.end <= self.names.len()
            && let Some(grid) = Grid::from_ascii(&std::array::from_fn(|cell| row[2 * (columns.start + cell)]))
        {
            return Ok(grid);
        }
        let fields = self.delimiter.fields(row).map(|field| field.text);
        let (count, expected) = (fields.clone().count(), self.names.len());
        let cause = match count {
            _ if count >= expected && !self.has_surplus(row) => {
                match field::from_cells(fields.skip(columns.start)) {
                    Ok(grid) => return Ok(grid),
                    Err(cause) => cause,
                }
            }
            _ if expected == 81 => wrong_count(count),
            _ => format!("{count} columns, expected {expected}"),
        };
        Err(Fault::new(cause, row))
    }

    /// Reads, from `at`, as many one-line rows as have a plain puzzle. Returns where it stopped.
    #[inline]
    pub(super) fn read_plain(&self, view: View, mut at: usize, end: usize, sink: &mut impl Sink) -> usize {
        if self.puzzle == (0..1) && self.solution.is_some() {
            at = self.read_pairs(view.bytes, at, end, sink);
        }
        while at < end && self.puzzle.len() == 1 {
            let Some((cells, next)) = self.plain_row(view, at) else { break };
            sink.plain_line(cells, at..next);
            at = next;
        }
        at
    }

    /// Reads rows of just a puzzle and its solution, the commonest table, whose fields need no search.
    #[inline(never)]
    fn read_pairs(&self, bytes: &[u8], mut at: usize, end: usize, sink: &mut impl Sink) -> usize {
        while let Some(row) = bytes[at..].first_chunk::<165>().filter(|_| at < end) {
            let length = match row[163..] {
                [b'\n', _] => 164,
                [b'\r', b'\n'] => 165,
                _ => break,
            };
            let is_pair = row[81] == self.delimiter.0 && skip_long_field(row, 82) > 82 && row[162] > b'"';
            let Some(cells) = plain_puzzle(row).filter(|_| is_pair) else { break };
            sink.plain_line(cells, at..at + length);
            at += length;
        }
        at
    }

    /// A puzzle with blanks in a short row of one line, and where the next row starts.
    #[inline(always)]
    fn plain_row(&self, view: View, start: usize) -> Option<(Cells, usize)> {
        let (bytes, delimiter) = (view.up_to(start + PLAIN_ROW_BYTES).bytes, self.delimiter.0);
        let mut at = start;
        for _ in 0..self.puzzle.start {
            at = match bytes.get(at)? {
                b'"' => after_plain_quotes(bytes, at)?,
                b' ' => return None,
                _ => line_end_or(delimiter, bytes, at)?,
            };
            if *bytes.get(at)? != delimiter {
                return None;
            }
            at += 1;
        }
        let quotes = usize::from(*bytes.get(at)? == b'"');
        let cells = plain_puzzle(bytes.get(at + quotes..)?)?;
        at += 81 + 2 * quotes;
        let ends_field = |byte: u8| byte == delimiter || byte == b'\n' || byte == b'\r';
        if !ends_field(*bytes.get(at)?) || (quotes == 1 && bytes[at - 1] != b'"') {
            return None;
        }
        at = skip_long_field(bytes, at);
        loop {
            at = line_end_or(b'"', bytes, at)?;
            if bytes[at] != b'"' {
                let row = view.line_between(start, at).ok()?;
                return (!self.may_be_two_rows(row.text)).then_some((cells, row.next));
            }
            at = after_plain_quotes(bytes, at).filter(|_| bytes[at - 1] == delimiter)?;
        }
    }

    /// Whether a row is sure to end with this line. `is_anchored` says that `view` starts with a row.
    pub(super) fn ends_step(&self, view: View, line: Line, is_anchored: bool) -> bool {
        (is_anchored && memchr(b'"', &view.bytes[..line.next]).is_none())
            || self.delimiter.starts_row(view, line.next)
    }

    pub(super) fn solution(&self, raw: &[u8]) -> Option<Result<Grid, Fault>> {
        let row = without_line_end(raw);
        let Some(columns) = &self.solution else { return self.unannounced_solution(row) };
        if columns.len() > 1 {
            return Some(self.read_cells(row, columns)).filter(|stated| *stated != Ok(Grid::EMPTY));
        }
        read_solution(&self.column(row, columns.start)?.unescaped(), &self.names[columns.start])
    }

    /// The solution, whole or damaged, in a row of a table with no header whose first rows showed none.
    fn unannounced_solution(&self, row: &[u8]) -> Option<Result<Grid, Fault>> {
        if self.heading != Heading::None || self.is_chosen {
            return None;
        }
        let others = self.delimiter.fields(row).enumerate().filter(|(at, _)| !self.puzzle.contains(at));
        let is_grid = |text: &&[u8]| {
            field::is_scientific(text) || (text.len() < 100 && field::likeness(text) == Likeness::Strong)
        };
        read_solution(others.map(|(_, field)| trim(field.text)).find(is_grid)?, "")
    }

    pub(super) fn field_names(&self) -> Vec<String> {
        let others = self.names.iter().enumerate().filter(|(at, _)| !self.puzzle.contains(at));
        others.map(|(_, name)| name.clone()).collect()
    }

    pub(super) fn fields<'a>(&self, raw: &'a [u8]) -> Vec<Cow<'a, str>> {
        let others = self.delimiter.fields(without_line_end(raw)).enumerate();
        let text = |field: Field<'a>| match field.unescaped() {
            Cow::Borrowed(text) => decode(text),
            Cow::Owned(text) => decode(&text).into_owned().into(),
        };
        others.filter(|(at, _)| !self.puzzle.contains(at)).map(|(_, field)| text(field)).collect()
    }

    pub(super) fn describe(&self) -> String {
        let kind = match (self.heading, self.delimiter.0) {
            (Heading::Schema, _) => "Parquet",
            (_, b',') => "CSV",
            (_, b';') => "CSV with semicolons",
            (_, b'\t') => "tab-separated table",
            _ => "table with bars",
        };
        let place = |columns: &Range<usize>| match self.heading {
            _ if columns.len() > 1 => format!("columns {} to {}", columns.start + 1, columns.end),
            Heading::None => format!("column {}", columns.start + 1),
            _ => format!("column {:?}", self.names[columns.start]),
        };
        let header = if self.heading == Heading::None { " without a header" } else { "" };
        let solutions = self.solution.as_ref().map(|columns| format!(", solutions in {}", place(columns)));
        format!("{kind}{header}, puzzles in {}{}", place(&self.puzzle), solutions.unwrap_or_default())
    }
}

/// The cells that start `text`, unless they may be a solution, or a number that a spreadsheet rounded.
#[inline(always)]
fn plain_puzzle(text: &[u8]) -> Option<Cells> {
    Cells::read(text).filter(|cells| cells.has_blank() && !field::is_rounded(&text[..81]))
}

/// The position after the quoted text that opens at `open`, if it holds no line end and no quote.
#[inline(always)]
fn after_plain_quotes(bytes: &[u8], open: usize) -> Option<usize> {
    let close = line_end_or(b'"', bytes, open + 1)?;
    (bytes[close] == b'"' && bytes.get(close + 1) != Some(&b'"')).then_some(close + 1)
}

fn without_line_end(raw: &[u8]) -> &[u8] {
    let raw = raw.strip_suffix(b"\n").unwrap_or(raw);
    raw.strip_suffix(b"\r").unwrap_or(raw)
}
