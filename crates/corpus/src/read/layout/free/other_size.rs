//! Free text whose grids are not 9×9: a line each, or typed a row to a line.

use std::borrow::Cow;

use super::line::{LineKind, classify, is_heading};
use super::row::to_ascii;
use super::typed::solution_title;
use crate::read::layout::fault::{Fault, FaultCause};
use crate::read::layout::hints::{Hints, Refusal, SolutionUse, in_view};
use crate::read::layout::search::{Found, LineFields, fields, other_fields};
use crate::read::layout::sink::{Parsed, Sink};
use crate::read::layout::sizes::{Notation, is_within, numbers};
use crate::read::layout::symbols::{count, is_cell, is_letter, is_rule};
use crate::read::layout::text::{Line, Stop, View, decode, is_comment, is_count, trim};
use crate::read::layout::value::{Reading, Value};
use crate::read::layout::variants::refuse_in;

/// How much of the text the size is decided from.
const SAMPLE_BYTES: usize = 32 << 10;

#[derive(Clone, Debug)]
pub(crate) struct OtherSize {
    pub notation: Notation,
    pub(crate) is_typed: bool,
    pub others: LineFields,
    hints: Hints,
}

fn is_ignored(line: &[u8]) -> bool {
    let text = trim(line);
    text.is_empty() || is_comment(text) || (is_rule(&to_ascii(text)) && !text.contains(&b'_'))
}

fn is_row(line: &[u8], size: usize) -> bool {
    let is_row = |cells: Vec<u8>| cells.len().abs_diff(size) <= size / 4 && is_within(&cells, size);
    line.len() < 8 * size + 20 && numbers(&to_ascii(line), size).is_some_and(is_row)
}

/// The line at `start`, with the rows under it if it is the first row of a grid, and the number of those rows.
fn record_at(view: View<'_>, start: usize, size: usize) -> Result<(Line<'_>, usize), Stop> {
    let (mut record, mut at, mut rows) = (view.line(start)?, start, 0);
    while rows < size && at - start < SAMPLE_BYTES {
        let Some(line) = view.line_if_any(at)? else { break };
        // An empty line may end a band, and nothing else inside a grid.
        let ends_band = (2..=5).any(|height| rows > 0 && rows % height == 0 && size.is_multiple_of(height));
        match is_ignored(line.text) {
            false if is_row(line.text, size) => {
                let text = &view.bytes[start..line.start + line.text.len()];
                (record, rows) = (Line { start, text, next: line.next }, rows + 1);
            }
            true if rows > 0 && (ends_band || !trim(line.text).is_empty()) => {}
            _ => break,
        }
        at = line.next;
    }
    Ok((record, rows))
}

/// The records of a text, and whether each is typed. Titles and a count line are none.
fn records(view: View<'_>, mut at: usize, size: usize) -> impl Iterator<Item = (Line<'_>, bool)> {
    let lines =
        std::iter::from_fn(move || record_at(view, at, size).ok().inspect(|(line, _)| at = line.next));
    let is_record = move |(line, rows): &(Line, usize)| {
        *rows > 1 || !(is_ignored(line.text) || is_count(trim(line.text)) || is_title(trim(line.text), size))
    };
    lines.filter(is_record).map(|(line, rows)| (line, rows > 1))
}

/// Whether a trimmed line is a heading, and not a grid that starts with a letter.
fn is_title(line: &[u8], size: usize) -> bool {
    let is_names = count(line, is_letter) * 4 >= line.len() && line.contains(&b',');
    (is_heading(line) || is_names)
        && !is_like_grid(line, size)
        && !fields(line).any(|field| is_like_grid(field, size))
}

fn is_like_grid(text: &[u8], size: usize) -> bool {
    numbers(text, size * size)
        .is_some_and(|cells| cells.len() * 2 >= size * size && (size > 9 || is_within(&cells, size)))
}

impl OtherSize {
    /// The layout, and where its first record starts, if the text from `start` is of another size.
    pub fn detect(view: View, start: usize, hints: &Hints) -> Result<Option<(Self, usize)>, Refusal> {
        let (mut end, mut classic_rows) = (start, 0);
        while let Some(line) = in_view(view.line(end))?.filter(|_| end < SAMPLE_BYTES) {
            match classify(line.text, true) {
                LineKind::Record(found) if found.reading.is_ok() => classic_rows += 9,
                LineKind::Row(row) if !row.may_be_rule() && !row.has_label => classic_rows += 1,
                _ => {}
            }
            if classic_rows >= 9 && hints.size.is_none() {
                return Ok(None);
            }
            end = line.next;
        }
        let head = View::whole(&view.bytes[..end]);
        let texts = |size| records(head, start, size).take(32).map(|(line, _)| to_ascii(line.text));
        let notation = Notation::decide(hints, |size| texts(size).map(|text| vec![text]).collect())?;
        let is_puzzle = |(line, _): &(Line, bool)| count(line.text, is_cell) >= 8;
        let first = records(head, start, notation.size).find(is_puzzle);
        let is_typed = first.is_some_and(|(_, is_typed)| is_typed);
        let mut layout = Self { notation, is_typed, others: LineFields::default(), hints: hints.clone() };
        let others = |(line, _): (Line, bool)| {
            LineFields::of(line.text, &layout.fields_of(line.text, 256), None, |text| {
                notation.read(text).is_ok()
            })
        };
        layout.others = first.map(others).unwrap_or_default();
        Ok((notation != Notation::CLASSIC).then(|| (layout, first.map_or(start, |(line, _)| line.start))))
    }

    /// The puzzle of a trimmed line, and the field that states its solution.
    fn find<'a>(&self, line: &'a [u8]) -> (Found, Option<&'a [u8]>) {
        let (cells, read) = (self.notation.size * self.notation.size, |text: &[u8]| self.notation.read(text));
        let is_long = |field: &&[u8]| field.len() == cells || is_like_grid(field, self.notation.size);
        let long: Vec<&[u8]> = fields(line).filter(is_long).take(8).collect();
        let column =
            |name: &Option<String>| fields(line).nth(name.as_ref()?.parse::<usize>().ok()?.checked_sub(1)?);
        let is_full = |field: &&[u8]| read(field).is_ok_and(|value| value.is_full());
        let likeliest = long.iter().copied().min_by_key(|field| (is_full(field), field.len() != cells));
        let Some(field) = column(&self.hints.puzzle_column).or(likeliest) else {
            return (Found::new(read(line), line, line), None);
        };
        let other = long.iter().rev().copied().find(|other| other.as_ptr() != field.as_ptr());
        let (mut found, stated) =
            (Found::new(read(field), line, field), column(&self.hints.solution_column).or(other));
        if let (Ok(puzzle), Some(Ok(second)), None) =
            (&found.reading, other.map(read), &self.hints.puzzle_column)
            && second.is_rival_of(puzzle)
        {
            found.reading = Err(Fault::new(FaultCause::TwoPuzzles, line));
        }
        (found, stated)
    }

    pub(crate) fn step(&self, view: View, start: usize, sink: &mut impl Sink) -> Result<usize, Stop> {
        let ((line, rows), size) = (record_at(view, start, self.notation.size)?, self.notation.size);
        let text = trim(line.text);
        let record = match rows {
            0 if is_ignored(text) => return refuse_in(text, &self.hints).map(|()| line.next),
            0 => {
                let (found, stated) = self.find(text);
                let stated = stated.filter(|_| self.hints.wants_solutions());
                let answer = stated.filter(|_| self.hints.solutions == SolutionUse::Answers).map(decode);
                Parsed {
                    solution: stated.map(|text| self.notation.read(text)),
                    answer,
                    ..found.reading.into()
                }
            }
            _ if rows == size => {
                let puzzle = self.notation.read(&to_ascii(text));
                let open =
                    puzzle.as_ref().ok().filter(|grid| !grid.is_full() && self.hints.pairs_solutions());
                let solution = open.map(|open| self.solution_below(view, line.next, open)).transpose()?;
                Parsed { solution: solution.flatten(), ..puzzle.into() }
            }
            found => Err(Fault::new(FaultCause::RowCount { found, expected: size }, text)).into(),
        };
        if record.puzzle.is_err() && rows == 0 && is_title(text, size) {
            refuse_in(text, &self.hints)?;
            sink.skip(start..line.next);
        } else {
            sink.record(record, start, start..line.next);
        }
        Ok(line.next)
    }

    /// The typed grid that follows at `at` under a solution's title. A numbered one may be another puzzle's,
    /// unless it keeps all but one of the clues.
    fn solution_below(&self, view: View, mut at: usize, puzzle: &Value) -> Result<Option<Reading>, Stop> {
        let (size, mut title) = (self.notation.size, None);
        for _ in 0..8 {
            let Some(line) = view.line_if_any(at)? else { break };
            match (title, solution_title(line.text)) {
                (None, found @ Some(_)) => title = found,
                _ if is_ignored(line.text) => {}
                (Some(has_number), _) if is_row(line.text, size) => {
                    let grid = self.notation.read(&to_ascii(trim(record_at(view, at, size)?.0.text)));
                    let is_its_own =
                        !has_number || grid.as_ref().is_ok_and(|grid| grid.lost_clues(puzzle) <= 1);
                    return Ok(is_its_own.then_some(grid));
                }
                _ => break,
            }
            at = line.next;
        }
        Ok(None)
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.hints.puzzle_column.is_none()
    }

    /// Whether a step is sure to end with this line.
    pub(crate) fn ends_step(&self, line: Line) -> bool {
        !is_ignored(line.text)
            && !is_row(line.text, self.notation.size)
            && solution_title(line.text).is_none()
    }

    pub(crate) fn fields_of<'a>(&self, raw: &'a [u8], most: usize) -> Vec<Cow<'a, [u8]>> {
        other_fields(trim(raw), &self.find(trim(raw)).0.field, most)
    }
}
